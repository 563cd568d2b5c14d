package gce_test

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestABalancerIsBuiltAndRemovedInOneRunEach(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.SetPolls(3)
		p.SetLag(1)
		all := swap(balancer, vm("vm"), group("blue", "vm"), with(service, func(s *gce.BackendService) { s.Backends = []gce.Backend{backend("blue")} }))
		p.sync(all...)
		assert.Empty(t, p.sync(all...))
		p.destroy()
		assert.Empty(t, p.Snapshot())
	})
}

func TestPoolMembersAreOneReferenceInAnySpelling(t *testing.T) {
	p := newProject(t)
	members := func(members ...gce.Ref) gce.TargetPool {
		return gce.TargetPool{Name: "lb", Region: "europe-west1", Instances: members}
	}
	assert.Equal(t, []string{"POST regions/europe-west1/targetPools"},
		p.sync(members(api+"zones/europe-west1-d/instances/vm-0", api+"zones/europe-west1-d/instances/vm-1")), "members need not exist")

	for _, prefix := range []gce.Ref{
		"https://compute.googleapis.com/compute/v1/projects/test-project/zones/europe-west1-d/instances/",
		"https://www.googleapis.com/compute/beta/projects/test-project/zones/europe-west1-d/instances/",
		"projects/test-project/zones/europe-west1-d/instances/", "/zones/europe-west1-d/instances/", "europe-west1-d/",
	} {
		assert.Empty(t, p.sync(members(prefix+"vm-1", "europe-west1-d/vm-0", prefix+"vm-0")), prefix)
	}

	for _, other := range []gce.Ref{"europe-west1-b/vm-1", "projects/other/zones/europe-west1-d/instances/vm-1"} {
		assert.Equal(t, []string{"POST regions/europe-west1/targetPools/lb/addInstance", "POST regions/europe-west1/targetPools/lb/removeInstance"},
			p.sync(members("europe-west1-d/vm-0", other)), other)
		assert.NotContains(t, p.sent(0)+p.sent(1), "vm-0")
	}
}

func TestALocalityPolicyChangesWithOnePatch(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		const path = "regions/us-central1/backendServices/api"
		maglev := gce.BackendService{
			Name: "api", Region: region, LoadBalancingScheme: gce.SchemeInternalManaged, Protocol: gce.ProtocolHTTP,
			LocalityLBPolicy: gce.PolicyMaglev, HealthChecks: refs{"global/healthChecks/up"},
		}
		rest := objects{check, gce.URLMap{Name: "api", Region: region, DefaultService: "api"}}
		p.sync(swap(rest, maglev)...)
		id := p.field(path, "id")

		assert.Equal(t, []string{"PATCH " + path}, p.sync(swap(rest, with(maglev, func(s *gce.BackendService) { s.LocalityLBPolicy = gce.PolicyRoundRobin }))...))
		assert.JSONEq(t, `{"localityLbPolicy":"ROUND_ROBIN"}`, p.sent(0))
		assert.Equal(t, id, p.field(path, "id"))
	})
}

func TestARuleIsComparedByTheIPOfItsAddress(t *testing.T) {
	p := newProject(t)
	on := func(address gce.Ref) objects {
		return objects{pool, poolIP, gce.Address{Name: "b", Region: region}, with(poolRule, func(r *gce.ForwardingRule) { r.IPAddress = address })}
	}
	p.sync(on("a")...)
	literal := gce.Ref(p.field("regions/us-central1/addresses/a", "address").(string))
	for _, partial := range []bool{true, false} {
		p.Partial = partial
		for _, spelling := range []gce.Ref{"a", api + "regions/us-central1/addresses/a", literal, ""} {
			assert.Empty(t, p.sync(on(spelling)...), spelling)
		}
	}

	require.Len(t, p.plan(on("b")...).Blockers(), 1)
	p.Allow = reconcile.Downtime
	assert.Equal(t, []string{"DELETE regions/us-central1/forwardingRules/lb", "POST regions/us-central1/forwardingRules"}, p.sync(on("b")...))
}

