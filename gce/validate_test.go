package gce_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/reconcile"
)

func TestBadInputIsReportedAllAtOnceBeforeAnyWrite(t *testing.T) {
	tcp := []gce.Traffic{{IPProtocol: "tcp"}}
	bad := map[string]reconcile.Object{
		`name: "Web_1" is not a valid name`:                  gce.Network{Name: "Web_1"},
		"mtu: 9 is not between 1300 and 8896":                gce.Network{Name: "mtu", MTU: 9},
		"region: is required":                                gce.TargetPool{Name: "nowhere"},
		`ipCidrRange: "10.0.0.1/24" is not a range`:          gce.Subnetwork{Name: "host", Region: region, Network: "default", IPCIDRRange: "10.0.0.1/24"},
		"sourceRanges: an ingress rule needs a source":       gce.Firewall{Name: "open", Allowed: tcp},
		"allowed: a rule needs either":                       gce.Firewall{Name: "both", Direction: gce.Egress, Allowed: tcp, Denied: tcp},
		`allowed.ports: "90-80" is not a port`:               gce.Firewall{Name: "ports", Direction: gce.Egress, Allowed: []gce.Traffic{{IPProtocol: "udp", Ports: []string{"90-80"}}}},
		`labels: the key "trueup-000-x" is reserved`:         gce.Address{Name: "label", Labels: map[string]*string{"trueup-000-x": new("")}},
		`labels: the value of "long" must be up to 63`:       gce.Address{Name: "value", Labels: map[string]*string{"long": new(strings.Repeat("é", 64))}},
		`kkk" must be up to 63`:                              gce.Address{Name: "key", Labels: map[string]*string{strings.Repeat("k", 64): new("")}},
		`nnn" is not a valid name`:                           gce.Network{Name: strings.Repeat("n", 64)},
		`name: "web-" is not a valid name`:                   gce.Network{Name: "web-"},
		"timeoutSec: 1.5s is not a whole number of seconds":  gce.HTTPHealthCheck{Name: "part", Timeout: 1500 * time.Millisecond},
		"checkIntervalSec: 10ns is not a whole number":       gce.HTTPHealthCheck{Name: "unit", CheckInterval: 10},
		"timeoutSec: cannot be longer":                       gce.HTTPHealthCheck{Name: "slow", Timeout: time.Minute, CheckInterval: time.Second},
		"tcpHealthCheck: does not go with the type HTTP":     gce.HealthCheck{Name: "mixed", Type: gce.CheckHTTP, TCP: &gce.TCPProbe{}},
		`instances: "vm" is ambiguous; give its zone`:        gce.TargetPool{Name: "bare", Region: region, Instances: refs{"vm"}},
		`"zones/us-east1-b/instances/vm" must be in the sam`: gce.TargetPool{Name: "far", Region: region, Instances: refs{"us-east1-b/vm"}},
		"must be one of the httpHealthChecks":                gce.TargetPool{Name: "modern", Region: region, HealthChecks: refs{"global/healthChecks/up"}},
		"failoverRatio: is required with backupPool":         gce.TargetPool{Name: "ratio", Region: region, BackupPool: "bare"},
		`target: "web" is ambiguous; put its collection`:     gce.ForwardingRule{Name: "which", Target: "web"},
		"ports: portRange, ports and allPorts exclude":       gce.ForwardingRule{Name: "ports", Target: "targetTcpProxies/a", PortRange: "80", AllPorts: new(true)},
		`refers to backendService "global/backendServices/n`: gce.URLMap{Name: "dangling", DefaultService: "nothing"},
		"defaultService: needs exactly one":                  gce.URLMap{Name: "empty"},
		`the map has no path matcher "x"`:                    with(redirects, func(m *gce.URLMap) { m.HostRules = []gce.HostRule{{Hosts: []string{"*"}, PathMatcher: "x"}} }),
		"the only backend cannot be drained":                 gce.BackendService{Name: "drained", Backends: []gce.Backend{{Group: "zones/z/networkEndpointGroups/n", CapacityScaler: new(0.0)}}},
		"sslCertificates: at least one is required":          gce.TargetHTTPSProxy{Name: "bare", URLMap: "empty"},
		"privateKey: the private key does not match":         gce.SSLCertificate{Name: "mismatch", Certificate: oldPair.Cert, PrivateKey: newPair.Key},
		"privateKey: is required to create":                  gce.SSLCertificate{Name: "keyless", Certificate: oldPair.Cert},
		"certificate: holds a private key":                   gce.SSLCertificate{Name: "bundle", Certificate: oldPair.Cert + oldPair.Key},
		"disks: a disk of a new VM needs a source":           with(vm("diskless"), func(i *gce.Instance) { i.Disks = []gce.AttachedDisk{{}} }),
		"must be in the group's zone":                        group("far", "us-central1-b/vm"),
	}
	var all objects
	for _, object := range bad {
		all = append(all, object)
	}
	for _, partial := range []bool{false, true} {
		p := newProject(t)
		p.Partial = partial
		_, err := p.Sync(t.Context(), all)
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		assert.Empty(t, p.Writes())
		assert.NotContains(t, err.Error(), strings.Split(oldPair.Key, "\n")[1])

		said := map[reconcile.ID]string{}
		for _, fault := range err.(interface{ Unwrap() []error }).Unwrap() {
			if input, ok := errors.AsType[*reconcile.InputError](fault); ok {
				said[input.ID] += input.Error()
			}
		}
		for want, object := range bad {
			assert.Contains(t, said[object.ObjectID()], want)
		}
	}
}

