// Package policy has the NetScaler kinds for pattern sets, string maps, named expressions and the like.
// Give [Kinds] to netscaler.Config.
package policy

import (
	"regexp"
	"strings"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// identifier is a name that can stand in an expression.
var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		switch kind.Object.(type) {
		case PatSet, DataSet, StringMap, Expression, HTTPCallout:
			kinds[i].Validate = resource.Checking(checkNamed)
			kinds[i].UniqueKeys = func(o reconcile.Object) []string {
				return []string{resource.SharedName("expression", o.ObjectID().Key)}
			}
		}
	}
	return kinds
}

func checkNamed(object reconcile.Object, f *resource.Faults) {
	name := object.ObjectID().Key
	f.When(!identifier.MatchString(name), "name", "%q cannot stand in an expression: use letters, digits and _", name)
	switch object := object.(type) {
	case StringMap:
		start := strings.ToLower(name[:min(len(name), 2)])
		f.When(start == "re" || start == "xp", "name", "cannot start with %q, as a regular or XPath expression does", start)
	case PatSet:
		holders := map[int]string{}
		for _, p := range object.Patterns {
			if p.Index != nil {
				holder, taken := holders[*p.Index]
				f.When(taken, "patterns.index", "%d is given to both %q and %q", *p.Index, holder, p.String)
				holders[*p.Index] = p.String
			}
		}
	}
}
