//go:build ignore

package main

import (
	"log"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/internal/fielddoc"
)

func main() {
	if err := fielddoc.WriteReference(bigip.SchemaWith(all.Kinds()...), ".", "../docs/reference/bigip"); err != nil {
		log.Fatal(err)
	}
}
