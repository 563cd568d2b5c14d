package tfprovider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// objectResource answers one call about a resource of any type.
type objectResource struct {
	*resourceType
	// device is nil until the provider's configuration is known.
	device *device
}

var (
	_ resource.ResourceWithConfigure      = new(objectResource)
	_ resource.ResourceWithValidateConfig = new(objectResource)
	_ resource.ResourceWithModifyPlan     = new(objectResource)
	_ resource.ResourceWithImportState    = new(objectResource)
)

var errNotConfigured = errors.New("the provider's configuration is not known yet")

func (r *objectResource) Configure(_ context.Context, request resource.ConfigureRequest, response *resource.ConfigureResponse) {
	if all, configured := request.ProviderData.(devices); configured {
		r.device = all[r.vendor.name()]
		report(&response.Diagnostics, r.device.open())
	}
}

// target is for calls that do no I/O. A client knows more spellings than a schema does.
func (r *objectResource) target() reconcile.Target {
	if r.device == nil {
		return r.vendor.schema
	}
	return r.device.client
}

func (r *objectResource) ValidateConfig(_ context.Context, request resource.ValidateConfigRequest, response *resource.ValidateConfigResponse) {
	d, err := r.declaration(request.Config.Raw)
	if err == nil && request.Config.Raw.IsFullyKnown() {
		err = reconcile.Validate(r.target(), []reconcile.Object{d.wrapped()})
	}
	report(&response.Diagnostics, err)
}

// identity is what names the resource's object to the engine. The device's copy has the
// id that the server assigned, but a successor goes by the name that it was declared with.
func (r *objectResource) identity(prior declaration, rec record) reconcile.Object {
	if rec.actual == nil || r.kind.HasSuccessors() {
		return prior.object
	}
	return rec.actual
}

// sameObject reports whether a declaration names the object that identity gave.
func (r *objectResource) sameObject(declared, known reconcile.Object) bool {
	if picked := r.attributes().assignedID(declared); picked != "" {
		return picked == r.attributes().assignedID(known)
	}
	return foldedID(r.target(), declared) == foldedID(r.target(), known)
}

// contributorOf makes up a name for a contribution, from the keys of its entries.
func (r *objectResource) contributorOf(object reconcile.Object) string {
	var keys []string
	for _, a := range r.attributes() {
		if list := a.of(reflect.ValueOf(object)); a.Shared {
			for key, entry := range list.Seq2() {
				if list.Kind() == reflect.Map {
					entry = key
				}
				keys = append(keys, a.Name+" "+reconcile.EntryKey(entry.Interface()))
			}
		}
	}
	slices.Sort(keys)
	return digest(strings.Join(keys, "\n"), 6)
}

// ownerFor gives the owner that a plan's object is written under. A run removes the
// entries of its owner that it does not list, so each contribution has its own.
func (r *objectResource) ownerFor(planned map[string]tftypes.Value) string {
	if r.contributes {
		return r.device.derivedOwner("contribution " + textOf(planned[contributorAttribute]))
	}
	return r.device.reconciler.Owner
}

// Create records nothing if it fails: Terraform would replace a half-made object, where
// running again finishes it. Like Update it takes the configuration, since the plan
// lacks the secrets and holds values that are left to the device.
func (r *objectResource) Create(ctx context.Context, request resource.CreateRequest, response *resource.CreateResponse) {
	d, err := r.declaration(request.Config.Raw)
	if report(&response.Diagnostics, err) {
		return
	}
	w := &write{object: d.wrapped(), owner: r.ownerFor(parts(request.Plan.Raw)), creates: true}
	if state, ok := r.apply(ctx, w, d, request.Plan.Raw, response.Private, &response.Diagnostics); ok {
		response.State.Raw = state
	}
}

func (r *objectResource) Update(ctx context.Context, request resource.UpdateRequest, response *resource.UpdateResponse) {
	rec, recordErr := r.loadRecord(ctx, request.Private)
	prior, priorErr := r.declaration(request.State.Raw)
	config, configErr := r.withChangesIgnored(request.Config.Raw, rec.Config)
	d, err := r.declaration(config)
	if report(&response.Diagnostics, errors.Join(recordErr, priorErr, configErr, err)) {
		return
	}
	owner := r.ownerFor(parts(request.Plan.Raw))
	if report(&response.Diagnostics, r.takeFromFormerOwner(ctx, request.State.Raw, rec, owner)) {
		return
	}
	update := d
	r.completeUpdate(&update, prior, rec)
	state, ok := r.apply(ctx, &write{object: update.wrapped(), owner: owner}, d, request.Plan.Raw, response.Private, &response.Diagnostics)
	if ok && r.contributes && !r.sameObject(d.object, r.identity(prior, rec)) {
		if r.withdraw(ctx, prior, owner, &response.Diagnostics); response.Diagnostics.HasError() {
			report(&response.Diagnostics, rec.store(ctx, response.Private)) // the next apply tries again
			return
		}
	}
	if ok {
		response.State.Raw = state
	}
}

// completeUpdate adds to d what follows from the resource's past.
func (r *objectResource) completeUpdate(d *declaration, prior declaration, rec record) removals {
	r.takeResends(d, prior, rec.Imported)
	return r.takeRemovals(d, rec.declared)
}

