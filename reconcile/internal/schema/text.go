package schema

import (
	"crypto/sha256"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// What a plan shows in place of a value.
const (
	SecretText  = "(secret)"
	unknownText = "(known after apply)"
)

// Text spells a single value.
func Text(v reflect.Value) string {
	v = Deref(v)
	if v.Kind() == reflect.String {
		return v.String()
	}
	if marshaler, ok := v.Interface().(encoding.TextMarshaler); ok {
		if text, err := marshaler.MarshalText(); err == nil {
			return string(text)
		}
	}
	if holdsPointers(v.Type()) { // Sprint would give their addresses
		if text, err := json.Marshal(v.Interface()); err == nil {
			return string(text)
		}
	}
	return fmt.Sprint(v.Interface())
}

func holdsPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		return t.Elem().Kind() != reflect.Uint8
	case reflect.Struct:
		return isPlainStruct(t)
	default:
		return t.Kind() == reflect.Pointer
	}
}

// KeyOf is the label of a list's element, whatever list it is in.
func KeyOf(element any) string {
	v := reflect.ValueOf(element)
	if !v.IsValid() {
		return ""
	}
	if v = Deref(v); !isPlainStruct(v.Type()) {
		return Text(v)
	}
	s, _ := Of(v.Type()) // the kind that holds the list reports a bad tag
	return labelBy(lists.Filter(s.Fields, func(f *Field) bool { return f.Class == Key }), v)
}

// label names an element of a keyed list in a path.
func (f *Field) label(element reflect.Value) string { return labelBy(f.keys, element) }

func labelBy(keys []*Field, element reflect.Value) string {
	var parts []string
	for _, key := range keys {
		switch v := Deref(key.Of(Deref(element))); {
		case v.IsZero():
		case v.Kind() == reflect.Bool:
			parts = append(parts, key.Name)
		default:
			parts = append(parts, Text(v))
		}
	}
	return strings.Join(parts, ":")
}

// show gives the text of a single value, block or list element of the field.
func (f *Field) show(v reflect.Value) string {
	if f.Secret {
		return SecretText
	}
	if len(f.Children) == 0 {
		return Text(v)
	}
	var parts []string
	for _, child := range f.Children {
		if value := child.Of(Deref(v)); child.Class != ReadOnly && !IsEmpty(value) {
			parts = append(parts, child.Name+": "+child.showWhole(value))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// showWhole gives the text of all that the field holds.
func (f *Field) showWhole(v reflect.Value) string {
	one := func(v reflect.Value) string {
		if len(f.Children) > 0 {
			return f.show(v)
		}
		return quoteIfNeeded(digestIfPEM(f.show(v)))
	}
	var parts []string
	switch {
	case f.Secret:
		return SecretText
	case f.Shape == List:
		for i := range v.Len() {
			parts = append(parts, one(v.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case f.Shape == Map:
		for _, key := range sortedKeys(v) {
			parts = append(parts, quoteIfNeeded(key.String())+": "+one(v.MapIndex(key)))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return one(v)
}

func (f *Field) showOrder(list reflect.Value) string {
	labels := make([]string, list.Len())
	for i := range labels {
		labels[i] = f.label(list.Index(i))
	}
	return "[" + strings.Join(labels, ", ") + "]"
}

func quoteIfNeeded(text string) string {
	if text == "" || strings.ContainsAny(text, ` ",\`) || printable.Text(text) != text {
		return strconv.Quote(text)
	}
	return text
}

// brief fits a value into a line.
func brief(text string) string {
	const longest, start = 400, 60
	text = digestIfPEM(text)
	if len(text) > longest {
		return quoteIfNeeded(strings.ToValidUTF8(text[:start], "")+"...") + " " + digest("text", text)
	}
	if text != "" && strings.ContainsAny(text[:1], "{[(") { // a structure or a placeholder, not a plain value
		return printable.Text(text)
	}
	return quoteIfNeeded(text)
}

func isPEM(text string) bool { return strings.HasPrefix(text, "-----BEGIN ") }

func digestIfPEM(text string) string {
	if isPEM(text) {
		return digest("PEM", text)
	}
	return text
}

func digest(what, text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("(%s, %d bytes, sha256 %x)", what, len(text), sum[:6])
}
