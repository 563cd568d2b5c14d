package reconcile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// What a device can say, for [errors.Is]. Every typed client reports these, and
// the engine acts on them.
var (
	// ErrNotFound means that the object, or one that it refers to, is missing.
	ErrNotFound = errors.New("not found")
	// ErrExists means that the name, or another unique key, is taken.
	ErrExists = errors.New("already exists")
	// ErrInUse means that another object refers to this one.
	ErrInUse = errors.New("in use")
	// ErrOutcomeUnknown means that a write may or may not have happened. Read
	// before repeating it.
	ErrOutcomeUnknown = errors.New("outcome unknown")
	// ErrUnauthorized means that the credentials are wrong or not enough.
	ErrUnauthorized = errors.New("not authorized")
	// ErrForbidden means that the account is known but may not do this. It
	// matches ErrUnauthorized too.
	ErrForbidden = fmt.Errorf("%w for this", ErrUnauthorized)
	// ErrUnavailable means that the device lacks the module or licence for a kind.
	ErrUnavailable = errors.New("not provisioned or licensed")
	// ErrStandby means that the device is not the active unit of its pair.
	ErrStandby = errors.New("device is a standby")
)

// Why the engine refuses or fails, for [errors.Is].
var (
	// ErrInvalid means that the input is wrong, and repeating it cannot help.
	ErrInvalid = errors.New("invalid")
	// ErrBlocked means that Apply was given a plan with blockers.
	ErrBlocked = errors.New("plan is blocked")
	// ErrStale means that the device changed after it was read. Plan again.
	ErrStale = errors.New("device changed since the plan")
	// ErrStopped means that [Reconciler.Stop] was closed with steps left to do.
	ErrStopped = errors.New("stopped")
	// ErrNotConverged means that the device accepted a write but does not show it.
	ErrNotConverged = errors.New("did not converge")
)

// DeviceError is a refusal in the vendor's own words.
type DeviceError struct {
	// Operation says what was asked, such as "POST /nitro/v1/config/server".
	Operation string
	// Status is the HTTP status, if there was one.
	Status int
	// Code and Message are the vendor's.
	Code    string
	Message string
	// Err is the sentinel that the refusal amounts to, or nil.
	Err error
}

// Error gives the operation, the vendor's text and its code.
func (e *DeviceError) Error() string {
	var codes []string
	if e.Status != 0 {
		codes = append(codes, fmt.Sprintf("status %d", e.Status))
	}
	if e.Code != "" {
		codes = append(codes, "code "+e.Code)
	}
	text := e.Message
	if e.Operation != "" {
		text = e.Operation + ": " + text
	}
	if len(codes) > 0 {
		text += " (" + strings.Join(codes, ", ") + ")"
	}
	return printable.Text(text)
}

// Unwrap returns Err.
func (e *DeviceError) Unwrap() error { return e.Err }

// InputError is one fault in what a caller asked for. Plan joins all that it
// finds with [errors.Join]. It matches [ErrInvalid].
type InputError struct {
	// ID and Field say where the fault is; either may be empty.
	ID    ID
	Field string
	Err   error
}

// Invalid makes an [InputError] about field, for a kind's functions to return.
// The engine fills in the object.
func Invalid(field, format string, args ...any) error {
	return &InputError{Field: field, Err: fmt.Errorf(format, args...)}
}

// Error gives the object, the field and the cause.
func (e *InputError) Error() string {
	text := cmp.Or(e.Err, ErrInvalid).Error()
	if e.Field != "" {
		text = e.Field + ": " + text
	}
	if e.ID != (ID{}) {
		text = strings.TrimSpace(e.ID.String()) + ": " + text
	}
	return printable.Text(text)
}

// Is matches [ErrInvalid].
func (e *InputError) Is(target error) bool { return target == ErrInvalid }

// Unwrap returns Err.
func (e *InputError) Unwrap() error { return e.Err }

// faults collects input errors, so that a caller sees all of them at once.
type faults []*InputError

// add records err, which may be nil or a join of several, against id.
func (f *faults) add(id ID, err error) {
	switch e := err.(type) { //nolint:errorlint // only the outermost shape matters
	case nil:
	case *InputError:
		*f = append(*f, &InputError{ID: id, Field: e.Field, Err: e.Err})
	case interface{ Unwrap() []error }:
		for _, inner := range e.Unwrap() {
			f.add(id, inner)
		}
	default:
		*f = append(*f, &InputError{ID: id, Err: err})
	}
}

func (f faults) err() error {
	slices.SortStableFunc(f, func(a, b *InputError) int { return compareIDs(a.ID, b.ID) })
	all := make([]error, len(f))
	for i, fault := range f {
		all[i] = fault
	}
	return errors.Join(all...)
}
