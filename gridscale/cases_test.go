package gridscale_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func fromTemplate(name string, template gridscale.StorageTemplate) gridscale.Storage {
	template.Password, template.PasswordType = password, gridscale.PasswordPlain
	return gridscale.Storage{Name: name, Capacity: 10, Template: &template}
}

func TestRenamedTemplateDisturbsNoStorage(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		const newName = "Ubuntu 20.04 (Focal)"
		old := gridscale.StorageTemplate{Name: gridscaletest.TemplateName}
		p.sync(fromTemplate("root", old))
		require.NoError(t, p.RenameTemplate(gridscaletest.TemplateUUID, newName))
		newUUID, err := p.ReissueTemplate(gridscaletest.TemplateUUID)
		require.NoError(t, err)

		for _, template := range []gridscale.StorageTemplate{old, {Name: newName}, {UUID: gridscaletest.TemplateUUID}, {UUID: newUUID}} {
			assert.Empty(t, p.sync(fromTemplate("root", template)))
		}
		_, err = p.Plan(t.Context(), objects{fromTemplate("root", old), fromTemplate("second", old)})
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		require.ErrorContains(t, err, `storage second: template.name: no template is named`)
		require.ErrorContains(t, err, newName)
		assert.NotContains(t, err.Error(), "storage root")
		assert.Len(t, p.sync(fromTemplate("root", old), fromTemplate("second", gridscale.StorageTemplate{Name: newName})), 1)
	})
}

func TestInterfaceOrder(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		on := func(first, second string) objects {
			server := web()
			server.Networks = nics{{Name: first}, {Name: second}}
			return objects{gridscale.Network{Name: "a"}, gridscale.Network{Name: "b"}, server}
		}
		p.sync(on("b", "a")...)
		for seed := range uint64(6) {
			p.ShuffleReplies(seed)
			assert.Empty(t, p.plan(on("b", "a")...).Changes())
		}
		assert.Equal(t, reconcile.Downtime, needs(p.plan(on("a", "b")...)))
		p.Allow = reconcile.Downtime
		assert.Equal(t, inOneCycle(
			`PATCH servers/web/networks/a {"ordering":1}`,
			`PATCH servers/web/networks/b {"ordering":2}`,
		), p.sync(on("a", "b")...))
	})
}

func TestResizeIsOneCycle(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server := web()
		p.sync(server)
		server.Cores, server.Memory = 1, 8
		writes, err := p.try(server)
		require.ErrorIs(t, err, reconcile.ErrBlocked)
		assert.Empty(t, writes)

		p.Allow = reconcile.Downtime
		assert.Equal(t, reconcile.Downtime, p.plan(server).Changes()[0].Risk)
		assert.Equal(t, inOneCycle(`PATCH servers/web {"cores":1,"memory":8}`), p.sync(server))
	})
}

func TestDiskAndAddressOutliveTheirServer(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server, kept := web(), objects{disk("root"), gridscale.IP{Name: "v4", Family: 4}}
		server.Storages, server.PublicIPs = storages{{Name: "root"}}, ips{{Name: "v4"}}
		p.sync(append(objects{server}, kept...)...)
		assert.Equal(t, reconcile.DataLoss, needs(p.plan(kept...)))
		p.Allow = reconcile.DataLoss
		assert.Equal(t, []string{shutDown, "DELETE servers/web"}, p.sync(kept...))
		assert.Len(t, p.Snapshot(), 2)
	})
}

func TestAlreadyOffIsSuccess(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		p.sync(web(), disk("data"))
		power := "/objects/servers/" + p.uuid("server", "web") + "/power"
		p.Before(simulator.Matching(http.MethodPatch, "/shutdown"), func() { p.Do(http.MethodPatch, power, `{"power":false}`) })
		p.Allow = reconcile.DataLoss
		assert.Equal(t, []string{shutDown, "DELETE servers/web"}, p.sync(disk("data")))
		assert.Equal(t, http.StatusBadRequest, p.Writes()[0].Status)
	})
}

func TestNextRuntimeIsNotSentAgain(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		first := time.Date(2020, 1, 2, 4, 0, 0, 0, time.FixedZone("", 3600))
		schedule := gridscale.SnapshotSchedule{Name: "hourly", Storage: "data", RunInterval: time.Hour, KeepSnapshots: 2, NextRuntime: first}
		assert.Contains(t, p.sync(disk("data"), schedule), `POST storages/data/snapshot_schedules `+
			`{"keep_snapshots":2,"labels":[MARK],"name":"hourly","next_runtime":"2020-01-02T03:00:00Z","run_interval":60}`)
		p.Advance(5 * time.Hour)
		schedule.KeepSnapshots = 5
		assert.Equal(t, []string{`PATCH storages/data/snapshot_schedules/hourly {"keep_snapshots":5}`}, p.sync(disk("data"), schedule))

		writes, err := p.try(disk("data"), reconcile.Resend(schedule, "next_runtime"))
		require.NoError(t, err)
		assert.Equal(t, []string{`PATCH storages/data/snapshot_schedules/hourly {"next_runtime":"2020-01-02T03:00:00Z"}`}, writes)
	})
}

func TestDHCPOptionsAreSentOnlyWhenTheyChange(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		network := gridscale.Network{Name: "lan", DHCPActive: new(true), DHCPRange: "10.0.0.0/24", DHCPDNS: new("10.0.0.53")}
		p.sync(network)
		network.Key, network.Name = "lan", "office"
		assert.Equal(t, []string{`PATCH networks/lan {"name":"office"}`}, p.sync(network))
		network.DHCPDNS = new("")
		assert.Equal(t, []string{`PATCH networks/lan {"dhcp_dns":null}`}, p.sync(network))
		network.DHCPGateway = new("10.0.0.1")
		assert.Empty(t, p.sync(network), "declaring the default is no drift")
	})
}

func TestNoRuleIsAdded(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server := web()
		server.Networks = nics{{Name: gridscale.PublicNetwork}}
		assert.Equal(t, []string{
			`POST servers {"cores":2,"labels":[MARK],"memory":2,"name":"web"}`,
			`POST servers/web/networks {"object_uuid":"Public Network","ordering":1}`,
			start,
		}, p.sync(server))
		assert.Empty(t, p.sync(server))
	})
}

func TestLostReplyMakesOneStorage(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		for name, status := range map[string]int{"dropped": 0, "unavailable": http.StatusServiceUnavailable} {
			p.Partial = true
			p.SetLag(3)
			p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost), After: true, Status: status})
			assert.Len(t, p.sync(disk(name)), 1)
			assert.Len(t, p.UUIDs("storage", name), 1)
		}
	})
}
