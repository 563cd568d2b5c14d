package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// field is one property on its way into a struct.
type field struct {
	block    block
	name     string
	property *schema
	// added is true for a field that a released struct gains.
	added bool
	words words
	// class is the field's own or what it inherits.
	class string
}

var (
	classes        = words{"key", "mutable", "immutable", "conditional", "createonly", "writeonly", "readonly"}
	engineWords    = words{"required", "secret", "always", "ordered", "merged", "dangling", "assigned", "ref", "shared", "unique"}
	generatorWords = words{"inherit", "contents", "writable", "skip", "type", "list"}
)

func (g *generator) writeField(f field) {
	key := f.block.schemaName + "." + f.name
	f.words, g.used[key] = g.words[key], true
	wanted := f.words.has("writable") || f.words.has("readonly") || f.block.class == "readonly"
	if f.words.has("skip") || f.property.isOutput() && !wanted {
		return
	}
	own := slices.IndexFunc(f.words, classes.has)
	switch {
	case own >= 0:
		f.class = f.words[own]
	case f.words.has("unclassed"), f.block.class == "" && !f.words.has("inherit"):
		f.class, f.words = "conditional", append(words{"conditional", "unclassed"}, slices.DeleteFunc(slices.Clone(f.words), words{"unclassed"}.has)...)
	default:
		f.class = cmp.Or(f.block.class, "mutable")
	}
	goType := f.words.value("type")
	if goType == "" {
		goType = g.typeOf(&f)
	}
	if f.needsOptional(goType) {
		f.words = append(slices.Clip(f.words), "optional")
	}
	name := goName(f.name)
	if strings.HasSuffix(goType, "time.Duration") {
		name = strings.TrimSuffix(name, "Sec")
	}
	tags := f.tags()
	if text, known := g.defaults[key]; known {
		tags += fmt.Sprintf(" default:%q", text)
	}
	fmt.Fprintf(&g.structs, "%s%s %s `%s`\n", g.docs[key], name, goType, tags)
}

func (f field) changes() bool { return f.class == "mutable" || f.class == "conditional" }

func (f field) isRef() bool { return f.words.value("ref") != "" || f.words.value("to") != "" }

// needsOptional keeps a list that is left out from meaning none, unless the
// corrections say that it should.
func (f field) needsOptional(goType string) bool {
	holds := strings.HasPrefix(goType, "[]") || strings.HasPrefix(goType, "map[")
	return holds && f.changes() && !slices.ContainsFunc(f.words, words{"contents", "merged", "always", "required"}.has)
}

func (f field) tags() string {
	var engine, wire []string
	for _, word := range f.words {
		switch name, _, _ := strings.Cut(word, "="); {
		case classes.has(name), engineWords.has(name), name == "optional":
			engine = append(engine, word)
		case !generatorWords.has(name):
			wire = append(wire, word)
		}
	}
	if f.added {
		wire = append(wire, "added")
	}
	tags := fmt.Sprintf(`json:"%s,omitempty"`, f.name)
	if len(engine) > 0 {
		tags += fmt.Sprintf(` trueup:"%s"`, strings.Join(engine, ","))
	}
	if len(wire) > 0 {
		tags += fmt.Sprintf(` gce:"%s"`, strings.Join(wire, ","))
	}
	return tags
}

// typeOf also adds to f the words that its type takes on the wire.
func (g *generator) typeOf(f *field) string {
	leaf, needsPointer := g.leafType(f)
	switch {
	case f.property.Items != nil:
		return "[]" + leaf
	case f.property.AdditionalProperties != nil && f.property.leaf().Ref != "":
		f.words = append(slices.Clip(f.words), "map")
		return "[]" + leaf
	case f.property.AdditionalProperties != nil && f.words.has("merged"):
		return "map[string]*" + leaf
	case f.property.AdditionalProperties != nil:
		return "map[string]" + leaf
	case needsPointer && f.class != "key" && (f.class != "readonly" || f.property.Ref != ""):
		return "*" + leaf
	}
	return leaf
}

// leafType says too whether zero is a value, so that leaving it out takes a pointer.
func (g *generator) leafType(f *field) (goType string, needsPointer bool) {
	s := f.property.leaf()
	clearable := f.changes() && !slices.ContainsFunc(f.words, words{"required", "contents", "always"}.has)
	switch {
	case s.Ref == "Duration":
		f.words = append(slices.Clip(f.words), "object")
		return "time.Duration", true
	case s.Ref != "":
		return g.structFor(f, s.Ref), true
	case f.isRef() && g.name == "gce":
		return "Ref", clearable
	case f.isRef():
		return "gce.Ref", clearable
	case len(s.Enum) > 0:
		return g.writeEnum(f.block.goName+goName(f.name), f.block.goName+"."+goName(f.name), s.Enum), false
	case s.Type == "boolean":
		return "bool", true
	case s.Type == "number":
		return "float64", true
	case s.Type == "string" && !strings.HasSuffix(s.Format, "int64"):
		return "string", clearable
	case s.Type == "string":
		f.words = append(slices.Clip(f.words), "quoted")
	case s.Type != "integer":
		g.errs = append(g.errs, fmt.Errorf("%s.%s needs a type in the corrections", f.block.schemaName, f.name))
	}
	switch {
	case strings.HasSuffix(f.name, "Sec"):
		return "time.Duration", true
	case s.Format == "int32":
		return "int", true
	}
	return "int64", true
}

func (g *generator) structFor(f *field, schemaName string) string {
	if g.goNames[schemaName] == "" {
		g.goNames[schemaName] = g.claim(goName(schemaName))
		g.queue = append(g.queue, block{
			schemaName: schemaName, goName: g.goNames[schemaName], schema: g.Schemas[schemaName], class: f.class, named: f.property.AdditionalProperties != nil,
		})
	}
	return g.goNames[schemaName]
}
