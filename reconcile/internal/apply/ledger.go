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

// claim comes before a write, so that no entry of the owner's is ever without its mark,
// and none of another's is off the device without a backup.
func (r *run) claim(ctx context.Context, steps []plan.Step) error {
	var marks []mark.Mark
	for _, s := range steps {
		marks = slices.Concat(marks, lists.Map(s.Object.Claims, mark.Claim.Mark), s.Object.Backup)
	}
	return r.writer.Record(ctx, marks, nil)
}

// settleClaims drops the marks of entries that a read has shown to be gone or left to others,
// and the backups of those that it has shown to be back.
func (r *run) settleClaims(ctx context.Context) {
	objects := lists.Filter(r.objectsOf(r.ended), func(o *plan.Object) bool {
		return len(o.Claims)+len(o.Disclaims)+len(o.DropsBackup) > 0 && r.finished(o) && len(r.failures[o.Change]) == 0
	})
	var add, remove []mark.Claim
	var backups []mark.Mark
	for _, o := range objects {
		completed, incomplete := r.completedClaims(o)
		add, remove = append(add, completed...), slices.Concat(remove, incomplete, o.Disclaims)
		backups = append(backups, o.DropsBackup...)
	}
	if err := r.writer.Record(ctx, lists.Map(add, mark.Claim.Mark), append(backups, lists.Map(remove, mark.Claim.Mark)...)); err != nil {
		for _, o := range objects {
			r.fail(o, err)
		}
	}
}

// completedClaims follows new entries whose keys the device has completed, such as with
// an address.
func (r *run) completedClaims(o *plan.Object) (completed, incomplete []mark.Claim) {
	now := r.latest.Get(o.Folded)
	if now == nil || o.Before == nil || o.Kind.Align == nil || !o.Desired.Present() || !o.Desired.Contributes {
		return nil, nil
	}
	for _, f := range o.Kind.Shared {
		keys := map[string]bool{}
		listed := o.Desired.Listed(f, now.Value)
		for i, planned := range f.Counterparts(listed, f.Entries(o.After)) {
			if keys[f.FoldKey(listed[i].Key)] = true; planned == nil {
				completed = append(completed, mark.Claim{Object: o.ID, Field: f.Name, Entry: f.FoldKey(listed[i].Key), Owner: r.plan.Owner})
			}
		}
		incomplete = append(incomplete, lists.Filter(o.Claims, func(c mark.Claim) bool { return c.Field == f.Name && !keys[c.Entry] })...)
	}
	return completed, incomplete
}

// noteEnded keeps track of the objects whose going may let an entry go.
func (r *run) noteEnded(o *plan.Object) {
	recorded := func(k plan.RecordedKind) bool { return k.Kind == o.Kind }
	if o.End != plan.AsDesired && r.finished(o) && (r.writer.HasEntry(o.Folded) || slices.ContainsFunc(r.unusedKinds, recorded)) {
		r.leaving = append(r.leaving, o)
	}
}

// forget drops the entries of what the last read has shown to be gone. It comes
// before each round of deletes too, since a ledger can be inside what goes next.
func (r *run) forget(ctx context.Context) error {
	gone := lists.Filter(r.leaving, func(o *plan.Object) bool { return o.End == plan.Gone && !r.latest.Has(o.Folded) })
	r.leaving = lists.Filter(r.leaving, func(o *plan.Object) bool { return o.End == plan.Gone && r.latest.Has(o.Folded) })
	if err := r.writer.Forget(ctx, lists.Map(gone, targetOf)); err != nil {
		for _, o := range gone {
			r.fail(o, err)
		}
	}
	var entries []mark.Mark
	r.unusedKinds = lists.Filter(r.unusedKinds, func(recorded plan.RecordedKind) bool {
		used := slices.ContainsFunc(r.latest.OfKind(recorded.Kind), func(o *actual.Object) bool { return o.Record.Has(r.plan.Owner) })
		if !used {
			entries, r.wrote = append(entries, recorded.Entries...), true
		}
		return used
	})
	if err := r.writer.Record(ctx, nil, entries); err != nil {
		return fmt.Errorf("recording the owner's kinds: %w", err)
	}
	return nil
}

// tidyLedger ends an apply that has read back what it wrote.
func (r *run) tidyLedger(ctx context.Context) error {
	r.settleClaims(ctx)
	if err := r.forget(ctx); err != nil {
		return err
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
