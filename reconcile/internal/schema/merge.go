package schema

import (
	"reflect"
	"slices"
)

// Merge returns actual with everything that desired manages laid over it: the
// object as an update leaves it. Applied to a zero actual, it gives what to create.
func (s *Schema) Merge(actual, desired any, ignore FieldSet) any {
	return Edited(actual, func(goal reflect.Value) { overlay(s.Fields, goal, reflect.ValueOf(desired), ignore) })
}

func overlay(fields []*Field, goal, desired reflect.Value, ignore FieldSet) {
	for _, f := range fields {
		have, want := f.Of(goal), f.Of(desired)
		switch {
		case f.Class == ReadOnly, ignore[f.Path]:
		case f.Class == Key:
			if have.IsZero() {
				have.Set(want)
			}
		case f.IsInput():
			have.Set(want)
		case !f.manages(want):
		case f.Shape == List:
			f.overlayList(have, want, ignore)
		case f.Shape == Map:
			f.overlayMap(have, want, ignore)
		case f.pointer && want.IsNil():
			have.SetZero()
		case f.Shape == Block:
			f.overlayStruct(have, want, ignore)
		case have.IsZero(), !(quickTest{}).field(f, have, want):
			have.Set(want)
		}
	}
}

func (f *Field) overlayStruct(have, want reflect.Value, ignore FieldSet) {
	if have.Kind() == reflect.Pointer && have.IsNil() {
		have.Set(reflect.New(have.Type().Elem()))
	}
	overlay(f.Children, Deref(have), Deref(want), ignore)
}

func (f *Field) overlayList(have, want reflect.Value, ignore FieldSet) {
	if want.Len() == 0 {
		have.Set(want)
		return
	}
	matches, _ := f.Pair(have, want)
	list := reflect.MakeSlice(f.Type, want.Len(), want.Len())
	for i, match := range matches {
		element := list.Index(i)
		switch {
		case match >= 0:
			if element.Set(have.Index(match)); len(f.Children) > 0 {
				f.overlayStruct(element, want.Index(i), ignore)
			}
		case len(f.Children) > 0:
			f.overlayStruct(element, want.Index(i), nil) // a new element takes even its ignored fields
		default:
			element.Set(want.Index(i))
		}
	}
	have.Set(list)
}

func (f *Field) overlayMap(have, want reflect.Value, ignore FieldSet) {
	if !f.Merged && len(f.Children) == 0 {
		have.Set(want)
		return
	}
	merged := have
	if !f.Merged || have.IsNil() {
		merged = reflect.MakeMap(f.Type)
	}
	for key, value := range want.Seq2() {
		if earlier := have.MapIndex(key); !f.holds(value) {
			value = reflect.Value{}
		} else if len(f.Children) > 0 && earlier.IsValid() {
			earlier = Clone(earlier)
			f.overlayStruct(earlier, value, ignore)
			value = earlier
		}
		merged.SetMapIndex(key, value)
	}
	have.Set(merged)
}

// Lost names, in order, the fields that hold a value in actual which desired
// leaves out.
func (s *Schema) Lost(actual, desired any) []string {
	names := lost(s.Fields, reflect.ValueOf(actual), reflect.ValueOf(desired))
	slices.Sort(names)
	return slices.Compact(names)
}

func lost(fields []*Field, actual, desired reflect.Value) (names []string) {
	for _, f := range fields {
		have, want := f.Of(actual), f.Of(desired)
		switch {
		case !f.Compared(), IsEmpty(Deref(have)):
		case !f.manages(want), f.Merged && len(sortedKeys(have, want)) > want.Len():
			names = append(names, f.Path)
		case f.Shape == Block:
			names = append(names, lost(f.Children, Deref(have), Deref(want))...)
		case f.Shape == List:
			matches, _ := f.Pair(have, want)
			for i, match := range matches {
				if match >= 0 {
					names = append(names, lost(f.Children, have.Index(match), want.Index(i))...)
				}
			}
		}
	}
	return names
}

// WithInputs returns object with the write-only values of desired, which some
// APIs want again beside any change.
func (s *Schema) WithInputs(object, desired any) any {
	return Edited(object, func(v reflect.Value) {
		for _, f := range s.Fields {
			if f.Class == WriteOnly {
				f.Of(v).Set(f.Of(reflect.ValueOf(desired)))
			}
		}
	})
}

// WithElements returns object with the elements and blocks of earlier that it has
// lost, unmanaged settings included.
func (s *Schema) WithElements(object, earlier any) any {
	return Edited(object, func(v reflect.Value) { regain(s.Fields, v, Clone(reflect.ValueOf(earlier))) })
}

func regain(fields []*Field, v, earlier reflect.Value) {
	for _, f := range fields {
		now, then := f.Of(v), f.Of(earlier)
		switch {
		case !f.refers, len(f.Children) == 0, !f.Compared(), IsEmpty(then):
		case IsEmpty(now), f.positional():
			now.Set(then)
		case f.Shape == Block:
			regain(f.Children, Deref(now), Deref(then))
		default:
			matches, _ := f.Pair(now, then)
			for i, match := range matches {
				if match < 0 {
					now.Set(reflect.Append(now, then.Index(i)))
				} else {
					regain(f.Children, now.Index(match), then.Index(i))
				}
			}
		}
	}
}
