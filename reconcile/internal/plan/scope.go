package plan

import (
	"errors"
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// FullQuery is what a full run reads first: every kind that is not in the record
// of kinds, those that are declared, and the ledger.
func FullQuery(device *kind.Device, declared map[*kind.Kind]int) actual.Query {
	return actual.Query{
		Kinds:          lists.Filter(device.Kinds, func(k *kind.Kind) bool { return !device.Recorded(k) || declared[k] > 0 }),
		Declared:       declared,
		Ledger:         device.Ledger != nil,
		SkipUnreadable: true,
	}
}

// PartialQuery is what a partial run reads first.
func PartialQuery(device *kind.Device, wanted *desired.Set, owner string) actual.Query {
	q := actual.Query{SkipUnreadable: true}
	for _, o := range wanted.All {
		q.Objects = append(append(q.Objects, o.ID), lists.Map(standIns(o, owner, o.Value), o.Kind.IDOf)...)
		q.Ledger = q.Ledger || needsRecord(device, o.Kind) || len(o.Kind.Shared) > 0 && device.Ledger != nil
		if o.RenamedFrom != (ident.ID{}) {
			q.Objects, q.Ledger = append(q.Objects, o.RenamedFrom), device.Ledger != nil
		}
	}
	return q
}

// needsRecord reports whether the owner's use of k has to be recorded apart from
// its objects' marks.
func needsRecord(device *kind.Device, k *kind.Kind) bool {
	return device.Recorded(k) && k.Marks != kind.MarkInLedger && k.Marks != kind.MarkNowhere
}

// recordedKinds gives the entries of the owner's record of kinds, by kind.
func recordedKinds(s *actual.Snapshot, owner string) map[string][]mark.Mark {
	recorded := map[string][]mark.Mark{}
	marks, _, _ := s.Ledger()
	for _, m := range marks {
		if name, ok := m.RecordedKind(owner); ok {
			recorded[name] = append(recorded[name], m)
		}
	}
	return recorded
}

// usedKinds are those of which the ledger says that the owner has objects.
func usedKinds(s *actual.Snapshot, owner string) []*kind.Kind {
	recorded := recordedKinds(s, owner)
	used := map[string]bool{}
	for id, entries := range s.Entries() {
		if !used[id.Kind] {
			record, _ := mark.Join(entries).Parse()
			used[id.Kind] = record.Has(owner)
		}
	}
	return lists.Filter(s.Device.Kinds, func(k *kind.Kind) bool { return used[k.Name] || recorded[k.Name] != nil })
}

func unreadKinds(in Input, options Options) []*kind.Kind {
	if options.Partial {
		return nil
	}
	return slices.DeleteFunc(in.Snapshot.Unlisted(usedKinds(in.Snapshot, options.Owner)), in.Snapshot.Narrowed)
}

// missedByFilter lists what a list of the owner's objects has not shown, and may exist
// all the same: with another mark, with its mark in the ledger, or past a faulty filter.
//
// Where several are to be created, the whole kind is listed. That tells its size, by
// which the apply chooses between lists and single reads.
func missedByFilter(in Input, owner string) (kinds []*kind.Kind, ids []ident.ID) {
	const fewestForList = 4
	s := in.Snapshot
	if !slices.ContainsFunc(s.Device.Kinds, s.Narrowed) {
		return nil, nil
	}
	unseen := map[*kind.Kind]int{}
	for _, o := range in.Desired.All {
		if ids = append(ids, o.ID); o.RenamedFrom != (ident.ID{}) && !s.Has(o.Folded) {
			ids = append(ids, o.RenamedFrom)
		}
		if s.Narrowed(o.Kind) && !s.Covers(o.Folded) && len(s.Entries()[o.Folded]) == 0 {
			if unseen[o.Kind]++; unseen[o.Kind] == fewestForList {
				kinds = append(kinds, o.Kind)
			}
		}
	}
	for _, entries := range s.Entries() {
		if record, _ := mark.Join(entries).Parse(); record.Has(owner) {
			ids = append(ids, record.ID)
		}
	}
	return kinds, lists.Filter(ids, func(id ident.ID) bool {
		return id.Key != "" && s.Narrowed(s.Device.Kind(id.Kind)) && !s.Covers(s.Device.Fold(id))
	})
}

// missedRead returns the refusal of a read without which a plan could be wrong.
func missedRead(in Input, options Options) error {
	s := in.Snapshot
	_, _, ledgerErr := s.Ledger()
	for _, o := range in.Desired.All {
		if err := s.Unreadable(o.Kind); errors.Is(err, fault.ErrForbidden) {
			return err
		}
		if ledgerErr != nil && (o.Contributes || o.Kind.Marks == kind.MarkInLedger || needsRecord(s.Device, o.Kind)) {
			return ledgerErr
		}
	}
	if options.Partial {
		return nil
	}
	needed := usedKinds(s, options.Owner)
	if !slices.ContainsFunc(s.Device.Kinds, s.Listed) && !slices.ContainsFunc(s.Device.Kinds, s.Narrowed) {
		needed = s.Device.Kinds // an account that may read nothing is a mistake
	}
	for _, k := range needed {
		if err := s.Unreadable(k); err != nil {
			return err
		}
	}
	return nil
}

// noteWhatWasNotRead says where a full run may have missed something to prune.
func (d *draft) noteWhatWasNotRead() {
	if d.Partial {
		return
	}
	var forbidden []string
	for _, k := range d.device.Kinds {
		if errors.Is(d.snapshot.Unreadable(k), fault.ErrForbidden) && !d.device.Recorded(k) && !k.ReadOnly() {
			forbidden = append(forbidden, k.Name)
		}
	}
	if _, _, err := d.snapshot.Ledger(); err != nil {
		forbidden = append(forbidden, "the ledger")
	}
	if len(forbidden) > 0 {
		d.note(ident.ID{}, "the account may not read %s, so nothing that the owner has there is pruned", lists.Abridge(forbidden, ", "))
	}
	unknown := lists.Filter(slices.Sorted(maps.Keys(recordedKinds(d.snapshot, d.Owner))), func(name string) bool { return d.device.Kind(name) == nil })
	if len(unknown) > 0 {
		d.note(ident.ID{}, "the owner also has objects of kinds that this client was not given, which are not pruned: %s", lists.Abridge(unknown, ", "))
	}
}

// unseenUsers names the kinds that could refer to an object of k but cannot be read.
func (d *draft) unseenUsers(k *kind.Kind) string {
	var names []string
	for _, user := range d.device.Users(k) {
		if k.DeletableDespite(user) {
			continue
		}
		if err := d.snapshot.Unreadable(user); errors.Is(err, fault.ErrForbidden) {
			names = append(names, user.Name+" (forbidden)")
		} else if err != nil {
			names = append(names, user.Name+" (not provisioned or licensed)")
		}
	}
	return lists.Abridge(names, ", ")
}

// ownedAfter gives, of each kind that needs a record, the first object that the plan leaves to owner.
func (d *draft) ownedAfter(owner string) (firsts []*decision) {
	seen := map[*kind.Kind]bool{}
	for _, e := range d.all {
		if seen[e.kind] || e.action == Delete || !needsRecord(d.device, e.kind) {
			continue
		}
		if after, _ := e.mark.Parse(); after.Has(owner) {
			seen[e.kind], firsts = true, append(firsts, e)
		}
	}
	return firsts
}

// kindsToRecord gives the entries that owner's record of kinds lacks for what the plan leaves to it.
func (d *draft) kindsToRecord(owner string) (entries []mark.Mark) {
	recorded := recordedKinds(d.snapshot, owner)
	for _, e := range d.ownedAfter(owner) {
		if recorded[e.kind.Name] == nil {
			entries = append(entries, mark.OfKind(e.id, owner))
		}
	}
	return entries
}

// kindsToForget gives the recorded kinds of which the plan leaves the owner nothing, and
// those that have to be listed to tell.
func (d *draft) kindsToForget() (unused []RecordedKind, unlisted []*kind.Kind) {
	recorded := recordedKinds(d.snapshot, d.Owner)
	for _, e := range d.ownedAfter(d.Owner) {
		delete(recorded, e.kind.Name)
	}
	undone := map[*kind.Kind]bool{}
	for _, e := range d.all {
		undone[e.kind] = undone[e.kind] || e.want != nil && e.want.Undoes != nil
	}
	for _, k := range d.device.Kinds {
		switch entries := recorded[k.Name]; {
		case entries == nil:
		case d.snapshot.Listed(k):
			unused = append(unused, RecordedKind{k, entries})
		case d.snapshot.Narrowed(k): // what a filter has missed would never be pruned
			unlisted = append(unlisted, k)
		case undone[k]: // it may have been the owner's first
			unlisted = append(unlisted, d.snapshot.Unlisted([]*kind.Kind{k})...)
		}
	}
	return unused, unlisted
}
