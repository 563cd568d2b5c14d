package tfstate

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/reconcile"
)

func schemaOf(t *testing.T, name string) (*reconcile.Driver, kinds) {
	vendor, err := estate.VendorNamed(name, all.Vendors())
	require.NoError(t, err)
	schema := vendor.Schema()
	return schema, kindsOf(schema)
}

func TestTheTablesNameOurKindsAndFields(t *testing.T) {
	_, known := schemaOf(t, "bigip")
	assert.Subset(t, slices.Collect(maps.Keys(known)), slices.Collect(maps.Values(bigIPKinds)))
	_, known = schemaOf(t, "gce")
	for name, part := range gceParts {
		_, ok := known.field(part.kind, part.field)
		assert.True(t, ok, name)
	}
}

func TestEveryCloudKindHasAType(t *testing.T) {
	schema, known := schemaOf(t, "gce")
	for kind := range known {
		resourceType := strings.ToLower(regexp.MustCompile(`[A-Z]`).ReplaceAllString(kind, "_$0"))
		m, err := newGCE(schema, known).meaningOf("region_"+resourceType, attributes{"id": []byte(`"projects/p/regions/r/things/a"`)})
		require.NoError(t, err)
		assert.Equal(t, object(kind, "regions/r/things/a"), m)
	}
	_, known = schemaOf(t, "gridscale")
	for _, resourceType := range strings.Fields("server storage network sshkey loadbalancer snapshot template isoimage firewall ipv4 snapshotschedule ssl_certificate k8s") {
		m, err := gridscale{}.meaningOf(resourceType, nil)
		require.NoError(t, err)
		_, ok := known.field(m.objects[0].Kind, "object_uuid")
		assert.True(t, ok, resourceType)
		delete(known, m.objects[0].Kind)
	}
	assert.Empty(t, known)
}

func TestNetScalerKeysAreSpelledAsTheDeviceHasThem(t *testing.T) {
	n := newNetScaler(schemaOf(t, "netscaler"))
	m, err := n.meaningOf("route", attributes{
		"network": []byte(`"10.0.0.0"`), "netmask": []byte(`"255.0.0.0"`), "gateway": []byte(`"192.0.2.1"`),
		"ownergroup": []byte(`"DEFAULT_NG"`), "td": []byte(`0`), "vlan": []byte(`null`),
	})
	require.NoError(t, err)
	assert.Equal(t, object("route", "10.0.0.0/192.0.2.1/255.0.0.0"), m)
	m, err = n.meaningOf("dnsaaaarec", attributes{"hostname": []byte(`"A.example.com"`), "ipv6address": []byte(`"2001:DB8:0::1"`)})
	require.NoError(t, err)
	assert.Equal(t, object("dnsaaaarec", "a.example.com/2001:db8::1"), m)
}
