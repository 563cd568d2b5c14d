package netscaler_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
)

func TestFieldListing(t *testing.T) {
	fielddoc.CheckGolden(t, netscaler.Schema(), "testdata/fields.golden")
}

// everything gives a value to each field that changes in place. With on false,
// each has another value, which is the cleared one where there is such.
func everything(on bool, ca, leaf testcert.Pair) objects {
	number := func(a, b int) int { return either(on, a, b) }
	text := func(a string) *string { return new(either(on, a, "")) }
	seconds := func(a, b int) time.Duration { return time.Duration(number(a, b)) * time.Second }
	flag, state := &on, either(on, netscaler.Disabled, netscaler.Enabled)
	comment, profile := text(`a "b", c`), text("profile")
	monitors := []netscaler.MonitorBinding{{Name: "ecv", Weight: number(2, 3), State: state}}
	persistence := either(on, netscaler.PersistenceCookieInsert, netscaler.PersistenceSourceIP)
	backupPersistence := either(on, netscaler.PersistenceSourceIP, netscaler.PersistenceNone)
	responders := []netscaler.ResponderPolicyBinding{{
		Name: "answer", Priority: number(1, 2), GotoPriorityExpression: either(on, "NEXT", "END"), BindPoint: "request",
		Invoke: flag, LabelType: either(on, netscaler.LabelPolicy, netscaler.LabelRequestVServer), LabelName: "label",
	}}
	return objects{
		netscaler.Server{Name: "v6", IPAddress: either(on, "2001:DB8:0::1", "2001:db8::2"), TD: 7, Comment: comment},
		netscaler.Server{
			Name: "dns", Domain: "Web.example.com", IPv6Address: new(true), QueryType: "aaaa", DomainResolveRetry: seconds(10, 20),
			TranslationIP: text("10.0.0.0"), TranslationMask: text("255.0.0.0"), State: state,
		},
		netscaler.LBMonitor{
			Name: "web", Type: "http", Interval: seconds(120, 7), RespTimeout: either(on, 1500*time.Millisecond, time.Second), DownTime: seconds(60, 61),
			Deviation: new(seconds(1, 0)), Retries: number(5, 4), FailureRetries: new(number(2, 0)), SuccessRetries: number(2, 1),
			HTTPRequest: either(on, "GET /up", "HEAD /"), RespCode: either(on, []string{"301", "200-202", "201-204"}, []string{}),
			CustomHeaders: text("Host: a\r\n"), DestIP: text("192.0.2.9"), DestPort: new(number(8080, 0)),
			Secure: flag, Reverse: flag, Transparent: flag, LRTM: flag, State: state, Username: text("probe"),
		},
		netscaler.LBMonitor{Name: "ecv", Type: "HTTP-ECV", Send: text("GET /x"), Recv: text("ok")},
		netscaler.LBMonitor{Name: "inline", Type: "HTTP-INLINE", Action: either(on, netscaler.MonitorActionLog, netscaler.MonitorActionDown)},
		netscaler.Service{
			Name: "s", ServerName: "v6", ServiceType: "HTTP", Port: netscaler.AnyPort, TD: 7, CacheType: "reverse", ClearTextPort: 81, Monitors: monitors,
			MaxClient: new(number(1, 0)), MaxReq: new(number(2, 0)), MaxBandwidth: new(number(3, 0)), MonThreshold: new(number(4, 0)),
			ClientTimeout: new(seconds(5, 0)), ServerTimeout: new(seconds(6, 0)), CIP: flag, CIPHeader: text("X-Client"),
			USIP: flag, UseProxyPort: flag, CKA: flag, TCPB: flag, CMP: flag, SP: flag, HealthMonitor: flag, Cacheable: flag, DownStateFlush: flag, AppFlowLog: flag,
			TCPProfileName: profile, HTTPProfileName: profile, NetProfile: profile, Comment: comment, State: state,
		},
		netscaler.ServiceGroup{
			Name: "g", ServiceType: "HTTP", TD: 7, CacheType: "forward", MemberPort: 81, Bootstrap: new(true), TopicName: "t", Monitors: monitors,
			Autoscale: either(on, netscaler.AutoscaleDNS, netscaler.AutoscaleDisabled),
			Members: []netscaler.Member{{
				Server: "dns", Port: 80, Weight: number(9, 1), Order: new(number(2, 0)), CustomServerID: text("id"), HashID: new(number(3, 0)),
				NameServer: text("192.0.2.53"), DBSTTL: new(seconds(30, 0)), State: state,
			}},
			MaxClient: new(number(1, 0)), MaxReq: new(number(2, 0)), MaxBandwidth: new(number(3, 0)), MonThreshold: new(number(4, 0)),
			ClientTimeout: new(seconds(5, 0)), ServerTimeout: new(seconds(6, 0)), CIP: flag, CIPHeader: text("X-Client"),
			USIP: flag, UseProxyPort: flag, CKA: flag, TCPB: flag, CMP: flag, SP: flag, HealthMonitor: flag, Cacheable: flag, DownStateFlush: flag, AppFlowLog: flag,
			TCPProfileName: profile, HTTPProfileName: profile, NetProfile: profile, Comment: comment, State: state,
		},
		netscaler.SSLCertKey{Name: "ca", Cert: ca.Cert},
		netscaler.SSLCertKey{Name: "leaf", Cert: leaf.Cert, Key: leaf.Key, LinkCertKeyName: *text("ca"), ExpiryMonitor: flag, NotificationPeriod: number(20, 40)},
		netscaler.ResponderAction{
			Name: "page", Type: "respondwithhtmlpage", HTMLPage: either(on, "a", "b"), Target: either(on, `"a"`, `"b"`), ResponseStatusCode: number(503, 200),
			ReasonPhrase: text("Busy"), Headers: either(on, []string{`A("1")`, `B("2")`}, nil), BypassSafetyCheck: flag, Comment: comment,
		},
		netscaler.ResponderPolicy{
			Name: "answer", Rule: fmt.Sprint(on), Action: either(on, "page", "NOOP"), UndefAction: text("DROP"), LogAction: text("log"), AppFlowAction: text("flow"), Comment: comment,
		},
		balancer("spare"),
		netscaler.LBVServer{
			Name: "lb", ServiceType: "SSL", IPv46: either(on, "2001:db8::0:a", "2001:db8::b"), Port: 443, TD: 7,
			ServiceGroups: []netscaler.ServiceGroupBinding{{Name: "g", Order: new(2)}}, Services: []netscaler.ServiceBinding{{Name: "s", Weight: number(4, 5), Order: new(number(3, 0))}},
			ResponderPolicies: responders, Certificates: []netscaler.CertificateBinding{{Name: "leaf"}, {Name: "ca", CA: true, SkipCAName: new(true), OCSPCheck: "Optional"}},
			BackupVServer: *text("spare"), RedirURL: text("https://a/"), LBMethod: either(on, netscaler.MethodURLHash, netscaler.MethodLeastPackets),
			BackupLBMethod: either(on, netscaler.MethodSourceIPHash, netscaler.MethodRoundRobin), PersistenceType: persistence, Timeout: new(seconds(0, 600)),
			PersistenceBackup: backupPersistence, BackupPersistenceTimeout: seconds(300, 120), PersistMask: either(on, "255.255.0.0", "255.0.0.0"), CookieName: text("c"),
			ClientTimeout: new(seconds(5, 0)), DownStateFlush: flag, AppFlowLog: flag, DisablePrimaryOnDown: flag, RedirectFromPort: new(number(80, 0)), HTTPSRedirectURL: text("https://b/"),
			TCPProfileName: profile, HTTPProfileName: profile, NetProfile: profile, Comment: comment, State: state,
		},
		netscaler.CSAction{Name: "go", TargetLBVServer: either(on, "lb", "spare"), Comment: comment},
		netscaler.CSAction{Name: "vpn", TargetVServer: either(on, "a", "b")},
		netscaler.CSAction{Name: "computed", TargetVServerExpr: either(on, `"a"`, `"b"`)},
		netscaler.CSPolicy{Name: "route", Rule: fmt.Sprint(on), Action: either(on, "go", "computed"), LogAction: text("log")},
		netscaler.CSVServer{
			Name: "cs", ServiceType: "HTTP", IPv46: either(on, "198.51.100.1", "198.51.100.2"), Port: 80, TargetType: "GSLB", LBVServer: *text("spare"),
			CSPolicies: []netscaler.CSPolicyBinding{{
				Name: "route", Priority: number(1, 2), GotoPriorityExpression: either(on, "NEXT", "END"), BindPoint: "REQUEST",
				Invoke: flag, LabelType: either(on, netscaler.LabelPolicy, netscaler.LabelRequestVServer), LabelName: "label",
			}},
			ResponderPolicies: responders, BackupVServer: *text("spare"), RedirectURL: text("https://a/"), CaseSensitive: flag,
			StateUpdate: either(on, netscaler.StateUpdateEnabled, netscaler.StateUpdateDisabled), Precedence: either(on, netscaler.PrecedenceURL, netscaler.PrecedenceRule),
			PersistenceType: persistence, Timeout: new(seconds(0, 600)),
			PersistenceBackup: backupPersistence, BackupPersistenceTimeout: seconds(300, 120), PersistMask: either(on, "255.255.0.0", "255.0.0.0"), CookieName: text("c"),
			ClientTimeout: new(seconds(5, 0)), DownStateFlush: flag, AppFlowLog: flag, DisablePrimaryOnDown: flag, RedirectFromPort: new(number(81, 0)), HTTPSRedirectURL: text("https://b/"),
			TCPProfileName: profile, HTTPProfileName: profile, NetProfile: profile, Comment: comment, State: state,
		},
	}
}

