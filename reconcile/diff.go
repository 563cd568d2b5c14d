package reconcile

import (
	"errors"
	"reflect"
	"slices"
	"strings"
)

// DiffOptions tell [Diff] about T.
type DiffOptions[T any] struct {
	// Key identifies an object. It may be nil if T is an [Object].
	Key func(T) string
	// Owned reports whether an actual object is ours. When nil, all are.
	Owned func(T) bool
	// Canonical respells an object, on both sides. It may edit its argument.
	Canonical func(T) T
	// Effect decides for conditional fields, and is required if T has any.
	Effect func(FieldChange[T]) Effect
	// Ignore names fields that are never compared.
	Ignore []string
}

// Delta is what one object needs, as found by [Diff].
type Delta[T any] struct {
	// Action is Create, Update, Replace, Adopt or Delete.
	Action Action
	Key    string
	// Desired is zero for a delete, and Actual for a create.
	Desired, Actual T
	Differences     []Difference
	// Blocked is true if the object differs but is not ours, or if the change is
	// impossible.
	Blocked bool
}

// Diff pairs desired with actual objects by key and says what each needs, sorted
// by key. T is any struct, with tags as the package comment describes. Objects
// that are ours and as desired are left out, as are unlisted ones of others.
// Diff does no I/O, changes none of its arguments and does not order the work.
func Diff[T any](desired, actual []T, options DiffOptions[T]) ([]Delta[T], error) {
	d, err := newDiffer(options)
	if err != nil {
		return nil, err
	}
	desired, actual = d.canonical(desired), d.canonical(actual)

	// One map serves both sides: each place is an index plus one.
	type places struct{ actual, desired int }
	index := make(map[string]int, len(actual))
	slots := make([]places, 0, len(actual))
	var found faults
	for i := range actual {
		key := d.Key(actual[i])
		if index[key] = len(slots); len(index) == len(slots) {
			return nil, &InputError{ID: d.id(key), Err: errors.New("two actual objects have this key")}
		}
		slots = append(slots, places{actual: i + 1})
	}

	var deltas []Delta[T]
	for i := range desired {
		key := d.Key(desired[i])
		slot, known := index[key]
		if !known {
			slot, index[key], slots = len(slots), len(slots), append(slots, places{})
		}
		switch at := &slots[slot]; {
		case key == "":
			found.add(d.id(key), Invalid("", "desired object %d has no key", i))
		case at.desired > 0:
			found.add(d.id(key), d.conflict(reflect.ValueOf(desired[at.desired-1]), reflect.ValueOf(desired[i])))
		case at.actual == 0:
			at.desired = i + 1
			deltas = append(deltas, Delta[T]{Action: Create, Key: key, Desired: desired[i]})
		default:
			at.desired = i + 1
			deltas = d.appendChange(deltas, key, &actual[at.actual-1], &desired[i])
		}
	}
	for i := range deltas {
		found.add(d.id(deltas[i].Key), d.clashingElements(reflect.ValueOf(&deltas[i].Desired).Elem()))
	}
	if len(found) > 0 {
		return nil, found.err()
	}
	for i := range actual {
		if slots[i].desired == 0 && d.Owned(actual[i]) {
			deltas = append(deltas, Delta[T]{Action: Delete, Key: d.Key(actual[i]), Actual: actual[i]})
		}
	}
	slices.SortFunc(deltas, func(a, b Delta[T]) int { return strings.Compare(a.Key, b.Key) })
	return deltas, nil
}

type differ[T any] struct {
	DiffOptions[T]
	*schema
	ignore fieldSet
}

func newDiffer[T any](options DiffOptions[T]) (differ[T], error) {
	s, tagErr := parseSchema(reflect.TypeFor[T]())
	ignore, ignoreErr := s.ignorable(options.Ignore)
	errs := []error{tagErr, ignoreErr, s.needsEffect(options.Effect != nil)}
	if options.Key == nil {
		if !reflect.TypeFor[T]().Implements(reflect.TypeFor[Object]()) {
			errs = append(errs, Invalid("", "DiffOptions.Key is required"))
		}
		options.Key = func(object T) string { return any(object).(Object).ObjectID().Key }
	}
	if options.Owned == nil {
		options.Owned = func(T) bool { return true }
	}
	return differ[T]{options, s, ignore}, errors.Join(errs...)
}

func (differ[T]) id(key string) ID { return ID{reflect.TypeFor[T]().Name(), key} }

func (d differ[T]) canonical(objects []T) []T {
	if d.Canonical == nil {
		return objects
	}
	objects = clone(reflect.ValueOf(objects)).Interface().([]T)
	for i := range objects {
		objects[i] = d.Canonical(objects[i])
	}
	return objects
}

