package bigip_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
)

func Example() {
	sim := bigiptest.NewServer()
	defer sim.Close()
	ltm, err := bigip.NewClient(sim.Config()) // on hardware: bigip.ConfigFromEnv()
	if err != nil {
		log.Fatal(err)
	}
	defer ltm.Close()

	desired := []reconcile.Object{
		bigip.Node{Name: "web1", Address: "192.0.2.1"},
		bigip.Pool{Name: "shop", Monitors: []string{"http"}, Members: []bigip.Member{{Node: "web1", Port: 80}}},
		bigip.Virtual{Name: "shop", Destination: "198.51.100.10:80", Pool: "shop", Profiles: []bigip.VirtualProfile{{Name: "http"}}},
	}
	ctx, r := context.Background(), reconcile.Reconciler{Target: ltm, Owner: "shop", ResetUnlisted: true, GuardOutages: true}
	plan, err := r.Plan(ctx, desired)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(plan)
	if _, err := r.Apply(ctx, plan); err != nil {
		log.Fatal(err)
	}
	// Output:
	// + create node /Common/web1
	//     + address: 192.0.2.1
	//
	// + create pool /Common/shop
	//     + members[/Common/web1:80]: {node: /Common/web1, port: 80}
	//     + monitors: [/Common/http]
	//
	// + create virtual /Common/shop
	//     + destination: 198.51.100.10:80
	//     + ipProtocol: tcp
	//     + pool: /Common/shop
	//     + profiles[/Common/http]: {name: /Common/http}
	//
	// Plan: 3 to create.
}

// A collection makes one-off calls, with no owner and no plan.
func ExampleClient() {
	sim := bigiptest.NewServer()
	defer sim.Close()
	ltm, err := bigip.NewClient(sim.Config())
	if err != nil {
		log.Fatal(err)
	}
	defer ltm.Close()
	ctx := context.Background()

	if _, err := ltm.Nodes.Create(ctx, bigip.Node{Name: "web1", Address: "192.0.2.1"}); err != nil {
		log.Fatal(err)
	}
	node, err := ltm.Nodes.Update(ctx, bigip.Node{Name: "web1", State: bigip.ForcedOffline})
	fmt.Println(node.ObjectID(), node.State, err)

	_, err = ltm.Nodes.Create(ctx, bigip.Node{Name: "web2", Address: "192.0.2.1"})
	fmt.Println(errors.Is(err, reconcile.ErrExists), err)
	// Output:
	// node /Common/web1 forced-offline <nil>
	// true POST /mgmt/tm/ltm/node: Invalid Node, the IP address 192.0.2.1 already exists. (status 400, code 0107176c)
}
