package netscaler_test

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/netscaler/policy"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

func startPair(t *testing.T, options netscalertest.Options) *netscalertest.Pair {
	t.Helper()
	pair, err := netscalertest.StartPair(options)
	require.NoError(t, err)
	t.Cleanup(pair.Close)
	return pair
}

func reconcilerFor(t *testing.T, config netscaler.Config) *reconcile.Reconciler {
	t.Helper()
	adc, err := netscaler.NewClient(config)
	require.NoError(t, err)
	t.Cleanup(func() { _ = adc.Close() })
	return &reconcile.Reconciler{Target: adc, Owner: "shop"}
}

func TestADeviceIsKnownUnderAnyAddress(t *testing.T) {
	identify := func(config netscaler.Config) string {
		r := reconcilerFor(t, config)
		r.NameDevice = true
		plan, err := r.Plan(t.Context(), objects{server("w1", "192.0.2.1")})
		require.NoError(t, err)
		return plan.Device().ID
	}
	pair := startPair(t, netscalertest.Options{})
	id := identify(pair.Config())
	assert.Equal(t, id, identify(pair.Units[1].Config()))
	pair.Failover()
	assert.Equal(t, id, identify(pair.Config()))

	alone := newLab(t, netscalertest.Options{Partitions: []string{"blue"}}).sim.Config()
	seen := map[string]bool{"": true, id: true}
	for _, other := range []netscaler.Config{
		startPair(t, netscalertest.Options{}).Config(), plainLab(t).sim.Config(), alone, with(alone, func(c *netscaler.Config) { c.Partition = "blue" }),
	} {
		id := identify(other)
		assert.False(t, seen[id], id)
		seen[id] = true
	}
}

// The roles swap after each request in turn. A write that a probe has just let through
// cannot be called back, so only the other moments promise that the secondary takes none.
func TestAFailoverAtAnyRequestEndsConverged(t *testing.T) {
	before := objects{server("w1", "192.0.2.1"), group("g", "w1"), balancer("v", "g")}
	after := objects{server("w2", "192.0.2.2"), netscaler.LBMonitor{Name: "m", Type: "TCP"}, group("g", "w2"), balancer("v", "g")}
	reference := plainLab(t)
	reference.sync(after...)

	for _, refuses := range []bool{false, true} {
		for at, reached := 1, true; reached; at += stride(19) {
			t.Run(fmt.Sprint("refuses=", refuses, " at ", at), func(t *testing.T) {
				var pair *netscalertest.Pair
				var left atomic.Int64
				var afterProbe atomic.Bool
				options := netscalertest.Options{Behavior: netscalertest.Behavior{StandbyRefusesWrites: refuses}}
				options.OnRequest = func(r simulator.Request) {
					if left.Add(-1) == 0 {
						afterProbe.Store(simulator.Matching(http.MethodGet, "/hanode")(r))
						pair.Failover()
					}
				}
				pair = startPair(t, options)
				r := reconcilerFor(t, pair.Config())
				r.Lease = &reconcile.Lease{Holder: "ci"}
				_, err := r.Sync(t.Context(), before)
				require.NoError(t, err)

				left.Store(int64(at))
				_, err = r.Sync(t.Context(), after)
				reached = left.Swap(-1) <= 0
				require.NoError(t, err)
				assert.Equal(t, reference.sim.Snapshot(), pair.Active().Snapshot())
				assert.True(t, pair.Active().Saved())
				if !afterProbe.Load() || refuses {
					assert.Zero(t, pair.StandbyWrites())
				}
			})
		}
	}
}

func TestAnApplyToAPairThatCannotSynchroniseSaysSo(t *testing.T) {
	pair := startPair(t, netscalertest.Options{})
	r := reconcilerFor(t, pair.Config())
	result, err := r.Sync(t.Context(), objects{server("w1", "192.0.2.1")})
	require.NoError(t, err)
	assert.Empty(t, result.Warnings())

	pair.Active().Do(http.MethodPut, "hanode", `{"hanode":{"id":0,"haprop":"DISABLED"}}`)
	result, err = r.Sync(t.Context(), objects{server("w1", "192.0.2.2")})
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(result.Warnings()), "left unsynced, since command propagation is disabled")
}