func TestAnAddressInUseIsKept(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	p.sync(pool, poolIP)
	p.byHand("POST", "regions/us-central1/forwardingRules", `{"name":"theirs","IPAddress":"a","target":"regions/us-central1/targetPools/lb"}`)

	assert.Empty(t, p.sync(pool), "Google itself would let it go")
	assert.Contains(t, p.plan(pool).String(), "used by forwardingRule regions/us-central1/forwardingRules/theirs")
	p.Partial = true
	assert.Len(t, p.plan(reconcile.Absent(poolIP)).Blockers(), 1)
}

func TestAnImageFamilyThatMovesOnChangesNothing(t *testing.T) {
	p := newProject(t)
	p.sync(vm("vm"))
	p.SetImageFamily("debian-cloud", "debian-12", "debian-12-bookworm-v20260101")
	assert.Empty(t, p.sync(vm("vm")))
}

func TestACertificateRotatesThroughAStandIn(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.sync(balancer...)
		writes := p.sync(swap(balancer, newCert)...) // with no permission
		require.Len(t, writes, 6)
		assert.Equal(t, []string{
			"POST global/sslCertificates", "POST targetHttpsProxies/web/setSslCertificates",
			"DELETE global/sslCertificates/shop", "POST global/sslCertificates", "POST targetHttpsProxies/web/setSslCertificates",
		}, writes[:5])
		standIn := strings.TrimPrefix(writes[5], "DELETE ")
		assert.JSONEq(t, `{"sslCertificates":["`+api+standIn+`"]}`, p.sent(1))
		assert.JSONEq(t, `{"sslCertificates":["`+api+`global/sslCertificates/shop"]}`, p.sent(4))
	})
}

func TestAManagedCertificateIsNotSwappedUnderAProxy(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	p.sync(balancer...)
	managed := gce.SSLCertificate{Name: "shop", Managed: &gce.ManagedCertificate{Domains: []string{"shop.example.com."}}}
	blockers := p.plan(swap(balancer, managed)...).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "until it is provisioned")

	managed.Name = "new"
	serving := func(certificates ...gce.Ref) objects {
		return swap(balancer, managed, with(httpsProxy, func(p *gce.TargetHTTPSProxy) { p.SSLCertificates = certificates }))
	}
	assert.Len(t, p.plan(serving("new")...).Blockers(), 1)
	assert.Empty(t, newProject(t).plan(serving("new")...).Blockers(), "a new proxy interrupts nothing")
	p.sync(serving("shop", "new")...)
	p.sync(serving("new")...)
}

