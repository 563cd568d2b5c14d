package gridscale

import (
	"context"
	"fmt"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// review finds what takes more than one object to see.
func (c *cloud) review(ctx context.Context, request reconcile.ReviewRequest) (reconcile.Review, error) {
	notes, err := c.statusNotes(ctx, request)
	return reconcile.Review{Notes: notes, Blockers: mismatches(request.Desired)}, err
}

// mismatches lists the declared objects that gridscale would refuse to put
// together, which for a server would come to light only once it is stopped.
func mismatches(desired []reconcile.Object) (blockers []reconcile.Blocker) {
	families, local := map[string]int{}, map[string]bool{}
	for _, object := range desired {
		switch o := object.(type) {
		case IP:
			families[o.ObjectID().Key] = o.Family
		case Storage:
			local[o.ObjectID().Key] = o.StorageVariant == VariantLocal
		}
	}
	for _, object := range desired {
		block := func(wrong bool, reason string) {
			if wrong {
				blockers = append(blockers, reconcile.Blocker{ID: object.ObjectID(), Reason: reason})
			}
		}
		switch o := object.(type) {
		case Server:
			for _, family := range []int{4, 6} {
				block(count(o.PublicIPs, func(ip ServerIP) bool { return families[ip.Name] == family }) > 1, fmt.Sprintf("a server takes one IPv%d address", family))
			}
			block(count(o.Storages, func(s ServerStorage) bool { return local[s.Name] }) > 1, "a server takes one local storage")
		case LoadBalancer:
			block(families[o.ListenIPv4] == 6, "listen_ipv4_uuid is an IPv6 address")
			block(families[o.ListenIPv6] == 4, "listen_ipv6_uuid is an IPv4 address")
		}
	}
	return blockers
}

// statusNotes points out listed objects that are neither ready nor getting ready,
// such as one whose creation failed after its run was cut off.
func (c *cloud) statusNotes(ctx context.Context, request reconcile.ReviewRequest) (notes []reconcile.Note, err error) {
	byName := map[string]map[string]reconcile.ID{}
	for _, object := range request.Desired {
		id := object.ObjectID()
		if byName[id.Kind] == nil {
			byName[id.Kind] = map[string]reconcile.ID{}
		}
		byName[id.Kind][resource.Name(object)] = id
	}
	for _, kind := range []string{kindStorage, kindNetwork, kindIP, kindServer, kindLoadBalancer} {
		if byName[kind] == nil {
			continue
		}
		objects, err := c.List(ctx, request.Reading, kind)
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			id, listed := byName[kind][codec.TextAt(object, "name")]
			if status := codec.TextAt(object, "status"); listed && resource.Health(status) == reconcile.HealthDown {
				notes = append(notes, reconcile.Note{ID: id, Text: fmt.Sprintf("gridscale reports the status %q for %q", status, api.UUID(object))})
			}
		}
	}
	return notes, nil
}
