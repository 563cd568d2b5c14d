// Command gen writes the Go types of BIG-IP's kinds from the tables beside it. It
// runs in the directory of package bigip. tables/README.md describes the notation.
package main

import (
	"embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"strings"
)

//go:embed tables/*.txt
var tables embed.FS

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate gives each file by its path below package bigip.
func generate() (map[string][]byte, error) {
	entries, err := tables.ReadDir("tables")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		text, err := tables.ReadFile("tables/" + entry.Name())
		if err != nil {
			return nil, err
		}
		area, err := parse(strings.TrimSuffix(entry.Name(), ".txt"), string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		for name, source := range area.files() {
			if area.name != rootPackage {
				name = filepath.Join(area.name, name)
			}
			if files[name], err = format.Source([]byte(source)); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return files, nil
}
