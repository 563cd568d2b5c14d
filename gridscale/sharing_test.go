package gridscale_test

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/simulator"
)

func (p *project) as(owner string) *project {
	other := *p
	other.Owner = owner
	return &other
}

func contribution(backends ...gridscale.BackendServer) reconcile.Object {
	return reconcile.Contribute(gridscale.LoadBalancer{Name: "front", BackendServers: backends})
}

func (p *project) backends() (keys []string) {
	p.t.Helper()
	balancer, err := p.client.LoadBalancers.Get(p.t.Context(), gridscale.LoadBalancer{Name: "front"})
	require.NoError(p.t, err)
	for _, backend := range balancer.BackendServers {
		keys = append(keys, reconcile.EntryKey(backend))
	}
	return keys
}

func TestOnlyNewFeaturesWriteTheLedger(t *testing.T) {
	p := likeliest(t, allKinds)
	p.Allow = anyRisk
	assert.NotContains(t, strings.Join(append(p.sync(shop()...), p.sync(disk("data"))...), "\n"), "trueup-ledger")
}

func TestBackendsHaveOwnersOfTheirOwn(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		p.ResetUnlisted, p.Allow = true, anyRisk
		parent := balanced("v6", gridscale.BackendServer{Host: "own.example"})
		p.sync(parent...)
		alone := p.Snapshot()
		p.SetLag(1)
		one := objects{gridscale.IP{Name: "one", Family: 4}, contribution(gridscale.BackendServer{IP: "one", Weight: new(5)})}
		p.as("one").sync(one...)
		p.as("two").sync(contribution(gridscale.BackendServer{Host: "Two.example"}))
		assert.Empty(t, p.sync(parent...))
		assert.Empty(t, p.as("one").sync(one...))
		assert.ElementsMatch(t, []string{"own.example", "one", "Two.example"}, p.backends())
		firewalls, err := p.client.Firewalls.List(t.Context())
		require.NoError(t, err)
		assert.Len(t, firewalls, 1, "only gridscale's own, and no record")

		p.as("two").sync(contribution())
		p.as("one").sync(contribution())
		assert.Equal(t, alone, p.Snapshot())
	})
}

func TestABackendAddedDuringAnApplyIsNotLost(t *testing.T) {
	p := likeliest(t)
	p.sync(balanced("v6")...)
	path := "loadbalancers/" + p.uuid("loadbalancer", "front")
	p.Before(simulator.Matching(http.MethodPost, "trueup-ledger"), func() {
		p.byHand(http.MethodPatch, path, `{"backend_servers":[{"host":"late.example","weight":1}]}`)
	})
	p.as("one").sync(contribution(gridscale.BackendServer{Host: "one.example"}))
	assert.ElementsMatch(t, []string{"late.example", "one.example"}, p.backends())
}

func TestARenameKeepsTheObjectAndItsUsers(t *testing.T) {
	p := likeliest(t)
	on := func(storage reconcile.Object, name string) objects {
		server := web()
		server.Storages = storages{{Name: name}}
		return objects{storage, server}
	}
	p.sync(on(disk("old"), "old")...)
	uuid := p.uuid("storage", "old")
	for _, write := range p.sync(on(reconcile.RenamedFrom(disk("new"), "old"), "new")...) {
		assert.True(t, strings.HasPrefix(write, "PATCH storages/"), write)
	}
	assert.Equal(t, uuid, p.uuid("storage", "new"))
}

func checkContract(t *testing.T, contract reconciletest.Contract) {
	t.Helper()
	contract.Start = func() (reconciletest.Device, error) { return contractDeviceWith(gridscaletest.Behavior{}, all.Kinds()) }
	assert.NoError(t, reconciletest.TestTarget(t.Context(), contract))
}

func TestSharingRenamingAndTransferKeepThePromises(t *testing.T) {
	skipIfShort(t)
	key := gridscale.SSHKey{Name: "deploy", SSHKey: publicKey}
	checkContract(t, reconciletest.Contract{Faults: reconciletest.EveryWrite, Scenarios: []reconciletest.Scenario{{Name: "contribution", Steps: []reconciletest.Step{
		{Desired: balanced("v6")},
		{Owner: "one", Desired: objects{contribution(gridscale.BackendServer{Host: "one.example"})}},
		{Owner: "one", Desired: objects{key}},
	}}}})
	checkContract(t, reconciletest.Contract{Scenarios: []reconciletest.Scenario{{Name: "rename and transfer", Steps: []reconciletest.Step{
		{Desired: objects{key}},
		{Desired: objects{reconcile.RenamedFrom(gridscale.SSHKey{Name: "ci", SSHKey: publicKey}, "deploy")}},
		{TransferTo: "heir"},
		{Owner: "heir", Desired: objects{gridscale.SSHKey{Name: "ci", SSHKey: publicKey}}},
	}}}})
}

func TestSoakWithContributors(t *testing.T) {
	t.Setenv("TRUEUP_SOAK_STEPS", cmp.Or(os.Getenv("TRUEUP_SOAK_STEPS"), "15")) // each step makes four plans
	clock := simulator.NewClock(time.Now())
	soak.RunShared(t, soak.Vendor{
		Start: func() (soak.Device, error) { return soakDevice(gridscaletest.Behavior{}, clock) },
		Desired: func(r *rand.Rand, _ string) objects {
			return balanced(soak.Pick(r, "v6", "v6", "other"), soak.Some(r, gridscale.BackendServer{Host: "own.example", Weight: soak.Pick(r, nil, new(5))})...)
		},
		Adjust: func(r *reconcile.Reconciler) {
			r.ResetUnlisted, r.GuardOutages, r.Lease, r.Clock = true, true, &reconcile.Lease{Wait: time.Hour}, clock
		},
	}, func(r *rand.Rand, owner string) objects {
		return soak.Pick(r, nil,
			objects{contribution(soak.Some(r, gridscale.BackendServer{Host: owner + ".example", Weight: new(1 + r.IntN(2))}, gridscale.BackendServer{Host: "common.example"})...)},
			objects{gridscale.IP{Name: owner, Family: 4}, contribution(gridscale.BackendServer{IP: owner})})
	})
}