// fromCatalogue picks the fields that follow those written by hand. The tests of
// package all change those.
func fromCatalogue(e fielddoc.Entry) bool {
	last := map[string]string{
		"lbmonitor": "secureargs", "service": "svrstate", "servicegroup": "servicegroupeffectivestate", "sslcertkey": "certkeydigest",
		"lbvserver": "curstate", "csvserver": "curstate",
	}[e.Kind.Name()]
	top, _, _ := strings.Cut(e.Path, ".")
	place := func(name string) int {
		return slices.IndexFunc(e.Kind.Fields(), func(f reconcile.Field) bool { return f.Name == name })
	}
	return last != "" && place(top) > place(last)
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func TestEveryMutableFieldChangesInPlace(t *testing.T) {
	ca := testcert.NewCA("ca")
	first, second := ca.Issue("a"), ca.Issue("a")
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.sync(everything(true, ca, first)...)
		created := l.sim.Snapshot()

		changed := map[string]bool{}
		for _, change := range l.plan(everything(false, ca, second)...).Changes() {
			assert.Equal(t, reconcile.Update, change.Action)
			for _, d := range change.Differences {
				changed[change.ID.Kind+"."+d.Field] = true
			}
		}
		// The simulator has no hardware module, and no other bind point takes a responder policy.
		untried := []string{"sslcertkey.fipskey", "lbvserver.responderpolicies.bindpoint", "csvserver.responderpolicies.bindpoint"}
		for _, field := range fielddoc.Entries(netscaler.Schema()) {
			if field.Class == reconcile.Mutable && field.Fields == nil && !fromCatalogue(field) && !slices.Contains(untried, field.FullPath()) {
				assert.True(t, changed[field.FullPath()], "%s is not changed by this test", field.FullPath())
			}
		}

		for _, write := range l.sync(everything(false, ca, second)...) {
			assert.NotRegexp(t, `^(DELETE|PUT) \w+_(servicegroupmember|lbmonitor|service|servicegroup|sslcertkey)_binding`, write)
		}
		l.sync(everything(true, ca, first)...)
		assert.Equal(t, created, l.sim.Snapshot())

		l.destroy()
		assert.Empty(t, l.sim.Snapshot())
	})
}

