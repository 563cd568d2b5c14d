package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/reconcile"
)

// parallelFlags say how a run goes through the devices of an estate.
type parallelFlags struct {
	parallel    int
	stopOnError bool
}

func (f *parallelFlags) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.parallel, "parallel", estate.DefaultParallel, "work on up to `N` of the estate's devices at once")
	cmd.Flags().BoolVar(&f.stopOnError, "stop-on-error", false, "start nothing more in the estate after a failure")
}

// withRunner calls work with a runner that follows the flags.
func (a *app) withRunner(cmd *cobra.Command, f parallelFlags, connection connectionFlags, work func(context.Context, session, estate.Runner) error) error {
	if f.parallel < 1 {
		return errors.New("--parallel must be at least 1")
	}
	return a.supervise(cmd, connection, func(ctx context.Context, s session) error {
		return work(ctx, s, estate.Runner{
			Parallel: f.parallel, StopOnError: f.stopOnError, LockTimeout: s.flags.lockTimeout,
			Connection: func(d *estate.Device, c *estate.Connection) {
				s.flags.adjust(c)
				c.Transport.Waiting = s.waits.on(d.Name)
				if c.Transport.Logger != nil {
					c.Transport.Logger = c.Transport.Logger.With("device", d.Name)
				}
			},
		})
	})
}

func (f planFlags) adjustDeployment(d estate.Deployment, r *reconcile.Reconciler) {
	f.adjust(r, d.Manifest)
}

func (p *planning) planEstate(deployments []estate.Deployment) error {
	return p.withRunner(p.cmd, p.sideways, p.connection, func(ctx context.Context, _ session, runner estate.Runner) error {
		runner.Reconciler, runner.Finished = p.adjustDeployment, p.stderr.counting(len(deployments))
		outcomes := runner.Plan(ctx, deployments)
		p.warnOfAllValues(outcomes)
		var err error
		if p.json {
			err = p.stdout.printEstateReport(outcomes)
		} else {
			err = p.stdout.printPlans(outcomes)
		}
		if err = errors.Join(err, p.failures(outcomes)); err == nil && p.detailed && overall(outcomes) == estate.Pending {
			return errPending
		}
		return err
	})
}

func (a *app) warnOfAllValues(outcomes []estate.Outcome) {
	for _, o := range outcomes {
		a.warnOfValues(o.Manifest.Target(), o.Plan)
	}
}

func (w *writing) applyEstate(deployments []estate.Deployment, sideways parallelFlags) error {
	if err := w.checkRecordsOf(deployments); err != nil {
		return err
	}
	return w.withRunner(w.cmd, sideways, w.connection, func(ctx context.Context, s session, runner estate.Runner) error {
		runner.Reconciler = w.adjustDeployment
		var outcomes []estate.Outcome
		var err error
		if w.yes {
			outcomes = w.applyAll(ctx, s, runner, deployments, w.showAndCheck)
		} else {
			outcomes, err = w.applyInRounds(ctx, s, runner, deployments)
		}
		if w.json {
			err = errors.Join(err, w.stdout.printEstateReport(outcomes))
		}
		return errors.Join(w.failures(outcomes), w.unrecorded, err)
	})
}

func (w *writing) recordOf(d estate.Deployment) string {
	return filepath.Join(w.record, d.Device.Name+"."+d.Manifest.Owner+".json")
}

func (w *writing) checkRecordsOf(deployments []estate.Deployment) error {
	if !w.records() {
		return nil
	}
	if err := os.MkdirAll(w.record, 0o777); err != nil {
		return fmt.Errorf("--record names a directory for an estate: %w", err)
	}
	for _, d := range deployments {
		if err := checkRecordable(w.recordOf(d)); err != nil {
			return err
		}
	}
	return nil
}

func (w *writing) showAndCheck(d estate.Deployment, plan *reconcile.Plan) error {
	if err := w.forPeople().printPlanOf(d, plan); err != nil {
		return err
	}
	w.warnOfValues(d.Manifest.Target(), plan)
	return w.checkReviewed(d, plan)
}

func (w *writing) checkReviewed(d estate.Deployment, plan *reconcile.Plan) error {
	if w.reviewed == nil {
		return nil
	}
	return w.reviewed.check(d.Device.Name, plan)
}

func (w *writing) applyAll(ctx context.Context, s session, runner estate.Runner, deployments []estate.Deployment, review func(estate.Deployment, *reconcile.Plan) error) []estate.Outcome {
	out := w.forPeople()
	count := out.counting(len(deployments))
	runner.Review = review
	runner.Stop = s.interrupts.gentleStop(func() { fmt.Fprintln(out.file, out.paint(stopping, color.FgYellow)) })
	logs := map[estate.Deployment]*eventLog{}
	runner.Progress = func(d estate.Deployment, event reconcile.Event) {
		logs[d] = cmp.Or(logs[d], &eventLog{out: out})
		if line := logs[d].line(event); line != "" {
			fmt.Fprintf(out.file, "%s: %s", d, line)
		}
	}
	runner.Finished = func(o estate.Outcome) {
		if o.State() == estate.Blocked {
			_ = out.printPlanOf(o.Deployment, o.Plan) // the summary meets the same fault
		}
		if o.Result != nil && w.records() {
			w.unrecorded = errors.Join(w.unrecorded, w.saveRecord(w.recordOf(o.Deployment), o.Result))
		}
		if o.Result != nil {
			for _, warning := range o.Result.Warnings() {
				w.stderr.printNotice(fmt.Sprintf("warning: %s: %s", o.Deployment, warning))
			}
		}
		count(o)
	}
	outcomes := runner.Apply(ctx, deployments)
	s.interrupts.abrupt()
	fmt.Fprintln(out.file)
	_ = out.printSummary(outcomes) // the writes are done, whether or not anyone reads of them
	return outcomes
}

