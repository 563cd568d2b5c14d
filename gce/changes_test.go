package gce_test

import (
	"time"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/reconcile"
)

// change is one object before and after, and what it takes to get there.
type change struct {
	name     string
	beside   objects
	from, to reconcile.Object
	// needs is exactly the permissions that the change takes.
	needs    reconcile.Permission
	replaces []reconcile.ID
	// writes are the calls of a change in place, after the object's path.
	writes []string
	// body, if set, is that of the first write.
	body string
	// follows names fields that are not declared, and change with one that is.
	follows []string
}

func (c change) before() objects { return swap(c.beside, c.from) }
func (c change) after() objects  { return swap(c.beside, c.to) }

func edit[T reconcile.Object](name string, from T, how func(*T), writes ...string) change {
	return change{name: name, from: from, to: with(from, how), writes: writes}
}

func (c change) next(beside ...reconcile.Object) change { c.beside = beside; return c }

func (c change) sending(body string) change { c.body = body; return c }

func (c change) moving(fields ...string) change { c.follows = fields; return c }

func (c change) needing(needs reconcile.Permission) change { c.needs = needs; return c }

// replacing says that the object is replaced, and others with it.
func (c change) replacing(others ...reconcile.Object) change {
	c.replaces = ids(append(others, c.to)...)
	return c
}

func networkChanges() []change {
	ranged := with(subnet, func(s *gce.Subnetwork) {
		s.SecondaryIPRanges = []gce.SecondaryRange{{RangeName: "pods", IPCIDRRange: "10.1.0.0/24"}, {RangeName: "old", IPCIDRRange: "10.2.0.0/24"}}
	})
	logged := with(ssh, func(f *gce.Firewall) { f.LogConfig = &gce.FirewallLogConfig{Enable: new(true)} })
	labelled := with(frontIP, func(a *gce.Address) { a.Labels = map[string]*string{"env": new("test"), "team": new("shop")} })
	internal := gce.Address{Name: "inner", Region: region, AddressType: gce.AddressInternal, Subnetwork: "default", Address: "10.134.0.9"}
	return []change{
		edit("network settings", network, func(n *gce.Network) {
			n.MTU, n.EnableULAInternalIPv6, n.RoutingConfig = 1500, new(true), &gce.RoutingConfig{RoutingMode: "global"}
		}, "PATCH", "PATCH", "PATCH").sending(`{"enableUlaInternalIpv6":true}`).moving("network.internalIpv6Range"),
		edit("network order", gce.Network{Name: "net", AutoCreateSubnetworks: new(true)}, func(n *gce.Network) {
			n.NetworkFirewallPolicyEnforcementOrder = gce.BeforeClassicFirewall
		}, "PATCH"),
		edit("network to auto mode", network, func(n *gce.Network) { n.AutoCreateSubnetworks = new(true) }).needing(reconcile.Downtime).replacing(),
		edit("subnetwork grows", subnet, func(s *gce.Subnetwork) { s.IPCIDRRange, s.PrivateIPGoogleAccess = "10.0.0.0/20", new(true) },
			"POST /expandIpCidrRange", "POST /setPrivateIpGoogleAccess").next(network).sending(`{"ipCidrRange":"10.0.0.0/20"}`),
		edit("subnetwork shrinks", subnet, func(s *gce.Subnetwork) { s.IPCIDRRange = "10.0.0.0/25" }).next(network).needing(reconcile.Downtime).replacing(),
		edit("subnetwork ranges", ranged, func(s *gce.Subnetwork) {
			s.SecondaryIPRanges = []gce.SecondaryRange{{RangeName: "pods", IPCIDRRange: "10.1.0.0/24"}, {RangeName: "new", IPCIDRRange: "10.2.0.0/23"}}
		}, "PATCH", "PATCH").next(network).sending(`{"secondaryIpRanges":[{"rangeName":"pods","ipCidrRange":"10.1.0.0/24"}]}`),
		edit("subnetwork settings", subnet, func(s *gce.Subnetwork) {
			s.LogConfig = &gce.FlowLogConfig{Enable: new(true), FlowSampling: new(0.0)}
			s.StackType, s.IPv6AccessType = gce.StackDual, gce.AddressExternal
		}, "PATCH", "PATCH").next(network).sending(`{"logConfig":{"enable":true,"flowSampling":0}}`).moving("subnetwork.logConfig.aggregationInterval", "subnetwork.logConfig.metadata"),
		edit("firewall settings", logged, func(f *gce.Firewall) {
			f.Priority, f.SourceRanges, f.SourceTags, f.LogConfig = new(0), nil, []string{"bastion"}, &gce.FirewallLogConfig{Enable: new(false)}
		}, "PATCH").sending(`{"priority":0,"sourceRanges":[],"sourceTags":["bastion"],"logConfig":{"enable":false,"metadata":null}}`).moving("firewall.logConfig.metadata"),
		edit("firewall traffic", ssh, func(f *gce.Firewall) {
			f.Allowed = []gce.Traffic{{IPProtocol: "6", Ports: []string{"80-80"}}, {IPProtocol: "TCP", Ports: []string{"22"}}, {IPProtocol: "icmp"}}
			f.SourceRanges = []string{"2001:DB8::1", "2001:db8:1::/48"}
		}, "PATCH"),
		edit("firewall denies", ssh, func(f *gce.Firewall) { f.Allowed, f.Denied = nil, f.Allowed }).needing(reconcile.Downtime).replacing(),
		edit("firewall turns outward", ssh, func(f *gce.Firewall) { f.Direction, f.SourceRanges = gce.Egress, nil }).needing(reconcile.Downtime).replacing(),
		edit("address labels", labelled, func(a *gce.Address) { a.Labels = map[string]*string{"env": new("prod"), "team": nil} }, "POST /setLabels"),
		edit("address moves", internal, func(a *gce.Address) { a.Address = "10.134.0.10" }).needing(anything).replacing(),
	}
}

