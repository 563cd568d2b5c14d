package reconcile_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// zone is known to hosts by its number alone.
type zone struct {
	Name   string `json:"name" trueup:"key"`
	Number string `json:"number"`
}

func (z zone) ObjectID() reconcile.ID { return reconcile.ID{Kind: "zone", Key: z.Name} }

type zonedHost struct {
	Name string `json:"name" trueup:"key"`
	Zone string `json:"zone"`
}

func (h zonedHost) ObjectID() reconcile.ID { return reconcile.ID{Kind: "host", Key: h.Name} }

// keptInMemory completes spec with a store that can create and list.
func keptInMemory[T reconcile.Object](spec reconcile.KindSpec[T], onList func(context.Context)) reconcile.Kind {
	var all []reconcile.Found[T]
	spec.List = func(ctx context.Context, _ reconcile.ListRequest) ([]reconcile.Found[T], error) {
		onList(ctx)
		return all, nil
	}
	spec.Create = func(_ context.Context, r reconcile.CreateRequest[T]) error {
		all = append(all, reconcile.Found[T]{Object: r.Object, Mark: r.Mark})
		return nil
	}
	spec.Delete = func(context.Context, reconcile.DeleteRequest[T]) error { return reconcile.ErrInUse }
	return reconcile.NewKind(spec)
}

func TestUseByAliasOrdersAndHolds(t *testing.T) {
	ignore := func(context.Context) {}
	r := reconcile.Reconciler{Owner: "shop", Target: reconcile.NewDriver(reconcile.DriverSpec{Name: "test", Kinds: []reconcile.Kind{
		keptInMemory(reconcile.KindSpec[zonedHost]{
			MayUse: []string{"zone"}, Uses: func(h zonedHost) []reconcile.ID { return []reconcile.ID{{Kind: "zone", Key: h.Zone}} },
		}, ignore),
		keptInMemory(reconcile.KindSpec[zone]{Aliases: func(z zone) []string { return []string{z.Number} }}, ignore),
	}})}
	var order []string
	r.Progress = func(e reconcile.Event) {
		if e.Ended {
			order = append(order, e.Step.ID.Kind)
		}
	}
	_, err := r.Sync(t.Context(), []reconcile.Object{zonedHost{"a", "2"}, zone{"tenant", "2"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"zone", "host"}, order)

	plan, err := r.Plan(t.Context(), []reconcile.Object{zonedHost{"a", "2"}})
	require.NoError(t, err)
	assert.Empty(t, plan.Changes(), "the zone is kept")
}

func TestListHearsOfTheDeclaredSubkinds(t *testing.T) {
	var heard [][]string
	hosts := keptInMemory(reconcile.KindSpec[zonedHost]{Subkind: func(h zonedHost) string { return h.Zone }}, func(ctx context.Context) {
		heard = append(heard, reconcile.DeclaredSubkinds(ctx, "host"))
	})
	r := reconcile.Reconciler{Owner: "shop", Target: reconcile.NewDriver(reconcile.DriverSpec{Name: "test", Kinds: []reconcile.Kind{hosts}})}
	_, err := r.Sync(t.Context(), []reconcile.Object{zonedHost{"a", "east"}, reconcile.Retain(zonedHost{"b", "west"}), zonedHost{"c", "east"}})
	require.NoError(t, err)
	require.Greater(t, len(heard), 1)
	for _, subkinds := range heard {
		assert.Equal(t, []string{"east", "west"}, subkinds)
	}

	heard = nil
	_, err = r.PlanDestroy(t.Context())
	require.NoError(t, err)
	_, err = r.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Equal(t, [][]string{{}, nil}, heard)
}

func TestPermissionLiftsAVendorsBlocker(t *testing.T) {
	r := reconcile.Reconciler{Owner: "shop", Target: reconcile.NewDriver(reconcile.DriverSpec{
		Name: "test", Kinds: []reconcile.Kind{keptInMemory(reconcile.KindSpec[zone]{}, func(context.Context) {})},
		Review: func(_ context.Context, request reconcile.ReviewRequest) (reconcile.Review, error) {
			return reconcile.Review{Blockers: []reconcile.Blocker{{ID: request.Changes[0].ID, Reason: "theirs", Permission: reconcile.TakeOver}}}, nil
		},
	})}
	blockers := func(allow reconcile.Permission, object reconcile.Object) int {
		r.Allow = allow
		plan, err := r.Plan(t.Context(), []reconcile.Object{object})
		require.NoError(t, err)
		return len(plan.Blockers())
	}
	z := zone{Name: "z"}
	assert.Equal(t, []int{1, 0, 0}, []int{blockers(reconcile.Downtime, z), blockers(reconcile.TakeOver, z), blockers(0, reconcile.Allow(z, reconcile.TakeOver))})
}
