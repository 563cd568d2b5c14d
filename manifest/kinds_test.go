package manifest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// A kind of Config.Kinds is made from a prototype, as these are.
func TestKindsFromPrototypes(t *testing.T) {
	spec := reconcile.KindSpec[reconcile.Object]{
		List: func(context.Context, reconcile.ListRequest) ([]reconcile.Found[reconcile.Object], error) {
			return nil, nil
		},
		Create: func(context.Context, reconcile.CreateRequest[reconcile.Object]) error { return nil },
		Update: func(context.Context, reconcile.UpdateRequest[reconcile.Object]) error { return nil },
		Delete: func(context.Context, reconcile.DeleteRequest[reconcile.Object]) error { return nil },
	}
	target := reconcile.NewDriver(reconcile.DriverSpec{
		Name: "acme", Kinds: []reconcile.Kind{reconcile.NewKindFor(Host{}, spec), reconcile.NewKindFor(Pool{}, spec)},
	})
	var text strings.Builder
	omissions, err := manifest.Export(&text, target, "shop", cleanObjects())
	require.NoError(t, err)
	assert.Empty(t, omissions)
	m, err := manifest.Decoder{Targets: []reconcile.Target{target}}.Decode(source("m", text.String()))
	require.NoError(t, err)
	assert.Equal(t, cleanObjects(), m.Objects)
}
