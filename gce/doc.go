// Package gce reconciles load balancers on Google Compute Engine, with the
// networks, firewalls, addresses and VMs behind them.
//
// A [Client] works on one project. It is a target for a [reconcile.Reconciler],
// and has a typed collection for each kind. One type serves the global and the
// regional form of a kind: an object is global unless it has a Region.
//
// An object's key is its path within the project, such as
// "regions/us-central1/backendServices/api". Objects name each other with a [Ref].
//
// Package gcetest has a simulator.
package gce

//go:generate go -C internal/gen run .
//go:generate go run gen_fields.go
