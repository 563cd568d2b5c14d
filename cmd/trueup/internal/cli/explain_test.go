package cli

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/reconcile"
)

type route struct {
	Name string `json:"name" trueup:"key"`
}

func (r route) ObjectID() reconcile.ID { return reconcile.ID{Kind: "route", Key: r.Name} }

func TestExplainSaysHowAKindWasChecked(t *testing.T) {
	for checked, want := range map[string]string{"": "declared.\n\nFIELD", "Against a recording.": "declared.\nChecked: Against a recording.\n\nFIELD"} {
		kind := reconcile.NewKind(reconcile.KindSpec[route]{
			Checked: checked,
			List:    func(context.Context, reconcile.ListRequest) ([]reconcile.Found[route], error) { return nil, nil },
		})
		var text strings.Builder
		topic{name: "acme.route", kind: &kind}.explain(&text)
		assert.Contains(t, text.String(), want)
	}
}
