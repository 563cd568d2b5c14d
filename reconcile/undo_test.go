package reconcile_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

func randomSite(r *rand.Rand) (all objects) {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	f := farm{Name: pick("web", "web", "api"), Protocol: pick("http", "tcp"), Timeout: time.Duration(r.IntN(2)) * time.Second, Comment: pick("", "x")}
	for _, name := range []string{"a", "b", "c"} {
		if r.IntN(3) > 0 {
			all = append(all, node{Name: name, Address: name + pick("1", "2")})
			f.Backends = append(f.Backends, binding{Node: name, Weight: r.IntN(3), State: pick("", "off")})
		}
	}
	return append(all, f, site{Name: "shop", Address: pick("1", "2"), Farm: f.Name, Enabled: []*bool{nil, new(false)}[r.IntN(2)]})
}

func TestRevertingAndUndoingRestoreTheDevice(t *testing.T) {
	contract := reconciletest.Contract{Start: startBalancer}
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 0))
		contract.Reversals = append(contract.Reversals, reconciletest.Reversal{Name: fmt.Sprint("seed ", seed), A: randomSite(r), B: randomSite(r), Cut: seed < 8})
	}
	require.NoError(t, reconciletest.TestTarget(t.Context(), contract))
}

func TestTheCheckerNoticesAFieldThatCannotRevert(t *testing.T) {
	reversal := reconciletest.Reversal{Name: "mystery", A: objects{farm{Name: "web"}}, B: objects{farm{Name: "web", Mystery: "x"}}}
	err := reconciletest.TestTarget(t.Context(), reconciletest.Contract{Start: startBalancer, Reversals: []reconciletest.Reversal{reversal}})
	assert.ErrorContains(t, err, "promise 7")
}

func undo(t *testing.T, r reconcile.Reconciler, result *reconcile.Result) *reconcile.Plan {
	t.Helper()
	p, err := r.PlanUndo(t.Context(), result.Record())
	require.NoError(t, err)
	_, err = r.Apply(t.Context(), p)
	require.NoError(t, err, "%v", p)
	return p
}

func TestUndoGivesBackWhatWasTakenOverRenamedContributedOrTransferred(t *testing.T) {
	f, nodes := web("a")
	guest := objects{node{Name: "g"}, reconcile.Contribute(farm{Name: "web", Backends: []binding{{Node: "g"}}})}
	for name, run := range map[string]struct {
		owner   string
		desired objects
	}{
		"take over": {"other", objects{site{Name: "stray", Address: "2"}}},
		"rename": {"shop", objects{
			reconcile.RenamedFrom(node{Name: "z"}, "a"), reconcile.RenamedFrom(farm{Name: "www", Mystery: "x", Backends: []binding{{Node: "z"}}}, "web"),
		}},
		"contribute": {"guest", guest},
		"transfer":   {owner: "shop"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBalancer()
			converge(t, b.as("shop"), append(nodes, f)...)
			b.byHand(t, site{Name: "stray", Address: "1"})
			before, r := b.snapshot(), b.as(run.owner)
			r.Allow = reconcile.TakeOver
			p, err := r.PlanTransfer(t.Context(), "heir")
			if run.desired != nil {
				p, err = r.Plan(t.Context(), run.desired)
			}
			require.NoError(t, err)
			result, err := r.Apply(t.Context(), p)
			require.NoError(t, err)
			require.NotEqual(t, before, b.snapshot())
			undo(t, r, result)
			assert.Equal(t, before, b.snapshot())
			assert.True(t, undo(t, r, result).Empty())
		})
	}
}

func TestUndoAfterAFailedApply(t *testing.T) {
	b := newBalancer()
	r := b.as("shop")
	converge(t, r, farm{Name: "web"})
	before := b.snapshot()
	result, err := r.Sync(t.Context(), objects{farm{Name: "web", Comment: "new"}, node{Name: "a"}, node{Name: "b", Address: "bad"}})
	require.ErrorIs(t, err, errRefused)
	p, err := result.PlanUndo(t.Context())
	require.NoError(t, err)
	_, err = r.Apply(t.Context(), p)
	require.NoError(t, err)
	assert.Equal(t, before, b.snapshot())
}

func TestUndoIsBlockedWhereTheDeviceHasMovedOn(t *testing.T) {
	b := newBalancer()
	r := b.as("shop")
	converge(t, r, farm{Name: "web", Comment: "one"})
	result := converge(t, r, farm{Name: "web", Comment: "two"}, site{Name: "new", Address: "1"})
	converge(t, r, farm{Name: "web", Comment: "three"}, site{Name: "new", Address: "2"})
	p, err := result.PlanUndo(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "[farm web: the device has moved on since the record: comment changed again "+
		"site new: the device has moved on since the record: address changed again]", fmt.Sprint(p.Blockers()))
}

func TestUndoSaysWhatCannotReturn(t *testing.T) {
	b, s := newBalancer(), newShop()
	r := b.as("shop")
	converge(t, r, s.list()...)
	s.site.Keys, s.farm.Comment = nil, "plain"
	result := converge(t, r, s.a, s.b, s.farm, s.site)
	assert.Equal(t, "[keypair tls: cannot return: the record holds no secrets, and it needs its private site shop: cannot return: it needs keypair tls]",
		fmt.Sprint(undo(t, r, result).Notes()))
	assert.Empty(t, b.farm("web").Comment)
}

func TestARecordIsForOneDeviceAndOwner(t *testing.T) {
	b, other := newBalancer(), newBalancer()
	other.serial = "B2"
	r := b.as("shop")
	r.NameDevice = true
	stored, err := json.Marshal(converge(t, r, newShop().list()...).Record())
	require.NoError(t, err)
	assert.NotContains(t, string(stored), "hunter2")
	record, err := reconcile.ParseRecord(stored)
	require.NoError(t, err)

	_, err = other.as("shop").PlanUndo(t.Context(), record)
	assert.EqualError(t, err, "device: the record is of lb (A1), and this is lb (B2)")
	_, err = b.as("guest").PlanUndo(t.Context(), record)
	assert.ErrorContains(t, err, `the record is of a run by "shop"`)
	for text, want := range map[string]string{`{"version":1,"vendor":"x","changes":[]}`: "not a record", `{"version":2,"vendor":"x","objects":[]}`: "later release", `[`: "not a record"} {
		_, err := reconcile.ParseRecord([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

// The stored form must open in every later release.
func TestVersionOneRecordsOpen(t *testing.T) {
	b := newBalancer()
	converge(t, b.as("shop"), farm{Name: "web", Comment: "new"})
	record, err := reconcile.ParseRecord([]byte(`{"version":1,"time":"2030-01-01T00:00:00Z","vendor":"balancer","device":{"id":"A1"},"owner":"shop",
		"objects":[{"kind":"farm","key":"web","action":"update","done":true,
		"before":{"object":{"name":"web","protocol":"http","timeout":1000000000},"owners":["shop"]},
		"after":{"object":{"name":"web","protocol":"http","timeout":360000000000,"comment":"new"},"owners":["shop"]}}]}`))
	require.NoError(t, err)
	p, err := b.as("shop").PlanUndo(t.Context(), record)
	require.NoError(t, err)
	assert.Equal(t, "[~ timeout: 6m0s -> 1s - comment: new (default)]", fmt.Sprint(p.Changes()[0].Differences))
}
