package gridscale_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// settable has every field that has a default, either left out or at another value.
func settable(set bool) objects {
	network, address, spare := gridscale.Network{Name: "lan"}, gridscale.IP{Name: "web", Family: 4}, gridscale.IP{Name: "spare", Family: 4}
	leased := gridscale.Network{Name: "leased", DHCPActive: new(true), DHCPRange: "10.0.0.0/24"}
	server, storage, backed, db := web(), disk("root"), backedUp(daily("a", 1)), database()
	server.Networks, server.Storages = nics{{Name: "lan"}, {Name: "leased"}}, storages{{Name: "root"}}
	server.ISOImages = []gridscale.ServerISOImage{{Name: gridscaletest.ISOImageName}}
	stack := balanced("v6", gridscale.BackendServer{Host: "a.example"})
	balancer := stack[2].(gridscale.LoadBalancer)
	network.DHCPRange = "10.1.0.0/24"
	if set {
		network.L2Security, network.DHCPActive, network.Labels = new(true), new(true), map[string]bool{"x": true}
		leased.DHCPGateway, leased.DHCPDNS = new("10.0.0.2"), new("10.0.0.3")
		address.ReverseDNS, spare.Failover = new("web.example.com"), new(true)
		server.AvailabilityZone, server.AutoRecovery = new(gridscale.ZoneB), new(false)
		server.Networks = nics{{Name: "lan", L3SecurityBlockAll: new(true), BootDevice: new(true)}, {Name: "leased", PinnedIP: new("10.0.0.9")}}
		backed.BackupSchedules[0].Active = new(false)
		balancer.RedirectHTTPToHTTPS = new(true)
		balancer.BackendServers = []gridscale.BackendServer{{Host: "a.example", Weight: new(5), ProxyProtocol: new(gridscale.ProxyV1)}}
		db.MaxCores = 4
	}
	return append(stack[:2], balancer, network, leased, address, spare, server, storage, backed, db)
}

func TestWhatIsLeftOutIsAtItsDefault(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		p.ResetUnlisted, p.Allow = true, anyRisk
		p.sync(settable(false)...)
		bare := p.Snapshot()
		p.sync(settable(true)...)

		p.ResetUnlisted = false
		assert.Empty(t, p.plan(settable(false)...).Changes())
		p.ResetUnlisted = true
		assert.Contains(t, p.plan(settable(false)...).String(), "5 -> 100 (default)")
		p.sync(settable(false)...)
		assert.Empty(t, cmp.Diff(bare, p.Snapshot()))
	}, allKinds)
}

func TestAnOutageIsWarnedOfOrBlocked(t *testing.T) {
	a, b := gridscale.BackendServer{Host: "a.example"}, gridscale.BackendServer{Host: "b.example"}
	drained := gridscale.BackendServer{Host: "a.example", Weight: new(0)}
	site := func(edit func(*gridscale.LoadBalancer)) objects {
		stack := serving(gridscale.ForwardingRule{Certificate: "shop"}, issue(t, 1))
		balancer := stack[3].(gridscale.LoadBalancer)
		balancer.BackendServers = []gridscale.BackendServer{a}
		edit(&balancer)
		return append(stack[:3], balancer)
	}
	backends := func(list ...gridscale.BackendServer) objects {
		return site(func(l *gridscale.LoadBalancer) { l.BackendServers = list })
	}
	rule := func(edit func(*gridscale.ForwardingRule)) objects {
		return site(func(l *gridscale.LoadBalancer) { edit(&l.ForwardingRules[0]) })
	}
	p := likeliest(t, allKinds)
	p.sync(backends(a)...)
	for name, c := range map[string]struct {
		desired objects
		outage  bool
	}{
		"the backends go":             {backends(), true},
		"the last is drained":         {backends(drained), true},
		"TLS goes":                    {rule(func(r *gridscale.ForwardingRule) { r.Certificate = "" }), true},
		"the port moves":              {rule(func(r *gridscale.ForwardingRule) { r.ListenPort = 8443 }), true},
		"the certificate has expired": {append(backends(a)[1:], issueFor(t, 2, "shop.example", time.Unix(1e9, 0))), true},
		"it lacks the name":           {append(backends(a)[1:], issueFor(t, 2, "other.example", time.Unix(4e9, 0))), true},

		"a backend is swapped":           {backends(b), false},
		"one is drained, another serves": {backends(drained, b), false},
		"Let's Encrypt takes over":       {rule(func(r *gridscale.ForwardingRule) { r.Certificate, r.LetsEncryptSSL = "", "shop.example" }), false},
		"the certificate is renewed":     {append(backends(a)[1:], issue(t, 2)), false},
		"a port is added": {site(func(l *gridscale.LoadBalancer) {
			l.ForwardingRules = append(l.ForwardingRules, gridscale.ForwardingRule{Mode: gridscale.ModeTCP, ListenPort: 22, TargetPort: 22})
		}), false},
	} {
		p.GuardOutages = false
		warned := p.plan(c.desired...)
		require.Empty(t, warned.Blockers(), name)
		assert.Equal(t, c.outage, len(warned.Warnings()) > 0, "%s: %v", name, warned)
		p.GuardOutages = true
		assert.Equal(t, c.outage, needs(p.plan(c.desired...)) == reconcile.Downtime, name)
	}
}

func TestGoingBackAndUndoingRestoreTheProject(t *testing.T) {
	skipIfShort(t)
	draw := func(r *rand.Rand) objects {
		bare, set := settable(false), settable(true)
		for i := range bare {
			bare[i] = soak.Pick(r, bare[i], set[i])
		}
		return append(bare, soak.Some[reconcile.Object](r, gridscale.SSHKey{Name: "deploy", SSHKey: publicKey}, gridscale.Firewall{Name: "edge"})...)
	}
	reversals := []reconciletest.Reversal{{
		Name: "cut", Cut: true,
		A: objects{gridscale.Network{Name: "lan"}, gridscale.Firewall{Name: "edge"}}, B: objects{gridscale.Network{Name: "lan", L2Security: new(true)}},
	}}
	pairs := 3
	if os.Getenv("TRUEUP_LONG") == "1" {
		pairs = 25
	}
	for seed := range pairs {
		r := rand.New(rand.NewPCG(uint64(seed), 18))
		reversals = append(reversals, reconciletest.Reversal{Name: fmt.Sprint("seed ", seed), A: draw(r), B: draw(r), Cut: seed == 24})
	}
	checkContract(t, reconciletest.Contract{Reversals: reversals})
}

func TestDefaultsAgreeWithRecordedReplies(t *testing.T) {
	p := replaying(t, map[string]string{"servers": "list-servers.json", "ips": "list-ips.json", "networks": "list-networks.json", "storages": "list-storages.json"})
	exported, err := p.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{"server", "ip"}, Minimal: true})
	require.NoError(t, err)
	require.NotEmpty(t, exported)
	for _, object := range exported {
		switch o := reconcile.Unwrap(object).(type) {
		case gridscale.Server:
			assert.Equal(t, []any{(*bool)(nil), (*bool)(nil)}, []any{o.AutoRecovery, o.Networks[0].BootDevice})
			assert.Nil(t, o.AvailabilityZone)
		case gridscale.IP:
			assert.Nil(t, o.Failover)
			assert.Empty(t, codec.ValueOf(o.ReverseDNS))
		}
	}
}
