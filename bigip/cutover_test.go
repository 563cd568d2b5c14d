package bigip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

const vip = "198.51.100.1:80"

// blocker gives the only reason why desired cannot be applied.
func (l *lab) blocker(desired ...reconcile.Object) reconcile.Blocker {
	l.t.Helper()
	plan := l.plan(desired...)
	require.Len(l.t, plan.Blockers(), 1, "%s", plan)
	return plan.Blockers()[0]
}

func TestMembersAreEnabledBeforeOthersAreDisabled(t *testing.T) {
	l := newLab(t)
	stack := func(blue, green bigip.State) objects {
		return objects{
			bigip.Node{Name: "blue", Address: "192.0.2.1"}, bigip.Node{Name: "green", Address: "192.0.2.2"},
			bigip.Pool{Name: "web", Members: []bigip.Member{{Node: "blue", Port: 80, State: blue}, {Node: "green", Port: 80, State: green}}},
		}
	}
	l.sync(stack(bigip.Enabled, bigip.Disabled)...)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("PATCH", "green:80"), Status: 400, Body: `{"message":"no"}`})
	_, err := l.Sync(t.Context(), stack(bigip.ForcedOffline, bigip.Enabled))
	require.Error(t, err)
	assert.Equal(t, bigip.Enabled, get(l, poolOf("web")).Members[0].State)

	writes := l.sync(stack(bigip.ForcedOffline, bigip.Enabled)...)
	require.Len(t, writes, 2)
	assert.Contains(t, writes[0], "green:80")
}

func TestNodesAreEnabledBeforeOthersAreDisabled(t *testing.T) {
	l := newLab(t)
	nodes := func(blue, green bigip.State) objects {
		return objects{bigip.Node{Name: "blue", Address: "192.0.2.1", State: blue}, bigip.Node{Name: "green", Address: "192.0.2.2", State: green}}
	}
	l.sync(nodes(bigip.Enabled, bigip.Disabled)...)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("PATCH", "green"), Status: 400, Body: `{"message":"no"}`})
	result, err := l.Sync(t.Context(), nodes(bigip.ForcedOffline, bigip.Enabled))
	require.Error(t, err)
	assert.Len(t, result.NotStarted(), 1)

	writes := l.sync(nodes(bigip.ForcedOffline, bigip.Enabled)...)
	require.Len(t, writes, 2)
	assert.Contains(t, writes[0], "green")
}

func TestListeningOnNoVLANIsDowntime(t *testing.T) {
	l := newLab(t)
	l.sync(bigip.Virtual{Name: "v", Destination: vip})
	assert.Equal(t, reconcile.Downtime, l.blocker(bigip.Virtual{Name: "v", Destination: vip, VLANsEnabled: new(true)}).Permission)
}

func TestRenamedVirtualWaitsForItsListener(t *testing.T) {
	for _, profileType := range []string{"udp", "fastl4"} {
		t.Run(profileType, func(t *testing.T) {
			l := newLab(t)
			l.byHand("POST", "ltm/profile/"+profileType, `{"name":"theirs"}`)
			v := bigip.Virtual{Name: "old", Destination: vip, Profiles: profiles("theirs")}
			web := bigip.Virtual{Name: "web", Destination: vip, Profiles: profiles("http")}
			l.sync(v)
			v.Name = "new"
			require.Equal(t, reconcile.Downtime, l.blocker(v).Permission)
			assert.Equal(t, []string{"DELETE ltm/virtual/~Common~old", "POST ltm/virtual"}, l.allowing(reconcile.Downtime).sync(v))
			l.destroy()
			l.sync(v, web)
		})
	}
}

func TestVirtualIsNotDeletedForOneThatItWouldKeepOut(t *testing.T) {
	on := func(name string, only bool, vlans ...string) bigip.Virtual {
		return bigip.Virtual{Name: name, Destination: vip, VLANs: vlans, VLANsEnabled: &only}
	}
	for _, partial := range []bool{false, true} {
		for _, c := range [][2]bigip.Virtual{
			{on("old", false), on("new", true, "external")},
			{on("old", true, "external"), on("new", false, "internal")},
		} {
			l := newLab(t)
			l.sync(c[0])
			l.Partial = partial
			assert.Contains(t, l.blocker(reconcile.Absent(c[0]), c[1]).Reason, "virtual /Common/old")
		}
	}

	l := newLab(t)
	l.sync(on("old", false, "external"))
	assert.Equal(t, []string{"POST ltm/virtual", "DELETE ltm/virtual/~Common~old"}, l.sync(on("new", true, "external")))
}

