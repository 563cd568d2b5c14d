package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// startsPerRound makes up for a start being short, and so noisy.
	startsPerRound = 25
	largestCommand = 60_000_000
)

// command is one build of trueup.
type command struct {
	program string
	bytes   int64
	starts  []time.Duration
}

// measureCommands has the programs take turns, so that both meet the same noise.
func (r *report) measureCommands(ctx context.Context) error {
	for _, program := range []string{r.trueup, r.release} {
		if program == "" {
			continue
		}
		info, err := os.Stat(program)
		if err != nil {
			return err
		}
		r.commands = append(r.commands, command{program: program, bytes: info.Size()})
	}
	for range r.rounds * startsPerRound {
		for i, c := range r.commands {
			start := time.Now()
			if _, err := output(exec.CommandContext(ctx, c.program, "--version")); err != nil {
				return err
			}
			r.commands[i].starts = append(c.starts, time.Since(start))
		}
	}
	return nil
}

func (r *report) printCommands(table io.Writer) {
	if len(r.commands) == 0 {
		return
	}
	ours := r.commands[0]
	size, start := float64(ours.bytes)/1e6, median(ours.starts, milliseconds)
	fits := verdict(ours.bytes <= largestCommand)
	if len(r.commands) == 1 {
		fmt.Fprintf(table, "\nThe command has %.1f MB. The target is %d: %s. --version takes %.1f ms; -release compares that.\n", size, largestCommand/1_000_000, fits, start)
		return
	}
	release := r.commands[1]
	releaseSize, releaseStart := float64(release.bytes)/1e6, median(release.starts, milliseconds)
	fmt.Fprintln(table, "\nthe command\ttrueup\trelease\tratio\ttarget\t")
	fmt.Fprintf(table, "size\t%.1f MB\t%.1f MB\t%.2f\t%d MB\t%s\n", size, releaseSize, size/releaseSize, largestCommand/1_000_000, fits)
	fmt.Fprintf(table, "--version\t%.1f ms\t%.1f ms\t%.2f\t1\t%s\n", start, releaseStart, start/releaseStart, verdict(start <= releaseStart))
}
