package bigiptest

import (
	"crypto/sha256"
	"net/netip"
	"path"
)

const (
	hostName     = "fqdn.tmName"
	autopopulate = "fqdn.autopopulate"
	inherited    = "default"
)

func prepareNode(e *edit) error {
	if e.old == nil && e.text("state") == "user-down" {
		return invalidValue("state", "user-down")
	}
	host, ip := e.text(hostName), e.text("address")
	if host == "" {
		if ip == anyIPv6 {
			return invalidValue("address", ip)
		}
		return claimAddress(e)
	}
	if ip != "" && ip != anyIPv6 {
		return misconfigured("node %s cannot have both an address and an FQDN", e.next.path)
	}
	e.next.props["address"], e.next.claim = anyIPv6, "fqdn "+host
	return nil
}

// memberPath finds the partition of a member that was named without one.
func (d *device) memberPath(pool, name string) string {
	host, _, _ := splitPort(name)
	own := "/" + partitionOf(pool) + "/"
	if d.objects[id{nodes, own + host}] == nil && d.objects[id{nodes, "/Common/" + host}] != nil {
		return "/Common/" + name
	}
	return own + name
}

// prepareMember ties a member to its node, which it creates if need be.
func prepareMember(e *edit) error {
	o := e.next
	host, port, ok := splitPort(path.Base(o.path))
	if !ok || !validPort(port) {
		return invalidValue("name", path.Base(o.path))
	}
	key := id{nodes, path.Dir(o.path) + "/" + host}
	e.refer(nodes, key.path)
	if e.old != nil {
		return nil
	}
	ip, fqdn := e.text("address"), e.text(hostName)
	if e.objects[key] == nil {
		if err := e.createNodeFor(key.path, ip, fqdn); err != nil {
			return err
		}
	}
	node := e.objects[key].props
	if ip != "" && ip != node.text("address") || fqdn != "" && fqdn != node.text(hostName) {
		return misconfigured("pool member %s does not match the address of the existing node %s", o.path, key.path)
	}
	o.props["address"], o.props[hostName] = node["address"], node.text(hostName)
	return nil
}

func (e *edit) createNodeFor(node, ip, fqdn string) error {
	if fqdn != "" {
		return e.ensure(nodes, node, props{hostName: fqdn, autopopulate: e.text(autopopulate)})
	}
	a, ok := parseAddress(ip, 0)
	if !ok {
		if a, ok = e.address(path.Base(node)); !ok {
			return e.dangling(e.next, id{nodes, node})
		}
	}
	if other := e.holder(nodes + " " + a.String()); other != nil {
		return refuse("0107003a", "Pool member node (%s) and existing node (%s) cannot use the same IP Address (%s).", node, other.path, a)
	}
	return e.ensure(nodes, node, props{"address": a.exact()})
}

func (d *device) deleteMembers(pool string) {
	for key := range d.collections[id{members, pool}] {
		d.set(key, nil)
	}
}

// replaceMembers applies a "members" list in the body of a pool.
func replaceMembers(e *edit) error {
	if !e.body.has("members") {
		return nil
	}
	entries, err := toEntries(e.body["members"])
	if err != nil {
		return invalidValue("members", e.body["members"])
	}
	e.deleteMembers(e.next.path)
	for _, entry := range entries {
		if err := e.post(&target{kind: e.kinds[members], pool: e.next.path}, entry); err != nil {
			return err
		}
	}
	return nil
}

func showPool(v view, o *object, reply props) {
	k := v.kinds[members]
	reply["membersReference"] = v.subcollection(collectionURL(k, o.path), func() []props { return v.list(k, o.path) })
}

// showHealth replaces the intent of a node or member with the words it reads back as.
func showHealth(v view, o *object, reply props) {
	monitored := v.isMonitored(o)
	if monitored && reply["session"] == "user-enabled" {
		reply["session"] = "monitor-enabled"
	}
	switch {
	case reply["state"] == "user-down":
	case reply["address"] == anyIPv6 && len(v.ephemerals[o.id()]) == 0:
		reply["state"] = "fqdn-up-no-addr"
	case reply["address"] == anyIPv6:
		reply["state"] = "fqdn-up"
	default:
		reply["state"] = v.conditionOf(o).monitorStatus
	}
}

// resolve brings the ephemerals of an FQDN node or member up to date.
func (d *device) resolve(key id) {
	for old := range d.ephemerals[key] {
		d.set(old, nil)
	}
	o := d.objects[key]
	if o == nil || o.ephemeral() || o.props.text(hostName) == "" {
		return
	}
	host := o.props.text(hostName)
	answers := d.lookUp(host, d.value(d.holder("fqdn "+host), "fqdn.addressFamily") == "ipv6")
	if d.value(o, autopopulate) != enabled {
		answers = answers[:min(1, len(answers))]
	}
	for _, ip := range answers {
		child := &object{
			kind: o.kind, path: "/Common/_auto_" + ip.String(), pool: o.pool, owner: key, generation: d.generation,
			props: props{"address": ip.String(), "ephemeral": "true", hostName: host, autopopulate: d.value(o, autopopulate)},
		}
		if o.pool == "" {
			child.claim = nodes + " " + ip.String()
		} else {
			_, port, _ := splitPort(path.Base(o.path))
			child.path += portSeparator(ip.String()) + port
		}
		if d.objects[child.id()] == nil && d.holder(child.claim) == nil {
			d.set(child.id(), child)
		}
	}
}

func (d *device) lookUp(host string, ipv6 bool) []netip.Addr {
	if answers, ok := d.dns[host]; ok {
		return answers
	}
	sum := sha256.Sum256([]byte(host))
	first := netip.AddrFrom4([4]byte{198, 18 + sum[0]&1, sum[1], sum[2] &^ 1})
	if ipv6 {
		first = netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, sum[0], sum[1], sum[2], 15: 1})
	}
	return []netip.Addr{first, first.Next()}
}
