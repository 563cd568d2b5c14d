package netscaler_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
)

func (l *lab) as(owner string) *lab {
	other := *l
	other.Owner = owner
	return &other
}

func TestTeamsShareAListener(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		listener := netscaler.CSVServer{Name: "edge", ServiceType: "SSL", IPv46: "198.51.100.1", Port: 443, Certificates: []netscaler.CertificateBinding{{Name: "edge"}}}
		platform := objects{listener, certKey("edge", testcert.SelfSigned("example.com"))}
		certificates := map[string]testcert.Pair{"blog": testcert.SelfSigned("blog.example.com"), "wiki": testcert.SelfSigned("wiki.example.com")}
		team := func(name string, priority int, sni bool) objects {
			return objects{
				balancer(name), certKey(name, certificates[name]), netscaler.CSAction{Name: name, TargetLBVServer: name},
				netscaler.CSPolicy{Name: name, Rule: "true", Action: name},
				reconcile.Contribute(netscaler.CSVServer{
					Name: "edge", CSPolicies: []netscaler.CSPolicyBinding{{Name: name, Priority: priority}},
					Certificates: []netscaler.CertificateBinding{{Name: name, SNICert: sni}},
				}),
			}
		}
		l.sync(platform...)
		alone := l.sim.Snapshot()
		blog, wiki := l.as("blog"), l.as("wiki")
		blog.sync(team("blog", 10, true)...)
		require.ErrorContains(t, wiki.fail(team("wiki", 10, true)...), "blog")
		require.Error(t, wiki.fail(team("wiki", 20, false)...), "a second plain certificate would oust the first")
		assert.Contains(t, l.sim.Snapshot(), "sslvserver_sslcertkey_binding/edge/edge/false/false")
		wiki.sync(team("wiki", 20, true)...)
		assert.NotContains(t, fmt.Sprint(wiki.sync(team("wiki", 5, true)...)), "blog")
		assert.Empty(t, l.sync(platform...))

		listener.Port, l.Allow = 8443, reconcile.Downtime
		l.sync(listener, platform[1])
		assert.Empty(t, blog.sync(team("blog", 10, true)...), "a replace puts the entries back")
		listener.Port = 443
		l.sync(listener, platform[1])
		blog.destroy()
		wiki.destroy()
		assert.Equal(t, alone, l.sim.Snapshot())
	})
}

func TestARenameKeepsBindingsAndWritesNothingElse(t *testing.T) {
	site := func(suffix string) objects {
		return parse(t, fmt.Sprintf(`
- {kind: server, name: w%[1]s, ipaddress: 192.0.2.1}
- {kind: service, name: s%[1]s, servername: w%[1]s, servicetype: HTTP, port: 81}
- {kind: servicegroup, name: g%[1]s, servicetype: HTTP, members: [{server: w%[1]s, port: 80}]}
- {kind: responderaction, name: r%[1]s, type: noop}
- {kind: responderpolicy, name: q%[1]s, rule: "true", action: r%[1]s}
- {kind: lbvserver, name: v%[1]s, servicetype: HTTP, services: [{name: s%[1]s}], servicegroups: [{name: g%[1]s}],
   responderpolicies: [{name: q%[1]s, priority: 1}]}
- {kind: csaction, name: a%[1]s, targetlbvserver: v%[1]s}
- {kind: cspolicy, name: p%[1]s, rule: "true", action: a%[1]s}
- {kind: csvserver, name: c%[1]s, servicetype: HTTP, ipv46: 198.51.100.1, port: 80, cspolicies: [{name: p%[1]s, priority: 1}]}
`, suffix))
	}
	l, fresh := plainLab(t), plainLab(t)
	fresh.sync(site("2")...)
	l.sync(site("")...)
	renamed := site("2")
	for i, old := range site("") {
		renamed[i] = reconcile.RenamedFrom(renamed[i], old.ObjectID().Key)
	}
	l.GuardOutages = true
	for _, write := range brief(l.sync(renamed...)) {
		assert.Regexp(t, `action=rename|^PUT [a-z]+$|policystringmap`, write)
	}
	assert.Equal(t, fresh.sim.Snapshot(), l.sim.Snapshot())
}

func TestModifySendsOnlyWhatChanged(t *testing.T) {
	l := plainLab(t)
	l.sync(server("w1", "192.0.2.1"), server("w2", "192.0.2.2"), with(group("g", "w1", "w2"), func(g *netscaler.ServiceGroup) { g.MaxClient = new(5) }))
	l.sim.ClearRequests()
	_, err := l.adc.ServiceGroups.Modify(t.Context(), "g", func(g *netscaler.ServiceGroup) error {
		g.Members[0].Weight, g.MaxClient = 5, nil
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, []string{
		"POST servicegroup?action=unset {maxclient:true,servicegroupname:g}", "PUT servicegroup {port:80,servername:w1,servicegroupname:g,weight:5}",
	}, l.writes())
}
