package reconcile_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestObjectsThatShareAKeyAreNamed(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", disk{Name: "data"})
	d.records[id("disk", "uuid-2")] = record{disk{UUID: "uuid-2", Name: "data"}, d.records[id("disk", "uuid-1")].mark}
	r := d.as("blue", 0)

	var leftOut []reconcile.Note
	exported, err := r.Export(t.Context(), reconcile.ExportOptions{LeftOut: func(n reconcile.Note) { leftOut = append(leftOut, n) }})
	require.NoError(t, err)
	assert.Empty(t, exported)
	assert.Equal(t, []string{
		`disk uuid-1: it is one of 2 objects marked with the key "data"`, `disk uuid-2: it is one of 2 objects marked with the key "data"`,
	}, texts(leftOut))

	notes := texts(mustPlan(t, r, disk{Name: "data", UUID: "uuid-2"}).Notes())
	require.Len(t, notes, 1)
	assert.Contains(t, notes[0], "disk uuid-1 is marked with the same key")
}

func TestWhatAnExportTakes(t *testing.T) {
	d := newDevice()
	d.put(host{Name: "a"}, host{Name: "b"}, host{Name: "c"}, gadget{Name: "g"})
	spec := specOf[gadget](d)
	spec.ExportOnRequest = true
	export := func(options reconcile.ExportOptions) objects {
		exported, err := d.with(reconcile.NewKind(spec)).Export(t.Context(), options)
		require.NoError(t, err)
		return exported
	}
	assert.Equal(t, objects{host{Name: "a"}, host{Name: "c"}}, export(reconcile.ExportOptions{Name: "a", Names: []string{"c", "g"}}))
	assert.Equal(t, objects{gadget{Name: "g"}}, export(reconcile.ExportOptions{Kinds: []string{"gadget"}}))

	d.intercept = failing("list pool", reconcile.ErrForbidden)
	var leftOut []string
	assert.Len(t, export(reconcile.ExportOptions{LeftOut: func(n reconcile.Note) { leftOut = append(leftOut, n.Text) }}), 3)
	assert.Equal(t, []string{"listing pool: not authorized for this"}, leftOut)
}

func TestAWrappedObjectMarshalsAsItself(t *testing.T) {
	text, err := json.Marshal(reconcile.Retain(reconcile.Ignore(pool{Name: "shop"}, "members")))
	require.NoError(t, err)
	assert.JSONEq(t, `{"name": "shop"}`, string(text))
}
