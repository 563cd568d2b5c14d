package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trueup/trueup/reconcile"
)

// reviewedPlan is the part of a plan's JSON report that --expect holds a run to.
// Reasons and notes are left out: they change nothing on the device.
type reviewedPlan struct {
	Version int              `json:"version"`
	Vendor  string           `json:"vendor"`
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
}

type reviewedField struct {
	Path string `json:"path"`
	Edit string `json:"edit"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

func (c reviewedChange) id() reconcile.ID { return reconcile.ID{Kind: c.Kind, Key: c.Key} }

func readReviewedPlan(path string) (*reviewedPlan, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var plan reviewedPlan
	// PowerShell's > writes UTF-16.
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		err = json.Unmarshal(data, &plan)
	}
	if err == nil && (plan.Version != 1 || plan.Changes == nil) {
		err = errors.New("it lacks version 1 or the list of changes")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not the output of plan --json: %w", path, err)
	}
	return &plan, nil
}

// check returns an error that lists how plan is not the reviewed one.
func (reviewed *reviewedPlan) check(plan *reconcile.Plan) error {
	var current reviewedPlan
	if err := recode(plan, &current); err != nil {
		return err
	}
	var errs []error
	if reviewed.Vendor != current.Vendor || reviewed.Owner != current.Owner {
		errs = append(errs, fmt.Errorf("the reviewed plan is for vendor %q and owner %q", reviewed.Vendor, reviewed.Owner))
	}
	unmatched := map[reconcile.ID]reviewedChange{}
	for _, change := range reviewed.Changes {
		unmatched[change.id()] = change
	}
	for _, change := range current.Changes {
		if seen, ok := unmatched[change.id()]; !ok {
			errs = append(errs, fmt.Errorf("not reviewed: %s %s", change.Action, change.id()))
		} else if !reflect.DeepEqual(seen, change) {
			errs = append(errs, fmt.Errorf("not as reviewed: %s %s", change.Action, change.id()))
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
