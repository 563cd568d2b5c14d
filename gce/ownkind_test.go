package gce_test

import (
	"context"
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// HTTPSCheck is a kind that trueup does not have.
type HTTPSCheck struct {
	_           [0]func()
	Name        string        `json:"name,omitempty" trueup:"key"`
	Description *string       `json:"description,omitempty"`
	RequestPath string        `json:"requestPath,omitempty"`
	Timeout     time.Duration `json:"timeoutSec,omitempty" gce:"range=1-300"`
}

func (c HTTPSCheck) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "httpsHealthCheck", Key: gce.Global.Key("httpsHealthChecks", "", c.Name)}
}

func ExampleKind() {
	sim := gcetest.NewServer()
	defer sim.Close()
	if err := sim.AddKind(gcetest.Kind{Collection: "httpsHealthChecks", Defaults: map[string]any{"timeoutSec": 5}}); err != nil {
		log.Fatal(err)
	}
	config := sim.Config()
	config.Kinds = []gce.Kind{{Object: HTTPSCheck{}, Collection: "httpsHealthChecks"}}
	cloud, err := gce.NewClient(config)
	if err != nil {
		log.Fatal(err)
	}
	defer cloud.Close()

	result, err := reconcile.Reconciler{Target: cloud, Owner: "shop"}.Sync(context.Background(), []reconcile.Object{
		gce.BackendService{Name: "web", HealthChecks: []gce.Ref{"httpsHealthChecks/up"}},
		HTTPSCheck{Name: "up", RequestPath: "/healthz"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range result.Plan().Steps() {
		fmt.Println(step.ID)
	}
	// Output:
	// httpsHealthCheck global/httpsHealthChecks/up
	// backendService global/backendServices/web
}

// ownTarget has no description, so its marks are in the ledger.
type ownTarget struct {
	_         [0]func()
	Name      string  `json:"name,omitempty" trueup:"key"`
	Zone      string  `json:"zone,omitempty" trueup:"key,required"`
	Instance  gce.Ref `json:"instance,omitempty" trueup:"immutable,ref=instance"`
	NatPolicy string  `json:"natPolicy,omitempty" trueup:"immutable"`
}

func (o ownTarget) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "targetInstance", Key: gce.Zonal.Key("targetInstances", o.Zone, o.Name)}
}

func TestAKindOfOnesOwnKeepsThePromises(t *testing.T) {
	skipIfShort(t)
	kinds := []gce.Kind{{Object: ownTarget{}, Collection: "targetInstances", Scopes: gce.Zonal, Mark: gce.InLedger, StandIn: true}}
	target, rule := ownTarget{Name: "t", Zone: zone, Instance: "a"}, with(poolRule, func(r *gce.ForwardingRule) { r.Target = inZone + "targetInstances/t" })
	moved := with(target, func(o *ownTarget) { o.Instance = "b" })
	faults := reconciletest.NoFaults
	if exhaustive() {
		faults = reconciletest.EveryWrite
	}
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Faults: faults,
		Start: func() (reconciletest.Device, error) {
			sim := gcetest.NewServer()
			return deviceOf(sim, kinds), sim.AddKind(gcetest.Kind{
				Collection: "targetInstances", Zonal: true, Fixed: []string{"instance"}, References: map[string][]string{"instance": {"instances"}},
			})
		},
		Scenarios: []reconciletest.Scenario{{Name: "between a rule and a VM", Steps: []reconciletest.Step{
			{Desired: objects{vm("a"), target, poolIP, rule}},
			{Desired: objects{vm("b"), moved, poolIP, rule}, Allow: reconcile.DataLoss, Replaces: ids(moved)},
		}}},
	}))
}

type (
	nameless struct{ ID int }
	misspelt struct {
		Name string `json:"name" trueup:"key" gce:"setr=x"`
	}
)

func (nameless) ObjectID() reconcile.ID { return reconcile.ID{Kind: "nameless"} }
func (misspelt) ObjectID() reconcile.ID { return reconcile.ID{Kind: "misspelt"} }

func TestABadKindIsAnError(t *testing.T) {
	for want, kind := range map[string]gce.Kind{
		"must be a struct":         {},
		"is not a Collection":      {Object: HTTPSCheck{}, Collection: "a/b"},
		"field called name":        {Object: nameless{}, Collection: "things"},
		`unknown word "setr"`:      {Object: misspelt{}, Collection: "things"},
		"its collection already":   {Object: HTTPSCheck{}, Collection: "networks"},
		"needs a field called lab": {Object: HTTPSCheck{}, Collection: "things", Mark: gce.InLabels},
		"its region and its zone":  {Object: HTTPSCheck{}, Collection: "things", Scopes: gce.Zonal},
	} {
		_, err := gce.NewClient(gce.Config{Project: "shop", AccessToken: "token", Kinds: []gce.Kind{kind}})
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, gce.SchemaWith(kind).Err(), want)
	}
}
