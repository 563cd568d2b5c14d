package pemutil_test

import (
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/pem"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/internal/testcert"
)

var (
	ca    = testcert.NewCA("root")
	leaf  = ca.Issue("shop.example")
	chain = leaf.Cert + ca.Cert
)

func TestSpellingsOfOneChain(t *testing.T) {
	for name, text := range map[string]string{
		"clean":                    chain,
		"CRLF":                     strings.ReplaceAll(chain, "\n", "\r\n"),
		"CR":                       strings.ReplaceAll(chain, "\n", "\r"),
		"a BOM on each file":       "\ufeff" + leaf.Cert + "\ufeff" + ca.Cert,
		"text around blocks":       "Bag Attributes\n  name: x\n" + leaf.Cert + "\nsubject=CN=root\n" + ca.Cert + "# end",
		"no final newline":         strings.TrimSpace(chain),
		"joined without a newline": strings.TrimSpace(leaf.Cert) + ca.Cert,
		"indented and padded":      "  " + strings.ReplaceAll(chain, "\n", " \n\n\t"),
		"one long line":            strings.NewReplacer("-----\n", "-----\n", "\n-----", "\n-----", "\n", "").Replace(chain),
	} {
		t.Run(name, func(t *testing.T) {
			canonical, err := pemutil.Canonical(text)
			require.NoError(t, err)
			assert.Equal(t, chain, canonical)
			certificates, err := pemutil.ParseChain(text)
			require.NoError(t, err)
			require.Len(t, certificates, 2)
			assert.Equal(t, "shop.example", certificates[0].Subject.CommonName)
			require.NoError(t, pemutil.CheckKey(text, leaf.Key))
		})
	}
}

func TestDamageNeverGivesAShorterChain(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "not PEM",
		"/etc/ssl/shop.pem":                     "not PEM",
		chain[:len(chain)-40]:                   "block 2 is cut off",
		leaf.Cert[:100] + "\n" + ca.Cert:        "block 1 is cut off",
		chain[40:]:                              `no "-----BEGIN"`,
		strings.Replace(chain, "MI", "M!", 1):   "block 1",
		strings.Replace(chain, "MII", "AAA", 1): "certificate 1",
		leaf.Key:                                "no CERTIFICATE",
	} {
		_, err := pemutil.ParseChain(text)
		require.ErrorContains(t, err, want)
	}
}

func TestCheckKey(t *testing.T) {
	block := func(kind string, headers map[string]string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Headers: headers, Bytes: der}))
	}
	sec1, err := x509.MarshalECPrivateKey(leaf.TLS().PrivateKey.(*ecdsa.PrivateKey))
	require.NoError(t, err)
	require.NoError(t, pemutil.CheckKey(chain, block("EC PARAMETERS", nil, []byte{6})+block("EC PRIVATE KEY", nil, sec1)))
	require.NoError(t, pemutil.CheckKey(leaf.Key+chain, chain+leaf.Key), "one file for both")

	// Whole messages are compared, which shows that they quote nothing.
	for key, want := range map[string]string{
		testcert.SelfSigned("a").Key:         pemutil.ErrKeyMismatch.Error(),
		ca.Key:                               pemutil.ErrKeyMismatch.Error() + ": it matches certificate 2 of the chain, which must come first",
		leaf.Cert:                            "no PRIVATE KEY block",
		leaf.Key[:120]:                       "private key: PEM block 1 is cut off or damaged",
		block("PRIVATE KEY", nil, sec1[:50]): "the private key is damaged or of an unknown type",
		block("ENCRYPTED PRIVATE KEY", nil, sec1): pemutil.ErrKeyEncrypted.Error(),
		block("RSA PRIVATE KEY", map[string]string{"Proc-Type": "4,ENCRYPTED", "DEK-Info": "AES-128-CBC,00"}, sec1): pemutil.ErrKeyEncrypted.Error(),
	} {
		require.EqualError(t, pemutil.CheckKey(chain, key), want)
	}
}

func TestHasPrivateKey(t *testing.T) {
	assert.False(t, pemutil.HasPrivateKey(chain))
	assert.True(t, pemutil.HasPrivateKey(chain+leaf.Key[:60]))
}
