package plan

import (
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// Transfer plans to give the owner's objects and entries to another: those named, or
// else all. It changes only marks.
func Transfer(in Input, options Options, to string, named []*actual.Object) Outcome {
	if outcome := readWhatIsOwned(in, options); outcome != nil {
		return *outcome
	}
	d := newDraft(in, options, newCycleFixes())
	objects := named
	if len(named) == 0 {
		objects = d.objects
	}
	var wanted []*desired.Object
	for _, o := range objects {
		if e := d.transfer(o, to, len(named) > 0); e != nil {
			wanted = append(wanted, e.want)
		}
	}
	d.desired = d.desired.With(d.device, wanted)
	unused, _ := d.kindsToForget() // the rest are left to the owner's next full run
	d.kinds = KindRecord{Add: d.kindsToRecord(to), Remove: unused}
	d.order()
	return Outcome{Plan: d.finish()}
}

func (d *draft) transfer(o *actual.Object, to string, named bool) *decision {
	ours, claims := o.Ownership(d.Owner).Ours(), d.snapshot.Claims(o.Folded).Of(d.Owner)
	switch {
	case d.decisions[o.Folded] != nil:
		return nil
	case ours && o.Kind.Marks == kind.MarkAtCreate:
		d.block(o.ID, 0, "it cannot be transferred, as its mark cannot be changed; name the other objects to move just those")
		return nil
	case !ours && len(claims) == 0:
		if done := o.Record.Has(to) || len(d.snapshot.Claims(o.Folded).Of(to)) > 0; named && !done {
			why, _ := o.WhyNotOurs(d.Owner)
			d.block(o.ID, 0, "it cannot be transferred: it %s", orUnowned(why))
		}
		return nil
	}
	e := d.add(o.ID, o.Kind)
	e.want = desired.Untouched(o.Kind, o.ID, o.Folded, o.Value)
	e.action, e.reason = Update, "its entries pass from "+d.Owner+" to "+to
	if ours {
		e.mark, e.reason = o.Record.Without(d.Owner).With(to).Mark(), "it passes from "+d.Owner+" to "+to
	}
	e.disclaims = claims
	e.claims = lists.Map(claims, func(c mark.Claim) mark.Claim { c.Owner = to; return c })
	e.claims = slices.DeleteFunc(e.claims, func(c mark.Claim) bool { return slices.Contains(d.snapshot.Claims(o.Folded), c) })
	e.refs = ident.Set{} // marks need no order
	return e
}

func orUnowned(why string) string {
	if why == "" {
		return "is of a kind that nobody owns"
	}
	return why
}
