package cost

import (
	"fmt"
	"net/http"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
)

// BIGIP has nodes in a pool, with a monitor and a virtual server.
var BIGIP = bigIPWithin()

// The crowds of a BIG-IP are nodes.
var (
	BIGIPHandMadeApart   = Crowd{"BIG-IP, hand-made, in another partition", BIGIP, crowdBIGIP("Other", "")}
	BIGIPOwnedOutOfScope = Crowd{"BIG-IP, another owner's, outside Config.Partitions", bigIPWithin("Common"), crowdBIGIP("Other", "them")}
	BIGIPOwnedApart      = Crowd{"BIG-IP, another owner's, in another partition", BIGIP, crowdBIGIP("Other", "them")}
	BIGIPOwnedBeside     = Crowd{"BIG-IP, another owner's, in the same partition", BIGIP, crowdBIGIP("Common", "them")}
)

func bigIPWithin(partitions ...string) Vendor {
	return Vendor{Name: "BIG-IP", group: bigIPGroup, start: func(wire *http.Client) (*device, error) {
		sim := bigiptest.NewServer()
		config := sim.Config()
		config.Transport.HTTPClient, config.Partitions = wire, partitions
		client, err := bigip.NewClient(config)
		return &device{client: client, do: sim.Do, stop: sim.Close}, err
	}}
}

func bigIPGroup(name string, members []member, v version) (objects []reconcile.Object) {
	pool := bigip.Pool{Name: name, Monitors: []string{name}}
	for _, m := range members {
		objects = append(objects, bigip.Node{Name: m.name(), Address: m.address(v.immutable), Description: new(fmt.Sprint("version ", v.mutable))})
		pool.Members = append(pool.Members, bigip.Member{Node: m.name(), Port: 80, Ratio: 1 + v.mutable})
	}
	monitor := bigip.Monitor{Name: name, Type: "http"}
	if v.immutable > 0 {
		monitor.Type = "tcp"
	}
	const frontNetwork = 100
	return append(objects, monitor, pool, bigip.Virtual{Name: name, Destination: members[0].address(frontNetwork) + ":80", Pool: name})
}

func crowdBIGIP(partition, owner string) func(*device, int) error {
	return func(d *device, nodes int) error {
		err := d.post("auth/partition", `{"name":"Other"}`)
		for i := 0; i < nodes && err == nil; i++ {
			var mark string
			if owner != "" {
				mark = fmt.Sprintf(`,"metadata":[{"name":"trueup","value":"trueup:1:node:/%s/n%d:%s"}]`, partition, i, owner)
			}
			err = d.post("ltm/node", fmt.Sprintf(`{"name":"n%d","partition":%q,"address":"172.16.%d.%d"%s}`, i, partition, i/250, i%250+1, mark))
		}
		return err
	}
}
