package reconcile_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// widget and gadget are kinds that a run reads only on demand.
type widget struct {
	Name    string `json:"name" trueup:"key"`
	Host    string `json:"host,omitempty" trueup:"ref=host"`
	Gadget  string `json:"gadget,omitempty" trueup:"ref=gadget"`
	Comment string `json:"comment,omitempty"`
}

type gadget struct {
	Name string `json:"name" trueup:"key"`
}

func (o widget) ObjectID() reconcile.ID { return id("widget", o.Name) }
func (o gadget) ObjectID() reconcile.ID { return id("gadget", o.Name) }

func onDemand[T reconcile.Object](d *device) reconcile.Kind {
	spec := specOf[T](d)
	spec.OnDemand = true
	return reconcile.NewKind(spec)
}

func (d *device) with(kinds ...reconcile.Kind) reconcile.Reconciler {
	spec := d.spec()
	spec.Kinds = append(spec.Kinds, kinds...)
	return reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}
}

func (d *device) withWidgets() reconcile.Reconciler {
	return d.with(onDemand[gadget](d), onDemand[widget](d))
}

func mustSync(t *testing.T, r reconcile.Reconciler, desired ...reconcile.Object) *reconcile.Plan {
	t.Helper()
	result, err := r.Sync(t.Context(), desired)
	require.NoError(t, err)
	return result.Plan()
}

func TestKindsThatARunDoesNotUseCostNothing(t *testing.T) {
	plain, extended := newDevice(), newDevice()
	mustPlan(t, plain.as("blue", 0), host{Name: "web"})
	mustPlan(t, extended.withWidgets(), host{Name: "web"})
	assert.ElementsMatch(t, plain.calls, extended.calls)
}

func TestTheLastObjectOfAKindIsPruned(t *testing.T) {
	for _, partial := range []bool{false, true} {
		d := newDevice()
		r := d.withWidgets()
		first := r
		first.Partial = partial
		mustSync(t, first, host{Name: "web"}, widget{Name: "w"})
		assert.Equal(t, []string{"ledger +trueup:1:kind.widget:w:blue", "create host web", "create widget w"}, d.writes())

		assert.Equal(t, []string{"delete widget w"}, texts(mustSync(t, r, host{Name: "web"}).Changes()))
		assert.Equal(t, []string{"delete widget w", "ledger -trueup:1:kind.widget:w:blue"}, d.writes())
		assert.Empty(t, d.ledger)
	}
}

func TestTheRecordOfKindsSurvivesACutAtAnyCall(t *testing.T) {
	runs := []objects{{host{Name: "web"}, gadget{Name: "g"}, widget{Name: "w", Gadget: "g"}}, {host{Name: "web"}}}
	whole := newDevice()
	for _, desired := range runs {
		before := whole.copy()
		whole.calls = nil
		mustSync(t, whole.withWidgets(), desired...)
		for cut := range 2 * len(whole.calls) {
			d, calls := before.copy(), new(atomic.Int32)
			d.intercept = func(_ string, carryOut func() error) error {
				switch n := int(calls.Add(1)) - 1; {
				case n < cut/2:
					return carryOut()
				case n == cut/2 && cut%2 == 1:
					_ = carryOut() // its reply is lost
				}
				return errRefused
			}
			_, _ = d.withWidgets().Sync(t.Context(), desired)
			d.intercept = nil
			mustSync(t, d.withWidgets(), desired...)
			require.Equal(t, whole.snapshot(), d.snapshot(), "cut %d", cut)
		}
	}
}

func TestAnUnreadKindIsReadForReferences(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web"}, host{Name: "other"})
	d.put(gadget{Name: "g"}, widget{Name: "theirs", Host: "web"})
	plan := mustPlan(t, d.withWidgets(), host{Name: "other"}, widget{Name: "w", Gadget: "g"})
	assert.Equal(t, []string{"host web: kept: no longer listed, but used by widget theirs"}, texts(plan.Notes()))

	d.calls = nil
	plan = mustPlan(t, d.withWidgets(), host{Name: "other"})
	assert.Equal(t, []reconcile.ID{id("host", "web")}, plan.Kept())
	assert.NotContains(t, d.calls, "list gadget", "it cannot refer to a host")
}

