package gce

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (p TargetHTTPProxy) ObjectID() reconcile.ID { return targetHTTPProxies.ID(p.Region, p.Name) }

func targetHTTPProxyKind() resource.Kind {
	return resource.Kind{
		Object: TargetHTTPProxy{}, Collection: targetHTTPProxies, MarkIn: resource.InFixedDescription, StandIn: true,
		Rules: resource.Rules[TargetHTTPProxy]{
			Serving: func(p TargetHTTPProxy) reconcile.Serving { return resource.SendsTo(p.URLMap) },
			Align: func(actual, desired TargetHTTPProxy) TargetHTTPProxy {
				desired.HTTPKeepAliveTimeout = alignKeepAlive(actual.HTTPKeepAliveTimeout, desired.HTTPKeepAliveTimeout)
				return desired
			},
		}.Erase(),
	}
}

// alignKeepAlive takes a time-out that is unset for the one that it acts as. It is
// not filled in on reading, since a classic load balancer refuses any.
func alignKeepAlive(actual, desired time.Duration) time.Duration {
	if actual == 0 && desired == 610*time.Second {
		return 0
	}
	return desired
}

// ObjectID implements [reconcile.Object].
func (p TargetHTTPSProxy) ObjectID() reconcile.ID { return targetHTTPSProxies.ID(p.Region, p.Name) }

func targetHTTPSProxyKind() resource.Kind {
	return resource.Kind{
		Object: TargetHTTPSProxy{}, Collection: targetHTTPSProxies, MarkIn: resource.InFixedDescription, StandIn: true,
		Rules: resource.Rules[TargetHTTPSProxy]{
			Validate: validateHTTPSProxy,
			Align: func(actual, desired TargetHTTPSProxy) TargetHTTPSProxy {
				desired.HTTPKeepAliveTimeout = alignKeepAlive(actual.HTTPKeepAliveTimeout, desired.HTTPKeepAliveTimeout)
				return desired
			},
			Update: updateHTTPSProxy,
			Serving: func(p TargetHTTPSProxy) reconcile.Serving {
				return resource.EndsTLS(p.URLMap, p.SSLCertificates, codec.ValueOf(p.CertificateMap), codec.ValueOf(p.ServerTLSPolicy))
			},
		}.Erase(),
	}
}

func validateHTTPSProxy(p TargetHTTPSProxy) error {
	var f resource.Faults
	mapped := codec.ValueOf(p.CertificateMap) != ""
	f.When(len(p.SSLCertificates) == 0 && !mapped && codec.ValueOf(p.ServerTLSPolicy) == "", "sslCertificates", "at least one is required")
	ofCompute := slices.ContainsFunc(p.SSLCertificates, func(certificate Ref) bool { return certificate.link().Name != "" })
	f.When(len(p.SSLCertificates) > 100 || len(p.SSLCertificates) > 15 && ofCompute, "sslCertificates", "at most 15 are allowed, or 100 of Certificate Manager")
	f.When(p.Region != "" && mapped, "certificateMap", "is for a global proxy")
	f.When(p.Region != "" && cmp.Or(p.QUICOverride, QUICNone) != QUICNone, "quicOverride", "is for a global proxy")
	return f.Err()
}

// updateHTTPSProxy gives the proxy its new source of certificates before it takes
// the old one away.
func updateHTTPSProxy(ctx context.Context, c *resource.Change, _, desired TargetHTTPSProxy) error {
	edits, isGlobal := c.Edits(), c.Link.Scope == api.Global
	if isGlobal {
		delete(edits, "sslPolicy")
	}
	certified := len(desired.SSLCertificates) > 0
	var s vendorkit.Steps
	s.AddIf(c.Changed("sslCertificates") && certified, c.Set(ctx, "sslCertificates"))
	s.AddIf(c.Changed("certificateMap"), c.Set(ctx, "certificateMap"))
	if c.Changed("sslCertificates") && !certified {
		edits["sslCertificates"] = []any{} // the setter wants at least one
	}
	s.Add(func() error { return c.Patch(ctx, edits) })
	s.AddIf(c.Changed("urlMap"), c.Set(ctx, "urlMap"))
	s.AddIf(c.Changed("sslPolicy") && isGlobal, func() error { return c.Call(ctx, "setSslPolicy", api.Pick(c.Wanted(), "sslPolicy")) })
	s.AddIf(c.Changed("quicOverride"), c.Set(ctx, "quicOverride"))
	return s.Run()
}
