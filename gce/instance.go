package gce

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// Instance is a VM. Deleting or replacing it loses its data.
type Instance struct {
	_           [0]func()
	Name        string  `json:"name,omitempty" trueup:"key"`
	Zone        string  `json:"zone,omitempty" trueup:"key,required"`
	Description *string `json:"description,omitempty"`
	// Status is always managed, and is RUNNING unless it is given, so the run after
	// an interrupted restart starts the VM.
	Status InstanceStatus `json:"status,omitempty" trueup:"conditional,always,noignore" gce:"output"`
	// MachineType is such as "e2-small". Changing it restarts the VM, as does
	// changing MinCPUPlatform, ServiceAccounts or Scheduling.
	MachineType       string             `json:"machineType,omitempty" trueup:"conditional,required"`
	MinCPUPlatform    string             `json:"minCpuPlatform,omitempty" trueup:"conditional" gce:"setter=setMinCpuPlatform"`
	ServiceAccounts   []ServiceAccount   `json:"serviceAccounts,omitempty" trueup:"conditional,ordered"`
	Scheduling        *Scheduling        `json:"scheduling,omitempty" trueup:"conditional"`
	Disks             []AttachedDisk     `json:"disks,omitempty" trueup:"conditional,required"`
	NetworkInterfaces []NetworkInterface `json:"networkInterfaces,omitempty" trueup:"conditional,required,ordered"`
	// Tags are the network tags that firewalls match.
	Tags []string `json:"tags,omitempty" gce:"items"`
	// Labels and Metadata manage only the keys that they name. A nil value removes its key.
	Labels   map[string]*string `json:"labels,omitempty" trueup:"merged"`
	Metadata map[string]*string `json:"metadata,omitempty" trueup:"merged,secret" gce:"items"`
	// DeletionProtection keeps the VM when it is no longer listed, and blocks a replace.
	DeletionProtection *bool  `json:"deletionProtection,omitempty"`
	CanIPForward       *bool  `json:"canIpForward,omitempty"`
	Hostname           string `json:"hostname,omitempty" trueup:"immutable"`

	CPUPlatform string `json:"cpuPlatform,omitempty" trueup:"readonly"`
}

// AttachedDisk is a disk of a VM: an existing Source, or one to create.
type AttachedDisk struct {
	_ [0]func()
	// DeviceName identifies the disk within the VM. The boot disk needs none. Another
	// defaults to the name of the disk, which also matches one that it already has.
	DeviceName string `json:"deviceName,omitempty" trueup:"key"`
	// Boot need not be set on a VM's only disk.
	Boot *bool `json:"boot,omitempty"`
	// AutoDelete deletes the disk with the VM. It starts as true for a boot disk that
	// is made with the VM, and otherwise as false.
	AutoDelete       *bool       `json:"autoDelete,omitempty"`
	Mode             DiskMode    `json:"mode,omitempty"`
	Source           Ref         `json:"source,omitempty" gce:"to=disks,local"`
	InitializeParams *DiskParams `json:"initializeParams,omitempty" trueup:"createonly"`
}

// DiskParams describes a disk to create.
type DiskParams struct {
	_ [0]func()
	// SourceImage is such as "projects/debian-cloud/global/images/family/debian-12".
	SourceImage string `json:"sourceImage,omitempty"`
	DiskSizeGB  int64  `json:"diskSizeGb,omitempty" gce:"quoted"`
	DiskType    Ref    `json:"diskType,omitempty" gce:"to=diskTypes,local"`
	// DiskName is required, but for the boot disk. A disk that has it already is attached as it is.
	DiskName string `json:"diskName,omitempty"`
}

// NetworkInterface connects a VM to a network. Moving it restarts the VM.
type NetworkInterface struct {
	_          [0]func()
	Network    Ref `json:"network,omitempty" trueup:"optional,ref=network"`
	Subnetwork Ref `json:"subnetwork,omitempty" trueup:"optional,ref=subnetwork" gce:"local"`
	// NetworkIP is an internal IP or an [Address].
	NetworkIP Ref `json:"networkIP,omitempty" trueup:"optional,ref=address" gce:"ip,local"`
	// AccessConfigs holds one element for an external IP, or none.
	AccessConfigs []AccessConfig `json:"accessConfigs,omitempty" trueup:"ordered"`

	Name string `json:"name,omitempty" trueup:"readonly"`
	// IP is the internal IP, however it was given.
	IP string `json:"ip,omitempty" trueup:"readonly" gce:"-"`
}

