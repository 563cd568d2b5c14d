package reconciletest

import (
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// checkKinds looks at the driver's definition.
func (c Contract) checkKinds() error {
	st, err := newScenarioRun(c, Scenario{}).open()
	if err != nil {
		return &Violation{Err: err}
	}
	defer st.close()
	err = st.with(func(c *client) error { return c.target.Driver().Err() })
	if err != nil {
		return &Violation{Err: err}
	}
	return nil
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

func (r *run) withoutResends() *run {
	other := *r
	other.Desired = slices.Clone(r.Desired)
	for i, object := range r.Desired {
		l := reconcile.LifecycleOf(object)
		l.Resend = nil
		other.Desired[i] = reconcile.WithLifecycle(object, l)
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
