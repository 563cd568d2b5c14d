package bigip_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/bigip/profile"
	"github.com/trueup/trueup/reconcile"
)

func TestEveryKindReturnsToItsDefaults(t *testing.T) {
	l := newLabWith(t, bigiptest.Options{Behavior: bigiptest.Behavior{DropUnknown: true, ReplaceNested: true}}, allKinds).allowing(reconcile.Downtime).resetting()
	l.as("ground").sync(groundwork()...)
	l.Partial = true
	for name, versions := range everyKind() {
		if !long() && !slices.Contains([]string{"node", "pool", "virtual", "monitor http", "profile-client-ssl", "profile-server-ssl", "gtm-server", "vlan"}, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			l := *l
			l.t = t
			l.sync(versions[0])
			found, err := l.Read(t.Context(), versions[0])
			require.NoError(t, err)
			l.sync(withOtherSettings(versions[len(versions)-1], found.Object))
			l.sync(versions[0])

			again, err := l.Read(t.Context(), versions[0])
			require.NoError(t, err)
			declared := atDefault(t, versions[0])
			for path, same := range atDefault(t, again.Object) {
				_, given := declared[path]
				assert.True(t, same || given, path)
			}
			l.sync(reconcile.Absent(versions[0]))
		})
	}
}

func TestLeavingOutWhatDependsOnOtherSettings(t *testing.T) {
	cert := certificate("site.crt")
	virtual := func(edit func(*bigip.Virtual)) bigip.Virtual {
		v := bigip.Virtual{Name: "v", Destination: "198.51.100.0:80"}
		edit(&v)
		return v
	}
	bare := virtual(func(*bigip.Virtual) {})
	web := []bigip.VirtualProfile{{Name: "http"}, {Name: "clientssl"}, {Name: "serverssl"}}
	l := newLabWith(t, bigiptest.Options{}, func(c *bigip.Config) { c.Kinds = soakedKinds() }).allowing(reconcile.Downtime).resetting()
	l.Partial = true
	l.sync(cert, bigip.SNATPool{Name: "out", Members: []string{"203.0.113.1"}}, bigip.Node{Name: "a", Address: "192.0.2.1"})
	for name, c := range map[string][2]reconcile.Object{
		"source and ports": {bare, virtual(func(v *bigip.Virtual) {
			v.Source, v.TranslatePort, v.TranslateAddress = "10.0.0.0/8", new(false), new(false)
		})},
		"protocol":    {bare, virtual(func(v *bigip.Virtual) { v.IPProtocol = bigip.ProtocolUDP })},
		"profiles":    {bare, virtual(func(v *bigip.Virtual) { v.Profiles = web })},
		"no profiles": {virtual(func(v *bigip.Virtual) { v.Profiles = web }), bare},
		"mask":        {bare, virtual(func(v *bigip.Virtual) { v.Mask = "24" })},
		"SNAT":        {bare, virtual(func(v *bigip.Virtual) { v.SourceAddressTranslation.Pool = "out" })},
		"automap":     {bare, virtual(func(v *bigip.Virtual) { v.SourceAddressTranslation.Type = bigip.SNATAutomap })},
		"VLANs": {bare, virtual(func(v *bigip.Virtual) {
			v.VLANs, v.VLANsEnabled, v.Enabled = []string{"external"}, new(true), new(false)
		})},
		"metadata": {bare, virtual(func(v *bigip.Virtual) { v.Metadata, v.Description = bigip.Metadata{"a": new("b")}, new("text") })},
		"member": {poolOf("p", "a"), bigip.Pool{Name: "p", Monitors: []string{"http", "tcp"}, MinMonitors: new(1), Members: []bigip.Member{
			{Node: "a", Port: 80, State: bigip.ForcedOffline, Ratio: 3, Description: new("drained"), Metadata: bigip.Metadata{"a": new("b")}},
		}}},
		"quorum": {bigip.Pool{Name: "p", Monitors: []string{"http", "tcp"}}, bigip.Pool{Name: "p", Monitors: []string{"http", "tcp"}, MinMonitors: new(1)}},
		"certificates": {bigip.ClientSSLProfile{Name: "t"}, bigip.ClientSSLProfile{
			Name: "t", CertKeyChain: []bigip.CertKeyChain{{Cert: cert.Name}}, CipherGroup: new("f5-secure"), Options: []string{}, CAFile: new(cert.Name),
		}},
		"own certificate": {
			bigip.ClientSSLProfile{Name: "t", CertKeyChain: []bigip.CertKeyChain{{Cert: cert.Name}}}, bigip.ClientSSLProfile{Name: "t", DefaultsFrom: "clientssl-secure"},
		},
		"client certificate": {profile.ServerSSL{Name: "t"}, profile.ServerSSL{Name: "t", Cert: new(cert.Name), CipherGroup: new("f5-secure")}},
		"parent":             {bigip.TCPProfile{Name: "t"}, bigip.TCPProfile{Name: "t", DefaultsFrom: "f5-tcp-wan", Description: new("far")}},
		"other parent":       {bigip.TCPProfile{Name: "t", DefaultsFrom: "f5-tcp-wan"}, bigip.TCPProfile{Name: "t", Nagle: bigip.NagleDisabled}},
		"blocks":             {bigip.HTTPProfile{Name: "t"}, bigip.HTTPProfile{Name: "t", HSTS: bigip.HSTS{Mode: new(true)}, HeaderInsert: new("A: b"), EncryptCookies: []string{"a"}}},
		"monitor text":       {bigip.Monitor{Name: "m", Type: "http"}, bigip.Monitor{Name: "m", Type: "http", Send: new("HEAD /"), Recv: new("200"), Interval: time.Second}},
		"variables":          {bigip.Monitor{Name: "m", Type: "external"}, bigip.Monitor{Name: "m", Type: "external", Variables: map[string]*string{"A": new("b")}}},
		"rule":               {ltm.Policy{Name: "p", Rules: []ltm.Rule{{Name: "r"}}}, ltm.Policy{Name: "p", Strategy: new("best-match"), Rules: []ltm.Rule{{Name: "r", Description: new("d")}}}},
	} {
		t.Run(name, func(t *testing.T) {
			l := *l
			l.t = t
			defer l.sync(reconcile.Absent(c[0]))
			l.sync(c[0])
			before := l.sim.Snapshot()
			l.sync(c[1])
			require.NotEqual(t, before, l.sim.Snapshot())
			l.sync(c[0])
			assert.Equal(t, before, l.sim.Snapshot())
		})
	}
}

