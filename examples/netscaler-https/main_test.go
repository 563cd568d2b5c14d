package main

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	update = flag.Bool("update", false, "accept the output")
	// Each run makes new certificates.
	perRun = regexp.MustCompile(`\((PEM|serial)[^)]*\)`)
	expiry = regexp.MustCompile(`expires [\d-]+`)
)

func TestOutput(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), &out))
	got := expiry.ReplaceAllString(perRun.ReplaceAllString(out.String(), "($1 ...)"), "expires ...")
	if *update {
		require.NoError(t, os.WriteFile("testdata/output.txt", []byte(got), 0o644))
	}
	want, err := os.ReadFile("testdata/output.txt")
	require.NoError(t, err)
	assert.Equal(t, string(want), got, "to accept: go test -update")
}
