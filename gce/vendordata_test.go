package gce_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/reconcile"
)

const golden = "testdata/fields.golden"

var mapping = vendordata.Mapping{
	Kinds: map[string][]string{
		"address":          {"address", "globalAddress"},
		"healthCheck":      {"healthCheck", "regionHealthCheck"},
		"backendService":   {"backendService", "regionBackendService"},
		"urlMap":           {"urlMap", "regionUrlMap"},
		"sslCertificate":   {"sslCertificate", "regionSslCertificate"},
		"targetHttpProxy":  {"targetHttpProxy", "regionTargetHttpProxy"},
		"targetHttpsProxy": {"targetHttpsProxy", "regionTargetHttpsProxy"},
		"forwardingRule":   {"forwardingRule", "globalForwardingRule"},
	},
	Generated: func(e fielddoc.Entry) bool {
		return slices.ContainsFunc(append(slices.Clip(e.Parents), e.Field), func(f reconcile.Field) bool { return strings.HasSuffix(f.Tag.Get("gce"), "added") })
	},
	Exceptions: map[string]vendordata.Exception{
		"subnetwork.enableFlowLogs":                                     {Class: reconcile.CreateOnly, Reason: "another spelling of logConfig.enable"},
		"sslCertificate.selfManaged":                                    {Class: reconcile.CreateOnly, Reason: "another spelling of certificate and privateKey"},
		"address.networkAttachment":                                     conditional("Google's provider does not class it"),
		"address.serviceClassId":                                        conditional("Google's provider does not class it"),
		"backendService.dynamicForwarding":                              {Class: reconcile.Immutable, Reason: "magic-modules has the switches inside it as immutable"},
		"backendService.edgeSecurityPolicy":                             {Class: reconcile.Mutable, Reason: "setEdgeSecurityPolicy, on a global service"},
		"backendService.securitySettings.awsV4Authentication.accessKey": {Class: reconcile.WriteOnly, Reason: "it is never read back"},
		"forwardingRule.allowPscGlobalAccess":                           conditional("in place on a regional rule only"),
		"forwardingRule.noAutomateDnsZone":                              {Class: reconcile.CreateOnly, Reason: "it is never read back"},
		"*.ip":                                                          {Class: reconcile.ReadOnly, Reason: "the literal of IPAddress, which reads as a reference"},
		"instance.networkInterfaces.ip":                                 {Class: reconcile.ReadOnly, Reason: "the literal of networkIP"},
		"instance.networkInterfaces.accessConfigs.ip":                   {Class: reconcile.ReadOnly, Reason: "the literal of natIP"},
		"instance.networkInterfaces.accessConfigs.name":                 conditional("deleteAccessConfig and addAccessConfig"),
		"instance.networkInterfaces.accessConfigs.networkTier":          conditional("deleteAccessConfig and addAccessConfig"),
		"instance.status":                                               conditional("stop and start"),
		"instance.scheduling.provisioningModel":                         conditional("setScheduling"),
		"instance.disks.deviceName":                                     {Class: reconcile.Key, Reason: "detachDisk names a disk by it"},
		"instance.disks.boot":                                           conditional("another boot disk replaces the VM"),
		"instance.disks.mode":                                           conditional("detachDisk and attachDisk"),
		"subnetwork.purpose":                                            conditional("PEER_MIGRATION can become PRIVATE"),
		"*.loadBalancingScheme":                                         conditional("the last stage of a migration is in place"),
		"*.httpKeepAliveTimeoutSec":                                     conditional("in place on a global proxy only"),
		"forwardingRule.networkTier":                                    {Class: reconcile.Mutable, Reason: "a global rule has only one valid value"},
		"backendService.iap.oauth2ClientSecretSha256":                   {Class: reconcile.Mutable, Reason: "compared in place of the secret"},
	},
}

func conditional(reason string) vendordata.Exception {
	return vendordata.Exception{Class: reconcile.Conditional, Reason: reason}
}

func TestFieldListing(t *testing.T) { fielddoc.CheckGolden(t, gce.Schema(), golden) }

func TestFieldClasses(t *testing.T) { vendordata.CheckClasses(t, gce.Schema(), mapping) }

