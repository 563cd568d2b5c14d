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

// Delete removes the object but not its ledger entry, since a device can accept a
// delete and keep the object. Forget it once a read shows it gone.
func (w *Writer) Delete(ctx context.Context, t Target) error {
	o, _ := w.get(t.Folded)
	for attempt := 0; o != nil; attempt++ {
		err := t.Kind.Delete(ctx, *o.Found)
		if err == nil {
			break
		}
		if attempt == kind.Retries || !errors.Is(err, fault.ErrOutcomeUnknown) && !errors.Is(err, fault.ErrNotFound) {
			return err
		}
		now, readErr := w.RereadLater(ctx, t, time.Now(), attempt)
		if readErr != nil {
			return errors.Join(err, readErr)
		}
		if now != nil && now.Found.Mark != o.Found.Mark && t.Before != nil {
			return fmt.Errorf("%w: it has another mark now", fault.ErrStale)
		}
		o = now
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
