package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

func interruptSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// longestGrace is how long a gentle stop may take after --timeout.
const longestGrace = time.Minute

// interrupts turns signals into ever firmer ways to end a run: a gentle stop if
// one is set, then a cancelled context, then the system's own handling. The end
// of the run's time counts as the first signal, and the end of a grace as the second.
type interrupts struct {
	signals  chan os.Signal
	gently   atomic.Pointer[func()]
	cancel   context.CancelFunc
	timedOut atomic.Bool
}

// watchInterrupts sets no limit on time if timeout is 0.
func watchInterrupts(timeout time.Duration) (context.Context, *interrupts) {
	ctx, cancel := context.WithCancel(context.Background())
	i := &interrupts{signals: make(chan os.Signal, 2), cancel: cancel}
	signal.Notify(i.signals, interruptSignals()...)
	// Ctrl-C also ends a tee that we write to, which must not end us mid-write.
	signal.Ignore(syscall.SIGPIPE)
	var deadline <-chan time.Time
	if timeout > 0 {
		deadline = time.After(timeout)
	}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-i.signals:
			case <-deadline:
				i.timedOut.Store(true)
				deadline = time.After(min(timeout, longestGrace))
			}
			if stop := i.gently.Swap(nil); stop != nil {
				(*stop)()
			} else {
				i.close()
			}
		}
	}()
	return ctx, i
}

// first has the next signal call stop, and leave the context alone.
func (i *interrupts) first(stop func()) { i.gently.Store(&stop) }

func (i *interrupts) close() {
	signal.Stop(i.signals)
	i.cancel()
}
