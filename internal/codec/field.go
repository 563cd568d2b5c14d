// Package codec turns a tagged struct into a vendor's JSON and back.
//
// A [Format] says how one vendor spells things. Its struct tag is "-" for a field
// that does not travel, or else a list of these words and the vendor's own:
//
//	name=x       the vendor calls it x, not by its JSON name
//	read=a.b     it is read from b within a
//	output       it is read but never sent
//	bool=ON/OFF  the spelling of true and false
//	unit=1m      a duration counts in this unit
//	quoted       a number travels as a string
//	zero=x       the number zero is the word x
//	blank=x      the placeholder that stands for no value
//	default=x    what it is when a reply leaves it out
//	range=1-9    the numbers it takes, in its unit
//	send         it is sent even when empty
//	null         it is null when sent empty
package codec

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// Object is a JSON object on the wire. Its numbers are [encoding/json.Number] in a reply.
type Object = map[string]any

// Format is one vendor's spellings. Only Tag is required.
type Format struct {
	// Tag is the key of the vendor's struct tag, and Words the words that it adds.
	Tag   string
	Words []string
	// Shorthands maps a word to the words that it stands for.
	Shorthands map[string]string
	// True and False spell a bool whose tag does not. Without them it is a JSON bool.
	True, False string
	// Unit is what a duration counts in if its tag does not say; by default seconds.
	Unit time.Duration

	// Prepare adjusts or refuses a field whose tag has been read.
	Prepare func(f *Field) error
	// Read finds a field's value in a reply; nil is no value. The default is [Field.Lookup].
	Read func(f *Field, reply Object) (any, error)
	// Decode is offered each value, list element and map entry, and says whether it
	// filled in v. It gets a pointer first, and then what that points at.
	Decode func(f *Field, raw any, v reflect.Value) (done bool, err error)
	// Omit says whether a create leaves the value out. The default is [Field.IsEmpty].
	Omit func(f *Field, v reflect.Value) bool
	// Encode is offered each value, list element and map entry, never a pointer.
	// A nil that it returns leaves the field out.
	Encode func(f *Field, v reflect.Value) (raw any, done bool)
	// Write is offered each field, for one that takes several keys of the body.
	Write func(f *Field, v reflect.Value, body Object) (done bool)

	// parsed holds a func() (Fields, error) for each type that has been asked for.
	parsed sync.Map
}

// Field is the engine's description of a struct field, and how it travels.
type Field struct {
	reconcile.Field
	// Wire is its key in a request, and Read its dotted path in a reply.
	Wire, Read string
	// Hidden is true if it does not travel, and Output if it is never sent.
	Hidden, Output bool

	// These repeat the tag, or else the format.
	True, False, Zero, Blank, Default string
	Unit                              time.Duration
	Quoted, Send, Null                bool
	// Low and High count only if Bounded.
	Low, High int64
	Bounded   bool

	// Children describes a nested struct, or the elements of a list of structs.
	Children Fields

	words  map[string]string
	format *Format
}

// Fields describes a struct.
type Fields []*Field

var (
	durationType = reflect.TypeFor[time.Duration]()
	timeType     = reflect.TypeFor[time.Time]()
)

// FieldsOf describes the struct type t. It fails on a malformed tag, and on a
// type that cannot travel. Each type is parsed once, and all callers share the result.
func (format *Format) FieldsOf(t reflect.Type) (Fields, error) {
	parse, known := format.parsed.Load(t)
	if !known {
		parse, _ = format.parsed.LoadOrStore(t, sync.OnceValues(func() (Fields, error) { return format.parse(t) }))
	}
	return parse.(func() (Fields, error))()
}

func (format *Format) parse(t reflect.Type) (Fields, error) {
	if t == nil {
		return nil, reconcile.Invalid("", "nil is not a struct")
	}
	described, err := reconcile.FieldsOf(t)
	if err != nil {
		return nil, err
	}
	return format.describe(described)
}

func (format *Format) describe(described []reconcile.Field) (Fields, error) {
	var errs []error
	fields := make(Fields, len(described))
	for i, d := range described {
		f := &Field{Field: d, format: format}
		children, err := format.describe(d.Fields)
		if len(children) > 0 {
			f.Children = children
		}
		if fault := f.prepare(); fault != nil {
			err = errors.Join(err, reconcile.Invalid(d.Path, "malformed tag %q: %w", d.Tag.Get(format.Tag), fault))
		}
		fields[i], errs = f, append(errs, err)
	}
	return fields, errors.Join(errs...)
}

