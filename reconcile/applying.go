package reconcile

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/apply"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// Event reports that a step has started or ended.
type Event struct {
	Step Step
	// Ended is false when the step starts. Err is set if it failed.
	Ended bool
	Err   error
	// Completed counts the steps that have ended, out of Total.
	Completed, Total int
}

func (r Reconciler) apply(ctx context.Context, p *Plan) (*Result, error) {
	d, hidden := p.driver, secretsOf(p.plan.Desired, p.written()...)
	if len(p.plan.Blockers) > 0 {
		return newResult(p, apply.Untried(&p.plan), hidden), hidden.redact(p.blocked())
	}
	if p.partial {
		ctx = kind.WithConcerns(ctx, p.plan.Desired.IDs())
	}
	options := apply.Options{BeforeWrites: d.beforeWrites, Stop: r.Stop, Full: !p.partial}
	if r.Progress != nil {
		options.Progress = func(e apply.Event) {
			r.Progress(Event{Step: publicStep(p.plan.Steps[e.Step]), Ended: e.Ended, Err: hidden.redact(e.Err), Completed: e.Completed, Total: len(p.plan.Steps)})
		}
	}
	applied := apply.Run(withSubkinds(ctx, p.subkinds), &p.plan, options)
	result := newResult(p, applied, hidden)
	if applied.Refused != nil {
		return result, hidden.redact(applied.Refused)
	}
	errs := lists.Map(result.Failed(), func(f Failure) error { return fmt.Errorf("%s: %w", f.Change, f.Err) })
	return result, errors.Join(append(errs, hidden.redact(errors.Join(applied.Err, d.save(ctx, applied.Wrote), d.afterWrites(ctx))))...)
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
