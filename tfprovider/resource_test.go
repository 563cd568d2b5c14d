package tfprovider_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/netscaler/network"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/tfprovider"
	"github.com/trueup/trueup/tfprovider/vendors"
)

func driveNetScaler(t *testing.T, kinds ...netscaler.Kind) (*netscalertest.Server, *driver) {
	sim := netscalertest.NewServer()
	t.Cleanup(sim.Close)
	return sim, newDriver(t, vendors.NetScaler(kinds...), applianceSettings("netscaler", sim.URL, sim.Username, sim.Password))
}

func driveBIGIP(t *testing.T) (*bigiptest.Server, *driver) {
	sim := bigiptest.NewServer()
	t.Cleanup(sim.Close)
	return sim, newDriver(t, vendors.BIGIP(), applianceSettings("bigip", sim.URL, sim.Username, sim.Password))
}

func driveGCE(t *testing.T) (*gcetest.Server, *driver) {
	sim, err := gcetest.Start(gcetest.Options{Polls: gcetest.AtOnce})
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	c := sim.Config()
	return sim, newDriver(t, vendors.GCE(), fmt.Sprintf(`{"owner": "shop", "gce": {"url": %q, "project": %q, "access_token": %q}}`, c.URL, c.Project, c.AccessToken))
}

func TestARemovedAttributeResetsAndOneSetByHandStays(t *testing.T) {
	sim, d := driveBIGIP(t)
	d.create("bigip_node", `{"name": "api", "address": "192.0.2.1"}`)
	const bare = `{"name": "shop", "members": [{"node": "api", "port": 80}]}`
	pool := d.create("bigip_pool", bare)
	want := sim.Snapshot()

	d.apply(pool, `{"name": "shop", "slow_ramp_time": "90", "metadata": {"team": "a"}, "members": [{"node": "api", "port": 80, "ratio": 5}]}`)
	require.NotEqual(t, want, sim.Snapshot())
	assert.Equal(t, "update", d.apply(pool, bare))
	assert.Equal(t, want, sim.Snapshot())
	assert.Contains(t, d.attribute(pool, "slow_ramp_time"), "null")
	assert.Contains(t, d.attribute(pool, "members"), "192.0.2.1", "a member shows what the device reports of it")

	sim.Do("PATCH", "/mgmt/tm/ltm/pool/~Common~shop", `{"reselectTries":3}`)
	assert.Equal(t, "none", d.plan(pool, bare))
}

func TestBlockersShowAtPlan(t *testing.T) {
	sim, d := driveBIGIP(t)
	byHand(t, sim, "ltm/node", `{"name":"api","address":"192.0.2.1","ratio":2}`)
	node := newInstance("bigip_node")
	assert.Equal(t, "refused", d.plan(node, `{"name": "api", "address": "192.0.2.1", "ratio": 3}`))
	assert.Regexp(t, `(?s)has no owner.*ratio: 2 -> 3.*allow = \["take-over"\]`, d.messages)

	d.apply(node, `{"name": "api", "address": "192.0.2.1"}`)
	assert.Contains(t, d.messages, "is on the device already")
	takeWrites(sim.Server)
	assert.Equal(t, "refused", d.plan(node, `{"name": "api", "address": "192.0.2.2"}`))
	assert.Contains(t, d.messages, "it was adopted or retained")
	assert.Equal(t, "replace", d.plan(node, `{"name": "api", "address": "192.0.2.2", "trueup": {"allow": ["take-over"]}}`))
	assert.Empty(t, sim.Writes())
}

