package gcetest

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

const schemes = "EXTERNAL EXTERNAL_MANAGED INTERNAL INTERNAL_MANAGED INTERNAL_SELF_MANAGED"

func httpHealthChecks() *kind {
	return &kind{
		levels:   global,
		defaults: doc{"port": 80.0, "requestPath": "/", "host": "", "description": ""},
		prepare: func(c *call, body doc) {
			prepareTimings(c, body)
			c.between(body, "port", 1, 65535)
			path := text(body, "requestPath")
			c.check(strings.HasPrefix(path, "/") && !strings.Contains(path, "?"), "requestPath", path, "Must start with / and have no query.")
		},
		methods: map[string]method{"patch": patch(), "update": put()},
	}
}

func healthChecks() *kind {
	return &kind{levels: "global regions", prepare: prepareHealthCheck, methods: map[string]method{"patch": patch(), "update": put()}}
}

func prepareTimings(c *call, body doc) {
	fill(body, doc{"checkIntervalSec": 5.0, "timeoutSec": 5.0, "healthyThreshold": 2.0, "unhealthyThreshold": 2.0})
	c.between(body, "checkIntervalSec", 1, 300)
	c.between(body, "timeoutSec", 1, 300)
	c.between(body, "healthyThreshold", 1, 10)
	c.between(body, "unhealthyThreshold", 1, 10)
	c.check(number(body, "timeoutSec") <= number(body, "checkIntervalSec"), "timeoutSec", body["timeoutSec"],
		"TimeoutSec should be less than checkIntervalSec.")
}

// probes describes the block that each type of health check needs.
var probes = []struct {
	protocol, block string
	port            float64
}{
	{"HTTP", "httpHealthCheck", 80}, {"HTTPS", "httpsHealthCheck", 443}, {"HTTP2", "http2HealthCheck", 443},
	{"TCP", "tcpHealthCheck", 80}, {"SSL", "sslHealthCheck", 443},
	{"GRPC", "grpcHealthCheck", 0}, {"GRPC_WITH_TLS", "grpcTlsHealthCheck", 0},
}

func prepareHealthCheck(c *call, body doc) {
	prepareTimings(c, body)
	c.require(body, "type")
	c.oneOf(body, "type", "HTTP HTTPS HTTP2 TCP SSL GRPC GRPC_WITH_TLS")
	for _, probe := range probes {
		block := child(body, probe.block)
		c.check((block != nil) == (body["type"] == probe.protocol), "type", body["type"], "Exactly the health check block of this type must be specified.")
		if block == nil {
			continue
		}
		if block["portSpecification"] == "USE_SERVING_PORT" {
			c.check(!has(block, "port"), probe.block+".port", block["port"], "A port cannot be specified with USE_SERVING_PORT.")
		} else if probe.port != 0 && !has(block, "portName") {
			fill(block, doc{"port": probe.port})
		}
		if probe.port != 0 {
			fill(block, doc{"proxyHeader": "NONE"})
		}
		if strings.HasPrefix(probe.protocol, "HTTP") {
			fill(block, doc{"requestPath": "/"})
			c.check(strings.HasPrefix(text(block, "requestPath"), "/"), probe.block+".requestPath", block["requestPath"], "Must start with /.")
		}
		c.between(body, probe.block+".port", 1, 65535)
		c.oneOf(body, probe.block+".proxyHeader", "NONE PROXY_V1")
		c.oneOf(body, probe.block+".portSpecification", "USE_FIXED_PORT USE_NAMED_PORT USE_SERVING_PORT")
	}
}

