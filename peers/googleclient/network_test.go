package googleclient_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	compute "google.golang.org/api/compute/v1"

	"github.com/trueup/trueup/gce/gcetest"
)

func TestNetworking(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, d driver) {
		network := d.create(d.Networks.Insert(project, &compute.Network{Name: "net", ForceSendFields: []string{"AutoCreateSubnetworks"}}), d.Networks.Delete(project, "net"))
		d.do(d.Networks.Patch(project, "net", &compute.Network{Mtu: 1500}))
		assert.EqualValues(t, 1500, read(d, d.Networks.Get(project, "net")).Mtu)
		assert.Len(t, read(d, d.Networks.List(project)).Items, 2)

		subnets := d.Subnetworks
		subnet := d.create(subnets.Insert(project, region, &compute.Subnetwork{Name: "sub", Network: network, IpCidrRange: "10.0.0.0/24"}), subnets.Delete(project, region, "sub"))
		d.do(subnets.ExpandIpCidrRange(project, region, "sub", &compute.SubnetworksExpandIpCidrRangeRequest{IpCidrRange: "10.0.0.0/20"}))
		d.do(subnets.SetPrivateIpGoogleAccess(project, region, "sub", &compute.SubnetworksSetPrivateIpGoogleAccessRequest{PrivateIpGoogleAccess: true}))
		logs := &compute.Subnetwork{Fingerprint: read(d, subnets.Get(project, region, "sub")).Fingerprint, LogConfig: &compute.SubnetworkLogConfig{Enable: true}}
		d.do(subnets.Patch(project, region, "sub", logs))
		_, err := subnets.Patch(project, region, "sub", logs).Do()
		d.refused(err, http.StatusPreconditionFailed, "conditionNotMet")
		got := read(d, subnets.List(project, region).Filter("name = sub")).Items[0]
		assert.Equal(t, []any{"10.0.0.0/20", true, true}, []any{got.IpCidrRange, got.PrivateIpGoogleAccess, got.EnableFlowLogs})

		firewall := &compute.Firewall{Name: "fw", Network: network, TargetTags: []string{"web"}, Allowed: []*compute.FirewallAllowed{{IPProtocol: "TCP", Ports: []string{"80"}}}}
		d.create(d.Firewalls.Insert(project, firewall), d.Firewalls.Delete(project, "fw"))
		d.do(d.Firewalls.Update(project, "fw", read(d, d.Firewalls.Get(project, "fw"))))
		d.do(d.Firewalls.Patch(project, "fw", &compute.Firewall{ForceSendFields: []string{"Priority", "TargetTags"}}))
		firewall = read(d, d.Firewalls.List(project).Filter("name eq fw")).Items[0]
		assert.Zero(t, firewall.Priority)
		assert.Empty(t, firewall.TargetTags)
		assert.Equal(t, []string{"0.0.0.0/0"}, firewall.SourceRanges)
		assert.Equal(t, "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE", d.finish(d.Networks.Delete(project, "net")).Error.Errors[0].Code)

		d.create(d.Addresses.Insert(project, region, &compute.Address{Name: "ip", AddressType: "INTERNAL", Subnetwork: subnet}), d.Addresses.Delete(project, region, "ip"))
		d.do(d.Addresses.SetLabels(project, region, "ip", &compute.RegionSetLabelsRequest{
			Labels: map[string]string{"a": "b"}, LabelFingerprint: read(d, d.Addresses.Get(project, region, "ip")).LabelFingerprint,
		}))
		address := read(d, d.Addresses.AggregatedList(project)).Items["regions/"+region].Addresses[0]
		assert.Equal(t, []string{"10.0.0.2", "b"}, []string{address.Address, address.Labels["a"]})
	})
}

func TestCustomMode(t *testing.T) {
	d := drive(t, gcetest.Options{})
	d.create(d.Networks.Insert(project, &compute.Network{Name: "auto", AutoCreateSubnetworks: true}), d.Networks.Delete(project, "auto"))
	d.do(d.Networks.SwitchToCustomMode(project, "auto"))
	assert.False(t, read(d, d.Networks.Get(project, "auto")).AutoCreateSubnetworks)
	for scope, found := range read(d, d.Subnetworks.AggregatedList(project).Filter("name = auto")).Items {
		require.Len(t, found.Subnetworks, 1)
		d.do(d.Subnetworks.Delete(project, scope[len("regions/"):], "auto"))
	}
}

func TestPagesRetriesAndLimits(t *testing.T) {
	d := drive(t, gcetest.Options{})
	assert.Equal(t, project, read(d, d.Projects.Get(d.sim.ProjectNumber)).Name)
	for i := range 5 {
		name := fmt.Sprint("hc", i)
		insert := d.HttpHealthChecks.Insert(project, &compute.HttpHealthCheck{Name: name}).RequestId(fmt.Sprint("8a2f6c1e-52b4-4c7d-9a3e-0d1f2e3c4b5", i))
		d.create(insert, d.HttpHealthChecks.Delete(project, name))
		assert.Equal(t, read(d, d.HttpHealthChecks.Get(project, name)).Id, read(d, insert).TargetId)
	}
	var sizes []int
	require.NoError(t, d.HttpHealthChecks.List(project).MaxResults(2).Pages(t.Context(), func(page *compute.HttpHealthCheckList) error {
		sizes = append(sizes, len(page.Items))
		return nil
	}))
	assert.Equal(t, []int{2, 2, 1}, sizes)

	d.sim.Inject(gcetest.RateLimitFault(nil, 1))
	_, err := d.Networks.List(project).Do()
	d.refused(err, http.StatusForbidden, "rateLimitExceeded")

	d.sim.SetUnreachable("regions/us-east1")
	assert.Equal(t, []string{"regions/us-east1"}, read(d, d.Subnetworks.AggregatedList(project)).Unreachables)
}
