package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"
)

const manifestHelp = `A manifest is YAML or JSON, and trueup explain lists its kinds and fields:

  vendor: netscaler
  owner: shop
  objects:
    - {kind: server, name: web1, ipaddress: 192.0.2.1}

Whatever the owner has on the device that is not listed is removed.`

func (a *app) planCommand() *cobra.Command {
	var r request
	var detailed bool
	cmd := &cobra.Command{
		Use:   "plan -f FILE...",
		Short: "Show what apply would change",
		Long:  "Plan reads the device and shows what it takes to make it hold the manifest.\nIt writes nothing.\n\n" + manifestHelp,
		Example: `  trueup plan -f shop.yaml
  trueup plan -f site/*.yaml --json > plan.json
  trueup plan -f shop.yaml --detailed-exitcode   # 2 if the device has drifted`,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := r.load(a.stdin, args); err != nil {
				return err
			}
			return a.withDevice(r.cmd, r.scope, r.connection, func(ctx context.Context, d device) error {
				plan, err := r.plan(ctx, d)
				if err != nil {
					return err
				}
				if r.json {
					err = a.stdout.printJSON(plan)
				} else {
					err = a.stdout.printPlan(plan)
				}
				a.warnOfValues(d, plan)
				if err = cmp.Or(err, r.blocked(plan)); err == nil && detailed && !plan.Empty() {
					return errPending
				}
				return err
			})
		},
	}
	r.registerManifest(cmd)
	cmd.Flags().BoolVar(&detailed, "detailed-exitcode", false, "exit with 2 if there are changes")
	return cmd
}
