package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// sides holds one figure for trueup and one for its peer.
type sides[T any] struct{ ours, peer T }

// report is everything measured, with an entry for each repetition.
type report struct {
	settings
	processes [taskCount][]sides[sample]
	diffs     []sides[time.Duration]
	changes   changeCounts
}

// The targets, as how many times better than the peer.
const (
	memoryTarget = 8
	diffTarget   = 2
)

func (t task) target() float64 {
	return [...]float64{firstApply: 5, noOpPlan: 100, oneChange: 50}[t]
}

// medians gives each side's middle figure, or the higher of the middle two.
func medians[T any, F cmp.Ordered](pairs []sides[T], figure func(T) F) sides[F] {
	var ours, peer []F
	for _, pair := range pairs {
		ours, peer = append(ours, figure(pair.ours)), append(peer, figure(pair.peer))
	}
	slices.Sort(ours)
	slices.Sort(peer)
	return sides[F]{ours[len(ours)/2], peer[len(peer)/2]}
}

// peakMiB gives each side's median in the task where that is highest.
func (r *report) peakMiB(bytes func(sample) int64) (peak sides[float64]) {
	for _, samples := range r.processes {
		memory := medians(samples, func(s sample) float64 { return float64(bytes(s)) / (1 << 20) })
		peak = sides[float64]{max(peak.ours, memory.ours), max(peak.peer, memory.peer)}
	}
	return peak
}

func (r *report) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\ttrueup\tpeer\tratio\ttarget\t\trequests\tat once")
	row := func(name, unit string, figures sides[float64], target float64, rest string) {
		ratio, verdict := figures.peer/figures.ours, "met"
		if ratio < target {
			verdict = "MISSED"
		}
		fmt.Fprintf(table, "%s\t%.0f %s\t%.0f %s\t%.1f\t%.0f\t%s\t%s\n", name, figures.ours, unit, figures.peer, unit, ratio, target, verdict, rest)
	}
	milliseconds := func(d time.Duration) float64 { return d.Seconds() * 1000 }

	for _, task := range []task{noOpPlan, oneChange, firstApply} {
		samples := r.processes[task]
		requests := medians(samples, func(s sample) int { return s.requests })
		inFlight := medians(samples, func(s sample) int { return s.inFlight })
		row(task.String(), "ms", medians(samples, func(s sample) float64 { return milliseconds(s.elapsed) }), task.target(),
			fmt.Sprintf("%d / %d\t%d / %d", requests.ours, requests.peer, inFlight.ours, inFlight.peer))
	}
	row("peak memory, largest process", "MiB", r.peakMiB(func(s sample) int64 { return s.peakBytes }), memoryTarget, "\t")
	row("peak memory, all processes", "MiB", r.peakMiB(func(s sample) int64 { return s.togetherBytes }), memoryTarget, "\t")
	row("pure Diff", "ms", medians(r.diffs, milliseconds), diffTarget, "\t")

	fmt.Fprintf(table, "\nProcesses: %d health checks at %v per request, against OpenTofu with -parallelism=%d. The end states are equal.\n",
		r.checks, r.latency, r.parallelism)
	fmt.Fprintf(table, "Diff: %d records, against external-dns. Both found %d creates, %d updates and %d deletes.\n",
		r.records, r.changes.creates, r.changes.updates, r.changes.deletes)
	fmt.Fprintf(table, "Medians of %d rounds; %s, %s/%s, %d cores.\n", r.rounds, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	return table.Flush()
}
