package hardware

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/transport"
)

const variable = "TRUEUP_HARDWARE"

func TestHardware(t *testing.T) {
	if os.Getenv(variable) == "" {
		t.Skipf("%s=VENDOR:PREFIX runs this against a device", variable)
	}
	// The test binary's own timeout would end the process before the clean-up.
	if _, limited := t.Deadline(); limited {
		t.Fatal("run this test with -timeout 0")
	}
	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx, os.Stdout, pace{settle: 5 * time.Second}); err != nil {
		t.Fatal(err)
	}
}

// vendor is what the run does on one vendor's device. Each name that it writes
// starts with prefix.
type vendor struct {
	// connect makes a client from the environment, which never saves.
	connect  func(adjust func(*transport.Options)) (client, error)
	probes   func(prefix string) []probe
	scenario func(prefix string) []reconciletest.Step
}

type client interface {
	reconcile.Target
	io.Closer
	Address() string
}

func vendors() map[string]vendor {
	return map[string]vendor{
		"netscaler": {connectNetScaler, netScalerProbes, netScalerScenario},
		"bigip":     {connectBIGIP, bigIPProbes, bigIPScenario},
		"gce":       {connectGCE, gceProbes, gceScenario},
		"gridscale": {connectGridscale, gridscaleProbes, gridscaleScenario},
	}
}

// pace is how long the run waits.
type pace struct {
	retry transport.Retry
	// settle lets the device finish the last write of a run that was cut or cancelled.
	settle time.Duration
}

var prefixPattern = regexp.MustCompile(`^[a-z][a-z0-9]{3,11}$`)

// run checks the device that the environment names, and reports to out.
func run(ctx context.Context, out io.Writer, p pace) (err error) {
	name, prefix, _ := strings.Cut(os.Getenv(variable), ":")
	v, known := vendors()[name]
	if !known || !prefixPattern.MatchString(prefix) {
		return fmt.Errorf("%s must be VENDOR:PREFIX, with a vendor from %v, and a prefix of 4 to 12 lower-case letters and digits that starts with a letter",
			variable, slices.Sorted(maps.Keys(vendors())))
	}
	s := &sandbox{vendor: v, pace: p, prefix: prefix + "-", owner: "hardware-" + prefix}
	if s.client, err = v.connect(s.configure); err != nil {
		return err
	}
	defer s.client.Close()
	if err := s.enter(ctx); err != nil {
		return err
	}
	fmt.Fprintf(out, "%s at %s, names %s*, owner %s\n", name, s.client.Address(), s.prefix, s.owner)

	failed := 0
	for _, check := range append(v.probes(s.prefix), contractProbe()) {
		outcome := check.try(ctx, s)
		if ctx.Err() != nil {
			time.Sleep(p.settle)
		}
		if err := errors.Join(ctx.Err(), s.sweep(ctx)); err != nil {
			return errors.Join(err, outcome)
		}
		if check.report(out, outcome); outcome != nil && !check.tolerated {
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("assumptions that the client needs and that did not hold: %d", failed)
	}
	return nil
}
