package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/reconcile"
)

// Position is a place in a source. Line counts from 1, and is 0 if unknown.
type Position struct {
	File string
	Line int
}

// String gives "file:line", or as much of it as is known.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "":
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is one fault in a manifest. It matches [reconcile.ErrInvalid]. It never
// repeats the value of a secret field, a variable or an included file.
type Error struct {
	Position Position
	// Field is the dotted name of the field or key at fault, if there is one.
	Field string
	Err   error
}

// Error gives the position, the field and the cause.
func (e *Error) Error() string {
	parts := []string{e.Position.String(), e.Field, e.Err.Error()}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// Is matches [reconcile.ErrInvalid].
func (e *Error) Is(target error) bool { return target == reconcile.ErrInvalid }

func (r *reader) position(n *yaml.Node) Position {
	if n == nil {
		return Position{File: r.file}
	}
	return Position{r.file, n.Line}
}

func (r *reader) fail(n *yaml.Node, field string, err error) {
	if len(r.faults) == maxFaults {
		r.unlisted++
		return
	}
	fault := &Error{r.position(n), field, err}
	// A fault under an anchor is met again at each alias.
	if !slices.ContainsFunc(r.faults, func(earlier error) bool { return earlier.Error() == fault.Error() }) {
		r.faults = append(r.faults, fault)
	}
}

func (r *reader) err() error {
	if r.unlisted > 0 {
		return errors.Join(append(r.faults, fmt.Errorf("and %d more", r.unlisted))...)
	}
	return errors.Join(r.faults...)
}
