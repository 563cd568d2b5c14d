package simulator_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// The device creates a server, but its reply is lost. The run looks, and does not
// create it again.
func ExampleServer_Inject() {
	sim := netscalertest.NewServer()
	defer sim.Close()
	adc, err := netscaler.NewClient(sim.Config())
	if err != nil {
		log.Fatal(err)
	}
	defer adc.Close()

	create := simulator.Matching(http.MethodPost, "web1")
	sim.Inject(simulator.Fault{Match: create, After: true})
	result, err := reconcile.Reconciler{Target: adc, Owner: "shop"}.Sync(context.Background(), []reconcile.Object{
		netscaler.Server{Name: "web1", IPAddress: "192.0.2.1"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result)
	for _, request := range sim.Writes() {
		if create(request) {
			fmt.Println(request, "got status", request.Status)
		}
	}
	// Output:
	// Applied: 1 done, 0 failed, 0 not started.
	// POST /nitro/v1/config/server got status 0
}

// Any handler gains the log, latency and faults.
func ExampleStart() {
	handler := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") })
	sim, err := simulator.Start(simulator.Device{Handler: handler}, simulator.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer sim.Close()

	sim.Inject(simulator.Fault{Skip: 1, Status: http.StatusTooManyRequests})
	for range 3 {
		reply, err := http.Get(sim.URL + "/routes")
		if err != nil {
			log.Fatal(err)
		}
		reply.Body.Close()
	}
	for _, request := range sim.Requests() {
		fmt.Println(request, request.Status)
	}
	// Output:
	// GET /routes 200
	// GET /routes 429
	// GET /routes 200
}
