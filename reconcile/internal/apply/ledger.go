package apply

import (
	"context"
	"fmt"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// recordKinds comes before any step, so that no object of the owner's is ever of a
// kind that a later run would not read.
func (r *run) recordKinds(ctx context.Context) error {
	r.wrote = len(r.plan.Kinds.Add) > 0
	if err := r.writer.Record(ctx, r.plan.Kinds.Add, nil); err != nil {
		return fmt.Errorf("recording the owner's kinds: %w", err)
	}
	return nil
}

// tidyLedger drops the entries of what reading back has shown to be gone.
func (r *run) tidyLedger(ctx context.Context) error {
	gone := lists.Filter(r.objectsOf(r.ended), func(o *plan.Object) bool {
		return o.End == plan.Gone && r.finished(o) && !r.latest.Has(o.Folded) && r.writer.HasEntry(o.Folded)
	})
	if err := r.writer.Forget(ctx, lists.Map(gone, targetOf)); err != nil {
		for _, o := range gone {
			r.fail(o, err)
		}
	}
	var unused []mark.Mark
	for _, recorded := range r.plan.Kinds.Remove {
		if !slices.ContainsFunc(r.latest.OfKind(recorded.Kind), func(o *actual.Object) bool { return o.Record.Has(r.plan.Owner) }) {
			unused, r.wrote = append(unused, recorded.Entries...), true
		}
	}
	if err := r.writer.Record(ctx, nil, unused); err != nil {
		return fmt.Errorf("recording the owner's kinds: %w", err)
	}
	if r.ledgerIsEmpty() && !r.writer.WroteLedger() {
		r.wrote = true
		if err := r.device.Ledger.RemoveEmpty(ctx); err != nil {
			return fmt.Errorf("removing the empty ledger: %w", err)
		}
	}
	return nil
}

// ledgerIsEmpty is true of what a run leaves if it is killed between making the
// ledger and adding its first entry.
func (r *run) ledgerIsEmpty() bool {
	marks, _, _ := r.latest.Ledger()
	return r.Full && marks != nil && len(marks) == 0 && r.device.Ledger.RemoveEmpty != nil
}
