// Package actual reads a device, and indexes its objects by key, owner and
// reference.
package actual

import (
	"fmt"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Object is an object on the device. It never changes: a later read makes another.
type Object struct {
	// ID is as the device spells it.
	ID, Folded ident.ID
	Kind       *kind.Kind
	Found      *kind.Found
	// Value refers to others by key, where Found.Object may use assigned ids.
	Value any

	// Mark is what the object or the ledger says; Record is its meaning if valid.
	Mark   mark.Mark
	Record mark.Record
	Status mark.Status
	// MarkRepeated is true if an interrupted run has left more than one mark.
	MarkRepeated bool
	// FormerKey is the mark of an object that the caller has given a new key, by
	// picking its id or naming the old one, unless that mark is a copy.
	FormerKey mark.Record

	// mayRefer has every ID that the object's references can mean. Those in uses
	// count even if there is no such object.
	mayRefer, uses ident.Set
}

func (o *Object) String() string { return o.ID.String() }

// AssignedID is the id that the server gave the object, if its kind has any.
func (o *Object) AssignedID() string { return o.Kind.AssignedID(o.Found.Object) }

// ForStats is the object as the device spells it, under the key that the engine gives it.
func (o *Object) ForStats() any {
	if o.Kind.KeyField == nil {
		return o.Found.Object
	}
	return o.Kind.KeyField.WithText(o.Found.Object, o.ID.Key)
}

// Rekeyed reports whether the object is to go by another key than its mark's.
func (o *Object) Rekeyed() bool { return len(o.FormerKey.Owners) > 0 }

func (o *Object) formerOwners(owner string) []string {
	if !o.Rekeyed() {
		return nil
	}
	return o.FormerKey.Without(owner).Owners
}

// Ownership says whose the object is, from owner's point of view.
func (o *Object) Ownership(owner string) mark.Ownership {
	switch {
	case o.Found.BuiltIn, o.Found.OutOfScope, o.Kind.ReadOnly(), len(o.formerOwners(owner)) > 0:
		return mark.Untouchable
	case o.Found.ManagedBy != "" && o.Status == mark.Blank:
		return mark.Unclear
	}
	return mark.OwnershipOf(o.Record, o.Status, owner)
}

// WhyNotOurs says why the object is not owner's alone, and what allows changing it
// all the same. It gives "" if it is.
func (o *Object) WhyNotOurs(owner string) (why string, lift permit.Set) {
	others := func() string { return strings.Join(o.Record.Without(owner).Owners, ", ") }
	switch ownership := o.Ownership(owner); {
	case ownership == mark.OursAlone, o.Kind.Marks == kind.MarkNowhere && ownership == mark.Unowned:
		return "", 0
	case ownership == mark.Unowned:
		return "has no owner", permit.TakeOver
	case ownership == mark.Unclear && o.Status == mark.Blank:
		return "is managed by " + printable.Text(o.Found.ManagedBy), permit.TakeOver
	case ownership == mark.Unclear:
		return "has a mark that is damaged or copied from another object", permit.TakeOver
	case ownership == mark.Shared:
		return "is shared with " + others(), permit.ChangeShared
	case ownership == mark.Theirs:
		return "belongs to " + others(), permit.ChangeShared
	case o.Found.BuiltIn:
		return "is built in", 0
	case len(o.formerOwners(owner)) > 0:
		return fmt.Sprintf("belongs to %s under the key %q", strings.Join(o.formerOwners(owner), ", "), o.FormerKey.ID.Key), 0
	case o.Status == mark.FromLaterRelease:
		return "has a mark from a later release of trueup", 0
	}
	return "is outside the client's scope", 0
}

// IdentityChanged says how now is not the object, with the owners, that o was.
func (o *Object) IdentityChanged(now *Object) string {
	switch {
	case o.AssignedID() != now.AssignedID():
		return "is another object now"
	case o.Mark != now.Mark:
		return "has another mark now"
	}
	return ""
}

// Keys maps a kind and an assigned id to the object's key.
type Keys map[ident.ID]string

// InPlaceOfIDs returns object with keys where its references had assigned ids.
func (keys Keys) InPlaceOfIDs(device *kind.Device, k *kind.Kind, object any) any {
	if len(keys) == 0 || len(device.TargetsWithIDs(k)) == 0 {
		return object
	}
	return k.Schema.RewriteReferences(object, func(f *schema.Field, text string) string {
		for _, name := range f.References {
			if key, ok := keys[ident.ID{Kind: name, Key: text}]; ok {
				return key
			}
		}
		return text
	})
}

// NewObject settles one object that was read apart from any Snapshot.
func NewObject(device *kind.Device, id ident.ID, found *kind.Found, keys Keys) *Object {
	o := &Object{ID: id, Folded: device.Fold(id), Kind: device.Kind(id.Kind), Found: found}
	o.settle(device, keys, nil)
	return o
}

// settle fills in the object's value and ownership.
func (o *Object) settle(device *kind.Device, keys Keys, entries []mark.Mark) {
	k := o.Kind
	if o.Value = keys.InPlaceOfIDs(device, k, o.Found.Object); k.KeyField != nil && k.IDOf(o.Value) != o.ID {
		o.Value = k.KeyField.WithText(o.Value, o.ID.Key)
	}
	if o.Mark = o.Found.Mark; k.Marks == kind.MarkInLedger || o.Mark == "" {
		o.Mark, o.MarkRepeated = mark.Join(entries), len(entries) > 1
	} else {
		o.MarkRepeated = len(entries) > 0
	}
	o.Record, o.Status = o.Mark.Parse()
	if o.Rekeyed() {
		o.Record.ID = o.ID
	} else if o.Status == mark.Valid && device.Fold(o.Record.ID) != o.Folded {
		o.Record, o.Status = mark.Record{}, mark.Damaged
	}
}
