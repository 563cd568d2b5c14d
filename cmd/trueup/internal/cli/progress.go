package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/trueup/trueup/internal/printable"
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
	// latest is the last event that has counts, and phase the last without a step.
	latest, phase reconcile.Event
	log           eventLog
	finished      chan struct{}
}

type flight struct {
	step, waitsFor string
	began          time.Time
}

func startProgress(out *output, live bool) *progress {
	p := &progress{out: out, live: live, log: eventLog{out: out}, finished: make(chan struct{})}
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
	step := stepText(event.Step)
	p.mu.Lock()
	i := slices.IndexFunc(p.inFlight, func(f flight) bool { return f.step == step })
	switch {
	case event.Step.Action == "":
		p.phase = event
	case event.Ended && i >= 0:
		p.inFlight = slices.Delete(p.inFlight, i, i+1)
	case event.WaitsFor != "" && i >= 0:
		p.inFlight[i].waitsFor = event.WaitsFor
	case !event.Ended:
		p.inFlight = append(p.inFlight, flight{step, event.WaitsFor, time.Now()})
	}
	if event.Total > 0 {
		p.latest = event
	}
	line := p.log.line(event)
	p.mu.Unlock()
	p.print(line)
}

// eventLog picks the events of one apply that get a line of their own.
type eventLog struct {
	out     *output
	attempt int
	// told is when each step's wait was last named.
	told map[string]time.Time
}

func (l *eventLog) line(event reconcile.Event) (line string) {
	if l.attempt > 0 && event.Attempt > l.attempt {
		line = l.out.paint("The pair has failed over. Going on with the unit that is now active.", color.FgYellow) + "\n"
	}
	l.attempt = event.Attempt
	counted := counter(event.Completed, event.Total) + " "
	switch {
	case event.Ended && event.Err != nil:
		line += counted + stepText(event.Step) + ": " + l.out.paint("failed", color.FgRed, color.Bold) + "\n"
	case event.Ended:
		line += counted + stepText(event.Step) + ": " + l.out.paint("done", color.FgGreen) + "\n"
	case event.WaitsFor == "" || !l.isDue(event):
	case event.Step.Action == "":
		line += "waiting for " + printable.Text(event.WaitsFor) + "\n"
	default:
		line += counted + event.Step.ID.String() + waitingFor(event.WaitsFor) + "\n"
	}
	if event.Ended {
		delete(l.told, event.Step.String())
	}
	return line
}

// stepText lets a rollout's stage, which has its own verb, stand for the action.
func stepText(step reconcile.Step) string {
	if step.Stage != "" {
		return step.ID.String() + ": " + printable.Text(step.Stage)
	}
	return step.String()
}

// isDue keeps a count of connections from having a line each time that it falls.
func (l *eventLog) isDue(event reconcile.Event) bool {
	last, told := l.told[event.Step.String()]
	if told && event.Time.Sub(last) < quietAfterNotice {
		return false
	}
	if l.told == nil {
		l.told = map[string]time.Time{}
	}
	l.told[event.Step.String()] = event.Time
	return true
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
	status := cmp.Or(string(p.phase.Phase), "checking the device") + waitingFor(p.phase.WaitsFor)
	if len(p.inFlight) > 0 {
		oldest := p.inFlight[0]
		status = fmt.Sprintf("%s %s %s", counter(p.latest.Completed, p.latest.Total), time.Since(oldest.began).Truncate(time.Second), oldest.step+waitingFor(oldest.waitsFor))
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

func waitingFor(what string) string {
	if what == "" {
		return ""
	}
	return ": waiting for " + printable.Text(what)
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
