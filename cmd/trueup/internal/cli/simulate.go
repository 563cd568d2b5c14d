package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/simulator"
)

// simulation is what the flags of simulate ask for.
type simulation struct {
	simulator.Options
	log                            string
	from                           []string
	noRateLimit, instantOperations bool
}

func (a *app) simulateCommand() *cobra.Command {
	var s simulation
	cmd := &cobra.Command{
		Use:   "simulate VENDOR",
		Short: "Serve a simulated device on loopback",
		Long: `Simulate serves a vendor's API on loopback, from memory, until interrupted. It
prints the variables that point trueup at it, as shell lines, and an empty line.`,
		Example: `  trueup simulate netscaler --from ns.conf
  trueup simulate bigip --from bigip_base.conf --from bigip.conf
  trueup simulate gce --listen 127.0.0.1:8080 --latency 20ms --log requests.jsonl`,
		ValidArgs: vendorNames(),
		Args:      oneArgument("a vendor: " + strings.Join(vendorNames(), ", ")),
		RunE: func(_ *cobra.Command, args []string) error {
			v, err := vendorNamed(args[0])
			if err != nil {
				return err
			}
			return a.simulate(v, s)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.Listen, "listen", "", "a loopback `address` and port (default: a free port)")
	flags.DurationVar(&s.Latency, "latency", 0, "delay every request this long")
	flags.Var((*textsFlag)(&s.from), "from", "netscaler, bigip: start with the saved configuration in this `file`; may be repeated")
	flags.Var((*textsFlag)(&s.Unhealthy), "unhealthy", "the backend with this `address` or name fails its health checks; may be repeated")
	flags.StringVar(&s.log, "log", "", "append a line of JSON to this `file` for each request")
	flags.BoolVar(&s.noRateLimit, "no-rate-limit", false, "gridscale: serve any number of requests a minute")
	flags.BoolVar(&s.instantOperations, "instant-operations", false, "gce: finish each operation at once, with no polling")
	return cmd
}

func (a *app) simulate(v vendor, s simulation) error {
	if s.Latency < 0 {
		return errors.New("--latency cannot be negative")
	}
	interrupted, stop := signal.NotifyContext(context.Background(), interruptSignals()...)
	defer stop()
	logFailed := make(chan error, 1)
	s.OnRequest = func(simulator.Request) {} // or the server would keep every request
	if s.log != "" {
		file, err := os.OpenFile(s.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return fmt.Errorf("--log: %w", err)
		}
		defer file.Close()
		s.OnRequest = func(r simulator.Request) {
			if err := json.NewEncoder(file).Encode(r); err != nil && len(logFailed) == 0 {
				logFailed <- err
			}
		}
	}
	server, err := v.simulate(s)
	if err != nil {
		return err
	}
	defer server.Close()
	if err := a.loadSaved(v, server, s.from); err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	if _, err := fmt.Fprintln(a.stdout.file, exportLines(v.variables, server.Env())); err != nil {
		return err
	}
	if isTerminal(a.stdout.file) {
		fmt.Fprintln(a.stderr.file, "# Paste these lines into another shell. Ctrl-C ends the simulator.")
	}
	select {
	case <-interrupted.Done():
		return nil
	case err := <-logFailed:
		return fmt.Errorf("--log: %w", err)
	}
}

// loader is a simulator that takes saved configurations.
type loader interface {
	Load(...simulator.Saved) ([]simulator.Skipped, error)
}

func (a *app) loadSaved(v vendor, server simulated, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	device, ok := server.(loader)
	if !ok {
		return fmt.Errorf("%s has no saved configurations", v.Name)
	}
	var files []simulator.Saved
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		files = append(files, simulator.Saved{Name: path, Reader: file})
	}
	skipped, err := device.Load(files...)
	for _, line := range skipped {
		fmt.Fprintln(a.stderr.file, line)
	}
	return err
}

// exportLines sets all of a vendor's variables, so that none is left over from a real device.
func exportLines(variables, env []string) string {
	plain := regexp.MustCompile(`^[\w@%+=:,./-]*$`)
	var b strings.Builder
	for _, name := range variables {
		var value string
		if i := slices.IndexFunc(env, func(pair string) bool { return strings.HasPrefix(pair, name+"=") }); i >= 0 {
			value = env[i][len(name)+1:]
		}
		if !plain.MatchString(value) {
			value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
		}
		fmt.Fprintf(&b, "export %s=%s\n", name, value)
	}
	return b.String()
}
