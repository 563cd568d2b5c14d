package gce_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

const (
	inZone = "zones/" + zone + "/"
	vmPath = inZone + "instances/vm"
)

func vmWith(name string, disks ...gce.AttachedDisk) gce.Instance {
	return with(vm(name), func(i *gce.Instance) {
		i.Disks[0].Boot = new(true)
		i.Disks = append(i.Disks, disks...)
	})
}

func newDisk(name string) gce.AttachedDisk {
	return gce.AttachedDisk{InitializeParams: &gce.DiskParams{DiskName: name}}
}

func onAddress(vm gce.Instance, address gce.Ref) gce.Instance {
	vm.NetworkInterfaces = []gce.NetworkInterface{{AccessConfigs: []gce.AccessConfig{{NatIP: address}}}}
	return vm
}

func TestADiskIsMadeBeforeItIsAttached(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		data := gce.AttachedDisk{InitializeParams: &gce.DiskParams{DiskName: "data", DiskSizeGB: 20, DiskType: "pd-ssd"}}
		p.Allow = reconcile.Downtime
		p.sync(vm("vm"))
		assert.Equal(t, []string{"POST " + inZone + "disks", "POST " + vmPath + "/attachDisk"}, p.sync(vmWith("vm", data)))
		assert.JSONEq(t, `{"name":"data","sizeGb":"20","type":"`+api+inZone+`diskTypes/pd-ssd"}`, p.sent(0))

		p.sync(vm("vm"))
		assert.Equal(t, []string{"POST " + vmPath + "/attachDisk"}, p.sync(vmWith("vm", data)), "it has outlived its detach")
	})
}

func TestANewDiskThatLagsIsMadeOnce(t *testing.T) {
	p := newProject(t)
	p.sync(vm("vm"))
	p.SetLag(2)
	assert.Equal(t, 1, strings.Count(strings.Join(p.sync(vmWith("vm", newDisk("data"))), " "), "/disks"))
}

func TestADiskThatCannotBeMadeCostsNoOther(t *testing.T) {
	p := newProject(t)
	named := func(disk string) gce.Instance {
		return vmWith("vm", gce.AttachedDisk{DeviceName: disk, InitializeParams: &gce.DiskParams{DiskName: disk}})
	}
	p.sync(named("old"))
	p.Allow = reconcile.Downtime
	p.FailNext(gcetest.Failure{Match: simulator.Matching("POST", "/disks"), Code: "QUOTA_EXCEEDED"})
	_, err := p.Sync(t.Context(), objects{named("new")})
	require.Error(t, err)
	assert.True(t, p.plan(named("old")).Empty())
}

func TestANewDataDiskNeedsAName(t *testing.T) {
	// Google would name it by its place, and attach whatever disk has that name.
	_, err := newProject(t).Plan(t.Context(), objects{vmWith("vm", gce.AttachedDisk{DeviceName: "data", InitializeParams: &gce.DiskParams{DiskSizeGB: 20}})})
	assert.ErrorContains(t, err, "diskName: is required")
}

func TestADiskKeepsTheDeviceNameThatItHas(t *testing.T) {
	p := newProject(t)
	p.sync(vm("vm"))
	p.byHand("POST", inZone+"disks", `{"name":"data"}`)
	p.byHand("POST", vmPath+"/attachDisk", `{"source":"`+inZone+`disks/data"}`)
	for _, disk := range []gce.AttachedDisk{{Source: "data"}, newDisk("data")} {
		assert.Empty(t, p.sync(vmWith("vm", disk)))
	}
	p.Allow = reconcile.Downtime
	renamed := with(newDisk("data"), func(d *gce.AttachedDisk) { d.DeviceName = "db" })
	assert.Equal(t, []string{"POST " + vmPath + "/detachDisk", "POST " + vmPath + "/attachDisk"}, p.sync(vmWith("vm", renamed)))
}

func TestDisksSwapDeviceNames(t *testing.T) {
	p := newProject(t)
	p.Allow = reconcile.Downtime
	p.sync(vmWith("vm", newDisk("a"), newDisk("b")))
	assert.Len(t, p.sync(vmWith("vm", gce.AttachedDisk{DeviceName: "b", Source: "a"}, gce.AttachedDisk{DeviceName: "a", Source: "b"})), 4)
}

func TestAnotherDiskDoesNotInheritAutoDelete(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	p.byHand("POST", inZone+"disks", `{"name":"precious"}`)
	p.sync(vmWith("vm", gce.AttachedDisk{DeviceName: "data", AutoDelete: new(true), InitializeParams: &gce.DiskParams{DiskName: "scratch"}}))
	p.sync(vmWith("vm", gce.AttachedDisk{DeviceName: "data", Source: "precious"}))
	p.destroy()
	p.byHand("GET", inZone+"disks/precious", "")
}

