package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/apply"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// mostFailovers bounds how often a run starts again, should a pair keep swapping roles.
const mostFailovers = 3

// applying is one call of Apply or Sync. After a failover it takes another attempt.
type applying struct {
	Reconciler
	events *progress
	// approved is the plan that the caller has seen, or nil if any will do.
	approved *Plan
}

func (a applying) run(ctx context.Context, p *Plan) (*Result, error) {
	result, err := a.attempt(ctx, p)
	for a.events.attempt <= mostFailovers && errors.Is(err, ErrFailover) && ctx.Err() == nil {
		a.events.attempt++
		var next *Result
		if next, err = a.attempt(ctx, result.plan); next.applied.Refused == nil || len(result.applied.Done) == 0 {
			next.earlier, result = result, next
		}
	}
	result.reconciler, result.time = a.Reconciler, a.clock().Now()
	return result, err
}

func (a applying) attempt(ctx context.Context, p *Plan) (*Result, error) {
	d := p.driver
	p, applied, warning := a.underLease(ctx, p)
	hidden := secretsOf(p.plan.Desired, p.written()...)
	result := newResult(p, applied, hidden)
	if applied.Refused != nil {
		if err := a.saveEarlierAttempt(ctx, d, applied.Refused); err != nil {
			return result, hidden.redact(errors.Join(applied.Refused, err))
		}
		return result, hidden.redact(applied.Refused)
	}
	errs := lists.Map(result.Failed(), func(f Failure) error { return fmt.Errorf("%s: %w", f.Change, f.Err) })
	if errors.Is(applied.Err, ErrFailover) && a.events.attempt <= mostFailovers {
		d.unsaved = true
		return result, errors.Join(append(errs, hidden.redact(applied.Err))...)
	}
	wrote := applied.Wrote || d.unsaved
	if wrote && d.spec.AfterApply != nil {
		a.events.phase(Saving, "")
	}
	err := errors.Join(applied.Err, a.save(ctx, d, wrote, len(applied.Done) < len(p.plan.Changes)), d.afterWrites(ctx))
	if warning != nil {
		result.warnings = append(result.warnings, hidden.hide(warning.Error()+"; it will run out by itself"))
	}
	if wrote && d.spec.Warnings != nil && ctx.Err() == nil {
		result.warnings = append(result.warnings, d.spec.Warnings(ctx)...)
	}
	return result, errors.Join(append(errs, hidden.redact(err))...)
}

// saveEarlierAttempt keeps what was written before a failover, if the run ends here.
func (a applying) saveEarlierAttempt(ctx context.Context, d *Driver, refusal error) error {
	if a.events.attempt == 1 || !d.unsaved || errors.Is(refusal, ErrFailover) && a.events.attempt <= mostFailovers {
		return nil
	}
	if err := d.beforeWrites(ctx); err != nil {
		return fmt.Errorf("what was written before the failover may not be saved: %w", err)
	}
	return a.save(ctx, d, true, true)
}

func (a applying) save(ctx context.Context, d *Driver, wrote, failed bool) error {
	request := AfterApplyRequest{Wrote: wrote, Failed: failed}
	if a.Lease != nil {
		request.leases = d
	}
	return d.save(ctx, request)
}

