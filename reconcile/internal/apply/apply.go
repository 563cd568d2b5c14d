// Package apply carries out a plan: it checks that the plan still holds, runs its
// steps, restores what a failure has left down, and reads back what was written.
package apply

import (
	"context"
	"errors"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/watch"
	"github.com/trueup/trueup/reconcile/internal/write"
)

// Options are the caller's settings.
type Options struct {
	// BeforeWrites may refuse an apply that has something to write.
	BeforeWrites func(context.Context) error
	// Progress may be nil, and so may those that hear of the reads before and after the steps.
	Progress            func(Event)
	Checking, Verifying func()
	Clock               watch.Clock
	Stop                <-chan struct{}
	// Full is true if the plan was made from all that the owner has.
	Full bool
}

// Event reports that a step has started or ended.
type Event struct {
	Step      int
	Ended     bool
	Err       error
	Completed int
	// WaitsFor is set for a wait. Update is true if that is all that is new.
	WaitsFor string
	Update   bool
}

// Result says what became of each change, by its index in the plan.
type Result struct {
	Done, NotStarted []int
	Failed           []Failure
	// Snapshot is the device as last read.
	Snapshot *actual.Snapshot
	// Refused is why nothing was written. Otherwise Err is what went wrong beside
	// the failures.
	Refused, Err error
	// Wrote is true if any write was tried.
	Wrote bool
	// Tried lists the objects of those writes. ReadBack is true if Snapshot shows what
	// became of them.
	Tried    []*plan.Object
	ReadBack bool
}

// Failure is a change that was begun and not finished.
type Failure struct {
	Change int
	Errs   []error
}

type progress int

const (
	pending progress = iota
	started
	succeeded
	failed
)

// run is one apply.
type run struct {
	Options
	plan   *plan.Plan
	device *kind.Device
	writer *write.Writer
	// latest is the device as last read.
	latest          *actual.Snapshot
	wrote, verified bool
	// relists counts the checks before deletes.
	relists doubling
	turns   map[*plan.Object]*turns
	// leaving objects have been deleted or released, and unusedKinds are to have
	// nothing of the owner's, but the ledger still says otherwise.
	leaving     []*plan.Object
	unusedKinds []plan.RecordedKind

	progress []progress
	ended    []int
	// failures are by change.
	failures map[int][]error
	putBack  map[*plan.Object]bool
}

// Run applies a plan that has no blockers.
func Run(ctx context.Context, p *plan.Plan, options Options) Result {
	r := &run{
		Options: options, plan: p, device: p.Snapshot.Device, latest: p.Snapshot, unusedKinds: p.Kinds.Remove,
		progress: make([]progress, len(p.Steps)), failures: map[int][]error{}, putBack: map[*plan.Object]bool{},
	}
	if !p.HasWork() && !r.ledgerIsEmpty() {
		return r.result(nil)
	}
	if err := r.begin(ctx); err != nil {
		result := r.result(nil)
		result.Refused = err
		return result
	}
	if err := r.recordKinds(ctx); err != nil {
		return r.result(err)
	}
	err := r.runSteps(ctx)
	if ctx.Err() == nil {
		r.restore(ctx)
		tell(r.Verifying)
		if readErr := r.readBack(ctx); readErr != nil {
			return r.result(errors.Join(err, readErr))
		}
		r.verified = true
		err = errors.Join(err, r.tidyLedger(ctx))
	}
	return r.result(err)
}

// Untried is the result of an apply that never began.
func Untried(p *plan.Plan) Result {
	return (&run{plan: p, latest: p.Snapshot, progress: make([]progress, len(p.Steps))}).result(nil)
}

func (r *run) begin(ctx context.Context) error {
	if err := r.BeforeWrites(ctx); err != nil {
		return err
	}
	tell(r.Checking)
	r.latest = r.plan.Snapshot.Clone()
	if err := r.checkFresh(ctx); err != nil {
		return err
	}
	r.writer, r.turns = write.New(r.latest.Clone()), turnsOf(r.plan)
	return nil
}

func tell(listener func()) {
	if listener != nil {
		listener()
	}
}

func (r *run) fail(o *plan.Object, err error) {
	r.failures[o.Change] = append(r.failures[o.Change], err)
}

func (r *run) done(step int) bool  { return r.progress[step] == succeeded }
func (r *run) tried(step int) bool { return r.progress[step] != pending }

func (r *run) finished(o *plan.Object) bool {
	return !slices.ContainsFunc(o.Steps, func(step int) bool { return !r.done(step) })
}

// objectsOf lists, once each, the objects of steps.
func (r *run) objectsOf(steps []int) (objects []*plan.Object) {
	seen := make(map[*plan.Object]bool, len(steps))
	for _, step := range steps {
		if o := r.plan.Steps[step].Object; !seen[o] {
			seen[o], objects = true, append(objects, o)
		}
	}
	return objects
}

func (r *run) result(err error) Result {
	result := Result{Snapshot: r.latest, Err: err, Wrote: r.wrote, Tried: r.objectsOf(r.ended), ReadBack: r.verified}
	steps := make([][]int, len(r.plan.Changes))
	for i, s := range r.plan.Steps {
		steps[s.Object.Change] = append(steps[s.Object.Change], i)
	}
	for change, own := range steps {
		unfinished := slices.IndexFunc(own, func(step int) bool { return !r.done(step) })
		switch {
		case len(r.failures[change]) > 0:
			result.Failed = append(result.Failed, Failure{change, r.failures[change]})
		case !slices.ContainsFunc(own, r.tried):
			result.NotStarted = append(result.NotStarted, change)
		case unfinished >= 0:
			cut := fault.Aftermath("interrupted before the step %q", describe(r.plan.Steps[own[unfinished]]))
			result.Failed = append(result.Failed, Failure{change, []error{cut}})
		default:
			result.Done = append(result.Done, change)
		}
	}
	return result
}

func describe(s plan.Step) string { return string(s.Action) + " " + s.Object.ID.String() }