func TestCredentialsAreAskedForAtEachLogin(t *testing.T) {
	asked := 0
	l := plainLab(t, func(c *netscaler.Config) {
		account := transport.Credentials{Username: c.Username, Password: c.Password}
		c.Username, c.Password = "", ""
		c.Credentials = func(context.Context) (transport.Credentials, error) { asked++; return account, nil }
	})
	l.sync(server("w1", "192.0.2.1"))
	before := asked
	l.sim.ExpireLogins()
	l.sync(server("w1", "192.0.2.2"))
	assert.Greater(t, asked, before)
}

func TestALeaseKeepsAnotherRunOutAndLeavesNothingBehind(t *testing.T) {
	clock := simulator.NewClock(time.Date(2001, time.May, 1, 0, 0, 0, 0, time.UTC))
	l := newLab(t, netscalertest.Options{Options: simulator.Options{Clock: clock}}, func(c *netscaler.Config) { c.Kinds = policy.Kinds() })
	l.Lease = &reconcile.Lease{Holder: "first", Duration: time.Minute}
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodDelete, "/policystringmap"), Times: -1})
	_, _ = l.Sync(t.Context(), objects{server("w1", "192.0.2.1")}) // it cannot give the lease back
	l.sim.ClearFaults()

	second := reconcilerFor(t, l.sim.Config())
	second.Lease = &reconcile.Lease{Holder: "second"}
	moved := objects{server("w1", "192.0.2.2")}
	_, err := second.Sync(t.Context(), moved)
	require.ErrorIs(t, err, reconcile.ErrLocked)
	require.ErrorContains(t, err, "first")
	maps, err := reconcile.NewCollection[policy.StringMap](l.adc).List(t.Context())
	require.NoError(t, err)
	assert.Empty(t, maps)

	clock.Advance(2 * time.Minute)
	_, err = second.Sync(t.Context(), moved)
	require.NoError(t, err)
	assert.Len(t, l.sim.Snapshot(), 1)
	assert.True(t, l.sim.Saved())
}

// pausing calls pause ahead of each POST to a resource.
type pausing struct {
	resource string
	pause    func()
}

func (p pausing) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method == http.MethodPost && path.Base(r.URL.Path) == p.resource {
		p.pause()
	}
	return http.DefaultTransport.RoundTrip(r)
}

func TestARunThatHasEndedLeavesTheUploadsOfTheNextHolderAlone(t *testing.T) {
	t.Run("saved by the apply", func(t *testing.T) { saveBesideTheNextHolder(t, transport.SaveAfterWrite) })
	t.Run("saved later", func(t *testing.T) { saveBesideTheNextHolder(t, transport.SaveNever) })
}

func saveBesideTheNextHolder(t *testing.T, save transport.Save) {
	uploaded, swept, ended := make(chan struct{}), make(chan struct{}), make(chan error)
	var next *reconcile.Reconciler
	l := plainLab(t, func(c *netscaler.Config) {
		c.Save = save
		c.Transport.HTTPClient = &http.Client{Transport: pausing{"nsconfig", sync.OnceFunc(func() {
			go func() {
				_, err := next.Sync(t.Context(), objects{certKey("blog", testcert.SelfSigned("blog.example.com"))})
				ended <- err
			}()
			<-uploaded
		})}}
	})
	config := l.sim.Config()
	config.Transport.HTTPClient = &http.Client{Transport: pausing{"sslcertkey", sync.OnceFunc(func() {
		close(uploaded)
		<-swept
	})}}
	next = reconcilerFor(t, config)
	l.Lease, next.Lease, next.Owner = &reconcile.Lease{Holder: "first"}, &reconcile.Lease{Holder: "second"}, "blog"

	_, err := l.Sync(t.Context(), objects{certKey("shop", testcert.SelfSigned("shop.example.com"))})
	assert.NoError(t, l.adc.Save(t.Context()))
	close(swept)
	assert.NoError(t, err)
	assert.NoError(t, <-ended)
}
