package reconcile_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// shapes give n objects, or one list of n, as desired.
var shapes = map[string]func(n int) objects{
	"flat": manyHosts,
	"group": func(n int) objects {
		hosts := manyHosts(n)
		group := pool{Name: "all"}
		for _, h := range hosts {
			group.Members = append(group.Members, member{Host: h.ObjectID().Key, Weight: 1})
		}
		return append(hosts, group)
	},
	"chain": func(n int) objects {
		chain := objects{pool{Name: "p0"}}
		for i := 1; i < n; i++ {
			chain = append(chain, pool{Name: fmt.Sprint("p", i), Backup: fmt.Sprint("p", i-1)})
		}
		return chain
	},
}

// BenchmarkPlan shows how planning grows, on a device that costs next to nothing
// to read: with nothing to do, everything to create, and everything to delete.
// Each size reports its time and its allocated bytes as multiples of the last's.
func BenchmarkPlan(b *testing.B) {
	for _, shape := range []string{"flat", "group", "chain"} {
		for _, work := range []string{"none", "create", "destroy"} {
			var last cost
			for _, n := range []int{1_000, 10_000, 100_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", shape, work, n), func(b *testing.B) {
					this := costOfPlan(b, shapes[shape](n), work)
					if last != (cost{}) {
						b.ReportMetric(this.seconds/last.seconds, "x-time")
						b.ReportMetric(this.bytes/last.bytes, "x-bytes")
					}
					last = this
				})
			}
		}
	}
}

type cost struct{ seconds, bytes float64 }

func costOfPlan(b *testing.B, desired objects, work string) cost {
	d := newDevice()
	for _, object := range desired {
		if at := object.ObjectID(); work != "create" {
			d.records[at] = record{object, reconcile.Mark("trueup:1:" + at.Kind + ":" + at.Key + ":blue")}
		}
	}
	r := d.as("blue", 0)
	plan := func(ctx context.Context) (*reconcile.Plan, error) { return r.Plan(ctx, desired) }
	if work == "destroy" {
		plan = r.PlanDestroy
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	b.ReportAllocs()
	for b.Loop() {
		p, err := plan(b.Context())
		require.NoError(b, err)
		require.Equal(b, work == "none", p.Empty())
	}
	runtime.ReadMemStats(&after)
	return cost{b.Elapsed().Seconds() / float64(b.N), float64(after.TotalAlloc-before.TotalAlloc) / float64(b.N)}
}

func BenchmarkDiff(b *testing.B) {
	const n = 100_000
	actual := make([]host, n)
	for i := range actual {
		actual[i] = host{Name: fmt.Sprint("h", i), Address: fmt.Sprint("a", i)}
	}
	desired := slices.Clone(actual)
	for i := 0; i < n; i += 100 {
		desired[i].Comment = "changed"
	}
	b.ReportAllocs()
	for b.Loop() {
		deltas, err := reconcile.Diff(desired, actual, reconcile.DiffOptions[host]{})
		require.NoError(b, err)
		require.Len(b, deltas, n/100)
	}
}
