// Command terraform-provider-router manages the backends and routes of package router
// from OpenTofu or Terraform.
package main

import (
	"cmp"
	"log"
	"os"

	"github.com/trueup/trueup/examples/custom-vendor/router"
	"github.com/trueup/trueup/tfprovider"
)

const source = "example.com/acme/router"

type settings struct {
	URL      string `json:"url" trueup:"required" description:"The address of the service."`
	Password string `json:"password" trueup:"secret" description:"The default is ROUTER_PASSWORD."`
}

func connect(s settings) (*router.Client, error) {
	return router.NewClient(router.Config{URL: s.URL, Password: cmp.Or(s.Password, os.Getenv("ROUTER_PASSWORD"))})
}

func main() {
	// A client that is never used describes the kinds.
	schema, err := connect(settings{URL: "https://localhost"})
	if err != nil {
		log.Fatal(err)
	}
	tfprovider.New(source, tfprovider.NewVendor(schema, connect)).Serve()
}
