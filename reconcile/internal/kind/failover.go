package kind

import (
	"context"
	"errors"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

type failoverKey struct{}

// UntilFailover returns a context that ends as soon as any of a vendor's functions
// reports a failover. The rest of a plan is not for the other unit, whichever stage
// is the one to hear of it.
func UntilFailover(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	return context.WithValue(ctx, failoverKey{}, cancel), func() { cancel(nil) }
}

// Heard passes on what a vendor's function has returned.
func Heard(ctx context.Context, err error) error {
	if cancel, ok := ctx.Value(failoverKey{}).(context.CancelCauseFunc); ok && errors.Is(err, fault.ErrFailover) {
		cancel(err)
	}
	return err
}
