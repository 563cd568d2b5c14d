package netscaler_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestAMarkThatDoesNotFitGoesToTheLedger(t *testing.T) {
	l := plainLab(t)
	commented := func(length int) netscaler.Server {
		return with(server("web", "192.0.2.1"), func(s *netscaler.Server) { s.Comment = new(strings.Repeat("x", length)) })
	}
	const mark = " [trueup:1:server:web:shop]"
	for _, length := range []int{255, 255 - len(mark), 256 - len(mark), 10, 250} {
		l.sync(commented(length))
		fits := length+len(mark) <= 255
		assert.Equal(t, fits, strings.Contains(l.sim.Snapshot()["server/web"], mark), length)
		assert.Equal(t, !fits, len(l.having("policystringmap_pattern_binding")) == 1, length)
	}
	l.connect()
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestAnEmptyLedgerThatAKilledRunLeftIsRemoved(t *testing.T) {
	l := plainLab(t)
	l.byHand("policystringmap", `{"name":"trueup_ledger"}`)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestADeleteWithNoEffectKeepsItsLedgerEntry(t *testing.T) {
	l := plainLab(t)
	l.sync(netscaler.LBMonitor{Name: "m", Type: "TCP"})
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodDelete, "lbmonitor"), Times: -1, Status: http.StatusOK})
	require.ErrorIs(t, l.fail(balancer("rest")), reconcile.ErrNotConverged)
	l.sim.ClearFaults()
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestABindingIsPutBackWhateverRefusesItsSuccessor(t *testing.T) {
	for name, fault := range map[string]simulator.Fault{
		"the appliance": {Status: 599, Body: refusal(257, "Operation not permitted")},
		"a proxy":       {Status: http.StatusBadRequest, Body: "<html>Bad Request</html>"},
	} {
		t.Run(name, func(t *testing.T) {
			l := plainLab(t)
			ranked := func(order int) objects {
				return objects{group("g"), with(balancer("v", "g"), func(v *netscaler.LBVServer) { v.ServiceGroups[0].Order = &order })}
			}
			l.sync(ranked(1)...)
			before := l.sim.Snapshot()
			fault.Match, fault.Times = simulator.Matching(http.MethodPut, `"order":2`), -1
			l.sim.Inject(fault)
			require.Error(t, l.fail(ranked(2)...))
			assert.Equal(t, before, l.sim.Snapshot())
		})
	}
}

func TestListsAreNotReadOnceForEachObject(t *testing.T) {
	skipIfShort(t)
	lists := func(groups int) (replacing, destroying int) {
		l := plainLab(t)
		l.Allow = reconcile.Downtime
		site := func(serviceType netscaler.ServiceType) (desired objects) {
			for i := range groups {
				name := fmt.Sprint("g", i)
				desired = append(desired, netscaler.ServiceGroup{Name: name, ServiceType: serviceType}, balancer(name, name), netscaler.LBMonitor{Name: name, Type: "TCP"})
			}
			return desired
		}
		count := func() (n int) {
			for _, r := range l.sim.Requests() {
				if path := strings.TrimPrefix(r.Path, "/nitro/v1/config/"); r.Method == http.MethodGet && (!notAList.MatchString(path) || strings.HasSuffix(path, "trueup_ledger")) {
					n++
				}
			}
			l.sim.ClearRequests()
			return n
		}
		l.sync(site("HTTP")...)
		l.sync(site("SSL")...)
		replacing = count()
		l.destroy()
		return replacing, count()
	}
	fewReplacing, fewDestroying := lists(20)
	replacing, destroying := lists(60)
	assert.Less(t, replacing-fewReplacing, 15, "for 40 more groups")
	assert.Less(t, destroying-fewDestroying, 15)
}

// cannedReply answers the read of one resource with a body, and any other with nothing.
type cannedReply struct{ resource, body string }

func (c *cannedReply) RoundTrip(r *http.Request) (*http.Response, error) {
	body := `{"errorcode":0,"sessionid":"token"}`
	resource, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/nitro/v1/config/"), "/")
	if parents := map[string]string{
		"lbvserver": `[{"name":"a","servicetype":"SSL"}]`, "csvserver": `[{"name":"a","servicetype":"SSL"}]`, "sslvserver": `[{"vservername":"a"}]`,
		"service": `[{"name":"a"}]`, "servicegroup": `[{"servicegroupname":"a"}]`, "nsfeature": `{"lb":true}`,
	}; resource == c.resource {
		body = fmt.Sprintf(`{"errorcode":0,%q:%s}`, resource, c.body)
	} else if parents[resource] != "" {
		body = fmt.Sprintf(`{"errorcode":0,%q:%s}`, resource, parents[resource])
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body)), Request: r}, nil
}

// Any reply gives objects or an error.
func FuzzReply(f *testing.F) {
	resources := strings.Fields(`server lbmonitor service servicegroup sslcertkey responderaction responderpolicy lbvserver csaction cspolicy csvserver nsfeature
		servicegroup_servicegroupmember_binding service_lbmonitor_binding csvserver_cspolicy_binding csvserver_lbvserver_binding
		lbvserver_responderpolicy_binding sslvserver sslvserver_binding sslvserver_sslcertkey_binding policystringmap_pattern_binding`)
	for i := range resources {
		for _, seed := range []string{
			`[null]`, `"text"`, `[{}]`, `[{"name":["a"],"vservername":"a","servicegroupname":"a","policyname":{},"certkeyname":[[1],null],"port":1e99}]`,
			`[{"name":"a","monitorname":"a","certkey":"a","policyname":"a","interval":"*","units3":[],"respcode":[{}],"headers":7,"clientcertnotafter":true,"value":"trueup:"}]`,
			`[{"vservername":"a","sslvserver_sslciphersuite_binding":[{"ciphername":[]}],"sslvserver_ecccurve_binding":3,"sesstimeout":"9999999999999"}]`,
		} {
			f.Add(uint8(i), seed)
		}
	}
	reply := new(cannedReply)
	config := netscaler.Config{URL: "http://127.0.0.1", Username: "u", Password: "p"}
	config.Transport.HTTPClient, config.Transport.Retry.Attempts = &http.Client{Transport: reply}, 1
	adc, err := netscaler.NewClient(config)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, resource uint8, body string) {
		*reply = cannedReply{resources[int(resource)%len(resources)], body}
		exported, err := reconcile.Reconciler{Target: adc, Owner: "shop"}.Export(t.Context(), reconcile.ExportOptions{})
		assert.True(t, err == nil || exported == nil)
	})
}

func TestAWordInPlaceOfASettingIsNoValue(t *testing.T) {
	l := plainLab(t)
	l.replayRows("lbvserver", []byte(`[{"name":"v","servicetype":"HTTP","sothreshold":"Not set","healththreshold":"5"}]`))
	v := only(t, l.adc.LBVServers)
	assert.Nil(t, v.SOThreshold)
	assert.Equal(t, new(5), v.HealthThreshold)
}
