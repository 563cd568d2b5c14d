package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// words are what the catalogue and the corrections say of a resource or a field.
type words map[string]string

func (w words) has(word string) bool {
	value, ok := w[word]
	return ok && value != "no"
}

func (w words) list(word string) []string {
	return strings.FieldsFunc(w[word], func(r rune) bool { return r == ',' })
}

func (w words) add(more []string) {
	for _, word := range more {
		name, value, _ := strings.Cut(word, "=")
		w[name] = value
	}
}

// resource is one of NITRO's. A binding's name is PARENT_CHILD_binding.
type resource struct {
	words
	name, goName, area string
	fields             []*field
}

type field struct {
	words
	name, goName, typ string
	// calls holds a letter for each call that takes it.
	calls string
}

func (f *field) takenBy(call rune) bool { return strings.ContainsRune(f.calls, call) }

func (r *resource) isBinding() bool { return strings.HasSuffix(r.name, "_binding") }

// ends gives a binding's parent and child.
func (r *resource) ends() (parent, child string) {
	parent, child, _ = strings.Cut(strings.TrimSuffix(r.name, "_binding"), "_")
	return parent, child
}

func (r *resource) field(name string) *field {
	if i := slices.IndexFunc(r.fields, func(f *field) bool { return f.name == name }); i >= 0 {
		return r.fields[i]
	}
	return nil
}

func (r *resource) isPolicy() bool {
	return r != nil && strings.Contains(r.name, "policy") && r.field("rule") != nil
}

// table is the resources by name.
type table map[string]*resource

func (t table) sorted() []*resource {
	return slices.SortedFunc(maps.Values(t), func(a, b *resource) int { return strings.Compare(a.name, b.name) })
}

func (t table) bindingsOf(parent string) []*resource {
	return slices.DeleteFunc(t.sorted(), func(r *resource) bool { return !strings.HasPrefix(r.name, parent+"_") || r.has("alone") })
}

func readTable(text string) (table, error) {
	t := table{}
	var r *resource
	for i, line := range strings.Split(text, "\n") {
		parts := strings.Fields(line)
		if strings.HasPrefix(line, "\t") {
			parts = strings.Split(line[1:], "\t")
		}
		switch {
		case line == "" || line[0] == '#':
		case line[0] != '\t' && len(parts) >= 2:
			r = &resource{words: words{}, name: strings.ToLower(parts[0]), goName: strings.TrimSuffix(parts[0], "_Binding"), area: parts[1]}
			r.add(parts[2:])
			t[r.name] = r
		case r != nil && len(parts) >= 3 && goTypes[parts[1]] != "":
			f := &field{words: words{}, name: strings.ToLower(parts[0]), goName: strings.ReplaceAll(parts[0], "_", ""), typ: parts[1], calls: parts[2]}
			f.add(parts[3:])
			if usual, known := f.words["default"]; known {
				f.words["usual"] = usual
				delete(f.words, "default")
			}
			r.fields = append(r.fields, f)
		default:
			return nil, fmt.Errorf("line %d: %q is neither a resource nor a field", i+1, line)
		}
	}
	return t, nil
}

// correct applies the corrections. A pattern that matches nothing is a mistake.
func (t table) correct(text string) error {
	var errs []error
	for i, line := range strings.Split(text, "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		patterns, said, _ := strings.Cut(line, ": ")
		for pattern := range strings.FieldsSeq(patterns) {
			matched := t.matching(pattern)
			if len(matched) == 0 || said == "" {
				errs = append(errs, fmt.Errorf("line %d: %q matches nothing, or has no words", i+1, pattern))
			}
			for _, w := range matched {
				w.add(strings.Fields(said))
			}
		}
	}
	maps.DeleteFunc(t, func(_ string, r *resource) bool { return r.has("skip") })
	for _, r := range t {
		r.fields = slices.DeleteFunc(r.fields, func(f *field) bool { return f.has("drop") })
		for _, f := range r.fields {
			f.typ = cmp.Or(f.words["type"], f.typ)
		}
		if r.words["create"] == "Import" {
			r.markImport()
		}
	}
	return errors.Join(errs...)
}

// markImport makes inputs of all but the key, since a reply has none of them as it was sent.
func (r *resource) markImport() {
	for _, f := range r.fields {
		if !slices.Contains(r.list("key"), f.name) {
			f.words["createonly"] = ""
		}
	}
	source := r.field("src")
	if source.words["source"] = ""; r.has("overwrite") {
		source.words["createonly"], source.words["writeonly"] = "no", ""
	}
}

func (t table) matching(pattern string) (matched []words) {
	resourcePattern, fieldPattern, isField := strings.Cut(pattern, ".")
	for _, r := range t {
		if !matches(resourcePattern, r.name) {
			continue
		}
		if !isField {
			matched = append(matched, r.words)
		}
		for _, f := range r.fields {
			if isField && matches(fieldPattern, f.name) {
				matched = append(matched, f.words)
			}
		}
	}
	return matched
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // a malformed pattern matches nothing, which is reported
	return matched
}

// kindsNamed expands "a|b*" to the resources that it names.
func (t table) kindsNamed(patterns string) string {
	var names []string
	for pattern := range strings.SplitSeq(patterns, "|") {
		if t[pattern] != nil {
			names = append(names, pattern)
		} else if strings.Contains(pattern, "*") {
			names = append(names, slices.DeleteFunc(slices.Sorted(maps.Keys(t)), func(name string) bool { return !matches(pattern, name) })...)
		}
	}
	return strings.Join(names, "|")
}
