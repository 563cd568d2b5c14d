package schema

import (
	"errors"
	"reflect"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Conflict reports how two declarations of one key differ, if they do.
func (s *Schema) Conflict(first, second any) error {
	a, b := reflect.ValueOf(first), reflect.ValueOf(second)
	if disagreement(s.Fields, a, b) == nil {
		return nil
	}
	if found := s.Compare(first, second); len(found) > 0 {
		return fault.Invalid("", "declared twice, differently: %s", found)
	}
	a, b = Clone(a), Clone(b)
	if err := errors.Join(s.Normalize(a), s.Normalize(b)); err != nil {
		return err
	}
	return disagreement(s.Fields, a, b).err()
}

// Conflict is Schema.Conflict for this top-level field alone.
func (f *Field) Conflict(first, second any) error {
	return disagreement([]*Field{f}, reflect.ValueOf(first), reflect.ValueOf(second)).err()
}

// dispute is a field to which two declarations give different values.
type dispute struct {
	*Field
	a, b reflect.Value
}

// disagreement is stricter than a comparison with the device: inputs count, and
// so does whether a field is managed at all.
func disagreement(fields []*Field, a, b reflect.Value) *dispute {
	for _, f := range fields {
		x, y := f.Of(a), f.Of(b)
		switch {
		case f.Class == ReadOnly, f.Class == Key && f.Parent == nil && !f.IsID:
		case f.manages(x) != f.manages(y), f.pointer && x.IsNil() != y.IsNil(), f.Shape == List && x.Len() != y.Len():
			return &dispute{f, x, y}
		case len(f.Children) == 0, f.Shape == Map:
			if (!IsEmpty(x) || !IsEmpty(y)) && !reflect.DeepEqual(x.Interface(), y.Interface()) && !f.sameText(x, y) {
				return &dispute{f, x, y}
			}
		case f.Shape == List:
			for i := range x.Len() {
				if d := disagreement(f.Children, Deref(x.Index(i)), Deref(y.Index(i))); d != nil {
					return d
				}
			}
		default:
			if d := disagreement(f.Children, Deref(x), Deref(y)); d != nil {
				return d
			}
		}
	}
	return nil
}

// sameText covers single values that are equal though not alike in memory.
func (f *Field) sameText(a, b reflect.Value) bool { return f.Shape == Scalar && Text(a) == Text(b) }

func (d *dispute) err() error {
	if d == nil {
		return nil
	}
	if d.Secret || d.Class == WriteOnly {
		return fault.Invalid(d.Path, "declared twice, differently")
	}
	show := func(v reflect.Value) string {
		if !d.manages(v) || d.pointer && v.IsNil() {
			return "(left out)"
		}
		return d.showWhole(v)
	}
	return fault.Invalid(d.Path, "declared twice, differently: %s and %s", show(d.a), show(d.b))
}
