// Package panics turns a panic into an error, so that a fault in a vendor's function
// fails one run and not the process. No caller can recover from a panic on a goroutine
// that it did not start, so each goroutine that runs such functions does it here.
package panics

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// Err matches the errors of this package.
var Err = errors.New("panic")

// Catch puts a panic and its origin into *err. It must be deferred itself.
func Catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w in %s: %s", Err, origin(), printable.Text(fmt.Sprint(cause)))
	}
}

// Guard returns work with any panic as its error.
func Guard(work func() error) func() error {
	return func() (err error) {
		defer Catch(&err)
		return work()
	}
}

// origin names the function below the first panic on the stack. There are several
// where sync.OnceValues has passed one on.
func origin() string {
	const deepest = 64
	var callers [deepest]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	place := "an unknown function"
	for below, more := false, true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch {
		case frame.Function == "runtime.gopanic":
			below = true
		case below && !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/"):
			below, place = false, fmt.Sprintf("%s (%s:%d)", path.Base(frame.Function), path.Base(frame.File), frame.Line)
		}
	}
	return place
}
