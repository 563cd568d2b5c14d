package netscaler_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// farm is n servers, and last a group of them all.
func farm(n int) objects {
	var desired objects
	var names []string
	for i := range n {
		names = append(names, fmt.Sprint("web", i))
		desired = append(desired, server(names[i], fmt.Sprintf("10.0.%d.%d", i/250, i%250+1)))
	}
	return append(desired, group("farm", names...))
}

// requests counts what a new client sends for some work, its login and logout included.
func (l *lab) requests(work func()) int {
	l.connect()
	l.sim.ClearRequests()
	work()
	require.NoError(l.t, l.adc.Close())
	return len(l.sim.Requests())
}

func TestRequestsForFiveHundredMembers(t *testing.T) {
	skipIfShort(t)
	l, desired := plainLab(t), farm(500)
	first := l.requests(func() {
		_, err := l.Sync(t.Context(), desired)
		require.NoError(t, err)
	})
	again := l.requests(func() { assert.Empty(t, l.plan(desired...).Changes()) })
	t.Logf("first apply: %d requests; no-op plan: %d", first, again)
	assert.LessOrEqual(t, first, 100)
	assert.LessOrEqual(t, again, 30)
	assert.Len(t, l.having("servicegroup_servicegroupmember_binding"), 500)
}

func TestNoOpPlanDoesNotGrow(t *testing.T) {
	skipIfShort(t)
	count := func(stacks int) int {
		l := plainLab(t)
		var desired objects
		for i := range stacks {
			name := fmt.Sprint("app", i)
			desired = append(desired,
				server(name, fmt.Sprintf("10.0.0.%d", i+1)), netscaler.LBMonitor{Name: name, Type: "TCP"},
				service("s-"+name, name, name), group(name, name), balancer(name, name))
		}
		l.sync(desired...)
		return l.requests(func() { l.plan(desired...) })
	}
	assert.Equal(t, count(2), count(200))
}

func TestPartialRunAmongTenThousandListsNoneOfThem(t *testing.T) {
	skipIfShort(t)
	l := plainLab(t)
	others := make([]string, 10_000)
	for i := range others {
		others[i] = fmt.Sprintf(`{"name":"other%d","ipaddress":"10.1.%d.%d"}`, i, i/250, i%250+1)
	}
	l.byHand("server", "["+strings.Join(others, ",")+"]")
	l.Partial = true
	lists := func(object reconcile.Object) (listed []string) {
		require.NotEmpty(t, l.sync(object))
		for _, r := range l.sim.Requests() {
			if resource := strings.TrimPrefix(r.Path, "/nitro/v1/config/"); r.Method == http.MethodGet && !notAList.MatchString(resource) {
				listed = append(listed, resource)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(listed)))
	}

	for _, object := range slices.Concat(farm(4), objects{
		with(server("web0", "10.0.0.1"), func(s *netscaler.Server) { s.Comment = new("x") }),
		server("spare", "192.0.2.1"), netscaler.LBMonitor{Name: "m", Type: "TCP"}, service("s", "other7"), balancer("lb", "farm"),
		netscaler.ResponderAction{Name: "pass", Type: "noop"}, netscaler.ResponderPolicy{Name: "answer", Rule: "true", Action: "pass"},
		netscaler.CSAction{Name: "go", TargetLBVServer: "lb"}, netscaler.CSPolicy{Name: "route", Rule: "true", Action: "go"},
		switcher("cs", netscaler.CSPolicyBinding{Name: "route", Priority: 1}),
		reconcile.Absent(server("spare", "")), reconcile.Absent(netscaler.LBMonitor{Name: "m"}),
	}) {
		assert.Empty(t, lists(object), object.ObjectID())
	}
	assert.Equal(t, []string{"lbvserver", "lbvserver_responderpolicy_binding", "lbvserver_service_binding", "lbvserver_servicegroup_binding"},
		lists(reconcile.Absent(service("s", ""))))
	assert.Equal(t, []string{"sslcertkey", "systemfile"}, lists(certKey("site", testcert.SelfSigned("a"))), "to find the files that nothing uses")

	blockers := l.plan(reconcile.Absent(server("web3", ""))).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "servicegroup farm")
}

var notAList = regexp.MustCompile(`/|^(hanode|nsfeature)$`)

func TestOneBadObjectAmongFiveHundredFailsAlone(t *testing.T) {
	skipIfShort(t)
	for name, behavior := range netscalertest.Behaviors() {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, netscalertest.Options{Behavior: behavior})
			var desired objects
			for i := range 500 {
				desired = append(desired, netscaler.ResponderPolicy{Name: fmt.Sprint("p", i), Rule: "true", Action: "DROP"})
			}
			good := desired[123]
			desired[123] = netscaler.ResponderPolicy{Name: "p123", Rule: "HTTP.REQ.URL.EQ(", Action: "DROP"}

			result, err := l.Sync(t.Context(), desired)
			require.ErrorContains(t, err, "responderpolicy p123")
			require.Len(t, result.Failed(), 1)
			var refused *reconcile.DeviceError
			require.ErrorAs(t, result.Failed()[0].Err, &refused)
			assert.Equal(t, "3081", refused.Code)
			assert.Len(t, l.having("responderpolicy/"), 499)
			assert.Len(t, l.writes(), 3)

			desired[123] = good
			assert.Equal(t, []string{"POST responderpolicy"}, brief(l.sync(desired...)))
		})
	}
}

func TestOneBadBindingIsNamed(t *testing.T) {
	l := plainLab(t)
	tcp := netscaler.ServiceGroup{Name: "b", ServiceType: "TCP"}
	require.ErrorContains(t, l.fail(group("a"), tcp, group("c"), balancer("v", "a", "b", "c")), "lbvserver v: servicegroups[b]: ")
	assert.Len(t, l.having("lbvserver_servicegroup_binding"), 2)
}

func TestOddBulkReplies(t *testing.T) {
	bulk := func(items ...string) string {
		return `{"errorcode":1243,"message":"Bulk operation failed","severity":"ERROR","response":[` + strings.Join(items, ",") + `]}`
	}
	done, busy := `{"errorcode":0}`, refusal(292, "In progress")
	for name, fault := range map[string]simulator.Fault{
		"stops early":      {Status: 207, Body: bulk(busy)},
		"has no items":     {Status: 207, Body: bulk(), After: true},
		"has too many":     {Status: 207, Body: bulk(done, done, done, done)},
		"is refused whole": {Status: 400, Body: refusal(1233, "Invalid JSON input")},
		"is lost":          {After: true},
	} {
		t.Run(name, func(t *testing.T) {
			l := plainLab(t)
			fault.Match = simulator.Matching(http.MethodPost, `{"server":[`)
			l.sim.Inject(fault)
			l.sync(farm(3)...)
			assert.Len(t, l.having("server/"), 3)
		})
	}
}

func TestBulkCanBeDisabled(t *testing.T) {
	l := plainLab(t, func(c *netscaler.Config) { c.DisableBulk = true })
	assert.Len(t, l.sync(farm(3)...), 7)
}

func BenchmarkNoOpPlan(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			sim := netscalertest.NewServer()
			defer sim.Close()
			adc, err := netscaler.NewClient(sim.Config())
			require.NoError(b, err)
			defer adc.Close()
			r, desired := reconcile.Reconciler{Target: adc, Owner: "farm"}, farm(n)
			_, err = r.Sync(b.Context(), desired)
			require.NoError(b, err)
			for b.Loop() {
				_, err = r.Plan(b.Context(), desired)
				require.NoError(b, err)
			}
		})
	}
}
