package reconcile_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// listener is as another project would write it, with no thought of trueup.
type listener struct {
	Name     string              `json:"name"`
	Enabled  bool                `json:"enabled"`
	Proxy    *bool               `json:"proxy"`
	Retries  int                 `json:"retries"`
	Share    float64             `json:"share"`
	Backends []*backend          `json:"backends"`
	Routes   map[string]backend  `json:"routes"`
	Extra    *[]string           `json:"extra"`
	Codes    map[int]*backend    `json:"codes"`
	Any      any                 `json:"any"`
	Since    time.Time           `json:"since"`
	Fallback *listener           `json:"fallback"`
	Hosts    map[string][]string `json:"hosts"`
	OnChange func()              `json:"-"`
}

type backend struct {
	Host  string `json:"host"`
	Port  int    `json:"port"`
	Token string `json:"token"`
}

func diffListeners(t *testing.T, from, to listener, options reconcile.DiffOptions[listener]) []reconcile.Difference {
	t.Helper()
	options.Key = func(listener) string { return "one" }
	deltas, err := reconcile.Diff([]listener{to}, []listener{from}, options)
	require.NoError(t, err)
	if len(deltas) == 0 {
		return nil
	}
	return deltas[0].Differences
}

func TestDiffTakesAnyStruct(t *testing.T) {
	type options = reconcile.DiffOptions[listener]
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	byHost := map[string]reconcile.Class{"backends.host": reconcile.Key}
	for _, c := range []struct {
		want     string
		from, to listener
		options  options
	}{
		{want: "~ enabled: true -> false", from: listener{Enabled: true}},
		{want: "", from: listener{Retries: 5, Proxy: new(true), OnChange: func() {}}},
		{want: "~ retries: 5 -> 0", from: listener{Retries: 5}, options: options{Exact: true}},
		{want: "+ proxy: false", to: listener{Proxy: new(false)}, options: options{Exact: true}},
		{want: "", from: listener{Retries: 5}, options: options{Exact: true, Ignore: []string{"retries"}}},
		{want: "", from: listener{Backends: []*backend{{Host: "a"}, {Host: "b"}}}, to: listener{Backends: []*backend{{Host: "b"}, {Host: "a"}}}},
		{want: "+ backends: {host: b}\n- backends: {host: a}", from: listener{Backends: []*backend{{Host: "a"}}}, to: listener{Backends: []*backend{{Host: "b"}}}},
		{want: "- backends: {}", from: listener{Backends: []*backend{nil}}},
		{
			want: "~ backends[a].port: 1 -> 2", options: options{Classes: byHost},
			from: listener{Backends: []*backend{{Host: "a", Port: 1}}}, to: listener{Backends: []*backend{{Host: "a", Port: 2}}},
		},
		{
			want: "~ backends: [a, b] -> [b, a]", options: options{Classes: byHost, Ordered: []string{"backends"}},
			from: listener{Backends: []*backend{{Host: "a"}, {Host: "b"}}}, to: listener{Backends: []*backend{{Host: "b"}, {Host: "a"}}},
		},
		{
			want: "~ routes[/].port: 1 -> 2\n+ routes[/new]: {token: (secret)}", options: options{Secret: []string{"routes.token"}},
			from: listener{Routes: map[string]backend{"/": {Host: "a", Port: 1}}}, to: listener{Routes: map[string]backend{"/": {Port: 2}, "/new": {Token: "hunter2"}}},
		},
		{want: "~ retries: 1 -> 2  (forces replacement)", from: listener{Retries: 1}, to: listener{Retries: 2}, options: options{Classes: map[string]reconcile.Class{"retries": reconcile.Immutable}}},
		{want: "", from: listener{Retries: 1}, to: listener{Retries: 2}, options: options{Classes: map[string]reconcile.Class{"retries": reconcile.ReadOnly}}},
		{want: `~ extra: ["a"] -> ["b"]`, from: listener{Extra: &[]string{"a"}}, to: listener{Extra: &[]string{"b"}}},
		{want: `~ hosts[a]: ["x"] -> ["y"]`, from: listener{Hosts: map[string][]string{"a": {"x"}}}, to: listener{Hosts: map[string][]string{"a": {"y"}}}},
		{want: "", from: listener{Codes: map[int]*backend{1: {Port: 1}}}, to: listener{Codes: map[int]*backend{1: {Port: 1}}}},
		{want: "~ any: 1 -> one", from: listener{Any: 1}, to: listener{Any: "one"}},
		{want: "", from: listener{Since: noon}, to: listener{Since: noon.In(time.FixedZone("east", 3600))}},
		{want: "", from: listener{Share: math.NaN()}, to: listener{Share: math.NaN()}},
		{want: "~ share: 0.3 -> 0.31", from: listener{Share: 0.3}, to: listener{Share: 0.31}},
		{want: "", from: listener{Share: 0.3}, to: listener{Share: 0.31}, options: options{Compare: []cmp.Option{cmpopts.EquateApprox(0.1, 0)}}},
		{
			want: "", options: options{Classes: byHost, Compare: []cmp.Option{cmpopts.IgnoreFields(backend{}, "Port")}},
			from: listener{Backends: []*backend{{Host: "a", Port: 1}}}, to: listener{Backends: []*backend{{Host: "a", Port: 2}}},
		},
	} {
		assert.Equal(t, c.want, strings.Join(texts(diffListeners(t, c.from, c.to, c.options)), "\n"))
	}
}

