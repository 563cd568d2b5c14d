package reconcile

import (
	"errors"
	"reflect"
)

// conflict reports how two declarations of one key differ, if they do.
func (s *schema) conflict(a, b reflect.Value) error {
	if disagreement(s.fields, a, b) == nil {
		return nil
	}
	if found := s.exactDifferences(a, b); len(found) > 0 {
		return Invalid("", "declared twice, differently: %s", found)
	}
	a, b = clone(a), clone(b)
	if err := errors.Join(s.normalize(a), s.normalize(b)); err != nil {
		return err
	}
	if d := disagreement(s.fields, a, b); d != nil {
		return d.err()
	}
	return nil
}

// dispute is a field to which two declarations give different values.
type dispute struct {
	*field
	a, b reflect.Value
}

// disagreement is stricter than a comparison with the device: inputs count, and
// so does whether a field is managed at all.
func disagreement(fields []*field, a, b reflect.Value) *dispute {
	for _, f := range fields {
		x, y := f.of(a), f.of(b)
		switch {
		case f.Class == ReadOnly, f.Class == Key && f.parent == nil && !f.isID:
		case f.manages(x) != f.manages(y), f.pointer && x.IsNil() != y.IsNil(), f.shape == listShape && x.Len() != y.Len():
			return &dispute{f, x, y}
		case len(f.children) == 0:
			if !deepEqual(x.Interface(), y.Interface()) {
				return &dispute{f, x, y}
			}
		case f.shape == listShape:
			for i := range x.Len() {
				if d := disagreement(f.children, x.Index(i), y.Index(i)); d != nil {
					return d
				}
			}
		default:
			if d := disagreement(f.children, deref(x), deref(y)); d != nil {
				return d
			}
		}
	}
	return nil
}

func (d *dispute) err() error {
	if d.Secret || d.Class == WriteOnly {
		return Invalid(d.Path, "declared twice, differently")
	}
	show := func(v reflect.Value) string {
		if !d.manages(v) || d.pointer && v.IsNil() {
			return "(left out)"
		}
		return d.showNested(v)
	}
	return Invalid(d.Path, "declared twice, differently: %s and %s", show(d.a), show(d.b))
}

// clashingElements reports list elements of v that share a key but differ.
func (s *schema) clashingElements(v reflect.Value) error {
	repeats := false
	walk(s.fields, v, func(f *field, list reflect.Value) bool {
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
	return s.normalize(clone(v))
}
