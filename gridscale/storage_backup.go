package gridscale

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// BackupSchedule copies a [Storage] to a backup location. It takes no labels, and
// so belongs to whoever owns the storage. Dropping backups needs [reconcile.DataLoss].
type BackupSchedule struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"key,required"`
	// RunInterval is a whole number of minutes, and at least an hour.
	RunInterval time.Duration `json:"run_interval,omitempty" trueup:"required" wire:"unit=1m"`
	// KeepBackups is how many are kept before the oldest is dropped.
	KeepBackups int `json:"keep_backups,omitempty" trueup:"required"`
	// Active is true for a new schedule unless it is given.
	Active *bool `json:"active,omitempty" default:"true"`
	// LocationUUID is a backup location, and cannot change.
	LocationUUID string `json:"backup_location_uuid,omitempty"`
	// NextRuntime is a new schedule's first run; by default one interval from now.
	NextRuntime time.Time `json:"next_runtime,omitzero" trueup:"createonly"`

	UUID string `json:"object_uuid,omitempty" trueup:"readonly"`
	// BackupCount is how many of the backups that it took exist.
	BackupCount int `json:"backup_count,omitempty" trueup:"readonly" wire:"-"`
}

// backupsLabel is on each storage that has been given a backup schedule. Nothing
// else in its reply tells, and asking every storage would take a request each.
const backupsLabel = "trueup-backups"

func backupsPath(storage string) string { return api.Path(kindStorage, storage) + "/backup_schedules" }

func (c *cloud) backupSchedules(ctx context.Context, reading *reconcile.Reading, storage string) (schedules []BackupSchedule, err error) {
	objects, err := c.ListAt(ctx, reading, backupsPath(storage), "schedule_storage_backup")
	for _, object := range objects {
		schedule, err := resource.Decode(BackupSchedule{BackupCount: len(codec.ObjectsAt(object, "relations.storages_backups"))}, object)
		if err != nil {
			return nil, fmt.Errorf("the backup schedule %.80q has an unexpected shape: %w", api.UUID(object), err)
		}
		schedules = append(schedules, schedule)
	}
	return schedules, err
}

func (c *cloud) finishBackups(ctx context.Context, reading *reconcile.Reading, s *Storage) (err error) {
	if !s.Labels[backupsLabel] {
		return nil
	}
	delete(s.Labels, backupsLabel)
	s.BackupSchedules, err = c.backupSchedules(ctx, reading, s.UUID)
	if errors.Is(err, reconcile.ErrNotFound) || errors.Is(err, reconcile.ErrForbidden) {
		return nil // a run that declares any meets the error when it writes
	}
	return err
}

func withBackupsLabel(s Storage) Storage {
	labels := map[string]bool{backupsLabel: true}
	maps.Copy(labels, s.Labels)
	s.Labels = labels
	return s
}

func (c *cloud) createStorage(ctx context.Context, request reconcile.CreateRequest[Storage]) error {
	if len(request.Object.BackupSchedules) > 0 {
		request.Object = withBackupsLabel(request.Object)
	}
	storage, err := c.storages().Create(ctx, request)
	if err != nil {
		return err
	}
	return c.writeBackups(ctx, storage.UUID, nil, storage.BackupSchedules)
}

func (c *cloud) updateStorage(ctx context.Context, request reconcile.UpdateRequest[Storage]) (err error) {
	if !request.Changed("backup_schedules") {
		return c.storages().Update(ctx, request)
	}
	uuid, actual, desired := request.Current.UUID, request.Current.BackupSchedules, request.Desired.BackupSchedules
	if len(actual) == 0 { // the plan has not seen what a storage without the label has
		if actual, err = c.backupSchedules(ctx, nil, uuid); err != nil {
			return err
		}
		if err := checkUnseenBackups(actual, desired); err != nil {
			return err
		}
		request.Desired = withBackupsLabel(request.Desired)
		request.Differences = append(request.Differences, reconcile.Difference{Field: "labels"})
	}
	if err := c.storages().Update(ctx, request); err != nil {
		return err
	}
	return c.writeBackups(ctx, uuid, actual, desired)
}

// checkUnseenBackups refuses what the plan would have shown, or asked a permission for.
func checkUnseenBackups(actual, desired []BackupSchedule) error {
	var found vendorkit.Faults
	changes := reconcile.DiffList(actual, desired)
	for _, s := range changes.Removed {
		found.When(true, "backup_schedules", "the storage already has %q; list it for one run, so that a plan can show its removal", s.Name)
	}
	for _, pair := range changes.Changed {
		effect := backupEffect([]BackupSchedule{pair.Old}, []BackupSchedule{pair.New})
		found.When(effect.Reason != "", "backup_schedules", "the storage already has %q; list it as it is for one run, since %s", pair.Old.Name, effect.Reason)
	}
	return found.Err()
}

func (c *cloud) writeBackups(ctx context.Context, storage string, actual, desired []BackupSchedule) error {
	path, changes := backupsPath(storage), reconcile.DiffList(actual, desired)
	var steps []func() error
	for _, s := range changes.Added {
		s.Active = cmp.Or(s.Active, new(true))
		if s.NextRuntime.IsZero() {
			s.NextRuntime = time.Now().Add(s.RunInterval)
		}
		steps = append(steps, func() error { return c.Write(ctx, http.MethodPost, path, resource.Encode(s)) })
	}
	for _, pair := range changes.Changed {
		s := pair.Old
		s.RunInterval, s.KeepBackups, s.Active = pair.New.RunInterval, pair.New.KeepBackups, cmp.Or(pair.New.Active, s.Active)
		steps = append(steps, func() error { return c.Patch(ctx, path+"/"+rest.Escape(s.UUID), resource.EncodeChanges(pair.Old, s)) })
	}
	for _, s := range changes.Removed {
		steps = append(steps, func() error { return c.Write(ctx, http.MethodDelete, path+"/"+rest.Escape(s.UUID), nil) })
	}
	return vendorkit.InTurn(steps...)
}

func backupEffect(from, to []BackupSchedule) reconcile.Effect {
	changes := reconcile.DiffList(from, to)
	drops := slices.ContainsFunc(changes.Removed, func(s BackupSchedule) bool { return s.BackupCount > 0 })
	for _, pair := range changes.Changed {
		if cmp.Or(pair.New.LocationUUID, pair.Old.LocationUUID) != pair.Old.LocationUUID {
			return reconcile.Effect{Impossible: true, Reason: "a backup schedule can change its location only under a new name"}
		}
		drops = drops || pair.New.KeepBackups < min(pair.Old.BackupCount, pair.Old.KeepBackups)
	}
	if drops {
		return reconcile.Effect{Risk: reconcile.DataLoss, Reason: "backups may be dropped"}
	}
	return reconcile.Effect{}
}

func checkBackups(s Storage, found *vendorkit.Faults) {
	_, named := s.Labels[backupsLabel]
	found.When(named, "labels", "%q is trueup's own", backupsLabel)
	for _, schedule := range s.BackupSchedules {
		resource.CheckName(found, "backup_schedules.name", schedule.Name)
		checkInterval(found, "backup_schedules.run_interval", schedule.RunInterval)
		found.When(schedule.KeepBackups < 0, "backup_schedules.keep_backups", "must be at least 1")
	}
}
