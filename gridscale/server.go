package gridscale

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Server is a virtual machine. The changes that need it off share one power
// cycle, which needs [reconcile.Downtime], and also [reconcile.DataLoss] if it has
// a local storage. Deleting it needs DataLoss, and leaves its storages and IPs.
type Server struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// Power is always managed: a server that is not declared on is off. It cannot
	// be ignored, since a rerun needs it to end an interrupted power cycle.
	Power bool `json:"power,omitempty" trueup:"conditional,always,noignore" wire:"output"`
	Cores int  `json:"cores,omitempty" trueup:"conditional,required"`
	// Memory is in GB.
	Memory          int             `json:"memory,omitempty" trueup:"conditional,required"`
	HardwareProfile HardwareProfile `json:"hardware_profile,omitempty" trueup:"conditional"`
	// HardwareProfileConfig makes the profile custom.
	HardwareProfileConfig *HardwareConfig `json:"hardware_profile_config,omitempty" trueup:"conditional"`
	// AvailabilityZone is cleared by "".
	AvailabilityZone *AvailabilityZone `json:"availability_zone,omitempty" trueup:"conditional" default:""`
	// AutoRecovery starts the server again after its host fails.
	AutoRecovery *bool `json:"auto_recovery,omitempty" trueup:"conditional" default:"true"`
	// UserData is for the first boot, in base64; "" clears it.
	UserData *string `json:"user_data,omitempty" trueup:"conditional,secret"`

	// Storages are at most 8, or 2 on some profiles. Their order only picks the
	// boot disk of a server that has none.
	Storages []ServerStorage `json:"storages,omitempty" trueup:"conditional,ordered" wire:"read=relations.storages,output"`
	// Networks are the interfaces, in the order in which the guest sees them.
	Networks []ServerNetwork `json:"networks,omitempty" trueup:"conditional,ordered" wire:"read=relations.networks,output"`
	// PublicIPs are at most one of each family. They work through [PublicNetwork].
	PublicIPs []ServerIP `json:"public_ips,omitempty" trueup:"conditional" wire:"read=relations.public_ips,output"`
	// ISOImages are at most one.
	ISOImages []ServerISOImage `json:"isoimages,omitempty" wire:"read=relations.isoimages,output"`

	// Legacy hardware cannot gain or lose a storage while it runs.
	Legacy bool `json:"legacy,omitempty" trueup:"readonly"`
	// ConsoleToken opens the server's console.
	ConsoleToken string `json:"console_token,omitempty" trueup:"readonly,secret"`
	Info
	Site
}

// ObjectID gives the kind "server" and the key.
func (s Server) ObjectID() reconcile.ID { return objectID(kindServer, s.Key, s.Name) }

// ServerStorage attaches a [Storage], which can be on one server.
type ServerStorage struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"key,required,ref=storage" wire:"name=object_uuid"`
	// BootDevice can be true for one storage.
	BootDevice *bool `json:"bootdevice,omitempty" trueup:"mutable"`

	Capacity    int         `json:"capacity,omitempty" trueup:"readonly"`
	StorageType StorageType `json:"storage_type,omitempty" trueup:"readonly"`
	Controller  int         `json:"controller,omitempty" trueup:"readonly"`
	Bus         int         `json:"bus,omitempty" trueup:"readonly"`
	Target      int         `json:"target,omitempty" trueup:"readonly"`
	LUN         int         `json:"lun,omitempty" trueup:"readonly"`
}

// ServerNetwork is an interface on a [Network], or on [PublicNetwork].
type ServerNetwork struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"key,required,ref=network" wire:"name=object_uuid"`
	// Ordering ranks the interfaces in place of their order in the list. Give it
	// for all of them or for none.
	Ordering *int `json:"ordering,omitempty"`
	// BootDevice can be true for one interface, and comes before any disk.
	BootDevice *bool `json:"bootdevice,omitempty" trueup:"mutable" default:"false"`
	// Firewall holds the interface's own rules.
	Firewall Rules `json:"firewall,omitzero" trueup:"mutable"`
	// FirewallTemplate is a [Firewall].
	FirewallTemplate string `json:"firewall_template_uuid,omitempty" trueup:"mutable,ref=firewall"`
	// L3Security lists the CIDRs that the server may send from; none means any. On
	// the public network it is gridscale's to set.
	L3Security []string `json:"l3security,omitempty" trueup:"mutable" wire:"null"`
	// L3SecurityBlockAll lets the server send from no address at all.
	L3SecurityBlockAll *bool `json:"l3security_block_all,omitempty" trueup:"mutable" wire:"-" default:"false"`
	// PinnedIP is a fixed address from the network's DHCP range; "" frees it.
	PinnedIP *string `json:"pinned_ip,omitempty" trueup:"mutable" wire:"-" default:""`

	MAC       string `json:"mac,omitempty" trueup:"readonly"`
	PublicNet bool   `json:"public_net,omitempty" trueup:"readonly"`
}

