package all_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/netscaler/network"
	"github.com/trueup/trueup/netscaler/responder"
	"github.com/trueup/trueup/netscaler/router"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

const gslbSite = `
- {kind: server, name: east, ipaddress: 192.0.2.1}
- {kind: server, name: west, ipaddress: 192.0.2.3}
- {kind: gslbsite, name: east, siteipaddress: 192.0.2.50, sitepassword: site-secret}
- {kind: gslbservice, name: east, servername: east, servicetype: HTTP, port: 80, sitename: east, monitors: [http]}
- {kind: gslbservicegroup, name: west, servicetype: HTTP, sitename: east, members: ["west:80"]}
- {kind: gslbvserver, name: world, servicetype: HTTP, gslbservices: [{name: east, weight: 2}], gslbservicegroups: [west], domains: [{name: www.example.com, ttl: 30}]}
`

const authenticationSite = `
- {kind: authenticationldapaction, name: staff, serverip: 192.0.2.60, ldapbase: "dc=example", ldapbinddnpassword: ldap-secret}
- {kind: authenticationradiusaction, name: token, serverip: 192.0.2.61, radkey: radius-secret}
- {kind: authenticationsamlaction, name: partner, samlredirecturl: "https://idp.example.com/"}
- {kind: authenticationpolicy, name: staff, rule: "true", action: staff}
- {kind: authenticationpolicy, name: token, rule: "true", action: token}
- {kind: authenticationpolicylabel, name: second, authenticationpolicies: [{name: token, priority: 1}]}
- {kind: authenticationvserver, name: login, servicetype: SSL, ssl: {tls1: false}, authenticationpolicies: [{name: staff, priority: 10, nextfactor: second}]}
- {kind: authenticationauthnprofile, name: login, authnvsname: login}
- {kind: lbvserver, name: intranet, servicetype: HTTP, authentication: true, authnprofile: login}
`

const profileSite = `
- {kind: sslcipher, name: strong, ciphers: [TLS1.3-AES256-GCM-SHA384, TLS1.2-AES256-GCM-SHA384]}
- {kind: sslprofile, name: modern, tls1: false, ciphers: [strong, SECURE], ecccurves: [P_256]}
- {kind: nstcpprofile, name: fast, sack: true}
- {kind: nshttpprofile, name: strict, dropinvalreqs: true}
- {kind: netprofile, name: out, srcip: 192.0.2.70}
- {kind: lbmonitor, name: names, type: DNS, query: example.com, querytype: Address, netprofile: out}
- {kind: lbvserver, name: shop, servicetype: SSL, tcpprofilename: fast, httpprofilename: strict, netprofile: out, ssl: {sslprofile: modern}}
`

const rewriteSite = `
- {kind: policypatset, name: paths, patterns: [/a, /b]}
- {kind: policystringmap, name: moved, patterns: [{key: /a, value: /b}]}
- {kind: policyexpression, name: is_old, value: 'HTTP.REQ.URL.STARTSWITH_ANY("paths")'}
- {kind: rewriteaction, name: move, type: replace, target: HTTP.REQ.URL, stringbuilderexpr: 'HTTP.REQ.URL.MAP_STRING("moved")'}
- {kind: rewritepolicy, name: move, rule: is_old, action: move}
- {kind: rewritepolicy, name: pass, rule: "true", action: NOREWRITE}
- {kind: rewritepolicy, name: last, rule: "true", action: NOREWRITE}
- {kind: rewritepolicylabel, name: moves, transform: http_req, rewritepolicies: [{name: move, priority: 1}]}
- {kind: rewriteglobal_rewritepolicy_binding, name: last, priority: 9, type: REQ_DEFAULT}
- {kind: lbvserver, name: shop, servicetype: HTTP, rewritepolicies: [{name: pass, priority: 10, invoke: true, labeltype: policylabel, labelname: moves}]}
`

const labelSite = `
- {kind: responderpolicy, name: deny, rule: "true", action: DROP}
- {kind: responderpolicy, name: last, rule: "false", action: DROP}
- {kind: responderpolicylabel, name: checks, responderpolicies: [{name: deny, priority: 1}]}
- {kind: responderglobal_responderpolicy_binding, name: last, priority: 1}
- {kind: cspolicylabel, name: routes, cspolicylabeltype: HTTP}
`

const fileSite = `
- {kind: systemfile, name: probe.pl, filelocation: /nsconfig/monitors, filecontent: first-script}
- {kind: lbmonitor, name: probe, type: USER, scriptname: probe.pl}
`

const dnsSite = `
- {kind: dnssoarec, name: example.com, originserver: ns.example.com, contact: admin.example.com, serial: 1}
- {kind: dnsnsrec, name: example.com, nameserver: ns.example.com}
- {kind: dnsaddrec, name: www.example.com, ipaddress: 192.0.2.1}
- {kind: dnsaaaarec, name: www.example.com, ipv6address: "2001:DB8::0:1"}
- {kind: dnscnamerec, name: shop.example.com, canonicalname: www.example.com}
- {kind: dnsmxrec, name: example.com, mx: mail.example.com, pref: 10}
- {kind: dnssrvrec, name: _sip._tcp.example.com, target: www.example.com, priority: 0, weight: 5, port: 5060}
- {kind: dnsptrrec, name: 1.2.0.192.in-addr.arpa, domain: www.example.com}
- {kind: dnstxtrec, name: example.com, string: [hello]}
`

