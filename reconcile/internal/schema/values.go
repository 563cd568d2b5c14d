package schema

import (
	"reflect"
	"slices"
	"strings"
)

// IsEmpty reports whether v is zero, or a list or map with nothing in it.
func IsEmpty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}

// Deref follows a pointer, taking nil for the zero value.
func Deref(v reflect.Value) reflect.Value {
	switch {
	case v.Kind() != reflect.Pointer:
		return v
	case v.IsNil():
		return reflect.Zero(v.Type().Elem())
	}
	return v.Elem()
}

// Copy returns a deep copy, so that nothing a caller or a vendor holds is ever
// written to.
func Copy(object any) any { return Clone(reflect.ValueOf(object)).Interface() }

// Edited returns a copy of object after edit has worked on it.
func Edited(object any, edit func(reflect.Value)) any {
	v := Clone(reflect.ValueOf(object))
	edit(v)
	return v.Interface()
}

// WithText returns a copy of object with the top-level string field set.
func (f *Field) WithText(object any, text string) any {
	return Edited(object, func(v reflect.Value) { f.Of(v).SetString(text) })
}

// Clone returns an addressable deep copy.
func Clone(v reflect.Value) reflect.Value { return new(cloner).clone(v) }

// cloner stops at a pointer that it is already within, since a struct given to Diff
// can lead back to itself.
type cloner struct {
	within []uintptr
}

func (c *cloner) clone(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	c.unshare(copied)
	return copied
}

func (c *cloner) unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			c.unshare(v.Field(i))
		}
	case reflect.Pointer:
		if v.IsNil() || !v.CanSet() {
			return
		}
		if v.Elem().Kind() != reflect.Struct {
			v.Set(c.clone(v.Elem()).Addr())
		} else if !slices.Contains(c.within, v.Pointer()) {
			c.within = append(c.within, v.Pointer())
			v.Set(c.clone(v.Elem()).Addr())
			c.within = c.within[:len(c.within)-1]
		}
	case reflect.Slice:
		if !v.IsNil() && v.CanSet() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
			for i := range v.Len() {
				c.unshare(v.Index(i))
			}
		}
	case reflect.Map:
		if !v.IsNil() && v.CanSet() {
			copied := reflect.MakeMapWithSize(v.Type(), v.Len())
			for key, value := range v.Seq2() {
				copied.SetMapIndex(key, c.clone(value))
			}
			v.Set(copied)
		}
	default:
	}
}

func sortedKeys(maps ...reflect.Value) []reflect.Value {
	var keys []reflect.Value
	for _, m := range maps {
		keys = append(keys, m.MapKeys()...)
	}
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	return slices.CompactFunc(keys, reflect.Value.Equal)
}

// holds reports whether a map entry is there, and not a request for removal.
func (f *Field) holds(entry reflect.Value) bool {
	removable := f.Merged && (entry.Kind() == reflect.Pointer || entry.Kind() == reflect.Bool)
	return entry.IsValid() && (!removable || !entry.IsZero())
}
