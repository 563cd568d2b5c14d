package plan

import (
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/graph"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// A rename comes before all that touches the object, so the rest is planned on the
// device as the rename will leave it. Where there can be none, the old key is
// dropped like any other.

// renamed lists the desired objects whose former key is not listed in its own right.
func renamed(in Input) []*desired.Object {
	return lists.Filter(in.Desired.All, func(o *desired.Object) bool {
		return o.RenamedFrom != (ident.ID{}) && !o.Faulty && in.Desired.Get(in.Snapshot.Device.Fold(o.RenamedFrom)) == nil
	})
}

// untracedRenames lists the objects to be renamed whose referrers are not yet known.
func untracedRenames(in Input) (ids []ident.ID) {
	for _, o := range renamed(in) {
		old := in.Snapshot.Get(in.Snapshot.Device.Fold(o.RenamedFrom))
		if old != nil && o.Kind.Rename != nil && !in.Snapshot.Has(o.Folded) && !in.Snapshot.Traced(old) {
			ids = append(ids, old.ID)
		}
	}
	return ids
}

func withRenames(in Input, options Options) Input {
	all := renamed(in)
	if len(all) == 0 {
		return in
	}
	in.Snapshot, in.renames = in.Snapshot.Clone(), map[ident.ID]*actual.Object{}
	var dropped []*desired.Object
	for _, o := range all {
		former := in.Snapshot.Device.Fold(o.RenamedFrom)
		old := in.Snapshot.Get(former)
		if renamesInPlace(in.Snapshot, old, o, options) {
			in.renames[o.Folded] = old
			in.Snapshot.Rename(old, o, in.Desired)
		}
		if old == nil || old.Ownership(options.Owner).Ours() || !in.Snapshot.Has(o.Folded) {
			dropped = append(dropped, &desired.Object{ID: o.RenamedFrom, Folded: former, Kind: o.Kind, Value: o.Kind.Zero(), Absent: true, Allow: o.Allow & permit.Downtime})
		}
	}
	in.Desired = in.Desired.With(in.Snapshot.Device, dropped)
	return in
}

func renamesInPlace(s *actual.Snapshot, old *actual.Object, want *desired.Object, options Options) bool {
	if old == nil || want.Kind.Rename == nil || want.Kind.IDField != nil || s.Has(want.Folded) || want.Drift(old.Value).Effect().Replace {
		return false
	}
	// Claims name an object and its entries by key, and would be left behind.
	claimed := func(o *actual.Object) bool {
		detached, _ := s.Device.Detach(o.Kind, o.Value, map[ident.ID]ident.ID{old.Folded: {}})
		without := *o
		without.Value = detached
		return len(s.LiveClaims(&without)) < len(s.LiveClaims(o))
	}
	if len(s.Claims(old.Folded)) > 0 || slices.ContainsFunc(s.Referrers(old.Folded), claimed) {
		return false
	}
	ownership := old.Ownership(options.Owner)
	return ownership == mark.OursAlone || ownership == mark.Unowned && (options.Allow|want.Allow).Has(permit.TakeOver)
}

// planRenames gives each rename its step, and has a former key's ledger entry go as
// part of the same change.
func (d *draft) planRenames() {
	for _, e := range d.all {
		if !e.desired() || e.blocked || e.want.RenamedFrom == (ident.ID{}) {
			continue
		}
		if e.have == nil {
			d.blockIfContributionsStay(e)
			continue
		}
		if former := d.decisions[d.device.Fold(e.want.RenamedFrom)]; former != nil && former.have == nil && former.action == Release && e.action != "" {
			former.partOf = e
		}
		if e.renames = d.renames[e.folded]; e.renames == nil {
			continue
		}
		e.reason = "renamed in place"
		for _, o := range d.snapshot.Referrers(e.folded) {
			if !d.desired.Has(o.Folded) && len(o.Record.Without(d.Owner).Owners) > 0 {
				why, _ := o.WhyNotOurs(d.Owner)
				d.note(e.id, "%s follows the rename, and %s, who must list the new name too", o, why)
			}
		}
	}
}

// blockIfContributionsStay keeps traffic from moving to a new object that lacks them.
func (d *draft) blockIfContributionsStay(e *decision) {
	if former := d.decisions[d.device.Fold(e.want.RenamedFrom)]; former != nil && former.have != nil && !former.desired() {
		if contributors := d.contributorsOf(former.have); len(contributors) > 0 {
			d.block(e.id, 0, "it cannot be renamed from %q, which is used by %s; list both until the contributors have moved", former.id.Key, lists.Abridge(contributors, ", "))
		}
	}
}

func (d *draft) linkRename(e *decision) {
	if e.partOf != nil && e.action == Release {
		d.link(e.partOf.write, e.write, graph.Required)
	}
	if e.rename == nil {
		return
	}
	for _, other := range d.all {
		if other == e || other.refs.Has(e.folded) || other.have != nil && d.snapshot.References(other.have).Has(e.folded) {
			for _, s := range []*step{other.interim, other.removal, other.write} {
				d.link(e.rename, s, graph.Required)
			}
		}
	}
}

// noteRenamesByHand says how to claim an object whose mark has stayed with its old name.
func (d *draft) noteRenamesByHand() {
	for _, o := range d.objects {
		if o.Status != mark.Damaged {
			continue
		}
		record, _ := o.Mark.Parse()
		if former := d.device.Fold(record.ID); record.Has(d.Owner) && record.ID.Kind == o.ID.Kind && !d.snapshot.Has(former) {
			d.note(o.ID, "it has the mark of %q, so it may have been renamed by hand; to claim it, list it with renamedFrom: %s", record.ID.Key, record.ID.Key)
		}
	}
}
