package resource

import (
	"reflect"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
)

// KeepAdded is the Align of a released kind that has lists whose elements have no
// key. Those are compared whole, so a field that was added after the release would
// be stripped where it is left out. This gives it its actual value instead.
func KeepAdded[T any](actual, desired T) T {
	fields, _ := format.FieldsOf(reflect.TypeFor[T]()) // the client has checked them
	keepAdded(fields, reflect.ValueOf(actual), reflect.ValueOf(&desired).Elem(), false)
	return desired
}

func keepAdded(fields codec.Fields, actual, desired reflect.Value, insideAdded bool) {
	for _, f := range fields {
		have, want, added := f.Of(actual), f.Of(desired), insideAdded || f.Has("added")
		switch {
		case have.IsZero():
		case added && want.IsZero():
			want.Set(have)
		case f.Children == nil, want.Kind() == reflect.Pointer && want.IsNil():
		case !f.IsList():
			keepAdded(f.Children, reflect.Indirect(have), reflect.Indirect(want), added)
		case !added:
			keepAddedInList(f, have, want)
		}
	}
}

func keepAddedInList(f *codec.Field, actual, desired reflect.Value) {
	earlier := map[string]reflect.Value{}
	for i := range actual.Len() {
		for _, name := range identities(f.Children, f.Encode(actual.Index(i)).(api.Doc)) {
			earlier[name] = actual.Index(i)
		}
	}
	for i := range desired.Len() {
		for _, name := range identities(f.Children, f.Encode(desired.Index(i)).(api.Doc)) {
			if before, ok := earlier[name]; ok {
				keepAdded(f.Children, before, desired.Index(i), false)
				break
			}
		}
	}
}
