package gce_test

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/gce/routing"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

func machineChanges() []change {
	type (
		mig    = machines.InstanceGroupManager
		amount = machines.FixedOrPercent
	)
	canary := with(templateOf(debian13), func(t *machines.InstanceTemplate) { t.Name = "canary" })
	regional := with(manager, func(m *mig) { m.Zone, m.Region = "", region })
	regionalService := with(service, func(s *gce.BackendService) { s.Backends = []gce.Backend{{Group: gce.RefTo(regional)}} })
	stateful := func(devices ...string) func(*mig) {
		return func(m *mig) {
			m.StatefulPolicy = &machines.StatefulPolicy{PreservedState: &machines.StatefulPolicyPreservedState{}}
			for _, device := range devices {
				state := m.StatefulPolicy.PreservedState
				state.Disks = append(state.Disks, machines.StatefulPolicyPreservedStateDiskDevice{Name: device, AutoDelete: "NEVER"})
			}
		}
	}
	mirrored := machines.Disk{Name: "data", Region: region, ReplicaZones: []string{zone, "us-central1-b"}, Type: "pd-ssd"}
	return []change{
		edit("template in use", template, func(t *machines.InstanceTemplate) { *t = templateOf(debian13) }).next(manager, autoscaler).succeeded(),
		edit("group settings", manager, func(m *mig) {
			m.NamedPorts, m.TargetSize, m.Description = nil, new(3), new("the shop")
			m.UpdatePolicy = &machines.InstanceGroupManagerUpdatePolicy{MaxSurge: &amount{Percent: new(20)}}
			m.AutoHealingPolicies = []machines.InstanceGroupManagerAutoHealingPolicy{{HealthCheck: "up", InitialDelay: new(time.Minute)}}
		}, "POST "+inZone+"instanceGroups/web/setNamedPorts", "PATCH", "POST /resize").next(template, check),
		edit("group takes a canary", regional, func(m *mig) {
			m.InstanceTemplate, m.Versions = "", []machines.InstanceGroupManagerVersion{{InstanceTemplate: "web"}, {InstanceTemplate: "canary", TargetSize: &amount{Fixed: new(1)}}}
		}, "PATCH").next(template, canary, check, regionalService),
		edit("group keeps another disk", with(manager, stateful("a")), stateful("b"), "PATCH").next(template).
			sending(`{"statefulPolicy":{"preservedState":{"disks":{"a":null,"b":{"autoDelete":"NEVER"}}}}}`),
		edit("group fills a pool", manager, func(m *mig) { m.TargetPools = refs{"lb"} }, "PATCH").next(template, pool),
		edit("group in a service is replaced", manager, func(m *mig) { m.BaseInstanceName = "shop" }).
			next(template, autoscaler, check, managedService).needing(anything).replacing(autoscaler),
		edit("autoscaler", autoscaler, func(a *machines.Autoscaler) {
			a.AutoscalingPolicy = &machines.AutoscalingPolicy{MinNumReplicas: new(3), MaxNumReplicas: new(5), ScalingSchedules: []machines.AutoscalingPolicyScalingSchedule{
				{Name: "mornings", Schedule: new("0 8 * * *"), Duration: new(time.Hour), MinRequiredReplicas: new(4)},
			}}
		}, "PATCH "+inZone+"autoscalers").next(template, manager),
		edit("disk grows", dataDisk, func(d *machines.Disk) {
			d.SizeGB, d.ProvisionedIops, d.Labels = new(int64(30)), new(int64(4000)), map[string]*string{"env": new("prod")}
		}, "POST /setLabels", "PATCH", "POST /resize").next(vmWith("vm", gce.AttachedDisk{Source: "data"})),
		edit("disk in use shrinks", dataDisk, func(d *machines.Disk) { d.SizeGB = new(int64(10)) }).
			next(vmWith("vm", gce.AttachedDisk{Source: "data"})).needing(anything).replacing(),
		edit("regional disk", mirrored, func(d *machines.Disk) { d.Type = "pd-balanced" }).needing(anything).replacing(),
	}
}

