package netscaler_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func switcher(name string, policies ...netscaler.CSPolicyBinding) netscaler.CSVServer {
	return netscaler.CSVServer{Name: name, ServiceType: "HTTP", CSPolicies: policies}
}

func TestPolicyWithoutAnActionMovesToAnotherVServer(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		lb, bare := balancer("lb"), netscaler.CSPolicy{Name: "bare", Rule: "true"}
		bound := netscaler.CSPolicyBinding{Name: "bare", Priority: 1, TargetLBVServer: "lb"}
		l.sync(lb, bare, switcher("a"), switcher("b", bound))
		assert.Equal(t, []string{"DELETE csvserver_cspolicy_binding/b?args=policyname:bare", "PUT csvserver_cspolicy_binding"},
			brief(l.sync(lb, bare, switcher("a", bound), switcher("b"))))

		require.ErrorContains(t, l.fail(lb, bare, switcher("a", bound), switcher("b", bound)), "cspolicy bare")
		assert.Empty(t, l.writes())
	})
}

func TestBoundPolicyGainsAndLosesAnAction(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		site := func(action, target string) objects {
			return objects{
				balancer("lb"), netscaler.CSAction{Name: "go", TargetLBVServer: "lb"}, netscaler.CSPolicy{Name: "p", Rule: "true", Action: action},
				switcher("cs", netscaler.CSPolicyBinding{Name: "p", Priority: 1, TargetLBVServer: target}),
			}
		}
		l.sync(site("", "lb")...)
		require.ErrorIs(t, l.fail(site("go", "")...), reconcile.ErrBlocked)
		l.Allow = reconcile.Downtime
		l.sync(site("go", "")...)
		l.sync(site("", "lb")...)
	})
}

func TestFinalDotOfADomainIsNoReplace(t *testing.T) {
	l := plainLab(t)
	l.sync(netscaler.Server{Name: "api", Domain: "api.example.com"})
	assert.True(t, l.plan(netscaler.Server{Name: "api", Domain: "API.example.com."}).Empty())
}

func TestReplaceDoesNotDropAuthentication(t *testing.T) {
	l := plainLab(t)
	l.Allow = reconcile.Downtime
	front := with(balancer("old"), func(v *netscaler.LBVServer) { v.IPv46, v.Port = "198.51.100.1", 80 })
	l.sync(front)
	status, _ := l.sim.Do(http.MethodPut, "lbvserver", `{"lbvserver":{"name":"old","authentication":"ON","authnprofile":"staff"}}`)
	require.Equal(t, http.StatusOK, status)
	for _, edit := range []func(*netscaler.LBVServer){
		func(v *netscaler.LBVServer) { v.Name = "new" }, func(v *netscaler.LBVServer) { v.Port = 8080 },
	} {
		err := l.fail(with(front, edit))
		require.ErrorIs(t, err, reconcile.ErrBlocked)
		assert.ErrorContains(t, err, "authentication, authnprofile")
	}
}

func TestReplaceSaysThatTLSSettingsReset(t *testing.T) {
	l := plainLab(t)
	l.Allow = reconcile.Downtime
	front := netscaler.LBVServer{Name: "v", ServiceType: "SSL", IPv46: "198.51.100.1", Port: 443}
	l.sync(front)
	front.Port = 8443
	notes := l.plan(front).Notes()
	require.Len(t, notes, 1)
	assert.Contains(t, notes[0].Text, "client authentication")
}

func TestServerThatGSLBUsesIsNotTakenOutOfItsGroups(t *testing.T) {
	l := plainLab(t)
	l.Allow = reconcile.Downtime
	l.sync(server("web1", "192.0.2.1"), group("g", "web1"))
	l.sim.Inject(simulator.Fault{
		Match: simulator.Matching(http.MethodGet, "/server_binding/web1"), Status: http.StatusOK, Times: -1,
		Body: `{"errorcode":0,"server_binding":[{"name":"web1","server_gslbservice_binding":[{"name":"web1","servicename":"east"}]}]}`,
	})
	err := l.fail(server("renamed", "192.0.2.1"), group("g", "renamed"))
	require.ErrorIs(t, err, reconcile.ErrBlocked)
	assert.ErrorContains(t, err, "gslbservice")
}

