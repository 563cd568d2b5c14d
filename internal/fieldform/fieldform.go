// Package fieldform says how a value of a Go type is written in a manifest. The
// decoder, the encoder and the JSON Schema all ask here, so they cannot disagree.
package fieldform

import (
	"encoding"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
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

// unitWord finds the word that tells a vendor's codec the unit of a duration.
var unitWord = regexp.MustCompile(`[",](?:unit=(\w+)|(ms))[",]`)

// Unit is what a bare number counts in a duration field: the vendor's own unit.
// That is a second, unless the field's tag has the word unit=1m, or ms for unit=1ms.
func Unit(f reconcile.Field) time.Duration {
	tag := strings.Replace(string(f.Tag), `json:"`+f.Tag.Get("json"), "", 1)
	if word := unitWord.FindStringSubmatch(tag); word != nil {
		if word[2] != "" {
			return time.Millisecond
		}
		if unit, err := time.ParseDuration(word[1]); err == nil && unit > 0 {
			return unit
		}
	}
	return time.Second
}

// UnitName completes "a number of" for the duration field f.
func UnitName(f reconcile.Field) string {
	unit := Unit(f)
	names := map[time.Duration]string{
		time.Microsecond: "microseconds", time.Millisecond: "milliseconds", time.Second: "seconds",
		time.Minute: "minutes", time.Hour: "hours", 24 * time.Hour: "days",
	}
	if name, known := names[unit]; known {
		return name
	}
	return "units of " + unit.String()
}

// KeyParts picks, from the fields of a list's elements, those that are given when
// an element is written as its key alone: the first key, and each later one that
// is required or a number. The other keys are options, and keep their zero value.
func KeyParts(fields []reconcile.Field) (parts []reconcile.Field) {
	for _, f := range fields {
		switch form := Of(f.Type); {
		case f.Class != reconcile.Key:
		case form == List, form == Map, form == Block, form == Unsupported:
			return nil
		case len(parts) == 0, f.Required, form == Integer:
			parts = append(parts, f)
		}
	}
	return parts
}

// KeyPattern shows how [KeyParts] are written, as in SERVER:PORT.
func KeyPattern(fields []reconcile.Field) string {
	var names []string
	for _, part := range KeyParts(fields) {
		names = append(names, strings.ToUpper(part.Name))
	}
	return strings.Join(names, ":")
}
