// Package rewrite has the NetScaler kinds for rewrite actions, policies and labels.
// Give [Kinds] to netscaler.Config.
package rewrite

import (
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		switch kind.Object.(type) {
		case Action:
			kinds[i].Validate = resource.Checking(checkAction)
		case Policy:
			kinds[i].Validate = resource.Checking(checkPolicy)
		}
	}
	return kinds
}

func checkAction(a Action, f *resource.Faults) {
	t := string(a.Type)
	if !slices.Contains(a.Type.Values(), t) {
		return
	}
	// A whole response is given as the target.
	addsText := strings.HasPrefix(t, "insert") || strings.HasPrefix(t, "replace") && !strings.HasSuffix(t, "_res")
	f.When(addsText && codec.ValueOf(a.StringBuilderExpr) == "", "stringbuilderexpr", "is required for type %s", t)
	everywhere := strings.HasSuffix(t, "_all")
	f.When(everywhere && a.Search == "" && !strings.HasPrefix(t, "clientless"), "search", "is required for type %s", t)
	f.When(!everywhere && a.Search+codec.ValueOf(a.RefineSearch) != "", "search", "does not apply to type %s", t)
}

func checkPolicy(p Policy, f *resource.Faults) {
	action := strings.ToUpper(codec.ValueOf(p.UndefAction))
	f.When(!slices.Contains([]string{"", "NOREWRITE", "RESET", "DROP"}, action), "undefaction", "must be NOREWRITE, RESET or DROP")
}
