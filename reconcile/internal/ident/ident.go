// Package ident identifies objects on a device.
package ident

import (
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// ID is a kind and a key. A folded ID has its key in the form under which the
// engine files the object.
type ID struct {
	Kind string
	Key  string
}

// String gives the kind and the key, safe to print.
func (id ID) String() string { return printable.Text(id.Kind + " " + id.Key) }

// Compare orders IDs by kind, then key.
func Compare(a, b ID) int {
	if a.Kind != b.Kind {
		return strings.Compare(a.Kind, b.Kind)
	}
	return strings.Compare(a.Key, b.Key)
}

// Sorted returns the keys of m in order.
func Sorted[V any](m map[ID]V) []ID { return slices.SortedFunc(maps.Keys(m), Compare) }

// Set is a sorted list without repeats.
type Set []ID

// SetOf sorts ids in place, and drops repeats and self.
func SetOf(ids []ID, self ID) Set {
	slices.SortFunc(ids, Compare)
	return slices.DeleteFunc(slices.Compact(ids), func(id ID) bool { return id == self })
}

// Has reports whether id is in the set.
func (s Set) Has(id ID) bool {
	_, found := slices.BinarySearchFunc(s, id, Compare)
	return found
}
