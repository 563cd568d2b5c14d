package schema

import (
	"errors"
	"reflect"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Missing reports the required fields that object lacks, but for those that skip
// picks.
func (s *Schema) Missing(object any, skip func(*Field) bool) error {
	var errs []error
	Walk(s.Fields, reflect.ValueOf(object), func(f *Field, value reflect.Value) bool {
		if f.Class == ReadOnly || skip(f) {
			return false
		}
		if f.Required && IsEmpty(value) {
			errs = append(errs, fault.Invalid(f.Path, "is required"))
		}
		return !IsEmpty(value)
	})
	return errors.Join(errs...)
}

// Gives reports whether object has a value in any field that pick accepts.
func (s *Schema) Gives(object any, pick func(*Field) bool) (given bool) {
	Walk(s.Fields, reflect.ValueOf(object), func(f *Field, v reflect.Value) bool {
		given = given || pick(f) && !IsEmpty(v)
		return !given
	})
	return given
}

// Ignorable checks that the fields can be left to someone else.
func (s *Schema) Ignorable(paths []string) (FieldSet, error) {
	return s.checkedSet(paths, func(path string, f *Field) error {
		switch {
		case f.Class == Key:
			return fault.Invalid(path, "a key cannot be ignored")
		case f.noIgnore:
			return fault.Invalid(path, "cannot be ignored: an interrupted run could not restore it")
		}
		return nil
	})
}

// checkedSet makes a set of paths, and reports each that names no field or fails check.
func (s *Schema) checkedSet(paths []string, check func(path string, f *Field) error) (FieldSet, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	set := FieldSet{}
	var errs []error
	for _, path := range paths {
		f, err := s.Field(path)
		if err == nil {
			err = check(path, f)
		}
		set[path], errs = true, append(errs, err)
	}
	return set, errors.Join(errs...)
}

// Resendable checks that the fields are write-only, and have a value in object.
func (s *Schema) Resendable(paths []string, object any) (fields []*Field, err error) {
	for _, path := range paths {
		f, cause := s.Field(path)
		switch {
		case cause != nil:
		case f.Class != WriteOnly:
			cause = fault.Invalid(path, "only a write-only field can be resent, and this one is %s", f.Class)
		case !s.Gives(object, func(given *Field) bool { return given == f }):
			cause = fault.Invalid(path, "has no value to resend")
		default:
			fields = append(fields, f)
		}
		err = errors.Join(err, cause)
	}
	return fields, err
}

// NeedsNoEffect fails if a field is conditional.
func (s *Schema) NeedsNoEffect() error {
	var first string
	for _, f := range s.All {
		if f.Class == Conditional && (first == "" || f.Path < first) {
			first = f.Path
		}
	}
	if first == "" {
		return nil
	}
	return fault.Invalid(first, "a conditional field needs an Effect function")
}

// Secrets lists the texts of object's secret fields.
func (s *Schema) Secrets(object any) (texts []string) {
	add := func(v reflect.Value) {
		if !Deref(v).IsZero() {
			texts = append(texts, Text(v))
		}
	}
	Walk(s.Fields, reflect.ValueOf(object), func(f *Field, v reflect.Value) bool {
		switch {
		case !f.Secret, len(f.Children) > 0:
		case f.Shape == Scalar:
			add(v)
		default:
			for _, element := range v.Seq2() {
				add(element)
			}
		}
		return true
	})
	return texts
}
