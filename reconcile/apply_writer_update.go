package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// revision is one update in place.
type revision struct {
	*entry
	// goal gives what the object should become, from what it is.
	goal    func(current Object) Object
	resend  differences
	interim bool
	// sent is what the first try set out to change.
	sent differences
}

func (w *writer) revisionFor(s *step) *revision {
	e := s.entry
	r := &revision{entry: e}
	switch {
	case s == e.interim:
		r.interim = true
		r.goal = func(current Object) Object {
			cleared, _ := w.clear(e.kind, current, e.clears)
			if !e.desired() {
				return cleared
			}
			return e.kind.withInputs(cleared, e.want.object)
		}
	case e.interim != nil:
		// What was detached comes back with the settings that it had.
		r.resend = e.want.resent()
		r.goal = func(current Object) Object { return e.want.goal(e.kind.withElements(current, e.goal)) }
	case len(e.differences) > 0:
		r.goal, r.resend = e.want.goal, e.want.resent()
	default:
		r.goal = func(current Object) Object { return current }
	}
	return r
}

// update revises objects of one kind.
func (w *writer) update(ctx context.Context, revisions []*revision) []error {
	if _, err := w.ledger.record(ctx, mapSlice(revisions, func(r *revision) *entry { return r.entry })); err != nil {
		return slices.Repeat([]error{err}, len(revisions))
	}
	errs := make([]error, len(revisions))
	var requests []UpdateRequest[Object]
	var places []int
	for i, r := range revisions {
		if r.action == Release && r.kind.marks == MarkInLedger {
			continue
		}
		h, outdated := w.held(r.id)
		if outdated {
			if h, errs[i] = w.reread(ctx, r.entry); errs[i] != nil {
				continue
			}
		}
		var request *UpdateRequest[Object]
		if request, errs[i] = w.request(r, h); request != nil {
			requests, places = append(requests, *request), append(places, i)
		}
	}
	if len(requests) > 0 {
		for i, err := range revisions[0].kind.update(ctx, requests) {
			errs[places[i]] = err
		}
	}
	sent := time.Now()
	for i, r := range revisions {
		errs[i] = w.recoverUpdate(ctx, r, errs[i], sent)
		w.outdate(r.id)
	}
	return errs
}

// request returns nil if h needs nothing.
func (w *writer) request(r *revision, h *held) (*UpdateRequest[Object], error) {
	if h == nil {
		return nil, fmt.Errorf("%s: %w", r.entry, ErrNotFound)
	}
	k, goal := r.kind, r.goal(h.object)
	changes := append(k.changes(h.object, goal), r.resend...)
	mark := h.seen.Mark
	if k.marks == MarkOnObject {
		if mark = r.mark; h.seen.Mark != mark && r.have != nil && h.seen.Mark != r.have.mark {
			return nil, fmt.Errorf("%w: it has another mark now", ErrStale)
		}
	}
	if !changes.inPlace() {
		return nil, fmt.Errorf("%w: %s", ErrNotConverged, changes)
	}
	if r.sent == nil {
		r.sent = changes
	}
	if len(changes) == 0 && mark == h.seen.Mark {
		return nil, nil
	}
	var declared Object
	if r.desired() {
		declared = w.onWire(k, r.want.object)
	}
	return &UpdateRequest[Object]{
		Declared: declared, Current: w.onWire(k, h.object), Desired: w.onWire(k, goal), Differences: changes.export(),
		Mark: mark, MarkChanged: mark != h.seen.Mark, Interim: r.interim, Native: h.seen.Native,
	}, nil
}

// recoverUpdate looks at what a failed update has left, and sends the rest.
func (w *writer) recoverUpdate(ctx context.Context, r *revision, err error, sent time.Time) error {
	for attempt := range retries {
		conflict := errors.Is(err, ErrStale)
		if !conflict && !errors.Is(err, ErrOutcomeUnknown) && !w.lags(r.entry, err) {
			break
		}
		h, lookErr := w.lookAgain(ctx, r.entry, sent, attempt)
		if lookErr != nil {
			return errors.Join(err, lookErr)
		}
		request, requestErr := w.request(r, h)
		switch {
		case h == nil:
			err = requestErr
			continue
		case request == nil:
			return requestErr
		case conflict && !r.covers(request.Differences):
			return err // someone else has changed a field that we manage
		}
		err, sent = r.kind.update(ctx, []UpdateRequest[Object]{*request})[0], time.Now()
	}
	return err
}

// covers reports whether the first try set out to change all of these.
func (r *revision) covers(all []Difference) bool {
	sent := make(map[Difference]bool, len(r.sent))
	for _, d := range r.sent {
		sent[d.Difference] = true
	}
	return !slices.ContainsFunc(all, func(d Difference) bool { return !sent[d] })
}