func TestFlippedClassesAreNoticed(t *testing.T) {
	vendordata.CheckFlips(t, func(t *testing.T) vendordata.Simulated {
		p := newProjectWith(t, gcetest.Options{Polls: gcetest.AtOnce}, withAllKinds)
		return vendordata.Simulated{Target: p.client, Snapshot: p.Snapshot, Edit: func(id reconcile.ID, fields map[string]any) {
			fields["fingerprint"] = p.field(id.Key, "fingerprint")
			p.Do(http.MethodPatch, id.Key, toJSON(fields))
		}}
	}, objects{network}, objects{network, subnet}, objects{ssh}, objects{poolIP}, objects{vm("vm")}, objects{legacyCheck}, objects{check}, objects{pool},
		objects{gce.BackendService{Name: "web"}}, objects{redirects, httpProxy}, objects{redirects, oldCert, httpsProxy}, objects{redirects, httpProxy, httpRule},
		objects{template, manager}, objects{dataDisk}, objects{bucket}, objects{redirects, grpcProxy}, objects{sslPolicy}, objects{armor}, objects{router})
}

type exchange struct {
	Method, URL       string
	Status            int
	Request, Response json.RawMessage
}

var placeholder = regexp.MustCompile(`\$\{(\w+)\}`)

// recorded returns the nth exchange, or for -1 the last.
func recorded(t *testing.T, file string, n int) exchange {
	exchanges := recording(t, file)
	return exchanges[(n+len(exchanges))%len(exchanges)]
}

// recording has a name in place of each placeholder.
func recording(t *testing.T, file string) []exchange {
	text := placeholder.ReplaceAllStringFunc(string(vendordata.Recording(t, "gce", file+".json")), func(name string) string {
		return strings.ToLower(strings.Trim(name, "${}"))
	})
	text = strings.NewReplacer("project_name", "project-name", "GOOGLE_PROJECT", "project-name").Replace(text)
	var recording struct{ Exchanges []exchange }
	require.NoError(t, json.Unmarshal([]byte(text), &recording))
	return recording.Exchanges
}

