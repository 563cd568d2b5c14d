package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOutput(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), &out))
	// The certificates are new in every run.
	got := regexp.MustCompile(`\(PEM, [^)]*\)`).ReplaceAllString(out.String(), "(PEM)")
	got = regexp.MustCompile(`expires [-0-9]+`).ReplaceAllString(got, "expires DATE")

	const golden = "testdata/output.golden"
	if os.Getenv("TRUEUP_UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(golden, []byte(got), 0o600))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	require.Equal(t, string(want), got)
}
