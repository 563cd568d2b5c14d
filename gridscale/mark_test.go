package gridscale_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/reconcile"
)

// storedMark is an object of the owner "shop" as it is in users' projects.
type storedMark struct {
	object reconcile.Object
	// collection and fields make it. In them $KEY is the UUID of an earlier object.
	collection, fields string
	// labels is its JSON list, and released what a destroy leaves of that.
	labels, released string
}

// storedMarks has every kind, each after those that it refers to.
func storedMarks() []storedMark {
	return []storedMark{
		{gridscale.SSHKey{Name: "ours", SSHKey: publicKey}, "sshkeys", `,"sshkey":"` + publicKey + `"`, `["trueup-000-1-csshkey-cours-cshop-e"]`, ""},
		{
			gridscale.Storage{Name: "ours", Capacity: 10, Labels: map[string]bool{"prod": true}}, "storages", `,"capacity":10`,
			`["prod","trueup-000-1-cstorage-cours-cshop-e"]`, "",
		},
		{
			gridscale.SnapshotSchedule{Name: "ours", Storage: "ours", RunInterval: time.Hour, KeepSnapshots: 1},
			"storages/$ours/snapshot_schedules", `,"run_interval":60,"keep_snapshots":1`,
			`["trueup-000-1-csnapshot-x5fschedule-cours-","trueup-001-cshop-e"]`, "",
		},
		{
			disk("shared"), "storages", `,"capacity":10`,
			`["trueup-000-1-cstorage-cshared-cgreen-psho","trueup-001-p-e"]`, `["trueup-000-1-cstorage-cshared-cgreen-e"]`,
		},
		{disk("kept"), "storages", `,"capacity":10`, `["trueup-000-1-cstorage-ckept-cshop-ckeep-e"]`, `[]`},
		{gridscale.Network{Name: "ours"}, "networks", "", `["trueup-000-1-cnetwork-cours-cshop-e"]`, ""},
		{gridscale.IP{Name: "v4", Family: 4}, "ips", `,"family":4`, `["trueup-000-1-cip-cv4-cshop-e"]`, ""},
		{gridscale.IP{Name: "v6", Family: 6}, "ips", `,"family":6`, `["trueup-000-1-cip-cv6-cshop-e"]`, ""},
		{gridscale.Firewall{Name: "ours"}, "firewalls", `,"rules":{}`, `["trueup-000-1-cfirewall-cours-cshop-e"]`, ""},
		{
			gridscale.Server{Key: "Web 1", Name: "renamed", Cores: 1, Memory: 1}, "servers", `,"cores":1,"memory":1`,
			`["trueup-000-1-cserver-c-x57eb-x25201-cshop","trueup-001--e"]`, "",
		},
		{
			gridscale.LoadBalancer{Name: "ours", ListenIPv4: "v4", ListenIPv6: "v6", Algorithm: gridscale.RoundRobin}, "loadbalancers",
			`,"listen_ipv4_uuid":"$v4","listen_ipv6_uuid":"$v6","algorithm":"roundrobin","redirect_http_to_https":false,"forwarding_rules":[],"backend_servers":[]`,
			`["trueup-000-1-cloadbalancer-cours-cshop-e"]`, "",
		},
	}
}

func (m storedMark) name() string {
	if server, ok := m.object.(gridscale.Server); ok {
		return server.Name
	}
	return m.object.ObjectID().Key
}

func (p *project) withUUIDs(text string) string {
	for name, kind := range map[string]string{"ours": "storage", "v4": "ip", "v6": "ip"} {
		if strings.Contains(text, "$"+name) {
			text = strings.ReplaceAll(text, "$"+name, p.uuid(kind, name))
		}
	}
	return text
}

func (p *project) labelsOf(m storedMark) string {
	kind := m.object.ObjectID().Kind
	_, body := p.Do(http.MethodGet, "/objects/"+p.withUUIDs(m.collection)+"/"+p.uuid(kind, m.name()), "")
	var reply map[string]struct{ Labels json.RawMessage }
	require.NoError(p.t, json.Unmarshal([]byte(body), &reply))
	return string(reply[kind].Labels)
}

// These are in users' projects, so every release must read them as they are.
func TestStoredMarks(t *testing.T) {
	t.Run("read", func(t *testing.T) {
		p := likeliest(t)
		var desired objects
		want, got := map[reconcile.ID]reconcile.Action{}, map[reconcile.ID]reconcile.Action{}
		for _, m := range storedMarks() {
			p.byHand(http.MethodPost, p.withUUIDs(m.collection), p.withUUIDs(fmt.Sprintf(`{"name":%q,"labels":%s%s}`, m.name(), m.labels, m.fields)))
			desired, want[m.object.ObjectID()] = append(desired, m.object), reconcile.Delete
			if m.released != "" {
				want[m.object.ObjectID()] = reconcile.Release
			}
		}
		assert.Empty(t, p.sync(desired...))

		p.Allow = anyRisk
		plan, err := p.PlanDestroy(t.Context())
		require.NoError(t, err)
		for _, c := range plan.Changes() {
			got[c.ID] = c.Action
		}
		assert.Equal(t, want, got)
		_, err = p.Apply(t.Context(), plan)
		require.NoError(t, err)
		for _, m := range storedMarks() {
			if m.released != "" {
				assert.JSONEq(t, m.released, p.labelsOf(m))
			}
		}
	})

	t.Run("written", func(t *testing.T) {
		p := likeliest(t)
		green := *p
		green.Owner = "green"
		green.sync(disk("shared"))
		var desired objects
		for _, m := range storedMarks() {
			if m.name() == "kept" {
				m.object = reconcile.Retain(m.object)
			}
			desired = append(desired, m.object)
		}
		p.sync(desired...)
		for _, m := range storedMarks() {
			assert.JSONEq(t, m.labels, p.labelsOf(m))
		}
	})
}
