package gcetest

import (
	"strconv"
	"strings"
)

func urlMaps() *kind {
	var references []reference
	refer := func(paths ...string) {
		for _, path := range paths {
			references = append(references, reference{path: path, to: "backendServices backendBuckets", local: true})
		}
	}
	refer("defaultService", "pathMatchers.defaultService", "pathMatchers.pathRules.service", "pathMatchers.routeRules.service", "tests.service",
		"defaultCustomErrorResponsePolicy.errorService", "pathMatchers.defaultCustomErrorResponsePolicy.errorService")
	for _, action := range []string{"defaultRouteAction", "pathMatchers.defaultRouteAction", "pathMatchers.pathRules.routeAction", "pathMatchers.routeRules.routeAction"} {
		refer(action+".weightedBackendServices.backendService", action+".requestMirrorPolicy.backendService")
	}
	return &kind{
		levels:      "global regions",
		output:      "status",
		fingerprint: requiredFingerprint,
		references:  references,
		prepare:     prepareURLMap,
		show: func(_ *cloud, o *object, reply doc) {
			if o.scope == global {
				units := 1 + len(list(reply, "hostRules")) + len(list(reply, "pathMatchers"))
				reply["status"] = doc{"quotaUsage": doc{"forwardingRules": 0, "units": strconv.Itoa(units)}}
			}
		},
		methods: map[string]method{"patch": patch(), "update": put()},
	}
}

func (c *call) oneDestination(d doc, service, redirect, action string) {
	c.check(count(d, service, redirect)+count(child(d, action), "weightedBackendServices") == 1, service, d[service],
		"Exactly one of "+service+", "+redirect+" and "+action+".weightedBackendServices must be specified.")
}

func prepareURLMap(c *call, body doc) {
	c.oneDestination(body, "defaultService", "defaultUrlRedirect", "defaultRouteAction")
	matchers := c.unique(children(body, "pathMatchers"), "name")
	hosts := map[string]bool{}
	for _, rule := range children(body, "hostRules") {
		c.require(rule, "hosts")
		c.check(matchers[text(rule, "pathMatcher")], "hostRules.pathMatcher", rule["pathMatcher"], "The path matcher does not exist.")
		for _, host := range texts(rule, "hosts") {
			c.check(!hosts[host], "hostRules.hosts", host, "Duplicate host.")
			hosts[host] = true
		}
	}
	for _, matcher := range children(body, "pathMatchers") {
		preparePathMatcher(c, matcher)
	}
	for _, test := range children(body, "tests") {
		if got := serviceFor(body, text(test, "host"), text(test, "path")); got != "" && has(test, "service") {
			c.check(got == test["service"], "tests", text(test, "host")+text(test, "path"), "Test failure: the request maps to '"+got+"'.")
		}
	}
	respellDurations(body)
}

func preparePathMatcher(c *call, matcher doc) {
	c.checkName("pathMatchers.name", text(matcher, "name"))
	c.oneDestination(matcher, "defaultService", "defaultUrlRedirect", "defaultRouteAction")
	c.check(count(matcher, "pathRules", "routeRules") < 2, "pathMatchers", matcher["name"], "Only one of pathRules and routeRules may be specified.")
	c.unique(children(matcher, "routeRules"), "priority")
	for _, rule := range append(children(matcher, "pathRules"), children(matcher, "routeRules")...) {
		c.oneDestination(rule, "service", "urlRedirect", "routeAction")
	}
	seen := map[string]bool{}
	for _, rule := range children(matcher, "pathRules") {
		c.require(rule, "paths")
		for _, path := range texts(rule, "paths") {
			c.check(strings.HasPrefix(path, "/") && !strings.ContainsAny(strings.TrimSuffix(path, "/*"), "*?#"), "pathMatchers.pathRules.paths", path, "Invalid path pattern.")
			c.check(!seen[path], "pathMatchers.pathRules.paths", path, "Duplicate path.")
			seen[path] = true
		}
	}
}

// serviceFor routes a request. It gives "" where the answer is not one service,
// and under route rules, which are not evaluated.
func serviceFor(urlMap doc, host, path string) string {
	hostRule := bestRule(children(urlMap, "hostRules"), "hosts", host, strings.HasSuffix)
	for _, matcher := range children(urlMap, "pathMatchers") {
		if text(matcher, "name") != text(hostRule, "pathMatcher") {
			continue
		}
		if rule := bestRule(children(matcher, "pathRules"), "paths", path, strings.HasPrefix); rule != nil {
			return text(rule, "service")
		}
		return when(!has(matcher, "routeRules"), text(matcher, "defaultService"))
	}
	return text(urlMap, "defaultService")
}

// bestRule returns the rule that names value, else that with the longest wildcard.
func bestRule(rules []doc, field, value string, matches func(value, stem string) bool) doc {
	var best doc
	longest := 0
	for _, rule := range rules {
		for _, pattern := range texts(rule, field) {
			if pattern == value {
				return rule
			}
			if stem := strings.Trim(pattern, "*"); stem != pattern && matches(value, stem) && len(pattern) > longest {
				best, longest = rule, len(pattern)
			}
		}
	}
	return best
}
