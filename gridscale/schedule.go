package gridscale

import (
	"context"
	"time"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// SnapshotSchedule takes snapshots of a [Storage]. Its key is unique in the
// project, not only within the storage. Once it has snapshots, deleting it needs
// [reconcile.DataLoss].
type SnapshotSchedule struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	Storage string `json:"storage_uuid,omitempty" trueup:"immutable,required,ref=storage" wire:"output"`
	// RunInterval is a whole number of minutes, and at least an hour.
	RunInterval time.Duration `json:"run_interval,omitempty" trueup:"required" wire:"unit=1m"`
	// KeepSnapshots is how many are kept before the oldest is dropped.
	KeepSnapshots int `json:"keep_snapshots,omitempty" trueup:"required"`
	// NextRuntime moves on with every run, so it is never compared. To set it
	// again, use [reconcile.Resend].
	NextRuntime time.Time `json:"next_runtime,omitzero" trueup:"writeonly"`

	// SnapshotCount is how many of the snapshots that it took exist.
	SnapshotCount int `json:"snapshot_count,omitempty" trueup:"readonly" wire:"-"`
	Info
}

// ObjectID gives the kind "snapshot_schedule" and the key.
func (s SnapshotSchedule) ObjectID() reconcile.ID { return objectID(kindSchedule, s.Key, s.Name) }

func (c *cloud) scheduleKind() reconcile.Kind {
	spec := resource.Resource[SnapshotSchedule]{
		Client: c.Client, Parent: "storage_uuid", Check: checkSchedule,
		// A storage embeds its schedules, but without their labels.
		HasAny: func(storage codec.Object) bool {
			return len(codec.ObjectsAt(storage, "relations.snapshot_schedules")) > 0
		},
		Finish: func(_ context.Context, from api.Source, found *reconcile.Found[SnapshotSchedule]) error {
			found.Object.SnapshotCount = len(codec.ObjectsAt(from.Object, "relations.snapshots"))
			return nil
		},
	}.Spec()
	spec.DeleteRisk = func(s SnapshotSchedule) reconcile.Permission {
		if s.SnapshotCount > 0 {
			return reconcile.DataLoss // whether they go with it is not documented
		}
		return 0
	}
	return reconcile.NewKind(spec)
}

func checkSchedule(s SnapshotSchedule, found *vendorkit.Faults) {
	checkInterval(found, "run_interval", s.RunInterval)
	found.When(s.KeepSnapshots < 0, "keep_snapshots", "must be at least 1")
}

func checkInterval(found *vendorkit.Faults, field string, interval time.Duration) {
	found.When(interval != 0 && (interval < time.Hour || interval%time.Minute != 0), field, "must be a whole number of minutes, and at least an hour")
}
