package gce_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/gce/routing"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestSoak(t *testing.T) { soak.Run(t, soakVendor(simulator.Options{})) }

func soakVendor(options simulator.Options) soak.Vendor {
	return soak.Vendor{
		Desired:  randomStack,
		Refusals: []simulator.Fault{gcetest.RateLimitFault(nil, 0)},
		Start: func() (soak.Device, error) {
			sim, err := gcetest.Start(gcetest.Options{Options: options, CheckAllReferences: true})
			if err != nil {
				return soak.Device{}, err
			}
			return soak.Device{
				Server: sim.Server, Snapshot: sim.Snapshot, SetLag: sim.SetLag, Settle: sim.Settle,
				Connect: func(client *http.Client) (reconcile.Target, error) {
					config := sim.Config()
					config.Transport.HTTPClient, config.Kinds = client, all.Kinds()
					return newClient(config)
				},
				Foreign: func(r *rand.Rand) {
					sim.Do("POST", "global/backendServices", fmt.Sprintf(`{"name":"hand-%d","healthChecks":["global/healthChecks/%s"]}`, r.IntN(3), soak.Pick(r, "shared", "blue-up")))
				},
				Drift: func(r *rand.Rand) { drift(r, sim) },
			}, nil
		},
	}
}

func drift(r *rand.Rand, sim *gcetest.Server) {
	request := soak.Pick(r,
		[]string{"DELETE", "global/forwardingRules/OWNER-https", ""},
		[]string{"DELETE", "zones/us-central1-a/autoscalers/OWNER-mig", ""},
		[]string{"DELETE", "global/firewalls/OWNER-ssh", ""},
		[]string{"DELETE", "zones/us-central1-a/instances/OWNER-a", ""},
		[]string{"POST", "zones/us-central1-a/instances/OWNER-b/stop", ""},
		[]string{"PATCH", "global/healthChecks/OWNER-up", `{"checkIntervalSec":77}`},
		[]string{"POST", "regions/us-central1/targetPools/OWNER-lb/addInstance", `{"instances":[{"instance":"zones/us-central1-b/instances/stray"}]}`},
	)
	sim.Do(request[0], strings.Replace(request[1], "OWNER", soak.Pick(r, soak.Blue, soak.Green), 1), request[2])
}

func randomStack(r *rand.Rand, owner string) objects {
	name := func(suffix string) string { return owner + "-" + suffix }
	ref := func(suffix string) gce.Ref { return gce.Ref(name(suffix)) }
	sometimes := func() bool { return r.IntN(3) == 0 }
	stack := objects{
		gce.HealthCheck{Name: "shared", Type: gce.CheckTCP},
		gce.HealthCheck{Name: name("up"), Type: soak.Pick(r, gce.CheckHTTP, gce.CheckSSL), CheckInterval: soak.Pick(r, 10*time.Second, time.Minute)},
	}
	if sometimes() {
		stack = append(stack,
			gce.Network{Name: name("net"), MTU: soak.Pick(r, 1460, 1500)},
			gce.Subnetwork{Name: name("sub"), Region: region, Network: ref("net"), IPCIDRRange: soak.Pick(r, "10.0.0.0/24", "10.0.0.0/20")},
			with(ssh, func(f *gce.Firewall) { f.Name, f.Network, f.Priority = name("ssh"), ref("net"), new(r.IntN(2)) }))
	}
	var members refs
	for _, suffix := range soak.Some(r, "a", "b") {
		members = append(members, zone+"/"+ref(suffix))
		stack = append(stack, with(vm(name(suffix)), func(i *gce.Instance) {
			i.MachineType, i.Hostname, i.Tags = soak.Pick(r, "e2-small", "e2-medium"), soak.Pick(r, "", "", "a.example.com", "b.example.com"), soak.Some(r, "web", "ssh")
		}))
	}
	if sometimes() {
		stack = append(stack,
			gce.TargetPool{Name: name("lb"), Region: region, Instances: soak.Some(r, members...), SessionAffinity: soak.Pick(r, gce.AffinityNone, gce.AffinityClientIP)},
			gce.Address{Name: name("ip"), Region: region, Description: soak.Pick(r, "", "", "x", "y"), Labels: map[string]*string{"env": soak.Pick(r, nil, new("prod"))}},
			gce.ForwardingRule{Name: name("lb"), Region: region, IPAddress: ref("ip"), PortRange: soak.Pick(r, "80", "81"), Target: "targetPools/" + ref("lb")})
	}
	if sometimes() {
		stack = append(stack,
			group(name("group"), soak.Some(r, members...)...),
			gce.BackendService{Name: name("web"), HealthChecks: refs{soak.Pick(r, "shared", ref("up"))}, Backends: soak.Some(r, backend(name("group")))},
			gce.URLMap{Name: name("web"), DefaultService: ref("web")},
			with(soak.Pick(r, oldCert, newCert), func(c *gce.SSLCertificate) { c.Name = name("cert") }),
			gce.TargetHTTPSProxy{Name: name("web"), URLMap: ref("web"), SSLCertificates: refs{ref("cert")}, Description: soak.Pick(r, "", "x", "y")},
			gce.ForwardingRule{Name: name("https"), PortRange: "443", Target: "targetHttpsProxies/" + ref("web")})
	}
	if sometimes() {
		stack = append(stack, randomManagedStack(r, name("mig"))...)
	}
	return stack
}

func randomManagedStack(r *rand.Rand, name string) objects {
	self := gce.Ref(name)
	stack := objects{
		with(templateOf(soak.Pick(r, debian12, debian13)), func(t *machines.InstanceTemplate) { t.Name = name }),
		with(manager, func(m *machines.InstanceGroupManager) { m.Name, m.InstanceTemplate = name, self }),
		with(armor, func(p *balancing.SecurityPolicy) {
			p.Name, p.Rules = name, soak.Some(r, denying(1, "192.0.2.0/24"), denying(2, "203.0.113.0/24"))
		}),
		gce.BackendService{Name: name, HealthChecks: refs{"shared"}, Backends: []gce.Backend{backend(name)}, SecurityPolicy: &self},
	}
	return append(stack, soak.Some[reconcile.Object](r,
		with(autoscaler, func(a *machines.Autoscaler) { a.Name, a.Target = name, self }),
		with(route, func(o *routing.Route) { o.Name, o.Priority = name, new(r.Int64N(2)) }))...)
}
