package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("../..", name))
		require.NoError(t, err)
		require.True(t, string(want) == string(got), "%s is out of date: run go generate ./bigip", name)
	}
}

func TestFaultsInATableNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"struct A\n\tfloat x": `line 2: "float" is not a type`,
		"struct A\n\tuse b":   "line 2: no group is named b",
		"struct A\n\tfor t x": "line 2: A has no field x",
	} {
		_, err := parse("area", text)
		require.EqualError(t, err, want)
	}
}
