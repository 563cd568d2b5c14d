package bigip_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/bigip/profile"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// playedKinds are those that the scenarios and the soak use. Each further kind is
// one more list before a delete, and a contract costs the square of its requests.
func playedKinds() []bigip.Kind {
	return slices.DeleteFunc(all.Kinds(), func(kind bigip.Kind) bool {
		switch kind.Object.(type) {
		case ltm.Policy, ltm.VirtualAddress, profile.ServerSSL, gtm.Datacenter, gtm.Server, gtm.PoolA, gtm.WideIPA:
			return false
		}
		return true
	})
}

func contractDevice(behavior bigiptest.Behavior) (reconciletest.Device, error) {
	sim, err := bigiptest.Start(bigiptest.Options{Behavior: behavior})
	if err != nil {
		return reconciletest.Device{}, err
	}
	do := func(method, path, body string) error {
		if status, reply := sim.Do(method, "/mgmt/tm/"+path, body); status != http.StatusOK {
			return fmt.Errorf("%s %s: %s", method, path, reply)
		}
		return nil
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := sim.Config()
			config.Transport.HTTPClient, config.Transport.Logger = wire.HTTPClient(), wire.Logger()
			config.Kinds = playedKinds()
			return bigip.NewClient(config)
		},
		Snapshot: sim.Snapshot, Shuffle: sim.ShuffleReplies, Settle: sim.ExpireLogins, Close: sim.Close,
		Writes: func() int { return len(sim.Writes()) },
		Foreign: func() error {
			return do("POST", "ltm/pool", `{"name":"theirs","members":["192.0.2.200:80"],"monitor":"/Common/http"}`)
		},
		Tamper: func(id reconcile.ID) (string, error) {
			edit, ok := map[string][3]string{
				"pool":               {"ltm/pool", `{"ipTosToClient":"7"}`, `"ipTosToClient":"7"`},
				"virtual":            {"ltm/virtual", `{"gtmScore":7}`, `"gtmScore":7`},
				"profile-http":       {"ltm/profile/http", `{"enforcement":{"pipeline":"reject"}}`, `"enforcement.pipeline":"reject"`},
				"policy":             {"ltm/policy", `{"appService":"kept"}`, `"appService":"kept"`},
				"virtual-address":    {"ltm/virtual-address", `{"unknown":7}`, `"unknown":7`},
				"profile-server-ssl": {"ltm/profile/server-ssl", `{"authenticateDepth":7}`, `"authenticateDepth":7`},
				"gtm-wideip-a":       {"gtm/wideip/a", `{"ttlPersistence":7}`, `"ttlPersistence":7`},
				"profile-tcp":        {"ltm/profile/tcp", `{"maxRetrans":7}`, `"maxRetrans":7`},
				"profile-client-ssl": {"ltm/profile/client-ssl", `{"authenticateDepth":7}`, `"authenticateDepth":7`},
			}[id.Kind]
			if !ok {
				return "", nil
			}
			return edit[2], do("PATCH", edit[0]+"/"+strings.ReplaceAll(id.Key, "/", "~"), edit[1])
		},
	}, nil
}

func scenario(name string, steps ...reconciletest.Step) reconciletest.Scenario {
	return reconciletest.Scenario{Name: name, Steps: steps}
}

func step(desired ...reconcile.Object) reconciletest.Step {
	return reconciletest.Step{Desired: desired}
}

// replacing is a step that replaces its first object.
func replacing(allow reconcile.Permission, desired ...reconcile.Object) reconciletest.Step {
	return reconciletest.Step{Desired: desired, Allow: allow, Replaces: []reconcile.ID{desired[0].ObjectID()}}
}

