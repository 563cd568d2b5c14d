package tfprovider

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// rewrite replaces the attributes that a test picks, at any depth of a Terraform value.
type rewrite struct {
	picks func(*attribute) bool
	// with is given the attribute's field in the device's copy, which may be missing.
	with func(a *attribute, value tftypes.Value, actual reflect.Value) tftypes.Value
}

var (
	// withoutWriteOnly is a configuration as a plan or a state may hold it.
	withoutWriteOnly = rewrite{(*attribute).isWriteOnly, func(_ *attribute, value tftypes.Value, _ reflect.Value) tftypes.Value {
		return null(value.Type())
	}}
	// withUnknowns leaves to the apply what the device reports or assigns.
	withUnknowns = rewrite{isComputed, func(_ *attribute, value tftypes.Value, _ reflect.Value) tftypes.Value {
		if value.IsNull() {
			return unknown(value.Type())
		}
		return value
	}}
	// withUnknownsFilled finishes what withUnknowns began.
	withUnknownsFilled = rewrite{isComputed, func(a *attribute, value tftypes.Value, actual reflect.Value) tftypes.Value {
		if value.IsKnown() {
			return value
		}
		return a.encodeField(actual, value.Type())
	}}
	// withComputed takes from the device all that it reports, and what it has assigned.
	withComputed = rewrite{isComputed, func(a *attribute, value tftypes.Value, actual reflect.Value) tftypes.Value {
		if !a.isReadOnly() && !value.IsNull() {
			return value
		}
		return a.encodeField(actual, value.Type())
	}}
)

func isComputed(a *attribute) bool { return a.isReadOnly() || a.isAssigned() }

// object rewrites all of an object. actual is the struct, or is invalid.
func (r rewrite) object(as attributes, value tftypes.Value, actual reflect.Value) tftypes.Value {
	entries := parts(value)
	if entries == nil {
		return value
	}
	for _, a := range as {
		entries[a.name] = r.attribute(a, entries[a.name], a.of(actual))
	}
	return tftypes.NewValue(value.Type(), entries)
}

func (r rewrite) attribute(a *attribute, value tftypes.Value, actual reflect.Value) tftypes.Value {
	if r.picks(a) {
		return r.with(a, value, actual)
	}
	if !a.children.hold(r.picks) {
		return value
	}
	return r.below(a, value, bare(actual))
}

func (r rewrite) below(a *attribute, value tftypes.Value, actual reflect.Value) tftypes.Value {
	if !isGiven(value) {
		return value
	}
	if _, isList := value.Type().(tftypes.List); !isList {
		return r.object(a.children, value, actual)
	}
	list := elements(value)
	counterparts := make([]reflect.Value, len(list))
	if actual.IsValid() {
		if declared := reflect.New(actual.Type()).Elem(); a.decode(value, declared) == nil {
			counterparts = a.counterparts(declared, actual)
		}
	}
	for i := range list {
		list[i] = r.object(a.children, list[i], counterparts[i])
	}
	return tftypes.NewValue(value.Type(), list)
}
