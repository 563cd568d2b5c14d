//go:build ignore

package main

import (
	"log"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/internal/fielddoc"
)

func main() {
	if err := fielddoc.WriteReference(gridscale.SchemaWith(all.Kinds()...), ".", "../docs/reference/gridscale"); err != nil {
		log.Fatal(err)
	}
}
