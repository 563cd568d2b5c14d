package reconcile_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

type mode string

func (mode) Values() []string { return []string{"Fast", "Safe"} }

type touchy struct{ n int }

func (touchy) Equal(touchy) bool { panic("no") }

type rule struct {
	Name   string `json:"name" trueup:"key"`
	Target string `json:"target" trueup:"immutable"`
	Weight int    `json:"weight"`
}

type block struct {
	Port int `json:"port"`
}

type sample struct {
	Name     string             `json:"name" trueup:"key"`
	Count    int                `json:"count"`
	Timeout  *time.Duration     `json:"timeout"`
	On       bool               `json:"on" trueup:"always,noignore"`
	Mode     mode               `json:"mode"`
	Address  netip.Addr         `json:"address"`
	Zones    []string           `json:"zones" trueup:"immutable"`
	Tags     []string           `json:"tags"`
	Chain    []string           `json:"chain" trueup:"ordered"`
	Extras   []string           `json:"extras" trueup:"optional"`
	Labels   map[string]*string `json:"labels" trueup:"merged"`
	Rules    []rule             `json:"rules"`
	Ports    []block            `json:"ports"`
	Settings *block             `json:"settings"`
	Redirect *block             `json:"redirect" trueup:"always"`
	Token    string             `json:"token" trueup:"secret"`
	Touchy   touchy             `json:"touchy"`
}

func TestWhatLeavingAFieldOutMeans(t *testing.T) {
	minute := new(time.Minute)
	for want, pair := range map[string]reconcile.Pair[sample]{
		"": {
			Old: sample{Count: 1, Timeout: minute, Zones: []string{"a"}, Extras: []string{"a"}, Labels: map[string]*string{"k": new("v")}, Settings: &block{1},
				Mode: "Fast", Tags: []string{"a", "b"}, Rules: []rule{{"a", "x", 1}, {"b", "x", 2}}},
			New: sample{Mode: "FAST", Tags: []string{"b", "a"}, Rules: []rule{{Name: "b"}, {Name: "a"}}},
		},
		"~ timeout: 1m0s -> 0s":            {Old: sample{Timeout: minute}, New: sample{Timeout: new(time.Duration)}},
		"~ on: true -> false":              {Old: sample{On: true}},
		"~ address: \"\" -> 192.0.2.1":     {New: sample{Address: netip.MustParseAddr("192.0.2.1")}},
		"- tags: a":                        {Old: sample{Tags: []string{"a"}}},
		"- extras: a":                      {Old: sample{Extras: []string{"a"}}, New: sample{Extras: []string{}}},
		"~ chain: [a, b] -> [b, a]":        {Old: sample{Chain: []string{"a", "b"}}, New: sample{Chain: []string{"b", "a"}}},
		"- labels[k]: v":                   {Old: sample{Labels: map[string]*string{"k": new("v")}}, New: sample{Labels: map[string]*string{"k": nil, "j": nil}}},
		"- redirect: {port: 1}":            {Old: sample{Redirect: &block{1}}},
		"~ settings.port: 0 -> 2":          {New: sample{Settings: &block{2}}},
		"+ ports: {port: 2}":               {Old: sample{Ports: []block{{1}}}, New: sample{Ports: []block{{2}, {1}}}},
		"~ token: (secret) -> (secret)":    {Old: sample{Token: "a"}, New: sample{Token: "b"}},
		"~ touchy: {1} -> {2}":             {Old: sample{Touchy: touchy{1}}, New: sample{Touchy: touchy{2}}},
		"+ zones: b  (forces replacement)": {Old: sample{Zones: []string{"a"}}, New: sample{Zones: []string{"a", "b"}}},
		"~ rules[a].target: x -> y  (downtime; the element is removed and added again)": {
			Old: sample{Rules: []rule{{"a", "x", 1}}}, New: sample{Rules: []rule{{"a", "y", 0}}},
		},
	} {
		deltas, err := reconcile.Diff([]sample{pair.New}, []sample{pair.Old}, reconcile.DiffOptions[sample]{Key: func(sample) string { return "one" }})
		require.NoError(t, err)
		var got []string
		for _, delta := range deltas {
			got = texts(delta.Differences)
		}
		assert.Equal(t, want, strings.Join(got, "\n"))
	}
}

