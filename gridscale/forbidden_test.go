package gridscale_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/image"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// An account that could run the built-in kinds alone can do the same with all kinds.
func TestKindsThatMayNotBeReadStopNoOtherWork(t *testing.T) {
	p := likeliest(t, allKinds)
	p.Owner = "others"
	p.sync(issue(t, 1), database(), disk("theirs"), image.Snapshot{Name: "clean", Storage: "theirs"})
	theirs := p.Snapshot()
	forbidAreas(p)

	p.Owner, p.Allow = "shop", anyRisk
	p.sync(shop()...)
	p.sync(serving(gridscale.ForwardingRule{CertificateUUID: p.uuid("certificate", "shop")}, disk("spare"))...)
	assert.Empty(t, p.UUIDs("network", "lan"))
	assert.Empty(t, p.UUIDs("storage", "data"))
	_, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)

	_, err = p.try(database())
	require.ErrorIs(t, err, reconcile.ErrForbidden)

	plan, err := p.PlanDestroy(t.Context())
	require.NoError(t, err)
	_, err = p.Apply(t.Context(), plan)
	require.NoError(t, err)
	assert.Equal(t, theirs, p.Snapshot())
}

func TestWhatAnUnreadableKindUsesIsKept(t *testing.T) {
	p := likeliest(t, allKinds)
	db := database()
	db.Network = "lan"
	p.sync(gridscale.Network{Name: "lan"}, disk("data"))
	p.Owner = "others"
	p.sync(db, image.Snapshot{Name: "clean", Storage: "data"})
	forbidAreas(p)

	p.Owner, p.Allow = "shop", anyRisk
	plan, err := p.PlanDestroy(t.Context())
	require.NoError(t, err)
	assert.Empty(t, plan.Changes())
	assert.Contains(t, plan.String(), `used by paas_service "db"`)
	assert.Contains(t, plan.String(), `used by snapshot "clean"`)
}

func forbidAreas(p *project) {
	for _, path := range []string{"/objects/certificates", "/objects/paas/", "/snapshots", "/backup_schedules"} {
		p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet, path), Times: -1, Status: http.StatusForbidden, Body: `{"title":"Forbidden"}`})
	}
}