func TestSecretsAreSentAndNotStored(t *testing.T) {
	sim, d := driveBIGIP(t)
	const monitor = `{"name": "login", "type": "http", "username": "probe", "password": %q, "trueup": {"secrets_version": %q}}`
	login := d.create("bigip_monitor", fmt.Sprintf(monitor, "first-secret", "1"))
	assert.Contains(t, sim.Writes()[0].Body, "first-secret")
	assert.NotContains(t, d.stored(login), "first-secret")
	takeWrites(sim.Server)
	assert.Equal(t, "none", d.plan(login, fmt.Sprintf(monitor, "second-secret", "1")))
	d.apply(login, fmt.Sprintf(monitor, "second-secret", "2"))
	assert.Contains(t, sim.Writes()[0].Body, "second-secret")
	assert.NotContains(t, d.stored(login), "second-secret")

	certificate := newInstance("bigip_certificate")
	for _, name := range []string{"a.example.com", "b.example.com"} {
		pair := testcert.SelfSigned(name)
		d.apply(certificate, fmt.Sprintf(`{"name": "shop", "cert": %q, "key": %q}`, pair.Cert, pair.Key))
		assert.Contains(t, d.attribute(certificate, "subject"), name)
		assert.NotContains(t, d.stored(certificate), "PRIVATE KEY")
	}
}

func TestContributionsLeaveEachOtherAndTheOwnerAlone(t *testing.T) {
	sim, d := driveNetScaler(t)
	for i := range 3 {
		d.create("netscaler_server", fmt.Sprintf(`{"name": "w%d", "ipaddress": "192.0.2.1%[1]d"}`, i))
	}
	const group = `{"name": "web", "servicetype": "HTTP", "members": [{"server": "w0", "port": 80}]}`
	member := func(server string, weight int) string {
		return fmt.Sprintf(`{"name": "web", "members": [{"server": %q, "port": 80, "weight": %d}]}`, server, weight)
	}
	assert.Equal(t, "refused", d.plan(newInstance("netscaler_servicegroup_contribution"), member("w1", 1)))
	parent := d.create("netscaler_servicegroup", group)
	before := sim.Snapshot()
	first, second := d.create("netscaler_servicegroup_contribution", member("w1", 1)), d.create("netscaler_servicegroup_contribution", member("w2", 1))
	assert.Equal(t, "none", d.plan(parent, group))
	assert.Equal(t, "none", d.plan(first, member("W1", 1)))

	const binding = "servicegroup_servicegroupmember_binding/web/"
	d.apply(first, member("w1", 7))
	assert.Contains(t, sim.Snapshot()[binding+"w1/80"], "7")
	sim.Do("DELETE", binding[:len(binding)-1]+"?args=servername:w2,port:80", "")
	assert.Equal(t, "update", d.apply(second, member("w2", 1)))

	other := d.create("netscaler_servicegroup", `{"name": "other", "servicetype": "HTTP"}`)
	assert.Equal(t, "update", d.apply(first, strings.ReplaceAll(member("w1", 7), "web", "other")))
	assert.Contains(t, sim.Snapshot(), "servicegroup_servicegroupmember_binding/other/w1/80")
	assert.NotContains(t, sim.Snapshot(), binding+"w1/80")

	d.apply(first, "null")
	d.apply(other, "null")
	assert.Contains(t, sim.Snapshot(), binding+"w2/80")
	d.apply(second, "null")
	assert.Equal(t, before, sim.Snapshot())
}

