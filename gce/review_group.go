package gce

import (
	"context"

	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// checkGroupNetworks blocks a plan that would put a member in another network than
// its group, whose own is fixed even where it was left out. Google would refuse the
// member only after its replace has taken the group's users down.
func checkGroupNetworks(ctx context.Context, reader resource.Reader, request reconcile.ReviewRequest) ([]reconcile.Blocker, error) {
	vms := written[Instance](request)
	if len(vms) == 0 {
		return nil, nil
	}
	networkOf, rebuilt := map[Ref]Ref{}, map[reconcile.ID]bool{}
	for _, c := range request.Changes {
		rebuilt[c.ID] = c.Action == reconcile.Create || c.Action == reconcile.Replace
	}
	var groups []InstanceGroup
	for _, object := range request.Desired {
		switch o := object.(type) {
		case Subnetwork:
			networkOf[RefTo(o)] = o.Network
		case InstanceGroup:
			if o.Network == "" && !rebuilt[o.ObjectID()] {
				groups = append(groups, o)
			}
		}
	}
	for _, vm := range vms {
		if nic := vm.NetworkInterfaces[0]; nic.Network != "" {
			networkOf[RefTo(vm)] = nic.Network
		} else {
			networkOf[RefTo(vm)] = networkOf[nic.Subnetwork]
		}
	}
	return resource.EachOf(ctx, groups, func(ctx context.Context, g InstanceGroup) (_ []reconcile.Blocker, err error) {
		var reply doc
		for _, member := range g.Instances {
			if networkOf[member] == "" {
				continue
			}
			if reply == nil {
				if reply, err = reader.Get(ctx, resource.LinkTo(g)); err != nil {
					return nil, err
				}
			}
			if fixed := Ref(reader.Key(codec.TextAt(reply, "network"))); fixed != "" && fixed != networkOf[member] {
				return []reconcile.Blocker{resource.Block(g.ObjectID(), "it is in %s for good, and its member %s is to be in %s; give the group that network, which replaces it",
					fixed, member, networkOf[member])}, nil
			}
		}
		return nil, nil
	})
}
