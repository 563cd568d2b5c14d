package reconcile

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// held is an object on the device, with its key, owners and references settled.
type held struct {
	// id is folded; shown is as the device spells it.
	id, shown ID
	kind      *kind
	seen      *sighting
	// object refers to others by key, where seen may use assigned ids.
	object Object

	// mark is what the object or the ledger says; claim is its meaning if legible.
	mark       Mark
	claim      claim
	legibility legibility
	refs       []ID
	// otherKey is the mark of an object that the caller has picked by its id and
	// given a new key, unless that mark is a copy.
	otherKey claim
}

// state is an inventory, indexed.
type state struct {
	*Driver
	*inventory
	objects map[ID]*held
	sorted  []*held
	// keys maps a kind and an assigned id to the object's key.
	keys      map[ID]string
	referrers map[ID][]*held
	// entries are the ledger's marks, by the object that they name.
	entries map[ID][]Mark
	// rivals are objects that share a key, of which none could be chosen.
	rivals map[ID][]*held
}

func (d *Driver) index(inv *inventory, w *wishes) *state {
	size := 0
	for _, sightings := range inv.sightings {
		size += len(sightings)
	}
	s := &state{
		Driver: d, inventory: inv, objects: make(map[ID]*held, size), sorted: make([]*held, 0, size),
		keys: map[ID]string{}, referrers: map[ID][]*held{}, entries: d.indexLedger(inv.ledger), rivals: map[ID][]*held{},
	}
	for _, k := range d.kinds {
		all := hold(k, inv.sightings[k])
		if k.idField != nil {
			s.assignKeys(k, all, w)
		}
		for _, h := range all {
			h.id = d.fold(h.shown)
			s.objects[h.id] = h
			if k.idField != nil {
				s.keys[ID{k.name, k.assignedID(h.seen.Object)}] = h.shown.Key
			}
		}
		slices.SortFunc(all, func(a, b *held) int { return compareIDs(a.id, b.id) })
		s.sorted = append(s.sorted, all...)
	}
	for _, h := range s.sorted {
		d.settle(h, s.keys, s.entries[h.id])
		h.refs = s.references(h.kind, h.object, false, s.existing)
		h.refs = distinct(h.id, append(h.refs, mapSlice(h.seen.Uses, s.byKey)...))
		for _, target := range h.refs {
			s.referrers[target] = append(s.referrers[target], h)
		}
	}
	return s
}

// hold lays the objects out side by side in the order in which planning visits
// them, since a large plan's time goes on cache misses.
func hold(k *kind, sightings map[string]*sighting) []*held {
	type filed struct {
		name string
		seen *sighting
	}
	order := make([]filed, 0, len(sightings))
	for name, seen := range sightings {
		order = append(order, filed{name, seen})
	}
	slices.SortFunc(order, func(a, b filed) int { return strings.Compare(a.name, b.name) })
	block, all := make([]held, len(order)), make([]*held, len(order))
	for i, f := range order {
		block[i] = held{kind: k, seen: f.seen, shown: f.seen.Object.ObjectID()}
		all[i] = &block[i]
	}
	return all
}

func (d *Driver) indexLedger(marks []Mark) map[ID][]Mark {
	entries := map[ID][]Mark{}
	for _, mark := range slices.Sorted(slices.Values(marks)) {
		id, named := mark.names()
		if named && d.byName[id.Kind] != nil && d.byName[id.Kind].marks == MarkInLedger {
			entries[d.fold(id)] = append(entries[d.fold(id)], mark)
		}
	}
	return entries
}

// settle fills in h's object and ownership.
func (d *Driver) settle(h *held, keys map[ID]string, entries []Mark) {
	if h.object = d.withKeys(h.kind, h.seen.Object, keys); h.kind.keyField != nil && h.object.ObjectID() != h.shown {
		h.object = withText(h.object, h.kind.keyField, h.shown.Key)
	}
	if h.mark = h.seen.Mark; h.kind.marks == MarkInLedger {
		h.mark = joinMarks(entries)
	}
	h.claim, h.legibility = h.mark.parse()
	if h.rekeyed() {
		h.claim.id = h.shown
	} else if h.legibility == legible && d.fold(h.claim.id) != h.id {
		h.claim, h.legibility = claim{}, garbled
	}
}

func (h *held) refersTo(id ID) bool {
	_, found := slices.BinarySearchFunc(h.refs, id, compareIDs)
	return found
}

func (h *held) rekeyed() bool { return len(h.otherKey.owners) > 0 }

