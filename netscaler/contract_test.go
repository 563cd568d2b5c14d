package netscaler_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

type (
	scenario = reconciletest.Scenario
	step     = reconciletest.Step
)

func contractDevice(behavior netscalertest.Behavior, bulk bool) (reconciletest.Device, error) {
	sim, err := netscalertest.Start(netscalertest.Options{Behavior: behavior, DisabledFeatures: []string{"RESPONDER"}})
	if err != nil {
		return reconciletest.Device{}, err
	}
	do := func(method, resource, fields string) error {
		if status, reply := sim.Do(method, resource, fmt.Sprintf(`{%q:{%s}}`, resource, fields)); status >= 300 {
			return errors.New(reply)
		}
		return nil
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := sim.Config()
			config.Transport.HTTPClient, config.Transport.Logger, config.DisableBulk = wire.HTTPClient(), wire.Logger(), !bulk
			config.Transport.Retry.Attempts = 3
			return netscaler.NewClient(config)
		},
		Snapshot: sim.Snapshot, Shuffle: sim.ShuffleReplies, Settle: sim.ExpireLogins, Close: sim.Close,
		Writes: func() int { return len(sim.Writes()) },
		Foreign: func() error {
			return errors.Join(
				do(http.MethodPost, "server", `"name":"theirs","ipaddress":"203.0.113.1"`),
				do(http.MethodPost, "lbmonitor", `"monitorname":"theirs","type":"PING"`),
				do(http.MethodPost, "lbvserver", `"name":"theirs","servicetype":"HTTP"`),
			)
		},
		Tamper: func(id reconcile.ID) (string, error) {
			switch id.Kind {
			case "lbvserver", "csvserver":
				return `"authnprofile":"by-hand"`, do(http.MethodPut, id.Kind, fmt.Sprintf(`"name":%q,"authnprofile":"by-hand"`, id.Key))
			case "servicegroup":
				return `"pathmonitor":"YES"`, do(http.MethodPut, id.Kind, fmt.Sprintf(`"servicegroupname":%q,"pathmonitor":"YES"`, id.Key))
			}
			return "", nil
		},
	}, nil
}

func ids(all ...reconcile.Object) (list []reconcile.ID) {
	for _, object := range all {
		list = append(list, object.ObjectID())
	}
	return list
}

func balancingScenarios() []scenario {
	web1, web2 := server("web1", "192.0.2.1"), server("web2", "192.0.2.2")
	byName := netscaler.Server{Name: "web1", Domain: "web1.example.com"}
	tcp := netscaler.LBMonitor{Name: "m", Type: "TCP", Password: "monitor-secret"}
	web := netscaler.LBMonitor{Name: "m", Type: "HTTP", Interval: time.Minute, RespCode: []string{"200", "301-302"}}
	watched := with(group("g", "web1", "web2"), func(g *netscaler.ServiceGroup) { g.Monitors = []netscaler.MonitorBinding{{Name: "m"}} })
	tuned := with(watched, func(g *netscaler.ServiceGroup) {
		g.MaxClient, g.Comment = new(100), new("ours")
		g.Members = []netscaler.Member{{Server: "web1", Port: 80, Weight: 5}, {Server: "web2", Port: 80, State: netscaler.Disabled, Graceful: true}}
	})
	front := with(balancer("v"), func(v *netscaler.LBVServer) {
		v.IPv46, v.Port, v.PersistenceType, v.Timeout = "198.51.100.10", 80, "COOKIEINSERT", new(time.Duration(0))
		v.Services = []netscaler.ServiceBinding{{Name: "s"}}
	})
	moved := with(front, func(v *netscaler.LBVServer) { v.IPv46, v.BackupVServer = "198.51.100.11", "theirs" })
	return []scenario{
		{Name: "groups and monitors", Steps: []step{
			{Desired: objects{web1, web2, tcp, watched}},
			{Desired: objects{web1, web2, tcp, tuned}},
			{Desired: objects{web1, web2, web, tuned}, Allow: reconcile.Downtime, Replaces: ids(web)},
			{Desired: objects{web1, group("g", "web1", "theirs")}},
		}},
		{Name: "services and virtual servers", Steps: []step{
			{Desired: objects{web1, service("s", "web1", "ping"), front}},
			{Desired: objects{web1, with(service("s", "web1"), func(s *netscaler.Service) { s.State = netscaler.Disabled }), moved}},
			{Desired: objects{byName, service("s", "web1"), moved}, Allow: reconcile.Downtime, Replaces: ids(byName, service("s", ""))},
		}},
	}
}

