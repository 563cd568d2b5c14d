package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func (a *app) validateCommand() *cobra.Command {
	var inputs inputFlags
	var place estateFlags
	cmd := &cobra.Command{
		Use:   "validate [-f FILE...]",
		Short: "Check manifests, with no device",
		Long: `Validate reports every fault that can be seen without a device, with its file and
line. Without -f it checks the estate: its file, and each stack for each device.`,
		Example: `  trueup validate -f site/
  trueup validate -f https.yaml --var app=shop
  trueup validate                                # all of trueup.yaml`,
		RunE: func(_ *cobra.Command, args []string) error {
			inputs.all = inputs.all || len(inputs.files)+len(args) == 0
			in, err := a.read(inputs, place, args)
			if err != nil {
				return err
			}
			if m := in.manifest; m != nil {
				_, err = fmt.Fprintf(a.stdout.file, "Valid: %s of owner %s for %s, version %d.\n", counted(len(m.Objects), "object"), m.Owner, m.Vendor, m.Version)
				return err
			}
			_, err = fmt.Fprintf(a.stdout.file, "Valid: %s on %s.\n", counted(len(in.deployments), "deployment"), counted(countDevices(in.deployments), "device"))
			return err
		},
	}
	inputs.register(cmd)
	place.register(cmd)
	return cmd
}
