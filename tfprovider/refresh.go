package tfprovider

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// Read changes only the attributes that have drifted, so the others keep their spelling.
func (r *objectResource) Read(ctx context.Context, request resource.ReadRequest, response *resource.ReadResponse) {
	rec, recordErr := r.loadRecord(ctx, request.Private)
	prior, err := r.declaration(request.State.Raw)
	if report(&response.Diagnostics, errors.Join(recordErr, err)) || r.device == nil {
		return
	}
	r.device.saves.warnIfEarlierRunDidNotSave(&response.Diagnostics)
	known := rec.actual
	if known == nil {
		known = prior.object
	}
	seen, err := r.device.reads.refresh(ctx, r.kind, known)
	if errors.Is(err, reconcile.ErrNotFound) {
		response.State.RemoveResource(ctx)
		return
	}
	if report(&response.Diagnostics, err) {
		return
	}
	if rec.declared == nil && !rec.Imported {
		rec.declared = r.declaredIn(prior, known)
	}
	state := parts(request.State.Raw)
	owner := r.recordedOwner(textOf(state[ownerAttribute]), rec, seen)
	if r.attributes().assignedID(known) != "" { // a list knows only the keys that marks hold
		seen.Object = r.allAttributes().withKeysOf(seen.Object, known)
		prior.object = r.attributes().withKeysOf(prior.object, known)
	}
	actual := r.storable(seen.Object, prior.object)
	drift, err := r.drift(ctx, prior, rec, seen, owner)
	if report(&response.Diagnostics, err) {
		return
	}

	rec.Unsettled = drift.elsewhere
	for _, a := range r.attributes() {
		if differences := a.differences(drift.differences); len(differences) > 0 {
			value := withoutOthersEntries(a, a.of(reflect.ValueOf(actual)), a.of(reflect.ValueOf(prior.object)), differences)
			rec.Unsettled = rec.Unsettled || sameValue(a, value, a.of(reflect.ValueOf(prior.object)))
			state[a.name] = a.encodeField(value, state[a.name].Type())
		}
	}
	state[ownerAttribute], state[idAttribute] = textValue(owner), textValue(reconcile.Identify(r.target(), seen.Object).Key)
	response.State.Raw = withComputed.object(r.attributes(), tftypes.NewValue(request.State.Raw.Type(), state), reflect.ValueOf(seen.Object))
	rec.actual, rec.Owners, rec.Keep = actual, seen.Owners, seen.Keep
	report(&response.Diagnostics, rec.store(ctx, response.Private))
}

// declaredIn is for a state that does not record what was declared. One that has all
// that the device has came from an import.
func (r *objectResource) declaredIn(prior declaration, actual reconcile.Object) reconcile.Object {
	for _, a := range r.attributes() {
		if !a.isReadOnly() && a.of(reflect.ValueOf(prior.object)).IsZero() && !a.of(reflect.ValueOf(actual)).IsZero() {
			return prior.object
		}
	}
	return reflect.Zero(r.kind.Type()).Interface().(reconcile.Object)
}

// recordedOwner gives the attribute owner. It stays where the mark has not changed, since
// an object whose mark cannot be written is used as it is.
func (r *objectResource) recordedOwner(prior string, rec record, seen reconcile.Observation) string {
	if r.contributes {
		return prior
	}
	owner := r.device.reconciler.Owner
	if r.kind.Marks() == reconcile.MarkNowhere {
		return owner
	}
	for _, name := range []string{prior, owner, r.device.ownerOfDestroyed()} {
		if slices.Contains(seen.Owners, name) {
			return name
		}
	}
	if slices.Equal(seen.Owners, rec.Owners) {
		return prior
	}
	return ""
}

// drift is how the device differs from the state.
type drift struct {
	differences []reconcile.Difference
	// elsewhere is true if there is work to do beside those, such as on a successor.
	elsewhere bool
}

