package reconcile_test

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

var policy = reconcile.RolloutPolicy{Batch: 2, MinUp: 2, WaitHealthy: time.Minute, Drain: 5 * time.Minute}

func rolling(names ...string) objects {
	f, nodes := web(names...)
	return append(nodes, reconcile.Rollout(f, policy))
}

// addressed has the same nodes at addresses that start with prefix.
func addressed(prefix string, count int, wrap func(reconcile.Object) reconcile.Object) (all objects) {
	f := farm{Name: "web"}
	for i := range count {
		name := fmt.Sprint("n", i)
		f.Backends, all = append(f.Backends, binding{Node: name}), append(all, node{Name: name, Address: fmt.Sprint(prefix, i)})
	}
	return append(all, wrap(f))
}

func withPolicy(f reconcile.Object) reconcile.Object { return reconcile.Rollout(f, policy) }
func asItIs(f reconcile.Object) reconcile.Object     { return f }

func TestARolloutDropsNothingWhereverItIsCut(t *testing.T) {
	for name, change := range map[string][2]objects{
		"new members":   {rolling("a", "b", "c"), rolling("x", "y", "z")},
		"new addresses": {addressed("old", 4, withPolicy), addressed("new", 4, withPolicy)},
	} {
		t.Run(name, func(t *testing.T) {
			for cut, finished := 0, false; !finished; cut++ {
				b := newBalancer()
				converge(t, b.as("shop"), change[0]...)
				b.settle()
				ctx, kill := context.WithCancel(t.Context())
				calls := 0
				var counting sync.Mutex
				b.intercept = func(_ string, carryOut func() error) error {
					counting.Lock()
					defer counting.Unlock()
					if calls++; calls > cut {
						kill()
						return ctx.Err()
					}
					return carryOut()
				}
				_, err := b.as("shop").Sync(ctx, change[1])
				finished, b.intercept = err == nil, nil
				converge(t, b.as("shop"), change[1]...)
				kill()
				require.Zero(t, b.dropped, "cut after %d calls", cut)
				require.GreaterOrEqual(t, b.fewest, policy.MinUp, "cut after %d calls", cut)
				for _, m := range b.farm("web").Backends {
					require.Equal(t, "on", m.State, "cut after %d calls", cut)
				}
			}
		})
	}
}

func TestWithoutAPolicyConnectionsAreDropped(t *testing.T) {
	b := newBalancer()
	converge(t, b.as("shop"), rolling("a", "b")...)
	b.settle()
	f, nodes := web("x", "y")
	converge(t, b.as("shop"), append(nodes, f)...)
	assert.Equal(t, 2, b.dropped)
}

func TestThePlanShowsBatchesAndWaits(t *testing.T) {
	b := newBalancer()
	converge(t, b.as("shop"), rolling("a", "b", "c")...)
	assert.Contains(t, planOf(t, b.as("shop"), rolling("x", "y")...).String(), `    # 1. add x, y
    # 2. wait up to 1m0s for x, y to be healthy
    # 3. disable a, b
    # 4. wait up to 5m0s for the connections of a, b to end
    # 5. remove a, b
    # 6. wait up to 1m0s for x, y to be healthy
    # 7. disable c
    # 8. wait up to 5m0s for the connections of c to end
    # 9. remove c
`)
	assert.Contains(t, planOf(t, b.as("shop"), rolling("x")...).String(), "! farm web: without c it has 1 enabled members, and minUp is 2")
}

func TestAnUnhealthyMemberStopsTheRolloutAndNothingElse(t *testing.T) {
	b := newBalancer()
	converge(t, b.as("shop"), rolling("a", "b")...)
	b.settle()
	b.sick["y"] = true
	r := b.as("shop")
	var waits []string
	r.AllPhases, r.Progress = true, func(e reconcile.Event) {
		if e.Phase == reconcile.Waiting && e.WaitsFor != "" {
			waits = append(waits, e.WaitsFor)
		}
	}
	for range 2 { // a rerun finds the new members there, and still waits for them
		_, err := r.Sync(t.Context(), append(rolling("x", "y"), site{Name: "other"}))
		require.ErrorIs(t, err, reconcile.ErrUnhealthy)
		assert.ErrorContains(t, err, "y is down (connection refused)")
		assert.False(t, reconcile.Retryable(err))
		assert.Equal(t, []binding{{"a", 1, 0, "on"}, {"b", 1, 0, "on"}, {"x", 1, 0, "on"}, {"y", 1, 0, "on"}}, b.farm("web").Backends)
	}
	assert.Contains(t, b.records, id("site", "other"))
	assert.Contains(t, waits, "y is down (connection refused)")
}

func TestReplacedMembersLeaveOneAtATimeEvenWithoutAPolicy(t *testing.T) {
	b := newBalancer()
	r := b.as("shop")
	converge(t, r, addressed("old", 3, asItIs)...)
	assert.NotEmpty(t, planOf(t, r, addressed("new", 3, asItIs)...).Blockers())
	b.settle()
	r.Allow = reconcile.Downtime
	converge(t, r, addressed("new", 3, asItIs)...)
	var want []string
	for _, name := range []string{"n0", "n1", "n2"} {
		want = append(want, "update farm web remove:backends["+name+"]", "delete node "+name, "create node "+name, "update farm web add:backends["+name+"]")
	}
	assert.Equal(t, want, b.writes())
}

