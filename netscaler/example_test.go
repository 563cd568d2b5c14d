package netscaler_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

func Example() {
	sim := netscalertest.NewServer()
	defer sim.Close()
	adc, err := netscaler.NewClient(sim.Config()) // on hardware: netscaler.ConfigFromEnv()
	if err != nil {
		log.Fatal(err)
	}
	defer adc.Close()

	desired := []reconcile.Object{
		netscaler.Server{Name: "web1", IPAddress: "192.0.2.1"},
		netscaler.ServiceGroup{Name: "shop", ServiceType: "HTTP",
			Members: []netscaler.Member{{Server: "web1", Port: 80}}},
	}
	r := reconcile.Reconciler{Target: adc, Owner: "shop", ResetUnlisted: true, GuardOutages: true}
	for range 2 {
		result, err := r.Sync(context.Background(), desired)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(result.Plan())
	}
	// Output:
	// + create server web1
	//     + ipaddress: 192.0.2.1
	//
	// + create servicegroup shop
	//     + servicetype: HTTP
	//     + members[web1:80]: {server: web1, port: 80}
	//
	// Plan: 2 to create.
	// No changes.
}

// One-off calls need no owner and no plan. They do not save.
func ExampleClient() {
	sim := netscalertest.NewServer()
	defer sim.Close()
	adc, err := netscaler.NewClient(sim.Config())
	if err != nil {
		log.Fatal(err)
	}
	defer adc.Close()
	ctx := context.Background()

	monitor, err := adc.LBMonitors.Create(ctx, netscaler.LBMonitor{Name: "up", Type: netscaler.MonitorHTTP})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(monitor.HTTPRequest, "every", monitor.Interval)

	_, err = adc.Servers.Get(ctx, netscaler.Server{Name: "web1"})
	fmt.Println(errors.Is(err, reconcile.ErrNotFound))

	if err := adc.Save(ctx); err != nil {
		log.Fatal(err)
	}
	// Output:
	// HEAD / every 5s
	// true
}

func ExampleCertificateChain() {
	issuer := testcert.NewCA("Example CA")
	leaf := issuer.Issue("shop.example.com")
	fullChain, key := leaf.Cert+issuer.Cert, leaf.Key

	chain, err := netscaler.CertificateChain("shop", fullChain, key)
	if err != nil {
		log.Fatal(err)
	}
	first := chain[0].(netscaler.SSLCertKey)
	fmt.Println(len(chain), first.Name, first.LinkCertKeyName == chain[1].ObjectID().Key)
	// Output: 2 shop true
}
