package gridscaletest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale/gridscaletest"
)

type behavior = gridscaletest.Behavior

const (
	balancer = `POST loadbalancers {"name":"lb","labels":[],"listen_ipv4_uuid":"$free4","listen_ipv6_uuid":"$free6","algorithm":"leastconn",` +
		`"redirect_http_to_https":false,"backend_servers":[{"host":"198.18.0.1","weight":100}],` +
		`"forwarding_rules":[{"mode":"http","listen_port":80,"target_port":80,"letsencrypt_ssl":null}]}`
	schedule = `POST storages/$spare/snapshot_schedules {"name":"hourly","run_interval":60,"keep_snapshots":2}`
	snapshot = `POST storages/$spare/snapshots {"name":"snap"}`
	powerOff = `PATCH servers/$web/power {"power":false}`
)

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		behavior behavior
		given    string
		request  string
		status   int
		says     string
	}{
		{request: `POST servers []`, status: 415, says: "JSON object"},
		{request: `POST servers {"name":"a","cores":1}`, status: 400, says: "memory is required"},
		{request: `POST networks {"name":"` + strings.Repeat("ä", 65) + `"}`, status: 400, says: "64 characters"},
		{request: `POST sshkeys {"name":"a","sshkey":"ssh-rsa AAAA me\n"}`, status: 400, says: "line break"},
		{request: `POST storages {"name":"a","capacity":"20"}`, status: 400, says: "integer"},
		{request: `POST storages {"name":"a","capacity":501,"storage_variant":"local"}`, status: 400, says: "500 GB"},
		{request: `POST storages {"name":"a","capacity":20,"template":{"template_uuid":"$ubuntu"}}`, status: 400, says: "sshkeys or a password"},
		{request: `POST storages {"name":"a","capacity":20,"template":{"template_uuid":"$ubuntu","password":"x"}}`, status: 400, says: "password_type"},
		{request: `POST storages {"name":"a","capacity":5,"template":{"template_uuid":"$ubuntu","sshkeys":["$key"]}}`, status: 400, says: "10 GB"},
		{request: `POST storages {"name":"a","capacity":20,"template":{"template_uuid":"$key"}}`, status: 404, says: "template"},
		{request: strings.Replace(schedule, "60", "59", 1), status: 400, says: "run_interval"},
		{request: strings.Replace(balancer, `,"letsencrypt_ssl":null`, "", 1), status: 400, says: "letsencrypt_ssl is required"},
		{request: strings.Replace(balancer, `"labels":[]`, `"labels":null`, 1), status: 400, says: "labels"},
		{request: strings.Replace(balancer, "$free6", "$free4", 1), status: 400, says: "IPv6"},
		{request: strings.Replace(balancer, "198.18.0.1", "$v4", 1), status: 400, says: "not a UUID"},
		{request: `PATCH firewalls/$wall {"rules":{"rules-v4-in":[{"order":"1","action":"drop","protocol":"tcp"}]}}`, status: 400, says: "order"},
		{request: `PATCH servers/$idle {}`, status: 422, says: "nothing"},
		{request: `PATCH servers/$idle {"hardware_profile":"q35","hardware_profile_config":{}}`, status: 400, says: "together"},
		{request: `PATCH servers/$idle/shutdown {}`, status: 400, says: "already in the requested power state"},
		{request: `PATCH servers/$web/power {"power":true}`, status: 400, says: "already in the requested power state"},
		{request: `PATCH servers/$web/ips/$v4 {"a":1}`, status: 405, says: "not allowed"},
		{request: `PATCH networks/$lan {"dhcp_range":null}`, status: 400, says: "CIDR"},
		{request: `PATCH networks/$lan/pinned_servers/$web {"ip":"192.168.121.254"}`, status: 400, says: "range"},
		{request: `DELETE networks/$public`, status: 403, says: "belongs to gridscale"},
		{request: `DELETE servers/$idle/ips/$v4`, status: 404, says: "not found"},
		{given: `DELETE storages/$spare`, request: `DELETE storages/$spare`, status: 404, says: "not found"},
		{given: schedule, request: `GET storages/$data/snapshot_schedules/$hourly`, status: 404, says: "not found"},
		{behavior{ConflictWhenDetached: true}, "", `DELETE servers/$idle/ips/$v4`, 409, "not attached"},
		{behavior{RefuseUnchanged: true}, "", `PATCH servers/$web {"cores":2}`, 422, "nothing"},
		{behavior{StrictLabels: true}, "", `PATCH servers/$web {"labels":["a=b"]}`, 400, "labels"},
		{behavior{UniqueNames: true}, "", `PATCH servers/$web {"name":"idle"}`, 409, "exists"},
		{behavior{ExtraKeys: gridscaletest.RefuseExtraKeys}, "", `PATCH ips/$v4 {"family":6}`, 400, "cannot be set"},
		{behavior{ExtraKeys: gridscaletest.RefuseExtraKeys, WrappedErrors: true}, "", `PATCH ips/$v4 {"x":6}`, 400, "'status_code': 400"},
		{behavior{ColdDetach: true}, "", `DELETE servers/$web/storages/$data`, 409, "powered off"},
		{behavior{ColdShrink: true}, "", `PATCH storages/$data {"capacity":1}`, 409, "powered off"},
		{behavior{ColdZoneChange: true}, "", `PATCH servers/$web {"availability_zone":"a"}`, 409, "powered off"},
		{behavior{SchedulesBlockDelete: true}, schedule, `DELETE storages/$spare`, 409, "schedules"},
		{behavior{ExclusiveStorages: true}, "", `POST servers/$idle/storages {"object_uuid":"$data"}`, 409, "another server"},
		{behavior{RefuseSecondBootDevice: true}, "", `PATCH servers/$web/storages/$data {"bootdevice":true}`, 409, "already boots"},
		{request: `POST servers {"name":"a","cores":1,"memory":1,"relations":{"storages":[{"storage_uuid":"$spare"}],"public_ips":[{"ipaddr_uuid":"$v4"}]}}`, status: 409, says: "in use"},
	} {
		t.Run(c.says, func(t *testing.T) {
			p := furnished(t, c.behavior)
			if c.given != "" {
				p.edit(c.given)
			}
			before := p.Snapshot()
			got := p.send(c.request)
			assert.Equal(t, c.status, got.status, c.request)
			assert.Contains(t, got.body, c.says)
			assert.Equal(t, before, p.Snapshot())
		})
	}
}

