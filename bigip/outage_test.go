package bigip_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/reconcile"
)

// shop is a site whose parts a test edits.
type shop struct {
	node, spare bigip.Node
	pool        bigip.Pool
	cert        bigip.Certificate
	rule        bigip.Rule
	policy      ltm.Policy
	virtual     bigip.Virtual
	wideIP      gtm.WideIPCNAME
}

func newShop(cert bigip.Certificate) shop {
	return shop{
		node: bigip.Node{Name: "a", Address: "192.0.2.1"}, spare: bigip.Node{Name: "b", Address: "192.0.2.2"}, pool: poolOf("web", "a"), cert: cert,
		rule:   bigip.Rule{Name: "r", APIAnonymous: "when HTTP_REQUEST { log local0. [HTTP::uri] }"},
		policy: ltm.Policy{Name: "paths", Rules: []ltm.Rule{{Name: "tag", Actions: []ltm.Action{{HTTPHeader: true, Insert: true, Name: "A", Value: "b"}}}}},
		virtual: bigip.Virtual{
			Name: "v", Destination: "198.51.100.1:443", Pool: "web", Rules: []string{"r"}, Policies: []string{"paths"},
			Profiles: []bigip.VirtualProfile{{Name: "http"}, {Name: "tls"}, {Name: "serverssl"}},
		},
		wideIP: gtm.WideIPCNAME{Name: "www.example.com", Pools: []gtm.PoolRefCNAME{{Name: "cdn"}}},
	}
}

func (s shop) objects() objects {
	return objects{
		s.node, s.spare, s.pool, poolOf("other", "b"), s.cert, s.rule, s.policy, s.virtual, s.wideIP,
		bigip.ClientSSLProfile{Name: "tls", CertKeyChain: []bigip.CertKeyChain{{Cert: s.cert.Name}}},
		gtm.PoolCNAME{Name: "cdn", Members: []gtm.CNAMEMember{{Name: "cdn.example.net", StaticTarget: new(true)}}},
	}
}

func TestOutagesAreBlockedOrWarnedOf(t *testing.T) {
	l, cert, now := newWideLab(t), certificate("site.crt"), time.Now()
	l.sync(newShop(cert).objects()...)
	judge := func(edit func(*shop)) (warned, blocked bool) {
		s, guarded := newShop(cert), *l
		edit(&s)
		plan := l.plan(s.objects()...)
		require.NotEmpty(t, plan.Changes())
		require.Empty(t, plan.Blockers())
		guarded.GuardOutages = true
		require.Empty(t, guarded.allowing(reconcile.Downtime).plan(s.objects()...).Blockers())
		return len(plan.Warnings()) > 0, slices.ContainsFunc(guarded.plan(s.objects()...).Blockers(), func(b reconcile.Blocker) bool { return b.Permission == reconcile.Downtime })
	}
	for name, edit := range map[string]func(*shop){
		"unbinding the only pool":   func(s *shop) { s.virtual.Pool = "" },
		"removing the TLS profile":  func(s *shop) { s.virtual.Profiles = slices.Delete(s.virtual.Profiles, 1, 2) },
		"emptying the pool":         func(s *shop) { s.pool.Members = nil },
		"disabling the last member": func(s *shop) { s.pool.Members[0].State = bigip.Disabled },
		"forcing its node offline":  func(s *shop) { s.node.State = bigip.ForcedOffline },
		"disabling the virtual":     func(s *shop) { s.virtual.Enabled = new(false) },
		"moving the address":        func(s *shop) { s.virtual.Destination = "198.51.100.2:443" },
		"moving the port":           func(s *shop) { s.virtual.Destination = "198.51.100.1:8443" },
		"an expired certificate":    func(s *shop) { s.cert = dated(now.Add(-2*time.Hour), now.Add(-time.Hour), "shop.example.com") },
		"one not yet valid":         func(s *shop) { s.cert = dated(now.Add(time.Hour), now.Add(2*time.Hour), "shop.example.com") },
		"one for another name":      func(s *shop) { s.cert = dated(now.Add(-time.Hour), now.Add(time.Hour), "mail.example.com") },
		"a wide IP without pools":   func(s *shop) { s.wideIP.Pools = []gtm.PoolRefCNAME{} },
	} {
		warned, blocked := judge(edit)
		assert.True(t, warned && blocked, "%s: warned %v, blocked %v", name, warned, blocked)
	}
	for name, edit := range map[string]func(*shop){
		"swapping the member":      func(s *shop) { s.pool = poolOf("web", "b") },
		"swapping the pool":        func(s *shop) { s.virtual.Pool = "other" },
		"a policy takes over":      func(s *shop) { s.virtual.Pool, s.policy.Rules = "", []ltm.Rule{forward("all", "/", "web")} },
		"a redirect takes over":    func(s *shop) { s.virtual.Pool, s.virtual.Rules = "", []string{"_sys_https_redirect"} },
		"another TLS profile":      func(s *shop) { s.virtual.Profiles[1].Name = "clientssl" },
		"a certificate is renewed": func(s *shop) { s.cert = dated(now.Add(-time.Hour), now.Add(time.Hour), "*.example.com") },
	} {
		warned, blocked := judge(edit)
		assert.False(t, warned || blocked, name)
	}

	// A policy or an iRule that stops picking pools leaves the traffic to the virtual's own.
	s := newShop(cert)
	s.policy.Rules, s.rule.APIAnonymous = []ltm.Rule{forward("api", "/api", "other")}, "when HTTP_REQUEST { pool other }"
	l.sync(s.objects()...)
	warned, blocked := judge(func(*shop) {})
	assert.False(t, warned || blocked)
}

func dated(from, to time.Time, name string) bigip.Certificate {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name}, DNSNames: []string{name}, NotBefore: from, NotAfter: to}
	cert, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, _ := x509.MarshalPKCS8PrivateKey(key)
	text := func(label string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der}))
	}
	return bigip.Certificate{Name: "site.crt", Cert: text("CERTIFICATE", cert), Key: text("PRIVATE KEY", private)}
}
