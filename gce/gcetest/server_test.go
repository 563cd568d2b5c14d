package gcetest_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/simulator"
)

func TestOperationHoldsItsTargetUntilDone(t *testing.T) {
	s := start(t, gcetest.Options{Polls: 4})
	op := s.send(check("hc"))
	assert.Equal(t, "PENDING", op.Status)
	assert.Equal(t, "RUNNING", s.wait(op).Status)
	assert.Equal(t, "resourceNotReady", s.send("DELETE global/healthChecks/hc").problem())
	assert.Equal(t, "resourceNotReady", s.send(`POST global/backendServices {"name":"bs","healthChecks":["global/healthChecks/hc"]}`).problem())
	assert.Equal(t, "DONE", s.wait(op).Status)
	assert.Len(t, s.Writes(), 3)
	s.ForgetOperations()
	assert.Equal(t, "notFound", s.wait(op).problem())
}

func TestReferenceHoldsUntilTheDeleteIsDone(t *testing.T) {
	s := start(t, gcetest.Options{}, loadBalancer()...)
	op := s.send("DELETE global/forwardingRules/rule")
	assert.Equal(t, "resourceInUseByAnotherResource", s.send("DELETE global/targetHttpProxies/proxy").problem())
	s.wait(op)
	assert.Empty(t, s.send("DELETE global/targetHttpProxies/proxy").problem())
	assert.Equal(t, "notFound", s.send("GET global/targetHttpProxies/proxy").problem(), "an abandoned operation ends")
}

func TestFailedInsertVanishes(t *testing.T) {
	s := start(t, gcetest.Options{Polls: 2})
	s.FailNext(gcetest.Failure{Code: "ZONE_RESOURCE_POOL_EXHAUSTED", Status: 503})
	op := s.send(vm("vm"))
	assert.Equal(t, 200, s.send("GET "+zone+"instances/vm").code)
	done := s.send("GET " + zone + "operations/" + op.Name)
	assert.Equal(t, []any{200, "DONE", "ZONE_RESOURCE_POOL_EXHAUSTED", 503}, []any{done.code, done.Status, done.problem(), done.HTTPErrorStatusCode})
	assert.Empty(t, s.Snapshot())
}

func TestRequestID(t *testing.T) {
	withID := func(name string) string {
		return strings.Replace(check(name), " {", "?requestId=8a2f6c1e-52b4-4c7d-9a3e-0d1f2e3c4b5a {", 1)
	}
	for _, tt := range []struct {
		behavior      gcetest.Behavior
		fail          bool
		second, wants string
	}{
		{second: "a"},
		{second: "b"},
		{fail: true, second: "a", wants: "INTERNAL_ERROR"},
		{behavior: gcetest.Behavior{RepeatFailedRequests: true}, fail: true, second: "a"},
		{behavior: gcetest.Behavior{ForgetRequestIDs: true}, second: "a", wants: "alreadyExists"},
		{behavior: gcetest.Behavior{RefuseChangedRequests: true}, second: "b", wants: "invalid"},
	} {
		s := start(t, gcetest.Options{Polls: gcetest.AtOnce, Behavior: tt.behavior})
		if tt.fail {
			s.FailNext(gcetest.Failure{Code: "INTERNAL_ERROR"})
		}
		s.send(withID("a"))
		assert.Equal(t, tt.wants, s.send(withID(tt.second)).problem(), "%+v", tt)
		assert.NotContains(t, s.Snapshot(), "healthChecks/b")
	}
}

func TestPagesCoverEverythingOnce(t *testing.T) {
	s := start(t, gcetest.Options{})
	for i := range 5 {
		s.edit(check(fmt.Sprint("hc", i)), strings.Replace(check(fmt.Sprint("hc", i)), "global/", region, 1))
	}
	s.SetPageSize(2)
	for path, want := range map[string]int{"global/healthChecks?": 5, "global/healthChecks?orderBy=creationTimestamp+desc": 5, "aggregated/healthChecks?": 10} {
		page := s.send("GET " + path)
		all, pages := page.text, 1
		for ; page.NextPageToken != ""; pages++ {
			page = s.send("GET " + path + "&pageToken=" + page.NextPageToken)
			all += page.text
		}
		assert.Equal(t, (want+1)/2, pages, path)
		for i := range 5 {
			assert.Equal(t, want/5, strings.Count(all, fmt.Sprintf(`"name":"hc%d"`, i)), path)
		}
	}
}

