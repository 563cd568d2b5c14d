package netscaler_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func shop(backends ...string) objects {
	pool, front := group("shop", backends...), balancer("shop", "shop")
	pool.Monitors = []netscaler.MonitorBinding{{Name: "shop-up"}}
	front.IPv46, front.Port = "198.51.100.10", 80
	desired := objects{netscaler.LBMonitor{Name: "shop-up", Type: "HTTP", Interval: time.Minute}, pool, front}
	for _, address := range backends {
		desired = append(desired, server(address, address))
	}
	return desired
}

func TestBackendLeavesTheMiddleOfAList(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		all := shop("192.0.2.1", "192.0.2.2", "192.0.2.3")
		l.sync(all...)
		assert.Empty(t, l.sync(all...))

		assert.Equal(t, []string{
			"DELETE servicegroup_servicegroupmember_binding/shop?args=port:80,servername:192.0.2.2",
			"DELETE server/192.0.2.2",
		}, l.sync(shop("192.0.2.1", "192.0.2.3")...))

		l.sim.SetLag(2)
		for _, write := range l.sync(all...) {
			assert.Contains(t, write, "192.0.2.2")
			assert.NotContains(t, write, "DELETE")
		}
		assert.Contains(t, l.sim.Snapshot(), "servicegroup_servicegroupmember_binding/shop/192.0.2.2/80")

		l.sync(shop()...)
		pool, err := l.adc.ServiceGroups.Get(t.Context(), group("shop"))
		require.NoError(t, err)
		assert.Empty(t, pool.Members)
		assert.True(t, l.sim.Saved())
	})
}

func TestZeroTimeoutIsAValue(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		session := with(balancer("session"), func(v *netscaler.LBVServer) {
			v.PersistenceType, v.Timeout = netscaler.PersistenceCookieInsert, new(time.Duration(0))
		})
		l.sync(session)
		got, err := l.adc.LBVServers.Get(t.Context(), session)
		require.NoError(t, err)
		assert.Equal(t, new(time.Duration(0)), got.Timeout)

		writes := l.sync(session, with(session, func(v *netscaler.LBVServer) { v.Name, v.Timeout = "usual", nil }))
		require.Len(t, writes, 1)
		assert.NotContains(t, writes[0], "timeout")
	})
}

func TestBackupIsUnsetBeforeItIsDeleted(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.sync(with(balancer("a"), func(v *netscaler.LBVServer) { v.BackupVServer = "b" }), balancer("b"))
		assert.Equal(t, []string{"POST lbvserver?action=unset {backupvserver:true,name:a}", "DELETE lbvserver/b"}, l.sync(balancer("a")))
	})
}

func service(name, host string, monitors ...string) netscaler.Service {
	s := netscaler.Service{Name: name, ServerName: host, ServiceType: "HTTP", Port: 80}
	for _, m := range monitors {
		s.Monitors = append(s.Monitors, netscaler.MonitorBinding{Name: m})
	}
	return s
}

func TestBoundMonitorChangesType(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		site := func(probe netscaler.MonitorType) objects {
			return objects{
				netscaler.LBMonitor{Name: "m", Type: probe},
				server("web1", "192.0.2.1"), server("web2", "192.0.2.2"), service("s1", "web1", "m"), service("s2", "web2", "m"),
			}
		}
		l.sync(site("TCP")...)
		assert.Empty(t, l.sync(site("tcp")...))

		require.ErrorIs(t, l.fail(site("HTTP")...), reconcile.ErrBlocked)
		l.Allow = reconcile.Downtime
		assert.Equal(t, []string{
			"DELETE service_lbmonitor_binding/s1?args=monitor_name:m",
			"DELETE service_lbmonitor_binding/s2?args=monitor_name:m",
			"DELETE lbmonitor/m?args=type:TCP",
			"POST lbmonitor {monitorname:m,type:HTTP}",
			"PUT service_lbmonitor_binding [{monitor_name:m,monstate:ENABLED,name:s1,passive:false,weight:1}," +
				"{monitor_name:m,monstate:ENABLED,name:s2,passive:false,weight:1}]",
		}, l.sync(site("HTTP")...))
	})
}

func TestServerInAForeignGroupStays(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.sync(server("web1", "192.0.2.1"), group("ours", "web1"), balancer("rest"))
		l.byHand("servicegroup", `{"servicegroupname":"theirs","servicetype":"HTTP"}`)
		l.byHand("servicegroup_servicegroupmember_binding", `{"servicegroupname":"theirs","servername":"web1","port":80}`)

		notes := l.plan(balancer("rest")).Notes()
		require.Len(t, notes, 1)
		assert.Contains(t, notes[0].Text, "servicegroup theirs")
		assert.Equal(t, []string{"DELETE servicegroup/ours"}, l.sync(balancer("rest")))
	})
}

func TestDefaultMonitorIsHidden(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		host, m := server("web1", "192.0.2.1"), netscaler.LBMonitor{Name: "m", Type: "PING"}
		l.sync(host, m, service("s", "web1"))
		assert.Empty(t, l.sync(host, m, service("s", "web1")))
		assert.Empty(t, l.sync(host, m, service("s", "web1", "tcp-default")))
		assert.Equal(t, []string{"PUT service_lbmonitor_binding {monitor_name:m,name:s}"}, l.sync(host, m, service("s", "web1", "m")))
		assert.Equal(t, []string{"DELETE service_lbmonitor_binding/s?args=monitor_name:m"}, l.sync(host, m, service("s", "web1")))
	})
}

func TestSimilarNameOfAnotherOwnerIsLeftAlone(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.Owner = "a"
		l.sync(balancer("shop"))
		l.Owner = "b"
		assert.Equal(t, []string{"POST lbvserver {comment:[trueup:1:lbvserver:shop-2:b],name:shop-2,servicetype:HTTP}"}, l.sync(balancer("shop-2")))
	})
}

func TestOldMemberStaysWhenTheNewOneFails(t *testing.T) {
	for name, match := range map[string]func(simulator.Request) bool{
		"create": simulator.Matching(http.MethodPost, `{"server"`),
		"bind":   simulator.Matching(http.MethodPut, "servicegroupmember"),
	} {
		t.Run(name, func(t *testing.T) {
			l := plainLab(t)
			l.sync(server("web1", "192.0.2.1"), group("g", "web1"))
			l.sim.Inject(simulator.Fault{Match: match, Times: -1, Status: 599, Body: refusal(257, "Operation not permitted")})

			require.ErrorContains(t, l.fail(server("web2", "192.0.2.2"), group("g", "web2")), "web2")
			assert.Contains(t, l.sim.Snapshot(), "servicegroup_servicegroupmember_binding/g/web1/80")
			for _, write := range l.writes() {
				assert.NotContains(t, write, "DELETE")
			}
		})
	}
}

func TestLedgerIsNotDeletedUnderAnotherOwnersEntry(t *testing.T) {
	l := plainLab(t)
	l.sync(netscaler.LBMonitor{Name: "m", Type: "TCP"})
	l.Progress = func(e reconcile.Event) {
		if !e.Ended {
			l.byHand("policystringmap_pattern_binding", `{"name":"trueup_ledger","key":"k","value":"trueup:1:lbmonitor:x:other"}`)
		}
	}
	l.destroy()
	assert.Equal(t, []string{"policystringmap/trueup_ledger", "policystringmap_pattern_binding/trueup_ledger/k"}, l.having(""))
}
