package gcetest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

func backendBuckets() *kind {
	return &kind{
		levels:     "global regions",
		output:     "usedBy edgeSecurityPolicy",
		references: []reference{{path: "edgeSecurityPolicy", to: "securityPolicies"}},
		defaults:   doc{"enableCdn": false, "description": ""},
		prepare: func(c *call, body doc) {
			c.require(body, "bucketName")
			prepareCDNPolicy(body, "enableCdn")
		},
		methods: map[string]method{
			"patch": patch(), "update": put().onlyGlobal(),
			"setEdgeSecurityPolicy": setter("securityPolicy", "edgeSecurityPolicy").onlyGlobal(),
		},
	}
}

func prepareCDNPolicy(body doc, enable string) {
	if !isSet(body, enable) {
		return
	}
	policy := ensure(body, "cdnPolicy")
	if fill(policy, doc{"cacheMode": "CACHE_ALL_STATIC"}); policy["cacheMode"] == "CACHE_ALL_STATIC" {
		fill(policy, doc{"defaultTtl": 3600.0, "clientTtl": 3600.0, "maxTtl": 86400.0})
	}
}

func tcpProxies() *kind {
	return &kind{
		levels:     "global regions",
		references: []reference{{path: "service", to: "backendServices", local: true}},
		defaults:   doc{"proxyHeader": "NONE"},
		prepare: func(c *call, body doc) {
			c.oneOf(body, "proxyHeader", "NONE PROXY_V1")
			c.check(has(body, "service") || has(body, "loadBalancingScheme"), "service", "", "A backend service must be specified.")
		},
		methods: map[string]method{
			"setBackendService": setter("service", "service").onlyGlobal(), "setProxyHeader": setter("proxyHeader", "proxyHeader").onlyGlobal(),
		},
	}
}

func sslProxies() *kind {
	return &kind{
		levels: global,
		references: []reference{
			{path: "service", to: "backendServices", local: true},
			{path: "sslCertificates", to: "sslCertificates", local: true},
			{path: "sslPolicy", to: "sslPolicies", local: true},
		},
		defaults: doc{"proxyHeader": "NONE"},
		prepare: func(c *call, body doc) {
			c.require(body, "service")
			c.oneOf(body, "proxyHeader", "NONE PROXY_V1")
			c.check(count(body, "sslCertificates", "certificateMap") > 0, "sslCertificates", "", "At least 1 SSL certificate must be specified.")
		},
		methods: map[string]method{
			"setBackendService": setter("service", "service"), "setProxyHeader": setter("proxyHeader", "proxyHeader"),
			"setSslCertificates": setter("sslCertificates", "sslCertificates"), "setCertificateMap": setter("certificateMap", "certificateMap"),
			"setSslPolicy": setter("sslPolicy", "sslPolicy"),
		},
	}
}

func grpcProxies() *kind {
	return &kind{
		levels:      global,
		fixed:       "urlMap validateForProxyless",
		fingerprint: requiredFingerprint,
		references:  []reference{{path: "urlMap", to: "urlMaps", local: true}},
		prepare:     func(*call, doc) {},
		show:        func(_ *cloud, o *object, reply doc) { reply["selfLinkWithId"] = o.named(o.id).link() },
		methods:     map[string]method{"patch": patch()},
	}
}

func sslPolicies() *kind {
	return &kind{
		levels:      "global regions",
		output:      "enabledFeatures warnings",
		fixed:       "description",
		fingerprint: requiredFingerprint,
		defaults:    doc{"profile": "COMPATIBLE", "minTlsVersion": "TLS_1_0"},
		prepare: func(c *call, body doc) {
			c.oneOf(body, "profile", "COMPATIBLE MODERN RESTRICTED CUSTOM FIPS_202205")
			c.oneOf(body, "minTlsVersion", "TLS_1_0 TLS_1_1 TLS_1_2 TLS_1_3")
			c.check((body["profile"] == "CUSTOM") == has(body, "customFeatures"), "customFeatures", "", "They must be specified exactly with the profile CUSTOM.")
		},
		methods: map[string]method{"patch": patch()},
	}
}

