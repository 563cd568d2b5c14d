//go:build ignore

// This program writes the field reference.
package main

import (
	"log"

	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/netscaler"
)

func main() {
	if err := fielddoc.WriteReference(netscaler.Schema(), ".", "../docs/netscaler-fields.md"); err != nil {
		log.Fatal(err)
	}
}
