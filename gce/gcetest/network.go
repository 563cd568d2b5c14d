package gcetest

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

func networks() *kind {
	return &kind{
		levels:   global,
		output:   "subnetworks peerings gatewayIPv4 firewallPolicy",
		fixed:    "description autoCreateSubnetworks internalIpv6Range networkProfile IPv4Range",
		defaults: doc{"networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL"},
		prepare:  prepareNetwork,
		saved: func(c *call) {
			addAutoSubnetworks(c)
			addDefaultRoute(c)
		},
		release: releaseNetwork,
		show: func(g *cloud, o *object, reply doc) {
			reply["selfLinkWithId"], reply["subnetworks"] = o.named(o.id).link(), links(g.usersIn(o.ref, "subnetworks"))
		},
		methods: map[string]method{
			"patch": patch(),
			"switchToCustomMode": edit(func(c *call, next doc) {
				c.check(isSet(next, "autoCreateSubnetworks"), "autoCreateSubnetworks", false, "The network is not in auto subnet mode.")
				next["autoCreateSubnetworks"] = false
			}),
		},
	}
}

func prepareNetwork(c *call, body doc) {
	fill(ensure(body, "routingConfig"), doc{"routingMode": "REGIONAL", "bgpBestPathSelectionMode": "LEGACY"})
	c.oneOf(body, "routingConfig.routingMode", "REGIONAL GLOBAL")
	c.oneOf(body, "networkFirewallPolicyEnforcementOrder", "AFTER_CLASSIC_FIREWALL BEFORE_CLASSIC_FIREWALL")
	c.between(body, "mtu", 1300, 8896)
	if body["autoCreateSubnetworks"] == nil { // a legacy network
		fill(body, doc{"IPv4Range": "10.240.0.0/16", "gatewayIPv4": "10.240.0.1"})
	}
	if isSet(body, "enableUlaInternalIpv6") {
		fill(body, doc{"internalIpv6Range": "fd20:eb5:88a:0:0:0:0:0/48"})
	}
	old := c.old()
	if old == nil {
		return
	}
	if isSet(old, "enableUlaInternalIpv6") != isSet(body, "enableUlaInternalIpv6") {
		c.check(count(c.input, "mtu", "routingConfig", "networkFirewallPolicyEnforcementOrder") == 0,
			"enableUlaInternalIpv6", body["enableUlaInternalIpv6"], "No other field can be changed in the same request.")
	}
	if number(old, "mtu") != number(body, "mtu") {
		for _, vm := range c.usersIn(c.target, "instances") {
			c.check(c.get(vm).body["status"] == stopped, "mtu", body["mtu"], "The MTU cannot be changed while instances are running.")
		}
	}
}

func addAutoSubnetworks(c *call) {
	auto, existing := isSet(c.object.body, "autoCreateSubnetworks"), c.usersIn(c.target, "subnetworks")
	if !auto && !c.object.builtIn {
		for _, r := range existing {
			c.get(r).builtIn = false // in custom mode they are the user's to delete
		}
	}
	if !auto || len(existing) > 0 {
		return
	}
	for i, region := range slices.Sorted(maps.Keys(zoneLetters)) {
		r := ref{c.target.project, "regions/" + region, "subnetworks", c.target.name}
		if c.get(r) != nil {
			continue
		}
		body := clone(c.kinds["subnetworks"].defaults)
		fill(body, doc{
			"name": r.name, "network": c.target.link(), "stackType": "IPV4_ONLY",
			"ipCidrRange": fmt.Sprintf("10.%d.0.0/20", 128+2*i), "gatewayAddress": fmt.Sprintf("10.%d.0.1", 128+2*i),
		})
		o := c.add(r)
		o.builtIn = true
		c.save(o, body)
	}
}

func releaseNetwork(c *call) func() {
	var own []*object
	for _, r := range sortedRefs(c.users[c.target]) {
		if o := c.get(r); o.builtIn && (r.collection == "subnetworks" || r.collection == "routes") && len(c.users[r]) == 0 {
			own = append(own, o)
		} else {
			c.fail(inUse(c.target, r).inOperation())
		}
	}
	return func() {
		for _, o := range own {
			c.remove(o)
		}
	}
}

func (g *cloud) addDefaultNetwork() {
	insert := func(collection string, body doc) {
		c := &call{cloud: g, admin: true, input: body, kind: g.kinds[collection], target: ref{g.project, global, collection, text(body, "name")}}
		planInsert(c)()
		c.object.builtIn = true
	}
	allow := func(name, source string, allowed ...any) {
		insert("firewalls", doc{"name": "default-allow-" + name, "priority": 65534.0, "sourceRanges": []any{source}, "allowed": allowed})
	}
	rule := func(protocol string, ports ...any) doc { return doc{"IPProtocol": protocol, "ports": ports} }
	insert("networks", doc{"name": "default", "description": "Default network for the project", "autoCreateSubnetworks": true})
	allow("icmp", "0.0.0.0/0", rule("icmp"))
	allow("internal", "10.128.0.0/9", rule("tcp", "0-65535"), rule("udp", "0-65535"), rule("icmp"))
	allow("rdp", "0.0.0.0/0", rule("tcp", "3389"))
	allow("ssh", "0.0.0.0/0", rule("tcp", "22"))
}

