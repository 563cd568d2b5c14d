// Command terraform-provider-trueup manages every kind of NetScaler, BIG-IP, Compute Engine
// and gridscale from OpenTofu or Terraform. docs/terraform.md says how to use it.
package main

import (
	bigip "github.com/trueup/trueup/bigip/all"
	gce "github.com/trueup/trueup/gce/all"
	gridscale "github.com/trueup/trueup/gridscale/all"
	netscaler "github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/tfprovider"
	"github.com/trueup/trueup/tfprovider/vendors"
)

func main() {
	tfprovider.New("example.com/trueup/trueup",
		vendors.NetScaler(netscaler.Kinds()...),
		vendors.BIGIP(bigip.Kinds()...),
		vendors.GCE(gce.Kinds()...),
		vendors.Gridscale(gridscale.Kinds()...),
	).Serve()
}
