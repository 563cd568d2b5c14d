package gridscaletest

const (
	kindBackup         = "backup"
	kindBackupSchedule = "schedule_storage_backup"

	// BackupLocationUUID is where backups go unless a schedule names another place.
	BackupLocationUUID = "00000000-0000-4000-8000-000000000bac"
)

func backupKinds() []*kind {
	return []*kind{
		{name: kindBackup, parent: kindStorage, sharesNames: true, fields: []field{constant("name", ""), constant("capacity", nil)}},
		{
			name: kindBackupSchedule, path: "backup_schedules", parent: kindStorage, sharesNames: true,
			check: checkSchedule, removed: removeSchedule, derive: deriveBackupSchedule,
			fields: []field{
				{name: "name", valid: objectName, required: true},
				{name: "run_interval", valid: integer(60, 1e8), required: true},
				{name: "keep_backups", valid: atLeast(1), required: true},
				{name: "next_runtime", valid: dateTime, required: true},
				{name: "active", valid: boolean, required: true},
				{name: "backup_location_uuid", valid: someText, class: immutable, initial: BackupLocationUUID},
			},
		},
	}
}

func deriveBackupSchedule(c *call, o *object, view doc) {
	view["storage_uuid"] = o.parent.id
	view["relations"] = doc{"storages_backups": c.embed(snapshotsBy(o), func(backup *object) doc {
		return doc{"object_uuid": backup.id, "name": backup.name()}
	})}
}

// product gives the kind that a schedule makes, and how many of them it keeps.
func product(schedule *object) (kind string, keep int) {
	if schedule.kind.name == kindBackupSchedule {
		return kindBackup, int(schedule.number("keep_backups"))
	}
	return kindSnapshot, int(schedule.number("keep_snapshots"))
}
