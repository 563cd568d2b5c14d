package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// refreshOptions say what a refresh reads beside the objects themselves.
type refreshOptions struct {
	// traces picks the objects whose referrers are read.
	traces func(*plan.Object) bool
	// relist finds new referrers even where that takes whole lists.
	relist bool
	// sparing leaves the ledger and the pools in formerUses as they were last read.
	sparing    bool
	formerUses map[formerUse]bool
}

func (r *run) referrers(id ident.ID, options refreshOptions) []*actual.Object {
	return lists.Filter(r.latest.Referrers(id), func(user *actual.Object) bool { return !options.formerUses[formerUse{user.Found, id}] })
}

// refresh reads objects again.
func (r *run) refresh(ctx context.Context, objects []*plan.Object, options refreshOptions) error {
	q := actual.Query{Known: r.latest.Known, Relist: options.relist, KeepLedger: options.sparing}
	if r.writer != nil {
		q.Known = r.writer.Known
	}
	for _, o := range objects {
		q.Objects = append(q.Objects, o.ID)
		if was, is := r.latest.Known(o.Folded), q.Known(o.Folded); was != nil && is != nil && o.Kind.AssignedID(was) != o.Kind.AssignedID(is) {
			q.Kinds = append(q.Kinds, o.Kind) // one read would not show that the former is gone
		}
		q.Ledger = q.Ledger || r.writer != nil && r.writer.HasEntry(o.Folded) || r.writer == nil && r.concernsClaims(o)
		if o.Renames != nil && r.writer == nil {
			q.Objects = append(q.Objects, o.Renames.ID)
		}
		if options.traces != nil && options.traces(o) {
			q.ReferrersOf = append(q.ReferrersOf, o.ID)
			for _, referrer := range r.referrers(o.Folded, options) {
				q.Objects = append(q.Objects, referrer.ID)
			}
		}
	}
	replies, err := r.latest.Read(ctx, r.device.NewReading(), q)
	if err == nil {
		r.latest.Update(replies, r.plan.Desired)
	}
	return err
}

// concernsClaims reports whether a claim that is new since the plan could make the
// object's write a wrong one.
func (r *run) concernsClaims(o *plan.Object) bool {
	_, asked, err := r.latest.Ledger()
	return len(o.Kind.Shared) > 0 && asked && err == nil && (o.Removes || len(o.Claims)+len(o.Disclaims) > 0)
}

// checkFresh fails if anything that the plan touches has moved since it was read.
func (r *run) checkFresh(ctx context.Context) error {
	var objects []*plan.Object
	for i, s := range r.plan.Steps {
		if s.Object.Steps[0] == i {
			objects = append(objects, s.Object)
		}
	}
	if err := r.refresh(ctx, objects, refreshOptions{traces: func(o *plan.Object) bool { return o.Removes }, relist: true}); err != nil {
		return fmt.Errorf("checking that the plan still holds: %w", err)
	}
	moved := r.foreseeRenames(objects)
	for _, o := range objects {
		if how := r.movement(o); how != "" {
			moved = append(moved, o.ID.String()+" "+how)
		}
	}
	if len(moved) > 0 {
		return fmt.Errorf("%w: %s", fault.ErrStale, lists.Abridge(moved, "; "))
	}
	return nil
}

// foreseeRenames brings what was just read in line with the plan's snapshot, and says
// where it cannot.
func (r *run) foreseeRenames(objects []*plan.Object) (moved []string) {
	for _, o := range objects {
		if o.Renames == nil {
			continue
		}
		switch old := r.latest.Get(o.Renames.Folded); {
		case old == nil:
			moved = append(moved, o.Renames.String()+" is gone")
		case r.latest.Has(o.Folded):
			moved = append(moved, o.ID.String()+" has appeared")
		default:
			r.latest.Rename(old, o.Desired, r.plan.Desired)
		}
	}
	return moved
}

// claimsMoved reports whether o has a new contributor, or an entry whose claims the
// plan changes has other owners.
func (r *run) claimsMoved(o *plan.Object) bool {
	touched := slices.Concat(o.Claims, o.Disclaims)
	concerning := func(s *actual.Snapshot) []mark.Claim {
		return lists.Filter(s.Claims(o.Folded), func(c mark.Claim) bool {
			return o.Removes || slices.ContainsFunc(touched, func(t mark.Claim) bool { return t.Field == c.Field && t.Entry == c.Entry })
		})
	}
	return !slices.Equal(concerning(r.plan.Snapshot), concerning(r.latest))
}

// othersChanges are those to the entries that a replace would put back as they were.
func othersChanges(o *plan.Object, then, now any) schema.Differences {
	bare := o.Kind.KeysOnly(then)
	return o.Kind.Changes(o.Desired.WithOthersEntries(bare, then), o.Desired.WithOthersEntries(bare, now))
}

