package tfstate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/tfstate"
)

type simulated interface {
	Do(method, path, body string) (int, string)
	Writes() []simulator.Request
	ClearRequests()
	Close()
}

// byHand takes lines of "PATH BODY" to post.
func byHand(t *testing.T, sim simulated, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		path, body, _ := strings.Cut(strings.TrimSpace(line), " ")
		status, reply := sim.Do("POST", path, body)
		require.Less(t, status, 300, "%s%s", line, reply)
	}
}

// checkExport takes lines of "ADDRESS VALUES => OUTCOME". An outcome is the objects that
// take the resource's place, or why it is skipped. The export must be adopted as it is.
func checkExport(t *testing.T, sim simulated, keys map[string]string, lines string) {
	t.Helper()
	device, _, err := estate.NewDevice("lab", keys, all.Vendors())
	require.NoError(t, err)
	client, err := device.Connect(nil)
	require.NoError(t, err)
	defer client.Close()

	var resources []string
	want, got := map[string]string{}, map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		address, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		values, outcome, _ := strings.Cut(rest, " => ")
		resourceType, _, _ := strings.Cut(address, ".")
		resources, want[address] = append(resources, fmt.Sprintf(`{"address": %q, "mode": "managed", "type": %q, "values": %s}`, address, resourceType, values)), outcome
	}
	state, err := tfstate.Read(strings.NewReader(`{"format_version": "1.0", "values": {"root_module": {"resources": [` + strings.Join(resources, ",") + `]}}}`))
	require.NoError(t, err)
	r := reconcile.Reconciler{Target: client, Owner: "shop"}
	export, err := state.Export(t.Context(), r, reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Empty(t, sim.Writes())

	for _, object := range export.Objects {
		id := reconcile.Identify(client, object)
		assert.NotEmpty(t, export.Addresses[id], "no resource names %s", id)
		for _, address := range export.Addresses[id] {
			got[address] = strings.TrimPrefix(got[address]+", "+id.String(), ", ")
		}
	}
	for _, skipped := range export.Skipped {
		got[skipped.Address] += skipped.Reason
	}
	assert.Equal(t, want, got)

	plan, err := r.Plan(t.Context(), export.Objects)
	require.NoError(t, err)
	assert.Empty(t, plan.Blockers())
	for _, change := range plan.Changes() {
		assert.Equal(t, reconcile.Adopt, change.Action, plan)
	}
}

const (
	noKind   = "trueup has no kind or field for this type"
	noParent = "it is a part of an object that the state does not hold; list it as a contribution, or export that object too"
)

