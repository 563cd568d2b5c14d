package gce_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/gce/routing"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// bareObjects has each kind with as little as it takes, in each form that has other defaults.
func bareObjects() objects {
	all := objects{
		network, subnet, ssh, frontIP, poolIP, vm("vm"), group("blue", "vm"), group("inner"), group("outer"), group("managed"), legacyCheck, check, pool, poolRule,
		with(service, func(s *gce.BackendService) { s.Backends = []gce.Backend{backend("blue")} }), routes, oldCert, httpsProxy, httpsRule, httpProxy,
		template, with(manager, func(m *machines.InstanceGroupManager) { m.UpdatePolicy = nil }), autoscaler, dataDisk,
		machines.InstanceGroupManager{Name: "wide", Region: region, InstanceTemplate: "web"},
		with(endpoints, func(g *balancing.NetworkEndpointGroup) {
			g.NetworkEndpoints = []balancing.NetworkEndpoint{{Instance: "vm"}}
		}),
		bucket, balancing.BackendBucket{Name: "cached", BucketName: "b", EnableCDN: new(true)}, tcpServer, tcpProxy, sslProxy, grpcProxy, balancing.SSLPolicy{Name: "tls"}, armor, route, router,
		with(router, func(r *routing.Router) {
			r.Name, r.Nats, r.BGP = "bgp", nil, &routing.RouterBGP{ASN: new(int64(64512))}
		}),
		with(subnet, func(s *gce.Subnetwork) {
			s.Name, s.IPCIDRRange, s.LogConfig = "logged", "10.9.0.0/24", &gce.FlowLogConfig{Enable: new(true)}
		}),
		with(ssh, func(f *gce.Firewall) { f.Name, f.LogConfig = "logged", &gce.FirewallLogConfig{Enable: new(true)} }),
		with(vm("spot"), func(i *gce.Instance) { i.Scheduling = &gce.Scheduling{ProvisioningModel: "SPOT"} }),
		with(vm("cheap"), func(i *gce.Instance) { i.Scheduling = &gce.Scheduling{Preemptible: new(true)} }),
		gce.HealthCheck{Name: "up", Region: region, HTTP: &gce.HTTPProbe{PortSpecification: gce.UseServingPort}},
		gce.HealthCheck{Name: "named", TCP: &gce.TCPProbe{PortName: new("http")}},
	}
	for _, protocol := range []gce.HealthCheckType{gce.CheckHTTPS, gce.CheckHTTP2, gce.CheckTCP, gce.CheckSSL, gce.CheckGRPC} {
		all = append(all, gce.HealthCheck{Name: strings.ToLower(string(protocol)), Type: protocol})
	}
	for name, scheme := range map[string]gce.Scheme{"inner": gce.SchemeInternal, "outer": "", "managed": gce.SchemeInternalManaged} {
		all = append(all, gce.BackendService{Name: name, Region: region, LoadBalancingScheme: scheme, HealthChecks: refs{"up"}, Backends: []gce.Backend{backend(name)}})
	}
	return all
}

func TestABareObjectIsAtItsDefaults(t *testing.T) {
	kinds := map[string]bool{}
	for _, object := range bareObjects() {
		kinds[object.ObjectID().Kind] = true
	}
	for _, behavior := range []string{"likeliest", "awkward"} {
		p := newWholeProject(t, gcetest.Behaviors()[behavior])
		require.Len(t, kinds, len(p.client.Driver().Kinds()))
		p.sync(bareObjects()...)
		p.ResetUnlisted = true
		plan := p.plan(bareObjects()...)
		assert.True(t, plan.Empty(), "%s: %v", behavior, plan)
	}
}

// checkGoingBack applies a, b and a again.
func (p *project) checkGoingBack(a, b objects) {
	p.t.Helper()
	p.Allow, p.ResetUnlisted = anything, true
	p.sync(a...)
	before := p.Snapshot()
	p.sync(b...)
	require.NotEqual(p.t, before, p.Snapshot())
	p.sync(a...)
	assert.Empty(p.t, cmp.Diff(before, p.Snapshot()))
}

