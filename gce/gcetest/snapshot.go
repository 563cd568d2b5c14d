package gcetest

import (
	"cmp"
	"slices"
	"strings"
)

// Snapshot returns the configuration of every object that is not built in, as
// JSON, under keys such as "healthChecks/web" (global), "subnetworks/us-east1/web"
// and "instances/us-east1-b/web". A member has an entry of its own, such as
// "targetPools/us-east1/web/members/us-east1-b/vm". Outside the server's project
// a name starts with "projects/ID/".
//
// Equal configurations give equal snapshots: sets are sorted, ids, times and
// fingerprints are absent, a reserved IP is shown as its address's key, and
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
	if body["description"] == "" {
		delete(body, "description")
	}
	return sortSets(body)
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
