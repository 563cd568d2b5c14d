package gridscale_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

const golden = "testdata/fields.golden"

func vendorMapping() vendordata.Mapping {
	return vendordata.Mapping{
		Kinds: map[string][]string{"isoimage": {"template"}}, // it has no table, and is as read-only
		Paths: map[string]string{
			"server.storages": "server_storage:", "server.storages.name": "server_storage:object_uuid",
			"server.networks": "server_network:", "server.networks.name": "server_network:object_uuid",
			"server.public_ips": "server_ip:", "server.public_ips.name": "server_ip:object_uuid",
			"server.isoimages": "server_isoimage:", "server.isoimages.name": "server_isoimage:object_uuid",
			"server.networks.l3security_block_all": "server_network:l3security",
			"server.networks.pinned_ip":            "network:pinned_servers",
			"snapshot_schedule.snapshot_count":     "relations",
			"location.has_rocket_storage":          "features",
			"storage.server_running":               "relations",
			"network.dhcp_gateway_is_first":        "relations",
			"network.dhcp_dns_is_first":            "relations",
			"location.city":                        "location_information",
			"storage.template.key":                 "template.template_uuid",
			"storage.template.name":                "template.template_uuid",
		},
		// These follow the vendor's Go client, and its table lacks them.
		Generated: func(e fielddoc.Entry) bool {
			return strings.HasPrefix(e.FullPath(), "storage.backup_schedules") || e.FullPath() == "loadbalancer.forwarding_rules.certificate"
		},
		Exceptions: map[string]vendordata.Exception{
			"isoimage.source_url":            {Class: reconcile.ReadOnly, Reason: "ISO images are only read"},
			"*.key":                          {Class: reconcile.Key, Reason: "kept in the mark"},
			"snapshot_schedule.next_runtime": {Class: reconcile.WriteOnly, Reason: "the backend advances it, so it cannot be compared"},
			"network.pinned_servers":         {Class: reconcile.ReadOnly, Reason: "declared on the server, which must be attached first"},
		},
	}
}

func TestFieldListing(t *testing.T) { fielddoc.CheckGolden(t, gridscale.Schema(), golden) }

func TestFieldClasses(t *testing.T) { vendordata.CheckClasses(t, gridscale.Schema(), vendorMapping()) }

func TestFlippedClassesAreNoticed(t *testing.T) {
	skipIfShort(t)
	vendordata.CheckFlips(t, func(t *testing.T) vendordata.Simulated {
		p := likeliest(t)
		return vendordata.Simulated{Target: p.Target, Snapshot: p.Snapshot, Edit: func(id reconcile.ID, fields map[string]any) {
			body, _ := json.Marshal(fields)
			p.Do(http.MethodPatch, "/objects/"+id.Kind+"s/"+p.uuid(id.Kind, id.Key), string(body))
		}}
	}, objects{disk("data")}, objects{web()}, objects{gridscale.Network{Name: "lan"}}, objects{gridscale.IP{Name: "address", Family: 4}})
}

// replaying answers each list with its recording.
func replaying(t *testing.T, recordings map[string]string) *project {
	t.Helper()
	p := likeliest(t)
	for collection, file := range recordings {
		p.Inject(simulator.Fault{
			Match: func(r simulator.Request) bool { return r.Path == "/objects/"+collection },
			Times: -1, Status: http.StatusOK, Body: string(vendordata.Recording(t, "gridscale", file)),
		})
	}
	return p
}

func listAll[T reconcile.Object](t *testing.T, collection reconcile.Collection[T], want int) []T {
	t.Helper()
	all, err := collection.List(t.Context())
	require.NoError(t, err)
	require.Len(t, all, want)
	return all
}

func TestRecordedReplies(t *testing.T) {
	recordings := map[string]string{}
	for _, collection := range []string{"servers", "storages", "networks", "ips", "templates", "sshkeys", "locations"} {
		recordings[collection] = "list-" + collection + ".json"
	}
	p := replaying(t, recordings)

	server := listAll(t, p.client.Servers, 1)[0]
	assert.Equal(t, []any{"test.test", 2, 10, false, gridscale.ProfileDefault}, []any{server.Name, server.Cores, server.Memory, server.Power, server.HardwareProfile})
	assert.Equal(t, storages{{Name: "linux", BootDevice: new(true), Capacity: 50, StorageType: gridscale.StorageStandard}}, server.Storages)
	assert.Equal(t, nics{{Name: gridscale.PublicNetwork, Ordering: new(0), BootDevice: new(false), MAC: "16:63:95:5d:1f:01", PublicNet: true}}, server.Networks)
	assert.Contains(t, server.PublicIPs, gridscale.ServerIP{Name: "56b8d161-325b-4fd4-a453-6101cf563713", IP: "192.0.2.10", Prefix: "192.0.2.10/32", Family: 4})

	storage := listAll(t, p.client.Storages, 1)[0]
	assert.Equal(t, gridscale.VariantDistributed, storage.StorageVariant, "the reply has no variant")
	assert.Equal(t, time.Date(2019, 6, 14, 17, 31, 10, 0, time.UTC), storage.CreateTime)
	for _, ip := range listAll(t, p.client.IPs, 7) {
		assert.Equal(t, new(""), ip.ReverseDNS, ip.IP)
	}
	for _, key := range listAll(t, p.client.SSHKeys, 2) {
		assert.Equal(t, key.UUID, key.Key, "the two share a name")
	}
	assert.Equal(t, "fra", listAll(t, p.client.Locations, 2)[1].IATA)
	_, err := p.client.Templates.Get(t.Context(), gridscale.Template{Name: "test.test"})
	require.ErrorContains(t, err, "several objects match")

	exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	plan := p.plan(exported...)
	require.Empty(t, plan.Blockers())
	require.Len(t, plan.Changes(), 11)
	for _, change := range plan.Changes() {
		assert.Equal(t, reconcile.Adopt, change.Action, "%s", change)
	}

	listAll(t, replaying(t, map[string]string{"storages": "list-storages-empty.json"}).client.Storages, 0)
}
