package reconcile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// withKind returns a reconciler on the in-memory vendor, with one kind defined anew.
func (d *device) withKind(kinds ...reconcile.Kind) reconcile.Reconciler {
	spec := d.spec()
	for _, k := range kinds {
		spec.Kinds[slices.IndexFunc(spec.Kinds, func(old reconcile.Kind) bool { return old.Name() == k.Name() })] = k
	}
	return reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}
}

func settle(t *testing.T, d *device, r reconcile.Reconciler, desired ...reconcile.Object) []string {
	t.Helper()
	d.writes()
	_, err := r.Sync(t.Context(), desired)
	require.NoError(t, err)
	require.True(t, mustPlan(t, r, desired...).Empty())
	return d.writes()
}

func TestASuccessorTakesOverInOneTurn(t *testing.T) {
	for _, partial := range []bool{false, true} {
		d := newDevice()
		certs := specOf[cert](d)
		certs.Successor = func(r reconcile.SuccessorRequest[cert]) cert {
			r.Object.Name = r.Object.Name[:min(len(r.Object.Name), 6)] + r.Suffix
			return r.Object
		}
		r := d.withKind(reconcile.NewKind(certs))
		r.Partial, r.MaxDeletes = partial, new(0)
		user, lookAlike := front{Name: "f", Certs: []string{"shop-cert"}}, cert{Name: "shop-c-v7-0000", Content: "new"}
		d.put(lookAlike)
		settle(t, d, r, cert{Name: "shop-cert", Content: "old"}, user)

		writes := settle(t, d, r, cert{Name: "shop-cert", Content: "new"}, user)
		require.Len(t, writes, 3)
		assert.Regexp(t, `^create cert shop-c-v2-[0-9a-f]{4}$`, writes[0])
		assert.Regexp(t, `^update front f `, writes[1])
		assert.Equal(t, "delete cert shop-cert", writes[2])
		if partial {
			assert.Empty(t, settle(t, d, r, user), "the first name means the latest, listed or not")
		}

		kept := mustPlan(t, r, reconcile.Retain(cert{Name: "shop-cert", Content: "newer"}), user)
		assert.Contains(t, kept.String(), "it is retained")
	}
}

func TestAControlledFieldIsLeftToItsController(t *testing.T) {
	d := newDevice()
	fronts := specOf[front](d)
	fronts.Controls = func(f front) []reconcile.Control {
		return []reconcile.Control{{ID: id("pool", f.Pool), Field: "script"}}
	}
	r := d.withKind(reconcile.NewKind(fronts))
	tls, target, controller := cert{Name: "c"}, pool{Name: "p", Script: "declared"}, front{Name: "f", Pool: "p", Certs: []string{"c"}}
	settle(t, d, r, tls, target, controller)
	d.put(pool{Name: "p", Script: "controlled"})
	assert.Empty(t, settle(t, d, r, tls, target, controller))

	r.Partial = true
	assert.Empty(t, settle(t, d, r, target), "the controller stays")
	r.Partial = false
	assert.Equal(t, []string{"delete front f", "update pool p change:script"}, settle(t, d, r, tls, target))
}

func TestAFieldCanBeGivenAnotherKindToReferTo(t *testing.T) {
	d := newDevice()
	hosts, machines := specOf[host](d), specOf[machine](d)
	hosts.References = map[string][]string{"comment": {"machine"}}
	machines.Effect = func(reconcile.FieldChange[machine]) reconcile.Effect { return reconcile.Effect{} }
	machines.KeyFor = func(reference string) string { return strings.TrimPrefix(reference, "made-by-") }
	r := d.withKind(reconcile.NewKind(hosts), reconcile.NewKind(machines))
	user := host{Name: "h", Comment: "made-by-m"}

	_, err := r.Plan(t.Context(), objects{user})
	require.ErrorContains(t, err, "neither listed nor on the device")
	assert.Equal(t, []string{"create machine m", "create host h"}, settle(t, d, r, user, machine{Name: "m"}))
	assert.Empty(t, settle(t, d, r, host{Name: "h"}), "left out, it stays unmanaged, and keeps the machine")
}
