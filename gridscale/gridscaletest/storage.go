package gridscaletest

import (
	"maps"
	"slices"
	"time"
)

const localCapacityLimit = 500

// storageTypes go from slowest to fastest.
var storageTypes = [...]any{"storage", "storage_high", "storage_insane"}

func storageKinds() []*kind {
	template := objectOf(
		field{name: "template_uuid", valid: someText, required: true},
		field{name: "sshkeys", valid: listOf(someText)},
		field{name: "password", valid: anyText},
		field{name: "password_type", valid: oneOf("plain", "crypt")},
		field{name: "hostname", valid: anyText},
	)
	return []*kind{
		{name: kindStorage, located: true, billed: true, check: checkStorage, checkDelete: checkStorageDelete, derive: deriveStorage, fields: named(
			field{name: "capacity", valid: integer(1, 4096), required: true},
			field{name: "storage_type", valid: oneOf(storageTypes[:]...), initial: "storage"},
			field{name: "storage_variant", valid: oneOf("distributed", "local"), initial: "distributed", class: immutable},
			field{name: "template", valid: template, class: writeOnly, nullable: true},
			constant("last_used_template", nil), constant("parent_uuid", nil), constant("license_product_no", nil), constant("backups", []any{}),
		)},
		{name: kindSnapshot, parent: kindStorage, located: true, billed: true, sharesNames: true, check: checkSnapshot, derive: deriveSnapshot, fields: named(
			field{name: "name", valid: objectName, initial: ""},
			constant("capacity", nil), constant("last_used_template", nil), constant("license_product_no", nil),
		)},
		{name: kindSchedule, parent: kindStorage, sharesNames: true, check: checkSchedule, removed: removeSchedule, derive: deriveSchedule, fields: named(
			field{name: "run_interval", valid: integer(60, 1e8), required: true}, // the top is what a time.Duration holds
			field{name: "keep_snapshots", valid: atLeast(1), required: true},
			field{name: "next_runtime", valid: dateTime},
		)},
		{name: kindTemplate, located: true, billed: true, sharesNames: true, check: checkTemplate, fields: named(
			field{name: "snapshot_uuid", valid: someText, required: true, class: writeOnly},
			constant("private", true), constant("published", false), constant("capacity", nil), constant("metadata", doc{}), constant("ostype", nil),
			constant("distro", nil), constant("version", nil), constant("description", nil), constant("license_product_no", nil),
		)},
	}
}

func isLocal(storage *object) bool { return storage.text("storage_variant") == "local" }

func checkStorage(c *call, ch *change) error {
	capacity := as[float64](ch.next["capacity"])
	if isLocal(ch.object) {
		if c.body["storage_type"] != nil {
			return invalid("a local storage takes no storage_type")
		}
		if capacity > localCapacityLimit {
			return invalid("a local storage holds at most %d GB", localCapacityLimit)
		}
		ch.next["storage_type"] = "storage_local"
	}
	if ch.creating {
		return c.provision(ch.object, as[doc](c.body["template"]))
	}
	if slices.Index(storageTypes[:], ch.next["storage_type"]) < slices.Index(storageTypes[:], ch.fields["storage_type"]) {
		return ruledOut("storage_type cannot be lowered")
	}
	shrinks, resizesLocal := capacity < ch.number("capacity"), isLocal(ch.object) && ch.changes("capacity")
	if resizesLocal && len(ch.users(kindSnapshot)) > 0 {
		return ruledOut("a local storage with snapshots cannot be resized")
	}
	if resizesLocal || (shrinks && c.behavior.ColdShrink) {
		for _, relation := range ch.users(kindStorageRelation) {
			if err := requireOff(relation.parent, "resize storage "+ch.id); err != nil {
				return err
			}
		}
	}
	if shrinks {
		ch.effects = append(ch.effects, func() { c.lostData = append(c.lostData, ch.name()) })
	}
	return nil
}

// provision checks a new storage's template settings, which are nil for a blank disk.
func (c *call) provision(storage *object, settings doc) error {
	if settings == nil {
		return nil
	}
	template, err := c.usable(kindTemplate, as[string](settings["template_uuid"]))
	if err != nil {
		return err
	}
	keys, password := as[[]any](settings["sshkeys"]), as[string](settings["password"])
	for _, key := range keys {
		if _, err := c.usable(kindSSHKey, as[string](key)); err != nil {
			return err
		}
	}
	switch {
	case storage.number("capacity") < template.number("capacity"):
		return invalid("the template needs a capacity of %v GB", template.number("capacity"))
	case password != "" && settings["password_type"] == nil:
		return invalid("password_type is required with a password")
	case len(keys) > 0 && (template.flag("private") || template.text("ostype") == "windows"):
		return invalid("sshkeys work with public Linux templates only")
	case len(keys) == 0 && password == "" && !template.flag("private"):
		return invalid("a public template needs sshkeys or a password")
	}
	storage.templateName = template.name()
	storage.fields["last_used_template"], storage.fields["license_product_no"] = template.id, template.fields["license_product_no"]
	return nil
}