// underLease runs the plan, or the one that has taken its place. The lease is given up
// before the save, so that no saved configuration holds it.
func (a applying) underLease(ctx context.Context, p *Plan) (ran *Plan, result apply.Result, releaseErr error) {
	refuse := func(err error) apply.Result {
		result := apply.Untried(&p.plan)
		result.Refused = cmp.Or(interruption(ctx), err)
		return result
	}
	if len(p.plan.Blockers) > 0 {
		return p, refuse(p.blocked()), nil
	}
	ctx, stop := kind.UntilFailover(ctx)
	defer stop()
	leases := a.Lease != nil && p.plan.HasWork()
	if leases || a.events.attempt > 1 {
		if err := p.driver.beforeWrites(ctx); err != nil {
			return p, refuse(err), nil
		}
	}
	if leases {
		held, leased, err := a.takeLease(ctx, p.driver, a.events)
		if err != nil {
			return p, refuse(err), nil
		}
		defer func(ctx context.Context) {
			releaseErr = held.Release(ctx)
			if failover := interruption(ctx); failover != nil && result.Refused == nil {
				result.Err = failover // the other unit may lack the last writes
			}
		}(ctx)
		ctx = leased
	}
	// Another run, or the other unit, may differ in what the plan does not touch.
	if leases || a.events.attempt > 1 {
		fresh, err := a.planAgain(ctx, p)
		if err != nil {
			return p, refuse(err), nil
		}
		if p = fresh; len(p.plan.Blockers) > 0 {
			return p, refuse(p.blocked()), nil
		}
	}
	result = apply.Run(p.scope(ctx), &p.plan, a.options(p))
	if cause := interruption(ctx); cause != nil && result.Refused != nil {
		result.Refused = cause
	} else if cause != nil {
		result.Err = cause
	}
	return p, result, nil
}

// interruption is the failover or the loss of the lease that has ended ctx, if any.
func interruption(ctx context.Context) error {
	if cause := context.Cause(ctx); errors.Is(cause, ErrFailover) || errors.Is(cause, ErrLeaseLost) {
		return cause
	}
	return nil
}

func (a applying) planAgain(ctx context.Context, p *Plan) (*Plan, error) {
	a.events.phase(Checking, "")
	fresh, err := p.again(ctx)
	if err != nil || a.approved == nil {
		return fresh, err
	}
	var unapproved []plan.Change
	if a.events.attempt == 1 {
		unapproved = a.approved.plan.Unlike(&fresh.plan)
	} else {
		unapproved = a.approved.plan.Exceeded(&fresh.plan)
	}
	if len(unapproved) > 0 {
		ids := slices.Compact(lists.Map(unapproved, func(c plan.Change) string { return c.ID.String() }))
		return nil, fmt.Errorf("%w: the plan would now be another for %s", ErrStale, lists.Abridge(ids, ", "))
	}
	return fresh, nil
}

func (a applying) options(p *Plan) apply.Options {
	hidden := secretsOf(p.plan.Desired, p.written()...)
	options := apply.Options{BeforeWrites: p.driver.beginWrites, Stop: a.Stop, Full: !p.partial, Clock: a.clock()}
	if a.Progress == nil {
		return options
	}
	options.Checking = func() { a.events.phase(Checking, "") }
	options.Verifying = func() { a.events.phase(Verifying, "") }
	options.Progress = func(e apply.Event) {
		step, phase := p.plan.Steps[e.Step], Writing
		if step.Action == plan.Wait {
			phase = Waiting
		}
		if !e.Update || a.AllPhases {
			a.events.send(Event{
				Step: publicStep(step), Ended: e.Ended, Err: hidden.redact(e.Err), Completed: e.Completed, Total: len(p.plan.Steps),
				Phase: phase, WaitsFor: e.WaitsFor,
			})
		}
	}
	return options
}

// scope tells the vendor's reads what the run is about.
func (p *Plan) scope(ctx context.Context) context.Context {
	if p.partial {
		ctx = kind.WithConcerns(ctx, p.plan.Desired.IDs())
	}
	if p.subkinds == nil {
		return ctx
	}
	return withSubkinds(ctx, p.subkinds)
}

// written lists what was read of the objects to be written.
func (p *Plan) written() []*actual.Object {
	return lists.Map(p.plan.Steps, func(s plan.Step) *actual.Object { return s.Object.Before })
}

func (p *Plan) blocked() error {
	var lines []string
	for _, b := range p.Blockers() {
		if lines = append(lines, b.String()); len(b.Differences) > 0 {
			lines = append(lines, "  "+lists.Abridge(lists.Map(b.Differences, Difference.String), "; "))
		}
	}
	return fmt.Errorf("%w:\n  %s", ErrBlocked, strings.Join(lines, "\n  "))
}