func backendServices() *kind {
	return &kind{
		levels: "global regions",
		output: "usedBy securityPolicy edgeSecurityPolicy",
		fixed:  "network",
		frozen: func(c *call, next doc) string {
			return when(!c.migrates(next, "externalManagedMigrationState"), "loadBalancingScheme")
		},
		fingerprint: requiredFingerprint,
		references: []reference{
			{path: "healthChecks", to: "healthChecks httpHealthChecks httpsHealthChecks"},
			{path: "backends.group", to: "instanceGroups networkEndpointGroups"},
			{path: "network", to: "networks"},
			{path: "securityPolicy", to: "securityPolicies"},
			{path: "edgeSecurityPolicy", to: "securityPolicies"},
		},
		defaults: doc{"loadBalancingScheme": "EXTERNAL", "timeoutSec": 30.0, "sessionAffinity": "NONE", "description": ""},
		prepare:  prepareBackendService,
		reads:    map[string]func(*call) doc{"getHealth": (*call).groupHealth},
		show: func(g *cloud, o *object, reply doc) {
			for _, user := range g.usersIn(o.ref, "urlMaps") {
				reply["usedBy"] = append(list(reply, "usedBy"), doc{"reference": user.link()})
			}
		},
		methods: map[string]method{
			"patch": patch(), "update": put(),
			"setSecurityPolicy":     setter("securityPolicy", "securityPolicy"),
			"setEdgeSecurityPolicy": setter("securityPolicy", "edgeSecurityPolicy").onlyGlobal(),
		},
	}
}

// migrates tells the last stage of a move between EXTERNAL and EXTERNAL_MANAGED.
func (c *call) migrates(next doc, stateField string) bool {
	return c.target.scope == global && c.old()[stateField] == "TEST_ALL_TRAFFIC" &&
		strings.HasPrefix(text(c.old(), "loadBalancingScheme"), "EXTERNAL") && strings.HasPrefix(text(next, "loadBalancingScheme"), "EXTERNAL")
}

func prepareBackendService(c *call, body doc) {
	scheme := text(body, "loadBalancingScheme")
	passthrough := scheme == "INTERNAL" || scheme == "EXTERNAL" && c.target.scope != global
	c.oneOf(body, "loadBalancingScheme", schemes)
	c.check(scheme != "INTERNAL" || c.target.scope != global, "loadBalancingScheme", scheme, "An INTERNAL backend service must be regional.")
	if passthrough {
		fill(body, doc{"protocol": "TCP"})
		c.oneOf(body, "protocol", "TCP UDP UNSPECIFIED")
		c.check(scheme != "INTERNAL" || count(body, "port", "portName") == 0, "portName", body["portName"], "An INTERNAL backend service has no port.")
	} else {
		fill(body, doc{"protocol": "HTTP", "port": 80.0, "portName": "http", "affinityCookieTtlSec": 0.0})
		c.oneOf(body, "protocol", "HTTP HTTPS HTTP2 H2C TCP SSL GRPC")
	}
	if c.target.scope == global && strings.HasPrefix(scheme, "EXTERNAL") {
		fill(body, doc{"enableCDN": false})
	}
	if scheme == "INTERNAL" && c.behavior.FillBackendDefaults {
		ensure(body, "failoverPolicy")
	}
	fill(ensure(body, "connectionDraining"), doc{"drainingTimeoutSec": 0.0})
	c.between(body, "connectionDraining.drainingTimeoutSec", 0, 3600)
	c.between(body, "timeoutSec", 1, 1<<31-1)
	c.between(body, "logConfig.sampleRate", 0, 1)
	c.oneOf(body, "sessionAffinity", "NONE CLIENT_IP CLIENT_IP_PROTO CLIENT_IP_PORT_PROTO CLIENT_IP_NO_DESTINATION GENERATED_COOKIE HEADER_FIELD HTTP_COOKIE STRONG_COOKIE_AFFINITY")
	c.oneOf(body, "localityLbPolicy", "ROUND_ROBIN LEAST_REQUEST RING_HASH RANDOM ORIGINAL_DESTINATION MAGLEV WEIGHTED_MAGLEV WEIGHTED_ROUND_ROBIN WEIGHTED_GCP_RENDEZVOUS")
	policy := text(body, "localityLbPolicy")
	c.check(!has(body, "consistentHash") || policy == "MAGLEV" || policy == "RING_HASH" || c.leavesHashBehind(policy),
		"consistentHash", "", "Consistent hash is only supported with the MAGLEV and RING_HASH locality policies.")
	if iap := child(body, "iap"); iap["oauth2ClientSecret"] != nil {
		iap["oauth2ClientSecretSha256"] = fmt.Sprintf("%x", sha256.Sum256([]byte(text(iap, "oauth2ClientSecret"))))
		delete(iap, "oauth2ClientSecret")
	}
	c.check(len(list(body, "healthChecks")) <= 1, "healthChecks", "", "At most one health check is allowed.")
	for _, link := range texts(body, "healthChecks") {
		check, _ := c.parse(link)
		c.check(check.scope == c.target.scope || check.scope == global && strings.HasPrefix(scheme, "INTERNAL"), "healthChecks", link,
			"The health check must be in the scope of the backend service.")
	}
	prepareBackends(c, body, passthrough)
	respellDurations(body)
}

