package googleclient_test

import (
	"net/http"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	compute "google.golang.org/api/compute/v1"
)

func TestInstance(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, d driver) {
		vms := d.Instances
		get := func() *compute.Instance { return read(d, vms.Get(project, zone, "vm")) }
		d.vm("vm")
		assert.Equal(t, read(d, d.Images.GetFromFamily("debian-cloud", "debian-12")).SelfLink, read(d, d.Disks.Get(project, zone, "vm")).SourceImage)

		vm := get()
		d.do(vms.SetLabels(project, zone, "vm", &compute.InstancesSetLabelsRequest{Labels: map[string]string{"a": "b"}, LabelFingerprint: vm.LabelFingerprint}))
		d.do(vms.SetTags(project, zone, "vm", &compute.Tags{Items: []string{"web"}, Fingerprint: vm.Tags.Fingerprint}))
		d.do(vms.SetMetadata(project, zone, "vm", &compute.Metadata{Items: []*compute.MetadataItems{{Key: "k", Value: new("v")}}, Fingerprint: vm.Metadata.Fingerprint}))
		vm = get()
		vm.CanIpForward = true
		d.do(vms.Update(project, zone, "vm", vm))

		resize := vms.SetMachineType(project, zone, "vm", &compute.InstancesSetMachineTypeRequest{MachineType: "zones/" + zone + "/machineTypes/e2-small"})
		assert.Equal(t, "RESOURCE_NOT_READY", d.finish(resize).Error.Errors[0].Code)
		d.do(vms.Stop(project, zone, "vm"))
		d.do(resize)
		d.do(vms.SetMinCpuPlatform(project, zone, "vm", &compute.InstancesSetMinCpuPlatformRequest{MinCpuPlatform: "Intel Skylake"}))
		d.do(vms.SetScheduling(project, zone, "vm", &compute.Scheduling{AutomaticRestart: new(false)}))
		d.do(vms.SetServiceAccount(project, zone, "vm", &compute.InstancesSetServiceAccountRequest{Email: "web@example.com"}))
		d.do(vms.UpdateNetworkInterface(project, zone, "vm", "nic0", &compute.NetworkInterface{NetworkIP: "10.134.0.9", Fingerprint: get().NetworkInterfaces[0].Fingerprint}))
		d.do(vms.Start(project, zone, "vm"))
		d.do(vms.DeleteAccessConfig(project, zone, "vm", "nat", "nic0"))
		d.do(vms.AddAccessConfig(project, zone, "vm", "nic0", &compute.AccessConfig{Name: "public"}))

		disk := d.create(d.Disks.Insert(project, zone, &compute.Disk{Name: "data", SizeGb: 50}), d.Disks.Delete(project, zone, "data"))
		d.do(vms.AttachDisk(project, zone, "vm", &compute.AttachedDisk{Source: disk, DeviceName: "data"}))
		d.do(vms.SetDiskAutoDelete(project, zone, "vm", true, "data"))
		assert.True(t, get().Disks[1].AutoDelete)
		d.do(vms.DetachDisk(project, zone, "vm", "data"))

		d.do(vms.SetDeletionProtection(project, zone, "vm"))
		_, err := vms.Delete(project, zone, "vm").Do()
		d.refused(err, http.StatusBadRequest, "invalidResourceUsage")
		d.do(vms.SetDeletionProtection(project, zone, "vm").DeletionProtection(false))

		vm = read(d, vms.AggregatedList(project)).Items["zones/"+zone].Instances[0]
		nic := vm.NetworkInterfaces[0]
		assert.Equal(t,
			[]any{"RUNNING", "e2-small", "b", "web", "v", true, false, "web@example.com", "10.134.0.9", "public", 1, int64(20)},
			[]any{
				vm.Status, path.Base(vm.MachineType), vm.Labels["a"], vm.Tags.Items[0], *vm.Metadata.Items[0].Value, vm.CanIpForward,
				*vm.Scheduling.AutomaticRestart, vm.ServiceAccounts[0].Email, nic.NetworkIP, nic.AccessConfigs[0].Name, len(vm.Disks), vm.Disks[0].DiskSizeGb,
			})
	})
}

func TestInstanceGroup(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, d driver) {
		groups := d.InstanceGroups
		members := []*compute.InstanceReference{{Instance: d.vm("a")}, {Instance: d.vm("b")}}
		d.create(groups.Insert(project, zone, &compute.InstanceGroup{Name: "ig"}), groups.Delete(project, zone, "ig"))
		d.do(groups.AddInstances(project, zone, "ig", &compute.InstanceGroupsAddInstancesRequest{Instances: members}))
		d.do(groups.RemoveInstances(project, zone, "ig", &compute.InstanceGroupsRemoveInstancesRequest{Instances: members[:1]}))
		d.do(groups.SetNamedPorts(project, zone, "ig", &compute.InstanceGroupsSetNamedPortsRequest{
			NamedPorts: []*compute.NamedPort{{Name: "http", Port: 80}}, Fingerprint: read(d, groups.Get(project, zone, "ig")).Fingerprint,
		}))
		listed := read(d, groups.ListInstances(project, zone, "ig", &compute.InstanceGroupsListInstancesRequest{InstanceState: "ALL"})).Items
		assert.Equal(t, members[1].Instance, listed[0].Instance)
		group := read(d, groups.List(project, zone)).Items[0]
		assert.Equal(t, []int64{1, 80}, []int64{group.Size, group.NamedPorts[0].Port})
	})
}
