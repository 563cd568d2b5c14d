package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func oneArgument(what string) cobra.PositionalArgs { return someArguments(1, 1, "one argument, "+what) }

// someArguments sets no upper limit if most is negative.
func someArguments(fewest, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < fewest || most >= 0 && len(args) > most {
			return fmt.Errorf("%s takes %s", cmd.Name(), what)
		}
		return nil
	}
}

// scopeOnly is for the commands that people expect to take a manifest, as plan does.
func scopeOnly(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes --vendor and --owner, and no manifest or other argument; found %q", cmd.Name(), args[0])
	}
	return nil
}

// checkBuiltInCommands makes cobra's own commands fail on a wrong argument. They
// would print help and succeed, even into a file that a shell is to load.
func checkBuiltInCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			var shells []string
			for _, shell := range cmd.Commands() {
				shells = append(shells, shell.Name())
			}
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return fmt.Errorf("completion takes one argument, a shell: %s", strings.Join(shells, ", "))
			}
		}
	}
}