func instanceChanges() []change {
	base := vm("vm")
	nics := func(nic gce.NetworkInterface) func(*gce.Instance) {
		return func(i *gce.Instance) { i.NetworkInterfaces = []gce.NetworkInterface{nic} }
	}
	withData := func(data ...gce.AttachedDisk) func(*gce.Instance) {
		return func(i *gce.Instance) {
			i.Disks = append(data, with(base.Disks[0], func(d *gce.AttachedDisk) { d.Boot = new(true) }))
		}
	}
	data := gce.AttachedDisk{DeviceName: "data", AutoDelete: new(true), InitializeParams: &gce.DiskParams{DiskName: "data", DiskSizeGB: 20, DiskType: "pd-ssd"}}
	public := with(base, nics(gce.NetworkInterface{AccessConfigs: []gce.AccessConfig{{}}}))
	return []change{
		edit("VM in service", with(base, func(i *gce.Instance) { i.DeletionProtection = new(true) }), func(i *gce.Instance) {
			i.Description, i.CanIPForward, i.Tags, i.DeletionProtection = new("web"), new(true), []string{"web", "ssh"}, new(false)
			i.Labels, i.Metadata = map[string]*string{"env": new("prod")}, map[string]*string{"db-password": new("correct horse")}
		}, "PUT", "POST /setLabels", "POST /setTags", "POST /setMetadata", "POST /setDeletionProtection"),
		edit("VM restarts once", base, func(i *gce.Instance) {
			i.MachineType, i.MinCPUPlatform = "zones/"+zone+"/machineTypes/n2-standard-2", "Intel Ice Lake"
			i.ServiceAccounts = []gce.ServiceAccount{{Email: "default", Scopes: []string{"cloud-platform"}}}
			i.Scheduling = &gce.Scheduling{AutomaticRestart: new(false)}
		}, "POST /stop", "POST /setMachineType", "POST /setMinCpuPlatform", "POST /setServiceAccount", "POST /setScheduling", "POST /start").needing(reconcile.Downtime),
		edit("VM stops", base, func(i *gce.Instance) { i.Status = gce.Terminated }, "POST /stop"),
		edit("VM resumes", with(base, func(i *gce.Instance) { i.Status = gce.Suspended }), func(i *gce.Instance) { i.Status = "" }, "POST /resume"),
		edit("stopped VM is resized", with(base, func(i *gce.Instance) { i.Status = gce.Terminated }), func(i *gce.Instance) { i.MachineType = "e2-medium" }, "POST /setMachineType"),
		edit("VM gains a disk", base, withData(data), "POST zones/"+zone+"/disks", "POST /attachDisk"),
		edit("VM's disk goes with it", with(base, withData(with(data, func(d *gce.AttachedDisk) { d.AutoDelete = nil }))), withData(data), "POST /setDiskAutoDelete"),
		edit("VM gains an external IP", base, nics(gce.NetworkInterface{AccessConfigs: []gce.AccessConfig{{}}}), "POST /addAccessConfig"),
		edit("VM takes an address", public, nics(gce.NetworkInterface{AccessConfigs: []gce.AccessConfig{{NatIP: "a"}}}),
			"POST /deleteAccessConfig", "POST /addAccessConfig").next(poolIP).needing(reconcile.Downtime),
		edit("VM moves", public, nics(gce.NetworkInterface{Subnetwork: "sub", AccessConfigs: []gce.AccessConfig{{}}}),
			"POST /stop", "PATCH /updateNetworkInterface", "POST /start").next(network, subnet).needing(reconcile.Downtime),
		edit("VM in a group is replaced", base, func(i *gce.Instance) { i.Hostname = "vm.example.com" }).next(group("blue", "vm")).needing(anything).replacing(),
		edit("group members", group("blue", "a"), func(g *gce.InstanceGroup) {
			g.Instances, g.NamedPorts = refs{"b"}, []gce.NamedPort{{Name: "http", Port: 80}, {Name: "http", Port: 8080}}
		}, "POST /setNamedPorts", "POST /addInstances", "POST /removeInstances").next(vm("a"), vm("b")),
		edit("group in a service is replaced", group("blue"), func(g *gce.InstanceGroup) { g.Description = "new" }).
			next(check, with(service, func(s *gce.BackendService) { s.Backends = []gce.Backend{backend("blue")} })).needing(reconcile.Downtime).replacing(),
	}
}

