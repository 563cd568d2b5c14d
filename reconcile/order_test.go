package reconcile_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestDependsOn(t *testing.T) {
	d := newDevice()
	r := d.as("blue", 0)
	first, second := machine{Name: "m"}, host{Name: "web"}
	ordered := reconcile.DependsOn(second, first.ObjectID())
	mustSync(t, r, first, ordered)
	assert.Equal(t, []string{"create machine m", "create host web"}, d.writes())
	assert.Equal(t, []reconcile.ID{first.ObjectID()}, mustPlan(t, r, ordered).Kept())

	_, err := r.Plan(t.Context(), objects{reconcile.DependsOn(second, id("machine", "typo"), id("pool", "x"))})
	require.ErrorContains(t, err, `host web: after: refers to machine "typo", which is neither listed nor on the device`)
	require.ErrorContains(t, reconcile.Validate(r.Target, objects{reconcile.DependsOn(second, id("mashine", "m"))}), `no kind "mashine"`)
	circle := mustPlan(t, r, reconcile.DependsOn(host{Name: "a"}, id("host", "b")), reconcile.DependsOn(host{Name: "b"}, id("host", "a")))
	assert.Contains(t, circle.Blockers()[0].Reason, "wait for each other")

	r.Partial = true
	mustSync(t, r, reconcile.Absent(first), reconcile.Absent(ordered))
	assert.Equal(t, []string{"delete host web", "delete machine m"}, d.writes())
}

// waitsFor names the steps that the one named waits for.
func waitsFor(plan *reconcile.Plan, name string) (earlier []string) {
	steps := plan.Steps()
	for _, i := range steps[slices.Index(texts(steps), name)].After {
		earlier = append(earlier, steps[i].String())
	}
	return earlier
}

func TestEveryOrderIsAnEdge(t *testing.T) {
	t.Run("switching off follows switching on", func(t *testing.T) {
		d := newDevice()
		spec := specOf[widget](d)
		spec.Disabled = func(w widget) bool { return w.Comment == "off" }
		r := d.with(onDemand[gadget](d), reconcile.NewKind(spec))
		mustSync(t, r, widget{Name: "a", Comment: "on"}, widget{Name: "b", Comment: "off"})
		plan := mustPlan(t, r, widget{Name: "a", Comment: "off"}, widget{Name: "b", Comment: "on"})
		assert.Equal(t, []string{"update widget b"}, waitsFor(plan, "update widget a"))
	})
	t.Run("a rule is pruned after the others are written", func(t *testing.T) {
		d := newDevice()
		spec := specOf[gadget](d)
		spec.Collective = true
		r := d.with(reconcile.NewKind(spec))
		mustSync(t, r, gadget{Name: "old"})
		assert.Equal(t, []string{"create gadget new"}, waitsFor(mustPlan(t, r, gadget{Name: "new"}), "delete gadget old"))
	})
	t.Run("nothing is detached before what any return needs", func(t *testing.T) {
		d := newDevice()
		d.given(t, "blue", host{Name: "web", Zone: "x"}, pool{Name: "a", Members: []member{{Host: "web"}}}, pool{Name: "b", Members: []member{{Host: "web"}}})
		plan := mustPlan(t, d.as("blue", anything), host{Name: "web", Zone: "y"}, host{Name: "new"},
			pool{Name: "a", Members: []member{{Host: "web"}}}, pool{Name: "b", Members: []member{{Host: "web"}, {Host: "new"}}})
		assert.Equal(t, []string{"create host new"}, waitsFor(plan, "detach pool a"))
	})
}

func TestReplacingManyObjectsInUseReadsFewLists(t *testing.T) {
	lists := func(n int) (count int) {
		sites := func(zone string) (all objects) {
			for i := range n {
				name := fmt.Sprint(i)
				all = append(all, host{Name: name, Zone: zone}, pool{Name: name, Members: []member{{Host: name}}})
			}
			return all
		}
		d := newDevice()
		d.given(t, "blue", sites("x")...)
		mustSync(t, d.as("blue", anything), sites("y")...)
		for _, call := range d.calls {
			if strings.HasPrefix(call, "list ") {
				count++
			}
		}
		return count
	}
	assert.LessOrEqual(t, lists(200), lists(50)+2)
}

func TestASaveOutlastsACancelledRunOnlySoLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDevice()
		ctx, cancel := context.WithCancel(t.Context())
		d.intercept = after("create host", cancel)
		spec := d.spec()
		spec.AfterApply = func(ctx context.Context, _ reconcile.AfterApplyRequest) error { <-ctx.Done(); return ctx.Err() }
		began := time.Now()
		_, err := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}.Sync(ctx, objects{host{Name: "web"}})
		require.ErrorContains(t, err, "may not be saved: no answer within 30s")
		assert.Equal(t, 30*time.Second, time.Since(began))
	})
}
