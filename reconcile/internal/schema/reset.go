package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Resetting says which of the fields that a declaration leaves out go back to their
// defaults. The zero value picks none.
type Resetting struct {
	// All picks every field, and Fields those named and all below them.
	All    bool
	Fields FieldSet
	// Clear takes an unknown default to be zero.
	Clear bool
	// Parent, unless nil, is the object whose settings are the defaults.
	Parent any
}

// Any reports whether anything is picked.
func (r Resetting) Any() bool { return r.All || len(r.Fields) > 0 }

// Resettable checks that the fields can be returned to a default.
func (s *Schema) Resettable(paths []string, inherits bool) (FieldSet, error) {
	return s.checkedSet(paths, func(path string, f *Field) error {
		switch {
		case !f.changesInPlace():
			return fault.Invalid(path, "only a field that changes in place can be reset, and this one is %s", f.Class)
		case !inherits && !f.hasDefault() && !f.Contents:
			return fault.Invalid(path, "cannot be reset, as its default is not known; give the value")
		}
		return nil
	})
}

func (f *Field) changesInPlace() bool { return f.Class == Mutable || f.Class == Conditional }

func (f *Field) hasDefault() bool {
	return len(f.Defaults) > 0 || slices.ContainsFunc(f.Children, (*Field).hasDefault)
}

func (f *Field) hasCases() bool { return len(f.Defaults) > 0 && f.Defaults[0].when != nil }

// Reset returns goal with the picked fields at their defaults, where desired leaves
// them out and skip does not name them, and the paths at which that changes it.
func (s *Schema) Reset(goal, desired any, picked Resetting, skip FieldSet) (reset any, paths Paths) {
	r := resetter{Resetting: picked, skip: skip}
	reset = Edited(goal, func(v reflect.Value) {
		r.root = v
		top := place{v, reflect.ValueOf(desired), reflect.ValueOf(picked.Parent), "", picked.All}
		r.fields(s.Fields, top)
		// A default may depend on a field that is itself reset, and that on another.
		// Only a circle is longer than there are fields.
		r.dependent = true
		for range s.All {
			before := len(r.paths)
			if r.fields(s.Fields, top); len(r.paths) == before {
				break
			}
		}
	})
	return reset, r.paths
}

type resetter struct {
	Resetting
	skip FieldSet
	root reflect.Value
	// dependent picks the fields whose defaults have cases, or else the others.
	dependent bool
	paths     Paths
}

// place is one struct within the goal, and its counterparts. parent may be missing.
type place struct {
	goal, desired, parent reflect.Value
	prefix                string
	picked                bool
}

func (r *resetter) fields(fields []*Field, at place) {
	for _, f := range fields {
		have, want := f.Of(at.goal), f.Of(at.desired)
		if !f.Compared() || f.Secret || r.skip[f.Path] {
			continue
		}
		inner := place{prefix: at.prefix + f.Name, picked: at.picked || r.Fields[f.Path]}
		if at.parent.IsValid() {
			inner.parent = f.Of(at.parent)
		}
		if IsEmpty(have) && !f.overridesWithNone(inner.parent) {
			continue // what the device does not report is at its default
		}
		if inner.picked && f.changesInPlace() && (!f.manages(want) || f.Merged) {
			if value := r.defaultOf(f, at.goal, inner.parent); value.IsValid() {
				if f.hasCases() == r.dependent {
					r.set(f, have, want, value, inner.prefix)
				}
				continue
			}
		}
		r.descend(f, have, want, inner)
	}
}

// overridesWithNone reports whether the field, if it is empty, has been set so: it
// would otherwise show the value that it inherits. Only some types can say that.
func (f *Field) overridesWithNone(inherited reflect.Value) bool {
	return inherited.IsValid() && !IsEmpty(Deref(inherited)) && (f.pointer && f.Shape == Scalar || f.Optional && f.Shape != Scalar)
}

// WithOverrides returns object with nothing spelled out where parent has something.
func (s *Schema) WithOverrides(object, parent any) any {
	return Edited(object, func(v reflect.Value) {
		for _, f := range s.Fields {
			if f.changesInPlace() && !f.Secret && IsEmpty(f.Of(v)) && f.overridesWithNone(f.Of(reflect.ValueOf(parent))) {
				f.Of(v).Set(f.none())
			}
		}
	})
}

func (r *resetter) descend(f *Field, have, want reflect.Value, at place) {
	switch {
	case len(f.Children) == 0:
	case f.Shape == Block:
		if at.parent.IsValid() {
			at.parent = Deref(at.parent)
		}
		r.fields(f.Children, place{Deref(have), Deref(want), at.parent, at.prefix + ".", at.picked})
	case f.Shape == List && (len(f.keys) > 0 || f.Ordered):
		matches, _ := f.Pair(want, have)
		for i, match := range matches {
			if element := have.Index(i); match >= 0 {
				prefix := at.prefix + f.subscript(element, i) + "."
				r.fields(f.Children, place{goal: element, desired: want.Index(match), prefix: prefix, picked: at.picked})
			}
		}
	}
}

