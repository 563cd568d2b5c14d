package gridscaletest_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/simulator"
)

func TestHeadersAreChecked(t *testing.T) {
	p := start(t, behavior{})
	assert.Equal(t, 401, p.send("GET servers", "X-Auth-Token", "wrong").status)
	assert.Equal(t, 415, p.send(`POST networks {"name":"a"}`, "Content-Type", "text/plain").status)
	assert.Empty(t, p.Snapshot())
	assert.Contains(t, p.Env(), "GRIDSCALE_URL="+p.URL)
}

func TestPendingWorkLocks(t *testing.T) {
	p := furnished(t, behavior{Pending: 4})
	create := p.send(`POST storages {"name":"new","capacity":20,"template":{"template_uuid":"$ubuntu","sshkeys":["$key"]}}`)
	assert.Equal(t, 202, create.status)
	assert.Equal(t, `"in-provisioning"`, p.get("storages/$new", "storage.status"))
	assert.Equal(t, 424, p.send(`POST servers/$idle/storages {"object_uuid":"$new"}`).status)
	assert.Equal(t, `"finalizing"`, p.get("storages/$new", "storage.status"))
	assert.Equal(t, "pending", p.poll(create))
	assert.Equal(t, "done", p.poll(create))

	assert.Equal(t, 204, p.send(`PATCH networks/$lan {"dhcp_dns":null}`).status)
	assert.Equal(t, 424, p.send(`PATCH servers/$web {"name":"x"}`).status, "a DHCP option locks the network's servers")
	p.Settle()
	p.send(`PATCH networks/$lan {"name":"x"}`)
	assert.Equal(t, 204, p.send(`PATCH servers/$web {"name":"x"}`).status, "a name does not")
	assert.Equal(t, 424, p.send(`DELETE servers/$web/storages/$data`).status)

	require.NoError(t, p.Lock(p.ids["idle"], 1))
	assert.Equal(t, 424, p.send(`DELETE servers/$idle`).status)
	assert.Equal(t, 204, p.send(`DELETE servers/$idle`).status)
}

func TestLeavingObjectsAreListed(t *testing.T) {
	p := furnished(t, behavior{DeleteDelay: 3})
	assert.Equal(t, "done", p.poll(p.send(`DELETE storages/$spare`)))
	assert.Equal(t, `"to-be-deleted"`, p.get("storages", "storages.$spare.status"))
	assert.Equal(t, 424, p.send(`PATCH storages/$spare {"name":"x"}`).status)
	assert.Equal(t, 404, p.send(`GET storages/$spare`).status)

	require.NoError(t, p.SetStatus(p.ids["key"], "to-be-deleted"))
	assert.Equal(t, `"to-be-deleted"`, p.get("sshkeys/$key", "sshkey.status"))
	assert.NotContains(t, p.Snapshot(), "sshkey/key")
}

func TestFailedRequests(t *testing.T) {
	for _, remains := range []bool{false, true} {
		p := furnished(t, behavior{FailedCreateRemains: remains})
		before := p.Snapshot()
		for _, write := range []string{
			powerOff, `DELETE storages/$spare`, `PATCH storages/$data {"capacity":1}`, `POST servers/$idle/ips {"object_uuid":"$free4"}`,
		} {
			p.FailNext(gridscaletest.Failure{Message: "no"})
			assert.Equal(t, "failed", p.poll(p.send(write)))
		}
		assert.Equal(t, before, p.Snapshot())
		assert.Empty(t, p.LostData())

		p.FailNext(gridscaletest.Failure{Match: simulator.Matching("POST", "networks"), Message: "out of VLANs"})
		assert.Equal(t, "done", p.poll(p.send(`POST ips {"family":4}`)))
		id := p.send(`POST networks {"name":"new"}`).header.Get("X-Request-Id")
		assert.Equal(t, `"out of VLANs"`, p.get("/requests/"+id, id+".message"))
		assert.Equal(t, remains, p.send(`DELETE networks/$new`).status == 204)
	}
}

func TestPower(t *testing.T) {
	const shutdown = `PATCH servers/$web/shutdown {}`
	p := furnished(t, behavior{ShutdownDelay: 2})
	p.SetIgnoreShutdown(true)
	assert.Equal(t, "done", p.poll(p.send(shutdown)))
	p.Settle()
	assert.Equal(t, "true", p.get("servers/$web/power", "power"))
	assert.Empty(t, p.LostData())

	p.SetIgnoreShutdown(false)
	assert.Equal(t, "done", p.poll(p.send(shutdown)))
	assert.Equal(t, "true", p.get("servers/$web", "server.power"))
	assert.Equal(t, "false", p.get("servers/$web", "server.power"))
	assert.Equal(t, []string{"scratch"}, p.LostData())

	p = furnished(t, behavior{LocalDisksPersist: true})
	p.Before(simulator.Matching("PATCH", "/shutdown"), func() { p.Do(p.parse(powerOff)) })
	assert.Contains(t, p.send(shutdown).body, "already in the requested power state")
	assert.Empty(t, p.LostData())
}

