// Command compare measures trueup and prints every figure of docs/performance.md. It
// races the trueup command against OpenTofu with the Google provider, as whole processes
// on one Compute Engine simulator, and [reconcile.Diff] against the planner of
// external-dns; it fails if two sides do not reach the same result. It then measures
// what other people's objects cost, how an apply's cost grows, and the command's start.
//
// Run it on Linux, from the peers module:
//
//	go run ./compare
//
// docs/performance.md has the method and the current figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"
)

// settings are the command's flags.
type settings struct {
	checks, records, rounds int
	// others is the size of a crowd, and members that of the smaller site; 0 leaves either out.
	others, members int
	latency         time.Duration
	// parallelism is OpenTofu's. The trueup command has no such flag.
	parallelism int
	programs
}

func main() {
	var s settings
	flag.IntVar(&s.checks, "checks", 1000, "health checks that each program manages")
	flag.IntVar(&s.records, "records", 100_000, "DNS records in the pure diff")
	flag.IntVar(&s.others, "others", 10_000, "other people's objects beside a small owner's; 0 leaves that out")
	flag.IntVar(&s.members, "members", 50, "backends of the site that is compared with one of ten times as many; 0 leaves that out")
	flag.IntVar(&s.rounds, "rounds", 3, "times to measure what is timed; the tables have the medians")
	flag.DurationVar(&s.latency, "latency", 20*time.Millisecond, "the simulator's delay for each request")
	flag.IntVar(&s.parallelism, "parallelism", 10, "OpenTofu's -parallelism")
	flag.StringVar(&s.tofu, "tofu", "tofu", "the OpenTofu `program`")
	flag.StringVar(&s.plugins, "plugin-dir", "", "the `folder` that holds "+providerSource+" (default: plugins, beside tofu's bin)")
	flag.StringVar(&s.trueup, "trueup", "", "the trueup `program` (default: built from this checkout)")
	flag.StringVar(&s.release, "release", "", "an earlier trueup `program`, for its size and its start")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, s, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings, out io.Writer) error {
	r, err := measure(ctx, s)
	if err != nil {
		return err
	}
	return r.print(out)
}

func measure(ctx context.Context, s settings) (*report, error) {
	if min(s.checks, s.rounds, s.parallelism) < 1 || s.records < recordsPerChange || s.latency <= 0 {
		return nil, fmt.Errorf("-checks, -rounds, -parallelism and -latency must be positive, and -records at least %d", recordsPerChange)
	}
	if s.others < 0 || s.members < 0 || s.members%2 != 0 {
		return nil, errors.New("-others and -members must not be negative, and -members must be even")
	}
	if err := s.find(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "trueup-compare-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := s.build(ctx, dir); err != nil {
		return nil, err
	}

	r := &report{settings: s}
	for range s.rounds {
		if err := r.raceProcesses(ctx, dir); err != nil {
			return nil, errors.Join(ctx.Err(), err)
		}
	}
	for _, part := range []func(context.Context) error{r.measureCommands, r.measureCrowds, r.measureGrowth} {
		if err := part(ctx); err != nil {
			return nil, errors.Join(ctx.Err(), err)
		}
	}
	// Last, so that the simulator does not share its collector with the records.
	return r, r.raceDiffs()
}