func contractScenarios() []reconciletest.Scenario {
	a, b := bigip.Node{Name: "a", Address: "192.0.2.1"}, bigip.Node{Name: "192.0.2.2", State: bigip.ForcedOffline}
	pool := func(members ...bigip.Member) bigip.Pool { return bigip.Pool{Name: "web", Members: members} }
	monitored := bigip.Pool{Name: "web", Monitors: []string{"up", "tcp"}, MinMonitors: new(2)}
	tls := bigip.ClientSSLProfile{Partition: "P", Name: "tls", CertKeyChain: []bigip.CertKeyChain{{Cert: "/P/site.crt"}}}
	partition := bigip.Partition{Name: "P"}
	rule := bigip.Rule{Name: "r", APIAnonymous: "when CLIENT_ACCEPTED { if {[class match 1 equals g]} { reject } }"}
	api := bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "api.example.com"}}
	return []reconciletest.Scenario{
		scenario("members come, change and go",
			step(a, pool(bigip.Member{Node: "a", Port: 80}, bigip.Member{Node: "a", Port: 81})),
			step(a, b, pool(bigip.Member{Node: "a", Port: 80, Ratio: 3}, bigip.Member{Node: b.Name, Port: 80}))),
		scenario("a node in use moves",
			step(a, pool(bigip.Member{Node: "a", Port: 80, Ratio: 3})),
			replacing(reconcile.Downtime, bigip.Node{Name: "a", Address: "192.0.2.9"}, pool(bigip.Member{Node: "a", Port: 80, Ratio: 3}))),
		scenario("two owners share a node", step(api), reconciletest.Step{Owner: "green", Desired: objects{api}}),
		scenario("a monitor in use changes type",
			step(bigip.Monitor{Name: "up", Type: bigip.MonitorTCP}, monitored),
			replacing(0, bigip.Monitor{Name: "up", Type: bigip.MonitorHTTPS, Username: new("u"), Password: "monitor-secret"}, monitored)),
		scenario("a certificate in use is renewed",
			step(partition, certificate("/P/site.crt"), tls), step(partition, certificate("/P/site.crt"), tls)),
		scenario("a virtual moves and drops its SNAT pool",
			step(bigip.SNATPool{Name: "out", Members: []string{"203.0.113.1", "203.0.113.2"}},
				bigip.Virtual{Name: "v", Destination: "198.51.100.1:80", SourceAddressTranslation: bigip.SourceAddressTranslation{Pool: "out"}}),
			step(bigip.Virtual{
				Name: "v", Destination: "198.51.100.2:80", Profiles: []bigip.VirtualProfile{{Name: "http"}, {Name: "oneconnect"}},
				SourceAddressTranslation: bigip.SourceAddressTranslation{Type: bigip.SNATAutomap},
			})),
		scenario("an iRule and its data group",
			step(rule, bigip.DataGroup{Name: "g", Type: bigip.DataGroupInteger, Records: []bigip.Record{{Name: "1"}, {Name: "2", Data: `{"x"}`}}}),
			step(rule, bigip.DataGroup{Name: "g", Type: bigip.DataGroupInteger, Records: []bigip.Record{{Name: "3"}, {Name: "2", Data: `{"x"}`}}})),
		scenario("profiles in a folder",
			step(bigip.Folder{Name: "f"}, bigip.HTTPProfile{SubPath: "f", Name: "h", EncryptCookies: []string{"a", "b"}, EncryptCookieSecret: "cookie-secret"}, bigip.TCPProfile{Name: "t"}),
			step(bigip.Folder{Name: "f", Description: new("ours")}, bigip.HTTPProfile{SubPath: "f", Name: "h", Enforcement: bigip.Enforcement{MaxHeaderCount: 99}},
				bigip.TCPProfile{Name: "t", Nagle: bigip.NagleAuto})),
		scenario("persistence",
			step(bigip.CookiePersistence{Name: "c"}, bigip.SourceAddrPersistence{Name: "s"}),
			step(bigip.CookiePersistence{Name: "c", CookieEncryption: bigip.EncryptionRequired, CookieEncryptionPassphrase: "cookie-phrase"},
				bigip.SourceAddrPersistence{Name: "s", Timeout: new(time.Minute)})),
	}
}

func widerScenarios() []reconciletest.Scenario {
	partition, api, images := bigip.Partition{Name: "P"}, poolOf("/P/api"), poolOf("/P/images")
	policy := func(rules ...ltm.Rule) ltm.Policy { return ltm.Policy{Name: "/P/paths", Rules: rules} }
	client := certificate("client.crt")
	dc := gtm.Datacenter{Name: "dc"}
	server := gtm.Server{
		Name: "s", Datacenter: "dc", Addresses: []gtm.ServerAddress{{Name: "192.0.2.9"}},
		VirtualServers: []gtm.VirtualServer{{Name: "v", Destination: "192.0.2.9:80"}},
	}
	answers := gtm.PoolA{Name: "blue", Members: []gtm.Member{{Name: "s:v"}}}
	return []reconciletest.Scenario{
		scenario("a policy's rules change",
			step(partition, api, policy(forward("a", "/api", "api"))),
			step(partition, images, policy(forward("i", "/img", "images"), forward("a", "/api", "images")))),
		scenario("a server-ssl profile gains a certificate",
			step(profile.ServerSSL{Name: "out", Options: []string{"no-tlsv1"}}),
			step(client, profile.ServerSSL{Name: "out", Cert: new(client.Name), Passphrase: "key-phrase", CipherGroup: new("f5-secure")})),
		scenario("a virtual moves to an address with a name",
			step(ltm.VirtualAddress{Name: "198.51.100.1", ARP: new(false)}, bigip.Virtual{Name: "v", Destination: "198.51.100.1:80"}),
			step(ltm.VirtualAddress{Name: "front", Address: "198.51.100.2"}, bigip.Virtual{Name: "v", Destination: "front:80"})),
		scenario("a wide IP changes pools",
			step(gtm.PoolA{Name: "green"}, gtm.WideIPA{Name: "www.example.com", Pools: []gtm.PoolRefA{{Name: "green"}}}),
			step(dc, server, answers, gtm.WideIPA{Name: "www.example.com", Pools: []gtm.PoolRefA{{Name: "blue"}}, LastResortPool: new("blue")})),
		scenario("a monitor of another type",
			step(bigip.Monitor{Name: "up", Type: bigip.MonitorUDP}), step(bigip.Monitor{Name: "up", Type: bigip.MonitorUDP, Send: new("ping")})),
	}
}

