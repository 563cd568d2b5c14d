package gce_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/simulator"
)

// hosting is the entries that send one host to the service of its name.
func hosting(name, host string) gce.URLMap {
	return gce.URLMap{
		Name: "web", HostRules: []gce.HostRule{{Hosts: []string{host}, PathMatcher: name}},
		PathMatchers: []gce.PathMatcher{{Name: name, DefaultService: gce.Ref(name)}},
	}
}

// sharedList is a parent, and what a contributor of some name has to do with it.
type sharedList struct {
	name    string
	parent  objects
	entries func(name string) objects
}

func sharedLists() []sharedList {
	return []sharedList{
		{"backends", objects{check, group("own"), backedBy(backend("own"))}, func(name string) objects {
			return objects{group(name + "-group"), reconcile.Contribute(gce.BackendService{Name: "web", Backends: []gce.Backend{backend(name + "-group")}})}
		}},
		{"pool members", objects{poolOf(zone + "/own")}, func(name string) objects {
			return objects{reconcile.Contribute(poolOf(gce.Ref(zone + "/" + name + "-gone")))}
		}},
		{"group members", objects{group("blue")}, func(name string) objects {
			return objects{vm(name + "-vm"), reconcile.Contribute(group("blue", gce.Ref(name+"-vm")))}
		}},
		{"endpoints", objects{balancing.NetworkEndpointGroup{Name: "hybrid", Zone: zone, NetworkEndpointType: "NON_GCP_PRIVATE_IP_PORT"}}, func(name string) objects {
			return objects{reconcile.Contribute(balancing.NetworkEndpointGroup{
				Name: "hybrid", Zone: zone, NetworkEndpoints: []balancing.NetworkEndpoint{{IPAddress: "192.0.2.1", Port: int(name[1])}},
			})}
		}},
		{"host rules", objects{redirects}, func(name string) objects {
			return objects{gce.BackendService{Name: name}, reconcile.Contribute(hosting(name, name+".example.com"))}
		}},
	}
}

func (p *project) as(owner string) *project {
	other := *p
	other.Owner = owner
	return &other
}

func TestContributedEntriesComeAndGoWithTheirOwners(t *testing.T) {
	for _, list := range sharedLists() {
		t.Run(list.name, func(t *testing.T) {
			p := newWholeProject(t, gcetest.Behavior{})
			p.ResetUnlisted = true
			p.sync(list.parent...)
			alone := p.Snapshot()
			p.as("one").sync(list.entries("one")...)
			withOne := p.Snapshot()
			p.as("two").sync(list.entries("two")...)
			assert.Empty(t, p.sync(list.parent...))
			assert.Empty(t, p.as("one").sync(list.entries("one")...))

			p.as("two").destroy()
			assert.Equal(t, withOne, p.Snapshot())
			p.as("one").destroy()
			assert.Equal(t, alone, p.Snapshot())
		})
	}
}

func TestContractOfAReplacedPoolWithContributedMembers(t *testing.T) {
	skipIfShort(t)
	sticky := with(poolOf(), func(p *gce.TargetPool) { p.SessionAffinity = gce.AffinityClientIP })
	checkContract(t, reconciletest.Contract{Faults: reconciletest.EveryWrite, Scenarios: []reconciletest.Scenario{{Name: "replace", Steps: []reconciletest.Step{
		{Desired: objects{with(poolOf(), func(p *gce.TargetPool) { p.SessionAffinity = gce.AffinityNone })}},
		{Owner: "one", Desired: objects{reconcile.Contribute(poolOf(zone + "/one"))}},
		{Desired: objects{sticky}, Allow: reconcile.Downtime, Replaces: []reconcile.ID{sticky.ObjectID()}},
	}}}})
}

