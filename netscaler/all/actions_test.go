package all_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

const (
	somethingElse = "- {kind: server, name: rest, ipaddress: 192.0.2.1}\n"
	accessRules   = `
- {kind: nsacl, name: admins, aclaction: ALLOW, priority: 10}
- {kind: nsacl, name: others, aclaction: DENY, priority: %d}
`
)

func TestAccessListsArePutInForceTogether(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.Allow = reconcile.Downtime
	const apply = "POST nsacls?action=apply"
	assert.Equal(t, []string{"POST nsacl", apply}, l.apply(fmt.Sprintf(accessRules, 20)))
	assert.Equal(t, []string{"PUT nsacl", apply}, l.apply(fmt.Sprintf(accessRules, 30)))
	assert.NotContains(t, l.sim.Snapshot(), "unapplied/nsacl")
	assert.True(t, l.sim.Saved())

	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "/nsacls"), Status: 599, Body: `{"errorcode":257,"message":"No"}`})
	_, err := l.Sync(t.Context(), parse(t, fmt.Sprintf(accessRules, 40)))
	require.ErrorContains(t, err, "staged and not in force")
	l.connect()
	assert.Equal(t, []string{apply}, l.apply(fmt.Sprintf(accessRules, 40)), "the next run finds what is owed")

	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "/server"), Status: 599, Body: `{"errorcode":257,"message":"No"}`})
	_, err = l.Sync(t.Context(), parse(t, fmt.Sprintf(accessRules, 50)+somethingElse))
	require.ErrorContains(t, err, "since the run did not finish")
	assert.Contains(t, l.sim.Snapshot(), "unapplied/nsacl")
	assert.Contains(t, l.apply(fmt.Sprintf(accessRules, 50)), apply)

	l.byHand(http.MethodPost, "nsacl", `{"aclname":"draft","aclaction":"DENY"}`)
	assert.ErrorContains(t, l.refuse(somethingElse), "nsacl draft: it is staged")
	l.Allow |= reconcile.TakeOver
	assert.Contains(t, l.apply(somethingElse), apply)
	assert.NotContains(t, l.sim.Snapshot(), "unapplied/nsacl")
}