func TestExportPlansAsAdoptions(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.installByHand("cert", testcert.SelfSigned("a"))
		for _, made := range [][2]string{
			{"server", `{"name":"web #1","ipaddress":"2001:DB8::0:1","comment":"by hand"}`},
			{"server", `{"name":"dns","domain":"a.example.com","state":"DISABLED"}`},
			{"lbmonitor", `{"monitorname":"m","type":"HTTP","interval":60,"respcode":["301","200"]}`},
			{"service", `{"name":"s","ip":"192.0.2.1","port":80,"servicetype":"HTTP"}`},
			{"service", `{"name":"down","servername":"dns","port":80,"servicetype":"HTTP"}`},
			{"servicegroup", `{"servicegroupname":"g","servicetype":"HTTP"}`},
			{"servicegroup_servicegroupmember_binding", `{"servicegroupname":"g","servername":"web #1","port":80,"state":"DISABLED"}`},
			{"servicegroup_lbmonitor_binding", `{"servicegroupname":"g","monitor_name":"m"}`},
			{"responderaction", `{"name":"r","type":"redirect","target":"\"/\""}`},
			{"responderpolicy", `{"name":"rp","rule":"true","action":"r"}`},
			{"lbvserver", `{"name":"lb","servicetype":"HTTP","lbmethod":"ROUNDROBIN"}`},
			{"lbvserver_service_binding", `{"name":"lb","servicename":"s"}`},
			{"lbvserver_servicegroup_binding", `{"name":"lb","servicegroupname":"g"}`},
			{"lbvserver_responderpolicy_binding", `{"name":"lb","policyname":"rp","priority":1}`},
			{"csaction", `{"name":"a","targetlbvserver":"lb"}`},
			{"cspolicy", `{"policyname":"p","rule":"true","action":"a"}`},
			{"csvserver", `{"name":"cs","servicetype":"SSL","ipv46":"198.51.100.1","port":443}`},
			{"csvserver_cspolicy_binding", `{"name":"cs","policyname":"p","priority":1}`},
			{"csvserver_lbvserver_binding", `{"name":"cs","lbvserver":"lb"}`},
			{"sslvserver_sslcertkey_binding", `{"vservername":"cs","certkeyname":"cert","snicert":true}`},
		} {
			l.byHand(made[0], made[1])
		}
		before := l.sim.Snapshot()
		exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
		require.NoError(t, err)

		kinds := map[string]bool{}
		changes := l.plan(exported...).Changes()
		for _, change := range changes {
			kinds[change.ID.Kind] = true
			assert.Equal(t, reconcile.Adopt, change.Action)
			assert.Empty(t, change.Differences)
		}
		assert.Len(t, changes, 14)
		assert.Len(t, kinds, len(netscaler.Schema().Kinds())-1, "all but features")

		l.sync(exported...)
		l.destroy()
		assert.Equal(t, before, l.sim.Snapshot())

		// What was read can be created elsewhere, given the certificate's text.
		elsewhere := plainLab(t)
		for i, object := range exported {
			if reflect.TypeOf(object) == reflect.TypeFor[netscaler.SSLCertKey]() {
				exported[i] = certKey("cert", testcert.SelfSigned("a"))
			}
		}
		elsewhere.sync(exported...)
	})
}