// joinMarks reads several entries for one object, as an interrupted change of
// the ledger leaves them, in the way that loses no owner.
func joinMarks(marks []Mark) Mark {
	var joined claim
	for _, mark := range marks {
		c, legibility := mark.parse()
		if legibility != legible || len(marks) == 1 {
			return mark
		}
		c.keep = c.keep || joined.keep
		joined = c.with(joined.owners...)
	}
	return joined.mark()
}

// assignKeys decides which of a kind's objects has which key, where names are not
// unique: the one whose id the caller gave, else the one marked with the key,
// else the only one with the name. The rest go by their ids.
func (s *state) assignKeys(k *kind, all []*held, w *wishes) {
	const pinned, marked, adoptable, named = 0, 1, 2, 3
	pins, names := map[string]string{}, map[string]string{}
	keyed, pinnedKeys := map[string]int{}, map[string]bool{}
	for _, h := range all {
		if c, legibility := h.seen.Mark.parse(); legibility == legible {
			keyed[c.id.Key]++
		}
	}
	for _, want := range w.all {
		if want.kind != k {
			continue
		}
		if id := k.assignedID(want.object); id != "" {
			pins[id], pinnedKeys[want.shown.Key] = want.shown.Key, true
		} else if name := withText(want.object, k.keyField, "").ObjectID().Key; keyed[want.shown.Key] == 0 && w.byID[s.fold(ID{k.name, name})] == nil {
			names[name] = want.shown.Key
		}
	}

	contenders := map[string]*[4][]*held{}
	for _, h := range all {
		key, rank := h.shown.Key, named
		id := k.assignedID(h.seen.Object)
		switch c, legibility := h.seen.Mark.parse(); {
		case pins[id] != "":
			key, rank = pins[id], pinned
			if legibility == legible && c.id.Kind == k.name && c.id.Key != key && keyed[c.id.Key] == 1 {
				h.otherKey = c
			}
		case legibility == legible && c.id.Kind == k.name:
			key, rank = c.id.Key, marked
		case names[key] != "":
			key, rank = names[key], adoptable
		case pinnedKeys[key]:
			key = id // a namesake is not what the caller picked, even if that is gone
		}
		h.shown.Key = id
		if contenders[key] == nil {
			contenders[key] = new([4][]*held)
		}
		contenders[key][rank] = append(contenders[key][rank], h)
	}
	for key, ranks := range contenders {
		best := ranks[slices.IndexFunc(ranks[:], func(rank []*held) bool { return len(rank) > 0 })]
		if len(best) > 1 {
			slices.SortFunc(best, func(a, b *held) int { return compareIDs(a.shown, b.shown) })
			s.rivals[s.fold(ID{k.name, key})] = best
		} else if key != "" {
			best[0].shown.Key = key
		}
	}
}

func (d *Driver) usesAssignedIDs(k *kind) bool {
	return slices.ContainsFunc(k.mayUse, func(name string) bool { return d.byName[name] != nil && d.byName[name].idField != nil })
}

// withKeys turns the assigned ids in object's references into keys.
func (d *Driver) withKeys(k *kind, object Object, keys map[ID]string) Object {
	if !d.usesAssignedIDs(k) {
		return object
	}
	return k.rewriteReferences(object, func(f *field, text string) string {
		for _, name := range f.References {
			if key, ok := keys[ID{name, text}]; ok {
				return key
			}
		}
		return text
	})
}

// byKey folds id, which may be an assigned one.
func (s *state) byKey(id ID) ID {
	if key, ok := s.keys[id]; ok {
		id.Key = key
	}
	return s.fold(id)
}

func (s *state) existing(f *field, key string) []ID {
	return s.candidates(f, key, func(id ID) bool { return s.objects[id] != nil })
}

// candidates are the objects that a reference can mean, of those that accept takes.
func (d *Driver) candidates(f *field, key string, accept func(ID) bool) (ids []ID) {
	for _, name := range f.References {
		if id := d.fold(ID{name, key}); accept(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// references lists what object depends on, as locate finds it.
func (s *state) references(k *kind, object Object, inputs bool, locate func(*field, string) []ID) (ids []ID) {
	k.eachReference(reflect.ValueOf(object), inputs, func(f *field, text reflect.Value) {
		ids = append(ids, locate(f, text.String())...)
	})
	return append(ids, mapSlice(k.uses(object), s.byKey)...)
}

// distinct sorts ids, and drops repeats and self.
func distinct(self ID, ids []ID) []ID {
	slices.SortFunc(ids, compareIDs)
	return slices.DeleteFunc(slices.Compact(ids), func(id ID) bool { return id == self })
}

func (s *state) known(id ID) Object {
	if h := s.objects[id]; h != nil {
		return h.seen.Object
	}
	return nil
}

func sortedIDs[V any](m map[ID]V) []ID { return slices.SortedFunc(maps.Keys(m), compareIDs) }
