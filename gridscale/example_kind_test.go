package gridscale_test

import (
	"cmp"
	"fmt"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/reconcile"
)

type Application struct {
	Name  string `json:"name,omitempty" trueup:"required"`
	Key   string `json:"key,omitempty" trueup:"key"`
	UUID  string `json:"object_uuid,omitempty" trueup:"id"`
	Cores int    `json:"cores,omitempty" wire:"name=setup_cores"`
}

func (a Application) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "application", Key: cmp.Or(a.Key, a.Name)}
}

func ExampleKind() {
	config := gridscale.ConfigFromEnv()
	config.Kinds = []gridscale.Kind{{Object: Application{}, Path: "/objects/marketplace/applications"}}

	fmt.Println(reconcile.Compare(gridscale.SchemaWith(config.Kinds...), Application{Name: "wiki", Cores: 1}, Application{Name: "wiki", Cores: 2}))
	// Output: [~ cores: 1 -> 2] <nil>
}