func (r *resetter) defaultOf(f *Field, within, inherited reflect.Value) reflect.Value {
	if inherited.IsValid() && !IsEmpty(inherited) && f.Shape != Block {
		return inherited
	}
	value := f.defaultIn(within, r.root)
	if !value.IsValid() && r.Clear && (f.Shape != Block || f.pointer) {
		return f.none()
	}
	return value
}

func (r *resetter) set(f *Field, have, want, value reflect.Value, path string) {
	switch {
	case f.Merged:
		for _, key := range sortedKeys(have) {
			if !want.MapIndex(key).IsValid() && !value.MapIndex(key).IsValid() {
				have.SetMapIndex(key, reflect.Value{})
				r.paths = append(r.paths, path+"["+key.String()+"]")
			}
		}
	case !(quickTest{}).field(f, have, value):
		have.Set(Clone(value))
		r.paths = append(r.paths, path)
	}
}

// Paths holds places in an object, as in members[web1:80].weight.
type Paths []string

// Cover reports whether path is one of them, or lies below one.
func (p Paths) Cover(path string) bool {
	return slices.ContainsFunc(p, func(above string) bool {
		rest, ok := strings.CutPrefix(path, above)
		return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
	})
}

// MarkResets flags the differences at paths.
func (ds Differences) MarkResets(paths Paths) {
	for i := range ds {
		d := &ds[i]
		d.Reset = paths.Cover(d.Path)
		if d.Reset {
			d.Old, d.New = inSeconds(d.from, d.Old), inSeconds(d.to, d.New)
		}
		if withItsBlock := d.Reset && !slices.Contains(paths, d.Path); withItsBlock && d.Edit == Changed && d.to.IsValid() && d.to.IsZero() {
			d.New = "(none)"
		}
	}
}

// inSeconds spells a duration as vendors' manuals give their defaults.
func inSeconds(v reflect.Value, text string) string {
	if v.IsValid() {
		if duration, ok := reflect.TypeAssert[time.Duration](Deref(v)); ok && duration%time.Second == 0 {
			return fmt.Sprintf("%ds", duration/time.Second)
		}
	}
	return text
}

// Resets lists the paths of the differences that are resets.
func (ds Differences) Resets() (paths Paths) {
	for _, d := range ds {
		if d.Reset {
			paths = append(paths, d.Path)
		}
	}
	return paths
}

// WithoutDefaults returns object without the fields that are at their defaults, and
// that mean the same when they are left out and reset. parent may be nil.
func (s *Schema) WithoutDefaults(object, parent any) any {
	r := resetter{root: reflect.ValueOf(object)}
	return Edited(object, func(v reflect.Value) { r.strip(s.Fields, v, r.root, reflect.ValueOf(parent)) })
}

// strip edits v. Conditions are tried on whole, which is v as it was.
func (r *resetter) strip(fields []*Field, v, whole, parent reflect.Value) {
	for _, f := range fields {
		value, inherited := f.Of(v), reflect.Value{}
		if parent.IsValid() && f.changesInPlace() {
			inherited = f.Of(parent)
		}
		if !f.Compared() || IsEmpty(value) {
			continue
		}
		usual := r.defaultOf(f, whole, inherited)
		switch {
		case usual.IsValid() && !f.Always && !f.Contents && !f.Required && (quickTest{}).field(f, value, usual):
			value.SetZero()
		case len(f.Children) == 0:
		case f.Shape == Block:
			if inherited.IsValid() {
				inherited = Deref(inherited)
			}
			r.strip(f.Children, Deref(value), Deref(f.Of(whole)), inherited)
			if Deref(value).IsZero() && !usual.IsValid() && !f.Always && !f.Required {
				value.SetZero()
			}
		case f.Shape == List && (len(f.keys) > 0 || f.Ordered):
			for i := range value.Len() {
				r.strip(f.Children, value.Index(i), f.Of(whole).Index(i), reflect.Value{})
			}
		}
	}
}

// FromBare reports whether the difference starts from what a bare object could have:
// nothing, or one of the field's defaults.
func (d Difference) FromBare() bool {
	if d.Edit == Added || IsEmpty(Deref(d.from)) {
		return true
	}
	return d.from.Type() == d.Field.Type && slices.ContainsFunc(d.Field.Defaults, func(usual Default) bool {
		return usual.value.IsValid() && (quickTest{}).field(d.Field, d.from, usual.value)
	})
}