func TestAnUnownedCertificateIsUsedAsItIs(t *testing.T) {
	var output bytes.Buffer
	p := newProjectWith(t, gcetest.Options{}, func(c *gce.Config) {
		c.Transport.Logger = slog.New(slog.NewTextHandler(&output, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	p.byHand("POST", "global/sslCertificates", toJSON(map[string]string{"name": "shop", "certificate": oldPair.Cert, "privateKey": oldPair.Key}))
	saved := with(oldCert, func(c *gce.SSLCertificate) {
		c.Certificate = "\ufeff" + strings.ReplaceAll(c.Certificate, "\n", "\r\n")
	})

	assert.Empty(t, p.sync(saved))
	plan := p.plan(saved)
	assert.Contains(t, plan.String(), "used as it is")
	assert.NotContains(t, output.String()+plan.String()+toJSON(plan), strings.Split(oldPair.Key, "\n")[1])
}

func TestAMapLetsGoBeforeItsServiceIsDeleted(t *testing.T) {
	p := newProject(t)
	s1, s2 := gce.BackendService{Name: "s1"}, gce.BackendService{Name: "s2"}
	p.sync(s1, s2, gce.URLMap{
		Name: "web", DefaultService: "s1", HostRules: []gce.HostRule{{Hosts: []string{"*"}, PathMatcher: "all"}},
		PathMatchers: []gce.PathMatcher{{Name: "all", DefaultService: "s1", PathRules: []gce.PathRule{{Paths: []string{"/api/*"}, Service: "s2"}}}},
	})
	p.SetPolls(4)
	assert.Equal(t, []string{"PATCH global/urlMaps/web", "DELETE global/backendServices/s2"}, p.sync(s1, gce.URLMap{Name: "web", DefaultService: "s1"}))
	assert.JSONEq(t, `{"hostRules":[],"pathMatchers":[]}`, p.sent(0))
}

func TestAReplacedVMIsAMemberAgain(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.sync(vm("vm"), group("blue", "vm"))
		renamed := objects{with(vm("vm"), func(i *gce.Instance) { i.Hostname = "vm.example.com" }), group("blue", "vm")}
		assert.NotEmpty(t, p.plan(renamed...).Blockers())

		p.Allow = anything
		assert.Equal(t, []string{
			"POST zones/us-central1-a/instanceGroups/blue/removeInstances", "DELETE zones/us-central1-a/instances/vm",
			"POST zones/us-central1-a/instances", "POST zones/us-central1-a/instanceGroups/blue/addInstances",
		}, p.sync(renamed...))
	})
}

func TestADrainedBackendStaysDrained(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		stack := func(blue, green *float64) objects {
			return objects{check, group("blue"), group("green"), with(service, func(s *gce.BackendService) {
				s.Backends = []gce.Backend{{Group: zone + "/blue", CapacityScaler: blue}, {Group: zone + "/green", CapacityScaler: green}}
			})}
		}
		p.sync(stack(nil, nil)...)
		for _, desired := range []objects{stack(nil, new(0.0)), stack(new(0.3), nil)} {
			assert.Equal(t, []string{"PATCH global/backendServices/web"}, p.sync(desired...))
			read, err := p.client.BackendServices.Get(t.Context(), service)
			require.NoError(t, err)
			assert.Equal(t, new(0.0), read.Backends[1].CapacityScaler)
		}
	})
}

func TestRateLimitedPollsAreWaitedOut(t *testing.T) {
	p := newProject(t)
	p.Inject(gcetest.RateLimitFault(simulator.Matching("POST", "/wait"), 5))
	assert.Equal(t, []string{"POST global/firewalls"}, p.sync(ssh))
}

func TestARunCutWhilePollingLeavesNothingToWrite(t *testing.T) {
	p := newProject(t)
	ctx, cancel := context.WithCancel(t.Context())
	p.Inject(gcetest.RateLimitFault(func(r simulator.Request) bool {
		polls := strings.HasSuffix(r.Path, "/wait")
		if polls {
			cancel()
		}
		return polls
	}, -1))
	_, err := p.Sync(ctx, objects{ssh})
	require.ErrorIs(t, err, context.Canceled)
	p.ClearFaults()
	assert.Empty(t, p.sync(ssh))
}

func TestAVMThatWasLeftOffIsStarted(t *testing.T) {
	p := newProject(t)
	p.sync(vm("vm"))
	p.byHand("POST", "zones/us-central1-a/instances/vm/stop", "")
	assert.Equal(t, []string{"POST zones/us-central1-a/instances/vm/start"}, p.sync(vm("vm")))
}

func TestARefusedMachineTypeLeavesTheVMRunning(t *testing.T) {
	p := newProject(t)
	p.sync(vm("vm"))
	p.Allow = reconcile.Downtime
	_, err := p.Sync(t.Context(), objects{with(vm("vm"), func(i *gce.Instance) { i.MachineType = "enormous" })})
	require.ErrorContains(t, err, "does not exist in the zone")
	assert.Equal(t, "RUNNING", p.field("zones/us-central1-a/instances/vm", "status"))
}

func TestAFailedAdditionStopsTheRemovals(t *testing.T) {
	p := newProject(t)
	p.sync(vm("a"), vm("b"), group("blue", "a"))
	p.FailNext(gcetest.Failure{Match: simulator.Matching("POST", "addInstances"), Code: "INTERNAL_ERROR", Status: 500})
	_, err := p.Sync(t.Context(), objects{vm("a"), vm("b"), group("blue", "b")})
	require.Error(t, err)
	assert.False(t, slices.ContainsFunc(p.Writes(), simulator.Matching("POST", "removeInstances")))
}
