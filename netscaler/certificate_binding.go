package netscaler

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// CertificateBinding attaches an [SSLCertKey] to a virtual server: as its one
// plain server certificate, for SNI, or as a CA for client certificates.
type CertificateBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=sslcertkey" nitro:"name=certkeyname"`
	CA   bool   `json:"ca,omitempty" trueup:"key"`
	// SNICert serves it to the clients that ask for one of its names.
	SNICert bool `json:"snicert,omitempty" trueup:"key"`
	// SkipCAName keeps a CA's name out of the request for a client certificate.
	SkipCAName *bool `json:"skipcaname,omitempty" trueup:"immutable"`
	// OCSPCheck and CRLCheck are for a CA, and exclude each other.
	OCSPCheck RevocationCheck `json:"ocspcheck,omitempty" trueup:"immutable"`
	CRLCheck  RevocationCheck `json:"crlcheck,omitempty" trueup:"immutable"`
}

func (b CertificateBinding) isPlain() bool { return !b.CA && !b.SNICert }

// certificateList is the certificates of either kind of virtual server.
type certificateList[T vserver] struct {
	*binding[T, CertificateBinding]
}

func certificatesOf[T vserver](r *resource[T], of func(*T) *[]CertificateBinding) part[T] {
	b := newBinding(r, "certificates", certKeyKind, of)
	b.parent, b.key = "sslvserver", "vservername"
	c := certificateList[T]{b}
	return part[T]{read: c.read, write: c.write, validate: c.validate}
}

// mayEndTLS gives a type that is newer than this package the benefit of the doubt.
func (t ServiceType) mayEndTLS() bool {
	secure := slices.ContainsFunc([]string{"SSL", "TLS", "DOT", "HTTP_QUIC"}, func(sign string) bool { return strings.Contains(string(t), sign) })
	return secure && t != ServiceSSLBridge || !slices.Contains(t.Values(), string(t))
}

func (c certificateList[T]) read(ctx context.Context, l look, name string, object *T) error {
	if t := (*object).frontend().serviceType; !t.mayEndTLS() {
		return nil
	}
	if err := c.binding.read(ctx, l, name, object); err != nil && (l.whole || refusalCode(err) != codeNotTLS) {
		return err
	}
	for i, b := range *c.of(object) {
		if !b.CA { // these can be returned, but not sent
			(*c.of(object))[i] = CertificateBinding{Name: b.Name, SNICert: b.SNICert}
		}
	}
	return nil
}

func (c certificateList[T]) write(s *script, name string, current, desired *T) {
	changes := c.changes(current, desired)
	for i, pair := range changes.Rebound {
		// The check that is asked for ousts the one that was there.
		if pair.New.OCSPCheck != pair.Old.OCSPCheck {
			changes.Rebound[i].New.CRLCheck = ""
		} else if pair.New.CRLCheck != pair.Old.CRLCheck {
			changes.Rebound[i].New.OCSPCheck = ""
		}
	}
	coming, going := slices.IndexFunc(changes.Added, CertificateBinding.isPlain), slices.IndexFunc(changes.Removed, CertificateBinding.isPlain)
	if coming >= 0 && going >= 0 {
		in, out := changes.Added[coming], changes.Removed[going]
		changes.Added, changes.Removed = slices.Delete(changes.Added, coming, coming+1), slices.Delete(changes.Removed, going, going+1)
		s.procedure(stageExchange, c.subject(in), func(ctx context.Context) error {
			return c.displace(ctx, c.unbind(name, out), c.bind(name, in), c.bind(name, out))
		})
	}
	c.schedule(s, name, changes)
}

func (c certificateList[T]) validate(object *T) error {
	var f faults
	plain := 0
	for _, b := range *c.of(object) {
		f.when(b.CA && b.SNICert, "certificates.snicert", "cannot be given with ca, as it is for %q", b.Name)
		f.when(!b.CA && (b.OCSPCheck+b.CRLCheck != "" || valueOf(b.SkipCAName)), "certificates.ca", "is required for the settings of %q", b.Name)
		f.when(b.OCSPCheck != "" && b.CRLCheck != "", "certificates.crlcheck", "cannot be given with ocspcheck, as it is for %q", b.Name)
		if b.isPlain() {
			plain++
		}
	}
	f.when(plain > 1, "certificates", "only one can be plain; give the others snicert or ca")
	t := (*object).frontend().serviceType
	f.when(len(*c.of(object)) > 0 && !t.mayEndTLS(), "certificates", "do not apply to service type %s", t)
	return errors.Join(f...)
}
