package reconciletest

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/trueup/trueup/reconcile"
)

// Reversal is two lists for promise 7. After A, both B and then A, and B and then
// its undo, must leave the device as it was. The runs reset what is unlisted, and
// allow [reconcile.Downtime] and [reconcile.DataLoss].
//
// Whatever differs between them must be able to return: a setting that only B gives
// needs a known default, and B must keep the objects that need a secret.
type Reversal struct {
	Name string
	A, B []reconcile.Object
	// Cut also cuts the undo at each request that [Contract.Faults] names, and loses
	// each such reply.
	Cut bool
}

// checkReversal needs just one device, since each round ends where it began.
func (c Contract) checkReversal(ctx context.Context, reversal Reversal) error {
	step := func(desired []reconcile.Object) Step {
		return Step{Desired: desired, Allow: reconcile.Downtime | reconcile.DataLoss, ResetUnlisted: true}
	}
	s := newScenarioRun(c, Scenario{Name: reversal.Name, Steps: []Step{step(reversal.A), step(reversal.B)}})
	a, b := s.runs[0], s.runs[1]
	return s.play(ctx, s.runs[:1], func(st *stage, _ *run) error {
		if err := st.revert(ctx, a, b); err != nil {
			return err
		}
		requests, err := st.undo(ctx, a, b, fault{})
		for request := 1; request <= requests && err == nil && reversal.Cut && c.Faults != NoFaults; request++ {
			for _, f := range faultsAt(request) {
				if _, err = st.undo(ctx, a, b, f); err != nil {
					break
				}
			}
		}
		return err
	})
}

func (st *stage) revert(ctx context.Context, a, b *run) error {
	return st.with(func(c *client) error {
		for _, r := range []*run{a, b, a} {
			st.secrets.learn(c.target.Driver(), r.Desired)
			if _, err := c.sync(ctx, r); err != nil {
				return broken(Reverts, "%w", err)
			}
			if _, err := c.expectSettled(ctx, r, Converges); err != nil {
				return err
			}
			if a.end == nil {
				a.end = st.snapshot()
			}
		}
		return st.expectEnd(a, Reverts, "after A, B and A")
	})
}

// undo applies b and takes it back, and counts the requests of the latter.
func (st *stage) undo(ctx context.Context, a, b *run, f fault) (requests int, err error) {
	st.fault = ""
	var record *reconcile.Record
	err = st.with(func(c *client) error {
		if record, err = c.record(ctx, b); err != nil {
			return err
		}
		plan, err := c.reconciler(b).PlanUndo(ctx, record)
		if err != nil {
			return fmt.Errorf("planning the undo: %w", err)
		}
		life, kill := context.WithCancel(ctx)
		defer kill()
		c.wire.arm(f, kill)
		_, err = c.apply(life, b, plan)
		if requests, st.fault = c.wire.requests(), c.wire.strike("undo"); st.fault != "" {
			return nil
		}
		return err
	})
	if err != nil {
		return 0, broken(Reverts, "%w", err)
	}
	if st.fault != "" {
		st.settle()
	}
	return requests, st.with(func(c *client) error {
		plan, err := c.reconciler(b).PlanUndo(ctx, record)
		if err == nil && st.fault == "" && !plan.Empty() {
			err = fmt.Errorf("it is not empty:\n%s", plan)
		}
		if err == nil {
			_, err = c.apply(ctx, b, plan)
		}
		if err != nil {
			return broken(Reverts, "planning the undo again: %w", err)
		}
		return st.expectEnd(a, Reverts, "after A, B and the undo")
	})
}

// record applies r, and gives its record as another process would read it.
func (c *client) record(ctx context.Context, r *run) (*reconcile.Record, error) {
	plan, err := c.plan(ctx, r)
	if err != nil {
		return nil, err
	}
	result, err := c.apply(ctx, r, plan)
	if err != nil {
		return nil, err
	}
	c.secrets.searchReport("a record", result.Record())
	stored, err := json.Marshal(result.Record())
	if err != nil {
		return nil, err
	}
	return reconcile.ParseRecord(stored)
}
