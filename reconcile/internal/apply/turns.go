package apply

import (
	"context"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/schema"
	"github.com/trueup/trueup/reconcile/internal/write"
)

// doubling spaces out the reads of something large. A run that replaces many objects
// in turn would otherwise read it once for each.
type doubling struct {
	asked, lastDue int
}

// due is true the first eight times, and then each time that their number has doubled.
func (d *doubling) due() bool {
	const always = 8
	if d.asked++; d.asked > always && d.asked < 2*d.lastDue {
		return false
	}
	d.lastDue = d.asked
	return true
}

// turns is a pool whose members leave it and come back one after the other, with no
// waits between. Most turns write their members without a read of the pool.
type turns struct {
	// empty is the pool without members. before and after have those by key.
	empty         any
	before, after map[string]schema.Entry
	reads         doubling
	// reading is true if the turn under way reads the pool.
	reading bool
}

func isTurn(s plan.Step) bool {
	return s.Stage != nil && (s.Stage.Task == plan.TakeOut || s.Stage.Task == plan.PutBack) && s.Object.Kind.Pool.ByMember && s.Object.Desired.Rollout == nil
}

func turnsOf(p *plan.Plan) map[*plan.Object]*turns {
	all := map[*plan.Object]*turns{}
	for _, s := range p.Steps {
		if o := s.Object; isTurn(s) && all[o] == nil {
			f := o.Kind.Members
			all[o] = &turns{empty: f.WithOnly(o.After, nil), before: byKey(f.Entries(o.Before.Value)), after: byKey(f.Entries(o.After))}
		}
	}
	return all
}

func byKey(entries []schema.Entry) map[string]schema.Entry {
	all := make(map[string]schema.Entry, len(entries))
	for _, entry := range entries {
		all[entry.Key] = entry
	}
	return all
}

func (r *run) takeTurn(ctx context.Context, s plan.Step) error {
	t, whole := r.turns[s.Object], r.updateFor(s)
	if s.Stage.Task == plan.TakeOut {
		t.reading = t.reads.due()
	}
	holding := func(members map[string]schema.Entry) any {
		var entries []schema.Entry
		for _, key := range s.Stage.Members {
			if entry, ok := members[key]; ok {
				entries = append(entries, entry)
			}
		}
		return s.Object.Kind.Members.WithOnly(t.empty, entries)
	}
	switch {
	case t.reading:
		return r.writer.Update(ctx, []write.Update{whole})[0]
	case s.Stage.Task == plan.TakeOut:
		return r.writer.UpdatePart(ctx, whole, holding(t.before), t.empty)
	}
	return r.writer.UpdatePart(ctx, whole, t.empty, holding(t.after))
}

// formerUse is a pool as it was last read, and an object that has been taken out of it since.
type formerUse struct {
	pool   *kind.Found
	member ident.ID
}

// formerUses finds the pools that have let go of what the steps delete, each in its turn.
func (r *run) formerUses(deletes []int) map[formerUse]bool {
	uses := map[formerUse]bool{}
	for _, i := range deletes {
		for _, earlier := range r.plan.Steps[i].After {
			out := r.plan.Steps[earlier]
			if !isTurn(out) || out.Stage.Task != plan.TakeOut {
				continue
			}
			if pool := r.latest.Get(out.Object.Folded); pool != nil {
				uses[formerUse{pool.Found, r.plan.Steps[i].Object.Folded}] = true
			}
		}
	}
	return uses
}
