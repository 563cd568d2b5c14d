package soak

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// tally is what a soak covered.
type tally struct {
	steps, blocked, handEdits int
	// interrupted counts the runs that a fault made fail.
	interrupted int
	// faults counts only those that struck.
	faults  map[string]int
	changes map[reconcile.Action]int
}

func (t *tally) String() string {
	return fmt.Sprintf("%d steps: %d blocked, %d interrupted, %d hand edits\nfaults: %s\nchanges: %s",
		t.steps, t.blocked, t.interrupted, t.handEdits, counts(t.faults), counts(t.changes))
}

func counts[K ~string](table map[K]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(table)) {
		parts = append(parts, fmt.Sprintf("%s %d", name, table[name]))
	}
	return strings.Join(parts, ", ")
}
