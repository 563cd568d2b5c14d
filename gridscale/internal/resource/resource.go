// Package resource lists, creates, updates and deletes any tagged struct as a
// gridscale object, and keeps its mark in its labels.
package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Resource is one kind. T is its struct, or else [reconcile.Object] with the
// struct in Prototype. All else may be left out.
type Resource[T reconcile.Object] struct {
	api.Client
	Prototype T
	// Collection replaces the usual path, for a kind that has no Parent.
	Collection string
	// Parent is the field that refers to the object which the collection lies under.
	Parent string
	// HasAny spares a request for each parent whose reply shows that it has none.
	HasAny func(parent codec.Object) bool
	// Lingers is for a kind that is still there after its delete request is done.
	Lingers bool

	// Finish completes what was decoded from a reply.
	Finish func(context.Context, api.Source, *reconcile.Found[T]) error
	// Shape has the last word on the body of a create or an update.
	Shape func(context.Context, T, codec.Object) error
	Check func(T, *vendorkit.Faults)
}

// Custom stands in a gridscale.Kind for a struct that needs more than that
// descriptor offers.
type Custom struct {
	reconcile.Object
	Spec func(api.Client) reconcile.KindSpec[reconcile.Object]
	// SecretKeys adds to those that the struct's tags give.
	SecretKeys []string
}

// Checked says how the kinds of the packages below gridscale were checked.
const Checked = "Follows the vendor's Go client and Terraform provider, and passes the contract checker on the simulator."

// Spec describes a kind that can be written.
func (r Resource[T]) Spec() reconcile.KindSpec[T] {
	spec := r.Lookup()
	spec.Update, spec.Delete, spec.Validate, spec.Stats = r.Update, r.Delete, r.validate, stats
	spec.Create = func(ctx context.Context, request reconcile.CreateRequest[T]) error {
		_, err := r.Create(ctx, request)
		return err
	}
	return spec
}

// Lookup describes a kind that can only be read.
func (r Resource[T]) Lookup() reconcile.KindSpec[T] {
	return reconcile.KindSpec[T]{List: r.ListAll, Get: r.get}
}

func (r Resource[T]) kind() string { return r.Prototype.ObjectID().Kind }

func (r Resource[T]) parentKind() string { return fieldsOf(r.Prototype).Named(r.Parent).References[0] }

func (r Resource[T]) collection(object T) string {
	if r.Parent != "" {
		return api.Path(r.parentKind(), get[string](object, r.Parent)) + "/" + r.kind() + "s"
	}
	return cmp.Or(r.Collection, api.Collection(r.kind()))
}

func (r Resource[T]) path(object T) string {
	return r.collection(object) + "/" + rest.Escape(get[string](object, fieldUUID))
}

