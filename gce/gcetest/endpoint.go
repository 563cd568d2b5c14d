package gcetest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// endpointsKey holds a group's endpoints in its body. No reply shows it.
const endpointsKey = "endpoints"

func networkEndpointGroups() *kind {
	return &kind{
		levels:     "global regions zones",
		output:     "size " + endpointsKey,
		references: []reference{{path: "network", to: "networks"}, {path: "subnetwork", to: "subnetworks", local: true}},
		defaults:   doc{"networkEndpointType": "GCE_VM_IP_PORT"},
		prepare:    prepareEndpointGroup,
		show: func(_ *cloud, _ *object, reply doc) {
			reply["size"] = len(list(reply, endpointsKey))
			delete(reply, endpointsKey)
		},
		reads: map[string]func(*call) doc{"listNetworkEndpoints": (*call).listEndpoints},
		methods: map[string]method{
			"attachNetworkEndpoints": edit(func(c *call, next doc) {
				c.require(c.input, "networkEndpoints")
				for _, endpoint := range children(clone(c.input), "networkEndpoints") {
					c.completeEndpoint(next, endpoint)
					next[endpointsKey] = append(list(next, endpointsKey), endpoint)
				}
			}),
			"detachNetworkEndpoints": edit(func(c *call, next doc) {
				c.require(c.input, "networkEndpoints")
				for _, endpoint := range children(c.input, "networkEndpoints") {
					all := children(next, endpointsKey)
					at := slices.IndexFunc(all, func(had doc) bool { return endpointName(had) == endpointName(endpoint) })
					if c.check(at >= 0, "networkEndpoints", endpointName(endpoint), "The endpoint is not in the group.") {
						next[endpointsKey] = toList(slices.Delete(all, at, at+1))
					}
				}
			}),
		},
	}
}

func endpointName(endpoint doc) string {
	return fmt.Sprint(text(endpoint, "fqdn"), text(endpoint, "ipAddress"), text(endpoint, "ipv6Address"), ":", number(endpoint, "port"))
}

func prepareEndpointGroup(c *call, body doc) {
	c.oneOf(body, "networkEndpointType", map[string]string{
		global:    "INTERNET_FQDN_PORT INTERNET_IP_PORT",
		"regions": "SERVERLESS PRIVATE_SERVICE_CONNECT INTERNET_FQDN_PORT INTERNET_IP_PORT GCE_VM_IP_PORTMAP",
		"zones":   "GCE_VM_IP GCE_VM_IP_PORT NON_GCP_PRIVATE_IP_PORT",
	}[level(c.target.scope)])
	c.between(body, "defaultPort", 1, 65535)
	c.check((body["networkEndpointType"] == "SERVERLESS") == (count(body, "cloudRun", "appEngine", "cloudFunction") == 1),
		"networkEndpointType", body["networkEndpointType"], "A serverless group needs exactly one service, and no other takes one.")
	if strings.HasPrefix(text(body, "networkEndpointType"), "GCE_VM_IP") {
		c.defaultSubnetwork(body)
	}
	endpoints := children(body, endpointsKey)
	slices.SortFunc(endpoints, func(a, b doc) int { return cmp.Compare(endpointName(a), endpointName(b)) })
	for i := 1; i < len(endpoints); i++ {
		c.check(endpointName(endpoints[i-1]) != endpointName(endpoints[i]), "networkEndpoints", endpointName(endpoints[i]), "The endpoint is in the group already.")
	}
	c.check(c.target.scope != global || len(endpoints) <= 1, "networkEndpoints", "", "A global group can have only one endpoint.")
	body[endpointsKey] = toList(endpoints)
}

func (c *call) completeEndpoint(group, endpoint doc) {
	sort := text(group, "networkEndpointType")
	if sort != "GCE_VM_IP" {
		fill(endpoint, doc{"port": group["defaultPort"]})
		c.require(endpoint, "port")
	}
	switch {
	case sort == "INTERNET_FQDN_PORT":
		c.require(endpoint, "fqdn")
	case !strings.HasPrefix(sort, "GCE_VM_IP"):
		c.check(count(endpoint, "ipAddress", "ipv6Address") == 1 && !has(endpoint, "instance"), "networkEndpoints", "", "An endpoint of this type needs an IP, and no instance.")
	case c.require(endpoint, "instance"):
		r, isLink := c.parse(text(endpoint, "instance"))
		if !isLink {
			r = c.target.sibling("instances", text(endpoint, "instance"))
		}
		if vm := c.need(r); vm != nil {
			nic := firstInterface(vm.body)
			fill(endpoint, doc{"ipAddress": nic["networkIP"]})
			c.check(nic["subnetwork"] == group["subnetwork"], "networkEndpoints.instance", r.name, "The instance is not in the group's subnetwork.")
			c.check(endpoint["ipAddress"] == nic["networkIP"] || has(nic, "aliasIpRanges"), "networkEndpoints.ipAddress", endpoint["ipAddress"], "The IP does not belong to the instance.")
		}
	}
}

// dropEndpointsOf takes a deleted VM out of its zone's groups.
func (g *cloud) dropEndpointsOf(vm ref) {
	for _, name := range g.names(vm.sibling("networkEndpointGroups", "")) {
		body := g.get(vm.sibling("networkEndpointGroups", name)).body
		body[endpointsKey] = toList(slices.DeleteFunc(children(body, endpointsKey), func(e doc) bool { return path.Base(text(e, "instance")) == vm.name }))
	}
}

func (c *call) listEndpoints() doc {
	p, endpoints := c.newPage(), children(c.object.body, endpointsKey)
	if c.refusal != nil {
		return nil
	}
	items := p.take(len(endpoints), func(i int) string { return c.target.path() + "/" + endpointName(endpoints[i]) }, func(i int) doc {
		item := doc{"networkEndpoint": endpoints[i]}
		if c.input["healthStatus"] == "SHOW" {
			item["healths"] = c.endpointHealths(endpoints[i])
		}
		return clone(item)
	})
	return p.reply("networkEndpointGroupsListNetworkEndpoints", c.target.path()+"/listNetworkEndpoints", items)
}
