package reconcile

import "reflect"

// Reference is one value of a field tagged ref, in canonical form.
type Reference struct {
	// Kinds are those that the tag names.
	Kinds []string
	Key   string
}

// eachReference visits the text of every reference in v. Inputs to creation are
// visited only if inputs is set, since they tie nothing down afterwards.
func (s *schema) eachReference(v reflect.Value, inputs bool, visit func(*field, reflect.Value)) {
	walk(s.fields, v, func(f *field, value reflect.Value) bool {
		switch {
		case !f.refers, f.Class == ReadOnly, f.isInput() && !inputs:
			return false
		case len(f.References) == 0:
		case f.shape == listShape:
			for i := range value.Len() {
				visit(f, value.Index(i))
			}
		case deref(value).String() != "":
			visit(f, deref(value))
		}
		return true
	})
}

// rewriteReferences returns object with each reference replaced by what rewrite
// gives for it.
func (s *schema) rewriteReferences(object Object, rewrite func(*field, string) string) Object {
	return edited(object, func(v reflect.Value) {
		s.eachReference(v, true, func(f *field, text reflect.Value) { text.SetString(rewrite(f, text.String())) })
		_ = s.normalize(v) // new keys sort differently; clashes were reported on declaration
	})
}

// dropReferences removes from v, in place, the references that drop picks, and
// each element or block that cannot stand without one. It reports whether v can.
func dropReferences(fields []*field, v reflect.Value, drop func(*field, string) bool) (stands bool) {
	stands = true
	for _, f := range fields {
		value := f.of(v)
		if !f.refers || f.Class == ReadOnly || f.isInput() || isEmpty(value) {
			continue
		}
		keep := func(one reflect.Value) bool {
			if len(f.children) > 0 {
				return dropReferences(f.children, one, drop)
			}
			return !drop(f, one.String())
		}
		if f.shape == listShape {
			kept := reflect.MakeSlice(f.Type, 0, value.Len())
			for i := range value.Len() {
				if keep(value.Index(i)) {
					kept = reflect.Append(kept, value.Index(i))
				}
			}
			value.Set(kept)
			stands = stands && (kept.Len() > 0 || !f.Required)
			continue
		}
		if keep(deref(value)) {
			continue
		}
		if f.shape == scalarShape {
			value = deref(value)
		}
		value.SetZero()
		stands = stands && !f.Required && f.Class != Key && (f.shape == scalarShape || f.pointer)
	}
	return stands
}
