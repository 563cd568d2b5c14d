// Quickstart keeps a load-balanced service true to its description while its
// backends come and go, and prints each plan.
//
// It runs on a simulated NetScaler. With -real it runs on the appliance that
// NS_URL, NS_LOGIN and NS_PASSWORD name. Either way it ends by removing what it made.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

// shop describes the service: all that should exist, in any order.
func shop(backends ...string) []reconcile.Object {
	group := netscaler.ServiceGroup{
		Name: "shop", ServiceType: "HTTP",
		Monitors: []netscaler.MonitorBinding{{Name: "shop-up"}},
	}
	var desired []reconcile.Object
	for _, address := range backends {
		desired = append(desired, netscaler.Server{Name: address, IPAddress: address})
		group.Members = append(group.Members, netscaler.Member{Server: address, Port: 80})
	}
	return append(desired,
		group,
		netscaler.LBMonitor{Name: "shop-up", Type: "HTTP", Interval: 10 * time.Second},
		netscaler.LBVServer{
			Name: "shop", ServiceType: "HTTP", IPv46: "198.51.100.10", Port: 80,
			ServiceGroups: []netscaler.ServiceGroupBinding{{Name: "shop"}},
		},
	)
}

func main() {
	onAppliance := flag.Bool("real", false, "use the appliance at NS_URL, not a simulator")
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background(), os.Stdout, *onAppliance); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, onAppliance bool) (err error) {
	config := netscaler.ConfigFromEnv()
	if !onAppliance {
		sim := netscalertest.NewServer()
		defer sim.Close()
		config = sim.Config()
	}
	adc, err := netscaler.NewClient(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, adc.Close()) }()

	r := reconcile.Reconciler{Target: adc, Owner: "quickstart", ResetUnlisted: true, GuardOutages: true}
	for _, step := range []struct {
		title    string
		backends []string
	}{
		{"Three backends", []string{"192.0.2.1", "192.0.2.2", "192.0.2.3"}},
		{"The same again", []string{"192.0.2.1", "192.0.2.2", "192.0.2.3"}},
		{"The middle one leaves", []string{"192.0.2.1", "192.0.2.3"}},
		{"It comes back", []string{"192.0.2.1", "192.0.2.2", "192.0.2.3"}},
		{"All three leave", nil},
	} {
		if len(step.backends) == 0 {
			r.Allow = reconcile.Downtime // without it, a plan that leaves nothing serving is blocked
		}
		plan, err := r.Plan(ctx, shop(step.backends...))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "== %s\n\n%s\n", step.title, plan)
		if _, err := r.Apply(ctx, plan); err != nil {
			return err
		}
	}

	plan, err := r.PlanDestroy(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "== Clearing up\n\n%s", plan)
	_, err = r.Apply(ctx, plan)
	return err
}
