package bigip_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

func (l *lab) buildByHand() {
	for _, made := range [][2]string{
		{"auth/partition", `{"name":"P","description":"theirs"}`},
		{"sys/folder", `{"name":"f","partition":"P"}`},
		{"ltm/monitor/http", `{"name":"h","send":"GET /?a\\r\\n","recv":"\\\"ok\\\"","username":"u","password":"p","destination":"*:8080"}`},
		{"ltm/monitor/https", `{"name":"s","sslProfile":"/Common/serverssl"}`},
		{"ltm/monitor/tcp", `{"name":"t"}`},
		{"ltm/monitor/gateway-icmp", `{"name":"i","destination":"192.0.2.254:*"}`},
		{"ltm/node", `{"name":"api","fqdn":{"tmName":"api.example.com","autopopulate":"enabled","interval":"ttl"},"monitor":"i"}`},
		{"ltm/pool", `{"name":"web","partition":"P","subPath":"f","monitor":"min 1 of h t","queueTimeLimit":1500,"metadata":[{"name":"k"}],
			"members":["192.0.2.1:80","2001:db8::1.any",{"name":"api:443","state":"user-down","session":"user-disabled","fqdn":{"autopopulate":"enabled"}}]}`},
		{"ltm/snatpool", `{"name":"out","members":["203.0.113.1"]}`},
		{"ltm/profile/http", `{"name":"web-http","encryptCookies":["a"],"hsts":{"mode":"enabled"}}`},
		{"ltm/profile/tcp", `{"name":"web-tcp","timeWaitTimeout":"indefinite","idleTimeout":"indefinite"}`},
		{"ltm/profile/client-ssl", `{"name":"child"}`},
		{"ltm/persistence/cookie", `{"name":"sticky","expiration":"1:0:30"}`},
		{"ltm/persistence/source-addr", `{"name":"by-address","timeout":"indefinite"}`},
		{"ltm/data-group/internal", `{"name":"g","type":"ip","records":[{"name":"10.0.0.0/8","data":"a"},{"name":"2001:db8::1"}]}`},
		{"ltm/rule", `{"name":"r","apiAnonymous":"when HTTP_REQUEST { reject }"}`},
		{"ltm/virtual", `{"name":"v","partition":"P","destination":"198.51.100.1:443","pool":"/P/f/web","profiles":["web-http","child","serverssl"],
			"rules":["r"],"persist":[{"name":"sticky"}],"sourceAddressTranslation":{"type":"snat","pool":"out"},"vlans":["internal"],"disabled":true}`},
		{"ltm/virtual", `{"name":"forward","destination":"any6.any","ipForward":true,"vlansEnabled":true}`},
	} {
		l.byHand("POST", made[0], made[1])
	}
}

func TestExportPlansAsAdoptionsOnly(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		l.buildByHand()
		cert := certificate("")
		l.importByHand("ssl-cert", "site.crt", cert.Cert)
		l.importByHand("ssl-key", "site.key", cert.Key)
		l.importByHand("ssl-key", "lone", cert.Key)
		l.byHand("POST", "ltm/profile/client-ssl", `{"name":"tls","cert":"site.crt","key":"lone"}`)
		l.sim.Do("POST", "/mgmt/tm/sys/config", `{"command":"save"}`)
		before := l.sim.Snapshot()

		exported, err := l.Export(l.t.Context(), reconcile.ExportOptions{})
		require.NoError(l.t, err)
		plan, kinds := l.plan(exported...), map[string]bool{}
		require.Len(l.t, plan.Changes(), len(exported))
		for _, change := range plan.Changes() {
			assert.Equal(l.t, reconcile.Adopt, change.Action, change.ID)
			assert.Empty(l.t, change.Differences, change.ID)
			kinds[change.ID.Kind] = true
		}
		assert.Len(l.t, kinds, len(bigip.Schema().Kinds()))
		l.sync(exported...)
		l.destroy()
		assert.Equal(l.t, before, l.sim.Snapshot())
	})
}

func TestWhatIsReadCanBeCreatedAgain(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		l.buildByHand()
		exported, err := l.Export(l.t.Context(), reconcile.ExportOptions{})
		require.NoError(l.t, err)
		l.allowing(reconcile.TakeOver).sync(exported...)
		l.destroy()
		require.Empty(l.t, l.sim.Snapshot())

		slices.Reverse(exported)
		l.sync(exported...)
		again, err := l.Export(l.t.Context(), reconcile.ExportOptions{})
		require.NoError(l.t, err)
		assert.ElementsMatch(l.t, exported, again)
	})
}

func TestExportSaysWhatItCannotExpress(t *testing.T) {
	l := newLab(t)
	l.byHand("POST", "ltm/pool", `{"name":"web","members":[{"name":"192.0.2.1:80","laterSetting":"on"}],"monitor":"http"}`)
	l.byHand("POST", "ltm/virtual", `{"name":"v","destination":"198.51.100.1:80","pool":"web","mobileAppTunnel":"enabled","profiles":["http","clientssl"]}`)
	l.byHand("POST", "ltm/monitor/http", `{"name":"up","username":"probe","password":"monitor-secret"}`)
	l.byHand("POST", "ltm/profile/client-ssl", `{"name":"tls","cert":"default.crt","key":"default.key"}`)
	notes := map[string]string{}
	_, err := l.Export(t.Context(), reconcile.ExportOptions{Minimal: true, Unexpressed: func(n reconcile.Note) { notes[n.ID.Kind] += n.Text }})
	require.NoError(t, err)
	assert.Len(t, notes, 3, "%v", notes)
	for kind, name := range map[string]string{"pool": "members.laterSetting", "virtual": "mobileAppTunnel", "monitor": "password"} {
		assert.Contains(t, notes[kind], name)
	}
}
