package gce

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// TargetHTTPProxy serves a URL map over HTTP. One that must be replaced has a
// stand-in meanwhile.
type TargetHTTPProxy struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Region      string `json:"region,omitempty" trueup:"key" gce:"output"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	URLMap      Ref    `json:"urlMap,omitempty" trueup:"required,ref=urlMap" gce:"setter,local"`
	// HTTPKeepAliveTimeout changes in place only on a global proxy.
	HTTPKeepAliveTimeout time.Duration `json:"httpKeepAliveTimeoutSec,omitempty" trueup:"conditional" gce:"within=5:1200"`
	ProxyBind            *bool         `json:"proxyBind,omitempty" trueup:"immutable"`
}

// ObjectID implements [reconcile.Object].
func (p TargetHTTPProxy) ObjectID() reconcile.ID { return targetHTTPProxies.id(p.Region, p.Name) }

func targetHTTPProxyKind(a *api) reconcile.Kind {
	return resource[TargetHTTPProxy]{
		collection: targetHTTPProxies,
		markIn:     inFixedDescription,
		update: func(ctx context.Context, c *change[TargetHTTPProxy]) error {
			if err := c.patch(ctx, c.edits()); err != nil || !c.Changed("urlMap") {
				return err
			}
			return c.set(ctx, "setUrlMap", "urlMap")()
		},
		KindSpec: reconcile.KindSpec[TargetHTTPProxy]{
			Align: func(p reconcile.Pair[TargetHTTPProxy]) TargetHTTPProxy {
				p.New.HTTPKeepAliveTimeout = alignKeepAlive(p.Old.HTTPKeepAliveTimeout, p.New.HTTPKeepAliveTimeout)
				return p.New
			},
			Effect: func(c reconcile.FieldChange[TargetHTTPProxy]) reconcile.Effect { return keepAliveEffect(c.Old.Region) },
			StandIn: func(r reconcile.StandInRequest[TargetHTTPProxy]) TargetHTTPProxy {
				r.Object.Name = r.Name
				return r.Object
			},
		},
	}.kind(a)
}

// alignKeepAlive takes a time-out that is unset for the one that it acts as. It is
// not filled in on reading, since a classic load balancer refuses any.
func alignKeepAlive(actual, desired time.Duration) time.Duration {
	if actual == 0 && desired == 610*time.Second {
		return 0
	}
	return desired
}

func keepAliveEffect(region string) reconcile.Effect {
	if region != "" {
		return replaceBecause("it is fixed on a regional proxy")
	}
	return reconcile.Effect{}
}

// TargetHTTPSProxy serves a URL map over HTTPS. One that must be replaced has a
// stand-in meanwhile.
type TargetHTTPSProxy struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Region      string `json:"region,omitempty" trueup:"key" gce:"output"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	URLMap      Ref    `json:"urlMap,omitempty" trueup:"required,ref=urlMap" gce:"setter,local"`
	// SSLCertificates holds up to 15, the default first; or up to 100 of Certificate
	// Manager, which are given by their full names.
	SSLCertificates []Ref `json:"sslCertificates,omitempty" trueup:"ordered,ref=sslCertificate" gce:"setter,local"`
	// CertificateMap is a full name in Certificate Manager, and overrules
	// SSLCertificates. It and QUICOverride are for a global proxy.
	CertificateMap *string      `json:"certificateMap,omitempty" gce:"setter"`
	QUICOverride   QUICOverride `json:"quicOverride,omitempty" gce:"setter"`
	// SSLPolicy limits versions and ciphers; new(Ref("")) takes it off.
	SSLPolicy       *Ref         `json:"sslPolicy,omitempty" gce:"to=sslPolicies,local"`
	ServerTLSPolicy *string      `json:"serverTlsPolicy,omitempty"`
	TLSEarlyData    TLSEarlyData `json:"tlsEarlyData,omitempty" trueup:"immutable"`
	// HTTPKeepAliveTimeout changes in place only on a global proxy.
	HTTPKeepAliveTimeout time.Duration `json:"httpKeepAliveTimeoutSec,omitempty" trueup:"conditional" gce:"within=5:1200"`
	ProxyBind            *bool         `json:"proxyBind,omitempty" trueup:"immutable"`
}

