package rest_test

import (
	"crypto/tls"
	"io"
	"log"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

func serveTLS(t *testing.T, config *tls.Config) string {
	t.Helper()
	server := httptest.NewUnstartedServer(ok)
	server.TLS, server.Config.ErrorLog = config, log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL
}

func postTo(t *testing.T, url string, options transport.Options) error {
	t.Helper()
	return do(t, connect(t, url, rest.Config{Transport: options}), post)
}

func TestRSAKeyExchangeIsAnOptionThatTheErrorNames(t *testing.T) {
	for _, suite := range []uint16{tls.TLS_RSA_WITH_AES_256_CBC_SHA, tls.TLS_RSA_WITH_AES_128_GCM_SHA256} {
		url := serveTLS(t, &tls.Config{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{suite}})
		err := postTo(t, url, transport.Options{InsecureSkipVerify: true})
		require.ErrorContains(t, err, "AllowRSAKeyExchange")
		require.NotErrorIs(t, err, reconcile.ErrOutcomeUnknown)
		require.NoError(t, postTo(t, url, transport.Options{InsecureSkipVerify: true, AllowRSAKeyExchange: true}))
		require.ErrorContains(t, postTo(t, url, transport.Options{AllowRSAKeyExchange: true}), "CAFile")
	}
	modern := serveTLS(t, &tls.Config{MaxVersion: tls.VersionTLS12})
	require.NoError(t, postTo(t, modern, transport.Options{InsecureSkipVerify: true, AllowRSAKeyExchange: true}))

	err := postTo(t, strings.Replace(serve(t, ok).URL, "http:", "https:", 1), transport.Options{})
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "AllowRSAKeyExchange")
}

func TestALeafInTheFileIsTrustedUnderAnyName(t *testing.T) {
	ca := testcert.NewCA("root")
	for _, factory := range []testcert.Pair{testcert.SelfSigned("localhost.localdomain"), ca.Issue("default")} {
		byIP := serveTLS(t, &tls.Config{Certificates: []tls.Certificate{factory.TLS()}})
		for _, url := range []string{byIP, strings.Replace(byIP, "127.0.0.1", "localhost", 1)} {
			namesake := testcert.SelfSigned("localhost.localdomain")
			require.NoError(t, postTo(t, url, transport.Options{CAFile: file(t, namesake.Cert+factory.Cert)}))
			require.NoError(t, postTo(t, url, transport.Options{CACertificates: factory.Cert}))
			require.ErrorContains(t, postTo(t, url, transport.Options{CACertificates: namesake.Cert}), "CAFile")
			require.ErrorContains(t, postTo(t, url, transport.Options{CACertificates: ca.Cert}), "CAFile", "an issuer does not excuse the name")
		}
	}
}

func TestOnlyTheLeafCountsAsInTheFile(t *testing.T) {
	trusted, served := testcert.SelfSigned("default"), testcert.SelfSigned("127.0.0.1").TLS()
	served.Certificate = append(served.Certificate, trusted.TLS().Certificate...)
	url := serveTLS(t, &tls.Config{Certificates: []tls.Certificate{served}})
	require.ErrorContains(t, postTo(t, url, transport.Options{CACertificates: trusted.Cert}), "CAFile")
}

func TestAChainIsFollowed(t *testing.T) {
	root := testcert.NewCA("root")
	issuer := root.IssueCA("issuer")
	served := issuer.Issue("127.0.0.1").TLS()
	served.Certificate = append(served.Certificate, issuer.TLS().Certificate...)
	url := serveTLS(t, &tls.Config{Certificates: []tls.Certificate{served}})
	require.NoError(t, postTo(t, url, transport.Options{CACertificates: root.Cert}))
}
