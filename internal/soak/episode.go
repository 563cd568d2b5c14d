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
	// mended is set when an owner has had to follow another's run.
	mended bool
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
		step := e.sharedStep
		if e.contribution == nil {
			e.editByHand()
			step = e.step
		}
		if err := step(ctx, number); err != nil {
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

// owners lists them in an order in which they can leave.
func (e *episode) owners() []string {
	if e.contribution != nil {
		return append(slices.Clone(Contributors), Blue)
	}
	return []string{Blue, Green}
}

func (e *episode) reconciler(owner string) reconcile.Reconciler {
	r := reconcile.Reconciler{Target: e.target, Owner: owner, Allow: permitted}
	if e.Adjust != nil {
		e.Adjust(&r)
	}
	return r
}

func planFor(ctx context.Context, r reconcile.Reconciler, desired []reconcile.Object) (*reconcile.Plan, error) {
	if len(desired) == 0 {
		return r.PlanDestroy(ctx)
	}
	return r.Plan(ctx, desired)
}

func syncTo(ctx context.Context, r reconcile.Reconciler, desired []reconcile.Object) (*reconcile.Plan, error) {
	plan, err := planFor(ctx, r, desired)
	if err == nil {
		_, err = r.Apply(ctx, plan)
	}
	return plan, err
}

func (e *episode) step(ctx context.Context, number int) error {
	r := e.reconciler(Pick(e.rng, Blue, Green))
	if e.rng.IntN(3) == 0 {
		r.Allow |= reconcile.ChangeShared
	}
	desired := e.Desired(e.rng, r.Owner)
	plan, err := e.converge(ctx, number, r, desired)
	if err != nil || len(plan.Blockers()) > 0 {
		return err
	}
	if err := e.checkAftermath(ctx, r, desired); err != nil {
		return fmt.Errorf("%w\n\nthe step's plan:\n%s", err, plan)
	}
	return nil
}

// converge makes a run under faults and, if they stop it, a rerun. It returns the first plan.
func (e *episode) converge(ctx context.Context, number int, r reconcile.Reconciler, desired []reconcile.Object) (plan *reconcile.Plan, err error) {
	reads := e.wire.requests.Load()
	if plan, err = planFor(ctx, r, desired); err != nil {
		return nil, fmt.Errorf("planning for %s with no fault: %w", r.Owner, err)
	}
	e.record("%d. %s, allowing %s: %v", number, r.Owner, r.Allow, plan.Changes())
	if len(plan.Blockers()) > 0 {
		e.tally.blocked++
		e.record("   blocked: %v", plan.Blockers())
		return plan, e.checkBlockers(plan)
	}
	for _, change := range plan.Changes() {
		e.tally.changes[change.Action]++
	}
	if faultErr := e.syncUnderFaults(ctx, r, desired, int(e.wire.requests.Load()-reads), len(plan.Steps())); faultErr != nil {
		e.tally.interrupted++
		if again, err := syncTo(ctx, r, desired); err != nil {
			return nil, fmt.Errorf("the rerun failed: %w\n\nits plan:\n%v\nthe first plan:\n%s\nthe first run's error: %w", err, again, plan, faultErr)
		}
	}
	return plan, nil
}
