package gce_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// newBusyProject has every kind, and shares a test clock with its reconciler.
func newBusyProject(t *testing.T) *project {
	clock := simulator.NewClock(time.Now())
	p := newProjectWith(t, gcetest.Options{Options: simulator.Options{Clock: clock}, Polls: gcetest.AtOnce}, withAllKinds)
	p.Clock, p.Allow = clock, reconcile.DataLoss
	return p
}

// fleet is some VMs behind a service. The last object has them as its members.
type fleet func(vms refs) objects

func draining(s gce.BackendService) gce.BackendService {
	s.ConnectionDraining = &gce.ConnectionDraining{DrainingTimeout: new(time.Minute)}
	return s
}

var fleets = map[string]fleet{
	"groups of a service": func(vms refs) (all objects) {
		var backends []gce.Backend
		for _, name := range vms {
			all, backends = append(all, group(string(name), name)), append(backends, backend(string(name)))
		}
		return append(all, backedBy(backends...))
	},
	"VMs of a group": func(vms refs) objects {
		return objects{draining(backedBy(backend("web"))), group("web", vms...)}
	},
	"endpoints": func(vms refs) objects {
		return objects{draining(backedBy(gce.Backend{Group: gce.RefTo(endpoints), BalancingMode: gce.BalanceRate, MaxRate: 100})), endpointsOn(vms...)}
	},
}

func (f fleet) of(generation string, size int, policy *reconcile.RolloutPolicy) objects {
	all := objects{check}
	var vms refs
	for i := range size {
		name := fmt.Sprintf("%s-%d", generation, i)
		all, vms = append(all, vm(name)), append(vms, gce.Ref(name))
	}
	if all = append(all, f(vms)...); policy != nil {
		all[len(all)-1] = reconcile.Rollout(all[len(all)-1], *policy)
	}
	return all
}

func (f fleet) start(t *testing.T, size int) *project {
	p := newBusyProject(t)
	p.sync(f.of("old", size, nil)...)
	p.Traffic.DelayHealth(20 * time.Second)
	p.Traffic.Start(simulator.Load{})
	return p
}

// counts lets the connections that are left run out first.
func (p *project) counts() simulator.Counts {
	require.NoError(p.t, p.Clock.Sleep(p.t.Context(), time.Hour))
	return p.Traffic.Counts()
}

func rolling(minUp int) *reconcile.RolloutPolicy {
	return &reconcile.RolloutPolicy{Batch: 2, MinUp: minUp, WaitHealthy: 2 * time.Minute, Drain: time.Minute}
}

func TestARolloutDropsNoConnection(t *testing.T) {
	size := 10
	if testing.Short() {
		size = 2
	}
	for name, f := range fleets {
		t.Run(name, func(t *testing.T) {
			p := f.start(t, size)
			p.sync(f.of("new", size, rolling(size))...)
			counts := p.counts()
			assert.Equal(t, simulator.Counts{Accepted: counts.Accepted, FewestHealthy: size}, counts)

			p.sync(f.of("abrupt", 1, nil)...)
			counts = p.counts()
			assert.Positive(t, counts.Dropped, "without a policy")
			assert.Positive(t, counts.Outages, "without a policy")
		})
	}
}

func TestARolloutThatIsCutGoesOnWithoutLoss(t *testing.T) {
	skipIfShort(t)
	if !exhaustive() {
		cutRollouts(t, 2, 31, func(simulator.Request) bool { return true })
		return
	}
	cutRollouts(t, 2, 1, func(simulator.Request) bool { return true })
	cutRollouts(t, 10, 1, func(r simulator.Request) bool { return r.Write })
}

// cutRollouts cuts at every so many of the requests that count.
func cutRollouts(t *testing.T, size, every int, counts func(simulator.Request) bool) {
	for name, f := range fleets {
		for cut, finished := 1, false; !finished; cut += every {
			t.Run(fmt.Sprint(size, " ", name, " at request ", cut), func(t *testing.T) {
				p, desired := f.start(t, size), f.of("new", size, rolling(size))
				plan := p.plan(desired...)
				ctx, kill := context.WithCancel(t.Context())
				defer kill()
				seen := 0
				p.Inject(simulator.Fault{Times: -1, Match: func(r simulator.Request) bool {
					if !counts(r) {
						return false
					}
					if seen++; seen == cut {
						kill()
					}
					return false
				}})
				_, _ = p.Apply(ctx, plan)
				finished = ctx.Err() == nil
				p.ClearFaults()

				p.sync(desired...)
				traffic := p.counts()
				assert.Equal(t, simulator.Counts{Accepted: traffic.Accepted, FewestHealthy: size}, traffic)
			})
			finished = finished || t.Failed()
		}
	}
}

func TestAMemberThatNeverGetsHealthyStopsTheRollout(t *testing.T) {
	for name, f := range fleets {
		t.Run(name, func(t *testing.T) {
			p := f.start(t, 2)
			p.Traffic.SetUnhealthy("new-0", "")
			_, err := p.Sync(t.Context(), f.of("new", 2, rolling(2)))
			require.ErrorIs(t, err, reconcile.ErrUnhealthy)
			require.ErrorContains(t, err, "UNHEALTHY")
			assert.Contains(t, p.Snapshot(), "instances/"+zone+"/old-0")
			assert.Contains(t, p.Snapshot(), "instances/"+zone+"/old-1")
			counts := p.counts()
			assert.Equal(t, simulator.Counts{Accepted: counts.Accepted, FewestHealthy: 2}, counts)
		})
	}
}

func TestABackendIsDrainedAndEnabledByHand(t *testing.T) {
	f := fleets["groups of a service"]
	p, member := f.start(t, 2), inZone+"instanceGroups/old-0"
	require.NoError(t, p.Drain(t.Context(), service.ObjectID(), member, time.Minute))
	assert.Equal(t, 1, p.Traffic.Counts().FewestHealthy)
	require.NoError(t, p.Enable(t.Context(), service.ObjectID(), member, time.Minute))
	p.ResetUnlisted = true
	assert.Empty(t, p.sync(f.of("old", 2, nil)...))
	assert.Zero(t, p.counts().Dropped)

	require.Error(t, p.Drain(t.Context(), group("old-0").ObjectID(), inZone+"instances/old-0", time.Minute), "Google drains a VM only as it leaves")
}
