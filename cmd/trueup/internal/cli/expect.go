package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trueup/trueup/reconcile"
)

// reviewedPlan is the part of a plan's JSON report that --expect holds a run to.
// Reasons and notes are left out: they change nothing on the device.
type reviewedPlan struct {
	Version int    `json:"version"`
	Vendor  string `json:"vendor"`
	// Device is zero in a plan of a release that did not name it.
	Device  reconcile.Device `json:"device"`
	Owner   string           `json:"owner"`
	Changes []reviewedChange `json:"changes"`
}

type reviewedChange struct {
	Action string          `json:"action"`
	Kind   string          `json:"kind"`
	Key    string          `json:"key"`
	Fields []reviewedField `json:"fields"`
	Risk   []string        `json:"risk"`
	Resets []string        `json:"resets"`
	Stages []string        `json:"stages"`
}

type reviewedField struct {
	Path string `json:"path"`
	Edit string `json:"edit"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

func (c reviewedChange) id() reconcile.ID { return reconcile.ID{Kind: c.Kind, Key: c.Key} }

// reviewedPlans is the report of one plan, or of an estate's.
type reviewedPlans struct {
	reviewedPlan
	Deployments []struct {
		Device string        `json:"device"`
		Plan   *reviewedPlan `json:"plan"`
	} `json:"deployments"`
}

func readReviewedPlans(path string) (*reviewedPlans, error) {
	data, err := readJSONFile(path)
	if err != nil {
		return nil, err
	}
	var plans reviewedPlans
	if err = json.Unmarshal(data, &plans); err == nil && (plans.Version != reportVersion || plans.Changes == nil && plans.Deployments == nil) {
		err = errors.New("it lacks version 1 or the list of changes")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not the output of plan --json: %w", path, err)
	}
	return &plans, nil
}

// readJSONFile also reads UTF-16, which PowerShell's > writes.
func readJSONFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return data, err
}

// check holds plan to the reviewed one. device is its name in the estate, if it has one.
func (reviewed *reviewedPlans) check(device string, plan *reconcile.Plan) error {
	if reviewed.Deployments == nil {
		return reviewed.reviewedPlan.check(plan)
	}
	var current reviewedPlan
	if err := recode(plan, &current); err != nil {
		return err
	}
	for _, d := range reviewed.Deployments {
		if d.Device == device && d.Plan != nil && d.Plan.Owner == current.Owner {
			return d.Plan.check(plan)
		}
	}
	return errors.New("the estate's report in --expect has no plan for this device and owner; nothing was written")
}

// check returns an error that lists how plan is not the reviewed one.
func (reviewed *reviewedPlan) check(plan *reconcile.Plan) error {
	var current reviewedPlan
	if err := recode(plan, &current); err != nil {
		return err
	}
	var errs []error
	if reviewed.Vendor != current.Vendor {
		errs = append(errs, fmt.Errorf("vendor: the reviewed plan is for %q, and this one for %q", reviewed.Vendor, current.Vendor))
	}
	if reviewed.Owner != current.Owner {
		errs = append(errs, fmt.Errorf("owner: the reviewed plan is for %q, and this one for %q", reviewed.Owner, current.Owner))
	}
	if reviewed.Device.ID != "" && reviewed.Device.ID != current.Device.ID {
		errs = append(errs, fmt.Errorf("device: the reviewed plan is for %s, and this one for %s",
			reviewed.Device, cmp.Or(current.Device.String(), "a device that does not say which it is")))
	}
	unmatched := map[reconcile.ID]reviewedChange{}
	for _, change := range reviewed.Changes {
		unmatched[change.id()] = change
	}
	for _, change := range current.Changes {
		if reviewed.Device.ID == "" { // nor did that release have stages
			change.Stages = unmatched[change.id()].Stages
		}
		if seen, ok := unmatched[change.id()]; !ok {
			errs = append(errs, fmt.Errorf("not reviewed: %s %s", change.Action, change.id()))
		} else if mismatches := seen.mismatches(change); len(mismatches) > 0 {
			errs = append(errs, fmt.Errorf("not as reviewed: %s %s: %s", change.Action, change.id(), strings.Join(mismatches, "; ")))
		}
		delete(unmatched, change.id())
	}
	for _, change := range reviewed.Changes {
		if _, ok := unmatched[change.id()]; ok {
			errs = append(errs, fmt.Errorf("reviewed, but no longer planned: %s %s", change.Action, change.id()))
		}
	}
	if len(errs) > 0 {
		errs = append(errs, errors.New("the plan is not the one in --expect; nothing was written"))
	}
	return errors.Join(errs...)
}

// mismatches names each field or aspect in which now is not the reviewed change.
func (c reviewedChange) mismatches(now reviewedChange) (found []string) {
	differ := func(what, reviewed, current string) {
		if reviewed != current {
			found = append(found, fmt.Sprintf("%s: reviewed %s, now %s", what, cmp.Or(reviewed, "nothing"), cmp.Or(current, "nothing")))
		}
	}
	differ("action", c.Action, now.Action)
	differ("risk", strings.Join(c.Risk, ","), strings.Join(now.Risk, ","))
	differ("resets", strings.Join(c.Resets, ","), strings.Join(now.Resets, ","))
	differ("stages", strings.Join(c.Stages, ", "), strings.Join(now.Stages, ", "))
	reviewed, current := editsByPath(c.Fields), editsByPath(now.Fields)
	paths := slices.Concat(slices.Collect(maps.Keys(reviewed)), slices.Collect(maps.Keys(current)))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		differ(path, strings.Join(reviewed[path], " and "), strings.Join(current[path], " and "))
	}
	return found
}

func editsByPath(fields []reviewedField) map[string][]string {
	edits := map[string][]string{}
	for _, f := range fields {
		text := f.Old + f.New
		if f.Edit == string(reconcile.Changed) || f.Old != "" && f.New != "" {
			text = f.Old + " -> " + f.New
		}
		edits[f.Path] = append(edits[f.Path], f.Edit+" "+text)
	}
	return edits
}
