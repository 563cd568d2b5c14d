package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

func interruptSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// interrupts turns signals into ever firmer ways to end a run: a gentle stop if
// one is set, then a cancelled context, then the system's own handling.
type interrupts struct {
	signals chan os.Signal
	gently  atomic.Pointer[func()]
	cancel  context.CancelFunc
}

func watchInterrupts() (context.Context, *interrupts) {
	ctx, cancel := context.WithCancel(context.Background())
	i := &interrupts{signals: make(chan os.Signal, 2), cancel: cancel}
	signal.Notify(i.signals, interruptSignals()...)
	// Ctrl-C also ends a tee that we write to, which must not end us mid-write.
	signal.Ignore(syscall.SIGPIPE)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-i.signals:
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
