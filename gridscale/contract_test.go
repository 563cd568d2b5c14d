package gridscale_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// configFor stops servers for as much as the behaviour demands.
func configFor(sim *gridscaletest.Server, behavior gridscaletest.Behavior, client *http.Client) gridscale.Config {
	config := sim.Config()
	config.Transport.HTTPClient, config.DisableHotplug = client, behavior.ColdDetach
	return config
}

func contractDevice(behavior gridscaletest.Behavior) (reconciletest.Device, error) {
	return contractDeviceWith(behavior, nil)
}

func contractDeviceWith(behavior gridscaletest.Behavior, kinds []gridscale.Kind, taught ...gridscaletest.Kind) (reconciletest.Device, error) {
	sim, err := unlimited(behavior)
	if err != nil {
		return reconciletest.Device{}, err
	}
	for _, kind := range taught {
		if err := sim.AddKind(kind); err != nil {
			return reconciletest.Device{}, err
		}
	}
	do := func(method, path, body string) error {
		if status, reply := sim.Do(method, "/objects/"+path, body); status >= 300 {
			return fmt.Errorf("%s %s: %s", method, path, reply)
		}
		return nil
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := configFor(sim, behavior, wire.HTTPClient())
			config.Transport.Logger, config.Kinds = wire.Logger(), kinds
			return gridscale.NewClient(config)
		},
		Snapshot: sim.Snapshot, Writes: func() int { return len(sim.Writes()) }, Shuffle: sim.ShuffleReplies, Settle: sim.Settle, Close: sim.Close,
		Foreign: func() error {
			return do(http.MethodPost, "storages", `{"name":"theirs","capacity":1,"labels":["theirs"]}`)
		},
		Tamper: func(id reconcile.ID) (string, error) {
			uuids := sim.UUIDs(id.Kind, id.Key)
			collection := cmp.Or(map[string]string{"application": "marketplace/applications", "paas_service": "paas/services"}[id.Kind], id.Kind+"s")
			if len(uuids) != 1 || slices.Contains([]string{"snapshot_schedule", "snapshot", "certificate"}, id.Kind) || behavior.ExtraKeys == gridscaletest.RefuseExtraKeys {
				return "", nil
			}
			return "unmodelled", do(http.MethodPatch, collection+"/"+uuids[0], `{"future_setting":"unmodelled"}`)
		},
	}, nil
}

