package reconciletest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Promise is one of those in the package comment.
type Promise int

// The promises, by their numbers.
const (
	Converges Promise = iota + 1
	Resumes
	IgnoresOrder
	SparesOthers
	UpdatesInPlace
	KeepsSecrets
	Reverts
)

// String gives the promise's number and gist.
func (p Promise) String() string {
	gist, known := map[Promise]string{
		Converges:      "a second run does nothing",
		Resumes:        "a rerun reaches the same end",
		IgnoresOrder:   "order changes nothing",
		SparesOthers:   "what is not ours stays",
		UpdatesInPlace: "fields change as their class says",
		KeepsSecrets:   "a secret is in no output",
		Reverts:        "going back restores the device",
	}[p]
	if !known {
		return "the contract"
	}
	return fmt.Sprintf("promise %d (%s)", int(p), gist)
}

// Violation is one thing that [TestTarget] found wrong.
type Violation struct {
	// Promise is zero if a kind is ill-formed or the scenario could not be played.
	Promise  Promise
	Scenario string
	// Step counts from 1, and the closing destroys come after the listed steps.
	Step int
	// Fault names the request that was cut or lost its reply, if any.
	Fault string
	Err   error
}

// Error gives the promise, the place and the cause.
func (v *Violation) Error() string {
	parts := []string{v.Promise.String()}
	if v.Scenario != "" {
		parts = append(parts, fmt.Sprintf("scenario %q", v.Scenario))
	}
	if v.Step > 0 {
		parts = append(parts, fmt.Sprintf("step %d", v.Step))
	}
	if v.Fault != "" {
		parts = append(parts, v.Fault)
	}
	return strings.Join(parts, ", ") + ": " + v.Err.Error()
}

// Unwrap returns Err.
func (v *Violation) Unwrap() error { return v.Err }

func broken(promise Promise, format string, args ...any) error {
	return &Violation{Promise: promise, Err: fmt.Errorf(format, args...)}
}

// snapshot is what [Device.Snapshot] gives.
type snapshot map[string]string

// against shows the entries that are not as in want, or "" if there are none.
func (s snapshot) against(want snapshot) string {
	var lines []string
	for key, value := range want {
		if got, exists := s[key]; !exists {
			lines = append(lines, fmt.Sprintf("\n  missing %s: %s", key, value))
		} else if got != value {
			lines = append(lines, fmt.Sprintf("\n  changed %s:\n    want %s\n    got  %s", key, value, got))
		}
	}
	for key, value := range s {
		if _, wanted := want[key]; !wanted {
			lines = append(lines, fmt.Sprintf("\n  extra %s: %s", key, value))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// only returns the entries whose keys keep accepts.
func (s snapshot) only(keep func(key string) bool) snapshot {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, func(key, _ string) bool { return !keep(key) })
	return kept
}
