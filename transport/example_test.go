package transport_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

// A read outlasts a device that is briefly unavailable.
func ExampleOptions() {
	sim := netscalertest.NewServer()
	defer sim.Close()
	config := sim.Config()
	config.Transport = transport.Options{
		Timeout: 30 * time.Second,
		Retry:   transport.Retry{Attempts: 3, FirstDelay: time.Millisecond},
	}
	adc, err := netscaler.NewClient(config)
	if err != nil {
		log.Fatal(err)
	}
	defer adc.Close()

	list := simulator.Matching(http.MethodGet, "/config/server")
	sim.Inject(simulator.Fault{Match: list, Times: 2, Status: http.StatusServiceUnavailable})
	if _, err := adc.Servers.List(context.Background()); err != nil {
		log.Fatal(err)
	}
	for _, request := range sim.Requests() {
		if list(request) {
			fmt.Println(request.Status)
		}
	}
	// Output:
	// 503
	// 503
	// 200
}

// SaveAlways saves what an earlier run left unsaved, though it has nothing to write.
func ExampleSave() {
	sim := netscalertest.NewServer()
	defer sim.Close()
	desired := []reconcile.Object{netscaler.Server{Name: "web1", IPAddress: "192.0.2.1"}}

	for _, save := range []transport.Save{transport.SaveNever, transport.SaveAfterWrite, transport.SaveAlways} {
		config := sim.Config()
		config.Save = save
		adc, err := netscaler.NewClient(config)
		if err != nil {
			log.Fatal(err)
		}
		result, err := reconcile.Reconciler{Target: adc, Owner: "shop"}.Sync(context.Background(), desired)
		if err != nil {
			log.Fatal(err)
		}
		adc.Close()
		fmt.Printf("changes: %d, saved: %t\n", len(result.Done()), sim.Saved())
	}
	// Output:
	// changes: 1, saved: false
	// changes: 0, saved: false
	// changes: 0, saved: true
}
