package gce

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

func insertInstance(ctx context.Context, change *resource.Change, vm Instance, body doc) error {
	c := vmChange{Change: change, desired: vm}
	body["machineType"] = c.machineType(vm)
	disks := codec.ObjectsAt(body, "disks")
	for _, disk := range disks {
		completeDisk(disk)
	}
	slices.SortStableFunc(disks, func(a, b doc) int { return resource.Count(b["boot"] == true) - resource.Count(a["boot"] == true) })
	body["disks"] = disks
	for _, nic := range codec.ObjectsAt(body, "networkInterfaces") {
		if err := putIP(ctx, c.Client, nic, "networkIP"); err != nil {
			return err
		}
		for _, access := range codec.ObjectsAt(nic, "accessConfigs") {
			if err := c.completeAccess(ctx, access); err != nil {
				return err
			}
		}
	}
	if err := c.Insert(ctx, body); err != nil {
		return err
	}
	return c.moveTo(ctx, Running, vm.Status)
}

func (c vmChange) machineType(vm Instance) string {
	return c.Link.Scope + "/machineTypes/" + vm.MachineType
}

func (c vmChange) completeAccess(ctx context.Context, access doc) error {
	access["type"] = "ONE_TO_ONE_NAT"
	return putIP(ctx, c.Client, access, "natIP")
}

// moveTo takes a VM from one running state to another.
func (c vmChange) moveTo(ctx context.Context, from, to InstanceStatus) error {
	var s vendorkit.Steps
	move := func(needed bool, method string) { s.AddIf(needed, func() error { return c.Call(ctx, method, nil) }) }
	move(from != Terminated && to == Terminated, "stop")
	move(from == Terminated && to != Terminated, "start")
	move(from == Suspended && to == Running, "resume")
	move(from != Suspended && to == Suspended, "suspend")
	return s.Run()
}

// vmChange is one create or update of a VM.
type vmChange struct {
	*resource.Change
	current, desired, declared Instance
}

// updateInstance does first what needs no stop, so that a refusal there costs no
// downtime, and then all the rest in one stop.
func updateInstance(ctx context.Context, change *resource.Change, current, desired Instance) error {
	declared, _ := change.Declared.(Instance)
	c := vmChange{change, current, desired, declared}
	live, stopped := c.whileRunning(ctx), c.whileStopped(ctx)
	if err := live.Run(); err != nil {
		return err
	}
	if len(stopped) == 0 {
		return c.moveTo(ctx, c.current.Status, c.desired.Status)
	}
	if err := c.moveTo(ctx, c.current.Status, Terminated); err != nil {
		return err
	}
	// Even after a refusal, the VM is not left off.
	return errors.Join(stopped.Run(), c.moveTo(ctx, Terminated, c.desired.Status))
}

func (c vmChange) whileRunning(ctx context.Context) (s vendorkit.Steps) {
	s.AddIf(c.Changed("description", "canIpForward"), func() error { return c.put(ctx) })
	s.AddIf(c.LabelsChanged(), func() error { return c.SetLabels(ctx) })
	s.AddIf(c.Changed("tags"), func() error { return c.setItems(ctx, "setTags", "tags") })
	s.AddIf(c.Changed("metadata"), func() error { return c.setItems(ctx, "setMetadata", "metadata") })
	s.AddIf(c.Changed("deletionProtection"), func() error {
		return c.CallWith(ctx, "setDeletionProtection", url.Values{"deletionProtection": {strconv.FormatBool(codec.ValueOf(c.desired.DeletionProtection))}}, nil)
	})
	s.AddIf(c.Changed("disks"), func() error { return c.changeDisks(ctx) })
	policies := reconcile.DiffList(c.current.ResourcePolicies, c.desired.ResourcePolicies)
	s.AddIf(len(policies.Removed) > 0, func() error { return c.callForPolicies(ctx, "removeResourcePolicies", policies.Removed) })
	s.AddIf(len(policies.Added) > 0, func() error { return c.callForPolicies(ctx, "addResourcePolicies", policies.Added) })
	for i := range c.desired.NetworkInterfaces {
		if edits, moves := c.interfaceEdits(i); len(edits) > 0 && !moves {
			s.Add(func() error { return c.patchInterface(ctx, i, edits) })
		}
		s.AddIf(c.Changed("networkInterfaces.accessConfigs"), func() error { return c.changeAccess(ctx, i) })
	}
	return s
}

