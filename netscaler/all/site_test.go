package all_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/netscaler/appfw"
	"github.com/trueup/trueup/netscaler/dns"
	"github.com/trueup/trueup/netscaler/lsn"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/netscaler/network"
	"github.com/trueup/trueup/netscaler/system"
	"github.com/trueup/trueup/netscaler/vpn"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

const httpsSite = `
- {kind: sslprofile, name: modern, tls1: false, tls12: true, tls13: true}
- {kind: rewriteaction, name: proto, type: insert_http_header, target: X-Forwarded-Proto, stringbuilderexpr: '"https"'}
- {kind: rewritepolicy, name: proto, rule: "true", action: proto}
- {kind: lbvserver, name: shop, servicetype: SSL, ipv46: 198.51.100.10, port: 443, ssl: {sslprofile: modern},
   rewritepolicies: [{name: proto, priority: 100, bindpoint: REQUEST}]}
`

func (l *lab) apply(text string) []string {
	l.t.Helper()
	return l.sync(parse(l.t, text)...)
}

func (l *lab) refuse(text string) error {
	l.t.Helper()
	l.sim.ClearRequests()
	_, err := l.Sync(l.t.Context(), parse(l.t, text))
	require.Error(l.t, err)
	assert.Empty(l.t, l.sim.Writes())
	return err
}

func before(t *testing.T, writes []string, first, second string) {
	t.Helper()
	at := func(prefix string) int {
		return slices.IndexFunc(writes, func(write string) bool {
			return write == prefix || strings.HasPrefix(write, prefix+"?") || strings.HasPrefix(write, prefix+"/")
		})
	}
	assert.True(t, at(first) >= 0 && at(first) < at(second), "%s is not before %s in %q", first, second, writes)
}

func TestHTTPSSiteComesAndGoesInOrder(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	notes := l.plan(parse(t, httpsSite)...).Notes()
	require.Len(t, notes, 1)
	assert.Equal(t, reconcile.ID{Kind: "nsfeature", Key: "REWRITE"}, notes[0].ID)
	l.apply(httpsSite)
	assert.Contains(t, l.sim.Snapshot()["sslprofile/modern"], `"tls1":"DISABLED","tls13":"ENABLED"`)
	assert.Contains(t, l.sim.Snapshot()["sslvserver/shop"], `"sslprofile":"modern"`)

	l.connect() // it knows of the kinds only through the appliance
	writes := l.apply(`- {kind: server, name: rest, ipaddress: 192.0.2.1}`)
	before(t, writes, "DELETE lbvserver", "DELETE rewritepolicy")
	before(t, writes, "DELETE rewritepolicy", "DELETE rewriteaction")
	before(t, writes, "DELETE lbvserver", "DELETE sslprofile")
	assert.Equal(t, []string{"server/rest"}, slices.Collect(maps.Keys(l.sim.Snapshot())))

	l.apply(httpsSite)
	const bare = `- {kind: lbvserver, name: shop, servicetype: SSL, ipv46: 198.51.100.10, port: 443`
	assert.Empty(t, l.apply(bare+"}"), "what is left out is unmanaged, and what it uses is kept")
	writes = l.apply(bare + `, ssl: {sslprofile: ""}, rewritepolicies: []}`)
	before(t, writes, "DELETE lbvserver_rewritepolicy_binding", "DELETE rewritepolicy")
	before(t, writes, "POST sslvserver?action=unset", "DELETE sslprofile")
	assert.Len(t, l.sim.Snapshot(), 1)
}

