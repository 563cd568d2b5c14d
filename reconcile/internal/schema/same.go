package schema

import (
	"reflect"
	"strings"
)

// quickTest spares go-cmp the objects and fields that are plainly equal, which in
// most plans is nearly all. Where it says no, they may be equal still.
type quickTest struct {
	// managedOnly passes over what the second value leaves out or ignore names.
	managedOnly bool
	ignore      FieldSet
}

func (q quickTest) fields(fields []*Field, a, b reflect.Value) bool {
	for _, f := range fields {
		if !f.Compared() || len(q.ignore) > 0 && q.ignore[f.Path] {
			continue
		}
		if wanted := f.Of(b); (!q.managedOnly || f.manages(wanted)) && !q.field(f, f.Of(a), wanted) {
			return false
		}
	}
	return true
}

func (q quickTest) field(f *Field, a, b reflect.Value) bool {
	switch f.Shape {
	case List:
		if a.Len() != b.Len() {
			return false
		}
		for i := range a.Len() {
			if !q.element(f, a.Index(i), b.Index(i)) {
				return false
			}
		}
		return true
	case Map:
		if a.Len() != b.Len() && (!f.Merged || !q.managedOnly) {
			return false
		}
		for key, wanted := range b.Seq2() {
			if entry := a.MapIndex(key); !entry.IsValid() || f.holds(entry) != f.holds(wanted) || !q.value(f, entry, wanted) {
				return false
			}
		}
		return true
	default:
		return (!f.nilDiffers || a.IsNil() == b.IsNil()) && q.value(f, a, b)
	}
}

func (q quickTest) element(f *Field, a, b reflect.Value) bool {
	if len(f.keys) == 0 && !f.Ordered {
		q = quickTest{} // all of such an element is its identity
	}
	for _, key := range f.keys {
		if !q.field(key, key.Of(Deref(a)), key.Of(Deref(b))) {
			return false
		}
	}
	return q.value(f, a, b)
}

// value compares one value, block, element or entry of the field.
func (q quickTest) value(f *Field, a, b reflect.Value) bool {
	a, b = Deref(a), Deref(b)
	switch {
	case len(f.Children) > 0:
		return q.fields(f.Children, a, b)
	case a.Kind() == reflect.String:
		return a.String() == b.String() || f.fold && strings.EqualFold(a.String(), b.String())
	case a.Kind() == reflect.Bool, a.CanInt(), a.CanUint():
		return a.Equal(b)
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}
