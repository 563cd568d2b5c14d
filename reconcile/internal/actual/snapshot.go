package actual

import (
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// Snapshot is all that has been read of a device, indexed. Only Update changes
// it. The IDs that its methods take are folded.
type Snapshot struct {
	Device *kind.Device

	found            map[*kind.Kind]map[string]*kind.Found
	listed, narrowed map[*kind.Kind]bool
	unreadable       map[*kind.Kind]error
	// asked objects were read by name; traced ones had their referrers read.
	asked, traced map[ident.ID]bool
	ledger        ledgerReply
	ledgerRead    bool

	objects map[ident.ID]*Object
	// ofKind has each kind's objects by key, as of the last time that all were indexed.
	ofKind map[*kind.Kind][]*Object
	// patched kinds have had single objects indexed since.
	patched map[*kind.Kind]bool
	keys    Keys
	// aliases gives keys by kind and alias. The inner maps never change.
	aliases map[string]map[string]string
	// referrers may hold objects that have been read again since.
	referrers map[ident.ID][]*Object
	// entries are the ledger's marks, by the object that they name.
	entries               map[ident.ID][]mark.Mark
	claims                claimIndex
	duplicates, namesakes map[ident.ID][]*Object
}

// New is a snapshot of which nothing has been read.
func New(device *kind.Device) *Snapshot {
	return &Snapshot{
		Device: device, found: map[*kind.Kind]map[string]*kind.Found{}, listed: map[*kind.Kind]bool{}, narrowed: map[*kind.Kind]bool{},
		unreadable: map[*kind.Kind]error{}, asked: map[ident.ID]bool{}, traced: map[ident.ID]bool{},
		objects: map[ident.ID]*Object{}, ofKind: map[*kind.Kind][]*Object{}, patched: map[*kind.Kind]bool{}, keys: Keys{},
		aliases:   map[string]map[string]string{},
		referrers: map[ident.ID][]*Object{}, duplicates: map[ident.ID][]*Object{}, namesakes: map[ident.ID][]*Object{},
	}
}

// Clone returns a snapshot that can be updated apart from s.
func (s *Snapshot) Clone() *Snapshot {
	c := *s
	c.narrowed = maps.Clone(s.narrowed)
	c.found, c.listed, c.unreadable = maps.Clone(s.found), maps.Clone(s.listed), maps.Clone(s.unreadable)
	c.asked, c.traced, c.objects, c.keys = maps.Clone(s.asked), maps.Clone(s.traced), maps.Clone(s.objects), maps.Clone(s.keys)
	c.ofKind, c.patched, c.referrers = maps.Clone(s.ofKind), maps.Clone(s.patched), maps.Clone(s.referrers)
	c.duplicates, c.namesakes, c.aliases = maps.Clone(s.duplicates), maps.Clone(s.namesakes), maps.Clone(s.aliases)
	for k, filed := range c.found {
		c.found[k] = maps.Clone(filed)
	}
	for id, referrers := range c.referrers {
		c.referrers[id] = slices.Clip(referrers)
	}
	return &c
}

// Get finds an object, or returns nil.
func (s *Snapshot) Get(id ident.ID) *Object { return s.objects[id] }

// Has reports whether the object exists.
func (s *Snapshot) Has(id ident.ID) bool { return s.objects[id] != nil }

// Known is the object as the device spells it, or nil.
func (s *Snapshot) Known(id ident.ID) any {
	if o := s.objects[id]; o != nil {
		return o.Found.Object
	}
	return nil
}

// OfKind lists the objects of k by key. The caller must not edit the list.
func (s *Snapshot) OfKind(k *kind.Kind) []*Object {
	if !s.patched[k] {
		return s.ofKind[k]
	}
	return lists.Map(slices.Sorted(maps.Keys(s.found[k])), func(key string) *Object { return s.objects[ident.ID{Kind: k.Name, Key: key}] })
}

// All lists the objects in the device's order of kinds, then by key.
func (s *Snapshot) All() []*Object {
	all := make([]*Object, 0, len(s.objects))
	for _, k := range s.Device.Kinds {
		all = append(all, s.OfKind(k)...)
	}
	return all
}

// Keys gives the keys of the objects that have assigned ids. The caller must not
// edit them.
func (s *Snapshot) Keys() Keys { return s.keys }

// Fold is Device.Fold for an ID that may be an assigned one.
func (s *Snapshot) Fold(id ident.ID) ident.ID {
	if key, ok := s.keys[id]; ok {
		id.Key = key
	}
	return s.Device.Fold(id)
}

// References lists what o depends on.
func (s *Snapshot) References(o *Object) ident.Set {
	missing := func(id ident.ID) bool { return !s.Has(id) && !o.uses.Has(id) }
	if !slices.ContainsFunc(o.mayRefer, missing) {
		return o.mayRefer
	}
	return slices.DeleteFunc(slices.Clone(o.mayRefer), missing)
}

// Unread lists what o may refer to and has not been asked for.
func (s *Snapshot) Unread(o *Object) []ident.ID {
	return lists.Filter(o.mayRefer, func(id ident.ID) bool {
		k := s.Device.Kind(id.Kind)
		return k != nil && !s.tried(k) && !s.Covers(id)
	})
}

// Referrers lists what refers to an object, as far as it has been read.
func (s *Snapshot) Referrers(id ident.ID) []*Object {
	if !s.Has(id) {
		return nil
	}
	return lists.Filter(s.referrers[id], s.isCurrent)
}

func (s *Snapshot) isCurrent(o *Object) bool { return s.objects[o.Folded] == o }

// Duplicates lists the objects that share a key, where none could be chosen.
func (s *Snapshot) Duplicates(id ident.ID) []*Object { return s.duplicates[id] }

// DuplicateKeys lists the keys that have Duplicates.
func (s *Snapshot) DuplicateKeys() []ident.ID { return ident.Sorted(s.duplicates) }

// Namesakes lists the other objects that are marked with the key of one picked by its id.
func (s *Snapshot) Namesakes(id ident.ID) []*Object { return s.namesakes[id] }

// Listed reports whether all objects of k have been read.
func (s *Snapshot) Listed(k *kind.Kind) bool { return s.listed[k] }

// Narrowed reports whether of k just the owner's objects have been listed.
func (s *Snapshot) Narrowed(k *kind.Kind) bool { return s.narrowed[k] && !s.tried(k) }

// Unreadable says why k is forbidden or not provisioned, if it is.
func (s *Snapshot) Unreadable(k *kind.Kind) error { return s.unreadable[k] }

func (s *Snapshot) tried(k *kind.Kind) bool { return s.listed[k] || s.unreadable[k] != nil }

// Unlisted returns those of kinds that have been neither listed nor refused.
func (s *Snapshot) Unlisted(kinds []*kind.Kind) []*kind.Kind {
	return lists.Filter(kinds, func(k *kind.Kind) bool { return !s.tried(k) })
}

// Covers reports whether it is known if the object exists.
func (s *Snapshot) Covers(id ident.ID) bool {
	return s.listed[s.Device.Kind(id.Kind)] || s.asked[id] || s.Has(id)
}

// Traced reports whether what refers to o has been read, as far as it can be.
func (s *Snapshot) Traced(o *Object) bool {
	return s.traced[o.Folded] || !slices.ContainsFunc(s.Device.Users(o.Kind), func(user *kind.Kind) bool { return !s.tried(user) })
}

// Ledger returns the ledger's marks and whether they have been asked for. The
// error says why they were refused.
func (s *Snapshot) Ledger() (marks []mark.Mark, asked bool, err error) {
	return s.ledger.marks, s.ledgerRead, s.ledger.err
}

// Entries are the ledger's marks, by the object that they name. The caller must
// not edit them.
func (s *Snapshot) Entries() map[ident.ID][]mark.Mark { return s.entries }
