package gcetest

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// lease is an IP: an internal one with its subnetwork's link, or an external one.
type lease struct{ subnetwork, ip string }

// eachLease calls f for every IP that an address, a rule or a VM holds.
func eachLease(body doc, f func(l lease, holder doc, key string)) {
	for _, path := range []string{"address", "IPAddress", "networkInterfaces.networkIP", "networkInterfaces.accessConfigs.natIP"} {
		visit(body, path, func(holder doc, key string) { f(lease{text(holder, "subnetwork"), text(holder, key)}, holder, key) })
	}
}

func leasesOf(body doc) []lease {
	var leases []lease
	eachLease(body, func(l lease, _ doc, _ string) { leases = append(leases, l) })
	return leases
}

// reservation returns the address that reserves an IP, or nil.
func (g *cloud) reservation(l lease) *object {
	for r := range g.onIP[l] {
		if r.collection == "addresses" {
			return g.get(r)
		}
	}
	return nil
}

// tenants returns the VMs and rules on an IP.
func (g *cloud) tenants(l lease) []ref {
	return slices.DeleteFunc(sortedRefs(g.onIP[l]), func(r ref) bool { return r.collection == "addresses" })
}

// spell writes an IP as the API does, with IPv6 zeros written out.
func spell(ip netip.Addr) string {
	if !ip.Is6() {
		return ip.String()
	}
	groups := strings.Split(ip.StringExpanded(), ":")
	for i, group := range groups {
		groups[i] = cmp.Or(strings.TrimLeft(group, "0"), "0")
	}
	return strings.Join(groups, ":")
}

// pickIP leases a free IP from a subnetwork, or a public one. It moves on through
// the range, so an IP that was given up does not come straight back.
func (c *call) pickIP(subnetwork string, v6 bool) string {
	pool := netip.MustParsePrefix("34.64.0.0/10")
	if subnetwork != "" {
		pool = c.subnetworkRange(subnetwork)
	}
	if !pool.IsValid() {
		return ""
	}
	base, usable := binary.BigEndian.Uint32(pool.Addr().AsSlice()), 1<<(32-pool.Bits())-4
	for range usable {
		host := 2 + c.nextHost[subnetwork]%usable
		c.nextHost[subnetwork]++
		addr, _ := netip.AddrFromSlice(binary.BigEndian.AppendUint32(nil, base+uint32(host))) //nolint:gosec // below the range's size
		ip := addr.String()
		if v6 {
			ip = fmt.Sprintf("2600:1901:%x:%x:0:0:0:0", host>>16, host&0xffff)
		}
		if len(c.onIP[lease{subnetwork, ip}]) == 0 {
			c.assigned = append(c.assigned, ip)
			return ip
		}
	}
	c.fail(badRequest("ipSpaceExhausted", "IP space of '%s' is exhausted.", subnetwork).inOperation())
	return ""
}

func (c *call) subnetworkRange(link string) netip.Prefix {
	return c.prefix(c.follow(doc{"subnetwork": link}, "subnetwork"))
}

// placeIP fills in the IP at key, or checks that the given one can be had.
func (c *call) placeIP(holder doc, key string) lease {
	l := lease{subnetwork: text(holder, "subnetwork")}
	ip, err := netip.ParseAddr(text(holder, key))
	switch {
	case !has(holder, key):
		l.ip = c.pickIP(l.subnetwork, holder["ipVersion"] == "IPV6")
	case !c.check(err == nil, key, holder[key], "Must be a valid IP address."):
	case l.subnetwork != "":
		l.ip = spell(ip)
		c.check(c.subnetworkRange(l.subnetwork).Contains(ip), key, ip, "Requested internal IP is outside the subnetwork CIDR range.")
	default:
		l.ip = spell(ip)
		holders := sortedRefs(c.onIP[l])
		if len(holders) > 0 {
			c.check(holders[0].region() == c.target.region(), key, ip, "The specified external IP address was not found in this scope.")
		} else {
			c.check(c.target.collection == "addresses", key, ip, "The specified external IP address is not allocated to the project.")
		}
	}
	if c.isForNAT(l) {
		c.fail(ipInUse(l, key))
	}
	holder[key] = l.ip
	return l
}

