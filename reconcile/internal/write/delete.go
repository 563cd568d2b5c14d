package write

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// Delete removes objects of one kind, and returns an error or nil for each. It leaves
// their ledger entries, since a device can accept a delete and keep the object. Forget
// one once a read shows it gone.
func (w *Writer) Delete(ctx context.Context, targets []Target) []error {
	var places []int
	var existing []kind.Found
	for i, t := range targets {
		if o, _ := w.get(t.Folded); o != nil {
			places, existing = append(places, i), append(existing, *o.Found)
		}
	}
	errs := make([]error, len(targets))
	if len(existing) == 0 {
		return errs
	}
	replies, sent := targets[0].Kind.Delete(ctx, existing), time.Now()
	for i, place := range places {
		errs[place] = w.finishDelete(ctx, targets[place], existing[i].Mark, replies[i], sent)
	}
	return errs
}

// finishDelete finds out what a failed delete has left, and tries again.
func (w *Writer) finishDelete(ctx context.Context, t Target, had mark.Mark, err error, sent time.Time) error {
	for attempt := 0; err != nil; attempt++ {
		if attempt == kind.Retries || !errors.Is(err, fault.ErrOutcomeUnknown) && !errors.Is(err, fault.ErrNotFound) {
			return err
		}
		now, readErr := w.RereadLater(ctx, t, sent, attempt)
		if readErr != nil {
			return errors.Join(err, readErr)
		}
		if now == nil {
			break
		}
		if now.Found.Mark != had && t.Before != nil {
			return fmt.Errorf("%w: it has another mark now", fault.ErrStale)
		}
		err, sent = t.Kind.Delete(ctx, []kind.Found{*now.Found})[0], time.Now()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.current[t.Folded] = nil
	return nil
}

// Forget removes the objects' ledger entries, in one write.
func (w *Writer) Forget(ctx context.Context, targets []Target) error {
	entries := map[ident.ID]mark.Mark{}
	for _, t := range targets {
		if t.Kind.MayUseLedger() {
			entries[t.Folded] = ""
		}
	}
	_, err := w.ledger.set(ctx, entries)
	return err
}

// HasEntry reports whether the ledger names the object.
func (w *Writer) HasEntry(id ident.ID) bool { return w.ledger.has(id) }
