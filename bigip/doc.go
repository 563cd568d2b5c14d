// Package bigip manages the local traffic objects of an F5 BIG-IP over iControl
// REST. A [Client] is a target for a [reconcile.Reconciler], and has a typed
// collection for each kind.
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
// Nodes, pools, virtuals and iRules carry their mark in metadata, beside other
// tools' entries. Certificates are recorded in a data group named trueup-ledger
// in their partition. All other kinds carry it at the end of their description.
//
// The package is checked against the simulator in package bigiptest, recorded
// replies and F5's published sources, and not yet against hardware.
package bigip

//go:generate go run gen_fields.go
