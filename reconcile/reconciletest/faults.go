package reconciletest

import (
	"context"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// playFaults checks promise 2. A rerun that passes leaves the device as the
// undisturbed run did, so one play can try a fault in each of its runs.
func (s *scenarioRun) playFaults(ctx context.Context) error {
	if s.Faults == NoFaults {
		return nil
	}
	if s.Faults == EveryRequest {
		if err := s.play(ctx, s.runs, func(st *stage, r *run) error { return st.disturbPlanning(ctx, r) }); err != nil {
			return err
		}
	}
	runs := slices.Clone(s.runs)
	for request := 1; ; request++ {
		for len(runs) > 0 && runs[len(runs)-1].applyRequests < request {
			runs = runs[:len(runs)-1]
		}
		if len(runs) == 0 {
			return nil
		}
		for _, f := range faultsAt(request) {
			if err := s.play(ctx, runs, func(st *stage, r *run) error { return st.disturbApply(ctx, r, f) }); err != nil {
				return err
			}
		}
	}
}

func faultsAt(request int) []fault { return []fault{{request, true}, {request, false}} }

// disturbPlanning tries every fault of r's planning on one device, which is left
// as it was. A disturbed plan may fail, but must not come out different.
func (st *stage) disturbPlanning(ctx context.Context, r *run) error {
	var want *reconcile.Plan
	var requests int
	err := st.with(func(c *client) (err error) {
		want, err = c.plan(ctx, r)
		requests = c.wire.requests()
		return err
	})
	for request := 1; request <= requests && err == nil; request++ {
		for _, f := range faultsAt(request) {
			if err = st.with(func(c *client) error { return st.planUnder(ctx, c, r, f, want) }); err != nil {
				return err
			}
			st.settle()
		}
	}
	if err != nil {
		return err
	}
	st.fault = "after every fault of planning"
	return st.rerun(ctx, r)
}

func (st *stage) planUnder(ctx context.Context, c *client, r *run, f fault, want *reconcile.Plan) error {
	// The context lives on, or its error would hide a kind that swallows its own.
	c.wire.arm(f, nil)
	got, err := c.plan(ctx, r)
	st.fault = c.wire.strike("planning")
	c.wire.arm(fault{}, nil)
	if err == nil && got.String() != want.String() {
		return broken(Resumes, "a failed read gave a plan and no error:\n%s\nin place of:\n%s", got, want)
	}
	return st.secrets.leak()
}

func (st *stage) disturbApply(ctx context.Context, r *run, f fault) error {
	finished := false
	err := st.with(func(c *client) error {
		plan, err := c.plan(ctx, r)
		if err != nil {
			return broken(Resumes, "%w", err)
		}
		life, kill := context.WithCancel(ctx)
		defer kill()
		c.wire.arm(f, kill)
		_, err = c.apply(life, r, plan)
		st.fault, finished = c.wire.strike("apply"), err == nil
		if err != nil && st.fault == "" {
			return broken(Resumes, "before any fault of this step: %w", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if st.fault != "" {
		st.settle()
	}
	if finished {
		return st.expectEnd(r, Resumes, "the run reported success, but")
	}
	return st.rerun(ctx, r)
}

func (st *stage) rerun(ctx context.Context, r *run) error {
	return st.with(func(c *client) error {
		if _, err := c.sync(ctx, r); err != nil {
			return broken(Resumes, "the rerun failed: %w", err)
		}
		return st.expectEnd(r, Resumes, "after the rerun")
	})
}

func (st *stage) expectEnd(r *run, promise Promise, when string) error {
	if changed := st.snapshot().against(r.end); changed != "" {
		return broken(promise, "%s the device is not as the undisturbed run left it:%s", when, changed)
	}
	return nil
}
