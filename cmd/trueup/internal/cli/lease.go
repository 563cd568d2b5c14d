package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
)

// holderName tells those who wait who has the lease, as in deploy@ci-7:9951/shop.
func holderName(owner string) string {
	host, _ := os.Hostname() // the rest is still a name
	return strings.Trim(fmt.Sprintf("%s@%s:%d/%s", userName(), host, os.Getpid(), owner), "@/")
}

func (a *app) unlockCommand() *cobra.Command {
	var s scope
	var connection connectionFlags
	cmd := &cobra.Command{
		Use:   "unlock --vendor VENDOR",
		Short: "Break the lease that another run holds on the device",
		Long: `Unlock removes the device's lease, and says who had it. The lease of a run that has
died ends by itself within half a minute, so this is for one that hangs. If that run
is alive, it stops writing when it next tries to renew the lease.`,
		Example:           "  trueup unlock --vendor bigip\n  trueup unlock --device prod",
		Args:              someArguments(0, 0, "no arguments, only --vendor or --device"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withDevice(cmd, s.vendor, connection, func(ctx context.Context, d device) error {
				holders, err := reconcile.Unlock(ctx, d)
				for _, holder := range holders {
					fmt.Fprintf(a.stdout.file, "Broke the lease of %s.\n", printable.Text(holder.Name))
				}
				if err == nil && len(holders) == 0 {
					fmt.Fprintln(a.stdout.file, "Nobody holds a lease.")
				}
				return err
			})
		},
	}
	s.registerVendor(cmd)
	connection.register(cmd)
	return cmd
}
