package reconcile_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestAPanicAtAnyCallFailsOnlyThatRun(t *testing.T) {
	start := func() (*balancer, reconcile.Reconciler) {
		b := newBalancer()
		converge(t, b.as("shop"), rolling("a", "b")...)
		b.settle()
		return b, b.leased("shop", "ci")
	}
	undisturbed, r := start()
	_, err := r.Sync(t.Context(), rolling("x", "y"))
	require.NoError(t, err)

	for at, name := range undisturbed.calls {
		b, r := start()
		var calls atomic.Int64
		b.intercept = func(_ string, carryOut func() error) error {
			if calls.Add(1) == int64(at)+1 {
				panic("boom")
			}
			return carryOut()
		}
		// Some calls may fail without harm, such as giving up the lease.
		if _, err := r.Sync(t.Context(), rolling("x", "y")); err != nil {
			require.ErrorIs(t, err, reconcile.ErrPanic, name)
			assert.Regexp(t, `panic in reconcile_test\.TestAPanic.* \(panic_test.go:\d+\): boom`, err.Error())
		}
		b.leases = nil
		converge(t, r, rolling("x", "y")...)
		assert.Equal(t, undisturbed.snapshot(), b.snapshot(), name)
	}
}

func TestAPanicInAnyFunctionIsAnError(t *testing.T) {
	type hosts = reconcile.KindSpec[host]
	var none map[string]int
	for name, spoil := range map[string]func(*hosts, *reconcile.DriverSpec){
		"Validate": func(k *hosts, _ *reconcile.DriverSpec) { k.Validate = func(host) error { panic("boom") } },
		"Canonical": func(k *hosts, _ *reconcile.DriverSpec) {
			k.Canonical = func(h host) host { none[h.Name]++; return h }
		},
		"Resolve": func(k *hosts, _ *reconcile.DriverSpec) {
			k.Resolve = func(_ context.Context, r reconcile.ResolveRequest[host]) (host, error) { panic(r.Object.Password) }
		},
		"Create": func(k *hosts, _ *reconcile.DriverSpec) {
			k.Create = func(_ context.Context, r reconcile.CreateRequest[host]) error { panic(r.Object.Password) }
		},
		"Stats": func(k *hosts, _ *reconcile.DriverSpec) {
			k.Stats = func(context.Context, reconcile.StatsRequest[host]) ([]reconcile.Stats, error) { panic("boom") }
		},
		"Identify": func(_ *hosts, d *reconcile.DriverSpec) {
			d.Identify = func(context.Context) (reconcile.Device, error) { panic("boom") }
		},
		"AfterApply": func(_ *hosts, d *reconcile.DriverSpec) {
			d.AfterApply = func(context.Context, reconcile.AfterApplyRequest) error { panic("boom") }
		},
	} {
		kind, driver := specOf[host](newDevice()), reconcile.DriverSpec{Name: "memory"}
		spoil(&kind, &driver)
		driver.Kinds = []reconcile.Kind{reconcile.NewKind(kind)}
		r := reconcile.Reconciler{Target: reconcile.NewDriver(driver), Owner: "shop", NameDevice: true}
		_, err := r.Sync(t.Context(), objects{host{Name: "a", Password: "hunter2"}})
		if err == nil {
			_, err = r.Status(t.Context(), reconcile.StatusOptions{})
		}
		require.ErrorIs(t, err, reconcile.ErrPanic, name)
		assert.ErrorContains(t, err, "panic_test.go", name)
		assert.NotContains(t, err.Error(), "hunter2", name)
	}
}
