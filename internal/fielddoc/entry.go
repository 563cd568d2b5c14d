package fielddoc

import (
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// Entry is one field of a kind, at any depth.
type Entry struct {
	reconcile.Field
	Kind reconcile.Kind
	// Parents are the lists and blocks that hold the field, outermost first.
	Parents []reconcile.Field
}

// Entries lists every field of every kind, each before its children.
func Entries(driver *reconcile.Driver) (entries []Entry) {
	for _, kind := range driver.Kinds() {
		entries = append(entries, entriesOf(kind, kind.Fields(), nil)...)
	}
	return entries
}

func entriesOf(kind reconcile.Kind, fields, parents []reconcile.Field) (entries []Entry) {
	for _, f := range fields {
		entries = append(entries, Entry{f, kind, parents})
		entries = append(entries, entriesOf(kind, f.Fields, append(slices.Clip(parents), f))...)
	}
	return entries
}

// FullPath is the kind's name and the field's path, joined by a dot.
func (e Entry) FullPath() string { return e.Kind.Name() + "." + e.Path }

// InList reports whether the field belongs to the elements of a list.
func (e Entry) InList() bool {
	return slices.ContainsFunc(e.Parents, func(f reconcile.Field) bool { return f.Type.Kind() == reflect.Slice })
}

// Line is the field's line in the golden listing.
func (e Entry) Line() string {
	words := append([]string{e.FullPath(), string(e.Class)}, those(
		flag{e.Contents, "contents"}, flag{e.Always, "always"}, flag{e.Optional, "optional"}, flag{e.Merged, "merged"},
		flag{e.Ordered, "ordered"}, flag{e.Required, "required"}, flag{e.Secret, "secret"}, flag{e.Assigned, "assigned"},
		flag{e.Dangling, "dangling"}, flag{len(e.References) > 0, "ref=" + strings.Join(e.References, "|")},
	)...)
	return strings.Join(words, " ")
}

type flag struct {
	set  bool
	text string
}

func those(flags ...flag) (texts []string) {
	for _, f := range flags {
		if f.set {
			texts = append(texts, f.text)
		}
	}
	return texts
}
