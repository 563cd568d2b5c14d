package manifest

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/trueup/trueup/internal/fieldform"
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
	// keyParts are what an element of a list gives when it is written as its key.
	keyParts []*field
}

type field struct {
	reconcile.Field
	// unit is what a bare number counts, if the field holds durations.
	unit time.Duration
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
	return nil, unknown("kind", name, names)
}

func (c *catalog) layoutOf(bare reconcile.Object) (*layout, error) {
	l, err := c.layout(bare.ObjectID().Kind)
	if err == nil && l.goType != reflect.TypeOf(bare) {
		return nil, fmt.Errorf("%T is another vendor's", bare)
	}
	return l, err
}

// names lists every kind, also those that can only be referred to.
func (c *catalog) names() []string {
	names := make([]string, len(c.kinds))
	for i, kind := range c.kinds {
		names[i] = kind.Name()
	}
	return names
}

func newLayout(t reflect.Type, described []reconcile.Field) *layout {
	l := &layout{goType: t, byName: make(map[string]*field, len(described))}
	for _, d := range described {
		f := &field{Field: d, unit: fieldform.Unit(d)}
		inner := fieldform.Bare(d.Type)
		if fieldform.Of(inner) == fieldform.List {
			inner = inner.Elem()
		}
		if fieldform.Of(inner) == fieldform.Block {
			f.inner = newLayout(fieldform.Bare(inner), d.Fields)
		}
		l.fields, l.byName[d.Name] = append(l.fields, f), f
		if alias := d.Tag.Get("alias"); alias != "" && l.byName[alias] == nil {
			l.byName[alias] = f
		}
	}
	for _, part := range fieldform.KeyParts(described) {
		l.keyParts = append(l.keyParts, l.byName[part.Name])
	}
	return l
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
