package netscaler_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

type priorities = map[string]int

func ruleOf(policy string) string { return `HTTP.REQ.URL.EQ("/` + policy + `")` }

func routed(bound priorities) objects {
	front := netscaler.CSVServer{Name: "cs", ServiceType: "HTTP"}
	desired := objects{balancer("lb"), netscaler.CSAction{Name: "go", TargetLBVServer: "lb"}}
	for name, priority := range bound {
		front.CSPolicies = append(front.CSPolicies, netscaler.CSPolicyBinding{Name: name, Priority: priority})
		desired = append(desired, netscaler.CSPolicy{Name: name, Rule: ruleOf(name), Action: "go"})
	}
	return append(desired, front)
}

// inForce reports whether some policy with this one's rule is bound.
func inForce(snapshot map[string]string, policy string) bool {
	for key := range snapshot {
		if bound, ok := strings.CutPrefix(key, "csvserver_cspolicy_binding/cs/"); ok && strings.Contains(snapshot["cspolicy/"+bound], "/"+policy+`\"`) {
			return true
		}
	}
	return false
}

// watcher looks at the appliance after each write, and cuts the run after some.
type watcher struct {
	mu     sync.Mutex
	writes int
	limit  int
	look   func()
}

func (w *watcher) RoundTrip(r *http.Request) (*http.Response, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.writes >= w.limit {
		return nil, errors.New("cut off")
	}
	reply, err := http.DefaultTransport.RoundTrip(r)
	if r.Method != http.MethodGet && !strings.Contains(r.URL.Path, "/config/log") {
		w.writes++
		w.look()
	}
	return reply, err
}

// reorderWatched applies to, with at most limit writes. The policies that it
// has in common with from must be in force at every moment.
func (l *lab) reorderWatched(from, to priorities, limit int) error {
	w := &watcher{limit: limit, look: func() {
		snapshot := l.sim.Snapshot()
		for policy := range from {
			assert.True(l.t, to[policy] == 0 || inForce(snapshot, policy), "%v to %v: %s is not in force after\n%s", from, to, policy, strings.Join(l.writes(), "\n"))
		}
	}}
	l.sim.ExpireLogins()
	l.sim.ClearRequests()
	l.connect(func(c *netscaler.Config) {
		c.Transport.HTTPClient, c.Transport.Retry.Attempts = &http.Client{Transport: w}, 1
	})
	defer http.DefaultClient.CloseIdleConnections()
	_, err := l.Sync(l.t.Context(), routed(to))
	return err
}

func TestReorderingSurvivesACutAtAnyWrite(t *testing.T) {
	skipIfShort(t)
	from, to := priorities{"a": 1, "b": 2, "c": 3, "old": 4}, priorities{"b": 1, "c": 2, "a": 3, "new": 4}
	for name, behavior := range netscalertest.Behaviors() {
		if !long() && name != "strict" { // which needs stand-ins
			continue
		}
		t.Run(name, func(t *testing.T) {
			clean := newLab(t, netscalertest.Options{Behavior: behavior})
			clean.sync(routed(to)...)
			for limit, finished := 1, false; !finished; limit++ {
				require.Less(t, limit, 100)
				l := newLab(t, netscalertest.Options{Behavior: behavior})
				l.sync(routed(from)...)
				finished = l.reorderWatched(from, to, limit) == nil
				require.NoError(t, l.reorderWatched(from, to, math.MaxInt), "after %d writes", limit)
				require.Equal(t, clean.sim.Snapshot(), l.sim.Snapshot(), "after %d writes", limit)
			}
		})
	}
}

func TestRandomReorderingsNeverClashOrUnbind(t *testing.T) {
	skipIfShort(t)
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		random := rand.New(rand.NewPCG(1, 2))
		var from priorities
		for range 25 {
			to, places := priorities{}, []int{1, 2, 3, 4, 5, math.MaxInt32 - 1, math.MaxInt32}
			random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
			for _, i := range random.Perm(6)[:3+random.IntN(4)] {
				to[fmt.Sprint("p", i)] = places[i]
			}
			require.NoError(t, l.reorderWatched(from, to, math.MaxInt))
			assert.Len(t, l.having("cspolicy/"), len(to))
			from = to
		}
	})
}

func TestReorderingSendsFewMoves(t *testing.T) {
	l := plainLab(t)
	moves := func(to priorities) []string {
		return slices.DeleteFunc(l.sync(routed(to)...), func(write string) bool { return !strings.Contains(write, "csvserver_cspolicy_binding") })
	}
	moves(priorities{"a": 10, "b": 20})
	const bind = "PUT csvserver_cspolicy_binding {name:cs,policyname:"
	const move = "PUT csvserver_cspolicy_binding {invoke:false,name:cs,policyname:"

	assert.Equal(t, []string{move + "b,priority:11}", move + "a,priority:20}", move + "b,priority:10}"}, moves(priorities{"b": 10, "a": 20}))
	assert.Equal(t, []string{move + "a,priority:30}", move + "b,priority:20}", bind + "n,priority:10}"}, moves(priorities{"n": 10, "b": 20, "a": 30}))
	assert.Equal(t, []string{bind + "m,priority:11}", "DELETE csvserver_cspolicy_binding/cs?args=policyname:n", bind + "m,priority:10}"},
		moves(priorities{"m": 10, "b": 20, "a": 30}))
}