// ServerIP attaches an [IP], which can be on one server or load balancer.
type ServerIP struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"key,required,ref=ip" wire:"name=object_uuid"`

	// IP is the address.
	IP     string `json:"ip,omitempty" trueup:"readonly"`
	Prefix string `json:"prefix,omitempty" trueup:"readonly"`
	Family int    `json:"family,omitempty" trueup:"readonly"`
}

// ServerISOImage puts an [ISOImage] in the server's drive.
type ServerISOImage struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"key,required,ref=isoimage" wire:"name=object_uuid"`
	// BootDevice makes the server try the image before any storage.
	BootDevice *bool `json:"bootdevice,omitempty"`
}

const privateNetworkLimit = 7

func (c *cloud) servers() resource.Resource[Server] {
	return resource.Resource[Server]{Client: c.Client, Finish: c.finishServer, Check: checkServer, Shape: func(_ context.Context, _ Server, body codec.Object) error {
		if body["hardware_profile_config"] != nil {
			delete(body, "hardware_profile") // the API refuses the two together
		}
		return nil
	}}
}

func (c *cloud) serverKind() reconcile.Kind {
	spec := c.servers().Spec()
	spec.Create, spec.Update, spec.Delete = c.createServer, c.updateServer, c.deleteServer
	spec.Canonical, spec.Align, spec.UniqueKeys = canonicalServer, alignServer, serverHoldings
	spec.Effect, spec.DeleteRisk = c.serverEffect, vendorkit.LosesData
	spec.Disabled = func(s Server) bool { return !s.Power }
	spec.Prepare = func(_ context.Context, request reconcile.ResolveRequest[Server]) (Server, error) {
		return alignServer(reconcile.Pair[Server]{New: request.Object}), nil
	}
	return reconcile.NewKind(spec)
}

func (c *cloud) finishServer(ctx context.Context, from api.Source, found *reconcile.Found[Server]) error {
	s := &found.Object
	s.AutoRecovery = cmp.Or(s.AutoRecovery, new(true))
	if s.HardwareProfile.isPreset() {
		s.HardwareProfileConfig = nil
	}
	for i, raw := range codec.ObjectsAt(from.Object, "relations.networks") {
		if err := c.finishInterface(ctx, from, raw, &s.Networks[i]); err != nil {
			return err
		}
	}
	// Whether stopping loses data is too much to leave to the relation's copy of the type.
	for i := 0; s.Power && i < len(s.Storages); i++ {
		storage, err := c.Related(ctx, from, kindStorage, s.Storages[i].Name)
		if err != nil {
			return err
		}
		if storage["storage_variant"] == string(VariantLocal) {
			s.Storages[i].StorageType = StorageLocal
		}
	}
	slices.SortFunc(s.Networks, func(a, b ServerNetwork) int {
		return cmp.Or(byOrdering(a, b), cmp.Compare(a.MAC, b.MAC), cmp.Compare(a.Name, b.Name))
	})
	slices.SortFunc(s.Storages, func(a, b ServerStorage) int {
		return cmp.Or(slices.Compare([]int{a.Controller, a.Bus, a.Target, a.LUN}, []int{b.Controller, b.Bus, b.Target, b.LUN}), cmp.Compare(a.Name, b.Name))
	})
	return nil
}

func (c *cloud) finishInterface(ctx context.Context, server api.Source, raw codec.Object, nic *ServerNetwork) error {
	nic.Ordering = new(codec.ValueOf(nic.Ordering))
	if nic.PublicNet {
		nic.L3Security = nil
		return nil
	}
	if raw["l3security"] != nil && len(nic.L3Security) == 0 {
		nic.L3SecurityBlockAll = new(true)
	}
	pins, err := reconcile.Once(server.Reading, "pins on "+nic.Name, func() (map[string]string, error) {
		network, err := c.pinsOf(ctx, server, nic.Name)
		pins := map[string]string{}
		for _, pin := range codec.ObjectsAt(network, "pinned_servers") {
			pins[codec.TextAt(pin, "server_uuid")] = codec.TextAt(pin, "ip")
		}
		return pins, err
	})
	if ip := pins[api.UUID(server.Object)]; ip != "" {
		nic.PinnedIP = &ip
	}
	return err
}

