package gce_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
)

func TestAnAddressIsOneClaimAcrossRulesAndMachines(t *testing.T) {
	skipIfShort(t)
	rule := func(name string, address gce.Ref, ports string) gce.ForwardingRule {
		return with(poolRule, func(r *gce.ForwardingRule) { r.Name, r.IPAddress, r.PortRange = name, address, ports })
	}
	renamed := func(vm gce.Instance) gce.Instance { vm.Hostname = "new.example.com"; return vm }
	internal := func(name string, ip gce.Ref) gce.Instance {
		return with(vm(name), func(i *gce.Instance) {
			i.NetworkInterfaces = []gce.NetworkInterface{{Subnetwork: "sub", NetworkIP: ip}}
		})
	}
	for name, c := range map[string]struct {
		theirs, before, after objects
		reason                string
	}{
		"a replaced machine takes what another's rule holds": {
			objects{rule("theirs", "a", "80")}, objects{vm("vm")}, objects{renamed(onAddress(vm("vm"), "a"))}, "held by forwardingRule"},
		"a rule takes what another's machine holds": {
			objects{onAddress(vm("theirs"), "a")}, objects{rule("lb", "", "80")}, objects{rule("lb", "a", "80")}, "held by instance"},
		"a rule takes ports that overlap another's": {
			objects{rule("theirs", "a", "80-90")}, objects{rule("lb", "a", "443")}, objects{rule("lb", "a", "85")}, "held by forwardingRule"},
		"a rule still holds the address that is left out": {
			nil, objects{rule("lb", "a", "80"), onAddress(vm("vm"), "")}, objects{rule("lb", "", "80"), onAddress(vm("vm"), "a")}, "held by forwardingRule"},
		"a machine still holds the address that is left out": {
			nil, objects{rule("lb", "", "80"), onAddress(vm("vm"), "a")}, objects{rule("lb", "a", "80"), onAddress(vm("vm"), "")}, "held by instance"},
		"a new rule and a new machine want one address": {
			nil, nil, objects{rule("lb", "a", "80"), onAddress(vm("vm"), "a")}, "also wanted by"},
		"a replaced machine takes another's internal IP": {
			objects{internal("theirs", "10.0.0.9")}, objects{vm("vm")}, objects{renamed(internal("vm", "10.0.0.9"))}, "held by instance"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.Allow = anything
			p.sync(append(c.before, pool, poolIP, network, subnet)...)
			if c.theirs != nil {
				_, err := reconcile.Reconciler{Target: p.client, Owner: "other"}.Sync(t.Context(), c.theirs)
				require.NoError(t, err)
			}
			for _, p.Partial = range []bool{false, true} {
				if blockers := p.plan(append(c.after, pool, poolIP, network, subnet)...).Blockers(); assert.Len(t, blockers, 1) {
					assert.Contains(t, blockers[0].Reason, c.reason)
				}
			}
		})
	}
}

func TestARuleComesBackAfterTheMapBehindItsProxy(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	p.SetPolls(3)
	blue, green := gce.BackendService{Name: "blue"}, gce.BackendService{Name: "green"}
	p.sync(blue, green, gce.URLMap{Name: "web", DefaultService: "blue"}, httpProxy, httpRule)

	green.LoadBalancingScheme = gce.SchemeExternalManaged
	managed := with(httpRule, func(r *gce.ForwardingRule) { r.LoadBalancingScheme = gce.SchemeExternalManaged })
	writes := p.sync(green, gce.URLMap{Name: "web", DefaultService: "green"}, httpProxy, managed)
	assert.Less(t, slices.Index(writes, "PATCH global/urlMaps/web"), slices.Index(writes, "DELETE global/forwardingRules/http"))
}

func TestTheNetworkThatAMachineLeavesGoesInTheSameRun(t *testing.T) {
	for _, subnetwork := range []string{"sub", "other"} { // replaced, or moved in place
		p := newProject(t)
		p.Allow = anything
		in := func(network, subnetwork string) objects {
			return objects{
				gce.Network{Name: network}, with(subnet, func(s *gce.Subnetwork) { s.Name, s.Network = subnetwork, gce.Ref(network) }),
				with(vm("vm"), func(i *gce.Instance) { i.NetworkInterfaces = []gce.NetworkInterface{{Subnetwork: gce.Ref(subnetwork)}} }),
			}
		}
		p.sync(in("n1", "sub")...)
		assert.Contains(t, p.sync(in("n2", subnetwork)...), "DELETE global/networks/n1")
	}
}

