package reconcile

import "reflect"

// merge returns actual with everything that desired manages laid over it: the
// object as an update leaves it. Applied to a zero actual, it gives what to create.
func (s *schema) merge(actual, desired reflect.Value, ignore fieldSet) reflect.Value {
	goal := clone(actual)
	overlay(s.fields, goal, desired, ignore)
	return goal
}

func overlay(fields []*field, goal, desired reflect.Value, ignore fieldSet) {
	for _, f := range fields {
		have, want := f.of(goal), f.of(desired)
		switch {
		case f.Class == ReadOnly, ignore[f.Path]:
		case f.Class == Key:
			if have.IsZero() {
				have.Set(want)
			}
		case f.isInput():
			have.Set(want)
		case !f.manages(want):
		case f.shape == listShape:
			f.overlayList(have, want, ignore)
		case f.shape == mapShape:
			f.overlayMap(have, want)
		case f.pointer && want.IsNil():
			have.SetZero()
		case f.shape == structShape:
			if f.pointer && have.IsNil() {
				have.Set(reflect.New(f.Type.Elem()))
			}
			overlay(f.children, deref(have), deref(want), ignore)
		case have.IsZero(), !f.equal(have, want):
			have.Set(want)
		}
	}
}

func (f *field) overlayList(have, want reflect.Value, ignore fieldSet) {
	if want.Len() == 0 {
		have.Set(want)
		return
	}
	matches, _ := f.pair(have, want)
	list := reflect.MakeSlice(f.Type, want.Len(), want.Len())
	for i, match := range matches {
		element := list.Index(i)
		switch {
		case match >= 0:
			element.Set(have.Index(match))
			overlay(f.children, element, want.Index(i), ignore)
		case len(f.children) > 0:
			overlay(f.children, element, want.Index(i), nil) // a new element takes even its ignored fields
		default:
			element.Set(want.Index(i))
		}
	}
	have.Set(list)
}

func (f *field) overlayMap(have, want reflect.Value) {
	if !f.Merged {
		have.Set(want)
		return
	}
	if have.IsNil() {
		have.Set(reflect.MakeMap(f.Type))
	}
	for key, value := range want.Seq2() {
		if !f.holds(value) {
			value = reflect.Value{}
		}
		have.SetMapIndex(key, value)
	}
}

// resets names the fields that hold a value in actual which desired leaves out.
func resets(fields []*field, actual, desired reflect.Value) (names []string) {
	for _, f := range fields {
		have, want := f.of(actual), f.of(desired)
		switch {
		case !f.compared(), isEmpty(deref(have)):
		case !f.manages(want), f.Merged && len(sortedKeys(have, want)) > want.Len():
			names = append(names, f.Path)
		case f.shape == structShape:
			names = append(names, resets(f.children, deref(have), deref(want))...)
		case f.shape == listShape:
			matches, _ := f.pair(have, want)
			for i, match := range matches {
				if match >= 0 {
					names = append(names, resets(f.children, have.Index(match), want.Index(i))...)
				}
			}
		}
	}
	return names
}

func (k *kind) overlaid(actual, desired Object, ignore fieldSet) Object {
	return k.merge(reflect.ValueOf(actual), reflect.ValueOf(desired), ignore).Interface().(Object)
}

// withInputs returns object with the write-only values of desired, which some
// APIs want again beside any change.
func (k *kind) withInputs(object, desired Object) Object {
	return edited(object, func(v reflect.Value) {
		for _, f := range k.fields {
			if f.Class == WriteOnly {
				f.of(v).Set(f.of(reflect.ValueOf(desired)))
			}
		}
	})
}

// withElements returns object with the elements and blocks of earlier that it has
// lost, unmanaged settings included.
func (k *kind) withElements(object, earlier Object) Object {
	return edited(object, func(v reflect.Value) { regain(k.fields, v, clone(reflect.ValueOf(earlier))) })
}

func regain(fields []*field, v, earlier reflect.Value) {
	for _, f := range fields {
		now, then := f.of(v), f.of(earlier)
		switch {
		case !f.refers, len(f.children) == 0, !f.compared(), isEmpty(then):
		case isEmpty(now), f.positional():
			now.Set(then)
		case f.shape == structShape:
			regain(f.children, deref(now), deref(then))
		default:
			matches, _ := f.pair(now, then)
			for i, match := range matches {
				if match < 0 {
					now.Set(reflect.Append(now, then.Index(i)))
				} else {
					regain(f.children, now.Index(match), then.Index(i))
				}
			}
		}
	}
}
