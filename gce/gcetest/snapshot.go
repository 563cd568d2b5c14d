package gcetest

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// Snapshot returns the configuration of every object that is not built in, as
// JSON, under keys such as "healthChecks/web" (global), "subnetworks/us-east1/web"
// and "instances/us-east1-b/web". A member has an entry of its own, such as
// "targetPools/us-east1/web/members/us-east1-b/vm". Outside the server's project
// a name starts with "projects/ID/".
//
// Equal configurations give equal snapshots: sets are sorted, ids, times, fingerprints
// and values that say no more than their absence are left out, a reserved IP is shown as its address's key, and
// any other IP that the service picked as "assigned". A write counts once its
// operation is DONE, an insert from the start.
func (s *Server) Snapshot() map[string]string {
	g := s.cloud
	g.mu.Lock()
	defer g.mu.Unlock()
	snapshot := map[string]string{}
	for _, o := range g.byID {
		if o.builtIn {
			continue
		}
		snapshot[g.key(o.ref)] = encode(g.stable(o))
		for member := range o.members {
			if vm := g.get(member); vm != nil && vm.builtIn {
				continue
			}
			snapshot[g.key(o.ref)+"/members/"+g.shortName(member)] = "{}"
		}
	}
	return snapshot
}

func (g *cloud) key(r ref) string { return r.collection + "/" + g.shortName(r) }

func (g *cloud) shortName(r ref) string {
	name := r.name
	if _, place, ok := strings.Cut(r.scope, "/"); ok {
		name = place + "/" + name
	}
	if r.project != g.project {
		name = "projects/" + r.project + "/" + name
	}
	return name
}

func (g *cloud) stable(o *object) doc {
	body := clone(o.body)
	eachLease(body, func(l lease, holder doc, key string) {
		if address := g.reservation(l); address != nil && address != o {
			holder[key] = g.key(address.ref)
		} else if slices.Contains(o.assigned, l.ip) {
			holder[key] = "assigned"
		}
	})
	if o.collection == "instanceGroupManagers" {
		body["namedPorts"] = cloneValue(g.get(o.sibling("instanceGroups", o.name)).body["namedPorts"])
	}
	for _, endpoint := range children(body, endpointsKey) {
		if vm := g.get(o.sibling("instances", text(endpoint, "instance"))); vm != nil && slices.Contains(vm.assigned, text(endpoint, "ipAddress")) {
			endpoint["ipAddress"] = "assigned"
		}
	}
	dropUnsaid(body, o.collection)
	return sortSets(body)
}

// unsaid holds the values that mean no more than their absence, where Google does not
// fill them in. A key is a field's name, alone or after that of what holds it.
var unsaid = doc{
	"mtu": 1460.0, "portSpecification": "USE_FIXED_PORT", "maxUtilization": 0.8, "minimumRingSize": "1024", "numRetries": 1.0,
	"aggregationInterval": "INTERVAL_5_SEC", "flowSampling": 0.5, "logConfig.metadata": "EXCLUDE_ALL_METADATA", "filterExpr": "true",
	"sampleRate": 1.0, "optionalMode": "EXCLUDE_ALL_OPTIONAL", "enableIntegrityMonitoring": true, "enableVtpm": true,
	"icmpIdleTimeoutSec": 30.0, "udpIdleTimeoutSec": 30.0, "tcpTransitoryIdleTimeoutSec": 30.0, "tcpEstablishedIdleTimeoutSec": 1200.0,
	"enableUlaInternalIpv6": false, "allowGlobalAccess": false, "allowPscGlobalAccess": false, "failover": false, "iap.enabled": false,
	"enableDisplay": false, "enableSecureBoot": false, "enableNestedVirtualization": false, "setPublicPtr": false,
	"healthChecks.logConfig": doc{"enable": false},
}

func dropUnsaid(d doc, holder string) {
	for key, value := range d {
		for _, inner := range append(children(d, key), child(d, key)) {
			dropUnsaid(inner, key)
		}
		block, isBlock := value.(doc)
		filledIn := holder+"."+key == "httpHealthChecks.host" || key == "tags" || key == "metadata"
		blank := (value == "" || isBlock && len(block) == 0) && !filledIn
		if blank || reflect.DeepEqual(value, unsaid[key]) || reflect.DeepEqual(value, unsaid[holder+"."+key]) {
			delete(d, key)
		}
	}
}

func sortSets(d doc) doc {
	eachSet(d, func(set []any) {
		slices.SortFunc(set, func(a, b any) int { return cmp.Compare(encode(a), encode(b)) })
	})
	return d
}

// sameSets compares two values, whatever the order of the sets in them.
func sameSets(a, b any) bool {
	return encode(sortSets(clone(doc{"value": a}))) == encode(sortSets(clone(doc{"value": b})))
}