// choices are the decisions that a stack is drawn from. An edit redraws a few.
type choices map[string]int

func choose[T any](c choices, r *rand.Rand, name string, options ...T) T {
	if _, made := c[name]; !made {
		c[name] = r.IntN(len(options))
	}
	return options[c[name]]
}

func (c choices) forgetSome(r *rand.Rand) {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		if r.IntN(6) == 0 {
			delete(c, name)
		}
	}
}

// editedStack is a network with machines, a passthrough and a proxy load balancer.
// Each could be made in an empty project, but for two wishes for one address.
func editedStack(c choices, r *rand.Rand) objects {
	net, sub := choose(c, r, "network", "n1", "n2"), choose(c, r, "subnetwork", "s1", "s2")
	all := objects{
		gce.Network{Name: net}, poolIP, gce.Address{Name: "b", Region: region}, check,
		gce.Subnetwork{Name: sub, Region: region, Network: gce.Ref(net), IPCIDRRange: map[string]string{"s1": "10.1.0.0/24", "s2": "10.2.0.0/24"}[sub]},
	}
	var members refs
	for _, name := range []string{"x", "y"} {
		if !choose(c, r, name, true, true, false) {
			continue
		}
		machine := vm(name)
		machine.Hostname = choose(c, r, name+" hostname", "", "a.example.com", "b.example.com")
		machine.NetworkInterfaces = []gce.NetworkInterface{{
			Subnetwork: gce.Ref(sub), Network: gce.Ref(choose(c, r, name+" names its network", "", net)),
			AccessConfigs: choose(c, r, name+" access", nil, nil, nil, []gce.AccessConfig{{}}, []gce.AccessConfig{{NatIP: "a"}}, []gce.AccessConfig{{NatIP: "b"}}),
		}}
		all, members = append(all, machine), append(members, gce.Ref(zone+"/"+name))
	}
	all = append(all, with(pool, func(p *gce.TargetPool) {
		p.Instances, p.SessionAffinity = members, choose(c, r, "affinity", gce.AffinityNone, gce.AffinityClientIP)
	}))
	for _, name := range []string{"one", "two"} {
		if choose(c, r, name, true, false) {
			all = append(all, with(poolRule, func(rule *gce.ForwardingRule) {
				rule.Name, rule.IPAddress, rule.PortRange = name, choose[gce.Ref](c, r, name+" IP", "", "", "a", "b"), choose(c, r, name+" ports", "80", "80-90", "443")
			}))
		}
	}
	var backends []gce.Backend
	if choose(c, r, "group", true, false) && len(members) > 0 { // whether an emptied group keeps its network is not known
		all = append(all, with(group("g", members...), func(g *gce.InstanceGroup) { g.Network = gce.Ref(choose(c, r, "group names its network", "", net)) }))
		backends = []gce.Backend{backend("g")}
	}
	scheme, serving := choose(c, r, "scheme", gce.SchemeExternal, gce.SchemeExternalManaged), choose(c, r, "service", "blue", "green")
	if choose(c, r, "spare service", true, false) {
		all = append(all, gce.BackendService{Name: map[string]string{"blue": "green", "green": "blue"}[serving]})
	}
	return append(all,
		gce.BackendService{Name: serving, LoadBalancingScheme: scheme, HealthChecks: refs{"up"}, Backends: backends},
		gce.URLMap{Name: "web", DefaultService: gce.Ref(serving)},
		with(httpProxy, func(p *gce.TargetHTTPProxy) { p.Description = choose(c, r, "proxy", "", "", "old", "new") }),
		with(httpRule, func(rule *gce.ForwardingRule) { rule.LoadBalancingScheme = scheme }))
}

func TestAnyEditIsRefusedOrSettlesInOneRun(t *testing.T) {
	skipIfShort(t)
	sequences, applied := 12, 0
	if exhaustive() {
		sequences = 200
	}
	for seed := range uint64(sequences) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r, c, p := rand.New(rand.NewPCG(seed, 0)), choices{}, newProject(t)
			p.Allow = anything
			p.SetPolls(soak.Pick(r, 1, 3))
			for range 6 {
				desired := editedStack(c, r)
				if plan, err := p.Plan(t.Context(), desired); err != nil {
					require.ErrorIs(t, err, reconcile.ErrInvalid)
				} else if len(plan.Blockers()) == 0 {
					p.sync(desired...)
					applied++
				}
				c.forgetSome(r)
			}
			p.destroy()
			assert.Empty(t, p.Snapshot())
		})
	}
	assert.Greater(t, applied, 3*sequences, "refusing is no way to pass")
}
