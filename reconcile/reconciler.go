package reconcile

import (
	"context"
	"errors"

	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// Reconciler plans and applies changes to one target on behalf of one owner. It
// holds no state and is safe for concurrent use: runs on one target take turns.
// Across processes, see to it that only one run at a time works on a device.
type Reconciler struct {
	Target Target
	// Owner names who the objects belong to: [a-z][a-z0-9-]{0,39}. A full run
	// removes whatever has this owner and is not listed.
	Owner string
	// Partial removes nothing but what is listed as [Absent] or [Dropped], and reads only the
	// listed objects and what refers to them. Unless something is replaced, a
	// clash of unique keys with an unlisted object is left for the device to refuse.
	Partial bool
	// Reattach lets a run replace an object whose referrers are the owner's but
	// not listed: they are detached, and attached again as they were read. If the
	// run is cut in between, only a run that lists them can mend them, so this is
	// for partial runs in a tool that will make one, such as a provider.
	Reattach bool
	// Allow grants permissions for every object.
	Allow Permission
	// MaxDeletes, if not nil, blocks a plan that deletes more objects.
	MaxDeletes *int
	// Values gives the differences in plans and results their values: see [Difference].
	Values bool
	// Progress hears of each step, one call at a time. It must not use the target.
	Progress func(Event)
	// Stop, once closed, ends an apply gently: writes in flight finish, what has
	// been taken down is brought back, and nothing else starts. Cancelling the
	// context ends it at once.
	Stop <-chan struct{}
}

// Plan reads the device and works out what it takes for desired to exist. It
// writes nothing. The same inputs give the same plan, whatever their order.
//
// It fails only on a failed read or on invalid input, of which it reports all at
// once as joined [InputError] values. A plan that must not be applied is
// returned whole, with [Plan.Blockers]. An empty list is refused, since it would
// remove everything: that is [Reconciler.PlanDestroy].
func (r Reconciler) Plan(ctx context.Context, desired []Object) (*Plan, error) {
	return locked(ctx, r, func(d *Driver) (*Plan, error) { return r.plan(ctx, d, desired) })
}

// PlanDestroy plans to delete or release everything that the owner has.
func (r Reconciler) PlanDestroy(ctx context.Context) (*Plan, error) {
	if r.Partial {
		return nil, Invalid("Partial", "a partial run cannot destroy; list the objects as Absent")
	}
	return locked(ctx, r, func(d *Driver) (*Plan, error) {
		ctx := withSubkinds(ctx, nil)
		return r.buildPlan(ctx, d, new(desired.Set), d.startReading(ctx, plan.FullQuery(d.device, nil)))
	})
}

// Apply carries out a plan that this target and owner made.
//
// Before the first write it refuses a plan with blockers ([ErrBlocked]), and one
// whose objects have changed since they were read ([ErrStale]). A failure stops
// what depends on it and nothing else. What was written is read back
// ([ErrNotConverged]). The result is never nil, even with an error; after any
// error, planning and applying again is safe.
func (r Reconciler) Apply(ctx context.Context, p *Plan) (*Result, error) {
	return orEmpty(locked(ctx, r, func(d *Driver) (*Result, error) {
		if p == nil || p.driver != d || p.plan.Owner != r.Owner {
			return nil, Invalid("", "the plan was not made for this target and owner")
		}
		return r.apply(ctx, p)
	}))
}

// Sync plans and applies, with no other run in between. [Result.Plan] gives the
// plan.
func (r Reconciler) Sync(ctx context.Context, desired []Object) (*Result, error) {
	return orEmpty(locked(ctx, r, func(d *Driver) (*Result, error) {
		p, err := r.plan(ctx, d, desired)
		if err != nil {
			return nil, err
		}
		return r.apply(ctx, p)
	}))
}

func orEmpty(result *Result, err error) (*Result, error) {
	if result == nil {
		result = &Result{}
	}
	return result, err
}

// locked checks r's settings, and calls run when it is r's turn on the device.
func locked[T any](ctx context.Context, r Reconciler, run func(*Driver) (T, error)) (none T, err error) {
	d, err := driverOf(r.Target)
	if !mark.ValidOwner(r.Owner) {
		err = errors.Join(err, Invalid("Owner", "%q must be a lower-case letter, then up to 39 such letters, digits or hyphens", r.Owner))
	}
	if r.MaxDeletes != nil && *r.MaxDeletes < 0 {
		err = errors.Join(err, Invalid("MaxDeletes", "is negative"))
	}
	if err != nil {
		return none, err
	}
	unlock, err := d.lock(ctx)
	if err != nil {
		return none, err
	}
	defer unlock()
	return run(d)
}
