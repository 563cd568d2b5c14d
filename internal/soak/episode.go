package soak

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

const permitted = reconcile.Downtime | reconcile.DataLoss

// episode is the life of one device, served by one long-lived client.
type episode struct {
	Vendor
	Device
	tally *tally
	rng   *rand.Rand

	wire   *wire
	target reconcile.Target
	// foreign holds the snapshot entries that no run may change.
	foreign map[string]string
	// settled holds each owner's list for as long as the device should match it.
	settled map[string][]reconcile.Object
	history []string
}

func (e *episode) record(format string, args ...any) {
	e.history = append(e.history, "  "+fmt.Sprintf(format, args...))
}

func (e *episode) play(ctx context.Context, steps int) (err error) {
	if e.Device, err = e.Start(); err != nil {
		return fmt.Errorf("starting the device: %w", err)
	}
	defer e.Server.Close()
	e.wire = new(wire)
	defer e.wire.base.CloseIdleConnections()
	if e.target, err = e.Connect(&http.Client{Transport: e.wire}); err != nil {
		return fmt.Errorf("connecting: %w", err)
	}
	if closer, ok := e.target.(io.Closer); ok {
		defer closer.Close()
	}
	e.Server.ShuffleReplies(e.rng.Uint64())
	e.foreign, e.settled = map[string]string{}, map[string][]reconcile.Object{}
	maps.Copy(e.foreign, e.Snapshot())
	e.makeForeign()
	for number := 1; number <= steps; number++ {
		e.tally.steps++
		e.editByHand()
		if err := e.step(ctx, number); err != nil {
			return fmt.Errorf("step %d: %w", number, err)
		}
		e.Server.ClearRequests()
	}
	return e.destroy(ctx)
}

func (e *episode) editByHand() {
	switch draw := e.rng.IntN(8); {
	case draw == 0:
		e.makeForeign()
	case draw <= 2 && e.Drift != nil:
		e.watchHands(e.Drift, false)
	}
}

func (e *episode) makeForeign() {
	if e.Foreign != nil {
		e.watchHands(e.Foreign, true)
	}
}

// watchHands takes the outcome of a hand edit as the new truth about what is foreign.
func (e *episode) watchHands(edit func(*rand.Rand), addsForeign bool) {
	before := e.Snapshot()
	edit(e.rng)
	after := e.Snapshot()
	changed := differing(before, after)
	if len(changed) == 0 {
		return
	}
	e.tally.handEdits++
	e.record("by hand: %v", changed)
	clear(e.settled)
	for _, key := range changed {
		_, protected := e.foreign[key]
		_, existed := before[key]
		if value, exists := after[key]; !exists {
			delete(e.foreign, key)
		} else if protected || addsForeign && !existed {
			e.foreign[key] = value
		}
	}
}

// differing lists the keys that a and b do not share, or share with other values.
func differing(a, b map[string]string) (keys []string) {
	for key, value := range a {
		if other, found := b[key]; !found || other != value {
			keys = append(keys, key)
		}
	}
	for key := range b {
		if _, found := a[key]; !found {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (e *episode) step(ctx context.Context, number int) error {
	r := reconcile.Reconciler{Target: e.target, Owner: Pick(e.rng, Blue, Green), Allow: permitted}
	if e.rng.IntN(3) == 0 {
		r.Allow |= reconcile.ChangeShared
	}
	desired := e.Desired(e.rng, r.Owner)
	reads := e.wire.requests.Load()
	plan, err := r.Plan(ctx, desired)
	if err != nil {
		return fmt.Errorf("planning for %s with no fault: %w", r.Owner, err)
	}
	e.record("%d. %s, allowing %s: %v", number, r.Owner, r.Allow, plan.Changes())
	if len(plan.Blockers()) > 0 {
		e.tally.blocked++
		e.record("   blocked: %v", plan.Blockers())
		return e.checkBlockers(plan)
	}
	for _, change := range plan.Changes() {
		e.tally.changes[change.Action]++
	}

	faultErr := e.syncUnderFaults(ctx, r, desired, int(e.wire.requests.Load()-reads), len(plan.Steps()))
	if faultErr != nil {
		e.tally.interrupted++
		if result, err := r.Sync(ctx, desired); err != nil {
			return fmt.Errorf("the rerun failed: %w\n\nits plan:\n%v\nthe first plan:\n%s\nthe first run's error: %w", err, result.Plan(), plan, faultErr)
		}
	}
	if err := e.checkAftermath(ctx, r, desired); err != nil {
		return fmt.Errorf("%w\n\nthe step's plan:\n%s", err, plan)
	}
	return nil
}
