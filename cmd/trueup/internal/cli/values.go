package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

// warnOfValues warns of each value that plan would set and that is not among its
// field's known ones. It may be newer than we are, so it is no error; but a typo
// in an immutable field costs a replace before the device refuses it.
func (a *app) warnOfValues(target reconcile.Target, plan *reconcile.Plan) {
	changes := plan.Changes()
	if len(changes) == 0 {
		return
	}
	type kindAndField struct{ kind, field string }
	known := map[kindAndField][]string{}
	var index func(kind string, fields []reconcile.Field)
	index = func(kind string, fields []reconcile.Field) {
		for _, f := range fields {
			if len(f.Values) > 0 && fieldform.Of(f.Type) == fieldform.Text {
				known[kindAndField{kind, f.Path}] = f.Values
			}
			index(kind, f.Fields)
		}
	}
	changed := map[string]bool{}
	for _, change := range changes {
		changed[change.ID.Kind] = true
	}
	for _, kind := range target.Driver().Kinds() {
		if changed[kind.Name()] {
			index(kind.Name(), kind.Fields())
		}
	}
	for _, change := range changes {
		for _, difference := range change.Differences {
			values, value := known[kindAndField{change.ID.Kind, difference.Field}], strings.Trim(difference.New, `"`)
			if values != nil && value != "" && !slices.Contains(values, value) {
				a.stderr.printNotice(fmt.Sprintf("warning: %s: %s: %v", change.ID, difference.Path, suggest.Unknown("value", value, values)))
			}
		}
	}
}
