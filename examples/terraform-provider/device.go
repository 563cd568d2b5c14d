package main

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/reconcile"
)

type client interface {
	devicelock.Device
	io.Closer
}

// device turns Terraform's calls, which come in parallel and know one resource
// each, into partial runs.
//
// Terraform destroys an object before it updates what refers to it, and with
// count it destroys objects that it creates again a moment later. So an object
// that is in use stays, and each later run lists it as dropped until it has gone.
type device struct {
	client     client
	reconciler reconcile.Reconciler
	// unusable is why there is no client. It is no fault unless a resource needs one.
	unusable error

	mu sync.Mutex
	// declared and dropped hold what resources have planned and destroyed so far.
	declared, dropped map[reconcile.ID]reconcile.Object
}

func newDevice(c client, unusable error, owner string, allow reconcile.Permission) *device {
	return &device{
		client: c, unusable: unusable,
		// Reattach is safe here: if a run is cut off, the next refresh shows the referrer's drift.
		reconciler: reconcile.Reconciler{Target: c, Owner: owner, Allow: allow, Partial: true, Reattach: true},
		declared:   map[reconcile.ID]reconcile.Object{},
		dropped:    map[reconcile.ID]reconcile.Object{},
	}
}

// declare fails if another resource has declared the same object differently.
func (d *device) declare(object reconcile.Object) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := reconcile.Identify(d.client, object)
	if earlier := d.declared[id]; earlier != nil {
		return reconcile.Validate(d.client, []reconcile.Object{earlier, object})
	}
	d.declared[id] = object
	return nil
}

// create is update, except that after a destroy of the same kind it may be the
// second half of a replace, whose downtime the user has approved.
func (d *device) create(ctx context.Context, object reconcile.Object) (*reconcile.Result, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := reconcile.Identify(d.client, object)
	d.declared[id] = object
	if slices.ContainsFunc(slices.Collect(maps.Keys(d.dropped)), func(gone reconcile.ID) bool { return gone.Kind == id.Kind }) {
		object = reconcile.Allow(object, reconcile.Downtime)
	}
	return d.sync(ctx, append(d.leftovers(), object))
}

// update makes object exist as it is declared.
func (d *device) update(ctx context.Context, object reconcile.Object) (*reconcile.Result, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.declared[reconcile.Identify(d.client, object)] = object
	return d.sync(ctx, append(d.leftovers(), object))
}

// drop deletes or releases object, or leaves it for a later run if it is in use.
func (d *device) drop(ctx context.Context, object reconcile.Object) (*reconcile.Result, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := reconcile.Identify(d.client, object)
	if d.dropped[id] = reconcile.Dropped(object); d.declared[id] != nil {
		return new(reconcile.Result), nil // another resource has taken it on
	}
	return d.sync(ctx, d.leftovers())
}

// leftovers lists what has been destroyed and not declared again.
func (d *device) leftovers() (objects []reconcile.Object) {
	for id, object := range d.dropped {
		if d.declared[id] == nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// release takes a former owner's name off object.
func (d *device) release(ctx context.Context, object reconcile.Object, owner string) error {
	former := reconcile.Reconciler{Target: d.client, Owner: owner, Partial: true}
	_, err := d.syncAlone(ctx, former, []reconcile.Object{reconcile.Dropped(object)})
	return err
}

func (d *device) sync(ctx context.Context, objects []reconcile.Object) (*reconcile.Result, error) {
	result, err := d.syncAlone(ctx, d.reconciler, objects)
	if err == nil {
		kept := result.Plan().Kept()
		maps.DeleteFunc(d.dropped, func(id reconcile.ID, _ reconcile.Object) bool {
			return d.declared[id] == nil && !slices.Contains(kept, id)
		})
	}
	return result, err
}

// syncAlone also keeps other processes off the device: each alias of a provider is one.
func (d *device) syncAlone(ctx context.Context, r reconcile.Reconciler, objects []reconcile.Object) (*reconcile.Result, error) {
	release, err := devicelock.Acquire(ctx, d.client, devicelock.Options{Purpose: "terraform-provider-trueup, owner " + r.Owner})
	if err != nil {
		return nil, err
	}
	defer release()
	return r.Sync(ctx, objects)
}
