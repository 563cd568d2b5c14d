package cli

import (
	"bytes"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

const narrowedExportNote = "# Only a part was exported. Without --partial, apply removes whatever else the owner has.\n"

func (a *app) exportCommand() *cobra.Command {
	var (
		s          scope
		connection connectionFlags
		options    reconcile.ExportOptions
	)
	cmd := &cobra.Command{
		Use:   "export --vendor VENDOR --owner OWNER",
		Short: "Print a manifest of what is on the device",
		Long: `Export prints a manifest of the objects that are the owner's or nobody's, without
built-in objects, read-only fields or secrets. It writes nothing to the device.
Planning the manifest gives adoptions and nothing else.`,
		Example: `  trueup export --vendor bigip --owner blue > blue.yaml
  trueup export --vendor netscaler --owner shop --kind lbvserver --name 'shop-*'`,
		Args:              scopeOnly,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withDevice(cmd, s, connection, func(ctx context.Context, d device) error { return a.export(ctx, d, s.owner, options) })
		},
	}
	s.registerScope(cmd)
	connection.register(cmd)
	cmd.Flags().StringSliceVar(&options.Kinds, "kind", nil, "take only this `kind`; may be repeated")
	cmd.Flags().StringVar(&options.Name, "name", "", "take only names that match this `glob`")
	_ = cmd.RegisterFlagCompletionFunc("kind", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) { // declared above
		v, err := vendorNamed(s.vendor)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return kindNames(declarable(v.schema())), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

func (a *app) export(ctx context.Context, d device, owner string, options reconcile.ExportOptions) error {
	valid := kindNames(declarable(d.Driver()))
	for _, kind := range options.Kinds {
		if !slices.Contains(valid, kind) {
			return suggest.Unknown("kind", kind, valid)
		}
	}
	objects, err := reconcile.Reconciler{Target: d, Owner: owner}.Export(ctx, options)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if len(options.Kinds) > 0 || options.Name != "" {
		text.WriteString(narrowedExportNote)
	}
	if err := manifest.Encode(&text, d, owner, objects); err != nil {
		return err
	}
	if len(objects) == 0 {
		a.stderr.printNotice("found nothing to export")
	}
	_, err = text.WriteTo(a.stdout.file)
	return err
}

// declarable lists the kinds that a manifest can hold.
func declarable(d *reconcile.Driver) []reconcile.Kind {
	return slices.DeleteFunc(d.Kinds(), reconcile.Kind.ReadOnly)
}

func kindNames(kinds []reconcile.Kind) []string {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name())
	}
	return names
}
