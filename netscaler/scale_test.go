package netscaler_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

// applications gives n applications of five objects each.
func applications(n int) (desired objects) {
	for i := range n {
		name := fmt.Sprint("app", i)
		pool := with(group(name, name+"-a", name+"-b"), func(g *netscaler.ServiceGroup) { g.Monitors = []netscaler.MonitorBinding{{Name: name}} })
		desired = append(desired, server(name+"-a", fmt.Sprintf("10.1.%d.1", i)), server(name+"-b", fmt.Sprintf("10.1.%d.2", i)),
			netscaler.LBMonitor{Name: name, Type: "HTTP"}, pool, balancer(name, name))
	}
	return desired
}

// crowd adds n objects that are nobody's, with their bindings.
func (l *lab) crowd(n int) {
	for _, each := range [][2]string{
		{"server", `{"name":"other%[1]d","domain":"other%[1]d.example.com"}`},
		{"lbmonitor", `{"monitorname":"other%d","type":"TCP"}`},
		{"servicegroup", `{"servicegroupname":"other%d","servicetype":"HTTP"}`},
		{"lbvserver", `{"name":"other%d","servicetype":"SSL"}`},
		{"servicegroup_servicegroupmember_binding", `{"servicegroupname":"other%[1]d","servername":"other%[1]d","port":80}`},
		{"lbvserver_servicegroup_binding", `{"name":"other%[1]d","servicegroupname":"other%[1]d"}`},
	} {
		items := make([]string, n/4)
		for i := range items {
			items[i] = fmt.Sprintf(each[1], i)
		}
		l.byHand(each[0], "["+strings.Join(items, ",")+"]")
	}
}

func TestAFilterThatIsWrongCostsOnlyTime(t *testing.T) {
	for _, behavior := range []netscalertest.Behavior{{IgnoreFilter: true}, {FilterMatchesNothing: true}} {
		l := newLab(t, netscalertest.Options{Behavior: behavior})
		l.crowd(8)
		l.sync(applications(4)...)
		before := l.sim.Snapshot()
		assert.Empty(t, l.sync(applications(4)...))

		l.byHand("servicegroup_servicegroupmember_binding", `{"servicegroupname":"other1","servername":"app3-a","port":80}`)
		l.sync(applications(3)...)
		for key := range before {
			if !strings.Contains(key, "app3") && !strings.Contains(before[key], "app3") || key == "server/app3-a" {
				assert.Contains(t, l.sim.Snapshot(), key)
			}
		}
	}
}

func TestAServerInUseSurvivesABulkDelete(t *testing.T) {
	l := plainLab(t)
	l.sync(farm(12)[:12]...)
	plan, err := l.PlanDestroy(t.Context())
	require.NoError(t, err)
	l.byHand("gslbsite", `{"sitename":"east","siteipaddress":"192.0.2.50"}`)
	l.byHand("gslbservice", `{"servicename":"theirs","servername":"web3","servicetype":"HTTP","port":80,"sitename":"east"}`)
	_, err = l.Apply(t.Context(), plan)
	require.ErrorIs(t, err, reconcile.ErrInUse)
	assert.Equal(t, []string{"server/web3"}, l.having("server/"))
	assert.Contains(t, l.sim.Snapshot(), "gslbservice/theirs")
}
