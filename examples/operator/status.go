package main

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trueup/trueup/reconcile"
)

const (
	conditionReady   = "Ready"
	conditionBlocked = "Blocked"

	reasonSynced  = "Synced"
	reasonBlocked = "Blocked"
	reasonInvalid = "Invalid"
	reasonInUse   = "InUse"
	reasonFailed  = "Failed"

	// maxMessage and maxNotes keep a status well within what the API server stores.
	maxMessage = 4096
	maxNotes   = 50
)

var errStillUsed = errors.New("something else on the device still uses it")

func reasonFor(err error) string {
	switch {
	case err == nil:
		return reasonSynced
	case errors.Is(err, reconcile.ErrBlocked):
		return reasonBlocked
	case errors.Is(err, reconcile.ErrInvalid):
		return reasonInvalid
	case errors.Is(err, errStillUsed):
		return reasonInUse
	}
	return reasonFailed
}

// report records a run in the status. plan is nil if the run did not get that far.
func (a *Application) report(plan *reconcile.Plan, err error) {
	if err == nil {
		a.setCondition(conditionReady, metav1.ConditionTrue, reasonSynced, "")
	} else {
		a.setCondition(conditionReady, metav1.ConditionFalse, reasonFor(err), err.Error())
	}

	a.Status.Notes = nil
	if plan == nil {
		a.setCondition(conditionBlocked, metav1.ConditionUnknown, "NoPlan", "")
		return
	}
	notes := plan.Notes()
	for _, note := range notes[:min(len(notes), maxNotes)] {
		a.Status.Notes = append(a.Status.Notes, note.String())
	}
	var lines []string
	for _, blocker := range plan.Blockers() {
		lines = append(lines, blocker.String())
		for _, difference := range blocker.Differences {
			lines = append(lines, "  "+difference.String())
		}
	}
	if len(lines) == 0 {
		a.setCondition(conditionBlocked, metav1.ConditionFalse, "NoBlockers", "")
	} else {
		a.setCondition(conditionBlocked, metav1.ConditionTrue, reasonBlocked, strings.Join(lines, "\n"))
	}
}

func (a *Application) setCondition(name string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&a.Status.Conditions, metav1.Condition{
		Type: name, Status: status, Reason: reason, Message: fmt.Sprintf("%.*s", maxMessage, message), ObservedGeneration: a.Generation,
	})
}
