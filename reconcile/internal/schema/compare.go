package schema

import (
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/google/go-cmp/cmp"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// FieldSet holds dotted field names.
type FieldSet map[string]bool

// Satisfies is a quick test that actual is as desired. Where it says no, compare
// actual with what Merge gives.
func (s *Schema) Satisfies(actual, desired reflect.Value, ignore FieldSet) bool {
	return quickTest{managedOnly: true, ignore: ignore}.fields(s.Fields, actual, desired)
}

// Compare finds how two complete objects differ. Zero is a value like any other.
func (s *Schema) Compare(from, to any) Differences {
	found, err := s.CompareWith(from, to, nil)
	if err != nil {
		panic(err) // only a caller's options can fail, and "no difference" would be a lie
	}
	return found
}

// CompareWith is Compare with more options for go-cmp.
func (s *Schema) CompareWith(from, to any, more []cmp.Option) (Differences, error) {
	if (quickTest{}).fields(s.Fields, reflect.ValueOf(from), reflect.ValueOf(to)) {
		return nil, nil
	}
	found, err := s.run(from, to, more)
	if err != nil && len(more) == 0 {
		// go-cmp passes on a panic in a type's own Equal method.
		return s.run(from, to, []cmp.Option{cmp.FilterPath(s.isSingleValue, cmp.Comparer(reflect.DeepEqual))})
	}
	return found, err
}

func (s *Schema) run(from, to any, more []cmp.Option) (found Differences, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.Invalid("", "go-cmp cannot compare them: %v", cause)
		}
	}()
	s.prepared.Do(s.prepare)
	r := &reporter{schema: s}
	cmp.Equal(from, to, s.options, cmp.Options(more), cmp.Reporter(r))
	return r.found, nil
}

// comparer holds what the tags come to for go-cmp.
type comparer struct {
	prepared sync.Once
	options  cmp.Options
	members  map[member]*Field
}

// member is a struct field as a step of a go-cmp path names it. Its Field is nil
// if it is an embedded struct.
type member struct {
	parent *Field
	within reflect.Type
	index  int
}

func (s *Schema) prepare() {
	s.members = map[member]*Field{}
	s.options = cmp.Options{cmp.Exporter(func(reflect.Type) bool { return true }), cmp.FilterPath(s.needsNoComparing, cmp.Ignore())}
	for _, f := range s.All {
		within := s.Type
		if f.Parent != nil {
			within = structOf(f.Parent.Type)
		}
		for _, index := range f.Index[:len(f.Index)-1] {
			s.members[member{f.Parent, within, index}] = nil
			within = within.Field(index).Type
		}
		s.members[member{f.Parent, within, f.Index[len(f.Index)-1]}] = f
		if f.hasEntries() && f.Compared() {
			isField := func(path cmp.Path) bool {
				return path.Last().Type() == f.Type && s.locate(path) == position{f, atField, len(path) - 1}
			}
			s.options = append(s.options, cmp.FilterPath(isField, cmp.Transformer("entries", f.entries)))
		}
	}
	isBlock := func(path cmp.Path) bool {
		if path.Last().Type().Kind() != reflect.Pointer {
			return false
		}
		at := s.locate(path)
		return at.step == len(path)-1 && at.field != nil && len(at.field.Children) > 0 && (at.level == atEntry || !at.field.nilDiffers)
	}
	orZero := func(pointer any) any { return Deref(reflect.ValueOf(pointer)).Interface() }
	s.options = append(s.options, cmp.FilterPath(isBlock, cmp.Transformer("orZero", orZero)))
}

func structOf(t reflect.Type) reflect.Type {
	for t.Kind() != reflect.Struct {
		t = t.Elem()
	}
	return t
}

