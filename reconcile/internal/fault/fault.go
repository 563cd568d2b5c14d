// Package fault has the errors that the engine acts on. Package reconcile
// exports and documents them.
package fault

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/ident"
)

// What a device can say.
var (
	ErrNotFound       = errors.New("not found")
	ErrExists         = errors.New("already exists")
	ErrInUse          = errors.New("in use")
	ErrOutcomeUnknown = errors.New("outcome unknown")
	ErrUnauthorized   = errors.New("not authorized")
	ErrForbidden      = fmt.Errorf("%w for this", ErrUnauthorized)
	ErrUnavailable    = errors.New("not provisioned or licensed")
	ErrStandby        = errors.New("device is a standby")
	ErrFailover       = errors.New("the pair has failed over")
)

// Why the engine refuses or fails.
var (
	ErrInvalid      = errors.New("invalid")
	ErrBlocked      = errors.New("plan is blocked")
	ErrStale        = errors.New("device changed since the plan")
	ErrStopped      = errors.New("stopped")
	ErrNotConverged = errors.New("did not converge")
	ErrLocked       = errors.New("the device is locked")
	ErrLeaseLost    = errors.New("the lease on the device was lost")
	ErrUnhealthy    = errors.New("not healthy in time")
)

// ErrAftermath matches an error that only says how another has left an object.
var ErrAftermath = errors.New("aftermath")

type aftermath string

// Aftermath makes such an error.
func Aftermath(format string, args ...any) error { return aftermath(fmt.Sprintf(format, args...)) }

func (a aftermath) Error() string        { return string(a) }
func (a aftermath) Is(target error) bool { return target == ErrAftermath }

// Input is one fault in what a caller asked for.
type Input struct {
	ID    ident.ID
	Field string
	Err   error
}

// Invalid makes an Input about field.
func Invalid(field, format string, args ...any) error {
	return &Input{Field: field, Err: fmt.Errorf(format, args...)}
}

func (e *Input) Error() string {
	text := cmp.Or(e.Err, ErrInvalid).Error()
	if e.Field != "" {
		text = e.Field + ": " + text
	}
	if e.ID != (ident.ID{}) {
		text = strings.TrimSpace(e.ID.String()) + ": " + text
	}
	return printable.Text(text)
}

// Is matches ErrInvalid.
func (e *Input) Is(target error) bool { return target == ErrInvalid }

func (e *Input) Unwrap() error { return e.Err }

// InInput tells a fault of the caller's from a failed read.
func InInput(err error) bool { return errors.Is(err, ErrInvalid) || errors.Is(err, ErrNotFound) }

// List collects faults, so that a caller sees all of them at once.
type List []*Input

// Add records err, which may be nil or a join of several, against id.
func (l *List) Add(id ident.ID, err error) {
	switch e := err.(type) { //nolint:errorlint // only the outermost shape matters
	case nil:
	case *Input:
		*l = append(*l, &Input{ID: id, Field: e.Field, Err: e.Err})
	case interface{ Unwrap() []error }:
		for _, inner := range e.Unwrap() {
			l.Add(id, inner)
		}
	default:
		*l = append(*l, &Input{ID: id, Err: err})
	}
}

// Err joins the faults, by object. It is nil if there are none.
func (l List) Err() error {
	sorted := slices.SortedStableFunc(slices.Values(l), func(a, b *Input) int { return ident.Compare(a.ID, b.ID) })
	all := make([]error, len(sorted))
	for i, fault := range sorted {
		all[i] = fault
	}
	return errors.Join(all...)
}
