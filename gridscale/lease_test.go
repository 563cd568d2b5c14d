package gridscale_test

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

func startWith(t *testing.T, options gridscaletest.Options) *gridscaletest.Server {
	t.Helper()
	sim, err := gridscaletest.Start(options)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	return sim
}

func TestAProjectIsToldByItsTokenOrItsName(t *testing.T) {
	identify := func(options gridscaletest.Options, project string) string {
		config := startWith(t, options).Config()
		config.Project = project
		plan, err := reconcile.Reconciler{Target: connect(t, config), Owner: "shop", NameDevice: true}.Plan(t.Context(), objects{disk("a")})
		require.NoError(t, err)
		return plan.Device().ID
	}
	first, rotated := gridscaletest.Options{Opened: time.Unix(1e9, 0)}, gridscaletest.Options{Opened: time.Unix(1e9, 0), Token: "another-token"}
	assert.Equal(t, identify(first, ""), identify(first, ""))
	assert.NotEqual(t, identify(first, ""), identify(rotated, ""))
	assert.Equal(t, identify(first, "prod"), identify(rotated, "prod"))
	assert.NotEqual(t, identify(first, "prod"), identify(first, "staging"))
	assert.NotEqual(t, identify(gridscaletest.Options{}, ""), identify(gridscaletest.Options{}, ""))
}

func TestCredentialsAreAskedForAgainOnceRefused(t *testing.T) {
	sim := startWith(t, gridscaletest.Options{})
	tokens, sealed := []string{"withdrawn-token", sim.Token + "\n"}, errors.New("the vault is sealed")
	client := connect(t, gridscale.Config{URL: sim.URL, Credentials: func(context.Context) (next transport.Credentials, _ error) {
		if len(tokens) == 0 {
			return next, sealed
		}
		next, tokens = transport.Credentials{Username: sim.UserUUID, Password: tokens[0]}, tokens[1:]
		return next, nil
	}})
	for range 2 {
		_, err := client.IPs.List(t.Context())
		require.NoError(t, err)
	}
	assert.Len(t, sim.Requests(), 3)

	sim.Inject(simulator.Fault{Status: http.StatusUnauthorized})
	_, err := client.IPs.List(t.Context())
	require.ErrorIs(t, err, sealed)
}

func TestALeaseKeepsOthersOutUntilItEndsByGridscalesClock(t *testing.T) {
	clock := simulator.NewClock(time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC))
	sim := startWith(t, gridscaletest.Options{Options: simulator.Options{Clock: clock}, Behavior: gridscaletest.Behaviors()["narrow"]})
	sim.SetLag(1)
	sync := func(holder string, desired ...reconcile.Object) error {
		r := reconcile.Reconciler{Target: connect(t, sim.Config()), Owner: "shop", Lease: &reconcile.Lease{Holder: holder, Duration: time.Minute}}
		_, err := r.Sync(t.Context(), desired)
		return err
	}
	sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodDelete, "/firewalls/"), Status: http.StatusBadRequest, Times: -1})
	_ = sync("Ann@build-1", disk("a")) // as if it had died holding the lease
	sim.ClearFaults()

	require.NoError(t, sync("bob@build-2", disk("a")), "an empty apply takes none")
	err := sync("bob@build-2", disk("a"), disk("b"))
	require.ErrorIs(t, err, reconcile.ErrLocked)
	require.ErrorContains(t, err, "Ann@build-1")

	clock.Advance(2 * time.Minute)
	require.NoError(t, sync("bob@build-2", disk("a"), disk("b")))
	assert.Len(t, sim.Snapshot(), 2, "no record is left")
}
