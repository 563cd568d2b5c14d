package main

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// ownerAttribute is null while the device's mark lacks the owner, as after an
// import. The plan then shows the adoption as an update.
const ownerAttribute = "owner"

// objectResource is the resource for any kind T. All that it knows of T comes from
// the kind's fields.
type objectResource[T reconcile.Object] struct {
	// vendor has the kinds without a connection.
	vendor *reconcile.Driver
	kind   reconcile.Kind
	// device is nil until the provider's configuration is known.
	device *device
}

func resourceFor[T reconcile.Object](vendor *reconcile.Driver) func() resource.Resource {
	kinds := vendor.Kinds()
	kind := kinds[slices.IndexFunc(kinds, func(k reconcile.Kind) bool { return k.Type() == reflect.TypeFor[T]() })]
	return func() resource.Resource { return &objectResource[T]{vendor: vendor, kind: kind} }
}

func (r *objectResource[T]) Metadata(_ context.Context, request resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = request.ProviderTypeName + "_" + r.vendor.Name() + "_" + r.kind.Name()
}

func (r *objectResource[T]) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	response.Schema.Attributes = attributes(r.kind.Fields(), true)
	response.Schema.Attributes[ownerAttribute] = schema.StringAttribute{Computed: true, Description: "The provider's owner, once the device records it."}
}

func (r *objectResource[T]) Configure(_ context.Context, request resource.ConfigureRequest, response *resource.ConfigureResponse) {
	if all, configured := request.ProviderData.(devices); configured {
		r.device = all[r.vendor.Name()]
		report(&response.Diagnostics, r.device.unusable)
	}
}

func (r *objectResource[T]) decode(value tftypes.Value) (object T, err error) {
	err = decode(value, r.kind.Fields(), reflect.ValueOf(&object).Elem())
	return object, err
}

func (r *objectResource[T]) ValidateConfig(_ context.Context, request resource.ValidateConfigRequest, response *resource.ValidateConfigResponse) {
	object, err := r.decode(request.Config.Raw)
	if err == nil && request.Config.Raw.IsFullyKnown() {
		err = reconcile.Validate(r.vendor, []reconcile.Object{object})
	}
	report(&response.Diagnostics, err)
}

// Create records nothing if it fails: Terraform would replace a half-made object,
// where running again finishes it. Like Update it takes the configuration, since
// the plan also holds values that are left to the device.
func (r *objectResource[T]) Create(ctx context.Context, request resource.CreateRequest, response *resource.CreateResponse) {
	object, err := r.decode(request.Config.Raw)
	if report(&response.Diagnostics, err) {
		return
	}
	if result, err := r.device.create(ctx, object); !report(&response.Diagnostics, err) {
		response.State.Raw = request.Plan.Raw
		r.record(ctx, result, object, response.Private, &response.Diagnostics)
	}
}

func (r *objectResource[T]) Update(ctx context.Context, request resource.UpdateRequest, response *resource.UpdateResponse) {
	object, err := r.decode(request.Config.Raw)
	if report(&response.Diagnostics, err) {
		return
	}
	result, err := r.device.update(ctx, object)
	if former := ownerOf(request.State.Raw); err == nil && former != "" && former != r.device.reconciler.Owner {
		err = r.device.release(ctx, object, former)
	}
	if !report(&response.Diagnostics, err) {
		response.State.Raw = request.Plan.Raw
		r.record(ctx, result, object, response.Private, &response.Diagnostics)
	}
}

func (r *objectResource[T]) record(ctx context.Context, result *reconcile.Result, object T, private privateState, diagnostics *diag.Diagnostics) {
	warn(diagnostics, result, reconcile.Identify(r.vendor, object))
	actual, _ := reconcile.Observed[T](result, object)
	report(diagnostics, remember(ctx, private, actual))
}

func (r *objectResource[T]) Delete(ctx context.Context, request resource.DeleteRequest, response *resource.DeleteResponse) {
	object, err := r.decode(request.State.Raw)
	if report(&response.Diagnostics, err) {
		return
	}
	if result, err := r.device.drop(ctx, object); !report(&response.Diagnostics, err) {
		warn(&response.Diagnostics, result, reconcile.Identify(r.vendor, object))
	}
}

func (r *objectResource[T]) ImportState(ctx context.Context, request resource.ImportStateRequest, response *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), request, response)
}

func ownerOf(state tftypes.Value) (owner string) {
	_ = parts(state)[ownerAttribute].As(&owner) // the schema makes it text, and a state is never unknown
	return owner
}

// report adds err, if there is one, and says whether there was.
func report(diagnostics *diag.Diagnostics, err error) bool {
	switch {
	case err == nil:
	case errors.Is(err, reconcile.ErrInvalid):
		diagnostics.AddError("Invalid configuration", err.Error())
	case errors.Is(err, reconcile.ErrBlocked):
		diagnostics.AddError("The change is blocked", err.Error())
	default:
		diagnostics.AddError("The operation failed", err.Error())
	}
	return err != nil
}

// warn passes on the notes about one object, and those about the whole run.
func warn(diagnostics *diag.Diagnostics, result *reconcile.Result, id reconcile.ID) {
	if result.Plan() == nil {
		return
	}
	for _, note := range result.Plan().Notes() {
		switch {
		case note.ID == id && slices.Contains(result.Plan().Kept(), id):
			diagnostics.AddWarning("Deletion put off", note.String()+"\n\nIt is deleted later in this apply, unless it stays in use.")
		case note.ID == id, note.ID == reconcile.ID{}:
			diagnostics.AddWarning("Note", note.String())
		}
	}
}
