package gce_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/reconcile"
)

func TestStatusGivesGooglesHealth(t *testing.T) {
	p := newBusyProject(t)
	p.sync(check, legacyCheck, vm("a"), vm("b"), vm("c"), group("blue", "a", "b"), group("idle", "c"), endpointsOn("b", "c"), template,
		with(manager, func(m *machines.InstanceGroupManager) { m.Name = "managed" }),
		backedBy(backend("blue"), backend("managed")),
		gce.BackendService{Name: "api", HealthChecks: refs{"up"}, Backends: []gce.Backend{{Group: gce.RefTo(endpoints)}}},
		with(poolOf(zone+"/b", zone+"/gone"), func(p *gce.TargetPool) { p.HealthChecks = refs{"legacy"} }),
		gce.SSLCertificate{Name: "auto", Managed: &gce.ManagedCertificate{Domains: []string{"shop.example.com"}}})
	p.Traffic.SetUnhealthy("b", "")
	p.ClearRequests()

	all, err := p.Status(t.Context(), reconcile.StatusOptions{})
	require.NoError(t, err)
	assert.Empty(t, p.Writes())
	var lines []string
	for _, s := range all {
		if s.Health != reconcile.HealthUnknown {
			lines = append(lines, strings.TrimSpace(fmt.Sprint(s.Kind, " ", path.Base(s.Key), ": ", s.Health, " ", s.Reason)))
		}
		for _, m := range s.Members {
			lines = append(lines, strings.TrimSpace(fmt.Sprint(s.Kind, " ", path.Base(s.Key), " ", path.Base(m.Member), ": ", m.Health, " ", m.Reason)))
		}
	}
	assert.Subset(t, lines, []string{
		"backendService web: up 3 of 4 are HEALTHY", "backendService web blue: pending 1 of 2 are HEALTHY", "backendService web managed: up",
		"instanceGroup blue a: up", "instanceGroup blue b: down UNHEALTHY", "instanceGroup idle c:", "instanceGroupManager managed: up",
		"networkEndpointGroup web: up 1 of 2 are HEALTHY",
		"targetPool lb: down the VM does not exist", "targetPool lb b: down UNHEALTHY", "targetPool lb gone: down the VM does not exist",
		"sslCertificate auto: pending PROVISIONING",
	})
	assert.Equal(t, 2, strings.Count(strings.Join(lines, "\n"), "networkEndpointGroup web "), "each endpoint is listed once")
}

func TestStatusFindsCertificatesThatExpire(t *testing.T) {
	p := newProject(t)
	p.sync(oldCert)
	for within, want := range map[time.Duration]int{time.Minute: 0, 200 * 365 * 24 * time.Hour: 1} {
		all, err := p.Status(t.Context(), reconcile.StatusOptions{ExpiresWithin: within})
		require.NoError(t, err)
		assert.Len(t, all, want)
	}
}
