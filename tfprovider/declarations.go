package tfprovider

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// declarations are what resources have planned so far. The device's mutex guards them.
type declarations struct {
	// declared is nil for a resource of which only the key is known yet.
	declared map[claim]reconcile.Object
	// pending are the objects that the apply is to write, by loose ID, and unfinished
	// those that are not wholly known.
	pending    map[reconcile.ID][]reconcile.Object
	unfinished map[reconcile.ID]bool
	// lastDeclared is when one was last added, or else when the first was awaited.
	lastDeclared time.Time
}

// claim is an object, or the entries in it, under one owner.
type claim struct {
	id    reconcile.ID
	owner string
}

func newDeclarations() declarations {
	return declarations{declared: map[claim]reconcile.Object{}, pending: map[reconcile.ID][]reconcile.Object{}, unfinished: map[reconcile.ID]bool{}}
}

// looseID is the same for an object and for the usual ways to refer to it.
func looseID(id reconcile.ID) reconcile.ID {
	return reconcile.ID{Kind: id.Kind, Key: looseName(id.Key)}
}

// declare fails if another resource has declared the same object differently.
func (d *device) declare(object reconcile.Object, owner string) error {
	c := claim{foldedID(d.client, object), owner}
	d.mu.Lock()
	earlier := d.declared[c]
	if d.lastDeclared = time.Now(); earlier == nil {
		d.declared[c] = object
	}
	d.mu.Unlock()
	if earlier == nil {
		return nil
	}
	err := reconcile.Validate(d.client, []reconcile.Object{earlier, object})
	if err != nil && reconcile.LifecycleOf(object).Contribute {
		return fmt.Errorf("two contributions have the same contributor; give one of them another: %w", err)
	}
	return err
}

// declareKey is declare for an object of which only the key is known.
func (d *device) declareKey(object reconcile.Object, owner string) {
	c := claim{foldedID(d.client, object), owner}
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, known := d.declared[c]; !known {
		d.declared[c] = nil
	}
	d.lastDeclared, d.unfinished[looseID(c.id)] = time.Now(), true
}

// planningPause is how long Terraform has to plan no resource for planning to count as over.
var planningPause = 500 * time.Millisecond

// awaitDeclaration reports whether a resource that stays declares the object, as when the
// elements of a count move up. Terraform plans in no fixed order and does not say when it is
// done, so this waits for a pause. A later declaration is missed, and creates the object again.
func (d *device) awaitDeclaration(ctx context.Context, object reconcile.Object, owner string) bool {
	c := claim{foldedID(d.client, object), owner}
	for {
		d.mu.Lock()
		if d.lastDeclared.IsZero() {
			d.lastDeclared = time.Now()
		}
		_, declared := d.declared[c]
		paused := time.Since(d.lastDeclared) >= planningPause
		d.mu.Unlock()
		if declared || paused {
			return declared
		}
		select {
		case <-time.After(planningPause / 20):
		case <-ctx.Done():
			return false
		}
	}
}

// expect notes that the apply is to write object.
func (d *device) expect(object reconcile.Object) {
	if reconcile.LifecycleOf(object).Contribute {
		return
	}
	id := looseID(reconcile.Identify(d.client, object))
	d.mu.Lock()
	defer d.mu.Unlock()
	d.pending[id] = append(d.pending[id], object)
}

// isPending reports whether the apply is to write the object.
func (d *device) isPending(object reconcile.Object) bool {
	id := looseID(reconcile.Identify(d.client, object))
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.pending[id]) > 0 || d.unfinished[id]
}

// isUnfinished reports whether a reference leads, directly or not, to an object that is not
// wholly known yet.
func (d *device) isUnfinished(reference reconcile.ID) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.unfinished[looseID(reference)]
}

// pendingFor lists the objects that the apply is to write and object needs, directly or not.
func (d *device) pendingFor(object reconcile.Object) (needed []reconcile.Object) {
	seen := map[reconcile.ID]bool{foldedID(d.client, object): true}
	for next := []reconcile.Object{object}; len(next) > 0; next = next[1:] {
		for _, reference := range d.reads.attributesOf(d.kinds[reconcile.Unwrap(next[0]).ObjectID().Kind]).references(next[0]) {
			d.mu.Lock()
			candidates := slices.Clone(d.pending[looseID(reference)])
			d.mu.Unlock()
			for _, candidate := range candidates {
				if id := foldedID(d.client, candidate); !seen[id] {
					seen[id], needed, next = true, append(needed, candidate), append(next, candidate)
				}
			}
		}
	}
	return needed
}
