package manifest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func TestExportLeavesOutAndNamesWhatWouldNotLoad(t *testing.T) {
	var text strings.Builder
	omissions, err := manifest.Export(&text, acme(), "shop", cleanObjects())
	require.NoError(t, err)
	assert.Empty(t, omissions)
	assert.Equal(t, encode(t, cleanObjects()...), text.String())

	invalid := Pool{Common: Common{Name: "odd"}, Monitors: []Monitor{{Reverse: true}}}
	undecodable := reconcile.Ignore(Host{Common: Common{Name: "line\nobjects: []"}}, "nothing")
	text.Reset()
	omissions, err = manifest.Export(&text, acme(), "shop", append(cleanObjects(), invalid, undecodable))
	require.NoError(t, err)
	require.Len(t, omissions, 2)
	assert.Equal(t, invalid.ObjectID(), omissions[0].ID)
	assert.ErrorIs(t, omissions[0].Err, reconcile.ErrInvalid)
	assert.Contains(t, text.String(), "#   pool odd: monitors")
	assert.Contains(t, text.String(), `#   host line\nobjects: []: `)
	m, err := decode(text.String())
	require.NoError(t, err)
	assert.Equal(t, cleanObjects(), m.Objects)
}

func TestExportWritesNothingIfTheWholeWouldNotLoad(t *testing.T) {
	var text strings.Builder
	_, err := manifest.Export(&text, acme(), "shop", append(cleanObjects(), Host{Common: Common{Name: "web1"}, Script: "other"}))
	require.ErrorContains(t, err, "would not load")
	assert.Empty(t, text.String())
}
