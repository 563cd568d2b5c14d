// Package schema reads a struct's tags, and by them compares, merges and
// normalises its values.
package schema

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// Class says what a difference in a field leads to.
type Class string

// The classes, spelled as reconcile.Class spells them.
const (
	Key         Class = "key"
	Mutable     Class = "mutable"
	Immutable   Class = "immutable"
	Conditional Class = "conditional"
	CreateOnly  Class = "create-only"
	WriteOnly   Class = "write-only"
	ReadOnly    Class = "read-only"
)

// Shape is what a field holds.
type Shape int

// The shapes. A value such as a time, which is not looked into, is a Scalar.
const (
	Scalar Shape = iota
	Block
	List
	Map
)

// Field is what the tags say about one field. reconcile.Field documents the
// members that it repeats.
type Field struct {
	Name, Path, GoName string
	Type               reflect.Type
	Class              Class
	Index              []int
	Tag                reflect.StructTag

	Secret, Required, Always, Optional, Merged, Ordered, Dangling, Assigned, Shared, Unique, Uninherited bool

	Contents   bool
	References []string
	Values     []string
	Defaults   []Default

	Shape Shape
	// IsID is true of the identifier that the server assigns.
	IsID     bool
	Parent   *Field
	Children []*Field

	pointer, fold, noIgnore bool
	// nilDiffers is set where a nil pointer is not the same as one to zero.
	nilDiffers bool
	// keys are the children that identify a list's elements.
	keys []*Field
	// refers is true if this field or one below it is a reference.
	refers bool
	// enumerates and lists say the same of enumerations and of lists.
	enumerates, lists bool
}

// Schema describes a struct type. It never changes.
type Schema struct {
	Type   reflect.Type
	Fields []*Field
	// All has the fields at every depth, children before their parent.
	All    []*Field
	byPath map[string]*Field
	comparer
}

// Of returns the field's value within parent.
func (f *Field) Of(parent reflect.Value) reflect.Value {
	if len(f.Index) == 1 {
		return parent.Field(f.Index[0])
	}
	return parent.FieldByIndex(f.Index)
}

// Compared reports whether a difference in the field counts.
func (f *Field) Compared() bool {
	return f.Class == Mutable || f.Class == Immutable || f.Class == Conditional
}

// IsInput reports whether the field is sent but cannot be read back.
func (f *Field) IsInput() bool { return f.Class == CreateOnly || f.Class == WriteOnly }

// HasNamedEntries reports whether the field is a top-level map, or such a list whose
// entries are told apart by something other than their place.
func (f *Field) HasNamedEntries() bool {
	return f.Parent == nil && (f.Shape == Map || f.Shape == List && !f.positional())
}

// positional reports whether a list's elements are paired by their place.
func (f *Field) positional() bool { return f.Ordered && len(f.Children) > 0 && len(f.keys) == 0 }

// manages reports whether the caller, by giving desired, has a say in the field.
func (f *Field) manages(desired reflect.Value) bool {
	switch {
	case f.Always, f.Contents:
		return true
	case f.pointer, f.Optional && f.Shape != Scalar:
		return !desired.IsNil()
	}
	return f.Shape == Block || !IsEmpty(desired)
}

// rebinds reports whether an immutable field belongs to an element that can be
// removed and added again, sparing the object.
func (f *Field) rebinds() bool {
	for p := f.Parent; p != nil; p = p.Parent {
		if p.Shape == List && p.Class != Immutable && len(p.keys) > 0 {
			return true
		}
	}
	return false
}

// Under reports whether path is parent or lies below it.
func Under(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.')
}

// Walk calls visit for each field of v, and descends into blocks and lists where
// it returns true.
func Walk(fields []*Field, v reflect.Value, visit func(*Field, reflect.Value) bool) {
	for _, f := range fields {
		value := f.Of(v)
		if visit(f, value) && len(f.Children) > 0 {
			f.eachStruct(value, func(inner reflect.Value) { Walk(f.Children, inner, visit) })
		}
	}
}

// eachStruct visits the block, or the list elements, that value holds.
func (f *Field) eachStruct(value reflect.Value, visit func(reflect.Value)) {
	one := func(v reflect.Value) {
		if inner := reflect.Indirect(v); inner.IsValid() {
			visit(inner)
		}
	}
	switch f.Shape {
	case Block:
		one(value)
	case List:
		for i := range value.Len() {
			one(value.Index(i))
		}
	case Scalar, Map:
	}
}

// Field finds a field by its dotted name.
func (s *Schema) Field(path string) (*Field, error) {
	if f := s.byPath[path]; f != nil {
		return f, nil
	}
	for _, known := range slices.Sorted(maps.Keys(s.byPath)) {
		if strings.EqualFold(known, path) || s.byPath[known].GoName == path {
			return nil, fault.Invalid(path, "no such field; did you mean %q?", known)
		}
	}
	return nil, fault.Invalid(path, "no such field; choose from %s", strings.Join(lists.Map(s.Fields, func(f *Field) string { return f.Name }), ", "))
}