func balancingChanges() []change {
	type neg = balancing.NetworkEndpointGroup
	on := func(all ...balancing.NetworkEndpoint) func(*neg) { return func(g *neg) { g.NetworkEndpoints = all } }
	byEndpoint := with(service, func(s *gce.BackendService) {
		s.Backends = []gce.Backend{{Group: gce.RefTo(endpoints), BalancingMode: gce.BalanceRate, MaxRatePerEndpoint: 10}}
	})
	onA := with(endpoints, on(balancing.NetworkEndpoint{Instance: "a"}))
	elsewhere := neg{Name: "web", Region: region, NetworkEndpointType: "INTERNET_FQDN_PORT", Network: "default", DefaultPort: new(443)}
	front := func(target reconcile.Object) gce.ForwardingRule {
		return gce.ForwardingRule{Name: "db", PortRange: "443", Target: gce.RefTo(target)}
	}
	otherServer := with(tcpServer, func(s *gce.BackendService) { s.Name = "other" })
	guarded := gce.BackendService{Name: "web", SecurityPolicy: new(gce.Ref("armor"))}
	edge := balancing.SecurityPolicy{Name: "edge", Type: "CLOUD_ARMOR_EDGE"}
	return []change{
		edit("endpoints", onA, on(balancing.NetworkEndpoint{Instance: "b"}, balancing.NetworkEndpoint{Instance: "b", Port: 81}),
			"POST /attachNetworkEndpoints", "POST /detachNetworkEndpoints").next(vm("a"), vm("b"), check, byEndpoint),
		edit("endpoints elsewhere", with(elsewhere, on(balancing.NetworkEndpoint{Fqdn: "A.example.com"})), on(balancing.NetworkEndpoint{Fqdn: "b.example.com"}),
			"POST /attachNetworkEndpoints", "POST /detachNetworkEndpoints"),
		edit("endpoint's VM is replaced", vm("a"), func(i *gce.Instance) { i.Hostname = "a.example.com" }).next(onA).needing(anything).replacing(),
		edit("endpoint group in a service is replaced", onA, func(g *neg) { g.DefaultPort = new(8080) }).
			next(vm("a"), check, byEndpoint).needing(reconcile.Downtime).replacing(),
		edit("bucket", bucket, func(b *balancing.BackendBucket) {
			b.BucketName, b.EdgeSecurityPolicy, b.CustomResponseHeaders = "other", new(gce.Ref("edge")), []string{"X-Cache: {cdn_cache_status}"}
		}, "PATCH", "POST /setEdgeSecurityPolicy").next(edge, gce.URLMap{Name: "web", DefaultService: "backendBuckets/static"}),
		edit("TCP proxy", tcpProxy, func(p *balancing.TargetTCPProxy) { p.Service, p.ProxyHeader = "other", "PROXY_V1" },
			"POST /setProxyHeader", "POST /setBackendService").next(tcpServer, otherServer),
		edit("TCP proxy has a stand-in", tcpProxy, func(p *balancing.TargetTCPProxy) { p.Description = "new" }).next(tcpServer, front(tcpProxy)).replacing(),
		edit("SSL proxy", sslProxy, func(p *balancing.TargetSSLProxy) {
			p.SSLCertificates, p.CertificateMap = nil, new("//certificatemanager.googleapis.com/projects/p/locations/global/certificateMaps/shop")
			p.SSLPolicy = new(gce.Ref("modern"))
		}, "POST /setCertificateMap", "POST /setSslCertificates", "POST /setSslPolicy").next(tcpServer, oldCert, sslPolicy),
		edit("SSL proxy's certificate has a stand-in", oldCert, func(c *gce.SSLCertificate) { *c = newCert }).next(tcpServer, sslProxy, front(sslProxy)).replacing(),
		edit("gRPC proxy", grpcProxy, func(p *balancing.TargetGRPCProxy) { p.ValidateForProxyless = new(true) }).next(redirects).replacing(),
		edit("SSL policy", sslPolicy, func(p *balancing.SSLPolicy) {
			p.Profile, p.CustomFeatures = "CUSTOM", []string{"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"}
		}, "PATCH"),
		edit("SSL policy has a stand-in", sslPolicy, func(p *balancing.SSLPolicy) { p.Description = "new" }).
			next(redirects, oldCert, with(httpsProxy, func(p *gce.TargetHTTPSProxy) { p.SSLPolicy = new(gce.Ref("modern")) })).replacing(),
		edit("security rules", with(armor, func(p *balancing.SecurityPolicy) { p.Rules = append(p.Rules, denying(0, "203.0.113.0/24")) }), func(p *balancing.SecurityPolicy) {
			p.Description, p.Labels = new("for the shop"), map[string]*string{"env": new("prod")}
			p.Rules = []balancing.SecurityPolicyRule{
				denying(20, "203.0.113.0/24"), {Priority: math.MaxInt32, Action: "deny(404)"},
				{Priority: 10, Action: "allow", Match: &balancing.SecurityPolicyRuleMatcher{Expr: &balancing.Expr{Expression: new("origin.region_code == 'DE'")}}},
			}
		}, "POST /setLabels", "PATCH", "POST /addRule", "POST /patchRule", "POST /patchRule", "POST /removeRule").next(guarded),
	}
}

