// Command terraform-provider-trueup manages BIG-IP nodes and pools, and NetScaler
// servers and service groups, from OpenTofu or Terraform.
package main

import (
	"context"
	"errors"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
)

const source = "example.com/trueup/trueup"

func main() {
	p := new(trueupProvider)
	err := providerserver.Serve(context.Background(), func() provider.Provider { return p }, providerserver.ServeOpts{Address: source})
	if err := errors.Join(err, p.close()); err != nil {
		log.Fatal(err)
	}
}
