package routing

import (
	"context"
	"slices"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

func routerKind() gce.Kind {
	k := Router{}.kind()
	k.Object = resource.Rules[Router]{
		Canonical: canonicalRouter,
		Validate:  validateRouter,
		// The text is that of a VM's key, so an address passes between the two in order.
		UniqueKeys: func(r Router) (keys []string) {
			for _, gateway := range r.Nats {
				for _, address := range slices.Concat(gateway.NatIPs, gateway.DrainNatIPs) {
					keys = append(keys, "the IP of "+string(address))
				}
			}
			return keys
		},
		Update: updateRouter,
	}.Object()
	return k
}

// canonicalRouter spells out how a public gateway gets its IPs, which follows from NatIPs.
func canonicalRouter(r Router) Router {
	for i, gateway := range r.Nats {
		switch {
		case gateway.Type == "PRIVATE", gateway.NatIPAllocateOption != "":
		case len(gateway.NatIPs) > 0:
			r.Nats[i].NatIPAllocateOption = "MANUAL_ONLY"
		default:
			r.Nats[i].NatIPAllocateOption = "AUTO_ONLY"
		}
	}
	return r
}

func validateRouter(r Router) error {
	var f resource.Faults
	f.When(r.Network == "" && r.NccGateway == "", "network", "is required")
	for _, gateway := range r.Nats {
		f.CheckNames("nats.name", gateway.Name)
		f.When((gateway.NatIPAllocateOption == "MANUAL_ONLY") != (len(gateway.NatIPs) > 0), "nats.natIps", "go with MANUAL_ONLY, which needs at least one")
		f.When((gateway.SourceSubnetworkIPRangesToNat == "LIST_OF_SUBNETWORKS") != (len(gateway.Subnetworks) > 0),
			"nats.subnetworks", "go with LIST_OF_SUBNETWORKS, which needs at least one")
	}
	return f.Err()
}

// updateRouter first takes out the elements in which a fixed field changes.
func updateRouter(ctx context.Context, c *resource.Change, current, desired Router) error {
	early := api.Doc{}
	takeOut(early, c.Reply, "nats", reconcile.DiffList(current.Nats, desired.Nats), func(n RouterNat) string { return n.Name })
	takeOut(early, c.Reply, "bgpPeers", reconcile.DiffList(current.BGPPeers, desired.BGPPeers), func(p RouterBGPPeer) string { return p.Name })
	takeOut(early, c.Reply, "interfaces", reconcile.DiffList(current.Interfaces, desired.Interfaces), func(i RouterInterface) string { return i.Name })
	if err := c.Patch(ctx, early); err != nil {
		return err
	}
	return c.Patch(ctx, c.Edits())
}

func takeOut[E any](patch, reply api.Doc, field string, changes reconcile.ListChanges[E], name func(E) string) {
	if len(changes.Rebound) > 0 {
		patch[field] = slices.DeleteFunc(codec.ObjectsAt(reply, field), func(element api.Doc) bool {
			return slices.ContainsFunc(changes.Rebound, func(p reconcile.Pair[E]) bool { return name(p.Old) == element["name"] })
		})
	}
}