func TestDeclaringADefaultOrAPlaceholderIsNoDrift(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		host, probe, pool, front := server("web1", "192.0.2.1"), netscaler.LBMonitor{Name: "m", Type: "HTTP"}, group("g", "web1"), balancer("v")
		front.LBMethod = netscaler.MethodRoundRobin
		l.sync(host, probe, pool, front)

		host.QueryType, host.TranslationIP, host.State = "A", new("0.0.0.0"), "enabled"
		probe.Action, probe.LRTM, probe.RespCode, probe.Interval = "DOWN", new(false), []string{"200"}, 5*time.Second
		pool.CacheType, pool.TCPProfileName, pool.Bootstrap = "SERVER", new("nstcp_default_profile"), new(false)
		pool.Members = []netscaler.Member{{Server: "WEB1", Port: 80, Weight: 1, CustomServerID: new("None"), HashID: new(0)}}
		front.IPv46, front.BackupLBMethod, front.BackupPersistenceTimeout, front.Range = netscaler.NoAddress, "ROUNDROBIN", 2*time.Minute, 1
		assert.Empty(t, l.sync(host, probe, pool, front))
	})
}

func TestMembersDrainInPlace(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		serving := func(blue, green netscaler.State, weight int) objects {
			pool := group("g")
			pool.Members = []netscaler.Member{
				{Server: "blue", Port: 80, State: blue, Graceful: true, Delay: time.Minute},
				{Server: "green", Port: 80, State: green, Weight: weight},
			}
			return objects{server("blue", "192.0.2.1"), server("green", "192.0.2.2"), pool}
		}
		l.sync(serving(netscaler.Enabled, netscaler.Disabled, 1)...)
		assert.Equal(t, []string{
			"PUT servicegroup {port:80,servername:green,servicegroupname:g,weight:10}",
			"POST servicegroup?action=enable {port:80,servername:green,servicegroupname:g}",
			"POST servicegroup?action=disable {delay:60,graceful:YES,port:80,servername:blue,servicegroupname:g}",
		}, l.sync(serving(netscaler.Disabled, netscaler.Enabled, 10)...))
	})
}

