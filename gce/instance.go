package gce

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (i Instance) ObjectID() reconcile.ID { return instances.ID(i.Zone, i.Name) }

func instanceKind() resource.Kind {
	return resource.Kind{
		Object: Instance{}, Collection: instances, MarkIn: resource.InLabels,
		Rules: resource.Rules[Instance]{
			Canonical:  canonicalInstance,
			Validate:   validateInstance,
			Prepare:    prepareInstance,
			UniqueKeys: instanceHoldings,
			Align:      alignInstance,
			Effect:     instanceEffect,
			DeleteRisk: vendorkit.LosesData[Instance],
			Review:     checkRemovals,
			Inspect:    inspectInstance,
			Insert:     insertInstance,
			Update:     updateInstance,
			Disabled:   func(vm Instance) bool { return vm.Status != Running },
		}.Erase(),
	}
}

// settled maps the states that a VM passes through to where each leads.
var settled = map[InstanceStatus]InstanceStatus{
	"": Running, "PROVISIONING": Running, "STAGING": Running, "REPAIRING": Running,
	"STOPPING": Terminated, "PENDING_STOP": Terminated, "STOPPED": Terminated, "SUSPENDING": Suspended,
}

// managers is the collection of managed groups, whose kind is in package machines.
const managers = "instanceGroupManagers"

func inspectInstance(ctx context.Context, s *resource.Fetched, vm *Instance) (err error) {
	s.BuiltIn = s.Mark == "" && strings.Contains(codec.ValueOf(vm.Metadata["created-by"]), "/instanceGroupManagers/")
	if persistent := withoutLocalSSDs(vm.Disks, s.Reply); len(persistent) < len(vm.Disks) {
		vm.Disks, s.Unmodelled = persistent, append(s.Unmodelled, "local SSDs")
	}
	if codec.ValueOf(vm.DeletionProtection) {
		s.UsedBy = []string{"Google (deletionProtection)"}
	}
	for i := range vm.NetworkInterfaces {
		nic := &vm.NetworkInterfaces[i]
		nic.IP = string(nic.NetworkIP)
		if s.BuiltIn && s.Has(managers) { // its template holds the network, and it goes with its manager
			nic.Network, nic.Subnetwork = "", ""
		}
		reserved, err := (addressReader{s.Reader}).reservation(ctx, s.Link, nic.Subnetwork, nic.IP)
		if err != nil {
			return err
		}
		nic.NetworkIP = cmp.Or(reserved, nic.NetworkIP)
		for j := range nic.AccessConfigs {
			access := &nic.AccessConfigs[j]
			access.IP = string(access.NatIP)
			if access.NatIP, err = (addressReader{s.Reader}).reservation(ctx, s.Link, "", access.IP); err != nil {
				return err
			}
		}
	}
	return nil
}

func canonicalInstance(vm Instance) Instance {
	vm.Status, vm.MachineType = cmp.Or(settled[vm.Status], vm.Status), api.LastSegment(vm.MachineType)
	for i := range vm.Disks {
		disk := &vm.Disks[i]
		if len(vm.Disks) == 1 && disk.Boot == nil {
			disk.Boot = new(true)
		}
		if !disk.boots() {
			disk.DeviceName = cmp.Or(disk.DeviceName, disk.Source.link().Name, codec.ValueOf(disk.InitializeParams).DiskName)
		}
	}
	for _, account := range vm.ServiceAccounts {
		api.ExpandScopes(account.Scopes)
	}
	return vm
}

// instanceHoldings lists what must leave one VM before another can have it.
func instanceHoldings(vm Instance) (keys []string) {
	for _, d := range vm.Disks {
		if disk := d.disk(vm); disk != "" && d.Mode != ReadOnly {
			keys = append(keys, "disk "+string(disk))
		}
	}
	for _, use := range vm.uses() {
		if use.ip.link().Name != "" {
			keys = append(keys, "the IP of "+string(use.ip))
		}
	}
	return keys
}

var metadataKeyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`) })

func validateInstance(vm Instance) error {
	var f resource.Faults
	f.When(!slices.Contains(vm.Status.Values(), string(vm.Status)), "status", "%q is not RUNNING, TERMINATED or SUSPENDED", vm.Status)
	f.When(len(vm.ServiceAccounts) > 1, "serviceAccounts", "at most one is allowed")
	checkDisks(&f, vm.Disks)
	for _, nic := range vm.NetworkInterfaces {
		f.When(len(nic.AccessConfigs) > 1, "networkInterfaces.accessConfigs", "at most one is allowed")
	}
	for _, key := range slices.Sorted(maps.Keys(vm.Metadata)) {
		f.When(!metadataKeyPattern().MatchString(key), "metadata", "the key %q must be up to 128 letters, digits, _ and -", key)
		f.When(len(codec.ValueOf(vm.Metadata[key])) > 256<<10, "metadata", "the value of %q is larger than 256 KiB", key)
	}
	f.CheckNames("tags", vm.Tags...)
	return f.Err()
}

func prepareInstance(ctx context.Context, reader resource.Reader, vm Instance) (_ Instance, err error) {
	for _, nic := range vm.NetworkInterfaces {
		for i, access := range nic.AccessConfigs {
			if nic.AccessConfigs[i].NatIP, err = (addressReader{reader}).named(ctx, resource.LinkTo(vm), "", access.NatIP); err != nil {
				return vm, err
			}
		}
	}
	var f resource.Faults
	for _, disk := range vm.Disks {
		f.When(disk.Source == "" && disk.InitializeParams == nil, "disks", "a disk of a new VM needs a source or initializeParams")
	}
	return vm, f.Err()
}

func alignInstance(actual, desired Instance) Instance {
	desired.Disks = slices.DeleteFunc(desired.Disks, AttachedDisk.isLocalSSD)
	alignDisks(actual, desired)
	for i := range min(len(actual.NetworkInterfaces), len(desired.NetworkInterfaces)) {
		old, nic := actual.NetworkInterfaces[i], &desired.NetworkInterfaces[i]
		nic.NetworkIP = alignIP(nic.NetworkIP, old.NetworkIP, old.IP)
		nic.alignMove(old)
		for j := range min(len(old.AccessConfigs), len(nic.AccessConfigs)) {
			nic.AccessConfigs[j].NatIP = alignIP(nic.AccessConfigs[j].NatIP, old.AccessConfigs[j].NatIP, old.AccessConfigs[j].IP)
		}
	}
	for i := range min(len(actual.ServiceAccounts), len(desired.ServiceAccounts)) {
		if email := actual.ServiceAccounts[i].Email; desired.ServiceAccounts[i].Email == "default" && strings.HasSuffix(email, "-compute@developer.gserviceaccount.com") {
			desired.ServiceAccounts[i].Email = email
		}
	}
	return desired
}

// pickedAnew stands for a reference that Google fills in when an interface moves.
const pickedAnew Ref = "(known after apply)"

// alignMove makes an interface that moves let go of what its left-out fields hold,
// which would otherwise count as still in use.
func (nic *NetworkInterface) alignMove(old NetworkInterface) {
	if cmp.Or(nic.Network, old.Network) == old.Network && cmp.Or(nic.Subnetwork, old.Subnetwork) == old.Subnetwork {
		return
	}
	nic.Network, nic.Subnetwork = cmp.Or(nic.Network, pickedAnew), cmp.Or(nic.Subnetwork, pickedAnew)
	if old.NetworkIP.link().Name != "" {
		nic.NetworkIP = cmp.Or(nic.NetworkIP, pickedAnew)
	}
}

func instanceEffect(c reconcile.FieldChange[Instance]) reconcile.Effect {
	d := c.Difference
	interrupts := func(reason string) reconcile.Effect {
		if c.Old.Status == Terminated || c.New.Status == Terminated {
			return reconcile.Effect{}
		}
		return resource.DowntimeBecause(reason)
	}
	switch top, _, _ := strings.Cut(d.Field, "."); {
	case top == "status", d.Field == "disks.autoDelete":
		// Stopping a VM that is declared stopped interrupts nothing that is desired.
		return reconcile.Effect{}
	case top == "disks":
		if old, now := c.Old.bootDisk(), c.New.bootDisk(); old.DeviceName != now.DeviceName || old.Source != now.Source || old.Mode != now.Mode {
			return resource.ReplaceBecause("the boot disk is another")
		}
		if d.Field == top && d.Edit == reconcile.Added {
			return reconcile.Effect{}
		}
		return interrupts("a disk is detached")
	case d.Field == "networkInterfaces":
		return resource.ReplaceBecause("the number of interfaces is fixed")
	case d.Field == "networkInterfaces.accessConfigs" && d.Edit == reconcile.Added:
		return reconcile.Effect{}
	case strings.HasPrefix(d.Field, "networkInterfaces.accessConfigs"):
		return interrupts("the external IP is taken off")
	case top == "networkInterfaces" && d.Edit == reconcile.Removed:
		return resource.ReplaceBecause("an interface cannot be left without it")
	}
	return interrupts("the VM is stopped for it")
}
