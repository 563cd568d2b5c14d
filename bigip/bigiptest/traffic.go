package bigiptest

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// trafficPools names a pool by its full path, and a member by its node's name.
func (d *device) trafficPools() (all []simulator.Pool) {
	defer d.lock()()
	for _, pool := range d.sorted(d.collections[id{pools, ""}]) {
		p := simulator.Pool{Name: pool.path}
		for _, o := range d.sorted(d.collections[id{members, pool.path}]) {
			if o.props.text("address") != anyIPv6 { // an FQDN member's ephemerals take its traffic
				p.Members = append(p.Members, d.trafficMember(o))
			}
		}
		all = append(all, p)
	}
	return all
}

// nodeOf gives the path of a member's node, and its port.
func nodeOf(member *object) (node string, port int) {
	host, digits, _ := splitPort(path.Base(member.path))
	number, _ := toInt(digits)
	return path.Dir(member.path) + "/" + host, int(number)
}

// trafficMember also takes a node. Open connections outlast both disabled and forced offline.
func (d *device) trafficMember(o *object) simulator.Member {
	node, port := o.path, 0
	if o.pool != "" {
		node, port = nodeOf(o)
	}
	address, _, _ := strings.Cut(o.props.text("address"), "%")
	m := simulator.Member{Name: path.Base(node), Address: address, Port: port}
	for _, switched := range []*object{o, d.objects[o.owner], d.objects[id{nodes, node}]} {
		if switched != nil && (switched.props["session"] == "user-disabled" || switched.props["state"] == "user-down") {
			m.State = simulator.Draining
		}
	}
	return m
}

func (d *device) isMonitored(o *object) bool {
	rule, _ := d.value(o, "monitor").(string)
	if pool := d.objects[id{pools, o.pool}]; pool != nil && rule == inherited {
		rule = pool.props.text("monitor")
	}
	return len(monitorsIn(rule)) > 0
}

// condition is what the statistics say of an object.
type condition struct {
	availability, monitorStatus, reason string
	disabled                            bool
	connections                         int
}

const (
	available = "available"
	offline   = "offline"
	unknown   = "unknown"
)

// conditionOf is for a member or a node.
func (d *device) conditionOf(o *object) condition {
	m, subject := d.trafficMember(o), "Pool member"
	status := d.server.Traffic.Status(o.pool, m)
	if o.pool == "" {
		subject = "Node address"
		for user := range d.users[o.id()] {
			if member := d.objects[user]; member.pool != "" {
				status.Connections += d.conditionOf(member).connections
			}
		}
	}
	c := condition{available, "up", subject + " is available", m.State != simulator.Enabled, status.Connections}
	switch {
	case o.props["state"] == "user-down":
		c.availability, c.monitorStatus, c.reason = offline, "user-down", "Forced down"
	case !d.isMonitored(o):
		c.availability, c.monitorStatus, c.reason = unknown, "unchecked", subject+" does not have service checking enabled"
	case status.Health == simulator.Starting:
		c.availability, c.monitorStatus, c.reason = unknown, "checking", subject+" service checking is enabled, but result is not available yet"
	case status.Health == simulator.Unhealthy:
		c.availability, c.monitorStatus, c.reason = offline, "down", cmp.Or(status.Reason, subject+" has been marked down by a monitor")
	}
	return c
}

// poolCondition sums up the members: the best of them decides.
func (d *device) poolCondition(pool, subject string) condition {
	sum, seen := condition{}, map[string]bool{}
	for key := range d.collections[id{members, pool}] {
		c := d.conditionOf(d.objects[key])
		sum.connections, seen[c.availability] = sum.connections+c.connections, true
	}
	switch {
	case seen[available]:
		sum.availability, sum.reason = available, "The "+subject+" is available"
	case seen[unknown], pool == "":
		sum.availability, sum.reason = unknown, "The children pool member(s) either don't have service checking enabled, or service check results are not available yet"
	default:
		sum.availability, sum.reason = offline, "The children pool member(s) are down"
	}
	return sum
}

var statsPath = regexp.MustCompile(`^/mgmt/tm/(ltm/(?:pool|node|virtual))(?:/(~[^/]+))?(/members)?/stats$`)

// statistics answers for a collection, or for the object that segment names.
func (d *device) statistics(collection, segment string, ofMembers bool) (any, error) {
	objects, self := d.sorted(d.collections[id{collection, ""}]), collection
	if name, _ := fromURL(segment); name != "" {
		if objects, self = []*object{d.see(id{collection, name})}, objectURL(collection, name); objects[0] == nil {
			return nil, notFound(d.labels[collection], name)
		}
	}
	entries := props{}
	for _, o := range objects {
		row := d.statsRow(o)
		if ofMembers {
			rows := props{}
			for _, member := range d.sorted(d.collections[id{members, o.path}]) {
				nest(rows, objectURL(collectionURL(member.kind, o.path), member.path), d.statsRow(member))
			}
			if segment != "" {
				return props{"kind": kindName(members, "collectionstats"), "selfLink": link(self + "/members/stats"), "entries": rows}, nil
			}
			nest(row, objectURL(members, o.path)+"/members", rows)
		}
		nest(entries, objectURL(collection, o.path), row)
	}
	return props{"kind": kindName(collection, "collectionstats"), "selfLink": link(self + "/stats"), "entries": entries}, nil
}

func nest(into props, url string, entries props) {
	into["https://localhost"+tmRoot+url+"/stats"] = props{"nestedStats": props{"selfLink": link(url + "/stats"), "entries": entries}}
}

func (d *device) statsRow(o *object) props {
	words := func(text any) props { return props{"description": text} }
	row, side := props{"tmName": words(o.path)}, "serverside"
	var c condition
	switch o.kind.space {
	case pools:
		c = d.poolCondition(o.path, "pool")
	case virtuals:
		c, side = d.poolCondition(o.props.text("pool"), "virtual server"), "clientside"
		c.disabled = o.props[disabled] == true
	case members:
		node, port := nodeOf(o)
		row = props{"poolName": words(o.pool), "nodeName": words(node), "port": props{"value": port}}
		fallthrough
	default:
		c = d.conditionOf(o)
		row["addr"], row["monitorStatus"] = words(o.props["address"]), words(c.monitorStatus)
	}
	maps.Copy(row, props{
		side + ".curConns": props{"value": c.connections}, "status.availabilityState": words(c.availability),
		"status.enabledState": words(map[bool]string{true: disabled, false: enabled}[c.disabled]), "status.statusReason": words(c.reason),
	})
	return row
}
