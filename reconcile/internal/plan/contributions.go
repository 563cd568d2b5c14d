package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// An entry of a shared list belongs to those who claim it in the ledger, and if
// nobody does, to the owner of the object. That owner claims only the entries that it
// lists and a contributor has made, which would otherwise go with the contributor.

// unreadParents lists the objects to which a full run's owner has contributed, or of
// which it has left a backup, as far as they have not been read.
func unreadParents(in Input, options Options) []ident.ID {
	s := in.Snapshot
	return lists.Filter(slices.Concat(s.Claimed(options.Owner), s.BackedUp(options.Owner)), func(id ident.ID) bool {
		k := s.Device.Kind(id.Kind)
		return !options.Partial && k != nil && s.Unreadable(k) == nil && !s.Covers(s.Device.Fold(id))
	})
}

// withContributions says which unlisted entries stay. To a full run it adds an
// empty contribution for each that is no longer listed.
func withContributions(in Input, options Options) *desired.Set {
	s := in.Snapshot
	objects := lists.Filter(in.Desired.All, func(o *desired.Object) bool {
		return o.Present() && !o.AnyOwner && len(s.Claims(o.Folded)) > 0 && s.Has(o.Folded)
	})
	for _, id := range s.Claimed(options.Owner) {
		have := s.Get(s.Device.Fold(id))
		if have != nil && !options.Partial && in.Desired.Get(have.Folded) == nil && !have.Ownership(options.Owner).Ours() && len(have.Kind.Shared) > 0 {
			objects = append(objects, desired.EmptyContribution(have.Kind, have.ID, have.Folded, have.Value))
		}
	}
	return in.Desired.With(s.Device, lists.Map(objects, func(o *desired.Object) *desired.Object {
		next := o.With(o.Value)
		next.Entries = map[desired.EntryID]bool{}
		for _, f := range o.Kind.Shared {
			for _, entry := range f.Entries(s.Get(o.Folded).Value) {
				if claims := s.ClaimsOn(o.Folded, f, entry.Key); len(claims) > 0 {
					next.Entries[desired.EntryID{Field: f.Name, Key: entry.Key}] = len(claims.Beside(options.Owner)) > 0 || o.Contributes && claims.Keep()
				}
			}
		}
		return next
	}))
}

// decideMissingParent is for a contribution to an object that does not exist.
func (d *draft) decideMissingParent(e *decision) {
	if slices.ContainsFunc(e.kind.Shared, func(f *schema.Field) bool { return len(f.Entries(e.want.Value)) > 0 }) {
		d.refuse(e, 0, "it does not exist, and a contribution never creates it")
	}
}

// planEntries works out the claims of a listed object, once its goal is known.
func (d *draft) planEntries(e *decision) {
	if e.blocked || e.goal == nil || e.want.AnyOwner || !e.want.Contributes && len(d.snapshot.Claims(e.folded)) == 0 {
		return
	}
	current := e.current()
	listed := map[mark.Claim]bool{}
	for _, f := range e.kind.Shared {
		goal := f.Entries(e.goal)
		ours := present(f.Counterparts(e.want.Listed(f, current), goal))
		for i, had := range f.Counterparts(ours, f.Entries(current)) {
			listed[mark.Claim{Field: f.Name, Entry: f.FoldKey(ours[i].Key)}] = true
			d.planEntry(e, f, ours[i], had)
			if had == nil || !f.Same(*had, ours[i]) {
				d.checkClashes(e, f, ours[i], goal)
			}
		}
		d.noteOthersEntries(e, f, ours, goal)
	}
	for _, c := range d.snapshot.Claims(e.folded).Of(d.Owner) {
		if !listed[mark.Claim{Field: c.Field, Entry: c.Entry}] {
			e.disclaims = append(e.disclaims, c)
		}
	}
	if e.want.Contributes && !e.blocked && len(e.differences) > 0 && e.kind.Validate(current) == nil {
		d.faults.Add(e.id, e.kind.Validate(e.goal))
	}
	e.showClaims()
}

func present(entries []*schema.Entry) (found []schema.Entry) {
	for _, entry := range entries {
		if entry != nil {
			found = append(found, *entry)
		}
	}
	return found
}

