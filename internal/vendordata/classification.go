package vendordata

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/reconcile"
)

// classification gives the vendor's class by its kind and its dotted field.
type classification map[string]map[string]string

func readClassification(t testing.TB, vendor string) (c classification) {
	t.Helper()
	if err := json.Unmarshal(read(t, "vendors", vendor+"-fields.json"), &c); err != nil {
		t.Fatalf("%s-fields.json: %v", vendor, err)
	}
	return c
}

// verdict is what the vendor says of one field.
type verdict struct {
	class, source string
	// inherited is true if the vendor classifies only what holds the field.
	inherited bool
}

// container is the class of a block or table of which only the fields are
// classified.
const container = "container"

func (c classification) find(kind, path string) (verdict, bool) {
	table := c[kind]
	for at := path; at != ""; at = parentOf(at) {
		class, classified := table[at]
		detailed := slices.ContainsFunc(slices.Collect(maps.Keys(table)), func(other string) bool { return strings.HasPrefix(other, at+".") })
		switch {
		case classified && (at == path || !detailed):
			return verdict{class, kind + ":" + at, at != path}, true
		case detailed:
			return verdict{class: container, source: kind + ":" + at}, at == path
		}
	}
	return verdict{class: container, source: kind + ":"}, path == "" && table != nil
}

func parentOf(path string) string { return path[:max(strings.LastIndex(path, "."), 0)] }

// allows reports whether our class for e is one that the verdict leaves room for.
func (v verdict) allows(e fielddoc.Entry) bool {
	inPlace := e.Class == reconcile.Mutable || e.Class == reconcile.Conditional
	switch v.class {
	case "update", "action":
		// Elements come and go in place, so they may have keys and fixed fields.
		return inPlace || e.InList() && (e.Class == reconcile.Key || e.Class == reconcile.Immutable && v.inherited)
	case "immutable":
		return e.Class == reconcile.Immutable || e.Class == reconcile.Key
	case "writeonly":
		return e.Class == reconcile.WriteOnly || e.Class == reconcile.CreateOnly
	case "readonly":
		// An assigned id or a scope is part of the key, and is never in a body.
		return e.Class == reconcile.ReadOnly || e.Class == reconcile.Key && len(e.Parents) == 0 || e.Kind.ReadOnly()
	case container:
		return inPlace || len(e.Fields) > 0 && !strings.HasSuffix(v.source, ":")
	}
	return false
}