// isForNAT reports whether a router has the address that reserves an IP.
func (g *cloud) isForNAT(l lease) bool {
	address := g.reservation(l)
	return address != nil && len(g.users[address.ref]) > 0
}

func ipInUse(l lease, field string) *refusal {
	if l.subnetwork == "" {
		return badRequest("invalid", "Invalid value for field 'resource.%s': '%s'. Specified IP address is in-use and would result in a conflict.", field, l.ip)
	}
	return refuse(http.StatusConflict, "ipInUseByAnotherResource", "IP '%s' is already being used by another resource.", l.ip).inOperation()
}

// defaultSubnetwork completes network and subnetwork from one another.
func (c *call) defaultSubnetwork(holder doc) {
	if !has(holder, "subnetwork") {
		fill(holder, doc{"network": ref{c.target.project, global, "networks", "default"}.link()})
		network := c.refAt(holder, "network")
		o := c.need(network)
		if o == nil || o.body["autoCreateSubnetworks"] == nil {
			return
		}
		c.check(isSet(o.body, "autoCreateSubnetworks"), "subnetwork", "", "Subnetwork should be specified for custom subnetmode network.")
		holder["subnetwork"] = ref{network.project, c.target.region(), "subnetworks", network.name}.link()
	}
	owner := text(c.follow(holder, "subnetwork"), "network")
	fill(holder, doc{"network": owner})
	c.check(holder["network"] == owner, "subnetwork", holder["subnetwork"], "The subnetwork does not belong to the network.")
}

func addresses() *kind {
	return &kind{
		levels:     "global regions",
		output:     "status users",
		references: []reference{{path: "network", to: "networks"}, {path: "subnetwork", to: "subnetworks", local: true}},
		defaults:   doc{"addressType": "EXTERNAL", "networkTier": "PREMIUM", "description": ""},
		prepare:    prepareAddress,
		release: func(c *call) func() {
			if users := c.tenants(c.object.leases[0]); len(users) > 0 && c.target.scope == global && c.behavior.GuardGlobalAddress {
				c.fail(inUse(c.target, users[0]))
			}
			c.refuseIfUsed() // by a NAT
			return func() {}
		},
		show: func(g *cloud, o *object, reply doc) {
			reply["status"], reply["users"] = "RESERVED", links(append(g.tenants(o.leases[0]), g.usersIn(o.ref, "routers")...))
			if has(reply, "users") {
				reply["status"] = "IN_USE"
			}
		},
		methods: map[string]method{"setLabels": setLabels()},
	}
}

func prepareAddress(c *call, body doc) {
	if c.object != nil {
		return
	}
	if !c.behavior.LabelsAtInsert {
		delete(body, "labels")
	}
	c.oneOf(body, "addressType", "EXTERNAL INTERNAL")
	c.oneOf(body, "ipVersion", "IPV4 IPV6")
	c.oneOf(body, "networkTier", "PREMIUM STANDARD")
	internal := body["addressType"] == "INTERNAL"
	c.check(body["networkTier"] == "PREMIUM" || !internal && c.target.scope != global, "networkTier", body["networkTier"],
		"Global and internal addresses are always PREMIUM.")
	switch {
	case !internal:
		c.check(!has(body, "network") && (!has(body, "subnetwork") || body["ipVersion"] == "IPV6"), "subnetwork", body["subnetwork"],
			"An external address cannot have a network or subnetwork.")
	case c.target.scope == global:
		c.require(body, "purpose")
		c.require(body, "network")
		if !has(body, "address") {
			c.nextHost[global]++
			body["address"] = fmt.Sprintf("10.%d.0.0", 16+c.nextHost[global]%112)
			c.assigned = append(c.assigned, text(body, "address"))
		}
		return
	default:
		c.check(!has(body, "network"), "network", body["network"], "A regional address takes a subnetwork, not a network.")
		c.defaultSubnetwork(body)
		delete(body, "network")
		fill(body, doc{"purpose": "GCE_ENDPOINT"})
	}
	l := c.placeIP(body, "address")
	c.check(c.reservation(l) == nil, "address", l.ip, "Specified IP address is already reserved.")
}
