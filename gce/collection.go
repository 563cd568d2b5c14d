package gce

import (
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

const global = "global"

// level is a set of the three sorts of scope.
type level int

const (
	inGlobal level = 1 << iota
	inRegion
	inZone
)

func levelOf(scope string) level {
	switch {
	case scope == global:
		return inGlobal
	case strings.HasPrefix(scope, "regions/"):
		return inRegion
	}
	return inZone
}

// collection is where the objects of one sort live. Those that can only be
// referred to have no kind.
type collection struct {
	kind, name string
	levels     level
}

var (
	networks           = collection{"network", "networks", inGlobal}
	subnetworks        = collection{"subnetwork", "subnetworks", inRegion}
	firewalls          = collection{"firewall", "firewalls", inGlobal}
	addresses          = collection{"address", "addresses", inGlobal | inRegion}
	instances          = collection{"instance", "instances", inZone}
	instanceGroups     = collection{"instanceGroup", "instanceGroups", inZone}
	httpHealthChecks   = collection{"httpHealthCheck", "httpHealthChecks", inGlobal}
	healthChecks       = collection{"healthCheck", "healthChecks", inGlobal | inRegion}
	targetPools        = collection{"targetPool", "targetPools", inRegion}
	backendServices    = collection{"backendService", "backendServices", inGlobal | inRegion}
	urlMaps            = collection{"urlMap", "urlMaps", inGlobal | inRegion}
	sslCertificates    = collection{"sslCertificate", "sslCertificates", inGlobal | inRegion}
	targetHTTPProxies  = collection{"targetHttpProxy", "targetHttpProxies", inGlobal | inRegion}
	targetHTTPSProxies = collection{"targetHttpsProxy", "targetHttpsProxies", inGlobal | inRegion}
	forwardingRules    = collection{"forwardingRule", "forwardingRules", inGlobal | inRegion}

	collections = []collection{
		networks, subnetworks, firewalls, addresses, instances, instanceGroups, httpHealthChecks, healthChecks,
		targetPools, backendServices, urlMaps, sslCertificates, targetHTTPProxies, targetHTTPSProxies, forwardingRules,
		{name: "disks", levels: inZone}, {name: "diskTypes", levels: inZone}, {name: "targetInstances", levels: inZone},
		{name: "httpsHealthChecks", levels: inGlobal},
	}
)

// collectionNamed takes a collection's name or its kind's. One that is not known
// is taken to be global or regional.
func collectionNamed(name string) collection {
	if i := slices.IndexFunc(collections, func(c collection) bool { return c.name == name || c.kind == name }); i >= 0 {
		return collections[i]
	}
	return collection{name: name, levels: inGlobal | inRegion}
}

// id identifies an object. place is its region or zone, by name or by link.
func (c collection) id(place, name string) reconcile.ID {
	scope := global
	switch place = lastSegment(place); {
	case name == "":
		return reconcile.ID{Kind: c.kind}
	case c.levels == inZone:
		scope = "zones/" + place
	case c.levels == inRegion, place != "" && place != global:
		scope = "regions/" + place
	}
	return reconcile.ID{Kind: c.kind, Key: scope + "/" + c.name + "/" + name}
}

// identify reports which object a canonical reference names, if it is one that a
// kind of this package would list.
func identify(key string) (reconcile.ID, bool) {
	l, ok := parseLink(key)
	c := collectionNamed(l.collection)
	return reconcile.ID{Kind: c.kind, Key: key}, ok && l.project == "" && c.kind != "" && c.levels&levelOf(l.scope) != 0
}

func lastSegment(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }
