package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// fewDeletes is how many deletes even the shortest manifest may cause unasked.
const fewDeletes = 10

// request is what to plan, from the flags of plan, apply or destroy.
type request struct {
	connection connectionFlags
	allow      allowFlag
	maxDeletes int
	json       bool

	files   []string
	partial bool

	scope
	// manifest is nil for a destroy.
	manifest *manifest.Manifest
	cmd      *cobra.Command
}

func (r *request) register(cmd *cobra.Command) {
	r.cmd = cmd
	flags := cmd.Flags()
	flags.Var(&r.allow, "allow", "permit any of "+strings.Join(permissionNames(), ","))
	flags.IntVar(&r.maxDeletes, "max-deletes", 0, "block a plan that deletes more than `N` objects")
	flags.BoolVar(&r.json, "json", false, "print a JSON report")
	completeWith(cmd, "allow", permissionNames()...)
	r.connection.register(cmd)
}

func (r *request) registerManifest(cmd *cobra.Command) {
	r.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVarP(&r.files, "file", "f", nil, "a manifest `file`, or - for standard input; more may follow")
	flags.BoolVar(&r.partial, "partial", false, "touch only the listed objects, and remove nothing else")
	flags.Lookup("max-deletes").Usage += fmt.Sprintf(" (default: as many as are listed, and at least %d)", fewDeletes)
	_ = cmd.MarkFlagFilename("file", "yaml", "yml", "json") // declared above
}

func permissionNames() []string { return strings.Split((^reconcile.Permission(0)).String(), ",") }

// allowFlag is --allow, which may be repeated.
type allowFlag struct{ reconcile.Permission }

func (f *allowFlag) Type() string { return "list" }

func (f *allowFlag) Set(text string) error {
	var more reconcile.Permission
	err := more.UnmarshalText([]byte(text))
	f.Permission |= more
	return err
}

// scope is whose objects a run is about, and on which vendor's device.
type scope struct{ vendor, owner string }

func (s *scope) registerScope(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.vendor, "vendor", "", "the device's `vendor`: netscaler, bigip, gce or gridscale")
	cmd.Flags().StringVar(&s.owner, "owner", "", "the owner's `name`, as in a manifest")
	_, _ = cmd.MarkFlagRequired("vendor"), cmd.MarkFlagRequired("owner") // declared above
	completeWith(cmd, "vendor", vendorNames()...)
	completeWith(cmd, "owner")
}

// load reads the manifest. Arguments count as files, so that -f *.yaml works.
func (r *request) load(stdin *os.File, args []string) error {
	names := slices.Concat(r.files, args)
	if len(names) == 0 {
		return errors.New("name a manifest with -f FILE, or -f - for standard input")
	}
	var sources []manifest.Source
	for _, name := range names {
		if name == "-" {
			sources = append(sources, manifest.Source{Name: "standard input", Reader: stdin})
			continue
		}
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		sources = append(sources, manifest.Source{Name: name, Reader: file})
	}
	var target reconcile.Target
	decoder := manifest.Decoder{
		TargetFor: func(name string) (reconcile.Target, error) {
			v, err := vendorNamed(name)
			if err == nil {
				target = v.schema()
			}
			return target, err
		},
		LookupEnv: os.LookupEnv,
		Open:      func(path string) (fs.File, error) { return os.Open(path) },
	}
	m, err := decoder.Decode(sources...)
	if err != nil {
		return err
	}
	r.manifest, r.scope = m, scope{m.Vendor, m.Owner}
	return m.Locate(reconcile.Validate(target, m.Objects))
}

// guarded reports whether the cap on deletes is the command's own. YAML that is
// cut off between two lines is still valid, and shows only in what it deletes.
func (r *request) guarded() bool {
	return r.manifest != nil && !r.cmd.Flags().Changed("max-deletes")
}

func (r *request) reconciler(target reconcile.Target) reconcile.Reconciler {
	reconciler := reconcile.Reconciler{Target: target, Owner: r.owner, Partial: r.partial, Allow: r.allow.Permission}
	if r.guarded() {
		reconciler.MaxDeletes = new(max(fewDeletes, len(r.manifest.Objects)))
	} else if r.cmd.Flags().Changed("max-deletes") {
		reconciler.MaxDeletes = &r.maxDeletes
	}
	return reconciler
}

func (r *request) plan(ctx context.Context, target reconcile.Target) (*reconcile.Plan, error) {
	if r.manifest == nil {
		return r.reconciler(target).PlanDestroy(ctx)
	}
	plan, err := r.reconciler(target).Plan(ctx, r.manifest.Objects)
	return plan, r.manifest.Locate(err)
}

// blocked returns an error that says what would lift the plan's blockers, if it has any.
func (r *request) blocked(plan *reconcile.Plan) error {
	blockers := plan.Blockers()
	if len(blockers) == 0 {
		return nil
	}
	errs := []error{errors.New("the plan is blocked; nothing was written")}
	var permissions reconcile.Permission
	for _, blocker := range blockers {
		permissions |= blocker.Permission
	}
	switch {
	case permissions == 0:
	case slices.ContainsFunc(blockers, func(b reconcile.Blocker) bool { return b.Permission == 0 }):
		errs = append(errs, fmt.Errorf("--allow %s lifts only some of the blockers", permissions))
	default:
		errs = append(errs, fmt.Errorf("if the plan is what you mean, add --allow %s", permissions))
	}
	deletes := len(slices.DeleteFunc(plan.Changes(), func(c reconcile.Change) bool { return c.Action != reconcile.Delete }))
	if r.guarded() && deletes > *r.reconciler(nil).MaxDeletes {
		errs = append(errs, fmt.Errorf("the manifest lists %d and would delete %d: is a file cut off or left out? If not, add --max-deletes %[2]d",
			len(r.manifest.Objects), deletes))
	}
	return errors.Join(errs...)
}
