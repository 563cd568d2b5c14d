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
	// evenApplies are the first applies again, with the peer as parallel as trueup.
	evenApplies []sides[sample]
	diffs       []sides[time.Duration]
	changes     changeCounts
	commands    []command
	crowds      []crowding
	growths     []growth
	destruction destruction
}

// The targets, as how many times better than the peer.
const (
	memoryTarget = 8
	diffTarget   = 2
)

func (t task) target() float64 {
	return [...]float64{firstApply: 10, noOpPlan: 120, oneChange: 70}[t]
}

// median gives the middle figure, or the higher of the middle two.
func median[T any, F cmp.Ordered](all []T, figure func(T) F) F {
	figures := make([]F, len(all))
	for i, one := range all {
		figures[i] = figure(one)
	}
	slices.Sort(figures)
	return figures[len(figures)/2]
}

func medians[T any, F cmp.Ordered](pairs []sides[T], figure func(T) F) sides[F] {
	return sides[F]{median(pairs, func(p sides[T]) F { return figure(p.ours) }), median(pairs, func(p sides[T]) F { return figure(p.peer) })}
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// peakMiB gives each side's median in the task where that is highest.
func (r *report) peakMiB(bytes func(sample) int64) (peak sides[float64]) {
	for _, samples := range r.processes {
		memory := medians(samples, func(s sample) float64 { return float64(bytes(s)) / (1 << 20) })
		peak = sides[float64]{max(peak.ours, memory.ours), max(peak.peer, memory.peer)}
	}
	return peak
}

func (r *report) print(out io.Writer) error {
	for _, section := range []func(io.Writer){r.printPeers, r.printCrowds, r.printGrowth, r.printCommands} {
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		section(table)
		if err := table.Flush(); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "\nMedians of %d rounds; %s, %s/%s, %d cores.\n", r.rounds, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	return err
}

func (r *report) printPeers(table io.Writer) {
	fmt.Fprintln(table, "\ttrueup\tpeer\tratio\ttarget\t\trequests\tat once")
	// A target of 0 is none.
	row := func(name, unit string, figures sides[float64], target float64, rest string) {
		ratio, goal := figures.peer/figures.ours, "\t"
		if target > 0 {
			goal = fmt.Sprintf("%.0f\t%s", target, verdict(ratio >= target))
		}
		fmt.Fprintf(table, "%s\t%.0f %s\t%.0f %s\t%.1f\t%s\t%s\n", name, figures.ours, unit, figures.peer, unit, ratio, goal, rest)
	}
	elapsed := func(samples []sides[sample]) sides[float64] {
		return medians(samples, func(s sample) float64 { return milliseconds(s.elapsed) })
	}
	processRow := func(name string, samples []sides[sample], target float64) {
		requests := medians(samples, func(s sample) int { return s.requests })
		inFlight := medians(samples, func(s sample) int { return s.inFlight })
		row(name, "ms", elapsed(samples), target, fmt.Sprintf("%d / %d\t%d / %d", requests.ours, requests.peer, inFlight.ours, inFlight.peer))
	}
	for _, task := range []task{noOpPlan, oneChange, firstApply} {
		processRow(task.String(), r.processes[task], task.target())
	}
	processRow("first apply, as parallel", r.evenApplies, 0)
	row("peak memory, largest process", "MiB", r.peakMiB(func(s sample) int64 { return s.peakBytes }), memoryTarget, "\t")
	row("peak memory, all processes", "MiB", r.peakMiB(func(s sample) int64 { return s.togetherBytes }), memoryTarget, "\t")
	row("pure Diff", "ms", medians(r.diffs, milliseconds), diffTarget, "\t")

	fmt.Fprintf(table, "\nProcesses: %d health checks at %v per request, against OpenTofu with -parallelism=%d. The end states are equal.\n",
		r.checks, r.latency, r.parallelism)
	fmt.Fprintf(table, "Parallelism: with -parallelism=%d, OpenTofu's first apply is %.2f times as fast. Held to %d writes, trueup's would take at most %.1f times as long.\n",
		trueupWriters, elapsed(r.processes[firstApply]).peer/elapsed(r.evenApplies).peer, r.parallelism, max(1, trueupWriters/float64(r.parallelism)))
	fmt.Fprintf(table, "Diff: %d records, against external-dns. Both found %d creates, %d updates and %d deletes.\n",
		r.records, r.changes.creates, r.changes.updates, r.changes.deletes)
}
