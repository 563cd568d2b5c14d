// Command compare measures trueup beside its peers and prints one table: the
// trueup command against OpenTofu with the Google provider, as whole processes on
// one Compute Engine simulator, and [reconcile.Diff] against the planner of
// external-dns. It fails if the two sides do not reach the same result.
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
	latency                 time.Duration
	// parallelism is OpenTofu's. The trueup command has no such flag.
	parallelism int
	programs
}

func main() {
	var s settings
	flag.IntVar(&s.checks, "checks", 1000, "health checks that each program manages")
	flag.IntVar(&s.records, "records", 100_000, "DNS records in the pure diff")
	flag.IntVar(&s.rounds, "rounds", 3, "times to measure everything; the table has the medians")
	flag.DurationVar(&s.latency, "latency", 20*time.Millisecond, "the simulator's delay for each request")
	flag.IntVar(&s.parallelism, "parallelism", 10, "OpenTofu's -parallelism")
	flag.StringVar(&s.tofu, "tofu", "tofu", "the OpenTofu `program`")
	flag.StringVar(&s.plugins, "plugin-dir", "", "the `folder` that holds "+providerSource+" (default: plugins, beside tofu's bin)")
	flag.StringVar(&s.trueup, "trueup", "", "the trueup `program` (default: built from this checkout)")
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
	// Last, so that the simulator does not share its collector with the records.
	return r, r.raceDiffs()
}
