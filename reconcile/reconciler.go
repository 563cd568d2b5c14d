package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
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
		return r.survey(ctx, d, &wishes{}, d.startReading(ctx, query{everything: true}))
	})
}

// Apply carries out a plan that this target and owner made.
//
// Before the first write it refuses a plan with blockers ([ErrBlocked]), and one
// whose objects have changed since they were read ([ErrStale]). A failure stops
// what depends on it and nothing else. What was written is read back
// ([ErrNotConverged]). The result is never nil, even with an error; after any
// error, planning and applying again is safe.
func (r Reconciler) Apply(ctx context.Context, plan *Plan) (*Result, error) {
	return orEmpty(locked(ctx, r, func(d *Driver) (*Result, error) {
		if plan == nil || plan.driver != d || plan.owner != r.Owner {
			return nil, Invalid("", "the plan was not made for this target and owner")
		}
		return r.apply(ctx, plan)
	}))
}

// Sync plans and applies, with no other run in between. [Result.Plan] gives the
// plan.
func (r Reconciler) Sync(ctx context.Context, desired []Object) (*Result, error) {
	return orEmpty(locked(ctx, r, func(d *Driver) (*Result, error) {
		plan, err := r.plan(ctx, d, desired)
		if err != nil {
			return nil, err
		}
		return r.apply(ctx, plan)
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
	if !ownerPattern.MatchString(r.Owner) {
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

func (r Reconciler) plan(ctx context.Context, d *Driver, desired []Object) (*Plan, error) {
	// What a full run reads does not depend on the objects, so they are checked meanwhile.
	var first *firstRead
	if !r.Partial && slices.ContainsFunc(desired, isPresent) {
		first = d.startReading(ctx, query{everything: true})
	}
	w := d.declareAll(desired)
	if len(w.faults) == 0 && (len(desired) == 0 || !r.Partial && len(w.present()) == 0) {
		return nil, Invalid("", "no object is desired; to remove everything, plan a destroy")
	}
	if first == nil {
		first = d.startReading(ctx, r.firstQuery(w))
	}
	plan, err := r.survey(ctx, d, w, first)
	return plan, w.secrets().redact(err)
}

func isPresent(object Object) bool {
	_, life := unwrap(object)
	return !life.Absent && !life.Dropped
}

// firstRead is a run's first look at the device, under way.
type firstRead struct {
	reading *Reading
	wait    func() (*inventory, error)
}

func (d *Driver) startReading(ctx context.Context, q query) *firstRead {
	reading := new(Reading)
	wait := sync.OnceValues(func() (*inventory, error) { return d.read(ctx, reading, nil, q) })
	go wait() //nolint:errcheck // survey's call gets the same result
	return &firstRead{reading, wait}
}

// survey reads the device and drafts plans until one needs nothing more: in a
// partial run a draft says what else to read, and a draft with a cycle says what
// to do differently.
func (r Reconciler) survey(ctx context.Context, d *Driver, w *wishes, first *firstRead) (*Plan, error) {
	reading := first.reading
	inv, err := first.wait()
	if err == nil {
		err = w.resolve(ctx, reading)
	}
	lessons := newLessons()
	var device *state
	for err == nil {
		if device == nil {
			device = d.index(inv, w)
		}
		p := newPlanner(r, device, w, lessons)
		p.prepare = func(want *wish) (Object, error) { return want.prepared(ctx, reading) }
		switch p.draft(); {
		case p.readErr != nil:
			err = p.readErr
		case !p.needs.empty():
			inv, err = d.read(ctx, reading, inv, p.needs)
			device = nil
		case len(p.implied) > 0:
			w.imply(d, p.implied)
		case len(p.faults)+len(w.faults) > 0:
			return nil, append(p.faults, w.faults...).err()
		case p.order():
			return p.finish(ctx, reading)
		}
	}
	return nil, errors.Join(w.faults.err(), fmt.Errorf("reading the device: %w", err))
}

func (r Reconciler) firstQuery(w *wishes) query {
	q := query{everything: !r.Partial}
	if r.Partial {
		for _, want := range w.all {
			q.objects = append(q.objects, want.shown)
			q.objects = append(q.objects, mapSlice(want.standIns(r.Owner, want.object), Object.ObjectID)...)
		}
	}
	return q
}
