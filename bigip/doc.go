// Package bigip manages an F5 BIG-IP over iControl REST. A [Client] is a target for
// a [reconcile.Reconciler], and has a typed collection for each kind of this package.
//
// # More kinds
//
// The packages ltm, profile, persistence, gtm and network hold more kinds, and package
// all has them all. Give those that you need, or a [Kind] of your own, in
// [Config.Kinds]. [reconcile.NewCollection] makes a typed collection for any of them.
//
// # Names
//
// An object's key is its full path. Give it as Name alone ("/Shop/web"), or as
// Partition, SubPath and Name; the partition defaults to Common. A reference
// that is not a full path means the folder of the object that holds it, except
// that VLANs and the device's built-in objects, such as the profile "http", mean
// Common.
//
// An address without a %N suffix lies in its partition's default route domain.
//
// # Ownership
//
// A kind that has metadata carries its mark there, beside other tools' entries, and
// most others at the end of their description. Certificates and other files are
// recorded in a data group named trueup-ledger in their partition.
//
// The package is checked against the simulator in package bigiptest, recorded
// replies and F5's published sources, and not yet against hardware.
package bigip

//go:generate go run ./internal/gen
//go:generate go run gen_fields.go
