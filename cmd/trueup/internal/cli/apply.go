package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// application is one run of apply or destroy.
type application struct {
	*app
	request
	yes bool
	// reviewed is the plan of --expect, if any.
	reviewed *reviewedPlan
}

func (a *app) applyCommand() *cobra.Command {
	run := application{app: a}
	var expect string
	cmd := &cobra.Command{
		Use:   "apply -f FILE...",
		Short: "Make the device hold the manifest",
		Long: `Apply shows the plan, asks, and carries it out. Without a terminal it needs --yes.
Ctrl-C lets the writes in flight finish; a second one does not wait for them.
After an interruption, or once the cause of a failure is fixed, run it again.`,
		Example: `  trueup apply -f shop.yaml
  trueup apply -f shop.yaml --allow downtime
  trueup apply -f shop.yaml --expect plan.json --yes   # only what was reviewed`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			// An empty name, as from an unset variable, must not skip the check.
			if cmd.Flags().Changed("expect") {
				if run.reviewed, err = readReviewedPlan(expect); err != nil {
					return fmt.Errorf("--expect: %w", err)
				}
			}
			if err := run.load(a.stdin, args); err != nil {
				return err
			}
			return a.withDevice(cmd, run.scope, run.connection, run.planAndApply)
		},
	}
	run.registerManifest(cmd)
	run.registerWrites(cmd)
	cmd.Flags().StringVar(&expect, "expect", "", "refuse unless the changes are those in this `file` from plan --json")
	return cmd
}

func (a *app) destroyCommand() *cobra.Command {
	run := application{app: a}
	cmd := &cobra.Command{
		Use:   "destroy --vendor VENDOR --owner OWNER",
		Short: "Remove everything that an owner has",
		Long: `Destroy deletes what is the owner's alone, and releases what it adopted, retains
or shares. It shows the plan and asks. Without a terminal it needs --yes.`,
		Example: `  trueup destroy --vendor netscaler --owner shop
  trueup destroy --vendor gridscale --owner shop --allow data-loss --yes`,
		Args:              scopeOnly,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withDevice(cmd, run.scope, run.connection, run.planAndApply)
		},
	}
	run.registerScope(cmd)
	run.register(cmd)
	run.registerWrites(cmd)
	return cmd
}

func (a *application) registerWrites(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&a.yes, "yes", "y", false, "do not ask")
	cmd.Flags().Var(&a.connection.save, "save", "when an appliance saves its configuration: "+strings.Join(saveNames(), ", "))
	completeWith(cmd, "save", saveNames()...)
}

// forPeople is where text goes: beside the JSON report, if there is one.
func (a *application) forPeople() *output {
	if a.json {
		return a.stderr
	}
	return a.stdout
}

func (a *application) planAndApply(ctx context.Context, d device) error {
	plan, err := a.plan(ctx, d)
	if err != nil {
		return err
	}
	if a.manifest == nil && plan.Empty() && len(plan.Notes()) == 0 && len(plan.Blockers()) == 0 { // perhaps a mistyped owner
		a.stderr.printNotice(fmt.Sprintf("owner %s has nothing on %s %s", a.owner, a.vendor, d.Address()))
	}
	var result *reconcile.Result
	if err = a.approve(ctx, d, plan); err == nil {
		result, err = a.apply(ctx, d, plan)
	}
	if a.json {
		err = errors.Join(err, a.printReport(plan, result, err))
	}
	return err
}

func (a *application) approve(ctx context.Context, d device, plan *reconcile.Plan) error {
	if err := a.forPeople().printPlan(plan); err != nil {
		return err
	}
	a.warnOfValues(d, plan)
	if err := a.blocked(plan); err != nil {
		return err
	}
	if a.reviewed != nil {
		if err := a.reviewed.check(plan); err != nil {
			return err
		}
	}
	if a.yes || plan.Empty() {
		return nil
	}
	if !isTerminal(a.stdin) {
		return errors.New("there is no terminal to ask on; add --yes to go ahead. Nothing was written")
	}
	if !a.json && !isTerminal(a.stdout.file) { // the plan went to a file or pipe, unseen
		if err := a.stderr.printPlan(plan); err != nil {
			return err
		}
	}
	return a.ask(ctx, fmt.Sprintf("Apply this to %s %s as owner %s?", a.vendor, d.Address(), a.owner))
}

func (a *application) ask(ctx context.Context, question string) error {
	fmt.Fprintf(a.stderr.file, "\n%s [y/N] ", a.stderr.paint(printable.Text(question), color.Bold))
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n') // the end of input is a no
		answers <- line
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(answer, "\n") {
		fmt.Fprintln(a.stderr.file)
	} else if answer = strings.ToLower(strings.TrimSpace(answer)); answer == "y" || answer == "yes" {
		return nil
	}
	return errors.New("not confirmed; nothing was written")
}

// apply runs an empty plan too, since --save always acts on it.
func (a *application) apply(ctx context.Context, d device, plan *reconcile.Plan) (*reconcile.Result, error) {
	out := a.forPeople()
	if !plan.Empty() {
		fmt.Fprintln(out.file)
	}
	progress := startProgress(out, out.terminal && !a.connection.verbose && !plan.Empty())
	if progress.live {
		d.waits.printAbove(progress)
		defer d.waits.printAbove(nil)
	}
	stop := make(chan struct{})
	d.interrupts.first(func() {
		close(stop)
		progress.print(out.paint("Stopping once the writes in flight finish. Interrupt again to stop at once.", color.FgYellow) + "\n")
	})
	reconciler := a.reconciler(d)
	reconciler.Progress, reconciler.Stop = progress.hear, stop
	result, err := reconciler.Apply(ctx, plan)
	progress.finish()
	if !plan.Empty() {
		fmt.Fprintf(out.file, "\n%s", result)
	}
	if err = outcome(result, err); err != nil && a.reviewed != nil {
		err = errors.Join(err, errors.New("what is left needs a new plan for --expect, if anything was written"))
	}
	return result, err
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
	if slices.ContainsFunc(parts, isLasting) || slices.ContainsFunc(result.Failed(), func(f reconcile.Failure) bool { return isLasting(f.Err) }) {
		advice = "fix the cause first, or a rerun will fail the same way"
	}
	return errors.Join(append(errs, errors.New("the apply is not complete; "+advice))...)
}

// isLasting reports whether a failure will still be there on the next run.
func isLasting(err error) bool {
	return !slices.ContainsFunc([]error{
		transport.ErrTemporary, reconcile.ErrOutcomeUnknown, reconcile.ErrStale, reconcile.ErrStopped, context.Canceled, context.DeadlineExceeded,
	}, func(passing error) bool { return errors.Is(err, passing) })
}

// printReport prints one JSON object with the keys of the plan's report and of
// the result's. result is nil if the plan was refused.
func (a *application) printReport(plan *reconcile.Plan, result *reconcile.Result, failure error) error {
	report := map[string]json.RawMessage{}
	if err := recode(plan, &report); err != nil {
		return err
	}
	if result == nil {
		report["done"], report["failed"], report["notStarted"] = json.RawMessage("[]"), json.RawMessage("[]"), report["changes"]
	} else if err := recode(result, &report); err != nil {
		return err
	}
	if failure != nil {
		report["error"], _ = json.Marshal(failure.Error()) // text always encodes
	}
	return a.stdout.printJSON(report)
}

// recode reads report's JSON into the value that into points to.
func recode(report json.Marshaler, into any) error {
	data, err := report.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
