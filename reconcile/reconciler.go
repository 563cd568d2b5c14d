package reconcile

import (
	"context"
	"errors"
	"time"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// Reconciler plans and applies changes to one target on behalf of one owner. It
// holds no state and is safe for concurrent use: plans on one target run side by
// side, and applies take turns. Across processes, set Lease.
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
	// MaxRemovals, if not nil, blocks a plan that removes more entries from the lists
	// and maps of objects that stay.
	MaxRemovals *int
	// ResetUnlisted returns each setting that a listed object leaves out to its default,
	// where that is known and takes no replace. [Ignore] exempts a field.
	ResetUnlisted bool
	// GuardOutages makes an outage need [Downtime]; otherwise it is among
	// [Plan.Warnings]. An outage takes from something that stays its last serving
	// backend, its TLS, its address or its enabled state; or it installs a certificate
	// that is expired, not yet valid, or lacks a name that the old one had.
	GuardOutages bool
	// NameDevice has plans and records say which device they are for.
	NameDevice bool
	// Lease, if not nil, keeps applies on different machines apart. An apply then plans
	// again once it has the lease, and is stale if that plan is another.
	Lease *Lease
	// Values gives the differences in plans and results their values: see [Difference].
	Values bool
	// Progress hears of each step, one call at a time. It must not use the target.
	Progress func(Event)
	// AllPhases tells Progress of planning, locking, waiting and saving too.
	AllPhases bool
	// Clock is the system's if nil.
	Clock Clock
	// Stop, once closed, ends an apply gently: writes in flight finish, what has
	// been taken down is brought back, waits end, and nothing else starts. Cancelling the
	// context ends it at once.
	Stop <-chan struct{}

	// ownerless is set by the calls that need no Owner.
	ownerless bool
}

// Plan reads the device and works out what it takes for desired to exist. It
// writes nothing. The same inputs give the same plan, whatever their order.
//
// It fails only on a failed read or on invalid input, of which it reports all at
// once as joined [InputError] values. A plan that must not be applied is
// returned whole, with [Plan.Blockers]. An empty list is refused, since it would
// remove everything: that is [Reconciler.PlanDestroy].
func (r Reconciler) Plan(ctx context.Context, desired []Object) (*Plan, error) {
	return r.planWith(ctx, r.planner(desired))
}

// PlanDestroy plans to delete or release everything that the owner has.
func (r Reconciler) PlanDestroy(ctx context.Context) (*Plan, error) {
	if r.Partial {
		return nil, Invalid("Partial", "a partial run cannot destroy; list the objects as Absent")
	}
	return r.planWith(ctx, func(ctx context.Context, d *Driver) (*Plan, error) {
		none := map[string][]string{}
		ctx = withSubkinds(ctx, none)
		p, err := r.buildPlan(ctx, d, new(desired.Set), d.startReading(ctx, plan.FullQuery(d.device, nil)))
		if err == nil {
			p.subkinds = none
		}
		return p, err
	})
}

// Apply carries out a plan that this target and owner made.
//
// Before the first write it refuses a plan with blockers ([ErrBlocked]), and one
// whose objects have changed since they were read ([ErrStale]). A failure stops
// what depends on it and nothing else. What was written is read back
// ([ErrNotConverged]). The result is never nil, even with an error; after any
// error, planning and applying again is safe.
//
// If a pair fails over meanwhile, Apply plans again on the other unit and goes on, as
// long as that touches no other objects.
func (r Reconciler) Apply(ctx context.Context, p *Plan) (*Result, error) {
	r.ownerless = p != nil && p.edits
	return orEmpty(locked(ctx, r, alone, func(d *Driver) (*Result, error) {
		if p == nil || p.driver != d || p.plan.Owner != r.Owner {
			return nil, Invalid("", "the plan was not made for this target and owner")
		}
		return applying{r, r.events(), p}.run(ctx, p)
	}))
}

// Sync plans and applies, with no other run in between. [Result.Plan] gives the
// plan.
func (r Reconciler) Sync(ctx context.Context, desired []Object) (*Result, error) {
	return orEmpty(locked(ctx, r, alone, func(d *Driver) (*Result, error) {
		events := r.events()
		p, err := r.runPlanner(ctx, d, events, r.planner(desired))
		if err != nil {
			return nil, err
		}
		return applying{Reconciler: r, events: events}.run(ctx, p)
	}))
}

func orEmpty(result *Result, err error) (*Result, error) {
	if result == nil {
		result = &Result{}
	}
	return result, err
}

// check reports what is wrong with r's settings.
func (r Reconciler) check() (*Driver, error) {
	d, err := driverOf(r.Target)
	if !r.ownerless || r.Owner != "" {
		err = errors.Join(err, ValidateOwner(r.Owner))
	}
	if r.MaxDeletes != nil && *r.MaxDeletes < 0 {
		err = errors.Join(err, Invalid("MaxDeletes", "is negative"))
	}
	if r.MaxRemovals != nil && *r.MaxRemovals < 0 {
		err = errors.Join(err, Invalid("MaxRemovals", "is negative"))
	}
	if l := r.Lease; l != nil && (l.Wait < 0 || l.Duration != 0 && l.Duration < time.Second) {
		err = errors.Join(err, Invalid("Lease", "needs a duration of at least a second, and a wait that is not negative"))
	}
	return d, err
}

// locked calls run when it is r's turn on the device.
func locked[T any](ctx context.Context, r Reconciler, share int64, run func(*Driver) (T, error)) (none T, err error) {
	defer panics.Catch(&err)
	d, err := r.check()
	if err != nil {
		return none, err
	}
	unlock, err := d.lock(ctx, share)
	if err != nil {
		return none, err
	}
	defer unlock()
	return run(d)
}

// onActiveUnit starts a read again if the pair has failed over.
func onActiveUnit[T any](read func() (T, error)) (value T, err error) {
	defer panics.Catch(&err)
	value, err = read()
	for failovers := 0; errors.Is(err, ErrFailover) && failovers < mostFailovers; failovers++ {
		value, err = read()
	}
	return value, err
}
