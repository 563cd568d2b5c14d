package schema

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Normalize respells enumerations, and sorts sets and drops their repeats, in
// place. It reports elements that share a key but differ.
func (s *Schema) Normalize(v reflect.Value) error {
	s.RespellEnumerations(v)
	return errors.Join(normalizeLists(s.Fields, v)...)
}

// RespellEnumerations gives known values their listed letter case, in place.
func (s *Schema) RespellEnumerations(v reflect.Value) { respellEnumerations(s.Fields, v) }

func respellEnumerations(fields []*Field, v reflect.Value) {
	for _, f := range fields {
		if !f.enumerates {
			continue
		}
		switch value := f.Of(v); {
		case len(f.Children) > 0:
			f.eachStruct(value, func(inner reflect.Value) { respellEnumerations(f.Children, inner) })
		case IsEmpty(value):
		case f.Shape == List:
			for i := range value.Len() {
				f.respell(Deref(value.Index(i)))
			}
		case f.Shape == Scalar:
			f.respell(Deref(value))
		}
	}
}

func (f *Field) respell(text reflect.Value) {
	if i := slices.IndexFunc(f.Values, func(known string) bool { return strings.EqualFold(known, text.String()) }); i >= 0 && text.CanSet() {
		text.SetString(f.Values[i])
	}
}

// normalizeLists works from the inside out, since an element's identity can
// include a list.
func normalizeLists(fields []*Field, v reflect.Value) (errs []error) {
	for _, f := range fields {
		if f.lists && len(f.Children) > 0 {
			f.eachStruct(f.Of(v), func(inner reflect.Value) { errs = append(errs, normalizeLists(f.Children, inner)...) })
		}
		if f.Shape == List {
			errs = append(errs, f.normalizeList(f.Of(v))...)
		}
	}
	return errs
}

func (f *Field) normalizeList(list reflect.Value) (errs []error) {
	if list.Len() < 2 || f.Ordered && len(f.keys) == 0 {
		return nil
	}
	first := make(map[string]reflect.Value, list.Len())
	identities := make([]string, 0, list.Len())
	for i := range list.Len() {
		element := list.Index(i)
		identity := f.identity(element)
		if earlier, repeated := first[identity]; !repeated {
			first[identity] = element
			identities = append(identities, identity)
		} else if len(f.keys) > 0 && disagreement(f.Children, Deref(earlier), Deref(element)) != nil {
			errs = append(errs, fault.Invalid(f.Path, "two different elements have one key: %s and %s", f.show(earlier), f.show(element)))
		}
	}
	if !f.Ordered {
		slices.Sort(identities)
	}
	unique := reflect.MakeSlice(list.Type(), len(identities), len(identities))
	for i, identity := range identities {
		unique.Index(i).Set(first[identity])
	}
	list.Set(unique)
	return errs
}

// ClashingElements reports list elements of v that share a key but differ.
func (s *Schema) ClashingElements(v reflect.Value) error {
	repeats := false
	Walk(s.Fields, v, func(f *Field, list reflect.Value) bool {
		if len(f.keys) > 0 && list.Len() > 1 {
			seen := make(map[string]bool, list.Len())
			for i := range list.Len() {
				seen[f.identity(list.Index(i))] = true
			}
			repeats = repeats || len(seen) < list.Len()
		}
		return !repeats
	})
	if !repeats {
		return nil
	}
	return s.Normalize(Clone(v))
}
