// Package vendorkit has the small parts that the kinds of every vendor are made with.
package vendorkit

import (
	"errors"
	"reflect"

	"github.com/trueup/trueup/reconcile"
)

// Faults collects input errors, so that a caller sees all of them at once.
type Faults []error

// When adds a fault in field if wrong is true.
func (f *Faults) When(wrong bool, field, format string, args ...any) {
	if wrong {
		*f = append(*f, reconcile.Invalid(field, format, args...))
	}
}

// Err joins the faults.
func (f *Faults) Err() error { return errors.Join(*f...) }

// Steps is the calls of one change, in their order.
type Steps []func() error

// Add appends step.
func (s *Steps) Add(step func() error) { *s = append(*s, step) }

// AddIf appends step if it is needed.
func (s *Steps) AddIf(needed bool, step func() error) {
	if needed {
		s.Add(step)
	}
}

// Run is [InTurn] for the steps.
func (s *Steps) Run() error { return InTurn(*s...) }

// InTurn runs steps, and stops at the first failure.
func InTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// Edited returns a shallow copy of object, which holds a struct, after edit.
func Edited[T any](object T, edit func(reflect.Value)) T {
	v := reflect.New(reflect.TypeOf(object)).Elem()
	v.Set(reflect.ValueOf(object))
	edit(v)
	return v.Interface().(T)
}

// LosesData is the DeleteRisk of a kind whose objects all hold data or an address.
func LosesData[T any](T) reconcile.Permission { return reconcile.DataLoss }
