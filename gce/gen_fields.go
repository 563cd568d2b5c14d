//go:build ignore

package main

import (
	"log"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/internal/fielddoc"
)

func main() {
	if err := fielddoc.WriteReference(gce.SchemaWith(all.Kinds()...), ".", "../docs/reference/gce"); err != nil {
		log.Fatal(err)
	}
}
