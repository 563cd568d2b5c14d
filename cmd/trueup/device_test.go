package main

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func schemas() []reconcile.Target {
	return []reconcile.Target{netscaler.Schema(), bigip.Schema(), gce.Schema(), gridscale.Schema()}
}

// eachVendor runs test as a parallel subtest for every vendor.
func eachVendor(t *testing.T, test func(t *testing.T, schema *reconcile.Driver)) {
	t.Parallel()
	for _, target := range schemas() {
		t.Run(target.Driver().Name(), func(t *testing.T) {
			t.Parallel()
			test(t, target.Driver())
		})
	}
}

type server interface {
	Env() []string
	Do(method, path, body string) (status int, reply string)
	Snapshot() map[string]string
	Inject(simulator.Fault)
	Close()
}

// device is a simulator in the test's own process, for tests that look inside it.
type device struct {
	server
	t     *testing.T
	locks string
	// variables are set beside the simulator's own.
	variables []string
}

func startDevice(t *testing.T, vendor string, options simulator.Options) device {
	var s server
	var err error
	switch vendor {
	case "netscaler":
		s, err = netscalertest.Start(netscalertest.Options{Options: options})
	case "bigip":
		s, err = bigiptest.Start(bigiptest.Options{Options: options})
	case "gce":
		s, err = gcetest.Start(gcetest.Options{Options: options})
	case "gridscale":
		s, err = gridscaletest.Start(gridscaletest.Options{Options: options, RateLimit: gridscaletest.RateLimit{Requests: gridscaletest.Unlimited}})
	}
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return device{server: s, t: t, locks: t.TempDir()}
}

// command is trueup with the simulator's variables and none of the user's, so it
// cannot reach a real device.
func (d device) command(args ...string) *exec.Cmd {
	return command(d.t, slices.Concat(d.Env(), d.variables, []string{"TRUEUP_LOCK_DIR=" + d.locks}), args...)
}

// command is trueup with only the given variables.
func command(t testing.TB, variables []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "trueup", args...)
	cmd.Env = append(slices.Clip(variables), quickRaceExit)
	for _, name := range []string{"GOCOVERDIR", "SYSTEMROOT"} {
		cmd.Env = append(cmd.Env, name+"="+os.Getenv(name))
	}
	return cmd
}

// run requires that trueup succeeds, and returns its standard output.
func (d device) run(args ...string) string {
	d.t.Helper()
	var stderr bytes.Buffer
	cmd := d.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(d.t, err, "trueup %v\n%s%s", args, out, &stderr)
	return string(out)
}
