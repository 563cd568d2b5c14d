package apply

import (
	"context"
	"fmt"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/write"
)

// restore brings back what was taken down for a step that then failed or never
// started: deleted objects first, then what was detached from them.
func (r *run) restore(ctx context.Context) {
	for _, i := range slices.Backward(r.ended) {
		s := r.plan.Steps[i]
		switch {
		case s.Interruption == nil, !s.Interruption.Restore, r.done(s.Interruption.Until):
		case s.Stage != nil:
			r.fail(s.Object, r.putMembersBack(ctx, s))
		case s.Action == plan.Detach:
			r.fail(s.Object, r.reattach(ctx, s))
		case r.done(i):
			r.fail(s.Object, r.createAgain(ctx, s))
		}
	}
}

// createAgain puts a deleted object back. Like reattach, it returns what to tell
// the caller, which is bad news either way.
func (r *run) createAgain(ctx context.Context, s plan.Step) error {
	if s.Interruption.Lossy {
		return fault.Aftermath("the old object is gone, and cannot be put back because not all of it could be read")
	}
	now, err := r.writer.Reread(ctx, targetOf(r.plan.Steps[s.Interruption.Until].Object))
	if err == nil && now != nil {
		return fault.Aftermath("the old object is gone, and the new one is incomplete")
	}
	if old := s.Object.Before; err == nil {
		target := write.Target{Kind: old.Kind, ID: old.ID, Folded: old.Folded, Mark: old.Mark, Needs: r.plan.Snapshot.References(old)}
		err = r.writer.Create(ctx, []write.Create{{Target: target, Value: old.Value}})[0]
	}
	if err != nil {
		return fmt.Errorf("the old object is gone, and putting it back failed: %w", err)
	}
	r.putBack[s.Object] = true
	return fault.Aftermath("the old object was put back")
}

func (r *run) reattach(ctx context.Context, s plan.Step) error {
	o, missing := s.Object, kind.Detaches{}
	var gone []*actual.Object
	for _, id := range ident.Sorted(s.Detaches) {
		if standIn := s.Detaches[id]; standIn != (ident.ID{}) {
			missing[id] = standIn
		} else if r.writer.Known(id) == nil || r.handedOver(ctx, s, id) {
			missing[id], gone = standIn, append(gone, r.plan.Snapshot.Get(id))
		}
	}
	original, _ := r.device.Detach(o.Kind, o.Before.Value, missing)
	back := write.Update{Target: targetOf(o), Goal: func(any) any { return original }, Declared: declared(o)}
	back.Needs = slices.Concat(back.Needs, r.plan.Snapshot.References(o.Before))
	switch err := r.writer.Update(ctx, []write.Update{back})[0]; {
	case err != nil:
		return fmt.Errorf("it was detached, and reattaching it failed: %w", err)
	case len(gone) > 0:
		return fault.Aftermath("it is left detached from %s", lists.Text(gone))
	}
	return fault.Aftermath("it was detached, and is attached again as before")
}

// handedOver reports whether another object may by now hold what s gave up by
// letting go of target. Some devices would let both have it.
func (r *run) handedOver(ctx context.Context, s plan.Step, target ident.ID) bool {
	return slices.ContainsFunc(s.Interruption.Yields, func(y plan.Yield) bool {
		if y.Through != target || !r.tried(y.Taker) {
			return false
		}
		if r.done(y.Taker) {
			return true
		}
		now, err := r.writer.Reread(ctx, targetOf(r.plan.Steps[y.Taker].Object))
		return err != nil || now != nil && slices.Contains(now.Kind.UniqueKeys(now.Value), y.Key)
	})
}
