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
	stop     chan struct{}
	cancel   context.CancelFunc
	timedOut atomic.Bool
}

// watchInterrupts sets no limit on time if timeout is 0.
func watchInterrupts(timeout time.Duration) (context.Context, *interrupts) {
	ctx, cancel := context.WithCancel(context.Background())
	i := &interrupts{signals: make(chan os.Signal, 2), stop: make(chan struct{}), cancel: cancel}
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
			if announce := i.gently.Swap(nil); announce != nil && !i.stopped() {
				close(i.stop)
				(*announce)()
			} else {
				i.close()
			}
		}
	}()
	return ctx, i
}

// gentleStop has the next signal call announce and close the channel, and leave the
// context alone. The channel is the same for the whole run.
func (i *interrupts) gentleStop(announce func()) <-chan struct{} {
	i.gently.Store(&announce)
	return i.stop
}

// abrupt undoes gentleStop, for when nothing is being written any more.
func (i *interrupts) abrupt() { i.gently.Store(nil) }

func (i *interrupts) stopped() bool {
	select {
	case <-i.stop:
		return true
	default:
		return false
	}
}

func (i *interrupts) close() {
	signal.Stop(i.signals)
	i.cancel()
}
