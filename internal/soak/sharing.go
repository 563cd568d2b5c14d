package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trueup/trueup/reconcile"
)

// Contributors are the owners who add entries to Blue's objects in [RunShared].
var Contributors = []string{"one", "two", "three"}

// RunShared is [Run] for one owner, Blue, and three contributors. Blue's lists must
// always hold the objects that take contributions. contribution draws a list for one
// of [Contributors]: objects of its own, and [reconcile.Contribute] of those of Blue's.
// Its entries should be its own, or the same as another's. An empty list is a destroy.
//
// No run may leave another owner with an entry to mend, even if it is cut and run
// again. At the end, all four plans must be empty.
func RunShared(t testing.TB, vendor Vendor, contribution func(r *rand.Rand, owner string) []reconcile.Object) {
	t.Helper()
	vendor.contribution = contribution
	Run(t, vendor)
}

func (e *episode) sharedStep(ctx context.Context, number int) error {
	r := e.reconciler(Blue)
	var desired []reconcile.Object
	if number > 1 && e.rng.IntN(4) > 0 {
		r.Owner = Pick(e.rng, Contributors...)
		desired = e.contribution(e.rng, r.Owner)
	} else {
		desired = e.Desired(e.rng, Blue)
	}
	plan, err := e.converge(ctx, number, r, desired)
	if err != nil || len(plan.Blockers()) > 0 {
		return err
	}
	e.settled[r.Owner] = desired
	// An owner may have to join an entry that it lists, and can then let go of what it kept.
	for _, round := range []string{"spared", "tidied", "empty"} {
		for _, owner := range e.owners() {
			if err := e.checkShare(ctx, owner, round == "spared", round == "empty"); err != nil {
				return fmt.Errorf("%w\n\nthe step's plan:\n%s", err, plan)
			}
		}
		if !e.mended {
			break
		}
		e.mended = false
	}
	return e.checkForeign()
}

func (e *episode) checkShare(ctx context.Context, owner string, spared, empty bool) error {
	desired, settled := e.settled[owner]
	if !settled {
		return nil
	}
	r := e.reconciler(owner)
	plan, err := planFor(ctx, r, desired)
	if err != nil || plan.Empty() {
		return err
	}
	harms := func(c reconcile.Change) bool {
		return slices.ContainsFunc(c.Differences, func(d reconcile.Difference) bool { return d.Edit != reconcile.Removed })
	}
	if empty || len(plan.Blockers()) > 0 || spared && slices.ContainsFunc(plan.Changes(), harms) {
		return fmt.Errorf("the run changed what %s has, whose plan is now:\n%s", owner, plan)
	}
	e.record("   %s follows: %v", owner, plan.Changes())
	e.mended = true
	if _, err := r.Apply(ctx, plan); err != nil {
		return errors.Join(fmt.Errorf("the run by %s that follows:\n%s", owner, plan), err)
	}
	return nil
}