func TestUnusedKindsCostNoRequests(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second")
	}
	desired := objects{}
	farm := netscaler.ServiceGroup{Name: "farm", ServiceType: "HTTP"}
	for i := range 500 {
		desired = append(desired, netscaler.Server{Name: fmt.Sprint("web", i), IPAddress: fmt.Sprintf("10.0.%d.%d", i/250, i%250+1)})
		farm.Members = append(farm.Members, netscaler.Member{Server: fmt.Sprint("web", i), Port: 80})
	}
	desired = append(desired, farm)
	l := newLab(t, netscalertest.Options{})
	l.sync(desired...)
	requests := func(kinds []netscaler.Kind) int {
		l.kinds = kinds
		l.connect()
		l.sim.ClearRequests()
		assert.True(t, l.plan(desired...).Empty())
		require.NoError(t, l.adc.Close())
		return len(l.sim.Requests())
	}
	alone, withAll := requests(nil), requests(all.Kinds())
	t.Logf("a plan for 500 servers makes %d requests, and %d with all %d more kinds", alone, withAll, len(all.Kinds()))
	assert.LessOrEqual(t, withAll, 17+5)
	assert.Equal(t, alone, requests(slices.Concat(vpn.Kinds(), lsn.Kinds(), appfw.Kinds(), dns.Kinds(), network.Kinds())))
}

func TestCiphersKeepTheirOrderAndNeverRunOut(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.sim.ShuffleReplies(1)
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"DEFAULT", "SECURE", "TLS1.2-AES256-GCM-SHA384", "TLS1.3-AES128-GCM-SHA256", "HIGH"}
	for range 12 {
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		ciphers := names[:1+random.IntN(len(names))]
		writes := l.apply(fmt.Sprintf(`- {kind: lbvserver, name: v, servicetype: SSL, ssl: {ciphers: [%s]}}`, strings.Join(ciphers, ", ")))
		v, err := l.adc.LBVServers.Get(t.Context(), netscaler.LBVServer{Name: "v"})
		require.NoError(t, err)
		var got []string
		for _, cipher := range v.SSL.Ciphers {
			got = append(got, cipher.Name)
		}
		require.Equal(t, ciphers, got)

		bound := len(got)
		for _, write := range slices.Backward(writes) {
			bound += strings.Count(write, "DELETE sslvserver") - strings.Count(write, "PUT sslvserver")
			assert.Positive(t, bound, "%q", writes)
		}
	}
}

func TestReplaceRestoresSSLSettings(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.Allow = reconcile.Downtime
	const front = `- {kind: lbvserver, name: v, servicetype: SSL, ipv46: 198.51.100.1, port: %d%s}`
	l.apply(fmt.Sprintf(front, 443, `, ssl: {tls1: false, ciphers: [SECURE, HIGH], ecccurves: [P_384]}`))
	l.byHand(http.MethodPut, "sslvserver", `{"vservername":"v","clientauth":"ENABLED","clientcert":"Mandatory"}`)
	settings := l.sim.Snapshot()["sslvserver/v"]
	for i, declared := range []string{`, ssl: {tls1: false}`, ""} {
		assert.Contains(t, l.apply(fmt.Sprintf(front, 8443+i, declared)), "DELETE lbvserver/v")
		assert.Equal(t, settings, l.sim.Snapshot()["sslvserver/v"])
	}
	l.apply(`- {kind: lbvserver, name: v, servicetype: HTTP}`)
	assert.ErrorContains(t, l.refuse(`- {kind: lbvserver, name: v, servicetype: HTTP, ssl: {tls1: false}}`), "ssl: does not apply to service type HTTP")
}

func TestReplaceNeedsPoliciesAndAuthenticationDeclared(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.Allow = reconcile.Downtime
	const site = `
- {kind: rewritepolicy, name: p, rule: "true", action: NOREWRITE}
- {kind: lbvserver, name: v, servicetype: %s}`
	const declared = `, authn401: true, rewritepolicies: [{name: p, priority: 1}]`
	l.apply(fmt.Sprintf(site, "HTTP"+declared))
	err := l.refuse(fmt.Sprintf(site, "SSL"))
	assert.ErrorContains(t, err, "rewritepolicy bindings")
	assert.ErrorContains(t, err, "settings authn401")
	l.apply(fmt.Sprintf(site, "SSL"+declared))
	assert.Contains(t, l.sim.Snapshot(), "lbvserver_rewritepolicy_binding/v/p/REQUEST")
}

