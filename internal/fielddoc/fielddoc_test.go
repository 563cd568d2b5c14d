package fielddoc

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// pool is one kind in several releases, which differ in the type of Extra.
type pool[T any] struct {
	Name  string `json:"name" trueup:"key"`
	Extra T      `json:"extra"`
}

func (p pool[T]) ObjectID() reconcile.ID { return reconcile.ID{Kind: "pool", Key: p.Name} }

func driverOf[T reconcile.Object]() *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{Name: "acme", Kinds: []reconcile.Kind{reconcile.NewKind(reconcile.KindSpec[T]{
		List:    func(context.Context, reconcile.ListRequest) ([]reconcile.Found[T], error) { return nil, nil },
		Create:  func(context.Context, reconcile.CreateRequest[T]) error { return nil },
		Checked: "Against a recording",
		Delete:  func(context.Context, reconcile.DeleteRequest[T]) error { return nil },
	})}})
}

type released struct {
	Size int `json:"size"`
}

func TestGoldenListing(t *testing.T) {
	type flippedClass struct {
		Size int `json:"size" trueup:"immutable"`
	}
	type newList struct {
		released
		Tags []string `json:"tags"`
	}
	type newReference struct {
		released
		Backup string `json:"backup" trueup:"ref=pool"`
	}
	type newOptionalList struct {
		released
		Rules []newList `json:"rules" trueup:"optional"`
	}
	for name, c := range map[string]struct {
		driver *reconcile.Driver
		says   string
		strips bool
	}{
		"a class changes":  {driverOf[pool[flippedClass]](), "now: pool.extra.size immutable", false},
		"a field goes":     {driverOf[pool[int]](), "gone: pool.extra.size mutable", false},
		"an optional list": {driverOf[pool[newOptionalList]](), "new: pool.extra.rules mutable optional", false},
		"a list":           {driverOf[pool[newList]](), "new: pool.extra.tags mutable contents", true},
		"a reference":      {driverOf[pool[newReference]](), "new: pool.extra.backup mutable contents ref=pool", true},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "testdata", "fields.golden")
			require.ErrorContains(t, checkGolden(c.driver, path, ""), "=1 writes the listing")
			require.NoError(t, checkGolden(driverOf[pool[released]](), path, "1"))
			require.ErrorContains(t, checkGolden(c.driver, path, ""), c.says)
			require.ErrorContains(t, checkGolden(c.driver, path, "0"), "want 1 or unreleased")

			if err := checkGolden(c.driver, path, "1"); c.strips {
				require.ErrorContains(t, err, "an upgrade would strip it")
				require.Error(t, checkGolden(c.driver, path, ""), "the refused update was written")
				require.NoError(t, checkGolden(c.driver, path, "unreleased"))
			} else {
				require.NoError(t, err)
			}
			assert.NoError(t, checkGolden(c.driver, path, ""))
		})
	}
}

type Mode string

func (Mode) Values() []string { return []string{"fast", "safe"} }

type Common struct {
	Timeout time.Duration `json:"timeout" default:"5s if mode=fast"`
}

type Route struct {
	Name string `json:"name" trueup:"key,required"`
	Common
	Mode Mode   `json:"mode" trueup:"immutable"`
	Hops []Hop  `json:"hops" trueup:"ordered"`
	Key  string `json:"key" trueup:"writeonly,secret"`
}

type Hop struct {
	Via string `json:"via" trueup:"ref=route"`
}

func (r Route) ObjectID() reconcile.ID { return reconcile.ID{Kind: "route", Key: r.Name} }

const routeSource = `package fielddoc

// Route leads
// somewhere.
type Route struct {
	Mode Mode // a|b, as in [Hop.Via]
}

type Common struct {
	// Timeout is <never> zero.
	Timeout int
}
`

func TestReference(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "route.go"), []byte(routeSource), 0o600))
	require.NoError(t, WriteReference(driverOf[Route](), dir, dir))
	index, err := os.ReadFile(filepath.Join(dir, "README.md"))
	require.NoError(t, err)
	assert.Contains(t, string(index), "| [`fielddoc`](fielddoc.md) | [route](fielddoc.md#route) |\n")
	page, err := os.ReadFile(filepath.Join(dir, "fielddoc.md"))
	require.NoError(t, err)
	for _, want := range []string{
		"## route\n\nRoute leads somewhere. Its Go type is `fielddoc.Route`. The object carries its ownership mark.\n",
		"\nChecked: Against a recording.\n",
		"| `name` | `Name` | `string` | key | required |  |  |\n",
		"| `timeout` | `Timeout` | `time.Duration` | mutable | unmanaged | `5s` if `mode` is `fast`; otherwise unknown | Timeout is \\<never> zero. |\n",
		"| `mode` | `Mode` | `Mode` | immutable | unmanaged | unknown | a\\|b, as in `Hop.Via`. Values: `fast`, `safe`. |\n",
		"| `hops` | `Hops` | `[]Hop` | mutable | none |  | Order matters. |\n",
		"| `hops.via` | `Via` | `string` | mutable | none |  | Refers to [route](#route). |\n",
		"| `key` | `Key` | `string` | write-only | not sent |  | Secret: in no plan, log or export. |\n",
	} {
		assert.Contains(t, string(page), want)
	}
}
