package bigip

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// SNATPool is a set of addresses that a virtual uses as the source of its
// connections to the members. The device makes and removes their translations.
type SNATPool struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty"`
	// Members are IP addresses, or the paths of translations that have other names.
	Members []string `json:"members,omitempty" trueup:"required"`
}

// ObjectID gives the kind and the full path.
func (p SNATPool) ObjectID() reconcile.ID {
	return objectID(kindSNATPool, p.Partition, p.SubPath, p.Name)
}

func (d *device) snatPoolKind() reconcile.Kind {
	r := newResource[SNATPool](d, "ltm/snatpool", "")
	r.read = func(ctx context.Context, from reader, _ props, found *reconcile.Found[SNATPool]) error {
		domain, err := from.defaultDomain(ctx, found.Object.Partition)
		found.Object = found.Object.withAddresses(func(a address) address { return a.asRead(domain) })
		return err
	}
	return r.kind(reconcile.KindSpec[SNATPool]{
		Update: func(ctx context.Context, request reconcile.UpdateRequest[SNATPool]) error {
			// Aligned addresses may be bare, and the default route domain may have changed since.
			request.Desired.Members = request.Declared.Members
			return r.update(ctx, request)
		},
		Canonical: func(p SNATPool) SNATPool { return p.withAddresses(func(a address) address { return a }) },
		Validate:  SNATPool.validate,
		Resolve: func(ctx context.Context, request reconcile.ResolveRequest[SNATPool]) (SNATPool, error) {
			domain, err := d.reader(request.Reading).plannedDomain(ctx, request.Object.Partition)
			return request.Object.withAddresses(func(a address) address { return a.asDeclared(domain) }), err
		},
		Align: func(p reconcile.Pair[SNATPool]) SNATPool {
			actual := map[string]string{}
			for _, member := range p.Old.Members {
				actual[uniqueAddress(member)] = member
			}
			for i, member := range p.New.Members {
				p.New.Members[i] = cmp.Or(actual[uniqueAddress(member)], member)
			}
			return p.New
		},
	})
}

// withAddresses edits, in place, the members that are addresses or named after one.
func (p SNATPool) withAddresses(edit func(address) address) SNATPool {
	for i, member := range p.Members {
		if a, ok := parseAddress(baseName(member)); ok {
			p.Members[i] = edit(a).String()
		}
	}
	return p
}

func (p SNATPool) validate() error {
	var errs []error
	for _, member := range p.Members {
		if strings.HasPrefix(member, "/") {
			errs = append(errs, checkReference("members", p.ObjectID().Key, member))
		} else if _, ok := parseAddress(member); !ok {
			errs = append(errs, reconcile.Invalid("members", "%q is neither an IP address nor the full path of a translation", member))
		}
	}
	return errors.Join(errs...)
}
