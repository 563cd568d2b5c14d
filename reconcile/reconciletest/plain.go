package reconciletest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// playPlain plays the scenario undisturbed, and records how each run ends.
func (s *scenarioRun) playPlain(ctx context.Context) error {
	latest := map[string]*run{}
	return s.play(ctx, s.runs, func(st *stage, r *run) error {
		st.logs = true
		return st.with(func(observer *client) error {
			s.secrets.learn(observer.target.Driver(), r.Desired)
			bystanders := settledOthers(ctx, observer, latest, r)
			if err := st.runPlain(ctx, observer, r); err != nil {
				return err
			}
			latest[r.Owner] = r
			for _, other := range bystanders {
				if err := observer.expectUnharmed(ctx, other); err != nil {
					return err
				}
			}
			return st.checkRemains(r)
		})
	})
}

// settledOthers gives the latest runs of other owners that r must leave satisfied.
func settledOthers(ctx context.Context, c *client, latest map[string]*run, r *run) (others []*run) {
	if r.mayChangeShared() {
		return nil
	}
	for owner, other := range latest {
		if owner == r.Owner {
			continue
		}
		if plan, err := c.plan(ctx, other.withoutResends()); err == nil && plan.Empty() {
			others = append(others, other)
		}
	}
	slices.SortFunc(others, func(a, b *run) int { return a.number - b.number })
	return others
}

// expectUnharmed fails if another owner has something to mend. It may have gained
// something to delete, which was kept only while it was in use.
func (c *client) expectUnharmed(ctx context.Context, other *run) error {
	plan, err := c.plan(ctx, other.withoutResends())
	if err != nil {
		return broken(SparesOthers, "for the owner %s: %w", other.Owner, err)
	}
	if slices.ContainsFunc(plan.Changes(), func(c reconcile.Change) bool { return c.Action != reconcile.Delete }) || len(plan.Blockers()) > 0 {
		return broken(SparesOthers, "the run changed what %s has, whose plan is now:\n%s", other.Owner, plan)
	}
	return nil
}

func (st *stage) runPlain(ctx context.Context, observer *client, r *run) error {
	before, err := observer.export(ctx, r)
	if err != nil {
		return err
	}
	var plan *reconcile.Plan
	err = st.with(func(c *client) error {
		err := st.expectNoWrite("planning", func() (err error) {
			plan, err = c.plan(ctx, r)
			return err
		})
		if err != nil {
			return err
		}
		if err := checkReplaces(r, plan); err != nil {
			return err
		}
		c.wire.arm(fault{}, nil)
		result, err := c.apply(ctx, r, plan)
		r.applyRequests = c.wire.requests()
		return blame(result, err)
	})
	if err != nil {
		return err
	}
	r.end = st.snapshot()
	err = st.expectNoWrite("a second run", func() error {
		empty, err := observer.expectSettled(ctx, r, Converges)
		if err == nil {
			_, err = observer.apply(ctx, r, empty)
		}
		return err
	})
	if err != nil {
		return err
	}
	after, err := observer.export(ctx, r)
	if err != nil {
		return err
	}
	return st.checkUnmanaged(observer.target.Driver(), r, plan, before, after)
}

func (st *stage) expectNoWrite(what string, act func() error) error {
	writes := st.Writes
	if writes == nil {
		writes = func() int { return 0 }
	}
	before, count := st.snapshot(), writes()
	if err := act(); err != nil {
		return err
	}
	if changed := st.snapshot().against(before); changed != "" {
		return broken(Converges, "%s changed the device:%s", what, changed)
	}
	if extra := writes() - count; extra != 0 {
		return broken(Converges, "%s sent %d writes", what, extra)
	}
	return nil
}

func checkReplaces(r *run, plan *reconcile.Plan) error {
	expected := slices.Clone(r.Replaces)
	for _, change := range plan.Changes() {
		if change.Action != reconcile.Replace {
			continue
		}
		if !slices.Contains(r.Replaces, change.ID) {
			return broken(UpdatesInPlace, "%s would be replaced, and is not in the step's Replaces:\n%s", change.ID, plan)
		}
		expected = slices.DeleteFunc(expected, func(id reconcile.ID) bool { return id == change.ID })
	}
	if len(expected) > 0 {
		return broken(UpdatesInPlace, "%v should be replaced, and would not be:\n%s", expected, plan)
	}
	return nil
}

// blame finds the promise that the failure of an undisturbed apply breaks.
func blame(result *reconcile.Result, err error) error {
	if errors.Is(err, reconcile.ErrNotConverged) {
		return broken(Converges, "%w", err)
	}
	for _, failure := range result.Failed() {
		if failure.Change.Action == reconcile.Update {
			return broken(UpdatesInPlace, "the device refused an update; is one of its fields immutable? %w", err)
		}
	}
	return err
}

// checkRemains holds the end of r against the device's first state.
func (st *stage) checkRemains(r *run) error {
	foreign := st.first.only(func(key string) bool { return !st.leaves(key) })
	isForeign := func(key string) bool {
		_, found := foreign[key]
		return found
	}
	if changed := r.end.only(isForeign).against(foreign); changed != "" {
		return broken(SparesOthers, "objects that were there from the start have changed:%s", changed)
	}
	if r.number < len(st.runs) {
		return nil
	}
	if orphans := r.end.only(func(key string) bool { return !st.leaves(key) }).against(foreign); orphans != "" {
		return broken(Resumes, "the destroy left what is not in the scenario's Leaves:%s", orphans)
	}
	return nil
}

func (c *client) export(ctx context.Context, r *run) (map[reconcile.ID]reconcile.Object, error) {
	objects, err := c.reconciler(r).Export(ctx, reconcile.ExportOptions{})
	if c.secrets.searchError(err); err != nil {
		return nil, fmt.Errorf("exporting: %w", err)
	}
	byID := map[reconcile.ID]reconcile.Object{}
	for _, object := range objects {
		byID[object.ObjectID()] = reconcile.Unwrap(object)
		c.secrets.searchReport("an export", reconcile.Unwrap(object))
	}
	return byID, nil
}
