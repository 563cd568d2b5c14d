package gridscaletest

import (
	"cmp"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

const defaultDHCPRange = "192.168.121.0/24"

func networkKinds() []*kind {
	forwardingRule := objectOf(
		field{name: "mode", valid: oneOf("http", "tcp"), required: true},
		field{name: "listen_port", valid: port, required: true},
		field{name: "target_port", valid: port, required: true},
		field{name: "letsencrypt_ssl", valid: someText, required: true, nullable: true},
		field{name: "certificate_uuid", valid: anyText},
	)
	backend := objectOf(
		field{name: "host", valid: someText, required: true},
		field{name: "weight", valid: atLeast(0), required: true},
		field{name: "proxy_protocol", valid: oneOf("v1", "v2")},
	)
	return []*kind{
		{name: kindNetwork, located: true, check: checkNetwork, checkDelete: checkDeleteBlock, derive: deriveNetwork, fields: named(
			field{name: "l2security", valid: boolean, initial: false},
			field{name: "dhcp_active", valid: boolean, initial: false},
			field{name: "dhcp_range", valid: cidr},
			field{name: "dhcp_gateway", valid: address, nullable: true},
			field{name: "dhcp_dns", valid: address, nullable: true},
			field{name: "dhcp_reserved_subnet", valid: listOf(cidr), nullable: true, initial: []any{}},
			constant("public_net", false), constant("network_type", "network"), constant("delete_block", false),
		)},
		{name: kindIP, located: true, billed: true, sharesNames: true, check: checkIP, checkDelete: checkDeleteBlock, derive: deriveIP, fields: named(
			field{name: "name", valid: objectName, initial: ""},
			field{name: "family", valid: oneOf(4.0, 6.0), required: true, class: immutable},
			field{name: "failover", valid: boolean, initial: false},
			field{name: "reverse_dns", valid: someText, clearable: true},
			constant("ip", nil), constant("prefix", nil), constant("delete_block", false),
		)},
		{name: kindLoadBalancer, located: true, billed: true, check: checkLoadBalancer, fields: named(
			field{name: "labels", valid: listOf(someText), required: true},
			field{name: "listen_ipv4_uuid", valid: someText, required: true, class: immutable, refersTo: kindIP},
			field{name: "listen_ipv6_uuid", valid: someText, required: true, class: immutable, refersTo: kindIP},
			field{name: "algorithm", valid: oneOf("roundrobin", "leastconn"), required: true},
			field{name: "redirect_http_to_https", valid: boolean, required: true},
			field{name: "forwarding_rules", valid: listOf(forwardingRule), required: true},
			field{name: "backend_servers", valid: listOf(backend), required: true},
		)},
	}
}

func isPublic(network *object) bool { return network.flag("public_net") }

func checkDeleteBlock(_ *call, o *object) error {
	if o.flag("delete_block") {
		return ruledOut("%s %s has delete_block set", o.kind.name, o.id)
	}
	return nil
}

func checkNetwork(c *call, ch *change) error {
	if ch.next["dhcp_active"] == true && ch.next["dhcp_range"] == nil {
		ch.next["dhcp_range"] = defaultDHCPRange
	}
	// The mere presence of an option locks the attached servers.
	if len(pick(c.body, "dhcp_range", "dhcp_gateway", "dhcp_dns", "dhcp_reserved_subnet")) > 0 {
		for _, nic := range ch.users(kindNetworkRelation) {
			ch.alsoLocks = append(ch.alsoLocks, nic.parent)
		}
	}
	return nil
}

// dhcpRange is the zero prefix, which contains nothing, while DHCP is off.
func dhcpRange(network *object) netip.Prefix {
	if !network.flag("dhcp_active") {
		return netip.Prefix{}
	}
	return netip.MustParsePrefix(network.text("dhcp_range")).Masked() // checkNetwork made sure of one
}

// leasable is true for the addresses of a range but its first and the last two.
func leasable(within netip.Prefix, ip netip.Addr) bool {
	return within.Contains(ip.Prev()) && within.Contains(ip.Next().Next())
}

func deriveNetwork(c *call, o *object, view doc) {
	within := dhcpRange(o)
	if c.behavior.ShowDHCPDefaults && within.IsValid() {
		for _, key := range []string{"dhcp_gateway", "dhcp_dns"} {
			view[key] = cmp.Or(o.text(key), within.Addr().Next().String())
		}
	}
	reserved := func(ip netip.Addr) bool {
		return c.taken[scope{o.id, ip.String()}] > 0 || slices.ContainsFunc(as[[]any](o.fields["dhcp_reserved_subnet"]), func(subnet any) bool {
			return netip.MustParsePrefix(as[string](subnet)).Contains(ip)
		})
	}
	var leased []any
	lease := within.Addr().Next() // the default gateway
	for _, nic := range o.users(kindNetworkRelation) {
		if nic.pinnedIP != "" {
			continue
		}
		lease = lease.Next()
		for leasable(within, lease) && reserved(lease) {
			lease = lease.Next()
		}
		if leasable(within, lease) {
			leased = append(leased, doc{"server_uuid": nic.parent.id, "ip": lease.String()})
		}
	}
	view["pinned_servers"], view["auto_assigned_servers"] = c.pins(o), c.unordered(leased)
	view["relations"] = doc{
		"servers": c.serversOf(o, kindNetworkRelation, "bootdevice", "ordering", "l3security", "mac", "network_uuid"),
		"vlans":   []any{}, "paas_security_zones": []any{},
		"paas_services": c.embed(o.users(kindService), func(service *object) doc {
			return doc{"object_uuid": service.id, "object_name": service.name()}
		}),
	}
}

// pin fixes a server's DHCP address, or on DELETE frees it.
func (c *call) pin(network *object, serverID string) (job, error) {
	server, err := c.usable(kindServer, serverID)
	if err = cmp.Or(err, requireWritable(network)); err != nil {
		return job{}, err
	}
	nic, locks := c.objects[relationID(server.id, network.id)], []*object{network, server}
	if c.request.Method == http.MethodDelete {
		if nic == nil || nic.pinnedIP == "" {
			return job{}, refuse(http.StatusNotFound, "server %s has no pinned address", server.id)
		}
		return job{locks: locks, commit: func() { unpin(c.cloud, nic) }}, nil
	}
	ip, err := netip.ParseAddr(as[string](c.body["ip"]))
	switch {
	case err != nil:
		return job{}, invalid("ip: must be an IP address")
	case nic == nil:
		return job{}, ruledOut("server %s is not attached to network %s", server.id, network.id)
	case !leasable(dhcpRange(network), ip):
		return job{}, invalid("%s is not in the active DHCP range of network %s", ip, network.id)
	case nic.pinnedIP != ip.String() && c.taken[scope{network.id, ip.String()}] > 0:
		return job{}, ruledOut("%s is pinned to another server", ip)
	}
	return job{locks: locks, commit: func() {
		unpin(c.cloud, nic)
		nic.pinnedIP = ip.String()
		c.taken[scope{network.id, nic.pinnedIP}] = 1
	}}, nil
}

func unpin(c *cloud, nic *object) {
	delete(c.taken, scope{nic.target().id, nic.pinnedIP})
	nic.pinnedIP = ""
}

func checkIP(c *call, ch *change) error {
	if ch.next["failover"] == true && len(ch.users(kindIPRelation)) > 0 {
		return ruledOut("ip %s is attached to a server and cannot be a failover address", ch.id)
	}
	if !ch.creating {
		return nil
	}
	// Addresses come from ranges that route nowhere, and are never reused.
	pool := netip.MustParsePrefix("198.18.0.0/15")
	if ch.number("family") == 6 {
		pool = netip.MustParsePrefix("2001:db8:0:1::/64")
	}
	ip := cmp.Or(c.lastAddress[pool], pool.Addr()).Next()
	if !pool.Contains(ip) {
		return refuse(http.StatusRequestedRangeNotSatisfiable, "no address is left")
	}
	c.lastAddress[pool] = ip
	assigned := doc{"ip": ip.String(), "prefix": netip.PrefixFrom(ip, ip.BitLen()).String()}
	maps.Copy(ch.next, assigned)
	maps.Copy(ch.reply, assigned)
	return nil
}

// requireUnused refuses an address that anything but holder has.
func requireUnused(ip, holder *object) error {
	for user := range ip.usedBy {
		if user != holder {
			return ruledOut("ip %s is in use", ip.id)
		}
	}
	return nil
}

func deriveIP(c *call, o *object, view doc) {
	zone := ".ipv4.gridserver.io"
	if o.number("family") == 6 {
		zone = ".ipv6.gridserver.io"
	}
	dashed := strings.NewReplacer("::", "-", ":", "-", ".", "-").Replace(o.text("ip"))
	view["reverse_dns"] = cmp.Or(o.text("reverse_dns"), "static-"+dashed+zone)
	view["relations"] = doc{
		"servers": c.embed(o.users(kindIPRelation), func(relation *object) doc {
			return doc{"server_uuid": relation.parent.id, "server_name": relation.parent.name()}
		}),
		"loadbalancers": c.embed(o.users(kindLoadBalancer), func(balancer *object) doc {
			return doc{"loadbalancer_uuid": balancer.id, "loadbalancer_name": balancer.name()}
		}),
	}
}

func checkLoadBalancer(c *call, ch *change) error {
	listen := func(key string, family float64) error {
		ip := c.objects[as[string](ch.next[key])]
		if ip == nil || ip.number("family") != family {
			return invalid("%s must name an IPv%v address", key, family)
		}
		return requireUnused(ip, ch.object)
	}
	for i, backend := range as[[]any](c.body["backend_servers"]) {
		if c.objects[as[string](as[doc](backend)["host"])] != nil {
			return invalid("backend_servers: item %d: host must be an address or a domain, not a UUID", i)
		}
	}
	return cmp.Or(listen("listen_ipv4_uuid", 4), listen("listen_ipv6_uuid", 6))
}

func (c *call) pins(network *object) any {
	var pinned []*object
	for nic := range network.usedBy {
		if nic.pinnedIP != "" {
			pinned = append(pinned, nic)
		}
	}
	var pins []any
	for _, nic := range slices.SortedFunc(slices.Values(pinned), byAge) {
		pins = append(pins, doc{"server_uuid": nic.parent.id, "ip": nic.pinnedIP})
	}
	return c.unordered(pins)
}
