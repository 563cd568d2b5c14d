package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// planner makes one plan. It can be called again, for the device as it is by then.
type planner func(context.Context, *Driver) (*Plan, error)

// planWith calls the planner when it is r's turn.
func (r Reconciler) planWith(ctx context.Context, makePlan planner) (*Plan, error) {
	return locked(ctx, r, beside, func(d *Driver) (*Plan, error) { return r.runPlanner(ctx, d, r.events(), makePlan) })
}

func (r Reconciler) runPlanner(ctx context.Context, d *Driver, events *progress, makePlan planner) (*Plan, error) {
	var again func(context.Context) (*Plan, error)
	again = func(ctx context.Context) (*Plan, error) {
		var device Device
		var identifying errgroup.Group
		if r.NameDevice {
			identifying.Go(func() (err error) {
				defer panics.Catch(&err)
				device, err = d.identify(ctx)
				return err
			})
		}
		p, err := makePlan(ctx, d)
		if err = cmp.Or(err, identifying.Wait()); err != nil {
			return nil, err
		}
		p.device, p.again = device, again
		return p, nil
	}
	events.phase(Planning, "")
	return onActiveUnit(func() (*Plan, error) { return again(ctx) })
}

// planner copies the objects, as the caller is free to change them before an apply
// plans again.
func (r Reconciler) planner(objects []Object) planner {
	objects = lists.Map(objects, func(object Object) Object {
		if bare, l := unwrap(object); bare != nil {
			return wrapped{copyOf(bare), l}
		}
		return object
	})
	return func(ctx context.Context, d *Driver) (*Plan, error) { return r.plan(ctx, d, objects) }
}

// planPartial is for objects that the engine has declared itself.
func (r Reconciler) planPartial(ctx context.Context, d *Driver, wanted *desired.Set) (*Plan, error) {
	ctx = kind.WithConcerns(ctx, wanted.IDs())
	p, err := r.buildPlan(ctx, d, wanted, d.startReading(ctx, plan.PartialQuery(d.device, wanted, r.Owner)))
	return p, secretsOf(wanted).redact(err)
}

func (r Reconciler) plan(ctx context.Context, d *Driver, objects []Object) (*Plan, error) {
	subkinds := d.subkindsOf(objects)
	ctx = withSubkinds(ctx, subkinds)
	declarations := lists.Map(objects, declarationOf)
	declared, present := map[*kind.Kind]int{}, false
	for _, declaration := range declarations {
		declared[d.device.KindOf(reflect.TypeOf(declaration.Value))]++
		present = present || !declaration.Absent && !declaration.Dropped
	}
	// What a full run reads depends only on the kinds, so the objects are checked meanwhile.
	var first *firstRead
	if !r.Partial && present {
		q := plan.FullQuery(d.device, declared)
		q.Owner = r.Owner
		first = d.startReading(ctx, q)
	}
	wanted := desired.NewSet(d.device, declarations)
	switch {
	case len(wanted.Faults) == 0 && (len(objects) == 0 || !r.Partial && !present):
		return nil, Invalid("", "no object is desired; to remove everything, plan a destroy")
	case r.Partial:
		ctx = kind.WithConcerns(ctx, wanted.IDs())
		first = d.startReading(ctx, plan.PartialQuery(d.device, wanted, r.Owner))
	case first == nil:
		return nil, secretsOf(wanted).redact(wanted.Faults.Err())
	}
	p, err := r.buildPlan(ctx, d, wanted, first)
	if err == nil {
		p.subkinds = subkinds
	}
	return p, secretsOf(wanted).redact(err)
}

// firstRead is a run's first read of the device, under way.
type firstRead struct {
	reading  *Reading
	snapshot *actual.Snapshot
	wait     func() (*actual.Replies, error)
}

func (d *Driver) startReading(ctx context.Context, q actual.Query) *firstRead {
	first := &firstRead{reading: new(Reading), snapshot: actual.New(d.device)}
	first.wait = sync.OnceValues(func() (_ *actual.Replies, err error) {
		defer panics.Catch(&err)
		return first.snapshot.Read(ctx, first.reading, q)
	})
	go first.wait() //nolint:errcheck // buildPlan's call gets the same result
	return first
}

func (r Reconciler) buildPlan(ctx context.Context, d *Driver, wanted *desired.Set, first *firstRead) (*Plan, error) {
	return r.makePlan(ctx, d, wanted, first, plan.Make)
}

