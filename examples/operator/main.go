// Command operator keeps a fleet of BIG-IP and NetScaler devices as its
// Application resources describe them. Run several replicas: one leads.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

type settings struct {
	cluster, leaseNamespace string
	lease, resync           time.Duration
	workers                 int
}

func main() {
	var s settings
	flag.StringVar(&s.cluster, "cluster", "", "this cluster's `name`, which tells its objects from another's; never change it (required)")
	flag.StringVar(&s.leaseNamespace, "lease-namespace", "", "`namespace` of the leader's lease (default: the pod's)")
	flag.DurationVar(&s.lease, "lease", 15*time.Second, "how long a silent leader is waited for")
	flag.DurationVar(&s.resync, "resync", 5*time.Minute, "how often each application is checked for drift")
	flag.IntVar(&s.workers, "workers", 16, "how many devices are worked on at once")
	flag.Parse()

	ctrl.SetLogger(logr.FromSlogHandler(slog.NewTextHandler(os.Stderr, nil)))
	if err := run(ctrl.SetupSignalHandler(), s); err != nil {
		// A replica that has lost the lease ends here, and its runs with it.
		fmt.Fprintln(os.Stderr, "operator:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings) error {
	if s.cluster == "" {
		return errors.New("-cluster is required")
	}
	if s.lease < time.Second || s.resync <= 0 || s.workers < 1 {
		return errors.New("-lease must be at least 1s, and -resync and -workers positive")
	}
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	scheme, err := newScheme()
	if err != nil {
		return err
	}
	manager, err := ctrl.NewManager(config, ctrl.Options{
		Scheme:  scheme,
		Metrics: metrics.Options{BindAddress: "0"}, // off
		// Secrets are read by name, so that the operator need not list them all.
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},

		LeaderElection:          true,
		LeaderElectionID:        groupVersion.Group,
		LeaderElectionNamespace: s.leaseNamespace,
		LeaseDuration:           &s.lease,
		RenewDeadline:           new(s.lease * 2 / 3),
		RetryPeriod:             new(s.lease / 8),
		// The lease is handed over once the last run has ended, and no sooner.
		LeaderElectionReleaseOnCancel: true,
		GracefulShutdownTimeout:       new(runTimeout + time.Minute),
	})
	if err != nil {
		return err
	}
	devices := newFleet()
	err = ctrl.NewControllerManagedBy(manager).
		For(&Application{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: s.workers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](time.Second, s.resync),
		}).
		Complete(&applications{client: manager.GetClient(), fleet: devices, cluster: s.cluster, resync: s.resync})
	if err != nil {
		return err
	}
	if err := manager.Start(ctx); err != nil {
		return err
	}
	devices.close(ctx)
	return nil
}
