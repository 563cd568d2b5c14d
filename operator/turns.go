package operator

import (
	"context"
	"slices"
	"sync"

	ctrl "sigs.k8s.io/controller-runtime"
)

// turns gives each device to one application at a time, in the order of their asking.
// One that has to wait holds no worker and does not poll: it is woken. So a slow device
// holds one worker, however many applications it has.
type turns struct {
	// wake queues an application. It is set before the first run.
	wake func(ctrl.Request)

	mu sync.Mutex
	// lines holds each device's applications. It is the first one's turn.
	lines    map[string][]ctrl.Request
	deviceOf map[ctrl.Request]string
}

func newTurns() *turns {
	return &turns{lines: map[string][]ctrl.Request{}, deviceOf: map[ctrl.Request]string{}}
}

// ask puts app in the device's line, and reports whether it is its turn.
func (t *turns) ask(app ctrl.Request, device string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.deviceOf[app] != device {
		t.remove(app)
		t.lines[device], t.deviceOf[app] = append(t.lines[device], app), device
	}
	return t.lines[device][0] == app
}

// leave takes app out of its line, if it is in one.
func (t *turns) leave(app ctrl.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.remove(app)
}

func (t *turns) remove(app ctrl.Request) {
	device, inLine := t.deviceOf[app]
	if !inLine {
		return
	}
	delete(t.deviceOf, app)
	place := slices.Index(t.lines[device], app)
	t.lines[device] = slices.Delete(t.lines[device], place, place+1)
	if len(t.lines[device]) == 0 {
		delete(t.lines, device)
	} else if place == 0 {
		t.wake(t.lines[device][0])
	}
}

// waiting counts the applications whose turn has not come.
func (t *turns) waiting() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.deviceOf) - len(t.lines)
}

// underWay knows the runs in progress, so that a new spec need not wait for the
// rollout of an old one. The zero value is ready.
type underWay struct{ runs sync.Map }

type stoppableRun struct {
	generation int64
	stop       context.CancelFunc
}

// begin returns a context that ends with ctx, or once app has a later generation.
func (u *underWay) begin(ctx context.Context, app ctrl.Request, generation int64) (current context.Context, end func()) {
	current, stop := context.WithCancel(ctx)
	u.runs.Store(app, stoppableRun{generation, stop})
	return current, func() { u.runs.Delete(app); stop() }
}

func (u *underWay) stopBefore(app ctrl.Request, generation int64) {
	if run, ok := u.runs.Load(app); ok && run.(stoppableRun).generation < generation {
		run.(stoppableRun).stop()
	}
}
