package vendordata

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/reconcile"
)

type pool struct {
	Name    string `json:"name" trueup:"key"`
	Enabled *bool  `json:"enabled"`
	Drain   int    `json:"drain" trueup:"writeonly"`
	Logging struct {
		Rate int `json:"rate"`
	} `json:"logging"`
	DNS struct {
		Host string `json:"host" trueup:"immutable"`
	} `json:"dns"`
	Members []struct {
		Node   string `json:"node" trueup:"key"`
		Weight int    `json:"weight"`
	} `json:"members"`
}

func (p pool) ObjectID() reconcile.ID { return reconcile.ID{Kind: "pool", Key: p.Name} }

func acme() *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{Name: "acme", Kinds: []reconcile.Kind{reconcile.NewKind(reconcile.KindSpec[pool]{
		List:   func(context.Context, reconcile.ListRequest) ([]reconcile.Found[pool], error) { return nil, nil },
		Create: func(context.Context, reconcile.CreateRequest[pool]) error { return nil },
		Delete: func(context.Context, reconcile.DeleteRequest[pool]) error { return nil },
	})}})
}

func acmeMapping() Mapping {
	return Mapping{
		Kinds:      map[string][]string{"pool": {"globalPool", "regionPool"}},
		Paths:      map[string]string{"*.enabled": "state", "pool.members": "member:", "pool.members.node": "member:name"},
		Exceptions: map[string]Exception{"pool.drain": {reconcile.WriteOnly, "an argument of the call that disables"}},
	}
}

func installData(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv(variable, dir)
	for name, text := range map[string]string{
		"recordings/acme/old/pool.json": "{}",
		"vendors/acme-fields.json": `{
			"globalPool": {"name": "immutable", "state": "action", "drain": "action", "logging": "update"},
			"regionPool": {"name": "immutable", "state": "update", "dns.host": "immutable"},
			"member": {"name": "immutable", "weight": "update"}}`,
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
}

func TestRecording(t *testing.T) {
	installData(t)
	assert.Equal(t, "{}", string(Recording(t, "acme", "old/pool.json")))

	t.Setenv(variable, "")
	t.Run("skips without the variable", func(t *testing.T) {
		Recording(t, "acme", "old/pool.json")
		t.Error("not skipped")
	})
}

func TestClasses(t *testing.T) {
	installData(t)
	CheckClasses(t, acme(), acmeMapping())

	for says, spoil := range map[string]func(Mapping, classification){
		"the vendor's regionPool:state is immutable":    func(_ Mapping, c classification) { c["regionPool"]["state"] = "immutable" },
		"pool.logging.rate is mutable, but":             func(_ Mapping, c classification) { c["globalPool"]["logging"] = "readonly" },
		`does not classify "logging.rate"`:              func(_ Mapping, c classification) { c["globalPool"]["logging.level"] = "update" },
		`does not classify "weight" of member`:          func(_ Mapping, c classification) { delete(c["member"], "weight") },
		`entry "pool.drain" is not needed`:              func(_ Mapping, c classification) { c["globalPool"]["drain"] = "writeonly" },
		`the vendor has no kind "regionPool"`:           func(_ Mapping, c classification) { delete(c, "regionPool") },
		`entry "pool.typo" is not needed`:               func(m Mapping, _ classification) { m.Paths["pool.typo"] = "state" },
		"pool.drain is write-only, but":                 func(m Mapping, _ classification) { clear(m.Exceptions) },
		"needs a reason":                                func(m Mapping, _ classification) { m.Exceptions["pool.drain"] = Exception{Class: reconcile.WriteOnly} },
		`the exception "pool.drain" is for create-only`: func(m Mapping, _ classification) { m.Exceptions["pool.drain"] = Exception{reconcile.CreateOnly, "x"} },
	} {
		mapping, vendor := acmeMapping(), readClassification(t, "acme")
		spoil(mapping, vendor)
		assert.ErrorContains(t, mapping.check(vendor, fielddoc.Entries(acme())), says)
	}
}

// gadget has two classes right, and two wrong.
type gadget struct {
	Name   string `json:"name" trueup:"key"`
	Colour string `json:"colour"`
	Serial string `json:"serial" trueup:"immutable"`
	Label  string `json:"label" trueup:"immutable"`
	Model  string `json:"model"`
}

func (g gadget) ObjectID() reconcile.ID { return reconcile.ID{Kind: "gadget", Key: g.Name} }

// startGadgets plays a device with room for one, whose serial and model are fixed.
func startGadgets(*testing.T) Simulated {
	var held []reconcile.Found[gadget]
	edit := func(to gadget) error {
		if was := held[0].Object; was.Serial != to.Serial || was.Model != to.Model {
			return errors.New("refused")
		}
		held[0].Object = to
		return nil
	}
	kind := reconcile.NewKind(reconcile.KindSpec[gadget]{
		List: func(context.Context, reconcile.ListRequest) ([]reconcile.Found[gadget], error) {
			return slices.Clone(held), nil
		},
		Create: func(_ context.Context, r reconcile.CreateRequest[gadget]) error {
			held = []reconcile.Found[gadget]{{Object: r.Object, Mark: r.Mark}}
			return nil
		},
		Update: func(_ context.Context, r reconcile.UpdateRequest[gadget]) error { return edit(r.Desired) },
		Delete: func(context.Context, reconcile.DeleteRequest[gadget]) error { return errors.New("not needed") },
	})
	return Simulated{
		Target: reconcile.NewDriver(reconcile.DriverSpec{Name: "acme", Kinds: []reconcile.Kind{kind}}),
		Snapshot: func() map[string]string {
			text, _ := json.Marshal(held[0].Object)
			return map[string]string{"gadget": string(text)}
		},
		Edit: func(_ reconcile.ID, fields map[string]any) {
			to := held[0].Object
			text, _ := json.Marshal(fields)
			_ = errors.Join(json.Unmarshal(text, &to), edit(to))
		},
	}
}

func TestFlipsAreFoundInBothDirections(t *testing.T) {
	t.Setenv("TRUEUP_LONG", "1")
	flips, wrong := findFlips(t, startGadgets, [][]reconcile.Object{{gadget{Name: "g"}}})
	assert.Equal(t, Flips{Fixed: 1, InPlace: 1}, flips)
	require.Len(t, wrong, 2)
	assert.ErrorContains(t, wrong[0], "gadget.label is immutable, but the simulator takes")
	assert.ErrorContains(t, wrong[1], "gadget.model is mutable, but the update fails")
}
