package apply

import (
	"context"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/write"
)

// write carries out steps that share a call, and returns an error or nil for each.
func (r *run) write(ctx context.Context, indexes []int) []error {
	steps := lists.Map(indexes, func(i int) plan.Step { return r.plan.Steps[i] })
	if err := r.claim(ctx, steps); err != nil {
		return slices.Repeat([]error{err}, len(steps))
	}
	if isTurn(steps[0]) {
		return []error{r.takeTurn(ctx, steps[0])}
	}
	switch steps[0].Action {
	case plan.Rename:
		return []error{r.writer.Rename(ctx, targetOf(steps[0].Object), steps[0].Object.Renames)}
	case plan.Create:
		return r.writer.Create(ctx, lists.Map(steps, createFor))
	case plan.Delete:
		return r.writer.Delete(ctx, lists.Map(steps, func(s plan.Step) write.Target { return targetOf(s.Object) }))
	default:
		return r.writer.Update(ctx, lists.Map(steps, r.updateFor))
	}
}

func targetOf(o *plan.Object) write.Target {
	return write.Target{Kind: o.Kind, ID: o.ID, Folded: o.Folded, Before: o.Before, Mark: o.Mark, Needs: o.Needs}
}

func declared(o *plan.Object) any {
	switch {
	case !o.Desired.Present():
		return nil
	case o.Desired.Contributes: // a kind's functions expect a whole object
		return o.After
	}
	return o.Desired.Value
}

func createFor(s plan.Step) write.Create {
	return write.Create{Target: targetOf(s.Object), Value: s.Object.After, Declared: declared(s.Object)}
}

func (r *run) updateFor(s plan.Step) write.Update {
	o := s.Object
	u := write.Update{Target: targetOf(o), Declared: declared(o), Resets: o.Resets}
	switch s.Goal {
	case plan.MarkOnly:
	case plan.Declared:
		u.Goal, u.Resend = o.Desired.Goal, o.Desired.Resent()
	case plan.Detached:
		u.Interim = true
		u.Goal = func(current any) any {
			detached, _ := r.device.Detach(o.Kind, current, s.Detaches)
			if u.Declared == nil {
				return detached
			}
			return o.Kind.Schema.WithInputs(detached, u.Declared)
		}
	case plan.Reattached:
		u.Resend = o.Desired.Resent()
		u.Goal = func(current any) any { return o.Desired.Goal(o.Kind.Schema.WithElements(current, o.After)) }
	}
	if s.Stage != nil {
		u.Goal = stageGoal(s, u.Goal)
	}
	return u
}
