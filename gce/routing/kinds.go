// Package routing has Compute Engine's routes, and its routers with NAT. Give [Kinds]
// to a client in [gce.Config].
package routing

import "github.com/trueup/trueup/gce"

// Kinds lists the kinds of this package.
func Kinds() []gce.Kind { return []gce.Kind{routeKind(), routerKind()} }
