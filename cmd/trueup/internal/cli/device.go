package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/estate"
	estatevendors "github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// estateFlags name devices of an estate, in place of the one in the variables.
type estateFlags struct {
	file    string
	devices namesFlag
}

func (f *estateFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "estate", manifest.EstateFile, "the `file` that names devices and stacks")
	cmd.Flags().Var(&f.devices, "device", "use the device with this `name` in the estate")
}

func (f estateFlags) load() (*estate.Estate, error) {
	e, err := estate.Load(f.file, estatevendors.Vendors())
	if errors.Is(err, fs.ErrNotExist) && !errors.Is(err, manifest.ErrInclusion) {
		err = fmt.Errorf("%w; --estate names the file of devices and stacks, and -f a manifest", err)
	}
	return e, err
}

// session is what a run has while it talks to devices.
type session struct {
	flags      connectionFlags
	interrupts *interrupts
	waits      *waitNotices
}

// supervise calls work with a context that signals and --timeout end.
func (a *app) supervise(cmd *cobra.Command, flags connectionFlags, work func(context.Context, session) error) error {
	if err := flags.complete(cmd); err != nil {
		return err
	}
	if flags.verbose {
		flags.logger = slog.New(slog.NewTextHandler(a.stderr.file, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	waits := &waitNotices{out: a.stderr}
	flags.waiting = waits.hear
	ctx, interrupts := watchInterrupts(flags.timeout)
	defer interrupts.close()

	err := work(ctx, session{flags, interrupts, waits})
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

// device is the client of a run on one device.
type device struct {
	estate.Client
	session
}

// withDevice calls work with a client, and then logs out.
func (a *app) withDevice(cmd *cobra.Command, vendorName string, flags connectionFlags, work func(context.Context, device) error) error {
	return a.supervise(cmd, flags, func(ctx context.Context, s session) error {
		client, err := s.flags.connect(vendorName)
		if err != nil {
			return err
		}
		err = work(ctx, device{client, s})
		// The work is done either way, and the device ends an idle login by itself.
		if closeErr := client.Close(); closeErr != nil && err == nil {
			a.stderr.printNotice(fmt.Sprintf("could not log out: %v", closeErr))
		}
		return err
	})
}

// connect takes the settings from the estate under --device, and else from the
// vendor's variables. Only the first can do without the vendor's name.
func (f connectionFlags) connect(vendorName string) (estate.Client, error) {
	if len(f.devices) > 1 {
		return nil, errors.New("this run is for one device, so it takes one --device")
	}
	if len(f.devices) == 1 {
		return f.connectTo(f.devices[0], vendorName)
	}
	if vendorName == "" {
		return nil, errors.New("name the device with --vendor and the vendor's variables, or with --device")
	}
	v, err := vendorNamed(vendorName)
	if err != nil {
		return nil, err
	}
	client, err := v.connect(f)
	if err != nil {
		return nil, errors.Join(inVariableTerms(err, v, f), suggestSimulator(v))
	}
	return client, nil
}

func (f connectionFlags) connectTo(name, vendorName string) (estate.Client, error) {
	e, err := f.load()
	if err != nil {
		return nil, err
	}
	d, err := e.Device(name)
	if err != nil {
		return nil, err
	}
	if vendorName != "" && !strings.EqualFold(vendorName, d.Vendor) {
		return nil, fmt.Errorf("device %s is a %s, but the run is for %s", name, d.Vendor, vendorName)
	}
	return d.Connect(f.adjust)
}

func (f connectionFlags) adjust(c *estate.Connection) {
	c.Transport, c.Save = f.over(c.Transport), f.save.mode
}

// lock takes the device's file lock, which only a run that writes needs.
func (a *app) lock(ctx context.Context, d device, purpose string) (unlock func(), err error) {
	waiting, cancel := context.WithTimeout(ctx, d.flags.lockTimeout)
	defer cancel()
	unlock, err = devicelock.Acquire(waiting, d, devicelock.Options{
		Purpose: purpose,
		Waiting: func(holder string) { a.stderr.printNotice("waiting, since the device is locked by " + holder) },
	})
	return unlock, withLockAdvice(err, d.flags.lockTimeout)
}

func withLockAdvice(err error, waited time.Duration) error {
	if (errors.Is(err, devicelock.ErrLocked) || errors.Is(err, reconcile.ErrLocked)) && waited <= 0 {
		return fmt.Errorf("%w; --lock-timeout waits for it", err)
	}
	return err
}
