package estate

import (
	"encoding/json"
	"errors"

	"github.com/trueup/trueup/reconcile"
)

// ErrNotStarted is the error of what a [Runner] did not begin, since it was stopped
// or something else had failed.
var ErrNotStarted = errors.New("not started")

// State says in a word how a plan or an apply ended.
type State string

// The states. Those from Blocked on come with an error.
const (
	Unchanged State = "unchanged"
	// Pending is a plan with changes that could be applied.
	Pending State = "pending"
	Applied State = "applied"
	Blocked State = "blocked"
	// Invalid means that no plan was made, because of a fault in a file or a setting.
	Invalid State = "invalid"
	// Unreadable means that no plan was made, because the device could not be read.
	Unreadable State = "unreadable"
	// Failed is an apply that was refused or not completed.
	Failed     State = "failed"
	NotStarted State = "not-started"
)

// Outcome is what became of one deployment.
type Outcome struct {
	Deployment
	// Plan is nil if none could be made, and Result if none was applied.
	Plan   *reconcile.Plan
	Result *reconcile.Result
	Err    error
}

// State sums the outcome up.
func (o Outcome) State() State {
	switch {
	case errors.Is(o.Err, ErrNotStarted):
		return NotStarted
	case o.Plan == nil && errors.Is(o.Err, reconcile.ErrInvalid):
		return Invalid
	case errors.Is(o.Err, errNoLock):
		return Failed
	case o.Plan == nil:
		return Unreadable
	case len(o.Plan.Blockers()) > 0:
		return Blocked
	case o.Err != nil:
		return Failed
	case o.Plan.Empty():
		return Unchanged
	case o.Result == nil:
		return Pending
	}
	return Applied
}

// MarshalJSON gives the device's name, the owner and the state, and the error and
// the reports of plan and result if there are any.
func (o Outcome) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Device string            `json:"device"`
		Owner  string            `json:"owner"`
		State  State             `json:"state"`
		Error  string            `json:"error,omitempty"`
		Plan   *reconcile.Plan   `json:"plan,omitempty"`
		Result *reconcile.Result `json:"result,omitempty"`
	}{o.Device.Name, o.Manifest.Owner, o.State(), errorText(o.Err), o.Plan, o.Result})
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