func TestAVMDoesNotTakeAWantedDiskWithIt(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	doomed := with(newDisk("data"), func(d *gce.AttachedDisk) { d.AutoDelete = new(true) })
	p.sync(vmWith("vm", doomed))
	heir := vmWith("vm", gce.AttachedDisk{Source: "data"})
	for name, desired := range map[string]gce.Instance{
		"replaced":  with(heir, func(i *gce.Instance) { i.Hostname = "vm.example.com" }),
		"renamed":   with(heir, func(i *gce.Instance) { i.Name = "other" }),
		"by name":   vmWith("other", newDisk("data")),
		"boot disk": with(vm("vm"), func(i *gce.Instance) { i.Hostname, i.Disks = "vm.example.com", []gce.AttachedDisk{{Source: "vm"}} }),
	} {
		blockers := p.plan(desired).Blockers()
		if assert.Len(t, blockers, 1, name) {
			assert.Contains(t, blockers[0].Reason, "autoDelete", name)
		}
	}
	assert.Empty(t, p.plan(with(vmWith("vm", doomed), func(i *gce.Instance) { i.Hostname = "vm.example.com" })).Blockers(), "it makes its own disk anew")

	id := p.field(inZone+"disks/data", "id")
	p.sync(vmWith("vm", gce.AttachedDisk{Source: "data", AutoDelete: new(false)}))
	assert.Equal(t, []string{"DELETE " + vmPath, "POST " + inZone + "instances"}, p.sync(vmWith("other", gce.AttachedDisk{Source: "data"})))
	assert.Equal(t, id, p.field(inZone+"disks/data", "id"))
}

func TestADiskAndAnAddressMoveBetweenVMs(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.SetPolls(3)
		p.Allow = reconcile.Downtime
		holding := func(name string) gce.Instance { return onAddress(vmWith(name, newDisk("data")), "a") }
		p.sync(poolIP, vm("a"), holding("b"))
		assert.Equal(t, []string{
			"POST " + inZone + "instances/b/detachDisk", "POST " + inZone + "instances/b/deleteAccessConfig",
			"POST " + inZone + "instances/a/attachDisk", "POST " + inZone + "instances/a/addAccessConfig",
		}, p.sync(poolIP, holding("a"), vm("b")))

		_, err := p.Plan(t.Context(), objects{poolIP, holding("a"), holding("b")})
		assert.ErrorContains(t, err, "is also wanted by")
	})
}

func TestVMsTradeAddresses(t *testing.T) {
	p := newProjectWith(t, gcetest.Options{}, func(c *gce.Config) { c.Writers = 1 })
	p.Allow = reconcile.Downtime
	other := gce.Address{Name: "b", Region: region}
	p.sync(poolIP, other, onAddress(vm("x"), "a"), onAddress(vm("y"), "b"))
	p.sync(poolIP, other, onAddress(vm("x"), "b"), onAddress(vm("y"), "a"))
}

func TestAReadOnlyDiskCanBeShared(t *testing.T) {
	p := newProject(t)
	p.byHand("POST", inZone+"disks", `{"name":"data"}`)
	shared := gce.AttachedDisk{Source: "data", Mode: gce.ReadOnly}
	assert.Len(t, p.sync(vmWith("a", shared), vmWith("b", shared)), 2)
}

func TestALiteralIPStandsForItsAddressInANewObject(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	p.sync(pool, poolIP, poolRule)
	literal := gce.Ref(p.field("regions/us-central1/addresses/a", "address").(string))
	assert.Equal(t, []string{"DELETE regions/us-central1/forwardingRules/lb", "POST regions/us-central1/forwardingRules"},
		p.sync(pool, with(poolRule, func(r *gce.ForwardingRule) { r.Name, r.IPAddress = "new", literal })), "the address is in use, so it stays")

	p.sync(poolIP)
	assert.Equal(t, []string{"POST " + inZone + "instances"}, p.sync(onAddress(vm("vm"), literal)))
}

func TestAProtectedVMIsKeptWhole(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	protected := with(vm("vm"), func(i *gce.Instance) { i.DeletionProtection = new(true) })
	p.sync(protected, group("blue", "vm"))
	assert.Contains(t, p.plan(with(protected, func(i *gce.Instance) { i.Hostname = "vm.example.com" }), group("blue", "vm")).String(), "deletionProtection")
	assert.Equal(t, []string{"POST " + inZone + "instanceGroups/blue/removeInstances"}, p.sync(group("blue")))
}

func TestALocalSSDIsLeftAlone(t *testing.T) {
	p := newProject(t)
	p.byHand("POST", inZone+"instances", `{"name":"vm","machineType":"`+inZone+`machineTypes/e2-small","networkInterfaces":[{}],"disks":[
		{"boot":true,"initializeParams":{"sourceImage":"projects/debian-cloud/global/images/family/debian-12"}},
		{"type":"SCRATCH","deviceName":"local-ssd-0","autoDelete":true,"initializeParams":{"diskType":"`+inZone+`diskTypes/local-ssd"}}]}`)
	assert.Equal(t, []string{"POST " + vmPath + "/setLabels"}, p.sync(vm("vm")))

	p.Allow = anything
	_, err := p.Sync(t.Context(), objects{with(vm("vm"), func(i *gce.Instance) { i.MachineType = "e2-medium" })})
	require.ErrorContains(t, err, "discardLocalSsd")
	assert.Equal(t, "RUNNING", p.field(vmPath, "status"))
}

func TestAVMKeepsItsDeclaredIPInAnotherNetwork(t *testing.T) {
	p := newProject(t)
	p.Allow = reconcile.Downtime
	twin := with(subnet, func(s *gce.Subnetwork) { s.Name, s.Network = "twin", "twin" })
	in := func(subnetwork gce.Ref) objects {
		return objects{network, subnet, gce.Network{Name: "twin"}, twin, with(vm("vm"), func(i *gce.Instance) {
			i.NetworkInterfaces = []gce.NetworkInterface{{Subnetwork: subnetwork, NetworkIP: "10.0.0.77"}}
		})}
	}
	p.sync(in("sub")...)
	assert.Len(t, p.sync(in("twin")...), 3)
}