func TestAnObjectDestroyedInUseIsNotStranded(t *testing.T) {
	const (
		web   = `{"name": "web", "ipaddress": "192.0.2.1"}`
		using = `{"name": "shop", "servicetype": "HTTP", "members": [{"server": "web", "port": 80}]}`
		empty = `{"name": "shop", "servicetype": "HTTP"}`
	)
	t.Run("a later apply deletes it", func(t *testing.T) {
		sim, d := driveNetScaler(t)
		server, group := d.create("netscaler_server", web), d.create("netscaler_servicegroup", using)
		d.apply(server, "null")
		assert.Contains(t, d.messages, "Deletion put off")
		require.Contains(t, sim.Snapshot(), "server/web")
		d.apply(group, empty)
		assert.NotContains(t, sim.Snapshot(), "server/web")
		assert.True(t, sim.Saved())
	})
	t.Run("unless it is declared again", func(t *testing.T) {
		sim, d := driveNetScaler(t)
		server, group := d.create("netscaler_server", web), d.create("netscaler_servicegroup", using)
		d.apply(server, "null")
		d.apply(server, strings.ReplaceAll(web, "192.0.2.1", "192.0.2.9"))
		d.apply(group, empty)
		assert.Contains(t, sim.Snapshot()["server/web"], "192.0.2.9")
		d.apply(server, "null")
		assert.NotContains(t, sim.Snapshot(), "server/web")
	})
	t.Run("it stays in the state while others use it", func(t *testing.T) {
		sim, d := driveNetScaler(t)
		server := d.create("netscaler_server", web)
		sim.Do("POST", "service", `{"service":{"name":"theirs","servername":"web","servicetype":"HTTP","port":80}}`)
		d.restart()
		plan, _ := d.planOnly(server, "null")
		d.restart()
		assert.False(t, d.carryOut(server, "null", plan))
		assert.Contains(t, d.messages, "by service theirs")
		sim.Do("DELETE", "service/theirs", "")
		d.apply(server, "null")
		assert.Empty(t, sim.Snapshot())
	})
}

func TestImportTakesAnyKey(t *testing.T) {
	t.Run("of several parts", func(t *testing.T) {
		_, d := driveNetScaler(t, network.Kinds()...)
		const config = `{"name": "198.51.100.0", "netmask": "255.255.255.0", "gateway": "192.0.2.1"}`
		key := strings.TrimSuffix(strings.TrimPrefix(d.attribute(d.create("netscaler_route", config), "id"), `tftypes.String<"`), `">`)
		assert.Contains(t, key, "255.255.255.0")
		assert.Equal(t, "none", d.plan(d.importAs("netscaler_route", key), config))
	})
	t.Run("with a region", func(t *testing.T) {
		_, d := driveGCE(t)
		const config = `{"name": "lb", "region": "us-central1"}`
		d.create("gce_target_pool", config)
		assert.Equal(t, "none", d.plan(d.importAs("gce_target_pool", "regions/us-central1/targetPools/lb"), config))
	})
	t.Run("assigned by the server", func(t *testing.T) {
		sim := gridscaletest.NewServer()
		t.Cleanup(sim.Close)
		c := sim.Config()
		d := newDriver(t, vendors.Gridscale(), fmt.Sprintf(`{"owner": "shop", "gridscale": {"url": %q, "user_uuid": %q, "token": %q}}`, c.URL, c.UserUUID, c.Token))
		sim.Do("POST", "/objects/storages", `{"name":"data","capacity":10}`)
		sim.Do("POST", "/objects/storages", `{"name":"data","capacity":20}`)
		sim.Settle()
		uuid := sim.UUIDs("storage", "data")[1]
		imported := d.importAs("gridscale_storage", uuid)
		capacity := strings.Trim(strings.TrimPrefix(d.attribute(imported, "capacity"), "tftypes.Number"), `<">`)
		assert.Equal(t, "update", d.apply(imported, fmt.Sprintf(`{"name": "data", "capacity": %s, "object_uuid": %q}`, capacity, uuid)))
		assert.Equal(t, []string{"PATCH /objects/storages/" + uuid}, takeWrites(sim.Server))
	})
}

// The first provider stored the settable attributes and the owner, and the device's copy.
func TestAStateOfTheFirstProviderKeepsWorking(t *testing.T) {
	sim, d := driveNetScaler(t)
	const config = `{"name": "shop", "servicetype": "http", "clttimeout": "120s"}`
	d.create("netscaler_servicegroup", config)
	takeWrites(sim.Server)

	group := newInstance("netscaler_servicegroup")
	upgraded, err := d.server.UpgradeResourceState(t.Context(), &tfprotov6.UpgradeResourceStateRequest{
		TypeName: group.typeName, RawState: &tfprotov6.RawState{JSON: []byte(`{"name":"shop","servicetype":"http","clttimeout":"120s","members":null,"delay":null,"owner":"shop"}`)},
	})
	d.must(upgraded.Diagnostics, err)
	group.state = upgraded.UpgradedState
	group.private, err = json.Marshal(map[string][]byte{"actual": []byte(`{"name":"shop","servicetype":"HTTP","clttimeout":120000000000,"state":"ENABLED"}`)})
	require.NoError(t, err)

	assert.Equal(t, "none", d.plan(group, config))
	assert.Equal(t, "update", d.apply(group, `{"name": "shop", "servicetype": "http"}`))
	require.Len(t, takeWrites(sim.Server), 1)
	assert.NotContains(t, sim.Snapshot()["servicegroup/shop"], "120")
}