// makePlan gives the plan stage what it asks for, until it needs nothing more.
func (r Reconciler) makePlan(ctx context.Context, d *Driver, wanted *desired.Set, first *firstRead, stage func(plan.Input, plan.Options) plan.Outcome) (_ *Plan, err error) {
	defer panics.Catch(&err) // here, its text is still cleared of secrets
	in := plan.Input{Snapshot: first.snapshot, Desired: wanted, Prepared: map[ident.ID]plan.Prepared{}}
	options := plan.Options{
		Owner: r.Owner, Partial: r.Partial, Reattach: r.Reattach, Allow: permit.Set(r.Allow), MaxDeletes: r.MaxDeletes, MaxRemovals: r.MaxRemovals,
		ResetUnlisted: r.ResetUnlisted, GuardOutages: r.GuardOutages, Now: r.clock().Now(),
	}
	replies, err := first.wait()
	if err == nil {
		in.Desired, err = wanted.Resolve(ctx, d.device, first.reading)
		in.Snapshot.Update(replies, in.Desired)
	}
	for err == nil {
		switch outcome := stage(in, options); {
		case outcome.Plan != nil:
			p := &Plan{driver: d, plan: *outcome.Plan, partial: r.Partial, values: r.Values}
			if err = p.review(ctx, first.reading, options.Allow); err == nil {
				return p, nil
			}
		case outcome.Needs != nil:
			err = supply(ctx, first.reading, &in, *outcome.Needs)
		case outcome.Unreadable != nil:
			err = outcome.Unreadable
		default:
			return nil, outcome.Faults.Err()
		}
	}
	return nil, errors.Join(in.Desired.Faults.Err(), fmt.Errorf("reading the device: %w", err))
}

func supply(ctx context.Context, reading *Reading, in *plan.Input, needs plan.Needs) error {
	for _, o := range needs.Prepare {
		value, err := o.Prepare(ctx, reading)
		if err != nil && !fault.InInput(err) {
			return err
		}
		in.Prepared[o.Folded] = plan.Prepared{Value: value, Err: err}
	}
	in.Desired = in.Desired.With(in.Snapshot.Device, needs.Imply)
	if needs.Read.Empty() {
		return nil
	}
	replies, err := in.Snapshot.Read(ctx, reading, needs.Read)
	if err == nil {
		in.Snapshot.Update(replies, in.Desired)
	}
	return err
}

// allows reports whether the run or the object has the permission that lifts b.
func (p *Plan) allows(b Blocker, allowed permit.Set) bool {
	if o := p.plan.Desired.Get(p.driver.device.Fold(ident.ID(b.ID))); o != nil {
		allowed |= o.Allow
	}
	return b.Permission != 0 && allowed.Has(permit.Set(b.Permission))
}

// review adds what the vendor has to say, and sorts all notes and blockers.
func (p *Plan) review(ctx context.Context, reading *Reading, allowed permit.Set) error {
	if p.driver.spec.Review != nil {
		request := ReviewRequest{Changes: p.Changes(), Reading: reading}
		for _, o := range lists.Filter(p.plan.Desired.All, (*desired.Object).Present) {
			if !o.Contributes && !o.AnyOwner {
				request.Desired = append(request.Desired, o.Value.(Object))
			}
		}
		review, err := p.driver.spec.Review(ctx, request)
		if err != nil {
			return err
		}
		for _, n := range review.Notes {
			p.plan.Notes = append(p.plan.Notes, plan.Note{ID: ident.ID(n.ID), Text: n.Text})
		}
		for _, b := range review.Blockers {
			if p.allows(b, allowed) {
				continue
			}
			differences := lists.Map(b.Differences, func(d Difference) schema.Difference { return schema.Difference{Line: d.line()} })
			p.plan.Blockers = append(p.plan.Blockers, plan.Blocker{ID: ident.ID(b.ID), Reason: b.Reason, Permission: permit.Set(b.Permission), Differences: differences})
		}
	}
	for _, notes := range [][]plan.Note{p.plan.Notes, p.plan.Warnings} {
		slices.SortStableFunc(notes, func(a, b plan.Note) int { return p.driver.device.Compare(a.ID, b.ID) })
	}
	slices.SortStableFunc(p.plan.Blockers, func(a, b plan.Blocker) int { return p.driver.device.Compare(a.ID, b.ID) })
	return nil
}
