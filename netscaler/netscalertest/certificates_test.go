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
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

type authority struct {
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// upload issues a certificate, self-signed without an issuer, as the files
// stem.crt (followed by the issuer's) and stem.key.
func upload(t *testing.T, sim *netscalertest.Server, stem, host string, serial int64, issuer *authority) *authority {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	made := &authority{key: key, certificate: &x509.Certificate{
		SerialNumber: big.NewInt(serial), Subject: pkix.Name{Country: []string{"NL"}, CommonName: host},
		NotAfter: time.Now().Add(time.Hour), IsCA: issuer == nil, BasicConstraintsValid: true,
	}}
	var chain []byte
	if issuer == nil {
		issuer = made
	} else {
		chain = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.certificate.Raw})
	}
	made.certificate.Raw, err = x509.CreateCertificate(rand.Reader, made.certificate, issuer.certificate, key.Public(), issuer.key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	for suffix, content := range map[string][]byte{
		".crt": append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: made.certificate.Raw}), chain...),
		".key": pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
	} {
		must(t, sim, fmt.Sprintf(`POST systemfile?override=yes {"filelocation":"/nsconfig/ssl/","filename":%q,"filecontent":%q}`,
			stem+suffix, base64.StdEncoding.EncodeToString(content)))
	}
	return made
}

func TestCertificates(t *testing.T) {
	sim := site(t, netscalertest.Behavior{})
	ca := upload(t, sim, "ca", "Example CA", 1, nil)
	upload(t, sim, "shop", "shop.example.com", 10, ca)
	upload(t, sim, "other", "other.example.com", 11, ca)
	must(t, sim,
		`POST sslcertkey [{"certkey":"ca","cert":"ca.crt"},{"certkey":"shop","cert":"/nsconfig/ssl/shop.crt","key":"shop.key"}]`,
		`POST sslcertkey?action=link {"certkey":"shop","linkcertkeyname":"ca"}`,
		`PUT sslvserver_sslcertkey_binding [{"vservername":"cs","certkeyname":"shop"},{"vservername":"cs","certkeyname":"shop","snicert":true},{"vservername":"cs","certkeyname":"ca","ca":true}]`,
	)
	for request, want := range map[string]int{
		`POST systemfile {"filelocation":"/nsconfig/ssl","filename":"ca.crt","filecontent":"Cg=="}`: 1642,
		`POST sslcertkey?action=update {"certkey":"shop","cert":"other.crt","key":"other.key"}`:     3585,

		`POST sslcertkey {"certkey":"x","cert":"none.crt"}`:                     1647,
		`POST sslcertkey {"certkey":"x","cert":"shop.key"}`:                     1536,
		`POST sslcertkey {"certkey":"x","cert":"other.crt","key":"ca.key"}`:     1538,
		`POST sslcertkey {"certkey":"x","cert":"shop.crt"}`:                     273,
		`POST sslcertkey?action=link {"certkey":"ca","linkcertkeyname":"shop"}`: 1543,
		`PUT sslcertkey {"certkey":"shop","cert":"other.crt"}`:                  278,
		`DELETE sslcertkey/ca`: 1541,
		`DELETE sslvserver_sslcertkey_binding/cs?args=certkeyname:ca`: 1542,
	} {
		assert.Equal(t, want, try(t, sim, request), request)
	}

	upload(t, sim, "shop", "shop.example.com", 12, ca)
	assert.Contains(t, must(t, sim, `GET sslcertkey/shop`), `"serial":"0A"`, "an overwritten file is not reloaded")
	renewed := must(t, sim, `POST sslcertkey?action=update {"certkey":"shop"}`, `GET sslcertkey/shop`)
	for _, want := range []string{`"serial":"0C"`, `"linkcertkeyname":"ca"`, `"subject":" C=NL,CN=shop.example.com"`} {
		assert.Contains(t, renewed, want)
	}

	bundled := must(t, sim, `POST sslcertkey {"certkey":"other","cert":"other.crt","key":"other.key","bundle":"YES"}`, `GET sslcertkey/other`)
	assert.Contains(t, bundled, `"linkcertkeyname":"ca"`)
	must(t, sim, `PUT sslvserver_sslcertkey_binding {"vservername":"cs","certkeyname":"other"}`, `DELETE systemfile/ca.key?args=filelocation:%2Fnsconfig%2Fssl`)
	snapshot := sim.Snapshot()
	assert.NotContains(t, snapshot, "sslvserver_sslcertkey_binding/cs/shop/false/false")
	assert.Contains(t, snapshot, "sslvserver_sslcertkey_binding/cs/shop/false/true")
	assert.NotContains(t, snapshot, "systemfile/nsconfig/ssl/ca.key")
	assert.Contains(t, snapshot, "systemfile/nsconfig/ssl/ca.crt")
}
