// Package tfprovider makes a provider for OpenTofu and Terraform from the kinds of
// any [reconcile.Target].
//
// Describe each vendor with [NewVendor], pass them to [New], and call
// [Provider.Serve]. Every kind becomes a resource and a data source, and a kind
// with a shared list also becomes a resource for contributions. Package vendors
// has the four vendors of trueup.
//
// Schemas come from the kinds' fields. A struct tag "description" on a field
// starts its attribute's description.
//
// docs/terraform.md in the repository describes the provider for its users.
package tfprovider
