package gridscaletest

import (
	"maps"
	"slices"
)

// serverRelations gives each relation's key in a server, and in the reply to its creation.
var serverRelations = [...]struct{ kind, key, replyKey string }{
	{kindStorageRelation, "storages", "storage_uuids"},
	{kindNetworkRelation, "networks", "network_uuids"},
	{kindIPRelation, "public_ips", "ipaddr_uuids"},
	{kindISOImageRelation, "isoimages", ""},
}

func serverKinds() []*kind {
	hardware := objectOf(
		field{name: "machinetype", valid: oneOf("i440fx", "q35_bios", "q35_uefi")},
		field{name: "storage_device", valid: oneOf("ide", "sata", "virtio_scsi", "virtio_block")},
		field{name: "usb_controller", valid: oneOf("nec_xhci", "piix3_uhci")},
		field{name: "network_model", valid: oneOf("e1000", "e1000e", "virtio", "vmxnet3")},
		field{name: "nested_virtualization", valid: boolean},
		field{name: "hyperv_extensions", valid: boolean},
		field{name: "serial_interface", valid: boolean},
		field{name: "server_renice", valid: boolean},
	)
	profiles := oneOf("default", "nested", "legacy", "cisco_csr", "sophos_utm", "f5_bigip", "q35", "custom")
	var inline []field
	for _, r := range serverRelations {
		inline = append(inline, field{name: r.key, valid: listOf(objectOf())})
	}
	return []*kind{{
		name: kindServer, located: true, check: checkServer, derive: deriveServer,
		checkDelete: func(_ *call, o *object) error { return requireOff(o, "delete it") },
		fields: named(
			field{name: "cores", valid: atLeast(1), required: true},
			field{name: "memory", valid: atLeast(1), required: true},
			field{name: "hardware_profile", valid: profiles, initial: "q35"},
			field{name: "hardware_profile_config", valid: hardware},
			field{name: "availability_zone", valid: oneOf("a", "b", "c"), clearable: true},
			field{name: "auto_recovery", valid: boolean, initial: true},
			field{name: "user_data", valid: base64Text, clearable: true},
			field{name: "relations", valid: objectOf(inline...), class: writeOnly, nullable: true},
			constant("power", false),
		),
	}}
}

// hardwareOf is the configuration that a profile stands for.
func hardwareOf(profile any) doc {
	config := doc{
		"machinetype": "i440fx", "storage_device": "virtio_scsi", "usb_controller": "nec_xhci", "network_model": "virtio",
		"nested_virtualization": profile == "nested", "hyperv_extensions": false, "serial_interface": true, "server_renice": false,
	}
	switch profile {
	case "q35":
		config["machinetype"] = "q35_bios"
	case "legacy":
		maps.Copy(config, doc{"storage_device": "ide", "usb_controller": "piix3_uhci", "network_model": "e1000"})
	}
	return config
}

func checkServer(c *call, ch *change) error {
	profile, config := c.body["hardware_profile"], c.body["hardware_profile_config"]
	switch {
	case profile != nil && config != nil:
		return invalid("hardware_profile and hardware_profile_config cannot be sent together")
	case config != nil:
		whole := hardwareOf("default")
		maps.Copy(whole, as[doc](config))
		ch.next["hardware_profile"], ch.next["hardware_profile_config"] = "custom", whole
	case ch.creating || ch.changes("hardware_profile"):
		ch.next["hardware_profile_config"] = hardwareOf(ch.next["hardware_profile"])
	}
	if ch.creating {
		maps.Copy(ch.reply, doc{"server_uuid": ch.id, "network_uuids": []any{}, "storage_uuids": []any{}, "ipaddr_uuids": []any{}})
		if c.behavior.ServerUUIDOnly {
			delete(ch.reply, "object_uuid")
		}
		return c.attachInline(ch)
	}
	if limit := storageLimit(ch.next); len(ch.users(kindStorageRelation)) > limit {
		return ruledOut("this hardware profile allows %d storages", limit)
	}
	cold := []string{"cores", "memory"}
	if !c.behavior.LiveChanges {
		cold = append(cold, "hardware_profile", "hardware_profile_config", "auto_recovery", "user_data")
	}
	if c.behavior.ColdZoneChange {
		cold = append(cold, "availability_zone")
	}
	if i := slices.IndexFunc(cold, func(key string) bool { return ch.changes(key) }); i >= 0 {
		return requireOff(ch.object, "change "+cold[i])
	}
	return nil
}

