package hardware

import (
	"context"
	"fmt"
	"os"
	"path"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const sweepTimeout = 15 * time.Minute

// sandbox is the part of a device that the run may write: names with its prefix.
type sandbox struct {
	vendor
	pace
	client        client
	prefix, owner string
}

func ownerOf(prefix string) string { return "hardware-" + strings.TrimSuffix(prefix, "-") }

func (s *sandbox) configure(options *transport.Options) {
	options.Retry = s.retry
	if file := os.Getenv(variable + "_CA_FILE"); file != "" {
		options.CAFile = file
	}
	options.InsecureSkipVerify = os.Getenv(variable+"_INSECURE") == "1"
}

func (s *sandbox) reconciler(allow reconcile.Permission) reconcile.Reconciler {
	return reconcile.Reconciler{Target: s.client, Owner: s.owner, Allow: allow}
}

func (s *sandbox) admit(id reconcile.ID) error {
	if !strings.HasPrefix(path.Base(id.Key), s.prefix) {
		return fmt.Errorf("refusing to write %s, which is outside %s*", id, s.prefix)
	}
	return nil
}

// apply refuses a plan that reaches outside the sandbox.
func (s *sandbox) apply(ctx context.Context, r reconcile.Reconciler, plan *reconcile.Plan) error {
	for _, change := range plan.Changes() {
		if err := s.admit(change.ID); err != nil {
			return err
		}
	}
	_, err := r.Apply(ctx, plan)
	return err
}

func (s *sandbox) sync(ctx context.Context, r reconcile.Reconciler, desired []reconcile.Object) error {
	plan, err := r.Plan(ctx, desired)
	if err != nil {
		return err
	}
	return s.apply(ctx, r, plan)
}

// converge applies desired with no permission, so in place, and plans again.
func (s *sandbox) converge(ctx context.Context, desired []reconcile.Object) error {
	r := s.reconciler(0)
	if err := s.sync(ctx, r, desired); err != nil {
		return err
	}
	plan, err := r.Plan(ctx, desired)
	if err == nil && !plan.Empty() {
		return fmt.Errorf("the next plan is not empty:\n%s", plan)
	}
	return err
}

func (s *sandbox) contents(ctx context.Context) ([]reconcile.Object, error) {
	r, unclear := s.reconciler(0), map[reconcile.ID]bool{}
	found, err := r.Export(ctx, reconcile.ExportOptions{Name: s.prefix + "*", LeftOut: func(n reconcile.Note) { unclear[n.ID] = true }})
	if delete(unclear, reconcile.ID{}); err != nil || len(unclear) == 0 {
		return found, err
	}
	// A rename that the device gets wrong leaves objects with the marks of other names.
	_, err = r.Export(ctx, reconcile.ExportOptions{Pick: func(id reconcile.ID, object reconcile.Object) bool {
		if unclear[id] {
			found = append(found, object)
		}
		return false
	}})
	return found, err
}

func (s *sandbox) destroy(ctx context.Context) error {
	r := s.reconciler(reconcile.Downtime | reconcile.DataLoss)
	plan, err := r.PlanDestroy(ctx)
	if err != nil {
		return err
	}
	return s.apply(ctx, r, plan)
}

// enter removes what a killed run left, and makes sure that nothing else has the
// prefix: sweep will take all that does.
func (s *sandbox) enter(ctx context.Context) error {
	if err := s.destroy(ctx); err != nil {
		return err
	}
	found, err := s.contents(ctx)
	if err == nil && len(found) > 0 {
		return fmt.Errorf("%s already has the prefix; choose another", found[0].ObjectID())
	}
	return err
}

// sweep empties the sandbox, even if the run was cancelled or the device did not
// keep the marks.
func (s *sandbox) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sweepTimeout)
	defer cancel()
	if err := s.removeAll(ctx); err != nil {
		return fmt.Errorf("cleaning up; look for objects named %s*: %w", s.prefix, err)
	}
	return nil
}

func (s *sandbox) removeAll(ctx context.Context) error {
	if err := s.destroy(ctx); err != nil {
		return err
	}
	unmarked, err := s.contents(ctx)
	if err != nil || len(unmarked) == 0 {
		return err
	}
	for i, object := range unmarked {
		unmarked[i] = reconcile.Absent(object)
	}
	r := s.reconciler(reconcile.Downtime | reconcile.DataLoss | reconcile.TakeOver)
	r.Partial = true
	return s.sync(ctx, r, unmarked)
}