func TestAPageIsImportedFromAFileAndAgainOnRequest(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const site = `
- {kind: responderaction, name: sorry, type: respondwithhtmlpage, htmlpage: sorry}
- {kind: responderhtmlpage, name: sorry, src: "local:sorry.html"%s}
- {kind: systemfile, name: sorry.html, filelocation: /var/tmp, filecontent: "<p>Back soon"}
`
	const load = "POST responderhtmlpage?action=Import"
	assert.Equal(t, []string{"POST systemfile", load, "POST responderaction"}, l.apply(fmt.Sprintf(site, "")))

	l.sim.ClearRequests()
	_, err := l.Sync(t.Context(), parse(t, fmt.Sprintf(site, ", lifecycle: {resend: [src]}")))
	require.NoError(t, err)
	assert.Contains(t, l.sim.Writes()[0].Body, `"overwrite":true`)
	assert.Contains(t, l.sim.Writes()[1].String(), "responderhtmlpage?action=update")

	l.connect()
	before(t, l.apply(somethingElse), "DELETE responderaction", "DELETE responderhtmlpage")
	err = l.refuse(`- {kind: responderhtmlpage, name: p, src: "https://me:hunter2@example.com/p"}`)
	require.ErrorContains(t, err, "src: holds a password")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestModesAreSwitchedOneByOne(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	assert.Equal(t, []string{"POST nsmode?action=enable", "POST nsmode?action=disable"}, l.apply(`- {kind: nsmode, mbf: true, edge: false, fr: true}`))
	assert.JSONEq(t, `{"edge":false,"mbf":true}`, l.sim.Snapshot()["nsmode"])
}

func TestATrapsUserComesAfterItAndLeavesBeforeIt(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	l.Allow = reconcile.Downtime
	before(t, l.apply(`
- {kind: snmptrap_snmpuser_binding, name: watcher, trapclass: generic, trapdestination: 192.0.2.9, securitylevel: authNoPriv}
- {kind: snmptrap, name: generic, trapdestination: 192.0.2.9, version: V3}
- {kind: snmpuser, name: watcher, group: watchers}`), "POST snmptrap", "PUT snmptrap_snmpuser_binding")
	before(t, l.apply(somethingElse), "DELETE snmptrap_snmpuser_binding/generic", "DELETE snmptrap/generic")
	assert.NotContains(t, fmt.Sprint(l.sim.Snapshot()), "snmp")
}

func TestWhatErasesKeysOrABackupNeedsDataLoss(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const module = `- {kind: sslfips, hsmlabel: prod, inithsm: Level-2, sopassword: new-secret, oldsopassword: old-secret, userpassword: user-secret}`
	require.ErrorContains(t, l.refuse(module), "erases every FIPS key")
	assert.Equal(t, []string{"POST systembackup?action=create"}, l.apply(`- {kind: systembackup, name: weekly, level: full}`))
	require.Equal(t, reconcile.DataLoss, l.plan(parse(t, somethingElse)...).Blockers()[0].Permission)
	l.Allow = reconcile.DataLoss
	assert.ElementsMatch(t, []string{"PUT sslfips", "DELETE systembackup/weekly"}, l.apply(module))
}

func TestRoutingDocumentsChangeEntryByEntry(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const site = `
- {kind: bgprouter, localas: 4200000000, neighbor: [{address: 192.0.2.1, remoteas: 64501}, %s]}
- {kind: routemap, name: out, rules: [{sequence: 10, action: permit, matchipaddress: vips}]}
- {kind: accesslist, name: vips, rules: [%s]}
`
	const allow, deny = "{action: permit, address: 198.51.100.0, wildcard: 0.0.0.255}", "{action: deny, address: 198.51.100.7}"
	const filtered = "{address: 192.0.2.2, remoteas: 64502, updatesource: vlan10, afparams: [{addressfamily: ipv4, routemap: [{direction: out, name: out}]}]}"
	assert.Equal(t, []string{"POST routerDynamicRouting/accessList", "POST routerDynamicRouting/routeMap", "POST routerDynamicRouting/bgpRouter"},
		l.apply(fmt.Sprintf(site, filtered, allow+","+deny)))

	l.apply(fmt.Sprintf(site, `{address: 192.0.2.2, remoteas: 64502, updatesource: "", afparams: [{addressfamily: ipv4, routemap: []}]}`, deny+","+allow))
	assert.JSONEq(t, `{"localAS":4200000000,"neighbor":[{"address":"192.0.2.1","remoteAS":64501},
		{"address":"192.0.2.2","remoteAS":64502,"afParams":[{"addressFamily":"ipv4"}]}]}`, l.sim.Snapshot()["bgprouter/4200000000"])
	assert.Regexp(t, "deny.*permit", l.sim.Snapshot()["accesslist/vips"])
	assert.NotContains(t, fmt.Sprint(l.sim.Writes()), "192.0.2.1", "a peer that does not change is left alone")

	l.apply(fmt.Sprintf(site, "{address: 192.0.2.3, remoteas: 64503}", allow))
	assert.NotContains(t, l.sim.Snapshot()["bgprouter/4200000000"], "192.0.2.2")
	l.Allow = reconcile.Downtime
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestListenPoliciesShareAPortAtDifferentPriorities(t *testing.T) {
	l := newLab(t, netscalertest.Options{})
	const site = `
- {kind: lbvserver, name: a, servicetype: HTTP, ipv46: 198.51.100.1, port: 80, listenpolicy: CLIENT.VLAN.ID.EQ(1), listenpriority: 1}
- {kind: lbvserver, name: b, servicetype: HTTP, ipv46: 198.51.100.1, port: 80, listenpolicy: CLIENT.VLAN.ID.EQ(2), listenpriority: %d}`
	require.ErrorContains(t, l.refuse(fmt.Sprintf(site, 1)), "at listenpriority 1")
	l.apply(fmt.Sprintf(site, 2))
}
