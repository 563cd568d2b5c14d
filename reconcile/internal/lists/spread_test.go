package lists_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/reconcile/internal/lists"
)

func TestSpreadDoesEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 255, 256, 1001} {
		calls := make([]int, n)
		lists.Spread(n, func(i int) { calls[i]++ })
		assert.Equal(t, slices.Repeat([]int{1}, n), calls)
	}
}

func TestSpreadPassesAPanicToItsCaller(t *testing.T) {
	assert.PanicsWithValue(t, 700, func() {
		lists.Spread(1000, func(i int) {
			if i == 700 {
				panic(i)
			}
		})
	})
}
