package gridscale_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/gridscale/image"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestSoak(t *testing.T) {
	soak.Run(t, soak.Vendor{
		Start: func() (soak.Device, error) { return soakDevice(gridscaletest.Behaviors()["slow"], nil) },
		Desired: func(r *rand.Rand, owner string) objects {
			return append(randomStack(r, owner), randomAreas(t, r, owner)...)
		},
		Refusals: []simulator.Fault{{Status: http.StatusFailedDependency, Body: `{"title":"Failed Dependency"}`}},
	})
}

func soakDevice(behavior gridscaletest.Behavior, clock *simulator.Clock) (soak.Device, error) {
	sim, err := gridscaletest.Start(gridscaletest.Options{
		Options: simulator.Options{Clock: clock}, Behavior: behavior, RateLimit: gridscaletest.RateLimit{Requests: gridscaletest.Unlimited},
	})
	if err != nil {
		return soak.Device{}, err
	}
	return soak.Device{
		Server: sim.Server, Snapshot: sim.Snapshot, SetLag: sim.SetLag, Settle: sim.Settle,
		Connect: func(client *http.Client) (reconcile.Target, error) {
			config := configFor(sim, behavior, client)
			allKinds(&config)
			return gridscale.NewClient(config)
		},
		Foreign: func(r *rand.Rand) {
			sim.Do(http.MethodPost, "/objects/storages", fmt.Sprintf(`{"name":"theirs-%d","capacity":1}`, r.Uint32()))
		},
		Drift: func(r *rand.Rand) {
			edit := soak.Pick(r,
				[]string{"server", "web", http.MethodPatch, "/power", `{"power":false}`},
				[]string{"server", "web", http.MethodPatch, "", `{"name":"renamed"}`},
				[]string{"server", "db", http.MethodDelete, "", ""},
				[]string{"storage", "a", http.MethodPatch, "", `{"capacity":15}`},
				[]string{"loadbalancer", "front", http.MethodDelete, "", ""},
			)
			for _, uuid := range sim.UUIDs(edit[0], soak.Pick(r, soak.Blue, soak.Green)+"-"+edit[1]) {
				sim.Do(edit[2], "/objects/"+edit[0]+"s/"+uuid+edit[3], edit[4])
			}
		},
	}, nil
}

func randomStack(r *rand.Rand, owner string) objects {
	own := func(name string) string { return owner + "-" + name }
	rules := func() gridscale.Rules {
		return gridscale.Rules{V4In: soak.Some(r,
			gridscale.Rule{Order: 1, Action: gridscale.Accept, Protocol: gridscale.TCP, DstPort: "22", SrcCIDR: "192.0.2.1"},
			gridscale.Rule{Order: 2, Action: gridscale.Drop, Protocol: gridscale.UDP},
		)}
	}
	stack := objects{gridscale.SSHKey{Name: "shared", SSHKey: publicKey}, gridscale.Firewall{Name: own("edge"), Rules: rules()}}
	var servers []gridscale.Server
	for _, name := range soak.Some(r, "web", "db") {
		servers = append(servers, gridscale.Server{
			Name: own(name), Cores: 1 + r.IntN(2), Memory: 1, Power: r.IntN(4) > 0, AvailabilityZone: new(soak.Pick(r, "", gridscale.ZoneA)),
			ISOImages: soak.Some(r, gridscale.ServerISOImage{Name: gridscaletest.ISOImageName, BootDevice: new(r.IntN(2) == 0)}),
		})
	}
	// anyServer gives a throwaway server for a part that is to stay unattached.
	anyServer := func() *gridscale.Server {
		if i := r.IntN(len(servers) + 1); i < len(servers) {
			return &servers[i]
		}
		return new(gridscale.Server)
	}
	for _, name := range soak.Some(r, own("a"), own("b")) {
		variant := soak.Pick(r, gridscale.VariantDistributed, gridscale.VariantDistributed, gridscale.VariantLocal)
		storage := gridscale.Storage{Name: name, Capacity: soak.Pick(r, 10, 20), StorageVariant: variant, Labels: map[string]bool{"x": r.IntN(2) == 0}}
		if name == own("a") { // a server takes one local storage
			storage.StorageVariant, storage.Template = "", &gridscale.StorageTemplate{Name: "Debian 12", SSHKeys: []string{"shared"}}
		} else {
			storage.Capacity = 10
		}
		server := anyServer()
		stack, server.Storages = append(stack, storage), append(server.Storages, gridscale.ServerStorage{Name: name})
		if r.IntN(2) == 0 {
			stack = append(stack, gridscale.SnapshotSchedule{Name: name, Storage: name, RunInterval: time.Hour, KeepSnapshots: 1 + r.IntN(2)})
		}
	}
	for _, name := range soak.Some(r, own("lan"), "shared", gridscale.PublicNetwork) {
		nic := gridscale.ServerNetwork{Name: name, Firewall: rules(), FirewallTemplate: soak.Pick(r, "", own("edge"))}
		switch name {
		case own("lan"):
			stack = append(stack, gridscale.Network{Name: name, DHCPActive: new(true), DHCPRange: "10.0.0.0/24", DHCPDNS: new(soak.Pick(r, "", "10.0.0.53"))})
			nic.PinnedIP, nic.L3Security = new(soak.Pick(r, "", "10.0.0.9")), soak.Some(r, "10.0.0.9")
		case "shared":
			stack = append(stack, gridscale.Network{Name: name})
		}
		server := anyServer()
		server.Networks = append(server.Networks, nic)
	}
	backends := soak.Some(r, gridscale.BackendServer{Host: "a.example", Weight: new(r.IntN(2))})
	if r.IntN(2) == 0 {
		stack, backends = append(stack, gridscale.IP{Name: own("ip"), Family: soak.Pick(r, 4, 4, 6)}), append(backends, gridscale.BackendServer{IP: own("ip")})
		anyServer().PublicIPs = ips{{Name: own("ip")}}
	}
	if v6 := own(soak.Pick(r, "v6", "v6", "other")); r.IntN(2) == 0 {
		stack = append(stack, gridscale.IP{Name: own("v4"), Family: 4}, gridscale.IP{Name: v6, Family: 6},
			gridscale.LoadBalancer{Name: own("front"), ListenIPv4: own("v4"), ListenIPv6: v6, Algorithm: gridscale.RoundRobin, BackendServers: backends})
	}
	for _, server := range servers {
		stack = append(stack, server)
	}
	return stack
}

func randomAreas(t *testing.T, r *rand.Rand, owner string) objects {
	t.Helper()
	own := func(name string) string { return owner + "-" + name }
	leaf, db, apps := issue(t, soak.Pick[byte](r, 1, 2)), database(), cluster(pool("a", 1+r.IntN(2), 0))
	leaf.Name, db.Name, db.MaxCores, apps.Name = own("leaf"), own("db"), 1+r.IntN(2), own("apps")
	vault := backedUp(soak.Some(r, daily("a", 1+r.IntN(2)), daily("b", 1))...)
	vault.Name, vault.BackupSchedules = own("vault"), append(vault.BackupSchedules, daily("always", 1))
	return soak.Pick(r,
		objects{leaf, db}, objects{apps, image.ISOImage{Name: own("disc"), SourceURL: soak.Pick(r, "https://a.example/1", "https://a.example/2")}},
		objects{vault, image.Snapshot{Name: own("clean"), Storage: vault.Name}, image.Template{Name: own("golden"), Snapshot: own("clean")}},
	)
}
