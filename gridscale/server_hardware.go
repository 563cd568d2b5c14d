package gridscale

import (
	"slices"
)

// HardwareConfig is a server's hardware in detail. It is managed as a whole.
type HardwareConfig struct {
	_                    [0]func()
	MachineType          MachineType   `json:"machinetype,omitempty" trueup:"required"`
	StorageDevice        StorageDevice `json:"storage_device,omitempty" trueup:"required"`
	USBController        USBController `json:"usb_controller,omitempty" trueup:"required"`
	NetworkModel         NetworkModel  `json:"network_model,omitempty" trueup:"required"`
	NestedVirtualization bool          `json:"nested_virtualization,omitempty" trueup:"always" wire:"send"`
	HyperVExtensions     bool          `json:"hyperv_extensions,omitempty" trueup:"always" wire:"send"`
	SerialInterface      bool          `json:"serial_interface,omitempty" trueup:"always" wire:"send"`
	ServerRenice         bool          `json:"server_renice,omitempty" trueup:"always" wire:"send"`
}

// HardwareProfile is a ready-made [HardwareConfig].
type HardwareProfile string

// The profiles.
const (
	ProfileDefault   HardwareProfile = "default"
	ProfileNested    HardwareProfile = "nested"
	ProfileLegacy    HardwareProfile = "legacy"
	ProfileCiscoCSR  HardwareProfile = "cisco_csr"
	ProfileSophosUTM HardwareProfile = "sophos_utm"
	ProfileF5BigIP   HardwareProfile = "f5_bigip"
	ProfileQ35       HardwareProfile = "q35"
	ProfileCustom    HardwareProfile = "custom"
)

// Values lists the profiles.
func (HardwareProfile) Values() []string {
	return []string{"default", "nested", "legacy", "cisco_csr", "sophos_utm", "f5_bigip", "q35", "custom"}
}

func (p HardwareProfile) isPreset() bool {
	return p != ProfileCustom && slices.Contains(p.Values(), string(p))
}

// storageLimit gives the higher limit where the hardware is not known.
func (s Server) storageLimit() int {
	small := []HardwareProfile{ProfileLegacy, ProfileCiscoCSR, ProfileSophosUTM, ProfileF5BigIP, ProfileCustom}
	if slices.Contains(small, s.HardwareProfile) || s.HardwareProfile == "" && s.HardwareProfileConfig != nil {
		return 2
	}
	return 8
}

// MachineType is a chipset and its firmware.
type MachineType string

// The machine types.
const (
	MachineI440FX  MachineType = "i440fx"
	MachineQ35BIOS MachineType = "q35_bios"
	MachineQ35UEFI MachineType = "q35_uefi"
)

// Values lists the machine types.
func (MachineType) Values() []string {
	return []string{"i440fx", "q35_bios", "q35_uefi"}
}

// StorageDevice is how a guest sees its disks.
type StorageDevice string

// The storage devices.
const (
	DeviceIDE         StorageDevice = "ide"
	DeviceSATA        StorageDevice = "sata"
	DeviceVirtioSCSI  StorageDevice = "virtio_scsi"
	DeviceVirtioBlock StorageDevice = "virtio_block"
)

// Values lists the storage devices.
func (StorageDevice) Values() []string {
	return []string{"ide", "sata", "virtio_scsi", "virtio_block"}
}

// USBController is a guest's USB controller.
type USBController string

// The controllers.
const (
	USBNECXHCI   USBController = "nec_xhci"
	USBPIIX3UHCI USBController = "piix3_uhci"
)

// Values lists the controllers.
func (USBController) Values() []string {
	return []string{"nec_xhci", "piix3_uhci"}
}

// NetworkModel is how a guest sees its interfaces.
type NetworkModel string

// The network models.
const (
	ModelE1000   NetworkModel = "e1000"
	ModelE1000E  NetworkModel = "e1000e"
	ModelVirtio  NetworkModel = "virtio"
	ModelVMXNet3 NetworkModel = "vmxnet3"
)

// Values lists the network models.
func (NetworkModel) Values() []string {
	return []string{"e1000", "e1000e", "virtio", "vmxnet3"}
}

// AvailabilityZone keeps servers apart within a location.
type AvailabilityZone string

// The zones.
const (
	ZoneA AvailabilityZone = "a"
	ZoneB AvailabilityZone = "b"
	ZoneC AvailabilityZone = "c"
)

// Values lists the zones.
func (AvailabilityZone) Values() []string {
	return []string{"a", "b", "c"}
}
