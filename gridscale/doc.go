// Package gridscale manages servers, storages, networks and load balancers in a
// gridscale project. A [Client] is a target for a [reconcile.Reconciler], and has
// a field per kind for one-off calls. Snapshots, images, certificates and platform
// services are in the packages below, for [Config.Kinds].
//
// # Names, keys and UUIDs
//
// gridscale assigns UUIDs and lets objects share a name, so every kind has three
// fields for its identity:
//
//   - Name is what the panel shows. It changes in place.
//   - Key is what trueup and references know the object by. It is the Name unless
//     you give one, and is stored in the object's labels. To rename an object,
//     set Key to its old name.
//   - UUID is filled in on reading. Set it to choose which object to adopt.
//
// A reference is a key or a UUID. The key of an object that trueup has not marked
// is its name, if no other shares it.
//
// # Labels
//
// Only the labels that you name are managed: true adds one and false removes it.
package gridscale

//go:generate go run gen_fields.go
