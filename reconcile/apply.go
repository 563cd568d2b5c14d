package reconcile

import (
	"context"
	"errors"
	"fmt"
	"strings"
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

// progress is how far a step has come.
type progress int

const (
	pending progress = iota
	started
	succeeded
	failed
)

// applier carries out one plan.
type applier struct {
	*Plan
	settings Reconciler
	secrets  secrets
	writer   *writer

	// latest is the last full look at the device; dirty is set once a write has
	// been tried since.
	latest *state
	dirty  bool

	progress []progress
	ended    []*step
	// failures are filed under the entry whose change they spoil.
	failures map[*entry][]error
}

func (r Reconciler) apply(ctx context.Context, plan *Plan) (*Result, error) {
	a := &applier{
		Plan: plan, settings: r, secrets: plan.wishes.secrets(entriesOf(plan.steps)...), latest: plan.device,
		progress: make([]progress, len(plan.steps)), failures: map[*entry][]error{},
	}
	if err := a.begin(ctx); err != nil {
		return a.result(), a.secrets.redact(err)
	}
	a.writer = newWriter(a.latest)
	interruption := a.runSteps(ctx)
	var readBackErr, saveErr error
	if ctx.Err() == nil {
		a.restore(ctx)
		readBackErr = a.readBack(ctx)
	}
	if after := a.driver.spec.AfterApply; after != nil {
		saveErr = after(context.WithoutCancel(ctx), AfterApplyRequest{Wrote: a.driver.unsaved})
		a.driver.unsaved = a.driver.unsaved && saveErr != nil
	}
	result := a.result()
	errs := mapSlice(result.Failed(), func(f Failure) error { return fmt.Errorf("%s: %w", f.Change, f.Err) })
	return result, errors.Join(append(errs, interruption, a.secrets.redact(errors.Join(readBackErr, saveErr, a.driver.afterWrites(ctx))))...)
}

func (a *applier) begin(ctx context.Context) error {
	if len(a.blockers) > 0 {
		var lines []string
		for _, b := range a.blockers {
			if lines = append(lines, b.String()); len(b.Differences) > 0 {
				lines = append(lines, "  "+abridge(mapSlice(b.Differences, Difference.String), "; "))
			}
		}
		return fmt.Errorf("%w:\n  %s", ErrBlocked, strings.Join(lines, "\n  "))
	}
	if len(a.steps) == 0 {
		return nil
	}
	if err := a.driver.beforeWrites(ctx); err != nil {
		return err
	}
	return a.checkFresh(ctx)
}

func (a *applier) fail(e *entry, err error) {
	a.failures[e.change()] = append(a.failures[e.change()], a.secrets.redact(err))
}

func (a *applier) notify(s *step, ended bool, err error) {
	if a.settings.Progress != nil {
		a.settings.Progress(Event{Step: s.export(), Ended: ended, Err: a.secrets.redact(err), Completed: len(a.ended), Total: len(a.steps)})
	}
}

func (a *applier) done(s *step) bool  { return s != nil && a.progress[s.index] == succeeded }
func (a *applier) tried(s *step) bool { return s != nil && a.progress[s.index] != pending }
