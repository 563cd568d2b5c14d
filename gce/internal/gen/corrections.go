package main

import (
	"fmt"
	"slices"
	"strings"
)

// goPackage is one section of corrections.txt, whose head explains the format.
type goPackage struct {
	name  string
	kinds []*kind
	// words are by "Schema.field".
	words map[string]words
	// defaults are too, and hold the text of the tag.
	defaults map[string]string
	// docs are by "Schema" and by "Schema.field".
	docs map[string]string
}

// kind is a schema that is a resource. A released one has only a name and a schema.
type kind struct{ schema, goName, collection, scopes, mark string }

type words []string

func (w words) has(word string) bool { return slices.Contains(w, word) }

// value is what follows "name=".
func (w words) value(name string) string {
	for _, word := range w {
		if value, ok := strings.CutPrefix(word, name+"="); ok {
			return value
		}
	}
	return ""
}

func parseCorrections(text string) (packages []*goPackage, _ error) {
	var p *goPackage
	var subject string
	for i, line := range strings.Split(text, "\n") {
		parts := strings.Fields(line)
		equals := slices.Index(parts, "=")
		switch {
		case len(parts) == 0 || strings.HasPrefix(line, "#"):
		case parts[0] == "package" && len(parts) == 2:
			p = &goPackage{name: parts[1], words: map[string]words{}, defaults: map[string]string{}, docs: map[string]string{}}
			packages = append(packages, p)
		case p != nil && line[0] == '\t':
			p.docs[subject] += "// " + line[1:] + "\n"
		case p != nil && parts[0] == "released" && len(parts) == 3:
			p.kinds = append(p.kinds, &kind{schema: parts[1], goName: parts[2]})
		case p != nil && parts[0] == "kind" && len(parts) == 5:
			subject = parts[1]
			p.kinds = append(p.kinds, &kind{parts[1], goName(parts[1]), parts[2], parts[3], parts[4]})
		case p != nil && parts[0] == "default" && equals > 2:
			_, text, _ := strings.Cut(line, " =")
			for _, field := range parts[2:equals] {
				p.defaults[strings.TrimSuffix(parts[1], ":")+"."+field] = strings.TrimPrefix(text, " ")
			}
		case p != nil && strings.HasSuffix(parts[0], ":") && equals > 1:
			for _, field := range parts[1:equals] {
				subject = strings.TrimSuffix(parts[0], ":") + "." + field
				p.words[subject] = append(p.words[subject], parts[equals+1:]...)
			}
		default:
			return nil, fmt.Errorf("corrections.txt:%d: cannot read %q", i+1, line)
		}
	}
	return packages, nil
}
