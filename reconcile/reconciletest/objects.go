package reconciletest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// checkKinds looks at the driver's definition.
func (c Contract) checkKinds() error {
	st, err := newScript(c, Scenario{}).open()
	if err != nil {
		return &Violation{Err: err}
	}
	defer st.close()
	err = st.with(func(c *client) error {
		errs := []error{c.target.Driver().Err()}
		for _, kind := range c.target.Driver().Kinds() {
			errs = append(errs, checkGrowth(kind.Name(), reconcile.Field{Type: kind.Type(), Fields: kind.Fields()}))
		}
		return errors.Join(errs...)
	})
	if err != nil {
		return &Violation{Err: err}
	}
	return nil
}

func checkGrowth(name string, f reconcile.Field) error {
	var errs []error
	t := f.Type
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if len(f.Fields) > 0 && t.Comparable() {
		errs = append(errs, fmt.Errorf("%s: %s is comparable, so it cannot gain a list; give it a first field _ [0]func()", name, t))
	}
	for _, child := range f.Fields {
		errs = append(errs, checkGrowth(name+"."+child.Name, child))
	}
	return errors.Join(errs...)
}

func fieldsOf(driver *reconcile.Driver, bare reconcile.Object) []reconcile.Field {
	for _, kind := range driver.Kinds() {
		if kind.Type() == reflect.TypeOf(bare) {
			return kind.Fields()
		}
	}
	return nil
}

func compared(f reconcile.Field) bool {
	return f.Class == reconcile.Mutable || f.Class == reconcile.Immutable || f.Class == reconcile.Conditional
}

func isList(f reconcile.Field) bool {
	return f.Type.Kind() == reflect.Slice && f.Type.Elem().Kind() != reflect.Uint8
}

// rewrap undoes [reconcile.Unwrap].
func rewrap(bare reconcile.Object, l reconcile.Lifecycle) reconcile.Object {
	object := reconcile.Allow(reconcile.Ignore(bare, l.Ignore...), l.Allow)
	for _, field := range l.Resend {
		object = reconcile.Resend(object, field)
	}
	if l.Retain {
		object = reconcile.Retain(object)
	}
	if l.Absent {
		object = reconcile.Absent(object)
	}
	return object
}

func (r *run) withoutResends() *run {
	other := *r
	other.Desired = slices.Clone(r.Desired)
	for i, object := range r.Desired {
		l := reconcile.LifecycleOf(object)
		l.Resend = nil
		other.Desired[i] = rewrap(reconcile.Unwrap(object), l)
	}
	return &other
}

func (r *run) mayChangeShared() bool {
	granted := r.Allow
	for _, object := range r.Desired {
		granted |= reconcile.LifecycleOf(object).Allow
	}
	return granted.Has(reconcile.ChangeShared)
}
