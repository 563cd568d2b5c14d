package schema

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Options describe a struct that was not written for trueup.
type Options struct {
	// Any takes every struct: a plain bool is always managed, functions and
	// channels are skipped, and what has no other shape is compared whole.
	Any bool
	// Exact manages every field, zero or not.
	Exact bool
	// Classes, Ordered and Secret stand in for tags, by dotted name.
	Classes         map[string]Class
	Ordered, Secret []string
	// References adds to the kinds in the fields' tags, and leaves all else as it is.
	References map[string][]string
}

type parsed struct {
	schema *Schema
	err    error
}

var parsedTypes sync.Map

// Of reads the tags of a kind's struct type, once. The schema is never nil.
func Of(t reflect.Type) (*Schema, error) { return WithReferences(t, nil) }

// WithReferences is Of with Options.References.
func WithReferences(t reflect.Type, references map[string][]string) (*Schema, error) {
	type variant struct {
		t          reflect.Type
		references string
	}
	key := variant{t: t}
	if len(references) > 0 {
		key.references = fmt.Sprint(references)
	}
	known, ok := parsedTypes.Load(key)
	if !ok {
		s, err := Parse(t, Options{References: references})
		known, _ = parsedTypes.LoadOrStore(key, parsed{s, err})
	}
	return known.(parsed).schema, known.(parsed).err
}

// Parse reads the tags of the struct type t. The schema is never nil.
func Parse(t reflect.Type, options Options) (*Schema, error) {
	p := parser{Schema: &Schema{Type: t, byPath: map[string]*Field{}}, options: options}
	if t == nil || t.Kind() != reflect.Struct {
		return p.Schema, fault.Invalid("", "%v is not a struct", t)
	}
	p.Fields = p.parseStruct(t, nil)
	if !options.Any { // other libraries have a tag of this name too
		p.readDefaults()
	}
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(options.Classes)), slices.Sorted(maps.Keys(options.References)), options.Ordered, options.Secret) {
		_, err := p.Field(path)
		p.faults = append(p.faults, err)
	}
	return p.Schema, errors.Join(p.faults...)
}

type parser struct {
	*Schema
	options Options
	open    []reflect.Type
	faults  []error
}

