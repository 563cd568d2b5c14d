//go:build ignore

package main

import (
	"log"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/internal/fielddoc"
)

func main() {
	if err := fielddoc.WriteReference(bigip.Schema(), ".", "../docs/bigip-fields.md"); err != nil {
		log.Fatal(err)
	}
}
