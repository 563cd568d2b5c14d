package gridscale

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// The kinds, named as the API's envelopes name them.
const (
	kindSSHKey       = "sshkey"
	kindStorage      = "storage"
	kindSchedule     = "snapshot_schedule"
	kindNetwork      = "network"
	kindIP           = "ip"
	kindFirewall     = "firewall"
	kindServer       = "server"
	kindLoadBalancer = "loadbalancer"
	kindTemplate     = "template"
	kindISOImage     = "isoimage"
	kindLocation     = "location"
)

func collectionPath(kind string) string { return "/objects/" + kind + "s" }

func objectPath(kind, uuid string) string { return collectionPath(kind) + "/" + rest.Escape(uuid) }

// resource is what the kinds have in common. Each function may be nil.
type resource[T reconcile.Object] struct {
	*api
	// parent gives the path of the object that the collection lies under.
	parent func(T) string
	// finish completes what was decoded from a reply.
	finish func(context.Context, source, *reconcile.Found[T]) error
	// shape has the last word on the body of a create or an update.
	shape func(context.Context, T, document) error
	check func(T, *faults)
}

// source is one object in a reply.
type source struct {
	object  document
	reading *reconcile.Reading
	// listed is true if the object is one of many, so that other lists are cheaper
	// than single reads.
	listed bool
}

func (r resource[T]) spec() reconcile.KindSpec[T] {
	spec := r.lookup()
	spec.Create, spec.Update, spec.Delete = r.create, r.update, r.remove
	spec.Validate = func(object T) error {
		var found faults
		identityOf(&object).check(&found)
		if r.check != nil {
			r.check(object, &found)
		}
		return found.err()
	}
	return spec
}

// lookup is the spec of a kind that can only be read.
func (r resource[T]) lookup() reconcile.KindSpec[T] {
	return reconcile.KindSpec[T]{
		List: func(ctx context.Context, request reconcile.ListRequest) ([]reconcile.Found[T], error) {
			return r.readAll(ctx, request.Reading, collectionPath(r.kind()))
		},
		Get: func(ctx context.Context, request reconcile.GetRequest[T]) (reconcile.Found[T], error) {
			object, err := r.get(ctx, r.collection(request.Known)+"/"+rest.Escape(request.ID), r.kind())
			if err == nil && isLeaving(object) {
				err = fmt.Errorf("%w: it is being deleted", reconcile.ErrNotFound)
			}
			if err != nil {
				return reconcile.Found[T]{}, err
			}
			return r.read(ctx, source{object: object, reading: request.Reading})
		},
	}
}

func (resource[T]) kind() string {
	var zero T
	return zero.ObjectID().Kind
}

func (r resource[T]) collection(object T) string {
	if r.parent != nil {
		return r.parent(object) + "/" + r.kind() + "s"
	}
	return collectionPath(r.kind())
}

func (r resource[T]) path(object T) string {
	return r.collection(object) + "/" + rest.Escape(*identityOf(&object).uuid)
}