func policyScenarios() []scenario {
	action := netscaler.CSAction{Name: "a", TargetLBVServer: "one"}
	routes := func(order ...string) objects {
		front := netscaler.CSVServer{Name: "cs", ServiceType: "HTTP", LBVServer: "theirs"}
		desired := objects{balancer("one"), action}
		for i, name := range order {
			front.CSPolicies = append(front.CSPolicies, netscaler.CSPolicyBinding{Name: name, Priority: i + 1})
			desired = append(desired, netscaler.CSPolicy{Name: name, Rule: "true", Action: "a"})
		}
		return append(desired, front)
	}
	redirect := netscaler.ResponderAction{Name: "r", Type: "redirect", Target: `"/"`}
	page := netscaler.ResponderAction{Name: "r", Type: "respondwith", Target: `"gone"`}
	answer := netscaler.ResponderPolicy{Name: "p", Rule: "true", Action: "r"}
	answering := func(priority int, more ...reconcile.Object) objects {
		front := with(balancer("v"), func(v *netscaler.LBVServer) {
			v.ResponderPolicies = []netscaler.ResponderPolicyBinding{{Name: "p", Priority: priority}}
		})
		return append(more, front, answer, netscaler.Feature{Name: netscaler.FeatureResponder})
	}
	return []scenario{
		{Name: "content switching", Steps: []step{
			{Desired: routes("p", "q")},
			{Desired: routes("q", "p")},
			{Desired: routes("n", "p")},
		}},
		{Name: "responder", Leaves: []string{"nsfeature/"}, Steps: []step{
			{Desired: answering(10, redirect)},
			{Desired: answering(20, redirect)},
			{Desired: answering(20, page), Allow: reconcile.Downtime, Replaces: ids(page, answer)},
		}},
	}
}

func certificateScenarios() []scenario {
	ca := testcert.NewCA("ca")
	first, second, other := ca.Issue("shop.example.com"), ca.Issue("shop.example.com"), testcert.SelfSigned("other.example.com")
	issuer := netscaler.SSLCertKey{Name: "ca", Cert: ca.Cert}
	linked := func(pair testcert.Pair) netscaler.SSLCertKey {
		return with(certKey("shop", pair), func(c *netscaler.SSLCertKey) { c.LinkCertKeyName = "ca" })
	}
	return []scenario{{Name: "certificates", Steps: []step{
		{Desired: objects{issuer, linked(first), secure("v", "shop")}},
		{Desired: objects{issuer, linked(second), secure("v", "shop")}},
		{Desired: objects{certKey("other", other), secure("v", "other")}},
	}}}
}

// Of the six combinations, two meet a fault at each write: in one scenario each, or
// with TRUEUP_LONG=1 in all. With TRUEUP_EVERY_REQUEST=1, all meet one at each request.
func TestContract(t *testing.T) {
	scenarios := slices.Concat(balancingScenarios(), policyScenarios(), certificateScenarios())
	if testing.Short() {
		scenarios = scenarios[:1]
	}
	for name, behavior := range behaviors() {
		for _, bulk := range []bool{true, false} {
			sample := map[string]string{"likeliest true": "certificates", "strict false": "content switching"}[fmt.Sprint(name, " ", bulk)]
			if !long() && sample == "" && (name != "quirky" || !bulk) {
				continue
			}
			for _, s := range scenarios {
				faults := reconciletest.NoFaults
				if s.Name == sample || sample != "" && long() {
					faults = reconciletest.EveryWrite
				}
				t.Run(fmt.Sprintf("%s bulk=%t %s", name, bulk, s.Name), func(t *testing.T) {
					require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
						Start:     func() (reconciletest.Device, error) { return contractDevice(behavior, bulk) },
						Scenarios: []scenario{s},
						Faults:    faults,
						Secrets:   []string{netscalertest.DefaultPassword},
					}))
				})
			}
		}
	}
}

// holdToContract plays faults at each write if cut is true, and with TRUEUP_LONG=1 at each request.
func holdToContract(t *testing.T, cut bool, contract reconciletest.Contract) {
	t.Helper()
	contract.Start = func() (reconciletest.Device, error) { return contractDevice(netscalertest.Behavior{}, true) }
	if contract.Faults = reconciletest.EveryWrite; long() {
		contract.Faults = reconciletest.EveryRequest
	} else if testing.Short() || !cut {
		contract.Faults = reconciletest.NoFaults
	}
	require.NoError(t, reconciletest.TestTarget(t.Context(), contract))
}