func TestAClientWithoutARecordedKindSaysSo(t *testing.T) {
	d := newDevice()
	mustSync(t, d.withWidgets(), host{Name: "web"}, widget{Name: "w"})
	plan := mustSync(t, d.as("blue", 0), host{Name: "web"})
	assert.Contains(t, plan.Notes()[0].Text, "not pruned: widget")
	assert.Len(t, d.ledger, 1)
}

func TestAKindThatCannotBeRead(t *testing.T) {
	start := func(kind string, refusal error) (*device, reconcile.Reconciler) {
		d := newDevice()
		d.given(t, "blue", host{Name: "web", Zone: "x"}, machine{Name: "m"})
		d.intercept = failing("list "+kind, refusal)
		r := d.withWidgets()
		r.Allow = anything
		return d, r
	}
	t.Run("stops no run that does not need it", func(t *testing.T) {
		_, r := start("front", reconcile.ErrForbidden)
		plan := mustSync(t, r, host{Name: "web", Comment: "new"}, machine{Name: "m"})
		assert.Equal(t, []string{"the account may not read front, so nothing that the owner has there is pruned"}, texts(plan.Notes()))
	})
	for _, refusal := range []error{reconcile.ErrForbidden, reconcile.ErrUnavailable} {
		t.Run("keeps what it may refer to", func(t *testing.T) {
			_, r := start("widget", refusal)
			plan := mustPlan(t, r, machine{Name: "m"})
			assert.Equal(t, []reconcile.ID{id("host", "web")}, plan.Kept())
			assert.Contains(t, plan.Notes()[0].Text, "possibly used by a kind that cannot be read: widget")
			assert.Contains(t, mustPlan(t, r, host{Name: "web", Zone: "y"}).Blockers()[0].Reason, "cannot be read: widget")
		})
		t.Run("fails a run whose owner has used it", func(t *testing.T) {
			d, r := start("nothing", nil)
			mustSync(t, r, widget{Name: "w"})
			d.intercept = failing("list widget", refusal)
			_, err := r.PlanDestroy(t.Context())
			assert.ErrorIs(t, err, refusal)
		})
	}
	t.Run("fails a run that declares or refers to it", func(t *testing.T) {
		_, r := start("front", reconcile.ErrForbidden)
		for _, object := range (objects{front{Name: "f", Certs: []string{"c"}}, machine{Name: "m", Front: "f"}}) {
			_, err := r.Plan(t.Context(), objects{object})
			assert.ErrorIs(t, err, reconcile.ErrUnauthorized)
		}
	})
	t.Run("blocks what the device has no module for", func(t *testing.T) {
		_, r := start("gadget", reconcile.ErrUnavailable)
		assert.Contains(t, mustPlan(t, r, gadget{Name: "g"}).Blockers()[0].Reason, "not provisioned")
	})
	t.Run("is an error if it is every kind", func(t *testing.T) {
		_, r := start("", reconcile.ErrForbidden)
		_, err := r.PlanDestroy(t.Context())
		assert.ErrorIs(t, err, reconcile.ErrForbidden)
	})
}

type badlyTagged struct {
	Name string `json:"name" trueup:"kye"`
}

func (o badlyTagged) ObjectID() reconcile.ID { return id("bad", o.Name) }

type hollow struct{ *gadget }

func TestKindsFromPrototypes(t *testing.T) {
	spec := reconcile.KindSpec[reconcile.Object]{
		OnDemand: true,
		List: func(context.Context, reconcile.ListRequest) ([]reconcile.Found[reconcile.Object], error) {
			return nil, nil
		},
		Create: func(context.Context, reconcile.CreateRequest[reconcile.Object]) error { return nil },
		Delete: func(context.Context, reconcile.DeleteRequest[reconcile.Object]) error { return nil },
	}
	for says, prototype := range map[string]reconcile.Object{`unknown word "kye"`: badlyTagged{}, "needs a struct": nil, "ObjectID panics": hollow{}} {
		r := newDevice().with(reconcile.NewKindFor(prototype, spec))
		assert.ErrorContains(t, r.Target.Driver().Err(), says)
		_, err := r.Plan(t.Context(), objects{badlyTagged{Name: "b"}})
		assert.ErrorContains(t, err, says)
	}
	plan := mustPlan(t, newDevice().with(reconcile.NewKindFor(&widget{}, spec)), widget{Name: "w", Gadget: "of a kind that the driver lacks"})
	assert.Equal(t, []string{"create widget w"}, texts(plan.Changes()))
}
