package actual

import (
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// outdated is what an update has to index again.
type outdated struct {
	kinds map[*kind.Kind]bool
	// names are what single objects are filed under.
	names map[*kind.Kind][]string
}

func (o outdated) add(k *kind.Kind, name string) {
	if k.IDField != nil {
		o.kinds[k] = true // one object's mark can change which has a key
	} else {
		o.names[k] = append(o.names[k], name)
	}
}

// Update takes in replies. Its cost follows their size, not the snapshot's. Where
// names are not unique, wanted has a say in which object has which key.
func (s *Snapshot) Update(replies *Replies, wanted *desired.Set) {
	redo := s.store(replies)
	s.updateAliases(redo)
	if slices.ContainsFunc(s.Device.Kinds, func(k *kind.Kind) bool { return redo.kinds[k] && k.IDField != nil }) {
		for k := range s.found {
			if slices.ContainsFunc(s.Device.TargetsWithIDs(k), func(target *kind.Kind) bool { return redo.kinds[target] }) {
				redo.kinds[k] = true
			}
		}
	}
	if len(s.objects) == 0 {
		size := 0
		for _, filed := range s.found {
			size += len(filed)
		}
		s.objects = make(map[ident.ID]*Object, size)
	}
	var fresh []*Object
	for _, k := range s.Device.Kinds {
		if redo.kinds[k] {
			fresh = append(fresh, s.indexKind(k, wanted)...)
		} else if len(redo.names[k]) > 0 && k.IDField != nil {
			fresh = append(fresh, s.indexUnderSameKeys(k, redo.names[k])...)
		} else if len(redo.names[k]) > 0 {
			fresh = append(fresh, s.indexSingles(k, redo.names[k])...)
		}
	}
	for _, o := range fresh {
		o.settle(s.Device, s.keys, s.followRename(o, wanted))
		s.link(o)
	}
}

func (s *Snapshot) store(replies *Replies) outdated {
	redo := outdated{map[*kind.Kind]bool{}, map[*kind.Kind][]string{}}
	for k, filed := range replies.lists {
		s.found[k], s.listed[k], redo.kinds[k] = filed, true, true
	}
	for k, filed := range replies.singles {
		if s.found[k] == nil {
			s.found[k] = map[string]*kind.Found{}
		}
		for name, found := range filed {
			if s.keepsItsKey(k, name, found) {
				redo.names[k] = append(redo.names[k], name)
			} else {
				redo.add(k, name)
			}
			if s.found[k][name] = found; found == nil {
				delete(s.found[k], name)
			}
		}
	}
	for _, k := range replies.narrowed {
		s.narrowed[k] = true
	}
	for _, id := range replies.asked {
		s.asked[id] = true
	}
	for _, id := range replies.traced {
		s.traced[id] = true
	}
	maps.Copy(s.unreadable, replies.unreadable)
	if replies.ledger != nil {
		s.storeLedger(*replies.ledger, redo)
	}
	return redo
}

func (s *Snapshot) storeLedger(reply ledgerReply, redo outdated) {
	earlier := s.entries
	s.ledger, s.ledgerRead, s.entries = reply, true, map[ident.ID][]mark.Mark{}
	marks := slices.Sorted(slices.Values(reply.marks))
	s.indexClaims(marks)
	for _, m := range marks {
		if id, named := m.Names(); named && s.Device.Kind(id.Kind) != nil && s.Device.Kind(id.Kind).MayUseLedger() {
			s.entries[s.Device.Fold(id)] = append(s.entries[s.Device.Fold(id)], m)
		}
	}
	for _, entries := range []map[ident.ID][]mark.Mark{earlier, s.entries} {
		for id := range entries {
			if o := s.objects[id]; o != nil && !slices.Equal(earlier[id], s.entries[id]) {
				redo.add(o.Kind, id.Key)
			}
		}
	}
}

// indexKind lays the objects out side by side in the order in which planning
// visits them, since a large plan's time goes on cache misses.
func (s *Snapshot) indexKind(k *kind.Kind, wanted *desired.Set) []*Object {
	s.forgetKind(k)
	names := slices.Sorted(maps.Keys(s.found[k]))
	block, all := make([]Object, len(names)), make([]*Object, len(names))
	for i, name := range names {
		found := s.found[k][name]
		block[i] = Object{ID: k.IDOf(found.Object), Kind: k, Found: found}
		all[i] = &block[i]
	}
	if k.IDField != nil {
		s.assignKeys(k, all, wanted)
	}
	for _, o := range all {
		o.Folded = s.Device.Fold(o.ID)
		s.objects[o.Folded] = o
		if k.IDField != nil {
			s.keys[ident.ID{Kind: k.Name, Key: o.AssignedID()}] = o.ID.Key
		}
	}
	slices.SortFunc(all, func(a, b *Object) int { return ident.Compare(a.Folded, b.Folded) })
	s.ofKind[k], s.patched[k] = all, false
	return all
}

func (s *Snapshot) forgetKind(k *kind.Kind) {
	if s.patched[k] {
		maps.DeleteFunc(s.objects, func(_ ident.ID, o *Object) bool { return o.Kind == k })
	}
	for _, o := range s.ofKind[k] {
		delete(s.objects, o.Folded)
		delete(s.keys, ident.ID{Kind: k.Name, Key: o.AssignedID()})
	}
	ofKind := func(id ident.ID, _ []*Object) bool { return id.Kind == k.Name }
	maps.DeleteFunc(s.duplicates, ofKind)
	maps.DeleteFunc(s.namesakes, ofKind)
}

func (s *Snapshot) indexSingles(k *kind.Kind, names []string) (fresh []*Object) {
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		folded := ident.ID{Kind: k.Name, Key: name}
		delete(s.objects, folded)
		if found := s.found[k][name]; found != nil {
			s.objects[folded] = &Object{ID: k.IDOf(found.Object), Folded: folded, Kind: k, Found: found}
			fresh = append(fresh, s.objects[folded])
		}
	}
	s.patched[k] = true
	return fresh
}

