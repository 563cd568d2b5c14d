package schema

import (
	"reflect"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

func structWith(t reflect.Type, tag string) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "F", Type: t, Tag: reflect.StructTag("trueup:" + strconv.Quote(tag))}})
}

type loop struct{ Next *loop }

func TestMalformedTags(t *testing.T) {
	for want, bad := range map[string]reflect.Type{
		`unknown word "imutable"`:  structWith(reflect.TypeFor[string](), "imutable"),
		"more than one class":      structWith(reflect.TypeFor[string](), "key,mutable"),
		"a plain bool":             structWith(reflect.TypeFor[bool](), ""),
		"ref needs a string":       structWith(reflect.TypeFor[int](), "ref=host"),
		"ref needs a kind":         structWith(reflect.TypeFor[string](), "ref="),
		"merged needs a map":       structWith(reflect.TypeFor[[]string](), "merged"),
		"optional needs":           structWith(reflect.TypeFor[int](), "optional"),
		"not a pointer to a list":  structWith(reflect.TypeFor[*[]string](), ""),
		"a key must be":            structWith(reflect.TypeFor[string](), "key,secret"),
		"contains itself":          reflect.TypeFor[loop](),
		"is not a struct":          reflect.TypeFor[int](),
		"function or channel":      structWith(reflect.TypeFor[func()](), ""),
		"list of structs with a k": structWith(reflect.TypeFor[map[string]struct{ A int }](), ""),
	} {
		_, err := Of(bad)
		require.ErrorIs(t, err, fault.ErrInvalid, want)
		assert.ErrorContains(t, err, want)
	}
}

// Whatever tag is accepted, every walk must cope with the field.
func FuzzTags(f *testing.F) {
	for _, tag := range []string{"", "-", "key", "id", "immutable,ordered", "ref=a|b,dangling,optional", "merged,secret", "always,fold", "readonly,assigned", ",,"} {
		f.Add(tag)
	}
	type element struct{ Name string }
	samples := []any{"text", 1, new(true), []string{"b", "a"}, map[string]bool{"k": true}, element{"x"}, &element{"x"}, []element{{"x"}, {"y"}}}
	f.Fuzz(func(t *testing.T, tag string) {
		for _, sample := range samples {
			holder := structWith(reflect.TypeOf(sample), tag)
			s, err := Of(holder)
			if err != nil {
				continue
			}
			zero, full := reflect.Zero(holder), reflect.New(holder).Elem()
			full.Field(0).Set(Clone(reflect.ValueOf(sample)))
			require.NoError(t, s.Normalize(full))
			s.Contents(full.Interface())
			for _, pair := range [][2]reflect.Value{{zero, full}, {full, zero}} {
				actual, desired := pair[0].Interface(), pair[1].Interface()
				goal := s.Merge(actual, desired, nil)
				require.Empty(t, s.Compare(goal, s.Merge(goal, desired, nil)), "an update converges")
				if s.Satisfies(pair[0], pair[1], nil) {
					require.Empty(t, s.Compare(actual, goal), "the quick test passes only what go-cmp would")
				}
			}
		}
	})
}