func TestInvokedVServerIsInUse(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		invoking := func(kind netscaler.LabelType, label string) objects {
			front := switcher("cs")
			front.ResponderPolicies = []netscaler.ResponderPolicyBinding{{Name: "p", Priority: 1, Invoke: new(true), LabelType: kind, LabelName: label}}
			return objects{front, netscaler.ResponderPolicy{Name: "p", Rule: "true", Action: "NOOP"}}
		}
		l.sync(append(invoking(netscaler.LabelRequestVServer, "inner"), balancer("inner"))...)
		assert.Empty(t, l.sync(invoking(netscaler.LabelRequestVServer, "inner")...))

		l.Allow = reconcile.Downtime
		addressed := with(balancer("inner"), func(v *netscaler.LBVServer) { v.IPv46, v.Port = "198.51.100.1", 80 })
		assert.Equal(t, []string{
			"DELETE csvserver_responderpolicy_binding/cs?args=policyname:p", "DELETE lbvserver/inner", "POST lbvserver", "PUT csvserver_responderpolicy_binding",
		}, brief(l.sync(append(invoking(netscaler.LabelRequestVServer, "inner"), addressed)...)))

		writes := l.sync(invoking(netscaler.LabelPolicy, "rules")...)
		assert.Equal(t, "DELETE lbvserver/inner", writes[len(writes)-1])
		assert.Contains(t, l.sim.Snapshot()["csvserver_responderpolicy_binding/cs/p"], `"labelname":"rules"`)
	})
}

func TestAddressMovesFromBalancingToSwitching(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		lb := with(balancer("front"), func(v *netscaler.LBVServer) { v.IPv46, v.Port = "198.51.100.1", 80 })
		cs := with(switcher("router"), func(v *netscaler.CSVServer) { v.IPv46, v.Port = "198.51.100.1", 80 })
		l.sync(lb)
		plan := l.plan(cs)
		assert.Contains(t, plan.String(), "forced by kind: lbvserver front holds")
		require.Len(t, plan.Blockers(), 1)
		assert.Equal(t, reconcile.Downtime, plan.Blockers()[0].Permission)

		l.Allow = reconcile.Downtime
		before := l.sim.Snapshot()
		l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "router"), Status: http.StatusBadRequest, Body: refusal(1097, "Invalid argument value")})
		require.ErrorContains(t, l.fail(cs), "the old object was put back")
		assert.Equal(t, before, l.sim.Snapshot())
		assert.Equal(t, []string{"DELETE lbvserver/front", "POST csvserver"}, brief(l.sync(cs)))
	})
}

func TestServiceBecomesAGroupOfItsName(t *testing.T) {
	l := plainLab(t)
	web := server("web", "192.0.2.1")
	l.sync(web, service("x", "web"), with(balancer("lb"), func(v *netscaler.LBVServer) { v.Services = []netscaler.ServiceBinding{{Name: "x"}} }))
	desired := objects{web, group("x", "web"), balancer("lb", "x")}
	require.ErrorIs(t, l.fail(desired...), reconcile.ErrBlocked)
	assert.Empty(t, l.writes())
	l.Allow = reconcile.Downtime
	l.sync(desired...)
}

func TestBlueServesUntilGreenDoes(t *testing.T) {
	for _, disableBulk := range []bool{false, true} {
		l := plainLab(t, func(c *netscaler.Config) { c.DisableBulk = disableBulk })
		in := func(state netscaler.State, name, address string) netscaler.Server {
			return with(server(name, address), func(s *netscaler.Server) { s.State = state })
		}
		l.sync(in(netscaler.Enabled, "blue", "192.0.2.1"), in(netscaler.Disabled, "green", "192.0.2.2"))
		flipped := objects{in(netscaler.Disabled, "blue", "192.0.2.1"), in(netscaler.Enabled, "green", "192.0.2.2")}
		l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "green"), Status: http.StatusBadRequest, Body: refusal(1097, "Invalid argument value")})
		require.ErrorContains(t, l.fail(flipped...), "green")
		assert.Equal(t, []string{"POST server?action=enable"}, brief(l.writes()))
		assert.Equal(t, []string{"POST server?action=enable", "POST server?action=disable"}, brief(l.sync(flipped...)))
	}
}

func TestServerIsDisabledAfterItsGroupHasAnother(t *testing.T) {
	l := plainLab(t)
	blue := server("blue", "192.0.2.1")
	l.sync(blue, group("shop", "blue"))
	blue.State = netscaler.Disabled
	assert.Equal(t, []string{"POST server", "PUT servicegroup_servicegroupmember_binding", "POST server?action=disable"},
		brief(l.sync(blue, server("green", "192.0.2.2"), group("shop", "blue", "green"))))
}