func (s *Snapshot) withAssignedID(k *kind.Kind, id string) *Object {
	return s.objects[s.Fold(ident.ID{Kind: k.Name, Key: id})]
}

// keepsItsKey reports whether an object with an assigned id, read again, can have no
// effect on which object has which key.
func (s *Snapshot) keepsItsKey(k *kind.Kind, id string, found *kind.Found) bool {
	if k.IDField == nil || found == nil || len(s.duplicates)+len(s.namesakes) > 0 {
		return false
	}
	o := s.withAssignedID(k, id)
	return o != nil && o.Found == s.found[k][id] && o.Status == mark.Valid && !o.Rekeyed() &&
		o.Found.Mark == found.Mark && k.IDOf(o.Found.Object) == k.IDOf(found.Object)
}

func (s *Snapshot) indexUnderSameKeys(k *kind.Kind, ids []string) (fresh []*Object) {
	all := slices.Clone(s.ofKind[k]) // other snapshots share it
	for _, id := range slices.Sorted(slices.Values(ids)) {
		old := s.withAssignedID(k, id)
		o := &Object{ID: old.ID, Folded: old.Folded, Kind: k, Found: s.found[k][id]}
		place, _ := slices.BinarySearchFunc(all, o, func(a, b *Object) int { return ident.Compare(a.Folded, b.Folded) })
		all[place], s.objects[o.Folded], fresh = o, o, append(fresh, o)
	}
	s.ofKind[k] = all
	return fresh
}

// link files o under all that it may refer to, so that no later read of those
// has to come back to it.
func (s *Snapshot) link(o *Object) {
	o.uses = ident.SetOf(lists.Map(slices.Concat(o.Kind.Uses(o.Value), o.Found.Uses), s.FoldUse), o.Folded)
	targets := slices.Clone(o.uses)
	o.Kind.Schema.EachReference(o.Value, false, func(f *schema.Field, key string) {
		for _, name := range f.References {
			targets = append(targets, s.Device.Fold(s.Device.Target(name, key)))
		}
	})
	o.mayRefer = ident.SetOf(targets, o.Folded)
	for _, target := range o.mayRefer {
		s.referrers[target] = append(s.referrers[target], o)
	}
}
