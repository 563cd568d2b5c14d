package reconcile

import (
	"reflect"
	"slices"
	"strings"
)

// Class says what a difference in a field leads to.
type Class string

// The classes. The package comment describes each under its tag.
const (
	Key         Class = "key"
	Mutable     Class = "mutable"
	Immutable   Class = "immutable"
	Conditional Class = "conditional"
	CreateOnly  Class = "create-only"
	WriteOnly   Class = "write-only"
	ReadOnly    Class = "read-only"
)

// Field is what a struct's tags say about one field.
type Field struct {
	// Name is the JSON name; Path joins it to its parents' with dots.
	Name, Path string
	// GoName is the struct field's name, and Type its type.
	GoName string
	Type   reflect.Type
	Class  Class
	// Index finds the field in its parent, for [reflect.Value.FieldByIndex]. Tag is
	// its whole struct tag, where a vendor can keep keys of its own.
	Index []int
	Tag   reflect.StructTag

	// These repeat the tags of the same names.
	Secret, Required, Always, Optional, Merged, Ordered, Dangling, Assigned bool

	// Contents is true for a list, map or reference where nil means none.
	Contents bool
	// References lists the kinds that the field can refer to.
	References []string
	// Values lists the known values of an enumeration.
	Values []string
	// Fields describes a nested struct, or the elements of a list of structs.
	Fields []Field
}

// Fields describes the struct type T. It fails on a malformed tag.
func Fields[T any]() ([]Field, error) { return FieldsOf(reflect.TypeFor[T]()) }

// FieldsOf is [Fields] for a type that is known only at run time.
func FieldsOf(t reflect.Type) ([]Field, error) {
	s, err := parseSchema(t)
	return describe(s.fields), err
}

func describe(fields []*field) []Field {
	var described []Field
	for _, f := range fields {
		d := f.Field
		d.Index = slices.Clone(f.index)
		d.References, d.Values, d.Fields = slices.Clone(d.References), slices.Clone(d.Values), describe(f.children)
		described = append(described, d)
	}
	return described
}

type shape int

const (
	scalarShape shape = iota
	structShape
	listShape
	mapShape
)

type field struct {
	Field
	index    []int
	shape    shape
	pointer  bool
	fold     bool
	isID     bool
	noIgnore bool
	parent   *field
	children []*field
	// keys are the children that identify a list's elements.
	keys []*field
	// refers is true if this field or one below it is a reference.
	refers bool
}

type schema struct {
	fields []*field
	byPath map[string]*field
}

func (f *field) of(parent reflect.Value) reflect.Value { return parent.FieldByIndex(f.index) }

func (f *field) compared() bool {
	return f.Class == Mutable || f.Class == Immutable || f.Class == Conditional
}

func (f *field) isInput() bool { return f.Class == CreateOnly || f.Class == WriteOnly }

// positional reports whether a list's elements are paired by their place.
func (f *field) positional() bool { return f.Ordered && len(f.children) > 0 && len(f.keys) == 0 }

// manages reports whether the caller, by giving desired, has a say in the field.
func (f *field) manages(desired reflect.Value) bool {
	switch {
	case f.Always, f.Contents:
		return true
	case f.pointer, f.Optional && f.shape != scalarShape:
		return !desired.IsNil()
	}
	return f.shape == structShape || !isEmpty(desired)
}

// rebinds reports whether an immutable field belongs to an element that can be
// removed and added again, sparing the object.
func (f *field) rebinds() bool {
	for p := f.parent; p != nil; p = p.parent {
		if p.shape == listShape && p.Class != Immutable && len(p.keys) > 0 {
			return true
		}
	}
	return false
}

// under reports whether path is parent or lies below it.
func under(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.')
}

// walk calls visit for each field of v, and descends where it returns true.
func walk(fields []*field, v reflect.Value, visit func(*field, reflect.Value) bool) {
	for _, f := range fields {
		value := f.of(v)
		if !visit(f, value) || len(f.children) == 0 {
			continue
		}
		if f.shape == listShape {
			for i := range value.Len() {
				walk(f.children, value.Index(i), visit)
			}
		} else if inner := reflect.Indirect(value); inner.IsValid() {
			walk(f.children, inner, visit)
		}
	}
}