func checkStorageDelete(c *call, o *object) error {
	if !c.behavior.SnapshotsGoWithStorage && len(o.users(kindSnapshot)) > 0 {
		return ruledOut("storage %s has snapshots", o.id)
	}
	if c.behavior.SchedulesBlockDelete && len(o.users(kindSchedule)) > 0 {
		return ruledOut("storage %s has snapshot schedules", o.id)
	}
	return nil
}

func (c *cloud) lastUsedTemplate(storage *object) any {
	if c.behavior.ForgetTemplates && c.objects[storage.text("last_used_template")] == nil {
		return nil
	}
	return storage.fields["last_used_template"]
}

func deriveStorage(c *call, o *object, view doc) {
	view["last_used_template"] = c.lastUsedTemplate(o)
	view["snapshots"] = c.embed(o.users(kindSnapshot), func(snapshot *object) doc {
		item := doc{
			"object_uuid": snapshot.id, "object_name": snapshot.name(), "storage_uuid": o.id,
			"last_used_template": view["last_used_template"], "schedules_snapshot_uuid": nil, "schedules_snapshot_name": nil,
		}
		if schedule := snapshot.takenBy; schedule != nil {
			item["schedules_snapshot_uuid"], item["schedules_snapshot_name"] = schedule.id, schedule.name()
		}
		return item
	})
	view["relations"] = doc{
		"servers": c.serversOf(o, kindStorageRelation, "bootdevice", "controller", "bus", "target", "lun"),
		"snapshot_schedules": c.embed(o.users(kindSchedule), func(schedule *object) doc {
			item := pick(schedule.fields, "name", "run_interval", "keep_snapshots", "next_runtime")
			item["object_uuid"], item["object_name"] = schedule.id, schedule.name()
			return item
		}),
	}
}

func checkSnapshot(_ *call, ch *change) error {
	if ch.creating {
		ch.next["capacity"] = ch.parent.fields["capacity"]
	}
	return nil
}

func deriveSnapshot(_ *call, o *object, view doc) {
	view["parent_uuid"], view["parent_name"] = o.parent.id, o.parent.name()
}

func checkTemplate(c *call, ch *change) error {
	if !ch.creating {
		return nil
	}
	snapshot, err := c.usable(kindSnapshot, as[string](c.body["snapshot_uuid"]))
	if err == nil {
		ch.next["capacity"] = snapshot.fields["capacity"]
	}
	return err
}

func interval(schedule *object) time.Duration {
	return time.Duration(schedule.number("run_interval")) * time.Minute
}

func checkSchedule(c *call, ch *change) error {
	next, err := parseTime(as[string](ch.next["next_runtime"]))
	if err != nil { // none was given
		next = c.now().Add(interval(ch.object))
	}
	ch.next["next_runtime"] = timestamp(next)
	return nil
}

func snapshotsBy(schedule *object) []*object {
	made, _ := product(schedule)
	return slices.DeleteFunc(schedule.parent.users(made), func(o *object) bool { return o.takenBy != schedule })
}

func deriveSchedule(c *call, o *object, view doc) {
	view["storage_uuid"] = o.parent.id
	view["relations"] = doc{"snapshots": c.embed(snapshotsBy(o), func(snapshot *object) doc {
		return doc{"object_uuid": snapshot.id, "name": snapshot.name()}
	})}
}

func removeSchedule(c *cloud, schedule *object) {
	for _, snapshot := range snapshotsBy(schedule) {
		snapshot.takenBy = nil
		if c.behavior.SnapshotsGoWithSchedule {
			c.remove(snapshot)
		}
	}
}

// runSchedule takes the snapshots or backups that are due, and drops those that it does not keep.
func (c *cloud) runSchedule(schedule *object) {
	next, _ := parseTime(schedule.text("next_runtime")) // checkSchedule wrote it
	if next.After(c.now()) || schedule.fields["active"] == false {
		return
	}
	made, keep := product(schedule)
	runs := int(c.now().Sub(next)/interval(schedule)) + 1
	schedule.fields["next_runtime"] = timestamp(next.Add(time.Duration(runs) * interval(schedule)))
	for range min(runs, keep) {
		snapshot := c.newObject(c.kind(made), schedule.parent)
		maps.Copy(snapshot.fields, doc{"name": schedule.name(), "capacity": schedule.parent.fields["capacity"]})
		snapshot.takenBy = schedule
		c.index(snapshot)
	}
	taken := snapshotsBy(schedule)
	for _, oldest := range taken[:max(len(taken)-keep, 0)] {
		c.remove(oldest)
	}
}
