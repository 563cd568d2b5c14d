package netscalertest_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

// These are requests of citrix/terraform-provider-citrixadc, as its source makes them.

func TestProviderReadsBindingsFromTheOtherEnd(t *testing.T) {
	sim := site(t, netscalertest.Behavior{})
	must(t, sim, `PUT lbvserver_responderpolicy_binding {"name":"lb","policyname":"rp","priority":5}`)
	for path, want := range map[string]string{
		"svcbindings/svc":                      `"vservername":"lb"`,
		"servicegroupbindings/pool":            `"vservername":"lb"`,
		"cspolicy_csvserver_binding/p1":        `"boundto":"cs"`,
		"responderpolicy_lbvserver_binding/rp": `"boundto":"REQ VSERVER lb"`,
	} {
		assert.Contains(t, must(t, sim, "GET "+path), want)
	}
}

func TestProviderBindsFromTheMonitor(t *testing.T) {
	sim := site(t, netscalertest.Behavior{})
	before := sim.Snapshot()
	must(t, sim,
		`POST lbmonitor_service_binding {"monitorname":"ping","servicename":"svc"}`,
		`POST lbmonitor_servicegroup_binding {"monitorname":"ping","servicegroupname":"pool"}`)
	assert.Contains(t, sim.Snapshot(), "service_lbmonitor_binding/svc/ping")
	assert.Contains(t, sim.Snapshot(), "servicegroup_lbmonitor_binding/pool/ping")
	must(t, sim,
		"DELETE /nitro/v1/config//lbmonitor_service_binding/ping?args=servicename:svc",
		"DELETE /nitro/v1/config//lbmonitor_servicegroup_binding/ping?args=servicegroupname:pool")
	assert.Equal(t, before, sim.Snapshot())
}

func TestProviderInstallsAndRemovesAChainSignedWithSHA1(t *testing.T) {
	sim := start(t, netscalertest.Options{})
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	issuer := &x509.Certificate{SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "ca"}, IsCA: true, BasicConstraintsValid: true}
	leaf := &x509.Certificate{SerialNumber: big.NewInt(2), Subject: pkix.Name{CommonName: "leaf"}, SignatureAlgorithm: x509.ECDSAWithSHA1}
	for _, template := range []*x509.Certificate{issuer, leaf} {
		der, err := x509.CreateCertificate(rand.Reader, template, issuer, key.Public(), key)
		require.NoError(t, err)
		name, content := template.Subject.CommonName, base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
		must(t, sim,
			fmt.Sprintf(`POST systemfile?idempotent=yes {"filename":%q,"filelocation":"/nsconfig/ssl/","filecontent":%q}`, name, content),
			fmt.Sprintf(`POST sslcertkey?idempotent=yes {"certkey":%q,"cert":%[1]q}`, name))
	}
	must(t, sim,
		`POST sslcertkey?action=link {"certkey":"leaf","linkcertkeyname":"ca"}`,
		"DELETE sslcertkey/leaf?args=deletecertkeyfilesonremoval:ALWAYS", "DELETE sslcertkey/ca?args=deletecertkeyfilesonremoval:NO")
	assert.Len(t, sim.Snapshot(), 1)
	assert.Contains(t, sim.Snapshot(), "systemfile/nsconfig/ssl/ca")
}