func TestLeavingASettingOutResetsIt(t *testing.T) {
	skipIfShort(t)
	lasting := map[string]string{
		"network settings": "Google picks an IPv6 range", "subnetwork settings": "ipv6AccessType can be set once",
		"VM in service": "metadata is secret", "VM gains a disk": "a disk outlives its detach", "VM moves": "an interface stays where it is",
		"autoscaler": "it has resized its group", "security rules": "the default rule stays", "NAT changes its endpoints": "they are fixed",
	}
	released := len(allChanges())
	for i, c := range slices.Concat(allChanges(), changesOfAllKinds()) {
		if c.replaces != nil || lasting[c.name] != "" || i%4 > 0 && !exhaustive() {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			if i < released {
				newProject(t).checkGoingBack(c.before(), c.after())
			} else {
				newWholeProject(t, gcetest.Behavior{}).checkGoingBack(c.before(), c.after())
			}
		})
	}
}

func TestAResetShowsInThePlanAndSparesWhatIsIgnored(t *testing.T) {
	p := newProject(t)
	p.sync(check, with(service, func(s *gce.BackendService) {
		s.Timeout, s.EnableCDN, s.CircuitBreakers = time.Minute, new(true), &gce.CircuitBreakers{MaxRetries: new(7)}
	}))
	assert.Empty(t, p.sync(check, service))

	p.ResetUnlisted = true
	assert.Contains(t, p.plan(check, service).String(), "60s -> 30s (default)")
	assert.Len(t, p.sync(check, reconcile.Ignore(service, "enableCDN")), 1)
	assert.JSONEq(t, `{"timeoutSec":30,"circuitBreakers":null}`, p.sent(0))
}

// unsent names the fields of a minimal export that have a default, and that the request did not give.
func unsent(fields []reconcile.Field, exported, request map[string]any) (names []string) {
	for _, f := range fields {
		inner, isBlock := exported[f.Name].(map[string]any)
		switch sent, _ := request[f.Name].(map[string]any); {
		case isBlock && len(f.Fields) > 0 && (sent != nil || len(f.Defaults) == 0):
			names = append(names, unsent(f.Fields, inner, sent)...)
		case exported[f.Name] != nil && request[f.Name] == nil && len(f.Defaults) > 0 && f.Defaults[len(f.Defaults)-1].Field == "":
			names = append(names, fmt.Sprint(f.Path, "=", exported[f.Name]))
		}
	}
	return names
}

func TestDefaultsAgreeWithWhatGoogleFilledIn(t *testing.T) {
	checked := map[string]bool{}
	for _, file := range []string{"lb-chain-lifecycle", "urlmap-update-and-in-use", "address-forwardingrule-labels", "network-subnetwork-not-ready", "network-patch", "project-number-becomes-id"} {
		requests := map[string]map[string]any{}
		for _, e := range recording(t, file) {
			var request, reply map[string]any
			_, _ = json.Unmarshal(e.Request, &request), json.Unmarshal(e.Response, &reply) // some have no body
			url, _, _ := strings.Cut(e.URL, "?")
			if name, _ := request["name"].(string); e.Method == http.MethodPost && name != "" {
				requests[url+"/"+name] = request
			}
			if request = requests[url]; e.Method != http.MethodGet || request == nil || reply["selfLink"] == nil {
				continue
			}
			delete(requests, url) // only the first read is of the object as it was made
			collection, kind := path.Base(path.Dir(url)), strings.TrimPrefix(reply["kind"].(string), "compute#")
			var items any = []any{reply}
			if !slices.Contains([]string{"networks", "firewalls"}, collection) {
				items = map[string]any{"regions/any": map[string]any{collection: items}}
			}
			client := replaying(t, "projectid", map[string]exchange{
				"GET " + collection: {Response: []byte(toJSON(map[string]any{"kind": "compute#list", "items": items}))},
				"GET trueup-ledger": recorded(t, "firewall-delete", 2), // a 404
			})
			at := slices.IndexFunc(client.Driver().Kinds(), func(k reconcile.Kind) bool { return k.Name() == kind })
			if at < 0 {
				continue
			}
			exported, err := reconcile.Reconciler{Target: client, Owner: "shop"}.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{kind}, Minimal: true})
			require.NoError(t, err)
			require.Len(t, exported, 1, url)
			var fields map[string]any
			require.NoError(t, json.Unmarshal([]byte(toJSON(reconcile.Unwrap(exported[0]))), &fields))
			assert.Empty(t, unsent(client.Driver().Kinds()[at].Fields(), fields, request), "%s: %s", file, kind)
			checked[kind] = true
		}
	}
	assert.GreaterOrEqual(t, len(checked), 8, "%v", checked)
}

