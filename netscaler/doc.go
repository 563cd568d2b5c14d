// Package netscaler manages a NetScaler (Citrix ADC) through its NITRO API. It has
// load balancing, content switching, responder policies and certificates. The other
// kinds are in packages by area, such as netscaler/ssl and netscaler/rewrite, or all
// together in netscaler/all; those and your own go in [Config.Kinds].
//
// A [Client] is a target for [reconcile.Reconciler], and has a collection per
// kind for one-off calls. Package netscalertest simulates an appliance.
//
// What NITRO keeps as bindings is a list field of the parent, such as
// [ServiceGroup.Members]: what you list is all there is. A setting that is zero
// or nil is left to the appliance, and new("") clears text. Names are compared
// without regard to case.
//
// An object's owner is recorded at the end of its comment. The kinds that have
// no comment are recorded in the string map trueup_ledger.
package netscaler

//go:generate go run ./internal/gen
//go:generate go run gen_fields.go