func TestANameInAnExpressionOrdersTheWorkAndHoldsOffADelete(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const user = `
- {kind: responderpolicy, name: deny, rule: 'is_admin && HTTP.REQ.URL.MAP_STRING("moved").LENGTH.GT(0)', action: DROP}`
	writes := l.apply(user + `
- {kind: policyexpression, name: is_admin, value: 'HTTP.REQ.URL.STARTSWITH_ANY("paths") && HTTP.REQ.URL.REGEX_MATCH(re#"spare#)'}
- {kind: policystringmap, name: moved, patterns: [{key: /a, value: /b}]}
- {kind: policypatset, name: paths, patterns: [/admin, /Admin]}
- {kind: policypatset, name: spare}`)
	before(t, writes, "POST policypatset", "POST policyexpression")
	before(t, writes, "POST policyexpression", "POST responderpolicy")
	before(t, writes, "POST policystringmap", "POST responderpolicy")
	assert.Contains(t, l.sim.Snapshot(), "policypatset_pattern_binding/paths/Admin")

	l.connect()
	assert.Equal(t, []string{"DELETE policypatset/spare"}, l.apply(user))
	writes = l.apply(`- {kind: server, name: rest, ipaddress: 192.0.2.1}`)
	before(t, writes, "DELETE responderpolicy", "DELETE policyexpression")
	before(t, writes, "DELETE policyexpression", "DELETE policypatset")
}

