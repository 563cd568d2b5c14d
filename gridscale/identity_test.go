package gridscale_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
)

const handMadeDisk = `{"name":"data","capacity":10,"labels":["theirs"]}`

func TestRenamedObjectIsRenamedBack(t *testing.T) {
	p := likeliest(t)
	p.sync(disk("data"))
	p.byHand(http.MethodPatch, "storages/"+p.uuid("storage", "data"), `{"name":"oops"}`)
	p.byHand(http.MethodPost, "storages", handMadeDisk)
	assert.Equal(t, []string{`PATCH storages/data {"name":"data"}`}, p.sync(disk("data")))
}

func TestOnlyASoleMatchIsAdopted(t *testing.T) {
	p, data := likeliest(t), disk("data")
	first, second := p.byHand(http.MethodPost, "storages", handMadeDisk), p.byHand(http.MethodPost, "storages", handMadeDisk)
	blockers := p.plan(data).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, first)
	assert.Contains(t, blockers[0].Reason, second)

	data.UUID = second
	assert.Equal(t, []string{`PATCH storages/data {"labels":["theirs",MARK]}`}, p.sync(data))
	assert.Contains(t, p.Writes()[0].Path, second)
	assert.Empty(t, p.sync(disk("data")), "the mark now tells the two apart")
}

func TestObjectOnItsWayOutIsNotAdopted(t *testing.T) {
	p := likeliest(t)
	require.NoError(t, p.SetStatus(p.byHand(http.MethodPost, "storages", handMadeDisk), "to-be-deleted"))
	assert.Equal(t, []string{`POST storages {"capacity":10,"labels":[MARK],"name":"data"}`}, p.sync(disk("data")))
}

func TestAnyTextCanBeAKey(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		const name = `Grüße/../"a", b?c=#1 [trueup:1]`
		server := web()
		server.Storages = storages{{Name: name}}
		p.sync(disk(name), server)
		p.byHand(http.MethodPatch, "storages/"+p.uuid("storage", name), `{"name":"oops"}`)
		assert.Len(t, p.sync(disk(name), server), 1)
	})
}

func TestOthersLabelsSurvive(t *testing.T) {
	p, data := likeliest(t), disk("data")
	data.Labels = map[string]bool{"old": true, "kept": true}
	p.sync(data)
	data.Labels = map[string]bool{"old": false, "new": true}
	plan := p.plan(data)
	_, err := p.client.Storages.Update(t.Context(), gridscale.Storage{Name: "data", Capacity: 10, Labels: map[string]bool{"late": true}})
	require.NoError(t, err)

	result, err := p.Apply(t.Context(), plan)
	require.NoError(t, err)
	observed, _ := reconcile.Observed[gridscale.Storage](result, data)
	assert.Equal(t, map[string]bool{"kept": true, "late": true, "new": true}, observed.Labels)
}

func TestWhatGridscaleRunsIsLeftAlone(t *testing.T) {
	p := likeliest(t)
	p.byHand(http.MethodPost, "servers", `{"name":"web","cores":1,"memory":1,"labels":["#gsk#cluster"]}`)
	p.Allow = anyRisk | reconcile.TakeOver
	for _, object := range (objects{web(), gridscale.Firewall{Name: "SSH only"}}) {
		_, err := p.try(object)
		require.ErrorIs(t, err, reconcile.ErrBlocked)
	}
	exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Empty(t, exported)

	p.sync(gridscale.IP{Name: "v4", Family: 4})
	require.NoError(t, p.SetDeleteBlock(p.uuid("ip", "v4"), true))
	assert.Contains(t, p.plan(disk("data")).String(), "used by gridscale (delete_block)")
}

