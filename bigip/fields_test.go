package bigip_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/reconcile"
)

func vendorMapping() vendordata.Mapping {
	health := vendordata.Exception{Class: reconcile.ReadOnly, Reason: "the part of state that cannot be written"}
	return vendordata.Mapping{
		Kinds: map[string][]string{
			"partition": {"auth/partition"}, "certificate": {"sys/file/ssl-cert", "sys/file/ssl-key"},
			"monitor": {"ltm/monitor/http", "ltm/monitor/https", "ltm/monitor/tcp", "ltm/monitor/gateway-icmp"},
			"node":    {"ltm/node"}, "pool": {"ltm/pool"}, "snatpool": {"ltm/snatpool"},
			"profile-http": {"ltm/profile/http"}, "profile-tcp": {"ltm/profile/tcp"}, "profile-client-ssl": {"ltm/profile/client-ssl"},
			"persistence-cookie": {"ltm/persistence/cookie"}, "persistence-source-addr": {"ltm/persistence/source-addr"},
			"data-group": {"ltm/data-group/internal"}, "rule": {"ltm/rule"}, "virtual": {"ltm/virtual"},
			"folder": {"ltm/snatpool"}, // not classified; it has only the name and description that every kind has
		},
		Paths: map[string]string{
			"*.monitors": "monitor", "*.minMonitors": "monitor", "node.fqdn.name": "fqdn.tmName",
			"pool.members": "ltm/pool/members:", "pool.members.node": "ltm/pool/members:name", "pool.members.port": "ltm/pool/members:name",
			"pool.members.monitors": "ltm/pool/members:monitor", "pool.members.minMonitors": "ltm/pool/members:monitor",
			"profile-client-ssl.certKeyChain.cert": "cert", "profile-client-ssl.certKeyChain.key": "key",
			"profile-client-ssl.certKeyChain.chain": "chain", "profile-client-ssl.certKeyChain.usage": "certKeyChain",
			"profile-client-ssl.options": "tmOptions",
			"certificate.checksum":       "sourcePath", "certificate.keyChecksum": "sourcePath",
		},
		// The classification leaves out what the release lacked. Such a field must be a plain setting or a secret.
		Generated: func(e fielddoc.Entry) bool {
			return e.Class == reconcile.Mutable || e.Secret && e.Kind.Name() != "certificate" || strings.HasPrefix(e.Path, "clonePools")
		},
		Exceptions: map[string]vendordata.Exception{
			"node.health": health, "pool.members.health": health,
			"pool.members.address":               {Class: reconcile.ReadOnly, Reason: "written only to create a node, which is a kind of its own"},
			"monitor.type":                       {Class: reconcile.Immutable, Reason: "it is the collection's URL"},
			"virtual.profiles.type":              {Class: reconcile.ReadOnly, Reason: "taken from nameReference"},
			"certificate.subjectAlternativeName": {Class: reconcile.ReadOnly, Reason: "read from the certificate, as its subject is"},
			"certificate.cert":                   {Class: reconcile.WriteOnly, Reason: "the upload that sourcePath names"},
			"certificate.key":                    {Class: reconcile.WriteOnly, Reason: "the upload that sourcePath names"},
		},
	}
}

func TestFieldClasses(t *testing.T) { vendordata.CheckClasses(t, bigip.Schema(), vendorMapping()) }

func TestFlippedClassesAreNoticed(t *testing.T) {
	paths := map[string]string{"node": "ltm/node", "pool": "ltm/pool", "virtual": "ltm/virtual", "profile-http": "ltm/profile/http", "monitor": "ltm/monitor/http"}
	vendordata.CheckFlips(t, func(t *testing.T) vendordata.Simulated {
		l := newLab(t)
		return vendordata.Simulated{Target: l.Target, Snapshot: l.sim.Snapshot, Edit: func(id reconcile.ID, fields map[string]any) {
			body, _ := json.Marshal(fields)
			l.sim.Do(http.MethodPatch, paths[id.Kind]+"/"+strings.ReplaceAll(id.Key, "/", "~"), string(body))
		}}
	}, objects{bigip.Node{Name: "a", Address: "192.0.2.1"}}, objects{bigip.Pool{Name: "web"}}, objects{bigip.Virtual{Name: "web", Destination: "192.0.2.10:80"}},
		objects{bigip.HTTPProfile{Name: "web"}}, objects{bigip.Monitor{Name: "up", Type: "http"}})
}

func TestFieldListing(t *testing.T) {
	fielddoc.CheckGolden(t, bigip.Schema(), "testdata/fields.golden")
}
