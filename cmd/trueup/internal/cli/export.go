package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/tfstate"
)

const narrowedExportNote = "# Only a part was exported. Without --partial, apply removes whatever else the owner has.\n"

// exportFlags say what to export, and how.
type exportFlags struct {
	kinds       []string
	names, from textsFlag
	minimal     bool
	stateFile   string
	// state is what stateFile holds.
	state *tfstate.State
}

func (a *app) exportCommand() *cobra.Command {
	var (
		s          scope
		connection connectionFlags
		what       exportFlags
	)
	cmd := &cobra.Command{
		Use:   "export --vendor VENDOR --owner OWNER",
		Short: "Print a manifest of what is on the device",
		Long: `Export prints a manifest of the objects that are the owner's or nobody's, without
built-in objects, read-only fields or secrets. It writes nothing to the device.
Planning the manifest gives adoptions and nothing else.
With --minimal or --from the manifest has version 2, and otherwise version 1.

--from-state takes just the objects that a Terraform state names, and lists the
resources that it leaves out. A state with one vendor's resources needs no --vendor.`,
		Example: `  trueup export --vendor bigip --owner blue > blue.yaml
  trueup export --vendor netscaler --owner shop --from lbvserver/shop --minimal
  trueup export --vendor netscaler --owner shop --kind lbvserver --name 'shop-*'
  terraform show -json | trueup export --owner shop --from-state -`,
		Args:              scopeOnly,
		ValidArgsFunction: cobra.NoFileCompletions,
		PreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			if !cmd.Flags().Changed("from-state") {
				return nil
			}
			if what.state, err = a.readState(what.stateFile); err != nil || s.vendor != "" {
				return err
			}
			vendor, err := onlyVendorOf(what.state)
			return cmp.Or(err, cmd.Flags().Set("vendor", vendor))
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withDevice(cmd, s.vendor, connection, func(ctx context.Context, d device) error { return a.export(ctx, d, s.owner, what) })
		},
	}
	s.registerScope(cmd)
	connection.register(cmd)
	cmd.Flags().StringSliceVar(&what.kinds, "kind", nil, "take only this `kind`; may be repeated")
	cmd.Flags().Var(&what.names, "name", "take only names that match this `glob`; may be repeated")
	cmd.Flags().Var(&what.from, "from", "take this `KIND/NAME` and all that it uses; may be repeated")
	cmd.Flags().StringVar(&what.stateFile, "from-state", "", "take what this `file` names, the output of terraform show -json; - is standard input")
	for _, narrowing := range []string{"kind", "name", "from"} {
		cmd.MarkFlagsMutuallyExclusive("from-state", narrowing)
	}
	cmd.Flags().BoolVar(&what.minimal, "minimal", false, "leave out the settings that are at their defaults")
	_ = cmd.RegisterFlagCompletionFunc("kind", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) { // declared above
		v, err := vendorNamed(s.vendor)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return kindNames(declarable(v.Schema())), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

func (a *app) export(ctx context.Context, d device, owner string, what exportFlags) error {
	valid := kindNames(declarable(d.Driver()))
	for _, kind := range what.kinds {
		if !slices.Contains(valid, kind) {
			return suggest.Unknown("kind", kind, valid)
		}
	}
	from, err := parseIDs(d, what.from)
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	options := reconcile.ExportOptions{Kinds: what.kinds, Names: what.names, From: from, Minimal: what.minimal}
	encoder := manifest.Encoder{Comments: map[reconcile.ID][]string{}}
	if what.minimal || len(from) > 0 {
		encoder.Version = manifest.Version2
	}
	if encoder.Version == manifest.Version2 || what.state != nil {
		options.Unexpressed = func(n reconcile.Note) { encoder.Comments[n.ID] = append(encoder.Comments[n.ID], n.Text) }
	}
	var objects []reconcile.Object
	var leftOut []string
	if r := (reconcile.Reconciler{Target: d, Owner: owner}); what.state != nil {
		objects, leftOut, err = exportState(ctx, r, what.state, options, encoder.Comments)
	} else {
		options.LeftOut = func(n reconcile.Note) { leftOut = append(leftOut, n.String()) }
		objects, err = r.Export(ctx, options)
	}
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if len(what.kinds)+len(what.names)+len(from) > 0 || what.state != nil {
		text.WriteString(narrowedExportNote)
	}
	for _, note := range leftOut {
		a.stderr.printNotice("warning: left out: " + note)
		text.WriteString("# Left out: " + note + "\n")
	}
	omissions, err := encoder.Export(&text, d, owner, objects)
	if err != nil {
		return err
	}
	for _, omission := range omissions {
		a.stderr.printNotice("warning: left out, since it would not load: " + omission.String())
	}
	if len(omissions) > 0 {
		a.stderr.printNotice("if the owner has an object that is left out, apply removes it unless it has --partial")
	}
	if len(objects) == len(omissions) {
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