func routingChanges() []change {
	gateway := func(how func(*routing.RouterNat)) func(*routing.Router) {
		return func(r *routing.Router) { r.Nats = []routing.RouterNat{with(r.Nats[0], how)} }
	}
	return []change{
		edit("route", route, func(r *routing.Route) { r.NextHopGateway, r.NextHopInstance = "", zone+"/vm" }).next(vm("vm")).needing(reconcile.Downtime).replacing(),
		edit("NAT takes an address", router, gateway(func(n *routing.RouterNat) { n.NatIPs, n.UDPIdleTimeout = refs{"a"}, new(time.Minute) }), "PATCH").next(poolIP),
		edit("NAT changes its endpoints", router, gateway(func(n *routing.RouterNat) { n.EndpointTypes = []routing.RouterNatEndpointTypes{"ENDPOINT_TYPE_SWG"} }),
			"PATCH", "PATCH").needing(reconcile.Downtime),
	}
}

// addedFieldChanges are in the generated fields of the released kinds.
func addedFieldChanges() []change {
	return []change{
		edit("VM's hardware", vm("vm"), func(i *gce.Instance) {
			i.ResourcePolicies, i.DisplayDevice = refs{"nightly"}, &gce.DisplayDevice{EnableDisplay: new(true)}
			i.ShieldedInstanceConfig, i.AdvancedMachineFeatures = &gce.ShieldedInstanceConfig{EnableVtpm: new(true)}, &gce.AdvancedMachineFeatures{ThreadsPerCore: new(1)}
			i.NetworkInterfaces = []gce.NetworkInterface{{AliasIPRanges: []gce.AliasIPRange{{IPCIDRRange: new("10.134.1.0/24")}}}}
		}, "POST /addResourcePolicies", "PATCH /updateNetworkInterface", "POST /stop", "PATCH /updateDisplayDevice", "PATCH /updateShieldedInstanceConfig", "PUT", "POST /start").
			needing(reconcile.Downtime),
		edit("VM gains a GPU and a local SSD", vm("vm"), func(i *gce.Instance) {
			*i = vmWith("vm", gce.AttachedDisk{DeviceName: "scratch", Type: "SCRATCH", InitializeParams: &gce.DiskParams{DiskType: "local-ssd"}})
			i.GuestAccelerators = []gce.AcceleratorConfig{{AcceleratorType: "nvidia-l4", AcceleratorCount: new(1)}}
		}).needing(anything).replacing(),
		edit("service detects outliers", gce.BackendService{Name: "web"}, func(s *gce.BackendService) {
			s.OutlierDetection, s.EdgeSecurityPolicy = &gce.OutlierDetection{Interval: new(1500 * time.Millisecond)}, new(gce.Ref("armor"))
		}, "PATCH", "POST /setEdgeSecurityPolicy").next(armor).sending(`{"outlierDetection":{"interval":{"seconds":"1","nanos":500000000}}}`),
		edit("map mirrors a path", routes, func(m *gce.URLMap) {
			m.PathMatchers = []gce.PathMatcher{{Name: "all", DefaultService: "web", PathRules: []gce.PathRule{
				{Paths: []string{"/a"}, Service: "web", RouteAction: gce.RouteAction{RequestMirrorPolicy: &gce.RequestMirrorPolicy{BackendService: "db"}}},
			}}}
		}, "PATCH").next(gce.BackendService{Name: "web"}, tcpServer),
	}
}

// succeeded says that the object gives way to one under another name.
func (c change) succeeded() change { c.replaces = []reconcile.ID{}; return c }

func changesOfAllKinds() []change {
	return slices.Concat(machineChanges(), balancingChanges(), routingChanges(), addedFieldChanges())
}

func TestEachChangeOfAnAddedKindUsesItsCall(t *testing.T) {
	skipIfShort(t)
	behaviors := slices.Sorted(maps.Keys(gcetest.Behaviors()))
	for i, c := range changesOfAllKinds() {
		for j, name := range behaviors {
			if i%len(behaviors) != j && !exhaustive() {
				continue
			}
			t.Run(c.name+"/"+name, func(t *testing.T) {
				p := newWholeProject(t, gcetest.Behaviors()[name])
				p.checkChange(c)
				p.destroy()
				assert.Empty(t, p.Snapshot())
			})
		}
	}
}

func TestEveryAddedKindKeepsThePromises(t *testing.T) {
	skipIfShort(t)
	withFaults := []string{"template in use", "group takes a canary", "endpoints elsewhere"}
	checked := map[string]bool{}
	for _, c := range changesOfAllKinds() {
		faults, kind := reconciletest.EveryWrite, c.to.ObjectID().Kind
		if !exhaustive() && !slices.Contains(withFaults, c.name) {
			if faults = reconciletest.NoFaults; checked[kind] {
				continue
			}
		}
		checked[kind] = true
		t.Run(c.name, func(t *testing.T) { c.checkContract(t, faults, true, all.Kinds()...) })
	}
	for _, kind := range all.Kinds() {
		assert.True(t, checked[kind.Object.ObjectID().Kind], kind.Collection)
	}
}
