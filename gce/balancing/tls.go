package balancing

import (
	"context"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
)

func sslProxyKind() gce.Kind {
	k := withStandIn(TargetSSLProxy{}.kind())
	k.Rules = resource.Rules[TargetSSLProxy]{
		Validate: func(p TargetSSLProxy) error {
			var f resource.Faults
			f.AddIf(len(p.SSLCertificates) == 0 && codec.ValueOf(p.CertificateMap) == "", "sslCertificates", "at least one is required")
			f.AddIf(len(p.SSLCertificates) > 15, "sslCertificates", "at most 15 are allowed")
			return f.Err()
		},
		// The proxy gets its new source of certificates before it loses the old.
		Update: func(ctx context.Context, c *resource.Change, _, desired TargetSSLProxy) error {
			order := []string{"sslCertificates", "certificateMap", "sslPolicy", "service", "proxyHeader"}
			if len(desired.SSLCertificates) == 0 {
				order[0], order[1] = order[1], order[0]
			}
			var s api.Steps
			for _, name := range order {
				s.AddIf(c.Changed(name), c.Set(ctx, name))
			}
			return s.Run()
		},
	}.Erase()
	return k
}

func sslPolicyKind() gce.Kind {
	k := withStandIn(SSLPolicy{}.kind())
	k.Rules = resource.Rules[SSLPolicy]{
		Validate: func(p SSLPolicy) error {
			var f resource.Faults
			f.AddIf((p.Profile == "CUSTOM") != (len(p.CustomFeatures) > 0), "customFeatures", "go with the profile CUSTOM, which needs at least one")
			return f.Err()
		},
	}.Erase()
	return k
}
