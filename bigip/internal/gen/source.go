package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// fieldTypes gives the Go type and the tags of each type in the tables. A % stands for its argument.
var fieldTypes = map[string]struct{ goType, tags string }{
	"bool":      {"*bool", "lax"},
	"yes":       {"*bool", "yes,lax"},
	"true":      {"*bool", "true,lax"},
	"flag":      {"bool", "always,flag"},
	"switch":    {"*bool", "pair=%"},
	"int":       {"*int", "lax"},
	"seconds":   {"*time.Duration", "lax"},
	"ms":        {"*time.Duration", "ms,lax"},
	"text":      {"*string", ""},
	"secret":    {"string", "writeonly,secret"},
	"list":      {"[]string", "optional"},
	"enum":      {"%", ""},
	"ref":       {"*string", "optional,ref=%,to=%"},
	"refs":      {"[]string", "optional,ref=%,to=%"},
	"path":      {"*string", "to=%"},
	"paths":     {"[]string", "optional,to=%"},
	"block":     {"%", ""},
	"entries":   {"[]%", "optional"},
	"metadata":  {"bigip.Metadata", "merged"},
	"variables": {"map[string]*string", "merged,variables"},
}

var engineTags = strings.Fields("key immutable conditional writeonly readonly secret required always optional merged ordered fold dangling shared uninherited ref")

var checks = map[string]string{
	"recorded": "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
	"sources":  "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
	"contract": "It follows recorded replies and F5's published sources, and passes the contract checker with faults on the simulator.",
}

// files gives an area one file. The root has one for each kind, and one for the other types.
func (a *area) files() map[string]string {
	bodies := map[string]*strings.Builder{}
	file := "kinds"
	for _, d := range a.types {
		if a.name == rootPackage && d.sort == "kind" {
			file = strings.ReplaceAll(d.words[0], "-", "_")
		} else if name, given := d.option("file"); given {
			file = name
		}
		bodies[file] = cmp.Or(bodies[file], new(strings.Builder))
		switch d.sort {
		case "kind", "struct":
			a.writeStruct(bodies[file], d)
		case "enum":
			d.writeEnum(bodies[file])
		}
	}
	if a.name != rootPackage {
		a.writeKinds(bodies[file])
	}
	files := map[string]string{}
	for name, body := range bodies {
		files[name+"_gen.go"] = a.withHeader(body.String())
	}
	return files
}

func (a *area) withHeader(body string) string {
	const module = "github.com/trueup/trueup/"
	var standard, own string
	if strings.Contains(body, "time.Duration") {
		standard = "\"time\"\n\n"
	}
	if a.name == rootPackage {
		body = strings.ReplaceAll(body, "bigip.", "")
	} else {
		own = strconv.Quote(module+"bigip") + "\n"
	}
	if strings.Contains(body, "reconcile.") {
		own += strconv.Quote(module+"reconcile") + "\n"
	}
	if standard+own != "" {
		body = "import (\n" + standard + own + ")\n" + body
	}
	return fmt.Sprintf("// Code generated from bigip/internal/gen/tables/%s.txt; DO NOT EDIT.\n\npackage %[1]s\n\n%s", a.name, body)
}

