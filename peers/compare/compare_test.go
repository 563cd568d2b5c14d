package main

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/cost"
)

func TestComparisonAtASmallSize(t *testing.T) {
	const checks = 10
	r, err := measure(t.Context(), settings{
		checks: checks, records: 900, rounds: 1, latency: time.Millisecond, parallelism: 10, programs: programs{tofu: "tofu"},
	})
	if errors.Is(err, errUnavailable) && os.Getenv("TRUEUP_REQUIRE_PROGRAMS") != "1" {
		t.Skip(err)
	}
	require.NoError(t, err)

	const lists = 16 // one for each kind that every run reads, and the ledger
	for task, want := range map[task]sides[int]{
		firstApply: {lists + checks + 3, 2 * checks}, // one list finds others' objects, one checks for staleness, and one reads back
		noOpPlan:   {lists, checks},
		oneChange:  {lists + 3, checks + 2},
	} {
		got := r.processes[task][0]
		assert.Equal(t, want, sides[int]{got.ours.requests, got.peer.requests}, "requests of the %s", task)
		assert.Positive(t, got.ours.elapsed)
		assert.Positive(t, got.ours.peakBytes)
		assert.Less(t, got.ours.peakBytes, got.peer.peakBytes)
	}
	assert.Equal(t, 2*checks, r.evenApplies[0].peer.requests)
	assert.Len(t, r.commands[0].starts, startsPerRound)
}

func TestBothDiffsFindTheSameChanges(t *testing.T) {
	r := report{settings: settings{records: 1000, rounds: 1}}
	require.NoError(t, r.raceDiffs())
	assert.Equal(t, changeCounts{creates: 3, updates: 4, deletes: 3}, r.changes)

	desired, actual, want := zone(1000)
	for _, diff := range []differ{trueupDiffer(desired[1:], actual), externalDNSDiffer(desired[1:], actual)} {
		_, err := diff.time(want)
		assert.ErrorContains(t, err, "deletes:4")
	}
}

func TestEndStatesAreComparedFieldForField(t *testing.T) {
	compare := func(peer string, n int) error {
		return sameState(map[string]string{
			"healthChecks/projects/a/web": `{"port":80,"description":"[trueup:1:healthCheck:web:shop]"}`,
			"healthChecks/projects/b/web": peer,
		}, sides[string]{"a", "b"}, n)
	}
	assert.NoError(t, compare(`{"port":80}`, 1))
	assert.NoError(t, compare(`{"port":80,"logConfig":{}}`, 1))
	assert.ErrorContains(t, compare(`{"port":80,"logConfig":{"enable":true}}`, 1), "healthChecks/web differs")
	assert.ErrorContains(t, compare(`{"port":81}`, 1), "healthChecks/web differs")
	assert.ErrorContains(t, compare(`{"port":80,"description":"text"}`, 1), "healthChecks/web differs")
	assert.ErrorContains(t, compare(`{"port":80}`, 2), "want 2 objects")
}

func TestRequestsInFlight(t *testing.T) {
	var answered []time.Time
	for _, ms := range []int64{0, 20, 21, 39, 40, 90} {
		answered = append(answered, time.UnixMilli(ms))
	}
	assert.Equal(t, 3, mostWithin(answered, 20*time.Millisecond))
}

func TestTableHasMediansAndVerdicts(t *testing.T) {
	r := report{diffs: []sides[time.Duration]{{time.Second, 3 * time.Second}}}
	for task := range taskCount {
		for _, elapsed := range []time.Duration{900 * time.Millisecond, 100 * time.Millisecond, 50 * time.Millisecond} {
			r.processes[task] = append(r.processes[task], sides[sample]{
				sample{elapsed: elapsed, peakBytes: 30 << 20, togetherBytes: 30 << 20, requests: 16, inFlight: 15},
				sample{elapsed: 8 * time.Second, peakBytes: 180 << 20, togetherBytes: 300 << 20, requests: 1001, inFlight: 10},
			})
		}
	}
	r.evenApplies = []sides[sample]{{sample{elapsed: 100 * time.Millisecond}, sample{elapsed: 5 * time.Second}}}
	r.parallelism = 10
	r.commands = []command{{bytes: 40e6, starts: []time.Duration{12 * time.Millisecond}}, {bytes: 32e6, starts: []time.Duration{10 * time.Millisecond}}}
	var out strings.Builder
	require.NoError(t, r.print(&out))
	table := strings.Join(strings.Fields(out.String()), " ")
	assert.Contains(t, table, "no-op plan 100 ms 8000 ms 80.0 120 MISSED 16 / 1001 15 / 10")
	assert.Contains(t, table, "apply of one change 100 ms 8000 ms 80.0 70 met")
	assert.Contains(t, table, "largest process 30 MiB 180 MiB 6.0 8 MISSED")
	assert.Contains(t, table, "all processes 30 MiB 300 MiB 10.0 8 met")
	assert.Contains(t, table, "pure Diff 1000 ms 3000 ms 3.0 2 met")
	assert.Contains(t, table, "first apply, as parallel 100 ms 5000 ms 50.0")
	assert.Contains(t, table, "OpenTofu's first apply is 1.60 times as fast")
	assert.Contains(t, table, "size 40.0 MB 32.0 MB 1.25 60 MB met")
	assert.Contains(t, table, "--version 12.0 ms 10.0 ms 1.20 1 MISSED")
}

func TestCostsAreInTheReport(t *testing.T) {
	r := report{settings: settings{others: 20, members: 2, rounds: 1}}
	require.NoError(t, r.measureCrowds(t.Context()))
	round := lives{}
	for work := range round.small {
		round.small[work], round.large[work] = cost.Cost{Requests: 10, Bytes: 10, CPU: 10}, cost.Cost{Requests: 20, Bytes: 100, CPU: 150}
	}
	r.growths, r.destruction = []growth{{"linear", []lives{round}}}, destruction{1000, 101}
	round.large[cost.Replace].Bytes = 1000
	r.growths = append(r.growths, growth{"square", []lives{round}})

	var out strings.Builder
	r.printCrowds(&out)
	r.printGrowth(&out)
	table := strings.Join(strings.Fields(out.String()), " ")
	assert.Regexp(t, `NetScaler \d+ KB \d+ KB 1.0 5 met`, table)
	assert.Regexp(t, `same partition \d+ KB \d+ KB [\d.]+ 1160 KB met`, table)
	assert.Contains(t, table, "linear"+strings.Repeat(" 2.0 / 10.0 / 15.0", 4)+" 15 met")
	assert.Contains(t, table, "2.0 / 100.0 / 15.0 2.0 / 10.0 / 15.0 15 MISSED")
	assert.Contains(t, table, "takes 101 requests. The target is 100: MISSED")
}
