package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second")
	}
	files, err := generate("../..", catalog, corrections)
	require.NoError(t, err)
	for name, content := range files {
		stored, err := os.ReadFile(filepath.Join("../..", name))
		require.NoError(t, err)
		assert.True(t, bytes.Equal(content, stored), "%s is out of date; run go generate ./netscaler", name)
	}
}

func TestAKindIsItsLinesInTheTable(t *testing.T) {
	files, err := generate("../..", catalog+"BotShield bot key=name add byname\n\tName\ttext\taun\n\tMode\ttext\taun\tvalues=OFF|ON\tdefault=OFF\n", corrections)
	require.NoError(t, err)
	assert.Regexp(t, `Object: Shield\{\}(?s:.*)type Shield struct(?s:[^}]*)Mode \*bool +.json:"mode,omitempty" nitro:"bool=ON/OFF,usual=OFF"`, string(files["bot/kinds_gen.go"]))
}

func TestMistakesAreReported(t *testing.T) {
	_, err := generate("../..", catalog, corrections+"lbvserver.typo: drop\n")
	require.ErrorContains(t, err, `"lbvserver.typo" matches nothing`)
	_, err = generate("../..", strings.ReplaceAll(catalog, "\tIPv6Address\t", "\tNovelty\ttext\taun\n\tIPv6Address\t"), corrections)
	require.ErrorContains(t, err, "Server: Novelty *string")
}
