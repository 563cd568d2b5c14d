package hardware

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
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
	"github.com/trueup/trueup/transport"
)

type simulated interface {
	Env() []string
	Snapshot() map[string]string
	Writes() []simulator.Request
	ClearRequests()
	Close()
}

func hurried() pace {
	return pace{retry: transport.Retry{FirstDelay: time.Microsecond, MaxDelay: time.Millisecond}}
}

// pointAt sets the environment as a user would, in place of any of the user's own.
func pointAt(t *testing.T, vendor string, sim simulated) {
	t.Helper()
	t.Cleanup(sim.Close)
	for _, name := range []string{
		"NS_PARTITION", "BIGIP_PORT", "BIGIP_LOGIN_REF", "BIGIP_TRUSTED_CERT_PATH", variable + "_CA_FILE", variable + "_INSECURE",
		"BIGIP_DEVICE_GROUP", onlyVariable, failoverVariable, drainPoolVariable, drainURLVariable,
	} {
		t.Setenv(name, "")
	}
	for _, setting := range append(sim.Env(), variable+"="+vendor+":tucheck") {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
}

// install puts objects on the device that the environment names.
func install(t *testing.T, vendor, owner string, desired ...reconcile.Object) {
	t.Helper()
	c, err := vendors()[vendor].connect(func(options *transport.Options) { options.Retry = hurried().retry })
	require.NoError(t, err)
	defer c.Close()
	_, err = reconcile.Reconciler{Target: c, Owner: owner}.Sync(t.Context(), desired)
	require.NoError(t, err)
}

// netScalerReportStart is what docs/testing.md shows.
const netScalerReportStart = `
held    a comment keeps the mark and the user's text, and that text can be cleared
held    an IPv6 address reads back as the same address
held    a bulk call creates every object
`

// startGCE answers the question for the time itself, since that simulator dates its
// objects by a count of requests.
func startGCE() (simulated, error) {
	sim, err := gcetest.Start(gcetest.Options{Options: simulator.Options{Clock: simulator.NewClock(time.Now())}})
	if err == nil {
		sim.Inject(reply(http.MethodGet, "fields=creationTimestamp", fmt.Sprintf(`{"creationTimestamp": %q}`, sim.Now().Format(time.RFC3339))))
	}
	return sim, err
}

func TestOnSimulators(t *testing.T) {
	for vendor, c := range map[string]struct {
		start     func() (simulated, error)
		bystander reconcile.Object
	}{
		"netscaler": {func() (simulated, error) { return netscalertest.Start(netscalertest.Options{}) }, netscaler.Server{Name: "bystander", IPAddress: "192.0.2.1"}},
		"bigip":     {func() (simulated, error) { return bigiptest.Start(bigiptest.Options{}) }, bigip.Node{Name: "bystander", Address: "192.0.2.1"}},
		"gce":       {startGCE, gce.HTTPHealthCheck{Name: "bystander"}},
		"gridscale": {func() (simulated, error) {
			return gridscaletest.Start(gridscaletest.Options{RateLimit: gridscaletest.RateLimit{Requests: gridscaletest.Unlimited}})
		}, gridscale.Network{Name: "bystander"}},
	} {
		t.Run(vendor, func(t *testing.T) {
			sim, err := c.start()
			require.NoError(t, err)
			pointAt(t, vendor, sim)
			install(t, vendor, "production", c.bystander)
			before := sim.Snapshot()
			sim.ClearRequests()

			var report bytes.Buffer
			err = run(t.Context(), &report, hurried())
			t.Log(report.String())
			require.NoError(t, err)
			listed, lesser, _ := strings.Cut(report.String(), otherAssumptions)
			assert.Equal(t, len(vendors()[vendor].probes("tucheck-"))+1, strings.Count(lesser, "\nheld "))
			checkListed(t, vendor, listed)
			assert.Contains(t, report.String(), "\nheld    the contract holds, with the run cut at every write\n")
			if vendor == "netscaler" {
				assert.Contains(t, report.String(), netScalerReportStart)
			}
			assert.Equal(t, before, sim.Snapshot())
			for _, write := range sim.Writes() {
				assert.NotContains(t, write.Path+write.Body, "bystander")
				assert.NotContains(t, write.Query+write.Body, "save")
			}
			// With a fault at every request, replies to logins are lost too, and nobody can end those.
			if appliance, ok := sim.(interface{ Logins() int }); ok && os.Getenv("TRUEUP_EVERY_REQUEST") != "1" {
				assert.Zero(t, appliance.Logins())
			}
		})
	}
}

func startNetScaler(t *testing.T, options netscalertest.Options) *netscalertest.Server {
	t.Helper()
	sim, err := netscalertest.Start(options)
	require.NoError(t, err)
	pointAt(t, "netscaler", sim)
	return sim
}

func TestBrokenAssumptionsAreReported(t *testing.T) {
	sim := startNetScaler(t, netscalertest.Options{Behavior: netscalertest.Behavior{CaseSensitiveNames: true}})
	sim.Inject(simulator.Fault{
		Match: simulator.Matching(http.MethodPost, "TCP-ECV"), Times: -1,
		Status: http.StatusBadRequest, Body: `{"errorcode":278,"message":"Invalid argument [send]","severity":"ERROR"}`,
	})
	var report bytes.Buffer
	assert.ErrorContains(t, run(t.Context(), &report, hurried()), "did not hold: 1")
	assert.Contains(t, report.String(), "\ndiffers names are blind to letter case\n")
	assert.Contains(t, report.String(), "\nFAILED  \\r\\n in a monitor's string")
	assert.Contains(t, report.String(), "Invalid argument [send]")
	assert.Empty(t, sim.Snapshot())
}

func TestAnInterruptedRunCleansUp(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	sim := startNetScaler(t, netscalertest.Options{Options: simulator.Options{OnRequest: func(r simulator.Request) {
		if r.Write && strings.Contains(r.Path, "servicegroupmember") {
			interrupt()
		}
	}}})
	assert.ErrorIs(t, run(ctx, new(bytes.Buffer), hurried()), context.Canceled)
	assert.Empty(t, sim.Snapshot())
}

func TestObjectsThatLoseTheirMarksAreSwept(t *testing.T) {
	sim := startNetScaler(t, netscalertest.Options{})
	c, err := netscaler.NewClient(sim.Config())
	require.NoError(t, err)
	defer c.Close()
	sim.Do(http.MethodPost, "server", `{"server":{"name":"tucheck-a","ipaddress":"192.0.2.1"}}`)
	sim.Do(http.MethodPost, "server", `{"server":{"name":"tuchecker","ipaddress":"192.0.2.2"}}`)
	require.NoError(t, (&sandbox{client: c, prefix: "tucheck-", owner: "hardware-tucheck"}).sweep(t.Context()))
	assert.Len(t, sim.Snapshot(), 1)
	assert.Contains(t, sim.Snapshot(), "server/tuchecker")
}

func TestRefusalsWriteNothing(t *testing.T) {
	for says, prepare := range map[string]func(*testing.T, *netscalertest.Server){
		"server tucheck-db already has the prefix": func(_ *testing.T, sim *netscalertest.Server) {
			sim.Do(http.MethodPost, "server", `{"server":{"name":"tucheck-db","ipaddress":"192.0.2.1"}}`)
		},
		"refusing to write server db": func(t *testing.T, _ *netscalertest.Server) {
			install(t, "netscaler", "hardware-tucheck", netscaler.Server{Name: "db", IPAddress: "192.0.2.1"})
		},
		"must be VENDOR:PREFIX": func(t *testing.T, _ *netscalertest.Server) { t.Setenv(variable, "netscaler:") },
		"set NS_URL":            func(t *testing.T, _ *netscalertest.Server) { t.Setenv("NS_URL", "") },
	} {
		t.Run(says, func(t *testing.T) {
			sim := startNetScaler(t, netscalertest.Options{})
			prepare(t, sim)
			sim.ClearRequests()
			assert.ErrorContains(t, run(t.Context(), new(bytes.Buffer), hurried()), says)
			assert.Empty(t, sim.Writes())
		})
	}
}