func canonicalServer(s Server) Server {
	// The base64 command breaks its lines, and a difference here restarts the server.
	respellOptional(s.UserData, func(text string) string { return strings.Join(strings.Fields(text), "") })
	for _, nic := range s.Networks {
		nic.Firewall.respell()
		vendorkit.RespellAll(nic.L3Security, vendorkit.CanonicalCIDR)
		respellOptional(nic.PinnedIP, vendorkit.CanonicalAddress)
	}
	return s
}

// serverHoldings counts storages too: on two servers at once, one is refused or
// corrupted.
func serverHoldings(s Server) (keys []string) {
	for _, ip := range s.PublicIPs {
		keys = append(keys, useOfIP(ip.Name), attachmentOfIP(ip.Name))
	}
	for _, storage := range s.Storages {
		keys = append(keys, fmt.Sprintf("storage %q", storage.Name))
	}
	for _, nic := range s.Networks {
		if ip := codec.ValueOf(nic.PinnedIP); ip != "" {
			keys = append(keys, fmt.Sprintf("address %s on network %q", ip, nic.Name))
		}
	}
	return keys
}

func checkServer(s Server, found *vendorkit.Faults) {
	found.When(s.Cores < 0, "cores", "must be at least 1")
	found.When(s.Memory < 0, "memory", "must be at least 1")
	found.When(s.HardwareProfileConfig != nil && s.HardwareProfile.isPreset(), "hardware_profile_config", "cannot be combined with the profile %q", s.HardwareProfile)
	_, err := base64.StdEncoding.DecodeString(codec.ValueOf(s.UserData))
	found.When(err != nil, "user_data", "is not base64")
	found.When(len(s.Storages) > s.storageLimit(), "storages", "this hardware takes at most %d", s.storageLimit())
	found.When(count(s.Storages, ServerStorage.boots) > 1, "storages.bootdevice", "is true for more than one")
	found.When(len(s.PublicIPs) > 2, "public_ips", "a server takes one of each family")
	found.When(len(s.ISOImages) > 1, "isoimages", "a server takes one")

	ranked := count(s.Networks, func(nic ServerNetwork) bool { return nic.Ordering != nil })
	found.When(ranked > 0 && ranked < len(s.Networks), "networks.ordering", "must be given for all interfaces or for none")
	found.When(count(s.Networks, ServerNetwork.boots) > 1, "networks.bootdevice", "is true for more than one")
	found.When(count(s.Networks, ServerNetwork.isPrivate) > privateNetworkLimit, "networks", "a server takes %d private ones", privateNetworkLimit)
	for _, nic := range s.Networks {
		blocksAll, pin := codec.ValueOf(nic.L3SecurityBlockAll), codec.ValueOf(nic.PinnedIP)
		found.When(codec.ValueOf(nic.Ordering) < 0, "networks.ordering", "is negative")
		found.When(!nic.isPrivate() && (len(nic.L3Security) > 0 || blocksAll), "networks.l3security", "is gridscale's to set on the public network")
		found.When(!nic.isPrivate() && pin != "", "networks.pinned_ip", "is for private networks; use public_ips")
		found.When(blocksAll && len(nic.L3Security) > 0, "networks.l3security", "cannot be combined with l3security_block_all")
		checkCIDRs(found, "networks.l3security", nic.L3Security...)
		checkAddress(found, "networks.pinned_ip", pin)
		nic.Firewall.check("networks.firewall", found)
	}
}

func (s ServerStorage) boots() bool     { return codec.ValueOf(s.BootDevice) }
func (s ServerStorage) isLocal() bool   { return s.StorageType == StorageLocal }
func (n ServerNetwork) boots() bool     { return codec.ValueOf(n.BootDevice) }
func (n ServerNetwork) isPrivate() bool { return !n.PublicNet && n.Name != PublicNetwork }

func count[E any](elements []E, pick func(E) bool) (n int) {
	for _, element := range elements {
		if pick(element) {
			n++
		}
	}
	return n
}
