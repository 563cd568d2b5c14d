package bigip_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// replay answers every GET of path with body.
func (l *lab) replay(path string, body []byte) {
	l.sim.Inject(simulator.Fault{
		Match: func(r simulator.Request) bool { return r.Method == http.MethodGet && r.Path == "/mgmt/tm/"+path },
		Times: -1, Status: 200, Body: string(body),
	})
}

func recordedDevice(t *testing.T) *lab {
	l := newLab(t)
	for path, file := range map[string]string{
		"auth/partition": "auth_partition", "sys/folder": "sys_folder", "sys/ready": "sys_ready", "cm/failover-status": "cm_failover_status",
		"cm/sync-status": "cm_sync_status", "ltm/node": "ltm_node", "ltm/pool": "ltm_pool", "ltm/snatpool": "ltm_snatpool", "ltm/virtual": "ltm_virtual",
		"ltm/monitor/http": "ltm_monitorhttp", "ltm/monitor/https": "ltm_monitorhttps", "ltm/monitor/tcp": "ltm_monitortcp",
		"ltm/monitor/gateway-icmp": "ltm_monitorgateway_icmp", "ltm/data-group/internal": "ltm_data_groupinternal",
		"ltm/profile/http": "ltm_profilehttp", "ltm/profile/tcp": "ltm_profiletcp", "ltm/profile/client-ssl": "ltm_profileclient_ssl",
		"ltm/persistence/cookie": "ltm_persistencecookie", "ltm/persistence/source-addr": "ltm_persistencesource_addr",
	} {
		l.replay(path, vendordata.Recording(t, "bigip", "genieparser/"+file+".json"))
	}
	return l
}

func listed[T reconcile.Object](l *lab, name string) T {
	l.t.Helper()
	all, err := reconcile.NewCollection[T](l.client).List(l.t.Context())
	require.NoError(l.t, err)
	for _, object := range all {
		if object.ObjectID().Key == "/Common/"+name {
			return object
		}
	}
	require.FailNow(l.t, "not listed", name)
	return all[0]
}

func TestRecordedListsGiveTheRightValues(t *testing.T) {
	l := recordedDevice(t)
	m := listed[bigip.Monitor](l, "monitor211")
	assert.Equal(t, []any{bigip.MonitorHTTP, "1.2.3.4:1234", 998 * time.Second, `GET /some/path\r\n`, false},
		[]any{m.Type, m.Destination, m.Interval, *m.Send, *m.Reverse})
	v := listed[bigip.Virtual](l, "vs_tcp_80_abc01.xyz.net_172.16.220.141")
	assert.Equal(t, []any{"172.16.220.141:8220", "0.0.0.0/0", "/Common/pl_web-pool221", bigip.SNATAutomap, true, false, 0, 2019},
		[]any{v.Destination, v.Source, v.Pool, v.SourceAddressTranslation.Type, *v.Enabled, *v.VLANsEnabled, *v.RateLimit, v.CreationTime.Year()})
	n := listed[bigip.Node](l, "172.16.101.161")
	assert.Equal(t, []any{"172.16.101.161", bigip.FQDN{}, bigip.Enabled}, []any{n.Address, n.FQDN, n.State})
	tcp := listed[bigip.TCPProfile](l, "wom-tcp-wan-optimized")
	assert.Equal(t, []any{10 * time.Minute, 2 * time.Second, 5 * time.Minute, bigip.NagleEnabled},
		[]any{*tcp.IdleTimeout, *tcp.TimeWaitTimeout, *tcp.ZeroWindowTimeout, tcp.Nagle})
	tls := listed[bigip.ClientSSLProfile](l, "clientssl")
	assert.Equal(t, []string{"dont-insert-empty-fragments", "no-tlsv1.3"}, tls.Options)
	assert.Equal(t, []bigip.CertKeyChain{{Cert: "/Common/default.crt", Key: "/Common/default.key", Usage: bigip.UsageServer}}, tls.CertKeyChain)
	cookie := listed[bigip.CookiePersistence](l, "cookie")
	assert.Equal(t, []any{(*string)(nil), 3 * time.Minute, ""}, []any{cookie.CookieName, *cookie.Timeout, cookie.DefaultsFrom})
	assert.Equal(t, 16070400*time.Second, *listed[bigip.HTTPProfile](l, "http").HSTS.MaximumAge)
	assert.Contains(t, listed[bigip.DataGroup](l, "private_net").Records, bigip.Record{Name: "10.0.0.0/8"})
}

func TestRecordedDeviceExportsWithoutBuiltIns(t *testing.T) {
	l := recordedDevice(t)
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	kinds := map[string]int{}
	for _, change := range l.plan(exported...).Changes() {
		assert.Equal(t, reconcile.Adopt, change.Action, change.ID)
		kinds[change.ID.Kind]++
	}
	assert.Equal(t, map[string]int{"monitor": 8, "node": 10, "pool": 7, "virtual": 7, "profile-http": 2, "profile-tcp": 2}, kinds)
	_, err = l.client.Rules.Create(t.Context(), bigip.Rule{Name: "r"})
	assert.NoError(t, err, "the unit is active")
}

func TestRecordedMembersAndRouteDomain(t *testing.T) {
	l := newLab(t)
	l.replay("ltm/pool/~test~pool1", vendordata.Recording(t, "bigip", "f5-cccl/pool_expanded.json"))
	l.replay("ltm/node/~test~10.2.3.5%250", vendordata.Recording(t, "bigip", "f5-cccl/node_route_domain_0.json"))
	pool := get(l, poolOf("/test/pool1"))
	assert.Equal(t, []string{"/Common/tcp"}, pool.Monitors)
	require.Len(t, pool.Members, 2)
	m := pool.Members[1]
	assert.Equal(t, []any{"/test/5.6.7.8", 30002, bigip.Enabled, bigip.HealthDown}, []any{m.Node, m.Port, m.State, m.Health})
	assert.Equal(t, "10.2.3.5", get(l, bigip.Node{Name: "/test/10.2.3.5%0"}).Address)
}

func TestRecordedErrorsKeepTheirMeaning(t *testing.T) {
	var cases []struct {
		Request string
		Reply   json.RawMessage
	}
	require.NoError(t, json.Unmarshal(vendordata.Recording(t, "bigip", "quoted/errors.json"), &cases))
	l, checked := newLab(t), 0
	for _, c := range cases {
		var reply struct{ Code int }
		if json.Unmarshal(c.Reply, &reply) != nil {
			continue
		}
		l.sim.ClearFaults()
		l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "ltm/pool"), Times: -1, Status: reply.Code, Body: string(c.Reply)})
		_, err := l.client.Pools.Create(t.Context(), poolOf("web"))
		var refusal *reconcile.DeviceError
		require.ErrorAs(t, err, &refusal, c.Request)
		assert.Equal(t, reply.Code, refusal.Status, c.Request)
		for text, sentinel := range map[string]error{"name taken": reconcile.ErrExists, "DELETE a": reconcile.ErrInUse, "request while mcpd": reconcile.ErrOutcomeUnknown} {
			if strings.Contains(c.Request, text) {
				assert.ErrorIs(t, err, sentinel, c.Request)
				checked++
			}
		}
	}
	assert.Equal(t, 6, checked)
}