// AccessConfig gives a network interface an external IP.
type AccessConfig struct {
	_    [0]func()
	Name string `json:"name,omitempty"`
	// NatIP is an [Address] or its IP. Without it the VM gets an ephemeral IP.
	NatIP       Ref         `json:"natIP,omitempty" trueup:"optional,ref=address" gce:"ip,local"`
	NetworkTier NetworkTier `json:"networkTier,omitempty"`

	// IP is the external IP, static or ephemeral.
	IP string `json:"ip,omitempty" trueup:"readonly" gce:"-"`
}

// ServiceAccount is the identity of a VM.
type ServiceAccount struct {
	_ [0]func()
	// Email may be "default", for the project's default account.
	Email string `json:"email,omitempty" trueup:"required"`
	// Scopes are URLs, or what follows "https://www.googleapis.com/auth/".
	Scopes []string `json:"scopes,omitempty"`
}

// Scheduling says what happens to a VM when its host is needed.
type Scheduling struct {
	_                 [0]func()
	AutomaticRestart  *bool             `json:"automaticRestart,omitempty"`
	OnHostMaintenance HostMaintenance   `json:"onHostMaintenance,omitempty"`
	Preemptible       *bool             `json:"preemptible,omitempty"`
	ProvisioningModel ProvisioningModel `json:"provisioningModel,omitempty"`
}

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
			DeleteRisk: resource.LosesData[Instance],
			Review:     checkRemovals,
			Inspect:    inspectInstance,
			Insert:     insertInstance,
			Update:     updateInstance,
		}.Erase(),
	}
}

// settled maps the states that a VM passes through to where each leads.
var settled = map[InstanceStatus]InstanceStatus{
	"": Running, "PROVISIONING": Running, "STAGING": Running, "REPAIRING": Running,
	"STOPPING": Terminated, "PENDING_STOP": Terminated, "STOPPED": Terminated, "SUSPENDING": Suspended,
}

func inspectInstance(ctx context.Context, s *resource.Sighting, vm *Instance) (err error) {
	s.BuiltIn = s.Mark == "" && strings.Contains(codec.ValueOf(vm.Metadata["created-by"]), "/instanceGroupManagers/")
	vm.Disks = withoutLocalSSDs(vm.Disks, s.Reply)
	if codec.ValueOf(vm.DeletionProtection) {
		s.UsedBy = []string{"Google (deletionProtection)"}
	}
	for i := range vm.NetworkInterfaces {
		nic := &vm.NetworkInterfaces[i]
		nic.IP = string(nic.NetworkIP)
		reserved, err := (look{s.Look}).reservation(ctx, s.Link, nic.Subnetwork, nic.IP)
		if err != nil {
			return err
		}
		nic.NetworkIP = cmp.Or(reserved, nic.NetworkIP)
		for j := range nic.AccessConfigs {
			access := &nic.AccessConfigs[j]
			access.IP = string(access.NatIP)
			if access.NatIP, err = (look{s.Look}).reservation(ctx, s.Link, "", access.IP); err != nil {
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
		for i, scope := range account.Scopes {
			if !strings.Contains(scope, "/") {
				account.Scopes[i] = "https://www.googleapis.com/auth/" + scope
			}
		}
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

var metadataKeyPattern = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`)

func validateInstance(vm Instance) error {
	var f resource.Faults
	f.AddIf(!slices.Contains(vm.Status.Values(), string(vm.Status)), "status", "%q is not RUNNING, TERMINATED or SUSPENDED", vm.Status)
	f.AddIf(len(vm.ServiceAccounts) > 1, "serviceAccounts", "at most one is allowed")
	checkDisks(&f, vm.Disks)
	for _, nic := range vm.NetworkInterfaces {
		f.AddIf(len(nic.AccessConfigs) > 1, "networkInterfaces.accessConfigs", "at most one is allowed")
	}
	for _, key := range slices.Sorted(maps.Keys(vm.Metadata)) {
		f.AddIf(!metadataKeyPattern.MatchString(key), "metadata", "the key %q must be up to 128 letters, digits, _ and -", key)
		f.AddIf(len(codec.ValueOf(vm.Metadata[key])) > 256<<10, "metadata", "the value of %q is larger than 256 KiB", key)
	}
	f.CheckNames("tags", vm.Tags...)
	return f.Err()
}

func prepareInstance(ctx context.Context, l resource.Look, vm Instance) (_ Instance, err error) {
	for _, nic := range vm.NetworkInterfaces {
		for i, access := range nic.AccessConfigs {
			if nic.AccessConfigs[i].NatIP, err = (look{l}).named(ctx, resource.LinkTo(vm), "", access.NatIP); err != nil {
				return vm, err
			}
		}
	}
	var f resource.Faults
	for _, disk := range vm.Disks {
		f.AddIf(disk.Source == "" && disk.InitializeParams == nil, "disks", "a disk of a new VM needs a source or initializeParams")
	}
	return vm, f.Err()
}

func alignInstance(actual, desired Instance) Instance {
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
