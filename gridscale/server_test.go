package gridscale_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// withParts lists server with everything that the tests below attach.
func withParts(server gridscale.Server) objects {
	return objects{
		server, disk("root"), disk("data"), gridscale.Network{Name: "lan", DHCPActive: new(true), DHCPRange: "10.0.0.0/24"},
		gridscale.IP{Name: "old", Family: 4}, gridscale.IP{Name: "new", Family: 4}, gridscale.Firewall{Name: "edge"},
	}
}

func TestColdChangesShareOneCycle(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server := web()
		server.Storages, server.PublicIPs = storages{{Name: "root"}}, ips{{Name: "old"}}
		p.sync(withParts(server)...)
		server.Cores, server.UserData = 4, new(userData)
		server.Storages, server.PublicIPs, server.Networks = storages{{Name: "data"}}, ips{{Name: "new"}}, nics{{Name: "lan"}}
		p.Allow = reconcile.Downtime
		assert.Equal(t, inOneCycle(
			`PATCH servers/web {"cores":4,"user_data":"`+userData+`"}`,
			`DELETE servers/web/storages/root`,
			`POST servers/web/storages {"bootdevice":true,"object_uuid":"data"}`,
			`POST servers/web/networks {"object_uuid":"lan","ordering":1}`,
			`DELETE servers/web/ips/old`,
			`POST servers/web/ips {"object_uuid":"new"}`,
		), p.sync(withParts(server)...))
	})
}

func TestLiveChangesNeedNoPermission(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server := web()
		server.Storages, server.Networks = storages{{Name: "root"}}, nics{{Name: "lan"}}
		p.sync(withParts(server)...)
		const nic, pin = "PATCH servers/web/networks/lan ", "networks/lan/pinned_servers/web"
		rules := gridscale.Rules{V6In: []gridscale.Rule{{Action: "DROP", Protocol: gridscale.TCP, DstPort: "25"}}}
		for _, step := range []struct {
			edit func()
			want []string
		}{
			{func() { server.Storages = storages{{Name: "data"}, {Name: "root"}} }, []string{`POST servers/web/storages {"bootdevice":false,"object_uuid":"data"}`}},
			{func() { server.Storages[0].BootDevice = new(true) }, []string{
				`PATCH servers/web/storages/root {"bootdevice":false}`, `PATCH servers/web/storages/data {"bootdevice":true}`,
			}},
			{func() { server.Networks = nics{{Name: "lan", Firewall: rules}} }, []string{
				nic + `{"firewall":{"rules-v4-in":[],"rules-v4-out":[],"rules-v6-in":[{"action":"drop","dst_port":"25","order":0,"protocol":"tcp"}],"rules-v6-out":[]}}`,
			}},
			{func() { server.Networks = nics{{Name: "lan", FirewallTemplate: "edge"}} }, []string{nic + `{"firewall":{},"firewall_template_uuid":"edge"}`}},
			{func() { server.Networks = nics{{Name: "lan", L3SecurityBlockAll: new(true)}} }, []string{nic + `{"firewall_template_uuid":"","l3security":[]}`}},
			{func() { server.Networks = nics{{Name: "lan", L3Security: []string{"10.0.0.9"}}} }, []string{nic + `{"l3security":["10.0.0.9/32"]}`}},
			{func() { server.Networks = nics{{Name: "lan", PinnedIP: new("10.0.0.9")}} }, []string{nic + `{"l3security":null}`, "PATCH " + pin + ` {"ip":"10.0.0.9"}`}},
			{func() { server.Networks = nics{{Name: "lan", PinnedIP: new("")}} }, []string{"DELETE " + pin}},
		} {
			step.edit()
			assert.Equal(t, step.want, p.sync(withParts(server)...))
		}
	})
}

func TestHotplug(t *testing.T) {
	before, after := web(), web()
	before.Storages, after.Storages = storages{{Name: "root"}, {Name: "data"}}, storages{{Name: "root"}}
	after.AvailabilityZone = new(gridscale.ZoneB)
	writes := []string{`PATCH servers/web {"availability_zone":"b"}`, "DELETE servers/web/storages/data"}

	p := likeliest(t)
	p.sync(withParts(before)...)
	assert.Equal(t, writes, p.sync(withParts(after)...))

	everyBehavior(t, func(t *testing.T, p *project) {
		p.sync(withParts(before)...)
		assert.Equal(t, reconcile.Downtime, needs(p.plan(withParts(after)...)))
		p.Allow = reconcile.Downtime
		assert.Equal(t, inOneCycle(writes...), p.sync(withParts(after)...))
	}, disableHotplug)
}

