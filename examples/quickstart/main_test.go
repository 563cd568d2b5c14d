package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

func TestOutput(t *testing.T) {
	want, err := os.ReadFile("testdata/output.txt")
	require.NoError(t, err)
	var got strings.Builder
	require.NoError(t, run(t.Context(), &got, false))
	assert.Equal(t, string(want), got.String(), "to accept: go run . > testdata/output.txt")
}

func TestTheApplianceIsUsedOnlyWhenAskedFor(t *testing.T) {
	sim := netscalertest.NewServer()
	defer sim.Close()
	for _, setting := range sim.Env() {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}

	require.NoError(t, run(t.Context(), io.Discard, false))
	assert.Empty(t, sim.Requests())

	require.NoError(t, run(t.Context(), io.Discard, true))
	assert.NotEmpty(t, sim.Writes())
	assert.Empty(t, sim.Snapshot())
	assert.Zero(t, sim.Logins())
}
