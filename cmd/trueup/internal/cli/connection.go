package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/transport"
)

// connectionFlags are those of every command that talks to a device.
type connectionFlags struct {
	caFile                   string
	insecure, allowPlainHTTP bool
	verbose                  bool
	lockTimeout              time.Duration
	save                     saveFlag

	logger *slog.Logger
}

func (f *connectionFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.caFile, "ca-file", "", "trust the certificates in this PEM `file`, in place of the system's")
	flags.BoolVar(&f.insecure, "insecure", false, "do not verify the device's certificate")
	flags.BoolVar(&f.allowPlainHTTP, "allow-plain-http", false, "accept an http:// address that is not loopback")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "log each request and reply to standard error, without secrets")
	flags.DurationVar(&f.lockTimeout, "lock-timeout", 0, "wait this long for another run on the same device")
}

func (f connectionFlags) check() error {
	switch {
	case f.caFile != "" && f.insecure:
		return errors.New("give --ca-file or --insecure, not both")
	case f.lockTimeout < 0:
		return errors.New("--lock-timeout cannot be negative")
	}
	return nil
}

// over lays the flags over what the variables gave.
func (f connectionFlags) over(options transport.Options) transport.Options {
	if f.caFile != "" || f.insecure {
		options.CAFile, options.InsecureSkipVerify = f.caFile, f.insecure
	}
	options.AllowPlainHTTP = options.AllowPlainHTTP || f.allowPlainHTTP
	options.Logger = f.logger
	return options
}

// saveFlag is --save.
type saveFlag struct{ mode transport.Save }

// saveNames is indexed by transport.Save.
func saveNames() []string {
	return []string{transport.SaveAfterWrite: "after-write", transport.SaveAlways: "always", transport.SaveNever: "never"}
}

func (f *saveFlag) String() string { return saveNames()[f.mode] }
func (f *saveFlag) Type() string   { return "when" }

func (f *saveFlag) Set(name string) error {
	i := slices.Index(saveNames(), name)
	if i < 0 {
		return suggest.Unknown("value", name, saveNames())
	}
	f.mode = transport.Save(i)
	return nil
}

// device is a client whose lock this process holds.
type device struct {
	client
	interrupts *interrupts
}

// withDevice calls work with a client, under the device's lock, and then logs out.
func (a *app) withDevice(cmd *cobra.Command, s scope, flags connectionFlags, work func(context.Context, device) error) error {
	v, err := vendorNamed(s.vendor)
	if err = errors.Join(err, flags.check()); err != nil {
		return err
	}
	if flags.verbose {
		flags.logger = slog.New(slog.NewTextHandler(a.stderr.file, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	c, err := v.connect(flags)
	if err != nil {
		return inFlagTerms(inVariableTerms(err, v, flags))
	}
	ctx, interrupts := watchInterrupts()
	defer interrupts.close()

	unlock, err := a.lock(ctx, c, cmd.CommandPath()+" for owner "+s.owner, flags.lockTimeout)
	if err == nil {
		defer unlock()
		err = work(ctx, device{c, interrupts})
	}
	// The work is done either way, and the device ends an idle login by itself.
	if closeErr := c.Close(); closeErr != nil && err == nil {
		a.stderr.printNotice(fmt.Sprintf("could not log out: %v", closeErr))
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return errors.New("interrupted; nothing was written")
	}
	return inFlagTerms(err)
}

func (a *app) lock(ctx context.Context, c client, purpose string, timeout time.Duration) (unlock func(), err error) {
	waiting, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	unlock, err = devicelock.Acquire(waiting, c, devicelock.Options{
		Purpose: purpose,
		Waiting: func(holder string) { a.stderr.printNotice("waiting, since the device is locked by " + holder) },
	})
	if errors.Is(err, devicelock.ErrLocked) && timeout <= 0 {
		err = fmt.Errorf("%w; --lock-timeout waits for it", err)
	}
	return unlock, err
}
