// Package soak plays seeded random histories on a vendor's simulator: two owners
// take turns with new desired states, hands edit the device in between, and most
// runs meet a fault: a lost reply, a dropped connection, a 5xx, a rate limit, an
// expired login, lagging reads or cancellation. After each, one undisturbed rerun
// must converge, and nothing foreign may have changed. A plan that is blocked must
// be so for a reason of ownership, and from the start. Every 25 steps both owners
// destroy, no orphan may remain, and a new device is started.
//
//	func TestSoak(t *testing.T) {
//		soak.Run(t, soak.Vendor{Desired: randomStack, Start: func() (soak.Device, error) {
//			sim := netscalertest.NewServer()
//			return soak.Device{
//				Server: sim.Server,
//				Connect: func(client *http.Client) (reconcile.Target, error) {
//					config := sim.Config()
//					config.Transport.HTTPClient = client
//					return netscaler.NewClient(config)
//				},
//				Snapshot: sim.Snapshot, SetLag: sim.SetLag, ExpireLogins: sim.ExpireLogins,
//				Foreign: func(r *rand.Rand) { sim.Do("POST", "server", randomServer(r)) },
//				Drift:   func(r *rand.Rand) { sim.Do("DELETE", "lbvserver/"+soak.Pick(r, "blue-web", "green-web"), "") },
//			}, nil
//		}})
//	}
//
// TRUEUP_SOAK_STEPS (default 100, or 10 under -short) and TRUEUP_SOAK_SEED (default
// 1) set the size and the first device's seed. A failure prints its history, and the values that
// play that device alone. Requests that run side by side may then meet a fault in
// another order.
package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// The two owners.
const (
	Blue  = "blue"
	Green = "green"
)

const (
	defaultSteps   = 100
	shortSteps     = 10
	stepsPerDevice = 25
)

// Vendor is what a soak needs to know. Start and Desired are required.
type Vendor struct {
	// Start gives a new device.
	Start func() (Device, error)
	// Desired draws a valid list that is not empty and holds all that it refers to.
	// Draw from a few names and values, so that one list updates and replaces the
	// objects of the last. Most names and addresses should be the owner's alone,
	// and a few the same for both.
	Desired func(r *rand.Rand, owner string) []reconcile.Object
	// Refusals are the vendor's own transient errors and rate limits, as Status,
	// Header, Body and After. Plain 500, 502, 503 and 429 replies are always played.
	Refusals []simulator.Fault
	// Excuses accepts a blocker that is not about ownership or an impossible change.
	Excuses func(reconcile.Blocker) bool
	// Leaves holds prefixes of the snapshot keys that rightly outlive a destroy.
	Leaves []string
	// Adjust may set more of each run's Reconciler, such as ResetUnlisted, Lease or Clock.
	Adjust func(*reconcile.Reconciler)

	contribution func(r *rand.Rand, owner string) []reconcile.Object
}

// Device is one simulator. Server, Connect and Snapshot are required.
type Device struct {
	// Server takes the faults, and is closed after use.
	Server *simulator.Server
	// Connect makes a client that sends its requests through client. One that is an
	// io.Closer is closed after use.
	Connect  func(client *http.Client) (reconcile.Target, error)
	Snapshot func() map[string]string

	// Foreign makes an object by hand, under a name that no owner uses; it may
	// refer to theirs, and may fail. No run may change what it adds to the snapshot.
	Foreign func(r *rand.Rand)
	// Drift changes or deletes by hand something that an owner may have, and may
	// fail. It keeps the marks of what it does not delete.
	Drift func(r *rand.Rand)

	SetLag       func(requests int)
	ExpireLogins func()
	// Settle lets pending work end before a rerun.
	Settle func()
}

// Pick draws one of the choices.
func Pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Some draws each of the choices with a chance of one half, in random order.
func Some[T any](r *rand.Rand, choices ...T) (drawn []T) {
	for _, i := range r.Perm(len(choices)) {
		if r.IntN(2) == 0 {
			drawn = append(drawn, choices[i])
		}
	}
	return drawn
}

// Run plays the soak and logs what it covered. It fails the test at the first
// broken promise, or if most plans were blocked.
func Run(t testing.TB, vendor Vendor) {
	t.Helper()
	usualSteps := defaultSteps
	if testing.Short() {
		usualSteps = shortSteps
	}
	steps, stepsErr := setting("TRUEUP_SOAK_STEPS", usualSteps)
	seed, seedErr := setting("TRUEUP_SOAK_SEED", 1)
	if err := errors.Join(stepsErr, seedErr); err != nil {
		t.Fatal(err)
	}
	covered, err := play(t.Context(), vendor, seed, steps)
	t.Log(covered)
	if failure, ok := errors.AsType[*failure](err); ok {
		t.Fatalf("%v\n\nto reproduce: TRUEUP_SOAK_SEED=%d TRUEUP_SOAK_STEPS=%d go test -run '^%s$'", err, failure.seed, failure.steps, t.Name())
	} else if err != nil {
		t.Fatal(err)
	}
}

func setting(name string, fallback int) (int, error) {
	text := os.Getenv(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 {
		return 0, fmt.Errorf("%s is %q; want a positive number", name, text)
	}
	return value, nil
}

// failure is a broken promise with the way to it.
type failure struct {
	seed, steps int
	history     []string
	err         error
}

func (f *failure) Error() string {
	return fmt.Sprintf("%v\n\nhistory of seed %d:\n%s", f.err, f.seed, strings.Join(f.history, "\n"))
}

func play(ctx context.Context, vendor Vendor, seed, steps int) (*tally, error) {
	covered := &tally{faults: map[string]int{}, changes: map[reconcile.Action]int{}}
	for ; covered.steps < steps; seed++ {
		length := min(stepsPerDevice, steps-covered.steps)
		e := &episode{Vendor: vendor, tally: covered, rng: rand.New(rand.NewPCG(uint64(seed), 0))}
		if err := e.play(ctx, length); err != nil {
			return covered, &failure{seed, length, e.history, err}
		}
	}
	if steps >= defaultSteps && covered.blocked > steps/2 {
		return covered, errors.New("most plans were blocked, so little was tested: let the owners clash less")
	}
	return covered, nil
}