func TestFailedMoveBindsThePolicyAgain(t *testing.T) {
	l := plainLab(t)
	l.sync(routed(priorities{"a": 10})...)
	l.Progress = func(e reconcile.Event) {
		if !e.Ended {
			l.sim.Do(http.MethodDelete, "csvserver_cspolicy_binding/cs?args=policyname:a", "")
		}
	}
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPut), Status: 599, Body: refusal(3117, "The policy is unbound")})
	require.ErrorContains(t, l.fail(routed(priorities{"a": 20})...), "3117")
	assert.Contains(t, l.sim.Snapshot()["csvserver_cspolicy_binding/cs/a"], `"priority":"10"`)
}

func TestDestroyRemovesALeftoverStandIn(t *testing.T) {
	skipIfShort(t)
	for limit := 2; limit <= 6; limit++ {
		l := newLab(t, netscalertest.Options{Behavior: netscalertest.Behavior{RefuseRebind: true}})
		l.sync(routed(priorities{"a": 1})...)
		require.Error(t, l.reorderWatched(priorities{"a": 1}, priorities{"a": 5}, limit))
		require.Len(t, l.having("cspolicy/trueup_standin_"), 1)
		l.connect()
		l.destroy()
		assert.Empty(t, l.sim.Snapshot())
	}
}

func TestTargetsChangeWithoutDowntime(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		site := func(target string) objects {
			return objects{
				balancer(target), netscaler.CSPolicy{Name: "bare", Rule: "true"},
				netscaler.CSAction{Name: "go", TargetLBVServer: target}, netscaler.CSPolicy{Name: "p", Rule: "true", Action: "go"},
				netscaler.CSVServer{Name: "cs", ServiceType: "HTTP", LBVServer: target, CSPolicies: []netscaler.CSPolicyBinding{
					{Name: "bare", Priority: 1, TargetLBVServer: target}, {Name: "p", Priority: 2},
				}},
			}
		}
		l.sync(site("blue")...)
		writes := l.sync(site("green")...)
		assert.Equal(t, "DELETE lbvserver/blue", writes[len(writes)-1])
		assert.NotContains(t, fmt.Sprint(l.sim.Snapshot()), "blue")

		// Its replacement takes along all that cannot let go of it.
		l.Allow = reconcile.Downtime
		replaced := site("green")
		replaced[0] = with(balancer("green"), func(v *netscaler.LBVServer) { v.IPv46, v.Port = "198.51.100.1", 80 })
		before := l.having("cs")
		l.sync(replaced...)
		assert.Equal(t, before, l.having("cs"))
	})
}

func TestSwitchingActionChangesItsKindOfTarget(t *testing.T) {
	l := plainLab(t)
	l.sync(balancer("lb"), netscaler.CSAction{Name: "go", TargetLBVServer: "lb"})
	assert.Equal(t, []string{"PUT csaction {name:go,targetvserverexpr:HTTP.REQ.HOSTNAME}"},
		l.sync(balancer("lb"), netscaler.CSAction{Name: "go", TargetVServerExpr: "HTTP.REQ.HOSTNAME"}))
	assert.Equal(t, []string{"PUT csaction {name:go,targetlbvserver:lb}"}, l.sync(balancer("lb"), netscaler.CSAction{Name: "go", TargetLBVServer: "lb"}))
}

func TestBuiltInActionsAndPoliciesNeedNoDeclaration(t *testing.T) {
	l := plainLab(t)
	front := with(balancer("v"), func(v *netscaler.LBVServer) {
		v.ResponderPolicies = []netscaler.ResponderPolicyBinding{{Name: "Top_URL", Priority: 1}, {Name: "drop", Priority: 2}}
	})
	l.sync(front, netscaler.ResponderPolicy{Name: "drop", Rule: "true", Action: "drop", UndefAction: new("reset")})
	assert.Len(t, l.having("lbvserver_responderpolicy_binding"), 2)
}

func TestDisabledFeatures(t *testing.T) {
	l := newLab(t, netscalertest.Options{DisabledFeatures: []string{"CS"}, UnlicensedFeatures: []string{"RESPONDER"}})
	front := netscaler.CSVServer{Name: "cs", ServiceType: "HTTP"}
	notes := l.plan(front).Notes()
	require.Len(t, notes, 1)
	assert.Equal(t, reconcile.ID{Kind: "nsfeature", Key: "CS"}, notes[0].ID)

	assert.Empty(t, l.plan(front, netscaler.Feature{Name: "cs"}).Notes())
	assert.Equal(t, []string{"POST nsfeature?action=enable", "POST csvserver"}, brief(l.sync(front, netscaler.Feature{Name: "cs"})))
	assert.Empty(t, l.sync(front), "a feature is never disabled")

	require.ErrorContains(t, l.fail(front, netscaler.Feature{Name: "RESPONDER"}), "licensed")
	require.ErrorContains(t, l.fail(front, netscaler.Feature{Name: "WARP"}), "no such feature")
}

func TestReplaceIsBlockedByBindingsThatNoFieldDescribes(t *testing.T) {
	l := plainLab(t)
	l.Allow = reconcile.Downtime
	l.sync(balancer("v"))
	l.sim.Inject(simulator.Fault{
		Match: simulator.Matching(http.MethodGet, "/lbvserver_binding/v"), Status: http.StatusOK,
		Body: `{"errorcode":0,"lbvserver_binding":[{"name":"v","lbvserver_appfwpolicy_binding":[{"name":"v","policyname":"waf"}]}]}`,
	})
	tcp := netscaler.LBVServer{Name: "v", ServiceType: "TCP"}
	err := l.fail(tcp)
	require.ErrorIs(t, err, reconcile.ErrBlocked)
	require.ErrorContains(t, err, "appfwpolicy")
	assert.Equal(t, []string{"DELETE lbvserver/v", "POST lbvserver"}, brief(l.sync(tcp)))
}
