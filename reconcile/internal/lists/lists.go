// Package lists converts lists and puts them into messages.
package lists

import (
	"fmt"
	"strings"
)

// Map converts each element.
func Map[A, B any](from []A, convert func(A) B) []B {
	to := make([]B, len(from))
	for i, a := range from {
		to[i] = convert(a)
	}
	return to
}

// Filter returns a new list of the elements that keep accepts.
func Filter[A any](from []A, keep func(A) bool) []A {
	var kept []A
	for _, a := range from {
		if keep(a) {
			kept = append(kept, a)
		}
	}
	return kept
}

// Abridge joins items, and counts those past the first few.
func Abridge(items []string, separator string) string {
	const shown = 8
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], separator), len(items)-shown)
}

// Text abridges items, with commas.
func Text[T fmt.Stringer](items []T) string { return Abridge(Map(items, T.String), ", ") }
