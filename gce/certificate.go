package gce

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (c SSLCertificate) ObjectID() reconcile.ID { return sslCertificates.ID(c.Region, c.Name) }

func sslCertificateKind() resource.Kind {
	return resource.Kind{
		Object: SSLCertificate{}, Collection: sslCertificates, MarkIn: resource.InFixedDescription, StandIn: true,
		Rules: resource.Rules[SSLCertificate]{
			Canonical:   canonicalCertificate,
			Validate:    validateCertificate,
			Review:      unreadyCertificates,
			Certificate: describeCertificate,
			Stats:       provisioning,
			Prepare: func(_ context.Context, _ resource.Reader, c SSLCertificate) (SSLCertificate, error) {
				var f resource.Faults
				f.When(c.Managed == nil && c.PrivateKey == "", "privateKey", "is required to create the certificate")
				return c, f.Err()
			},
			Fill: func(s *resource.Fetched, c *SSLCertificate) {
				if c.Certificate = cmp.Or(c.Certificate, codec.TextAt(s.Reply, "selfManaged.certificate")); c.Managed != nil {
					c.Certificate = "" // the one that Google has obtained
				}
			},
		}.Erase(),
	}
}

func canonicalCertificate(c SSLCertificate) SSLCertificate {
	if own := c.SelfManaged; own != nil {
		c.Certificate, c.PrivateKey, c.SelfManaged = cmp.Or(c.Certificate, own.Certificate), cmp.Or(c.PrivateKey, own.PrivateKey), nil
	}
	for _, text := range []*string{&c.Certificate, &c.PrivateKey} {
		if canonical, err := pemutil.Canonical(*text); err == nil {
			*text = canonical
		}
	}
	if c.Managed == nil {
		c.Type = cmp.Or(c.Type, SelfManaged)
		return c
	}
	c.Type = cmp.Or(c.Type, GoogleManaged)
	for i, domain := range c.Managed.Domains {
		c.Managed.Domains[i] = strings.ToLower(strings.TrimRight(domain, "."))
	}
	return c
}

func validateCertificate(c SSLCertificate) error {
	var f resource.Faults
	switch {
	case c.Managed != nil || c.Type == GoogleManaged:
		f.When(c.Managed == nil || c.Type != GoogleManaged, "managed", "goes with the type MANAGED")
		f.When(c.Certificate != "" || c.PrivateKey != "", "managed", "cannot be combined with a certificate or a key")
		f.When(c.Region != "", "region", "a managed certificate is global")
	case c.Certificate == "":
		f.When(true, "certificate", "is required, unless the certificate is managed")
	case pemutil.HasPrivateKey(c.Certificate):
		f.When(true, "certificate", "holds a private key, which belongs in privateKey")
	default:
		chain, err := pemutil.ParseChain(c.Certificate)
		f.When(err != nil, "certificate", "%w", err)
		f.When(len(chain) > 5, "certificate", "the chain is longer than 5")
		if err == nil && c.PrivateKey != "" {
			err = pemutil.CheckKey(c.Certificate, c.PrivateKey)
			f.When(err != nil, "privateKey", "%w", err)
		}
	}
	return f.Err()
}

func describeCertificate(c SSLCertificate) (reconcile.Certificate, bool) {
	if c.Managed != nil {
		return reconcile.Certificate{Subject: "managed by Google", Names: c.Managed.Domains, NotAfter: c.ExpireTime}, true
	}
	chain, err := pemutil.ParseChain(c.Certificate)
	if err != nil {
		return reconcile.Certificate{}, false
	}
	return reconcile.CertificateOf(chain[0]), true
}

// provisioning is the health of a managed certificate.
func provisioning(_ context.Context, _ resource.Reader, c SSLCertificate) ([]reconcile.Stats, error) {
	switch status := codec.ValueOf(c.Managed).Status; status {
	case "":
		return nil, nil
	case "ACTIVE":
		return []reconcile.Stats{{Health: reconcile.HealthUp}}, nil
	case "PROVISIONING":
		return []reconcile.Stats{{Health: reconcile.HealthPending, Reason: status}}, nil
	default:
		return []reconcile.Stats{{Health: reconcile.HealthDown, Reason: status}}, nil
	}
}

// unreadyCertificates blocks a plan that has a proxy rely on a managed certificate
// before Google has obtained it. A stand-in would be no more ready.
func unreadyCertificates(_ context.Context, _ resource.Reader, request reconcile.ReviewRequest) (blockers []reconcile.Blocker, _ error) {
	managed, served, proxies := map[Ref]bool{}, map[Ref]bool{}, map[Ref]TargetHTTPSProxy{}
	for _, object := range request.Desired {
		switch o := object.(type) {
		case SSLCertificate:
			managed[RefTo(o)] = o.Managed != nil
		case TargetHTTPSProxy:
			proxies[RefTo(o)] = o
			for _, certificate := range o.SSLCertificates {
				served[certificate] = true
			}
		}
	}
	unready := map[Ref]bool{}
	for _, c := range request.Changes {
		if key := Ref(c.ID.Key); c.Action == reconcile.Create && managed[key] {
			unready[key] = true
		}
	}
	for _, c := range request.Changes {
		key := Ref(c.ID.Key)
		proxy := proxies[key]
		hasNoneReady := len(proxy.SSLCertificates) > 0 && codec.ValueOf(proxy.CertificateMap) == "" &&
			!slices.ContainsFunc(proxy.SSLCertificates, func(certificate Ref) bool { return !unready[certificate] })
		if c.Action == reconcile.Replace && managed[key] && served[key] || c.Action != reconcile.Create && hasNoneReady {
			blockers = append(blockers, reconcile.Blocker{ID: c.ID, Reason: "a new managed certificate cannot serve until it is provisioned; " +
				"add it to the proxy under another name, and drop the old one once the new one is ACTIVE"})
		}
	}
	return blockers, nil
}