func TestAFailedSaveIsNotLostSightOf(t *testing.T) {
	sim, d := driveNetScaler(t)
	refuseSaves := simulator.Fault{Match: isSave, Times: -1, Status: http.StatusBadRequest, Body: `{"errorcode":278,"message":"No room","severity":"ERROR"}`}
	const config = `{"name": "web", "ipaddress": "192.0.2.1"}`
	server := newInstance("netscaler_server")
	plan, _ := d.planOnly(server, config)
	sim.Inject(refuseSaves)
	require.True(t, d.carryOut(server, config, plan))
	require.ErrorContains(t, d.provider.Close(), "No room")
	d.plan(server, config)
	assert.Contains(t, d.messages, "may not be saved")

	d.settings = applianceSettings("netscaler", sim.URL, sim.Username, sim.Password, `"save": "each"`)
	d.restart()
	plan, _ = d.planOnly(server, "null")
	assert.False(t, d.carryOut(server, "null", plan))
	assert.Contains(t, d.messages, "No room")
	sim.ClearFaults()
	d.restart()
	assert.True(t, sim.Saved())
}

func TestBadInputNamesItsCause(t *testing.T) {
	_, d := driveNetScaler(t)
	for config, want := range map[string]string{
		`"maxclient": 1.5`:                  "maxclient: the number must be whole",
		`"maxclient": 1e30`:                 "maxclient: the number is out of range",
		`"members": [null]`:                 "members: element 0 is null",
		`"trueup": {"allow": ["anything"]}`: "anything",
	} {
		assert.Equal(t, "refused", d.plan(newInstance("netscaler_servicegroup"), `{"name": "shop", "servicetype": "HTTP", `+config+`}`))
		assert.Contains(t, d.messages, want)
	}
	for settings, want := range map[string]string{`{"owner": "Shop!"}`: "Shop!", `{"owner": "shop", "save": "often"}`: "burst, each or never"} {
		response, err := d.server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{Config: jsonValue(settings)})
		assert.False(t, d.ok(response.Diagnostics, err))
		assert.Contains(t, d.messages, want)
	}
}

func TestARefreshOf1000HealthChecksSharesLists(t *testing.T) {
	sim, d := driveGCE(t)
	client, err := gce.NewClient(sim.Config())
	require.NoError(t, err)
	defer client.Close()
	var objects []reconcile.Object
	for i := range 1000 {
		objects = append(objects, gce.HealthCheck{Name: fmt.Sprint("check-", i), Type: "HTTP", HTTP: &gce.HTTPProbe{Port: 80}})
	}
	_, err = reconcile.Reconciler{Target: client, Owner: "shop"}.Sync(t.Context(), objects)
	require.NoError(t, err)
	var checks []*instance
	for i := range objects {
		checks = append(checks, d.importAs("gce_health_check", fmt.Sprint("check-", i)))
	}
	sim.Do("PATCH", "global/healthChecks/check-700", `{"timeoutSec":3}`)
	sim.Do("DELETE", "global/healthChecks/check-800", "")

	d.restart()
	sim.ClearRequests()
	for _, check := range checks {
		d.refresh(check)
	}
	assert.Contains(t, d.attribute(checks[700], "timeout_sec"), "3s")
	assert.True(t, d.value(checks[800], checks[800].state).IsNull())
	config := func(i, port int) string {
		return fmt.Sprintf(`{"name": "check-%d", "type": "HTTP", "http_health_check": {"port": %d}}`, i, port)
	}
	for i := range 50 {
		_, action := d.planOnly(checks[i], config(i, 80))
		require.Equal(t, "none", action)
	}
	assert.Less(t, len(sim.Requests()), 50)
	t.Log(len(sim.Requests()), "requests")

	// No list outlives a write.
	plan, _ := d.planOnly(checks[5], config(5, 81))
	require.True(t, d.carryOut(checks[5], config(5, 81), plan), d.messages)
	d.refresh(checks[5])
	assert.Contains(t, d.attribute(checks[5], "http_health_check"), "81")
}