func TestStateRefusalsVary(t *testing.T) {
	for refusal, status := range map[gridscaletest.Refusal]int{
		gridscaletest.RefuseWith400: 400, gridscaletest.RefuseWith409: 409, gridscaletest.RefuseWith424: 424, gridscaletest.RefuseLater: 0,
	} {
		p := furnished(t, behavior{Refusal: refusal})
		p.edit(balancer, snapshot, `POST ips {"name":"failover","family":4,"failover":true}`, `POST ips {"name":"blocked","family":6}`)
		require.NoError(t, p.SetDeleteBlock(p.ids["blocked"], true))
		before := p.Snapshot()
		for _, request := range []string{
			`DELETE servers/$web`, `DELETE storages/$data`, `DELETE storages/$spare`, `DELETE networks/$lan`,
			`DELETE ips/$v4`, `DELETE ips/$free4`, `DELETE ips/$blocked`, `DELETE firewalls/$wall`,
			`PATCH servers/$web {"cores":4}`, `PATCH servers/$web {"auto_recovery":false}`,
			`PATCH storages/$boot {"storage_type":"storage"}`, `PATCH storages/$scratch {"capacity":30}`, `PATCH ips/$v4 {"failover":true}`,
			`POST servers/$web/storages {"object_uuid":"$data"}`, `POST servers/$web/ips {"object_uuid":"$blocked"}`,
			`POST servers/$idle/ips {"object_uuid":"$v4"}`, `POST servers/$idle/ips {"object_uuid":"$failover"}`,
			`DELETE servers/$web/storages/$boot`, `DELETE servers/$web/networks/$lan`, `PATCH servers/$web/networks/$lan {"ordering":5}`,
			balancer,
		} {
			if got := p.send(request); refusal == gridscaletest.RefuseLater {
				assert.Equal(t, "failed", p.poll(got), request)
			} else {
				assert.Equal(t, status, got.status, request)
			}
		}
		assert.Equal(t, before, p.Snapshot())
	}
}