func (p *parser) parseStruct(t reflect.Type, parent *Field) []*Field {
	if slices.Contains(p.open, t) {
		p.faults = append(p.faults, fault.Invalid(parent.Path, "type %s contains itself", t))
		return nil
	}
	p.open = append(p.open, t)
	defer func() { p.open = p.open[:len(p.open)-1] }()

	var fields []*Field
	for member := range t.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		switch {
		case member.Tag.Get("trueup") == "-", p.options.Any && !hasValue(member.Type):
		case member.Anonymous && name == "" && member.Type.Kind() == reflect.Struct && (!p.options.Any || isPlainStruct(member.Type)):
			if tag := member.Tag.Get("trueup"); tag != "" {
				p.faults = append(p.faults, fault.Invalid(member.Name, "malformed tag %q: an embedded struct takes none; tag its fields", tag))
			}
			for _, f := range p.parseStruct(member.Type, parent) {
				f.Index = slices.Concat(member.Index, f.Index)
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

func hasValue(t reflect.Type) bool { return t.Kind() != reflect.Func && t.Kind() != reflect.Chan }

func (p *parser) parseField(member reflect.StructField, name string, parent *Field) *Field {
	f := &Field{Name: name, Path: name, GoName: member.Name, Type: member.Type, Tag: member.Tag, Index: member.Index, Parent: parent}
	inherited := Mutable
	if parent != nil {
		f.Path, f.Secret, inherited = parent.Path+"."+name, parent.Secret, parent.Class
	}
	err := f.readTag(member.Tag.Get("trueup"))
	f.Class = cmp.Or(p.options.Classes[f.Path], f.Class, inherited)
	leaf := p.readShape(f)
	p.applyOptions(f)
	if isPlainStruct(leaf) && (f.Shape != Map || p.options.Any) && !p.comparesWhole(leaf) {
		f.Children = p.parseStruct(leaf, f)
	}
	if leaf.Kind() == reflect.String {
		if enum, ok := reflect.Zero(leaf).Interface().(interface{ Values() []string }); ok {
			f.Values, f.fold = enum.Values(), true
		}
	}
	f.refers, f.enumerates, f.lists = len(f.References) > 0, len(f.Values) > 0, f.Shape == List
	for _, child := range f.Children {
		f.refers, f.enumerates, f.lists = f.refers || child.refers, f.enumerates || child.enumerates, f.lists || child.lists
		if child.Class == Key && f.Shape == List {
			f.keys = append(f.keys, child)
		}
	}
	holds := f.Shape == List || f.Shape == Map || len(f.References) > 0
	f.Contents = holds && (f.Class == Mutable || f.Class == Conditional) && !f.Optional && !f.Merged && !f.pointer
	if more := p.options.References[f.Path]; len(more) > 0 {
		f.References, f.refers = slices.Concat(f.References, more), true
	}

	if err == nil && !p.options.Any {
		err = f.checkType(leaf)
	}
	if err = cmp.Or(err, f.checkWords(leaf)); err == nil && p.byPath[f.Path] != nil {
		err = errors.New("two fields have this name")
	}
	if err != nil {
		p.faults = append(p.faults, fault.Invalid(f.Path, "malformed tag %q: %w", member.Tag.Get("trueup"), err))
	}
	p.byPath[f.Path], p.All = f, append(p.All, f)
	return f
}

func (p *parser) applyOptions(f *Field) {
	f.Ordered = f.Ordered || slices.Contains(p.options.Ordered, f.Path)
	f.Secret = f.Secret || slices.Contains(p.options.Secret, f.Path)
	f.Always = f.Always || p.options.Any && f.Type.Kind() == reflect.Bool
	if p.options.Exact {
		f.Always, f.Optional, f.Merged = true, false, false
	}
	f.nilDiffers = f.pointer && (p.options.Exact || f.Always && f.Shape == Block)
}

// comparesWhole is true of a type that contains itself, which has no end of fields.
func (p *parser) comparesWhole(t reflect.Type) bool {
	return p.options.Any && slices.Contains(p.open, t)
}

func (f *Field) readTag(tag string) error {
	if tag == "" {
		return nil
	}
	for word := range strings.SplitSeq(tag, ",") {
		kinds, isReference := strings.CutPrefix(word, "ref=")
		switch class, flag := classWords[word], f.flag(word); {
		case isReference:
			if f.References = strings.Split(kinds, "|"); slices.Contains(f.References, "") {
				return errors.New("ref needs a kind")
			}
		case class != "" && f.Class != "":
			return errors.New("more than one class")
		case class != "":
			f.Class, f.IsID = class, word == "id"
		case flag != nil:
			*flag = true
		default:
			return fmt.Errorf("unknown word %q", word)
		}
	}
	return nil
}

var classWords = map[string]Class{
	"key": Key, "id": Key, "mutable": Mutable, "immutable": Immutable, "conditional": Conditional,
	"createonly": CreateOnly, "writeonly": WriteOnly, "readonly": ReadOnly,
}

func (f *Field) flag(word string) *bool {
	switch word {
	case "secret":
		return &f.Secret
	case "required":
		return &f.Required
	case "always":
		return &f.Always
	case "optional":
		return &f.Optional
	case "merged":
		return &f.Merged
	case "ordered":
		return &f.Ordered
	case "fold":
		return &f.fold
	case "dangling":
		return &f.Dangling
	case "assigned":
		return &f.Assigned
	case "shared":
		return &f.Shared
	case "uninherited":
		return &f.Uninherited
	case "unique":
		return &f.Unique
	case "noignore":
		return &f.noIgnore
	}
	return nil
}

// readShape sets the field's shape, and returns the type at its bottom.
func (p *parser) readShape(f *Field) reflect.Type {
	t := f.Type
	if f.pointer = t.Kind() == reflect.Pointer; f.pointer {
		t = t.Elem()
	}
	switch {
	case p.comparesWhole(t), p.options.Any && f.pointer && !isPlainStruct(t):
		return t
	case isPlainStruct(t):
		f.Shape = Block
		return t
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		f.Shape = List
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		f.Shape = Map
	default:
		return t
	}
	if t = t.Elem(); p.options.Any && t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// isPlainStruct tells a struct to look into from a value such as time.Time.
func isPlainStruct(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return false
	}
	for member := range t.Fields() {
		if member.IsExported() {
			return true
		}
	}
	return t.NumField() == 0 || slices.ContainsFunc(reflect.VisibleFields(t), reflect.StructField.IsExported)
}

// checkType refuses what a kind could not send, or could not leave out.
func (f *Field) checkType(leaf reflect.Type) error {
	collection := f.Shape == List || f.Shape == Map
	switch {
	case !hasValue(leaf):
		return errors.New(`a function or channel cannot be compared: tag it "-"`)
	case f.pointer && collection:
		return errors.New("use the tag optional, not a pointer to a list or map")
	case f.Shape == Map && isPlainStruct(leaf), collection && leaf.Kind() == reflect.Pointer && isPlainStruct(leaf.Elem()):
		return errors.New("use a list of structs with a key field")
	case f.Type.Kind() == reflect.Bool && f.Compared() && !f.Always:
		return errors.New("a plain bool cannot be left out: make it a *bool, or tag it always")
	}
	return nil
}

func (f *Field) checkWords(leaf reflect.Type) error {
	switch {
	case !slices.Contains([]Class{Key, Mutable, Immutable, Conditional, CreateOnly, WriteOnly, ReadOnly}, f.Class):
		return fmt.Errorf("unknown class %q", f.Class)
	case f.Class == Key && (f.Shape != Scalar || f.Secret):
		return errors.New("a key must be a single value, and not secret")
	case f.IsID && (f.Parent != nil || f.Type.Kind() != reflect.String):
		return errors.New("id needs a top-level string")
	case len(f.References) > 0 && (leaf.Kind() != reflect.String || f.Shape == Map):
		return errors.New("ref needs a string or a list of strings")
	case f.Dangling && len(f.References) == 0:
		return errors.New("dangling needs ref")
	case f.Optional && f.Shape != List && f.Shape != Map && len(f.References) == 0:
		return errors.New("optional needs a list, a map or a reference")
	case f.Optional && f.Always:
		return errors.New("optional and always exclude each other")
	case f.Merged && f.Shape != Map:
		return errors.New("merged needs a map")
	case f.Ordered && f.Shape != List:
		return errors.New("ordered needs a list")
	case f.Shared && (!f.HasNamedEntries() || f.Class != Mutable && f.Class != Conditional):
		return errors.New("shared needs a top-level list or map that can change, and whose entries are not told apart by their place")
	case f.Required && f.Class == ReadOnly:
		return errors.New("a read-only field cannot be required")
	}
	return nil
}
