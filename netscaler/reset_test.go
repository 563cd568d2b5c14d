package netscaler_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

// parse reads the objects of a manifest.
func parse(t *testing.T, text string) objects {
	t.Helper()
	source := manifest.Source{Reader: strings.NewReader("vendor: netscaler\nowner: shop\nobjects:\n" + text)}
	m, err := manifest.Decoder{Targets: []reconcile.Target{netscaler.Schema()}}.Decode(source)
	require.NoError(t, err)
	return m.Objects
}

const yesterday = `
- {kind: server, name: w1, ipaddress: 192.0.2.1}
- {kind: server, name: w2, ipaddress: 192.0.2.2}
- {kind: lbmonitor, name: up, type: HTTP}
- {kind: service, name: s, servername: w1, servicetype: TCP, port: 22}
- {kind: servicegroup, name: g, servicetype: HTTP, members: [{server: w1, port: 80}, {server: w2, port: 80}], monitors: [{name: up}]}
- {kind: lbvserver, name: v, servicetype: SSL, ipv46: 198.51.100.1, port: 443, servicegroups: [{name: g}]}
`

const today = `
- {kind: server, name: w1, ipaddress: 192.0.2.1, comment: old}
- {kind: server, name: w2, ipaddress: 192.0.2.2, state: DISABLED}
- {kind: lbmonitor, name: up, type: HTTP, interval: 2m, resptimeout: 1m, retries: 9, failureretries: 5, httprequest: GET /up, respcode: ["204"], destport: 81}
- {kind: service, name: s, servername: w1, servicetype: TCP, port: 22, svrtimeout: 10m, state: DISABLED}
- {kind: servicegroup, name: g, servicetype: HTTP, svrtimeout: 10m, cip: true, cipheader: X-Client, maxclient: 5, pathmonitor: true,
   members: [{server: w1, port: 80, weight: 7, order: 2, state: DISABLED, graceful: true}, {server: w2, port: 80}], monitors: [{name: up, weight: 3}]}
- {kind: lbvserver, name: v, servicetype: SSL, ipv46: 198.51.100.1, port: 443, servicegroups: [{name: g}], redirectfromport: 80, state: DISABLED,
   lbmethod: URLHASH, hashlength: 10, persistencetype: COOKIEINSERT, timeout: 0s, dns64: true, ssl: {tls1: false, tls13: true, sesstimeout: 1h, clientauth: true, clientcert: Optional, ciphers: [SECURE], ecccurves: [P_384]}}
`

func TestRevertingTheFileRevertsTheAppliance(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.ResetUnlisted = true
		l.sync(parse(t, yesterday)...)
		first := l.sim.Snapshot()
		l.sync(parse(t, today)...)

		assert.Contains(t, l.plan(parse(t, yesterday)...).String(), "svrtimeout: 600s -> 360s (default)")
		writes := l.sync(parse(t, yesterday)...)
		assert.Contains(t, writes, "POST servicegroup?action=unset {cip:true,cipheader:true,maxclient:true,pathmonitor:true,servicegroupname:g,svrtimeout:true}")
		assert.Equal(t, first, l.sim.Snapshot())
	})
}

func TestASettingIsResetBesideOneThatItLimits(t *testing.T) {
	l := plainLab(t)
	l.ResetUnlisted = true
	l.sync(netscaler.LBMonitor{Name: "m", Type: "TCP", Interval: time.Minute, RespTimeout: 30 * time.Second})
	assert.Len(t, l.sync(netscaler.LBMonitor{Name: "m", Type: "TCP", Interval: 3 * time.Second}), 1)
}

func TestAReplaceUnderResetUnlistedRestoresNothing(t *testing.T) {
	l := plainLab(t)
	l.ResetUnlisted, l.Allow = true, reconcile.Downtime
	const front = "- {kind: lbvserver, name: v, servicetype: SSL, ipv46: 198.51.100.1, port: %s}"
	l.sync(parse(t, fmt.Sprintf(front, "443, ssl: {tls1: false}"))...)
	l.sync(parse(t, fmt.Sprintf(front, "8443"))...)
	assert.NotContains(t, l.sim.Snapshot(), "sslvserver/v")
}

func TestWhatAnApplianceMayBindByItselfIsNotReset(t *testing.T) {
	l := plainLab(t)
	l.ResetUnlisted = true
	l.sync(secure("v", "ns-server-certificate"))
	l.sim.Do("PUT", "sslvserver", `{"sslvserver":{"vservername":"v","sslprofile":"ns_default_ssl_profile_frontend"}}`)
	l.byHand("sslvserver_ecccurve_binding", `{"vservername":"v","ecccurvename":"X_25519"}`)
	assert.Equal(t, "No changes.\n", l.plan(secure("v", "ns-server-certificate")).String())
}

