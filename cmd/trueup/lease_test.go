//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// contested holds a template for each vendor. Every name in it starts with "race-",
// and two values of v and n have no member in common.
var contested = map[string]string{
	"netscaler": `
  - {kind: server, name: race-${{ v }}-1, ipaddress: 10.${{ n }}.0.1}
  - {kind: server, name: race-${{ v }}-2, ipaddress: 10.${{ n }}.0.2}
  - {kind: servicegroup, name: race-pool, servicetype: HTTP, members: ["race-${{ v }}-1:80", "race-${{ v }}-2:80"]}`,
	"bigip": `
  - {kind: node, name: race-${{ v }}-1, address: 10.${{ n }}.0.1}
  - {kind: node, name: race-${{ v }}-2, address: 10.${{ n }}.0.2}
  - {kind: pool, name: race-pool, members: ["race-${{ v }}-1:80", "race-${{ v }}-2:80"]}`,
	"gce": `
  - {kind: healthCheck, name: race-${{ v }}, type: HTTP, httpHealthCheck: {port: 80}}
  - {kind: backendService, name: race-pool, protocol: HTTP, healthChecks: [global/healthChecks/race-${{ v }}]}`,
	"gridscale": `
  - {kind: network, name: race-${{ v }}-1}
  - {kind: network, name: race-${{ v }}-2}`,
}

func contestedArgs(t *testing.T, vendor, version string, n int) []string {
	path := writeFile(t, "version: 2\nvendor: "+vendor+"\nowner: shop\nobjects:"+contested[vendor])
	return []string{"-f", path, "--var", "v=" + version, "--var", fmt.Sprint("n=", n)}
}

// fromAnotherMachine returns d as a runner sees it that shares no lock with any other,
// and reaches it under an address of its own. hear gets each request but a read or a
// login, with its path and body.
func (d device) fromAnotherMachine(hear func(text string)) device {
	i := slices.IndexFunc(d.Env(), func(variable string) bool { return strings.Contains(variable, "=http://") })
	name, value, _ := strings.Cut(d.Env()[i], "=")
	address, err := url.Parse(value)
	require.NoError(d.t, err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: address.Scheme, Host: address.Host})
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {} // a runner was killed
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); r.Method != http.MethodGet && !strings.HasSuffix(r.URL.Path, "login") {
			hear(r.URL.Path + " " + string(body))
		}
		proxy.ServeHTTP(w, r)
	}))
	d.t.Cleanup(front.Close)
	d.locks, d.variables = d.t.TempDir(), []string{name + "=" + front.URL + address.Path}
	return d
}

func TestTwoMachinesNeverInterleave(t *testing.T) {
	rounds := 2
	if isLong() {
		rounds = 50
	} else if testing.Short() {
		rounds = 1
	}
	eachVendor(t, func(t *testing.T, schema *reconcile.Driver) {
		d := startDevice(t, schema.Name(), simulator.Options{Latency: 2 * time.Millisecond})
		for round := range rounds {
			var (
				mu               sync.Mutex
				writers          []string
				planned, running sync.WaitGroup
				wanted           [][]string
			)
			planned.Add(2)
			for i, name := range []string{"a", "b"} {
				// Neither writes anything, not even for the lease, until both have a plan.
				hasPlanned := sync.OnceFunc(planned.Done)
				runner := d.fromAnotherMachine(func(text string) {
					hasPlanned()
					planned.Wait()
					mu.Lock()
					defer mu.Unlock()
					if strings.Contains(text, "race-") {
						writers = append(writers, name)
					}
				})
				args := contestedArgs(t, schema.Name(), fmt.Sprint(name, round), 2*round+i)
				wanted = append(wanted, args)
				running.Go(func() {
					defer hasPlanned()
					out, err := runner.command(append([]string{"apply", "--yes", "--lock-timeout", "2m"}, args...)...).CombinedOutput()
					assert.NoError(t, err, "%s", out)
				})
			}
			running.Wait()
			turns := slices.Compact(slices.Clone(writers))
			require.Len(t, turns, 2, "round %d wrote in the order %v", round, writers)
			last := wanted[slices.Index([]string{"a", "b"}, turns[1])]
			require.Equal(t, "No changes.\n", d.run(append([]string{"plan"}, last...)...), "round %d", round)
		}
	})
}

// killHolder kills an apply at its first write of an object, so its lease stays behind.
func (d device) killHolder(args []string) {
	reached, killed := make(chan struct{}), make(chan struct{})
	defer close(killed)
	reach := sync.OnceFunc(func() { close(reached) })
	cmd := d.fromAnotherMachine(func(text string) {
		if strings.Contains(text, "race-") {
			reach()
			<-killed
		}
	}).command(append([]string{"apply", "--yes"}, args...)...)
	require.NoError(d.t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case <-reached:
		require.NoError(d.t, cmd.Process.Signal(syscall.SIGKILL))
		<-ended
	case err := <-ended:
		require.FailNow(d.t, "the apply ended before its first write", err)
	}
}

func TestAKilledHolderIsSucceeded(t *testing.T) {
	if testing.Short() {
		t.Skip("starts many processes")
	}
	eachVendor(t, func(t *testing.T, schema *reconcile.Driver) {
		// The device's clock is far from ours, and is the only one that moves.
		clock := simulator.NewClock(time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC))
		d := startDevice(t, schema.Name(), simulator.Options{Clock: clock})
		d.killHolder(contestedArgs(t, schema.Name(), "a", 1))
		next := contestedArgs(t, schema.Name(), "b", 2)
		apply := append([]string{"apply", "--yes"}, next...)

		out, err := d.command(apply...).CombinedOutput()
		require.EqualError(t, err, "exit status 1", "%s", out)
		assert.Regexp(t, `locked by \S+@\S+.*\n?.*--lock-timeout waits for it`, string(out))
		assert.Contains(t, d.run(append([]string{"plan"}, next...)...), "to create", "a plan needs no lease")

		clock.Advance(time.Hour)
		d.run(apply...)
		assert.Equal(t, "No changes.\n", d.run(append([]string{"plan"}, next...)...))
	})
}

func TestUnlockBreaksALease(t *testing.T) {
	t.Parallel()
	d := startDevice(t, "netscaler", simulator.Options{})
	args := contestedArgs(t, "netscaler", "a", 1)
	d.killHolder(args)
	assert.Regexp(t, `^Broke the lease of \S+@\S+`, d.run("unlock", "--vendor", "netscaler"))
	assert.Equal(t, "Nobody holds a lease.\n", d.run("unlock", "--vendor", "netscaler"))
	d.run(append([]string{"apply", "--yes"}, args...)...)
}

func TestReadingTakesNoFileLock(t *testing.T) {
	d := startDevice(t, "netscaler", simulator.Options{})
	t.Setenv("TRUEUP_LOCK_DIR", d.locks)
	client, err := netscaler.NewClient(d.server.(*netscalertest.Server).Config())
	require.NoError(t, err)
	defer client.Close()
	release, err := devicelock.Acquire(t.Context(), client, devicelock.Options{})
	require.NoError(t, err)
	defer release()

	d.run("plan", "-f", netscalerManifest)
	d.run("export", "--vendor", "netscaler", "--owner", "shop")
	d.run("status", "--vendor", "netscaler")
	out, _ := d.command("apply", "-f", netscalerManifest).CombinedOutput()
	assert.Contains(t, string(out), "there is no terminal to ask on", "it comes to the prompt without the lock")
	out, _ = d.command(applyArgs("netscaler")...).CombinedOutput()
	assert.Contains(t, string(out), "is locked by")
}
