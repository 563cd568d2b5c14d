package reconcile

import (
	"cmp"
	"context"
	"sync"
	"time"
)

// Phase is the part of a run that an [Event] is from.
type Phase string

// The phases, in their usual order.
const (
	Planning Phase = "planning"
	// Locking is taking the lease.
	Locking Phase = "locking"
	// Checking is the read before the first write.
	Checking Phase = "checking"
	Writing  Phase = "writing"
	// Waiting is for members to become healthy, or for their connections to end.
	Waiting Phase = "waiting"
	// Verifying is the read after the last write.
	Verifying Phase = "verifying"
	Saving    Phase = "saving"
)

// Event reports that a step has started or ended. Under [Reconciler.AllPhases] it may
// also report that a phase has begun, with no step, or how a wait stands.
type Event struct {
	Step Step
	// Ended is false when the step starts. Err is set if it failed.
	Ended bool
	Err   error
	// Completed counts the steps that have ended, out of Total.
	Completed, Total int

	Time  time.Time
	Phase Phase
	// Attempt is 1, and goes up each time that a failover makes the run start again.
	Attempt int
	// WaitsFor says what is being waited for, if anything.
	WaitsFor string
}

// Clock tells the time and passes it, so that tests need not wait.
type Clock interface {
	Now() time.Time
	// Sleep returns the context's error if that ends first.
	Sleep(context.Context, time.Duration) error
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func (systemClock) Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// stoppable ends a sleep with ErrStopped once stop is closed.
type stoppable struct {
	Clock
	stop <-chan struct{}
}

func (s stoppable) Sleep(ctx context.Context, d time.Duration) error {
	sleeping, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-s.stop:
			cancel()
		case <-sleeping.Done():
		}
	}()
	err := s.Clock.Sleep(sleeping, d)
	select {
	case <-s.stop:
		return cmp.Or(ctx.Err(), ErrStopped)
	default:
		return err
	}
}

func (r Reconciler) clock() Clock {
	clock := r.Clock
	if clock == nil {
		clock = systemClock{}
	}
	return stoppable{clock, r.Stop}
}

// progress passes one call's events on, one at a time.
type progress struct {
	Reconciler
	mu      sync.Mutex
	attempt int
	// last is the latest event without a step.
	last Event
}

func (r Reconciler) events() *progress { return &progress{Reconciler: r, attempt: 1} }

func (p *progress) send(e Event) {
	if p.Progress != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		e.Time, e.Attempt = p.clock().Now(), p.attempt
		p.Progress(e)
	}
}

// phase reports what is not a step, unless that was the last thing it did.
func (p *progress) phase(phase Phase, waitsFor string) {
	if p.AllPhases && (p.last.Phase != phase || p.last.WaitsFor != waitsFor) {
		p.last = Event{Phase: phase, WaitsFor: waitsFor}
		p.send(p.last)
	}
}
