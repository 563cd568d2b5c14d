package gce

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/trueup/trueup/reconcile"
)

func insertInstance(ctx context.Context, h *handle, vm Instance, body doc) error {
	body["machineType"] = h.machineType(vm)
	disks := docsAt(body, "disks")
	for _, disk := range disks {
		completeDisk(disk)
	}
	slices.SortStableFunc(disks, func(a, b doc) int { return count(b["boot"] == true) - count(a["boot"] == true) })
	body["disks"] = disks
	for _, nic := range docsAt(body, "networkInterfaces") {
		if err := h.putIP(ctx, nic, "networkIP"); err != nil {
			return err
		}
		for _, access := range docsAt(nic, "accessConfigs") {
			if err := h.completeAccess(ctx, access); err != nil {
				return err
			}
		}
	}
	if err := h.insert(ctx, body); err != nil {
		return err
	}
	return h.moveTo(ctx, Running, vm.Status)
}

func (h *handle) machineType(vm Instance) string {
	return h.link.scope + "/machineTypes/" + vm.MachineType
}

func (h *handle) completeAccess(ctx context.Context, access doc) error {
	access["type"] = "ONE_TO_ONE_NAT"
	return h.putIP(ctx, access, "natIP")
}

// moveTo takes a VM from one running state to another.
func (h *handle) moveTo(ctx context.Context, from, to InstanceStatus) error {
	var s steps
	move := func(needed bool, method string) { s.addIf(needed, func() error { return h.call(ctx, method, nil) }) }
	move(from != Terminated && to == Terminated, "stop")
	move(from == Terminated && to != Terminated, "start")
	move(from == Suspended && to == Running, "resume")
	move(from != Suspended && to == Suspended, "suspend")
	return s.run()
}

// vmChange is one update of a VM.
type vmChange struct{ *change[Instance] }

// updateInstance does first what needs no stop, so that a refusal there costs no
// downtime, and then all the rest in one stop.
func updateInstance(ctx context.Context, change *change[Instance]) error {
	c := vmChange{change}
	live, stopped := c.whileRunning(ctx), c.whileStopped(ctx)
	if err := live.run(); err != nil {
		return err
	}
	if len(stopped) == 0 {
		return c.moveTo(ctx, c.Current.Status, c.Desired.Status)
	}
	if err := c.moveTo(ctx, c.Current.Status, Terminated); err != nil {
		return err
	}
	// Even after a refusal, the VM is not left off.
	return errors.Join(stopped.run(), c.moveTo(ctx, Terminated, c.Desired.Status))
}

func (c vmChange) whileRunning(ctx context.Context) (s steps) {
	s.addIf(c.Changed("description", "canIpForward"), func() error { return c.put(ctx) })
	s.addIf(c.labelsChanged(), func() error { return c.setLabels(ctx) })
	s.addIf(c.Changed("tags"), func() error { return c.setItems(ctx, "setTags", "tags") })
	s.addIf(c.Changed("metadata"), func() error { return c.setItems(ctx, "setMetadata", "metadata") })
	s.addIf(c.Changed("deletionProtection"), func() error {
		return c.callWith(ctx, "setDeletionProtection", url.Values{"deletionProtection": {strconv.FormatBool(valueOf(c.Desired.DeletionProtection))}}, nil)
	})
	s.addIf(c.Changed("disks"), func() error { return c.changeDisks(ctx) })
	for i := range c.Desired.NetworkInterfaces {
		s.addIf(c.Changed("networkInterfaces.accessConfigs"), func() error { return c.changeAccess(ctx, i) })
	}
	return s
}

func (c vmChange) whileStopped(ctx context.Context) (s steps) {
	wanted := c.wanted()
	s.addIf(c.Changed("machineType"), func() error {
		return c.call(ctx, "setMachineType", doc{"machineType": c.machineType(c.Desired)})
	})
	s.addIf(c.Changed("minCpuPlatform"), c.set(ctx, "setMinCpuPlatform", "minCpuPlatform"))
	s.addIf(c.Changed("serviceAccounts"), func() error {
		return c.call(ctx, "setServiceAccount", append(docsAt(wanted, "serviceAccounts"), doc{})[0])
	})
	s.addIf(c.Changed("scheduling"), func() error {
		modelled := c.resource.fields.named("scheduling").children
		return c.call(ctx, "setScheduling", modelled.carry(docAt(c.reply, "scheduling"), docAt(wanted, "scheduling")))
	})
	current := docsAt(c.resource.encode(c.Current), "networkInterfaces")
	for i, nic := range docsAt(wanted, "networkInterfaces") {
		moved := pick(nic, "network", "subnetwork", "networkIP")
		maps.DeleteFunc(moved, func(key string, value any) bool { return value == current[i][key] || value == string(pickedAnew) })
		if len(moved) > 0 && i < len(c.Declared.NetworkInterfaces) && c.Declared.NetworkInterfaces[i].NetworkIP != "" {
			maps.Copy(moved, pick(nic, "networkIP")) // or a move would draw a new one
		}
		s.addIf(len(moved) > 0, func() error { return c.moveInterface(ctx, i, moved) })
	}
	return s
}

// put is for the fields that have no setter. It hands back all else as it was read.
func (c vmChange) put(ctx context.Context) error {
	body := maps.Clone(c.reply)
	body["description"], body["canIpForward"] = valueOf(c.Desired.Description), valueOf(c.Desired.CanIPForward)
	return c.send(ctx, write{method: http.MethodPut, path: c.link.path(), query: url.Values{"mostDisruptiveAllowedAction": {"REFRESH"}}, body: body})
}

func (c vmChange) setItems(ctx context.Context, method, field string) error {
	body := pick(docAt(c.wanted(), field), "items")
	orDefault(body, "items", []any{})
	body["fingerprint"] = docAt(c.reply, field)["fingerprint"]
	return c.call(ctx, method, body)
}

// changeAccess swaps an interface's external IP. It can have only one.
func (c vmChange) changeAccess(ctx context.Context, i int) error {
	nic := c.Current.NetworkInterfaces[i]
	changes := reconcile.DiffList(nic.AccessConfigs, c.Desired.NetworkInterfaces[i].AccessConfigs)
	var lookUps, s steps
	for _, old := range changes.Removed {
		s.addIf(true, func() error {
			return c.callWith(ctx, "deleteAccessConfig", url.Values{"networkInterface": {nic.Name}, "accessConfig": {old.Name}}, nil)
		})
	}
	for _, access := range docsAt(docsAt(c.wanted(), "networkInterfaces")[i], "accessConfigs") {
		lookUps.addIf(len(changes.Added) > 0, func() error { return c.completeAccess(ctx, access) })
		s.addIf(len(changes.Added) > 0, func() error {
			return c.callWith(ctx, "addAccessConfig", url.Values{"networkInterface": {nic.Name}}, access)
		})
	}
	s = append(lookUps, s...)
	return s.run()
}

func (c vmChange) moveInterface(ctx context.Context, i int, body doc) error {
	if err := c.putIP(ctx, body, "networkIP"); err != nil {
		return err
	}
	reply, err := c.latest(ctx) // the stop has changed the interface's fingerprint
	if err != nil {
		return err
	}
	name := c.Current.NetworkInterfaces[i].Name
	for _, nic := range docsAt(reply, "networkInterfaces") {
		if nic["name"] == name {
			body["fingerprint"] = nic["fingerprint"]
		}
	}
	return c.send(ctx, write{method: http.MethodPatch, path: c.link.path() + "/updateNetworkInterface", query: url.Values{"networkInterface": {name}}, body: body})
}