func (r resource[T]) readAll(ctx context.Context, reading *reconcile.Reading, collection string) ([]reconcile.Found[T], error) {
	objects, err := r.list(ctx, reading, collection)
	if err != nil {
		return nil, err
	}
	all := make([]reconcile.Found[T], len(objects))
	for i, object := range objects {
		if all[i], err = r.read(ctx, source{object: object, reading: reading, listed: true}); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (r resource[T]) read(ctx context.Context, from source) (found reconcile.Found[T], err error) {
	labels, mark, labelsErr := readLabels(from.object)
	found.Object, err = decode[T](from.object)
	if err = cmp.Or(err, labelsErr); err != nil {
		return found, fmt.Errorf("%s %q has an unexpected shape: %w", r.kind(), text(from.object, "object_uuid"), err)
	}
	*identityOf(&found.Object).labels, found.Mark = labels, mark
	found.OutOfScope = slices.ContainsFunc(slices.Collect(maps.Keys(labels)), isKubernetesLabel)
	if from.object["delete_block"] == true {
		found.UsedBy = []string{"gridscale (delete_block)"}
	}
	if r.finish != nil {
		err = r.finish(ctx, from, &found)
	}
	return found, err
}

func (r resource[T]) create(ctx context.Context, request reconcile.CreateRequest[T]) error {
	_, err := r.post(ctx, request)
	return err
}

// post makes the object, and returns it with its UUID.
func (r resource[T]) post(ctx context.Context, request reconcile.CreateRequest[T]) (T, error) {
	object := request.Object
	id, body := identityOf(&object), encode(object)
	body["labels"] = wireLabels(*id.labels, request.Mark)
	if r.shape != nil {
		if err := r.shape(ctx, object, body); err != nil {
			return object, err
		}
	}
	var made document
	reply, err := r.do(ctx, rest.Request{Method: http.MethodPost, Path: r.collection(object), Body: body, Into: &made})
	if err != nil {
		return object, err
	}
	if *id.uuid = cmp.Or(text(made, "object_uuid"), text(made, "server_uuid")); *id.uuid == "" {
		return object, fmt.Errorf("POST %s: %w: the reply has no UUID", r.collection(object), reconcile.ErrOutcomeUnknown)
	}
	request.Assigned(*id.uuid)
	if err = r.follow(ctx, reply); err != nil && !errors.Is(err, reconcile.ErrOutcomeUnknown) {
		// What a failed create leaves has our mark, and would pass for the real thing.
		if leftover := r.write(ctx, http.MethodDelete, r.path(object), nil); leftover != nil && !errors.Is(leftover, reconcile.ErrNotFound) {
			err = fmt.Errorf("%w; what it left could not be deleted: %s", err, leftover.Error())
		}
	}
	return object, err
}

// update sends only the keys that changed: the mere presence of some has effects.
func (r resource[T]) update(ctx context.Context, request reconcile.UpdateRequest[T]) error {
	body := encodeOnly(request.Desired, request.Changed)
	if request.MarkChanged || request.Changed("labels") {
		labels, err := r.relabel(ctx, request)
		if err != nil {
			return err
		}
		body["labels"] = labels
	}
	if r.shape != nil {
		if err := r.shape(ctx, request.Desired, body); err != nil {
			return err
		}
	}
	return r.patch(ctx, r.path(request.Current), body)
}

// relabel lays the change over the labels as they are now. A PATCH replaces the
// whole set, and others may have added to it since the plan.
func (r resource[T]) relabel(ctx context.Context, request reconcile.UpdateRequest[T]) ([]string, error) {
	object, err := r.get(ctx, r.path(request.Current), r.kind())
	if err != nil {
		return nil, err
	}
	now, mark, err := readLabels(object)
	if request.MarkChanged {
		mark = request.Mark
	}
	before, after := *identityOf(&request.Current).labels, *identityOf(&request.Desired).labels
	labels := map[string]bool{}
	maps.Copy(labels, now)
	for _, named := range []map[string]bool{before, after} {
		for label := range named {
			if before[label] != after[label] {
				labels[label] = after[label]
			}
		}
	}
	return wireLabels(labels, mark), err
}

func (r resource[T]) remove(ctx context.Context, request reconcile.DeleteRequest[T]) error {
	path := r.path(request.Current)
	err := r.write(ctx, http.MethodDelete, path, nil)
	// An object on its way out reads as gone, but still holds its name and what
	// it uses. A storage stays so even after its request is done.
	if errors.Is(err, reconcile.ErrOutcomeUnknown) || err == nil && r.kind() == kindStorage {
		return cmp.Or(err, r.rest.Await(ctx, rest.Wait{For: "DELETE " + path}, func(ctx context.Context) (bool, error) {
			object, err := r.get(ctx, path, r.kind())
			if errors.Is(err, reconcile.ErrNotFound) {
				return true, nil
			}
			return err == nil && object["status"] != "to-be-deleted", err
		}))
	}
	return err
}

func losesData[T any](T) reconcile.Permission { return reconcile.DataLoss }
