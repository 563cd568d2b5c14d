package actual

import (
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// Rename updates s to what a read would show once old has the key of want.
func (s *Snapshot) Rename(old *Object, want *desired.Object, wanted *desired.Set) {
	replies := &Replies{singles: map[*kind.Kind]map[string]*kind.Found{old.Kind: {old.Folded.Key: nil}}, asked: []ident.ID{old.Folded}}
	file := func(o *Object, value any) {
		found := *o.Found
		found.Object = s.Device.Repoint(o.Kind, value, map[ident.ID]ident.ID{old.Folded: want.ID})
		if replies.singles[o.Kind] == nil {
			replies.singles[o.Kind] = map[string]*kind.Found{}
		}
		replies.singles[o.Kind][File(s.Device, o.Kind, &found)] = &found
	}
	file(old, old.Kind.WithKeysOf(old.Found.Object, want.Value))
	for _, referrer := range s.Referrers(old.Folded) {
		file(referrer, referrer.Found.Object)
	}
	s.Update(replies, wanted)
}

// followRename lets an object go on with the mark of the key that the caller says
// it had. It returns the object's ledger entries.
func (s *Snapshot) followRename(o *Object, wanted *desired.Set) []mark.Mark {
	entries, want := s.entries[o.Folded], wanted.Get(o.Folded)
	if want == nil || want.RenamedFrom == (ident.ID{}) || o.Kind.IDField != nil {
		return entries
	}
	former := s.Device.Fold(want.RenamedFrom)
	if s.Has(former) {
		return entries // so this one is a copy
	}
	m := o.Found.Mark
	if m == "" && len(entries) == 0 {
		entries = s.entries[former]
		m = mark.Join(entries)
	}
	if record, status := m.Parse(); status == mark.Valid && s.Device.Fold(record.ID) == former {
		o.FormerKey = record
	}
	return entries
}