func scenarios() []reconciletest.Scenario {
	step := func(desired ...reconcile.Object) reconciletest.Step {
		return reconciletest.Step{Desired: desired, Allow: anyRisk}
	}
	replacing := func(s reconciletest.Step, replaced ...reconcile.Object) reconciletest.Step {
		for _, object := range replaced {
			s.Replaces = append(s.Replaces, object.ObjectID())
		}
		return s
	}
	server := func(cores int, edit func(*gridscale.Server)) gridscale.Server {
		s := web()
		s.Cores = cores
		edit(&s)
		return s
	}
	key, root := gridscale.SSHKey{Name: "deploy", SSHKey: publicKey}, fromTemplate("root", gridscale.StorageTemplate{Name: "Debian 12", SSHKeys: []string{"deploy"}})
	grown, local := root, gridscale.Storage{Name: "data", Capacity: 10, StorageVariant: gridscale.VariantLocal}
	grown.Capacity, grown.StorageType, grown.Labels = 20, gridscale.StorageHigh, map[string]bool{"a": true, "b": true}
	schedule := gridscale.SnapshotSchedule{Name: "daily", Storage: "data", RunInterval: 24 * time.Hour, KeepSnapshots: 1}
	hourly := schedule
	hourly.RunInterval = time.Hour
	rules := gridscale.Rules{V4In: []gridscale.Rule{{Order: 1, Action: "accept", Protocol: "tcp", DstPort: "22"}, {Order: 2, Action: "drop", Protocol: "udp"}}}
	lan, v6 := gridscale.Network{Name: "lan", DHCPActive: new(true), DHCPRange: "10.0.0.0/24"}, gridscale.IP{Name: "address", Family: 6}
	withAddress := server(1, func(s *gridscale.Server) { s.PublicIPs = ips{{Name: "address"}} })
	backends := []gridscale.BackendServer{{IP: "v4", Weight: new(5)}, {Host: "a.example"}}

	return []reconciletest.Scenario{
		{Name: "a key and a storage", Steps: []reconciletest.Step{
			step(key, root), step(gridscale.SSHKey{Name: "deploy", SSHKey: publicKey + "2"}, grown),
		}},
		{Name: "a storage is replaced under its schedule", Steps: []reconciletest.Step{
			step(disk("data"), schedule), step(disk("data"), hourly), replacing(step(local, hourly), local, hourly),
		}},
		{Name: "a server changes its disks", Steps: []reconciletest.Step{
			step(disk("b"), server(1, func(s *gridscale.Server) { s.Storages, s.UserData = storages{{Name: "b"}}, new(userData) })),
			step(disk("a"), server(2, func(s *gridscale.Server) {
				s.Storages, s.ISOImages = storages{{Name: "a"}}, []gridscale.ServerISOImage{{Name: gridscaletest.ISOImageName, BootDevice: new(false)}}
			})),
		}},
		{Name: "a server changes its interfaces", Steps: []reconciletest.Step{
			step(lan, gridscale.Firewall{Name: "edge", Rules: rules}, server(1, func(s *gridscale.Server) {
				s.Networks = nics{{Name: gridscale.PublicNetwork, FirewallTemplate: "edge"}, {Name: "lan", PinnedIP: new("10.0.0.9")}}
			})),
			step(lan, server(1, func(s *gridscale.Server) {
				s.Networks = nics{{Name: "lan", Firewall: rules}, {Name: gridscale.PublicNetwork}}
			})),
		}},
		{Name: "an address is replaced under its server", Steps: []reconciletest.Step{
			step(gridscale.IP{Name: "address", Family: 4}, withAddress), replacing(step(v6, withAddress), v6),
		}},
		{Name: "a network and a firewall change", Steps: []reconciletest.Step{
			step(gridscale.Network{Name: "lan", DHCPReservedSubnet: []string{"10.0.0.8/30", "10.0.0.4/30"}}, gridscale.Firewall{Name: "edge"}),
			step(lan, gridscale.Firewall{Name: "edge", Rules: rules}),
		}},
		{Name: "a load balancer", Steps: []reconciletest.Step{
			step(balanced("v6")...), step(balanced("v6", backends...)...), replacing(step(balanced("other", backends...)...), gridscale.LoadBalancer{Name: "front"}),
		}},
		{Name: "adoption and sharing", Leaves: []string{"storage/data"}, Steps: []reconciletest.Step{
			{Desired: objects{disk("data")}, Before: func(ctx context.Context, target reconcile.Target) error {
				_, err := reconcile.NewCollection[gridscale.Storage](target).Create(ctx, disk("data"))
				return err
			}},
			{Desired: objects{disk("data")}, Owner: "green", Partial: true},
		}},
	}
}

func TestContract(t *testing.T) {
	for name, behavior := range gridscaletest.Behaviors() {
		if testing.Short() && name != "slow" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			faults := reconciletest.NoFaults
			if name == "likeliest" {
				faults = reconciletest.EveryWrite
			}
			chosen := scenarios()
			if testing.Short() {
				chosen = chosen[:3]
			}
			require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
				Start:     func() (reconciletest.Device, error) { return contractDevice(behavior) },
				Scenarios: chosen, Faults: faults, Secrets: []string{gridscaletest.DefaultToken, gridscaletest.ConsoleTokenPrefix},
				Follows: []string{"network.dhcp_gateway", "network.dhcp_dns"}, // the range implies them
			}))
		})
	}
}
