package resource

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// The appliance stages access lists and policy-based routes, and one action puts all
// of a kind in force. A run sends that last, so that no half of a rule set ever holds.
const (
	commitField = "kernelstate"
	committed   = "APPLIED"
)

func (r *Resource) stage(b *api.Batch) {
	if r.AppliedBy != "" {
		b.Procedure(api.StageUpload, "", func(context.Context) error { r.noteStaged(); return nil })
	}
}

func (r *Resource) noteStaged() {
	if r.AppliedBy != "" {
		r.staged.Store(r.kind, r.AppliedBy)
	}
}

// awaitsApply reports whether a rule is not in force, and this run will not put it in force.
func (r *Resource) awaitsApply(rule api.Row) bool {
	_, due := r.staged.Load(r.kind)
	state := rule.Text(commitField)
	return !due && rule.Text("state") != disabled && (state == "RE-APPLY" || strings.Contains(state, "NOT"))
}

// alignStaged makes a difference of a rule that is not in force.
func (r *Resource) alignStaged(actual, desired reflect.Value) {
	state := r.field(commitField)
	if state.Of(desired).SetZero(); !state.Of(actual).IsZero() {
		state.Of(desired).SetString(committed)
	}
}

// ApplyStaged puts in force what has been written.
func (s *Set) ApplyStaged(ctx context.Context) (err error) {
	for kind, resource := range s.staged.Range {
		s.staged.Delete(kind)
		if failure := s.API.Send(ctx, api.Act(resource.(string), "apply", api.Row{})); failure != nil {
			err = errors.Join(err, fmt.Errorf("the changes to %s are staged and not in force: %w", kind, failure))
		}
	}
	return err
}

// AbandonStaged leaves what has been written out of force, and says so.
func (s *Set) AbandonStaged() (err error) {
	for kind := range s.staged.Range {
		s.staged.Delete(kind)
		err = errors.Join(err, fmt.Errorf("the changes to %s are staged and not in force, since the run did not finish", kind))
	}
	return err
}

// ReviewStaged blocks a plan that would put in force what someone else has staged.
func (s *Set) ReviewStaged(ctx context.Context, changes []reconcile.Change, review *reconcile.Review) error {
	written := map[*Resource][]string{}
	for _, c := range changes {
		writes := len(c.Differences) > 0 || c.Action != reconcile.Adopt && c.Action != reconcile.Release
		if r := s.resourceOf(c.ID.Kind); r != nil && r.AppliedBy != "" && writes {
			written[r] = append(written[r], c.ID.Key, c.Replaces.Key)
		}
	}
	for r, ours := range written {
		rules, err := s.API.Get(ctx, r.kind, "", "")
		if err != nil {
			return err
		}
		for _, rule := range slices.DeleteFunc(rules, func(rule api.Row) bool { return containsFold(ours, rule.Text(r.key)) || !r.awaitsApply(rule) }) {
			review.Blockers = append(review.Blockers, reconcile.Blocker{
				ID: reconcile.ID{Kind: r.kind, Key: rule.Text(r.key)}, Permission: reconcile.TakeOver,
				Reason: "it is staged, and applying this plan's rules would put it in force too",
			})
		}
	}
	return nil
}
