package operator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trueup/trueup/reconcile"
)

// The conditions of an application.
const (
	// ConditionReady is true when the device is as listed.
	ConditionReady = "Ready"
	// ConditionBlocked lists the blockers of the last plan.
	ConditionBlocked = "Blocked"
	// ConditionHealthy is what the device says of the application's objects.
	ConditionHealthy = "Healthy"
)

// The reasons of [ConditionReady].
const (
	ReasonSynced = "Synced"
	// ReasonWaiting is for a run that waits for the lease, or within a rollout.
	ReasonWaiting = "Waiting"
	ReasonBlocked = "Blocked"
	ReasonInvalid = "Invalid"
	// ReasonInUse is for a deletion that waits for something else on the device.
	ReasonInUse = "InUse"
	// ReasonLocked is for a run that did not get the device's lease.
	ReasonLocked = "Locked"
	// ReasonRolloutStopped is for a member that did not become healthy in time.
	ReasonRolloutStopped = "RolloutStopped"
	ReasonFailed         = "Failed"
)

// maxMessage, maxNote and maxNotes keep a status well within what the API server stores.
const maxMessage, maxNote, maxNotes = 4096, 1024, 50

var errStillUsed = errors.New("something else on the device still uses it")

// outcome is how a run went. Its plan and its health are nil unless it got that far.
type outcome struct {
	vendor string
	plan   *reconcile.Plan
	health *health
	notes  []string
	err    error
}

func (o outcome) reason() string {
	switch {
	case o.err == nil:
		return ReasonSynced
	case errors.Is(o.err, reconcile.ErrPanic):
		return ReasonFailed
	case errors.Is(o.err, reconcile.ErrBlocked):
		return ReasonBlocked
	case errors.Is(o.err, reconcile.ErrInvalid):
		return ReasonInvalid
	case errors.Is(o.err, errStillUsed):
		return ReasonInUse
	case errors.Is(o.err, reconcile.ErrLocked):
		return ReasonLocked
	case errors.Is(o.err, reconcile.ErrUnhealthy):
		return ReasonRolloutStopped
	}
	return ReasonFailed
}

func (o outcome) settled() bool { return o.err == nil && o.health != nil && o.health.settled() }

// report records a run in the status.
func (a *Application) report(o outcome) {
	if o.err == nil {
		a.setCondition(ConditionReady, metav1.ConditionTrue, ReasonSynced, "")
	} else {
		a.setCondition(ConditionReady, metav1.ConditionFalse, o.reason(), o.err.Error())
	}
	status, reason, message := o.health.condition()
	a.setCondition(ConditionHealthy, status, reason, message)

	var notes []string
	if o.plan == nil {
		a.setCondition(ConditionBlocked, metav1.ConditionUnknown, "NoPlan", "")
	} else {
		a.reportBlockers(o.plan.Blockers())
		for _, note := range slices.Concat(o.plan.Warnings(), o.plan.Notes()) {
			notes = append(notes, note.String())
		}
	}
	a.Status.Notes = nil
	for _, note := range slices.Concat(o.notes, notes) {
		if len(a.Status.Notes) < maxNotes {
			a.Status.Notes = append(a.Status.Notes, fmt.Sprintf("%.*s", maxNote, note))
		}
	}
}

func (a *Application) reportBlockers(blockers []reconcile.Blocker) {
	var lines []string
	for _, blocker := range blockers {
		lines = append(lines, blocker.String())
		for _, difference := range blocker.Differences {
			lines = append(lines, "  "+difference.String())
		}
	}
	if len(lines) == 0 {
		a.setCondition(ConditionBlocked, metav1.ConditionFalse, "NoBlockers", "")
	} else {
		a.setCondition(ConditionBlocked, metav1.ConditionTrue, ReasonBlocked, strings.Join(lines, "\n"))
	}
}

func (a *Application) setCondition(name string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&a.Status.Conditions, metav1.Condition{
		Type: name, Status: status, Reason: reason, Message: fmt.Sprintf("%.*s", maxMessage, message), ObservedGeneration: a.Generation,
	})
}
