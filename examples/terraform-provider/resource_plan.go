package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// The state holds what the user wrote, in their spelling. The device's own copy,
// which plans are made against, is kept beside it under this key.
const actualKey = "actual"

type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

func remember(ctx context.Context, private privateState, actual reconcile.Object) error {
	data, err := json.Marshal(actual)
	if err == nil && private.SetKey(ctx, actualKey, data).HasError() {
		err = fmt.Errorf("recording %s in the state", actual.ObjectID())
	}
	return err
}

func recall(ctx context.Context, private privateState) []byte {
	data, _ := private.GetKey(ctx, actualKey) // fails only for a reserved key
	return data
}

// Read changes only the attributes that have drifted.
func (r *objectResource[T]) Read(ctx context.Context, request resource.ReadRequest, response *resource.ReadResponse) {
	prior, err := r.decode(request.State.Raw)
	if report(&response.Diagnostics, err) || r.device == nil {
		return
	}
	seen, err := r.device.reconciler.Read(ctx, prior)
	if errors.Is(err, reconcile.ErrNotFound) {
		response.State.RemoveResource(ctx)
		return
	}
	if report(&response.Diagnostics, err) {
		return
	}
	differences, err := r.compare(ctx, seen.Object, prior, true)
	if report(&response.Diagnostics, err) {
		return
	}

	stateType := request.State.Raw.Type()
	state, actual := parts(request.State.Raw), parts(encode(reflect.ValueOf(seen.Object), r.kind.Fields(), stateType))
	owner := ownerOf(request.State.Raw)
	if recall(ctx, request.Private) == nil { // an import
		state = actual
	}
	for _, f := range settable(r.kind.Fields()) {
		if changed, _ := effectOn(f, differences); changed {
			state[attributeName(f)] = actual[attributeName(f)]
		}
	}
	state[ownerAttribute] = tftypes.NewValue(tftypes.String, nil)
	for _, name := range []string{r.device.reconciler.Owner, owner} {
		if slices.Contains(seen.Owners, name) {
			state[ownerAttribute] = tftypes.NewValue(tftypes.String, name)
		}
	}
	response.State.Raw = tftypes.NewValue(stateType, state)
	report(&response.Diagnostics, remember(ctx, response.Private, seen.Object))
}

// ModifyPlan changes only the attributes that differ from the device's copy, and
// asks for a replace where a difference takes one.
func (r *objectResource[T]) ModifyPlan(ctx context.Context, request resource.ModifyPlanRequest, response *resource.ModifyPlanResponse) {
	config := request.Config.Raw
	if config.IsNull() {
		return // a destroy
	}
	desired, err := r.decode(config)
	if report(&response.Diagnostics, err) {
		return
	}
	complete := r.device != nil && config.IsFullyKnown()
	if complete && report(&response.Diagnostics, r.device.declare(desired)) {
		return
	}

	planned, prior := parts(config), parts(request.State.Raw)
	planned[ownerAttribute] = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
	if r.device != nil {
		planned[ownerAttribute] = tftypes.NewValue(tftypes.String, r.device.reconciler.Owner)
	}
	if !request.State.Raw.IsNull() {
		var actual T
		if report(&response.Diagnostics, json.Unmarshal(recall(ctx, request.Private), &actual)) {
			return
		}
		differences, err := r.compare(ctx, actual, desired, complete)
		if report(&response.Diagnostics, err) {
			return
		}
		for _, f := range settable(r.kind.Fields()) {
			name := attributeName(f)
			changed, replace := effectOn(f, differences)
			if replace || mayReplace(f, planned[name]) {
				response.RequiresReplace.Append(path.Root(name))
			}
			if !changed && planned[name].IsFullyKnown() && !prior[name].IsNull() {
				planned[name] = prior[name]
			}
		}
	}
	response.Plan.Raw = tftypes.NewValue(config.Type(), planned)
}

// compare asks the device about desired's spelling only if it seems to differ.
func (r *objectResource[T]) compare(ctx context.Context, actual, desired reconcile.Object, complete bool) ([]reconcile.Difference, error) {
	differences, err := reconcile.Compare(r.vendor, actual, desired)
	if err != nil || len(differences) == 0 || !complete {
		return differences, err
	}
	if desired, err = reconcile.Resolve(ctx, r.device.client, desired); err != nil {
		return nil, err
	}
	return reconcile.Compare(r.vendor, actual, desired)
}

// effectOn sums up the differences in or below a top-level field.
func effectOn(f reconcile.Field, differences []reconcile.Difference) (changed, replace bool) {
	for _, d := range differences {
		// A new key is reported under name, whichever of its parts has changed.
		if top, _, _ := strings.Cut(d.Field, "."); top == f.Name || top == "name" && f.Class == reconcile.Key {
			changed, replace = true, replace || d.Effect.Replace
		}
	}
	return changed, replace
}
