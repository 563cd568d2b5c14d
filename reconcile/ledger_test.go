package reconcile_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestADeleteWithoutEffectKeepsItsLedgerEntry(t *testing.T) {
	d := newDevice()
	probe := check{Name: "k", Type: "tcp"}
	d.given(t, "blue", probe)
	r := d.as("blue", 0)
	d.intercept = failing("delete check", nil)

	plan, err := r.PlanDestroy(t.Context())
	require.NoError(t, err)
	_, err = r.Apply(t.Context(), plan)
	require.ErrorIs(t, err, reconcile.ErrNotConverged)
	require.ErrorIs(t, reconcile.NewCollection[check](r.Target).Delete(t.Context(), probe), reconcile.ErrNotConverged)
	assert.Len(t, d.ledger, 1)

	d.intercept = nil
	mustSync(t, r, host{Name: "web"})
	assert.NotContains(t, d.records, id("check", "k"))
	assert.Empty(t, d.ledger)
}

func TestACreateThatIsDeliveredTwiceIsOurs(t *testing.T) {
	d := newDevice()
	d.intercept = func(call string, carryOut func() error) error {
		if strings.HasPrefix(call, "create ") {
			require.NoError(t, carryOut())
		}
		return carryOut()
	}
	mustSync(t, d.as("blue", 0), check{Name: "k", Type: "tcp"})
	assert.Equal(t, []reconcile.Mark{"trueup:1:check:k:blue"}, d.ledger)
}

func TestDeletesShareOneWriteOfTheLedger(t *testing.T) {
	d := newDevice()
	var checks objects
	for i := range 50 {
		checks = append(checks, check{Name: fmt.Sprint("k", i), Type: "tcp"})
	}
	d.given(t, "blue", checks...)
	spec, writes := d.spec(), 0
	spec.Ledger.Write = func(ctx context.Context, r reconcile.LedgerRequest) error { writes++; return d.writeLedger(ctx, r) }
	mustSync(t, reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}, host{Name: "web"})
	assert.Equal(t, 1, writes)
	assert.Empty(t, d.ledger)
}

func TestAnEmptyLedgerIsRemoved(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web"})
	d.ledger = []reconcile.Mark{}
	spec := d.spec()
	spec.Ledger.RemoveEmpty = func(context.Context) error {
		return d.call("remove ledger", func() error { d.ledger = nil; return nil })
	}
	r := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}
	mustSync(t, r, host{Name: "web"})
	mustSync(t, r, host{Name: "web"})
	assert.Equal(t, []string{"remove ledger"}, d.writes())
}

func TestAMarkThatDoesNotFitGoesToTheLedger(t *testing.T) {
	const mark = "trueup:1:widget:w:blue"
	d := newDevice()
	spec := specOf[widget](d)
	spec.MarkFits = func(w widget, m reconcile.Mark) bool { return len(w.Comment)+len(m) < 30 }
	r := d.with(reconcile.NewKind(specOf[gadget](d)), reconcile.NewKind(spec))
	short, long := widget{Name: "w", Comment: "short"}, widget{Name: "w", Comment: "too long to leave room"}
	for _, step := range []struct {
		desired widget
		writes  []string
	}{
		{long, []string{"ledger +" + mark, "create widget w"}},
		{short, []string{"update widget w change:comment mark", "ledger -" + mark}},
		{long, []string{"ledger +" + mark, "update widget w change:comment mark"}},
	} {
		mustSync(t, r, step.desired)
		assert.Equal(t, step.writes, d.writes())
		partial := r
		partial.Partial = true
		assert.True(t, mustPlan(t, partial, step.desired).Empty())
	}
	mustSync(t, r, host{Name: "web"})
	assert.Equal(t, []string{"create host web", "delete widget w", "ledger -" + mark}, d.writes())
}