func TestResetGoesToTheParentsValueAsTheRunLeavesIt(t *testing.T) {
	l := newLab(t).resetting()
	parent := func(idle time.Duration) bigip.TCPProfile {
		return bigip.TCPProfile{Name: "base", Description: new("not handed down"), IdleTimeout: &idle}
	}
	child := bigip.TCPProfile{Name: "child", DefaultsFrom: "base"}
	l.sync(parent(time.Hour), child)
	assert.Nil(t, get(l, child).Description)

	l.byHand("PATCH", "ltm/profile/tcp/~Common~child", `{"idleTimeout":600}`)
	assert.Contains(t, l.plan(parent(time.Hour), child).String(), "idleTimeout: 600s -> 3600s (default)")
	l.sync(parent(2*time.Hour), child)
	assert.Equal(t, 2*time.Hour, *get(l, child).IdleTimeout)
}

func TestListedValueSurvivesAnotherParent(t *testing.T) {
	l := newLab(t)
	l.sync(bigip.TCPProfile{Name: "t"})
	l.sync(bigip.TCPProfile{Name: "t", DefaultsFrom: "f5-tcp-wan", DelayedAcks: new(true)})
}

func TestForwardingVirtualIsNotMadeToTranslate(t *testing.T) {
	l := newLab(t).resetting()
	for _, v := range []bigip.Virtual{{Name: "v", Destination: "10.0.0.0/8:80"}, {Name: "w", Destination: "192.0.2.1:0"}, {Name: "x", Destination: "192.0.2.1:80", IPForward: new(true)}} {
		l.sync(v)
		l.byHand("PATCH", "ltm/virtual/~Common~"+v.Name, `{"translateAddress":"disabled","translatePort":"disabled"}`)
		assert.Empty(t, l.plan(v).Changes())
	}
}
