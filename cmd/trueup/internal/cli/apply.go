package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/reconcile"
)

func (a *app) applyCommand() *cobra.Command {
	var (
		run      = writing{app: a}
		inputs   inputFlags
		sideways parallelFlags
		expect   string
	)
	cmd := &cobra.Command{
		Use:   "apply -f FILE...",
		Short: "Make the device hold the manifest",
		Long: `Apply shows the plan, asks, and carries it out. Without a terminal it needs --yes.
Ctrl-C lets the writes in flight finish; a second one does not wait for them.
After an interruption, or once the cause of a failure is fixed, run it again.
In place of -f, the flags --all, --device and --owner choose from trueup.yaml.`,
		Example: `  trueup apply -f shop.yaml
  trueup apply -f shop.yaml --allow downtime
  trueup apply -f shop.yaml --expect plan.json --yes   # only what was reviewed
  trueup apply -f shop.yaml --record change.json       # for trueup undo
  trueup apply --owner shop --parallel 1 --stop-on-error`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			// An empty name, as from an unset variable, must not skip the check.
			if cmd.Flags().Changed("expect") {
				if run.reviewed, err = readReviewedPlans(expect); err != nil {
					return fmt.Errorf("--expect: %w", err)
				}
			}
			in, err := a.read(inputs, run.connection.estateFlags, args)
			switch {
			case err != nil:
				return err
			case in.manifest == nil:
				return run.applyEstate(in.deployments, sideways)
			}
			return run.run(requestFor(in.manifest))
		},
	}
	run.registerForManifests(cmd)
	run.registerWrites(cmd, false)
	cmd.Flags().Lookup("lease").Usage += " (default: under manifest version 2)"
	cmd.Flags().Lookup("record").Usage += "; for an estate, a directory"
	inputs.register(cmd)
	sideways.register(cmd)
	cmd.Flags().StringVar(&expect, "expect", "", "refuse unless the device and the changes are those in this `file` from plan --json")
	return cmd
}

func (a *app) destroyCommand() *cobra.Command {
	run := writing{app: a}
	var s scope
	cmd := &cobra.Command{
		Use:   "destroy --vendor VENDOR --owner OWNER",
		Short: "Remove everything that an owner has",
		Long: `Destroy deletes what is the owner's alone, and releases what it adopted, retains
or shares. It shows the plan and asks. Without a terminal it needs --yes.`,
		Example: `  trueup destroy --vendor netscaler --owner shop
  trueup destroy --vendor gridscale --owner shop --allow data-loss --yes`,
		Args:              scopeOnly,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			return run.run(request{scope: s, plan: a.planDestroy})
		},
	}
	s.registerScope(cmd)
	run.register(cmd)
	run.registerWrites(cmd, false)
	return cmd
}

func (a *app) planDestroy(ctx context.Context, r reconcile.Reconciler) (*reconcile.Plan, error) {
	plan, err := r.PlanDestroy(ctx)
	if err == nil {
		a.noteIfNothing(r, plan)
	}
	return plan, err
}

// noteIfNothing points at what may be a mistyped owner.
func (a *app) noteIfNothing(r reconcile.Reconciler, plan *reconcile.Plan) {
	if d, ok := r.Target.(device); ok && plan.Empty() && len(plan.Notes()) == 0 {
		a.stderr.printNotice(fmt.Sprintf("owner %s has nothing on %s %s", r.Owner, d.Driver().Name(), d.Address()))
	}
}