// attachInline checks the relations given with a new server, and has them made with it.
func (c *call) attachInline(ch *change) error {
	// Each is stored for now, so that the next is checked against it.
	defer func() {
		for relation := range ch.usedBy {
			c.unindex(relation)
			ch.effects = append(ch.effects, func() { c.index(relation) })
			if target := relation.target(); !target.builtIn {
				ch.alsoLocks = append(ch.alsoLocks, target)
			}
		}
	}()
	for _, r := range serverRelations {
		for _, item := range as[[]any](as[doc](c.body["relations"])[r.key]) {
			attach := *c
			attach.body = maps.Clone(as[doc](item))
			// Inline items name their target as storage_uuid, ipaddr_uuid and so on.
			for _, key := range []string{"storage_uuid", "network_uuid", "ipaddr_uuid", "isoimage_uuid"} {
				if id, ok := attach.body[key]; ok {
					attach.body["object_uuid"] = id
					delete(attach.body, key)
				}
			}
			j, err := attach.create(c.kind(r.kind), ch.object)
			if err != nil {
				return err
			}
			j.begin()
			j.commit()
			if listed, ok := ch.reply[r.replyKey].([]any); ok {
				ch.reply[r.replyKey] = append(listed, attach.body["object_uuid"])
			}
		}
	}
	return nil
}

func storageLimit(server doc) int {
	switch server["hardware_profile"] {
	case "default", "nested", "q35":
		return 8
	}
	return 2
}

func isLegacy(server *object) bool { return server.text("hardware_profile") == "legacy" }

func requireOff(server *object, purpose string) error {
	if server.flag("power") {
		return ruledOut("server %s must be powered off to %s", server.id, purpose)
	}
	return nil
}

func deriveServer(c *call, o *object, view doc) {
	relations := doc{}
	for _, r := range serverRelations {
		relations[r.key] = c.embed(o.users(r.kind), c.relationView)
	}
	maps.Copy(view, doc{
		"relations": relations, "legacy": isLegacy(o), "console_token": ConsoleTokenPrefix + o.id,
		"current_price": c.price(o), "usage_in_minutes_cores": c.age(o) * o.number("cores"), "usage_in_minutes_memory": c.age(o) * o.number("memory"),
	})
}

// ConsoleTokenPrefix starts every server's console_token, so that a test can
// search output for a leak.
const ConsoleTokenPrefix = "console-token-" //nolint:gosec // opens nothing

func checkPowerChange(server *object, on bool) error {
	if err := requireIdle(server); err != nil {
		return err
	}
	if server.flag("power") == on {
		return invalid("server %s is already in the requested power state", server.id)
	}
	return nil
}

func (c *call) switchPower(server *object) (job, error) {
	on, ok := c.body["power"].(bool)
	if !ok {
		return job{}, invalid("power must be true or false")
	}
	return job{locks: []*object{server}, commit: func() { c.setPower(server, on) }}, checkPowerChange(server, on)
}

func (c *call) shutDown(server *object) (job, error) {
	return job{locks: []*object{server}, commit: func() {
		if c.ignoreShutdown {
			return
		}
		boots := server.boots
		c.after(c.behavior.ShutdownDelay, func() {
			if server.boots == boots { // a later boot never heard of this shutdown
				c.setPower(server, false)
			}
		})
	}}, checkPowerChange(server, false)
}

func (c *cloud) setPower(server *object, on bool) {
	if server.flag("power") == on {
		return
	}
	server.fields["power"], server.changed = on, c.now()
	if on {
		server.boots++
		return
	}
	for _, relation := range server.users(kindStorageRelation) {
		if storage := relation.target(); isLocal(storage) && !c.behavior.LocalDisksPersist {
			c.lostData = append(c.lostData, storage.name())
		}
	}
}
