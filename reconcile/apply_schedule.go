package reconcile

import (
	"context"
	"fmt"
	"slices"
)

// schedule starts steps as the graph and the driver's bound allow. Only its
// writes leave the calling goroutine.
type schedule struct {
	*applier
	frontier *frontier
	// unchecked deletes are free to start, but for a last look at the device.
	// They gather, so that one look serves many.
	unchecked []*step
	urgent    *step
	// last deletes are prunes of a collective kind, which wait for all else that
	// can be done.
	last     []*step
	inFlight int
	outcomes chan outcome
	// doomed steps have failed, or wait for one that has.
	doomed map[*step]bool
	// incomplete kinds have a doomed create or update.
	incomplete map[*kind]bool
	// enableFailed is set once a step that switches something on is doomed.
	enableFailed bool
	// interrupting is set by the first step that takes something down.
	interrupting bool
}

type outcome struct {
	steps []*step
	errs  []error
}

// runSteps returns why it ended early, if it was told to.
func (a *applier) runSteps(ctx context.Context) error {
	s := &schedule{
		applier: a, outcomes: make(chan outcome), doomed: map[*step]bool{}, incomplete: map[*kind]bool{},
		frontier: newFrontier(a.steps, func(a, b *step) int { return a.index - b.index }),
	}
	for _, step := range a.steps {
		if len(step.before) == 0 {
			s.free(step)
		}
	}
	for s.startWhatIsReady(ctx); s.inFlight > 0; s.startWhatIsReady(ctx) {
		o := <-s.outcomes
		s.inFlight--
		for i, step := range o.steps {
			s.end(step, o.errs[i])
		}
	}
	switch {
	case len(a.ended) == len(a.steps):
		return nil
	case ctx.Err() == nil && s.stopped():
		return ErrStopped
	}
	return ctx.Err()
}

func (s *schedule) stopped() bool {
	select {
	case <-s.settings.Stop:
		return true
	default:
		return false
	}
}

func (s *schedule) free(step *step) {
	if step.action != Delete {
		s.frontier.add(step)
		return
	}
	if step.prunesCollective() {
		s.last = append(s.last, step)
		return
	}
	s.unchecked = append(s.unchecked, step)
	if step.takesDown() && (s.urgent == nil || step.index < s.urgent.index) {
		s.urgent = step
	}
}

func (s *schedule) freeLast() {
	for _, step := range s.last {
		if s.incomplete[step.entry.kind] {
			s.doom(step)
		} else {
			s.unchecked = append(s.unchecked, step)
		}
	}
	s.last = nil
}

func (s *schedule) startWhatIsReady(ctx context.Context) {
	for s.inFlight < s.driver.spec.Writers && ctx.Err() == nil {
		if s.inFlight+s.frontier.Len()+len(s.unchecked) == 0 {
			s.freeLast()
		}
		if s.deletesAreDue() {
			s.checkDeletes(ctx)
			continue
		}
		if s.frontier.Len() == 0 || s.mustWait(s.frontier.ready[0]) {
			return
		}
		next := s.frontier.take()
		if s.stopped() && !s.endsInterruption(next) {
			continue
		}
		if next.takesDown() && s.doomed[next.entry.change().write] || next.disables && s.enableFailed {
			s.doom(next) // nothing would serve in its place
			continue
		}
		s.interrupting = s.interrupting || next.takesDown()
		steps := []*step{next}
		if next.batches() && !s.stopped() {
			steps = append(steps, s.frontier.takeAll(func(other *step) bool {
				return other.batches() && other.entry.kind == next.entry.kind && (other.action == Create) == (next.action == Create) && other.disables == next.disables
			})...)
		}
		for _, step := range steps {
			s.progress[step.index] = started
			s.notify(step, false, nil)
		}
		s.inFlight, s.dirty, s.driver.unsaved = s.inFlight+1, true, true
		go func() { s.outcomes <- outcome{steps, s.writer.run(ctx, steps)} }()
	}
}

func (s *schedule) mustWait(step *step) bool {
	return step.takesDown() && !s.mayInterrupt() || step.disables && s.inFlight > 0
}

// mayInterrupt holds the first interruption until the writes before it have
// ended, since their failure can make it pointless.
func (s *schedule) mayInterrupt() bool { return s.interrupting || s.inFlight == 0 }

func (s *schedule) doom(step *step) {
	if s.doomed[step] {
		return
	}
	s.doomed[step], s.enableFailed = true, s.enableFailed || step.enables
	if step.action == Create || step.action == Update {
		s.incomplete[step.entry.kind] = true
	}
	for _, e := range step.after {
		s.doom(e.to)
	}
}

func (s *schedule) deletesAreDue() bool {
	switch {
	case len(s.unchecked) == 0, s.stopped(), !s.mayInterrupt():
		return false
	case s.frontier.Len() > 0:
		return s.urgent != nil && s.urgent.index < s.frontier.ready[0].index
	}
	return s.urgent != nil || s.inFlight == 0
}

func (s *schedule) checkDeletes(ctx context.Context) {
	steps := s.unchecked
	s.unchecked, s.urgent = nil, nil
	slices.SortFunc(steps, s.frontier.compare)
	for i, err := range s.confirmDeletes(ctx, steps) {
		if err != nil {
			s.end(steps[i], err)
		} else {
			s.frontier.add(steps[i])
		}
	}
}

func (s *schedule) endsInterruption(step *step) bool {
	return step.bringsBack() && (s.done(step.entry.interim) || s.done(step.entry.predecessor().removal))
}

// batches reports whether the step can share a call with others of its kind.
func (s *step) batches() bool {
	if s.action == Create {
		return s.entry.kind.createsMany
	}
	return s.entry.kind.updatesMany && s == s.entry.write
}

func (s *schedule) end(step *step, err error) {
	s.ended = append(s.ended, step)
	if err == nil {
		s.progress[step.index] = succeeded
		s.frontier.release(step, s.free)
	} else {
		s.progress[step.index] = failed
		s.doom(step)
		if e := step.entry; e.partOf != nil || step.action != e.action {
			s.fail(e, fmt.Errorf("%s: %w", step.export(), err))
		} else {
			s.fail(e, err)
		}
	}
	s.notify(step, true, err)
}
