package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// task is one thing that both programs are timed on.
type task int

// The tasks, in the order in which they run.
const (
	firstApply task = iota
	noOpPlan
	oneChange
	taskCount
)

func (t task) String() string {
	return [...]string{firstApply: "first apply", noOpPlan: "no-op plan", oneChange: "apply of one change"}[t]
}

// sample is one run of one process.
type sample struct {
	elapsed time.Duration
	// peakBytes is the largest single process, and togetherBytes all at once.
	peakBytes, togetherBytes int64
	requests, writes         int
	// inFlight is the most requests that were seen to be under way at once.
	inFlight int
}

// track is one simulator, on which the programs take turns.
type track struct {
	settings
	sim *gcetest.Server
	// deadEnd stands in for every other host.
	deadEnd *httptest.Server

	mu       sync.Mutex
	answered []time.Time
	writes   int
}

// raceProcesses adds one round, from an empty simulator, to the report.
func (r *report) raceProcesses(ctx context.Context, parent string) error {
	dir, err := os.MkdirTemp(parent, "round-")
	if err != nil {
		return err
	}
	ours, peer, evenPeer := r.trueupTool(), r.tofuTool("with-opentofu", r.parallelism), r.tofuTool("as-parallel", trueupWriters)
	t := &track{settings: r.settings}
	t.sim, err = gcetest.Start(gcetest.Options{
		Options:       simulator.Options{Latency: r.latency, OnRequest: t.count},
		OtherProjects: []string{ours.project, peer.project, evenPeer.project},
		Polls:         gcetest.AtOnce,
	})
	if err != nil {
		return err
	}
	defer t.sim.Close()
	// Neither client retries a 404, so the refusal costs the provider no time.
	t.deadEnd = httptest.NewServer(http.NotFoundHandler())
	defer t.deadEnd.Close()

	for task := range taskCount {
		var pair sides[sample]
		if pair.ours, err = t.perform(ctx, ours, task, dir); err != nil {
			return fmt.Errorf("%s: %w", task, err)
		}
		if pair.peer, err = t.perform(ctx, peer, task, dir); err != nil {
			return fmt.Errorf("%s: %w", task, err)
		}
		if err := sameState(t.sim.Snapshot(), sides[string]{ours.project, peer.project}, r.checks); err != nil {
			return fmt.Errorf("after the %s: %w", task, err)
		}
		r.processes[task] = append(r.processes[task], pair)
	}
	even := r.processes[firstApply][len(r.evenApplies)]
	if even.peer, err = t.perform(ctx, evenPeer, firstApply, dir); err != nil {
		return fmt.Errorf("%s at the same parallelism: %w", firstApply, err)
	}
	r.evenApplies = append(r.evenApplies, even)
	return nil
}

func (t *track) perform(ctx context.Context, tool tool, task task, parent string) (s sample, err error) {
	dir := filepath.Join(parent, tool.project)
	args, port, writes := tool.apply, usualPort, t.checks
	switch task {
	case noOpPlan:
		args, writes = tool.plan, 0
	case oneChange:
		port, writes = 8080, 1
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return s, err
	}
	if err := os.WriteFile(filepath.Join(dir, tool.file), []byte(tool.describe(t.checks, port)), 0o600); err != nil {
		return s, err
	}
	if task == firstApply {
		if _, err := t.time(ctx, tool, dir, tool.setUp); err != nil {
			return s, err
		}
	}
	if s, err = t.time(ctx, tool, dir, args); err == nil && s.writes != writes {
		err = fmt.Errorf("%s made %d writes, not %d", tool.program, s.writes, writes)
	}
	return s, err
}

func (t *track) time(ctx context.Context, tool tool, dir string, args []string) (s sample, err error) {
	command := exec.CommandContext(ctx, t.stopwatch, append([]string{tool.program}, args...)...)
	// Nothing is inherited, so no real credentials or settings can be found. Even
	// with a token, the provider asks a metadata server and an account endpoint.
	command.Dir, command.Env = dir, append(t.sim.Env(),
		"GOOGLE_PROJECT="+tool.project, "HOME="+dir, "TRUEUP_LOCK_DIR="+dir, "CHECKPOINT_DISABLE=1",
		"GCE_METADATA_HOST="+t.deadEnd.Listener.Addr().String(), "HTTPS_PROXY="+t.deadEnd.URL, "HTTP_PROXY="+t.deadEnd.URL)
	figures, err := output(command)
	if err != nil {
		return s, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s = sample{requests: len(t.answered), writes: t.writes, inFlight: mostWithin(t.answered, t.latency)}
	t.answered, t.writes = nil, 0
	_, err = fmt.Sscan(figures, &s.elapsed, &s.peakBytes, &s.togetherBytes)
	return s, err
}

func (t *track) count(request simulator.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.answered = append(t.answered, time.Now()); request.Write {
		t.writes++
	}
}

// mostWithin counts the most of the sorted moments that one window holds. Requests
// answered less than the latency apart were under way together.
func mostWithin(moments []time.Time, window time.Duration) (most int) {
	first := 0
	for last, moment := range moments {
		for moment.Sub(moments[first]) >= window {
			first++
		}
		most = max(most, last-first+1)
	}
	return most
}

// sameState requires that both projects hold the same n objects, field for field,
// but for trueup's ownership marks and an empty logConfig.
func sameState(snapshot map[string]string, projects sides[string], n int) error {
	ours, err := objectsOf(snapshot, projects.ours)
	if err != nil {
		return err
	}
	peer, err := objectsOf(snapshot, projects.peer)
	if err != nil {
		return err
	}
	if len(ours) != n || len(peer) != n {
		return fmt.Errorf("want %d objects on each side, but trueup has %d and OpenTofu %d", n, len(ours), len(peer))
	}
	for name := range ours {
		if difference := cmp.Diff(ours[name], peer[name]); difference != "" {
			return fmt.Errorf("%s differs (-trueup +OpenTofu):\n%s", name, difference)
		}
	}
	return nil
}

// objectsOf keeps the objects untyped, so that no field escapes the comparison.
func objectsOf(snapshot map[string]string, project string) (map[string]map[string]any, error) {
	objects := map[string]map[string]any{}
	for key, text := range snapshot {
		collection, name, found := strings.Cut(key, "/projects/"+project+"/")
		if !found {
			continue
		}
		var object map[string]any
		if err := json.Unmarshal([]byte(text), &object); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		description, _ := object["description"].(string)
		object["description"], _ = reconcile.ExtractMark(description)
		// The provider's update sends this block with nothing in it.
		if block, ok := object["logConfig"].(map[string]any); ok && len(block) == 0 {
			delete(object, "logConfig")
		}
		objects[collection+"/"+name] = object
	}
	return objects, nil
}
