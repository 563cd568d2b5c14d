package reconcile

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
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

	// Exact compares every field. Otherwise a zero field of a desired object is left
	// to the other side, so that wanting 0 while having 5 is no change.
	Exact bool
	// Classes, Ordered and Secret stand in for tags on a type that cannot be tagged.
	// They go by dotted JSON name: {"spec.zone": Immutable, "ports.name": Key}.
	Classes         map[string]Class
	Ordered, Secret []string
	// Compare holds options for go-cmp, such as cmpopts.EquateApprox or a Comparer.
	// Lists and maps are paired first, so an option that sorts them is an error.
	Compare []cmp.Option
	// Values gives each [Difference] its values.
	Values bool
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
// by key. T is any struct or a pointer to one, with or without the tags that the
// package comment describes; a plain bool is always compared. Objects that are
// ours and as desired are left out, as are unlisted ones of others.
// Diff does no I/O, changes none of its arguments and does not order the work.
func Diff[T any](desired, actual []T, options DiffOptions[T]) ([]Delta[T], error) {
	d, err := newDiffer(options)
	if err != nil {
		return nil, err
	}
	desired, actual = d.canonical(desired), d.canonical(actual)

	// One map serves both sides: each place is an index plus one.
	type places struct {
		key             string
		actual, desired int
	}
	index := make(map[string]int, len(actual))
	slots := make([]places, 0, len(actual))
	var faults fault.List
	for i := range actual {
		key := d.keyOf(&actual[i])
		if index[key] = len(slots); len(index) == len(slots) {
			return nil, &InputError{ID: ID(d.id(key)), Err: errors.New("two actual objects have this key")}
		}
		slots = append(slots, places{key: key, actual: i + 1})
	}

	var deltas []Delta[T]
	for i := range desired {
		key := d.keyOf(&desired[i])
		slot, known := i, i < len(actual) && slots[i].key == key // both lists are often in one order
		if !known {
			slot, known = index[key]
		}
		if !known {
			slot, index[key], slots = len(slots), len(slots), append(slots, places{})
		}
		switch at := &slots[slot]; {
		case key == "":
			faults.Add(d.id(key), fault.Invalid("", "desired object %d has no key", i))
		case at.desired > 0:
			faults.Add(d.id(key), d.schema.Conflict(structOf(&desired[at.desired-1]).Interface(), structOf(&desired[i]).Interface()))
		case at.actual == 0:
			at.desired = i + 1
			deltas = append(deltas, Delta[T]{Action: Create, Key: key, Desired: desired[i]})
		default:
			at.desired = i + 1
			if deltas, err = d.appendChange(deltas, key, &actual[at.actual-1], &desired[i]); err != nil {
				faults.Add(d.id(key), err)
			}
		}
	}
	for i := range deltas {
		faults.Add(d.id(deltas[i].Key), d.schema.ClashingElements(structOf(&deltas[i].Desired)))
	}
	if len(faults) > 0 {
		return nil, publicError(faults.Err())
	}
	for i := range actual {
		if slots[i].desired == 0 && d.Owned(actual[i]) {
			deltas = append(deltas, Delta[T]{Action: Delete, Key: slots[i].key, Actual: actual[i]})
		}
	}
	slices.SortFunc(deltas, func(a, b Delta[T]) int { return strings.Compare(a.Key, b.Key) })
	return deltas, nil
}

type differ[T any] struct {
	DiffOptions[T]
	schema *schema.Schema
	ignore schema.FieldSet
}

func newDiffer[T any](options DiffOptions[T]) (*differ[T], error) {
	described := schema.Options{Any: true, Exact: options.Exact, Classes: map[string]schema.Class{}, Ordered: options.Ordered, Secret: options.Secret}
	for path, class := range options.Classes {
		described.Classes[path] = schema.Class(class)
	}
	s, tagErr := schema.Parse(structOf(new(T)).Type(), described)
	ignore, ignoreErr := s.Ignorable(options.Ignore)
	errs := []error{tagErr, ignoreErr}
	if options.Effect == nil {
		errs = append(errs, s.NeedsNoEffect())
	}
	if options.Key == nil && !reflect.TypeFor[T]().Implements(reflect.TypeFor[Object]()) {
		errs = append(errs, Invalid("", "DiffOptions.Key is required"))
	}
	if options.Owned == nil {
		options.Owned = func(T) bool { return true }
	}
	return &differ[T]{options, s, ignore}, publicError(errors.Join(errs...))
}

// structOf is the struct that object is, or points to.
func structOf[T any](object *T) reflect.Value { return schema.Deref(reflect.ValueOf(object).Elem()) }

func (d *differ[T]) keyOf(object *T) string {
	if d.Key != nil {
		return d.Key(*object)
	}
	if uncopied, ok := any(object).(Object); ok {
		return uncopied.ObjectID().Key
	}
	return any(*object).(Object).ObjectID().Key
}

func (d *differ[T]) id(key string) ident.ID { return ident.ID{Kind: d.schema.Type.Name(), Key: key} }

func (d *differ[T]) canonical(objects []T) []T {
	if d.Canonical == nil {
		return objects
	}
	return lists.Map(schema.Copy(objects).([]T), d.Canonical)
}

func (d *differ[T]) differences(actual, desired *T) (schema.Differences, error) {
	have, want := structOf(actual), structOf(desired)
	if d.schema.Satisfies(have, want, d.ignore) {
		return nil, nil
	}
	goal := d.schema.Merge(have.Interface(), want.Interface(), d.ignore)
	found, err := d.schema.CompareWith(have.Interface(), goal, d.Compare)
	found.Decide(func(difference schema.Difference) schema.Effect {
		after, isStruct := goal.(T)
		if !isStruct {
			after = schema.Clone(reflect.ValueOf(goal)).Addr().Interface().(T)
		}
		return d.Effect(FieldChange[T]{*actual, after, d.public(schema.Differences{difference})[0]}).forStages()
	})
	return found, err
}

func (d *differ[T]) public(found schema.Differences) []Difference {
	return publicDifferences(found, d.Values)
}

func (d *differ[T]) appendChange(deltas []Delta[T], key string, actual, desired *T) ([]Delta[T], error) {
	found, err := d.differences(actual, desired)
	owned := d.Owned(*actual)
	if len(found) == 0 && owned {
		return deltas, err
	}
	delta := Delta[T]{Action: Update, Key: key, Desired: *desired, Actual: *actual, Differences: d.public(found), Blocked: found.Effect().Impossible}
	if !owned {
		delta.Action, delta.Blocked = Adopt, len(found) > 0
	} else if found.Effect().Replace {
		delta.Action = Replace
	}
	return append(deltas, delta), err
}
