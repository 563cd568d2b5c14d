package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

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
	estateFlags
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
	f.estateFlags.register(cmd)
}

func (f *connectionFlags) registerSave(cmd *cobra.Command) {
	cmd.Flags().Var(&f.save, "save", "when an appliance saves its configuration: "+strings.Join(saveNames(), ", "))
	completeWith(cmd, "save", saveNames()...)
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

func (f saveFlag) always() bool { return f.mode == transport.SaveAlways }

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