func TestStoppedServerChangesFreely(t *testing.T) {
	p, server := likeliest(t), web()
	p.sync(server)
	server.Power = false
	assert.Equal(t, reconcile.Downtime, needs(p.plan(server)), "a forgotten Power must not stop a server")
	assert.Equal(t, []string{shutDown}, p.sync(reconcile.Allow(server, reconcile.Downtime)))
	server.Cores, server.Power = 4, true
	assert.Equal(t, []string{`PATCH servers/web {"cores":4}`, start}, p.sync(server))
}

func TestPowerIsCutWhenTheGuestIgnoresShutdown(t *testing.T) {
	p, server := likeliest(t, func(c *gridscale.Config) { c.ShutdownTimeout = 20 * time.Millisecond }), web()
	p.sync(server)
	p.SetIgnoreShutdown(true)
	server.Cores, p.Allow = 4, reconcile.Downtime
	assert.Equal(t, inOneCycle(`PATCH servers/web/power {"power":false}`, `PATCH servers/web {"cores":4}`), p.sync(server))

	p.FailNext(gridscaletest.Failure{Match: simulator.Matching(http.MethodPatch, "/shutdown"), Message: "the guest does not answer"})
	server.Cores = 8
	assert.Equal(t, inOneCycle(`PATCH servers/web/power {"power":false}`, `PATCH servers/web {"cores":8}`), p.sync(server))
}

func TestRefusedChangeLeavesTheServerRunning(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server := web()
		p.sync(server)
		p.FailNext(gridscaletest.Failure{Match: simulator.Matching(http.MethodPatch, "cores"), Message: "no host has room"})
		server.Cores, p.Allow = 64, reconcile.Downtime
		writes, err := p.try(server)
		require.ErrorContains(t, err, "no host has room")
		require.ErrorContains(t, err, "the server was started again")
		assert.Equal(t, inOneCycle(`PATCH servers/web {"cores":64}`), writes)
	})
}

func TestLostRepliesAddNoCycle(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server := web()
		p.sync(server)
		p.Allow = reconcile.Downtime
		for _, part := range []string{"/shutdown", "cores", "/power"} {
			p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPatch, part), After: true})
			server.Cores++
			writes := p.sync(server)
			assert.NotContains(t, writes[slices.Index(writes, start):], shutDown, part)
		}
	})
}

func TestLaggingNetworkAddsNoCycle(t *testing.T) {
	p, server := likeliest(t), web()
	p.sync(server)
	p.SetLag(3)
	server.Networks, p.Allow = nics{{Name: "lan"}}, reconcile.Downtime
	assert.Equal(t, inOneCycle(`POST servers/web/networks {"object_uuid":"lan","ordering":1}`), p.sync(server, gridscale.Network{Name: "lan"})[1:])
}

func TestStoppingWithALocalDiskIsDataLoss(t *testing.T) {
	p, server := likeliest(t), web()
	scratch := gridscale.Storage{Name: "scratch", Capacity: 10, StorageVariant: gridscale.VariantLocal}
	server.Storages = storages{{Name: "scratch"}}
	p.sync(server, scratch)
	p.Allow = reconcile.Downtime
	resized, stopped := server, server
	resized.Cores, stopped.Power = 4, false
	for _, changed := range []gridscale.Server{resized, stopped} {
		assert.Equal(t, reconcile.DataLoss, needs(p.plan(changed, scratch)))
	}

	p.Allow, scratch.Capacity = anyRisk, 20
	assert.Contains(t, p.plan(server, scratch).String(), "its server must be off")
	assert.Empty(t, p.LostData())
	p.sync(stopped, reconcile.Ignore(scratch, "capacity"))
	assert.Equal(t, []string{`PATCH storages/scratch {"capacity":20}`, start}, p.sync(server, scratch))
}

