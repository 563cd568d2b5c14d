package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/reconcile"
)

func (a *app) undoCommand() *cobra.Command {
	run := writing{app: a}
	cmd := &cobra.Command{
		Use:   "undo FILE",
		Short: "Take back what a recorded run changed",
		Long: `Undo plans the way back from a record that --record wrote, shows the plan and asks.
It is blocked where an object has changed again since, and refuses another device.
What cannot return, such as a disk's data or a private key, is listed. It is safe
to run again.`,
		Example: `  trueup apply -f shop.yaml --record change.json
  trueup undo change.json`,
		Args: oneArgument("the file that --record wrote"),
		RunE: func(_ *cobra.Command, args []string) error {
			data, err := readJSONFile(args[0])
			if err != nil {
				return err
			}
			record, err := reconcile.ParseRecord(data)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return run.run(request{
				scope: scope{record.Vendor, record.Owner}, guarded: true,
				plan: func(ctx context.Context, r reconcile.Reconciler) (*reconcile.Plan, error) {
					return r.PlanUndo(ctx, record)
				},
			})
		},
	}
	run.register(cmd)
	run.registerWrites(cmd, true)
	return cmd
}
