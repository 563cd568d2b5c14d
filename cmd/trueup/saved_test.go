//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSimulateFromNSConf(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	const saved = "add serviceGroup web HTTP\r\nadd filter policy p -rule true\r\nadd lb vserver shop HTTP 198.51.100.10 80\r\nbind lb vserver shop web\r\n"
	require.NoError(t, os.WriteFile(filepath.Join(directory, "ns.conf"), []byte(saved), 0o600))
	var report strings.Builder
	simulate := exec.CommandContext(t.Context(), "trueup", "simulate", "netscaler", "--from", "ns.conf")
	simulate.Dir, simulate.Stderr = directory, &report
	out, err := simulate.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, simulate.Start())
	env := os.Environ()
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != ""; {
		env = append(env, strings.TrimPrefix(lines.Text(), "export "))
	}
	require.Greater(t, len(env), len(os.Environ()), "the simulator did not start")
	run := func(input string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "trueup", args...)
		cmd.Env, cmd.Stdin = env, strings.NewReader(input)
		output, err := cmd.Output()
		require.NoError(t, err)
		return string(output)
	}

	exported := run("", "export", "--vendor", "netscaler", "--owner", "shop")
	assert.Contains(t, exported, "servicegroups:\n      - {name: web}")
	assert.Contains(t, run(exported, "plan", "-f", "-"), "Plan: 2 to adopt.")
	require.NoError(t, simulate.Process.Signal(os.Interrupt))
	require.NoError(t, simulate.Wait())
	assert.Contains(t, report.String(), "ns.conf:2: add filter policy: not loaded: the simulator has no such command\n")
}
