package bigip_test

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

var gently = reconcile.RolloutPolicy{Batch: 2, MinUp: 8, WaitHealthy: 2 * time.Minute, Drain: 5 * time.Minute}

// fleet is a pool of ten nodes, named after prefix, on a subnet.
func fleet(prefix string, subnet int, policy *reconcile.RolloutPolicy) (desired objects) {
	pool := bigip.Pool{Name: "web", Monitors: []string{"http"}}
	for i := 1; i <= 10; i++ {
		node := bigip.Node{Name: fmt.Sprint(prefix, i), Address: fmt.Sprintf("10.0.%d.%d", subnet, i)}
		desired, pool.Members = append(desired, node), append(pool.Members, bigip.Member{Node: node.Name, Port: 80})
	}
	if policy != nil {
		return append(desired, reconcile.Rollout(pool, *policy))
	}
	return append(desired, pool)
}

// newBusyLab has a fleet under load, whose new members take a while to become healthy.
func newBusyLab(t *testing.T) *lab {
	clock := simulator.NewClock(time.Now())
	l := newLabWith(t, bigiptest.Options{Options: simulator.Options{Clock: clock}}, func(*bigip.Config) {})
	l.Clock = clock
	_, err := l.Sync(t.Context(), fleet("old", 1, nil))
	require.NoError(t, err)
	l.sim.Traffic.DelayHealth(10 * time.Second)
	l.sim.Traffic.Start(simulator.Load{})
	return l
}

// replacements are the names of the new nodes: others, or the same at new addresses.
var replacements = []string{"new", "old"}

func TestRolloutDropsNoConnection(t *testing.T) {
	for _, prefix := range replacements {
		l := newBusyLab(t)
		l.GuardOutages = true
		l.sync(fleet(prefix, 2, &gently)...)
		counts := l.sim.Traffic.Counts()
		assert.Zero(t, counts.Dropped+counts.Refused+counts.Outages, "%s: %+v", prefix, counts)
		assert.GreaterOrEqual(t, counts.FewestHealthy, gently.MinUp, prefix)

		abrupt := newBusyLab(t).allowing(reconcile.Downtime)
		abrupt.sync(fleet(prefix, 2, nil)...)
		assert.Positive(t, abrupt.sim.Traffic.Counts().Dropped, prefix)
	}
}

// killing ends a run at one of its requests. Those on their way land before it returns.
type killing struct {
	left *atomic.Int64
	kill func()
}

func (k *killing) RoundTrip(r *http.Request) (*http.Response, error) {
	if (r.Method != http.MethodGet || !long()) && k.left.Add(-1) == 0 {
		k.kill()
		return nil, context.Canceled
	}
	return http.DefaultTransport.RoundTrip(r.WithContext(context.WithoutCancel(r.Context())))
}

func TestRolloutThatIsCutAtAnyRequestDropsNoConnection(t *testing.T) {
	stride := 199
	if long() {
		stride = 1 // of the writes: a cut at any read leaves what a cut at the next write does
	}
	for _, prefix := range replacements {
		for n, cut := stride/2+1, true; cut; n += stride {
			cut = false
			t.Run(fmt.Sprint(prefix, n), func(t *testing.T) {
				l := newBusyLab(t)
				var left atomic.Int64
				left.Store(int64(n))
				ctx, kill := context.WithCancel(t.Context())
				defer kill()
				doomed := l.reconnect(func(c *bigip.Config) {
					c.Transport.HTTPClient = &http.Client{Transport: &killing{left: &left, kill: kill}}
				})
				_, err := doomed.Sync(ctx, fleet(prefix, 2, &gently))
				if cut = ctx.Err() != nil; !cut {
					require.NoError(t, err)
				}
				l.sync(fleet(prefix, 2, &gently)...)

				counts := l.sim.Traffic.Counts()
				assert.Zero(t, counts.Dropped+counts.Refused, "%+v", counts)
				assert.GreaterOrEqual(t, counts.FewestHealthy, gently.MinUp)
				for _, m := range get(l, poolOf("web")).Members {
					assert.Equal(t, bigip.Enabled, m.State, m.Node)
				}
			})
		}
	}
}

func TestRolloutStopsAtAMemberThatStaysDown(t *testing.T) {
	l := newBusyLab(t)
	l.sim.Traffic.SetUnhealthy("10.0.2.1", "/Common/http: No successful responses received before deadline")
	_, err := l.Sync(t.Context(), fleet("new", 2, &gently))
	require.ErrorIs(t, err, reconcile.ErrUnhealthy)
	assert.ErrorContains(t, err, "No successful responses")
	serving := 0
	for _, m := range get(l, poolOf("web")).Members {
		if m.Address[:7] == "10.0.1." && m.State == bigip.Enabled {
			serving++
		}
	}
	assert.Equal(t, 10, serving)
}

func TestNodesWithNewAddressesLeaveAPoolOneAtATime(t *testing.T) {
	l := newBusyLab(t).allowing(reconcile.Downtime)
	l.sim.Traffic.DelayHealth(0)
	l.sync(fleet("old", 2, nil)...)
	assert.Equal(t, 9, l.sim.Traffic.Counts().FewestHealthy)
}

func TestMemberIsDrainedAndEnabledByHand(t *testing.T) {
	l, pool := newBusyLab(t), poolOf("web").ObjectID()
	require.NoError(t, l.Drain(t.Context(), pool, "old1:80", time.Minute))
	assert.Equal(t, bigip.Disabled, get(l, poolOf("web")).Members[0].State)
	assert.Zero(t, l.sim.Traffic.Status(pool.Key, simulator.Member{Name: "old1", Address: "10.0.1.1", Port: 80}).Connections)
	require.NoError(t, l.Enable(t.Context(), pool, "/Common/old1:80", time.Minute))
	assert.Equal(t, bigip.Enabled, get(l, poolOf("web")).Members[0].State)
}