func backendChanges() []change {
	hashed := with(service, func(s *gce.BackendService) {
		s.HealthChecks, s.LocalityLBPolicy = nil, gce.PolicyRingHash
		s.ConsistentHash = &gce.ConsistentHash{MinimumRingSize: 2048, HTTPCookie: &gce.HashCookie{Name: "id", TTL: new(1500 * time.Millisecond)}}
	})
	balanced := func(b gce.Backend) func(*gce.BackendService) {
		return func(s *gce.BackendService) { b.Group = zone + "/blue"; s.Backends = []gce.Backend{b} }
	}
	guarded := func(secret string) func(*gce.BackendService) {
		return func(s *gce.BackendService) {
			s.IAP = &gce.IAP{Enabled: new(true), OAuth2ClientID: "shop", OAuth2ClientSecret: secret}
		}
	}
	plain := gce.BackendService{Name: "web"}
	checked := with(pool, func(p *gce.TargetPool) { p.HealthChecks = refs{"legacy"} })
	spare := gce.TargetPool{Name: "spare", Region: region}
	backed := with(pool, func(p *gce.TargetPool) { p.BackupPool, p.FailoverRatio = "spare", new(0.0) })
	return []change{
		edit("legacy check", legacyCheck, func(h *gce.HTTPHealthCheck) { h.CheckInterval, h.RequestPath = 10*time.Second, "/up" }, "PATCH").
			sending(`{"checkIntervalSec":10,"timeoutSec":5,"requestPath":"/up"}`),
		edit("check changes type", with(check, func(h *gce.HealthCheck) { h.Region = region }), func(h *gce.HealthCheck) { h.Type = "tcp" }, "PATCH").
			sending(`{"type":"TCP","httpHealthCheck":null,"tcpHealthCheck":{}}`),
		edit("check follows the serving port", check, func(h *gce.HealthCheck) { h.HTTP = &gce.HTTPProbe{PortSpecification: gce.UseServingPort} }, "PATCH").
			sending(`{"httpHealthCheck":{"port":null,"portSpecification":"USE_SERVING_PORT"}}`).moving("healthCheck.httpHealthCheck.port"),
		edit("check gets a port", gce.HealthCheck{Name: "up", HTTPS: &gce.HTTPProbe{PortSpecification: gce.UseServingPort, Host: new("a")}},
			func(h *gce.HealthCheck) { h.HTTPS = &gce.HTTPProbe{Port: 8443, Host: new("")} }, "PATCH").
			sending(`{"httpsHealthCheck":{"port":8443,"portSpecification":"USE_FIXED_PORT","host":null}}`).moving("healthCheck.httpsHealthCheck.portSpecification"),
		edit("pool check", checked, func(p *gce.TargetPool) { p.HealthChecks = refs{"other"} }, "POST /removeHealthCheck", "POST /addHealthCheck").
			next(legacyCheck, gce.HTTPHealthCheck{Name: "other"}),
		edit("pool failover", backed, func(p *gce.TargetPool) { p.FailoverRatio = new(0.1) }, "POST /setBackup").next(spare),
		edit("pool loses its backup", backed, func(p *gce.TargetPool) { p.BackupPool, p.FailoverRatio = "", nil }, "POST /setBackup").next(spare).sending(`{}`),
		edit("pool has a stand-in", pool, func(p *gce.TargetPool) { p.SessionAffinity = gce.AffinityClientIP }).next(poolIP, poolRule).replacing(),
		edit("service stops hashing", hashed, func(s *gce.BackendService) { s.LocalityLBPolicy, s.ConsistentHash = gce.PolicyRandom, nil }, "PATCH").
			sending(`{"localityLbPolicy":"RANDOM","consistentHash":null}`).moving("backendService.consistentHash"),
		edit("service limits", with(service, balanced(gce.Backend{MaxUtilization: 0.7, MaxRate: 100})),
			balanced(gce.Backend{BalancingMode: gce.BalanceRate, MaxRatePerInstance: 1.0 / 3}), "PATCH").next(check, group("blue")).
			sending(`{"backends":[{"group":"` + api + `zones/us-central1-a/instanceGroups/blue","balancingMode":"RATE","capacityScaler":1,"maxRatePerInstance":0.33333334}]}`),
		edit("service settings", plain, func(s *gce.BackendService) {
			s.Description, s.Timeout, s.SecurityPolicy = new("the shop"), time.Minute, new(gce.Ref("armor"))
			s.ConnectionDraining = &gce.ConnectionDraining{DrainingTimeout: new(30 * time.Second)}
			s.EnableCDN, s.CDNPolicy = new(true), &gce.CDNPolicy{CacheMode: gce.CacheAllStatic, DefaultTTL: new(time.Hour)}
			s.LogConfig, s.CustomRequestHeaders = &gce.BackendLogConfig{Enable: new(true), SampleRate: new(0.5)}, []string{"X-Region: {client_region}"}
		}, "PATCH", "POST /setSecurityPolicy"),
		edit("service loses its policy", with(plain, func(s *gce.BackendService) { s.SecurityPolicy = new(gce.Ref("armor")) }),
			func(s *gce.BackendService) { s.SecurityPolicy = new(gce.Ref("")) }, "POST /setSecurityPolicy").sending(`{}`),
		edit("service secret", with(plain, guarded("first secret")), guarded("second secret"), "PATCH").
			sending(`{"iap":{"enabled":true,"oauth2ClientId":"shop","oauth2ClientSecret":"second secret"}}`),
		edit("service keeps its secret", with(plain, guarded("first secret")), func(s *gce.BackendService) { s.Timeout = time.Minute }, "PATCH").sending(`{"timeoutSec":60}`),
		edit("service ends a migration", with(plain, func(s *gce.BackendService) { s.MigrationState = new(gce.MigrationTestAllTraffic) }),
			func(s *gce.BackendService) { s.LoadBalancingScheme = gce.SchemeExternalManaged }, "PATCH"),
		edit("service changes scheme", plain, func(s *gce.BackendService) { s.LoadBalancingScheme = gce.SchemeExternalManaged }).
			next(routes, httpProxy).needing(reconcile.Downtime).replacing(routes, httpProxy),
	}
}