func (c vmChange) whileStopped(ctx context.Context) (s vendorkit.Steps) {
	wanted := c.Wanted()
	s.AddIf(c.Changed("machineType"), func() error {
		return c.Call(ctx, "setMachineType", doc{"machineType": c.machineType(c.desired)})
	})
	s.AddIf(c.Changed("minCpuPlatform"), c.Set(ctx, "minCpuPlatform"))
	s.AddIf(c.Changed("serviceAccounts"), func() error {
		return c.Call(ctx, "setServiceAccount", append(codec.ObjectsAt(wanted, "serviceAccounts"), doc{})[0])
	})
	s.AddIf(c.Changed("scheduling"), func() error {
		return c.Call(ctx, "setScheduling", c.Whole("scheduling"))
	})
	for _, setter := range [][2]string{{"displayDevice", "updateDisplayDevice"}, {"shieldedInstanceConfig", "updateShieldedInstanceConfig"}} {
		s.AddIf(c.Changed(setter[0]), func() error {
			return c.Send(ctx, api.Write{Method: http.MethodPatch, Path: c.Link.Path() + "/" + setter[1], Body: c.Whole(setter[0])})
		})
	}
	s.AddIf(c.Changed("advancedMachineFeatures"), func() error {
		reply, err := c.Latest(ctx)
		if err != nil {
			return err
		}
		body := maps.Clone(reply)
		body["advancedMachineFeatures"] = c.Whole("advancedMachineFeatures")
		return c.Send(ctx, api.Write{Method: http.MethodPut, Path: c.Link.Path(), Body: body})
	})
	for i := range c.desired.NetworkInterfaces {
		edits, moves := c.interfaceEdits(i)
		s.AddIf(moves, func() error { return c.patchInterface(ctx, i, edits) })
	}
	return s
}

// interfaceEdits is the patch of an interface, and whether that takes a stop.
func (c vmChange) interfaceEdits(i int) (edits doc, moves bool) {
	current, wanted := codec.ObjectsAt(c.Encode(c.current), "networkInterfaces")[i], codec.ObjectsAt(c.Wanted(), "networkInterfaces")[i]
	edits = doc{}
	for _, name := range []string{"network", "subnetwork", "networkIP"} {
		if value := wanted[name]; value != nil && value != current[name] && value != string(pickedAnew) {
			edits[name], moves = value, true
		}
	}
	if moves && i < len(c.declared.NetworkInterfaces) && c.declared.NetworkInterfaces[i].NetworkIP != "" {
		maps.Copy(edits, api.Pick(wanted, "networkIP")) // or a move would draw a new one
	}
	for _, name := range []string{"aliasIpRanges", "aliasIpv6Ranges", "igmpQuery", "internalIpv6PrefixLength", "ipv6Address", "stackType"} {
		if c.Changed("networkInterfaces."+name) && !reflect.DeepEqual(wanted[name], current[name]) {
			if edits[name] = wanted[name]; strings.HasPrefix(name, "alias") {
				api.OrDefault(edits, name, []any{})
			}
		}
	}
	return edits, moves
}

func (c vmChange) callForPolicies(ctx context.Context, method string, policies []Ref) error {
	links := make([]string, len(policies))
	for i, policy := range policies {
		links[i] = api.URL(string(policy), c.Project())
	}
	return c.Call(ctx, method, doc{"resourcePolicies": links})
}

// put is for the fields that have no setter. It hands back all else as it was read.
func (c vmChange) put(ctx context.Context) error {
	body := maps.Clone(c.Reply)
	body["description"], body["canIpForward"] = codec.ValueOf(c.desired.Description), codec.ValueOf(c.desired.CanIPForward)
	return c.Send(ctx, api.Write{Method: http.MethodPut, Path: c.Link.Path(), Query: url.Values{"mostDisruptiveAllowedAction": {"REFRESH"}}, Body: body})
}

func (c vmChange) setItems(ctx context.Context, method, field string) error {
	body := api.Pick(codec.ObjectAt(c.Wanted(), field), "items")
	api.OrDefault(body, "items", []any{})
	body["fingerprint"] = codec.ObjectAt(c.Reply, field)["fingerprint"]
	return c.Call(ctx, method, body)
}

// changeAccess swaps an interface's external IP. It can have only one.
func (c vmChange) changeAccess(ctx context.Context, i int) error {
	nic := c.current.NetworkInterfaces[i]
	changes := reconcile.DiffList(nic.AccessConfigs, c.desired.NetworkInterfaces[i].AccessConfigs)
	var lookUps, s vendorkit.Steps
	for _, old := range changes.Removed {
		s.Add(func() error {
			return c.CallWith(ctx, "deleteAccessConfig", url.Values{"networkInterface": {nic.Name}, "accessConfig": {old.Name}}, nil)
		})
	}
	for _, access := range codec.ObjectsAt(codec.ObjectsAt(c.Wanted(), "networkInterfaces")[i], "accessConfigs") {
		lookUps.AddIf(len(changes.Added) > 0, func() error { return c.completeAccess(ctx, access) })
		s.AddIf(len(changes.Added) > 0, func() error {
			return c.CallWith(ctx, "addAccessConfig", url.Values{"networkInterface": {nic.Name}}, access)
		})
	}
	s = append(lookUps, s...)
	return s.Run()
}

func (c vmChange) patchInterface(ctx context.Context, i int, body doc) error {
	if err := putIP(ctx, c.Client, body, "networkIP"); err != nil {
		return err
	}
	reply, err := c.Latest(ctx) // an earlier call may have changed the interface's fingerprint
	if err != nil {
		return err
	}
	name := c.current.NetworkInterfaces[i].Name
	for _, nic := range codec.ObjectsAt(reply, "networkInterfaces") {
		if nic["name"] == name {
			body["fingerprint"] = nic["fingerprint"]
		}
	}
	return c.Send(ctx, api.Write{Method: http.MethodPatch, Path: c.Link.Path() + "/updateNetworkInterface", Query: url.Values{"networkInterface": {name}}, Body: body})
}
