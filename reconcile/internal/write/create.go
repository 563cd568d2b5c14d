package write

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Create asks for a new object.
type Create struct {
	Target
	Value any
	// Declared is the object as the caller gave it, or nil.
	Declared any
}

func (c Create) marks() (onObject, inLedger mark.Mark) { return c.Kind.PlaceMark(c.Value, c.Mark) }

func (c Create) desired() *desired.Object { return &desired.Object{Kind: c.Kind, Value: c.Value} }

// Create makes objects of one kind, and returns an error or nil for each.
func (w *Writer) Create(ctx context.Context, creates []Create) []error {
	entries := map[ident.ID]mark.Mark{}
	for _, c := range creates {
		if c.Kind.MayUseLedger() {
			_, entries[c.Folded] = c.marks()
		}
	}
	earlier, err := w.ledger.set(ctx, entries)
	if err != nil {
		return slices.Repeat([]error{err}, len(creates))
	}
	// An entry from an earlier run means that an object with the name may be that run's.
	isNew := func(c Create) bool { return entries[c.Folded] != "" && earlier[c.Folded] != c.Mark }
	free := w.freeNames(ctx, lists.Filter(creates, isNew))
	errs, sent := w.SendCreates(ctx, creates), time.Now()
	for i, c := range creates {
		if errs[i] == nil {
			continue
		}
		ours := func(now *actual.Object) bool { return !isNew(c) || free[c.Folded] && c.madeIt(now) }
		if errs[i] = w.recoverCreate(ctx, c, errs[i], sent, ours); errs[i] != nil && isNew(c) {
			errs[i] = errors.Join(errs[i], w.withdrawEntry(ctx, c.Target, errs[i]))
		}
	}
	return errs
}

// freeNames reads which of the objects do not exist, just before they are created.
// With no mark on it, nothing else tells our object from one that someone else
// has made meanwhile. A failed read tells nothing, and stops nothing.
func (w *Writer) freeNames(ctx context.Context, creates []Create) map[ident.ID]bool {
	const fewest = 4 // for which a list is cheaper than single reads
	free := map[ident.ID]bool{}
	if len(creates) == 0 {
		return free
	}
	k := creates[0].Kind
	if len(creates) < fewest {
		for _, c := range creates {
			if k.Get != nil && k.IDField == nil {
				_, err := k.Get(ctx, kind.Get{Key: c.ID.Key, Reading: w.device.NewReading()})
				free[c.Folded] = errors.Is(err, fault.ErrNotFound)
			}
		}
		return free
	}
	all, err := k.List(ctx, w.device.NewReading())
	for _, c := range creates {
		free[c.Folded] = err == nil
	}
	for i := range all {
		delete(free, ident.ID{Kind: k.Name, Key: actual.File(w.device, k, &all[i])})
	}
	return free
}

// SendCreates is Create with no ledger and no second try.
func (w *Writer) SendCreates(ctx context.Context, creates []Create) []error {
	k := creates[0].Kind
	requests := lists.Map(creates, func(c Create) kind.Create {
		onObject, _ := c.marks()
		return kind.Create{Object: k.WithAssignedID(w.onWire(k, c.Value), ""), Mark: onObject, Assigned: new(string)}
	})
	errs := k.Create(ctx, requests)
	for i, c := range creates {
		id := *requests[i].Assigned
		if k.IDField != nil && id == "" && errs[i] == nil {
			errs[i] = fmt.Errorf("%w: the server gave no id", fault.ErrOutcomeUnknown)
		}
		if errs[i] == nil || id != "" {
			found := &kind.Found{Object: k.WithAssignedID(requests[i].Object, id)}
			w.Remember(&actual.Object{ID: c.ID, Folded: c.Folded, Kind: k, Found: found, Value: c.Value})
			w.set(w.outdated, c.Folded)
			w.set(w.created, c.Folded)
		}
	}
	return errs
}

// recoverCreate finds out what a failed create has left, and does the rest.
func (w *Writer) recoverCreate(ctx context.Context, c Create, err error, sent time.Time, ours func(*actual.Object) bool) error {
	onObject, _ := c.marks()
	unsure := false
	for attempt := range kind.Retries {
		// The name alone may be what the device has not caught up with.
		unclear, taken := errors.Is(err, fault.ErrOutcomeUnknown) || errors.Is(err, fault.ErrNotFound), errors.Is(err, fault.ErrExists)
		if unsure = unsure || unclear; !unclear && !taken {
			return err
		}
		now, readErr := w.awaitObject(ctx, c.Target, sent, attempt)
		switch {
		case readErr != nil:
			return errors.Join(err, readErr)
		case now != nil && now.Found.Mark != onObject:
			return fmt.Errorf("%w, and not with our mark", fault.ErrExists)
		case now != nil && !unsure && !ours(now):
			return err
		case now != nil:
			w.set(w.created, c.Folded)
			return w.Update(ctx, []Update{{Target: c.Target, Goal: c.desired().Goal, Declared: c.Declared}})[0]
		case taken && !unsure, w.Known(c.Folded) != nil:
			return err
		}
		if err, sent = w.SendCreates(ctx, []Create{c})[0], time.Now(); err == nil {
			return nil
		}
	}
	return err
}

// madeIt reports whether an unmarked object, which was not there a moment ago, is
// what the create sent. A proxy that delivers a request twice answers with the
// second's refusal, and the calls that add list elements are then not made.
func (c Create) madeIt(now *actual.Object) bool {
	return !slices.ContainsFunc(c.desired().Drift(now.Value), func(d schema.Difference) bool {
		return d.Edit != schema.Added || d.Field.Shape != schema.List
	})
}

// awaitObject reads the object after a pause. Where a second create would make a
// second object, it goes on for as long as a list can lag.
func (w *Writer) awaitObject(ctx context.Context, t Target, sent time.Time, attempt int) (*actual.Object, error) {
	first, last := attempt, attempt
	if t.Kind.IDField != nil {
		first, last = 0, kind.Retries-1
	}
	for attempt := first; attempt <= last; attempt++ {
		if now, err := w.RereadLater(ctx, t, sent, attempt); now != nil || err != nil {
			return now, err
		}
	}
	return nil, nil
}

// withdrawEntry takes back the ledger entry of an object that we did not create,
// or it would claim whatever else has the name.
func (w *Writer) withdrawEntry(ctx context.Context, t Target, cause error) error {
	taken := errors.Is(cause, fault.ErrExists)
	if errors.Is(cause, fault.ErrOutcomeUnknown) || w.Known(t.Folded) != nil && !taken {
		return nil
	}
	if !taken {
		if now, err := w.Reread(ctx, t); now != nil || err != nil {
			return nil // the entry stays until a run can tell
		}
	}
	return w.Forget(ctx, []Target{t})
}
