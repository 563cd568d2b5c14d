package actual

import (
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Claims are those on one entry, or on all of one object's.
type Claims []mark.Claim

// Of picks the owner's claims.
func (cs Claims) Of(owner string) Claims {
	return lists.Filter(cs, func(c mark.Claim) bool { return c.Owner == owner })
}

// Beside picks all but the owner's claims.
func (cs Claims) Beside(owner string) Claims {
	return lists.Filter(cs, func(c mark.Claim) bool { return c.Owner != owner })
}

// Keep reports whether the entry outlasts its owners.
func (cs Claims) Keep() bool {
	return slices.ContainsFunc(cs, func(c mark.Claim) bool { return c.Keep })
}

// Owners names them, once each.
func (cs Claims) Owners() []string {
	return slices.Compact(slices.Sorted(slices.Values(lists.Map(cs, func(c mark.Claim) string { return c.Owner }))))
}

func (cs Claims) String() string { return strings.Join(cs.Owners(), ", ") }

type entryID struct {
	object     ident.ID
	field, key string
}

// claimIndex never changes: each read of the ledger makes another.
type claimIndex struct {
	byObject map[ident.ID]Claims
	byEntry  map[entryID]Claims
	backups  map[ident.ID][]mark.Piece
}

func (s *Snapshot) indexClaims(marks []mark.Mark) {
	s.claims = claimIndex{map[ident.ID]Claims{}, map[entryID]Claims{}, map[ident.ID][]mark.Piece{}}
	for _, m := range marks {
		if c, ok := m.Claim(); ok {
			object := s.Device.Fold(c.Object)
			entry := entryID{object, c.Field, c.Entry}
			s.claims.byObject[object], s.claims.byEntry[entry] = append(s.claims.byObject[object], c), append(s.claims.byEntry[entry], c)
		} else if piece, ok := m.Piece(); ok {
			object := s.Device.Fold(piece.Object)
			s.claims.backups[object] = append(s.claims.backups[object], piece)
		}
	}
}

// Claims lists those on the entries of an object, which need not exist.
func (s *Snapshot) Claims(object ident.ID) Claims { return s.claims.byObject[object] }

// ClaimsOn lists those on one entry.
func (s *Snapshot) ClaimsOn(object ident.ID, f *schema.Field, key string) Claims {
	return s.claims.byEntry[entryID{object, f.Name, f.FoldKey(key)}]
}

// LiveClaims lists those on the entries that o has.
func (s *Snapshot) LiveClaims(o *Object) (live Claims) {
	if len(s.Claims(o.Folded)) == 0 {
		return nil
	}
	for _, f := range o.Kind.Shared {
		for _, entry := range f.Entries(o.Value) {
			live = append(live, s.ClaimsOn(o.Folded, f, entry.Key)...)
		}
	}
	return live
}

// Claimed lists the objects in whose entries owner has a share.
func (s *Snapshot) Claimed(owner string) (objects []ident.ID) {
	for _, id := range ident.Sorted(s.claims.byObject) {
		if own := s.Claims(id).Of(owner); len(own) > 0 {
			objects = append(objects, own[0].Object)
		}
	}
	return objects
}

// BackupPieces lists what the ledger has of the backups of an object's entries.
func (s *Snapshot) BackupPieces(object ident.ID) []mark.Piece { return s.claims.backups[object] }

// BackedUp lists the objects of which owner has left a backup.
func (s *Snapshot) BackedUp(owner string) (objects []ident.ID) {
	for _, id := range ident.Sorted(s.claims.backups) {
		if own := lists.Filter(s.BackupPieces(id), func(p mark.Piece) bool { return p.Owner == owner }); len(own) > 0 {
			objects = append(objects, own[0].Object)
		}
	}
	return objects
}

// WithoutContributions is o as its owner would list it.
func (s *Snapshot) WithoutContributions(o *Object, owner string) any {
	value := o.Value
	if len(s.Claims(o.Folded)) == 0 {
		return value
	}
	for _, f := range o.Kind.Shared {
		value = f.WithEntries(value, o.Kind.Zero(), func(key string) bool {
			claims := s.ClaimsOn(o.Folded, f, key)
			return len(claims) > 0 && len(claims.Of(owner)) == 0 && !claims.Keep()
		})
	}
	return value
}

// Contribution has o's key and the entries that pick accepts.
func (o *Object) Contribution(pick func(f *schema.Field, key string) bool) any {
	value := o.Kind.KeysOnly(o.Value)
	for _, f := range o.Kind.Shared {
		value = f.WithEntries(value, o.Value, func(key string) bool { return pick(f, key) })
	}
	return value
}

// KindsInLedger lists those of which the ledger says that owner has objects or entries.
// An empty owner stands for any.
func (s *Snapshot) KindsInLedger(owner string) []*kind.Kind {
	used := map[string]bool{}
	for _, m := range s.ledger.marks {
		if record, _ := m.Parse(); owner == "" || record.Has(owner) {
			used[m.KindConcerned()] = true
		}
	}
	return lists.Filter(s.Device.Kinds, func(k *kind.Kind) bool { return used[k.Name] })
}
