package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/reconcile"
)

const manifestHelp = `A manifest is YAML or JSON, and trueup explain lists its kinds and fields:

  version: 2
  vendor: netscaler
  owner: shop
  objects:
    - {kind: server, name: web1, ipaddress: 192.0.2.1}

Whatever the owner has on the device that is not listed is removed.
In place of -f, the flags --all, --device and --owner choose from trueup.yaml.`

// planning is one run of plan.
type planning struct {
	*app
	planFlags
	inputs   inputFlags
	sideways parallelFlags
	detailed bool
}

func (a *app) planCommand() *cobra.Command {
	run := planning{app: a}
	cmd := &cobra.Command{
		Use:   "plan -f FILE...",
		Short: "Show what apply would change",
		Long:  "Plan reads the device and shows what it takes to make it hold the manifest.\nIt writes nothing, and takes no lock.\n\n" + manifestHelp,
		Example: `  trueup plan -f shop.yaml
  trueup plan -f site/ --json > plan.json
  trueup plan -f https.yaml --var app=shop
  trueup plan --all --detailed-exitcode   # 2 if any device has drifted`,
		RunE: func(_ *cobra.Command, args []string) error {
			in, err := a.read(run.inputs, run.connection.estateFlags, args)
			switch {
			case err != nil:
				return errors.Join(err, run.reportNoPlan(estate.Invalid, err))
			case in.manifest == nil:
				return run.planEstate(in.deployments)
			}
			return run.planOne(requestFor(in.manifest))
		},
	}
	run.registerForManifests(cmd)
	run.inputs.register(cmd)
	run.sideways.register(cmd)
	cmd.Flags().BoolVar(&run.detailed, "detailed-exitcode", false, "exit with 2 if there are changes; with --json, also report the state, even if there is no plan")
	return cmd
}

func (p *planning) planOne(r request) error {
	var plan *reconcile.Plan
	state := estate.Invalid // until there is a client
	err := p.withDevice(p.cmd, r.vendor, p.connection, func(ctx context.Context, d device) (err error) {
		plan, err = r.plan(ctx, p.reconciler(d, r))
		if state = (estate.Outcome{Plan: plan, Err: err}).State(); err == nil {
			err = p.print(plan, state)
			p.warnOfValues(d, plan)
		}
		return err
	})
	if plan == nil {
		return errors.Join(err, p.reportNoPlan(state, err))
	}
	if err = cmp.Or(err, p.blocked(plan, r.manifest)); err == nil && p.detailed && !plan.Empty() {
		return errPending
	}
	return err
}

func (p *planning) print(plan *reconcile.Plan, state estate.State) error {
	switch {
	case !p.json:
		return p.stdout.printPlan(plan)
	case !p.detailed:
		return p.stdout.printJSON(plan)
	}
	var report map[string]jsonText
	if err := recode(plan, &report); err != nil {
		return err
	}
	report["state"] = asJSON(string(state))
	return p.stdout.printJSON(report)
}

// reportNoPlan has no list of changes, so that nothing takes it for an empty plan.
func (p *planning) reportNoPlan(state estate.State, cause error) error {
	if !p.json || !p.detailed {
		return nil
	}
	return p.stdout.printJSON(struct {
		Version int          `json:"version"`
		State   estate.State `json:"state"`
		Error   string       `json:"error"`
	}{reportVersion, state, cause.Error()})
}
