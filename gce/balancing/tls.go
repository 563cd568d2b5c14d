package balancing

import (
	"context"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

func sslProxyKind() gce.Kind {
	k := withStandIn(TargetSSLProxy{}.kind())
	k.Object = resource.Rules[TargetSSLProxy]{
		Validate: func(p TargetSSLProxy) error {
			var f resource.Faults
			f.When(len(p.SSLCertificates) == 0 && codec.ValueOf(p.CertificateMap) == "", "sslCertificates", "at least one is required")
			f.When(len(p.SSLCertificates) > 15, "sslCertificates", "at most 15 are allowed")
			return f.Err()
		},
		Serving: func(p TargetSSLProxy) reconcile.Serving {
			return resource.EndsTLS(p.Service, p.SSLCertificates, codec.ValueOf(p.CertificateMap))
		},
		// The proxy gets its new source of certificates before it loses the old.
		Update: func(ctx context.Context, c *resource.Change, _, desired TargetSSLProxy) error {
			order := []string{"sslCertificates", "certificateMap", "sslPolicy", "service", "proxyHeader"}
			if len(desired.SSLCertificates) == 0 {
				order[0], order[1] = order[1], order[0]
			}
			var s vendorkit.Steps
			for _, name := range order {
				s.AddIf(c.Changed(name), c.Set(ctx, name))
			}
			return s.Run()
		},
	}.Object()
	return k
}

func sslPolicyKind() gce.Kind {
	k := withStandIn(SSLPolicy{}.kind())
	k.Object = resource.Rules[SSLPolicy]{
		Validate: func(p SSLPolicy) error {
			var f resource.Faults
			f.When((p.Profile == "CUSTOM") != (len(p.CustomFeatures) > 0), "customFeatures", "go with the profile CUSTOM, which needs at least one")
			return f.Err()
		},
	}.Object()
	return k
}
