package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

const (
	finalizer = "trueup.example.com/release"
	// runTimeout bounds one run. The next carries on where it was cut off.
	runTimeout = 4 * time.Minute
	busyDelay  = 250 * time.Millisecond
)

// applications reconciles Application resources.
type applications struct {
	client  client.Client
	fleet   *fleet
	cluster string
	resync  time.Duration
}

// Reconcile makes one run for one application and reports it in the status.
func (c *applications) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	app := new(Application)
	if err := c.client.Get(ctx, request.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deleted := !app.DeletionTimestamp.IsZero()
	if deleted && !controllerutil.ContainsFinalizer(app, finalizer) {
		return ctrl.Result{}, nil
	}

	plan, err := c.run(ctx, app)
	switch {
	case errors.Is(err, errBusy):
		return ctrl.Result{RequeueAfter: wait.Jitter(busyDelay, 1)}, nil
	case ctx.Err() != nil:
		return ctrl.Result{}, nil // the next leader carries on
	case deleted && err == nil:
		return ctrl.Result{}, client.IgnoreNotFound(c.editFinalizers(ctx, app, controllerutil.RemoveFinalizer))
	}

	before := app.deepCopy()
	app.Status.Owner = c.owner(app)
	app.report(plan, err)
	if !equality.Semantic.DeepEqual(before.Status, app.Status) {
		if err := c.client.Status().Patch(ctx, app, client.MergeFrom(before)); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
	}
	if reasonFor(err) == reasonFailed {
		return ctrl.Result{}, err // retried with back-off
	}
	return ctrl.Result{RequeueAfter: wait.Jitter(c.resync, 0.1)}, nil
}

// owner does not use the UID, so an application restored from a backup still
// owns its objects.
func (c *applications) owner(app *Application) string {
	return reconcile.OwnerName(app.Name, app.Namespace, c.cluster)
}

// run brings the device in line with app. It returns the plan, if it got that far.
func (c *applications) run(ctx context.Context, app *Application) (*reconcile.Plan, error) {
	var secret corev1.Secret
	if err := c.client.Get(ctx, client.ObjectKey{Namespace: app.Namespace, Name: app.Spec.Device}, &secret); err != nil {
		return nil, err
	}
	device, err := c.fleet.acquire(ctx, &secret)
	if err != nil {
		return nil, err
	}
	defer c.fleet.release(device)

	// A shutdown closes Stop and leaves the context alone, so that whatever has
	// been taken down is brought back first.
	r := reconcile.Reconciler{Target: device, Owner: c.owner(app), Stop: ctx.Done()}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), runTimeout)
	defer cancel()
	if err := r.Allow.UnmarshalText([]byte(strings.Join(app.Spec.Allow, ","))); err != nil {
		return nil, err
	}

	plan, err := c.plan(ctx, r, app)
	if err != nil {
		return nil, err
	}
	if len(plan.Blockers()) == 0 && app.DeletionTimestamp.IsZero() {
		// Only now, just before the first write: an application that never reached
		// its device can simply be deleted.
		if err := c.editFinalizers(ctx, app, controllerutil.AddFinalizer); err != nil {
			return plan, err
		}
	}
	result, err := r.Apply(ctx, plan)
	for _, change := range result.Done() {
		ctrl.LoggerFrom(ctx).Info(change.String())
	}
	if err == nil && !device.saved {
		err = device.Save(ctx)
		device.saved = err == nil
	}
	if err == nil && !app.DeletionTimestamp.IsZero() && len(plan.Kept()) > 0 {
		err = fmt.Errorf("waiting for %v: %w", plan.Kept(), errStillUsed)
	}
	return plan, err
}

func (c *applications) plan(ctx context.Context, r reconcile.Reconciler, app *Application) (*reconcile.Plan, error) {
	if !app.DeletionTimestamp.IsZero() {
		return r.PlanDestroy(ctx)
	}
	// This decoder refuses {env: …} and {file: …}, which would hand the operator's
	// own secrets to whoever can write an application.
	decoder := manifest.Decoder{Targets: []reconcile.Target{r.Target}}
	desired := make([]reconcile.Object, len(app.Spec.Objects))
	var errs []error
	for i, raw := range app.Spec.Objects {
		var err error
		if desired[i], err = decoder.DecodeObject(raw.Raw); err != nil {
			errs = append(errs, fmt.Errorf("spec.objects[%d]: %w", i, err))
		}
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	return r.Plan(ctx, desired)
}

func (c *applications) editFinalizers(ctx context.Context, app *Application, edit func(client.Object, string) bool) error {
	before := app.deepCopy()
	if !edit(app, finalizer) {
		return nil
	}
	return c.client.Patch(ctx, app, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}