var errNotAsShown = errors.New("the plan is no longer the one that was shown")

// applyInRounds plans everything, asks once, and applies each plan that is still the
// one shown. What the applies have changed the ground for is then shown again, such as
// a stack that uses an object of an earlier one.
func (w *writing) applyInRounds(ctx context.Context, s session, runner estate.Runner, left []estate.Deployment) (latest []estate.Outcome, err error) {
	keep := func(outcomes []estate.Outcome) {
		for _, o := range outcomes {
			if i := slices.IndexFunc(latest, func(old estate.Outcome) bool { return old.Deployment == o.Deployment }); i >= 0 {
				latest[i] = o
			} else {
				latest = append(latest, o)
			}
		}
	}
	for len(left) > 0 {
		planner := runner
		planner.Finished = w.stderr.counting(len(left))
		planned := planner.Plan(ctx, left)
		for i, o := range planned {
			if o.Err == nil {
				planned[i].Err = w.checkReviewed(o.Deployment, o.Plan)
			}
		}
		keep(planned)
		confirmed, err := w.confirm(ctx, planned, runner.StopOnError)
		if err != nil || len(confirmed) == 0 {
			return latest, err
		}
		applied := w.applyAll(ctx, s, runner, confirmed, asShownIn(planned))
		keep(applied)
		left = worthAnotherRound(planned, applied)
		if s.interrupts.stopped() {
			break
		}
	}
	return latest, nil
}

// confirm shows the plans, and returns the deployments that the user wants applied.
func (w *writing) confirm(ctx context.Context, planned []estate.Outcome, allOrNone bool) (confirmed []estate.Deployment, err error) {
	show := func(o *output) error { return o.printPlans(planned) }
	if err := show(w.forPeople()); err != nil {
		return nil, err
	}
	w.warnOfAllValues(planned)
	var pending []estate.Deployment
	for _, o := range planned {
		switch {
		case o.Err != nil && allOrNone:
			return nil, nil
		case o.State() == estate.Pending:
			pending = append(pending, o.Deployment)
		}
		if o.State() == estate.Pending || o.Err == nil && w.connection.save.always() {
			confirmed = append(confirmed, o.Deployment)
		}
	}
	if len(pending) > 0 {
		err = w.ask(ctx, fmt.Sprintf("Apply %s to %s?", counted(len(pending), "plan"), counted(countDevices(pending), "device")), w.forPeople(), show)
	}
	return confirmed, err
}

func asShownIn(planned []estate.Outcome) func(estate.Deployment, *reconcile.Plan) error {
	return func(d estate.Deployment, plan *reconcile.Plan) error {
		i := slices.IndexFunc(planned, func(o estate.Outcome) bool { return o.Deployment == d })
		var shown reviewedPlan
		if err := recode(planned[i].Plan, &shown); err != nil {
			return err
		}
		if shown.check(plan) != nil {
			return errNotAsShown
		}
		return nil
	}
}

// worthAnotherRound lists what was not as shown, and what had no good plan on a
// device that has since been written to.
func worthAnotherRound(planned, applied []estate.Outcome) (left []estate.Deployment) {
	for _, o := range planned {
		again := slices.ContainsFunc(applied, func(other estate.Outcome) bool {
			return other.Deployment == o.Deployment && errors.Is(other.Err, errNotAsShown) ||
				o.Err != nil && other.Device == o.Device && other.State() == estate.Applied
		})
		if again {
			left = append(left, o.Deployment)
		}
	}
	return left
}

// failures words the error of each deployment that has one, under its name.
func (f planFlags) failures(outcomes []estate.Outcome) error {
	var lines []string
	for _, o := range outcomes {
		err := withLockAdvice(o.Err, f.connection.lockTimeout)
		switch {
		case err == nil, o.State() == estate.NotStarted:
			continue
		case o.State() == estate.Blocked:
			err = f.blocked(o.Plan, o.Manifest)
		case o.Result != nil && !errors.Is(err, reconcile.ErrLocked):
			var errs []error
			for _, failure := range o.Result.Failed() {
				errs = append(errs, fmt.Errorf("%s: %w", failure.Change, failure.Err))
			}
			err = errors.Join(append(errs, outcome(o.Result, err))...)
		}
		for line := range strings.SplitSeq(inFlagTerms(err).Error(), "\n") {
			if line != "" {
				lines = append(lines, fmt.Sprintf("%s: %s", o.Deployment, line))
			}
		}
	}
	if n := countIn(outcomes, estate.NotStarted); n > 0 {
		lines = append(lines, counted(n, "deployment")+" not started")
	}
	if len(lines) == 0 {
		return nil
	}
	return errors.New(strings.Join(lines, "\n"))
}
