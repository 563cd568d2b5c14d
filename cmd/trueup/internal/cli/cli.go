// Package cli is the trueup command. It holds flags, files and the terminal;
// all that concerns devices is the library's.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitPending = 2
)

// errPending ends a plan that has changes, under --detailed-exitcode, and a status
// that has found what it looks for.
var errPending = errors.New("changes are pending")

// app is one run of the command.
type app struct {
	stdin          *os.File
	stdout, stderr *output
}

// Main runs the command on the process's arguments, variables and streams, and
// returns its exit status.
func Main() int {
	a := &app{stdin: os.Stdin, stdout: outputTo(os.Stdout, isTerminal(os.Stdout)), stderr: outputTo(os.Stderr, isTerminal(os.Stderr))}
	return a.exitStatusOf(a.rootCommand().Execute)
}

// exitStatusOf calls run. Go ends a program that panics with status 2, which here
// means that changes are pending, so no crash may end that way.
func (a *app) exitStatusOf(run func() error) (status int) {
	debug.SetTraceback("crash") // what recover cannot catch then ends by SIGABRT
	defer func() {
		if cause := recover(); cause != nil {
			a.stderr.printError(fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()))
			status = exitFailure
		}
	}()
	switch err := run(); {
	case err == nil:
		return exitSuccess
	case errors.Is(err, errPending):
		return exitPending
	case errors.Is(err, syscall.EPIPE) && errors.As(err, new(*fs.PathError)): // as in trueup plan | head
		return exitFailure
	default:
		a.stderr.printError(err)
		return exitFailure
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "trueup",
		Short: "Make a load balancer or cloud hold what a manifest lists",
		Long: `trueup reads a device, shows the smallest safe change that makes it hold what a
manifest lists, and makes that change. There is no state file: after an
interruption, run it again.

` + variablesHelp() + `
Exit status: 0 success; 1 error or blockers; 2 changes pending (plan --detailed-exitcode),
or something found (status --unhealthy, --expires-within).`,
		Example: `  trueup export --vendor netscaler --owner shop --minimal > shop.yaml   # start from what is there
  trueup explain netscaler.lbvserver                                    # the fields to edit
  trueup plan -f shop.yaml
  trueup apply -f shop.yaml
  trueup simulate netscaler                                             # an empty device to practise on`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.Flags().Bool("version", false, "print the version") // declared here, or it would take -v
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		a.planCommand(), a.applyCommand(), a.validateCommand(), a.destroyCommand(), a.undoCommand(),
		a.statusCommand(), a.setCommand(), a.drainCommand(), a.enableCommand(), a.transferCommand(), a.unlockCommand(),
		a.exportCommand(), a.explainCommand(), a.simulateCommand(),
	)
	for _, cmd := range root.Commands() {
		own := cmd.PreRunE
		cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
			if err := a.checkRepeats(cmd, os.Args[1:]); err != nil || own == nil {
				return err
			}
			return own(cmd, args)
		}
	}
	checkBuiltInCommands(root)
	return root
}

func version() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return cmp.Or(module, "(devel)")
}

// completeWith offers fixed choices for a flag of cmd.
func completeWith(cmd *cobra.Command, flag string, choices ...string) {
	// It fails only for a flag that is not declared, which the script tests would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}
