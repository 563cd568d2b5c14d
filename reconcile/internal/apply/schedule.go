package apply

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/graph"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// schedule starts steps as their edges and the device's bound allow, the earliest
// first. Only its writes and waits leave the calling goroutine.
type schedule struct {
	*run
	// next lists the steps that wait for each, and waiting counts what each waits for.
	next    [][]int
	waiting []int
	// ready may also hold steps that have since gone with a batch.
	ready   *graph.Queue
	batches map[int][]int
	// unconfirmed deletes are free to start, but for a last read of the device. They
	// gather, so that one read serves many. urgent is the first of them that is part
	// of an interruption, or -1.
	unconfirmed []int
	urgent      int
	// last deletes are free to start, once nothing else is.
	last []int
	// doomed steps have failed, or wait for one that has.
	doomed []bool
	// inFlight counts the writes under way, and waits the steps that take no writer.
	inFlight, waits int
	outcomes        chan outcome
}

type outcome struct {
	steps []int
	errs  []error
	// waitsFor, if set, is news of a wait that goes on.
	waitsFor string
}

// runSteps returns why it ended early, if it was told to.
func (r *run) runSteps(ctx context.Context) error {
	steps := r.plan.Steps
	s := &schedule{
		run: r, next: make([][]int, len(steps)), waiting: make([]int, len(steps)), doomed: make([]bool, len(steps)),
		ready: graph.NewQueue(cmp.Compare), batches: map[int][]int{}, urgent: -1, outcomes: make(chan outcome),
	}
	for i, step := range steps {
		for _, earlier := range step.After {
			s.next[earlier] = append(s.next[earlier], i)
		}
		if s.waiting[i] = len(step.After); s.waiting[i] == 0 {
			s.free(i)
		}
	}
	for s.startWhatIsReady(ctx); s.inFlight+s.waits > 0; s.startWhatIsReady(ctx) {
		s.take(<-s.outcomes)
	}
	switch {
	case len(r.ended) == len(steps):
		return nil
	case ctx.Err() == nil && s.stopped():
		return fault.ErrStopped
	}
	return ctx.Err()
}

func (s *schedule) take(o outcome) {
	switch {
	case o.waitsFor != "":
		if s.Progress != nil {
			s.Progress(Event{Step: o.steps[0], Completed: len(s.ended), WaitsFor: o.waitsFor, Update: true})
		}
		return
	case s.plan.Steps[o.steps[0]].Action == plan.Wait:
		s.waits--
	default:
		s.inFlight--
	}
	for i, step := range o.steps {
		s.end(step, o.errs[i])
	}
}

func (s *schedule) stopped() bool {
	select {
	case <-s.Stop:
		return true
	default:
		return false
	}
}

func (s *schedule) free(i int) {
	step := s.plan.Steps[i]
	if step.Last {
		s.last = append(s.last, i)
		return
	}
	if step.Action == plan.Delete {
		s.unconfirmed = append(s.unconfirmed, i)
		if step.Interruption != nil && (s.urgent < 0 || i < s.urgent) {
			s.urgent = i
		}
		return
	}
	s.makeReady(i)
}

func (s *schedule) makeReady(i int) {
	s.ready.Add(i)
	if batch := s.plan.Steps[i].Batch; batch != 0 {
		s.batches[batch] = append(s.batches[batch], i)
	}
}

func (s *schedule) hasReady() bool {
	for s.ready.Len() > 0 && s.tried(s.ready.First()) {
		s.ready.Take()
	}
	return s.ready.Len() > 0
}

func (s *schedule) startWhatIsReady(ctx context.Context) {
	for s.inFlight < s.device.Writers && ctx.Err() == nil {
		switch {
		case s.deletesAreDue():
			s.confirm(ctx)
		case s.hasReady():
			s.start(ctx, s.ready.Take())
		case len(s.last) > 0 && s.inFlight+s.waits+len(s.unconfirmed) == 0:
			s.unconfirmed, s.last = s.last, nil
		default:
			return
		}
	}
}

func (s *schedule) start(ctx context.Context, first int) {
	step, stopped := s.plan.Steps[first], s.stopped()
	if stopped && !slices.ContainsFunc(step.Resumes, s.done) {
		return
	}
	if step.Interruption != nil && s.doomed[step.Interruption.Until] {
		s.doom(first) // nothing would serve in its place
		return
	}
	steps := []int{first}
	if step.Batch != 0 && !stopped {
		steps = slices.Sorted(slices.Values(s.batches[step.Batch]))
		delete(s.batches, step.Batch)
	}
	for _, i := range steps {
		s.progress[i] = started
		s.notify(i, false, nil)
	}
	if step.Action == plan.Wait {
		s.waits++
		report := func(waitsFor string) { s.outcomes <- outcome{steps: steps, waitsFor: waitsFor} }
		go s.perform(steps, func() []error { return []error{s.wait(ctx, step, report)} })
		return
	}
	s.inFlight, s.wrote = s.inFlight+1, true
	go s.perform(steps, func() []error { return s.write(ctx, steps) })
}

// perform sends the outcome of work. A panic fails its steps as a refusal would.
func (s *schedule) perform(steps []int, work func() []error) {
	var errs []error
	if err := panics.Guard(func() error { errs = work(); return nil })(); err != nil {
		errs = slices.Repeat([]error{err}, len(steps))
	}
	s.outcomes <- outcome{steps: steps, errs: errs}
}

func (s *schedule) deletesAreDue() bool {
	switch {
	case len(s.unconfirmed) == 0, s.stopped():
		return false
	case s.hasReady():
		return s.urgent >= 0 && s.urgent < s.ready.First()
	}
	return s.urgent >= 0 || s.inFlight == 0
}

func (s *schedule) confirm(ctx context.Context) {
	steps := slices.Sorted(slices.Values(s.unconfirmed))
	s.unconfirmed, s.urgent = nil, -1
	for i, err := range s.confirmDeletes(ctx, steps) {
		if err != nil {
			s.end(steps[i], err)
		} else {
			s.makeReady(steps[i])
		}
	}
}

func (s *schedule) doom(i int) {
	if !s.doomed[i] {
		s.doomed[i] = true
		for _, later := range s.next[i] {
			s.doom(later)
		}
	}
}

func (s *schedule) end(i int, err error) {
	s.ended = append(s.ended, i)
	defer s.notify(i, true, err)
	if err == nil {
		s.progress[i] = succeeded
		s.noteEnded(s.plan.Steps[i].Object)
		for _, later := range s.next[i] {
			if s.waiting[later]--; s.waiting[later] == 0 {
				s.free(later)
			}
		}
		return
	}
	s.progress[i] = failed
	s.doom(i)
	step := s.plan.Steps[i]
	if change := s.plan.Changes[step.Object.Change]; change.ID != step.Object.ID || change.Action != step.Action {
		err = fmt.Errorf("%s: %w", describe(step), err)
	}
	s.fail(step.Object, err)
}

func (s *schedule) notify(step int, ended bool, err error) {
	if s.Progress != nil {
		event := Event{Step: step, Ended: ended, Err: err, Completed: len(s.ended)}
		if stage := s.plan.Steps[step].Stage; !ended && s.plan.Steps[step].Action == plan.Wait {
			event.WaitsFor = stage.WaitsFor()
		}
		s.Progress(event)
	}
}
