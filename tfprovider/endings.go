package tfprovider

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// endings are the objects whose resources Terraform has destroyed, and that are still on
// the device. They are filed by folded ID, and the device's mutex guards them.
//
// Terraform destroys an object before it updates what refers to it. So one that is in use
// stays, and each later run lists it as dropped until it has gone. If it outlasts the apply,
// it passes to an owner of its own, whose objects every later apply tries to delete.
type endings struct {
	// held objects wait for the second half of a replace. The engine then replaces in one
	// run, and can put the old object back if the device refuses the new one.
	held    map[reconcile.ID]heldObject
	dropped map[reconcile.ID]reconcile.Object
	// succeeded are declarations whose earlier versions are still in use.
	succeeded map[reconcile.ID]reconcile.Object
	// letGo is true once a write may have freed something that an earlier apply left.
	letGo bool
}

type heldObject struct {
	dropped reconcile.Object
	ending  ending
}

func newEndings() endings {
	return endings{held: map[reconcile.ID]heldObject{}, dropped: map[reconcile.ID]reconcile.Object{}, succeeded: map[reconcile.ID]reconcile.Object{}}
}

func (d *device) ownerOfDestroyed() string { return d.derivedOwner("destroyed") }

// isDestroyed reports whether an earlier apply has left the object to be deleted.
func (d *device) isDestroyed(ctx context.Context, object reconcile.Object) bool {
	seen, err := d.reconciler.Read(ctx, object)
	return err == nil && slices.Contains(seen.Owners, d.ownerOfDestroyed())
}

func (d *device) hold(dropped reconcile.Object, e ending) {
	d.beginApplying()
	id := foldedID(d.client, dropped)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.held[id], d.letGo = heldObject{dropped, e}, true
}

// admit notes what the batch declares, and returns the writes that have anything to do.
func (d *device) admit(batch []*write) []*write {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(batch), func(w *write) bool {
		d.letGo = d.letGo || !w.creates
		_, declared := d.declared[claim{w.id, w.owner}]
		switch {
		case w.drops(), reconcile.LifecycleOf(w.object).Absent:
			return declared // another resource has taken it on
		case w.creates && w.owner == d.reconciler.Owner:
			d.admitCreate(w)
		}
		d.declared[claim{w.id, w.owner}] = w.object
		return false
	})
}

// admitCreate allows downtime to what may be the second half of a replace, which the user has
// approved. Under a new name it may need the address of an object that was destroyed.
func (d *device) admitCreate(w *write) {
	_, replaces := d.held[w.id]
	delete(d.held, w.id)
	delete(d.dropped, w.id)
	for id, h := range d.held {
		if id.Kind == w.id.Kind && h.ending == dropAtCreate {
			d.dropped[id] = h.dropped
			delete(d.held, id)
		}
	}
	for id := range d.dropped {
		replaces = replaces || id.Kind == w.id.Kind
	}
	if replaces {
		w.object = reconcile.Allow(w.object, reconcile.Downtime)
	}
}

// leftovers lists what a run has to list beside the batch.
func (d *device) leftovers(batch []*write) map[reconcile.ID]reconcile.Object {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.dropped, func(id reconcile.ID, _ reconcile.Object) bool {
		_, declared := d.declared[claim{id, d.reconciler.Owner}]
		return declared
	})
	all := maps.Clone(d.dropped)
	maps.Copy(all, d.succeeded)
	for _, w := range batch {
		delete(all, w.id)
	}
	return all
}

