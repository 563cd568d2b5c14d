package reconcile_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// everyAction gives a plan with every action, a note and both sorts of blocker.
func everyAction(t *testing.T) *reconcile.Plan {
	script := "one\ntwo\nthree\nfour\nfive\nsix\nseven"
	d := newDevice()
	d.put(host{Name: "found"}, host{Name: "handmade", Comment: "\x1b[2Jmine\n! forged"})
	d.given(t, "blue",
		host{Name: "web", Zone: "x", Comment: "first"}, host{Name: "old"}, host{Name: "used"}, reconcile.Retain(machine{Name: "kept"}),
		pool{Name: "shop", Members: []member{{Host: "web"}, {Host: "old"}}, Script: script})
	d.put(pool{Name: "theirs", Members: []member{{Host: "used"}}})
	return mustPlan(t, d.as("blue", 0),
		host{Name: "found"}, host{Name: "handmade", Comment: "ours"}, host{Name: "web", Zone: "y"}, host{Name: "new", Address: "a", Password: "hunter2!"},
		cert{Name: "c", Content: "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"},
		pool{Name: "shop", Members: []member{{Host: "web", Weight: 5}, {Host: "new"}}, Script: strings.Replace(script, "six", "6", 1)})
}

func TestPlanText(t *testing.T) {
	want, err := os.ReadFile("testdata/plan.txt")
	require.NoError(t, err)
	assert.Equal(t, string(want), everyAction(t).String())
}

// The report is a stored format: keys may be added, and the rest must stay.
func TestPlanJSON(t *testing.T) {
	want, err := os.ReadFile("testdata/plan-v1.json")
	require.NoError(t, err)
	got, err := json.Marshal(everyAction(t))
	require.NoError(t, err)
	assert.JSONEq(t, string(want), string(got))
}

func TestPermissionText(t *testing.T) {
	var p reconcile.Permission
	require.NoError(t, p.UnmarshalText([]byte("Data-Loss, downtime")))
	assert.Equal(t, "downtime,data-loss", p.String())
	assert.ErrorContains(t, p.UnmarshalText([]byte("all")), "choose from downtime, data-loss, take-over, change-shared")
}
