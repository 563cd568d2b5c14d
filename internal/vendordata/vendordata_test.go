package vendordata

import (
	"context"
	"os"
	"path/filepath"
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

func TestFlips(t *testing.T) {
	installData(t)
	golden := filepath.Join(t.TempDir(), "fields.golden")
	t.Setenv("TRUEUP_UPDATE_GOLDEN", "1")
	fielddoc.CheckGolden(t, acme(), golden)

	// The vendor says nothing of the block dns, and allows drain to be mutable.
	assert.Equal(t, Flips{ByVendor: 8, ByGolden: 2}, CheckFlips(t, acme(), acmeMapping(), golden))
	t.Setenv(variable, "")
	assert.Equal(t, Flips{ByGolden: 10}, CheckFlips(t, acme(), acmeMapping(), golden))
}