// ObjectID implements [reconcile.Object].
func (p TargetHTTPSProxy) ObjectID() reconcile.ID { return targetHTTPSProxies.id(p.Region, p.Name) }

func targetHTTPSProxyKind(a *api) reconcile.Kind {
	return resource[TargetHTTPSProxy]{
		collection: targetHTTPSProxies,
		markIn:     inFixedDescription,
		fill: func(p *TargetHTTPSProxy) {
			p.QUICOverride, p.TLSEarlyData = cmp.Or(p.QUICOverride, QUICNone), cmp.Or(p.TLSEarlyData, EarlyDataDisabled)
		},
		update: updateHTTPSProxy,
		KindSpec: reconcile.KindSpec[TargetHTTPSProxy]{
			Validate: validateHTTPSProxy,
			Align: func(p reconcile.Pair[TargetHTTPSProxy]) TargetHTTPSProxy {
				p.New.HTTPKeepAliveTimeout = alignKeepAlive(p.Old.HTTPKeepAliveTimeout, p.New.HTTPKeepAliveTimeout)
				return p.New
			},
			Effect: func(c reconcile.FieldChange[TargetHTTPSProxy]) reconcile.Effect { return keepAliveEffect(c.Old.Region) },
			StandIn: func(r reconcile.StandInRequest[TargetHTTPSProxy]) TargetHTTPSProxy {
				r.Object.Name = r.Name
				return r.Object
			},
		},
	}.kind(a)
}

func validateHTTPSProxy(p TargetHTTPSProxy) error {
	var f faults
	mapped := valueOf(p.CertificateMap) != ""
	f.addIf(len(p.SSLCertificates) == 0 && !mapped && valueOf(p.ServerTLSPolicy) == "", "sslCertificates", "at least one is required")
	ofCompute := slices.ContainsFunc(p.SSLCertificates, func(certificate Ref) bool { return certificate.link().name != "" })
	f.addIf(len(p.SSLCertificates) > 100 || len(p.SSLCertificates) > 15 && ofCompute, "sslCertificates", "at most 15 are allowed, or 100 of Certificate Manager")
	f.addIf(p.Region != "" && mapped, "certificateMap", "is for a global proxy")
	f.addIf(p.Region != "" && cmp.Or(p.QUICOverride, QUICNone) != QUICNone, "quicOverride", "is for a global proxy")
	return f.err()
}

// updateHTTPSProxy gives the proxy its new source of certificates before it takes
// the old one away.
func updateHTTPSProxy(ctx context.Context, c *change[TargetHTTPSProxy]) error {
	edits, isGlobal := c.edits(), c.link.scope == global
	if isGlobal {
		delete(edits, "sslPolicy")
	}
	certified := len(c.Desired.SSLCertificates) > 0
	var s steps
	s.addIf(c.Changed("sslCertificates") && certified, c.set(ctx, "setSslCertificates", "sslCertificates"))
	s.addIf(c.Changed("certificateMap"), c.set(ctx, "setCertificateMap", "certificateMap"))
	if c.Changed("sslCertificates") && !certified {
		edits["sslCertificates"] = []any{} // the setter wants at least one
	}
	s.addIf(true, func() error { return c.patch(ctx, edits) })
	s.addIf(c.Changed("urlMap"), c.set(ctx, "setUrlMap", "urlMap"))
	s.addIf(c.Changed("sslPolicy") && isGlobal, c.set(ctx, "setSslPolicy", "sslPolicy"))
	s.addIf(c.Changed("quicOverride"), c.set(ctx, "setQuicOverride", "quicOverride"))
	return s.run()
}