func TestLabelsAreInvokedWithoutAPolicy(t *testing.T) {
	l := newLab(t, netscalertest.Options{Behavior: netscalertest.Behavior{RefuseRebind: true}})
	const site = `
- {kind: rewritepolicylabel, name: a, transform: http_req}
- {kind: rewritepolicylabel, name: b, transform: http_req}
- {kind: lbvserver, name: v, servicetype: HTTP, rewritepolicies: [
    {name: NOPOLICY-REWRITE, priority: %d, invoke: true, labeltype: policylabel, labelname: a, gotopriorityexpression: %s},
    {name: NOPOLICY-REWRITE, priority: %d, invoke: true, labeltype: policylabel, labelname: b}]}`
	l.apply(fmt.Sprintf(site, 1, "END", 2))
	l.apply(fmt.Sprintf(site, 1, "NEXT", 5))
	l.apply(fmt.Sprintf(site, 5, "NEXT", 1))
	assert.Contains(t, l.sim.Snapshot()["lbvserver_rewritepolicy_binding/v/NOPOLICY-REWRITE/REQUEST/5"], `"labelname":"a"`)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestOwnersShareAGlobalBindPoint(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const global = `
- {kind: rewritepolicy, name: %s, rule: "true", action: NOREWRITE}
- {kind: rewriteglobal_rewritepolicy_binding, policyname: %[1]s, priority: %d, type: RES_DEFAULT}`
	l.apply(fmt.Sprintf(global, "ours", 10))
	l.Owner = "blog"
	assert.ErrorContains(t, l.refuse(fmt.Sprintf(global, "theirs", 10)), "priority 10")
	l.apply(fmt.Sprintf(global, "theirs", 20))
	l.destroy()
	assert.Contains(t, l.sim.Snapshot(), "rewriteglobal_rewritepolicy_binding/ours/RES_DEFAULT")
	assert.NotContains(t, l.sim.Snapshot(), "rewritepolicy/theirs")
}

func TestKeysOfSeveralParts(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const first = `
- {kind: dnsaddrec, hostname: WWW.example.com., ipaddress: 192.0.2.1, ttl: 60}
- {kind: dnstxtrec, name: example.com, string: ["v=spf1 a, b:c -all"]}`
	l.apply(first + `
- {kind: dnsaddrec, name: www.example.com, ipaddress: 192.0.2.2}
- {kind: dnstxtrec, name: example.com, string: [other]}
- {kind: route, network: 10.1.0.0, netmask: 255.255.0.0, gateway: 192.0.2.254}`)
	assert.ErrorContains(t, l.refuse(first), "route 10.1.0.0/192.0.2.254/255.255.0.0")
	l.Allow = reconcile.Downtime
	writes := l.apply(first)
	assert.Len(t, writes, 3)
	assert.Contains(t, writes, "DELETE dnsaddrec/www.example.com?args=ipaddress:192.0.2.2")
	assert.Contains(t, l.sim.Snapshot()["dnsaddrec/www.example.com/192.0.2.1"], `"ttl":"60"`)

	_, err := manifest.Decoder{Targets: []reconcile.Target{schema()}}.DecodeObject([]byte(`{kind: servicegroup, name: a, servicegroupname: b}`))
	assert.ErrorContains(t, err, "is given twice")
}

func TestSettingsAreChangedAndNeverDeleted(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	assert.Equal(t, []string{"PUT lbparameter"}, l.apply(`- {kind: lbparameter, httponlycookieflag: false}`))
	assert.Empty(t, l.apply(`- {kind: lbparameter, preferdirectroute: true}`), "a default is no difference")
	l.destroy()
	assert.Equal(t, map[string]string{"lbparameter": `{"httponlycookieflag":"DISABLED"}`}, l.sim.Snapshot())

	_, err := l.Sync(t.Context(), parse(t, `- {kind: interface, id: 9/9, mtu: 9000}`))
	assert.ErrorContains(t, err, "has no such interface")
}

func TestAnObjectThatNeedsAFile(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const site = `
- {kind: lbmonitor, name: probe, type: USER, scriptname: my probe.pl}
- {kind: systemfile, name: my probe.pl, filelocation: /nsconfig/monitors/, filecontent: %s}`
	before(t, l.apply(fmt.Sprintf(site, "first")), "POST systemfile", "POST lbmonitor")
	assert.NotContains(t, l.plan(parse(t, fmt.Sprintf(site, "second"))...).String(), "second", "a file may be a key")
	assert.Len(t, l.apply(fmt.Sprintf(site, "second")), 2)
	l.connect()
	before(t, l.apply(`- {kind: server, name: rest, ipaddress: 192.0.2.1}`), "DELETE lbmonitor", "DELETE systemfile")
	assert.Len(t, l.sim.Snapshot(), 1)
}

func TestOwnAccessIsNeverCut(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.Allow = reconcile.Downtime | reconcile.TakeOver | reconcile.DataLoss
	l.byHand(http.MethodPost, "nsip", `{"ipaddress":"127.0.0.1","netmask":"255.0.0.0","mgmtaccess":"ENABLED"}`) // the simulator's address
	l.byHand(http.MethodPost, "systemgroup", `{"groupname":"admins"}`)
	for _, object := range []string{
		`{kind: nsip, name: 192.0.2.2, lifecycle: {absent: true}}`, `{kind: nsip, name: 192.0.2.2, netmask: 255.255.255.0, gui: DISABLED}`,
		`{kind: nsip, name: 127.0.0.1, netmask: 255.0.0.0, mgmtaccess: false}`, `{kind: nsip, name: 127.0.0.1, netmask: 255.0.0.0, type: VIP}`,
		`{kind: nsconfig, ipaddress: 192.0.2.9}`, `{kind: systemuser, name: NSROOT, lifecycle: {absent: true}}`,
		`{kind: systemuser, name: nsroot, password: another-one, lifecycle: {resend: password}}`, `{kind: systemgroup, name: admins, systemusers: []}`,
	} {
		if strings.Contains(object, "systemgroup") {
			l.byHand(http.MethodPut, "systemgroup_systemuser_binding", `{"groupname":"admins","username":"nsroot"}`)
		}
		err := l.refuse("- {kind: server, name: rest, ipaddress: 192.0.2.1}\n- " + object)
		require.ErrorIs(t, err, reconcile.ErrBlocked, object)
		assert.ErrorContains(t, err, "could no longer reach the appliance", object)
	}
	err := reconcile.NewCollection[system.User](l.adc).Delete(t.Context(), system.User{Name: "nsroot"})
	require.ErrorIs(t, err, netscaler.ErrOwnAccess)

	l.apply(`
- {kind: nsip, name: 192.0.2.2, netmask: 255.255.255.0}
- {kind: nsip, name: 192.0.2.30, netmask: 255.255.255.0}
- {kind: systemuser, name: other, password: some-secret}`)
	l.Allow = 0
	assert.ErrorContains(t, l.refuse(`- {kind: server, name: rest, ipaddress: 192.0.2.1}`), "downtime")
}

func TestExportTakesTheSiteAndLeavesTheAppliance(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.apply(httpsSite + gslbSite + authenticationSite + `
- {kind: route, network: 10.1.0.0, netmask: 255.255.0.0, gateway: 192.0.2.254}`)
	l.byHand(http.MethodPost, "lbvserver", `{"name":"range","servicetype":"HTTP","ippattern":"10.0.0.0","ipmask":"255.0.0.0","port":80}`)
	export := func(l *lab, kinds ...string) string {
		exported, err := l.Export(t.Context(), reconcile.ExportOptions{Kinds: kinds})
		require.NoError(t, err)
		var text strings.Builder
		omitted, err := manifest.Export(&text, l.adc, "shop", exported)
		require.NoError(t, err)
		require.Empty(t, omitted)
		_, list, _ := strings.Cut(text.String(), "objects:\n")
		return regexp.MustCompile(`(?m)^owner:.*\n`).ReplaceAllString(list, "")
	}
	text := export(l)
	assert.NotRegexp(t, "kind: (route|nsip|systemuser|lbparameter|nstcpprofile|sslcipher|policystringmap)\n|-secret", text)
	assert.Contains(t, export(l, "route"), "gateway: 192.0.2.254")

	elsewhere := newLab(t, netscalertest.Options{})
	elsewhere.apply(strings.Replace(text, "kind: authenticationradiusaction\n", "kind: authenticationradiusaction\n    radkey: radius-secret\n", 1))
	assert.Equal(t, text, export(elsewhere))
}

func TestAKindThatCannotBeReadFailsOnlyARunThatDeclaresIt(t *testing.T) {
	for _, code := range []int{356, 1232, 2138, 257} { // not licensed, unknown to the release, not authorized, not permitted
		l := newLab(t, netscalertest.Options{})
		l.sim.Inject(simulator.Fault{
			Match: simulator.Matching(http.MethodGet, "/gslb"), Times: -1, Status: 599,
			Body: fmt.Sprintf(`{"errorcode":%d,"message":"No","severity":"ERROR"}`, code),
		})
		l.apply(`- {kind: server, name: old, ipaddress: 192.0.2.1}`)
		assert.Contains(t, l.apply(`- {kind: server, name: new, ipaddress: 192.0.2.2}`), "DELETE server/old")
		_, err := l.Export(t.Context(), reconcile.ExportOptions{})
		require.NoError(t, err)
		assert.ErrorContains(t, l.refuse(`- {kind: gslbsite, name: east, siteipaddress: 192.0.2.50}`), "gslbsite")
	}
}

func TestAKindThatCannotBeReadHoldsOffWhatTheApplianceWouldDeleteInUse(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.apply(`- {kind: lbvserver, name: old, servicetype: HTTP}`)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet, "/lbgroup"), Times: -1, Status: 599, Body: `{"errorcode":2138,"message":"No"}`})
	plan := l.plan(parse(t, somethingElse)...)
	assert.Equal(t, []reconcile.ID{{Kind: "lbvserver", Key: "old"}}, plan.Kept())
	assert.Contains(t, plan.String(), "lbgroup (forbidden)")

	l.sim.ClearFaults()
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet, "/lbgroup"), Times: -1, Status: 599, Body: `{"errorcode":1232,"message":"No"}`})
	assert.Contains(t, l.apply(somethingElse), "DELETE lbvserver/old", "a release that lacks the kind has none of it")
}

// Most are for the policy labels and bind points that could invoke the virtual server.
func TestRequestsToDeleteASmallSite(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.apply(`
- {kind: server, name: web, ipaddress: 192.0.2.1}
- {kind: lbmonitor, name: up, type: HTTP}
- {kind: servicegroup, name: g, servicetype: HTTP, members: ["web:80"], monitors: [up]}
- {kind: lbvserver, name: v, servicetype: HTTP, servicegroups: [g]}`)
	l.sim.ClearRequests()
	l.destroy()
	t.Log(len(l.sim.Requests()), "requests")
	assert.LessOrEqual(t, len(l.sim.Requests()), 160)
}