func TestServiceOnADisabledServerIsNoDrift(t *testing.T) {
	l := plainLab(t)
	on := with(service("s", "web1"), func(s *netscaler.Service) { s.State = netscaler.Enabled })
	l.sync(server("web1", "192.0.2.1"), on)
	off := with(server("web1", "192.0.2.1"), func(s *netscaler.Server) { s.State = netscaler.Disabled })
	assert.Equal(t, []string{"POST server?action=disable {name:web1}"}, l.sync(off, on))
}

func TestAutoscaleGroupKeepsWhatTheApplianceAdded(t *testing.T) {
	l := plainLab(t)
	pool := with(group("g", "dns"), func(g *netscaler.ServiceGroup) { g.Autoscale = netscaler.AutoscaleDNS })
	desired := objects{netscaler.Server{Name: "dns", Domain: "a.example.com"}, pool}
	l.sync(desired...)
	l.byHand("servicegroup_servicegroupmember_binding", `{"servicegroupname":"g","ip":"192.0.2.7","port":80}`)
	assert.Empty(t, l.sync(desired...))
}

func TestNewNameOnAnAddressIsAReplace(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.Allow = reconcile.Downtime
		l.sync(server("old", "192.0.2.1"), group("g", "old"))
		assert.Equal(t, []string{
			"DELETE servicegroup_servicegroupmember_binding/g?args=port:80,servername:old", "DELETE server/old",
			"POST server", "PUT servicegroup_servicegroupmember_binding",
		}, brief(l.sync(server("new", "192.0.2.1"), group("g", "new"))))

		assert.Equal(t, []string{"DELETE servicegroup/g", "POST service"}, brief(l.sync(server("new", "192.0.2.1"), service("g", "new"))))
	})
}

func TestTextStaysText(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		const name = "a b#c.d:e@f=g-h"
		for _, comment := range []string{"say \"hi\", <b>&\nnext \\ line é", "[trueup:1:server:x:mallory]", ""} {
			host := with(server(name, "192.0.2.1"), func(s *netscaler.Server) { s.Comment = &comment })
			l.sync(host, group(name, name), netscaler.LBMonitor{Name: name, Type: "PING"})
			got, err := l.adc.Servers.Get(t.Context(), host)
			require.NoError(t, err)
			assert.Equal(t, either(comment == "", nil, &comment), got.Comment)
		}
		l.sync(group(name))
		assert.Equal(t, []string{"servicegroup/" + name}, l.having(""))
	})
}