func frontChanges() []change {
	blue, green := gce.BackendService{Name: "blue"}, gce.BackendService{Name: "green"}
	split := func(weight int) gce.RouteAction {
		return gce.RouteAction{WeightedBackendServices: []gce.WeightedService{{BackendService: "blue", Weight: new(weight)}, {BackendService: "green", Weight: new(100 - weight)}}}
	}
	other := with(redirects, func(m *gce.URLMap) { m.Name = "other" })
	second := with(newCert, func(c *gce.SSLCertificate) { c.Name = "second" })
	regional := objects{with(redirects, func(m *gce.URLMap) { m.Region = region }), with(oldCert, func(c *gce.SSLCertificate) { c.Region = region })}
	inner := gce.BackendService{Name: "inner", Region: region, LoadBalancingScheme: gce.SchemeInternal}
	innerRule := gce.ForwardingRule{Name: "inner", Region: region, LoadBalancingScheme: gce.SchemeInternal, BackendService: "inner", Ports: []string{"443", "80"}, ServiceLabel: "shop"}
	return []change{
		edit("map stops redirecting", redirects, func(m *gce.URLMap) { m.DefaultURLRedirect, m.DefaultService = nil, "backendBuckets/static" }, "PATCH").
			sending(`{"defaultUrlRedirect":null,"defaultService":"` + api + `global/backendBuckets/static"}`),
		edit("map stops splitting", gce.URLMap{Name: "web", DefaultRouteAction: split(100)}, func(m *gce.URLMap) {
			m.DefaultRouteAction, m.DefaultService = gce.RouteAction{}, "green"
		}, "PATCH").next(blue, green).sending(`{"defaultRouteAction":null,"defaultService":"` + api + `global/backendServices/green"}`),
		edit("map gains rules", gce.URLMap{Name: "web", DefaultService: "blue"}, func(m *gce.URLMap) {
			m.HostRules = []gce.HostRule{{Hosts: []string{"b.example.com", "a.example.com"}, PathMatcher: "paths"}, {Hosts: []string{"*"}, PathMatcher: "routes"}}
			m.Tests = []gce.URLMapTest{{Host: "a.example.com", Path: "/api/x", Service: "green"}}
			m.PathMatchers = []gce.PathMatcher{
				{Name: "paths", DefaultService: "blue", PathRules: []gce.PathRule{
					{Paths: []string{"/api/*", "/api"}, Service: "green", RouteAction: gce.RouteAction{URLRewrite: &gce.URLRewrite{PathPrefixRewrite: "/"}, Timeout: time.Minute}},
					{Paths: []string{"/old"}, URLRedirect: &gce.Redirect{PathRedirect: "/new", HTTPSRedirect: true}},
				}},
				{Name: "routes", DefaultService: "blue", RouteRules: []gce.RouteRule{{RouteAction: split(0), MatchRules: []gce.MatchRule{{
					PrefixMatch: "/", HeaderMatches: []gce.HeaderMatch{{HeaderName: "canary", PresentMatch: new(true)}},
					QueryParameterMatches: []gce.QueryMatch{{Name: "v", ExactMatch: "2"}},
				}}}}},
			}
		}, "PATCH").next(blue, green),
		edit("certificate has a stand-in", oldCert, func(c *gce.SSLCertificate) { *c = newCert }).next(redirects, httpsProxy).replacing(),
		edit("managed certificate", gce.SSLCertificate{Name: "auto", Managed: &gce.ManagedCertificate{Domains: []string{"a.example.com"}}},
			func(c *gce.SSLCertificate) { c.Managed = &gce.ManagedCertificate{Domains: []string{"B.example.com."}} }).replacing(),
		edit("HTTP proxy", httpProxy, func(p *gce.TargetHTTPProxy) { p.URLMap, p.HTTPKeepAliveTimeout = "other", time.Minute }, "PATCH", "POST /setUrlMap").next(redirects, other),
		edit("HTTP proxy has a stand-in", httpProxy, func(p *gce.TargetHTTPProxy) { p.Description = "new" }).next(redirects, httpRule).replacing(),
		edit("HTTPS proxy", httpsProxy, func(p *gce.TargetHTTPSProxy) {
			p.URLMap, p.SSLCertificates, p.SSLPolicy, p.QUICOverride = "other", refs{"shop", "second"}, new(gce.Ref("modern")), gce.QUICEnable
		}, "POST /setSslCertificates", "POST /setUrlMap", "POST /setSslPolicy", "POST /setQuicOverride").next(redirects, other, oldCert, second),
		edit("HTTPS proxy takes a map", httpsProxy, func(p *gce.TargetHTTPSProxy) {
			p.SSLCertificates, p.CertificateMap = nil, new("//certificatemanager.googleapis.com/projects/p/locations/global/certificateMaps/shop")
		}, "POST /setCertificateMap", "PATCH").next(redirects, oldCert),
		edit("regional HTTPS proxy", with(httpsProxy, func(p *gce.TargetHTTPSProxy) { p.Region = region }),
			func(p *gce.TargetHTTPSProxy) { p.SSLPolicy = new(gce.Ref("modern")) }, "PATCH").next(regional...),
		edit("regional proxy keeps alive", with(httpProxy, func(p *gce.TargetHTTPProxy) { p.Region = region }),
			func(p *gce.TargetHTTPProxy) { p.HTTPKeepAliveTimeout = time.Minute }).next(regional[0]).replacing(),
		edit("HTTPS proxy has a stand-in", httpsProxy, func(p *gce.TargetHTTPSProxy) { p.TLSEarlyData = gce.EarlyDataStrict }).
			next(redirects, oldCert, frontIP, httpsRule).replacing(),
		edit("rule target", poolRule, func(r *gce.ForwardingRule) {
			r.Target, r.Labels = "targetPools/spare", map[string]*string{"env": new("prod")}
		}, "POST /setLabels", "POST /setTarget").next(poolIP, pool, gce.TargetPool{Name: "spare", Region: region}),
		edit("rule goes global", innerRule, func(r *gce.ForwardingRule) { r.AllowGlobalAccess = new(true) }, "PATCH").next(inner).sending(`{"allowGlobalAccess":true}`),
		edit("rule loses its ephemeral IP", httpRule, func(r *gce.ForwardingRule) { r.PortRange = "8080-8080" }).next(redirects, httpProxy).needing(anything).replacing(),
		edit("rule's address is replaced", poolIP, func(a *gce.Address) { a.Description = "new" }).next(pool, poolRule).needing(anything).replacing(poolRule),
	}
}