func TestOutagesAreBlockedOrWarnedOf(t *testing.T) {
	ca := testcert.NewCA("ca")
	valid := ca.Issue("shop.example.com", "www.example.com")
	type site struct {
		servers []netscaler.Server
		group   netscaler.ServiceGroup
		target  netscaler.LBVServer
		front   netscaler.CSVServer
		pair    testcert.Pair
	}
	build := func(edit func(*site)) objects {
		s := site{
			[]netscaler.Server{server("w1", "192.0.2.1"), server("w2", "192.0.2.2")}, group("g", "w1"), balancer("v", "g"),
			netscaler.CSVServer{Name: "cs", ServiceType: "SSL", IPv46: "198.51.100.1", Port: 443, LBVServer: "v", Certificates: []netscaler.CertificateBinding{{Name: "c"}}}, valid,
		}
		edit(&s)
		return objects{s.servers[0], s.servers[1], s.group, s.target, s.front, certKey("c", s.pair)}
	}
	l := newLab(t, netscalertest.Options{})
	l.sync(build(func(*site) {})...)

	for name, c := range map[string]struct {
		edit   func(*site)
		outage bool
	}{
		"the only group is unbound":    {func(s *site) { s.target.ServiceGroups = nil }, true},
		"the only target is unbound":   {func(s *site) { s.front.LBVServer = "" }, true},
		"the certificate is unbound":   {func(s *site) { s.front.Certificates = nil }, true},
		"the group is emptied":         {func(s *site) { s.group.Members = nil }, true},
		"the last member is disabled":  {func(s *site) { s.group.Members[0].State = netscaler.Disabled }, true},
		"the last server is disabled":  {func(s *site) { s.servers[0].State = netscaler.Disabled }, true},
		"the listener is disabled":     {func(s *site) { s.front.State = netscaler.Disabled }, true},
		"the address moves":            {func(s *site) { s.front.IPv46 = "198.51.100.2" }, true},
		"the certificate loses a name": {func(s *site) { s.pair = ca.Issue("shop.example.com") }, true},
		"the certificate has expired":  {func(s *site) { s.pair = issuedFor(t, -2*time.Hour, -time.Hour) }, true},
		"it is not yet valid":          {func(s *site) { s.pair = issuedFor(t, time.Hour, 2*time.Hour) }, true},
		"the certificate is renewed":   {func(s *site) { s.pair = issuedFor(t, -time.Hour, time.Hour) }, false},
		"the backend is swapped":       {func(s *site) { s.group = group("g", "w2") }, false},
	} {
		l.GuardOutages = false
		plan := l.plan(build(c.edit)...)
		assert.Empty(t, plan.Blockers(), name)
		assert.Equal(t, c.outage, len(plan.Warnings()) > 0, "%s:\n%s", name, plan)

		l.GuardOutages = true
		blockers := l.plan(build(c.edit)...).Blockers()
		assert.Equal(t, c.outage, len(blockers) > 0, name)
		for _, b := range blockers {
			assert.Equal(t, reconcile.Downtime, b.Permission, name)
		}
	}
}

// issuedFor makes a certificate for both names of the shop, valid for a time around now.
func issuedFor(t *testing.T, from, to time.Duration) testcert.Pair {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(7), Subject: pkix.Name{CommonName: "shop.example.com"}, DNSNames: []string{"shop.example.com", "www.example.com"},
		NotBefore: time.Now().Add(from), NotAfter: time.Now().Add(to),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	encode := func(kind string, content []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	return testcert.Pair{Cert: encode("CERTIFICATE", certificate), Key: encode("PRIVATE KEY", private)}
}

func TestAMinimalExportHoldsWhatWasChosenAndNamesWhatItCannot(t *testing.T) {
	l := plainLab(t)
	l.sync(parse(t, strings.Replace(yesterday, "servicetype: HTTP,", "servicetype: HTTP, svrtimeout: 10m,", 1))...)
	l.byHand("rewritepolicy", `{"name":"strip","rule":"true","action":"NOREWRITE"}`)
	l.byHand("lbvserver_rewritepolicy_binding", `{"name":"v","policyname":"strip","priority":1}`)

	var notes []reconcile.Note
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{
		Minimal: true, From: ids(balancer("v")), Unexpressed: func(note reconcile.Note) { notes = append(notes, note) },
	})
	require.NoError(t, err)
	pool := with(group("g", "w1", "w2"), func(g *netscaler.ServiceGroup) {
		g.ServerTimeout, g.Monitors = new(10*time.Minute), []netscaler.MonitorBinding{{Name: "up"}}
	})
	front := with(balancer("v", "g"), func(v *netscaler.LBVServer) { v.ServiceType, v.IPv46, v.Port = "SSL", "198.51.100.1", 443 })
	assert.Equal(t, objects{server("w1", "192.0.2.1"), server("w2", "192.0.2.2"), netscaler.LBMonitor{Name: "up", Type: "HTTP"}, pool, front}, exported)
	assert.Contains(t, fmt.Sprint(notes), "rewritepolicy bindings")
}
