package gridscale

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Storage is a disk. Deleting, replacing or shrinking it needs
// [reconcile.DataLoss], and it is not deleted while it has snapshots.
type Storage struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// Capacity is in GB: up to 4096, or 500 for a local storage. It grows in place.
	Capacity int `json:"capacity,omitempty" trueup:"conditional,required"`
	// StorageType can be raised but not lowered. A local storage has none.
	StorageType    StorageType    `json:"storage_type,omitempty" trueup:"conditional"`
	StorageVariant StorageVariant `json:"storage_variant,omitempty" trueup:"immutable" default:"distributed"`
	// Template is what a new storage starts with; nil gives a blank one. It is
	// neither compared nor looked up once the storage exists.
	Template *StorageTemplate `json:"template,omitempty" trueup:"createonly"`
	// BackupSchedules are unmanaged while nil, and read only once trueup has set one.
	BackupSchedules []BackupSchedule `json:"backup_schedules,omitempty" trueup:"conditional,optional" wire:"-" default:""`

	// LastUsedTemplate is a UUID, which may no longer exist.
	LastUsedTemplate string     `json:"last_used_template,omitempty" trueup:"readonly"`
	ParentUUID       string     `json:"parent_uuid,omitempty" trueup:"readonly"`
	LicenseProductNo int        `json:"license_product_no,omitempty" trueup:"readonly"`
	Snapshots        []Snapshot `json:"snapshots,omitempty" trueup:"readonly"`
	// ServerRunning is true while it is attached to a server that is on.
	ServerRunning bool `json:"server_running,omitempty" trueup:"readonly" wire:"-"`
	Info
	Site
}

// Snapshot is a saved state of a [Storage].
type Snapshot struct {
	_    [0]func()
	UUID string `json:"object_uuid,omitempty"`
	Name string `json:"object_name,omitempty"`
	// ScheduleUUID is the [SnapshotSchedule] that took it, if any.
	ScheduleUUID string `json:"schedules_snapshot_uuid,omitempty"`
}

// ObjectID gives the kind "storage" and the key.
func (s Storage) ObjectID() reconcile.ID { return objectID(kindStorage, s.Key, s.Name) }

// StorageType is a class of speed.
type StorageType string

// The storage types.
const (
	StorageStandard StorageType = "storage"
	StorageHigh     StorageType = "storage_high"
	StorageInsane   StorageType = "storage_insane"
	// StorageLocal is what [ServerStorage] reports for a local storage.
	StorageLocal StorageType = "storage_local"
)

// Values lists the types that can be chosen, from slowest to fastest.
func (StorageType) Values() []string { return []string{"storage", "storage_high", "storage_insane"} }

// StorageVariant says where a storage's data lies.
type StorageVariant string

// The storage variants.
const (
	VariantDistributed StorageVariant = "distributed"
	// VariantLocal lies on the server's host, and loses its data when the server stops.
	VariantLocal StorageVariant = "local"
)

// Values lists the variants.
func (StorageVariant) Values() []string { return []string{"distributed", "local"} }

func (c *cloud) storages() resource.Resource[Storage] {
	return resource.Resource[Storage]{Client: c.Client, Lingers: true, Finish: c.finishStorage, Shape: shapeTemplate, Check: checkStorage}
}

func (c *cloud) storageKind() reconcile.Kind {
	spec := c.storages().Spec()
	spec.Create, spec.Update, spec.Referrers = c.createStorage, c.updateStorage, c.storageUsers
	spec.Prepare, spec.Effect, spec.DeleteRisk = c.resolveTemplate, c.storageEffect, vendorkit.LosesData
	return reconcile.NewKind(spec)
}

func (c *cloud) finishStorage(ctx context.Context, from api.Source, found *reconcile.Found[Storage]) (err error) {
	s := &found.Object
	if s.StorageVariant == VariantLocal || s.StorageType == StorageLocal {
		s.StorageVariant, s.StorageType = VariantLocal, ""
	}
	s.StorageVariant = cmp.Or(s.StorageVariant, VariantDistributed)
	// gridscale either refuses the delete or takes the snapshots along.
	for _, snapshot := range s.Snapshots {
		if snapshot.ScheduleUUID != "" || !c.sees(ctx, from.Reading, kindSnapshot) {
			found.UsedBy = append(found.UsedBy, fmt.Sprintf("snapshot %q", cmp.Or(snapshot.Name, snapshot.UUID)))
		}
	}
	if s.ServerRunning, err = c.onRunningServer(ctx, from); err != nil {
		return err
	}
	return c.finishBackups(ctx, from.Reading, s)
}

func checkStorage(s Storage, found *vendorkit.Faults) {
	checkBackups(s, found)
	limit := 4096
	if s.StorageVariant == VariantLocal {
		limit = 500
		found.When(s.StorageType != "", "storage_type", "cannot be chosen for a local storage")
	}
	found.When(s.StorageType == StorageLocal, "storage_type", "is not how to get a local storage; set storage_variant")
	found.When(s.Capacity < 0 || s.Capacity > limit, "capacity", "must be from 1 to %d GB", limit)
}

func (c *cloud) storageEffect(change reconcile.FieldChange[Storage]) reconcile.Effect {
	from, to := change.Old, change.New
	local, shrinks := from.StorageVariant == VariantLocal, to.Capacity < from.Capacity
	impossible := func(why string) reconcile.Effect { return reconcile.Effect{Impossible: true, Reason: why} }
	if from.StorageVariant != to.StorageVariant {
		return reconcile.Effect{} // the new storage can be anything
	}
	if strings.HasPrefix(change.Difference.Field, "backup_schedules") {
		return backupEffect(from.BackupSchedules, to.BackupSchedules)
	}
	if change.Difference.Field == "storage_type" {
		speeds := to.StorageType.Values()
		switch speed := slices.Index(speeds, string(to.StorageType)); {
		case local:
			return impossible("a local storage has no type")
		case speed >= 0 && speed < slices.Index(speeds, string(from.StorageType)):
			return impossible("gridscale cannot lower a storage's type")
		}
		return reconcile.Effect{}
	}
	switch {
	case local && len(from.Snapshots) > 0:
		return impossible("a local storage with snapshots cannot be resized")
	case from.ServerRunning && (local || shrinks && c.disableHotplug):
		return impossible("its server must be off; stop that in a run of its own first")
	case shrinks:
		return reconcile.Effect{Risk: reconcile.DataLoss, Reason: "shrinking cuts off the end of the disk"}
	}
	return reconcile.Effect{}
}

func (c *cloud) onRunningServer(ctx context.Context, storage api.Source) (bool, error) {
	for _, user := range codec.ObjectsAt(storage.Object, "relations.servers") {
		if server, err := c.Related(ctx, storage, kindServer, api.UUID(user)); err != nil || server["power"] == true {
			return true, err
		}
	}
	return false, nil
}

// storageUsers spares each delete of a storage the list of all servers.
func (c *cloud) storageUsers(ctx context.Context, request reconcile.GetRequest[Storage]) (users []reconcile.ID, err error) {
	storage, err := c.Related(ctx, api.Source{Reading: request.Reading}, kindStorage, request.ID)
	for _, server := range codec.ObjectsAt(storage, "relations.servers") {
		users = append(users, reconcile.ID{Kind: kindServer, Key: api.UUID(server)})
	}
	for _, schedule := range codec.ObjectsAt(storage, "relations.snapshot_schedules") {
		users = append(users, reconcile.ID{Kind: kindSchedule, Key: api.UUID(schedule)})
	}
	return users, err
}
