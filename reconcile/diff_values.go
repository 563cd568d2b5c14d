package reconcile

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/trueup/trueup/internal/printable"
)

// What a plan shows in place of a value.
const (
	secretText  = "(secret)"
	unknownText = "(known after apply)"
)

func isEmpty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}

// deref follows a pointer, taking nil for the zero value.
func deref(v reflect.Value) reflect.Value {
	switch {
	case v.Kind() != reflect.Pointer:
		return v
	case v.IsNil():
		return reflect.Zero(v.Type().Elem())
	}
	return v.Elem()
}

// clone returns an addressable deep copy, so that nothing the caller or a vendor
// holds is ever written to.
func clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	unshare(c)
	return c
}

func unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
	case reflect.Pointer:
		if !v.IsNil() && v.CanSet() {
			v.Set(clone(v.Elem()).Addr())
		}
	case reflect.Slice:
		if !v.IsNil() && v.CanSet() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
			for i := range v.Len() {
				unshare(v.Index(i))
			}
		}
	case reflect.Map:
		if !v.IsNil() && v.CanSet() {
			c := reflect.MakeMapWithSize(v.Type(), v.Len())
			for key, value := range v.Seq2() {
				c.SetMapIndex(key, clone(value))
			}
			v.Set(c)
		}
	default:
	}
}

// edited returns a copy of object after edit has worked on it.
func edited(object Object, edit func(reflect.Value)) Object {
	v := clone(reflect.ValueOf(object))
	edit(v)
	return v.Interface().(Object)
}

// equal compares two single values of the field.
func (f *field) equal(a, b reflect.Value) bool {
	a, b = deref(a), deref(b)
	switch {
	case a.Kind() == reflect.String:
		return a.String() == b.String() || f.fold && strings.EqualFold(a.String(), b.String())
	case a.Kind() == reflect.Bool, a.CanInt(), a.CanUint():
		return a.Equal(b)
	}
	return deepEqual(a.Interface(), b.Interface())
}

func deepEqual(a, b any) (equal bool) {
	defer func() {
		if recover() != nil { // go-cmp passes on a panic in a type's own Equal
			equal = reflect.DeepEqual(a, b)
		}
	}()
	return cmp.Equal(a, b, cmpopts.EquateEmpty(), cmpopts.EquateNaNs(), cmp.Exporter(func(reflect.Type) bool { return true }))
}

func scalarText(v reflect.Value) string {
	v = deref(v)
	if v.Kind() == reflect.String {
		return v.String()
	}
	if marshaler, ok := v.Interface().(encoding.TextMarshaler); ok {
		if text, err := marshaler.MarshalText(); err == nil {
			return string(text)
		}
	}
	return fmt.Sprint(v.Interface())
}

// identity is what pairs an element of the list f with its counterpart.
func (f *field) identity(element reflect.Value) string {
	if len(f.children) == 0 {
		if f.fold {
			return strings.ToLower(scalarText(element))
		}
		return scalarText(element)
	}
	parts := f.keys
	if len(parts) == 0 {
		parts = f.children
	}
	var b strings.Builder
	for _, part := range parts {
		if part.Class == Key || part.compared() {
			b.WriteString(part.fingerprint(part.of(element)))
			b.WriteByte(0)
		}
	}
	return b.String()
}

// fingerprint is equal for equal values of the whole field.
func (f *field) fingerprint(v reflect.Value) string {
	var parts []string
	switch f.shape {
	case listShape:
		for i := range v.Len() {
			parts = append(parts, f.identity(v.Index(i)))
		}
		if !f.Ordered {
			slices.Sort(parts)
		}
	case mapShape:
		for _, key := range sortedKeys(v) {
			parts = append(parts, key.String(), scalarText(v.MapIndex(key)))
		}
	default:
		return f.identity(deref(v))
	}
	return fmt.Sprintf("%q", parts)
}

func sortedKeys(maps ...reflect.Value) []reflect.Value {
	var keys []reflect.Value
	for _, m := range maps {
		keys = append(keys, m.MapKeys()...)
	}
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	return slices.CompactFunc(keys, reflect.Value.Equal)
}

// label names an element of a keyed list in a path.
func (f *field) label(element reflect.Value) string {
	var parts []string
	for _, key := range f.keys {
		switch v := deref(key.of(element)); {
		case v.IsZero():
		case v.Kind() == reflect.Bool:
			parts = append(parts, key.Name)
		default:
			parts = append(parts, scalarText(v))
		}
	}
	return strings.Join(parts, ":")
}

// show gives the text of a single value, struct or list element of the field.
func (f *field) show(v reflect.Value) string {
	if f.Secret {
		return secretText
	}
	if len(f.children) == 0 {
		return scalarText(v)
	}
	var parts []string
	for _, child := range f.children {
		if value := child.of(deref(v)); child.Class != ReadOnly && !isEmpty(value) {
			parts = append(parts, child.Name+": "+child.showNested(value))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (f *field) showNested(v reflect.Value) string {
	one := func(v reflect.Value) string {
		if len(f.children) > 0 {
			return f.show(v)
		}
		return quoteIfNeeded(digestIfPEM(f.show(v)))
	}
	var parts []string
	switch {
	case f.Secret:
		return secretText
	case f.shape == listShape:
		for i := range v.Len() {
			parts = append(parts, one(v.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case f.shape == mapShape:
		for _, key := range sortedKeys(v) {
			parts = append(parts, quoteIfNeeded(key.String())+": "+one(v.MapIndex(key)))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return one(v)
}

func quoteIfNeeded(text string) string {
	if text == "" || strings.ContainsAny(text, ` ",\`) || printable.Text(text) != text {
		return strconv.Quote(text)
	}
	return text
}