// FuzzReferences holds a reference's canonical form to be its own, and to name the
// same object as the text did.
func FuzzReferences(f *testing.F) {
	for _, seed := range []string{
		"vm", zone + "/vm", "instances/vm", "zones/z/instances/vm", "/zones/z/instances/vm", api + "zones/z/instances/vm", "global/networks/n",
		"projects/example.com:p/zones/z/instances/vm", "projects/1/regions/r/a/b", "//x/projects/p/locations/global/certificates/c", "", "a//b",
	} {
		f.Add(seed)
	}
	schema := gce.Schema()
	f.Fuzz(func(t *testing.T, text string) {
		differences, err := reconcile.Compare(schema, group("g"), group("g", gce.Ref(text)))
		if err != nil {
			return
		}
		require.Len(t, differences, 1)
		differences, err = reconcile.Compare(schema, group("g", gce.Ref(differences[0].New)), group("g", gce.Ref(text)))
		require.NoError(t, err)
		assert.Empty(t, differences)
	})
}

// FuzzPortsAndRanges holds the canonical forms of ports and ranges to be their own.
func FuzzPortsAndRanges(f *testing.F) {
	f.Add("80-80", "192.0.2.1")
	f.Add("080-90", "2001:DB8:0::/32")
	f.Add("-", "fe80::1%eth0")
	schema := gce.Schema()
	rule := func(port, source string) gce.Firewall {
		return gce.Firewall{Name: "f", SourceRanges: []string{source}, Allowed: []gce.Traffic{{IPProtocol: "tcp", Ports: []string{port}}}}
	}
	f.Fuzz(func(t *testing.T, port, source string) {
		added, err := reconcile.Compare(schema, gce.Firewall{Name: "f", Allowed: []gce.Traffic{{IPProtocol: "tcp"}}}, rule(port, source))
		if err != nil {
			return
		}
		require.Len(t, added, 2)
		differences, err := reconcile.Compare(schema, rule(added[0].New, added[1].New), rule(port, source))
		require.NoError(t, err)
		assert.Empty(t, differences)
	})
}

func TestNamesAndLabelsMayHave63Characters(t *testing.T) {
	longest := strings.Repeat("é", 63)
	p := newProject(t)
	assert.NotEmpty(t, p.sync(gce.Address{Name: strings.Repeat("n", 63), Labels: map[string]*string{longest: &longest}}))
}
