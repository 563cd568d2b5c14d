package bigip_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
)

func awkwardTexts() []string {
	return []string{`say "hi"`, `"quoted"`, `{a {b}}`, `C:\dir\{x\}`, `a&b<c>d`, `what?`, "größe 日本 🙂", "[trueup:1:pool:x:evil]", "none", "two\r\nlines"}
}

func TestAwkwardTextConverges(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		group := bigip.DataGroup{Name: "g", Type: bigip.DataGroupString}
		for _, text := range awkwardTexts() {
			group.Records = append(group.Records, bigip.Record{Name: text, Data: text})
			l.sync(group,
				bigip.Monitor{Name: "m", Type: bigip.MonitorHTTP, Send: &text, Recv: &text, Description: &text},
				bigip.HTTPProfile{Name: "h", HeaderInsert: &text, Description: &text},
				bigip.Pool{Name: "p", Description: &text, Metadata: bigip.Metadata{"note": &text}})
		}
		stored := l.sim.Snapshot()["ltm/data-group/internal/Common/g"]
		for _, want := range []string{`"data":"\"quoted\""`, `"data":"C:\\dir\\{x\\}"`, `"data":"a&b<c>d"`, `"data":"none"`, `"data":"größe 日本 🙂"`} {
			assert.Contains(l.t, stored, want)
		}

		group.Records = append(group.Records, bigip.Record{Name: "plain"})
		l.sync(group)
	})
}

func TestRuleTextConverges(t *testing.T) {
	const text = "when HTTP_REQUEST {\n  if {[HTTP::uri] contains \"a&b<c>\\{\" } {  \n\n    HTTP::respond 200 content {größe 日本}\n  }\n}"
	for name, behavior := range bigiptest.Behaviors() {
		t.Run(name, func(t *testing.T) {
			l := newLabWith(t, bigiptest.Options{Behavior: behavior}, func(*bigip.Config) {})
			saved := bigip.Rule{Name: "r", APIAnonymous: "\ufeff" + strings.ReplaceAll(text+"\n", "\n", "\r\n")}
			if behavior.RefuseNonASCIIRules {
				_, err := l.Sync(t.Context(), objects{saved})
				assert.ErrorContains(t, err, "outside ASCII")
				assert.Empty(t, l.sim.Snapshot())
				return
			}
			l.sync(saved)
			assert.Equal(t, text, l.byHand("GET", "ltm/rule/~Common~r", "")["apiAnonymous"])
			assert.Empty(t, l.sync(bigip.Rule{Name: "r", APIAnonymous: text}))
		})
	}
}

func TestNamesInARuleHoldOffDeletes(t *testing.T) {
	l := newLabWith(t, bigiptest.Options{Behavior: bigiptest.Behavior{UncheckedRuleNames: true}}, func(*bigip.Config) {})
	rule := bigip.Rule{Name: "a", APIAnonymous: `when HTTP_REQUEST {
		# pool old
		if {[class match -- [string tolower [HTTP::uri]] starts_with paths]} { pool /Common/web }
		set x [class lookup "a ] b" "table"]; snatpool out
		call lib::greet
	}`}
	l.sync(rule, bigip.Pool{Name: "web"}, bigip.Pool{Name: "old"}, bigip.Rule{Name: "lib", APIAnonymous: "proc greet {} {}"},
		bigip.DataGroup{Name: "paths", Type: "string"}, bigip.DataGroup{Name: "table", Type: "string"}, bigip.SNATPool{Name: "out", Members: []string{"203.0.113.1"}})
	assert.Equal(t, []string{"DELETE ltm/pool/~Common~old"}, l.sync(rule))
	assert.Len(t, l.plan(rule).Notes(), 5)
}

func TestOneRecordIsEditedAlone(t *testing.T) {
	l := newLab(t)
	group := func(records ...bigip.Record) reconcile.Object {
		return bigip.DataGroup{Name: "g", Type: bigip.DataGroupIP, Records: append(records, bigip.Record{Name: "10.1.2.3/8"})}
	}
	l.sync(group())
	for _, c := range []struct {
		desired reconcile.Object
		options string
	}{
		{group(bigip.Record{Name: "192.0.2.1", Data: "a"}), "records add { 192.0.2.1/32 { data a } }"},
		{group(bigip.Record{Name: "192.0.2.1/32", Data: "b"}), "records modify { 192.0.2.1/32 { data b } }"},
		{group(bigip.Record{Name: "192.0.2.1", Data: "} delete { x"}), ""},
		{group(), "records delete { 192.0.2.1/32 }"},
	} {
		require.Len(t, l.sync(c.desired), 1)
		query, err := url.ParseQuery(l.sim.Writes()[0].Query)
		require.NoError(t, err)
		assert.Equal(t, c.options, query.Get("options"))
	}
}

func TestPoolNamedByAnyCommandHoldsOffItsDelete(t *testing.T) {
	for _, command := range []string{
		"set log [HSL::open -proto UDP -pool web]", "LB::reselect pool web", "if {[LB::status pool web member 192.0.2.1 80] eq {up}} {}",
		"clone pool web", "set target /Common/web", `if {1} then { use pool "web" }`,
	} {
		l := newLab(t)
		rule := bigip.Rule{Name: "r", APIAnonymous: "when CLIENT_ACCEPTED { " + command + " }"}
		l.sync(rule, bigip.Pool{Name: "web"})
		assert.Empty(t, l.sync(rule), command)
	}
}

func TestPoolInARoutingTableIsInUse(t *testing.T) {
	l := newLab(t)
	routes := func(pool string) bigip.DataGroup {
		return bigip.DataGroup{Name: "routes", Type: bigip.DataGroupString, Records: []bigip.Record{{Name: "/api", Data: pool}}}
	}
	l.sync(routes("/Common/blue"), bigip.Pool{Name: "blue"})
	assert.Empty(t, l.sync(routes("/Common/blue")))
	assert.Equal(t, []string{"POST ltm/pool", `PATCH ltm/data-group/internal/~Common~routes {"name":"routes"}`, "DELETE ltm/pool/~Common~blue"},
		l.sync(routes("green"), bigip.Pool{Name: "green"}))
}
