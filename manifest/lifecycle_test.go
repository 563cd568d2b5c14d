package manifest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func TestLifecycleIsReadAndWritten(t *testing.T) {
	for text, want := range map[string]reconcile.Lifecycle{
		"reset: timeout":                           {Reset: []string{"timeout"}},
		"contribute: yes":                          {Contribute: true},
		"renamedFrom: old":                         {RenamedFrom: "old"},
		`ignore: ["members[192.0.2.1:80].weight"]`: {Ignore: []string{"members[192.0.2.1:80].weight"}},
		"rollout: {}":                              {Rollout: &reconcile.RolloutPolicy{}},
		"rollout: {batch: 3, minUp: 2, waitHealthy: 2m, drain: 300}": {
			Rollout: &reconcile.RolloutPolicy{Batch: 3, MinUp: 2, WaitHealthy: 2 * time.Minute, Drain: 5 * time.Minute},
		},
	} {
		m, err := decode(heading + "- {kind: pool, name: a, lifecycle: {" + text + "}}")
		require.NoError(t, err, text)
		assert.Equal(t, want, reconcile.LifecycleOf(m.Objects[0]), text)

		var written strings.Builder
		require.NoError(t, manifest.Encode(&written, acme(), "shop", m.Objects))
		again, err := decode(written.String())
		require.NoError(t, err, &written)
		assert.Equal(t, m.Objects, again.Objects)
	}
}

func TestFaultsInLifecycle(t *testing.T) {
	for text, want := range map[string]string{
		"rollout":                         "lifecycle.rollout: is empty; write {} for the usual policy",
		"rollout: true":                   "lifecycle.rollout: expected a mapping of fields, found a single value",
		"rollout: {minup: 2}":             `lifecycle.rollout: unknown field "minup"; did you mean "minUp"?`,
		"rollout: {drain: long}":          `lifecycle.rollout.drain: expected a duration such as 60s, or a number of seconds, found "long"`,
		"renamedfrom: a":                  `did you mean "renamedFrom"?`,
		`ignore: "members[w1:80].wieght"`: `did you mean "members.weight"?`,
		"ignore: [members[w1:80].weight]": "a path with brackets needs quotes",
	} {
		_, err := decode(heading + "- {kind: pool, name: a, lifecycle: {" + text + "}}")
		assert.ErrorContains(t, err, want, text)
	}
}
