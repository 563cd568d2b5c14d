package image

import (
	"cmp"
	"context"
	"slices"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Snapshot is a storage's state when the snapshot was created. Deleting or
// replacing it needs [reconcile.DataLoss]. Those that a schedule took go by their
// UUIDs, and are never written.
type Snapshot struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	Storage string `json:"storage_uuid,omitempty" trueup:"immutable,required,ref=storage" wire:"read=parent_uuid"`

	// Capacity is in GB.
	Capacity int `json:"capacity,omitempty" trueup:"readonly"`
	gridscale.Info
	gridscale.Site
}

// ObjectID gives the kind "snapshot" and the key.
func (s Snapshot) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "snapshot", Key: cmp.Or(s.Key, s.Name)}
}

func snapshotSpec(client api.Client) reconcile.KindSpec[reconcile.Object] {
	snapshots := resource.Resource[reconcile.Object]{Client: client, Prototype: Snapshot{}, Parent: "storage_uuid"}
	snapshots.Finish = func(ctx context.Context, from api.Source, found *reconcile.Found[reconcile.Object]) error {
		s := found.Object.(Snapshot)
		storage, err := client.Related(ctx, from, "storage", s.Storage)
		for _, embedded := range codec.ObjectsAt(storage, "snapshots") {
			if api.UUID(embedded) == s.UUID && codec.TextAt(embedded, "schedules_snapshot_uuid") != "" {
				s.Key = s.UUID
				found.Object, found.Mark, found.BuiltIn = s, "", true
			}
		}
		return err
	}
	spec := snapshots.Spec()
	spec.DeleteRisk, spec.InUsedBy = vendorkit.LosesData, true
	// A location lists the snapshots of all its storages in one request.
	spec.List = func(ctx context.Context, request reconcile.ListRequest) (all []reconcile.Found[reconcile.Object], err error) {
		storages, err := client.List(ctx, request.Reading, "storage")
		if err != nil {
			return nil, err
		}
		for _, location := range locationsWithSnapshots(storages) {
			found, err := snapshots.ReadAt(ctx, request.Reading, api.Path("location", location)+"/snapshots")
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
		return all, nil
	}
	return spec
}

func locationsWithSnapshots(storages []codec.Object) (uuids []string) {
	for _, storage := range storages {
		if uuid := codec.TextAt(storage, "location_uuid"); len(codec.ObjectsAt(storage, "snapshots")) > 0 && !slices.Contains(uuids, uuid) {
			uuids = append(uuids, uuid)
		}
	}
	return uuids
}
