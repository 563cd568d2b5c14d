package bigip_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/reconcile"
)

func TestTeamsShareAListener(t *testing.T) {
	l := newWideLab(t).resetting()
	platform := objects{
		poolOf("pages"), ltm.Policy{Name: "paths", Rules: []ltm.Rule{forward("pages", "/pages", "pages")}},
		bigip.Virtual{Name: "front", Destination: "198.51.100.1:443", Pool: "pages", Policies: []string{"paths"}, Profiles: []bigip.VirtualProfile{{Name: "http"}, {Name: "clientssl"}}},
	}
	team := func(name string) objects {
		return objects{
			poolOf(name), bigip.ClientSSLProfile{Name: name, ServerName: new(name + ".example.com")}, ltm.Policy{Name: name},
			reconcile.Contribute(ltm.Policy{Name: "paths", Rules: []ltm.Rule{forward(name, "/"+name, name)}}),
			reconcile.Contribute(bigip.Virtual{Name: "front", Profiles: []bigip.VirtualProfile{{Name: name}}, Policies: []string{name}}),
		}
	}
	l.sync(platform...)
	before := l.sim.Snapshot()
	l.as("a").sync(team("a")...)
	l.as("b").sync(team("b")...)
	assert.Empty(t, l.sync(platform...))
	assert.Equal(t, []string{"pages", "a", "b"}, ruleNames(get(l, ltm.Policy{Name: "paths"})))
	assert.Len(t, get(l, bigip.Virtual{Name: "front"}).Profiles, 4)

	l.as("a").destroy()
	assert.Empty(t, l.as("b").sync(team("b")...))
	l.as("b").destroy()
	after := l.sim.Snapshot()
	for _, key := range []string{"ltm/virtual/Common/front", "ltm/policy/Common/paths"} {
		assert.Equal(t, before[key], after[key])
	}
	assert.Len(t, after, len(before))
}

func TestContributedProfileLeavesTheImpliedOnesAlone(t *testing.T) {
	l := newLab(t)
	l.byHand("POST", "ltm/virtual", `{"name":"front","destination":"198.51.100.1:443","profiles":["http","tcp"]}`)
	before := l.sim.Snapshot()
	l.sync(reconcile.Contribute(bigip.Virtual{Name: "front", Profiles: []bigip.VirtualProfile{{Name: "clientssl"}}}))
	l.destroy()
	assert.Equal(t, before, l.sim.Snapshot())
}

func TestListThatIsWrittenWholeKeepsWhatWasAddedMeanwhile(t *testing.T) {
	for name, c := range map[string]struct {
		ours                reconcile.Object
		method, path, body  string
		key, mine, stranger string
	}{
		"profiles": {
			bigip.Virtual{Name: "front", Profiles: []bigip.VirtualProfile{{Name: "oneconnect"}}},
			"POST", "ltm/virtual/~Common~front/profiles", `{"name":"clientssl"}`, "ltm/virtual/Common/front", "oneconnect", "clientssl",
		},
		"records": {
			bigip.DataGroup{Name: "hosts", Records: []bigip.Record{{Name: "a", Data: "two words"}}},
			"PATCH", "ltm/data-group/internal/~Common~hosts?options=records add { late }", `{}`, "ltm/data-group/internal/Common/hosts", "two words", "late",
		},
	} {
		l := newLab(t)
		l.byHand("POST", "ltm/virtual", `{"name":"front","destination":"198.51.100.1:443","profiles":["http"]}`)
		l.byHand("POST", "ltm/data-group/internal", `{"name":"hosts","type":"string"}`)
		added := false
		l = l.reconnect(func(config *bigip.Config) {
			config.Transport.HTTPClient = before(func() {
				if len(l.sim.Writes()) > 0 && !added { // the claim is written, and the list is next
					added = true
					l.byHand(c.method, c.path, c.body)
				}
			})
		})
		l.sync(reconcile.Contribute(c.ours))
		assert.Contains(t, l.sim.Snapshot()[c.key], c.mine, name)
		assert.Contains(t, l.sim.Snapshot()[c.key], c.stranger, name)
	}
}

func TestAnothersRecordIsNeverGivenBackslashes(t *testing.T) {
	l := newLabWith(t, bigiptest.Options{Behavior: bigiptest.Behavior{AddBackslashes: true}}, func(*bigip.Config) {})
	l.byHand(http.MethodPost, "ltm/data-group/internal", `{"name":"hosts","type":"string","records":[{"name":"theirs","data":"/a?b"}]}`)
	ours := func(data string) reconcile.Object {
		return reconcile.Contribute(bigip.DataGroup{Name: "hosts", Records: []bigip.Record{{Name: "ours", Data: data}}})
	}
	for _, data := range []string{"plain", "two words", `"quoted" {} \`, `"all"`, ""} {
		l.sync(ours(data))
	}
	l.destroy()
	assert.Contains(t, l.sim.Snapshot()["ltm/data-group/internal/Common/hosts"], `"/a?b"`)
}

func TestModifySendsOneThing(t *testing.T) {
	l := newLab(t)
	l.sync(bigip.Node{Name: "192.0.2.1"}, bigip.Node{Name: "192.0.2.2"}, poolOf("web", "192.0.2.1", "192.0.2.2"))
	l.sim.ClearRequests()
	_, err := l.client.Pools.Modify(t.Context(), "web", func(p *bigip.Pool) error {
		p.Members[1].Ratio = 5
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, []string{`PATCH ltm/pool/~Common~web/members/~Common~192.0.2.2:80 {"ratio":5}`}, l.writes())
}
