package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// fewDeletes is how many deletes even the shortest manifest may cause unasked.
const fewDeletes = 10

// planFlags are those of every command that makes a plan.
type planFlags struct {
	cmd                     *cobra.Command
	connection              connectionFlags
	allow                   allowFlag
	maxDeletes, maxRemovals int
	// lease overrules a manifest only if it is given.
	lease   bool
	partial bool
	json    bool
}

func (f *planFlags) register(cmd *cobra.Command) {
	f.registerPermissions(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.maxDeletes, "max-deletes", 0, "block a plan that deletes more than `N` objects")
	flags.IntVar(&f.maxRemovals, "max-removals", 0, "block a plan that removes more than `N` entries from lists")
	flags.BoolVar(&f.json, "json", false, "print a JSON report")
}

// registerPermissions is all that a command needs which shows no plan.
func (f *planFlags) registerPermissions(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.Flags().Var(&f.allow, "allow", "permit any of "+strings.Join(permissionNames(), ","))
	completeWith(cmd, "allow", permissionNames()...)
	f.connection.register(cmd)
}

func (f *planFlags) registerLease(cmd *cobra.Command, usually bool) {
	cmd.Flags().BoolVar(&f.lease, "lease", usually, "hold the device's lease, which keeps other machines' runs out")
}

func (f *planFlags) registerForManifests(cmd *cobra.Command) {
	f.register(cmd)
	cmd.Flags().BoolVar(&f.partial, "partial", false,
		"touch only the listed objects. Each is still listed whole: a list that it leaves out is emptied. For one field, use trueup set")
	cmd.Flags().Lookup("max-deletes").Usage += fmt.Sprintf(" (default: as many as are listed, and at least %d)", fewDeletes)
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

func (s *scope) registerVendor(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.vendor, "vendor", "", "the device's `vendor`: netscaler, bigip, gce or gridscale")
	completeWith(cmd, "vendor", vendorNames()...)
}

func (s *scope) registerScope(cmd *cobra.Command) {
	s.registerVendor(cmd)
	cmd.Flags().StringVar(&s.owner, "owner", "", "the owner's `name`, as in a manifest")
	_, _ = cmd.MarkFlagRequired("vendor"), cmd.MarkFlagRequired("owner") // declared above
	completeWith(cmd, "owner")
}

// request is one thing to plan on one device.
type request struct {
	scope
	// manifest is nil for what is planned without one, such as a destroy.
	manifest *manifest.Manifest
	// guarded makes an outage need its permission though there is no manifest to ask for that.
	guarded bool
	plan    func(context.Context, reconcile.Reconciler) (*reconcile.Plan, error)
}

func requestFor(m *manifest.Manifest) request {
	return request{scope: scope{m.Vendor, m.Owner}, manifest: m, plan: func(ctx context.Context, r reconcile.Reconciler) (*reconcile.Plan, error) {
		plan, err := r.Plan(ctx, m.Objects)
		return plan, m.Locate(err)
	}}
}

func (f planFlags) reconciler(target reconcile.Target, r request) reconcile.Reconciler {
	reconciler := reconcile.Reconciler{Target: target, Owner: r.owner, GuardOutages: r.guarded}
	if r.manifest != nil {
		reconciler = r.manifest.Reconciler(target)
	}
	f.adjust(&reconciler, r.manifest)
	return reconciler
}

// adjust lays the flags over what m, which may be nil, asks for.
func (f planFlags) adjust(r *reconcile.Reconciler, m *manifest.Manifest) {
	r.Partial, r.Allow, r.MaxDeletes = f.partial, f.allow.Permission, f.ownCap(m)
	if f.cmd.Flags().Changed("max-deletes") {
		r.MaxDeletes = &f.maxDeletes
	}
	if f.cmd.Flags().Changed("max-removals") {
		r.MaxRemovals = &f.maxRemovals
	}
	leases := f.lease || r.Lease != nil && !f.cmd.Flags().Changed("lease")
	if r.Lease = nil; leases {
		r.Lease = &reconcile.Lease{Holder: holderName(r.Owner), Wait: f.connection.lockTimeout}
	}
	r.NameDevice, r.AllPhases = true, true
}

// ownCap is the command's own cap on deletes, if it has one. YAML that is cut off
// between two lines is still valid, and shows only in what it deletes.
func (f planFlags) ownCap(m *manifest.Manifest) *int {
	if m == nil || f.cmd.Flags().Changed("max-deletes") {
		return nil
	}
	return new(max(fewDeletes, len(m.Objects)))
}

// blocked returns an error that says what would lift the plan's blockers, if it has any.
func (f planFlags) blocked(plan *reconcile.Plan, m *manifest.Manifest) error {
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
	if most := f.ownCap(m); most != nil && deletes > *most {
		errs = append(errs, fmt.Errorf("the manifest lists %d and would delete %d: is a file cut off or left out? If not, add --max-deletes %[2]d",
			len(m.Objects), deletes))
	}
	return errors.Join(errs...)
}