func TestExportPlansAsAdoptions(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		post := func(path, format string, args ...any) string {
			return p.byHand(http.MethodPost, path, fmt.Sprintf(format, args...))
		}
		const rules = `{"rules-v4-in":[{"order":2,"action":"drop","protocol":"tcp","dst_port":22,"src_cidr":"192.0.2.1"}]}`
		post("sshkeys", `{"name":"twin","sshkey":%q}`, publicKey)
		post("sshkeys", `{"name":"twin","sshkey":%q}`, publicKey)
		root := post("storages", `{"name":"root","capacity":10,"labels":["x"],"template":{"template_uuid":%q,"password":"x","password_type":"plain"}}`, gridscaletest.TemplateUUID)
		local := post("storages", `{"name":"scratch","capacity":10,"storage_variant":"local"}`)
		post("storages/"+root+"/snapshot_schedules", `{"name":"daily","run_interval":1440,"keep_snapshots":1}`)
		lan, firewall := post("networks", `{"name":"lan","dhcp_active":true}`), post("firewalls", `{"name":"edge","rules":%s}`, rules)
		v4, front4, front6 := post("ips", `{"family":4}`), post("ips", `{"family":4}`), post("ips", `{"family":6}`)
		post("servers", `{"name":"custom","cores":1,"memory":1,"hardware_profile_config":{"machinetype":"q35_uefi"}}`)
		server := post("servers", `{"name":"web","cores":1,"memory":1,"user_data":%q}`, userData)
		post("servers/"+server+"/storages", `{"object_uuid":%q}`, root)
		post("servers/"+server+"/storages", `{"object_uuid":%q}`, local)
		post("servers/"+server+"/networks", `{"object_uuid":%q,"firewall":%s,"l3security":[]}`, lan, rules)
		post("servers/"+server+"/networks", `{"object_uuid":%q,"firewall_template_uuid":%q}`, gridscaletest.PublicNetworkUUID, firewall)
		post("servers/"+server+"/ips", `{"object_uuid":%q}`, v4)
		post("servers/"+server+"/isoimages", `{"object_uuid":%q}`, gridscaletest.ISOImageUUID)
		p.byHand(http.MethodPatch, "networks/"+lan+"/pinned_servers/"+server, `{"ip":"192.168.121.9"}`)
		p.byHand(http.MethodPatch, "servers/"+server+"/power", `{"power":true}`)
		post("loadbalancers", `{"name":"front","labels":[],"algorithm":"roundrobin","redirect_http_to_https":true,"listen_ipv4_uuid":%q,"listen_ipv6_uuid":%q,
			"forwarding_rules":[{"mode":"http","listen_port":80,"target_port":80,"letsencrypt_ssl":null}],
			"backend_servers":[{"host":"198.18.0.1","weight":1},{"host":"Example.com","weight":1}]}`, front4, front6)

		exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
		require.NoError(t, err)
		plan := p.plan(exported...)
		require.Empty(t, plan.Blockers(), "%s", plan)
		require.Len(t, plan.Changes(), 13)
		for _, change := range plan.Changes() {
			assert.Equal(t, reconcile.Adopt, change.Action, "%s", change)
		}
		for _, write := range p.sync(exported...) {
			assert.Regexp(t, `^PATCH \S+ {"labels":\[("x",)?MARK(,"x")?]}$`, write)
		}
	})
}

func TestExportCanBeCreatedElsewhere(t *testing.T) {
	from, to := likeliest(t), likeliest(t)
	from.sync(shop()...)
	exported, err := from.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	to.sync(exported...)
	again, err := to.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Equal(t, exported, again)
}

func TestObjectsWithOneKeyAreNamed(t *testing.T) {
	p := likeliest(t)
	p.sync(disk("data"))
	first := p.uuid("storage", "data")
	_, reply := p.Do(http.MethodGet, "/objects/storages/"+first, "")
	second := p.byHand(http.MethodPost, "storages", `{"name":"data","capacity":10,"labels":[`+markPattern.FindString(reply)+`]}`)

	var leftOut []string
	exported, err := p.Export(t.Context(), reconcile.ExportOptions{LeftOut: func(note reconcile.Note) { leftOut = append(leftOut, note.ID.Key) }})
	require.NoError(t, err)
	assert.Empty(t, exported)
	assert.ElementsMatch(t, []string{first, second}, leftOut)

	picked := disk("data")
	picked.UUID = first
	assert.Contains(t, p.plan(picked).String(), second, "the other one is still there")
}