func TestDiffTakesPointersAndTypesThatContainThemselves(t *testing.T) {
	looped := &listener{Name: "a", Retries: 1}
	looped.Fallback = looped
	deltas, err := reconcile.Diff([]*listener{{Name: "a", Retries: 2}, {Name: "b"}}, []*listener{looped},
		reconcile.DiffOptions[*listener]{Key: func(l *listener) string { return l.Name }})
	require.NoError(t, err)
	require.Len(t, deltas, 2)
	assert.Equal(t, []string{"~ retries: 1 -> 2"}, texts(deltas[0].Differences))
	assert.Equal(t, 1, looped.Retries)
}

func TestBadDiffOptionsAreErrors(t *testing.T) {
	from, to := []listener{{Retries: 1}}, []listener{{Retries: 2}}
	same := cmp.Comparer(func(a, b int) bool { return a == b })
	for says, options := range map[string]reconcile.DiffOptions[listener]{
		`did you mean "retries"`: {Classes: map[string]reconcile.Class{"Retries": reconcile.Immutable}},
		`unknown class "fixed"`:  {Classes: map[string]reconcile.Class{"retries": "fixed"}},
		"ambiguous":              {Compare: []cmp.Option{same, same}},
	} {
		options.Key = func(listener) string { return "one" }
		_, err := reconcile.Diff(to, from, options)
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		assert.ErrorContains(t, err, says)
	}
}

func TestADifferenceGivesItsValues(t *testing.T) {
	found := diffListeners(t, listener{Retries: 1}, listener{Retries: 2, Backends: []*backend{{Host: "a", Token: "hunter2"}}},
		reconcile.DiffOptions[listener]{Values: true, Secret: []string{"backends.token"}})
	require.Len(t, found, 2)
	assert.Equal(t, []any{1, 2, nil, &backend{Host: "a"}}, []any{found[0].OldValue, found[0].NewValue, found[1].OldValue, found[1].NewValue})

	r := newDevice().as("blue", 0)
	assert.Nil(t, mustPlan(t, r, host{Name: "web", Address: "a"}).Changes()[0].Differences[0].NewValue)
	r.Values = true
	found = mustPlan(t, r, host{Name: "web", Address: "a", Password: "hunter2"}).Changes()[0].Differences
	assert.Equal(t, []any{"a", nil}, []any{found[0].NewValue, found[1].NewValue})
}
