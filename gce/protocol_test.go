package gce_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func (p *project) requestIDs() (all []string) {
	for _, w := range p.Writes() {
		query, err := url.ParseQuery(w.Query)
		require.NoError(p.t, err)
		all = append(all, query.Get("requestId"))
	}
	return all
}

func TestRetriesKeepOneRequestID(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		insert := simulator.Matching("POST", "/firewalls")
		p.Inject(gcetest.RateLimitFault(insert, 1))
		p.Inject(simulator.Fault{Match: insert, After: true})
		p.Inject(simulator.Fault{Match: insert, Status: http.StatusServiceUnavailable})
		p.sync(ssh)
		sent := p.requestIDs()
		require.NotEmpty(t, sent[0])
		assert.Equal(t, []string{sent[0], sent[0], sent[0], sent[0]}, sent)
	})
}

func TestAnErrorInsideADoneOperationIsAFailure(t *testing.T) {
	p := newProject(t)
	p.FailNext(gcetest.Failure{Code: "ZONE_RESOURCE_POOL_EXHAUSTED", Message: "The zone is full.", Status: 503})
	result, err := p.Sync(t.Context(), objects{vm("vm"), group("blue", "vm")})

	var refusal *reconcile.DeviceError
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, "ZONE_RESOURCE_POOL_EXHAUSTED", refusal.Code)
	assert.Contains(t, refusal.Message, "The zone is full.")
	assert.Len(t, result.NotStarted(), 1)
	assert.Len(t, p.Writes(), 1)
}

func TestAnOperationThatWasNotReadyIsStartedAnew(t *testing.T) {
	p := newProject(t)
	p.FailNext(gcetest.Failure{Code: "RESOURCE_NOT_READY"})
	p.sync(ssh)
	sent := p.requestIDs()
	require.Len(t, sent, 2)
	assert.NotEqual(t, sent[0], sent[1])
}

func TestAPollThatFailsIsNotAFailedWrite(t *testing.T) {
	for _, status := range []int{http.StatusNotFound, http.StatusInternalServerError, 0} {
		p := newProject(t)
		p.Inject(simulator.Fault{Match: simulator.Matching("POST", "/wait"), Times: -1, Status: status, Body: `{"error":{"errors":[{"reason":"notFound"}]}}`})
		assert.Equal(t, []string{"POST global/firewalls"}, p.sync(ssh), status)
	}
}

func TestAnOperationThatArrivesDoneIsNotPolled(t *testing.T) {
	p := newProjectWith(t, gcetest.Options{Polls: gcetest.AtOnce})
	p.sync(ssh)
	for _, r := range p.Requests() {
		assert.NotContains(t, r.Path, "/operations/")
	}
}

func TestErrorsMatchTheSentinelsAtOnceOrLate(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.sync(check, service)
		_, err := p.client.HealthChecks.Create(t.Context(), check)
		require.ErrorIs(t, err, reconcile.ErrExists)
		require.ErrorIs(t, p.client.HealthChecks.Delete(t.Context(), check), reconcile.ErrInUse)
		_, err = p.client.URLMaps.Create(t.Context(), gce.URLMap{Name: "web", DefaultService: "missing"})
		require.ErrorIs(t, err, reconcile.ErrNotFound)

		p.SetQuota("firewalls", 0)
		p.ClearRequests()
		_, err = p.client.Firewalls.Create(t.Context(), ssh)
		require.ErrorContains(t, err, "Quota 'FIREWALLS' exceeded")
		assert.NotErrorIs(t, err, reconcile.ErrUnauthorized)
		assert.Len(t, p.Writes(), 1, "a quota is final")
	})
}

func TestAStaleFingerprintIsMergedOrRefused(t *testing.T) {
	slow := gce.BackendService{Name: "web", Timeout: 60e9}
	race := func(t *testing.T, theirs string) (*project, error) {
		p := newProject(t)
		p.sync(gce.BackendService{Name: "web"})
		raced := false
		p.Progress = func(reconcile.Event) {
			if !raced {
				raced = true
				p.patchByHand("global/backendServices/web", theirs)
			}
		}
		p.ClearRequests()
		_, err := p.Sync(t.Context(), objects{slow})
		assert.Equal(t, http.StatusPreconditionFailed, p.Writes()[0].Status)
		return p, err
	}

	p, err := race(t, `"enableCDN":true`)
	require.NoError(t, err)
	assert.Equal(t, true, p.field("global/backendServices/web", "enableCDN"))
	assert.EqualValues(t, 60, p.field("global/backendServices/web", "timeoutSec"))

	p, err = race(t, `"timeoutSec":45`)
	require.ErrorIs(t, err, reconcile.ErrStale)
	assert.EqualValues(t, 45, p.field("global/backendServices/web", "timeoutSec"))
}

func TestAPartialListIsAnError(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.sync(pool, check)
		p.SetUnreachable("regions/" + region)
		p.ClearRequests()
		_, err := p.Sync(t.Context(), objects{pool})
		require.ErrorContains(t, err, "incomplete")
		assert.ErrorContains(t, err, region)
		assert.Empty(t, p.Writes())
	})
}