func TestNetScaler(t *testing.T) {
	sim := netscalertest.NewServer()
	defer sim.Close()
	byHand(t, sim, `
		server {"server": {"name": "Web1", "ipaddress": "192.0.2.1"}}
		server {"server": {"name": "unnamed", "ipaddress": "192.0.2.2"}}
		server {"server": {"name": "theirs", "ipaddress": "192.0.2.3", "comment": "[trueup:1:server:theirs:blog]"}}
		servicegroup {"servicegroup": {"servicegroupname": "shop", "servicetype": "HTTP"}}
		servicegroup_servicegroupmember_binding {"servicegroup_servicegroupmember_binding": {"servicegroupname": "shop", "servername": "unnamed", "port": 80}}
		lbmonitor {"lbmonitor": {"monitorname": "up", "type": "TCP"}}
		lbvserver {"lbvserver": {"name": "front", "servicetype": "SSL"}}
		vlan {"vlan": {"id": 40}}
		dnsaddrec {"dnsaddrec": {"hostname": "a.example.com", "ipaddress": "192.0.2.8"}}
		dnsaddrec {"dnsaddrec": {"hostname": "a.example.com", "ipaddress": "192.0.2.9"}}
		nsacl {"nsacl": {"aclname": "deny", "aclaction": "DENY"}}
		nsacls?action=apply {"nsacls": {}}`)
	checkExport(t, sim, map[string]string{"vendor": "netscaler", "url": sim.URL, "username": sim.Username, "password": sim.Password}, `
		citrixadc_server.web["a"] {"id": "web1", "name": "web1"} => server Web1
		citrixadc_server.web["b"] {"id": "hunter2", "name": "hunter2"} => the device has no such server
		citrixadc_server.theirs {"name": "theirs"} => server theirs is left out: it belongs to blog
		citrixadc_server.nameless {"name": null} => its attributes do not say which object it is
		citrixadc_servicegroup.shop {"servicegroupname": "shop"} => servicegroup shop
		citrixadc_servicegroup_servicegroupmember_binding.m[0] {"id": "shop,unnamed,80", "servicegroupname": "shop"} => servicegroup shop
		citrixadc_servicegroup_lbmonitor_binding.other {"servicegroupname": "other", "monitorname": "up"} => `+noParent+`
		citrixadc_lbmonitor.up {"monitorname": "up", "type": "TCP", "password": "hunter2"} => lbmonitor up
		citrixadc_lbmonitor.builtin {"monitorname": "ping"} => lbmonitor ping is left out: it is built in
		citrixadc_lbvserver.front {"name": "front"} => lbvserver front
		citrixadc_sslvserver.front {"vservername": "front"} => lbvserver front
		citrixadc_sslvserver_sslcertkey_binding.front {"vservername": "front"} => lbvserver front
		citrixadc_sslvserver_ecccurve_binding.front {"vservername": "front"} => lbvserver front
		citrixadc_lbvserver_filterpolicy_binding.front {"name": "front"} => `+noKind+`
		citrixadc_vlan.v {"id": "40", "vlanid": 40} => vlan 40
		citrixadc_vlan_nsip_binding.v {"id": "40,192.0.2.5", "vlanid": 40} => vlan 40
		citrixadc_dnsaddrec.a {"hostname": "a.example.com", "ipaddress": "192.0.2.9"} => dnsaddrec a.example.com/192.0.2.9
		citrixadc_nsacls.all {"id": "tf-nsacl-1", "acl": [{"aclname": "deny"}]} => nsacl deny
		citrixadc_lbparameter.all {"id": "tf-lbparameter-1"} => lbparameter settings
		citrixadc_nsfeature.all {"id": "tf-nsfeature-1", "lb": true, "gslb": false} => features have no owner and stay enabled, so none is exported
		citrixadc_nsconfig_save.now {} => `+noKind+`
		random_password.p {"result": "hunter2"} => it is no resource of netscaler`)
}

func TestBIGIP(t *testing.T) {
	sim := bigiptest.NewServer()
	defer sim.Close()
	sim.SetProvisioned("gtm", true)
	byHand(t, sim, `
		auth/partition {"name": "shop"}
		ltm/node {"name": "web1", "partition": "shop", "address": "192.0.2.1"}
		ltm/node {"name": "web1", "address": "192.0.2.2"}
		ltm/pool {"name": "shop", "partition": "shop", "members": [{"name": "/shop/web1:80"}]}
		ltm/virtual {"name": "shop", "partition": "shop", "destination": "/shop/198.51.100.1:80", "pool": "/shop/shop"}
		ltm/profile/one-connect {"name": "reuse"}
		ltm/data-group/internal {"name": "paths", "type": "string"}
		gtm/datacenter {"name": "east"}
		gtm/pool/a {"name": "www"}`)
	checkExport(t, sim, map[string]string{"vendor": "bigip", "url": sim.URL, "username": sim.Username, "password": sim.Password}, `
		bigip_partition.shop {"id": "shop"} => partition shop
		bigip_ltm_node.web[0] {"id": "/shop/web1"} => node /shop/web1
		bigip_ltm_node.web[1] {"id": "/shop/web2"} => the device has no such node
		bigip_ltm_pool.shop {"id": "/shop/shop"} => pool /shop/shop
		bigip_ltm_pool_attachment.web {"id": "/shop/shop-/shop/web1:80", "pool": "/shop/shop"} => pool /shop/shop
		bigip_ltm_pool_attachment.other {"id": "/Common/other", "pool": "/Common/other"} => `+noParent+`
		bigip_ltm_virtual_server.shop {"id": "/shop/shop"} => virtual /shop/shop
		bigip_ltm_profile_oneconnect.reuse {"id": "reuse", "partition": ""} => profile-one-connect /Common/reuse
		bigip_ltm_datagroup.paths {"id": "/Common/paths", "internal": true} => data-group /Common/paths
		bigip_ltm_datagroup.file {"id": "/Common/paths", "internal": false} => the device has no such file-data-group; the device has no such data-group-external
		bigip_gtm_datacenter.east {"id": "/Common/east"} => gtm-datacenter /Common/east
		bigip_gtm_pool.www {"id": "a:/Common/www", "name": "www", "partition": "Common", "type": "a"} => gtm-pool-a /Common/www
		bigip_ssl_certificate.shop {"id": "shop.crt", "partition": "shop"} => the device has no such certificate
		bigip_ssl_key.shop {"id": "shop.key", "partition": "shop", "content": "hunter2"} => the device has no such certificate
		bigip_as3.all {"id": "shop"} => `+noKind)
}

