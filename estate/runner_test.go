package estate_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// simulated starts devices d0, d1 and so on, each with the stacks of the owners a and b.
func simulated(t *testing.T, count int) (sims []*bigiptest.Server, deployments []estate.Deployment) {
	t.Setenv("TRUEUP_LOCK_DIR", t.TempDir())
	text, names := "vars: {site: s}\ndevices:\n", []string{}
	for i := range count {
		sim, err := bigiptest.Start(bigiptest.Options{})
		require.NoError(t, err)
		t.Cleanup(sim.Close)
		config := sim.Config()
		text += fmt.Sprintf("  d%d: {vendor: bigip, url: %q, username: %q, password: %q}\n", i, config.URL, config.Username, config.Password)
		sims, names = append(sims, sim), append(names, fmt.Sprint("d", i))
	}
	text += "stacks:\n"
	for i, owner := range []string{"a", "b"} {
		text += fmt.Sprintf("  - {owner: %s, devices: [%s], files: [app.yaml], vars: {app: %[1]s, address: 192.0.2.%[3]d}}\n", owner, strings.Join(names, ","), i+1)
	}
	e, err := load(t, text, template)
	require.NoError(t, err)
	deployments, err = e.Deployments(estate.Selection{}, nil)
	require.NoError(t, err)
	return sims, deployments
}

func states(outcomes []estate.Outcome) string {
	var words []string
	for _, o := range outcomes {
		words = append(words, string(o.State()))
	}
	return strings.Join(words, " ")
}

func refuseLogins(sim *bigiptest.Server) {
	sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "login"), Times: -1, Status: http.StatusUnauthorized})
}

func TestOneFailureLeavesTheOtherResultsWhole(t *testing.T) {
	sims, deployments := simulated(t, 3)
	refuseLogins(sims[0])
	sims[1].Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "a-s"), Times: -1, Status: http.StatusBadRequest})
	var heard []estate.Outcome
	runner := estate.Runner{Finished: func(o estate.Outcome) { heard = append(heard, o) }}

	assert.Equal(t, "unreadable not-started pending pending pending pending", states(runner.Plan(t.Context(), deployments)))
	heard = nil
	outcomes := runner.Apply(t.Context(), deployments)
	assert.Equal(t, "unreadable not-started failed applied applied applied", states(outcomes))
	assert.ErrorIs(t, outcomes[0].Err, reconcile.ErrUnauthorized)
	assert.ElementsMatch(t, outcomes, heard)
	assert.Equal(t, "unreadable not-started pending unchanged unchanged unchanged", states(runner.Plan(t.Context(), deployments)))
}

func TestStopOnErrorStartsNoMore(t *testing.T) {
	sims, deployments := simulated(t, 3)
	refuseLogins(sims[1])
	outcomes := estate.Runner{Parallel: 1, StopOnError: true}.Apply(t.Context(), deployments)
	assert.Equal(t, "applied applied unreadable not-started not-started not-started", states(outcomes))
	assert.Empty(t, sims[2].Requests())
}

func TestDevicesRunSideBySideUpToTheLimit(t *testing.T) {
	_, deployments := simulated(t, 4)
	var mu sync.Mutex
	var active, most int
	two := make(chan struct{})
	release := sync.OnceFunc(func() { close(two) })
	runner := estate.Runner{
		Parallel: 2,
		Connection: func(_ *estate.Device, c *estate.Connection) {
			mu.Lock()
			defer mu.Unlock()
			if active++; active == 2 {
				release()
			}
			most = max(most, active)
			// No request goes out until two devices are under way.
			c.Transport.HTTPClient = &http.Client{Transport: gate{two}}
		},
		Finished: func(o estate.Outcome) {
			mu.Lock()
			defer mu.Unlock()
			if o.Manifest.Owner == "b" {
				active--
			}
		},
	}
	assert.Equal(t, strings.TrimSpace(strings.Repeat("pending ", 8)), states(runner.Plan(t.Context(), deployments)))
	assert.Equal(t, 2, most)
}

type gate struct{ open <-chan struct{} }

func (g gate) RoundTrip(r *http.Request) (*http.Response, error) {
	<-g.open
	return http.DefaultTransport.RoundTrip(r)
}

func TestOnlyAnApplyTakesTheFileLock(t *testing.T) {
	sims, deployments := simulated(t, 2)
	client, err := bigip.NewClient(sims[0].Config())
	require.NoError(t, err)
	defer client.Close()
	release, err := devicelock.Acquire(context.Background(), client, devicelock.Options{})
	require.NoError(t, err)
	defer release()

	assert.Equal(t, "pending pending pending pending", states(estate.Runner{}.Plan(t.Context(), deployments)))
	outcomes := estate.Runner{}.Apply(t.Context(), deployments)
	assert.Equal(t, "failed not-started applied applied", states(outcomes))
	assert.ErrorIs(t, outcomes[0].Err, devicelock.ErrLocked)
}

func TestARefusedPlanIsNotAppliedAndAnOvertakenOneIsMadeAgain(t *testing.T) {
	sims, deployments := simulated(t, 1)
	other, err := bigip.NewClient(sims[0].Config())
	require.NoError(t, err)
	defer other.Close()
	var reviewed []string
	outcomes := estate.Runner{Review: func(d estate.Deployment, plan *reconcile.Plan) error {
		reviewed = append(reviewed, plan.Summary())
		if d.Manifest.Owner == "b" {
			return errors.New("no")
		}
		_, err := reconcile.Reconciler{Target: other, Owner: "c"}.Sync(t.Context(), d.Manifest.Objects)
		return err
	}}.Apply(t.Context(), deployments)
	assert.Equal(t, "applied failed", states(outcomes))
	assert.Equal(t, []string{"Plan: 1 to create.", "Plan: 1 to adopt.", "Plan: 1 to create."}, reviewed)
	assert.Equal(t, "unchanged pending", states(estate.Runner{}.Plan(t.Context(), deployments)))
}
