// Package suggest words the error for a name that is not among the valid ones.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	// longestName bounds both the search and what an error repeats.
	longestName = 64
	// mostListed is how many names still make a readable list.
	mostListed = 24
)

// Unknown reports that name is no valid what, and names the nearest that is.
// Where nothing is close, it lists them all as well.
func Unknown(what, name string, valid []string) error {
	unknown := fmt.Sprintf("unknown %s %.*q", what, longestName, name)
	if len(valid) == 0 {
		return fmt.Errorf("%s: there are none", unknown)
	}
	typed := strings.ToLower(name[:min(len(name), longestName)])
	distance := func(candidate string) int {
		candidate = strings.ToLower(candidate)
		edits := levenshtein.ComputeDistance(typed, candidate)
		if len(typed) > 2 && strings.Contains(candidate, typed) {
			return min(edits, 2) // an abbreviation
		}
		return edits
	}
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) > max(2, utf8.RuneCountInString(typed)/3) && len(valid) <= mostListed {
		return fmt.Errorf("%s; choose from %s", unknown, strings.Join(valid, ", "))
	}
	return fmt.Errorf("%s; did you mean %q?", unknown, nearest)
}
