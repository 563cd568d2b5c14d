package manifest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

// The keys of an object that are not fields.
const (
	kindKey      = "kind"
	lifecycleKey = "lifecycle"
)

// catalog holds a vendor's kinds, and works out the layout of each on first use.
type catalog struct {
	kinds   []reconcile.Kind
	layouts map[string]*layout
}

// layout is a kind's or a block's fields.
type layout struct {
	goType reflect.Type
	fields []*field
	byName map[string]*field
}

type field struct {
	reconcile.Field
	index []int
	// inner is the layout of the field's block, or of its list's elements.
	inner *layout
}

func newCatalog(target reconcile.Target) (*catalog, error) {
	if err := target.Driver().Err(); err != nil {
		return nil, err
	}
	return &catalog{target.Driver().Kinds(), map[string]*layout{}}, nil
}

func (c *catalog) layout(name string) (*layout, error) {
	if l := c.layouts[name]; l != nil {
		return l, nil
	}
	var names []string
	for _, kind := range c.kinds {
		switch {
		case kind.Name() == name && kind.ReadOnly():
			return nil, fmt.Errorf("the kind %s can be referred to, but not declared", name)
		case kind.Name() == name:
			l := newLayout(kind.Type(), kind.Fields())
			if l.byName[kindKey] != nil || l.byName[lifecycleKey] != nil {
				return nil, fmt.Errorf("the kind %s cannot stand in a manifest: it has a field named %s or %s", name, kindKey, lifecycleKey)
			}
			c.layouts[name] = l
			return l, nil
		case !kind.ReadOnly():
			names = append(names, kind.Name())
		}
	}
	return nil, suggest.Unknown("kind", name, names)
}

func newLayout(t reflect.Type, described []reconcile.Field) *layout {
	l := &layout{goType: t, byName: make(map[string]*field, len(described))}
	for _, d := range described {
		f := &field{Field: d, index: indexOf(t, d)}
		inner := fieldform.Bare(d.Type)
		if fieldform.Of(inner) == fieldform.List {
			inner = inner.Elem()
		}
		if fieldform.Of(inner) == fieldform.Block {
			f.inner = newLayout(inner, d.Fields)
		}
		l.fields, l.byName[d.Name] = append(l.fields, f), f
	}
	return l
}

// indexOf finds d in the struct t. Its Go name is not enough, since an embedded
// struct may have a field of the same one.
func indexOf(t reflect.Type, d reconcile.Field) []int {
	for member := range t.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		switch {
		case member.Tag.Get("trueup") == "-":
		case member.Anonymous && name == "" && member.Type.Kind() == reflect.Struct:
			if inner := indexOf(member.Type, d); inner != nil {
				return slices.Concat(member.Index, inner)
			}
		case member.Name == d.GoName && (name == d.Name || d.Name == d.GoName && (name == "" || name == "-")):
			return member.Index
		}
	}
	return nil
}

// names lists the fields that a manifest may give, and extra.
func (l *layout) names(extra ...string) []string {
	var names []string
	for _, f := range l.fields {
		if f.Class != reconcile.ReadOnly {
			names = append(names, f.Name)
		}
	}
	return slices.Concat(names, extra)
}

// paths lists the dotted names of all fields, nested ones included.
func (l *layout) paths() []string {
	var paths []string
	for _, f := range l.fields {
		if paths = append(paths, f.Path); f.inner != nil {
			paths = append(paths, f.inner.paths()...)
		}
	}
	return paths
}