// ListAll reads every object, under every parent if the kind has one.
func (r Resource[T]) ListAll(ctx context.Context, request reconcile.ListRequest) (all []reconcile.Found[T], err error) {
	if r.Parent == "" {
		return r.ReadAt(ctx, request.Reading, r.collection(r.Prototype))
	}
	parents, err := r.List(ctx, request.Reading, r.parentKind())
	if err != nil {
		return nil, err
	}
	for _, parent := range parents {
		if r.HasAny != nil && !r.HasAny(parent) {
			continue
		}
		under := r
		under.Prototype = with(r.Prototype, r.Parent, api.UUID(parent))
		found, err := under.ReadAt(ctx, request.Reading, r.collection(under.Prototype))
		if err != nil && !errors.Is(err, reconcile.ErrNotFound) { // the parent has just been deleted
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// ReadAt reads the objects of one collection.
func (r Resource[T]) ReadAt(ctx context.Context, reading *reconcile.Reading, collection string) ([]reconcile.Found[T], error) {
	objects, err := r.ListAt(ctx, reading, collection, r.kind())
	if err != nil {
		return nil, err
	}
	if r.kind() == recordKind {
		objects = slices.DeleteFunc(slices.Clone(objects), func(o codec.Object) bool { return IsRecord(codec.TextAt(o, fieldName)) })
	}
	all := make([]reconcile.Found[T], len(objects))
	for i, object := range objects {
		if all[i], err = r.read(ctx, api.Source{Object: object, Reading: reading, Listed: true}); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (r Resource[T]) get(ctx context.Context, request reconcile.GetRequest[T]) (reconcile.Found[T], error) {
	if r.Parent != "" {
		r.Prototype = with(r.Prototype, r.Parent, get[string](request.Known, r.Parent))
	}
	object, err := r.Get(ctx, r.collection(r.Prototype)+"/"+rest.Escape(request.ID), r.kind())
	if err == nil && api.IsLeaving(object) {
		err = fmt.Errorf("%w: it is being deleted", reconcile.ErrNotFound)
	}
	if err != nil {
		return reconcile.Found[T]{}, err
	}
	return r.read(ctx, api.Source{Object: object, Reading: request.Reading})
}

func (r Resource[T]) read(ctx context.Context, from api.Source) (found reconcile.Found[T], err error) {
	labels, mark, labelsErr := readLabels(from.Object)
	found.Object, err = Decode(r.Prototype, from.Object)
	if err = cmp.Or(err, labelsErr); err != nil {
		return found, fmt.Errorf("%s %.80q has an unexpected shape: %w", r.kind(), api.UUID(from.Object), err)
	}
	found.Object, found.Mark = with(found.Object, fieldLabels, labels), mark
	found.OutOfScope = slices.ContainsFunc(slices.Collect(maps.Keys(labels)), isKubernetesLabel)
	if from.Object["delete_block"] == true {
		found.UsedBy = []string{"gridscale (delete_block)"}
	}
	if reconcile.Exporting(ctx) {
		found.Unmodelled = unmodelled(fieldsOf(r.Prototype), from.Object)
	}
	if r.Finish != nil {
		err = r.Finish(ctx, from, &found)
	}
	return found, err
}

// Create makes the object, and returns it with its UUID.
func (r Resource[T]) Create(ctx context.Context, request reconcile.CreateRequest[T]) (T, error) {
	object, body := request.Object, Encode(request.Object)
	body[fieldLabels] = wireLabels(labelsOf(object), request.Mark)
	if err := r.shape(ctx, object, body); err != nil {
		return object, err
	}
	var made codec.Object
	reply, err := r.Do(ctx, rest.Request{Method: http.MethodPost, Path: r.collection(object), Body: body, Into: &made})
	if err != nil {
		return object, err
	}
	uuid := cmp.Or(api.UUID(made), codec.TextAt(made, r.kind()+"_uuid"))
	if uuid == "" {
		return object, fmt.Errorf("POST %s: %w: the reply has no UUID", r.collection(object), reconcile.ErrOutcomeUnknown)
	}
	request.Assigned(uuid)
	object = with(object, fieldUUID, uuid)
	if err = r.Follow(ctx, reply); err != nil && !errors.Is(err, reconcile.ErrOutcomeUnknown) {
		// What a failed create leaves has our mark, and would pass for the real thing.
		if leftover := r.Write(ctx, http.MethodDelete, r.path(object), nil); leftover != nil && !errors.Is(leftover, reconcile.ErrNotFound) {
			err = fmt.Errorf("%w; what it left could not be deleted: %s", err, leftover.Error())
		}
	}
	return object, err
}

// Update sends only the keys that changed: the mere presence of some has effects.
func (r Resource[T]) Update(ctx context.Context, request reconcile.UpdateRequest[T]) (err error) {
	body := fieldsOf(r.Prototype).EncodeOnly(reflect.ValueOf(request.Desired), func(f *codec.Field) bool { return request.Changed(f.Name) })
	if request.MarkChanged || request.Changed(fieldLabels) {
		if body[fieldLabels], err = r.relabel(ctx, request); err != nil {
			return err
		}
	}
	if err := r.shape(ctx, request.Desired, body); err != nil {
		return err
	}
	return r.Patch(ctx, r.path(request.Current), body)
}

func (r Resource[T]) shape(ctx context.Context, object T, body codec.Object) error {
	delete(body, r.Parent) // it is in the path
	if r.Shape == nil {
		return nil
	}
	return r.Shape(ctx, object, body)
}

// Delete removes the object. One on its way out reads as gone, but still holds
// its name and what it uses, so this waits where that can be the case.
func (r Resource[T]) Delete(ctx context.Context, request reconcile.DeleteRequest[T]) error {
	path := r.path(request.Current)
	err := r.Write(ctx, http.MethodDelete, path, nil)
	if errors.Is(err, reconcile.ErrOutcomeUnknown) || err == nil && r.Lingers {
		return cmp.Or(err, r.Await(ctx, rest.Wait{For: "DELETE " + path}, func(ctx context.Context) (bool, error) {
			object, err := r.Get(ctx, path, r.kind())
			if errors.Is(err, reconcile.ErrNotFound) {
				return true, nil
			}
			return err == nil && object["status"] != "to-be-deleted", err
		}))
	}
	return err
}

// stats takes no request. Of health, gridscale tells only whether an object's work is
// under way or has failed.
func stats[T reconcile.Object](_ context.Context, request reconcile.StatsRequest[T]) (all []reconcile.Stats, _ error) { //nolint:unparam // KindSpec.Stats
	for _, object := range request.Objects {
		status := get[string](object, "status")
		all = append(all, reconcile.Stats{Key: object.ObjectID().Key, Health: Health(status), Reason: status})
	}
	return all, nil
}

// Health is what an object's status says. A server is active even while it is off.
func Health(status string) reconcile.Health {
	switch status {
	case "", "active":
		return reconcile.HealthUnknown
	case "in-provisioning", "finalizing":
		return reconcile.HealthPending
	}
	return reconcile.HealthDown
}
