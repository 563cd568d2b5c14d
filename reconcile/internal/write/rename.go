package write

import (
	"context"
	"errors"
	"time"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/kind"
)

// Rename gives old the key of t. The writer's base already shows it so.
func (w *Writer) Rename(ctx context.Context, t Target, old *actual.Object) error {
	for attempt := 0; ; attempt++ {
		err := t.Kind.Rename(ctx, old.Found.Object, t.ID.Key)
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
		if now != nil {
			break
		}
	}
	w.set(w.created, t.Folded)
	for _, o := range append(w.base.Referrers(t.Folded), t.Before) {
		w.set(w.outdated, o.Folded)
	}
	return nil
}
