package gridscale_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryKindIsCreatedAndDestroyed(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		p.sync(shop()...)
		require.Empty(t, p.sync(shop()...))

		p.Allow = anyRisk
		plan, err := p.PlanDestroy(t.Context())
		require.NoError(t, err)
		_, err = p.Apply(t.Context(), plan)
		require.NoError(t, err)
		require.Empty(t, p.Snapshot())
	})
}
