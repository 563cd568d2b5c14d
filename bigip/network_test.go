package bigip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/bigip/network"
	"github.com/trueup/trueup/bigip/profile"
	"github.com/trueup/trueup/reconcile"
)

func requireBlocked(t *testing.T, plan *reconcile.Plan, reason string, permission reconcile.Permission) {
	t.Helper()
	require.Len(t, plan.Blockers(), 1, "%s", plan)
	assert.Contains(t, plan.Blockers()[0].Reason, reason)
	assert.Equal(t, permission, plan.Blockers()[0].Permission)
}

func TestNetworkComesAndGoesInOrder(t *testing.T) {
	l := newWideLab(t)
	vlan := network.VLAN{Name: "blue", Tag: new(10), Interfaces: []network.Interface{{Name: "1.1", Tagged: new(true)}}}
	users := objects{bigip.Node{Name: "a", Address: "192.0.2.9%2"}, bigip.Virtual{Name: "v", Destination: "198.51.100.1%2:80", VLANs: []string{"blue"}, VLANsEnabled: new(true)}}
	desired := append(objects{
		network.Route{Name: "out", Network: "default%2", Gateway: "192.0.2.254%2"},
		network.SelfIP{Name: "inside", Address: "192.0.2.1%2/24", VLAN: "blue", AllowService: []string{"default"}},
		network.RouteDomain{Name: "tenant", ID: 2, VLANs: []string{"blue"}},
	}, users...)
	l.sync(append(desired, vlan)...)

	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Len(t, exported, len(users), "the network is exported only when it is named")

	vlan.Tag = new(11)
	requireBlocked(t, l.plan(append(desired, vlan)...), "tag", reconcile.Downtime)
	assert.Len(t, l.plan(users...).Blockers(), 2, "deleting the route and the self IP needs Downtime")

	l = l.allowing(reconcile.Downtime)
	l.sync(users...)
	assert.Subset(t, l.contents(), []string{"net/route-domain/Common/tenant", "net/vlan/Common/blue"})
	l.sync(append(desired, vlan)...)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestWhatTheDeviceLacksBlocksThePlan(t *testing.T) {
	l := newWideLab(t)
	for _, object := range (objects{
		bigip.Node{Name: "192.0.2.1%7"}, bigip.Virtual{Name: "v", Destination: "198.51.100.1%7:80"}, bigip.Partition{Name: "P", DefaultRouteDomain: new(7)},
		bigip.SNATPool{Name: "s", Members: []string{"203.0.113.1%7"}}, network.SelfIP{Name: "s", Address: "192.0.2.1%7/24", VLAN: "internal"},
	}) {
		requireBlocked(t, l.plan(object), "route domain 7", 0)
	}
	requireBlocked(t, l.plan(network.SelfIP{Name: "s", Address: "192.0.2.1/24", VLAN: "missing"}), "/Common/missing", 0)

	l.sim.SetProvisioned("gtm", false)
	requireBlocked(t, l.plan(gtm.Datacenter{Name: "dc"}), "gtm is not provisioned", 0)
	l.sync(certificate("site.crt"), bigip.Partition{Name: "P"})
	_, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestTheWayInIsNeverCut(t *testing.T) {
	l := newWideLab(t).allowing(reconcile.Downtime | reconcile.TakeOver)
	vlan, self := network.VLAN{Name: "in", Tag: new(10)}, network.SelfIP{Name: "in", Address: "127.0.0.1/8", VLAN: "in"}
	l.sync(vlan, self)
	for _, desired := range []objects{
		{vlan},
		{vlan, network.SelfIP{Name: "in", Address: "192.0.2.1/24", VLAN: "in"}},
		{vlan, network.SelfIP{Name: "in", Address: self.Address, VLAN: "in", AllowService: []string{"tcp:22"}}},
		{network.VLAN{Name: "in", Tag: new(11)}, self},
		{vlan, self, network.RouteDomain{Name: "2", VLANs: []string{"in"}}},
	} {
		requireBlocked(t, l.plan(desired...), "this connection goes through self IP /Common/in", 0)
	}
	self.Description = new("the way in")
	l.sync(vlan, self, network.SelfIP{Name: "other", Address: "192.0.2.1/24", VLAN: "in"})
	l.sync(vlan, self)
}

func TestVirtualAddressesAreManagedBesideTheDevicesOwn(t *testing.T) {
	l := newWideLab(t)
	virtual := bigip.Virtual{Name: "v", Destination: "198.51.100.1:80"}
	l.sync(virtual)
	advertised := ltm.VirtualAddress{Name: "198.51.100.1", RouteAdvertisement: ltm.AvailabilitySelective}
	l.sync(virtual, advertised)
	assert.Equal(t, "selective", l.byHand("GET", "ltm/virtual-address/198.51.100.1", "")["routeAdvertisement"])

	front := ltm.VirtualAddress{Name: "front", Address: "198.51.100.2", ARP: new(false)}
	virtual.Destination = "front:80"
	l.sync(virtual, front)
	assert.Equal(t, "/Common/front:80", l.byHand("GET", "ltm/virtual/v", "")["destination"])
	assert.NotContains(t, l.contents(), "ltm/virtual-address/Common/198.51.100.1")
	assert.Empty(t, l.sync(virtual), "it is kept while the virtual listens there")

	front.AutoDelete = new(true)
	l.sync(virtual, front)
	requireBlocked(t, l.plan(front), "autoDelete", 0)
	front.AutoDelete = new(false)
	l.sync(front)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestRecordOfKindsOutlivesItsPartition(t *testing.T) {
	l := newWideLab(t)
	l.sync(bigip.Partition{Name: "A"}, bigip.Partition{Name: "B"}, profile.UDP{Name: "/A/u"}, profile.UDP{Name: "/B/u"})
	l.sync(bigip.Partition{Name: "B"}, profile.UDP{Name: "/B/u"})
	l.reconnect(allKinds).destroy()
	assert.Empty(t, l.sim.Snapshot())
}
