package gridscale_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/reconcile"
)

func balanced(listen6 string, backends ...gridscale.BackendServer) objects {
	return objects{
		gridscale.IP{Name: "v4", Family: 4}, gridscale.IP{Name: listen6, Family: 6},
		gridscale.LoadBalancer{Name: "front", ListenIPv4: "v4", ListenIPv6: listen6, Algorithm: gridscale.RoundRobin, BackendServers: backends},
	}
}

func TestBackendIsAnAddressMadeInTheSameRun(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		p.SetLag(2)
		backend := gridscale.IP{Name: "backend", Family: 4}
		writes := p.sync(append(balanced("v6", gridscale.BackendServer{IP: "backend"}), backend)...)
		made, err := p.client.IPs.Get(t.Context(), backend)
		require.NoError(t, err)
		assert.Equal(t, `POST loadbalancers {"algorithm":"roundrobin","backend_servers":[{"host":"`+made.IP+`","weight":100}],"forwarding_rules":[],`+
			`"labels":[MARK],"listen_ipv4_uuid":"v4","listen_ipv6_uuid":"v6","name":"front","redirect_http_to_https":false}`, writes[len(writes)-1])

		p.Allow = reconcile.DataLoss
		assert.Empty(t, p.sync(balanced("v6", gridscale.BackendServer{Host: made.IP})...), "the address is the same backend, and stays while in use")
		assert.Equal(t, []string{`PATCH loadbalancers/front {"backend_servers":[]}`, "DELETE ips/backend"}, p.sync(balanced("v6")...))
	})
}

func TestUndeclaredWeightSurvives(t *testing.T) {
	p := likeliest(t)
	p.sync(balanced("v6", gridscale.BackendServer{Host: "a.example", Weight: new(0)})...)
	assert.Equal(t, []string{`PATCH loadbalancers/front {"backend_servers":[{"host":"2001:db8:f::1","weight":100},{"host":"a.example","weight":0}]}`},
		p.sync(balanced("v6", gridscale.BackendServer{Host: "A.example"}, gridscale.BackendServer{Host: "2001:DB8:F:0::1"})...))
}

func TestNewListenAddressReplaces(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		p.sync(balanced("v6")...)
		assert.Equal(t, anyRisk, needs(p.plan(balanced("other")...)))
		p.Allow = anyRisk
		writes := p.sync(balanced("other")...)
		require.Len(t, writes, 4)
		assert.Equal(t, "DELETE loadbalancers/front", writes[1], "only once the new address exists")
	})
}