func TestNodesThatSwapAddressesGoTogether(t *testing.T) {
	b := newBalancer()
	r := b.as("shop")
	r.Allow = reconcile.Downtime
	f, _ := web("a", "b")
	converge(t, r, f, node{Name: "a", Address: "1"}, node{Name: "b", Address: "2"})
	converge(t, r, f, node{Name: "a", Address: "2"}, node{Name: "b", Address: "1"})
}

func TestARefusedBackendLeavesItsMemberAsItWas(t *testing.T) {
	b := newBalancer()
	converge(t, b.as("shop"), addressed("old", 4, withPolicy)...)
	b.settle()
	before := b.snapshot()
	next := addressed("old", 4, withPolicy)
	next[0] = node{Name: "n0", Address: "bad"}
	_, err := b.as("shop").Sync(t.Context(), next)
	require.ErrorIs(t, err, errRefused)
	assert.Equal(t, before, b.snapshot())
}

func TestStopEndsAWait(t *testing.T) {
	b := newBalancer()
	converge(t, b.as("shop"), rolling("a", "b")...)
	r, stop := b.as("shop"), make(chan struct{})
	r.Clock, r.Stop = nil, stop
	r.Progress = func(e reconcile.Event) {
		if e.Phase == reconcile.Waiting && !e.Ended {
			close(stop)
		}
	}
	_, err := r.Sync(t.Context(), rolling("x", "y"))
	require.ErrorIs(t, err, reconcile.ErrStopped)
	assert.Equal(t, []string{"a", "b", "x", "y"}, b.members())
}

func TestDrainAndEnableByHand(t *testing.T) {
	b := newBalancer()
	converge(t, b.as("shop"), rolling("a", "b")...)
	b.settle()
	r, pool := b.strict(""), id("farm", "web")

	require.ErrorIs(t, r.Drain(t.Context(), pool, "a", time.Second), reconcile.ErrBusy)
	require.NoError(t, r.Drain(t.Context(), pool, "a", time.Minute))
	assert.Zero(t, b.connections(b.farm("web").Backends[0]))
	require.ErrorIs(t, r.Drain(t.Context(), pool, "b", 0), reconcile.ErrBlocked)
	assert.ErrorContains(t, r.Drain(t.Context(), pool, "c", 0), `has no member "c"; it has a, b`)

	b.sick["a"] = true
	require.ErrorIs(t, r.Enable(t.Context(), pool, "a", time.Minute), reconcile.ErrUnhealthy)
	b.sick["a"] = false
	require.NoError(t, r.Enable(t.Context(), pool, "a", time.Minute))
	assert.True(t, planOf(t, b.strict("shop"), rolling("a", "b")...).Empty())
}

func TestStatus(t *testing.T) {
	b := newBalancer()
	soon := keyPair{Name: "soon", Until: today.AddDate(0, 0, 10), Private: "secret"}
	converge(t, b.as("shop"), append(rolling("a"), soon, keyPair{Name: "late", Until: today.AddDate(1, 0, 0), Private: "secret"})...)
	converge(t, b.as("guest"), node{Name: "g"}, reconcile.Contribute(farm{Name: "web", Backends: []binding{{Node: "g"}}}))
	b.byHand(t, site{Name: "stray"})
	b.settle()
	b.sick["g"] = true
	keys := func(owner string, options reconcile.StatusOptions) (keys []string) {
		all, err := b.as(owner).Status(t.Context(), options)
		require.NoError(t, err)
		for _, s := range all {
			keys = append(keys, s.Key)
		}
		return keys
	}

	assert.Equal(t, []string{"a", "g", "web", "late", "soon"}, keys("", reconcile.StatusOptions{}))
	assert.Equal(t, []string{"g", "web"}, keys("guest", reconcile.StatusOptions{}))
	assert.Equal(t, []string{"stray"}, keys("", reconcile.StatusOptions{Unowned: true}))
	assert.Equal(t, []string{"soon"}, keys("", reconcile.StatusOptions{ExpiresWithin: 30 * 24 * time.Hour}))
	all, err := b.as("").Status(t.Context(), reconcile.StatusOptions{Unhealthy: true})
	require.NoError(t, err)
	text, err := json.Marshal(all)
	require.NoError(t, err)
	assert.JSONEq(t, `[{"kind":"farm","key":"web","owners":["shop"],"enabled":true,"members":[
		{"member":"a","enabled":true,"health":"up","connections":3},
		{"member":"g","owners":["guest"],"enabled":true,"health":"down","reason":"connection refused","connections":3}]}]`, string(text))
	assert.Empty(t, b.writes())
	_, err = b.as("").Status(t.Context(), reconcile.StatusOptions{IDs: []reconcile.ID{id("farm", "none")}})
	assert.ErrorIs(t, err, reconcile.ErrNotFound)
}