func (d differ[T]) appendChange(deltas []Delta[T], key string, actual, desired *T) []Delta[T] {
	have, want := reflect.ValueOf(actual).Elem(), reflect.ValueOf(desired).Elem()
	found, owned := d.differences(have, want, d.ignore), d.Owned(*actual)
	if len(found) == 0 && owned {
		return deltas
	}
	if d.Effect != nil {
		goal := d.merge(have, want, d.ignore).Interface().(T)
		found.decide(func(diff Difference) Effect { return d.Effect(FieldChange[T]{*actual, goal, diff}) })
	}
	delta := Delta[T]{Action: Update, Key: key, Desired: *desired, Actual: *actual, Differences: found.export(), Blocked: found.effect().Impossible}
	if !owned {
		delta.Action, delta.Blocked = Adopt, len(found) > 0
	} else if found.effect().Replace {
		delta.Action = Replace
	}
	return append(deltas, delta)
}

// decide fills in the effects of conditional fields.
func (ds differences) decide(effect func(Difference) Effect) {
	for i := range ds {
		if ds[i].field.Class == Conditional {
			ds[i].Effect = effect(ds[i].Difference)
		}
	}
}

func (s *schema) needsEffect(given bool) error {
	var first string
	for path, f := range s.byPath {
		if f.Class == Conditional && !given && (first == "" || path < first) {
			first = path
		}
	}
	if first == "" {
		return nil
	}
	return Invalid(first, "a conditional field needs an Effect function")
}

// Compare says how the object actual differs from desired, and what each
// difference takes. It applies the kind's canonical form and does no I/O, so it
// suits a provider that has to tell an update from a replace. desired may be
// wrapped in [Ignore] or [Resend]. It need not be complete: see [Validate]. A
// different key forces a replace. Where the device can be reached, pass desired
// through [Resolve] first, or a respelling can look like a difference.
func Compare(target Target, actual, desired Object) ([]Difference, error) {
	d, err := driverOf(target)
	if err != nil {
		return nil, err
	}
	want, err := d.declare(desired)
	if want == nil || want.badWrapper {
		return nil, err
	}
	if actual = Unwrap(actual); reflect.TypeOf(actual) != want.kind.goType {
		return nil, Invalid("", "cannot compare %T with %s", actual, want.kind.goType)
	}
	actual, _ = want.kind.canonical(actual)
	found := want.differences(actual)
	if id := actual.ObjectID(); d.fold(id) != want.id {
		found = append(renaming(id, want.shown), found...)
	}
	return found.export(), nil
}

func renaming(from, to ID) (changed differences) {
	for _, d := range []Difference{{Field: "kind", Old: from.Kind, New: to.Kind}, {Field: "name", Old: from.Key, New: to.Key}} {
		if d.Old != d.New {
			d.Path, d.Edit, d.Effect = d.Field, Changed, Effect{Replace: true}
			changed = append(changed, difference{Difference: d})
		}
	}
	return changed
}

// ListChanges is how a list field differs, element by element.
type ListChanges[E any] struct {
	Added   []E
	Removed []E
	// Changed elements differ in mutable or conditional fields only.
	Changed []Pair[E]
	// Rebound elements differ in an immutable field: remove Old, then add New.
	Rebound []Pair[E]
}

// DiffList is for a kind's Update function: it takes one list field of
// [UpdateRequest.Current] and of [UpdateRequest.Desired] apart, as sets.
func DiffList[E any](current, desired []E) ListChanges[E] {
	// The kind's own definition has been checked, element type included.
	s, _ := parseSchema(reflect.TypeFor[struct{ List []E }]())
	f := s.fields[0]
	from, to := reflect.ValueOf(current), reflect.ValueOf(desired)
	matches, removed := f.pair(from, to)

	var changes ListChanges[E]
	for i, match := range matches {
		if match < 0 {
			changes.Added = append(changes.Added, desired[i])
			continue
		}
		c := comparison{exact: true}
		c.fields(f.children, from.Index(match), to.Index(i))
		if slices.ContainsFunc(c.found, func(d difference) bool { return d.field.Class == Immutable }) {
			changes.Rebound = append(changes.Rebound, Pair[E]{current[match], desired[i]})
		} else if len(c.found) > 0 {
			changes.Changed = append(changes.Changed, Pair[E]{current[match], desired[i]})
		}
	}
	for _, i := range removed {
		changes.Removed = append(changes.Removed, current[i])
	}
	return changes
}
