package projecttest

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/internal/apilisting"
)

var vendors = []string{"netscaler", "bigip", "gce", "gridscale"}

// allowedImports is drawn in docs/architecture.md. The first row whose pattern
// matches a package applies to it. V stands for one vendor throughout a row.
var allowedImports = []struct{ pattern, imports string }{
	{"reconcile/internal/ident", ""},
	{"reconcile/internal/permit", ""},
	{"reconcile/internal/lists", ""},
	{"reconcile/internal/graph", ""},
	{"reconcile/internal/fault", "reconcile/internal/ident"},
	{"reconcile/internal/mark", "reconcile/internal/ident"},
	{"reconcile/internal/schema", stages()},
	{"reconcile/internal/kind", stages("schema", "mark")},
	{"reconcile/internal/desired", stages("schema", "mark", "kind")},
	{"reconcile/internal/actual", stages("schema", "mark", "kind", "desired")},
	{"reconcile/internal/plan", stages("schema", "mark", "kind", "desired", "actual", "graph")},
	{"reconcile/internal/write", stages("schema", "mark", "kind", "desired", "actual")},
	{"reconcile/internal/lease", stages()},
	{"reconcile/internal/watch", stages("kind")},
	{"reconcile/internal/apply", stages("schema", "mark", "kind", "desired", "actual", "graph", "plan", "write", "watch")},
	{"reconcile", "reconcile/internal/* internal/redact"},
	{"reconcile/reconciletest", "reconcile"},

	{"transport", ""},
	{"simulator", ""},
	{"internal/rest", "reconcile transport internal/redact internal/pemutil"},
	{"restclient", "reconcile transport internal/rest"},
	{"internal/cost", "reconcile */*test netscaler bigip gce gridscale"},
	{"internal/*", "reconcile transport simulator internal/field* internal/pemutil internal/vendorkit"},

	{"V/internal/api", vendorBase},
	{"V/internal/*", vendorBase + " V/internal/*"},
	{"V", vendorBase + " V/internal/* internal/vendorconfig internal/suggest"},
	{"V/Vtest", "V simulator transport internal/testcert V/Vtest/* V/Vtest/internal/*"},
	{"V/Vtest/internal/*", ""},
	{"V/all", "V V/*"},
	{"V/*", vendorBase + " V V/internal/*"},

	{"manifest", "reconcile internal/fieldform internal/suggest"},
	{"tfstate", "reconcile manifest"},
	{"devicelock", "reconcile"},
	{"estate", "reconcile manifest devicelock transport internal/suggest"},
	{"estate/all", "estate reconcile */all netscaler bigip gce gridscale"},
	{"hardware", ""},
	{"examples/*", "* */* internal/testcert"},
	{"cmd/trueup", "cmd/trueup/internal/*"},
	{"cmd/trueup/internal/*", "* */all */*test internal/field* internal/pemutil internal/suggest cmd/trueup/internal/*"},
}

const vendorBase = "reconcile transport internal/rest internal/codec internal/pemutil internal/vendorkit"

func stages(names ...string) string {
	return "reconcile/internal/" + strings.Join(append(names, "ident", "permit", "lists", "fault"), " reconcile/internal/")
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	listing := apilisting.Go(t, root, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(listing) {
		var names []string
		for _, name := range strings.Fields(line) {
			if short, ours := strings.CutPrefix(name, module+"/"); ours {
				names = append(names, short)
			}
		}
		vendor, _, _ := strings.Cut(names[0], "/")
		if !slices.Contains(vendors, vendor) {
			vendor = "V"
		}
		row := slices.IndexFunc(allowedImports, func(row struct{ pattern, imports string }) bool {
			return matches(strings.ReplaceAll(row.pattern, "V", vendor), names[0])
		})
		if !assert.GreaterOrEqual(t, row, 0, "%s is in no row of the table", names[0]) {
			continue
		}
		allowed := append(strings.Fields(strings.ReplaceAll(allowedImports[row].imports, "V", vendor)), "internal/printable", "internal/panics")
		for _, imported := range names[1:] {
			assert.True(t, slices.ContainsFunc(allowed, func(pattern string) bool { return matches(pattern, imported) }), "%s may not import %s", names[0], imported)
		}
	}
}
