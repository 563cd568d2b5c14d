package netscaler

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/trueup/trueup/internal/pemutil"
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
			c.LinkCertKeyName = "ca-" + digest(pemOf(certificates[i+1]))[:16]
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
	file := path.Base(c.CertFile)
	otherFile := uploadedFile.MatchString(file) && file != fileName(desired.certFileContent(), certSuffix)
	lacksKey := desired.Key != "" && c.KeyFile == ""
	return !otherFile && !lacksKey && c.summary() == desired.summary()
}

// commonName finds the last CN of a subject, which ends at the next attribute.
var commonName = regexp.MustCompile(`^(?:.*[,/] ?)?CN=(.*?)(?:[,/] ?[\w.]+=.*)?$`)

// summary identifies the certificate by what the appliance shows of it, whether
// c holds the text or was read.
func (c SSLCertKey) summary() string {
	serial, expiry, name := c.Serial, c.NotAfter, ""
	if match := commonName.FindStringSubmatch(c.Subject); match != nil {
		name = match[1]
	}
	if chain, err := pemutil.ParseChain(c.Cert); err == nil {
		leaf := chain[0]
		serial, expiry, name = leaf.SerialNumber.Text(16), leaf.NotAfter.UTC().Format("Jan 2 15:04:05 2006 GMT"), leaf.Subject.CommonName
	}
	if serial == "" {
		return ""
	}
	// The appliance escapes other characters in ways that are not published.
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' }) {
		name = ""
	}
	serial = strings.ToUpper(strings.TrimLeft(serial[:len(serial)-1], "0") + serial[len(serial)-1:])
	return fmt.Sprintf("%q (serial %s, expires %s)", name, serial, strings.Join(strings.Fields(expiry), " "))
}
