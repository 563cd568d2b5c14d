// Bluegreen shows two stacks sharing nodes on one simulated BIG-IP. Neither fails
// because a node already exists, and neither deletes a node that the other needs.
//
//	go run ./examples/bluegreen
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// service declares all that one virtual server needs, its node included.
func service(name, destination string, node bigip.Node, port int) []reconcile.Object {
	return []reconcile.Object{
		node,
		bigip.Pool{Name: name, Members: []bigip.Member{{Node: node.Name, Port: port}}},
		bigip.Virtual{Name: name, Destination: destination, Pool: name},
	}
}

// stack has three services, of which two declare the same node.
func stack(color, address, databaseAddress string) []reconcile.Object {
	api := bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "api.example.com"}}
	database := bigip.Node{Name: "db", Address: databaseAddress}
	return slices.Concat(
		service(color+"-http", address+":80", api, 80),
		service(color+"-https", address+":443", api, 443),
		service(color+"-db", address+":5432", database, 5432),
	)
}

func run(ctx context.Context, out io.Writer) error {
	sim := bigiptest.NewServer()
	defer sim.Close()
	ltm, err := bigip.NewClient(sim.Config())
	if err != nil {
		return err
	}
	defer ltm.Close()

	// This node is made by hand, and has no owner.
	if _, err := ltm.Nodes.Create(ctx, bigip.Node{Name: "db", Address: "192.0.2.1"}); err != nil {
		return err
	}
	for _, step := range []struct {
		title, owner string
		desired      []reconcile.Object // nil removes the stack
	}{
		{"Blue creates api once, and adopts the hand-made db", "blue", stack("blue", "198.51.100.10", "192.0.2.1")},
		{"Green is blocked while it wants db at another address", "green", stack("green", "198.51.100.20", "192.0.2.99")},
		{"Green shares both nodes", "green", stack("green", "198.51.100.20", "192.0.2.1")},
		{"Blue has nothing to do", "blue", stack("blue", "198.51.100.10", "192.0.2.1")},
		{"Removing blue keeps both nodes", "blue", nil},
		{"Removing green deletes api, and db outlives both", "green", nil},
	} {
		fmt.Fprintf(out, "== %s\n\n", step.title)
		if err := deploy(ctx, out, reconcile.Reconciler{Target: ltm, Owner: step.owner, ResetUnlisted: true, GuardOutages: true}, step.desired); err != nil {
			return err
		}
		nodes, err := ltm.Nodes.List(ctx)
		if err != nil {
			return err
		}
		fmt.Fprint(out, "Nodes on the device:")
		for _, node := range nodes {
			fmt.Fprint(out, " ", node.Name)
		}
		fmt.Fprint(out, "\n\n")
	}
	return nil
}

// deploy prints a plan, and applies it unless it is blocked.
func deploy(ctx context.Context, out io.Writer, r reconcile.Reconciler, desired []reconcile.Object) (err error) {
	var plan *reconcile.Plan
	if desired == nil {
		plan, err = r.PlanDestroy(ctx)
	} else {
		plan, err = r.Plan(ctx, desired)
	}
	if err != nil {
		return err
	}
	fmt.Fprint(out, plan)
	if len(plan.Blockers()) == 0 {
		_, err = r.Apply(ctx, plan)
	}
	return err
}