// withChangesIgnored gives config as the plan saw it, with its write-only values.
func (r *objectResource) withChangesIgnored(config tftypes.Value, stored []byte) (tftypes.Value, error) {
	if stored == nil {
		return config, nil
	}
	seen, err := tfprotov6.DynamicValue{MsgPack: stored}.Unmarshal(config.Type())
	if err != nil {
		return config, fmt.Errorf("reading the planned configuration: %w", err)
	}
	merged, given := parts(seen), parts(config)
	for _, a := range r.attributes() {
		if withoutWriteOnly.attribute(a, given[a.name], reflect.Value{}).Equal(merged[a.name]) {
			merged[a.name] = given[a.name]
		}
	}
	return tftypes.NewValue(config.Type(), merged), nil
}

// formerOwner is the one that the device records for the resource, if that is not owner.
func (r *objectResource) formerOwner(state tftypes.Value, rec record, owner string) string {
	former := textOf(parts(state)[ownerAttribute])
	if former == owner || !r.contributes && !slices.Contains(rec.Owners, former) {
		return ""
	}
	return former
}

func (r *objectResource) takeFromFormerOwner(ctx context.Context, state tftypes.Value, rec record, owner string) error {
	former := r.formerOwner(state, rec, owner)
	if former == "" || rec.actual == nil {
		return nil
	}
	return r.device.transferInTurn(ctx, reconcile.Identify(r.target(), rec.actual), former, owner)
}

// apply writes the object, and gives the planned state with what the device has made of it.
func (r *objectResource) apply(ctx context.Context, w *write, d declaration, planned tftypes.Value, private privateState, diagnostics *diag.Diagnostics) (tftypes.Value, bool) {
	r.device.write(ctx, w)
	if diagnostics.Append(w.warnings...); report(diagnostics, w.err) {
		return planned, false
	}
	actual, found := reconcile.Observed[reconcile.Object](w.result, d.object)
	seen := reconcile.Observation{Object: actual, Owners: []string{w.owner}, Keep: d.lifecycle.Retain}
	if !found {
		actual = d.object
	}
	if !found || actionOn(w.result.Plan(), reconcile.Identify(r.target(), d.object)) != reconcile.Create {
		var err error // an object that was there before may have other owners
		if seen, err = r.device.reconciler.Read(context.WithoutCancel(ctx), actual); report(diagnostics, err) {
			return planned, false
		}
	}
	state := parts(withUnknownsFilled.object(r.attributes(), planned, reflect.ValueOf(seen.Object)))
	state[ownerAttribute] = textValue(w.owner)
	if !state[idAttribute].IsKnown() {
		state[idAttribute] = textValue(reconcile.Identify(r.target(), actual).Key)
	}
	rec := record{actual: r.storable(actual, d.object), declared: r.storable(d.object, d.object), Owners: seen.Owners, Keep: seen.Keep}
	return tftypes.NewValue(planned.Type(), state), !report(diagnostics, rec.store(ctx, private))
}

func (r *objectResource) Delete(ctx context.Context, request resource.DeleteRequest, response *resource.DeleteResponse) {
	rec, recordErr := r.loadRecord(ctx, request.Private)
	prior, err := r.declaration(request.State.Raw)
	if report(&response.Diagnostics, errors.Join(recordErr, err)) || r.kind.Marks() == reconcile.MarkNowhere && !r.contributes {
		return
	}
	if r.contributes {
		// One that was only imported has no owner, and no entries.
		if owner := textOf(parts(request.State.Raw)[ownerAttribute]); owner != "" && rec.Ending != handOn {
			r.withdraw(ctx, prior, owner, &response.Diagnostics)
		}
		return
	}
	owner := r.device.reconciler.Owner
	if r.kind.Marks() == reconcile.MarkAtCreate {
		owner = cmp.Or(r.formerOwner(request.State.Raw, rec, owner), owner)
	}
	if report(&response.Diagnostics, r.takeFromFormerOwner(ctx, request.State.Raw, rec, owner)) {
		return
	}
	dropped := reconcile.Allow(reconcile.Dropped(r.identity(prior, rec)), prior.lifecycle.Allow)
	if rec.Ending == handOn || rec.Ending == dropAtCreate && owner == r.device.reconciler.Owner {
		r.device.hold(dropped, rec.Ending)
		return
	}
	w := &write{object: dropped, owner: owner}
	r.device.write(ctx, w)
	response.Diagnostics.Append(w.warnings...)
	report(&response.Diagnostics, w.err)
}

// withdraw takes a contribution's entries out.
func (r *objectResource) withdraw(ctx context.Context, prior declaration, owner string, diagnostics *diag.Diagnostics) {
	prior.lifecycle.Absent = true
	w := &write{object: prior.wrapped(), owner: owner}
	r.device.write(ctx, w)
	diagnostics.Append(w.warnings...)
	report(diagnostics, w.err)
}

// changeOn gives the plan's change to one object, which is zero if there is none.
func changeOn(plan *reconcile.Plan, id reconcile.ID) reconcile.Change {
	for _, change := range plan.Changes() {
		if change.ID == id {
			return change
		}
	}
	return reconcile.Change{}
}

func actionOn(plan *reconcile.Plan, id reconcile.ID) reconcile.Action {
	return changeOn(plan, id).Action
}