// needsNoComparing is true of what the tags exclude, and of what is plainly equal.
func (s *Schema) needsNoComparing(path cmp.Path) bool {
	at := s.locate(path)
	a, b := path.Last().Values()
	switch {
	case at.level == excluded:
		return true
	case at.field == nil, !a.IsValid(), !b.IsValid(), a.Kind() == reflect.Interface:
		return false
	case at.step == len(path)-1 && at.level == atField:
		if (quickTest{}).field(at.field, a, b) {
			return true
		}
	case at.step == len(path)-1 && at.level == atEntry:
		if (quickTest{}).value(at.field, a, b) {
			return true
		}
	}
	switch a.Kind() {
	case reflect.String:
		return at.level != atOrder && at.field.fold && quickTest{}.value(at.field, a, b)
	case reflect.Slice, reflect.Map:
		return a.Len() == 0 && b.Len() == 0
	case reflect.Float32, reflect.Float64:
		return math.IsNaN(a.Float()) && math.IsNaN(b.Float())
	default:
		return false
	}
}

func (s *Schema) isSingleValue(path cmp.Path) bool {
	at := s.locate(path)
	return at.step == len(path)-1 && at.field != nil && len(at.field.Children) == 0 && (at.level == atEntry || at.level == atField && !at.field.hasEntries())
}

// hasEntries is true of maps, and of lists but for an ordered one of single
// values, which changes as a whole.
func (f *Field) hasEntries() bool {
	return f.Shape == Map || f.Shape == List && (!f.Ordered || len(f.Children) > 0)
}

// entries is a list or map as go-cmp is to see it: by what pairs its elements.
type entries struct {
	ByKey map[string]any
	Order order
}

// order lists the keys of an ordered list.
type order []string

// Equal heeds only the keys that both have.
func (o order) Equal(other order) bool { return slices.Equal(o.among(other), other.among(o)) }

func (o order) among(other order) []string {
	has := make(map[string]bool, len(other))
	for _, key := range other {
		has[key] = true
	}
	return slices.DeleteFunc(slices.Clone(o), func(key string) bool { return !has[key] })
}

func (f *Field) entries(collection any) entries {
	v := reflect.ValueOf(collection)
	e := entries{ByKey: make(map[string]any, v.Len())}
	if f.Shape == Map {
		for key, entry := range v.Seq2() {
			if f.holds(entry) {
				e.ByKey[key.String()] = entry.Interface()
			}
		}
		return e
	}
	for i := range v.Len() {
		key := f.identityAt(v, i)
		if _, repeated := e.ByKey[key]; repeated {
			continue
		}
		if e.ByKey[key] = v.Index(i).Interface(); f.Ordered {
			e.Order = append(e.Order, key)
		}
	}
	return e
}

// position is where in the schema a go-cmp path has come to.
type position struct {
	field *Field
	level level
	// step is the index in the path at which that field or entry is reached.
	step int
}

type level int

const (
	// atField is all that a field holds; with no field, the object.
	atField level = iota
	// atEntry is one element of a list, or entry of a map.
	atEntry
	// atOrder is the order of a list's elements.
	atOrder
	excluded
)

func (s *Schema) locate(path cmp.Path) (at position) {
	for i := 1; i < len(path) && at.level != excluded; i++ {
		at = s.advance(at, path, i)
	}
	return at
}

// advance takes step i of path.
func (s *Schema) advance(at position, path cmp.Path, i int) position {
	inCollection := at.level == atField && at.field != nil && at.field.hasEntries()
	switch step := path[i].(type) {
	case cmp.MapIndex:
		if inCollection {
			return position{at.field, atEntry, i}
		}
	case cmp.TypeAssertion:
		if at.level == atEntry && at.step == i-1 {
			at.step = i // out of the interface that entries put it in
		}
	case cmp.StructField:
		switch {
		case inCollection && step.Type() == reflect.TypeFor[order]():
			at.level = atOrder
		case inCollection, at.field != nil && len(at.field.Children) == 0:
		default:
			f, known := s.members[member{at.field, path[i-1].Type(), step.Index()}]
			if !known || f != nil && !f.Compared() {
				return position{level: excluded}
			}
			if f != nil {
				return position{f, atField, i}
			}
		}
	}
	return at
}
