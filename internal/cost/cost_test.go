package cost_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/cost"
)

// size picks by -short and TRUEUP_LONG.
func size(short, usual, long int) int {
	switch {
	case testing.Short():
		return short
	case os.Getenv("TRUEUP_LONG") != "":
		return long
	}
	return usual
}

func TestTenTimesTheObjectsTakeAtMostFifteenTimesAsMuch(t *testing.T) {
	for _, vendor := range cost.Vendors() {
		for _, shape := range cost.Shapes() {
			t.Run(vendor.Name+"/"+string(shape), func(t *testing.T) {
				if testing.Short() && shape == cost.ManyPools {
					t.Skip("the other shape takes the same paths")
				}
				usually := map[cost.Shape]int{cost.ManyPools: 4, cost.OnePool: 6}[shape]
				small, large, err := vendor.Growth(t.Context(), shape, size(4, usually, 30))
				require.NoError(t, err)
				for work := range cost.Destroy + 1 {
					ratio := large[work].Over(small[work])
					t.Logf("%s: %v, then %v: %.1f", work, small[work], large[work], ratio)
					assert.LessOrEqual(t, ratio.Requests, 15.0, "requests to %s", work)
					assert.LessOrEqual(t, ratio.Bytes, 15.0, "bytes to %s", work)
				}
			})
		}
	}
}

// BenchmarkGrowth reports how many times the CPU each apply takes with ten times the objects.
func BenchmarkGrowth(b *testing.B) {
	for _, vendor := range cost.Vendors() {
		for _, shape := range cost.Shapes() {
			b.Run(vendor.Name+"/"+string(shape), func(b *testing.B) {
				var small, large cost.Life
				for b.Loop() {
					once, tenfold, err := vendor.Growth(b.Context(), shape, size(10, 50, 100))
					require.NoError(b, err)
					for work := range once {
						small[work].CPU += once[work].CPU
						large[work].CPU += tenfold[work].CPU
					}
				}
				for work, unit := range []string{"x-create", "x-edit", "x-replace", "x-destroy"} {
					b.ReportMetric(large[work].Over(small[work]).CPU, unit)
				}
			})
		}
	}
}

func TestAnEmptyPlanReadsLittleOfOthersObjects(t *testing.T) {
	const goal = 10_000
	// The release read 5.8 MB beside as many nodes of a BIG-IP.
	aFifthOfAll := func(cost.Cost) int64 { return 5_800_000 / 5 }
	times := func(n int64) func(cost.Cost) int64 { return func(alone cost.Cost) int64 { return n * alone.Bytes } }
	for _, c := range []struct {
		cost.Crowd
		usually int
		limit   func(alone cost.Cost) int64
	}{
		{cost.NetScalerCrowd, 2000, times(1)},
		{cost.ComputeCrowd, goal, times(5)},
		{cost.BIGIPHandMadeApart, 1000, times(2)},
		{cost.BIGIPOwnedOutOfScope, 1000, times(2)},
		{cost.BIGIPOwnedApart, 100, aFifthOfAll},
		{cost.BIGIPOwnedBeside, goal, aFifthOfAll},
	} {
		t.Run(c.Name, func(t *testing.T) {
			others := size(100, c.usually, goal)
			alone, crowded, err := c.EmptyPlans(t.Context(), others)
			require.NoError(t, err)
			t.Logf("%v alone, %v beside %d others", alone, crowded, others)
			assert.Positive(t, alone.Bytes)
			assert.LessOrEqual(t, crowded.Requests, 2*alone.Requests)
			assert.LessOrEqual(t, crowded.Bytes, c.limit(alone))
			if c.Name == cost.NetScalerCrowd.Name {
				assert.LessOrEqual(t, crowded.Requests, int64(17))
			}
		})
	}
}

func TestDestroyingAThousandNetScalerObjectsTakesFewRequests(t *testing.T) {
	objects, c, err := cost.NetScaler.Destruction(t.Context(), size(40, 400, 400))
	require.NoError(t, err)
	t.Logf("%d objects: %d requests", objects, c.Requests)
	assert.Positive(t, c.Requests)
	assert.LessOrEqual(t, c.Requests, int64(100))
}
