// Package balancing has more of Compute Engine's load balancers: network endpoint
// groups, backend buckets, TCP, SSL and gRPC proxies, and SSL and security policies.
// Give [Kinds] to a client in [gce.Config].
package balancing

import (
	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Kinds lists the kinds of this package.
func Kinds() []gce.Kind {
	return []gce.Kind{
		endpointGroupKind(), securityPolicyKind(), sslPolicyKind(), BackendBucket{}.kind(),
		tcpProxyKind(), sslProxyKind(), grpcProxyKind(),
	}
}

func tcpProxyKind() gce.Kind {
	k := withStandIn(TargetTCPProxy{}.kind())
	k.Serving = func(o reconcile.Object) reconcile.Serving { return resource.SendsTo(o.(TargetTCPProxy).Service) }
	return k
}

func grpcProxyKind() gce.Kind {
	k := withStandIn(TargetGRPCProxy{}.kind())
	k.Serving = func(o reconcile.Object) reconcile.Serving { return resource.SendsTo(o.(TargetGRPCProxy).URLMap) }
	return k
}

func withStandIn(k gce.Kind) gce.Kind {
	k.StandIn = true
	return k
}
