package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// A replace takes contributed entries off the device for a while, and the owner's list
// does not have them. So they go to the ledger first, where the rerun of a run that
// was cut finds them.

// restorer reports whether o's run is one that puts back what a backup has.
func restorer(o *desired.Object) bool {
	return o.Present() && !o.Contributes && !o.AnyOwner && !o.Faulty
}

// backupOf gives the shared lists that the ledger has for o, or nil.
func backupOf(s *actual.Snapshot, o *desired.Object) any {
	data := mark.LatestBackup(s.BackupPieces(o.Folded))
	if data == nil {
		return nil
	}
	backup := reflect.New(o.Kind.Type)
	if json.Unmarshal(data, backup.Interface()) != nil {
		return nil
	}
	return backup.Elem().Interface()
}

// withBackups adds the entries that others still claim and the device lacks, but for
// those that refer to what is gone. unread has what must be read to tell.
func withBackups(in Input, options Options) (wanted *desired.Set, unread []ident.ID) {
	s := in.Snapshot
	var restoring []*desired.Object
	for _, o := range in.Desired.All {
		if len(s.BackupPieces(o.Folded)) == 0 || !restorer(o) {
			continue
		}
		backup := backupOf(s, o)
		if backup == nil {
			continue
		}
		exists := func(id ident.ID) bool { return in.Desired.Has(id) || s.Has(id) }
		backup, _ = o.Kind.Schema.DropReferences(backup, func(f *schema.Field, key string) bool {
			if len(s.Device.Candidates(f, key, exists)) > 0 {
				return false
			}
			for _, name := range f.References {
				k, id := s.Device.Kind(name), s.Device.Target(name, key)
				if k != nil && s.Unreadable(k) == nil && !s.Covers(s.Device.Fold(id)) {
					unread = append(unread, id)
				}
			}
			return !s.Device.IsExternal(f, key)
		})
		restoring = append(restoring, withLostEntries(s, o, backup, options.Owner))
	}
	return in.Desired.With(s.Device, restoring), unread
}

func withLostEntries(s *actual.Snapshot, o *desired.Object, backup any, owner string) *desired.Object {
	current := o.Kind.Zero()
	if have := s.Get(o.Folded); have != nil {
		current = have.Value
	}
	next := o.With(o.Value)
	next.Backup, next.Lost, next.Entries = backup, map[desired.EntryID]bool{}, map[desired.EntryID]bool{}
	maps.Copy(next.Entries, o.Entries)
	for _, f := range o.Kind.Shared {
		entries := f.Entries(backup)
		for i, found := range f.Counterparts(entries, slices.Concat(f.Entries(current), o.Listed(f, backup))) {
			if found == nil && len(s.ClaimsOn(o.Folded, f, entries[i].Key).Beside(owner)) > 0 {
				id := desired.EntryID{Field: f.Name, Key: entries[i].Key}
				next.Lost[id], next.Entries[id] = true, true
			}
		}
	}
	return next
}

// planBackups writes a backup where others' entries are about to go, and removes each
// once its object is whole again, or gone.
func (d *draft) planBackups() {
	for _, id := range d.snapshot.BackedUp(d.Owner) {
		folded := d.device.Fold(id)
		if d.decisions[folded] == nil && !d.Partial && !d.snapshot.Has(folded) && d.snapshot.Covers(folded) {
			d.add(id, d.device.Kind(id.Kind))
		}
	}
	for _, e := range d.all {
		pieces := d.snapshot.BackupPieces(e.folded)
		switch {
		case e.blocked || len(e.kind.Shared) == 0:
			continue
		case restorer(e.want):
			if e.removes() {
				e.backup = d.newBackup(e, pieces)
			}
		case e.desired() || e.have != nil && e.action == "":
			continue
		case e.action != Delete:
			pieces = lists.Filter(pieces, func(p mark.Piece) bool { return p.Owner == d.Owner })
		}
		e.dropsBackup = slices.Concat(lists.Map(pieces, func(p mark.Piece) mark.Mark { return p.Mark }), e.backup)
		if len(pieces) > 0 && e.action == "" {
			e.action, e.reason = Update, "the ledger has a backup of its entries, which an interrupted run left"
			if e.have == nil {
				e.action, e.mark = Release, mark.Join(d.snapshot.Entries()[e.folded])
			}
		}
	}
}

// newBackup gives nil if nobody else has an entry in e, or the ledger has them all.
func (d *draft) newBackup(e *decision, pieces []mark.Piece) []mark.Mark {
	if e.goal == nil || len(d.snapshot.Claims(e.folded).Beside(d.Owner)) == 0 {
		return nil
	}
	value := e.kind.KeysOnly(e.goal)
	for _, f := range e.kind.Shared {
		if !holdsSecret(f) {
			value = f.WithEntries(value, e.goal, func(string) bool { return true })
		}
	}
	data, err := json.Marshal(value)
	if d.faults.Add(e.id, err); err != nil || bytes.Equal(data, mark.LatestBackup(pieces)) {
		return nil
	}
	backup := mark.Backup{Object: e.id, Owner: d.Owner, Number: 1, Data: data}
	if len(pieces) > 0 {
		backup.Number += slices.MaxFunc(pieces, func(a, b mark.Piece) int { return cmp.Compare(a.Number, b.Number) }).Number
	}
	return backup.Marks()
}

func holdsSecret(f *schema.Field) bool {
	return f.Secret || slices.ContainsFunc(f.Children, holdsSecret)
}
