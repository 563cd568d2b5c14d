package reconcile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// restore brings back what was taken down for a step that then failed or never
// started: deleted objects first, then what was detached from them.
func (a *applier) restore(ctx context.Context) {
	for _, s := range slices.Backward(a.ended) {
		e := s.entry
		if !s.takesDown() || a.done(e.change().write) || s.action == Repoint || e.change().standIn != nil {
			continue
		}
		switch {
		case s.action == Detach:
			a.fail(e, a.reattach(ctx, e))
		case a.done(s):
			a.fail(e, a.putBack(ctx, e))
		}
	}
}

// putBack creates the old object again. Like reattach, it returns what to tell
// the caller, which is bad news either way.
func (a *applier) putBack(ctx context.Context, old *entry) error {
	successor, k := old.change(), old.kind
	if k.deleteRisk(old.have.object) != 0 || old.hadInputs() {
		return errors.New("the old object is gone, and cannot be put back because not all of it could be read")
	}
	now, err := a.writer.reread(ctx, successor)
	if err == nil && now != nil {
		return errors.New("the old object is gone, and the new one is incomplete")
	}
	if err == nil {
		original := &entry{id: old.id, shown: old.shown, kind: k, action: Create, goal: old.have.object, mark: old.have.mark}
		err = a.writer.create(ctx, []*entry{original})[0]
	}
	if err != nil {
		return fmt.Errorf("the old object is gone, and putting it back failed: %w", err)
	}
	return errors.New("the old object was put back")
}

// hadInputs guesses whether e was made with values that cannot be read back. A
// successor of the same kind shows that; one of another kind shows nothing.
func (e *entry) hadInputs() bool {
	if successor := e.change(); successor.kind == e.kind {
		return e.kind.gives(successor.goal, (*field).isInput)
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(e.kind.byPath)), (*field).isInput)
}

func (a *applier) reattach(ctx context.Context, e *entry) error {
	missing := map[ID]*entry{}
	var gone []*held
	for _, id := range sortedIDs(e.clears) {
		if standIn := e.clears[id]; standIn != nil || a.writer.known(id) == nil || a.handedOver(ctx, e, id) {
			if missing[id] = standIn; standIn == nil {
				gone = append(gone, a.device.objects[id])
			}
		}
	}
	original, _ := a.driver.clear(e.kind, e.have.object, missing)
	back := &revision{entry: e, goal: func(Object) Object { return original }}
	switch err := a.writer.update(ctx, []*revision{back})[0]; {
	case err != nil:
		return fmt.Errorf("it was detached, and reattaching it failed: %w", err)
	case len(gone) > 0:
		return fmt.Errorf("it is left detached from %s", listOf(gone))
	}
	return errors.New("it was detached, and is attached again as before")
}

// handedOver reports whether another object may by now hold what e gave up by
// letting go of target. Some devices would let both have it.
func (a *applier) handedOver(ctx context.Context, e *entry, target ID) bool {
	return slices.ContainsFunc(e.yields, func(y handover) bool {
		if y.through != target || !a.tried(y.taker.write) {
			return false
		}
		if a.done(y.taker.write) {
			return true
		}
		now, err := a.writer.reread(ctx, y.taker)
		return err != nil || now != nil && slices.Contains(now.kind.uniqueKeys(now.object), y.key)
	})
}
