package reconcile_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// deferredGadgets has one gadget, which is nobody's, and counts the calls for its spec.
func deferredGadgets(calls *int, edit func(*reconcile.KindSpec[reconcile.Object])) reconcile.Kind {
	return reconcile.NewDeferredKind(gadget{}, func() reconcile.KindSpec[reconcile.Object] {
		*calls++
		spec := reconcile.KindSpec[reconcile.Object]{
			Marks: reconcile.MarkNowhere,
			List: func(context.Context, reconcile.ListRequest) ([]reconcile.Found[reconcile.Object], error) {
				return []reconcile.Found[reconcile.Object]{{Object: gadget{Name: "g"}}}, nil
			},
			Create: func(context.Context, reconcile.CreateRequest[reconcile.Object]) error { return errRefused },
		}
		edit(&spec)
		return spec
	})
}

func TestADeferredKindIsMadeOnceARunNeedsIt(t *testing.T) {
	var calls int
	r := newDevice().with(deferredGadgets(&calls, func(*reconcile.KindSpec[reconcile.Object]) {}))
	require.NoError(t, r.Target.Driver().Err())
	mustSync(t, r, host{Name: "web"})
	assert.Zero(t, calls)

	for range 2 {
		assert.Empty(t, mustSync(t, r, host{Name: "web"}, gadget{Name: "g"}).Changes())
	}
	assert.Equal(t, 1, calls)
}

func TestAFaultInADeferredKindFailsTheRunsThatUseIt(t *testing.T) {
	for want, edit := range map[string]func(*reconcile.KindSpec[reconcile.Object]){
		errRefused.Error(): func(s *reconcile.KindSpec[reconcile.Object]) {
			*s = reconcile.KindSpec[reconcile.Object]{Err: errRefused}
		},
		"needs a Create function": func(s *reconcile.KindSpec[reconcile.Object]) { s.Create = nil },
		"needs a List function":   func(s *reconcile.KindSpec[reconcile.Object]) { s.List = nil },
	} {
		kind := deferredGadgets(new(int), edit)
		r := newDevice().with(kind)
		mustSync(t, r, host{Name: "web"})
		_, err := r.Plan(t.Context(), objects{gadget{Name: "g"}})
		require.ErrorContains(t, err, want)
		assert.ErrorContains(t, kind.Err(), want)
	}
	assert.ErrorContains(t, newDevice().with(reconcile.NewDeferredKind(nil, nil)).Target.Driver().Err(), "needs a struct")
}
