package gce_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
)

func TestAProjectNumberMeansItsProject(t *testing.T) {
	p := newProject(t)
	p.sync(check, service)
	for _, project := range []string{p.Project, p.ProjectNumber} {
		config := p.Config()
		config.Project = project
		client, err := newClient(config)
		require.NoError(t, err)
		defer client.Close()
		p.Target = client
		for _, spelling := range []string{p.ProjectNumber, p.Project} {
			for _, p.Partial = range []bool{true, false} {
				assert.Empty(t, p.sync(check, with(service, func(s *gce.BackendService) {
					s.HealthChecks = refs{gce.Ref("projects/" + spelling + "/global/healthChecks/up")}
				})))
			}
		}
		assert.Len(t, p.sync(check, service, routes), 1)
		assert.Len(t, p.sync(check, service), 1)
	}

	_, err := p.Plan(t.Context(), objects{with(ssh, func(f *gce.Firewall) { f.Network = "projects/42/global/networks/net" })})
	assert.ErrorContains(t, err, "the ID of project 42")
}

func TestRegionsNarrowARun(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		far := gce.TargetPool{Name: "far", Region: "us-east1", HealthChecks: refs{"legacy"}}
		p.sync(pool, far, legacyCheck)
		config := p.Config()
		config.Regions = []string{region}
		client, err := newClient(config)
		require.NoError(t, err)
		defer client.Close()
		wide := p.Reconciler
		p.Target = client

		assert.Empty(t, p.sync(pool), "what is elsewhere stays, with what it uses")
		_, err = p.Plan(t.Context(), objects{far, legacyCheck})
		require.ErrorContains(t, err, "outside the client's regions")

		p.SetUnreachable("regions/us-east1", "zones/us-east1-b")
		assert.Len(t, p.sync(pool, legacyCheck, vm("vm")), 1)
		_, err = wide.Plan(t.Context(), objects{pool, legacyCheck})
		require.ErrorContains(t, err, "Config.Regions", "the owner may have something there")

		p.SetUnreachable("zones/" + zone)
		_, err = p.Plan(t.Context(), objects{pool, legacyCheck})
		assert.ErrorContains(t, err, zone)
	})
}

func TestDoWaitsForItsOperation(t *testing.T) {
	p := newProjectWith(t, gcetest.Options{Polls: 3})
	require.NoError(t, p.client.Do(t.Context(), "POST", "global/httpHealthChecks", map[string]string{"name": "legacy"}, nil))
	require.NoError(t, p.client.Do(t.Context(), "PATCH", "global/httpHealthChecks/legacy", map[string]int{"port": 81}, nil))
	assert.Contains(t, p.Snapshot()["httpHealthChecks/legacy"], `"port":81`)
	var reply struct{ Port int }
	require.NoError(t, p.client.Do(t.Context(), "GET", "projects/test-project/global/httpHealthChecks/legacy?fields=port", nil, &reply))
	assert.Equal(t, 81, reply.Port)

	p.FailNext(gcetest.Failure{Code: "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE"})
	require.ErrorIs(t, p.client.Do(t.Context(), "DELETE", "global/httpHealthChecks/legacy", nil, nil), reconcile.ErrInUse)
	assert.ErrorIs(t, p.client.Do(t.Context(), "GET", "global/httpHealthChecks/none", nil, nil), reconcile.ErrNotFound)
}

func TestAPartialRunNeedsOnlyItsOwnRegions(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.Partial, p.Allow = true, anything
		p.sync(pool, poolIP, poolRule, legacyCheck)
		p.SetUnreachable("regions/us-east1", "zones/us-east1-b")
		assert.Len(t, p.sync(pool, poolIP, with(poolRule, func(r *gce.ForwardingRule) { r.PortRange = "80" })), 2)
		assert.Len(t, p.sync(reconcile.Absent(poolRule), reconcile.Absent(pool)), 2)

		_, err := p.Plan(t.Context(), objects{reconcile.Absent(legacyCheck)})
		assert.ErrorContains(t, err, "us-east1", "a pool there may use it")
	})
}
