// Package googleprovider holds only tests. They have Google's Terraform provider
// build stacks on the simulator, and trueup adopt them.
//
// TRUEUP_GCE_SAMPLES names the folder lb of terraform-google-modules/terraform-docs-samples,
// whose configurations are then tried as well.
package googleprovider