func (r *run) movement(o *plan.Object) string {
	then, now := o.Before, r.latest.Get(o.Folded)
	switch {
	case now == nil && then != nil:
		return "is gone"
	case then == nil && (now != nil || r.latest.Duplicates(o.Folded) != nil):
		return "has appeared"
	case now == nil:
		return ""
	case then.IdentityChanged(now) != "":
		return then.IdentityChanged(now)
	case r.claimsMoved(o):
		return "has other contributors now"
	case len(o.DropsBackup) > 0 && o.Desired.Present() && len(othersChanges(o, then.Value, now.Value)) > 0:
		return "has changed: " + othersChanges(o, then.Value, now.Value).String()
	case o.Desired.Present() && !o.Desired.Drift(then.Value).Equal(o.Desired.Drift(now.Value)):
		return "has changed: " + o.Kind.Changes(then.Value, now.Value).String()
	case !o.Removes:
		return ""
	case o.Kind.DeleteRisk(now.Value)&^o.Kind.DeleteRisk(then.Value) != 0:
		return "has more to lose"
	}
	known := map[ident.ID]bool{}
	for _, referrer := range r.plan.Snapshot.Referrers(o.Folded) {
		known[referrer.Folded] = true
	}
	return usersOf(now, lists.Filter(r.latest.Referrers(o.Folded), func(referrer *actual.Object) bool { return !known[referrer.Folded] }))
}

func usersOf(o *actual.Object, referrers []*actual.Object) string {
	users := slices.Concat(lists.Map(referrers, (*actual.Object).String), lists.Map(o.Found.UsedBy, printable.Text))
	if len(users) == 0 {
		return ""
	}
	return "is used by " + lists.Abridge(users, ", ")
}

// confirmDeletes checks marks and referrers once more, and gives a verdict for
// each step. Some devices would delete an object in use and silently unbind it.
func (r *run) confirmDeletes(ctx context.Context, steps []int) []error {
	var err error
	options := refreshOptions{traces: func(o *plan.Object) bool { return !r.finished(o) }}
	if r.wrote {
		if options.relist = r.relists.due(); !options.relist {
			options.sparing, options.formerUses = true, r.formerUses(steps)
		}
		err = r.refresh(ctx, slices.Concat(r.objectsOf(steps), r.leaving), options)
	}
	if err == nil {
		err = r.forget(ctx)
	}
	if err != nil {
		return slices.Repeat([]error{fmt.Errorf("checking before the delete: %w", err)}, len(steps))
	}
	return lists.Map(steps, func(step int) error { return r.confirmDelete(r.plan.Steps[step].Object, options) })
}

func (r *run) confirmDelete(o *plan.Object, options refreshOptions) error {
	now := r.latest.Get(o.Folded)
	if now == nil {
		if r.goesByAnotherKey(o) {
			return fmt.Errorf("%w: it has another mark now, or a copy has", fault.ErrStale)
		}
		return nil
	}
	r.writer.Remember(now)
	how := usersOf(now, r.referrers(now.Folded, options))
	if o.Before != nil && how == "" {
		how = o.Before.IdentityChanged(now)
	}
	if how != "" {
		return fmt.Errorf("%w: it %s", fault.ErrStale, how)
	}
	return nil
}

// goesByAnotherKey reports whether o, which its key no longer finds, is still
// there under its assigned id. A delete would reach it.
func (r *run) goesByAnotherKey(o *plan.Object) bool {
	if o.Before == nil {
		return false
	}
	_, there := r.latest.Keys()[ident.ID{Kind: o.ID.Kind, Key: o.Before.AssignedID()}]
	return there
}

// readBack reads what was written, and fails each finished change that the
// device does not show. It allows for reads that lag.
func (r *run) readBack(ctx context.Context) error {
	objects := r.objectsOf(r.ended)
	for attempt := 0; len(objects) > 0; attempt++ {
		if err := r.refresh(ctx, objects, refreshOptions{}); err != nil {
			return fmt.Errorf("reading back: %w", err)
		}
		objects = lists.Filter(objects, func(o *plan.Object) bool { return r.finished(o) && !r.putBack[o] && r.shortfall(o) != nil })
		if len(objects) == 0 || attempt == kind.Retries {
			break
		}
		if err := r.device.Pause(ctx, time.Now(), attempt); err != nil {
			return fmt.Errorf("reading back: %w", err)
		}
	}
	for _, o := range objects {
		r.fail(o, fmt.Errorf("%w: %w", fault.ErrNotConverged, r.shortfall(o)))
	}
	return nil
}

func (r *run) shortfall(o *plan.Object) error {
	now := r.latest.Get(o.Folded)
	switch {
	case o.End == plan.Gone:
		if now != nil && (o.Before == nil || o.Before.IdentityChanged(now) == "") {
			return fmt.Errorf("%s is still there", o.ID)
		}
	case o.End == plan.Released:
		if now != nil && o.Before != nil && now.Mark == o.Before.Mark {
			return errors.New("it still has our mark")
		}
	case r.latest.Duplicates(o.Folded) != nil:
		return fmt.Errorf("several objects have its key: %s", lists.Text(r.latest.Duplicates(o.Folded)))
	case now == nil:
		return errors.New("the device does not show it")
	case now.Mark != o.Mark:
		return fmt.Errorf("its mark reads %q, not %q", now.Mark, o.Mark)
	default:
		drift := o.Desired.Drift(now.Value)
		if isNew := o.Before == nil || o.Removes; isNew && (o.Kind.ParentField != nil || o.Kind.Defaults != nil) {
			drift = slices.DeleteFunc(drift, func(d schema.Difference) bool { return d.Reset }) // the plan could not know these defaults
		}
		if len(drift) > 0 {
			return errors.New(drift.String() + otherDefault(drift))
		}
	}
	return nil
}

// otherDefault gives the remedy where a reset has not led to the expected value.
func otherDefault(drift schema.Differences) string {
	for _, d := range drift {
		if d.Reset {
			return fmt.Sprintf("; this device's default for %s seems to be %s: list that value, or ignore the field", printable.Text(d.Path), printable.Text(d.Old))
		}
	}
	return ""
}