func (f *Field) prepare() (err error) {
	if err := f.readWords(f.Tag.Get(f.format.Tag)); err != nil {
		return err
	}
	f.Wire = cmp.Or(f.Word("name"), f.Name)
	f.Read = cmp.Or(f.Word("read"), f.Wire)
	f.Hidden, f.Output = f.Has("-"), f.Has("output") || f.Class == reconcile.ReadOnly
	f.Quoted, f.Send, f.Null = f.Has("quoted"), f.Has("send"), f.Has("null")
	f.Zero, f.Blank, f.Default = f.Word("zero"), f.Word("blank"), f.Word("default")
	f.True, f.False = f.format.True, f.format.False
	if f.Has("bool") {
		if f.True, f.False, _ = strings.Cut(f.Word("bool"), "/"); f.True == "" || f.False == "" {
			return errors.New("bool needs two words, as in bool=ON/OFF")
		}
	}
	if f.Leaf() == durationType {
		f.Unit = cmp.Or(f.format.Unit, time.Second)
	}
	if f.Has("unit") {
		if f.Unit, err = time.ParseDuration(f.Word("unit")); err != nil || f.Unit <= 0 || f.Leaf() != durationType {
			return errors.New("unit needs a time.Duration field and a length, as in unit=1m")
		}
	}
	if f.Bounded = f.Has("range"); f.Bounded {
		if _, err := fmt.Sscanf(f.Word("range"), "%d-%d", &f.Low, &f.High); err != nil || f.Low > f.High {
			return errors.New("range needs two numbers, as in range=1-9")
		}
	}
	if f.format.Prepare != nil {
		if err := f.format.Prepare(f); err != nil {
			return err
		}
	}
	if !f.Hidden && !travels(f.Leaf()) {
		return fmt.Errorf(`a %s cannot be sent: tag it %s:"-"`, f.Type, f.format.Tag)
	}
	return nil
}

var commonWords = []string{"-", "name", "read", "output", "bool", "unit", "quoted", "zero", "blank", "default", "range", "send", "null"}

func (f *Field) readWords(tag string) error {
	for word := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' }) {
		for word := range strings.SplitSeq(cmp.Or(f.format.Shorthands[word], word), ",") {
			name, value, _ := strings.Cut(word, "=")
			if !slices.Contains(commonWords, name) && !slices.Contains(f.format.Words, name) {
				return fmt.Errorf("unknown word %q", name)
			}
			if f.words == nil {
				f.words = map[string]string{}
			}
			f.words[name] = value
		}
	}
	return nil
}

func travels(leaf reflect.Type) bool {
	v := reflect.Zero(leaf)
	return v.CanInt() || v.CanUint() || v.CanFloat() || slices.Contains([]reflect.Kind{reflect.Bool, reflect.String, reflect.Struct}, v.Kind())
}

// Has reports whether the field's tag has the word.
func (f *Field) Has(word string) bool {
	_, ok := f.words[word]
	return ok
}

// Word gives what follows "word=" in the field's tag.
func (f *Field) Word(word string) string { return f.words[word] }

// Leaf is the field's type without pointers, lists and maps.
func (f *Field) Leaf() reflect.Type {
	const deepest = 4 // a type such as `type T []T` has no end
	t := f.Type
	for range deepest {
		if kind := t.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map && t.Key().Kind() == reflect.String {
			t = t.Elem()
		}
	}
	return t
}

// IsList reports whether the field is a slice.
func (f *Field) IsList() bool { return f.Type.Kind() == reflect.Slice }

// IsInput reports whether the field is create-only or write-only.
func (f *Field) IsInput() bool {
	return f.Class == reconcile.CreateOnly || f.Class == reconcile.WriteOnly
}

// Sent reports whether the field goes into requests.
func (f *Field) Sent() bool { return !f.Hidden && !f.Output }

// Of gives the field's value in the struct v.
func (f *Field) Of(v reflect.Value) reflect.Value { return v.FieldByIndex(f.Index) }

// Named finds a field by its JSON name, or returns nil.
func (fs Fields) Named(name string) *Field {
	if i := slices.IndexFunc(fs, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return fs[i]
	}
	return nil
}
