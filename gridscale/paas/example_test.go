package paas_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/gridscale/paas"
	"github.com/trueup/trueup/reconcile"
)

func Example() {
	sim := gridscaletest.NewServer()
	defer sim.Close()
	config := sim.Config() // or gridscale.ConfigFromEnv()
	config.Kinds = paas.Kinds()
	cloud, err := gridscale.NewClient(config)
	if err != nil {
		log.Fatal(err)
	}
	defer cloud.Close()

	db := paas.Service{Name: "db", Flavour: paas.Postgres, Release: "16", PerformanceClass: "standard", Network: "lan"}
	r := reconcile.Reconciler{Target: cloud, Owner: "shop"}
	result, err := r.Sync(context.Background(), []reconcile.Object{gridscale.Network{Name: "lan"}, db})
	if err != nil {
		log.Fatal(err)
	}
	db, _ = reconcile.Observed[paas.Service](result, db)
	fmt.Println(db.Version, db.Endpoints[0].Port, db.Credentials[0].Username)
	// Output: 16.2-gs0 5432 postgres
}

func ExampleService_kubernetes() {
	apps := paas.Service{Name: "apps", Flavour: paas.Kubernetes, Release: "1.31", NodePools: []paas.NodePool{
		{Name: "workers", Count: 3, Cores: 2, Memory: 4, Storage: 30, StorageType: gridscale.StorageInsane},
	}}
	fmt.Println(reconcile.Validate(gridscale.SchemaWith(paas.Kinds()...), []reconcile.Object{apps}))
	// Output: <nil>
}