func subnetworks() *kind {
	return &kind{
		levels: "regions",
		output: "gatewayAddress state ipv6CidrRange",
		fixed:  "description network ipCidrRange privateIpGoogleAccess reservedInternalRange externalIpv6Prefix internalIpv6Prefix resolveSubnetMask",
		frozen: func(c *call, next doc) string {
			return when(c.old()["purpose"] != "PEER_MIGRATION" || next["purpose"] != "PRIVATE", "purpose ") +
				when(has(c.old(), "ipv6AccessType"), "ipv6AccessType")
		},
		fingerprint: requiredFingerprint,
		references:  []reference{{path: "network", to: "networks"}},
		defaults: doc{
			"purpose": "PRIVATE", "privateIpGoogleAccess": false, "privateIpv6GoogleAccess": "DISABLE_GOOGLE_ACCESS",
			"allowSubnetCidrRoutesOverlap": false, "enableFlowLogs": false,
		},
		prepare: prepareSubnetwork,
		release: func(c *call) func() {
			c.check(!c.object.builtIn || !isSet(c.follow(c.old(), "network"), "autoCreateSubnetworks"),
				"name", c.target.name, "Cannot delete auto subnetwork from an auto subnet mode network.")
			c.refuseIfUsed()
			return func() {}
		},
		methods: map[string]method{
			"patch":                    patch(),
			"setPrivateIpGoogleAccess": setter("privateIpGoogleAccess", "privateIpGoogleAccess"),
			"expandIpCidrRange": edit(func(c *call, next doc) {
				from, to := c.prefix(next), c.prefix(c.input)
				c.check(to.Bits() < from.Bits() && to.Overlaps(from), "ipCidrRange", to, "The new range must be a superset of the original range.")
				next["ipCidrRange"] = to.String()
			}),
		},
	}
}

func when(condition bool, fields string) string {
	if condition {
		return fields
	}
	return ""
}

func (c *call) prefix(d doc) netip.Prefix {
	p, err := netip.ParsePrefix(text(d, "ipCidrRange"))
	c.check(err == nil && p == p.Masked() && p.Addr().Is4() && p.Bits() <= 29, "ipCidrRange", d["ipCidrRange"], "Invalid IPCidrRange.")
	return p
}

func (c *call) ranges(subnetwork doc) []netip.Prefix {
	ranges := []netip.Prefix{c.prefix(subnetwork)}
	for _, secondary := range children(subnetwork, "secondaryIpRanges") {
		ranges = append(ranges, c.prefix(secondary))
	}
	return ranges
}

func prepareSubnetwork(c *call, body doc) {
	if !c.require(body, "network") || !c.require(body, "ipCidrRange") {
		return
	}
	c.check(c.follow(body, "network")["autoCreateSubnetworks"] != nil, "network", body["network"], "A legacy network cannot have subnetworks.")
	ranges := c.ranges(body)
	for i, p := range ranges {
		c.check(!slices.ContainsFunc(ranges[:i], p.Overlaps), "secondaryIpRanges", p, "The ranges of a subnetwork cannot overlap.")
	}
	for other := range c.users[c.refAt(body, "network")] {
		if other.collection == "subnetworks" && other != c.target {
			for _, p := range c.ranges(c.get(other).body) {
				c.check(!slices.ContainsFunc(ranges, p.Overlaps), "ipCidrRange", body["ipCidrRange"], "It conflicts with existing subnetwork '"+other.name+"'.")
			}
		}
	}
	body["gatewayAddress"] = ranges[0].Addr().Next().String()
	if body["purpose"] == "PRIVATE" {
		fill(body, doc{"stackType": "IPV4_ONLY"})
	}
	c.oneOf(body, "stackType", "IPV4_ONLY IPV4_IPV6 IPV6_ONLY")
	c.oneOf(body, "role", "ACTIVE BACKUP")
	c.between(body, "logConfig.flowSampling", 0, 1)
	logs := ensure(body, "logConfig")
	if _, sent := c.input["logConfig"]; !sent && c.input["enableFlowLogs"] != nil {
		logs["enable"] = c.input["enableFlowLogs"]
	}
	fill(logs, doc{"enable": false})
	if body["enableFlowLogs"] = logs["enable"]; isSet(logs, "enable") {
		fill(logs, doc{"aggregationInterval": "INTERVAL_5_SEC", "flowSampling": 0.5, "metadata": "EXCLUDE_ALL_METADATA"})
	}
	c.unique(children(body, "secondaryIpRanges"), "rangeName")
	before, after := children(c.old(), "secondaryIpRanges"), children(body, "secondaryIpRanges")
	c.check(containsRanges(before, after) || containsRanges(after, before), "secondaryIpRanges", "",
		"Cannot add and remove secondary IP ranges in the same request.")
}

