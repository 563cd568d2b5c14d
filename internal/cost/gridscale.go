package cost

import (
	"net/http"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
)

// Gridscale has servers on a network, each with a storage.
var Gridscale = Vendor{Name: "gridscale", start: startGridscale, group: gridscaleGroup}

func startGridscale(wire *http.Client) (*device, error) {
	sim, err := gridscaletest.Start(gridscaletest.Options{RateLimit: gridscaletest.RateLimit{Requests: gridscaletest.Unlimited}})
	if err != nil {
		return nil, err
	}
	config := sim.Config()
	config.Transport.HTTPClient = wire
	client, err := gridscale.NewClient(config)
	return &device{client: client, do: sim.Do, stop: sim.Close}, err
}

func gridscaleGroup(name string, members []member, v version) []reconcile.Object {
	objects := []reconcile.Object{gridscale.Network{Name: name}}
	for _, m := range members {
		storage := gridscale.Storage{Name: m.name(), Capacity: 10 + v.mutable}
		if v.immutable > 0 {
			storage.StorageVariant = gridscale.VariantLocal
		}
		objects = append(objects, storage, gridscale.Server{
			Name: m.name(), Cores: 1, Memory: 1, Power: true,
			Storages: []gridscale.ServerStorage{{Name: m.name()}}, Networks: []gridscale.ServerNetwork{{Name: name}},
		})
	}
	return objects
}
