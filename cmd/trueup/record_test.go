//go:build unix

package main

import (
	"bufio"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/simulator"
)

func TestAFailedApplyCanBeUndone(t *testing.T) {
	t.Parallel()
	d := startDevice(t, "netscaler", simulator.Options{})
	before, record := d.Snapshot(), filepath.Join(t.TempDir(), "record.json")
	d.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "198.51.100.10"), Status: http.StatusBadRequest})
	require.EqualError(t, d.command(append(applyArgs("netscaler"), "--record", record)...).Run(), "exit status 1")
	require.NotEqual(t, before, d.Snapshot())
	d.run("undo", record, "--yes")
	assert.Equal(t, before, d.Snapshot())
}

func TestAnInterruptedApplyCanBeUndone(t *testing.T) {
	t.Parallel()
	d := startDevice(t, "netscaler", simulator.Options{})
	before, record := d.Snapshot(), filepath.Join(t.TempDir(), "record.json")
	reached, released := make(chan struct{}), make(chan struct{})
	cmd := d.fromAnotherMachine(func(text string) {
		if strings.Contains(text, "192.0.2.1") {
			close(reached)
			<-released
		}
	}).command(append(applyArgs("netscaler"), "--record", record)...)
	pipe, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	<-reached
	h := heldApply{device: d, cmd: cmd, output: bufio.NewReader(pipe)}
	h.interrupt()
	close(released)
	_, status := h.end()
	require.Equal(t, 1, status)
	require.FileExists(t, record)
	require.NotEqual(t, before, d.Snapshot())
	d.run("undo", record, "--yes")
	assert.Equal(t, before, d.Snapshot())
	left, err := os.ReadDir(filepath.Dir(record))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}
