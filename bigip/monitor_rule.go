package bigip

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// inheritedMonitors is the rule of a node or member that has none of its own.
const inheritedMonitors = "default"

var quorumRule = regexp.MustCompile(`(?s)^\s*min\s+(\d{1,9})\s+of\s(.*)$`)

// parseMonitorRule reads "a and b" or "min 1 of { a b }". No quorum means all.
func parseMonitorRule(rule string) (monitors []string, quorum *int) {
	if match := quorumRule.FindStringSubmatch(rule); match != nil {
		number, _ := strconv.Atoi(match[1]) // the pattern admits only a small number
		quorum, rule = &number, match[2]
	}
	for _, word := range strings.Fields(strings.NewReplacer("{", " ", "}", " ").Replace(rule)) {
		if word != "and" && word != inheritedMonitors && word != none {
			monitors = append(monitors, word)
		}
	}
	return monitors, quorum
}

// formatMonitorRule leaves out the braces, which some versions refuse. A quorum
// that is not declared may exceed the monitors that remain.
func formatMonitorRule(monitors []string, quorum *int, empty string) string {
	switch {
	case len(monitors) == 0:
		return empty
	case valueOr(quorum) > 0:
		return fmt.Sprintf("min %d of %s", min(*quorum, len(monitors)), strings.Join(monitors, " "))
	}
	return strings.Join(monitors, " and ")
}

// putMonitors writes the rule of the object or element whose fields start with prefix.
func (d draft) putMonitors(prefix string, monitors []string, quorum *int, empty string) {
	if d.changed(prefix+"monitors", prefix+"minMonitors") && (len(monitors) > 0 || d.native != nil) {
		d.body["monitor"] = formatMonitorRule(monitors, quorum, empty)
	}
}

// checkQuorum is for Resolve, not Validate, which also judges an object that is
// detached from a monitor for a moment.
func checkQuorum(field string, monitors []string, quorum *int) error {
	if valueOr(quorum) > len(monitors) {
		return reconcile.Invalid(field, "is %d, but there are %d monitors", *quorum, len(monitors))
	}
	return nil
}
