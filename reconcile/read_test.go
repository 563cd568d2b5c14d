package reconcile_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestReadAllTellsOwnersAndContributors(t *testing.T) {
	b := newBalancer()
	bare, nodes := web("a")
	converge(t, b.as("shop"), nodes[0], farm{Name: bare.Name})
	converge(t, b.as("team"), reconcile.Contribute(bare))
	b.byHand(t, farm{Name: "zoo"})

	r := b.as("anyone")
	kinds := r.Target.Driver().Kinds()
	farms := kinds[slices.IndexFunc(kinds, func(k reconcile.Kind) bool { return k.Name() == "farm" })]
	all, err := r.ReadAll(t.Context(), farms)
	require.NoError(t, err)
	require.Len(t, all, 2)
	assert.Equal(t, b.farm("web"), all[0].Object)
	assert.Equal(t, []string{"shop"}, all[0].Owners)
	assert.Equal(t, []string{"team"}, all[0].Contributors)
	assert.Empty(t, all[1].Owners)

	assert.False(t, farms.HasSuccessors())
	assert.Zero(t, farms.DeleteRisk(all[0].Object))
	_, err = r.ReadAll(t.Context(), reconcile.Kind{})
	assert.ErrorIs(t, err, reconcile.ErrInvalid)
}