func TestReplacingABootDiskIsOneCycle(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server, root := web(), disk("root")
		server.Storages = storages{{Name: "root"}}
		p.sync(server, root)
		server.Cores, root.StorageVariant = 4, gridscale.VariantLocal
		assert.Equal(t, anyRisk, needs(p.plan(server, root)))
		p.Allow = anyRisk
		assert.Equal(t, inOneCycle(
			"DELETE servers/web/storages/root",
			"DELETE storages/root",
			`POST storages {"capacity":10,"labels":[MARK],"name":"root","storage_variant":"local"}`,
			`PATCH servers/web {"cores":4}`,
			`POST servers/web/storages {"bootdevice":true,"object_uuid":"root"}`,
		), p.sync(server, root))
	})
}

func TestServerRunsAgainAfterAFailedReplace(t *testing.T) {
	p, server := likeliest(t), web()
	server.Storages, server.PublicIPs = storages{{Name: "root"}}, ips{{Name: "address"}}
	p.sync(server, disk("root"), gridscale.IP{Name: "address", Family: 4})
	p.FailNext(gridscaletest.Failure{Match: simulator.Matching(http.MethodDelete, "/objects/ips"), Message: "try later"})
	p.Allow = anyRisk
	_, err := p.try(server, disk("root"), gridscale.IP{Name: "address", Family: 6})
	require.ErrorContains(t, err, "try later")
	assert.Empty(t, p.plan(server, disk("root"), gridscale.IP{Name: "address", Family: 4}).Changes())
}

func TestAddressAndDiskMoveBetweenServers(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		first, second := gridscale.Server{Name: "a", Cores: 1, Memory: 1}, gridscale.Server{Name: "b", Cores: 1, Memory: 1}
		second.PublicIPs, second.Storages = ips{{Name: "old"}}, storages{{Name: "data"}}
		p.sync(append(withParts(first), second)...)
		first.PublicIPs, first.Storages = second.PublicIPs, second.Storages
		_, err := p.try(append(withParts(first), second)...)
		require.ErrorContains(t, err, `ip "old" is also wanted by server b`)

		second.PublicIPs, second.Storages = nil, nil
		assert.Equal(t, []string{
			"DELETE servers/b/storages/data", "DELETE servers/b/ips/old",
			`POST servers/a/storages {"bootdevice":true,"object_uuid":"data"}`, `POST servers/a/ips {"object_uuid":"old"}`,
		}, p.sync(append(withParts(first), second)...))
	})
}

func TestServersTradeDisksAndAddressesInOneCycleEach(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		holding := func(name, storage, ip string) gridscale.Server {
			return gridscale.Server{Name: name, Cores: 1, Memory: 1, Power: true, Storages: storages{{Name: storage}}, PublicIPs: ips{{Name: ip}}}
		}
		p.sync(append(withParts(holding("a", "root", "old")), holding("b", "data", "new"))...)
		p.Allow = reconcile.Downtime
		writes := p.sync(append(withParts(holding("a", "data", "new")), holding("b", "root", "old"))...)
		assert.Equal(t, []string{
			"PATCH servers/a/shutdown {}", "PATCH servers/b/shutdown {}", `PATCH servers/b/power {"power":true}`, `PATCH servers/a/power {"power":true}`,
		}, slices.DeleteFunc(writes, func(write string) bool { return !strings.HasPrefix(write, "PATCH") }))
	})
}

func TestTradingPinnedAddressesIsBlocked(t *testing.T) {
	p := likeliest(t)
	pinned := func(name, ip string) gridscale.Server {
		return gridscale.Server{Name: name, Cores: 1, Memory: 1, Networks: nics{{Name: "lan", PinnedIP: &ip}}}
	}
	p.sync(append(withParts(pinned("a", "10.0.0.8")), pinned("b", "10.0.0.9"))...)
	_, err := p.try(append(withParts(pinned("a", "10.0.0.9")), pinned("b", "10.0.0.8"))...)
	require.ErrorContains(t, err, "two runs")
}

func TestDetachingALocalDiskIsDataLoss(t *testing.T) {
	p, server := likeliest(t), web()
	scratch := gridscale.Storage{Name: "scratch", Capacity: 10, StorageVariant: gridscale.VariantLocal}
	server.Storages = storages{{Name: "root"}, {Name: "scratch"}}
	p.sync(server, disk("root"), scratch)
	server.Storages = storages{{Name: "root"}}
	assert.Equal(t, reconcile.DataLoss, needs(p.plan(server, disk("root"), scratch)))
	p.Allow = reconcile.DataLoss
	assert.Equal(t, []string{"DELETE servers/web/storages/scratch"}, p.sync(server, disk("root"), scratch))
}

