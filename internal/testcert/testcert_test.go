package testcert_test

import (
	"crypto/tls"
	"crypto/x509"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
)

func TestCertificatesVerify(t *testing.T) {
	verify := func(pair testcert.Pair, host, root, intermediate string) error {
		parsed, err := tls.X509KeyPair([]byte(pair.Cert), []byte(pair.Key))
		require.NoError(t, err)
		options := x509.VerifyOptions{DNSName: host, Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool()}
		options.Roots.AppendCertsFromPEM([]byte(root))
		options.Intermediates.AppendCertsFromPEM([]byte(intermediate))
		_, err = parsed.Leaf.Verify(options)
		return err
	}
	root := testcert.NewCA("root")
	middle := root.IssueCA("middle")
	leaf, alone := middle.Issue("shop.example", "192.0.2.1"), testcert.SelfSigned("shop.example")

	require.NoError(t, verify(leaf, "shop.example", root.Cert, middle.Cert))
	require.NoError(t, verify(leaf, "192.0.2.1", root.Cert, middle.Cert))
	require.Error(t, verify(leaf, "shop.example", root.Cert, ""))
	require.NoError(t, verify(alone, "shop.example", alone.Cert, ""))
	require.Error(t, verify(alone, "shop.example", root.Cert, ""))
}
