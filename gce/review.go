package gce

import (
	"cmp"
	"context"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// checkRemovals blocks the plans in which something that is wanted would go with a
// removed object.
func checkRemovals(ctx context.Context, reader resource.Reader, request reconcile.ReviewRequest) ([]reconcile.Blocker, error) {
	disks, declared := wantedDisks(request), map[reconcile.ID]bool{}
	for _, pool := range written[TargetPool](request) {
		declared[pool.ObjectID()] = pool.SecurityPolicy != nil
	}
	for _, service := range written[BackendService](request) {
		declared[service.ObjectID()] = service.EdgeSecurityPolicy != nil
	}
	return resource.EachOf(ctx, request.Changes, func(ctx context.Context, c reconcile.Change) ([]reconcile.Blocker, error) {
		if declared[c.ID] {
			return nil, nil
		}
		return checkRemoval(ctx, reader, c, disks)
	})
}

// written lists the desired objects of type T whose settings the plan writes.
func written[T reconcile.Object](request reconcile.ReviewRequest) (objects []T) {
	changed := map[reconcile.ID]bool{}
	for _, c := range request.Changes {
		changed[c.ID] = c.Action != reconcile.Adopt
	}
	for _, object := range request.Desired {
		if typed, ok := object.(T); ok && len(changed) > 0 && changed[object.ObjectID()] {
			objects = append(objects, typed)
		}
	}
	return objects
}

type diskUse struct {
	by reconcile.ID
	// remakes is true if the VM says how to make the disk.
	remakes bool
}

// wantedDisks are those that are declared, or that the VMs which a plan writes count on.
func wantedDisks(request reconcile.ReviewRequest) map[Ref]diskUse {
	disks := map[Ref]diskUse{}
	for _, object := range request.Desired {
		if id := object.ObjectID(); id.Kind == "disk" {
			disks[Ref(id.Key)] = diskUse{by: id}
		}
	}
	for _, vm := range written[Instance](request) {
		for _, d := range vm.Disks {
			if disks[d.disk(vm)].by.Kind != "disk" {
				disks[d.disk(vm)] = diskUse{vm.ObjectID(), d.Source == ""}
			}
		}
	}
	delete(disks, "")
	return disks
}

// policyFields are those, by kind, that a replace must not reset unasked.
var policyFields = map[string]string{targetPools.Kind: "securityPolicy", backendServices.Kind: "edgeSecurityPolicy"}

// checkRemoval looks at what would go with an object that c deletes or replaces.
func checkRemoval(ctx context.Context, reader resource.Reader, c reconcile.Change, disks map[Ref]diskUse) (blockers []reconcile.Blocker, err error) {
	policyField := policyFields[c.ID.Kind]
	takesDisks := c.ID.Kind == instances.Kind && len(disks) > 0 && (c.Action == reconcile.Delete || c.Action == reconcile.Replace)
	if !takesDisks && (c.Action != reconcile.Replace || policyField == "") {
		return nil, nil
	}
	removed := Ref(cmp.Or(c.Replaces, c.ID).Key).link()
	reply, err := reader.Get(ctx, removed)
	if api.IsNotFound(err) {
		return nil, nil
	}
	if policy := codec.TextAt(reply, policyField); policy != "" {
		blockers = append(blockers, resource.Block(c.ID, "the replace would drop its %s %q, which is not declared; declare it, or give \"\" to take it off", policyField, api.LastSegment(policy)))
	}
	for _, attached := range codec.ObjectsAt(reply, "disks") {
		disk := Ref(reader.Key(codec.TextAt(attached, "source")))
		use, wanted := disks[disk]
		if wanted && attached["autoDelete"] == true && (!use.remakes || use.by.Key != removed.Path()) {
			blockers = append(blockers, resource.Block(c.ID, "%s would be deleted with the VM %s, but %s needs it; turn its autoDelete off in an earlier run", disk, removed.Name, use.by))
		}
	}
	return blockers, err
}
