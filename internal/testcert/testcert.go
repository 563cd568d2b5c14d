// Package testcert makes throwaway ECDSA certificates for tests and examples.
// Like httptest, it panics on failure, which only a malformed name can cause.
package testcert

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"time"
)

// Pair is a certificate and its key. Each has a fresh key and serial number, and
// is valid from an hour ago for a year.
type Pair struct {
	// Cert and Key are PEM text; the key is in PKCS #8 form.
	Cert, Key string

	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// SelfSigned makes a server certificate for host names or IP addresses. The
// first is also its common name.
func SelfSigned(name string, more ...string) Pair { return Pair{}.Issue(name, more...) }

// NewCA makes a root certificate authority.
func NewCA(name string) Pair { return Pair{}.IssueCA(name) }

// Issue is [SelfSigned], but signed by p.
func (p Pair) Issue(name string, more ...string) Pair {
	template := &x509.Certificate{KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}}
	for _, host := range append([]string{name}, more...) {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	return p.sign(name, template)
}

// IssueCA makes an intermediate authority signed by p.
func (p Pair) IssueCA(name string) Pair {
	return p.sign(name, &x509.Certificate{IsCA: true, KeyUsage: x509.KeyUsageCertSign})
}

// TLS gives the pair in the form that a server takes.
func (p Pair) TLS() tls.Certificate {
	return tls.Certificate{Certificate: [][]byte{p.certificate.Raw}, PrivateKey: p.key, Leaf: p.certificate}
}

// sign completes template. The zero Pair lets it sign itself.
func (p Pair) sign(name string, template *x509.Certificate) Pair {
	template.Subject = pkix.Name{CommonName: name}
	template.NotBefore = time.Now().Add(-time.Hour)
	template.NotAfter = template.NotBefore.AddDate(1, 0, 0)
	template.BasicConstraintsValid = true
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	der := must(x509.CreateCertificate(rand.Reader, template, cmp.Or(p.certificate, template), key.Public(), cmp.Or(p.key, key)))
	return Pair{
		Cert:        string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		Key:         string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})),
		certificate: must(x509.ParseCertificate(der)),
		key:         key,
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("testcert: " + err.Error())
	}
	return value
}
