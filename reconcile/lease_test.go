package reconcile_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func (b *balancer) leased(owner, holder string) reconcile.Reconciler {
	r := b.as(owner)
	r.Lease = &reconcile.Lease{Holder: holder}
	return r
}

func TestOnlyAnApplyWithWorkTakesTheLease(t *testing.T) {
	b := newBalancer()
	converge(t, b.leased("shop", "ci"), farm{Name: "web"})
	assert.Equal(t, []string{"lease +", "create farm web", "lease -"}, b.writes())
	converge(t, b.leased("shop", "ci"), farm{Name: "web"})
	assert.Empty(t, b.writes())
}

// die leaves a lease behind, as a killed run does.
func (b *balancer) die(t *testing.T, holder string) {
	b.intercept = func(call string, carryOut func() error) error {
		if call == "lease -" {
			return errRefused
		}
		return carryOut()
	}
	result := converge(t, b.leased("dead", holder), site{Name: fmt.Sprint("s", len(b.records))})
	assert.Contains(t, fmt.Sprint(result.Warnings()), "removing the lease")
	b.intercept = nil
}

func TestADeadHolderIsSucceededAfterItsLease(t *testing.T) {
	b := newBalancer()
	b.die(t, "anna on laptop")
	r := b.leased("shop", "ci")
	_, err := r.Sync(t.Context(), objects{farm{Name: "web"}})
	require.ErrorIs(t, err, reconcile.ErrLocked)
	assert.EqualError(t, err, "the device is locked by anna_on_laptop; if that run has died, its lease ends in 32s")
	assert.True(t, reconcile.Retryable(err))

	r.Lease.Wait = time.Minute
	impatient, stop := r, make(chan struct{})
	impatient.Clock, impatient.Stop = nil, stop
	close(stop)
	_, err = impatient.Sync(t.Context(), objects{farm{Name: "web"}})
	require.ErrorIs(t, err, reconcile.ErrStopped)

	converge(t, r, farm{Name: "web"})
	assert.Equal(t, 32*time.Second, b.clock.Now().Sub(today))
	assert.Empty(t, b.leases)
}

func TestALeaseFromASavedConfigurationIsDead(t *testing.T) {
	for name, restart := range map[string]time.Duration{"later": 5 * time.Minute, "with its clock set back": -24 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			b := newBalancer()
			b.die(t, "old")
			b.clock.now = b.clock.now.Add(restart)
			converge(t, b.leased("shop", "ci"), farm{Name: "web"})
		})
	}
}

func TestUnlock(t *testing.T) {
	b := newBalancer()
	b.die(t, "old")
	holders, err := reconcile.Unlock(t.Context(), b.as("").Target)
	require.NoError(t, err)
	assert.Equal(t, []reconcile.Holder{{Name: "old", Expires: today.Add(32 * time.Second)}}, holders)
	assert.Empty(t, b.leases)
}

func TestAHolderRenewsAndStopsIfItCannot(t *testing.T) {
	for name, want := range map[string]string{"kept": "", "broken": "someone has broken it", "cut off": "could not be renewed in time"} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := newBalancer()
				var writing atomic.Bool
				b.intercept = func(call string, carryOut func() error) error {
					if call == "create farm first" {
						writing.Store(true)
						if name == "broken" {
							_, err := reconcile.Unlock(t.Context(), b.as("").Target)
							assert.NoError(t, err)
						}
						time.Sleep(10 * time.Minute)
					}
					if name == "cut off" && writing.Load() && call == "lease +" {
						return errRefused
					}
					return carryOut()
				}
				_, err := b.leased("shop", "ci").Sync(t.Context(), objects{farm{Name: "first"}, farm{Name: "second"}})
				assert.Empty(t, b.leases)
				if want == "" {
					assert.NoError(t, err)
					return
				}
				require.ErrorIs(t, err, reconcile.ErrLeaseLost)
				assert.ErrorContains(t, err, want)
				assert.NotContains(t, b.records, id("farm", "second"))
			})
		})
	}
}

func TestRunnersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for round := range 50 {
			b := newBalancer()
			b.intercept = func(call string, carryOut func() error) error {
				if !isRead(call) || call == "list leases" { // a plan's reads are awaited under a lock, which stops the bubble's clock
					time.Sleep(rand.N(10 * time.Millisecond))
				}
				return carryOut()
			}
			var runners sync.WaitGroup
			for _, version := range []string{"v2", "v3", "v4"} {
				runners.Go(func() {
					r := b.leased("shop", version)
					r.Clock, r.Lease.Wait = nil, time.Minute
					f, nodes := web(version)
					_, err := r.Sync(t.Context(), append(nodes, f))
					assert.NoError(t, err)
				})
			}
			runners.Wait()
			require.Len(t, b.records, 2, "round %d ends as one of them wanted", round)
		}
	})
}

func TestUnderALeaseAnApprovedPlanIsStaleIfItWouldBeAnother(t *testing.T) {
	b := newBalancer()
	r := b.leased("shop", "ci")
	p := planOf(t, r, farm{Name: "web"})
	converge(t, b.as("shop"), site{Name: "untouched"})
	_, err := r.Apply(t.Context(), p)
	assert.EqualError(t, err, "device changed since the plan: the plan would now be another for site untouched")
	assert.Empty(t, b.leases)
}

func TestAFailoverAtAnyCallEndsConverged(t *testing.T) {
	for at, struck := 1, true; struck; at++ {
		b := newBalancer()
		r := b.leased("shop", "ci")
		converge(t, r, farm{Name: "web"})
		synced := b.copy()
		f, nodes := web("a")
		p := planOf(t, r, append(nodes, f)...)
		var calls atomic.Int64
		b.intercept = func(_ string, carryOut func() error) error {
			if calls.Add(1) != int64(at) {
				return carryOut()
			}
			b.mu.Lock()
			defer b.mu.Unlock()
			b.records, b.ledger, b.leases = synced.records, synced.ledger, nil // the other unit has none of the writes
			return reconcile.ErrFailover
		}
		attempts := 0
		r.Progress = func(e reconcile.Event) { attempts = e.Attempt }
		result, err := r.Apply(t.Context(), p)
		require.NoError(t, err, "at call %d", at)
		struck, b.intercept = calls.Load() >= int64(at), nil
		require.True(t, planOf(t, r, append(nodes, f)...).Empty(), "at call %d, after %d attempts", at, attempts)
		require.Len(t, result.Done(), 2, "at call %d", at)
		require.Len(t, result.Record().Objects, 2, "at call %d", at)
	}
}

func TestEventsCoverAllPhasesOnlyOnRequest(t *testing.T) {
	for all, want := range map[bool]string{false: "[writing writing]", true: "[planning locking checking writing writing verifying]"} {
		r := newBalancer().leased("shop", "ci")
		var phases []reconcile.Phase
		r.AllPhases, r.Progress = all, func(e reconcile.Event) {
			assert.Equal(t, today, e.Time)
			phases = append(phases, e.Phase)
		}
		_, err := r.Sync(t.Context(), objects{farm{Name: "web"}})
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprint(phases))
	}
}

func TestAPlanNamesItsDevice(t *testing.T) {
	r := newBalancer().as("shop")
	assert.Zero(t, planOf(t, r, farm{Name: "web"}).Device())
	r.NameDevice = true
	p := planOf(t, r, farm{Name: "web"})
	assert.True(t, strings.HasPrefix(p.String(), "Device: lb (A1)\n"))
	text, err := json.Marshal(p)
	require.NoError(t, err)
	assert.Contains(t, string(text), `"device":{"id":"A1","name":"lb"}`)
}

func TestWritesBeforeAFailoverAreSavedThoughTheRestIsRefused(t *testing.T) {
	b := newBalancer()
	spec, saves := b.spec(), 0
	spec.AfterApply = func(_ context.Context, request reconcile.AfterApplyRequest) error {
		if request.Wrote {
			saves++
		}
		return nil
	}
	r := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "shop", Clock: b.clock}
	converge(t, r, site{Name: "lost"})
	f, nodes := web("a")
	p := planOf(t, r, append(nodes, f, site{Name: "lost"})...)
	b.intercept = func(call string, carryOut func() error) error {
		if !strings.HasPrefix(call, "create farm") {
			return carryOut()
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.records, id("site", "lost")) // the other unit never had it
		return reconcile.ErrFailover
	}
	_, err := r.Apply(t.Context(), p)
	require.ErrorIs(t, err, reconcile.ErrStale)
	assert.Equal(t, 2, saves)
}
