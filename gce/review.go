package gce

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/reconcile"
)

// review blocks the plans that would come to grief only after a delete.
func (a *api) review(ctx context.Context, request reconcile.ReviewRequest) (reconcile.Review, error) {
	l := look{a, request.Reading, false}
	disks := wantedDisks(request)
	removals, err := eachOf(ctx, request.Changes, func(ctx context.Context, c reconcile.Change) ([]reconcile.Blocker, error) {
		return l.checkRemoval(ctx, c, disks)
	})
	if err != nil {
		return reconcile.Review{}, err
	}
	clashes, err := l.checkIPClaims(ctx, request)
	if err != nil {
		return reconcile.Review{}, err
	}
	strays, err := l.checkGroupNetworks(ctx, request)
	return reconcile.Review{Blockers: slices.Concat(removals, clashes, strays, unreadyCertificates(request))}, err
}

// eachOf joins what find gives for each item, and looks at several at once.
func eachOf[Item, Result any](ctx context.Context, items []Item, find func(context.Context, Item) ([]Result, error)) ([]Result, error) {
	found := make([][]Result, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inspectors)
	for i, item := range items {
		group.Go(func() (err error) {
			found[i], err = find(ctx, item)
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(found...), err
}

func blocker(id reconcile.ID, format string, args ...any) reconcile.Blocker {
	return reconcile.Blocker{ID: id, Reason: fmt.Sprintf(format, args...)}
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

// wantedDisks are those that the VMs which a plan writes count on being there.
func wantedDisks(request reconcile.ReviewRequest) map[Ref]diskUse {
	disks := map[Ref]diskUse{}
	for _, vm := range written[Instance](request) {
		for _, d := range vm.Disks {
			disks[d.disk(vm)] = diskUse{vm.ObjectID(), d.Source == ""}
		}
	}
	delete(disks, "")
	return disks
}

// undeclarablePolicies are the fields, by kind, in which Cloud Armor is not modelled.
var undeclarablePolicies = map[string]string{targetPools.kind: "securityPolicy", backendServices.kind: "edgeSecurityPolicy"}

// checkRemoval looks at what would go with an object that c deletes or replaces.
func (l look) checkRemoval(ctx context.Context, c reconcile.Change, disks map[Ref]diskUse) (blockers []reconcile.Blocker, err error) {
	policyField := undeclarablePolicies[c.ID.Kind]
	takesDisks := c.ID.Kind == instances.kind && len(disks) > 0 && (c.Action == reconcile.Delete || c.Action == reconcile.Replace)
	if !takesDisks && (c.Action != reconcile.Replace || policyField == "") {
		return nil, nil
	}
	removed := Ref(cmp.Or(c.Replaces, c.ID).Key).link()
	reply, err := l.get(ctx, removed)
	if isNotFound(err) {
		return nil, nil
	}
	if policy := textAt(reply, policyField); policy != "" {
		blockers = append(blockers, blocker(c.ID, "the replace would drop its %s %q, which cannot be declared; take that off first", policyField, lastSegment(policy)))
	}
	for _, attached := range docsAt(reply, "disks") {
		disk := Ref(textAt(attached, "source")).link().ref(l.project)
		use, wanted := disks[disk]
		if wanted && attached["autoDelete"] == true && (!use.remakes || use.by.Key != removed.path()) {
			blockers = append(blockers, blocker(c.ID, "%s would be deleted with the VM %s, but %s is to have it; turn its autoDelete off in an earlier run", disk, removed.name, use.by))
		}
	}
	return blockers, err
}