func TestContributionsAndTransfersKeepThePromises(t *testing.T) {
	skipIfShort(t)
	for _, list := range sharedLists() {
		if list.name == "pool members" || exhaustive() {
			checkContract(t, reconciletest.Contract{Faults: reconciletest.EveryWrite, Scenarios: []reconciletest.Scenario{{Name: list.name, Steps: []reconciletest.Step{
				{Desired: list.parent}, {Owner: "one", Desired: list.entries("one")}, {Owner: "one", Desired: objects{legacyCheck}, Allow: anything},
			}}}})
		}
	}
	faults := reconciletest.EveryWrite
	if exhaustive() {
		faults = reconciletest.EveryRequest
	}
	renamed := gce.HTTPHealthCheck{Name: "renamed"}
	checkContract(t, reconciletest.Contract{Faults: faults, Scenarios: []reconciletest.Scenario{
		{Name: "transfer", Steps: []reconciletest.Step{{Desired: objects{ssh}}, {TransferTo: "heir"}, {Owner: "heir", Desired: objects{ssh}}}},
		{Name: "rename", Steps: []reconciletest.Step{{Desired: objects{legacyCheck}}, {Desired: objects{reconcile.RenamedFrom(renamed, legacyCheck.ObjectID().Key)}}}},
	}})
}

func TestAContributedEndpointNeedsNoIP(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	p.sync(endpoints)
	p.as("one").sync(vm("vm"), reconcile.Contribute(with(endpointsOn("vm"), func(g *balancing.NetworkEndpointGroup) { g.DefaultPort = nil })))
	assert.Empty(t, p.sync(endpoints))
}

func TestTwoOwnersCannotClaimOneHost(t *testing.T) {
	p := newProject(t)
	p.sync(redirects)
	p.as("one").sync(gce.BackendService{Name: "one"}, reconcile.Contribute(hosting("one", "shop.example.com")))
	blockers := p.as("two").plan(gce.BackendService{Name: "two"}, reconcile.Contribute(hosting("two", "shop.example.com"))).Blockers()
	require.Len(t, blockers, 1)
	assert.Regexp(t, `shop\.example\.com.*\bone\b`, blockers[0].Reason)
}

func TestABackendAddedDuringAWriteIsNotLost(t *testing.T) {
	const path = "global/backendServices/web"
	p := newProject(t)
	p.sync(check, service, group("late"))
	added := false
	p.Inject(simulator.Fault{Match: func(r simulator.Request) bool {
		if r.Method == http.MethodPatch && strings.HasSuffix(r.Path, path) && !added {
			added = true
			p.patchByHand(path, `"backends":[{"group":"zones/us-central1-a/instanceGroups/late"}]`)
		}
		return false
	}})
	p.as("one").sync(sharedLists()[0].entries("one")...)
	assert.Len(t, p.field(path, "backends"), 2)
}

func TestTheLedgerHoldsManyEntriesInLittleRoom(t *testing.T) {
	p := newProject(t)
	p.sync(pool)
	members := make(refs, 200)
	for i := range members {
		members[i] = gce.Ref(fmt.Sprintf("%s/web-%d", zone, i))
	}
	assert.Len(t, p.as("discovery").sync(reconcile.Contribute(poolOf(members...))), 2)
	assert.Less(t, len(p.byHand("GET", "global/urlMaps/trueup-ledger", "")), 40<<10)
}

func TestSoakWithContributors(t *testing.T) {
	t.Setenv("TRUEUP_SOAK_STEPS", cmp.Or(os.Getenv("TRUEUP_SOAK_STEPS"), "10")) // each step makes four plans
	clock := simulator.NewClock(time.Now())
	vendor := soakVendor(simulator.Options{Clock: clock})
	vendor.Desired = func(r *rand.Rand, _ string) objects {
		var parents objects
		for _, list := range sharedLists() {
			parents = append(parents, list.parent...)
		}
		return swap(parents,
			with(backedBy(soak.Some(r, backend("own"))...), func(s *gce.BackendService) { s.Timeout = soak.Pick(r, 0, time.Minute) }),
			with(poolOf(soak.Some[gce.Ref](r, zone+"/own")...), func(p *gce.TargetPool) { p.SessionAffinity = soak.Pick(r, gce.AffinityNone, gce.AffinityClientIP) }))
	}
	vendor.Adjust = func(r *reconcile.Reconciler) {
		r.ResetUnlisted, r.GuardOutages, r.Lease, r.Clock = true, true, &reconcile.Lease{Wait: time.Hour}, clock
	}
	soak.RunShared(t, vendor, func(r *rand.Rand, owner string) (all objects) {
		for _, list := range soak.Some(r, sharedLists()...) {
			all = append(all, list.entries(owner)...)
		}
		return all
	})
}
