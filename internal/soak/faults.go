package soak

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

const maxLag = 3

// wire counts requests, and sees each through to its reply even if the run is
// cancelled: one that arrived during the rerun would be a second run.
type wire struct {
	base     http.Transport
	requests atomic.Int64
	// traps are those with an effect. They are set only between runs.
	traps []*trap
}

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := request.Context().Err(); err != nil {
		return w.base.RoundTrip(request) // which fails, and closes the body
	}
	w.requests.Add(1)
	for _, t := range w.traps {
		if t.springs(simulator.Request{Method: request.Method, Path: request.URL.EscapedPath(), Write: request.Method != http.MethodGet}) {
			t.effect()
		}
	}
	response, err := w.base.RoundTrip(request.WithContext(context.WithoutCancel(request.Context())))
	if err == nil && request.Context().Err() != nil {
		response.Body.Close()
		return nil, request.Context().Err()
	}
	return response, err
}

// trouble is one fault of a run.
type trouble struct {
	name string
	// Either reply replaces the device's, or effect precedes a request.
	reply  *simulator.Fault
	effect func()
}

func (e *episode) troubles(cancel func()) []trouble {
	const page = "<html><body>Service unavailable</body></html>"
	all := []trouble{
		{name: "lost reply", reply: &simulator.Fault{After: true}},
		{name: "dropped request", reply: &simulator.Fault{}},
		{name: "5xx", reply: &simulator.Fault{Status: Pick(e.rng, 500, 502, 503), Body: page}},
		// A gateway cannot know whether the device went on.
		{name: "5xx after the work", reply: &simulator.Fault{Status: Pick(e.rng, 502, 504), Body: page, After: true}},
		{name: "rate limit", reply: &simulator.Fault{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"0"}}}},
		{name: "cancellation", effect: cancel},
	}
	if len(e.Refusals) > 0 {
		all = append(all, trouble{name: "vendor's refusal", reply: new(Pick(e.rng, e.Refusals...))})
	}
	if e.ExpireLogins != nil {
		all = append(all, trouble{name: "expired login", effect: e.ExpireLogins})
	}
	return all
}

// syncUnderFaults makes one run, under lag or up to two other faults, and then
// calms the device. reads and writes are roughly how many the run takes.
func (e *episode) syncUnderFaults(ctx context.Context, r reconcile.Reconciler, desired []reconcile.Object, reads, writes int) error {
	life, cancel := context.WithCancel(ctx)
	defer cancel()
	var armed []*trap
	lags := e.SetLag != nil && e.rng.IntN(8) == 0
	if lags {
		e.SetLag(1 + e.rng.IntN(maxLag))
	} else {
		for range Pick(e.rng, 0, 1, 1, 1, 1, 2, 2, 2) {
			armed = append(armed, e.arm(Pick(e.rng, e.troubles(cancel)...), reads, writes))
		}
	}

	_, err := syncTo(life, r, desired)

	e.Server.ClearFaults()
	e.wire.traps = nil
	for _, t := range armed {
		if len(t.struck) > 0 {
			e.tally.faults[t.name]++
			e.record("   %s at %s", t.name, strings.Join(slices.Compact(t.struck), ", "))
		}
	}
	if e.Settle != nil {
		e.Settle()
	}
	if lags {
		e.tally.faults["lag"]++
		e.record("   reads lagged")
		e.outlastLag(ctx, r)
	}
	if err != nil {
		headline, _, _ := strings.Cut(err.Error(), "\n")
		e.record("   failed: %s", headline)
	}
	return err
}

// outlastLag reads everything until nothing can still be hidden.
func (e *episode) outlastLag(ctx context.Context, r reconcile.Reconciler) {
	e.SetLag(0)
	for range maxLag {
		_, _ = r.PlanDestroy(ctx) // may trip over what is hidden
	}
}

// trap springs a trouble on a stretch of requests.
type trap struct {
	trouble
	writesOnly  bool
	mu          sync.Mutex
	skip, times int
	struck      []string
}

func (e *episode) arm(what trouble, reads, writes int) *trap {
	t := &trap{trouble: what, times: 1, writesOnly: e.rng.IntN(3) > 0}
	if t.skip = e.rng.IntN(writes + 1); !t.writesOnly {
		t.skip = e.rng.IntN(2*(reads+writes) + 1)
	}
	if what.reply == nil {
		e.wire.traps = append(e.wire.traps, t)
		return t
	}
	// The longest stretch outlasts any client's retries.
	t.times = Pick(e.rng, 1, 1, 2, 3, 50)
	fault := *what.reply
	fault.Match, fault.Skip, fault.Times = t.springs, 0, -1
	e.Server.Inject(fault)
	return t
}

func (t *trap) springs(request simulator.Request) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.writesOnly && !request.Write || len(t.struck) == t.times {
		return false
	}
	if t.skip > 0 {
		t.skip--
		return false
	}
	t.struck = append(t.struck, request.Method+" "+request.Path)
	return true
}
