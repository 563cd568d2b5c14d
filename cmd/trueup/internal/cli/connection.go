package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/transport"
)

// rsaVariable is --allow-rsa-key-exchange, for a shell or pipeline that always needs it.
const rsaVariable = "TRUEUP_ALLOW_RSA_KEY_EXCHANGE"

// usualRequestTimeout is the default of [transport.Options.Timeout].
const usualRequestTimeout = 90 * time.Second

// connectionFlags are those of every command that talks to a device.
type connectionFlags struct {
	caFiles                              textsFlag
	insecure, allowPlainHTTP, allowRSA   bool
	verbose                              bool
	timeout, requestTimeout, lockTimeout time.Duration
	save                                 saveFlag

	// caCertificates is the content of caFiles, if there are several.
	caCertificates string
	logger         *slog.Logger
	waiting        func(transport.Wait)
}

func (f *connectionFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(&f.caFiles, "ca-file", "trust the certificates in this PEM `file`, in place of the system's; may be repeated")
	flags.BoolVar(&f.insecure, "insecure", false, "do not verify the device's certificate")
	flags.BoolVar(&f.allowPlainHTTP, "allow-plain-http", false, "accept an http:// address that is not loopback")
	flags.BoolVar(&f.allowRSA, "allow-rsa-key-exchange", false, "offer the TLS ciphers without forward secrecy that a new appliance may need")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "log each request and reply to standard error, without secrets")
	flags.DurationVar(&f.timeout, "timeout", 0, "stop the run after this long (default: no limit)")
	flags.DurationVar(&f.requestTimeout, "request-timeout", 0, "give up one attempt at a request after this long (default 90s)")
	flags.DurationVar(&f.lockTimeout, "lock-timeout", 0, "wait this long for another run on the same device")
}

// complete checks the flags, and adds what they take from files and variables.
func (f *connectionFlags) complete(cmd *cobra.Command) (err error) {
	switch {
	case len(f.caFiles) > 0 && f.insecure:
		return errors.New("give --ca-file or --insecure, not both")
	case f.lockTimeout < 0:
		return errors.New("--lock-timeout cannot be negative")
	case f.timeout < 0 || f.requestTimeout < 0:
		return errors.New("--timeout and --request-timeout cannot be negative")
	}
	if value := os.Getenv(rsaVariable); value != "" && !cmd.Flags().Changed("allow-rsa-key-exchange") {
		if f.allowRSA, err = strconv.ParseBool(value); err != nil {
			return fmt.Errorf("%s must be true or false", rsaVariable)
		}
	}
	if len(f.caFiles) > 1 {
		f.caCertificates, err = joinPEMFiles(f.caFiles)
	}
	return err
}

func joinPEMFiles(paths []string) (joined string, err error) {
	for _, path := range paths {
		if strings.Contains(path, "-----BEGIN") {
			return "", errors.New("invalid --ca-file: want the name of a file, not PEM text")
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return "", fmt.Errorf("invalid --ca-file: %w", err)
		}
		text, err := pemutil.Canonical(string(data))
		if err != nil {
			return "", fmt.Errorf("invalid --ca-file: %q: %w", path, err)
		}
		joined += text + "\n"
	}
	return joined, nil
}

// over lays the flags over what the variables gave.
func (f connectionFlags) over(options transport.Options) transport.Options {
	if len(f.caFiles) > 0 || f.insecure {
		options.CAFile, options.CACertificates, options.InsecureSkipVerify = "", f.caCertificates, f.insecure
	}
	if len(f.caFiles) == 1 {
		options.CAFile = f.caFiles[0]
	}
	options.AllowPlainHTTP = options.AllowPlainHTTP || f.allowPlainHTTP
	options.AllowRSAKeyExchange = options.AllowRSAKeyExchange || f.allowRSA
	// The save and the logout come after --timeout, and must not dwarf it.
	options.Timeout = cmp.Or(f.requestTimeout, min(f.timeout, usualRequestTimeout), options.Timeout)
	options.Logger, options.Waiting = f.logger, f.waiting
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
	waits      *waitNotices
}

// withDevice calls work with a client, under the device's lock, and then logs out.
func (a *app) withDevice(cmd *cobra.Command, s scope, flags connectionFlags, work func(context.Context, device) error) error {
	v, err := vendorNamed(s.vendor)
	if err = errors.Join(err, flags.complete(cmd)); err != nil {
		return err
	}
	if flags.verbose {
		flags.logger = slog.New(slog.NewTextHandler(a.stderr.file, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	waits := &waitNotices{out: a.stderr}
	flags.waiting = waits.hear
	c, err := v.connect(flags)
	if err != nil {
		return inFlagTerms(inVariableTerms(err, v, flags))
	}
	ctx, interrupts := watchInterrupts(flags.timeout)
	defer interrupts.close()

	unlock, err := a.lock(ctx, c, cmd.CommandPath()+" for owner "+s.owner, flags.lockTimeout)
	if err == nil {
		defer unlock()
		err = work(ctx, device{c, interrupts, waits})
	}
	// The work is done either way, and the device ends an idle login by itself.
	if closeErr := c.Close(); closeErr != nil && err == nil {
		a.stderr.printNotice(fmt.Sprintf("could not log out: %v", closeErr))
	}
	cancelled := ctx.Err() != nil && errors.Is(err, context.Canceled)
	switch timedOut := fmt.Sprintf("timed out after --timeout %s", flags.timeout); {
	case cancelled && interrupts.timedOut.Load():
		return errors.Join(reworded(err, context.Canceled.Error(), "still no answer"), errors.New(timedOut+"; nothing was written"))
	case cancelled:
		return errors.New("interrupted; nothing was written")
	case err != nil && !errors.Is(err, errPending) && interrupts.timedOut.Load():
		err = errors.Join(err, errors.New(timedOut))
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
