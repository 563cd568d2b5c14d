package gce_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
)

func Example() {
	sim := gcetest.NewServer()
	defer sim.Close()
	cloud, err := gce.NewClient(sim.Config()) // on Google: gce.ConfigFromEnv()
	if err != nil {
		log.Fatal(err)
	}
	defer cloud.Close()

	desired := []reconcile.Object{
		gce.TargetPool{Name: "shop", Region: "europe-west1", Instances: []gce.Ref{"europe-west1-d/vm-0"}},
		gce.ForwardingRule{Name: "shop", Region: "europe-west1", PortRange: "80", Target: "targetPools/shop"},
	}
	r := reconcile.Reconciler{Target: cloud, Owner: "shop"}
	result, err := r.Sync(context.Background(), desired)
	if err != nil {
		log.Fatal(err)
	}
	rule, _ := reconcile.Observed[gce.ForwardingRule](result, desired[1])
	fmt.Println(rule.IP, "->", rule.Target)
	// Output: 34.64.0.2 -> regions/europe-west1/targetPools/shop
}

// A collection makes one-off calls, with no owner and no plan.
func ExampleClient() {
	sim := gcetest.NewServer()
	defer sim.Close()
	cloud, err := gce.NewClient(sim.Config())
	if err != nil {
		log.Fatal(err)
	}
	defer cloud.Close()

	check, err := cloud.HealthChecks.Create(context.Background(), gce.HealthCheck{Name: "up", Type: gce.CheckHTTPS})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gce.RefTo(check), check.HTTPS.Port, check.CheckInterval)
	// Output: global/healthChecks/up 443 5s
}