func TestComputeEngine(t *testing.T) {
	sim := gcetest.NewServer()
	defer sim.Close()
	byHand(t, sim, `
		global/networks {"name": "net", "autoCreateSubnetworks": false}
		global/healthChecks {"name": "up", "type": "TCP", "tcpHealthCheck": {"port": 80}}
		regions/us-central1/healthChecks {"name": "up", "type": "TCP", "tcpHealthCheck": {"port": 81}}
		regions/us-east1/healthChecks {"name": "up", "type": "TCP", "tcpHealthCheck": {"port": 82}}
		global/addresses {"name": "front"}
		global/securityPolicies {"name": "armor"}
		zones/us-central1-a/instanceGroups {"name": "group", "network": "global/networks/net"}
		regions/us-central1/routers {"name": "edge", "network": "global/networks/net"}`)
	checkExport(t, sim, map[string]string{"vendor": "gce", "url": sim.URL, "project": sim.Project, "accessToken": sim.AccessToken}, strings.ReplaceAll(`
		google_compute_health_check.up {"id": "projects/OURS/global/healthChecks/up"} => healthCheck global/healthChecks/up
		google_compute_region_health_check.up {"id": "projects/OURS/regions/us-central1/healthChecks/up"} => healthCheck regions/us-central1/healthChecks/up
		google_compute_region_health_check.far {"id": "projects/other/regions/us-east1/healthChecks/up"} => it is in another project
		google_compute_global_address.front {"id": "front", "self_link": "https://www.googleapis.com/compute/v1/projects/OURS/global/addresses/front"} => address global/addresses/front
		google_compute_security_policy.armor {"id": "projects/OURS/global/securityPolicies/armor"} => securityPolicy global/securityPolicies/armor
		google_compute_security_policy_rule.deny {"security_policy": "armor", "project": "OURS"} => securityPolicy global/securityPolicies/armor
		google_compute_instance_group.g {"id": "projects/OURS/zones/us-central1-a/instanceGroups/group"} => instanceGroup zones/us-central1-a/instanceGroups/group
		google_compute_instance_group_named_port.http {"group": "projects/OURS/zones/us-central1-a/instanceGroups/group"} => instanceGroup zones/us-central1-a/instanceGroups/group
		google_compute_instance_group_membership.vm {"instance_group": "group", "zone": "us-central1-b", "project": "OURS"} => `+noParent+`
		google_compute_router.edge {"id": "projects/OURS/regions/us-central1/routers/edge"} => router regions/us-central1/routers/edge
		google_compute_router_nat.out {"router": "edge", "region": "us-central1", "project": "OURS"} => router regions/us-central1/routers/edge
		google_compute_backend_service_signed_url_key.k {"id": "projects/OURS/global/backendServices/api"} => `+noKind+`
		google_storage_bucket.b {"id": "b"} => it is no resource of gce`, "OURS", sim.Project))
}

func TestGridscaleGoesByUUID(t *testing.T) {
	sim := gridscaletest.NewServer()
	defer sim.Close()
	byHand(t, sim, `
		/objects/networks {"name": "lan"}
		/objects/networks {"name": "lan"}
		/objects/ips {"name": "front", "family": 6}
		/objects/storages {"name": "data", "capacity": 1}
		/objects/storages {"name": "unnamed", "capacity": 1}`)
	checkExport(t, sim, map[string]string{"vendor": "gridscale", "url": sim.URL, "userUUID": sim.UserUUID, "token": sim.Token}, fmt.Sprintf(`
		gridscale_network.lan {"id": %q, "name": "lan"} => network %[1]s
		gridscale_ipv6.front {"id": %q} => ip front
		gridscale_storage_clone.data {"id": %q, "name": "renamed since"} => storage data
		gridscale_storage.gone {"id": "00000000-0000-4000-8000-00000000dead", "name": "unnamed"} => the device has no such storage
		gridscale_object_storage_bucket.b {"id": "b"} => `+noKind,
		sim.UUIDs("network", "lan")[1], sim.UUIDs("ip", "front")[0], sim.UUIDs("storage", "data")[0]))
}
