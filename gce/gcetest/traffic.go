package gcetest

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/simulator"
)

// target is a VM or an endpoint that a balancer sends traffic to.
type target struct {
	simulator.Member
	// vm is zero for an endpoint outside Google's network.
	vm ref
}

// poolName is what tests call a backend service or a target pool: its key.
func poolName(r ref) string { return strings.TrimPrefix(r.path(), "projects/"+r.project+"/") }

// targetsOf lists the members of a group, an endpoint group or a target pool.
func (g *cloud) targetsOf(group *object) (targets []target) {
	if group == nil {
		return nil
	}
	for _, vm := range sortedRefs(group.members) {
		targets = append(targets, g.vmTarget(vm))
	}
	for _, endpoint := range children(group.body, endpointsKey) {
		targets = append(targets, g.endpointTarget(group, endpoint))
	}
	return targets
}

func (g *cloud) vmTarget(vm ref) target {
	t := target{simulator.Member{Name: vm.name, State: simulator.Off}, vm}
	if o := g.get(vm); o != nil {
		if t.Address = text(firstInterface(o.body), "networkIP"); o.body["status"] == running {
			t.State = simulator.Enabled
		}
	}
	return t
}

func (g *cloud) endpointTarget(group *object, endpoint doc) (t target) {
	if has(endpoint, "instance") {
		t = g.vmTarget(group.sibling("instances", path.Base(text(endpoint, "instance"))))
	}
	t.Address, t.Port = cmp.Or(text(endpoint, "ipAddress"), text(endpoint, "ipv6Address"), text(endpoint, "fqdn")), int(number(endpoint, "port"))
	return t
}

// pools feeds the traffic model.
func (g *cloud) pools() (pools []simulator.Pool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, o := range g.byID {
		switch {
		case o.project != g.project:
		case o.collection == "backendServices":
			pools = append(pools, g.servicePool(o))
		case o.collection == "targetPools":
			pool := simulator.Pool{Name: poolName(o.ref)}
			for _, t := range g.targetsOf(o) {
				pool.Members = append(pool.Members, t.Member)
			}
			pools = append(pools, pool)
		}
	}
	return pools
}

// servicePool drains as Google documents it: a member that leaves a group has the
// longest time-out among the group's services, and a group that leaves a service has none.
func (g *cloud) servicePool(service *object) simulator.Pool {
	c := &call{cloud: g, admin: true, target: service.ref}
	pool := simulator.Pool{Name: poolName(service.ref)}
	var groups []ref
	for _, backend := range children(service.body, "backends") {
		group := c.refAt(backend, "group")
		groups = append(groups, group)
		for _, user := range g.usersIn(group, "backendServices") {
			seconds := number(child(g.get(user).body, "connectionDraining"), "drainingTimeoutSec")
			pool.Linger = max(pool.Linger, time.Duration(seconds)*time.Second)
		}
		for _, t := range g.targetsOf(g.get(group)) {
			if backend["capacityScaler"] == 0.0 && t.State == simulator.Enabled {
				t.State = simulator.Draining
			}
			pool.Members = append(pool.Members, t.Member)
		}
	}
	if slices.ContainsFunc(service.servedBy, func(group ref) bool { return !slices.Contains(groups, group) }) {
		pool.Linger = 0
	}
	service.servedBy = groups
	return pool
}

// healthState has no word for a member whose first checks are under way.
func (g *cloud) healthState(pool ref, t target) string {
	if t.State == simulator.Off || g.traffic.Status(poolName(pool), t.Member).Health != simulator.Healthy {
		return "UNHEALTHY"
	}
	return "HEALTHY"
}

func (g *cloud) healthStatus(pool ref, t target) doc {
	status := doc{"healthState": g.healthState(pool, t), "ipAddress": t.Address, "port": cmp.Or(t.Port, 80)}
	if t.vm.name != "" {
		status["instance"] = t.vm.link()
	}
	return status
}

func (c *call) groupHealth() doc {
	group, _ := c.read(reference{path: "group", to: "instanceGroups networkEndpointGroups"}, c.input["group"])
	isBackend := slices.ContainsFunc(children(c.object.body, "backends"), func(backend doc) bool { return backend["group"] == group.link() })
	if !c.check(isBackend, "group", c.input["group"], "The group is not a backend of the backend service.") {
		return nil
	}
	var statuses []any
	for _, t := range c.targetsOf(c.get(group)) {
		statuses = append(statuses, c.healthStatus(c.target, t))
	}
	return clone(doc{"kind": "compute#backendServiceGroupHealth", "healthStatus": statuses})
}

func (c *call) instanceHealth() doc {
	vm := c.readMember(c.input["instance"])
	c.needMember(vm)
	if c.need(vm); c.refusal != nil {
		return nil
	}
	return doc{"kind": "compute#targetPoolInstanceHealth", "healthStatus": []any{c.healthStatus(c.target, c.vmTarget(vm))}}
}

// endpointHealths has an entry for each backend service that checks the endpoint.
func (c *call) endpointHealths(endpoint doc) (healths []any) {
	for _, service := range c.usersIn(c.target, "backendServices") {
		if has(c.get(service).body, "healthChecks") {
			healths = append(healths, doc{
				"backendService": doc{"backendService": service.link()}, "healthState": c.healthState(service, c.endpointTarget(c.object, endpoint)),
			})
		}
	}
	return healths
}
