package bigip

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// SNATPool is a set of addresses that a virtual uses as the source of its
// connections to the members. The device makes and removes their translations.
type SNATPool struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty" default:""`
	// Members are IP addresses, or the paths of translations that have other names.
	Members []string `json:"members,omitempty" trueup:"required" f5:"domain"`
}

// ObjectID gives the kind and the full path.
func (p SNATPool) ObjectID() reconcile.ID {
	return ObjectID(kindSNATPool, p.Partition, p.SubPath, p.Name)
}

func snatPoolResource(s *resource.Store) *resource.Resource {
	r := &resource.Resource{Object: SNATPool{}, Collection: "ltm/snatpool"}
	r.Read = func(ctx context.Context, from api.Reader, raw api.Props, found *resource.Found) error {
		domain, err := resource.DefaultDomain(ctx, from, raw.Text("partition"))
		found.Object = found.Object.(SNATPool).withAddresses(func(a address.Address) address.Address { return a.AsRead(domain) })
		return err
	}
	r.Spec = resource.Spec{
		Update: func(ctx context.Context, request resource.UpdateRequest) error {
			// Aligned addresses may be bare, and the default route domain may have changed since.
			p := request.Desired.(SNATPool)
			declared, _ := request.Declared.(SNATPool)
			p.Members = declared.Members
			request.Desired = p
			return r.Patch(ctx, request)
		},
		Resolve: func(ctx context.Context, request reconcile.ResolveRequest[resource.Object]) (resource.Object, error) {
			p := request.Object.(SNATPool)
			domain, err := resource.PlannedDomain(ctx, s.Reader(request.Reading), p.Partition)
			return p.withAddresses(func(a address.Address) address.Address { return a.AsDeclared(domain) }), err
		},
		Align: func(p reconcile.Pair[resource.Object]) resource.Object {
			actual, members := map[string]string{}, p.New.(SNATPool).Members
			for _, member := range p.Old.(SNATPool).Members {
				actual[address.Unique(member)] = member
			}
			for i, member := range members {
				members[i] = cmp.Or(actual[address.Unique(member)], member)
			}
			return p.New
		},
		Canonical: resource.Edit(func(p SNATPool) SNATPool {
			return p.withAddresses(func(a address.Address) address.Address { return a })
		}),
		Validate: resource.Ask(SNATPool.validate),
		MayUse:   []string{"snat-translation"},
		Uses: resource.Ask(func(p SNATPool) (ids []reconcile.ID) {
			for _, member := range p.Members {
				ids = append(ids, reconcile.ID{Kind: "snat-translation", Key: address.Unique(member)})
			}
			return ids
		}),
	}
	return r
}

// withAddresses edits, in place, the members that are addresses or named after one.
func (p SNATPool) withAddresses(edit func(address.Address) address.Address) SNATPool {
	for i, member := range p.Members {
		if a, ok := address.Parse(api.BaseName(member)); ok {
			p.Members[i] = edit(a).String()
		}
	}
	return p
}

func (p SNATPool) validate() error {
	var errs []error
	for _, member := range p.Members {
		if strings.HasPrefix(member, "/") {
			errs = append(errs, api.CheckReference("members", p.ObjectID().Key, member))
		} else if _, ok := address.Parse(member); !ok {
			errs = append(errs, reconcile.Invalid("members", "%q is neither an IP address nor the full path of a translation", member))
		}
	}
	return errors.Join(errs...)
}