// scenarios takes each site through a change in place.
func scenarios(t *testing.T) (all []reconciletest.Scenario) {
	for name, site := range map[string][]string{
		"gslb":           {gslbSite, "weight: 2", "weight: 3", "ttl: 30", "ttl: 60", "monitors: [http]", "monitors: [tcp], state: DISABLED"},
		"authentication": {authenticationSite, "priority: 10", "priority: 20", "serverip: 192.0.2.60", "servername: ldap.example.com"},
		"profiles":       {profileSite, "[strong, SECURE]", "[SECURE, strong]", "sack: true", "sack: false", "[P_256]", "[P_384]"},
		"rewrite":        {rewriteSite, "[/a, /b]", "[/a, /c]", "value: /b", "value: /c", "priority: 10", "priority: 20"},
		"files":          {fileSite, "first-script", "second-script"},
		"labels":         {labelSite, "[{name: deny, priority: 1}]", "[{name: deny, priority: 2}]"},
		"dns":            {dnsSite, "192.0.2.1", "192.0.2.2", "pref: 10", "pref: 20", "weight: 5", "weight: 0", "hello", "goodbye"},
	} {
		steps := []reconciletest.Step{{Desired: parse(t, site[0])}, {Desired: parse(t, strings.NewReplacer(site[1:]...).Replace(site[0]))}}
		all = append(all, reconciletest.Scenario{Name: name, Steps: steps})
	}
	return all
}

func TestEveryCheckedKindIsInTheContract(t *testing.T) {
	played := map[string]bool{}
	for _, scenario := range scenarios(t) {
		for _, object := range scenario.Steps[0].Desired {
			played[object.ObjectID().Kind] = true
		}
	}
	for _, kind := range all.Kinds() {
		assert.Equal(t, kind.Checked == resource.Checked, played[kind.Object.ObjectID().Kind], kind.Object.ObjectID().Kind)
	}
}

// In one scenario each write meets a fault. With TRUEUP_LONG=1 that holds for all, on every appliance.
func TestContract(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for name, behavior := range netscalertest.Behaviors() {
		for _, scenario := range scenarios(t) {
			faults, long := reconciletest.EveryWrite, os.Getenv("TRUEUP_LONG") != ""
			if !long && name != "likeliest" {
				continue
			} else if !long && scenario.Name != "rewrite" {
				faults = reconciletest.NoFaults
			}
			kinds := slices.DeleteFunc(all.Kinds(), func(kind netscaler.Kind) bool {
				return !slices.ContainsFunc(scenario.Steps[0].Desired, func(o reconcile.Object) bool { return o.ObjectID().Kind == kind.Object.ObjectID().Kind })
			})
			t.Run(name+"/"+scenario.Name, func(t *testing.T) {
				require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
					Start:     func() (reconciletest.Device, error) { return device(behavior, kinds) },
					Scenarios: []reconciletest.Scenario{scenario}, Faults: faults, Secrets: []string{netscalertest.DefaultPassword},
					Follows: []string{"authenticationldapaction.serverip"}, // a servername takes its place
				}))
			})
		}
	}
}

// These follow the reference alone, and each is written by calls of its own.
func TestContractOfImportsAndRouting(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second")
	}
	const site = `
- {kind: responderhtmlpage, name: sorry, src: "https://example.com/sorry.html"}
- {kind: accesslist, name: vips, rules: [%s]}
- {kind: bgprouter, name: 64500, neighbor: [%s]}
- {kind: rnat6, name: out, network: "2001:db8::/64"%s}
`
	const allow, deny = "{action: permit, address: any}", "{action: deny, address: 198.51.100.7}"
	a := parse(t, fmt.Sprintf(site, deny+","+allow, "{address: 192.0.2.1, remoteas: 1}", ""))
	b := parse(t, fmt.Sprintf(site, allow+","+deny, "{address: 192.0.2.1, remoteas: 1, updatesource: vlan1, md5password: peer-secret}, {address: 192.0.2.2, remoteas: 2}", ", redirectport: 81"))
	faults := reconciletest.NoFaults
	if os.Getenv("TRUEUP_LONG") != "" {
		faults = reconciletest.EveryWrite
	}
	kinds := slices.Concat(responder.Kinds(), router.Kinds(), []netscaler.Kind{{Object: network.RNAT6{}, DeletedBy: "clear"}})
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start:     func() (reconciletest.Device, error) { return device(netscalertest.Behavior{}, kinds) },
		Scenarios: []reconciletest.Scenario{{Name: "own calls", Steps: []reconciletest.Step{{Desired: a}, {Desired: b}}}},
		Reversals: []reconciletest.Reversal{{Name: "own calls", A: a, B: b}}, Faults: faults,
	}))
}

func device(behavior netscalertest.Behavior, kinds []netscaler.Kind) (reconciletest.Device, error) {
	sim, err := netscalertest.Start(netscalertest.Options{Behavior: behavior})
	if err != nil {
		return reconciletest.Device{}, err
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := sim.Config()
			config.Kinds, config.Transport.HTTPClient, config.Transport.Logger, config.Transport.Retry.Attempts = kinds, wire.HTTPClient(), wire.Logger(), 3
			return netscaler.NewClient(config)
		},
		Snapshot: sim.Snapshot, Shuffle: sim.ShuffleReplies, Settle: sim.ExpireLogins, Close: sim.Close,
		Writes: func() int { return len(sim.Writes()) },
	}, nil
}
