package gcetest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
)

func routes() *kind {
	return &kind{
		levels: global,
		output: "nextHopNetwork nextHopPeering routeType warnings",
		references: []reference{
			{path: "network", to: "networks"},
			{path: "nextHopGateway", to: "gateways"},
			{path: "nextHopIlb", to: "forwardingRules", opaque: regexp.MustCompile(`^[0-9a-f.:]+$`)},
			{path: "nextHopVpnTunnel", to: "vpnTunnels"},
		},
		defaults: doc{"priority": 1000.0, "description": ""},
		prepare: func(c *call, body doc) {
			c.require(body, "network")
			_, err := netip.ParsePrefix(text(body, "destRange"))
			c.check(err == nil, "destRange", body["destRange"], "Must be a CIDR address range.")
			c.between(body, "priority", 0, 65535)
			c.check(count(body, "nextHopGateway", "nextHopIlb", "nextHopInstance", "nextHopIp", "nextHopVpnTunnel") == 1, "nextHopGateway", "", "Exactly one next hop must be specified.")
			if has(body, "nextHopInstance") { // it is looked up, but may be deleted afterwards
				vm, _ := c.read(reference{path: "nextHopInstance", to: "instances"}, body["nextHopInstance"])
				c.need(vm)
				body["nextHopInstance"] = vm.link()
			}
		},
	}
}

// addDefaultRoute gives a new network its way to the internet.
func addDefaultRoute(c *call) {
	sum := sha256.Sum256([]byte(c.target.path()))
	r := c.target.sibling("routes", fmt.Sprintf("default-route-%x", sum[:8]))
	if c.get(r) != nil || c.request.Method == http.MethodPatch {
		return
	}
	o := c.add(r)
	o.builtIn = true
	c.save(o, doc{
		"name": r.name, "description": "Default route to the Internet.", "network": c.target.link(), "destRange": "0.0.0.0/0",
		"priority": 1000.0, "nextHopGateway": c.target.sibling("gateways", "default-internet-gateway").link(),
	})
}

func routers() *kind {
	references := []reference{{path: "network", to: "networks"}, {path: "bgpPeers.routerApplianceInstance", to: "instances", local: true}}
	for _, path := range []string{"nats.natIps", "nats.drainNatIps", "nats.rules.action.sourceNatActiveIps", "nats.rules.action.sourceNatDrainIps"} {
		references = append(references, reference{path: path, to: "addresses", local: true})
	}
	for _, path := range []string{"nats.subnetworks.name", "nats.nat64Subnetworks.name", "interfaces.subnetwork"} {
		references = append(references, reference{path: path, to: "subnetworks", local: true})
	}
	return &kind{
		levels:     "regions",
		fixed:      "network encryptedInterconnectRouter nccGateway",
		references: references,
		defaults:   doc{"encryptedInterconnectRouter": false, "description": ""},
		prepare:    prepareRouter,
		methods:    map[string]method{"patch": patch(), "update": put()},
	}
}

func prepareRouter(c *call, body doc) {
	c.check(count(body, "network", "nccGateway") == 1, "network", "", "A network must be specified.")
	if bgp := child(body, "bgp"); bgp != nil {
		fill(bgp, doc{"advertiseMode": "DEFAULT", "keepaliveInterval": 20.0})
	}
	for _, key := range children(body, "md5AuthenticationKeys") {
		delete(key, "key")
	}
	c.unique(children(body, "nats"), "name")
	for _, gateway := range children(body, "nats") {
		c.checkName("nats.name", text(gateway, "name"))
		c.require(gateway, "sourceSubnetworkIpRangesToNat")
		fill(gateway, doc{"type": "PUBLIC", "endpointTypes": []any{"ENDPOINT_TYPE_VM"}, "enableEndpointIndependentMapping": false})
		c.check(gateway["type"] != "PUBLIC" || has(gateway, "natIpAllocateOption"), "nats.natIpAllocateOption", "", "It is required for a public NAT.")
		c.check((gateway["natIpAllocateOption"] == "MANUAL_ONLY") == has(gateway, "natIps"), "nats.natIps", "", "They must be specified exactly with MANUAL_ONLY.")
		for _, link := range texts(gateway, "natIps") {
			if r, _ := c.parse(link); c.get(r) != nil {
				l := c.get(r).leases[0]
				if len(c.tenants(l)) > 0 || slices.ContainsFunc(c.usersIn(r, "routers"), func(user ref) bool { return user != c.target }) {
					c.fail(ipInUse(l, "nats.natIps"))
				}
			}
		}
		for _, old := range children(c.old(), "nats") {
			c.check(old["name"] != gateway["name"] || old["type"] == gateway["type"] && sameSets(old["endpointTypes"], gateway["endpointTypes"]),
				"nats.type", gateway["type"], "The type and the endpoint types of a NAT cannot be changed.")
		}
	}
}
