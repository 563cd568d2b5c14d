package bigip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestOnlyTheMembersThatDifferAreWritten(t *testing.T) {
	l := newLab(t)
	nodes := objects{bigip.Node{Name: "192.0.2.1"}, bigip.Node{Name: "2001:db8::1"}, bigip.Node{Name: "v6", Address: "2001:DB8:0::2"}}
	pool := poolOf("web", "192.0.2.1", "2001:db8::1", "v6")
	l.sync(append(nodes, pool)...)
	pool.Members[1].RateLimit, pool.Members[1].Monitors = new(5), []string{"none"}
	pool.Members[2].Port = 0
	assert.Equal(t, []string{
		"POST ltm/pool/~Common~web/members",
		`PATCH ltm/pool/~Common~web/members/~Common~2001:db8::1.80 {"monitor":"/Common/none","rateLimit":5}`,
		"DELETE ltm/pool/~Common~web/members/~Common~v6:80",
	}, l.sync(append(nodes, pool)...))

	pool.Members[1].RateLimit, pool.Members[1].Monitors = new(0), nil
	assert.Equal(t, []string{`PATCH ltm/pool/~Common~web/members/~Common~2001:db8::1.80 {"monitor":"default","rateLimit":"disabled"}`},
		l.sync(append(nodes, pool)...))
}

func TestFailedAdditionKeepsTheOldMember(t *testing.T) {
	l := newLab(t)
	node := bigip.Node{Name: "web1", Address: "192.0.2.1"}
	l.sync(node, poolOf("web", "web1"))
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "/members"), Status: 400, Body: `{"message":"no"}`})
	_, err := l.Sync(t.Context(), objects{node, bigip.Pool{Name: "web", Members: []bigip.Member{{Node: "web1", Port: 81}}}})
	require.Error(t, err)
	assert.Equal(t, 80, get(l, poolOf("web")).Members[0].Port)
}

func TestMemberNeverMakesItsOwnNode(t *testing.T) {
	l := newLab(t)
	_, err := l.Plan(t.Context(), objects{poolOf("web", "192.0.2.1")})
	require.ErrorContains(t, err, `members.node: refers to node "/Common/192.0.2.1", which is neither listed nor on the device`)
	_, err = l.client.Pools.Create(t.Context(), poolOf("web", "192.0.2.1"))
	require.ErrorIs(t, err, reconcile.ErrNotFound)
	assert.Empty(t, l.sim.Snapshot())
}

func TestStateIsApartFromHealth(t *testing.T) {
	l := newLab(t)
	for _, c := range []struct {
		state  bigip.State
		health bigip.Health
		wire   [2]any
	}{
		{bigip.ForcedOffline, bigip.HealthDown, [2]any{"user-disabled", "user-down"}},
		{bigip.Disabled, bigip.HealthUp, [2]any{"user-disabled", "up"}},
		{bigip.Enabled, bigip.HealthUp, [2]any{"monitor-enabled", "up"}},
	} {
		node := bigip.Node{Name: "192.0.2.1", State: c.state, Monitors: []string{"icmp"}}
		pool := bigip.Pool{Name: "web", Monitors: []string{"tcp"}, Members: []bigip.Member{{Node: node.Name, Port: 80, State: c.state}}}
		l.sync(node, pool)
		for _, path := range []string{"ltm/node/~Common~192.0.2.1", "ltm/pool/~Common~web/members/~Common~192.0.2.1:80"} {
			raw := l.byHand("GET", path, "")
			assert.Equal(t, c.wire, [2]any{raw["session"], raw["state"]})
		}
		assert.Equal(t, c.health, get(l, node).Health)
		assert.Equal(t, c.health, get(l, pool).Members[0].Health)
		assert.Empty(t, l.sync(bigip.Node{Name: node.Name, Monitors: node.Monitors}, pool), "a state that is left out stays")
	}
}

func TestAutopopulateRemakesOnlyThatMember(t *testing.T) {
	l := newLab(t).allowing(reconcile.Downtime)
	api, pool := bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "api.example.com"}}, poolOf("web", "api")
	l.sync(api, pool)
	pool.Members[0].FQDN.Autopopulate = new(true)
	assert.Equal(t, []string{"DELETE ltm/pool/~Common~web/members/~Common~api:80", "POST ltm/pool/~Common~web/members"}, l.sync(api, pool))
}

func TestMetadataKeepsOtherEntries(t *testing.T) {
	l := newLab(t)
	l.sync(bigip.Pool{Name: "web", Metadata: bigip.Metadata{"team": new("a"), "old": new("")}})
	l.sync(bigip.Pool{Name: "web", Metadata: bigip.Metadata{"tier": new("1"), "old": nil}})
	assert.Equal(t, bigip.Metadata{"team": new("a"), "tier": new("1")}, get(l, poolOf("web")).Metadata)
}

func TestMonitorInUseIsReplacedThroughAStandIn(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		m, pool := bigip.Monitor{Name: "m", Type: bigip.MonitorTCP, Destination: "*:8080"}, bigip.Pool{Name: "web", Monitors: []string{"m"}}
		l.sync(m, pool)
		m.Destination = "*:8081"
		assert.Equal(l.t, []string{`PATCH ltm/monitor/tcp/~Common~m {"destination":"*:8081"}`}, l.sync(m, pool))
		m.Destination = "[2001:DB8::1]:80"
		writes := l.sync(m, pool)
		assert.Len(l.t, writes, 6)
		assert.NotContains(l.t, writes, `PATCH ltm/pool/~Common~web {"monitor":""}`)
		assert.Equal(l.t, "2001:db8::1.80", get(l, m).Destination)
	})
}
