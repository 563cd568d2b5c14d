package operator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// run is one application's turn on its device.
type run struct {
	*applications
	app        *Application
	connection *connection
	outcome    *outcome
	// manifest is nil for an application that is deleted.
	manifest *manifest.Manifest
}

// sync brings the device in line with the application, and reads its health. The end
// of current closes Stop and cancels no write, so that whatever has been taken down is
// brought back first.
func (r *run) sync(current context.Context) (err error) {
	if !r.app.isDeleted() {
		if r.manifest, err = r.app.decode(current, r.reader, r.connection, r.owner(r.app)); err != nil {
			return err
		}
	}
	reconciler, err := r.reconciler(current)
	if err != nil {
		return err
	}
	for range estate.MostPlans {
		var result *reconcile.Result
		if result, err = r.planAndApply(current, reconciler); result == nil || !estate.Overtaken(result, err) {
			break
		}
	}
	if r.outcome.plan == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(current, r.Timeout)
	defer cancel()
	if err == nil {
		err = r.connection.saveOnce(ctx)
	}
	if !r.app.isDeleted() {
		r.outcome.health = readHealth(ctx, reconciler)
	} else if kept := r.outcome.plan.Kept(); err == nil && len(kept) > 0 {
		err = fmt.Errorf("waiting for %v: %w", kept, errStillUsed)
	}
	return err
}

func (r *run) reconciler(current context.Context) (reconcile.Reconciler, error) {
	reconciler := reconcile.Reconciler{Target: r.connection.client, Owner: r.owner(r.app)}
	if r.manifest != nil {
		reconciler = r.manifest.Reconciler(r.connection.client)
		reconciler.MaxDeletes, reconciler.MaxRemovals = r.app.Spec.MaxDeletes, r.app.Spec.MaxRemovals
	}
	reconciler.Stop, reconciler.Lease = current.Done(), nil
	if r.connection.leases {
		// The wait outlasts the lease of a leader that has just died.
		const margin = 5 * time.Second
		reconciler.Lease = &reconcile.Lease{Holder: "operator@" + r.Cluster, Duration: r.DeviceLease, Wait: r.DeviceLease + margin}
	}
	reconciler.AllPhases, reconciler.Progress = true, func(e reconcile.Event) { r.showWait(current, e.WaitsFor) }
	return reconciler, reconciler.Allow.UnmarshalText([]byte(strings.Join(r.app.Spec.Allow, ",")))
}

// planAndApply gives no result unless it gets as far as the apply.
func (r *run) planAndApply(current context.Context, reconciler reconcile.Reconciler) (*reconcile.Result, error) {
	plan, err := r.plan(current, reconciler)
	if r.outcome.plan = plan; err != nil {
		return nil, err
	}
	if len(plan.Blockers()) == 0 && !r.app.isDeleted() {
		// Only now, just before the first write: an application that never reached
		// its device can simply be deleted.
		if err := r.editFinalizers(current, r.app, controllerutil.AddFinalizer); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(current), r.Timeout+r.timeForWaits(plan))
	defer cancel()
	result, err := reconciler.Apply(ctx, plan)
	for _, change := range result.Done() {
		ctrl.LoggerFrom(ctx).Info(change.String())
		r.metrics.countChange(r.outcome.vendor, change)
	}
	r.outcome.notes = slices.Concat(r.outcome.notes, result.Warnings())
	return result, err
}

func (r *run) plan(current context.Context, reconciler reconcile.Reconciler) (*reconcile.Plan, error) {
	ctx, cancel := context.WithTimeout(current, r.Timeout)
	defer cancel()
	if r.app.isDeleted() {
		return reconciler.PlanDestroy(ctx)
	}
	plan, err := reconciler.Plan(ctx, r.manifest.Objects)
	return plan, r.app.locate(r.manifest.Locate(err))
}

// timeForWaits is at least what the plan's rollouts may wait in all.
func (r *run) timeForWaits(plan *reconcile.Plan) (total time.Duration) {
	if r.manifest == nil {
		return 0
	}
	longest := 5 * time.Minute // what a policy leaves out
	for _, object := range r.manifest.Objects {
		if policy := reconcile.LifecycleOf(object).Rollout; policy != nil {
			longest = max(longest, policy.WaitHealthy, policy.Drain)
		}
	}
	for _, step := range plan.Steps() {
		if step.Action == reconcile.Wait {
			total += longest
		}
	}
	return total
}

// showWait holds the run up while it writes the status, so it soon gives up.
func (r *run) showWait(current context.Context, waitsFor string) {
	if waitsFor == "" {
		return
	}
	const patience = 2 * time.Second
	ctx, cancel := context.WithTimeout(current, patience)
	defer cancel()
	err := r.editStatus(ctx, r.app, func() {
		r.app.setCondition(ConditionReady, metav1.ConditionFalse, ReasonWaiting, "waiting for "+waitsFor)
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		ctrl.LoggerFrom(ctx).Error(err, "reporting a wait")
	}
}
