// Package desired checks what a caller lists, and says how an actual object
// differs from it.
package desired

import (
	"context"
	"errors"
	"maps"
	"reflect"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Declaration is an object as the caller gave it, and what its wrappers say.
type Declaration struct {
	Value                   any
	Absent, Dropped, Retain bool
	Ignore, Resend, Reset   []string
	Contribute              bool
	RenamedFrom             string
	Rollout                 *Rollout
	Allow                   permit.Set
	After                   []ident.ID
}

// Object is one declared object, checked and in canonical form. It never changes
// once it is in a Set.
type Object struct {
	// ID is as the caller spelled it.
	ID, Folded ident.ID
	Kind       *kind.Kind
	Value      any

	// Absent objects are no longer wanted. Those that MustGo are a blocker if they
	// cannot, and the others are kept.
	Absent, MustGo bool
	Retain         bool
	// Implied objects were taken from the device, not declared.
	Implied   bool
	Ignore    schema.FieldSet
	Resend    []*schema.Field
	Allow     permit.Set
	After     []ident.ID
	Resetting schema.Resetting
	// Rollout has its defaults filled in.
	Rollout *Rollout
	// RenamedFrom is zero unless the object has had another key.
	RenamedFrom ident.ID
	// Contributes is true if the object is someone else's, but for the entries in Value.
	Contributes bool
	// Entries says of those that are on the device and not in Value whether they stay.
	// Any other stays only if the object is a contribution.
	Entries map[EntryID]bool
	// Lost are others' entries that an interrupted run took off the device. Backup has them.
	Lost   map[EntryID]bool
	Backup any
	// Remark, if set, gives the mark that the object should have, from the one that it has.
	Remark func(mark.Record) mark.Record
	// AnyOwner is true of an edit that is made whoever owns the object.
	AnyOwner bool
	// Undoes is set if Value is what a recorded run found.
	Undoes         *Undoing
	ignoredEntries []schema.Selector
	// controlled, unless nil, is Ignore with the fields that other objects set.
	controlled schema.FieldSet
	// A successor has the folded ID that it was declared with, and the reason why it is
	// new. Superseded objects are the earlier ones of its line.
	DeclaredAs ident.ID
	Reason     string
	Superseded bool
	// Faulty objects can be referred to, so that one fault is reported once.
	Faulty bool
	// BadWrapper is true if the fault is in Ignore, Resend or Reset.
	BadWrapper bool
}

// New checks one declaration. The object is nil only if it is of no usable kind.
func New(device *kind.Device, d Declaration) (*Object, error) {
	k := device.KindOf(reflect.TypeOf(d.Value))
	switch {
	case d.Value == nil:
		return nil, fault.Invalid("", "is nil")
	case k == nil:
		return nil, fault.Invalid("", "%T is not a kind of %s", d.Value, device.Name)
	case k.Load() != nil:
		return nil, fault.Invalid("", "the kind %s is faulty: %w", k.Name, k.Load())
	}
	value, listErr := k.Canonical(d.Value)
	o := &Object{
		ID: k.IDOf(value), Kind: k, Value: value,
		Absent: d.Absent || d.Dropped, MustGo: d.Absent, Retain: d.Retain, Allow: d.Allow, After: d.After, Contributes: d.Contribute,
	}
	o.Folded = device.Fold(o.ID)

	var resendErr error
	o.Resend, resendErr = k.Schema.Resendable(d.Resend, value)
	wrapperErr := errors.Join(o.takeIgnore(d.Ignore), resendErr, o.takeReset(d.Reset))
	o.BadWrapper = wrapperErr != nil
	errs := []error{wrapperErr, o.takeRollout(d.Rollout), o.takeFormerKey(device, d.RenamedFrom)}
	for _, id := range o.After {
		if device.Kind(id.Kind) == nil {
			errs = append(errs, fault.Invalid("after", "%s has no kind %q", device.Name, id.Kind))
		}
	}
	switch {
	case k.ReadOnly():
		errs = append(errs, errors.New("this kind can only be referred to"))
	case o.ID.Key == "":
		errs = append(errs, fault.Invalid("name", "is required"))
	case o.Contributes:
		errs = append(errs, listErr, o.takeContribution(device))
	case o.Absent && o.Retain:
		errs = append(errs, errors.New("cannot be both absent and retained"))
	case o.Absent && k.Marks == kind.MarkNowhere:
		errs = append(errs, errors.New("this kind is never deleted"))
	case !o.Absent:
		later := func(f *schema.Field) bool { return f.IsInput() || o.Ignore[f.Path] }
		errs = append(errs, listErr, k.Schema.Missing(value, later), k.Validate(value))
	}
	return o, errors.Join(errs...)
}

// Present reports whether o is listed as something that should exist. o may be nil.
func (o *Object) Present() bool { return o != nil && !o.Absent }

// With returns a copy of o that has another value.
func (o *Object) With(value any) *Object {
	other := *o
	other.Value = value
	return &other
}

// Without returns a copy of o that leaves a field to another object.
func (o *Object) Without(field string) *Object {
	other := *o
	other.controlled = schema.FieldSet{field: true}
	maps.Copy(other.controlled, o.unmanaged())
	return &other
}

func (o *Object) unmanaged() schema.FieldSet {
	if o.controlled != nil {
		return o.controlled
	}
	return o.Ignore
}

// Creation is what to create, before the kind's Prepare has seen it. The error
// names the required fields that are missing.
func (o *Object) Creation() (any, error) {
	k := o.Kind
	return k.WithAssignedID(k.Schema.Merge(k.Zero(), o.Value, nil), ""), k.Schema.Missing(o.Value, func(*schema.Field) bool { return false })
}

// Prepare is Creation with its inputs looked up on the device.
func (o *Object) Prepare(ctx context.Context, reading kind.Reading) (any, error) {
	creation, err := o.Creation()
	if err != nil || o.Kind.Prepare == nil {
		return creation, err
	}
	prepared, err := o.Kind.Prepare(ctx, kind.Resolve{Object: creation, Reading: reading, ResetUnlisted: o.Resetting.All})
	if err != nil {
		return creation, err
	}
	return prepared, nil
}

// Renaming is how an object differs from a successor with another ID.
func Renaming(from, to ident.ID) (changed schema.Differences) {
	for _, line := range []schema.Line{{Name: "kind", Old: from.Kind, New: to.Kind}, {Name: "name", Old: from.Key, New: to.Key}} {
		if line.Old != line.New {
			line.Path, line.Edit, line.Effect = line.Name, schema.Changed, schema.Effect{Replace: true}
			changed = append(changed, schema.Difference{Line: line})
		}
	}
	return changed
}