// clearTheWay reports whether it has changed something that calls for a new plan. It takes
// back a destroyed object that is declared again, and drops a held one that is in the way.
func (d *device) clearTheWay(ctx context.Context, plan *reconcile.Plan, batch []*write) (bool, error) {
	blocked := map[reconcile.ID]bool{}
	for _, b := range plan.Blockers() {
		blocked[fold(d.client, b.ID)] = true
	}
	for _, w := range batch {
		id := reconcile.Identify(d.client, w.object)
		if w.creates && !w.reclaimed && w.owner == d.reconciler.Owner && (blocked[w.id] || actionOn(plan, id) == reconcile.Adopt) && d.isDestroyed(ctx, w.object) {
			w.reclaimed = true
			err := d.transfer(ctx, id, d.ownerOfDestroyed(), w.owner)
			return err == nil, err
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for id := range blocked {
		if h, isHeld := d.held[id]; isHeld {
			d.dropped[id] = h.dropped
			delete(d.held, id)
			return true, nil
		}
	}
	return false, nil
}

func (d *device) isKept(plan *reconcile.Plan, id reconcile.ID) bool {
	return slices.ContainsFunc(plan.Kept(), func(kept reconcile.ID) bool {
		// Which line a successor is of shows only in its name.
		return fold(d.client, kept) == id || kept.Kind == id.Kind && d.kinds[id.Kind].HasSuccessors()
	})
}

func (d *device) forgetWhatIsGone(leftovers map[reconcile.ID]reconcile.Object, unfinished map[reconcile.ID]error, plan *reconcile.Plan) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for id := range leftovers {
		if unfinished[id] == nil && !d.isKept(plan, id) {
			delete(d.dropped, id)
			delete(d.succeeded, id)
		}
	}
}

// keepForLater remembers what the write had to leave. It fails a destroy of something that
// others use, since no later write of this apply will free that.
func (d *device) keepForLater(ctx context.Context, w *write, plan *reconcile.Plan) error {
	kept := d.isKept(plan, w.id)
	if kept && w.drops() {
		user, err := d.foreignUser(ctx, w.id)
		if err != nil {
			return err
		}
		if user != "" {
			return fmt.Errorf("%s is %w by %s, so it stays, and stays in the state", w.id, reconcile.ErrInUse, user)
		}
		outcome := "It is deleted by the first apply after which nothing uses it."
		if d.kinds[w.id.Kind].Marks() == reconcile.MarkAtCreate {
			outcome = "It is deleted later in this apply. If it stays in use, it stays on the device, as its mark cannot be changed: import it then."
		}
		w.warnings.AddWarning("Deletion put off", fmt.Sprintf("%s is still in use. %s", w.id, outcome))
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.succeeded, w.id)
	if kept && w.drops() {
		d.dropped[w.id] = w.object
	} else if kept {
		d.succeeded[w.id] = reconcile.Unwrap(w.object)
	}
	return nil
}

// foreignUser names something that uses the object and is none of this configuration's.
func (d *device) foreignUser(ctx context.Context, id reconcile.ID) (string, error) {
	refersToKind := func(a *attribute) bool { return !a.isReadOnly() && slices.Contains(a.References, id.Kind) }
	isIt := func(other reconcile.ID) bool { return fold(d.client, other) == id }
	isForeign := func(name string) bool { return !d.isOurs(name) }
	for _, k := range d.client.Driver().Kinds() {
		as := d.reads.attributesOf(k)
		if !as.hold(refersToKind) && (k.Name() != id.Kind || !hasSharedList(k)) {
			continue
		}
		all, err := d.reconciler.ReadAll(ctx, k)
		if err != nil && !errors.Is(err, reconcile.ErrForbidden) && !errors.Is(err, reconcile.ErrUnavailable) {
			return "", fmt.Errorf("finding what uses %s: %w", id, err)
		}
		for _, seen := range all {
			if i := slices.IndexFunc(seen.Contributors, isForeign); i >= 0 && isIt(seen.Object.ObjectID()) {
				return "the contribution of " + seen.Contributors[i], nil
			}
			if !slices.ContainsFunc(slices.Concat(seen.Owners, seen.Contributors), d.isOurs) && slices.ContainsFunc(as.references(seen.Object), isIt) {
				return seen.Object.ObjectID().String(), nil
			}
		}
	}
	return "", nil
}

// settle ends an apply. It deletes what this and earlier ones have left, as far as that is
// free, and marks the rest for later ones. The caller has the turn.
func (d *device) settle(ctx context.Context) error {
	d.mu.Lock()
	letGo := d.letGo
	d.mu.Unlock()
	if !letGo {
		return nil
	}
	errs := []error{d.deleteDestroyed(ctx)}
	d.run(ctx, d.reconciler.Owner, nil)
	d.mu.Lock()
	left := maps.Clone(d.dropped)
	for id, h := range d.held {
		if h.ending == dropAtCreate { // the create has not come
			left[id] = h.dropped
		}
	}
	d.mu.Unlock()
	for id, object := range left {
		if allowed := d.reconciler.Allow | reconcile.LifecycleOf(object).Allow; !allowed.Has(d.kinds[id.Kind].DeleteRisk(reconcile.Unwrap(object))) {
			continue
		}
		errs = append(errs, d.transfer(ctx, reconcile.Identify(d.client, object), d.reconciler.Owner, d.ownerOfDestroyed()))
	}
	return errors.Join(errs...)
}

func (d *device) deleteDestroyed(ctx context.Context) error {
	r := d.as(ctx, d.ownerOfDestroyed())
	r.Partial, r.Allow = false, reconcile.DataLoss // settle passes on only what had the permission, or needs none
	plan, err := r.PlanDestroy(ctx)
	if err == nil && len(plan.Changes()) > 0 {
		_, err = d.carryOut(ctx, r, plan)
	}
	if err != nil {
		return fmt.Errorf("deleting what earlier applies have destroyed: %w", err)
	}
	return nil
}
