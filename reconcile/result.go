package reconcile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/apply"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Result says what became of each change of a plan.
type Result struct {
	plan    *Plan
	applied apply.Result
	// errs go with applied.Failed.
	errs     []error
	warnings []string
	// earlier is the attempt that a failover has cut short.
	earlier    *Result
	reconciler Reconciler
	time       time.Time
}

// Failure is a change that was begun and not finished.
type Failure struct {
	Change Change
	// Err says why, and what state the object was left in.
	Err error
}

func newResult(p *Plan, applied apply.Result, hidden secrets) *Result {
	errs := lists.Map(applied.Failed, func(f apply.Failure) error { return errors.Join(lists.Map(f.Errs, hidden.redact)...) })
	return &Result{plan: p, applied: applied, errs: errs}
}

func (r *Result) change(index int) Change { return r.plan.change(r.plan.plan.Changes[index]) }

// Plan is the plan that was applied, or nil if it never came to that.
func (r *Result) Plan() *Plan { return r.attempts()[0].plan }

func (r *Result) attempts() []*Result {
	if r.earlier == nil {
		return []*Result{r}
	}
	return append(r.earlier.attempts(), r)
}

// Warnings lists what the caller should know though nothing failed, such as that a
// pair is left out of sync.
func (r *Result) Warnings() []string { return slices.Clone(r.warnings) }

// Done lists the changes that were made.
func (r *Result) Done() []Change {
	done := lists.Map(r.applied.Done, r.change)
	if r.earlier == nil {
		return done
	}
	// What a later plan does not mention was done, even if the failover took the reply.
	planned := map[ID]bool{}
	for _, c := range r.plan.Changes() {
		planned[c.ID] = true
	}
	earlier := r.earlier.Done()
	if r.applied.Refused == nil {
		earlier = append(earlier, lists.Map(r.earlier.Failed(), func(f Failure) Change { return f.Change })...)
	}
	return append(lists.Filter(earlier, func(c Change) bool { return !planned[c.ID] }), done...)
}

// Failed lists the changes that were begun and not finished, or that the device
// does not show.
func (r *Result) Failed() []Failure {
	failures := make([]Failure, len(r.errs))
	for i, f := range r.applied.Failed {
		failures[i] = Failure{r.change(f.Change), r.errs[i]}
	}
	return failures
}

// NotStarted lists the changes of which nothing was written.
func (r *Result) NotStarted() []Change { return lists.Map(r.applied.NotStarted, r.change) }

// String lists what failed or was not started, and ends with a summary line.
func (r *Result) String() string {
	var b strings.Builder
	for _, f := range r.Failed() {
		fmt.Fprintf(&b, "failed: %s: %s\n", f.Change, printable.Text(strings.ReplaceAll(f.Err.Error(), "\n", "; ")))
	}
	for _, c := range r.NotStarted() {
		fmt.Fprintf(&b, "not started: %s\n", c)
	}
	for _, warning := range r.warnings {
		fmt.Fprintf(&b, "warning: %s\n", printable.Text(warning))
	}
	fmt.Fprintf(&b, "Applied: %d done, %d failed, %d not started.\n", len(r.Done()), len(r.applied.Failed), len(r.applied.NotStarted))
	return b.String()
}

// Observed returns the device's copy of object, assigned values included, as last
// read by the apply that gave result, even an empty one. Only object's key is
// used. It reports false if the object does not exist or is not a T.
func Observed[T Object](result *Result, object Object) (T, bool) {
	var none T
	if result == nil || result.applied.Snapshot == nil {
		return none, false
	}
	snapshot := result.applied.Snapshot
	want, _ := desired.New(snapshot.Device, declarationOf(object))
	if want == nil {
		return none, false
	}
	found := snapshot.Get(result.plan.plan.Desired.Current(want.Folded))
	if found == nil {
		return none, false
	}
	observed, ok := schema.Copy(found.Value).(T)
	return observed, ok
}
