//go:build ignore

package main

import (
	"log"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/internal/fielddoc"
)

func main() {
	if err := fielddoc.WriteReference(gridscale.Schema(), ".", "../docs/gridscale-fields.md"); err != nil {
		log.Fatal(err)
	}
}
