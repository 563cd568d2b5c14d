package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// memberSwitch is [reconcile.Reconciler.Drain] or Enable.
type memberSwitch func(r reconcile.Reconciler, ctx context.Context, pool reconcile.ID, member string, wait time.Duration) error

func (a *app) drainCommand() *cobra.Command {
	return a.memberCommand(reconcile.Reconciler.Drain, "drained", &cobra.Command{
		Use:   "drain --vendor VENDOR KIND/NAME MEMBER",
		Short: "Take a member out of service, and let its connections end",
		Long: `Drain stops new connections to one member of a pool, and waits until its open ones
have ended. It does not ask. If some are left after --wait, it exits with 1, and the
member stays drained. The owner's next apply of a version 2 manifest enables it again.`,
		Example: "  trueup drain --vendor bigip pool/shop web1:80 --wait 5m",
	})
}

func (a *app) enableCommand() *cobra.Command {
	return a.memberCommand(reconcile.Reconciler.Enable, "enabled", &cobra.Command{
		Use:   "enable --vendor VENDOR KIND/NAME MEMBER",
		Short: "Bring a drained member back, and wait until it is healthy",
		Long: `Enable lets one member of a pool take connections again, and waits until it is
healthy. It does not ask. If it is not healthy after --wait, it exits with 1, and the
member stays enabled.`,
		Example: "  trueup enable --vendor netscaler servicegroup/shop web1:80",
	})
}

// memberCommand completes cmd, which ends with the member in the given state.
func (a *app) memberCommand(call memberSwitch, state string, cmd *cobra.Command) *cobra.Command {
	var (
		flags planFlags
		s     scope
		wait  time.Duration
	)
	cmd.Args, cmd.ValidArgsFunction = someArguments(2, 2, "two arguments, KIND/NAME and a member such as web1:80"), cobra.NoFileCompletions
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if wait < 0 {
			return errors.New("--wait cannot be negative")
		}
		return a.withDevice(cmd, s.vendor, flags.connection, func(ctx context.Context, d device) error {
			pool, err := manifest.ParseID(d, args[0])
			if err != nil {
				return err
			}
			r := flags.reconciler(d, request{guarded: true})
			err = a.switchMember(ctx, d, cmd.CommandPath(), &r, func() error { return call(r, ctx, pool, args[1], wait) })
			if err == nil {
				_, err = fmt.Fprintf(a.stdout.file, "%s is %s.\n", printable.Text(args[1]), state)
			}
			return err
		})
	}
	s.registerVendor(cmd)
	flags.registerPermissions(cmd)
	flags.registerLease(cmd, false)
	flags.connection.registerSave(cmd)
	cmd.Flags().DurationVar(&wait, "wait", 5*time.Minute, "wait at most this long; 0 only writes")
	return cmd
}

// switchMember holds the file lock for the write, and not for the wait that follows.
func (a *app) switchMember(ctx context.Context, d device, purpose string, r *reconcile.Reconciler, call func() error) error {
	release, err := a.lock(ctx, d, purpose)
	if err != nil {
		return err
	}
	unlock := sync.OnceFunc(release)
	defer unlock()
	log, began := eventLog{out: a.stdout}, false
	r.Progress = func(event reconcile.Event) {
		began = began || event.Step.Action != "" || event.Phase == reconcile.Waiting
		if event.Phase == reconcile.Waiting {
			unlock()
		}
		fmt.Fprint(a.stdout.file, log.line(event))
	}
	switch err := call(); {
	case began && errors.Is(err, context.Canceled):
		return errors.New("stopped waiting; trueup status shows how the member stands")
	case errors.Is(err, reconcile.ErrBlocked):
		return errors.Join(err, errors.New("nothing was written; --allow grants what a blocker names"))
	default:
		return withLockAdvice(err, d.flags.lockTimeout)
	}
}