// settings draws a stack in which any setting may be left out.
func settings(r *rand.Rand) objects {
	maybe := func(text string) *string { return soak.Pick(r, nil, &text) }
	on := func() *bool { return soak.Pick(r, nil, new(true)) }
	labels := func() map[string]*string {
		return soak.Pick(r, nil, map[string]*string{soak.Pick(r, "env", "team"): new("x")})
	}
	blue := with(backend("blue"), func(b *gce.Backend) {
		b.Description, b.CapacityScaler, b.MaxConnections = maybe("blue"), soak.Pick(r, nil, new(0.5)), soak.Pick(r, 0, 100)
	})
	return append(objects{
		with(vm("vm"), func(i *gce.Instance) {
			i.Description, i.Labels, i.CanIPForward, i.MinCPUPlatform = maybe("a VM"), labels(), on(), soak.Pick(r, "", "", "Intel Skylake")
			i.Scheduling = soak.Pick(r, nil, nil, &gce.Scheduling{AutomaticRestart: new(false)}, &gce.Scheduling{ProvisioningModel: "SPOT"})
		}),
		group("blue", soak.Some[gce.Ref](r, "vm")...),
		gce.HealthCheck{Name: "up", CheckInterval: soak.Pick(r, 0, time.Minute), HTTP: &gce.HTTPProbe{Port: soak.Pick(r, 0, 8080), Host: maybe("shop.example.com")}},
		with(backedBy(soak.Some(r, blue)...), func(s *gce.BackendService) {
			s.Description, s.Timeout, s.EnableCDN, s.LocalityLBPolicy = maybe("web"), soak.Pick(r, 0, time.Minute), on(), soak.Pick(r, "", gce.PolicyMaglev)
			s.LogConfig = soak.Pick(r, nil, &gce.BackendLogConfig{Enable: new(true), SampleRate: soak.Pick(r, nil, new(0.5))})
			s.ConnectionDraining = soak.Pick(r, nil, &gce.ConnectionDraining{DrainingTimeout: new(time.Minute)})
		}),
		with(soak.Pick(r, routes, redirects), func(m *gce.URLMap) { m.Description = maybe("routes") }),
		with(httpProxy, func(p *gce.TargetHTTPProxy) { p.HTTPKeepAliveTimeout = soak.Pick(r, 0, time.Minute) }),
	}, soak.Some[reconcile.Object](r,
		with(ssh, func(f *gce.Firewall) { f.Priority, f.Disabled = soak.Pick(r, nil, new(0)), on() }),
		with(legacyCheck, func(h *gce.HTTPHealthCheck) {
			h.RequestPath, h.Host = soak.Pick(r, "", "/up"), maybe("shop.example.com")
		}),
		with(bucket, func(b *balancing.BackendBucket) { b.EnableCDN, b.Description = on(), maybe("static") }),
	)...)
}

func TestGoingBackAndUndoingRestoreTheProject(t *testing.T) {
	skipIfShort(t)
	pairs, cut := 1, 0
	if exhaustive() {
		pairs, cut = 25, 1
	}
	for seed := range pairs {
		r := rand.New(rand.NewPCG(uint64(seed), 18))
		reversal := reconciletest.Reversal{Name: fmt.Sprint("seed ", seed), A: settings(r), B: settings(r), Cut: seed < cut}
		checkContract(t, reconciletest.Contract{Reversals: []reconciletest.Reversal{reversal}})
	}
	checkContract(t, reconciletest.Contract{Reversals: []reconciletest.Reversal{{
		Name: "cut", Cut: true, A: objects{check, ssh}, B: objects{gce.HealthCheck{Name: "up", Type: gce.CheckTCP, Timeout: time.Second}, legacyCheck},
	}}})
}