func containsRanges(all, some []doc) bool {
	return !slices.ContainsFunc(some, func(a doc) bool {
		return !slices.ContainsFunc(all, func(b doc) bool { return encode(a) == encode(b) })
	})
}

func firewalls() *kind {
	return &kind{
		levels: global,
		fixed:  "network direction",
		frozen: func(c *call, next doc) string {
			return when(has(next, "allowed") && has(c.old(), "denied") || has(next, "denied") && has(c.old(), "allowed"), "allowed denied")
		},
		references: []reference{{path: "network", to: "networks"}},
		defaults:   doc{"network": "global/networks/default", "direction": "INGRESS", "priority": 1000.0, "disabled": false, "description": ""},
		prepare:    prepareFirewall,
		methods: map[string]method{
			"patch": patch(),
			"update": standard(func(c *call, next doc) {
				if next["direction"] == "EGRESS" {
					c.fail(badRequest("invalid", "Unsupported update operation."))
				}
				replace(c, next)
			}),
		},
	}
}

func prepareFirewall(c *call, body doc) {
	c.oneOf(body, "direction", "INGRESS EGRESS")
	c.between(body, "priority", 0, 65535)
	c.check(count(body, "allowed", "denied") == 1, "allowed", "", "Exactly one of allowed and denied must be specified.")
	c.check(count(body, "sourceTags", "targetTags") == 0 || count(body, "sourceServiceAccounts", "targetServiceAccounts") == 0,
		"targetServiceAccounts", "", "Tags and service accounts cannot be used together.")
	if body["direction"] == "EGRESS" {
		c.check(count(body, "sourceTags", "sourceServiceAccounts") == 0, "sourceTags", "", "An egress rule cannot have source tags or service accounts.")
		fill(body, doc{"destinationRanges": []any{"0.0.0.0/0"}})
	} else if count(body, "sourceRanges", "sourceTags", "sourceServiceAccounts") == 0 {
		body["sourceRanges"] = []any{"0.0.0.0/0"}
	}
	logs := ensure(body, "logConfig")
	if fill(logs, doc{"enable": false}); isSet(logs, "enable") {
		fill(logs, doc{"metadata": "INCLUDE_ALL_METADATA"})
	} else {
		delete(logs, "metadata")
	}
	for _, tag := range append(texts(body, "sourceTags"), texts(body, "targetTags")...) {
		c.checkName("targetTags", tag)
	}
	for _, field := range []string{"sourceRanges", "destinationRanges"} {
		for i, value := range texts(body, field) {
			host, bits, _ := strings.Cut(value, "/")
			ip, err := netip.ParseAddr(host)
			if bits != "" && err == nil {
				_, err = netip.ParsePrefix(value)
			}
			if c.check(err == nil, field, value, "Must be a CIDR address range.") {
				list(body, field)[i] = spell(ip) + value[len(host):]
			}
		}
	}
	for _, rule := range append(children(body, "allowed"), children(body, "denied")...) {
		prepareFirewallRule(c, rule)
	}
	if c.behavior.Respell {
		for _, field := range []string{"sourceRanges", "destinationRanges", "sourceTags", "targetTags"} {
			body[field] = toList(slices.Compact(slices.Sorted(slices.Values(texts(body, field)))))
		}
	}
}

func prepareFirewallRule(c *call, rule doc) {
	names := map[string]string{"1": "icmp", "4": "ipip", "6": "tcp", "17": "udp", "50": "esp", "51": "ah", "132": "sctp"}
	protocol := strings.ToLower(text(rule, "IPProtocol"))
	rule["IPProtocol"] = protocol
	if _, err := strconv.ParseUint(protocol, 10, 8); err != nil {
		c.oneOf(rule, "IPProtocol", "tcp udp icmp esp ah sctp ipip all")
	}
	if name, known := names[protocol]; known {
		if protocol = name; c.behavior.Respell {
			rule["IPProtocol"] = name
		}
	}
	for i, port := range list(rule, "ports") {
		c.check(protocol == "tcp" || protocol == "udp" || protocol == "sctp", "ports", port, "Ports may only be specified for TCP, UDP and SCTP.")
		if low, high := c.portRange("ports", port); low == high && c.behavior.Respell {
			list(rule, "ports")[i] = strconv.Itoa(low)
		}
	}
}

// portRange reads "80" or "80-90".
func (c *call) portRange(field string, value any) (low, high int) {
	s, _ := value.(string)
	first, last, isRange := strings.Cut(s, "-")
	if !isRange {
		last = first
	}
	low, errLow := strconv.Atoi(first)
	high, errHigh := strconv.Atoi(last)
	c.check(errLow == nil && errHigh == nil && low <= high && high <= 65535, field, value, "Invalid port range.")
	return low, high
}
