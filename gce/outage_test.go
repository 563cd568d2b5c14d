package gce_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
)

func backedBy(backends ...gce.Backend) gce.BackendService {
	return with(service, func(s *gce.BackendService) { s.Backends = backends })
}

func poolOf(members ...gce.Ref) gce.TargetPool {
	return with(pool, func(p *gce.TargetPool) { p.Instances = members })
}

func endpointsOn(vms ...gce.Ref) balancing.NetworkEndpointGroup {
	return with(endpoints, func(g *balancing.NetworkEndpointGroup) {
		for _, vm := range vms {
			g.NetworkEndpoints = append(g.NetworkEndpoints, balancing.NetworkEndpoint{Instance: vm})
		}
	})
}

func certificateOf(pair testcert.Pair) gce.SSLCertificate {
	return gce.SSLCertificate{Name: "shop", Certificate: pair.Cert, PrivateKey: pair.Key}
}

func TestAnOutageIsWarnedOfOrBlocked(t *testing.T) {
	drained := with(backend("blue"), func(b *gce.Backend) { b.CapacityScaler = new(0.0) })
	site := swap(balancer, vm("a"), vm("b"), vm("c"), group("blue", "a"), group("green", "b"), group("empty"), backedBy(backend("blue")),
		poolOf(zone+"/c"), endpointsOn("c"), template, manager, gce.BackendService{Name: "managed", HealthChecks: refs{"up"}, Backends: []gce.Backend{backend("web")}},
		gce.BackendService{Name: "idle", LoadBalancingScheme: gce.SchemeExternalManaged})
	p := newWholeProject(t, gcetest.Behavior{})
	p.sync(site...)
	for name, c := range map[string]struct {
		changed objects
		outage  bool
	}{
		"the only group is unbound":         {objects{backedBy()}, true},
		"a group is emptied":                {objects{group("blue")}, true},
		"a pool is emptied":                 {objects{poolOf()}, true},
		"the endpoints go":                  {objects{endpointsOn()}, true},
		"an empty group takes over":         {objects{backedBy(backend("empty"))}, true},
		"the last that serves is drained":   {objects{backedBy(drained, backend("empty"))}, true},
		"the last machine is stopped":       {objects{with(vm("a"), func(i *gce.Instance) { i.Status = gce.Terminated })}, true},
		"the map leads to an idle service":  {objects{gce.URLMap{Name: "web", DefaultService: "idle"}}, true},
		"a managed group has no VMs":        {objects{with(manager, func(m *machines.InstanceGroupManager) { m.TargetSize = new(0) })}, true},
		"a managed group is unbound":        {objects{gce.BackendService{Name: "managed", HealthChecks: refs{"up"}}}, true},
		"a new managed group is swapped in": {objects{with(manager, func(m *machines.InstanceGroupManager) { m.Name = "next" }), backedBy(backend("next"))}, false},
		"the certificate loses its name":    {objects{certificateOf(testcert.SelfSigned("other.example.com"))}, true},

		"a group is swapped":              {objects{backedBy(backend("green"))}, false},
		"a new group is swapped in":       {objects{vm("d"), group("new", "d"), backedBy(backend("new"))}, false},
		"a managed group is swapped in":   {objects{backedBy(backend("web"))}, false},
		"a member is swapped":             {objects{group("blue", "c"), poolOf(zone + "/a"), endpointsOn("a")}, false},
		"one is drained, another serves":  {objects{backedBy(drained, backend("green"))}, false},
		"the map redirects":               {objects{redirects}, false},
		"the certificate is renewed":      {objects{newCert}, false},
		"a wildcard takes the name over":  {objects{certificateOf(testcert.SelfSigned("*.example.com"))}, false},
		"a certificate map takes it over": {objects{gce.TargetHTTPSProxy{Name: "web", URLMap: "web", CertificateMap: new("//certificatemanager.googleapis.com/projects/p/locations/global/certificateMaps/m")}}, false},
	} {
		p.GuardOutages = false
		warned := p.plan(swap(site, c.changed...)...)
		assert.Empty(t, warned.Blockers(), name)
		assert.Equal(t, c.outage, len(warned.Warnings()) > 0, "%s: %v", name, warned)

		p.GuardOutages = true
		blockers := p.plan(swap(site, c.changed...)...).Blockers()
		if assert.Equal(t, c.outage, len(blockers) > 0, "%s: %v", name, blockers) && c.outage {
			assert.Equal(t, reconcile.Downtime, blockers[0].Permission, name)
		}
	}
	require.Contains(t, p.plan(swap(site, certificateOf(testcert.SelfSigned("*.example.com")))...).String(), "for shop.example.com, expires")
}
