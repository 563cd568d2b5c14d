package reconcile

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// parseSchema reads the tags of the struct type t. The schema is never nil.
func parseSchema(t reflect.Type) (*schema, error) {
	p := tagParser{schema: &schema{byPath: map[string]*field{}}}
	if t.Kind() != reflect.Struct {
		return p.schema, Invalid("", "%s is not a struct", t)
	}
	p.fields = p.parseStruct(t, nil)
	return p.schema, errors.Join(p.faults...)
}

type tagParser struct {
	*schema
	open   []reflect.Type
	faults []error
}

func (p *tagParser) parseStruct(t reflect.Type, parent *field) []*field {
	if slices.Contains(p.open, t) {
		p.faults = append(p.faults, Invalid(parent.Path, "type %s contains itself", t))
		return nil
	}
	p.open = append(p.open, t)
	defer func() { p.open = p.open[:len(p.open)-1] }()

	var fields []*field
	for member := range t.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		switch {
		case member.Tag.Get("trueup") == "-":
		case member.Anonymous && name == "" && member.Type.Kind() == reflect.Struct:
			if tag := member.Tag.Get("trueup"); tag != "" {
				p.faults = append(p.faults, Invalid(member.Name, "malformed tag %q: an embedded struct takes none; tag its fields", tag))
			}
			for _, f := range p.parseStruct(member.Type, parent) {
				f.index = slices.Concat(member.Index, f.index)
				fields = append(fields, f)
			}
		case member.IsExported():
			if name == "-" {
				name = ""
			}
			fields = append(fields, p.parseField(member, cmp.Or(name, member.Name), parent))
		}
	}
	return fields
}

func (p *tagParser) parseField(member reflect.StructField, name string, parent *field) *field {
	f := &field{Field: Field{Name: name, Path: name, GoName: member.Name, Type: member.Type, Tag: member.Tag}, index: member.Index, parent: parent}
	inherited := Mutable
	if parent != nil {
		f.Path, f.Secret, inherited = parent.Path+"."+name, parent.Secret, parent.Class
	}
	err := f.readTag(member.Tag.Get("trueup"))
	f.Class = cmp.Or(f.Class, inherited)

	leaf := f.readShape()
	if isPlainStruct(leaf) && f.shape != mapShape {
		f.children = p.parseStruct(leaf, f)
	}
	if enum, ok := reflect.Zero(leaf).Interface().(interface{ Values() []string }); ok && leaf.Kind() == reflect.String {
		f.Values, f.fold = enum.Values(), true
	}
	f.refers = len(f.References) > 0
	for _, child := range f.children {
		f.refers = f.refers || child.refers
		if child.Class == Key && f.shape == listShape {
			f.keys = append(f.keys, child)
		}
	}
	holds := f.shape == listShape || f.shape == mapShape || len(f.References) > 0
	f.Contents = holds && (f.Class == Mutable || f.Class == Conditional) && !f.Optional && !f.Merged && !f.pointer

	if err = cmp.Or(err, f.check(leaf)); err == nil && p.byPath[f.Path] != nil {
		err = errors.New("two fields have this name")
	}
	if err != nil {
		p.faults = append(p.faults, Invalid(f.Path, "malformed tag %q: %w", member.Tag.Get("trueup"), err))
	}
	p.byPath[f.Path] = f
	return f
}

func (f *field) readTag(tag string) error {
	if tag == "" {
		return nil
	}
	classes := map[string]Class{
		"key": Key, "id": Key, "mutable": Mutable, "immutable": Immutable, "conditional": Conditional,
		"createonly": CreateOnly, "writeonly": WriteOnly, "readonly": ReadOnly,
	}
	flags := map[string]*bool{
		"secret": &f.Secret, "required": &f.Required, "always": &f.Always, "optional": &f.Optional, "merged": &f.Merged,
		"ordered": &f.Ordered, "fold": &f.fold, "dangling": &f.Dangling, "assigned": &f.Assigned, "noignore": &f.noIgnore,
	}
	for word := range strings.SplitSeq(tag, ",") {
		kinds, isReference := strings.CutPrefix(word, "ref=")
		switch {
		case isReference:
			if f.References = strings.Split(kinds, "|"); slices.Contains(f.References, "") {
				return errors.New("ref needs a kind")
			}
		case classes[word] != "" && f.Class != "":
			return errors.New("more than one class")
		case classes[word] != "":
			f.Class, f.isID = classes[word], word == "id"
		case flags[word] != nil:
			*flags[word] = true
		default:
			return fmt.Errorf("unknown word %q", word)
		}
	}
	return nil
}

// readShape sets the field's shape, and returns the type at its bottom.
func (f *field) readShape() reflect.Type {
	t := f.Type
	if f.pointer = t.Kind() == reflect.Pointer; f.pointer {
		t = t.Elem()
	}
	switch {
	case isPlainStruct(t):
		f.shape = structShape
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		f.shape, t = listShape, t.Elem()
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		f.shape, t = mapShape, t.Elem()
	}
	return t
}

// isPlainStruct tells a struct to look into from a value such as time.Time.
func isPlainStruct(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return false
	}
	return t.NumField() == 0 || slices.ContainsFunc(reflect.VisibleFields(t), reflect.StructField.IsExported)
}

func (f *field) check(leaf reflect.Type) error {
	collection := f.shape == listShape || f.shape == mapShape
	switch {
	case leaf.Kind() == reflect.Func, leaf.Kind() == reflect.Chan:
		return errors.New(`a function or channel cannot be compared: tag it "-"`)
	case f.pointer && collection:
		return errors.New("use the tag optional, not a pointer to a list or map")
	case f.shape == mapShape && isPlainStruct(leaf), collection && leaf.Kind() == reflect.Pointer && isPlainStruct(leaf.Elem()):
		return errors.New("use a list of structs with a key field")
	case f.Type.Kind() == reflect.Bool && f.compared() && !f.Always:
		return errors.New("a plain bool cannot be left out: make it a *bool, or tag it always")
	case f.Class == Key && (f.shape != scalarShape || f.Secret):
		return errors.New("a key must be a single value, and not secret")
	case f.isID && (f.parent != nil || f.Type.Kind() != reflect.String):
		return errors.New("id needs a top-level string")
	case len(f.References) > 0 && (leaf.Kind() != reflect.String || f.shape == mapShape):
		return errors.New("ref needs a string or a list of strings")
	case f.Dangling && len(f.References) == 0:
		return errors.New("dangling needs ref")
	case f.Optional && !collection && len(f.References) == 0:
		return errors.New("optional needs a list, a map or a reference")
	case f.Optional && f.Always:
		return errors.New("optional and always exclude each other")
	case f.Merged && f.shape != mapShape:
		return errors.New("merged needs a map")
	case f.Ordered && f.shape != listShape:
		return errors.New("ordered needs a list")
	case f.Required && f.Class == ReadOnly:
		return errors.New("a read-only field cannot be required")
	}
	return nil
}
