package rest

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/transport"
)

func tlsConfig(o transport.Options, base *url.URL) (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: o.InsecureSkipVerify}
	if o.AllowRSAKeyExchange {
		for _, suite := range tls.CipherSuites() {
			config.CipherSuites = append(config.CipherSuites, suite.ID)
		}
		config.CipherSuites = append(config.CipherSuites,
			tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
			tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA, tls.TLS_RSA_WITH_AES_128_CBC_SHA256)
	}
	var trusted *trust
	var err error
	switch {
	case o.CAFile != "":
		if trusted, err = readTrust(o.CAFile); err != nil {
			return nil, invalid("CAFile: %w", err)
		}
	case o.CACertificates != "":
		if trusted, err = parseTrust("the text", o.CACertificates); err != nil {
			return nil, invalid("CACertificates: %w", err)
		}
	default:
		return config, nil
	}
	config.RootCAs = trusted.roots
	// A connection to an IP address has no server name, and is taken for one to the
	// device. That would be wrong for such a proxy, so there the usual check stays.
	if !hasTLSProxyAtIP(base) {
		config.InsecureSkipVerify = true // VerifyConnection takes its place
		config.VerifyConnection = func(state tls.ConnectionState) error {
			return trusted.verify(state.PeerCertificates, cmp.Or(state.ServerName, base.Hostname()))
		}
	}
	return config, nil
}

func hasTLSProxyAtIP(base *url.URL) bool {
	proxy, _ := http.ProxyFromEnvironment(&http.Request{URL: base}) // the first request reports a bad one
	return proxy != nil && proxy.Scheme == "https" && net.ParseIP(proxy.Hostname()) != nil
}

// trust is the certificates that the user gave.
type trust struct {
	certificates []*x509.Certificate
	roots        *x509.CertPool
}

// verify is the usual check, except that a leaf which the user gave needs no other proof.
func (t *trust) verify(chain []*x509.Certificate, host string) error {
	leaf := chain[0] // crypto/tls refuses a server without one
	if slices.ContainsFunc(t.certificates, leaf.Equal) {
		return nil
	}
	intermediates := x509.NewCertPool()
	for _, certificate := range chain[1:] {
		intermediates.AddCert(certificate)
	}
	if _, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: t.roots, Intermediates: intermediates}); err != nil {
		return &tls.CertificateVerificationError{UnverifiedCertificates: chain, Err: err}
	}
	return nil
}

func readTrust(path string) (*trust, error) {
	if strings.Contains(path, "-----BEGIN") {
		return nil, errors.New("want the name of a file, not PEM text")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseTrust(fmt.Sprintf("%q", path), string(text))
}

func parseTrust(source, text string) (*trust, error) {
	canonical, err := pemutil.Canonical(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	t := &trust{roots: x509.NewCertPool()}
	for block, rest := pem.Decode([]byte(canonical)); block != nil; block, rest = pem.Decode(rest) {
		// A bundle may hold keys, and certificates too old to parse.
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil && block.Type == "CERTIFICATE" {
			t.certificates = append(t.certificates, certificate)
			t.roots.AddCert(certificate)
		}
	}
	if len(t.certificates) == 0 {
		return nil, fmt.Errorf("%s holds no certificate", source)
	}
	return t, nil
}

// mayLackCipher says whether a failed handshake can mean that the two sides share
// no cipher. Appliances say so with an alert, or by dropping the connection.
func mayLackCipher(err error) bool {
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return false
	}
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	return !notTLS && !errors.Is(err, http.ErrSchemeMismatch)
}
