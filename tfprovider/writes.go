package tfprovider

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/trueup/trueup/reconcile"
)

// write is one resource's create, update or destroy.
type write struct {
	object reconcile.Object
	owner  string
	// creates is true if Terraform has no such resource, so that it may be half of a replace.
	creates bool

	id   reconcile.ID
	done chan struct{}
	// reclaimed is true once the object has been taken back from the destroyed ones.
	reclaimed bool

	result   *reconcile.Result
	warnings diag.Diagnostics
	err      error
}

func (w *write) drops() bool { return reconcile.LifecycleOf(w.object).Dropped }

// write returns once w is done. The writes that arrive during a run make up the next, so
// that they share its reads and bulk calls, and a cloud works on them side by side.
func (d *device) write(ctx context.Context, w *write) {
	d.beginApplying()
	w.id, w.done = foldedID(d.client, w.object), make(chan struct{})
	d.mu.Lock()
	d.queue = append(d.queue, w)
	d.mu.Unlock()
	select {
	case <-w.done:
		return
	case d.turn <- struct{}{}:
	}
	defer func() { <-d.turn }()
	batch := d.takeBatch(w)
	if len(batch) == 0 {
		return // another call has just finished it
	}
	err := d.locked(ctx, func() error {
		d.run(ctx, w.owner, batch)
		if w.owner != d.reconciler.Owner {
			d.run(ctx, d.reconciler.Owner, nil) // a contribution may have let go of something
		}
		return d.saves.afterRun(ctx, &w.warnings)
	})
	for _, w := range batch {
		w.err = errors.Join(w.err, err)
		close(w.done)
	}
}

// takeBatch takes first from the queue, with those that can share its run.
func (d *device) takeBatch(first *write) (batch []*write) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Contains(d.queue, first) {
		return nil
	}
	batch = []*write{first}
	d.queue = slices.DeleteFunc(d.queue, func(w *write) bool {
		fits := w.owner == first.owner && !slices.ContainsFunc(batch, func(other *write) bool { return other.id == w.id })
		if fits {
			batch = append(batch, w)
		}
		return fits || w == first
	})
	return batch
}

// run writes the batch, together with what earlier runs had to leave. The caller has the turn.
func (d *device) run(ctx context.Context, owner string, batch []*write) {
	const mostAttempts = 3
	r := d.as(ctx, owner)
	batch = d.admit(batch)
	for attempt := 1; ; attempt++ {
		plan, leftovers, err := d.planRun(ctx, r, batch)
		if err != nil && len(batch) > 1 { // nothing is written yet, so each can fail by itself
			for _, w := range batch {
				d.run(ctx, owner, []*write{w})
			}
			return
		}
		if err != nil && len(batch) == 1 {
			batch[0].err = err
		}
		if plan == nil || err != nil {
			return
		}
		result, err := d.carryOut(ctx, r, plan)
		if errors.Is(err, reconcile.ErrStale) && len(result.Done())+len(result.Failed()) == 0 && attempt < mostAttempts {
			continue
		}
		d.conclude(ctx, batch, leftovers, result, err)
		return
	}
}

// planRun gives a plan that may be applied, or nil if there is nothing to list.
func (d *device) planRun(ctx context.Context, r reconcile.Reconciler, batch []*write) (plan *reconcile.Plan, leftovers map[reconcile.ID]reconcile.Object, err error) {
	withLeftovers := r.Owner == d.reconciler.Owner
	for {
		if leftovers = nil; withLeftovers {
			leftovers = d.leftovers(batch)
		}
		objects := slices.Collect(maps.Values(leftovers))
		for _, w := range batch {
			objects = append(objects, w.object)
		}
		if len(objects) == 0 {
			return nil, nil, nil
		}
		if plan, err = r.Plan(ctx, objects); err == nil {
			again, clearErr := d.clearTheWay(ctx, plan, batch)
			if again {
				continue
			}
			err = errors.Join(clearErr, d.refusal(plan, batch))
		}
		if err == nil || len(leftovers) == 0 || len(batch) != 1 || !d.concernsAny(plan, leftovers) {
			return plan, leftovers, err
		}
		withLeftovers = false // one that cannot go is not to hold up other resources
	}
}

// concernsAny reports whether one of the objects is what blocks the plan, or may be.
func (d *device) concernsAny(plan *reconcile.Plan, objects map[reconcile.ID]reconcile.Object) bool {
	return plan == nil || slices.ContainsFunc(plan.Blockers(), func(b reconcile.Blocker) bool { return objects[fold(d.client, b.ID)] != nil })
}

// refusal says why the plan must not be applied, if it must not.
func (d *device) refusal(plan *reconcile.Plan, batch []*write) error {
	for _, w := range batch {
		if change := changeOn(plan, reconcile.Identify(d.client, w.object)); change.Action == reconcile.Replace && !w.creates {
			return fmt.Errorf("%s now needs replacing (%s), which the plan did not show; plan again", change.ID, change.Reason)
		}
	}
	return blocked(plan.Blockers()...)
}

// conclude tells each write how it has gone.
func (d *device) conclude(ctx context.Context, batch []*write, leftovers map[reconcile.ID]reconcile.Object, result *reconcile.Result, err error) {
	unfinished := map[reconcile.ID]error{}
	for _, change := range result.NotStarted() {
		unfinished[fold(d.client, change.ID)] = fmt.Errorf("%s was not started: %w", change, err)
	}
	for _, failure := range result.Failed() {
		unfinished[fold(d.client, failure.Change.ID)] = fmt.Errorf("%s: %w", failure.Change, failure.Err)
	}
	// An error is everyone's unless it is known whose it is.
	general := err != nil && len(unfinished) == 0
	for id := range unfinished {
		general = general || leftovers[id] == nil && !slices.ContainsFunc(batch, func(w *write) bool { return w.id == id })
	}
	if !general {
		d.forgetWhatIsGone(leftovers, unfinished, result.Plan())
	}
	for _, w := range batch {
		if w.result, w.err = result, unfinished[w.id]; general {
			w.err = err
		}
		if w.err == nil {
			w.err = d.keepForLater(ctx, w, result.Plan())
		}
		for id := range leftovers {
			if unfinished[id] != nil {
				w.warnings.AddWarning("A destroyed object could not be deleted yet", unfinished[id].Error())
			}
		}
		for _, warning := range result.Warnings() {
			w.warnings.AddWarning("Note", warning)
		}
		if plan := result.Plan(); plan != nil {
			for _, note := range plan.Notes() {
				if fold(d.client, note.ID) == w.id && !d.isKept(plan, w.id) || note.ID == (reconcile.ID{}) {
					w.warnings.AddWarning("Note", note.String())
				}
			}
		}
	}
}
