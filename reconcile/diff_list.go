package reconcile

import (
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/schema"
)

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
	s, _ := schema.Of(reflect.TypeFor[struct{ List []E }]())
	elements, _ := schema.Of(reflect.TypeFor[E]())
	matches, removed := s.Fields[0].Pair(reflect.ValueOf(current), reflect.ValueOf(desired))

	var changes ListChanges[E]
	for i, match := range matches {
		if match < 0 {
			changes.Added = append(changes.Added, desired[i])
			continue
		}
		if len(s.Fields[0].Children) == 0 {
			continue
		}
		found := elements.Compare(current[match], desired[i])
		if slices.ContainsFunc(found, func(d schema.Difference) bool { return d.Field.Class == schema.Immutable }) {
			changes.Rebound = append(changes.Rebound, Pair[E]{current[match], desired[i]})
		} else if len(found) > 0 {
			changes.Changed = append(changes.Changed, Pair[E]{current[match], desired[i]})
		}
	}
	for _, i := range removed {
		changes.Removed = append(changes.Removed, current[i])
	}
	return changes
}
