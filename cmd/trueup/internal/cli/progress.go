package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/trueup/trueup/reconcile"
)

const (
	redrawEvery = 250 * time.Millisecond
	clearLine   = "\r\x1b[K"
)

// progress prints a line for each step that ends. When live, it keeps one more
// line below them, with what is in flight and for how long.
type progress struct {
	out  *output
	live bool

	mu       sync.Mutex
	inFlight []flight
	latest   reconcile.Event
	finished chan struct{}
}

type flight struct {
	step  string
	began time.Time
}

func startProgress(out *output, live bool) *progress {
	p := &progress{out: out, live: live, finished: make(chan struct{})}
	if live {
		go func() {
			for tick := time.Tick(redrawEvery); ; {
				select {
				case <-tick:
					p.print("")
				case <-p.finished:
					return
				}
			}
		}()
	}
	return p
}

func (p *progress) hear(event reconcile.Event) {
	step := event.Step.String()
	p.mu.Lock()
	p.latest = event
	if !event.Ended {
		p.inFlight = append(p.inFlight, flight{step, time.Now()})
	} else if i := slices.IndexFunc(p.inFlight, func(f flight) bool { return f.step == step }); i >= 0 {
		p.inFlight = slices.Delete(p.inFlight, i, i+1)
	}
	p.mu.Unlock()

	p.print(p.out.eventLine(event))
}

// eventLine is empty for an event that gets no line of its own.
func (o *output) eventLine(event reconcile.Event) string {
	switch {
	case !event.Ended:
		return ""
	case event.Err != nil:
		return fmt.Sprintf("%s %s: %s\n", counter(event.Completed, event.Total), event.Step, o.paint("failed", color.FgRed, color.Bold))
	}
	return fmt.Sprintf("%s %s: %s\n", counter(event.Completed, event.Total), event.Step, o.paint("done", color.FgGreen))
}

func counter(completed, total int) string {
	return fmt.Sprintf("[%*d/%d]", len(strconv.Itoa(total)), completed, total)
}

// print writes lines above the live one, and draws that again.
func (p *progress) print(lines string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live {
		lines = clearLine + lines + p.out.paint(p.status(), color.Faint)
	}
	if lines != "" {
		fmt.Fprint(p.out.file, lines)
	}
}

func (p *progress) status() string {
	status := "checking the device"
	if len(p.inFlight) > 0 {
		oldest := p.inFlight[0]
		status = fmt.Sprintf("%s %s %s", counter(p.latest.Completed, p.latest.Total), time.Since(oldest.began).Truncate(time.Second), oldest.step)
	}
	if len(p.inFlight) > 1 {
		status += fmt.Sprintf(" and %d more", len(p.inFlight)-1)
	}
	// A line that wraps could not be cleared.
	if width, _, err := term.GetSize(int(p.out.file.Fd())); err == nil && width > 0 && len(status) >= width {
		status = strings.ToValidUTF8(status[:width-1], "")
	}
	return status
}

func (p *progress) finish() {
	close(p.finished)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live {
		p.live = false
		fmt.Fprint(p.out.file, clearLine)
	}
}
