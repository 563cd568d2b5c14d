package schema

import "reflect"

// EachReference visits every reference in object. Inputs to creation are visited
// only if inputs is set, since they tie nothing down afterwards.
func (s *Schema) EachReference(object any, inputs bool, visit func(f *Field, key string)) {
	s.eachReference(reflect.ValueOf(object), inputs, func(f *Field, text reflect.Value) { visit(f, text.String()) })
}

func (s *Schema) eachReference(v reflect.Value, inputs bool, visit func(*Field, reflect.Value)) {
	Walk(s.Fields, v, func(f *Field, value reflect.Value) bool {
		switch {
		case !f.refers, f.Class == ReadOnly, f.IsInput() && !inputs:
			return false
		case len(f.References) == 0:
		case f.Shape == List:
			for i := range value.Len() {
				visit(f, value.Index(i))
			}
		case Deref(value).String() != "":
			visit(f, Deref(value))
		}
		return true
	})
}

// RewriteReferences returns object with each reference replaced by what rewrite
// gives for it.
func (s *Schema) RewriteReferences(object any, rewrite func(f *Field, key string) string) any {
	return Edited(object, func(v reflect.Value) {
		s.eachReference(v, true, func(f *Field, text reflect.Value) { text.SetString(rewrite(f, text.String())) })
		_ = s.Normalize(v) // new keys sort differently; clashes were reported on declaration
	})
}

// DropReferences returns object without the references that drop picks, and
// without each element or block that needs one. It reports whether the object can
// exist so.
func (s *Schema) DropReferences(object any, drop func(f *Field, key string) bool) (dropped any, stands bool) {
	dropped = Edited(object, func(v reflect.Value) { stands = dropReferences(s.Fields, v, drop) })
	return dropped, stands
}

func dropReferences(fields []*Field, v reflect.Value, drop func(*Field, string) bool) (stands bool) {
	stands = true
	for _, f := range fields {
		value := f.Of(v)
		if !f.refers || f.Class == ReadOnly || f.IsInput() || IsEmpty(value) {
			continue
		}
		keep := func(one reflect.Value) bool {
			if len(f.Children) > 0 {
				return dropReferences(f.Children, one, drop)
			}
			return !drop(f, one.String())
		}
		if f.Shape == List {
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
		if keep(Deref(value)) {
			continue
		}
		if f.Shape == Scalar {
			value = Deref(value)
		}
		value.SetZero()
		stands = stands && !f.Required && f.Class != Key && (f.Shape == Scalar || f.pointer)
	}
	return stands
}
