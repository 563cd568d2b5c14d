package hardware

import (
	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/transport"
)

func connectBIGIP(adjust func(*transport.Options)) (client, error) {
	return connectBIGIPWith(bigip.ConfigFromEnv(), adjust)
}

func connectBIGIPWith(config bigip.Config, adjust func(*transport.Options)) (client, error) {
	config.Save, config.Partitions = transport.SaveNever, []string{"Common"}
	adjust(&config.Transport)
	return bigip.NewClient(config)
}

// There is no virtual server here, since one would answer on an address.
func bigIPProbes(prefix string) []probe {
	name := prefix + "a"
	node := bigip.Node{Name: name, Address: "192.0.2.201"}
	members := []bigip.Member{{Node: name, Port: 80}}
	inUse := objects{node, bigip.Pool{Name: name, Members: members}}
	monitors := objects{bigip.Monitor{Name: name, Type: "tcp"}, bigip.Monitor{Name: prefix + "b", Type: "gateway-icmp"}}
	hsts := func(settings bigip.HSTS) objects { return objects{bigip.HTTPProfile{Name: name, HSTS: settings}} }
	return []probe{
		converges("metadata keeps the mark beside the user's own, and one entry can be removed",
			objects{bigip.Node{Name: name, Address: node.Address, Metadata: bigip.Metadata{"team": new("web")}}},
			objects{bigip.Node{Name: name, Address: node.Address, Metadata: bigip.Metadata{"team": nil}}}),
		converges("a description keeps the mark and the user's text", objects{bigip.Monitor{Name: name, Type: "tcp", Description: new(awkwardText)}}),
		converges("an IPv6 node and its member read back as the same",
			objects{bigip.Node{Name: name, Address: "2001:DB8:0:0::201"}, bigip.Pool{Name: name, Members: members}}),
		converges(`\r\n, ? and & in a monitor's string read back with the same meaning`,
			objects{bigip.Monitor{Name: name, Type: "http", Send: new(`GET /up?a=1&b=2 HTTP/1.0\r\n\r\n`)}}),
		converges("a quorum of monitors reads back, and can be cleared",
			append(objects{bigip.Pool{Name: name, Monitors: []string{name, prefix + "b"}, MinMonitors: new(1)}}, monitors...),
			objects{bigip.Pool{Name: name}}),
		converges("a data group's records read back, and can be emptied",
			objects{bigip.DataGroup{Name: name, Type: "string", Records: []bigip.Record{{Name: "/a", Data: `{"b"?}`}}}},
			objects{bigip.DataGroup{Name: name, Type: "string"}}),
		converges("a change within a nested object spares its other fields",
			hsts(bigip.HSTS{Mode: new(true), Preload: new(true)}), hsts(bigip.HSTS{Mode: new(false), Preload: new(true)})),
		converges("an iRule reads back as sent", objects{bigip.Rule{Name: name, APIAnonymous: "when HTTP_REQUEST {\n  if { 1 < 2 && 2 > 1 } { return }\n}"}}),
		tolerate(converges("an iRule may hold text outside ASCII", objects{bigip.Rule{Name: name, APIAnonymous: "when HTTP_REQUEST {\n  # café\n}"}})),
		answers("a missing object has a code that means not found", nil, getting(node), reconcile.ErrNotFound),
		answers("a name in use has a code that means exists", objects{node}, creating(node), reconcile.ErrExists),
		answers("a node in a pool cannot be deleted, with a code that means in use", inUse, deleting(node), reconcile.ErrInUse),
	}
}

func bigIPScenario(prefix string) []reconciletest.Step {
	node, moved := bigip.Node{Name: prefix + "web", Address: "192.0.2.201"}, bigip.Node{Name: prefix + "web", Address: "192.0.2.202"}
	pool := func(ratio int) bigip.Pool {
		return bigip.Pool{Name: prefix + "pool", Members: []bigip.Member{{Node: node.Name, Port: 80, Ratio: ratio}, {Node: node.Name, Port: 81}}}
	}
	return []reconciletest.Step{
		{Desired: objects{node, pool(1)}},
		{Desired: objects{node, pool(2)}},
		{Desired: objects{moved, pool(2)}, Allow: reconcile.Downtime, Replaces: []reconcile.ID{moved.ObjectID()}},
	}
}