func TestContractOfRenamesTransfersAndContributions(t *testing.T) {
	policy := func(name string) netscaler.CSPolicy { return netscaler.CSPolicy{Name: name, Rule: "true"} }
	joining := func(weight int) objects {
		return objects{server("w2", "192.0.2.2"), reconcile.Contribute(netscaler.ServiceGroup{Name: "g", Members: []netscaler.Member{{Server: "w2", Port: 80, Weight: weight}}})}
	}
	holdToContract(t, true, reconciletest.Contract{Scenarios: []scenario{
		{Name: "rename and transfer", Steps: []step{
			{Desired: objects{server("w", "192.0.2.1"), group("g", "w"), policy("p")}},
			{Desired: objects{reconcile.RenamedFrom(server("w1", "192.0.2.1"), "w"), group("g", "w1"), reconcile.RenamedFrom(policy("q"), "p")}},
			{TransferTo: "heir"},
		}},
	}})
	holdToContract(t, false, reconciletest.Contract{Scenarios: []scenario{
		{Name: "contribution", Steps: []step{
			{Desired: objects{group("g")}},
			{Owner: "team", Desired: joining(1)},
			{Owner: "team", Desired: joining(5)},
			{Owner: "team", Desired: objects{balancer("v")}},
		}},
	}})
}

func TestContractOfAReplacedGroupWithContributedMembers(t *testing.T) {
	secure := group("g")
	secure.ServiceType = "SSL"
	guest := netscaler.ServiceGroup{Name: "g", Members: []netscaler.Member{{Server: "w", Port: 80, Weight: 5}}}
	holdToContract(t, true, reconciletest.Contract{Scenarios: []scenario{{Name: "replace", Steps: []step{
		{Desired: objects{group("g")}},
		{Owner: "team", Desired: objects{server("w", "192.0.2.1"), reconcile.Contribute(guest)}},
		{Desired: objects{secure}, Allow: reconcile.Downtime, Replaces: []reconcile.ID{secure.ObjectID()}},
	}}}})
}

// drawSite gives a site in which each setting, list and extra object is there or not.
func drawSite(t *testing.T, r *rand.Rand) objects {
	some := func(choices string) string {
		return strings.Join(slices.DeleteFunc(strings.Split(choices, "; "), func(string) bool { return r.IntN(2) == 0 }), ", ")
	}
	lines := []string{
		"kind: server, name: w1, ipaddress: 192.0.2.1, " + some("comment: first; translationip: 10.0.0.1"),
		"kind: server, name: w2, ipaddress: 192.0.2.2, " + some("state: DISABLED"),
		"kind: lbmonitor, name: up, type: HTTP, " + some("interval: 1m; resptimeout: 3s; httprequest: GET /up; respcode: ['204']; secure: true; lrtm: true; destip: 192.0.2.9"),
		"kind: service, name: s, servername: w1, servicetype: HTTP, port: 81, " + some("state: DISABLED; svrtimeout: 10m; usip: true; monitors: [{name: up, weight: 2}]; hashid: 4"),
		"kind: servicegroup, name: g, servicetype: HTTP, members: [{server: w1, port: 80, " + some("weight: 5; state: DISABLED; order: 1; customserverid: a") + "}, " +
			some("{server: w2, port: 80}") + "], " + some("clttimeout: 1m; cip: true, cipheader: X-Client; healthmonitor: false; maxreq: 9; monitors: [{name: up, monstate: DISABLED}]"),
		"kind: responderaction, name: away, type: redirect, target: '\"/\"', " + some("responsestatuscode: 301; reasonphrase: Moved"),
		"kind: responderpolicy, name: away, rule: 'true', action: away, " + some("undefaction: DROP"),
		"kind: lbvserver, name: v, servicetype: SSL, ipv46: 198.51.100.1, port: 443, " + some(
			"servicegroups: [{name: g}]; services: [{name: s, weight: 3}]; lbmethod: URLHASH; backuplbmethod: LEASTPACKETS; persistencetype: SOURCEIP, timeout: 9m; "+
				"redirectfromport: 80; state: DISABLED; tcpprofilename: nstcp_default_tcp_lan; somethod: CONNECTION, sothreshold: 10; "+
				"responderpolicies: [{name: away, priority: 5, "+some("gotopriorityexpression: NEXT")+"}]; ssl: {"+some("tls1: false; snienable: true; ciphers: [SECURE, HIGH]")+"}"),
	}
	if r.IntN(2) == 0 {
		lines = append(lines, "kind: csvserver, name: cs, servicetype: HTTP, "+some("lbvserver: v; casesensitive: false; stateupdate: ENABLED"))
	}
	return parse(t, "- {"+strings.Join(lines, "}\n- {")+"}")
}

func TestRandomChangesAreReversed(t *testing.T) {
	count := 4
	if long() {
		count = 20
	} else if testing.Short() {
		count = 1
	}
	var reversals []reconciletest.Reversal
	for seed := range uint64(count) {
		r := rand.New(rand.NewPCG(seed, 18))
		reversals = append(reversals, reconciletest.Reversal{Name: fmt.Sprint("seed ", seed), A: drawSite(t, r), B: drawSite(t, r), Cut: seed == 0 && long()})
	}
	holdToContract(t, false, reconciletest.Contract{Reversals: reversals})
}
