package operator

import (
	"cmp"
	"context"
	"errors"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/trueup/trueup/estate"
)

// The defaults of [Options].
const (
	DefaultResync      = 5 * time.Minute
	DefaultWorkers     = 100
	DefaultDeviceLease = 30 * time.Second
	DefaultTimeout     = 30 * time.Minute
)

// Options configure the controller. Cluster and Vendors are required.
type Options struct {
	// Cluster is part of each application's owner, and tells this cluster's objects from
	// another's. Changing it leaves the objects to the old owner.
	Cluster string
	// Vendors are those that a device's Secret may name.
	Vendors []estate.Vendor
	// Resync is how often an application is checked for drift and health.
	Resync time.Duration
	// Workers is how many devices are worked on at once.
	Workers int
	// DeviceLease is how long the lease on a device outlives an operator that dies.
	DeviceLease time.Duration
	// Timeout bounds a plan, and an apply apart from its rollouts' waits.
	Timeout time.Duration
	// TrustedNamespaces may use the operator's own identity, such as its Application
	// Default Credentials. Whoever writes a Secret there can have them sent anywhere.
	TrustedNamespaces []string
}

func (o Options) withDefaults() Options {
	o.Resync, o.Workers = cmp.Or(o.Resync, DefaultResync), cmp.Or(o.Workers, DefaultWorkers)
	o.DeviceLease, o.Timeout = cmp.Or(o.DeviceLease, DefaultDeviceLease), cmp.Or(o.Timeout, DefaultTimeout)
	return o
}

func (o Options) check() error {
	switch {
	case o.Cluster == "":
		return errors.New("the cluster's name is required")
	case len(o.Vendors) == 0:
		return errors.New("at least one vendor is required")
	case o.Resync < 0 || o.Workers < 0 || o.Timeout < 0:
		return errors.New("resync, workers and timeout cannot be negative")
	case o.DeviceLease < time.Second:
		return errors.New("the device lease must last at least 1s")
	}
	return nil
}

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

// Setup adds the controller to a manager that has not started, and its metrics to
// controller-runtime's registry. The manager should elect a leader, and allow some
// minutes for a graceful shutdown: runs first bring back what they have taken down.
func Setup(m ctrl.Manager, options Options) error {
	options = options.withDefaults()
	if err := errors.Join(options.check(), AddToScheme(m.GetScheme())); err != nil {
		return err
	}
	c := &applications{
		Options: options, reader: m.GetAPIReader(), writer: m.GetClient(),
		fleet: newFleet(options), turns: newTurns(), metrics: newMetrics(),
		retries: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](time.Second, options.Resync),
	}
	if err := errors.Join(c.metrics.register(c.turns), m.Add(manager.RunnableFunc(c.closeAtShutdown))); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(m).
		Named("application").
		WatchesMetadata(&Application{}, c.changes()).
		WatchesRawSource(source.Func(func(_ context.Context, q queue) error {
			c.turns.wake = q.Add
			return nil
		})).
		WithOptions(controller.Options{MaxConcurrentReconciles: options.Workers}).
		Complete(c)
}

// changes queues an application when its spec changes or its deletion begins, and
// stops the run of the spec before.
func (c *applications) changes() handler.Funcs {
	changed := func(app client.Object, q queue) {
		request := ctrl.Request{NamespacedName: client.ObjectKeyFromObject(app)}
		c.underWay.stopBefore(request, app.GetGeneration())
		c.retries.Forget(request)
		q.Add(request)
	}
	return handler.Funcs{
		CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) { changed(e.Object, q) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { changed(e.Object, q) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) {
			if e.ObjectNew.GetGeneration() != e.ObjectOld.GetGeneration() || e.ObjectNew.GetUID() != e.ObjectOld.GetUID() {
				changed(e.ObjectNew, q)
			}
		},
	}
}
