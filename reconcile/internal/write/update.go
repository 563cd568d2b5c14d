package write

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Update asks for a change in place.
type Update struct {
	Target
	// Goal gives what the object should become, from what it is. If nil, only
	// the mark changes.
	Goal func(current any) any
	// Declared is the object as the caller gave it, or nil.
	Declared any
	Resend   schema.Differences
	// Resets are the places that go back to their defaults.
	Resets schema.Paths
	// Interim is true if another update of the object follows.
	Interim bool
}

// updating is an Update under way.
type updating struct {
	Update
	// request is nil if the object needs nothing.
	request *kind.Update
	// entry is what the ledger should say of the object.
	entry mark.Mark
	// first is what the first try set out to change.
	first schema.Differences
	err   error
}

// Update changes objects of one kind, and returns an error or nil for each. A mark
// that moves between object and ledger is added to one before it leaves the other.
func (w *Writer) Update(ctx context.Context, updates []Update) []error {
	all := make([]*updating, len(updates))
	for i, update := range updates {
		all[i] = w.begin(ctx, update)
	}
	k := updates[0].Kind
	w.setEntries(ctx, all, func(u *updating) bool { return u.entry != "" || k.Marks == kind.MarkInLedger })
	var requests []kind.Update
	var senders []*updating
	for _, u := range all {
		if u.err == nil && u.request != nil {
			requests, senders = append(requests, *u.request), append(senders, u)
		}
	}
	if len(requests) > 0 {
		for i, err := range k.Update(ctx, requests) {
			senders[i].err = err
		}
	}
	sent := time.Now()
	for _, u := range all {
		w.recoverUpdate(ctx, u, sent)
		w.set(w.outdated, u.Folded)
	}
	w.setEntries(ctx, all, func(*updating) bool { return k.MayUseLedger() })
	errs := make([]error, len(all))
	for i, u := range all {
		errs[i] = u.err
	}
	return errs
}

// UpdatePart turns one part of an object into another without reading it, and leaves its
// mark alone. If the device does not take that, it is Update.
func (w *Writer) UpdatePart(ctx context.Context, whole Update, from, to any) error {
	k := whole.Kind
	last, _ := w.get(whole.Folded)
	if changes := k.Changes(from, to); last != nil && len(changes) > 0 {
		request := kind.Update{Current: w.onWire(k, from), Desired: w.onWire(k, to), Declared: w.onWire(k, to), Differences: changes, Mark: last.Found.Mark}
		err := k.Update(ctx, []kind.Update{request})[0]
		if w.set(w.outdated, whole.Folded); err == nil || w.device.Pause(ctx, time.Now(), 0) != nil {
			return err
		}
	}
	return w.Update(ctx, []Update{whole})[0]
}

func (w *Writer) begin(ctx context.Context, update Update) *updating {
	u := &updating{Update: update}
	if u.Goal == nil && (u.Kind.Marks == kind.MarkInLedger || u.Before == nil) {
		u.entry = u.Mark // the object need not even exist
		return u
	}
	o, err := w.Current(ctx, u.Target)
	if u.err = err; err == nil {
		u.err = w.draft(u, o)
	}
	return u
}

// setEntries writes the ledger for the updates that pick accepts and that have
// not failed.
func (w *Writer) setEntries(ctx context.Context, all []*updating, pick func(*updating) bool) {
	entries := map[ident.ID]mark.Mark{}
	for _, u := range all {
		if u.err == nil && pick(u) {
			entries[u.Folded] = u.entry
		}
	}
	if _, err := w.ledger.set(ctx, entries); err != nil {
		for _, u := range all {
			if _, included := entries[u.Folded]; included {
				u.err = &ledgerError{err}
			}
		}
	}
}

// ledgerError has been through the ledger's own retries, so it takes no more.
type ledgerError struct{ error }

func (e *ledgerError) Unwrap() error { return e.error }

// draft works out what to send to bring o to its goal.
func (w *Writer) draft(u *updating, o *actual.Object) error {
	if u.request = nil; o == nil {
		return fmt.Errorf("%s: %w", u.ID, fault.ErrNotFound)
	}
	k, goal := u.Kind, o.Value
	if u.Goal != nil {
		goal = u.Goal(o.Value)
	}
	changes := append(k.Changes(o.Value, goal), u.Resend...)
	changes.MarkResets(u.Resets)
	onObject, inLedger := k.PlaceMark(goal, u.Mark)
	if u.entry = inLedger; k.Marks != kind.MarkOnObject {
		onObject = o.Found.Mark
	} else if now := o.Found.Mark; now != onObject && u.Before != nil && now != u.Before.Found.Mark && now != u.Mark {
		return fmt.Errorf("%w: it has another mark now", fault.ErrStale)
	}
	if !changes.InPlace() {
		return fmt.Errorf("%w: %s", fault.ErrNotConverged, changes)
	}
	if u.first == nil {
		u.first = changes
	}
	if len(changes) == 0 && onObject == o.Found.Mark {
		return nil
	}
	u.request = &kind.Update{
		Current: w.onWire(k, o.Value), Desired: w.onWire(k, goal), Differences: changes,
		Mark: onObject, MarkChanged: onObject != o.Found.Mark, Interim: u.Interim, Native: o.Found.Native,
	}
	if u.Declared != nil {
		u.request.Declared = w.onWire(k, u.Declared)
	}
	return nil
}

// recoverUpdate reads what a failed update has left, and sends the rest.
func (w *Writer) recoverUpdate(ctx context.Context, u *updating, sent time.Time) {
	if _, inLedger := errors.AsType[*ledgerError](u.err); inLedger {
		return
	}
	for attempt := range kind.Retries {
		conflict := errors.Is(u.err, fault.ErrStale)
		if !conflict && !errors.Is(u.err, fault.ErrOutcomeUnknown) && !w.lags(u.Target, u.err) {
			return
		}
		o, readErr := w.RereadLater(ctx, u.Target, sent, attempt)
		if readErr != nil {
			u.err = errors.Join(u.err, readErr)
			return
		}
		switch draftErr := w.draft(u, o); {
		case o == nil:
			u.err = draftErr
		case u.request == nil:
			u.err = draftErr
			return
		case conflict && !u.covers(u.request.Differences):
			return // someone else has changed a field that we manage
		default:
			u.err, sent = u.Kind.Update(ctx, []kind.Update{*u.request})[0], time.Now()
		}
	}
}

// covers reports whether the first try set out to change all of these.
func (u *updating) covers(all schema.Differences) bool {
	first := make(map[schema.Line]bool, len(u.first))
	for _, d := range u.first {
		first[d.Line] = true
	}
	return !slices.ContainsFunc(all, func(d schema.Difference) bool { return !first[d.Line] })
}
