package bigip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

func poolOf(name string, nodes ...string) bigip.Pool {
	pool := bigip.Pool{Name: name}
	for _, node := range nodes {
		pool.Members = append(pool.Members, bigip.Member{Node: node, Port: 80})
	}
	return pool
}

func markPatch(path, mark string) string {
	return "PATCH " + path + ` {"metadata":[{"name":"trueup","persist":"true","value":"trueup:1:` + mark + `"}]}`
}

func profiles(names ...string) (list []bigip.VirtualProfile) {
	for _, name := range names {
		list = append(list, bigip.VirtualProfile{Name: name})
	}
	return list
}

func TestBlueAndGreenShareANode(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		api := bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "api.example.com"}}
		blue, green := l.as("blue"), l.as("green")
		assert.Equal(l.t, []string{"POST ltm/node", "POST ltm/pool"},
			blue.sync(api, poolOf("blue", "api"), api, bigip.Node{Name: "/Common/api", FQDN: api.FQDN}))
		assert.Equal(l.t, []string{markPatch("ltm/node/~Common~api", "node:/Common/api:blue+green"), "POST ltm/pool"},
			green.sync(api, poolOf("green", "api")))
		assert.ElementsMatch(l.t, []string{markPatch("ltm/node/~Common~api", "node:/Common/api:green"), "DELETE ltm/pool/~Common~blue"}, blue.destroy())
		assert.Equal(l.t, []string{"DELETE ltm/pool/~Common~green", "DELETE ltm/node/~Common~api"}, green.destroy())
		assert.Empty(l.t, l.sim.Snapshot())
	})
}

func TestNodeIsUniqueByPathAndByAddress(t *testing.T) {
	l := newLab(t)
	l.as("blue").sync(bigip.Node{Name: "web1", Address: "192.0.2.1"})

	blockers := l.plan(bigip.Node{Name: "web1", Address: "192.0.2.2"}).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "belongs to blue")
	require.Len(t, blockers[0].Differences, 1)
	assert.Equal(t, []string{"192.0.2.1", "192.0.2.2"}, []string{blockers[0].Differences[0].Old, blockers[0].Differences[0].New})

	blockers = l.plan(bigip.Partition{Name: "P"}, bigip.Node{Partition: "P", Name: "192.0.2.1%0"}).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "address 192.0.2.1 is held by node /Common/web1")

	assert.Equal(t, []string{"DELETE ltm/node/~Common~web1", "POST ltm/node"},
		l.as("blue").allowing(reconcile.Downtime).sync(bigip.Node{Name: "renamed", Address: "192.0.2.1"}))
}

func TestHandMadeNodeOutlivesBothStacks(t *testing.T) {
	l := newLab(t)
	l.byHand("POST", "ltm/node", `{"name":"web1","address":"192.0.2.1","description":"by hand",
		"metadata":[{"name":"references","value":"2"},{"name":"user_agent","persist":"false"}]}`)
	before := l.sim.Snapshot()
	for _, owner := range []string{"blue", "green"} {
		l.as(owner).sync(bigip.Node{Name: "web1", Address: "192.0.2.1"}, poolOf(owner, "web1"))
	}
	l.as("blue").destroy()
	l.as("green").destroy()
	assert.Equal(t, before, l.sim.Snapshot())
}

func TestNodeInAPoolMoves(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		pool, other := poolOf("web", "web1", "192.0.2.2"), bigip.Node{Name: "192.0.2.2"}
		l.sync(bigip.Node{Name: "web1", Address: "192.0.2.1"}, other, pool)
		l.byHand("PATCH", "ltm/pool/~Common~web/members/~Common~web1:80", `{"ratio":7,"session":"user-disabled"}`)

		moved := bigip.Node{Name: "web1", Address: "192.0.2.9"}
		assert.NotEmpty(l.t, l.plan(moved, other, pool).Blockers())
		l = l.allowing(reconcile.Downtime)
		assert.Equal(l.t, []string{
			"DELETE ltm/pool/~Common~web/members/~Common~web1:80", "DELETE ltm/node/~Common~web1", "POST ltm/node", "POST ltm/pool/~Common~web/members",
		}, l.sync(moved, other, pool))
		back := get(l, pool).Members[1]
		assert.Equal(l.t, []any{"192.0.2.9", 7, bigip.Disabled}, []any{back.Address, back.Ratio, back.State})

		l.byHand("POST", "ltm/pool", `{"name":"theirs","members":["web1:80"]}`)
		blockers := l.plan(bigip.Node{Name: "web1", Address: "192.0.2.1"}, other, pool).Blockers()
		require.Len(l.t, blockers, 1)
		assert.Contains(l.t, blockers[0].Reason, "pool /Common/theirs")
	})
}

