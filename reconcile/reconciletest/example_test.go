package reconciletest_test

import (
	"context"
	"fmt"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

func ExampleTestTarget() {
	start := func() (reconciletest.Device, error) {
		sim := netscalertest.NewServer()
		return reconciletest.Device{
			Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
				config := sim.Config()
				config.Transport.HTTPClient = wire.HTTPClient()
				config.Transport.Logger = wire.Logger()
				return netscaler.NewClient(config)
			},
			Snapshot: sim.Snapshot,
			Shuffle:  sim.ShuffleReplies,
			Settle:   sim.ExpireLogins,
			Close:    sim.Close,
		}, nil
	}

	web := netscaler.Server{Name: "web", IPAddress: "192.0.2.1"}
	drained := netscaler.Server{Name: "web", IPAddress: "192.0.2.1", State: "DISABLED"}
	err := reconciletest.TestTarget(context.Background(), reconciletest.Contract{
		Start:   start,
		Faults:  reconciletest.EveryWrite,
		Secrets: []string{netscalertest.DefaultPassword},
		Scenarios: []reconciletest.Scenario{{
			Name: "a server is disabled",
			Steps: []reconciletest.Step{
				{Desired: []reconcile.Object{web}},
				{Desired: []reconcile.Object{drained}},
			},
		}},
	})
	fmt.Println(err)
	// Output: <nil>
}
