package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func (a *app) setCommand() *cobra.Command {
	run := writing{app: a}
	var s scope
	cmd := &cobra.Command{
		Use:   "set --vendor VENDOR KIND/NAME FIELD=VALUE...",
		Short: "Change single fields of one object",
		Long: `Set reads one object, shows a plan for the fields that you name, and sends only
those. A field is named as a plan prints it. An empty value returns it to its default.
It works on anyone's object and leaves its owners alone; an owner's next apply may
change the field back.`,
		Example: `  trueup set --vendor netscaler lbvserver/shop lbmethod=ROUNDROBIN clttimeout=
  trueup set --vendor netscaler servicegroup/shop 'members[w1:80].weight=5'
  trueup set --vendor bigip pool/shop 'members[w3:80]={ratio: 2}' 'members[w1:80]=null'`,
		Args:              someArguments(2, -1, "KIND/NAME and at least one FIELD=VALUE"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			return run.run(request{scope: s, guarded: true, plan: func(ctx context.Context, r reconcile.Reconciler) (*reconcile.Plan, error) {
				id, err := manifest.ParseID(r.Target, args[0])
				if err != nil {
					return nil, err
				}
				decoder := newDecoder()
				decoder.Targets = []reconcile.Target{r.Target}
				return r.PlanModify(ctx, id, func(object reconcile.Object) (reconcile.Object, error) { return decoder.Set(object, args[1:]...) })
			}})
		},
	}
	s.registerVendor(cmd)
	run.register(cmd)
	run.registerWrites(cmd, false)
	return cmd
}

func (a *app) transferCommand() *cobra.Command {
	run := writing{app: a}
	var s scope
	var to string
	cmd := &cobra.Command{
		Use:   "transfer --vendor VENDOR --from OWNER --to OWNER [KIND/NAME...]",
		Short: "Hand objects to another owner",
		Long: `Transfer moves the named objects, or else all that an owner has, to another owner.
It shows the plan and asks, and writes nothing but the marks of ownership. Move the
objects to the new owner's manifest before its next apply, which would remove them.`,
		Example: `  trueup transfer --vendor bigip --from shop --to store
  trueup transfer --vendor netscaler --from shop --to platform sslcertkey/wildcard`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := errors.Join(checkOwner("--from", s.owner), checkOwner("--to", to)); err != nil {
				return err
			}
			if to == s.owner {
				return errors.New("--from and --to name the same owner")
			}
			return run.run(request{scope: s, plan: func(ctx context.Context, r reconcile.Reconciler) (*reconcile.Plan, error) {
				ids, err := parseIDs(r.Target, args)
				if err != nil {
					return nil, err
				}
				plan, err := r.PlanTransfer(ctx, to, ids...)
				if err == nil && len(ids) == 0 {
					a.noteIfNothing(r, plan)
				}
				return plan, err
			}})
		},
	}
	s.registerVendor(cmd)
	cmd.Flags().StringVar(&s.owner, "from", "", "the `owner` who has the objects")
	cmd.Flags().StringVar(&to, "to", "", "the `owner` who gets them")
	_, _ = cmd.MarkFlagRequired("from"), cmd.MarkFlagRequired("to") // declared above
	run.register(cmd)
	run.registerWrites(cmd, false)
	return cmd
}

func checkOwner(flag, owner string) error {
	if fault, ok := errors.AsType[*reconcile.InputError](reconcile.ValidateOwner(owner)); ok {
		return fmt.Errorf("%s: %w", flag, fault.Err)
	}
	return nil
}

func parseIDs(target reconcile.Target, texts []string) (ids []reconcile.ID, err error) {
	for _, text := range texts {
		id, fault := manifest.ParseID(target, text)
		ids, err = append(ids, id), errors.Join(err, fault)
	}
	return ids, err
}
