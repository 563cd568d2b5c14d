//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func applyArgs(vendor string) []string {
	return []string{"apply", "--yes", "-f", "testdata/manifests/" + vendor + ".yaml"}
}

// heldApply is an apply of which the device has carried out a write, and keeps
// back the reply until release.
type heldApply struct {
	device
	cmd     *exec.Cmd
	pipe    io.Closer
	output  *bufio.Reader
	release func()
}

// holdApply holds the apply at the given write, counting from 1.
func holdApply(t *testing.T, vendor string, write int) heldApply {
	reached, released := make(chan struct{}), make(chan struct{})
	writes := 0
	h := heldApply{release: sync.OnceFunc(func() { close(released) })}
	h.device = startDevice(t, vendor, simulator.Options{OnRequest: func(r simulator.Request) {
		if r.Write {
			if writes++; writes == write {
				close(reached)
				<-released
			}
		}
	}})
	t.Cleanup(h.release)
	h.cmd = h.command(applyArgs(vendor)...)
	pipe, err := h.cmd.StdoutPipe()
	require.NoError(t, err)
	h.pipe, h.output, h.cmd.Stderr = pipe, bufio.NewReader(pipe), h.cmd.Stdout
	require.NoError(t, h.cmd.Start())
	<-reached
	return h
}

func (h heldApply) interrupt() {
	require.NoError(h.t, h.cmd.Process.Signal(os.Interrupt))
	for line := ""; !strings.HasPrefix(line, "Stopping once the writes in flight finish"); {
		var err error
		line, err = h.output.ReadString('\n')
		require.NoError(h.t, err)
	}
}

// end returns the rest of the output, and the exit status.
func (h heldApply) end() (string, int) {
	rest, _ := io.ReadAll(h.output)
	_ = h.cmd.Wait()
	return string(rest), h.cmd.ProcessState.ExitCode()
}

func TestRerunAfterKillConverges(t *testing.T) {
	eachVendor(t, func(t *testing.T, schema *reconcile.Driver) {
		var writes atomic.Int32
		undisturbed := startDevice(t, schema.Name(), simulator.Options{OnRequest: func(r simulator.Request) {
			if r.Write {
				writes.Add(1)
			}
		}})
		undisturbed.run(applyArgs(schema.Name())...)
		require.Greater(t, writes.Load(), int32(1))

		for write := 1; write <= int(writes.Load()); write++ {
			h := holdApply(t, schema.Name(), write)
			require.NoError(t, h.cmd.Process.Signal(syscall.SIGKILL))
			_, status := h.end()
			require.Equal(t, -1, status, "it died of the signal")
			h.release()

			h.run(append(applyArgs(schema.Name()), "--save", "always")...)
			assert.Equal(t, undisturbed.Snapshot(), h.Snapshot(), "killed at write %d", write)
			assert.Equal(t, "No changes.\n", h.run("plan", "-f", "testdata/manifests/"+schema.Name()+".yaml"))
			if appliance, ok := h.server.(interface{ Saved() bool }); ok {
				assert.True(t, appliance.Saved(), "killed at write %d", write)
			}
		}
	})
}

func TestInterruptLetsTheWriteInFlightFinish(t *testing.T) {
	t.Parallel()
	h := holdApply(t, "netscaler", 1)
	h.interrupt()
	h.release()
	output, status := h.end()
	assert.Equal(t, 1, status)
	assert.Contains(t, output, "not started: create lbvserver shop\n")
	assert.Contains(t, output, "Applied: 1 done, 0 failed, 3 not started.\n")
	assert.Zero(t, h.server.(interface{ Logins() int }).Logins())
	assert.Contains(t, h.run(applyArgs("netscaler")...), "Applied: 3 done, 0 failed, 0 not started.\n")
}

func TestSecondInterruptDoesNotWait(t *testing.T) {
	t.Parallel()
	h := holdApply(t, "gridscale", 1)
	h.interrupt()
	require.NoError(t, h.cmd.Process.Signal(os.Interrupt))
	output, status := h.end()
	assert.Equal(t, 1, status)
	assert.Contains(t, output, "Applied: 0 done, 1 failed, 1 not started.\n")
	assert.Contains(t, output, "may or may not have happened")
}

func TestApplyOutlivesItsReader(t *testing.T) {
	t.Parallel()
	h := holdApply(t, "netscaler", 1)
	require.NoError(t, h.pipe.Close())
	h.release()
	_, status := h.end()
	assert.Zero(t, status)
	assert.Equal(t, "No changes.\n", h.run(applyArgs("netscaler")...))
}

func TestSimulateEndsCleanlyWhenInterrupted(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "trueup", "simulate", "bigip")
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	var printed []string
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != ""; {
		printed = append(printed, lines.Text())
	}
	assert.Contains(t, printed, "export BIGIP_TRUSTED_CERT_PATH=", "a real device's setting must not linger")
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	assert.NoError(t, cmd.Wait())
}

func TestRunsOnOneDeviceTakeTurns(t *testing.T) {
	t.Parallel()
	h := holdApply(t, "netscaler", 1)
	holder := fmt.Sprintf("is locked by trueup apply for owner shop (pid %d, ", h.cmd.Process.Pid)

	out, err := h.command("destroy", "--vendor", "netscaler", "--owner", "other", "--yes").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(out), holder)
	// As docs/command.md shows it.
	changing := regexp.MustCompile(`127\.0\.0\.1:\d+( is .*)\(pid \d+, user .+, since \d{4}-\d\d-\d\d \d\d:\d\d:\d\d\)`)
	assert.Equal(t,
		"trueup: netscaler 127.0.0.1:35505 is locked by trueup apply for owner shop (pid 9951, user deploy, since 2026-12-25 20:41:07); --lock-timeout waits for it\n",
		changing.ReplaceAllString(string(out), "127.0.0.1:35505$1(pid 9951, user deploy, since 2026-12-25 20:41:07)"))

	another := startDevice(t, "netscaler", simulator.Options{})
	another.locks = h.locks
	another.run(applyArgs("netscaler")...)

	patient := h.command(append(applyArgs("netscaler"), "--lock-timeout", "5m")...)
	var stdout strings.Builder
	patient.Stdout = &stdout
	stderr, err := patient.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, patient.Start())
	waiting, err := bufio.NewReader(stderr).ReadString('\n')
	require.NoError(t, err)
	assert.Contains(t, waiting, holder)
	h.release()
	h.end()
	require.NoError(t, patient.Wait())
	assert.Equal(t, "No changes.\n", stdout.String())
}
