package resource

import (
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// fields describes an object or a list's element, and gives the bodies of its calls.
type fields codec.Fields

// decode gives a new value of type t.
func (fs fields) decode(t reflect.Type, raw api.Row) (reflect.Value, error) {
	v := reflect.New(t).Elem()
	return v, codec.Fields(fs).Decode(raw, v)
}

// pick encodes those of the accepted fields that have a value.
func (fs fields) pick(v reflect.Value, accept func(*codec.Field) bool) api.Row {
	return codec.Fields(fs).EncodeOnly(v, func(f *codec.Field) bool {
		value := f.Of(v)
		return accept(f) && (f.Send || !value.IsZero() && !clears(f, reflect.Indirect(value)))
	})
}

// creation is the body of a create or a bind.
func (fs fields) creation(v reflect.Value) api.Row {
	return fs.pick(v, func(f *codec.Field) bool { return !f.Has("drain") && !f.Has("later") })
}

// identity is what names v in an update or a delete.
func (fs fields) identity(v reflect.Value) api.Row {
	return fs.pick(v, func(f *codec.Field) bool { return f.Class == reconcile.Key || f.Has("selects") })
}

// label names a list element by its key.
func (fs fields) label(element reflect.Value) string {
	key := fs.pick(element, func(f *codec.Field) bool { return f.Class == reconcile.Key })
	var parts []string
	for _, f := range fs {
		if value, ok := key[f.Wire]; value == true {
			parts = append(parts, f.Wire)
		} else if ok {
			parts = append(parts, key.Text(f.Wire))
		}
	}
	return strings.Join(parts, ":")
}

// overlay gives base with the fields that top has a value for, down through blocks.
func (fs fields) overlay(base, top reflect.Value) reflect.Value {
	v := reflect.New(base.Type()).Elem()
	v.Set(base)
	for _, f := range fs {
		switch value := f.Of(top); {
		case value.IsZero():
		case f.Has("block") && !f.Of(base).IsNil():
			f.Of(v).Set(fields(f.Children).overlay(f.Of(base).Elem(), value.Elem()).Addr())
		default:
			f.Of(v).Set(value)
		}
	}
	return v
}

// alignUsual leaves out of desired each default that actual leaves out.
func (fs fields) alignUsual(actual, desired reflect.Value) {
	for _, f := range fs {
		switch have, want := f.Of(actual), f.Of(desired); {
		case want.IsZero():
		case f.Has("block"):
			fields(f.Children).alignUsual(codec.OrZero(have), want.Elem())
		case f.Has("usual") && have.IsZero():
			if text, _ := codec.Text(f.Encode(want)); isUsual(f, text) {
				want.SetZero()
			}
		}
	}
}

// Update is what turns one version of an object into another.
type Update struct {
	// Set goes in a PUT, and Unset in the action of that name.
	Set, Unset api.Row
	// action is "enable", "disable" or empty, and drain its arguments.
	action string
	drain  api.Row
}

// asked is what the differences say of a field beyond its value.
type asked []reconcile.Difference

func (a asked) resends(f *codec.Field) bool {
	return slices.ContainsFunc(a, func(d reconcile.Difference) bool { return d.Field == f.Path })
}

func (a asked) resets(f *codec.Field) bool {
	return slices.ContainsFunc(a, func(d reconcile.Difference) bool { return d.Reset && d.Field == f.Path })
}

// within narrows a list's differences to those of one element.
func (a asked) within(list *codec.Field, element reflect.Value) asked {
	path := strings.ToLower(list.Name + "[" + reconcile.EntryKey(element.Interface()) + "].")
	return slices.DeleteFunc(slices.Clone(a), func(d reconcile.Difference) bool { return d.Reset && !strings.Contains(strings.ToLower(d.Path), path) })
}

// update compares two complete objects.
func (fs fields) update(from, to reflect.Value, is asked) Update {
	u := Update{Set: api.Row{}, Unset: api.Row{}}
	for _, f := range fs {
		switch want := codec.OrZero(f.Of(to)); {
		case !f.Sent():
		case f.Class == reconcile.WriteOnly && !f.Has("drain") && is.resends(f):
			f.Write(want, u.Set)
		case f.Class != reconcile.Mutable && f.Class != reconcile.Conditional, f.Same(f.Of(from), want):
		case f.Has("switches") && want.String() == disabled:
			u.action, u.drain = "disable", fs.pick(to, func(f *codec.Field) bool { return f.Has("drain") })
		case f.Has("switches"):
			u.action = "enable"
		case is.resets(f) && !f.Has("nounset") && !f.Has("coupled"):
			u.Unset[f.Wire] = true
		case !clears(f, want) && !isUnsendableDefault(f, want):
			f.Write(want, u.Set)
			u.Set = u.Set.With(fs.pick(to, func(other *codec.Field) bool { return other.Wire == f.Word("needs") }))
		case !f.Has("nounset"):
			u.Unset[f.Wire] = true
		case f.Blank != "":
			u.Set[f.Wire] = f.Blank
		}
	}
	return u
}

// repeated gives the fields that every update must hold.
func (fs fields) repeated(v reflect.Value) api.Row {
	return fs.pick(v, func(f *codec.Field) bool { return f.Has("repeated") })
}

// schedule adds the update to a batch. Its calls go to resource, with identity.
func (u Update) schedule(b *api.Batch, at api.Stage, subject, resource string, identity api.Row) {
	if len(u.Set) > 0 {
		b.Call(at, subject, api.Set(resource, identity.With(u.Set)))
	}
	if len(u.Unset) > 0 {
		b.Call(max(at, api.StageSettle), subject, api.Act(resource, "unset", identity.With(u.Unset)))
	}
}

// scheduleSwitch adds the change of state, if there is one.
func (u Update) scheduleSwitch(b *api.Batch, subject, resource string, identity api.Row) {
	switch u.action {
	case "enable":
		b.Call(api.StageEnable, subject, api.Act(resource, u.action, identity))
	case "disable":
		b.Call(api.StageDisable, subject, api.Act(resource, u.action, identity.With(u.drain)))
	}
}