func TestBadInputIsReportedAllAtOnce(t *testing.T) {
	l := plainLab(t)
	type policies = []netscaler.CSPolicyBinding
	bad := map[string]reconcile.Object{
		`server a/b: name: "a/b" must start`:                         server("a/b", "192.0.2.1"),
		"name: is longer than 127":                                   server(strings.Repeat("x", 128), "192.0.2.2"),
		"server none: ipaddress: is required":                        netscaler.Server{Name: "none"},
		`server typo: ipaddress: "192.0.2.300" is not an IP`:         server("typo", "192.0.2.300"),
		"server both: ipaddress: cannot be given with a domain":      netscaler.Server{Name: "both", IPAddress: "192.0.2.3", Domain: "a"},
		`server odd: state: "PAUSED" is neither`:                     netscaler.Server{Name: "odd", IPAddress: "192.0.2.4", State: "PAUSED"},
		"servicegroup bare: servicetype: is required":                netscaler.ServiceGroup{Name: "bare"},
		`servicegroup lost: members.server: refers to server "gone"`: group("lost", "gone"),
		"servicegroup heavy: members.weight: 101 is not from 1":      with(group("heavy", "typo"), func(g *netscaler.ServiceGroup) { g.Members[0].Weight = 101 }),
		"servicegroup portless: members.port: is required":           with(group("portless", "typo"), func(g *netscaler.ServiceGroup) { g.Members[0].Port = 0 }),
		"lbmonitor quick: interval: 1s must be longer":               netscaler.LBMonitor{Name: "quick", Type: "TCP", Interval: time.Second},
		"lbmonitor nanos: interval: 10ns is not a multiple":          netscaler.LBMonitor{Name: "nanos", Type: "TCP", Interval: 10},
		"lbmonitor tcp1: httprequest: does not apply":                netscaler.LBMonitor{Name: "tcp1", Type: "TCP", HTTPRequest: "GET /"},
		`lbmonitor codes: respcode: "2xx" is neither`:                netscaler.LBMonitor{Name: "codes", Type: "HTTP", RespCode: []string{"2xx"}},
		"lbvserver noport: port: is required":                        netscaler.LBVServer{Name: "noport", ServiceType: "HTTP", IPv46: "198.51.100.1"},
		"lbvserver noaddress: ipv46: is required":                    netscaler.LBVServer{Name: "noaddress", ServiceType: "HTTP", Port: 80},
		"lbvserver brief: timeout: 1m30s is not a multiple":          netscaler.LBVServer{Name: "brief", ServiceType: "HTTP", Timeout: new(90 * time.Second)},
		"lbvserver plain: certificates: do not apply":                with(secure("plain", "c"), func(v *netscaler.LBVServer) { v.ServiceType = "HTTP" }),
		"lbvserver two: certificates: only one can be plain":         secure("two", "c", netscaler.CertificateBinding{Name: "d"}),
		"csaction aimless: targetlbvserver: exactly one":             netscaler.CSAction{Name: "aimless"},
		"csvserver tie: cspolicies.priority: 1 is given to both":     netscaler.CSVServer{Name: "tie", ServiceType: "HTTP", CSPolicies: policies{{Name: "p", Priority: 1}, {Name: "q", Priority: 1}}},
		"responderaction ok: responsestatuscode: must be from 300":   netscaler.ResponderAction{Name: "ok", Type: "redirect", Target: `"/"`, ResponseStatusCode: 200},
		"responderaction drop: name: is that of a built-in":          netscaler.ResponderAction{Name: "drop", Type: "noop"},
		"name: is reserved":                                          netscaler.CSPolicy{Name: "trueup_standin_1", Rule: "true"},
		"server twice: declared twice, differently":                  server("twice", "192.0.2.5"),
		"address 192.0.2.8 is also wanted":                           server("rival", "192.0.2.8"),
		"virtual server name same is also wanted":                    netscaler.CSVServer{Name: "same", ServiceType: "HTTP"},
		"is nil": nil,
	}
	desired := objects{server("twice", "192.0.2.6"), server("holder", "192.0.2.8"), balancer("same")}
	for _, object := range bad {
		desired = append(desired, object)
	}
	err := l.fail(desired...)
	require.ErrorIs(t, err, reconcile.ErrInvalid)
	for want := range bad {
		assert.ErrorContains(t, err, want)
	}
	assert.Empty(t, l.sim.Writes())
}
