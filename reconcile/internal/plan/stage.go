package plan

import (
	"fmt"
	"time"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// Stage is one of several steps that exchange a pool's members.
type Stage struct {
	Task Task
	// Members are those that the task is about.
	Members []string
	// Held are the members that a Join leaves as they are, for later stages.
	Held []string
	// At least MinUp of Counted have to be healthy.
	Counted []string
	MinUp   int
	// Limit is how long a wait may take.
	Limit time.Duration
}

// Task is what a stage does.
type Task int

// The tasks.
const (
	// Join is the pool's own update, but for the members that are held.
	Join Task = iota
	AwaitHealth
	Disable
	// AwaitIdle waits for connections to end, and Linger for as long as they may take.
	AwaitIdle
	Linger
	// TakeOut removes members that PutBack adds again, and Remove those that leave.
	TakeOut
	PutBack
	Remove
)

func (t Task) action() Action {
	return map[Task]Action{Join: Update, AwaitHealth: Wait, Disable: Drain, AwaitIdle: Wait, Linger: Wait, TakeOut: Detach, PutBack: Update, Remove: Update}[t]
}

// String is empty for no stage, and for a Join that adds no member.
func (s *Stage) String() string {
	if s == nil {
		return ""
	}
	members := printable.Text(lists.Abridge(s.Members, ", "))
	switch {
	case s.Task == AwaitHealth && len(s.Members) == 0:
		return fmt.Sprintf("wait up to %s for %d members to be healthy", s.Limit, s.MinUp)
	case s.Task == AwaitHealth && s.MinUp > len(s.Members):
		return fmt.Sprintf("wait up to %s for %s to be healthy, and %d in all", s.Limit, members, s.MinUp)
	case s.Task == AwaitHealth:
		return fmt.Sprintf("wait up to %s for %s to be healthy", s.Limit, members)
	case s.Task == AwaitIdle:
		return fmt.Sprintf("wait up to %s for the connections of %s to end", s.Limit, members)
	case s.Task == Linger:
		return fmt.Sprintf("wait %s for the connections of %s to end", s.Limit, members)
	case len(s.Members) == 0:
		return ""
	}
	return map[Task]string{Join: "add ", Disable: "disable ", TakeOut: "take out ", PutBack: "put back ", Remove: "remove "}[s.Task] + members
}

// WaitsFor says in a few words what a wait is for.
func (s *Stage) WaitsFor() string {
	if s.Task == AwaitHealth {
		return "the members to be healthy"
	}
	return "the connections of " + printable.Text(lists.Abridge(s.Members, ", ")) + " to end"
}
