package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// create makes objects of one kind.
func (w *writer) create(ctx context.Context, entries []*entry) []error {
	earlier, err := w.ledger.record(ctx, entries)
	if err != nil {
		return slices.Repeat([]error{err}, len(entries))
	}
	errs, sent := w.sendCreates(ctx, entries), time.Now()
	for i, e := range entries {
		if errs[i] == nil {
			continue
		}
		// An entry from an earlier run means that the object may be that run's.
		mayBeOurs := e.kind.marks != MarkInLedger || earlier[e.id] == e.mark
		if errs[i] = w.recoverCreate(ctx, e, errs[i], sent, mayBeOurs); errs[i] != nil && !mayBeOurs {
			errs[i] = errors.Join(errs[i], w.withdrawEntry(ctx, e, errs[i]))
		}
	}
	return errs
}

func (w *writer) sendCreates(ctx context.Context, entries []*entry) []error {
	k := entries[0].kind
	requests := mapSlice(entries, func(e *entry) CreateRequest[Object] {
		object := w.onWire(k, e.goal)
		if k.idField != nil {
			object = withText(object, k.idField, "")
		}
		return CreateRequest[Object]{Object: object, Mark: e.markOnObject(), assigned: new(string)}
	})
	errs := k.create(ctx, requests)
	for i, e := range entries {
		object, id := requests[i].Object, *requests[i].assigned
		if k.idField != nil && id == "" && errs[i] == nil {
			errs[i] = fmt.Errorf("%w: the server gave no id", ErrOutcomeUnknown)
		}
		if k.idField != nil {
			object = withText(object, k.idField, id)
		}
		if errs[i] == nil || id != "" {
			w.created(&held{id: e.id, shown: e.shown, kind: k, seen: &sighting{Object: object}, object: e.goal})
		}
	}
	return errs
}

func (w *writer) created(h *held) {
	w.remember(h)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.outdated[h.id], w.fresh[h.id] = true, true
}

// recoverCreate finds out what a failed create has left, and does the rest.
func (w *writer) recoverCreate(ctx context.Context, e *entry, err error, sent time.Time, mayBeOurs bool) error {
	unsure := false
	for attempt := range retries {
		// The name alone may be what the device has not caught up with.
		unsure = unsure || errors.Is(err, ErrOutcomeUnknown) || errors.Is(err, ErrNotFound)
		taken := errors.Is(err, ErrExists)
		if !errors.Is(err, ErrOutcomeUnknown) && !errors.Is(err, ErrNotFound) && (!taken || !unsure && !mayBeOurs) {
			return err
		}
		now, lookErr := w.awaitObject(ctx, e, sent, attempt)
		switch {
		case lookErr != nil:
			return errors.Join(err, lookErr)
		case now != nil && now.seen.Mark != e.markOnObject():
			return fmt.Errorf("%w, and not with our mark", ErrExists)
		case now != nil:
			w.created(now)
			w.remember(now)
			rest := &revision{entry: e, goal: e.completing}
			return w.update(ctx, []*revision{rest})[0]
		case taken && !unsure, w.known(e.id) != nil:
			return err
		}
		if err, sent = w.sendCreates(ctx, []*entry{e})[0], time.Now(); err == nil {
			return nil
		}
	}
	return err
}

// completing is what a half-made object should become.
func (e *entry) completing(current Object) Object {
	want := wish{kind: e.kind, object: e.goal}
	return want.goal(current)
}

// awaitObject looks for e after a pause. Where a second create would make a
// second object, it looks for as long as a list can lag.
func (w *writer) awaitObject(ctx context.Context, e *entry, sent time.Time, attempt int) (*held, error) {
	first, last := attempt, attempt
	if e.kind.idField != nil {
		first, last = 0, retries-1
	}
	for attempt := first; attempt <= last; attempt++ {
		if now, err := w.lookAgain(ctx, e, sent, attempt); now != nil || err != nil {
			return now, err
		}
	}
	return nil, nil
}

// withdrawEntry takes back the ledger entry of an object that we did not create,
// or it would claim whatever else has the name.
func (w *writer) withdrawEntry(ctx context.Context, e *entry, cause error) error {
	if errors.Is(cause, ErrOutcomeUnknown) || w.known(e.id) != nil && !errors.Is(cause, ErrExists) {
		return nil
	}
	if !errors.Is(cause, ErrExists) {
		if now, err := w.reread(ctx, e); now != nil || err != nil {
			return nil // the entry stays until a run can tell
		}
	}
	return w.ledger.forget(ctx, e)
}

// remove deletes e, and then its ledger entry.
func (w *writer) remove(ctx context.Context, e *entry) error {
	h, _ := w.held(e.id)
	for attempt := 0; h != nil; attempt++ {
		err := e.kind.remove(ctx, DeleteRequest[Object]{Current: copyOf[Object](h.seen.Object), Native: h.seen.Native})
		if err == nil {
			break
		}
		if attempt == retries || !errors.Is(err, ErrOutcomeUnknown) && !errors.Is(err, ErrNotFound) {
			return err
		}
		now, lookErr := w.lookAgain(ctx, e, time.Now(), attempt)
		if lookErr != nil {
			return errors.Join(err, lookErr)
		}
		if now != nil && now.seen.Mark != h.seen.Mark && e.have != nil {
			return fmt.Errorf("%w: it has another mark now", ErrStale)
		}
		h = now
	}
	w.mu.Lock()
	delete(w.current, e.id)
	w.mu.Unlock()
	if e.action == Replace {
		return nil
	}
	return w.ledger.forget(ctx, e)
}

func (w *writer) lookAgain(ctx context.Context, e *entry, sent time.Time, attempt int) (*held, error) {
	if err := w.pauseSince(ctx, sent, attempt); err != nil {
		return nil, err
	}
	return w.reread(ctx, e)
}
