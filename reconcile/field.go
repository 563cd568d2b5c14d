package reconcile

import (
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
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
	Secret, Required, Always, Optional, Merged, Ordered, Dangling, Assigned, Shared, Unique, Uninherited, ID bool

	// Contents is true for a list, map or reference where nil means none.
	Contents bool
	// References lists the kinds that the field can refer to.
	References []string
	// Values lists the known values of an enumeration.
	Values []string
	// Defaults are the cases of the default tag, of which the first that holds counts.
	// If none does, the default is unknown.
	Defaults []Default
	// Fields describes a nested struct, or the elements of a list of structs.
	Fields []Field
}

// Default is one case of a field's default.
type Default struct {
	// Value is as the tag spells it: "" is zero or none, and "?" is unknown.
	Value string
	// The case holds if Field has one of the values In, or if Field is empty.
	Field string
	In    []string
}

// EntryKey gives the key of a list's entry as a plan prints it, such as "web1:80".
func EntryKey(entry any) string { return schema.KeyOf(entry) }

// Fields describes the struct type T. It fails on a malformed tag.
func Fields[T any]() ([]Field, error) { return FieldsOf(reflect.TypeFor[T]()) }

// FieldsOf is [Fields] for a type that is known only at run time.
func FieldsOf(t reflect.Type) ([]Field, error) {
	s, err := schema.Of(t)
	return publicFields(s.Fields), publicError(err)
}

func publicFields(fields []*schema.Field) []Field {
	if len(fields) == 0 {
		return nil
	}
	return lists.Map(fields, func(f *schema.Field) Field {
		var defaults []Default
		for _, d := range f.Defaults {
			defaults = append(defaults, Default{Value: d.Text, Field: d.When, In: slices.Clone(d.In)})
		}
		return Field{
			Name: f.Name, Path: f.Path, GoName: f.GoName, Type: f.Type, Class: Class(f.Class), Index: slices.Clone(f.Index), Tag: f.Tag,
			Secret: f.Secret, Required: f.Required, Always: f.Always, Optional: f.Optional, Merged: f.Merged,
			Ordered: f.Ordered, Dangling: f.Dangling, Assigned: f.Assigned, Contents: f.Contents, Shared: f.Shared, Unique: f.Unique, Uninherited: f.Uninherited, ID: f.IsID, Defaults: defaults,
			References: slices.Clone(f.References), Values: slices.Clone(f.Values), Fields: publicFields(f.Children),
		}
	})
}

// Reference is one value of a field tagged ref, in canonical form.
type Reference struct {
	// Kinds are those that the tag names.
	Kinds []string
	Key   string
}
