// Discovery keeps its own members of a hand-made BIG-IP pool in step with a list that
// changes, as a service registry's does. The pool's other members and its settings
// are never touched.
//
//	go run ./examples/discovery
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

// contribution is a member and a node for each address.
func contribution(addresses []string) (pool reconcile.Object, nodes []reconcile.Object) {
	members := []bigip.Member{}
	for _, address := range addresses {
		members, nodes = append(members, bigip.Member{Node: address, Port: 8080}), append(nodes, bigip.Node{Name: address})
	}
	return reconcile.Contribute(bigip.Pool{Name: "web", Members: members}), nodes
}

const idle = "nothing to do"

// tick brings the pool in step. A partial plan reads only what is listed, so it comes
// first. Only if that finds work does a full run follow, which also prunes nodes.
func tick(ctx context.Context, r reconcile.Reconciler, addresses []string) (outcome string, err error) {
	pool, nodes := contribution(addresses)
	desired := append(nodes, pool)
	look := r
	look.Partial = true
	plan, err := look.Plan(ctx, desired)
	if err != nil || plan.Empty() && len(plan.Blockers()) == 0 {
		return idle, err
	}
	if plan, err = r.Plan(ctx, desired); err != nil {
		return "", err
	}
	if blockers := plan.Blockers(); len(blockers) > 0 {
		return "refused: " + blockers[0].Reason, nil
	}
	result, err := r.Apply(ctx, plan)
	return fmt.Sprintf("%d objects changed", len(result.Done())), err
}

func run(ctx context.Context, out io.Writer) error {
	sim := bigiptest.NewServer()
	defer sim.Close()
	sim.Do("POST", "ltm/pool", `{"name":"web","loadBalancingMode":"least-connections-member","monitor":"http","members":["192.0.2.1:80"]}`)
	ltm, err := bigip.NewClient(sim.Config()) // on hardware: bigip.ConfigFromEnv()
	if err != nil {
		return err
	}
	defer ltm.Close()

	var fleet []string
	for i := range 200 {
		fleet = append(fleet, fmt.Sprint("10.0.0.", i+1))
	}
	// A registry that fails may answer with an empty list, so no tick may remove many.
	r := reconcile.Reconciler{Target: ltm, Owner: "discovery", ResetUnlisted: true, GuardOutages: true, MaxRemovals: new(20)}
	for _, step := range []struct {
		title     string
		addresses []string
	}{
		{"200 instances register", fleet},
		{"The list is the same", fleet},
		{"Three leave and one joins", slices.Concat(fleet[3:], []string{"10.0.1.1"})},
		{"The registry loses its data", nil},
	} {
		sim.ClearRequests()
		outcome, err := tick(ctx, r, step.addresses)
		if err != nil {
			return err
		}
		if outcome == idle {
			outcome += fmt.Sprintf(", after %d requests", len(sim.Requests()))
		}
		pool, err := ltm.Pools.Get(ctx, bigip.Pool{Name: "web"})
		if err != nil {
			return err
		}
		static := slices.ContainsFunc(pool.Members, func(m bigip.Member) bool { return m.Address == "192.0.2.1" })
		fmt.Fprintf(out, "== %s\n%s\nmembers: %d, static member kept: %v, mode: %s\n\n",
			step.title, outcome, len(pool.Members), static, pool.LoadBalancingMode)
	}
	return nil
}
