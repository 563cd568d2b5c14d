package gridscaletest

import (
	"fmt"
)

// Kind describes a collection for [Server.AddKind]. Its objects have a name and
// labels beside their Fields.
type Kind struct {
	_ [0]func()
	// Name is the key under which a reply holds one object.
	Name string
	// Path is the collection's, below "/objects/" or the parent; Name and "s" if empty.
	Path string
	// Parent is the kind under whose objects the collection lies, if any.
	Parent string
	Fields []Field
}

// Field is one key of a [Kind]'s objects. It takes any JSON value.
type Field struct {
	_    [0]func()
	Name string
	// Default is the value when none is given, as encoding/json would decode it.
	Default any
	// An Immutable field is set at creation, a WriteOnly one is never returned,
	// and a ReadOnly one keeps its Default.
	Required, Immutable, WriteOnly, ReadOnly bool
	// RefersTo is the kind whose UUID the field holds. That object must exist,
	// and cannot be deleted meanwhile.
	RefersTo string
}

// AddKind teaches the simulator a collection.
func (s *Server) AddKind(description Kind) (err error) {
	k := &kind{name: description.Name, path: description.Path, parent: description.Parent}
	for _, f := range description.Fields {
		taught := field{name: f.Name, valid: func(any) error { return nil }, required: f.Required, initial: f.Default, refersTo: f.RefersTo}
		switch {
		case f.ReadOnly:
			taught.class = readOnly
		case f.WriteOnly:
			taught.class = writeOnly
		case f.Immutable:
			taught.class = immutable
		}
		k.fields = append(k.fields, taught)
	}
	k.fields = named(k.fields...)
	s.with(func(c *cloud) {
		switch {
		case k.name == "" || c.byKind[k.name] != nil:
			err = fmt.Errorf("gridscaletest: the name %q is empty or taken", k.name)
		case k.parent != "" && c.byKind[k.parent] == nil:
			err = fmt.Errorf("gridscaletest: the parent %q is no kind", k.parent)
		default:
			c.kinds, c.byKind[k.name] = append(c.kinds, k), objectSet{}
		}
	})
	return err
}
