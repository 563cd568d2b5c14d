package manifest

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/reconcile"
)

// origin is where an object and its top-level fields were written.
type origin struct {
	object reconcile.Object
	Position
	fields []fieldLine
}

type fieldLine struct {
	name string
	line int
}

func (r *reader) originOf(object reconcile.Object, n *yaml.Node) origin {
	o := origin{object: object, Position: r.position(n)}
	for i := 0; i < len(n.Content); i += 2 {
		if key := n.Content[i]; key.Line != n.Line {
			o.fields = append(o.fields, fieldLine{key.Value, key.Line})
		}
	}
	return o
}

func (o origin) of(path string) Position {
	for _, f := range o.fields {
		if rest, ok := strings.CutPrefix(path, f.name); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return Position{o.File, f.line}
		}
	}
	return o.Position
}

// Locate takes an error of the engine's about m's objects or owner, and returns it
// with each [reconcile.InputError] as an [Error] that gives the file and line.
// Other errors, and nil, pass through.
func (m *Manifest) Locate(err error) error {
	if !errors.Is(err, reconcile.ErrInvalid) {
		return err
	}
	origins := map[reconcile.ID][]origin{}
	for _, o := range m.origins {
		id := reconcile.Identify(m.target, o.object)
		origins[id] = append(origins[id], o)
	}
	return m.locate(err, origins)
}

func (m *Manifest) locate(err error, origins map[reconcile.ID][]origin) error {
	switch fault := err.(type) { //nolint:errorlint // a wrapper's own text must stay, so none is looked into
	case *reconcile.InputError:
		if fault.ID == (reconcile.ID{}) && fault.Field == "Owner" {
			return &Error{Position: m.ownerAt, Field: "owner", Err: fault.Err}
		}
		places := origins[fault.ID]
		if len(places) == 0 {
			return err
		}
		if len(places) > 1 {
			err = fmt.Errorf("%w (also listed at %s)", err, places[0].Position)
		}
		return &Error{Position: places[len(places)-1].of(fault.Field), Err: err}
	case interface{ Unwrap() []error }:
		parts := fault.Unwrap()
		if joined := errors.Join(parts...); joined == nil || joined.Error() != err.Error() {
			return err
		}
		located := make([]error, len(parts))
		for i, part := range parts {
			located[i] = m.locate(part, origins)
		}
		return errors.Join(located...)
	}
	return err
}

// Validate checks the owner and does [reconcile.Validate], with the file and line of
// each fault. It does no I/O.
func (m *Manifest) Validate() error {
	return m.Locate(errors.Join(reconcile.ValidateOwner(m.Owner), reconcile.Validate(m.target, m.Objects)))
}

// Target is the one of the decoder's targets that the manifest is for.
func (m *Manifest) Target() reconcile.Target { return m.target }
