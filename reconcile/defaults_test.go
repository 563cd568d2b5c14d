package reconcile_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestWhatIsNotListedIsAtItsDefault(t *testing.T) {
	b := newBalancer()
	bare, nodes := web("a")
	tuned := farm{Name: "web", Timeout: 10 * time.Minute, Comment: "tuned", Mystery: "x", Backends: []binding{{Node: "a", Weight: 5, State: "off"}}}
	converge(t, b.as("shop"), nodes[0], tuned)

	assert.True(t, planOf(t, b.as("shop"), nodes[0], bare).Empty(), "only on request")
	assert.Equal(t, `~ update farm web
    ~ timeout: 600s -> 360s (default)
    - comment: tuned (default)
    ~ backends[a].state: off -> on (default)
    ~ backends[a].weight: 5 -> 1 (default)

Plan: 1 to update.
`, planOf(t, b.strict("shop"), nodes[0], bare).String())

	converge(t, b.as("shop"), nodes[0], reconcile.Reset(bare, "timeout"))
	converge(t, b.strict("shop"), nodes[0], reconcile.Ignore(bare, "comment", "backends[a].weight"))
	assert.Equal(t, farm{"web", "http", 6 * time.Minute, "tuned", "x", []binding{{"a", 5, 0, "on"}}}, b.farm("web"))
}

func TestADefaultFollowsOtherFieldsAndNeverReplaces(t *testing.T) {
	b := newBalancer()
	converge(t, b.strict("shop"), farm{Name: "web", Protocol: "tcp", Timeout: time.Second})
	converge(t, b.strict("shop"), farm{Name: "web"})
	assert.Equal(t, farm{Name: "web", Protocol: "tcp", Timeout: time.Hour}, b.farm("web"))
}

func TestResetRefusesWhatItCannotDo(t *testing.T) {
	target := newBalancer().as("shop").Target
	for field, want := range map[string]string{"mystery": "its default is not known", "protocol": "this one is immutable", "timout": "no such field"} {
		assert.ErrorContains(t, reconcile.Validate(target, objects{reconcile.Reset(farm{Name: "web"}, field)}), want)
	}
	_, err := reconcile.Fields[struct {
		Port int `default:"eighty"`
		Name int `default:"1 if colour=red"`
	}]()
	assert.ErrorContains(t, err, `Port: malformed default "eighty"`)
	assert.ErrorContains(t, err, `no field "colour"`)
}

func TestAnotherDefaultIsNamedWithItsRemedy(t *testing.T) {
	b := newBalancer()
	converge(t, b.strict("shop"), farm{Name: "web", Timeout: time.Second})
	b.intercept = func(call string, carryOut func() error) error {
		if strings.HasPrefix(call, "update") {
			b.byHand(t, farm{Name: "web", Timeout: 3 * time.Minute})
			return nil
		}
		return carryOut()
	}
	_, err := b.strict("shop").Sync(t.Context(), objects{farm{Name: "web"}})
	require.ErrorIs(t, err, reconcile.ErrNotConverged)
	assert.ErrorContains(t, err, "this device's default for timeout seems to be 180s: list that value, or ignore the field")
}

func TestAMinimalExportFromOneObject(t *testing.T) {
	b := newBalancer()
	b.byHand(t, node{Name: "a"}, node{Name: "unused"}, farm{Name: "web", Protocol: "tcp", Backends: []binding{{Node: "a", Weight: 2}}}, site{Name: "shop", Farm: "web"})
	r := b.strict("shop")
	exported, err := r.Export(t.Context(), reconcile.ExportOptions{Minimal: true, From: []reconcile.ID{id("site", "shop")}})
	require.NoError(t, err)
	assert.Equal(t, objects{node{Name: "a"}, farm{Name: "web", Protocol: "tcp", Backends: []binding{{Node: "a", Weight: 2}}}, site{Name: "shop", Farm: "web"}}, exported)
	assert.Equal(t, "Plan: 3 to adopt.", planOf(t, r, exported...).Summary())

	_, err = r.Export(t.Context(), reconcile.ExportOptions{From: []reconcile.ID{id("site", "none")}})
	assert.ErrorIs(t, err, reconcile.ErrNotFound)
}