// replaying returns a client whose server picks its answer by the last part of the
// path, and otherwise has an empty list.
func replaying(t *testing.T, project string, answers map[string]exchange) *gce.Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, ok := answers[r.Method+" "+path.Base(r.URL.Path)]
		if !ok {
			answer.Response = []byte(`{"kind":"compute#list"}`)
		}
		w.WriteHeader(cmp.Or(answer.Status, http.StatusOK))
		_, _ = w.Write(answer.Response)
	}))
	t.Cleanup(server.Close)
	client, err := newClient(gce.Config{Project: project, URL: server.URL + "/compute/v1/", AccessToken: "token"})
	require.NoError(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

// readRecorded gets an object whose reply is a recorded one, or the first in a recorded list.
func readRecorded[T reconcile.Object](t *testing.T, file string, n int) T {
	t.Helper()
	reply := recorded(t, file, n).Response
	var list struct{ Items []json.RawMessage }
	if json.Unmarshal(reply, &list) == nil && len(list.Items) > 0 {
		reply = list.Items[0]
	}
	var self struct{ Name, Region, Zone, SelfLink string }
	require.NoError(t, json.Unmarshal(reply, &self))
	var key T
	require.NoError(t, json.Unmarshal([]byte(toJSON(self)), &key))
	client := replaying(t, strings.Split(self.SelfLink, "/")[6], map[string]exchange{"GET " + self.Name: {Response: reply}})
	object, err := reconcile.NewCollection[T](client).Get(t.Context(), key)
	require.NoError(t, err)
	return object
}

func TestRecordedNetworkingIsRead(t *testing.T) {
	network := readRecorded[gce.Network](t, "network-patch", 6)
	assert.Equal(t, new(true), network.EnableULAInternalIPv6)
	assert.Equal(t, 1460, network.MTU, "the reply has none")

	subnetwork := readRecorded[gce.Subnetwork](t, "network-subnetwork-not-ready", 7)
	assert.Equal(t, []any{"us-central1", gce.Ref("global/networks/networkid"), "10.2.0.0/16"}, []any{subnetwork.Region, subnetwork.Network, subnetwork.IPCIDRRange})

	firewall := readRecorded[gce.Firewall](t, "firewall-patch", 2)
	assert.Equal(t, []any{new(500), []string{"1.1.1.1/32"}, []string{"22"}}, []any{firewall.Priority, firewall.SourceRanges, firewall.Allowed[0].Ports})

	address := readRecorded[gce.Address](t, "address-set-labels", 2)
	assert.Equal(t, []any{"34.10.205.126", gce.IPv4, new("not-the-default")}, []any{address.Address, address.IPVersion, address.Labels["env"]})

	machine := readRecorded[gce.Instance](t, "instance-set-metadata", 1)
	assert.Equal(t, []any{"e2-micro", gce.Running, new("updated-value")}, []any{machine.MachineType, machine.Status, machine.Metadata["c7n-test-key"]})
	assert.Equal(t, gce.Ref("zones/us-central1-a/disks/distinct-lab"), machine.Disks[0].Source)
	assert.Equal(t, gce.AccessConfig{Name: "external-nat", NetworkTier: gce.TierPremium, IP: "34.136.100.111"}, machine.NetworkInterfaces[0].AccessConfigs[0])

	assert.Equal(t, []gce.NamedPort{{Name: "http", Port: 80}}, readRecorded[gce.InstanceGroup](t, "list-replies", 4).NamedPorts)
}

func TestRecordedBalancersAreRead(t *testing.T) {
	assert.Equal(t, 10*time.Second, readRecorded[gce.HTTPHealthCheck](t, "single-replies", 1).CheckInterval)
	assert.Equal(t, 80, readRecorded[gce.HealthCheck](t, "lb-chain-lifecycle", 3).HTTP.Port)
	assert.Equal(t, "regions/us-central1/targetPools/lb-pool", readRecorded[gce.TargetPool](t, "old-replies", 2).ObjectID().Key)

	service := readRecorded[gce.BackendService](t, "lb-chain-lifecycle", 7)
	assert.Equal(t, refs{"global/healthChecks/computehealthcheck-28i6nma6sbu9b"}, service.HealthChecks, "the links are to beta")
	assert.Equal(t, 30*time.Second, service.Timeout)

	assert.Equal(t, gce.Ref("global/backendServices/backendserviceid"), readRecorded[gce.URLMap](t, "urlmap-update-and-in-use", 11).DefaultService)
	assert.Equal(t, "PROVISIONING", readRecorded[gce.SSLCertificate](t, "list-replies", 2).Managed.Status)
	assert.Equal(t, gce.Ref("global/urlMaps/computeurlmap-28i6nma6sbu9b"), readRecorded[gce.TargetHTTPProxy](t, "lb-chain-lifecycle", 17).URLMap)
	assert.Equal(t, gce.EarlyDataDisabled, readRecorded[gce.TargetHTTPSProxy](t, "list-replies", 3).TLSEarlyData)
	assert.Equal(t, "80", readRecorded[gce.ForwardingRule](t, "lb-chain-lifecycle", 25).PortRange, "the reply has 80-80")
	assert.Equal(t, gce.SchemeInternal, readRecorded[gce.ForwardingRule](t, "single-replies", 3).LoadBalancingScheme)
}

func TestARecordedAggregatedListIsRead(t *testing.T) {
	client := replaying(t, "gcpdiag-lb2-aaaa", map[string]exchange{"GET backendServices": recorded(t, "list-replies", 0)})
	services, err := client.BackendServices.List(t.Context())
	require.NoError(t, err)
	require.NotEmpty(t, services)
	assert.Equal(t, gce.PolicyMaglev, services[0].LocalityLBPolicy)
	assert.Equal(t, []gce.Backend{{Group: "zones/us-east1-b/instanceGroups/lb-backend-example", BalancingMode: gce.BalanceUtilization, CapacityScaler: new(1.0)}}, services[0].Backends)
}

func TestRecordedErrorsAreRead(t *testing.T) {
	remove := func(answer exchange) error {
		client := replaying(t, "shop", map[string]exchange{"GET net": {Response: []byte(`{"name":"net"}`)}, "DELETE net": answer})
		return client.Networks.Delete(t.Context(), network)
	}
	assert.ErrorIs(t, remove(recorded(t, "urlmap-update-and-in-use", 18)), reconcile.ErrInUse)
	assert.ErrorIs(t, remove(recorded(t, "network-delete-fails-in-operation", -1)), reconcile.ErrInUse)

	client := replaying(t, "shop", map[string]exchange{"GET ssh": recorded(t, "firewall-delete", 2)})
	_, err := client.Firewalls.Get(t.Context(), ssh)
	assert.ErrorIs(t, err, reconcile.ErrNotFound)
}