func TestAddressDoesNotChangePartitionUnderAVirtual(t *testing.T) {
	l, p := newLab(t).allowing(reconcile.Downtime), bigip.Partition{Name: "P"}
	l.sync(p, bigip.Virtual{Name: "/P/v", Destination: vip})
	assert.Contains(t, l.blocker(p, bigip.Virtual{Name: "tls", Destination: "198.51.100.1:443"}).Reason, "virtual /P/v")
	assert.Equal(t, []string{"DELETE ltm/virtual/~P~v", "POST ltm/virtual"}, l.sync(p, bigip.Virtual{Name: "v", Destination: vip}))
}

func TestReplaceIsBlockedByWhatNoFieldDescribes(t *testing.T) {
	for _, c := range [][3]string{
		{"ltm/virtual/~Common~old", `{"fwEnforcedPolicy":"/Common/wall"}`, "fwEnforcedPolicy"},
		{"ltm/virtual/~Common~old", `{"securityLogProfiles":["/Common/audit"]}`, "securityLogProfiles"},
		{"ltm/virtual-address/~Common~198.51.100.1", `{"routeAdvertisement":"selective"}`, "routeAdvertisement"},
	} {
		l := newLab(t).allowing(reconcile.Downtime)
		l.sync(bigip.Virtual{Name: "old", Destination: vip})
		l.byHand("PATCH", c[0], c[1])
		assert.Contains(t, l.blocker(bigip.Virtual{Name: "new", Destination: vip}).Reason, c[2])
		assert.Contains(t, l.blocker(bigip.Virtual{Name: "old", Destination: vip, IPForward: new(true)}).Reason, c[2])
	}
}

func TestTunedVirtualAddressSurvives(t *testing.T) {
	const address = "ltm/virtual-address/~Common~198.51.100.1"
	l := newLab(t).allowing(reconcile.Downtime)
	v, neighbour := bigip.Virtual{Name: "v", Destination: vip}, bigip.Virtual{Name: "tls", Destination: "198.51.100.1:443"}
	l.sync(v, neighbour)
	l.byHand("PATCH", address, `{"routeAdvertisement":"selective"}`)
	v.Name = "held-by-the-neighbour"
	l.sync(v, neighbour)
	l.sync(v)

	plan, err := l.PlanDestroy(t.Context())
	require.NoError(t, err)
	require.Len(t, plan.Notes(), 1)
	assert.Contains(t, plan.Notes()[0].Text, "routeAdvertisement")

	l.byHand("PATCH", address, `{"autoDelete":"false"}`)
	v.Name = "held-by-hand"
	l.sync(v)
	l.byHand("PATCH", address, `{"autoDelete":"true"}`)

	v.Destination = "198.51.100.2:80"
	notes := l.plan(v).Notes()
	require.Len(t, notes, 1)
	assert.Contains(t, notes[0].Text, "routeAdvertisement")
	l.sync(v)
	assert.Equal(t, "selective", l.byHand("GET", address, "")["routeAdvertisement"])
}

func TestSNIDefaultMovesBetweenProfiles(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		stack := func(first bool) objects {
			return objects{
				bigip.ClientSSLProfile{Name: "a", ServerName: new("a.example.com"), SNIDefault: new(first)},
				bigip.ClientSSLProfile{Name: "b", ServerName: new("b.example.com"), SNIDefault: new(!first)},
				bigip.Virtual{Name: "v", Destination: vip, Profiles: profiles("a", "b")},
			}
		}
		l.sync(stack(false)...)
		assert.Equal(l.t, []string{
			`PATCH ltm/profile/client-ssl/~Common~a {"sniDefault":"true"}`, `PATCH ltm/profile/client-ssl/~Common~b {"sniDefault":"false"}`,
			`PATCH transaction/* {"state":"VALIDATING"}`,
		}, l.sync(stack(true)...))
	})
}

func TestFinalDotOfAHostNameIsNoReplace(t *testing.T) {
	l := newLab(t)
	l.sync(bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "api.example.com"}})
	assert.True(t, l.plan(bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "API.example.com."}}).Empty())
}
