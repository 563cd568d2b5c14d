package netscaler

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// CertificateChain turns a PEM chain, leaf first, into linked objects. The leaf
// gets name and key. Each issuer is named by its content, so chains that have
// one in common declare the same object.
func CertificateChain(name, chain, key string) ([]reconcile.Object, error) {
	certificates, err := pemutil.ParseChain(chain)
	if err != nil {
		return nil, &reconcile.InputError{ID: SSLCertKey{Name: name}.ObjectID(), Field: "cert", Err: err}
	}
	objects := make([]reconcile.Object, len(certificates))
	for i, certificate := range certificates {
		c := SSLCertKey{Name: name, Cert: pemOf(certificate), Key: key}
		if i+1 < len(certificates) {
			c.LinkCertKeyName = "ca-" + resource.Digest(pemOf(certificates[i+1]))[:16]
		}
		objects[i], name, key = c, c.LinkCertKeyName, ""
	}
	return objects, nil
}

func pemOf(certificate *x509.Certificate) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw}))
}

// certFileContent leaves out the issuers that the appliance would not use.
func (c SSLCertKey) certFileContent() string {
	if chain, err := pemutil.ParseChain(c.Cert); err == nil && !c.Bundle {
		return pemOf(chain[0])
	}
	return c.Cert
}

// holds reports whether c, as read, has loaded the certificate of desired.
func (c SSLCertKey) holds(desired SSLCertKey) bool {
	if c.Cert != "" {
		return c.certFileContent() == desired.certFileContent()
	}
	have, want := c.summary(), desired.summary()
	switch file := path.Base(c.CertFile); {
	case desired.Key != "" && c.KeyFile == "":
		return false
	case uploadedFile.MatchString(file):
		return file == fileName(desired.certFileContent(), certSuffix) && have.serial == want.serial
	default:
		return have == want
	}
}

// certSummary identifies a certificate by what the appliance shows of it.
type certSummary struct{ commonName, serial, expiry string }

func (s certSummary) String() string {
	return fmt.Sprintf("%q (serial %s, expires %s)", s.commonName, s.serial, s.expiry)
}

// commonName finds the last CN of a subject, which ends at the next attribute.
var commonName = regexp.MustCompile(`^(?:.*[,/])? ?CN=(.*?)(?:[,/] ?[\w.]+=.*)?$`)

// summary gives the same for the text of a certificate as for its read copy.
func (c SSLCertKey) summary() certSummary {
	s := certSummary{serial: c.Serial}
	if !c.NotAfter.IsZero() {
		s.expiry = c.NotAfter.UTC().Format(resource.DateLayout)
	}
	if match := commonName.FindStringSubmatch(c.Subject); match != nil {
		s.commonName = match[1]
	}
	if chain, err := pemutil.ParseChain(c.Cert); err == nil {
		leaf := chain[0]
		s = certSummary{leaf.Subject.CommonName, leaf.SerialNumber.Text(16), leaf.NotAfter.UTC().Format(resource.DateLayout)}
	}
	// The appliance escapes other characters in ways that are not published.
	if strings.ContainsFunc(s.commonName, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' }) {
		s.commonName = ""
	}
	s.serial = cmp.Or(strings.ToUpper(strings.TrimLeft(s.serial, "0")), "0")
	return s
}

func (r certKeys) remember(_ context.Context, _ resource.Reader, raw api.Row, object reconcile.Object) (reconcile.Object, error) {
	names := strings.Fields(strings.ReplaceAll(raw.Text("sandns")+","+raw.Text("sanipadd"), ",", " "))
	r.shown.Store(object.(SSLCertKey).summary(), reconcile.Certificate{Names: names, NotBefore: resource.ParseDate(raw.Text("clientcertnotbefore"))})
	return object, nil
}

// describe goes by the text of the certificate, or else by what the appliance shows of it.
func (r certKeys) describe(object reconcile.Object) (described reconcile.Certificate, known bool) {
	c := object.(SSLCertKey)
	if chain, err := pemutil.ParseChain(c.Cert); err == nil {
		return reconcile.CertificateOf(chain[0]), true
	}
	if shown, ok := r.shown.Load(c.summary()); ok {
		described = shown.(reconcile.Certificate)
	}
	if name := c.summary().commonName; len(described.Names) == 0 && name != "" {
		described.Names = []string{name}
	}
	described.Subject, described.NotAfter, described.Names = c.Subject, c.NotAfter, slices.Clone(described.Names)
	return described, c.Subject != ""
}
