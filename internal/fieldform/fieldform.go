// Package fieldform says how a value of a Go type is written in a manifest. The
// decoder, the encoder and the JSON Schema all ask here, so they cannot disagree.
package fieldform

import (
	"encoding"
	"reflect"
	"time"
)

// Form is a way to write a value. Its text names it for people.
type Form string

// The forms.
const (
	Text     Form = "text"
	Bytes    Form = "bytes"
	Bool     Form = "bool"
	Integer  Form = "integer"
	Number   Form = "number"
	Duration Form = "duration"
	// Marshaled is text that the type reads and writes by itself.
	Marshaled Form = "formatted text"
	List      Form = "list"
	Map       Form = "map"
	Block     Form = "block"
	// Unsupported types cannot be written.
	Unsupported Form = "unsupported"
)

// Bare returns the type behind t's pointers.
func Bare(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// Of returns the form of t, or of what t points to.
func Of(t reflect.Type) Form {
	t = Bare(t)
	if t == reflect.TypeFor[time.Duration]() {
		return Duration
	}
	if t.PkgPath() != "" && reflect.PointerTo(t).Implements(reflect.TypeFor[textual]()) {
		return Marshaled
	}
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return Text
	case kind == reflect.Bool:
		return Bool
	case reflect.Int <= kind && kind <= reflect.Uint64:
		return Integer
	case kind == reflect.Float32, kind == reflect.Float64:
		return Number
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return Bytes
	case kind == reflect.Slice:
		return List
	case kind == reflect.Map && t.Key().Kind() == reflect.String:
		return Map
	case kind == reflect.Struct:
		return Block
	}
	return Unsupported
}

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}
