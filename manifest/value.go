package manifest

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// Value is YAML or JSON that is parsed and not yet read as any type: a single
// value, a list or a mapping. The zero Value is null.
type Value struct {
	node *yaml.Node
	// file is where the value was written, if it was.
	file string
}

// Text is a single value. Where it is used decides its type, so "80" can be a port.
func Text(text string) Value {
	return Value{node: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}}
}

// ValueOf converts Go's texts, numbers, bools and durations, and slices and maps of them.
func ValueOf(value any) (Value, error) {
	var n yaml.Node
	if err := n.Encode(value); err != nil {
		return Value{}, err
	}
	return Value{node: &n}, nil
}

// ReadValue parses a source of one document, as leniently as a manifest and
// within the same limits.
func ReadValue(source Source) (Value, error) {
	r := Decoder{}.newReader()
	documents := r.documents(source)
	if len(documents) > 1 {
		r.fail(documents[1], "", errors.New("expected one document, found a second"))
	}
	if err := r.err(); err != nil {
		return Value{}, err
	}
	return Value{documents[0], source.Name}, nil
}

// Position is where v was written.
func (v Value) Position() Position { return Position{v.file, v.orNull().Line} }

func (v Value) orNull() *yaml.Node {
	if v.node == nil {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	}
	return resolved(v.node)
}

// DecodeValue reads v into what into points to, by the rules for an object's
// fields. It is for the files that go with manifests, such as an estate's.
//
// A struct's fields are those with a tag such as manifest:"password,secret,required",
// and its keys that start with x- are ignored. A list of one may be written as that
// one. A field of type [Value] takes anything. Faults are joined [Error] values.
func (d Decoder) DecodeValue(v Value, into any) error {
	target := reflect.ValueOf(into)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return reconcile.Invalid("", "cannot decode into %T, which is no pointer", into)
	}
	r := d.newReader()
	r.file, r.settings = v.file, true
	r.value(v.orNull(), taggedField(target.Type().Elem(), ""), target.Elem())
	return r.err()
}

// taggedField describes a value of type t that is no object's field, and stands at path.
func taggedField(t reflect.Type, path string) *field {
	prefix := strings.TrimPrefix(path+".", ".")
	return newLayout(t, []reconcile.Field{{Path: path, Type: t, Fields: taggedFields(t, prefix)}}).fields[0]
}

// taggedFields describes the struct that t is, or is a list of.
func taggedFields(t reflect.Type, prefix string) (fields []reconcile.Field) {
	if t = fieldform.Bare(t); fieldform.Of(t) == fieldform.List {
		t = fieldform.Bare(t.Elem())
	}
	if fieldform.Of(t) != fieldform.Block {
		return nil
	}
	for _, member := range reflect.VisibleFields(t) {
		if words := strings.Split(member.Tag.Get("manifest"), ","); words[0] != "" && member.IsExported() {
			fields = append(fields, reconcile.Field{
				Name: words[0], Path: prefix + words[0], Type: member.Type, Index: member.Index, Tag: member.Tag, Class: reconcile.Mutable,
				Secret: slices.Contains(words[1:], "secret"), Required: slices.Contains(words[1:], "required"),
				Fields: taggedFields(member.Type, prefix+words[0]+"."),
			})
		}
	}
	return fields
}

// requireSettings reports the required fields that the block n lacks.
func (r *reader) requireSettings(n *yaml.Node, entries entries, l *layout) {
	for _, f := range l.fields {
		value := cmp.Or(entries.value(f.Name), entries.value(f.Tag.Get("alias")))
		if f.Required && (value == nil || value.Value == "" && len(value.Content) == 0) {
			r.fail(n, f.Path, errors.New("is missing"))
		}
	}
}
