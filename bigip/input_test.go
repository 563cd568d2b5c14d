package bigip_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

func TestBadInputIsReportedAtOnce(t *testing.T) {
	good := certificate("")
	cases := map[string]reconcile.Object{
		`node /Common/a b: name: "a b" is not a valid name`: bigip.Node{Name: "a b", Address: "192.0.2.1"},
		`node /Common/a~b: name:`:                           bigip.Node{Name: "a~b", Address: "192.0.2.2"},
		`node /Common/n1: address: "web.example.com"`:       bigip.Node{Name: "n1", Address: "web.example.com"},
		`node /Common/n2: address: is required`:             bigip.Node{Name: "n2"},
		`node /Common/n3: address: cannot be given`:         bigip.Node{Name: "n3", Address: "192.0.2.3", FQDN: bigip.FQDN{Name: "a.example"}},
		`node /Common/n4: state: "up" is not one of`:        bigip.Node{Name: "n4", Address: "192.0.2.4", State: "up"},
		`node /Common/n5: ratio: -1 is out of range`:        bigip.Node{Name: "n5", Address: "192.0.2.5", Ratio: -1},
		`pool /web: name: "/web" is not a full path`:        bigip.Pool{Name: "/web"},
		`pool /Common/../p: name:`:                          bigip.Pool{Name: "../p"},
		`pool /A/p1: name: is a full path that disagrees`:   bigip.Pool{Name: "/A/p1", Partition: "B"},
		`pool /Nowhere/p2: partition: refers to partition`:  bigip.Pool{Name: "/Nowhere/p2"},
		`pool /Common/p3: members.node: /A/n is in another`: poolOf("p3", "/A/n"),
		`pool /Common/p4: members.port: 70000`:              bigip.Pool{Name: "p4", Members: []bigip.Member{{Node: "n1", Port: 70000}}},
		`pool /Common/p5: minMonitors: is 2`:                bigip.Pool{Name: "p5", Monitors: []string{"tcp"}, MinMonitors: new(2)},
		`pool /Common/p6: metadata:`:                        bigip.Pool{Name: "p6", Metadata: bigip.Metadata{"trueup": new("x")}},
		`the full path is longer than 255`:                  bigip.Pool{Name: strings.Repeat("p", 250)},
		`monitor /Common/m1: type: is required`:             bigip.Monitor{Name: "m1"},
		`monitor /Common/m2: type: "gopher"`:                bigip.Monitor{Name: "m2", Type: "gopher"},
		`monitor /Common/m3: send: does not apply`:          bigip.Monitor{Name: "m3", Type: bigip.MonitorGatewayICMP, Send: new("x")},
		`monitor /Common/m4: interval: 5ns is not`:          bigip.Monitor{Name: "m4", Type: bigip.MonitorTCP, Interval: 5 * time.Nanosecond},
		`monitor /Common/m5: destination:`:                  bigip.Monitor{Name: "m5", Type: bigip.MonitorTCP, Destination: "8080"},
		`monitor /Common/udp: name: is reserved`:            bigip.Monitor{Name: "udp", Type: bigip.MonitorTCP},
		`snatpool /Common/s1: members: is required`:         bigip.SNATPool{Name: "s1"},
		`snatpool /Common/s2: members: "203.0.113"`:         bigip.SNATPool{Name: "s2", Members: []string{"203.0.113"}},
		`data-group /Common/g: records.name: "x"`:           bigip.DataGroup{Name: "g", Type: bigip.DataGroupInteger, Records: []bigip.Record{{Name: "x"}}},
		`data-group /Common/trueup-ledger: name:`:           bigip.DataGroup{Name: "trueup-ledger", Type: bigip.DataGroupString},
		`certificate /Common/c1: cert: is required`:         bigip.Certificate{Name: "c1"},
		`certificate /Common/c2: key: the private key does`: bigip.Certificate{Name: "c2", Cert: good.Cert, Key: certificate("").Key},
		`certificate /Common/c3: cert: holds a private key`: bigip.Certificate{Name: "c3", Cert: good.Cert + good.Key},
		`certificate /Common/c4: cert:`:                     bigip.Certificate{Name: "c4", Cert: "site.pem"},
		`profile-client-ssl /Common/t: ciphers:`:            bigip.ClientSSLProfile{Name: "t", Ciphers: new("a"), CipherGroup: new("b")},
		`virtual /Common/v1: destination: is required`:      bigip.Virtual{Name: "v1"},
		`virtual /Common/v2: destination: "198.51.100.1"`:   bigip.Virtual{Name: "v2", Destination: "198.51.100.1"},
		`virtual /Common/v3: destination: "/Common/front"`:  bigip.Virtual{Name: "v3", Destination: "front:80"},
		`virtual /Common/v4: pool: refers to pool`:          bigip.Virtual{Name: "v4", Destination: vip, Pool: "missing"},
		`virtual /Common/v5: vlansEnabled: is required`:     bigip.Virtual{Name: "v5", Destination: vip, VLANs: []string{"external"}},
		`virtual /Common/v6: source:`:                       bigip.Virtual{Name: "v6", Destination: vip, Source: "::/0"},
		`virtual /Common/v7: ipProtocol:`:                   bigip.Virtual{Name: "v7", Destination: vip, IPProtocol: "17", Profiles: profiles("tcp")},
		`virtual /Common/v8: sourceAddressTranslation.pool`: bigip.Virtual{Name: "v8", Destination: vip, SourceAddressTranslation: bigip.SourceAddressTranslation{Type: bigip.SNATFromPool}},
		`rule /Common/r: apiAnonymous: is not UTF-8`:        bigip.Rule{Name: "r", APIAnonymous: "# gr\xf6\xdfe"},
		`is nil`: nil,
	}
	var desired objects
	for _, object := range cases {
		desired = append(desired, object)
	}
	l := newLab(t)
	_, err := l.Sync(t.Context(), desired)
	require.ErrorIs(t, err, reconcile.ErrInvalid)
	for want := range cases {
		assert.True(t, strings.Contains(err.Error(), want), want)
	}
	if t.Failed() {
		t.Log(err)
	}
	assert.Empty(t, l.sim.Writes())
}

func TestReferenceOfAnyTypeMustExist(t *testing.T) {
	l := newLab(t)
	l.byHand("POST", "ltm/monitor/udp", `{"name":"dns-up"}`)
	plan := l.plan(
		bigip.Pool{Name: "web", SubPath: "nowhere", Monitors: []string{"/Common/dns-up", "/Common/htpp"}},
		bigip.Virtual{Name: "v", Destination: "198.51.100.1:80", Profiles: profiles("htpp", "oneconnect"), FallbackPersistence: "stickyy", Policies: []string{"route"}})
	var reasons []string
	for _, blocker := range plan.Blockers() {
		reasons = append(reasons, strings.TrimSuffix(blocker.Reason, ", which is neither listed nor on the device"))
	}
	assert.Equal(t, []string{
		`subPath refers to folder "/Common/nowhere"`, `monitors refers to monitor "/Common/htpp"`, `profiles.name refers to profile "/Common/htpp"`,
		`fallbackPersistence refers to persistence "/Common/stickyy"`, `policies refers to policy "/Common/route"`,
	}, reasons)
}