// leavesHashBehind tells the one update that may keep a consistentHash without a
// use: that which changes the policy and does not mention it.
func (c *call) leavesHashBehind(policy string) bool {
	return c.object != nil && text(c.old(), "localityLbPolicy") != policy && !has(c.input, "consistentHash")
}

func prepareBackends(c *call, body doc, passthrough bool) {
	backends := children(body, "backends")
	c.unique(backends, "group")
	groups := map[ref]bool{}
	for _, backend := range backends {
		c.require(backend, "group")
		group := c.refAt(backend, "group")
		groups[group] = true
		c.check(c.target.scope == global || group.region() == c.target.scope, "backends.group", backend["group"], "The group must be in the region of the backend service.")
		c.check(group.collection != "instanceGroups" || has(body, "healthChecks"), "healthChecks", "", "At least one health check needs to be specified.")
		if passthrough {
			fill(backend, doc{"balancingMode": "CONNECTION"})
			c.oneOf(backend, "balancingMode", "CONNECTION")
			c.check(!has(backend, "capacityScaler"), "backends.capacityScaler", backend["capacityScaler"], "A passthrough backend service cannot have a capacity scaler.")
			continue
		}
		fill(backend, doc{"balancingMode": "UTILIZATION", "capacityScaler": 1.0})
		c.oneOf(backend, "balancingMode", "UTILIZATION RATE CONNECTION CUSTOM_METRICS IN_FLIGHT")
		c.between(backend, "maxUtilization", 0, 1)
		if backend["capacityScaler"] != 0.0 {
			c.between(backend, "capacityScaler", 0.1, 1)
		}
		c.check(backend["capacityScaler"] != 0.0 || len(backends) > 1, "backends.capacityScaler", 0, "The only backend cannot be drained.")
		c.check(backend["balancingMode"] != "RATE" || count(backend, "maxRate", "maxRatePerInstance", "maxRatePerEndpoint") == 1,
			"backends.balancingMode", "RATE", "Exactly one maximum rate must be specified.")
		if backend["balancingMode"] == "UTILIZATION" && c.behavior.FillBackendDefaults {
			fill(backend, doc{"maxUtilization": 0.8})
		}
	}
	for r := range groups {
		if group := c.get(r); group != nil && !c.users[r][c.target] {
			for vm := range group.members {
				c.checkOneBalancedGroup(vm, r, groups)
			}
		}
	}
}

// respellDurations gives every Duration its seconds as text, and its nanos.
func respellDurations(d doc) {
	if seconds, ok := d["seconds"].(float64); ok {
		d["seconds"] = fmt.Sprintf("%.0f", seconds)
	}
	if has(d, "seconds") {
		fill(d, doc{"nanos": 0.0})
	}
	for key := range d {
		for _, inner := range append(children(d, key), child(d, key)) {
			respellDurations(inner)
		}
	}
}
