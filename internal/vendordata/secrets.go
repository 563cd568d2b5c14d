package vendordata

import (
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// AreaSecrets lists, in order, the names under which the secret fields of a vendor's areas
// travel. tag is the key of its struct tag, and a field with one of the words travels apart.
func AreaSecrets(driver *reconcile.Driver, tag string, apart ...string) []string {
	names := map[string]bool{}
	var collect func([]reconcile.Field)
	collect = func(fields []reconcile.Field) {
		for _, f := range fields {
			collect(f.Fields)
			name, travels := f.Name, true
			for word := range strings.SplitSeq(f.Tag.Get(tag), ",") {
				if other, renamed := strings.CutPrefix(word, "name="); renamed {
					name = other
				}
				travels = travels && word != "-" && !slices.Contains(apart, word)
			}
			if f.Secret && travels {
				names[name] = true
			}
		}
	}
	for _, kind := range driver.Kinds() {
		if vendorkit.InArea(driver.Name(), kind.Type()) {
			collect(kind.Fields())
		}
	}
	return slices.Sorted(maps.Keys(names))
}