func TestPartialList(t *testing.T) {
	for asWarning, want := range map[bool]string{false: `"unreachables":["regions/us-central1"]`, true: `"UNREACHABLE"`} {
		s := start(t, gcetest.Options{Behavior: gcetest.Behavior{UnreachableAsWarning: asWarning}}, `POST `+region+`targetPools {"name":"pool"}`)
		s.SetUnreachable("regions/us-central1")
		got := s.send("GET aggregated/targetPools")
		assert.Contains(t, got.text, want)
		assert.NotContains(t, got.text, `"pool"`)
		assert.Equal(t, 503, s.send("GET "+region+"targetPools").code)
	}
}

func TestLimits(t *testing.T) {
	s := start(t, gcetest.Options{})
	s.Inject(gcetest.RateLimitFault(simulator.Matching("GET"), 1))
	assert.Equal(t, "rateLimitExceeded", s.send("GET global/networks").problem())
	s.SetOperationLimit(1)
	s.SetQuota("healthChecks", 1)
	s.send(check("a"))
	assert.Contains(t, s.send(check("b")).text, "CONCURRENT_OPERATIONS_QUOTA_EXCEEDED")
	assert.Equal(t, "quotaExceeded", s.send(check("b")).problem())
}

func TestWrongToken(t *testing.T) {
	s := start(t, gcetest.Options{})
	stranger := *s.Server
	stranger.AccessToken = "other"
	assert.Equal(t, 401, sim{&stranger, t}.send("GET global/networks").code)
}

func TestLag(t *testing.T) {
	s := start(t, gcetest.Options{Polls: gcetest.AtOnce})
	s.SetLag(2)
	s.send(check("hc"))
	refer := `POST global/backendServices {"name":"bs","healthChecks":["global/healthChecks/hc"]}`
	assert.NotContains(t, s.send("GET global/healthChecks").text, "items")
	assert.Equal(t, "notFound", s.send(refer).problem())
	assert.Empty(t, s.send(refer).problem())
}

func TestImageFamilyIsResolvedOnce(t *testing.T) {
	s := start(t, gcetest.Options{}, vm("old"))
	s.SetImageFamily("debian-cloud", "debian-12", "newer")
	s.edit(vm("new"))
	assert.Contains(t, s.Snapshot()["disks/us-central1-a/old"], "images/debian-12-bookworm")
	assert.Contains(t, s.Snapshot()["disks/us-central1-a/new"], "images/newer")
}

func TestSnapshotIgnoresTheRoute(t *testing.T) {
	direct := start(t, gcetest.Options{}, loadBalancer()...)
	detour := start(t, gcetest.Options{}, vm("x"), "DELETE "+zone+"instances/x", `POST global/networks {"name":"auto","autoCreateSubnetworks":true}`, "DELETE global/networks/auto")
	require.Empty(t, detour.Snapshot())
	detour.edit(loadBalancer()...)
	detour.edit("POST "+zone+"instances/vm/stop", "POST "+zone+"instances/vm/start")
	assert.Equal(t, direct.Snapshot(), detour.Snapshot())
	assert.Contains(t, direct.Snapshot(), "instanceGroups/us-central1-a/ig/members/us-central1-a/vm")
	assert.Contains(t, direct.Snapshot()["forwardingRules/rule"], `"IPAddress":"addresses/ip"`)
}

func TestShuffleLeavesTheConfigurationAlone(t *testing.T) {
	tags := []string{"a", "b", "c", "d", "e", "f"}
	s := start(t, gcetest.Options{}, `POST global/firewalls {"name":"fw","allowed":[{"IPProtocol":"all"}],"targetTags":["a","b","c","d","e","f"]}`)
	s.ShuffleReplies(1)
	var got struct{ TargetTags []string }
	require.NoError(t, json.Unmarshal([]byte(s.send("GET global/firewalls/fw").text), &got))
	assert.NotEqual(t, tags, got.TargetTags)
	assert.Equal(t, tags, slices.Sorted(slices.Values(got.TargetTags)))
	_, stored := s.Do("GET", "global/firewalls/fw", "")
	assert.Contains(t, stored, `["a","b","c","d","e","f"]`)
}

func BenchmarkInsert(b *testing.B) {
	s := start(b, gcetest.Options{})
	for i := 0; b.Loop(); i++ {
		s.edit(check(fmt.Sprint("hc", i)))
	}
}

func BenchmarkAddMember(b *testing.B) {
	s := start(b, gcetest.Options{}, `POST `+region+`targetPools {"name":"pool"}`)
	for i := 0; b.Loop(); i++ {
		s.edit(members(region+"targetPools/pool/addInstance", fmt.Sprint("vm", i)))
	}
}