func TestAReplyThatIsNoListIsNotAnEmptyOne(t *testing.T) {
	for _, body := range []string{
		"<html><title>Sign in</title></html>", `{"kind":"compute#firewallList","items":[{"name":"ssh"`, "", "{}",
		`{"kind":"compute#firewallList","nextPageToken":"again"}`, `{"kind":"compute#firewallList","items":[{}]}`,
		`{"kind":"compute#firewallList","items":[{"name":"ssh","priority":[]}]}`,
	} {
		p := newProject(t)
		p.Inject(simulator.Fault{Match: simulator.Matching("GET", "/firewalls"), Times: -1, Status: http.StatusOK, Body: body})
		_, err := p.Sync(t.Context(), objects{ssh})
		require.ErrorContains(t, err, "listing firewall", body)
		assert.Empty(t, p.Writes())
	}
}

func TestListsAreReadToTheLastPage(t *testing.T) {
	p := newProject(t)
	all := objects{ssh, vm("a"), vm("b"), vm("c"), group("blue", "a", "b", "c")}
	p.sync(all...)
	p.SetPageSize(2)
	assert.Empty(t, p.sync(all...))
}

func manyChecks(n int) (all objects) {
	for i := range n {
		all = append(all, gce.HealthCheck{Name: fmt.Sprintf("check-%d", i), HTTP: &gce.HTTPProbe{Port: 80}})
	}
	return all
}

func TestAThousandHealthChecksTakeFewRequests(t *testing.T) {
	skipIfShort(t)
	p := newProjectWith(t, gcetest.Options{Polls: gcetest.AtOnce})
	all := manyChecks(1000)
	assert.Len(t, p.sync(all...), 1000)

	p.ClearRequests()
	assert.True(t, p.plan(all...).Empty())
	assert.Len(t, p.Requests(), 16, "one list for each kind, and a second page")
}

func TestAPartialRunAmongTenThousandReadsOne(t *testing.T) {
	skipIfShort(t)
	p := newProjectWith(t, gcetest.Options{Polls: gcetest.AtOnce})
	for i := range 10_000 {
		p.byHand("POST", "global/healthChecks", fmt.Sprintf(`{"name":"check-%d","type":"TCP","tcpHealthCheck":{}}`, i))
	}
	p.Partial = true
	for _, object := range (objects{check, gce.HealthCheck{Name: "up", Type: gce.CheckTCP}, reconcile.Absent(check)}) {
		assert.Len(t, p.sync(object), 1)
		assert.NotContains(t, p.lists(), "healthChecks")
		assert.Less(t, len(p.Requests()), 15)
	}
}

func TestAPartialChangeInPlaceListsNothing(t *testing.T) {
	skipIfShort(t)
	for _, c := range allChanges() {
		if c.replaces != nil {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			p := newProjectWith(t, gcetest.Options{Polls: gcetest.AtOnce})
			p.Partial, p.Allow = true, c.needs
			p.sync(c.before()...)
			p.sync(c.to)
			assert.Empty(t, p.lists())
		})
	}
}

var listPath = regexp.MustCompile(`/(?:aggregated|global|(?:regions|zones)/[^/]+)/(\w+)$`)

// lists names the collections that were listed without a filter.
func (p *project) lists() (collections []string) {
	for _, r := range p.Requests() {
		if m := listPath.FindStringSubmatch(r.Path); m != nil && r.Method == http.MethodGet && !strings.Contains(r.Query, "filter=") {
			collections = append(collections, m[1])
		}
	}
	return collections
}

func TestALargePoolIsFilledInBatches(t *testing.T) {
	p := newProject(t)
	large := pool
	for i := range 1300 {
		large.Instances = append(large.Instances, gce.Ref(fmt.Sprintf("%s/vm-%d", zone, i)))
	}
	p.sync(large)
	var sizes []int
	for _, w := range p.Writes() {
		sizes = append(sizes, strings.Count(w.Body, "/instances/"))
	}
	assert.Equal(t, []int{200, 1000, 100}, sizes)
}

func TestSubnetworksOfOneNetworkTakeTurns(t *testing.T) {
	p := newProjectWith(t, gcetest.Options{Polls: 3})
	all := objects{network}
	for i := range 12 {
		all = append(all, gce.Subnetwork{Name: fmt.Sprintf("sub-%d", i), Region: region, Network: "net", IPCIDRRange: fmt.Sprintf("10.%d.0.0/24", i)})
	}
	assert.Len(t, p.sync(all...), len(all), "none is refused as not ready")
}

func BenchmarkPlanOfAThousandHealthChecks(b *testing.B) {
	sim, err := gcetest.Start(gcetest.Options{Polls: gcetest.AtOnce})
	require.NoError(b, err)
	defer sim.Close()
	client, err := newClient(sim.Config())
	require.NoError(b, err)
	defer client.Close()
	r, all := reconcile.Reconciler{Target: client, Owner: "shop"}, manyChecks(1000)
	_, err = r.Sync(b.Context(), all)
	require.NoError(b, err)
	for b.Loop() {
		_, err = r.Plan(b.Context(), all)
		require.NoError(b, err)
	}
}