// planEntry takes a listed entry through the rules for objects. had is nil if it is new.
func (d *draft) planEntry(e *decision, f *schema.Field, entry schema.Entry, had *schema.Entry) {
	claims := d.snapshot.ClaimsOn(e.folded, f, entry.Key)
	own, others := claims.Of(d.Owner), claims.Beside(d.Owner)
	keep := had != nil && (len(claims) == 0 && !d.claimedAsDeclared(e, f, entry) || claims.Keep())
	var holders []string
	if e.want.Contributes && keep {
		holders = e.have.Record.Without(d.Owner).Owners
	}
	holders = slices.Compact(slices.Sorted(slices.Values(slices.Concat(holders, others.Owners()))))
	if had != nil && !f.Same(*had, entry) {
		switch {
		case len(holders) > 0 && !e.allow.Has(permit.ChangeShared):
			d.refuse(e, permit.ChangeShared, "%s differs, and belongs to %s", f.Describe(entry), strings.Join(holders, ", "))
		case len(holders) == 0 && len(own) == 0 && e.want.Contributes && !e.allow.Has(permit.TakeOver):
			d.refuse(e, permit.TakeOver, "%s differs, and has no owner", f.Describe(entry))
		}
	}
	if !e.want.Contributes && (len(others) == 0 || others.Keep()) {
		return
	}
	keep = keep && (len(holders) > 0 || !e.allow.Has(permit.TakeOver))
	wanted := mark.Claim{Object: e.id, Field: f.Name, Entry: f.FoldKey(entry.Key), Owner: d.Owner, Keep: keep}
	if !slices.ContainsFunc(own, func(c mark.Claim) bool { return c.Keep == keep }) {
		e.claims = append(e.claims, wanted)
	}
	e.disclaims = append(e.disclaims, lists.Filter(own, func(c mark.Claim) bool { return c.Keep != keep })...)
}

// claimedAsDeclared covers an entry whose key the device has completed, where the run
// that added it was cut before it could claim it under that key.
func (d *draft) claimedAsDeclared(e *decision, f *schema.Field, entry schema.Entry) bool {
	if e.kind.Align == nil {
		return false
	}
	declared := f.Entries(e.want.Value)
	if f.Counterparts([]schema.Entry{entry}, declared)[0] != nil {
		return false
	}
	for i, exists := range f.Counterparts(declared, f.Entries(e.have.Value)) {
		if exists == nil && len(d.snapshot.ClaimsOn(e.folded, f, declared[i].Key).Of(d.Owner)) > 0 {
			return true
		}
	}
	return false
}

func (d *draft) checkClashes(e *decision, f *schema.Field, entry schema.Entry, all []schema.Entry) {
	if !slices.ContainsFunc(f.Children, func(child *schema.Field) bool { return child.Unique }) {
		return
	}
	for _, other := range all {
		fields := f.Clash(entry, other)
		holder := d.snapshot.ClaimsOn(e.folded, f, other.Key).Beside(d.Owner).String()
		if other.Key == entry.Key || fields == nil || holder == "" && !e.want.Contributes {
			continue
		}
		whose := "has no other owner"
		if holder = cmp.Or(holder, strings.Join(e.have.Record.Without(d.Owner).Owners, ", ")); holder != "" {
			whose = "belongs to " + holder
		}
		d.refuse(e, 0, "%s cannot have %s: it is held by %s, which %s", f.Describe(entry), strings.Join(fields, " and "), f.Describe(other), whose)
	}
}

func (d *draft) noteOthersEntries(e *decision, f *schema.Field, ours, all []schema.Entry) {
	var left []string
	for i, listed := range f.Counterparts(all, ours) {
		if others := d.snapshot.ClaimsOn(e.folded, f, all[i].Key).Beside(d.Owner); listed == nil && len(others) > 0 && !e.want.Contributes {
			left = append(left, fmt.Sprintf("%s by %s", f.Describe(all[i]), others))
		}
	}
	if len(left) > 0 {
		d.note(e.id, "contributed, and left alone: %s", lists.Abridge(left, "; "))
	}
}

// showClaims makes a change of what would otherwise be none.
func (e *decision) showClaims() {
	describe := func(claims []mark.Claim) string {
		return printable.Text(lists.Abridge(lists.Map(claims, func(c mark.Claim) string { return c.Field + "[" + c.Entry + "]" }), ", "))
	}
	switch {
	case e.blocked:
	case e.action != "":
		if e.want.Contributes {
			e.reason = cmp.Or(e.reason, "a contribution")
		}
	case len(e.claims) > 0:
		e.action, e.shown, e.reason = Update, Adopt, "joins the owners of "+describe(e.claims)
	case len(e.disclaims) > 0:
		e.action, e.shown, e.reason = Update, Release, "leaves the owners of "+describe(e.disclaims)
	}
}

// contributorsOf names the others who have entries in o.
func (d *draft) contributorsOf(o *actual.Object) []string {
	return lists.Map(d.snapshot.LiveClaims(o).Beside(d.Owner).Owners(), func(owner string) string { return "the contribution of " + owner })
}

// tidyClaims drops our claims on objects that are gone, or that we let go of.
func (d *draft) tidyClaims() {
	for _, id := range d.snapshot.Claimed(d.Owner) {
		folded := d.device.Fold(id)
		e := d.decisions[folded]
		if !d.snapshot.Has(folded) && d.snapshot.Covers(folded) && (e == nil && !d.Partial || e != nil && e.action == "" && !e.blocked) {
			if e == nil {
				e = d.add(id, d.device.Kind(id.Kind))
			}
			e.action, e.mark, e.reason = Release, mark.Join(d.snapshot.Entries()[folded]), "the ledger has entries of ours in it, but it does not exist"
		}
		if e != nil && (e.action == Delete || e.action == Release) {
			e.disclaims = d.snapshot.Claims(folded).Of(d.Owner)
		}
	}
}
