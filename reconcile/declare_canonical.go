package reconcile

import (
	"errors"
	"reflect"
	"slices"
	"strings"
)

// normalize respells enumerations, and sorts sets and drops their repeats, in
// place. It reports elements that share a key but differ.
func (s *schema) normalize(v reflect.Value) error {
	s.respellEnumerations(v)
	return errors.Join(normalizeLists(s.fields, v)...)
}

func (s *schema) respellEnumerations(v reflect.Value) {
	walk(s.fields, v, func(f *field, value reflect.Value) bool {
		switch {
		case len(f.Values) == 0, isEmpty(value):
		case f.shape == listShape:
			for i := range value.Len() {
				f.respell(value.Index(i))
			}
		case f.shape == scalarShape:
			f.respell(deref(value))
		}
		return true
	})
}

func (f *field) respell(text reflect.Value) {
	if i := slices.IndexFunc(f.Values, func(known string) bool { return strings.EqualFold(known, text.String()) }); i >= 0 {
		text.SetString(f.Values[i])
	}
}

// normalizeLists works from the inside out, since an element's identity can
// include a list.
func normalizeLists(fields []*field, v reflect.Value) (errs []error) {
	for _, f := range fields {
		switch value := f.of(v); {
		case f.shape == structShape && !value.IsZero():
			errs = append(errs, normalizeLists(f.children, deref(value))...)
		case f.shape == listShape:
			for i := range value.Len() {
				errs = append(errs, normalizeLists(f.children, value.Index(i))...)
			}
			errs = append(errs, f.normalizeList(value)...)
		}
	}
	return errs
}

func (f *field) normalizeList(list reflect.Value) (errs []error) {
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
		} else if len(f.keys) > 0 && disagreement(f.children, earlier, element) != nil {
			errs = append(errs, Invalid(f.Path, "two different elements have one key: %s and %s", f.show(earlier), f.show(element)))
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

// missing reports the required fields that v lacks, but for those that skip picks.
func (s *schema) missing(v reflect.Value, skip func(*field) bool) error {
	var errs []error
	walk(s.fields, v, func(f *field, value reflect.Value) bool {
		if f.Class == ReadOnly || skip(f) {
			return false
		}
		if f.Required && isEmpty(value) {
			errs = append(errs, Invalid(f.Path, "is required"))
		}
		return !isEmpty(value)
	})
	return errors.Join(errs...)
}