func TestPoolIsClearedBeforeItsMonitorGoes(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		l.sync(bigip.Monitor{Name: "m", Type: bigip.MonitorHTTP}, bigip.Pool{Name: "web", Monitors: []string{"m"}})
		assert.Equal(l.t, []string{`PATCH ltm/pool/~Common~web {"monitor":""}`, "DELETE ltm/monitor/http/~Common~m"}, l.sync(bigip.Pool{Name: "web"}))
	})
}

func TestCertificateAndKeyChangeInOneTransaction(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		tls := bigip.ClientSSLProfile{Name: "tls", CertKeyChain: []bigip.CertKeyChain{{Cert: "site.crt"}}}
		v := bigip.Virtual{Name: "v", Destination: "198.51.100.1:443", Profiles: profiles("tls")}
		l.sync(certificate("site.crt"), tls, v)

		var writes []string
		for _, write := range l.sync(certificate("site.crt"), tls, v) {
			writes = append(writes, withoutBody(write))
		}
		const ledger, upload = "PATCH ltm/data-group/internal/~Common~trueup-ledger", "POST /mgmt/shared/file-transfer/uploads/*"
		assert.Equal(l.t, []string{
			ledger, upload, upload,
			"PATCH sys/file/ssl-key/~Common~site.key", "PATCH sys/file/ssl-cert/~Common~site.crt", "PATCH transaction/*",
			"POST util/unix-rm", "POST util/unix-rm", ledger,
		}, writes)
	})
}

func TestRejectedValueLeavesThePoolIntact(t *testing.T) {
	l := newLab(t)
	node, pool := bigip.Node{Name: "192.0.2.1"}, poolOf("web", "192.0.2.1")
	l.sync(node, pool)
	before := l.sim.Snapshot()
	l.sim.ClearRequests()

	_, err := l.Sync(t.Context(), objects{bigip.Pool{Name: "web", LoadBalancingMode: "fairest"}})
	var refusal *reconcile.DeviceError
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, `invalid property value "loadBalancingMode":"fairest"`, refusal.Message)
	assert.Equal(t, []string{`PATCH ltm/pool/~Common~web {"loadBalancingMode":"fairest"}`}, l.writes())
	assert.Equal(t, before, l.sim.Snapshot())
}

func TestRulesAreReorderedAndRemoved(t *testing.T) {
	l := newLab(t)
	a, b := bigip.Rule{Name: "a", APIAnonymous: "when CLIENT_ACCEPTED {}"}, bigip.Rule{Name: "b", APIAnonymous: "when CLIENT_CLOSED {}"}
	v := bigip.Virtual{Name: "v", Destination: "198.51.100.1:80", Rules: []string{"a", "b"}}
	l.sync(a, b, v)
	v.Rules = []string{"b", "a"}
	assert.Equal(t, []string{`PATCH ltm/virtual/~Common~v {"rules":["/Common/b","/Common/a"]}`}, l.sync(a, b, v))
	v.Rules = nil
	assert.Equal(t, []string{`PATCH ltm/virtual/~Common~v {"rules":[]}`}, l.sync(a, b, v))
}

func TestEphemeralsAreNoDrift(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		api := bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "api.example.com", Autopopulate: new(true)}}
		pool := bigip.Pool{Name: "web", Members: []bigip.Member{{Node: "api", Port: 443, FQDN: bigip.MemberFQDN{Autopopulate: new(true)}}}}
		v := bigip.Virtual{Name: "v", Destination: "198.51.100.1:80", Pool: "web", Profiles: profiles("http")}
		l.sync(api, pool, v)
		require.Len(l.t, l.byHand("GET", "ltm/pool/~Common~web/members", "")["items"], 3)
		v.ConnectionLimit = new(100)
		assert.Equal(l.t, []string{`PATCH ltm/virtual/~Common~v {"connectionLimit":100}`}, l.sync(api, pool, v))
	})
}

func TestSomeoneElsesProfileIsOnlyUsed(t *testing.T) {
	for _, profileType := range []string{"client-ssl", "server-ssl", "one-connect"} {
		t.Run(profileType, func(t *testing.T) {
			l := newLab(t)
			l.byHand("POST", "ltm/profile/"+profileType, `{"name":"theirs"}`)
			before := l.sim.Snapshot()
			assert.Equal(t, []string{"POST ltm/virtual"}, l.sync(bigip.Virtual{Name: "v", Destination: "198.51.100.1:443", Profiles: profiles("theirs")}))
			assert.Equal(t, []string{"DELETE ltm/virtual/~Common~v"}, l.destroy())
			assert.Equal(t, before, l.sim.Snapshot())
		})
	}
}
