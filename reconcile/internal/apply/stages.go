package apply

import (
	"context"
	"fmt"
	"slices"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/schema"
	"github.com/trueup/trueup/reconcile/internal/watch"
	"github.com/trueup/trueup/reconcile/internal/write"
)

func among(members []string) func(string) bool {
	sorted := slices.Sorted(slices.Values(members))
	return func(member string) bool {
		_, found := slices.BinarySearch(sorted, member)
		return found
	}
}

// stageGoal narrows goal, which is all of the pool's update and may be nil, to one stage.
func stageGoal(s plan.Step, goal func(any) any) func(any) any {
	o, stage := s.Object, s.Stage
	k, members := o.Kind, among(stage.Members)
	return func(pool any) any {
		switch stage.Task {
		case plan.Join:
			if goal == nil {
				return pool
			}
			return k.Members.WithEntries(goal(pool), pool, among(stage.Held))
		case plan.Disable:
			for _, member := range stage.Members {
				pool = k.Pool.Drain(pool, member, true)
			}
		case plan.PutBack:
			pool = k.Members.WithEntries(pool, o.After, members)
		default:
			pool = k.Members.WithEntries(pool, k.Zero(), members)
		}
		return k.Schema.WithInputs(pool, o.After)
	}
}

func (r *run) wait(ctx context.Context, s plan.Step, report func(waitsFor string)) error {
	stage := s.Stage
	if stage.Task == plan.Linger {
		return r.Clock.Sleep(ctx, stage.Limit)
	}
	now, err := r.writer.Current(ctx, targetOf(s.Object))
	if err != nil {
		return err
	}
	pool := watch.Pool{Device: r.device, Kind: now.Kind, Object: now.Found.Object, Clock: r.Clock, Report: report}
	if stage.Task == plan.AwaitHealth {
		return pool.UntilHealthy(ctx, watch.Health{Members: stage.Members, Counted: stage.Counted, MinUp: stage.MinUp}, stage.Limit)
	}
	left, err := pool.UntilIdle(ctx, stage.Members, stage.Limit)
	if left != "" {
		report("the time is over, and " + left)
	}
	return err
}

// putMembersBack restores a batch as it was, as far as what is behind it exists.
func (r *run) putMembersBack(ctx context.Context, s plan.Step) error {
	o, gone := s.Object, kind.Detaches{}
	for _, id := range r.plan.Snapshot.References(o.Before) {
		if r.plan.Snapshot.Has(id) && r.writer.Known(id) == nil {
			gone[id] = ident.ID{}
		}
	}
	before, _ := r.device.Detach(o.Kind, o.Before.Value, gone)
	back := write.Update{Target: targetOf(o), Declared: declared(o), Goal: func(pool any) any {
		return o.Kind.Members.WithEntries(pool, before, among(s.Stage.Members))
	}}
	members := printable.Text(lists.Abridge(s.Stage.Members, ", "))
	if err := r.writer.Update(ctx, []write.Update{back})[0]; err != nil {
		return fmt.Errorf("%s left it, and putting that back failed: %w", members, err)
	}
	if slices.ContainsFunc(o.Kind.Members.Counterparts(o.Kind.Members.Entries(o.Before.Value), o.Kind.Members.Entries(before)), func(e *schema.Entry) bool { return e == nil }) {
		return fault.Aftermath("%s left it, and what is gone could not be put back", members)
	}
	return fault.Aftermath("%s left it, and is back as before", members)
}
