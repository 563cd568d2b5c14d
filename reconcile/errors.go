package reconcile

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// What a device can say, for [errors.Is]. Every typed client reports these, and
// the engine acts on them.
var (
	// ErrNotFound means that the object, or one that it refers to, is missing.
	ErrNotFound = fault.ErrNotFound
	// ErrExists means that the name, or another unique key, is taken.
	ErrExists = fault.ErrExists
	// ErrInUse means that another object refers to this one.
	ErrInUse = fault.ErrInUse
	// ErrOutcomeUnknown means that a write may or may not have happened. Read
	// before repeating it.
	ErrOutcomeUnknown = fault.ErrOutcomeUnknown
	// ErrUnauthorized means that the credentials are wrong or not enough.
	ErrUnauthorized = fault.ErrUnauthorized
	// ErrForbidden means that the account is known but may not do this. It
	// matches ErrUnauthorized too.
	ErrForbidden = fault.ErrForbidden
	// ErrUnavailable means that the device lacks the module or licence for a kind.
	ErrUnavailable = fault.ErrUnavailable
	// ErrStandby means that the device is not the active unit of its pair.
	ErrStandby = fault.ErrStandby
	// ErrFailover means that another unit of the pair has become the active one, and
	// that the client has turned to it. A [Reconciler] plans again and goes on.
	ErrFailover = fault.ErrFailover
)

// Why the engine refuses or fails, for [errors.Is].
var (
	// ErrInvalid means that the input is wrong, and repeating it cannot help.
	ErrInvalid = fault.ErrInvalid
	// ErrBlocked means that Apply was given a plan with blockers.
	ErrBlocked = fault.ErrBlocked
	// ErrStale means that the device changed after it was read. Plan again.
	ErrStale = fault.ErrStale
	// ErrStopped means that [Reconciler.Stop] was closed with steps left to do.
	ErrStopped = fault.ErrStopped
	// ErrNotConverged means that the device accepted a write but does not show it.
	ErrNotConverged = fault.ErrNotConverged
	// ErrLocked means that another run holds the device's lease.
	ErrLocked = fault.ErrLocked
	// ErrLeaseLost means that the lease ran out or was broken, so the apply stopped.
	ErrLeaseLost = fault.ErrLeaseLost
	// ErrUnhealthy means that a member did not become healthy in time.
	ErrUnhealthy = fault.ErrUnhealthy
	// ErrPanic means that a function panicked during a run, such as a vendor's. The
	// text says where. In a write, that fails the step as a refusal would.
	ErrPanic = panics.Err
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
	return (&fault.Input{ID: ident.ID(e.ID), Field: e.Field, Err: e.Err}).Error()
}

// Is matches [ErrInvalid].
func (e *InputError) Is(target error) bool { return target == ErrInvalid }

// Unwrap returns Err.
func (e *InputError) Unwrap() error { return e.Err }

// publicError turns the stages' faults, alone or joined, into [InputError] values.
func publicError(err error) error {
	return mapJoined(err, func(one error) error {
		if f, ok := one.(*fault.Input); ok { //nolint:errorlint // only the outermost shape matters
			return &InputError{ID: ID(f.ID), Field: f.Field, Err: f.Err}
		}
		return one
	})
}

// stageError undoes publicError, for what a kind's functions return.
func stageError(err error) error {
	return mapJoined(err, func(one error) error {
		if f, ok := one.(*InputError); ok { //nolint:errorlint // only the outermost shape matters
			return &fault.Input{ID: ident.ID(f.ID), Field: f.Field, Err: f.Err}
		}
		return one
	})
}

var joinedErrors = reflect.TypeOf(errors.Join(ErrInvalid))

// mapJoined converts err, or each error that [errors.Join] has put into it.
func mapJoined(err error, convert func(error) error) error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || reflect.TypeOf(err) != joinedErrors {
		return convert(err)
	}
	return errors.Join(lists.Map(joined.Unwrap(), func(inner error) error { return mapJoined(inner, convert) })...)
}

// Retryable reports whether trying again, with nothing changed, can help with all of
// err: with a lost connection, a busy device or another run's lease, but not with bad
// input, a blocker or a refusal. An error of another package can say so with a method
// Temporary() bool.
func Retryable(err error) bool {
	passing := []error{ErrOutcomeUnknown, ErrStale, ErrStopped, ErrFailover, ErrStandby, ErrLocked, ErrLeaseLost, context.Canceled, context.DeadlineExceeded}
	if temporary, ok := err.(interface{ Temporary() bool }); ok && temporary.Temporary() || slices.ContainsFunc(passing, func(p error) bool { return err == p }) { //nolint:errorlint // each layer is looked at in turn
		return true
	}
	switch wrapper := err.(type) { //nolint:errorlint // as above
	case interface{ Unwrap() error }:
		return Retryable(wrapper.Unwrap())
	case interface{ Unwrap() []error }:
		if reflect.TypeOf(err) == joinedErrors {
			return !slices.ContainsFunc(wrapper.Unwrap(), func(part error) bool { return !Retryable(part) })
		}
		return slices.ContainsFunc(wrapper.Unwrap(), Retryable)
	}
	return errors.Is(err, fault.ErrAftermath)
}