func TestReplies(t *testing.T) {
	const nic = "servers/$web/networks/$lan"
	for name, c := range map[string]struct {
		behavior          behavior
		writes            []string
		path, place, want string
	}{
		"default profile":      {path: "servers", place: "servers.$idle.hardware_profile", want: `"q35"`},
		"first disk boots":     {path: "servers/$web", place: "server.relations.storages.0.bootdevice", want: `true`},
		"second does not":      {path: "servers/$web/storages", place: "storage_relations.1.bootdevice", want: `false`},
		"no firewall":          {path: nic, place: "network_relation.firewall", want: `null`},
		"public filter":        {path: "servers/$web/networks/$public", place: "network_relation.l3security", want: `["198.18.0.1/32"]`},
		"reverse DNS":          {path: "ips/$free6", place: "ip.reverse_dns", want: `"static-2001-db8-0-1-1.ipv6.gridserver.io"`},
		"IP names its server":  {path: "ips/$v4", place: "ip.relations.servers.0.server_uuid", want: `"$web"`},
		"template trace":       {path: "storages/$boot", place: "storage.last_used_template", want: `"$ubuntu"`},
		"local type":           {path: "storages/$scratch", place: "storage.storage_type", want: `"storage_local"`},
		"DHCP lease":           {path: "networks/$lan", place: "network.auto_assigned_servers.0.ip", want: `"192.168.121.2"`},
		"firewall's users":     {path: "firewalls/$wall", place: "firewall.relations.networks.0.network_name", want: `"lan"`},
		"empty list":           {path: "loadbalancers", place: "loadbalancers", want: `{}`},
		"filter and fields":    {path: "servers?filter=cores>=2,name<>x&fields=name", place: "servers", want: `{"$web":{"name":"web","object_uuid":"$web"}}`},
		"sort and page":        {path: "storages?sort=-name&limit=1&page=3&fields=name", place: "storages.$boot.name", want: `"boot"`},
		"capped list":          {behavior{ListCap: 3}, nil, "storages", "_meta", `{"count":3,"limit":3,"offset":0,"page":0,"total":4}`},
		"other empty list":     {behavior{EmptyList: "[]"}, nil, "loadbalancers", "loadbalancers", `[]`},
		"DHCP default shown":   {behavior{ShowDHCPDefaults: true}, nil, "networks/$lan", "network.dhcp_dns", `"192.168.121.1"`},
		"normal rule":          {behavior{Respell: true}, nil, "firewalls/$wall", "firewall.rules.rules-v4-in.0.src_cidr", `"192.0.2.1/32"`},
		"normal labels":        {behavior{Respell: true}, []string{`PATCH ips/$v4 {"labels":["b","a"]}`}, "ips/$v4", "ip.labels", `["a","b"]`},
		"label in use":         {behavior{}, []string{`PATCH ips/$v4 {"labels":["#a"]}`}, "labels/%23a", "label.label", `"#a"`},
		"unknown key is kept":  {behavior{}, []string{`PATCH ips/$v4 {"x":1}`, `PATCH ips/$v4 {"name":"b"}`}, "ips/$v4", "ip.x", `1`},
		"custom profile":       {behavior{}, []string{`PATCH servers/$idle {"hardware_profile_config":{"server_renice":true}}`}, "servers/$idle", "server.hardware_profile", `"custom"`},
		"one boot device":      {behavior{}, []string{`PATCH servers/$web/storages/$data {"bootdevice":true}`}, "servers/$web/storages/$boot", "storage_relation.bootdevice", `false`},
		"null clears":          {behavior{}, []string{`PATCH ` + nic + ` {"firewall_template_uuid":null}`, `DELETE firewalls/$wall`}, nic, "network_relation.firewall_template_uuid", `null`},
		"null is ignored":      {behavior{IgnoreNull: true}, []string{`PATCH ` + nic + ` {"firewall_template_uuid":null}`}, nic, "network_relation.firewall_template_uuid", `"$wall"`},
		"empty is not null":    {behavior{}, []string{`PATCH ` + nic + ` {"l3security":[]}`}, nic, "network_relation.l3security", `[]`},
		"pinned address":       {behavior{}, []string{`PATCH networks/$lan/pinned_servers/$web {"ip":"192.168.121.9"}`}, "networks/$lan", "network.pinned_servers", `[{"ip":"192.168.121.9","server_uuid":"$web"}]`},
		"live ISO":             {behavior{}, []string{`POST servers/$web/isoimages {"object_uuid":"$iso"}`}, "isoimages/$iso", "isoimage.relations.servers.0.object_name", `"web"`},
		"live IP":              {behavior{LiveChanges: true}, []string{`DELETE servers/$web/ips/$v4`}, "servers/$web/ips", "ip_relations", `[]`},
		"disks outlive server": {behavior{}, []string{powerOff, `DELETE servers/$web`}, "storages/$boot", "storage.relations.servers", `[]`},
		"deleted list":         {behavior{}, []string{`DELETE servers/$idle`}, "deleted/servers", "deleted_servers.$idle.name", `"idle"`},
		"snapshots cascade":    {behavior{SnapshotsGoWithStorage: true}, []string{snapshot, `DELETE storages/$spare`}, "deleted/snapshots", "deleted_snapshots.$snap.name", `"snap"`},
		"private template":     {behavior{}, []string{snapshot, `POST templates {"name":"own","snapshot_uuid":"$snap"}`}, "templates/$own", "template.private", `true`},
		"listen IP stays":      {behavior{}, []string{balancer, `PATCH loadbalancers/$lb {"listen_ipv4_uuid":"$v4"}`}, "loadbalancers/$lb", "loadbalancer.listen_ipv4_uuid", `"$free4"`},
		"listen IP moves": {
			behavior{ExtraKeys: gridscaletest.ApplyListenAddresses},
			[]string{balancer, `POST ips {"name":"other","family":4}`, `PATCH loadbalancers/$lb {"listen_ipv4_uuid":"$other"}`},
			"ips/$free4", "ip.relations.loadbalancers", `[]`,
		},
		"inline relations": {
			behavior{},
			[]string{`POST servers {"name":"a","cores":1,"memory":1,"relations":{"storages":[{"storage_uuid":"$spare"}]}}`},
			"storages/$spare", "storage.relations.servers.0.object_uuid", `"$a"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := furnished(t, c.behavior)
			for _, write := range c.writes {
				require.Equal(t, "done", p.poll(p.send(write)), write)
			}
			assert.JSONEq(t, p.expand(c.want), p.get(c.path, c.place))
		})
	}
}
