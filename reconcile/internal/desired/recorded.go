package desired

import (
	"reflect"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Exact makes a declaration of a copy that was read from the device, so that what it
// lacks is cleared.
var Exact = schema.Resetting{All: true, Clear: true}

// Undoing is what a recorded run did to an object that is to be put back.
type Undoing struct {
	// After is nil if the run deleted the object. Unless it was ReadBack, it is what
	// the run set out to write.
	After    any
	ReadBack bool
	// Interrupts is true if the run or its undoing can, when cut, leave the object
	// missing or incomplete.
	Interrupts bool
	// Replaces is true if either may detach what uses the object.
	Replaces bool
}

// Sides gives an object that is undone as it was before the run and after it, as far
// as it existed.
func (o *Object) Sides() (sides []*Object) {
	if o.Present() {
		sides = append(sides, o)
	}
	if o.Undoes.After != nil {
		after := o.With(o.Undoes.After)
		if after.Resetting = (schema.Resetting{}); o.Undoes.ReadBack {
			after.Resetting = Exact
		}
		sides = append(sides, after)
	}
	return sides
}

// Untouched declares an object as it is, and manages none of its fields.
func Untouched(k *kind.Kind, id, folded ident.ID, value any) *Object {
	o := &Object{ID: id, Folded: folded, Kind: k, Value: value, AnyOwner: true}
	o.manageOnly(func(*schema.Field) bool { return false })
	return o
}

// EmptyContribution withdraws the owner's entries from an object.
func EmptyContribution(k *kind.Kind, id, folded ident.ID, value any) *Object {
	o := &Object{ID: id, Folded: folded, Kind: k, Value: k.KeysOnly(value), Contributes: true}
	o.manageOnly(func(f *schema.Field) bool { return f.Shared })
	return o
}

// Edit narrows o, which is an edited copy of original, to what the edit has changed.
func (o *Object) Edit(original any) {
	differs := func(f *schema.Field) bool {
		return !reflect.DeepEqual(f.Of(reflect.ValueOf(original)).Interface(), f.Of(reflect.ValueOf(o.Value)).Interface())
	}
	o.AnyOwner, o.Resetting = true, Exact
	o.manageOnly(differs)
	for _, f := range o.Kind.Schema.All {
		if f.Class == schema.WriteOnly && o.Kind.Schema.Gives(o.Value, func(given *schema.Field) bool { return given == f }) {
			o.Resend = append(o.Resend, f)
		}
	}
}

// manageOnly leaves alone the top-level fields that pick does not accept.
func (o *Object) manageOnly(pick func(*schema.Field) bool) {
	o.controlled = schema.FieldSet{}
	for path := range o.Ignore {
		o.controlled[path] = true
	}
	for _, f := range o.Kind.Schema.Fields {
		if f.Class != schema.Key && !pick(f) {
			o.controlled[f.Path] = true
		}
	}
}

// LeaveSecrets is for an object from a record, which lacks them.
func (o *Object) LeaveSecrets() {
	for _, f := range o.Kind.Schema.All {
		if f.Secret && f.Compared() {
			*o = *o.Without(f.Path)
		}
	}
}

// LeaveImmutables is for an object that a recorded run did not replace. If such a field
// has changed, the device did that by itself.
func (o *Object) LeaveImmutables() {
	for _, f := range o.Kind.Schema.All {
		if f.Class == schema.Immutable && !f.InList() {
			*o = *o.Without(f.Path)
		}
	}
}