// quirky has every quirk of the variants that the scenarios can meet at once.
func quirky() bigiptest.Behavior {
	return bigiptest.Behavior{
		OmitEmptyItems: true, OmitNone: true, MonitorTrailingSpace: true, RefuseMonitorBraces: true, OptionsAsArray: true,
		AddBackslashes: true, ServiceNames: true, RefuseUnchangedFixed: true, ReplaceNested: true, MissingReferenceIs400: true,
		OrderedTransactions: true, ImportRemovesUpload: true, SlowCommits: true,
	}
}

func checkContract(t *testing.T, behavior bigiptest.Behavior, faults reconciletest.Faults, scenarios []reconciletest.Scenario, reversals ...reconciletest.Reversal) {
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start:     func() (reconciletest.Device, error) { return contractDevice(behavior) },
		Scenarios: scenarios, Reversals: reversals, Secrets: []string{"simulated-password"}, Faults: faults,
		Follows: []string{"virtual.ipProtocol", "certificate.checksum", "certificate.keyChecksum", "policy.requires", "policy.controls", "profile-server-ssl.ciphers", "profile-server-ssl.key"},
	}))
}

func TestContract(t *testing.T) {
	released, wider := contractScenarios(), widerScenarios()
	// A default run has time to put faults into the scenarios that take several requests for one write.
	withFaults, withQuirks := slices.Concat(released[4:5], wider[:4]), slices.Concat(released[:4], released[5:], wider[4:])
	switch {
	case testing.Short():
		withFaults, withQuirks = nil, released[:1]
	case long():
		withFaults, withQuirks = slices.Concat(released, wider), slices.Concat(released, wider)
	}
	if withFaults != nil {
		t.Run("likeliest", func(t *testing.T) { checkContract(t, bigiptest.Behavior{}, reconciletest.EveryWrite, withFaults) })
	}
	t.Run("quirky", func(t *testing.T) { checkContract(t, quirky(), reconciletest.NoFaults, withQuirks) })
}

func TestContractOfSharing(t *testing.T) {
	skipIfShort(t)
	a, b := bigip.Node{Name: "192.0.2.1"}, bigip.Node{Name: "192.0.2.2"}
	guest := func(desired ...reconcile.Object) reconciletest.Step {
		return reconciletest.Step{Owner: "guest", Desired: desired}
	}
	front := bigip.Virtual{Name: "v", Destination: "198.51.100.1:443", Profiles: []bigip.VirtualProfile{{Name: "http"}}}
	scenarios := []reconciletest.Scenario{
		scenario("a member is contributed", step(a, poolOf("web", a.Name)), guest(b, reconcile.Contribute(poolOf("web", b.Name))), guest(poolOf("own"))),
		scenario("ownership is handed over", step(a, bigip.TCPProfile{Name: "t"}, certificate("site.crt")), reconciletest.Step{TransferTo: "guest"}),
		scenario("a profile and a record are contributed", step(front, bigip.DataGroup{Name: "g", Type: bigip.DataGroupString}), guest(
			reconcile.Contribute(bigip.Virtual{Name: "v", Profiles: []bigip.VirtualProfile{{Name: "clientssl"}}}),
			reconcile.Contribute(bigip.DataGroup{Name: "g", Records: []bigip.Record{{Name: "a", Data: "b c"}}}))),
		scenario("a rule is contributed", step(poolOf("web"), ltm.Policy{Name: "p", Rules: []ltm.Rule{forward("a", "/a", "web")}}),
			guest(reconcile.Contribute(ltm.Policy{Name: "p", Rules: []ltm.Rule{forward("b", "/b", "web")}}))),
		scenario("a data group with a contributed record is replaced", step(bigip.DataGroup{Name: "g", Type: bigip.DataGroupString}),
			guest(reconcile.Contribute(bigip.DataGroup{Name: "g", Records: []bigip.Record{{Name: "1", Data: "b c"}}})),
			replacing(reconcile.Downtime, bigip.DataGroup{Name: "g", Type: bigip.DataGroupInteger})),
		scenario("a pool gets another name", step(poolOf("old")),
			reconciletest.Step{Desired: objects{reconcile.RenamedFrom(poolOf("new"), "old")}}),
	}
	if long() {
		checkContract(t, bigiptest.Behavior{}, reconciletest.EveryWrite, scenarios)
	} else {
		checkContract(t, bigiptest.Behavior{}, reconciletest.NoFaults, scenarios[:1])
	}
}