func TestLineBreaksInUserDataRestartNothing(t *testing.T) {
	p, server := likeliest(t), web()
	server.UserData = new(userData)
	p.sync(server)
	server.UserData = new(userData[:8] + "\r\n" + userData[8:] + "\n")
	assert.Empty(t, p.sync(server))
}

func TestAddressLeavesItsServerBeforeItFailsOver(t *testing.T) {
	p, server := likeliest(t), gridscale.Server{Name: "web", Cores: 1, Memory: 1, PublicIPs: ips{{Name: "v4"}}}
	p.sync(server, gridscale.IP{Name: "v4", Family: 4})
	failover := gridscale.IP{Name: "v4", Family: 4, Failover: new(true)}
	_, err := p.try(server, failover)
	require.ErrorContains(t, err, "either failover or on one server")
	server.PublicIPs = nil
	assert.Equal(t, []string{"DELETE servers/web/ips/v4", `PATCH ips/v4 {"failover":true}`}, p.sync(server, failover))
}

func TestHardware(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		server, parts := gridscale.Server{Name: "web", Cores: 1, Memory: 1}, objects{}
		for i := range 3 {
			name := fmt.Sprint("d", i)
			server.Storages, parts = append(server.Storages, gridscale.ServerStorage{Name: name}), append(parts, disk(name))
		}
		all := server.Storages
		p.sync(append(parts, server)...)

		server.Storages, server.HardwareProfileConfig = all[:2], &gridscale.HardwareConfig{
			MachineType: gridscale.MachineQ35UEFI, StorageDevice: gridscale.DeviceSATA, USBController: gridscale.USBNECXHCI, NetworkModel: gridscale.ModelE1000,
		}
		assert.Equal(t, []string{"DELETE servers/web/storages/d2", `PATCH servers/web {"hardware_profile_config":{"hyperv_extensions":false,` +
			`"machinetype":"q35_uefi","nested_virtualization":false,"network_model":"e1000","serial_interface":false,"server_renice":false,` +
			`"storage_device":"sata","usb_controller":"nec_xhci"}}`}, p.sync(append(parts, server)...))

		server.Storages, server.HardwareProfileConfig, server.HardwareProfile = all, nil, gridscale.ProfileNested
		assert.Equal(t, []string{`PATCH servers/web {"hardware_profile":"nested"}`, `POST servers/web/storages {"bootdevice":false,"object_uuid":"d2"}`},
			p.sync(append(parts, server)...))
	})
}

func TestHandMadeInterfaceNumbersAreKept(t *testing.T) {
	p := likeliest(t)
	path := "servers/" + p.byHand(http.MethodPost, "servers", `{"name":"web","cores":1,"memory":1}`) + "/networks"
	for name, ordering := range map[string]int{"a": 7, "b": 0} {
		network := p.byHand(http.MethodPost, "networks", fmt.Sprintf(`{"name":%q}`, name))
		p.byHand(http.MethodPost, path, fmt.Sprintf(`{"object_uuid":%q,"ordering":%d}`, network, ordering))
	}
	server := gridscale.Server{Name: "web", Cores: 1, Memory: 1, Networks: nics{{Name: "b"}, {Name: "a"}}}
	assert.Equal(t, []string{`PATCH servers/web {"labels":[MARK]}`}, p.sync(server))
	server.Networks = append(server.Networks, gridscale.ServerNetwork{Name: gridscale.PublicNetwork})
	assert.Equal(t, []string{`POST servers/web/networks {"object_uuid":"Public Network","ordering":8}`}, p.sync(server))
}

func TestLocalDiskIsKnownByItsVariant(t *testing.T) {
	p, server := likeliest(t), web()
	scratch := gridscale.Storage{Name: "scratch", Capacity: 10, StorageVariant: gridscale.VariantLocal}
	server.Storages = storages{{Name: "scratch"}}
	p.sync(server, scratch)
	_, list := p.Do(http.MethodGet, "/objects/servers", "")
	p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet, "/servers"), Status: http.StatusOK, Body: strings.ReplaceAll(list, "storage_local", "storage")})
	server.Cores++
	assert.Equal(t, anyRisk, needs(p.plan(server, scratch)))
}

func TestPowerCannotBeIgnored(t *testing.T) {
	_, err := likeliest(t).try(reconcile.Ignore(web(), "power"))
	require.ErrorIs(t, err, reconcile.ErrInvalid)
}