func TestAPauseInTheWritesSaves(t *testing.T) {
	tfprovider.SetPauses(0, time.Millisecond)
	t.Cleanup(func() { tfprovider.SetPauses(0, time.Hour) })
	sim, d := driveNetScaler(t)
	const config = `{"name": "web", "ipaddress": "192.0.2.1"}`
	server := newInstance("netscaler_server")
	plan, _ := d.planOnly(server, config)
	require.True(t, d.carryOut(server, config, plan))
	assert.Eventually(t, sim.Saved, time.Minute, time.Millisecond)
}

func TestARefusedReplaceLeavesTheOldObject(t *testing.T) {
	sim, d := driveBIGIP(t)
	node := d.create("bigip_node", `{"name": "api", "address": "192.0.2.1"}`)
	before := sim.Snapshot()
	const config = `{"name": "api", "address": "192.0.2.2"}`
	d.restart()
	first, action := d.planOnly(node, config)
	require.Equal(t, "replace", action)
	successor := newInstance("bigip_node")
	successor.private = first.PlannedPrivate
	second, action := d.planOnly(successor, config)
	require.Equal(t, "create", action, d.messages)

	d.restart()
	takeWrites(sim.Server)
	require.True(t, d.carryOut(node, "null", &tfprotov6.PlanResourceChangeResponse{PlannedState: jsonValue("null"), PlannedPrivate: second.PlannedPrivate}))
	assert.Empty(t, sim.Writes())
	sim.Inject(simulator.Fault{
		Match: func(r simulator.Request) bool { return strings.Contains(r.Body, "192.0.2.2") }, Times: -1,
		Status: http.StatusBadRequest, Body: `{"code":400,"message":"Not that address"}`,
	})
	assert.False(t, d.carryOut(successor, config, second))
	assert.Contains(t, d.messages, "Not that address")
	d.restart()
	assert.Equal(t, before, sim.Snapshot())
}

func TestSettingsReachTheEngine(t *testing.T) {
	sim, d := driveNetScaler(t)
	d.create("netscaler_server", `{"name": "web", "ipaddress": "192.0.2.1"}`)
	group := d.create("netscaler_servicegroup", `{"name": "shop", "servicetype": "HTTP", "members": [{"server": "web", "port": 80}]}`)
	const empty = `{"name": "shop", "servicetype": "HTTP"}`
	assert.Equal(t, "update", d.plan(group, empty))
	assert.Contains(t, d.messages, "causes an outage")
	assert.Equal(t, "refused", d.plan(group, `{"name": "shop", "servicetype": "HTTP", "trueup": {"rollout": {"batch": -1}}}`))

	d.settings = applianceSettings("netscaler", sim.URL, sim.Username, sim.Password, `"guard_outages": true, "lease": true`)
	assert.Equal(t, "refused", d.plan(group, empty))
	takeWrites(sim.Server)
	d.apply(group, `{"name": "shop", "servicetype": "HTTP", "trueup": {"allow": ["downtime"], "retain": true}}`)
	assert.Contains(t, fmt.Sprint(sim.Writes()[0].Body), "lease")
	d.apply(group, "null")
	assert.Contains(t, sim.Snapshot(), "servicegroup/shop")
}
