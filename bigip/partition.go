package bigip

import (
	"context"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Partition is an administrative partition. Its key is its bare name.
type Partition struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty" default:""`
	// DefaultRouteDomain is where the partition's addresses lie unless they have a
	// %N suffix. The route domain must exist.
	DefaultRouteDomain *int `json:"defaultRouteDomain,omitempty" f5:"domain"`
}

// ObjectID gives the kind and the name.
func (p Partition) ObjectID() reconcile.ID { return reconcile.ID{Kind: "partition", Key: p.Name} }

func partitionResource() *resource.Resource {
	return &resource.Resource{
		Object: Partition{}, Collection: resource.Partitions,
		Read: func(_ context.Context, _ api.Reader, raw api.Props, found *resource.Found) error {
			found.BuiltIn = raw.Text("name") == api.CommonPartition
			return nil
		},
		Spec: resource.Spec{Resolve: func(_ context.Context, request reconcile.ResolveRequest[resource.Object]) (resource.Object, error) {
			if p := request.Object.(Partition); p.DefaultRouteDomain != nil {
				resource.PlanDomain(request.Reading, p.Name, *p.DefaultRouteDomain)
			}
			return request.Object, nil
		}},
	}
}
