package cli

import (
	"fmt"
	"sync"
	"time"

	"github.com/trueup/trueup/transport"
)

// quietAfterNotice keeps requests that wait side by side from each having a line.
const quietAfterNotice = 10 * time.Second

// waitNotices tells the user what a slow run is waiting for.
type waitNotices struct {
	out *output

	mu   sync.Mutex
	last time.Time
	// live is the progress of an apply on a terminal, whose last line has to stay last.
	live *progress
}

func (w *waitNotices) hear(wait transport.Wait) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Since(w.last) < quietAfterNotice {
		return
	}
	w.last = time.Now()
	text := fmt.Sprintf("waiting %s for %s", wait.Elapsed.Round(time.Second), wait.For)
	if w.live != nil {
		w.live.print(w.live.out.notice(text))
	} else {
		w.out.printNotice(text)
	}
}

// on is hear for one device among several.
func (w *waitNotices) on(device string) func(transport.Wait) {
	return func(wait transport.Wait) {
		wait.For += " on " + device
		w.hear(wait)
	}
}

// printAbove routes notices through p, or past it again if p is nil.
func (w *waitNotices) printAbove(p *progress) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.live = p
}
