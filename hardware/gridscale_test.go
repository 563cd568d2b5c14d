package hardware

import (
	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/transport"
)

func connectGridscale(adjust func(*transport.Options)) (client, error) {
	config := gridscale.ConfigFromEnv()
	adjust(&config.Transport)
	return gridscale.NewClient(config)
}

func gridscaleProbes(prefix string) []probe {
	name := prefix + "a"
	network := gridscale.Network{Name: name}
	dhcp := func(dns string) objects {
		return objects{gridscale.Network{Name: name, DHCPActive: new(true), DHCPRange: "192.168.201.0/24", DHCPDNS: &dns}}
	}
	rules := gridscale.Rules{V4In: []gridscale.Rule{{Action: "accept", Protocol: "tcp", DstPort: "443", SrcCIDR: "192.0.2.1", Comment: "web"}}}
	firewall := gridscale.Firewall{Name: name, Rules: rules}
	// The server is never switched on.
	server := func(nic gridscale.ServerNetwork) objects {
		return objects{network, firewall, gridscale.Server{Name: name, Cores: 1, Memory: 1, Networks: []gridscale.ServerNetwork{nic}}}
	}
	return []probe{
		converges("labels can hold the mark, beside the user's own, even for a name of 64 characters",
			objects{gridscale.Network{Name: (prefix + "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef")[:64], Labels: map[string]bool{"env-test": true}}}),
		converges("null clears a network's DNS server", dhcp("192.168.201.53"), dhcp("")),
		converges("firewall rules read back with the same meaning", objects{firewall}),
		converges("an interface's own rules and its template can each be cleared",
			server(gridscale.ServerNetwork{Name: name, Firewall: rules}),
			server(gridscale.ServerNetwork{Name: name, FirewallTemplate: name}),
			server(gridscale.ServerNetwork{Name: name})),
		converges("a storage grows in place", objects{gridscale.Storage{Name: name, Capacity: 1}}, objects{gridscale.Storage{Name: name, Capacity: 2}}),
		answers("an unknown UUID is not found", nil, getting(gridscale.Network{Name: name, UUID: "00000000-0000-4000-8000-00000000dead"}), reconcile.ErrNotFound),
		tolerate(answers("deleting a network in use is refused with a status that means in use", server(gridscale.ServerNetwork{Name: name}), deleting(network), reconcile.ErrInUse)),
	}
}

func gridscaleScenario(prefix string) []reconciletest.Step {
	firewall := func(port string) gridscale.Firewall {
		return gridscale.Firewall{Name: prefix + "web", Rules: gridscale.Rules{V4In: []gridscale.Rule{{Action: "accept", Protocol: "tcp", DstPort: port}}}}
	}
	return []reconciletest.Step{
		{Desired: objects{firewall("80"), gridscale.Network{Name: prefix + "net"}}},
		{Desired: objects{firewall("443"), gridscale.Network{Name: prefix + "net", L2Security: new(true)}}},
	}
}