func comment(name, doc string) string {
	if doc == "" {
		return ""
	}
	const width = 90
	lines := []string{"// " + name}
	for word := range strings.FieldsSeq(doc) {
		if len(lines[len(lines)-1])+len(word) > width {
			lines = append(lines, "//")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "\n") + "\n"
}

// family is "profile" or "persistence" for a kind that inherits from a parent.
func (d *declaration) family() string {
	family, _, _ := strings.Cut(d.words[0], "-")
	if _, parentless := d.option("parentless"); parentless || family != "profile" && family != "persistence" {
		return ""
	}
	return family
}

// standardFields are those that a kind has without its table saying so.
func (d *declaration) standardFields() []field {
	plain := func(name string, tags ...string) field {
		return field{name: name, goName: goName(name), sort: "text", tags: append(tags, "plain")}
	}
	fields := []field{plain("name", "key"), plain("partition", "key", "ref=partition"), plain("subPath", "key")}
	if family := d.family(); family != "" {
		parent := plain("defaultsFrom", "optional", "ref="+d.words[0], "to="+family)
		if names, given := d.option("builtin"); given {
			parent.defaults = []string{"/Common/" + strings.Split(names, ",")[0]}
		}
		fields = append(fields, parent, field{name: "description", goName: "Description", sort: "text", tags: []string{"uninherited"}})
	}
	return fields
}

func (a *area) writeStruct(w *strings.Builder, d *declaration) {
	fields, doc := d.fields, d.doc
	if d.sort == "kind" {
		fields, doc = slices.Concat(d.standardFields(), fields), cmp.Or(doc, "is an object of "+d.words[1]+". What is left out comes from DefaultsFrom.")
	}
	fmt.Fprintf(w, "\n%stype %s struct {\n_ [0]func()\n\n", comment(d.name, cmp.Or(doc, "is a block of settings.")), d.name)
	var allTypes []string
	for _, f := range fields {
		if slices.Contains(f.tags, "type") {
			allTypes = a.find(f.argument).values()
		}
		if f.name == "defaultsFrom" {
			for _, name := range allTypes { // a type's built-in monitor is named after it
				if !slices.ContainsFunc(f.defaults, func(one string) bool { return strings.HasSuffix(one, "="+name) }) {
					f.defaults = append(f.defaults, "/Common/"+strings.ReplaceAll(name, "-", "_")+" if type="+name)
				}
			}
		}
		w.WriteString(comment(f.goName, f.doc) + f.source(allTypes) + "\n")
	}
	w.WriteString("}\n")
	if d.sort == "kind" {
		fmt.Fprintf(w, "\n// ObjectID gives the kind and the full path.\nfunc (o %s) ObjectID() reconcile.ID {\nreturn bigip.ObjectID(%q, o.Partition, o.SubPath, o.Name)\n}\n", d.name, d.words[0])
	}
}

func (f field) source(allTypes []string) string {
	t := fieldTypes[f.sort]
	goType := strings.ReplaceAll(t.goType, "%", f.argument)
	tags := slices.Concat(strings.Split(strings.ReplaceAll(t.tags, "%", f.argument), ","), f.tags)
	drop := func(words ...string) {
		tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == "" || slices.Contains(words, tag) })
	}
	if slices.Contains(tags, "plain") {
		goType = strings.TrimPrefix(goType, "*")
		drop("plain", "lax")
	}
	if drop(); slices.Contains(tags, "contents") {
		drop("contents", "optional")
	}
	if f.wire != "" {
		tags = append(tags, "name="+f.wire)
	}
	if others := slices.DeleteFunc(slices.Clone(allTypes), func(name string) bool { return slices.Contains(f.types, name) }); len(f.types) > len(others) && len(others) > 0 {
		tags = append(tags, "not="+strings.Join(others, "|"))
	} else if len(f.types) > 0 && len(others) > 0 {
		tags = append(tags, "only="+strings.Join(f.types, "|"))
	}
	omit := "omitempty"
	if f.sort == "block" || goType[0] == '[' && slices.Contains(tags, "optional") {
		omit = "omitzero"
	}
	return fmt.Sprintf("%s %s `json:\"%s,%s\"%s%s%s`", f.goName, goType, f.name, omit, structTag("trueup", tags, true), structTag("f5", tags, false), f.defaultTag())
}

func structTag(key string, tags []string, engine bool) string {
	own := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
		word, _, _ := strings.Cut(tag, "=")
		return slices.Contains(engineTags, word) != engine
	})
	if len(own) == 0 {
		return ""
	}
	return fmt.Sprintf(" %s:%q", key, strings.Join(own, ","))
}

// constants gives the names and values of an enumeration.
func (d *declaration) constants() (names, values []string) {
	prefix, given := d.option("prefix")
	if !given {
		prefix = d.name
	}
	for _, word := range d.words {
		name, value, named := strings.Cut(word, "=")
		if !named {
			name, value = prefix+goName(word), word
		}
		if name != "prefix" && name != "file" {
			names, values = append(names, name), append(values, value)
		}
	}
	return names, values
}

func (d *declaration) values() []string {
	_, values := d.constants()
	return values
}

func (d *declaration) writeEnum(w *strings.Builder) {
	fmt.Fprintf(w, "\n%stype %s string\n\n// The values of [%[2]s].\nconst (\n", comment(d.name, cmp.Or(d.doc, "is a choice among words.")), d.name)
	names, values := d.constants()
	for i, name := range names {
		fmt.Fprintf(w, "%s %s = %q\n", name, d.name, values[i])
	}
	fmt.Fprintf(w, ")\n\n// Values lists the known values.\nfunc (%s) Values() []string {\nreturn %#v\n}\n", d.name, values)
}

func (a *area) writeKinds(w *strings.Builder) {
	w.WriteString("\n// Kinds gives the package's kinds, for [bigip.Config.Kinds].\nfunc Kinds() []bigip.Kind {\nreturn []bigip.Kind{\n")
	for _, d := range a.types {
		if d.sort != "kind" {
			continue
		}
		literal := fmt.Sprintf("Object: %s{}, Collection: %q,", d.name, d.words[1])
		if module, given := d.option("module"); given {
			literal += fmt.Sprintf(" Module: %q,", module)
		}
		if names, given := d.option("builtin"); given {
			literal += fmt.Sprintf("\nBuiltIn: %#v,", strings.Split(names, ","))
		}
		if _, given := d.option("network"); given {
			literal += "\nDeleteRisk: reconcile.Downtime, ExportOnRequest: true,"
		}
		checked, _ := d.option("checked")
		literal = fmt.Sprintf("{\n%s\nChecked: %q,\n}", literal, checks[cmp.Or(checked, "recorded")])
		if rules, given := d.option("rules"); given {
			literal = rules + "(bigip.Kind" + literal + ")"
		}
		w.WriteString(literal + ",\n")
	}
	w.WriteString("}\n}\n")
}
