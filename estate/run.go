package estate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// run is one call of a Runner.
type run struct {
	Runner
	failed atomic.Bool
	// calls is held during a call of one of the Runner's functions.
	calls sync.Mutex
	// addresses holds a mutex for each address that is written to.
	addresses sync.Map
}

func (r Runner) start() *run { return &run{Runner: r} }

// eachDevice calls work for every device, with a client or with why there is none.
func (r *run) eachDevice(ctx context.Context, devices []*Device, work func(*Device, Client, error)) {
	var group errgroup.Group
	group.SetLimit(cmp.Or(max(r.Parallel, 0), DefaultParallel))
	for _, device := range devices {
		group.Go(func() error {
			client, err := r.connect(ctx, device)
			if err == nil {
				defer client.Close() // the work is done either way, and a device ends an idle login by itself
			}
			work(device, client, err)
			return nil
		})
	}
	_ = group.Wait() // work keeps its own errors
}

func (r *run) connect(ctx context.Context, device *Device) (Client, error) {
	if err := r.halted(ctx); err != nil {
		return nil, err
	}
	return device.Connect(func(connection *Connection) {
		if r.Connection != nil {
			r.inTurn(func() { r.Connection(device, connection) })
		}
	})
}

// halted says why nothing more may start, if that is so.
func (r *run) halted(ctx context.Context) error {
	select {
	case <-r.Stop:
	case <-ctx.Done():
	default:
		if r.StopOnError && r.failed.Load() {
			return fmt.Errorf("%w, since something else failed", ErrNotStarted)
		}
		return nil
	}
	return fmt.Errorf("%w, since the run was stopped", ErrNotStarted)
}

// note remembers a failure for StopOnError.
func (r *run) note(err error) {
	if err != nil && !errors.Is(err, ErrNotStarted) {
		r.failed.Store(true)
	}
}

func (r *run) inTurn(call func()) {
	r.calls.Lock()
	defer r.calls.Unlock()
	call()
}
