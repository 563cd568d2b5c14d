//go:build ignore

package main

import (
	"log"

	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/internal/fielddoc"
)

func main() {
	for _, v := range all.Vendors() {
		if err := fielddoc.WriteDescriptions(v.Schema(), "../../"+v.Name, "descriptions/"+v.Name+".tsv"); err != nil {
			log.Fatal(err)
		}
	}
}
