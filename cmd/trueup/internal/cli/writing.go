package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/reconcile"
)

const stopping = "Stopping once the writes in flight finish. Interrupt again to stop at once."

// writing is one run of a command that shows a plan, asks, and carries it out.
type writing struct {
	*app
	planFlags
	yes    bool
	record string
	// unrecorded is why some of an estate's records could not be written.
	unrecorded error
	// reviewed holds the plans of --expect, if any.
	reviewed *reviewedPlans
}

func (w *writing) registerWrites(cmd *cobra.Command, lease bool) {
	w.registerLease(cmd, lease)
	cmd.Flags().StringVar(&w.record, "record", "", "write what was changed to this `file`, for trueup undo")
	cmd.Flags().BoolVarP(&w.yes, "yes", "y", false, "do not ask")
	w.connection.registerSave(cmd)
}

// forPeople is where text goes: beside the JSON report, if there is one.
func (w *writing) forPeople() *output {
	if w.json {
		return w.stderr
	}
	return w.stdout
}

// records is true even of an empty name, as from an unset variable, which is an error.
func (w *writing) records() bool { return w.cmd.Flags().Changed("record") }

func (w *writing) run(r request) error {
	if w.records() {
		if err := checkRecordable(w.record); err != nil {
			return err
		}
	}
	return w.withDevice(w.cmd, r.vendor, w.connection, func(ctx context.Context, d device) error {
		plan, result, err := w.planAndApply(ctx, d, r)
		if w.records() && result != nil {
			err = errors.Join(err, w.saveRecord(w.record, result))
		}
		if w.json && plan != nil {
			err = errors.Join(err, w.stdout.printReport(plan, result, err))
		}
		return err
	})
}

// planAndApply locks the device before it plans if it will not ask, and otherwise
// once it has its answer. The apply's own check finds what has changed meanwhile.
func (w *writing) planAndApply(ctx context.Context, d device, r request) (plan *reconcile.Plan, result *reconcile.Result, err error) {
	purpose := w.cmd.CommandPath()
	if r.owner != "" {
		purpose += " for owner " + r.owner
	}
	if w.yes {
		unlock, err := w.lock(ctx, d, purpose)
		if err != nil {
			return nil, nil, err
		}
		defer unlock()
	}
	for plans := 1; ; plans++ {
		if plan, err = r.plan(ctx, w.reconciler(d, r)); err != nil {
			return nil, nil, err
		}
		if err = w.approve(ctx, d, r, plan); err != nil {
			return plan, nil, err
		}
		if !w.yes && (!plan.Empty() || d.flags.save.always()) {
			unlock, err := w.lock(ctx, d, purpose)
			if err != nil {
				return plan, nil, err
			}
			defer unlock()
		}
		result, err = w.apply(ctx, d, r, plan)
		if !w.yes || plans == estate.MostPlans || !estate.Overtaken(result, err) {
			return plan, result, w.conclude(result, err)
		}
		w.stderr.printNotice("the device has changed since the plan, so here is a new one")
	}
}

func (w *writing) approve(ctx context.Context, d device, r request, plan *reconcile.Plan) error {
	show := func(o *output) error { return o.printPlan(plan) }
	if err := show(w.forPeople()); err != nil {
		return err
	}
	w.warnOfValues(d, plan)
	if err := w.blocked(plan, r.manifest); err != nil {
		return err
	}
	if w.reviewed != nil {
		if err := w.reviewed.check(strings.Join(d.flags.devices, ""), plan); err != nil {
			return err
		}
	}
	if w.yes || plan.Empty() {
		return nil
	}
	question := fmt.Sprintf("Apply this to %s %s", d.Driver().Name(), d.Address())
	if r.owner != "" {
		question += " as owner " + r.owner
	}
	return w.ask(ctx, question+"?", w.forPeople(), show)
}

// apply runs an empty plan too, since --save always acts on it.
func (w *writing) apply(ctx context.Context, d device, r request, plan *reconcile.Plan) (*reconcile.Result, error) {
	out := w.forPeople()
	if !plan.Empty() {
		fmt.Fprintln(out.file)
	}
	progress := startProgress(out, out.terminal && !w.connection.verbose && !plan.Empty())
	if progress.live {
		d.waits.printAbove(progress)
		defer d.waits.printAbove(nil)
	}
	reconciler := w.reconciler(d, r)
	reconciler.Progress = progress.hear
	reconciler.Stop = d.interrupts.gentleStop(func() { progress.print(out.paint(stopping, color.FgYellow) + "\n") })
	result, err := reconciler.Apply(ctx, plan)
	progress.finish()
	return result, err
}

// conclude prints the result, and words the error.
func (w *writing) conclude(result *reconcile.Result, err error) error {
	if errors.Is(err, reconcile.ErrLocked) {
		return errors.Join(withLockAdvice(err, w.connection.lockTimeout), errors.New("nothing was written"))
	}
	if !result.Plan().Empty() || len(result.Warnings()) > 0 {
		fmt.Fprintf(w.forPeople().file, "\n%s", result)
	}
	if err = outcome(result, err); err != nil && w.reviewed != nil {
		err = errors.Join(err, errors.New("what is left needs a new plan for --expect, if anything was written"))
	}
	return err
}

// outcome words an apply's error, without the failures that its result has listed.
func outcome(result *reconcile.Result, err error) error {
	if err == nil {
		return nil
	}
	parts := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok && len(result.Failed()) > 0 {
		parts = joined.Unwrap()
	}
	listed := map[string]bool{}
	for _, failure := range result.Failed() {
		listed[fmt.Sprintf("%s: %s", failure.Change, failure.Err)] = true
	}
	var errs []error
	for _, part := range parts {
		if !listed[part.Error()] && !errors.Is(part, context.Canceled) && part.Error() != reconcile.ErrStopped.Error() {
			errs = append(errs, part)
		}
	}
	if errors.Is(err, context.Canceled) {
		errs = append(errs, errors.New("interrupted; the writes in flight may or may not have happened"))
	}
	advice := "it is safe to run it again"
	if !reconcile.Retryable(err) {
		advice = "fix the cause first, or a rerun will fail the same way"
	}
	return errors.Join(append(errs, errors.New("the apply is not complete; "+advice))...)
}
