package gridscale_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestARolloutWaitsOutWhatItCannotCount(t *testing.T) {
	clock := simulator.NewClock(time.Now())
	sim := startWith(t, gridscaletest.Options{Options: simulator.Options{Clock: clock}})
	r := reconcile.Reconciler{Target: connect(t, sim.Config()), Owner: "shop", Clock: clock}
	sync := func(host string, policy *reconcile.RolloutPolicy) *reconcile.Plan {
		desired := balanced("v6", gridscale.BackendServer{Host: host})
		if policy != nil {
			desired[2] = reconcile.Rollout(desired[2], *policy)
		}
		result, err := r.Sync(t.Context(), desired)
		require.NoError(t, err)
		clock.Advance(time.Hour)
		return result.Plan()
	}
	sync("a.example", nil)
	sim.Traffic.Start(simulator.Load{})
	plan := sync("b.example", &reconcile.RolloutPolicy{WaitHealthy: time.Minute, Drain: time.Minute})
	assert.Contains(t, plan.String(), "health")
	counts := sim.Traffic.Counts()
	assert.Equal(t, simulator.Counts{Accepted: counts.Accepted, FewestHealthy: 1}, counts)

	sync("c.example", nil)
	assert.Positive(t, sim.Traffic.Counts().Dropped)
}

func TestStatusShowsWhatGridscaleTells(t *testing.T) {
	p := likeliest(t, allKinds)
	p.sync(append(balanced("v6", gridscale.BackendServer{Host: "a.example", Weight: new(0)}), disk("data"), issue(t, 1), gridscale.Server{Name: "off", Cores: 1, Memory: 1})...)
	require.NoError(t, p.SetStatus(p.uuid("storage", "data"), "failed"))
	all, err := p.Status(t.Context(), reconcile.StatusOptions{})
	require.NoError(t, err)
	byKind := map[string]reconcile.Status{}
	for _, s := range all {
		byKind[s.Kind] = s
	}
	assert.Equal(t, []any{reconcile.HealthDown, "failed"}, []any{byKind["storage"].Health, byKind["storage"].Reason})
	assert.False(t, byKind["server"].Enabled)
	assert.False(t, byKind["loadbalancer"].Members[0].Enabled)
	assert.True(t, byKind["certificate"].Certificate.NotAfter.Equal(time.Unix(4e9, 0)))
}