// randomSettings draws the same objects each time, with some of their settings.
func randomSettings(r *rand.Rand) objects {
	maybe := func(text string) *string { return soak.Pick(r, nil, &text) }
	number := func() *int { return soak.Pick(r, nil, new(1), new(7)) }
	on := func() *bool { return soak.Pick(r, nil, new(true), new(false)) }
	state := func() bigip.State { return soak.Pick(r, "", bigip.Disabled, bigip.ForcedOffline) }
	return append(soak.Some(r, objects{bigip.Node{Name: "192.0.2.9"}, bigip.Folder{Name: "f", Description: maybe("ours")}}...),
		bigip.Node{Name: "a", Address: soak.Pick(r, "192.0.2.1", "192.0.2.1", "192.0.2.2"), State: state(), RateLimit: number(), Description: maybe("first")},
		bigip.Monitor{Name: "up", Type: bigip.MonitorHTTP, Recv: maybe("200"), Send: maybe("HEAD /"), Reverse: on(), Interval: soak.Pick(r, 0, 2*time.Second)},
		bigip.Pool{
			Name: "web", Monitors: soak.Some(r, "up", "tcp"), AllowSNAT: on(), LoadBalancingMode: soak.Pick(r, "", bigip.RatioMember),
			Members: soak.Some(r, bigip.Member{Node: "a", Port: 80, State: state(), Ratio: r.IntN(3)}, bigip.Member{Node: "a", Port: 81, PriorityGroup: number()}),
		},
		bigip.TCPProfile{Name: "t", DefaultsFrom: soak.Pick(r, "", "f5-tcp-wan"), InitCwnd: number(), DelayedAcks: on()},
		bigip.HTTPProfile{Name: "h", HeaderInsert: maybe("A: b"), ServerAgentName: maybe("shop"), HSTS: bigip.HSTS{Mode: on()}},
		bigip.Virtual{
			Name: "v", Destination: soak.Pick(r, "198.51.100.1:80", "198.51.100.2:80"), Pool: soak.Pick(r, "", "web"), Enabled: on(), TranslatePort: on(),
			Source: soak.Pick(r, "", "10.0.0.0/8"), Profiles: soak.Pick(r, nil, []bigip.VirtualProfile{{Name: "t"}, {Name: "h"}}, []bigip.VirtualProfile{{Name: "http"}}),
			SourceAddressTranslation: bigip.SourceAddressTranslation{Type: soak.Pick(r, "", bigip.SNATAutomap)}, Metadata: soak.Pick(r, nil, bigip.Metadata{"a": new("b")}),
		})
}

func TestGoingBackAndUndoingRestoreTheDevice(t *testing.T) {
	skipIfShort(t)
	pairs, cut := 2, 0
	if long() {
		pairs, cut = 20, 1
	}
	var reversals []reconciletest.Reversal
	for seed := range pairs {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		reversals = append(reversals, reconciletest.Reversal{Name: fmt.Sprint("seed ", seed), A: randomSettings(r), B: randomSettings(r), Cut: seed < cut})
	}
	reversals = append(reversals, reconciletest.Reversal{
		Name: "a member is drained", Cut: true,
		A: objects{bigip.Node{Name: "192.0.2.1"}, poolOf("web", "192.0.2.1")},
		B: objects{bigip.Node{Name: "192.0.2.1"}, bigip.Pool{Name: "web", AllowNAT: new(false), Members: []bigip.Member{{Node: "192.0.2.1", Port: 80, State: bigip.Disabled}}}},
	})
	checkContract(t, bigiptest.Behavior{}, reconciletest.EveryWrite, nil, reversals...)
}
