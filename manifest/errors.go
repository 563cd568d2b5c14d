package manifest

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/internal/suggest"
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
	parts := []string{e.Position.String(), e.Field, printable.Shortened(e.Err.Error(), longestError)}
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

func (r *reader) fail(n *yaml.Node, field string, err error) { r.failAt(r.position(n), field, err) }

func (r *reader) failAt(at Position, field string, err error) {
	if r.full() {
		return
	}
	r.failures++
	if len(r.faults) == maxFaults {
		r.unlisted++
		return
	}
	fault := &Error{at, field, err}
	// A fault under an anchor is met again at each alias.
	if !slices.ContainsFunc(r.faults, func(earlier error) bool { return earlier.Error() == fault.Error() }) {
		r.faults = append(r.faults, fault)
	}
}

// full reports whether reading on would only take time or memory.
func (r *reader) full() bool { return r.failures >= maxFailures || r.reserved > maxDecodedBytes }

// untilFull yields items until r is full.
func untilFull[T any](r *reader, items []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, item := range items {
			if r.full() || !yield(item) {
				return
			}
		}
	}
}

// unknown is [suggest.Unknown] for a name that may have run into its value, as
// in {password:hunter2}.
func unknown(what, name string, valid []string) error {
	if shown := withoutValue(name); shown != name && !slices.Contains(valid, strings.ReplaceAll(name, " ", "")) {
		return fmt.Errorf("unknown %s %.64q; a colon and a space go between a name and its value", what, shown)
	}
	return suggest.Unknown(what, name, valid)
}

func withoutValue(name string) string {
	if at := strings.IndexAny(name, ":= \t\n"); at >= 0 {
		return name[:at+1] + "…"
	}
	return name
}

func (r *reader) err() error {
	if r.unlisted > 0 && r.full() {
		return errors.Join(append(r.faults, fmt.Errorf("and at least %d more", r.unlisted))...)
	}
	if r.unlisted > 0 {
		return errors.Join(append(r.faults, fmt.Errorf("and %d more", r.unlisted))...)
	}
	return errors.Join(r.faults...)
}
