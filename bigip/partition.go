package bigip

import (
	"context"
	"errors"
	"reflect"

	"github.com/trueup/trueup/reconcile"
)

const partitions = "auth/partition"

// Partition is an administrative partition. Its key is its bare name.
type Partition struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty"`
	// DefaultRouteDomain is where the partition's addresses lie unless they have a
	// %N suffix. The route domain must exist.
	DefaultRouteDomain *int `json:"defaultRouteDomain,omitempty"`
}

// ObjectID gives the kind and the name.
func (p Partition) ObjectID() reconcile.ID { return reconcile.ID{Kind: kindPartition, Key: p.Name} }

func (d *device) partitionKind() reconcile.Kind {
	r := newResource[Partition](d, partitions, "")
	r.read = func(_ context.Context, _ reader, _ props, found *reconcile.Found[Partition]) error {
		found.BuiltIn = found.Object.Name == commonPartition
		return nil
	}
	return r.kind(reconcile.KindSpec[Partition]{
		// Partitions are resolved first, so a declared default is the one that addresses get.
		Resolve: func(_ context.Context, request reconcile.ResolveRequest[Partition]) (p Partition, err error) {
			if p = request.Object; p.DefaultRouteDomain != nil {
				_, err = reconcile.Once(request.Reading, plannedDomainKey+p.Name, func() (int, error) { return *p.DefaultRouteDomain, nil })
			}
			return p, err
		},
	})
}

const plannedDomainKey = "planned route domain of "

// plannedDomain is a partition's default route domain as the run will leave it.
func (r reader) plannedDomain(ctx context.Context, partition string) (int, error) {
	return reconcile.Once(r.reading, plannedDomainKey+partition, func() (int, error) { return r.defaultDomain(ctx, partition) })
}

// defaultDomain is a partition's default route domain, or 0 if there is no such partition.
func (r reader) defaultDomain(ctx context.Context, partition string) (int, error) {
	domains, err := reconcile.Once(r.reading, "default route domains", func() (map[string]int, error) {
		items, err := r.list(ctx, partitions, "")
		domains, fields := map[string]int{}, codecFor[Partition]()
		for _, raw := range items {
			var p Partition
			err = errors.Join(err, fields.decode(raw, reflect.ValueOf(&p).Elem()))
			domains[p.Name] = valueOr(p.DefaultRouteDomain)
		}
		return domains, err
	})
	return domains[partition], err
}
