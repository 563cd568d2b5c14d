package gridscale_test

import (
	"cmp"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// application is a kind that trueup does not have.
type application struct {
	Name    string          `json:"name,omitempty" trueup:"required"`
	Key     string          `json:"key,omitempty" trueup:"key"`
	UUID    string          `json:"object_uuid,omitempty" trueup:"id"`
	Labels  map[string]bool `json:"labels,omitempty" trueup:"merged"`
	Cores   int             `json:"cores,omitempty" wire:"name=setup_cores,range=1-8"`
	Network string          `json:"network_uuid,omitempty" trueup:"immutable,required,ref=network"`
	Licence string          `json:"licence,omitempty" trueup:"createonly,secret"`
}

func (a application) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "application", Key: cmp.Or(a.Key, a.Name)}
}

func TestAddedKindKeepsTheContract(t *testing.T) {
	skipIfShort(t)
	lan, wiki := gridscale.Network{Name: "lan"}, application{Name: "wiki", Cores: 1, Network: "lan", Licence: "licence-0815"}
	larger := wiki
	larger.Cores, larger.Labels = 2, map[string]bool{"prod": true}
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start: func() (reconciletest.Device, error) {
			return contractDeviceWith(gridscaletest.Behavior{}, []gridscale.Kind{{Object: application{}, Path: "/objects/marketplace/applications"}},
				gridscaletest.Kind{Name: "application", Path: "marketplace/applications", Fields: []gridscaletest.Field{
					{Name: "setup_cores", Default: 1.0}, {Name: "licence", WriteOnly: true},
					{Name: "network_uuid", Required: true, Immutable: true, RefersTo: "network"},
				}})
		},
		Scenarios: []reconciletest.Scenario{{Name: "an application", Steps: []reconciletest.Step{{Desired: objects{lan, wiki}}, {Desired: objects{lan, larger}}}}},
		Faults:    reconciletest.EveryWrite,
	}))
}

type withoutUUID struct {
	Name string `json:"name" trueup:"key"`
}

func (w withoutUUID) ObjectID() reconcile.ID { return reconcile.ID{Kind: "bare", Key: w.Name} }

type misspelt struct {
	application
	Size int `json:"size" wire:"sned"`
}

func TestBadKindIsAnError(t *testing.T) {
	for want, kind := range map[string]gridscale.Kind{
		"must be a struct, not <nil>":           {},
		"must be a struct, not *gridscale_test": {Object: (*application)(nil)},
		"object_uuid: must be a string field":   {Object: withoutUUID{}},
		`unknown word "sned"`:                   {Object: misspelt{}},
		"Parent: must name a string field":      {Object: application{}, Parent: "cores"},
		"two kinds have this name":              {Object: gridscale.IP{}},
	} {
		_, err := gridscale.NewClient(gridscale.Config{UserUUID: "user", Token: "a-token", URL: "https://127.0.0.1:1", Kinds: []gridscale.Kind{kind}})
		require.ErrorContains(t, err, want)
		assert.NotPanics(t, func() { gridscale.SchemaWith(kind) })
	}
}

func TestRawCall(t *testing.T) {
	p := newProject(t, gridscaletest.Behavior{Pending: 3})
	var made struct {
		UUID string `json:"object_uuid"`
	}
	require.NoError(t, p.client.Do(t.Context(), http.MethodPost, "/objects/storages", map[string]any{"name": "data", "capacity": 1}, &made))
	var list struct {
		Storages map[string]struct{ Name, Status string }
	}
	require.NoError(t, p.client.Do(t.Context(), http.MethodGet, "/objects/storages?fields=status", nil, &list))
	assert.Equal(t, struct{ Name, Status string }{Status: "active"}, list.Storages[made.UUID], "the write was followed to its end")
	require.ErrorIs(t, p.client.Do(t.Context(), http.MethodDelete, "/objects/storages/none", nil, nil), reconcile.ErrNotFound)
}
