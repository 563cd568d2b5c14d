package kind

import (
	"context"

	"github.com/trueup/trueup/reconcile/internal/ident"
)

type concernsKey struct{}

// WithConcerns notes the objects of a partial run, for the lists that any stage makes
// on its behalf.
func WithConcerns(ctx context.Context, ids []ident.ID) context.Context {
	return context.WithValue(ctx, concernsKey{}, ids)
}

// Concerns is nil outside a partial run.
func Concerns(ctx context.Context) []ident.ID {
	ids, _ := ctx.Value(concernsKey{}).([]ident.ID)
	return ids
}
