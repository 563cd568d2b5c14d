package resource

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFreeNearIsTheClosestFreePriority(t *testing.T) {
	const top = math.MaxInt32
	r := reordering{busy: map[string]*prioritySet{request: {1, 2, 3, 10, 11, 12, 13, 14, 20, top - 1, top}}}
	for priority, want := range map[int]int{1: 4, 3: 4, 10: 9, 11: 9, 12: 15, 14: 15, 20: 21, top: top - 2} {
		assert.Equal(t, want, r.freeNear(slot{request, priority}).priority, priority)
	}
}

func BenchmarkReverseDensePriorities(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		var current, goals []placement
		for i := range n {
			current = append(current, placement{id: fmt.Sprint("p", i), slot: slot{request, 1 + i}})
			goals = append(goals, placement{id: fmt.Sprint("p", i), slot: slot{request, n - i}})
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				reorder(current, goals, nil, nil)
			}
		})
	}
}