func TestDiff(t *testing.T) {
	desired := []host{{Name: "new"}, {Name: "same"}, {Name: "same"}, {Name: "edited", Address: "B"}, {Name: "moved", Zone: "y"}, {Name: "their-match"}, {Name: "their-other", Address: "x"}}
	actual := []host{{Name: "same"}, {Name: "edited", Address: "a"}, {Name: "moved", Zone: "x"}, {Name: "old"}, {Name: "their-match"}, {Name: "their-other"}, {Name: "their-own"}}
	deltas, err := reconcile.Diff(desired, actual, reconcile.DiffOptions[host]{
		Owned:     func(h host) bool { return !strings.HasPrefix(h.Name, "their-") },
		Canonical: func(h host) host { h.Address = strings.ToLower(h.Address); return h },
	})
	require.NoError(t, err)
	var got []string
	for _, delta := range deltas {
		got = append(got, string(delta.Action)+" "+delta.Key+map[bool]string{true: " blocked"}[delta.Blocked])
	}
	assert.Equal(t, []string{"update edited", "replace moved", "create new", "delete old", "adopt their-match", "adopt their-other blocked"}, got)
	assert.Equal(t, "B", desired[3].Address, "the arguments are left alone")

	_, err = reconcile.Diff([]host{{Name: "a", Zone: "x"}, {Name: "a", Zone: "y"}}, nil, reconcile.DiffOptions[host]{})
	assert.ErrorContains(t, err, "host a: declared twice, differently: ~ zone: x -> y")
	_, err = reconcile.Diff(nil, []host{{Name: "a"}, {Name: "a"}}, reconcile.DiffOptions[host]{})
	assert.ErrorContains(t, err, "two actual objects")
	_, err = reconcile.Diff[disk](nil, nil, reconcile.DiffOptions[disk]{})
	assert.ErrorContains(t, err, "size: a conditional field needs an Effect function")
	_, err = reconcile.Diff(nil, nil, reconcile.DiffOptions[sample]{Ignore: []string{"on", "name"}})
	assert.ErrorContains(t, err, "on: cannot be ignored")
	assert.ErrorContains(t, err, "name: a key cannot be ignored")
	_, err = reconcile.Diff[block](nil, nil, reconcile.DiffOptions[block]{})
	assert.ErrorContains(t, err, "Key is required")
}

func TestCompareDoesNoIO(t *testing.T) {
	d := newDevice()
	target := d.as("blue", 0).Target
	found, err := reconcile.Compare(target, disk{Name: "d", Size: 2, Type: "hdd"}, reconcile.Ignore(disk{Name: "d", Size: 1, Type: "ssd"}, "type"))
	require.NoError(t, err)
	assert.Equal(t, []string{"~ size: 2 -> 1  (data-loss; shrinks)"}, texts(found))

	found, err = reconcile.Compare(target, host{Name: "a"}, &host{Name: "b"})
	require.NoError(t, err)
	assert.Equal(t, []string{"~ name: a -> b  (forces replacement)"}, texts(found))

	_, err = reconcile.Compare(target, pool{Name: "a"}, host{Name: "a"})
	assert.ErrorIs(t, err, reconcile.ErrInvalid)
	_, err = reconcile.Compare(target, host{Name: "a"}, reconcile.Ignore(host{Name: "a"}, "nope"))
	assert.ErrorContains(t, err, "no such field")
	assert.EqualError(t, reconcile.Validate(target, objects{host{Name: "a"}, check{Name: "k"}}), "check k: type: is required")
	assert.Empty(t, d.calls)
}

func TestDiffList(t *testing.T) {
	assert.Equal(t, reconcile.ListChanges[rule]{
		Added: []rule{{"new", "x", 1}}, Removed: []rule{{"old", "x", 1}},
		Changed: []reconcile.Pair[rule]{{Old: rule{"weighed", "x", 1}, New: rule{"weighed", "x", 0}}},
		Rebound: []reconcile.Pair[rule]{{Old: rule{"moved", "x", 1}, New: rule{"moved", "y", 1}}},
	}, reconcile.DiffList(
		[]rule{{"same", "x", 1}, {"old", "x", 1}, {"weighed", "x", 1}, {"moved", "x", 1}},
		[]rule{{"moved", "y", 1}, {"weighed", "x", 0}, {"new", "x", 1}, {"same", "x", 1}}))
}
