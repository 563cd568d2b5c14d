package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/reconcile"
)

// byGravity starts with the state that most needs attention.
var byGravity = []estate.State{
	estate.Failed, estate.Unreadable, estate.Invalid, estate.Blocked, estate.NotStarted, estate.Pending, estate.Applied, estate.Unchanged,
}

func overall(outcomes []estate.Outcome) estate.State {
	for _, state := range byGravity {
		if countIn(outcomes, state) > 0 {
			return state
		}
	}
	return estate.Unchanged
}

func countIn(outcomes []estate.Outcome, state estate.State) (count int) {
	for _, o := range outcomes {
		if o.State() == state {
			count++
		}
	}
	return count
}

func countDevices(deployments []estate.Deployment) int {
	devices := map[*estate.Device]bool{}
	for _, d := range deployments {
		devices[d.Device] = true
	}
	return len(devices)
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// counting returns what prints a line for each outcome as it comes.
func (o *output) counting(total int) func(estate.Outcome) {
	var finished int
	return func(outcome estate.Outcome) {
		finished++
		fmt.Fprintf(o.file, "%s %s: %s\n", counter(finished, total), outcome.Deployment, outcome.State())
	}
}

// printPlanOf prints nothing for a plan that has nothing to say.
func (o *output) printPlanOf(d estate.Deployment, plan *reconcile.Plan) error {
	if plan.Empty() && len(plan.Notes())+len(plan.Warnings()) == 0 {
		return nil
	}
	fmt.Fprintf(o.file, "%s\n\n", o.paint("== "+d.String(), color.Bold))
	if err := o.printPlan(plan); err != nil {
		return err
	}
	_, err := fmt.Fprintln(o.file)
	return err
}

func (o *output) printPlans(outcomes []estate.Outcome) error {
	for _, outcome := range outcomes {
		if err := o.printPlanOf(outcome.Deployment, outcome.Plan); err != nil {
			return err
		}
	}
	return o.printSummary(outcomes)
}

func (o *output) printSummary(outcomes []estate.Outcome) error {
	rows := [][]string{{"DEVICE", "OWNER", "STATE"}}
	var deployments []estate.Deployment
	for _, outcome := range outcomes {
		deployments = append(deployments, outcome.Deployment)
		rows = append(rows, []string{outcome.Device.Name, outcome.Manifest.Owner, string(outcome.State()) + detail(outcome)})
	}
	if err := o.printTable(rows); err != nil {
		return err
	}
	var counts []string
	for _, state := range slices.Backward(byGravity) {
		if count := countIn(outcomes, state); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, state))
		}
	}
	_, err := fmt.Fprintf(o.file, "\nSummary: %s, on %s.\n", strings.Join(counts, ", "), counted(countDevices(deployments), "device"))
	return err
}

func detail(o estate.Outcome) string {
	switch {
	case o.Plan.Empty():
		return ""
	case o.Result != nil:
		return fmt.Sprintf(": %d done, %d failed, %d not started", len(o.Result.Done()), len(o.Result.Failed()), len(o.Result.NotStarted()))
	}
	return ": " + strings.TrimSuffix(strings.TrimPrefix(o.Plan.Summary(), "Plan: "), ".")
}

func (o *output) printEstateReport(outcomes []estate.Outcome) error {
	return o.printJSON(struct {
		Version     int              `json:"version"`
		State       estate.State     `json:"state"`
		Deployments []estate.Outcome `json:"deployments"`
	}{reportVersion, overall(outcomes), outcomes})
}
