package reconcile

import (
	"errors"
	"fmt"
	"strings"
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
	return printable(text)
}

// Unwrap returns Err.
func (e *DeviceError) Unwrap() error { return e.Err }
