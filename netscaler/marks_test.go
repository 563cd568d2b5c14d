package netscaler_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
)

// Appliances hold these bytes, so every release must read and write them.
func TestStoredMarks(t *testing.T) {
	pair := testcert.SelfSigned("shop.example.com")
	own := objects{
		with(server("web #1", "192.0.2.1"), func(s *netscaler.Server) { s.Comment = new("Web tier") }),
		service("s", "web #1"), group("g"), balancer("lb"), netscaler.CSVServer{Name: "cs", ServiceType: "HTTP"},
		netscaler.CSAction{Name: "go", TargetLBVServer: "lb"}, netscaler.CSPolicy{Name: "route", Rule: "true"},
		netscaler.ResponderAction{Name: "pass", Type: "noop"}, netscaler.ResponderPolicy{Name: "deny", Rule: "true", Action: "DROP"},
		netscaler.LBMonitor{Name: "m", Type: "TCP"},
	}
	shared := objects{server("shared", "192.0.2.2"), netscaler.LBMonitor{Name: "shared", Type: "TCP"}}
	kept := objects{server("kept", "192.0.2.3"), netscaler.LBMonitor{Name: "kept", Type: "TCP"}}
	all := slices.Concat(own, shared, kept)

	const entry = "policystringmap_pattern_binding"
	stored := plainLab(t)
	stored.installByHand("site", pair)
	for _, made := range [][2]string{
		{"server", `{"name":"web #1","ipaddress":"192.0.2.1","comment":"Web tier [trueup:1:server:web%20%231:shop]"}`},
		{"server", `{"name":"shared","ipaddress":"192.0.2.2","comment":"[trueup:1:server:shared:blog+shop]"}`},
		{"server", `{"name":"kept","ipaddress":"192.0.2.3","comment":"by hand [trueup:1:server:kept:shop:keep]"}`},
		{"service", `{"name":"s","servername":"web #1","servicetype":"HTTP","port":80,"comment":"[trueup:1:service:s:shop]"}`},
		{"servicegroup", `{"servicegroupname":"g","servicetype":"HTTP","comment":"[trueup:1:servicegroup:g:shop]"}`},
		{"lbvserver", `{"name":"lb","servicetype":"HTTP","comment":"[trueup:1:lbvserver:lb:shop]"}`},
		{"csvserver", `{"name":"cs","servicetype":"HTTP","comment":"[trueup:1:csvserver:cs:shop]"}`},
		{"csaction", `{"name":"go","targetlbvserver":"lb","comment":"[trueup:1:csaction:go:shop]"}`},
		{"responderaction", `{"name":"pass","type":"noop","comment":"[trueup:1:responderaction:pass:shop]"}`},
		{"responderpolicy", `{"name":"deny","rule":"true","action":"DROP","comment":"[trueup:1:responderpolicy:deny:shop]"}`},
		{"cspolicy", `{"policyname":"route","rule":"true"}`},
		{"lbmonitor", `[{"monitorname":"m","type":"TCP"},{"monitorname":"shared","type":"TCP"},{"monitorname":"kept","type":"TCP"}]`},
		{"policystringmap", `{"name":"trueup_ledger","comment":"Records who owns the objects that have no comment. Do not edit."}`},
		{entry, `{"name":"trueup_ledger","key":"d865ef5d111fa9efc263ced8f8ad9e23","value":"trueup:1:cspolicy:route:shop"}`},
		{entry, `{"name":"trueup_ledger","key":"c84a9506942e1ab282db2308221b7f80","value":"trueup:1:sslcertkey:site:shop"}`},
		{entry, `{"name":"trueup_ledger","key":"23c48220a3046e29c0af2311e6516555","value":"trueup:1:lbmonitor:m:shop"}`},
		{entry, `{"name":"trueup_ledger","key":"60a9a4aebcd73365984eef19866cfa13","value":"trueup:1:lbmonitor:shared:blog+shop"}`},
		{entry, `{"name":"trueup_ledger","key":"faa50c53754565bc4b7b29fbcb730199","value":"trueup:1:lbmonitor:kept:shop:keep"}`},
	} {
		stored.byHand(made[0], made[1])
	}

	written := plainLab(t)
	written.installByHand("site", pair)
	written.byHand("server", `{"name":"kept","ipaddress":"192.0.2.3","comment":"by hand"}`)
	written.byHand("lbmonitor", `{"monitorname":"kept","type":"TCP"}`)
	written.Owner = "blog"
	written.sync(shared...)
	written.Owner = "shop"
	written.sync(append(all, reconcile.Allow(certKey("site", pair), reconcile.TakeOver))...)
	assert.Equal(t, stored.sim.Snapshot(), written.sim.Snapshot())

	assert.True(t, stored.plan(append(all, certKey("site", pair))...).Empty())
	plan, err := stored.PlanDestroy(t.Context())
	require.NoError(t, err)
	var changes []string
	for _, change := range plan.Changes() {
		changes = append(changes, change.String())
	}
	assert.ElementsMatch(t, []string{
		"delete server web #1", "delete service s", "delete servicegroup g", "delete lbvserver lb", "delete csvserver cs", "delete csaction go",
		"delete cspolicy route", "delete responderaction pass", "delete responderpolicy deny", "delete lbmonitor m", "delete sslcertkey site",
		"release server shared", "release server kept", "release lbmonitor shared", "release lbmonitor kept",
	}, changes)

	stored.destroy()
	left := stored.sim.Snapshot()
	assert.Contains(t, left["server/shared"], `"comment":"[trueup:1:server:shared:blog]"`)
	assert.Contains(t, left["server/kept"], `"comment":"by hand"`)
	entries := stored.having(entry)
	require.Len(t, entries, 1)
	assert.Contains(t, left[entries[0]], `"value":"trueup:1:lbmonitor:shared:blog"`)
}
