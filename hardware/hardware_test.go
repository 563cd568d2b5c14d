package hardware

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strconv"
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
	if err := run(ctx, os.Stdout, pace{settle: 5 * time.Second, ask: func(request string) { fmt.Fprintln(os.Stderr, ">>>", request) }}); err != nil {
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
	// sample is a cheap object that can hold a text.
	sample func(name, text string) reconcile.Object
	// clock asks the device for the time, by other means than a reply's Date.
	clock func(context.Context, *sandbox) (time.Time, error)
	// A cloud has no pair, and no path that tells the version of its firmware.
	pair    *pairing
	version string
}

type client interface {
	reconcile.Target
	io.Closer
	Do(ctx context.Context, method, path string, body, reply any) error
}

func vendors() map[string]vendor {
	return map[string]vendor{
		"netscaler": {connectNetScaler, netScalerProbes, netScalerScenario, netScalerSample, netScalerClock, netScalerPairing(), "nsversion"},
		"bigip":     {connectBIGIP, bigIPProbes, bigIPScenario, bigIPSample, bigIPClock, bigIPPairing(), "sys/version"},
		"gce":       {connectGCE, gceProbes, gceScenario, gceSample, gceClock, nil, ""},
		"gridscale": {connectGridscale, gridscaleProbes, gridscaleScenario, gridscaleSample, gridscaleClock, nil, ""},
	}
}

// pace is how long the run waits.
type pace struct {
	retry transport.Retry
	// settle lets the device finish the last write of a run that was cut or cancelled.
	settle time.Duration
	// ask has the person who runs this do something.
	ask func(request string)
}

var prefixPattern = regexp.MustCompile(`^[a-z][a-z0-9]{3,11}$`)

// run checks the device that the environment names, and reports to out.
func run(ctx context.Context, out io.Writer, p pace) (err error) {
	defer func() {
		if err != nil {
			err = anonymousError{err}
		}
	}()
	name, prefix, _ := strings.Cut(os.Getenv(variable), ":")
	v, known := vendors()[name]
	if !known || !prefixPattern.MatchString(prefix) {
		return fmt.Errorf("%s must be VENDOR:PREFIX, with a vendor from %v, and a prefix of 4 to 12 lower-case letters and digits that starts with a letter",
			variable, slices.Sorted(maps.Keys(vendors())))
	}
	sections, err := sectionsFor(name, prefix+"-")
	if err != nil {
		return err
	}
	s := &sandbox{vendor: v, pace: p, prefix: prefix + "-", owner: ownerOf(prefix + "-")}
	if s.client, err = v.connect(s.configure); err != nil {
		return err
	}
	defer s.client.Close()
	if err := s.enter(ctx); err != nil {
		return err
	}
	fmt.Fprintf(out, "trueup's assumptions on %s\n", strings.TrimSpace(name+" "+s.firmware(ctx)))

	r := report{out, map[string]int{}}
	for _, section := range sections {
		fmt.Fprintf(out, "\n%s\n", section.title)
		for _, check := range section.probes {
			outcome := check.try(ctx, s)
			if ctx.Err() != nil {
				time.Sleep(p.settle)
			}
			if err := errors.Join(ctx.Err(), s.sweep(ctx)); err != nil {
				return errors.Join(err, outcome)
			}
			r.add(check, outcome)
		}
	}
	return r.end()
}

type section struct {
	title  string
	probes []probe
}

const onlyVariable, otherAssumptions = variable + "_ONLY", "Lesser assumptions"

func number(index int) string { return strconv.Itoa(index + 1) }

// sectionsFor gives the listed assumptions that concern a vendor, and then the rest.
func sectionsFor(vendor, prefix string) (sections []section, err error) {
	only := listIn(onlyVariable)
	for i, a := range assumptions() {
		if probes := a.checks[vendor]; probes != nil && (len(only) == 0 || slices.Contains(only, number(i))) {
			sections = append(sections, section{number(i) + ". " + a.text, probes(prefix)})
		}
	}
	if len(only) == 0 {
		return append(sections, section{otherAssumptions, append(vendors()[vendor].probes(prefix), contractProbe())}), nil
	}
	if len(sections) != len(only) {
		return nil, fmt.Errorf("%s takes the numbers of assumptions about %s, such as 3,8", onlyVariable, vendor)
	}
	return sections, nil
}

// firmware is empty if the device does not tell its version.
func (s *sandbox) firmware(ctx context.Context) string {
	var reply json.RawMessage
	if s.version == "" || s.client.Do(ctx, http.MethodGet, s.version, nil, &reply) != nil {
		return ""
	}
	match := regexp.MustCompile(`"Version":\s*\{\s*"description":\s*"([\d.]+)|(NS[\d.]+(?:: Build [\d.]*\d)?)`).FindSubmatch(reply)
	if match == nil {
		return ""
	}
	return string(match[1]) + string(match[2])
}
