package netscalertest

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/trueup/trueup/simulator"
)

// A backend is a service or a group's member.

const down = "DOWN"

// switchesOf lists what can take a backend out of service.
func switchesOf(backend *object) []*object {
	return slices.DeleteFunc([]*object{backend, backend.refs["servicegroupname"], backend.refs["servername"]}, func(o *object) bool { return o == nil })
}

func entityName(member *object) string {
	return member.get("servicegroupname") + "?" + member.get("servername") + "?" + member.get("port")
}

func trafficMember(backend *object) simulator.Member {
	m := simulator.Member{Name: backend.get("servername"), Address: addressOf(backend), Port: backend.number("port")}
	for _, o := range switchesOf(backend) {
		switch {
		case o.get("state") != disabled:
		case !o.graceful:
			m.State = simulator.Off
		case m.State == simulator.Enabled:
			m.State, m.Grace = simulator.Draining, o.grace
		}
	}
	return m
}

func (p *partition) poolName(o *object) string {
	if p.name == defaultPartition {
		return o.name()
	}
	return p.name + ":" + o.name()
}

// ownBackends gives a group's members, or a virtual server's services.
func ownBackends(pool *object) []*object {
	backends := pool.usedBy(memberKind, "servicegroupname")
	for _, binding := range pool.usedBy(serviceBindingKind, "name") {
		backends = append(backends, binding.refs["servicename"])
	}
	return backends
}

func backendsOf(vserver *object) []*object {
	backends := ownBackends(vserver)
	for _, binding := range vserver.usedBy(groupBindingKind, "name") {
		backends = append(backends, ownBackends(binding.refs["servicegroupname"])...)
	}
	return backends
}

func (d *device) pools() (pools []simulator.Pool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, p := range d.partitions {
		for _, o := range slices.Concat(p.objects["servicegroup"].sorted(), p.objects["lbvserver"].sorted()) {
			pool := simulator.Pool{Name: p.poolName(o)}
			for _, backend := range ownBackends(o) {
				pool.Members = append(pool.Members, trafficMember(backend))
			}
			if o.kind.name == "servicegroup" || pool.Members != nil {
				pools = append(pools, pool)
			}
		}
	}
	return pools
}

// statusOf adds up a backend's traffic over the pools that it is in.
func (c *call) statusOf(backend *object) simulator.MemberStatus {
	member, settings := trafficMember(backend), cmp.Or(backend.refs["servicegroupname"], backend)
	pools := []*object{settings}
	for _, binding := range backend.usedBy(serviceBindingKind, "servicename") {
		pools = append(pools, binding.refs["name"])
	}
	var sum simulator.MemberStatus
	for _, pool := range pools {
		status := c.server.Traffic.Status(c.poolName(pool), member)
		if sum.Connections += status.Connections; status.Health != simulator.Healthy && settings.get("healthmonitor") == "YES" {
			sum.Health, sum.Reason = status.Health, status.Reason
		}
	}
	return sum
}

// backendState is a backend's svrstate. It drains while it has connections, and until a client has seen that once.
func (c *call) backendState(backend *object) string {
	switches, status := switchesOf(backend), c.statusOf(backend)
	draining := status.Connections > 0
	for _, o := range switches {
		if o.draining && !c.admin {
			o.draining, draining = false, true
		}
	}
	switch {
	case health(switches...) == up && status.Health == simulator.Healthy:
		return up
	case health(switches...) == up:
		return down
	case draining:
		return cmp.Or(c.behavior.DrainingState, "GOING OUT OF SERVICE")
	}
	return outOfService
}

func (c *call) isUp(backend *object) bool {
	return health(switchesOf(backend)...) == up && c.statusOf(backend).Health == simulator.Healthy
}

func (c *call) allDown(backends []*object) bool { return !slices.ContainsFunc(backends, c.isUp) }

func (c *call) groupState(group *object) string {
	switch members := ownBackends(group); {
	case health(group) != up:
		return outOfService
	case c.allDown(members):
		return down
	case slices.ContainsFunc(members, func(member *object) bool { return !c.isUp(member) }):
		return "PARTIAL-UP"
	}
	return up
}

// probed adds what a monitor makes of a backend to the row of its binding.
func (c *call) probed(backend *object, r row) row {
	switch status := c.statusOf(backend); status.Health {
	case simulator.Healthy:
		r["monitor_state"] = up
	case simulator.Starting:
		r["monitor_state"] = "Unknown"
	default:
		r["monitor_state"], r["lastresponse"] = down, cmp.Or(status.Reason, "Failure - Probe timed out.")
	}
	return r
}

// readStatistics gives the states and the current connections, and no other counter.
func (c *call) readStatistics(resource, name string) (row, *envelope) {
	k := c.kinds[resource]
	if !slices.Contains(vserverNames, resource) && !hasWord("service servicegroup gslbservice", resource) {
		return nil, unknownKind.with(resource)
	}
	objects := c.visible(resource)
	if name != "" {
		o, e := c.find(k, name)
		if e != nil {
			return nil, e
		}
		objects = []*object{o}
	}
	var rows []row
	for _, o := range objects {
		r := row{k.key[0]: o.name(), "state": health(o)}
		switch resource {
		case "service":
			r = c.backendStatistics(o, r)
		case "lbvserver":
			open := 0
			for _, backend := range backendsOf(o) {
				open += c.statusOf(backend).Connections
			}
			r["state"], r["curclntconnections"] = c.render([]*object{o})[0]["curstate"], strconv.Itoa(open)
		case "servicegroup":
			r["state"] = o.get("state")
			c.addMemberStatistics(o, r, name != "" && c.query.Get("statbindings") == "yes")
		}
		rows = append(rows, r)
	}
	if rows == nil {
		return row{}, nil
	}
	return row{resource: rows}, nil
}

func (c *call) addMemberStatistics(group *object, r row, wanted bool) {
	if !wanted {
		return
	}
	var members []row
	for _, member := range ownBackends(group) {
		members = append(members, c.backendStatistics(member, row{"servicegroupname": entityName(member)}))
	}
	if members != nil {
		r["servicegroupmember"] = members
	}
}

func (c *call) backendStatistics(backend *object, r row) row {
	open := strconv.Itoa(c.statusOf(backend).Connections)
	r["state"], r["primaryipaddress"], r["primaryport"] = c.backendState(backend), addressOf(backend), backend.number("port")
	r["curclntconnections"], r["cursrvrconnections"], r["svrestablishedconn"] = open, open, open
	return r
}
