package bigip_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/simulator"
)

func forward(name, prefix, pool string) ltm.Rule {
	return ltm.Rule{
		Name:       name,
		Conditions: []ltm.Condition{{HTTPURI: true, Path: true, StartsWith: true, Values: []string{prefix}}},
		Actions:    []ltm.Action{{Forward: true, Pool: pool}},
	}
}

func ruleNames(p ltm.Policy) (names []string) {
	for _, rule := range p.Rules {
		names = append(names, rule.Name)
	}
	return names
}

func TestPolicyChangesSendOnlyTheirRules(t *testing.T) {
	l := newWideLab(t)
	l.sim.ShuffleReplies(1)
	with := func(rules ...ltm.Rule) objects {
		return objects{poolOf("api"), poolOf("images"), ltm.Policy{Name: "paths", Rules: rules}}
	}
	api, images := forward("z", "/api", "api"), forward("a", "/img", "images")
	l.sync(with(api, images)...)
	assert.Equal(t, []string{"z", "a"}, ruleNames(get(l, ltm.Policy{Name: "paths"})))

	api = forward("z", "/v2", "api")
	writes := strings.Join(l.sync(with(api, images)...), "\n")
	assert.Contains(t, writes, "PATCH ltm/policy/~Common~Drafts~paths/rules/z ")
	assert.NotContains(t, writes, "images")

	redirect := ltm.Rule{
		Name: "m", Conditions: []ltm.Condition{{HTTPHost: true, Not: true, CaseInsensitive: true, Request: true, Values: []string{"b", "a"}}, {HTTPMethod: true, Values: []string{"GET"}}},
		Actions: []ltm.Action{{HTTPReply: true, Redirect: true, Location: "https://example.com/?a=1&b", Code: 301}, {HTTPHeader: true, Insert: true, Response: true, Name: "X", Value: "none"}},
	}
	assert.NotContains(t, strings.Join(l.sync(with(images, redirect, api)...), "\n"), "/Common/images")
	assert.Equal(t, []string{"a", "m", "z"}, ruleNames(get(l, ltm.Policy{Name: "paths"})))

	l.sync(ltm.Policy{Name: "paths", Rules: []ltm.Rule{redirect}})
	assert.Equal(t, []string{"ltm/data-group/internal/Common/trueup-ledger", "ltm/policy/Common/paths"}, l.contents())
}

func TestInterruptedPolicyLeavesNoDraft(t *testing.T) {
	for _, partial := range []bool{false, true} {
		l := newWideLab(t)
		ground := objects{bigip.Partition{Name: "P"}, poolOf("/P/old"), poolOf("/P/new")}
		policy := func(pool string) ltm.Policy {
			return ltm.Policy{Name: "/P/paths", Rules: []ltm.Rule{forward("r", "/", pool)}}
		}
		l.sync(append(ground, policy("old"))...)
		before := l.sim.Snapshot()

		l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "publish"), Times: -1})
		l.sim.Inject(simulator.Fault{Match: simulator.Matching("DELETE"), Times: -1})
		_, err := l.Sync(t.Context(), append(ground, policy("new")))
		require.Error(t, err)
		require.Contains(t, l.contents(), "ltm/policy/P/Drafts/paths")
		l.sim.ClearFaults()

		rerun := l.reconnect(allKinds)
		rerun.Partial = partial
		rerun.sync(append(ground, policy("old"))...)
		assert.Equal(t, before, l.sim.Snapshot(), "also when the rerun has nothing to change")
		l.destroy()
		assert.Empty(t, l.sim.Snapshot())
	}
}

func TestSomeoneElsesDraftIsLeftAlone(t *testing.T) {
	l := newWideLab(t)
	policy := ltm.Policy{Name: "paths", Rules: []ltm.Rule{forward("r", "/", "api")}}
	l.sync(poolOf("api"), policy)
	l.byHand("PATCH", "ltm/policy/~Common~paths?options=create-draft", `{}`)
	assert.Empty(t, l.sync(poolOf("api"), policy))

	blockers := l.plan(ltm.Policy{Name: "paths"}).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "/Common/Drafts/paths")
	l.destroy()
	assert.Equal(t, []string{"ltm/policy/Common/Drafts/paths", "ltm/pool/Common/api"}, l.contents())
}
