package soak

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// heldByOthers matches the reasons of ownership that no permission lifts.
var heldByOthers = regexp.MustCompile(`used by|held by|(with|by|to) (` + Blue + `|` + Green + `)\b`)

func (e *episode) checkBlockers(plan *reconcile.Plan) error {
	for _, b := range plan.Blockers() {
		switch {
		case b.Permission&(reconcile.TakeOver|reconcile.ChangeShared) != 0, heldByOthers.MatchString(b.Reason):
		case slices.ContainsFunc(b.Differences, func(d reconcile.Difference) bool { return d.Effect.Impossible }):
		case e.Excuses != nil && e.Excuses(b):
		default:
			return fmt.Errorf("blocked, and not by ownership: %s\n\n%s", b, plan)
		}
	}
	return e.checkForeign()
}

func (e *episode) checkAftermath(ctx context.Context, r reconcile.Reconciler, desired []reconcile.Object) error {
	next, err := r.Plan(ctx, desired)
	if err != nil {
		return fmt.Errorf("planning after a successful run: %w", err)
	}
	if !next.Empty() {
		return fmt.Errorf("after a successful run the plan is not empty:\n%s", next)
	}
	if r.Allow.Has(reconcile.ChangeShared) {
		clear(e.settled)
	}
	delete(e.settled, r.Owner)
	for other, theirs := range e.settled {
		if err := e.checkUnharmed(ctx, other, theirs); err != nil {
			return err
		}
	}
	e.settled[r.Owner] = desired
	return e.checkForeign()
}

// checkUnharmed fails if the other owner has something to mend.
func (e *episode) checkUnharmed(ctx context.Context, owner string, desired []reconcile.Object) error {
	plan, err := e.reconciler(owner).Plan(ctx, desired)
	if err != nil {
		return fmt.Errorf("planning for the other owner, %s: %w", owner, err)
	}
	harmed := false
	for _, change := range plan.Changes() {
		// An object that cannot record a second owner changes under the feet of one.
		if e.hasOneOwner(change.ID.Kind) {
			delete(e.settled, owner)
			return nil
		}
		// What was kept only while in use may be free to go now, or shared.
		harmed = harmed || change.Action != reconcile.Delete && change.Action != reconcile.Release
	}
	if harmed {
		return fmt.Errorf("the run changed what %s has, whose plan is now:\n%s", owner, plan)
	}
	return nil
}

func (e *episode) hasOneOwner(kind string) bool {
	return slices.ContainsFunc(e.target.Driver().Kinds(), func(k reconcile.Kind) bool {
		return k.Name() == kind && (k.Marks() == reconcile.MarkAtCreate || k.Marks() == reconcile.MarkNowhere)
	})
}

func (e *episode) leaves(key string) bool {
	return slices.ContainsFunc(e.Leaves, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func (e *episode) checkForeign() error {
	now := e.Snapshot()
	for _, key := range differing(e.foreign, now) {
		if was, protected := e.foreign[key]; protected && !e.leaves(key) {
			return fmt.Errorf("the foreign %s has changed:\nwas %s\nnow %s", key, was, now[key])
		}
	}
	return nil
}

// destroy removes all owners' objects. Each goes twice, since what it had may have
// been in use by the other.
func (e *episode) destroy(ctx context.Context) error {
	inUse := map[string]bool{}
	for _, owner := range slices.Repeat(e.owners(), 2) {
		r := e.reconciler(owner)
		plan, err := r.PlanDestroy(ctx)
		if err == nil {
			e.record("%s destroys: %v", owner, plan.Changes())
			_, err = r.Apply(ctx, plan)
		}
		if err != nil {
			return fmt.Errorf("the destroy by %s: %w\n%v", owner, err, plan)
		}
		inUse[owner] = slices.ContainsFunc(plan.Notes(), func(n reconcile.Note) bool { return heldByOthers.MatchString(n.Text) })
	}
	if err := e.checkForeign(); err != nil {
		return fmt.Errorf("after the destroy: %w", err)
	}
	// What a foreign object uses has to stay, and a snapshot cannot tell it from an orphan.
	if slices.Contains(slices.Collect(maps.Values(inUse)), true) {
		return nil
	}
	if orphans := slices.DeleteFunc(differing(e.foreign, e.Snapshot()), e.leaves); len(orphans) > 0 {
		return fmt.Errorf("the destroy left orphans: %v", orphans)
	}
	return nil
}
