package operator

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/trueup/trueup/estate"
)

// shutdownGrace is within the Deployment's terminationGracePeriodSeconds.
const shutdownGrace = 5 * time.Minute

type command struct {
	Options
	namespace, leaseNamespace string
	metrics, probes           string
	lease                     time.Duration
}

// Main is the whole of an operator's main function. It reads the flags, runs until a
// signal comes, and ends the process on an error.
func Main(vendors []estate.Vendor) {
	c := command{Options: Options{Vendors: vendors}}
	flag.StringVar(&c.Cluster, "cluster", "", "this cluster's `name`, which tells its objects from another's; never change it (required)")
	flag.StringVar(&c.namespace, "namespace", "", "take only the applications of this `namespace`")
	flag.StringVar(&c.leaseNamespace, "lease-namespace", "", "`namespace` of the leader's lease (default: the pod's)")
	flag.DurationVar(&c.lease, "lease", 15*time.Second, "how long a silent leader is waited for")
	flag.DurationVar(&c.DeviceLease, "device-lease", DefaultDeviceLease, "how long the lease on a device outlives a leader that dies")
	flag.DurationVar(&c.Resync, "resync", DefaultResync, "how often each application is checked for drift and health")
	flag.DurationVar(&c.Timeout, "timeout", DefaultTimeout, "how long a plan may take, and an apply apart from its rollouts' waits")
	flag.IntVar(&c.Workers, "workers", DefaultWorkers, "how many devices are worked on at once")
	flag.StringVar(&c.metrics, "metrics", "0", "`address` to serve /metrics on, or 0 for none")
	flag.StringVar(&c.probes, "probes", "0", "`address` to serve /healthz and /readyz on, or 0 for none")
	flag.Func("trust-namespace", "let this `namespace` use the operator's own cloud identity; may be repeated", func(name string) error {
		c.TrustedNamespaces = append(c.TrustedNamespaces, name)
		return nil
	})
	flag.Parse()

	ctrl.SetLogger(logr.FromSlogHandler(slog.NewTextHandler(os.Stderr, nil)))
	if err := c.run(ctrl.SetupSignalHandler()); err != nil {
		// A replica that has lost the leader's lease ends here, and its runs with it.
		fmt.Fprintln(os.Stderr, "operator:", err)
		os.Exit(1)
	}
}

func (c command) checkFlags() error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is no flag", flag.Arg(0))
	case c.Cluster == "":
		return errors.New("-cluster is required")
	case strings.HasPrefix(c.Cluster, "$("):
		return fmt.Errorf("-cluster is %s, a variable that was not set", c.Cluster)
	case c.lease < time.Second || c.Resync <= 0 || c.Timeout <= 0 || c.Workers < 1:
		return errors.New("-lease must be at least 1s, and -resync, -timeout and -workers positive")
	}
	return c.check()
}

func (c command) run(ctx context.Context) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	options := c.managerOptions()
	if err := corev1.AddToScheme(options.Scheme); err != nil {
		return err
	}
	manager, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	err = errors.Join(Setup(manager, c.Options), manager.AddHealthzCheck("ping", healthz.Ping), manager.AddReadyzCheck("ping", healthz.Ping))
	if err != nil {
		return err
	}
	return manager.Start(ctx)
}

func (c command) managerOptions() ctrl.Options {
	options := ctrl.Options{
		Scheme:                 runtime.NewScheme(),
		Metrics:                metricsserver.Options{BindAddress: c.metrics},
		HealthProbeBindAddress: c.probes,

		LeaderElection:          true,
		LeaderElectionID:        Group,
		LeaderElectionNamespace: c.leaseNamespace,
		LeaseDuration:           &c.lease,
		RenewDeadline:           new(c.lease * 2 / 3),
		RetryPeriod:             new(c.lease / 8),
		// The lease is handed over once the last run has ended, and no sooner.
		LeaderElectionReleaseOnCancel: true,
		GracefulShutdownTimeout:       new(shutdownGrace),
	}
	if c.namespace != "" {
		options.LeaderElectionID = c.namespace + "." + Group
		options.Cache.DefaultNamespaces = map[string]cache.Config{c.namespace: {}}
	}
	return options
}
