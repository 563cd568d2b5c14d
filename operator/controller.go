package operator

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile"
)

// Finalizer keeps an application until its objects are deleted or released.
const Finalizer = Group + "/release"

var (
	errNotItsTurn = errors.New("another application has the device")
	errSuperseded = errors.New("the application has changed")
)

// applications reconciles Application resources.
type applications struct {
	Options
	// reader has no cache. A stale spec would undo a newer one, and a cache of Secrets
	// would need the right to list them all.
	reader client.Reader
	writer client.Client

	fleet    *fleet
	turns    *turns
	underWay underWay
	metrics  *metrics
	// retries is not the queue's, which would forget a failure at each wait for a turn.
	retries workqueue.TypedRateLimiter[ctrl.Request]
	// working is held for reading by each call of Reconcile.
	working sync.RWMutex
}

// Reconcile makes one run for one application, if it is its turn on its device.
func (c *applications) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	c.working.RLock()
	defer c.working.RUnlock()
	var err error
	defer func() {
		if !errors.Is(err, errNotItsTurn) {
			c.turns.leave(request)
		}
	}()

	settled, err := c.reconcile(ctx, request)
	switch {
	case errors.Is(err, errNotItsTurn), ctx.Err() != nil: // it is woken, or the next leader carries on
		return ctrl.Result{}, nil
	case apierrors.IsNotFound(err):
		c.retries.Forget(request)
		c.metrics.forget(request)
		c.fleet.forget(ctx, request)
		return ctrl.Result{}, nil
	case err != nil && !errors.Is(err, errSuperseded):
		return ctrl.Result{}, err
	case err != nil || !settled:
		return ctrl.Result{RequeueAfter: c.retries.When(request)}, nil
	}
	c.retries.Forget(request)
	return ctrl.Result{RequeueAfter: wait.Jitter(c.Resync, 0.1)}, nil
}

// reconcile reports whether there is nothing to do before the next resync. A run that
// fails is no error here: that goes into the status.
func (c *applications) reconcile(ctx context.Context, request ctrl.Request) (settled bool, err error) {
	app := new(Application)
	if err := c.reader.Get(ctx, request.NamespacedName, app); err != nil {
		return false, err
	}
	if app.isDeleted() && !controllerutil.ContainsFinalizer(app, Finalizer) {
		return true, nil
	}
	current, end := c.underWay.begin(ctx, request, app.Generation)
	defer end()

	began := time.Now()
	o := c.attempt(current, request, app)
	if errors.Is(o.err, errNotItsTurn) {
		return false, o.err
	}
	if current.Err() != nil || errors.Is(o.err, errSuperseded) {
		return false, errSuperseded
	}
	c.metrics.countRun(o, time.Since(began))
	if o.err != nil {
		ctrl.LoggerFrom(ctx).Error(o.err, "the run did not succeed", "reason", o.reason())
	} else if app.isDeleted() {
		return true, c.editFinalizers(ctx, app, controllerutil.RemoveFinalizer)
	}
	err = c.editStatus(ctx, app, func() { app.report(o) })
	c.metrics.describe(app, o.health)
	return o.settled(), err
}

// attempt stops gently once ctx ends.
func (c *applications) attempt(ctx context.Context, request ctrl.Request, app *Application) (o outcome) {
	defer panics.Catch(&o.err)
	var secret corev1.Secret
	if o.err = c.reader.Get(ctx, client.ObjectKey{Namespace: app.Namespace, Name: app.Spec.Device}, &secret); o.err != nil {
		return o
	}
	connection, err := c.fleet.connection(ctx, request, &secret)
	if err != nil {
		return outcome{err: err}
	}
	if !c.turns.ask(request, connection.address) {
		return outcome{err: errNotItsTurn}
	}
	o.vendor, o.notes = connection.device.Vendor, connection.notes
	r := run{applications: c, app: app, connection: connection, outcome: &o}
	o.err = r.sync(ctx)
	return o
}

// owner does not use the UID, so an application restored from a backup still
// owns its objects.
func (c *applications) owner(app *Application) string {
	return reconcile.OwnerName(app.Name, app.Namespace, c.Cluster)
}

// editStatus keeps app's spec and generation as they were read, whatever the reply holds.
func (c *applications) editStatus(ctx context.Context, app *Application, edit func()) error {
	before := app.DeepCopy()
	app.Status.Owner = c.owner(app)
	if edit(); equality.Semantic.DeepEqual(before.Status, app.Status) {
		return nil
	}
	patched := app.DeepCopy()
	if err := c.writer.Status().Patch(ctx, patched, client.MergeFrom(before)); err != nil {
		app.Status = before.Status
		return err
	}
	if patched.UID == app.UID && patched.Generation == app.Generation {
		app.ObjectMeta = patched.ObjectMeta
	}
	return nil
}

// editFinalizers fails with errSuperseded if anything has written app since it was read.
func (c *applications) editFinalizers(ctx context.Context, app *Application, edit func(client.Object, string) bool) error {
	edited := app.DeepCopy()
	if !edit(edited, Finalizer) {
		return nil
	}
	err := c.writer.Patch(ctx, edited, client.MergeFromWithOptions(app, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) {
		return errSuperseded
	}
	if err == nil {
		app.ObjectMeta = edited.ObjectMeta
	}
	return err
}

func (c *applications) closeAtShutdown(ctx context.Context) error {
	<-ctx.Done()
	c.working.Lock()
	defer c.working.Unlock()
	c.fleet.close(ctx)
	return nil
}