// drift asks the engine only where a plain comparison is in doubt. That knows nothing of
// others' entries, assigned ids and successors.
func (r *objectResource) drift(ctx context.Context, prior declaration, rec record, seen reconcile.Observation, owner string) (drift, error) {
	actual := seen.Object
	if r.kind.HasSuccessors() {
		actual = r.attributes().withKeysOf(actual, prior.object)
	}
	differences, err := reconcile.Compare(r.target(), actual, prior.wrapped())
	if err != nil {
		return drift{}, err
	}
	if !rec.Unsettled && !r.dependsOnSuccessors() && (len(differences) == 0 || r.unchanged(rec.actual, seen.Object, prior)) {
		return drift{}, nil
	}
	planner := r.device.reconciler
	if owner != "" {
		planner.Owner = owner
	}
	plan, err := planner.Plan(ctx, []reconcile.Object{prior.wrapped()})
	if errors.Is(err, reconcile.ErrInvalid) { // such as a reference to what has been deleted by hand
		return drift{differences: differences}, nil
	}
	if err != nil {
		return drift{}, err
	}
	id := reconcile.Identify(r.target(), seen.Object)
	found := drift{differences: changeOn(plan, id).Differences}
	for _, blocker := range plan.Blockers() {
		if blocker.ID == id {
			found.differences = append(found.differences, blocker.Differences...)
		}
	}
	found.elsewhere = r.kind.HasSuccessors() && len(plan.Changes()) > 0 && owner != ""
	return found, nil
}

// dependsOnSuccessors reports whether a change to another object can leave work for this one.
func (r *objectResource) dependsOnSuccessors() bool {
	return r.kind.HasSuccessors() || r.attributes().hold(func(a *attribute) bool {
		return !a.isReadOnly() && slices.ContainsFunc(a.References, func(name string) bool {
			k, known := r.device.kinds[name]
			return known && k.HasSuccessors()
		})
	})
}

// unchanged reports whether the settings of an object are as they were recorded.
func (r *objectResource) unchanged(recorded, now reconcile.Object, prior declaration) bool {
	if recorded == nil {
		return false
	}
	all := r.allAttributes()
	return sameJSON(all.without(recorded, (*attribute).isReadOnly), all.without(r.storable(now, prior.object), (*attribute).isReadOnly))
}

// withoutOthersEntries keeps of a shared list the entries that are declared or differ.
// The rest are contributed by others, and no plan is to show them leaving.
func withoutOthersEntries(a *attribute, actual, declared reflect.Value, differences []reconcile.Difference) reflect.Value {
	if !a.Shared || actual.Kind() != reflect.Slice {
		return actual
	}
	ours := reflect.Zero(actual.Type())
	for i, counterpart := range a.counterparts(actual, declared) {
		entry := a.Name + "[" + reconcile.EntryKey(actual.Index(i).Interface()) + "]"
		differs := func(d reconcile.Difference) bool { return d.Path == a.Name || strings.HasPrefix(d.Path, entry) }
		if counterpart.IsValid() || slices.ContainsFunc(differences, differs) {
			ours = reflect.Append(ours, actual.Index(i))
		}
	}
	return ours
}

// ImportState takes a key as plans print it, a name, or an id that the server assigned.
func (r *objectResource) ImportState(ctx context.Context, request resource.ImportStateRequest, response *resource.ImportStateResponse) {
	if r.device == nil {
		report(&response.Diagnostics, errNotConfigured)
		return
	}
	seen, err := r.device.reads.find(ctx, r.kind, request.ID)
	if errors.Is(err, reconcile.ErrNotFound) {
		response.Diagnostics.AddError("Cannot import a non-existent object", err.Error())
		return
	}
	if report(&response.Diagnostics, err) {
		return
	}
	nothing := reflect.Zero(r.kind.Type()).Interface().(reconcile.Object)
	rec := record{actual: r.storable(seen.Object, nothing), Owners: seen.Owners, Keep: seen.Keep, Imported: true}
	shown := r.attributes().without(rec.actual, func(a *attribute) bool { return a.isInput() || r.contributes && a.Shared })
	if !r.contributes && !seen.Keep && slices.Equal(seen.Owners, []string{r.device.reconciler.Owner}) {
		rec.declared = shown // the owner made it, so what is set on it was declared
	}
	stateType := response.State.Schema.Type().TerraformType(ctx)
	response.State.Raw = tftypes.NewValue(stateType, r.attributes().encode(reflect.ValueOf(shown), stateType))
	report(&response.Diagnostics, rec.store(ctx, response.Private))
}
