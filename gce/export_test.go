package gce_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/reconcile"
)

// handMade holds every kind, as paths and bodies.
var handMade = [][2]string{
	{"global/networks", `{"name":"net","autoCreateSubnetworks":false}`},
	{"global/networks", `{"name":"auto","autoCreateSubnetworks":true}`},
	{"regions/us-central1/subnetworks", `{"name":"sub","network":"global/networks/net","ipCidrRange":"10.0.0.0/24","enableFlowLogs":true}`},
	{"global/firewalls", `{"name":"web","allowed":[{"IPProtocol":"tcp","ports":["80"]},{"IPProtocol":"tcp","ports":["443"]}]}`},
	{"global/firewalls", `{"name":"out","direction":"EGRESS","denied":[{"IPProtocol":"all"}]}`},
	{"global/addresses", `{"name":"front","ipVersion":"IPV6"}`},
	{"zones/us-central1-a/instances", `{"name":"vm","machineType":"zones/us-central1-a/machineTypes/e2-small","metadata":{"items":[{"key":"k","value":"v"}]},
		"disks":[{"boot":true,"deviceName":"vm","initializeParams":{"sourceImage":"projects/debian-cloud/global/images/family/debian-12"}}],
		"networkInterfaces":[{"subnetwork":"regions/us-central1/subnetworks/sub","accessConfigs":[{}]}]}`},
	{"zones/us-central1-a/instanceGroups", `{"name":"blue","namedPorts":[{"name":"http","port":80}]}`},
	{"zones/us-central1-a/instanceGroups/blue/addInstances", `{"instances":[{"instance":"zones/us-central1-a/instances/vm"}]}`},
	{"zones/us-central1-a/instanceGroups", `{"name":"managed","description":"This instance group is controlled by Instance Group Manager 'managed'."}`},
	{"global/httpHealthChecks", `{"name":"legacy"}`},
	{"global/healthChecks", `{"name":"up","type":"GRPC","grpcHealthCheck":{"port":50051}}`},
	{"regions/us-central1/targetPools", `{"name":"lb","healthChecks":["global/httpHealthChecks/legacy"],"instances":["zones/us-central1-b/instances/gone"]}`},
	{"global/backendServices", `{"name":"web","healthChecks":["global/healthChecks/up"],"iap":{"enabled":true,"oauth2ClientId":"a","oauth2ClientSecret":"b"},
		"backends":[{"group":"zones/us-central1-a/instanceGroups/blue"},{"group":"zones/us-central1-a/instanceGroups/managed"}]}`},
	{"global/urlMaps", `{"name":"web","defaultService":"global/backendServices/web","pathMatchers":[{"name":"old","defaultUrlRedirect":{"hostRedirect":"example.com"}}]}`},
	{"global/sslCertificates", toJSON(map[string]string{"name": "shop", "certificate": oldPair.Cert, "privateKey": oldPair.Key})},
	{"global/sslCertificates", `{"name":"auto","type":"MANAGED","managed":{"domains":["example.com"]}}`},
	{"global/targetHttpProxies", `{"name":"web","urlMap":"global/urlMaps/web"}`},
	{"global/targetHttpsProxies", `{"name":"web","urlMap":"global/urlMaps/web","sslCertificates":["global/sslCertificates/shop","global/sslCertificates/auto"]}`},
	{"global/forwardingRules", `{"name":"https","IPAddress":"front","portRange":"443","target":"global/targetHttpsProxies/web"}`},
	{"regions/us-central1/forwardingRules", `{"name":"lb","target":"regions/us-central1/targetPools/lb"}`},
}

func TestAnExportPlansAsAdoptionsOnly(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		for _, object := range handMade {
			p.byHand("POST", object[0], object[1])
		}
		before := p.Snapshot()
		exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
		require.NoError(t, err)
		assert.Len(t, exported, len(handMade)-2, "all but the managed group, and no built-in object")
		kinds := map[string]bool{}
		for _, id := range ids(exported...) {
			kinds[id.Kind] = true
		}
		assert.Len(t, kinds, len(gce.Schema().Kinds()))

		for _, c := range p.plan(exported...).Changes() {
			assert.Equal(t, reconcile.Adopt, c.Action, c)
		}
		p.sync(exported...)
		p.destroy()
		assert.Equal(t, before, p.Snapshot())
	})
}

func TestWhatWasReadCanBeCreatedAgain(t *testing.T) {
	skipIfShort(t)
	p := newProject(t)
	for _, c := range append(backendChanges(), frontChanges()...) {
		if c.name == "service settings" || c.name == "map gains rules" || c.name == "rule goes global" || c.name == "rule target" {
			p.sync(c.after()...)
			exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
			require.NoError(t, err)
			p.destroy()
			p.sync(exported...)
			p.destroy()
		}
	}
}
