package gridscaletest

import "github.com/trueup/trueup/simulator"

// pools feeds the traffic model. A pool has the name of its load balancer. The API
// reports neither health nor connections, so only tests see them.
func (c *cloud) pools() (pools []simulator.Pool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, balancer := range c.all(kindLoadBalancer) {
		pool := simulator.Pool{Name: balancer.name()}
		for _, backend := range as[[]any](balancer.fields["backend_servers"]) {
			member := simulator.Member{Address: as[string](as[doc](backend)["host"])}
			if as[doc](backend)["weight"] == 0.0 {
				member.State = simulator.Draining
			}
			pool.Members = append(pool.Members, member)
		}
		pools = append(pools, pool)
	}
	return pools
}
