package gridscale_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
)

func Example() {
	sim := gridscaletest.NewServer()
	defer sim.Close()
	cloud, err := gridscale.NewClient(sim.Config()) // or gridscale.ConfigFromEnv()
	if err != nil {
		log.Fatal(err)
	}
	defer cloud.Close()

	address := gridscale.IP{Name: "web", Family: 4}
	r := reconcile.Reconciler{Target: cloud, Owner: "shop"}
	result, err := r.Sync(context.Background(), []reconcile.Object{
		address,
		gridscale.SSHKey{Name: "deploy", SSHKey: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 deploy"},
		gridscale.Storage{Name: "root", Capacity: 20, Template: &gridscale.StorageTemplate{
			Name: "Debian 12", SSHKeys: []string{"deploy"},
		}},
		gridscale.Server{
			Name: "web", Cores: 2, Memory: 4, Power: true,
			Storages:  []gridscale.ServerStorage{{Name: "root"}},
			Networks:  []gridscale.ServerNetwork{{Name: gridscale.PublicNetwork}},
			PublicIPs: []gridscale.ServerIP{{Name: "web"}},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	address, _ = reconcile.Observed[gridscale.IP](result, address)
	fmt.Print(result, address.IP)
	// Output:
	// Applied: 4 done, 0 failed, 0 not started.
	// 198.18.0.1
}

func ExampleClient() {
	sim := gridscaletest.NewServer()
	defer sim.Close()
	cloud, err := gridscale.NewClient(sim.Config())
	if err != nil {
		log.Fatal(err)
	}
	defer cloud.Close()

	template, err := cloud.Templates.Get(context.Background(), gridscale.Template{Name: "Debian 12"})
	fmt.Println(template.Distro, template.Capacity, err)
	// Output: Debian 3 <nil>
}