func TestRateLimit(t *testing.T) {
	p := start(t, behavior{})
	p.SetRateLimit(gridscaletest.RateLimit{})
	header := p.send("GET servers").header
	assert.Equal(t, "210", header.Get("RateLimit-Limit"))
	assert.Equal(t, "209", header.Get("RateLimit-Remaining"))
	reset, err := strconv.ParseInt(header.Get("RateLimit-Reset"), 10, 64)
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now().Add(time.Minute), time.UnixMilli(reset), 30*time.Second)

	p.SetRateLimit(gridscaletest.RateLimit{Requests: 2, Window: time.Hour})
	p.poll(p.send(`POST networks {"name":"a"}`))
	limited := p.send(`POST networks {"name":"b"}`)
	assert.Equal(t, 429, limited.status)
	assert.Equal(t, "0", limited.header.Get("RateLimit-Remaining"))
	assert.Empty(t, p.UUIDs("network", "b"))
	p.Advance(time.Hour)
	assert.Equal(t, 200, p.send("GET servers").status)
}

func TestTemplatesChangeUnderStorages(t *testing.T) {
	p := furnished(t, behavior{})
	before := p.Snapshot()
	require.NoError(t, p.RenameTemplate(gridscaletest.TemplateUUID, "Ubuntu 20.04"))
	id, err := p.ReissueTemplate(gridscaletest.TemplateUUID)
	require.NoError(t, err)
	assert.Equal(t, `"Ubuntu 20.04"`, p.get("templates/"+id, "template.name"))
	assert.Equal(t, 404, p.send("GET templates/$ubuntu").status)
	assert.Equal(t, p.expand(`"$ubuntu"`), p.get("storages/$boot", "storage.last_used_template"))
	assert.Equal(t, before, p.Snapshot())
	twin := p.AddTemplate(gridscaletest.Template{Name: "Ubuntu 20.04"})
	assert.Equal(t, []string{id, twin}, p.UUIDs("template", "Ubuntu 20.04"))
	require.ErrorContains(t, p.RenameTemplate(p.ids["web"], "x"), "not a template")

	p = furnished(t, behavior{ForgetTemplates: true})
	require.NoError(t, p.WithdrawTemplate(gridscaletest.TemplateUUID))
	assert.Equal(t, "null", p.get("storages/$boot", "storage.last_used_template"))
}

func TestSchedulesRun(t *testing.T) {
	const path = "storages/$spare/snapshot_schedules/$hourly"
	for cascade, left := range map[bool]int{false: 2, true: 0} {
		p := furnished(t, behavior{SnapshotsGoWithSchedule: cascade})
		p.edit(schedule)
		first := p.get(path, "snapshot_schedule.next_runtime")
		p.Advance(time.Hour)
		assert.Len(t, p.UUIDs("snapshot", "hourly"), 1)
		p.Advance(5 * time.Hour)
		assert.Len(t, p.UUIDs("snapshot", "hourly"), 2)
		assert.Greater(t, p.get(path, "snapshot_schedule.next_runtime"), first)
		p.edit("DELETE " + path)
		assert.Len(t, p.UUIDs("snapshot", "hourly"), left)
	}
}

func TestLagAndQuota(t *testing.T) {
	p := furnished(t, behavior{})
	p.SetLag(2)
	p.send(`POST ips {"name":"new","family":4}`)
	assert.NotContains(t, p.send("GET ips").body, p.ids["new"])
	assert.Equal(t, 404, p.send(`POST servers/$idle/ips {"object_uuid":"$new"}`).status)
	assert.Equal(t, 200, p.send("GET ips/$new").status)
	p.SetQuota("ip", 4)
	assert.Equal(t, 416, p.send(`POST ips {"family":4}`).status)
}

func TestSnapshotIgnoresTheRoute(t *testing.T) {
	build := func(behavior behavior, order func([]string)) map[string]string {
		p := start(t, behavior)
		writes := []string{
			`POST ips {"name":"free4","family":4}`, `POST ips {"name":"free6","family":6}`, `POST storages {"name":"spare","capacity":1}`,
			`POST ips {"name":"twin","family":4,"failover":true}`, `POST ips {"name":"twin","family":4}`,
		}
		order(writes)
		p.edit(writes...)
		p.edit(schedule, strings.Replace(balancer, `"198.18.0.1"`, p.get("ips/$free4", "ip.ip"), 1))
		return p.Snapshot()
	}
	want := build(behavior{}, func([]string) {})
	assert.Len(t, want, 7)
	assert.Contains(t, want, "ip/twin#2")
	for name, behavior := range gridscaletest.Behaviors() {
		assert.Equal(t, want, build(behavior, slices.Reverse), name)
	}
}

func TestShuffleReordersRelations(t *testing.T) {
	p := furnished(t, behavior{})
	p.ShuffleReplies(1)
	seen := map[string]bool{}
	for range 20 {
		seen[p.get("servers/$web", "server.relations.networks.0.object_name")] = true
	}
	assert.Len(t, seen, 2)
}

// The cost must not grow with the number of servers on the public network.
func BenchmarkCreateAndAttach(b *testing.B) {
	sim := gridscaletest.NewServer()
	defer sim.Close()
	body := fmt.Sprintf(`{"name":"a","cores":1,"memory":1,"relations":{"networks":[{"network_uuid":%q}]}}`, gridscaletest.PublicNetworkUUID)
	for b.Loop() {
		if status, reply := sim.Do("POST", "/objects/servers", body); status != 202 {
			b.Fatal(reply)
		}
	}
}
