package netscaler

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// codec converts between the struct T and rows, as T's tags say.
type codec[T any] struct {
	fields []*wireField
	// err is a fault in the tags. It is reported with every validation.
	err error
}

func newCodec[T any]() codec[T] {
	described, err := reconcile.Fields[T]()
	c := codec[T]{err: err}
	for _, d := range described {
		member, _ := reflect.TypeFor[T]().FieldByName(d.GoName)
		if tag := member.Tag.Get("nitro"); tag != "-" {
			f, err := newWireField(d, member.Index[0], tag)
			c.fields, c.err = append(c.fields, f), errors.Join(c.err, err)
		}
	}
	return c
}

func (c codec[T]) field(wireName string) *wireField {
	if i := slices.IndexFunc(c.fields, func(f *wireField) bool { return f.wire == wireName }); i >= 0 {
		return c.fields[i]
	}
	return nil
}

func (c codec[T]) decode(r row) (object T, err error) {
	v := reflect.ValueOf(&object).Elem()
	for _, f := range c.fields {
		if f.isInput() {
			continue
		}
		if err := f.decode(r, v.Field(f.index)); err != nil {
			return object, fmt.Errorf("the reply's %s: %w", f.read, err)
		}
	}
	return object, nil
}

// pick encodes those of the accepted fields that have a value.
func (c codec[T]) pick(object T, accept func(*wireField) bool) row {
	r, v := row{}, reflect.ValueOf(object)
	for _, f := range c.fields {
		if value := v.Field(f.index); accept(f) && f.given(value) {
			f.encode(r, reflect.Indirect(value))
		}
	}
	return r
}

// creation is the body of a create or a bind.
func (c codec[T]) creation(object T) row {
	return c.pick(object, func(f *wireField) bool { return f.Class != reconcile.ReadOnly && !f.drain })
}

// identity is what names object in an update or a delete.
func (c codec[T]) identity(object T) row {
	return c.pick(object, func(f *wireField) bool { return f.Class == reconcile.Key || f.selects })
}

// revision is what turns one version of an object into another.
type revision struct {
	// set goes in a PUT, and unset in the action of that name.
	set, unset row
	// action is "enable", "disable" or empty, and drain its arguments.
	action string
	drain  row
}

// revise compares two complete objects. resent picks write-only fields by name.
func (c codec[T]) revise(current, desired T, resent func(...string) bool) revision {
	r := revision{set: row{}, unset: row{}}
	from, to := reflect.ValueOf(current), reflect.ValueOf(desired)
	for _, f := range c.fields {
		have, want := plain(from.Field(f.index)), plain(to.Field(f.index))
		switch {
		case f.Class == reconcile.WriteOnly && !f.drain && resent != nil && resent(f.Name):
			f.encode(r.set, want)
		case f.Class != reconcile.Mutable && f.Class != reconcile.Conditional, sameValue(have, want):
		case f.switches && State(want.String()) == Disabled:
			r.action, r.drain = "disable", c.pick(desired, func(f *wireField) bool { return f.drain })
		case f.switches:
			r.action = "enable"
		case !f.clears(want):
			f.encode(r.set, want)
			r.set = r.set.with(c.pick(desired, func(other *wireField) bool { return other.wire == f.needs }))
		case !f.noUnset:
			r.unset[f.wire] = true
		case f.blank != "":
			r.set[f.wire] = f.blank
		}
	}
	return r
}

// schedule adds the revision to a script. Its calls go to resource, with identity.
func (r revision) schedule(s *script, at stage, subject, resource string, identity row) {
	if len(r.set) > 0 {
		s.call(at, subject, set(resource, identity.with(r.set)))
	}
	if len(r.unset) > 0 {
		s.call(max(at, stageSettle), subject, act(resource, "unset", identity.with(r.unset)))
	}
}

// scheduleSwitch adds the change of state, if there is one.
func (r revision) scheduleSwitch(s *script, subject, resource string, identity row) {
	switch r.action {
	case "enable":
		s.call(stageEnable, subject, act(resource, r.action, identity))
	case "disable":
		s.call(stageDisable, subject, act(resource, r.action, identity.with(r.drain)))
	}
}

// respell gives addresses and placeholders their one spelling.
func (c codec[T]) respell(object *T) {
	v := reflect.ValueOf(object).Elem()
	for _, f := range c.fields {
		if text := reflect.Indirect(v.Field(f.index)); text.Kind() == reflect.String && text.Len() > 0 {
			text.SetString(f.respell(text.String()))
		}
	}
}

// validate checks each value against its tag. Faults are filed under prefix.
func (c codec[T]) validate(object T, prefix string) error {
	errs, v := []error{c.err}, reflect.ValueOf(object)
	for _, f := range c.fields {
		if value := v.Field(f.index); f.Class != reconcile.ReadOnly && f.given(value) {
			if err := f.check(reflect.Indirect(value)); err != nil {
				errs = append(errs, reconcile.Invalid(prefix+f.Name, "%w", err))
			}
		}
	}
	return errors.Join(errs...)
}

// label names a list element by its key.
func (c codec[T]) label(element T) string {
	identity := c.identity(element)
	var parts []string
	for _, f := range c.fields {
		if value, ok := identity[f.wire]; value == true {
			parts = append(parts, f.wire)
		} else if ok {
			parts = append(parts, identity.text(f.wire))
		}
	}
	return strings.Join(parts, ":")
}

// plain looks through a pointer, taking nil for the zero value.
func plain(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return reflect.Zero(v.Type().Elem())
	}
	return reflect.Indirect(v)
}

func sameValue(a, b reflect.Value) bool {
	if list, ok := a.Interface().([]string); ok {
		return slices.Equal(list, b.Interface().([]string))
	}
	return a.Equal(b)
}
