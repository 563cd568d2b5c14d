package gcetest

import (
	"fmt"
	"net/netip"
	"regexp"
	"strings"
)

var apiBundle = regexp.MustCompile(`^(all-apis|vpc-sc)$`)

func forwardingRules() *kind {
	return &kind{
		levels: "global regions",
		output: "serviceName pscConnectionId pscConnectionStatus",
		fixed: "IPAddress IPProtocol portRange ports allPorts target network subnetwork ipVersion serviceLabel sourceIpRanges labels " +
			"ipCollection isMirroringCollector metadataFilters",
		frozen: func(c *call, next doc) string {
			return when(!c.behavior.LoosePatch, "description backendService ") +
				when(!c.migrates(next, "externalManagedBackendBucketMigrationState"), "loadBalancingScheme ") +
				when(c.old()["loadBalancingScheme"] == "INTERNAL_MANAGED", "allowGlobalAccess")
		},
		fingerprint: optionalFingerprint,
		references: []reference{
			{path: "target", local: true, opaque: apiBundle, to: "targetPools targetHttpProxies targetHttpsProxies targetTcpProxies " +
				"targetSslProxies targetGrpcProxies targetInstances targetVpnGateways serviceAttachments"},
			{path: "backendService", to: "backendServices", local: true},
			{path: "network", to: "networks"},
			{path: "subnetwork", to: "subnetworks"},
		},
		defaults: doc{"IPProtocol": "TCP", "loadBalancingScheme": "EXTERNAL", "networkTier": "PREMIUM", "description": ""},
		prepare:  prepareRule,
		show:     func(_ *cloud, o *object, reply doc) { reply["selfLinkWithId"] = o.named(o.id).link() },
		methods: map[string]method{
			"patch":     patch(),
			"setLabels": setLabels(),
			"setTarget": edit(func(c *call, next doc) {
				from := c.refAt(next, "target").collection
				to, _ := c.read(reference{path: "target"}, c.input["target"])
				c.check(from == to.collection && from != "serviceAttachments", "target", c.input["target"], "The new target must be of the same type as the old one.")
				next["target"] = c.input["target"]
			}),
		},
	}
}

func prepareRule(c *call, body doc) {
	body["IPProtocol"] = strings.ToUpper(text(body, "IPProtocol"))
	c.oneOf(body, "IPProtocol", "TCP UDP ESP AH SCTP ICMP L3_DEFAULT")
	c.oneOf(body, "loadBalancingScheme", schemes)
	c.oneOf(body, "networkTier", "PREMIUM"+when(c.target.scope != global, " STANDARD"))
	c.check(count(body, "target", "backendService") == 1, "target", body["target"], "Exactly one of target and backendService must be specified.")
	c.check(!has(body, "backendService") || c.target.scope != global, "backendService", body["backendService"], "A global forwarding rule needs a target.")
	prepareRulePorts(c, body)
	if c.object == nil || text(c.old(), "target") != text(body, "target") {
		checkRuleScheme(c, body)
	}
	if c.object == nil {
		if !c.behavior.LabelsAtInsert {
			delete(body, "labels")
		}
		placeRule(c, body)
	}
	if address := c.reservation(lease{ip: text(body, "IPAddress")}); address != nil {
		c.check(address.body["networkTier"] == body["networkTier"], "networkTier", body["networkTier"], "The network tier must be that of the address.")
	}
	if has(body, "serviceLabel") {
		body["serviceName"] = fmt.Sprintf("%s.%s.il4.%s.lb.%s.internal", body["serviceLabel"], c.target.name, strings.TrimPrefix(c.target.scope, "regions/"), c.target.project)
	}
}

func prepareRulePorts(c *call, body doc) {
	c.check(count(body, "portRange", "ports", "allPorts") <= 1, "ports", "", "Only one of portRange, ports and allPorts may be specified.")
	c.check(len(list(body, "ports")) <= 5, "ports", "", "At most 5 ports may be specified.")
	c.portRanges(body)
	target := c.refAt(body, "target").collection
	switch {
	case has(body, "portRange"):
		low, high := c.portRange("portRange", body["portRange"])
		body["portRange"] = fmt.Sprintf("%d-%d", low, high)
		c.check(low == high || !strings.HasSuffix(target, "Proxies"), "portRange", body["portRange"], "A proxy takes exactly one port.")
	case strings.HasSuffix(target, "Proxies"):
		c.require(body, "portRange")
	case target == "targetPools" && count(body, "ports", "allPorts") == 0 && !c.behavior.OmitAllPorts && (body["IPProtocol"] == "TCP" || body["IPProtocol"] == "UDP"):
		body["portRange"] = "1-65535"
	}
}

func (c *call) portRanges(rule doc) [][2]int {
	var ranges [][2]int
	for _, value := range append([]any{rule["portRange"]}, list(rule, "ports")...) {
		if !isEmpty(value) {
			low, high := c.portRange("ports", value)
			ranges = append(ranges, [2]int{low, high})
		}
	}
	if ranges == nil {
		return [][2]int{{1, 65535}}
	}
	return ranges
}

// checkRuleScheme holds a rule's scheme against the services behind it.
func checkRuleScheme(c *call, body doc) {
	scheme := text(body, "loadBalancingScheme")
	c.check(c.refAt(body, "target").collection != "targetPools" || scheme == "EXTERNAL", "loadBalancingScheme", scheme, "A target pool needs the scheme EXTERNAL.")
	services := []ref{c.refAt(body, "backendService"), c.refAt(c.follow(body, "target"), "service")}
	if urlMap := c.get(c.refAt(c.follow(body, "target"), "urlMap")); urlMap != nil {
		services = urlMap.holds
	}
	for _, r := range services {
		if service := c.get(r); service != nil && r.collection == "backendServices" {
			c.check(service.body["loadBalancingScheme"] == scheme, "loadBalancingScheme", scheme, "It must match the scheme of backend service '"+r.path()+"'.")
		}
	}
}

// placeRule settles a new rule's network and IP.
func placeRule(c *call, body doc) {
	given := text(body, "IPAddress")
	c.check(given == "" || !has(body, "ipVersion"), "ipVersion", body["ipVersion"], "Both IP address and IP version cannot be specified.")
	if _, err := netip.ParseAddr(given); err != nil && given != "" {
		r := c.target.sibling("addresses", given)
		if strings.Contains(given, "/") {
			r, _ = c.read(reference{path: "IPAddress", to: "addresses", local: true}, given)
		}
		if address := c.need(r); address != nil {
			body["IPAddress"] = address.body["address"]
		}
	}
	switch scheme := text(body, "loadBalancingScheme"); {
	case scheme == "INTERNAL_SELF_MANAGED", apiBundle.MatchString(text(body, "target")):
		fill(body, doc{"IPAddress": "0.0.0.0"})
		return
	case strings.HasPrefix(scheme, "INTERNAL"):
		c.defaultSubnetwork(body)
	}
	l := c.placeIP(body, "IPAddress")
	for _, r := range c.tenants(l) {
		if other := c.get(r).body; r.collection != "forwardingRules" || other["IPProtocol"] == body["IPProtocol"] && overlap(c.portRanges(other), c.portRanges(body)) {
			c.fail(ipInUse(l, "IPAddress"))
		}
	}
}

func overlap(these, those [][2]int) bool {
	for _, a := range these {
		for _, b := range those {
			if a[0] <= b[1] && b[0] <= a[1] {
				return true
			}
		}
	}
	return false
}
