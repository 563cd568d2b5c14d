package reconcile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// Result says what became of each change of a plan.
type Result struct {
	plan             *Plan
	device           *state
	done, notStarted []*entry
	failed           []*entry
	errs             map[*entry]error
}

// Failure is a change that was begun and not finished.
type Failure struct {
	Change Change
	// Err says why, and what state the object was left in.
	Err error
}

func (a *applier) result() *Result {
	r := &Result{plan: a.Plan, device: a.latest, errs: map[*entry]error{}}
	steps := map[*entry][]*step{}
	for _, s := range a.steps {
		steps[s.entry.change()] = append(steps[s.entry.change()], s)
	}
	for _, e := range a.changes {
		unfinished := slices.IndexFunc(steps[e], func(s *step) bool { return !a.done(s) })
		switch {
		case len(a.failures[e]) > 0:
			r.failed, r.errs[e] = append(r.failed, e), errors.Join(a.failures[e]...)
		case !slices.ContainsFunc(steps[e], a.tried):
			r.notStarted = append(r.notStarted, e)
		case unfinished >= 0:
			r.failed, r.errs[e] = append(r.failed, e), fmt.Errorf("interrupted before the step %q", steps[e][unfinished].export())
		default:
			r.done = append(r.done, e)
		}
	}
	return r
}

// Plan is the plan that was applied, or nil if it never came to that.
func (r *Result) Plan() *Plan { return r.plan }

// Done lists the changes that were made.
func (r *Result) Done() []Change { return mapSlice(r.done, (*entry).export) }

// Failed lists the changes that were begun and not finished, or that the device
// does not show.
func (r *Result) Failed() []Failure {
	return mapSlice(r.failed, func(e *entry) Failure { return Failure{e.export(), r.errs[e]} })
}

// NotStarted lists the changes of which nothing was written.
func (r *Result) NotStarted() []Change { return mapSlice(r.notStarted, (*entry).export) }

// String lists what failed or was not started, and ends with a summary line.
func (r *Result) String() string {
	var b strings.Builder
	for _, f := range r.Failed() {
		fmt.Fprintf(&b, "failed: %s: %s\n", f.Change, printable.Text(strings.ReplaceAll(f.Err.Error(), "\n", "; ")))
	}
	for _, c := range r.NotStarted() {
		fmt.Fprintf(&b, "not started: %s\n", c)
	}
	fmt.Fprintf(&b, "Applied: %d done, %d failed, %d not started.\n", len(r.done), len(r.failed), len(r.notStarted))
	return b.String()
}

// Observed returns the device's copy of object, assigned values included, as last
// read by the apply that gave result, even an empty one. Only object's key is
// used. It reports false if the object does not exist or is not a T.
func Observed[T Object](result *Result, object Object) (T, bool) {
	var none T
	if result == nil || result.device == nil {
		return none, false
	}
	want, _ := result.device.declare(object)
	if want == nil || result.device.objects[want.id] == nil {
		return none, false
	}
	observed, ok := copyOf[Object](result.device.objects[want.id].object).(T)
	return observed, ok
}
