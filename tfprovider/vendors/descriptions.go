package vendors

import (
	"embed"
	"strings"
	"sync"

	"github.com/trueup/trueup/tfprovider"
)

//go:generate go run gen_descriptions.go

// descriptions has the doc comments of kinds and fields, a line each: the kind, the field's
// dotted name and the text, with tabs between.
//
//go:embed descriptions/*.tsv
var descriptions embed.FS

func described(name string, v tfprovider.Vendor) tfprovider.Vendor {
	type place struct{ kind, field string }
	texts := sync.OnceValue(func() map[place]string {
		file, _ := descriptions.ReadFile("descriptions/" + name + ".tsv") // a test holds that each is there
		all := map[place]string{}
		for line := range strings.Lines(string(file)) {
			if cells := strings.SplitN(strings.TrimSpace(line), "\t", 3); len(cells) == 3 {
				all[place{cells[0], cells[1]}] = cells[2]
			}
		}
		return all
	})
	v.Describe = func(kind, field string) string { return texts()[place{kind, field}] }
	return v
}
