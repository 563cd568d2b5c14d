// Package balancing has more of Compute Engine's load balancers: network endpoint
// groups, backend buckets, TCP, SSL and gRPC proxies, and SSL and security policies.
// Give [Kinds] to a client in [gce.Config].
package balancing

import "github.com/trueup/trueup/gce"

// Kinds lists the kinds of this package.
func Kinds() []gce.Kind {
	return []gce.Kind{
		endpointGroupKind(), securityPolicyKind(), sslPolicyKind(), BackendBucket{}.kind(),
		withStandIn(TargetTCPProxy{}.kind()), sslProxyKind(), withStandIn(TargetGRPCProxy{}.kind()),
	}
}

func withStandIn(k gce.Kind) gce.Kind {
	k.StandIn = true
	return k
}
