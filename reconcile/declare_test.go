package reconcile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

type lane struct {
	Name   string   `json:"name" trueup:"key"`
	Weight int      `json:"weight"`
	Tags   []string `json:"tags" trueup:"optional"`
	State  string   `json:"state" trueup:"readonly"`
}

type road struct {
	Name  string   `json:"name" trueup:"key"`
	Limit *int     `json:"limit"`
	Signs []string `json:"signs" trueup:"optional"`
	Lanes []lane   `json:"lanes"`
	Toll  string   `json:"toll" trueup:"writeonly,secret"`
}

func TestDuplicateDeclarationsAgreeOrFailInEitherOrder(t *testing.T) {
	options := reconcile.DiffOptions[road]{
		Key:       func(r road) string { return r.Name },
		Canonical: func(r road) road { r.Name = strings.ToLower(r.Name); return r },
	}
	for name, c := range map[string]struct {
		a, b  road
		fault string
	}{
		"order and repeats of a set": {a: road{Signs: []string{"x", "y"}}, b: road{Signs: []string{"y", "x", "y"}}},
		"nil and empty contents":     {a: road{Lanes: []lane{}}},
		"a nested read-only field":   {a: road{Lanes: []lane{{Name: "l", State: "up"}}}, b: road{Lanes: []lane{{Name: "l"}}}},
		"unmanaged and none":         {a: road{Signs: []string{}}, fault: "signs: declared twice, differently: "},
		"the same, nested":           {a: road{Lanes: []lane{{Name: "l", Tags: []string{}}}}, b: road{Lanes: []lane{{Name: "l"}}}, fault: "lanes.tags: declared twice"},
		"unmanaged and zero":         {a: road{Limit: new(0)}, fault: "(left out)"},
		"secrets":                    {a: road{Toll: "hunter2!"}, b: road{Toll: "hunter3!"}, fault: "toll: declared twice, differently"},
		"two elements with one key": {
			a: road{Lanes: []lane{{Name: "l", Weight: 1}, {Name: "l", Weight: 2}}}, b: road{Lanes: []lane{{Name: "l", Weight: 1}, {Name: "l", Weight: 2}}},
			fault: "two different elements have one key"},
		"elements that differ in what they manage": {
			a: road{Lanes: []lane{{Name: "l"}, {Name: "l", Tags: []string{}}}}, b: road{Lanes: []lane{{Name: "l"}}}, fault: "two different elements have one key"},
	} {
		t.Run(name, func(t *testing.T) {
			c.a.Name, c.b.Name = "A1", "a1"
			for _, desired := range [][]road{{c.a, c.b}, {c.b, c.a}} {
				deltas, err := reconcile.Diff(desired, nil, options)
				if c.fault == "" {
					require.NoError(t, err)
					assert.Len(t, deltas, 1)
					continue
				}
				require.ErrorContains(t, err, c.fault)
				assert.NotContains(t, err.Error(), "hunter")
			}
		})
	}
}

func TestTwoAbsentObjectsWithOneKeyAndTwoIDsConflict(t *testing.T) {
	err := reconcile.Validate(newDevice().as("blue", 0).Target, objects{
		reconcile.Absent(disk{Name: "d", UUID: "uuid-1"}), reconcile.Absent(disk{Name: "d", UUID: "uuid-2"}),
	})
	assert.ErrorContains(t, err, "uuid: declared twice, differently: uuid-1 and uuid-2")
}
