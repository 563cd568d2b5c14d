package bigip_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// The ways in which a request meets a failover.
const (
	// orderly lets a write that is on its way land first.
	orderly = "orderly"
	// overtaken swaps the roles just before the request arrives, whatever it is.
	overtaken = "overtaken"
	// crash takes the active unit away for good.
	crash = "crash"
)

// failingOver is a transport that makes a pair fail over at its nth request.
type failingOver struct {
	pair *bigiptest.Pair
	how  string

	mu   sync.Mutex
	left int
}

func (f *failingOver) RoundTrip(r *http.Request) (*http.Response, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch f.left--; {
	case f.left != 0:
	case f.how == orderly && r.Method != http.MethodGet:
		defer f.pair.Failover()
	case f.how == crash:
		f.pair.Active().Inject(simulator.Fault{Times: -1})
		fallthrough
	default:
		f.pair.Failover()
	}
	return http.DefaultTransport.RoundTrip(r)
}

func withoutLeases(snapshot map[string]string) map[string]string {
	maps.DeleteFunc(snapshot, func(key, _ string) bool { return strings.Contains(key, "trueup-lease-") })
	return snapshot
}

func TestFailoverAtAnyRequestEndsConverged(t *testing.T) {
	site := func(node, destination string) objects {
		return objects{bigip.Node{Name: node}, poolOf("web", node), bigip.Virtual{Name: "web", Destination: destination, Pool: "web"}}
	}
	before, after := site("192.0.2.1", "198.51.100.1:80"), site("192.0.2.2", "198.51.100.2:80")
	alone := newLab(t)
	alone.sync(after...)
	want := alone.sim.Snapshot()

	for _, c := range []struct {
		how              string
		autoSync, leased bool
	}{{orderly, false, true}, {overtaken, false, false}, {crash, true, true}, {orderly, true, false}} {
		for n, happened := 1, true; happened; n++ {
			if !long() && n%16 != 9 {
				continue
			}
			happened = false
			t.Run(fmt.Sprintf("%+v at %d", c, n), func(t *testing.T) {
				wire := &failingOver{how: c.how}
				l, pair := newPairLab(t, bigiptest.Options{AutoSync: c.autoSync}, func(config *bigip.Config) {
					if config.Transport.HTTPClient = (&http.Client{Transport: wire}); c.autoSync {
						config.DeviceGroup = ""
					}
				})
				if c.leased {
					l.Lease = &reconcile.Lease{Holder: "test"}
				}
				_, err := l.Sync(t.Context(), before)
				require.NoError(t, err)
				plan := l.plan(after...)

				wire.pair, wire.left = pair, n
				_, err = l.Apply(t.Context(), plan)
				require.NoError(t, err)
				happened, wire.left = wire.left <= 0, -1

				assert.Equal(t, want, withoutLeases(pair.Active().Snapshot()))
				assert.Equal(t, want, withoutLeases(pair.Units[0].Snapshot()))
				assert.Equal(t, want, withoutLeases(pair.Units[1].Snapshot()))
				if c.how == overtaken {
					assert.LessOrEqual(t, pair.StandbyWrites(), 1, "only what was on its way")
				} else {
					assert.Zero(t, pair.StandbyWrites())
				}
			})
		}
	}
}

func TestIdlePlanFollowsAFailover(t *testing.T) {
	l, pair := newPairLab(t, bigiptest.Options{}, func(c *bigip.Config) { c.DeviceGroup = "" })
	result, err := l.Sync(t.Context(), objects{poolOf("web")})
	require.NoError(t, err)
	require.Len(t, result.Warnings(), 1)
	assert.Contains(t, result.Warnings()[0], `device group "ha" is not in sync`)

	pair.Failover()
	assert.Len(t, l.plan(poolOf("web")).Changes(), 1, "the other unit never got the pool")
}

func TestSyncedPairAndSingleDeviceGiveNoWarning(t *testing.T) {
	synced, _ := newPairLab(t, bigiptest.Options{}, func(*bigip.Config) {})
	automatic, _ := newPairLab(t, bigiptest.Options{AutoSync: true}, func(c *bigip.Config) { c.DeviceGroup = "" })
	for _, l := range []*lab{synced, automatic, newLab(t)} {
		result, err := l.Sync(t.Context(), objects{poolOf("web")})
		require.NoError(t, err)
		assert.Empty(t, result.Warnings())
	}
}

func TestBothUnitsAreOneDevice(t *testing.T) {
	identify := func(l *lab) reconcile.Device {
		l.NameDevice = true
		return l.plan(poolOf("web")).Device()
	}
	l, pair := newPairLab(t, bigiptest.Options{}, func(*bigip.Config) {})
	standby := &lab{t: t, sim: pair.Units[1], Reconciler: l.Reconciler}
	assert.Equal(t, identify(l), identify(standby.reconnect(func(*bigip.Config) {})))
	assert.Equal(t, "bigip1.example.com + bigip2.example.com", identify(l).Name)
	assert.NotEqual(t, identify(newLab(t)).ID, identify(newLab(t)).ID)
}

func TestLeaseIsHiddenAndKeepsOthersOut(t *testing.T) {
	l, pair := newPairLab(t, bigiptest.Options{}, func(*bigip.Config) {})
	other := l.reconnect(func(c *bigip.Config) { *c = pair.Config() }).as("other")
	l.Lease, other.Lease = &reconcile.Lease{Holder: "first"}, &reconcile.Lease{Holder: "second"}
	var once sync.Once
	l.Progress = func(reconcile.Event) {
		once.Do(func() {
			assert.Len(t, pair.Active().Snapshot(), 1)
			assert.True(t, pair.Active().Synced())
			exported, err := other.Export(t.Context(), reconcile.ExportOptions{})
			assert.NoError(t, err)
			assert.Empty(t, exported)
			_, err = other.Sync(t.Context(), objects{poolOf("theirs")})
			assert.ErrorIs(t, err, reconcile.ErrLocked)
			assert.ErrorContains(t, err, "first")
		})
	}
	l.sync(poolOf("web"))
	assert.Equal(t, []string{"ltm/pool/Common/web"}, l.contents())
	assert.True(t, pair.Active().Synced() && pair.Active().Saved())
	other.sync(poolOf("theirs"))
}

func TestOtherRunsLeaveTheUploadsOfTheLeasesHolderAlone(t *testing.T) {
	other := newLab(t).as("other")
	other.Lease = &reconcile.Lease{Holder: "second"}
	other.sync(poolOf("theirs"))
	tries := 0
	holder := other.as("shop").reconnect(func(c *bigip.Config) {
		c.Transport.HTTPClient = before(func() {
			if !strings.Contains(fmt.Sprint(other.sim.Snapshot()), "upload:") {
				return
			}
			tries++
			was := other.sim.Snapshot()
			_, err := other.Sync(t.Context(), objects{poolOf("theirs")})
			assert.NoError(t, err)
			_, err = other.Sync(t.Context(), objects{poolOf("theirs"), poolOf("more")})
			assert.ErrorIs(t, err, reconcile.ErrLocked)
			assert.Equal(t, was, other.sim.Snapshot())
		})
	})
	holder.sync(certificate("site.crt"))
	assert.Positive(t, tries)
}
