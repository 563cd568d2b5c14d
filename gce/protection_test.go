package gce_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestARuleWithoutADirectionIsAnIngressRule(t *testing.T) {
	p := newProject(t)
	p.sync(with(ssh, func(f *gce.Firewall) {
		f.Direction, f.SourceRanges, f.DestinationRanges = gce.Egress, nil, []string{"192.0.2.0/24"}
	}))
	assert.Equal(t, reconcile.Replace, p.plan(ssh).Changes()[0].Action, "a patch would open the egress rule to every destination")
}

func TestAnIgnoredSourceDoesNotOpenARule(t *testing.T) {
	p := newProject(t)
	p.sync(ssh)
	tagged := with(ssh, func(f *gce.Firewall) { f.SourceRanges, f.SourceTags = nil, []string{"bastion"} })
	plan := p.plan(reconcile.Ignore(tagged, "sourceTags"))
	assert.Len(t, plan.Blockers(), 1)
	assert.Contains(t, plan.String(), "to the world")
}

func TestAnIPIsNotGivenUpUnderItsHeir(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	rule := func(name string, address gce.Ref, ports string) gce.ForwardingRule {
		return with(poolRule, func(r *gce.ForwardingRule) { r.Name, r.IPAddress, r.PortRange = name, address, ports })
	}
	blocked := func(reason string, desired ...reconcile.Object) {
		t.Helper()
		if blockers := p.plan(append(desired, pool, poolIP)...).Blockers(); assert.Len(t, blockers, 1) {
			assert.Contains(t, blockers[0].Reason, reason)
		}
	}
	p.sync(pool, poolIP, rule("lb", "", "80"))
	ephemeral := gce.Ref(p.field("regions/us-central1/forwardingRules/lb", "IPAddress").(string))
	blocked("is ephemeral", rule("lb", ephemeral, "81"))
	blocked("is ephemeral", rule("new", ephemeral, "81"))

	p.sync(pool, poolIP, rule("lb", "a", "80"))
	blocked("too late", rule("new", "a", "80-90"))
	blocked("too late", onAddress(vm("vm"), "a"))
	assert.Len(t, p.sync(pool, poolIP, rule("new", "a", "81-90")), 2)

	p.sync(poolIP)
	p.sync(poolIP, onAddress(vm("vm"), "a"))
	blocked("too late", rule("lb", "a", "80"))
	assert.Len(t, p.sync(poolIP, onAddress(vm("new"), "a")), 2)
}

func TestAReplaceDoesNotDropCloudArmor(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	web := gce.BackendService{Name: "web"}
	p.sync(pool, web)
	p.byHand("POST", "regions/us-central1/targetPools/lb/setSecurityPolicy", `{"securityPolicy":"regions/us-central1/securityPolicies/armor"}`)
	p.byHand("POST", "global/backendServices/web/setEdgeSecurityPolicy", `{"securityPolicy":"global/securityPolicies/armor"}`)
	blockers := p.plan(
		with(pool, func(p *gce.TargetPool) { p.Description = "new" }),
		with(web, func(s *gce.BackendService) { s.LoadBalancingScheme = gce.SchemeExternalManaged }),
	).Blockers()
	assert.Len(t, blockers, 2)
	for _, blocker := range blockers {
		assert.Contains(t, blocker.Reason, `"armor"`)
	}
}

func TestAPathRuleKeepsWhatIsNotModelledWhenItGainsAPath(t *testing.T) {
	p := newProject(t)
	matching := func(paths ...string) objects {
		return objects{gce.BackendService{Name: "web"}, with(routes, func(m *gce.URLMap) {
			m.PathMatchers = []gce.PathMatcher{{Name: "all", DefaultService: "web", PathRules: []gce.PathRule{
				{Paths: paths, Service: "web"}, {Paths: []string{"/other"}, Service: "web"},
			}}}
		})}
	}
	p.sync(matching("/a")...)
	p.patchByHand("global/urlMaps/web", `"pathMatchers":[{"name":"all","defaultService":"global/backendServices/web","pathRules":[
		{"paths":["/other"],"service":"global/backendServices/web"},
		{"paths":["/a"],"service":"global/backendServices/web","routeAction":{"corsPolicy":{"allowOrigins":["https://example.com"]}}}]}]`)
	p.sync(matching("/a", "/b")...)
	assert.Contains(t, p.Snapshot()["urlMaps/web"], "corsPolicy")
}

func TestARuleIsNotPrunedUnlessItsHeirExists(t *testing.T) {
	p := newProject(t)
	p.sync(ssh, pool)
	heir := with(ssh, func(f *gce.Firewall) { f.Name = "admin" })
	p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "admin"), Status: http.StatusBadRequest})
	result, err := p.Sync(t.Context(), objects{heir})
	require.Error(t, err)
	require.Len(t, result.NotStarted(), 1)
	assert.Equal(t, ssh.ObjectID(), result.NotStarted()[0].ID)
	assert.Len(t, result.Done(), 1, "other kinds are pruned")
	assert.Equal(t, []string{"POST global/firewalls", "DELETE global/firewalls/ssh"}, p.sync(heir))
}