const defaultPriority = float64(math.MaxInt32)

func securityPolicies() *kind {
	patchPolicy := standard(func(c *call, next doc) {
		c.check(!has(c.input, "rules") || sameSets(c.input["rules"], next["rules"]), "rules", "", "Rules cannot be updated with patch; use addRule, patchRule and removeRule.")
		c.patchMasked(next)
	})
	return &kind{
		levels:      "global regions",
		fixed:       "type labels",
		fingerprint: requiredFingerprint,
		defaults:    doc{"type": "CLOUD_ARMOR"},
		prepare:     prepareSecurityPolicy,
		methods: map[string]method{
			"patch": patchPolicy, "setLabels": setLabels(),
			"addRule":   edit(func(c *call, next doc) { next["rules"] = append(list(next, "rules"), clone(c.input)) }),
			"patchRule": edit(func(c *call, next doc) { c.patchMasked(c.ruleOf(next)) }),
			"removeRule": edit(func(c *call, next doc) {
				priority := number(c.ruleOf(next), "priority")
				next["rules"] = toList(slices.DeleteFunc(children(next, "rules"), func(rule doc) bool { return number(rule, "priority") == priority }))
			}),
		},
	}
}

// mask lists the fields in updateMask, by their JSON names.
func (c *call) mask() (fields []string) {
	for field := range strings.FieldsFuncSeq(c.query.Get("updateMask"), func(r rune) bool { return r == ',' }) {
		words := strings.Split(field, "_")
		for i, word := range words[1:] {
			words[i+1] = strings.ToUpper(word[:min(len(word), 1)]) + word[min(len(word), 1):]
		}
		fields = append(fields, strings.Join(words, ""))
	}
	return fields
}

// patchMasked clears only the fields that the mask names.
func (c *call) patchMasked(target doc) {
	for _, path := range c.mask() {
		visit(target, path, func(holder doc, key string) { delete(holder, key) })
	}
	merge(target, clone(c.input), false)
}

func (c *call) ruleOf(policy doc) doc {
	for _, rule := range children(policy, "rules") {
		if strconv.Itoa(int(number(rule, "priority"))) == c.query.Get("priority") {
			return rule
		}
	}
	c.fail(badRequest("invalid", "Invalid value for field 'priority': '%s'. The policy has no such rule.", c.query.Get("priority")))
	return doc{}
}

func prepareSecurityPolicy(c *call, body doc) {
	if c.object == nil && !has(body, "rules") {
		body["rules"] = []any{doc{
			"priority": defaultPriority, "action": "allow", "description": "default rule",
			"match": doc{"versionedExpr": "SRC_IPS_V1", "config": doc{"srcIpRanges": []any{"*"}}},
		}}
	}
	rules := children(body, "rules")
	for _, rule := range rules {
		fill(rule, doc{"kind": "compute#securityPolicyRule", "priority": 0.0, "preview": false, "description": ""})
		c.require(rule, "action")
		match := child(rule, "match")
		c.check(count(match, "config", "expr")+count(rule, "networkMatch") == 1 || body["type"] == "CLOUD_ARMOR_NETWORK", "rules.match", "", "Exactly one of config and expr must be specified.")
		c.check(has(match, "config") == has(match, "versionedExpr"), "rules.match.versionedExpr", "", "It must be specified exactly with config.")
	}
	c.check(c.unique(rules, "priority")[fmt.Sprint(defaultPriority)], "rules", "", "Every security policy must have a default rule at priority 2147483647.")
	slices.SortFunc(rules, func(a, b doc) int { return cmp.Compare(number(a, "priority"), number(b, "priority")) })
	body["rules"] = toList(rules)
}
