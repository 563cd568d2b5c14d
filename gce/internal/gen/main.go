// Command gen writes the types of Compute Engine's kinds, from Google's discovery
// document, the released types and the corrections. It is a module of its own, so
// that no user of trueup depends on google.golang.org/api.
package main

import (
	_ "embed"
	"log"
	"os"
	"path/filepath"
)

var (
	//go:embed released.txt
	releasedText string
	//go:embed corrections.txt
	correctionsText string
)

func main() {
	if err := run("../.."); err != nil {
		log.Fatal(err)
	}
}

func run(root string) error {
	document, err := loadDocument()
	if err != nil {
		return err
	}
	packages, err := parseCorrections(correctionsText)
	if err != nil {
		return err
	}
	outputs := map[string]bool{}
	for _, p := range packages {
		dir, released := filepath.Join(root, p.name), ""
		if p.name == "gce" {
			dir, released = root, releasedText
		}
		source, err := generate(document, p, released, outputs)
		if err != nil {
			return err
		}
		if err := writeSource(filepath.Join(dir, "zz_types.go"), source); err != nil {
			return err
		}
	}
	return writeSource(filepath.Join(root, "internal", "resource", "zz_outputs.go"), listOutputs(outputs))
}

func writeSource(path string, source []byte) error {
	return os.WriteFile(path, source, 0o644) //nolint:gosec // source code
}
