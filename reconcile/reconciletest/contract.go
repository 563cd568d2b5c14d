package reconciletest

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/trueup/trueup/reconcile"
)

// Contract says what to check. Start is required, and a scenario or a reversal.
type Contract struct {
	// Start gives a device in its first state. One is open at a time.
	Start     func() (Device, error)
	Scenarios []Scenario
	Reversals []Reversal
	// Faults says which requests are cut and lose their replies. The environment
	// variable TRUEUP_EVERY_REQUEST=1 raises it to [EveryRequest].
	Faults Faults
	// Secrets must be in no output: the client's credentials, for one. The values
	// of secret fields are found without being listed.
	Secrets []string
	// Follows names, as "kind.field", the fields that the device changes by itself
	// when another one is updated. Promise 4 lets them move.
	Follows []string
}

// Faults is how much of promise 2 is checked.
type Faults int

const (
	// EveryRequest cuts the run at each request, and loses each reply.
	EveryRequest Faults = iota
	// EveryWrite spares HTTP GET and HEAD requests, and all of planning.
	EveryWrite
	// NoFaults only checks that a destroy leaves no orphan.
	NoFaults
)

// Device is one running device. Connect and Snapshot are required.
type Device struct {
	// Connect makes a new client that sends all its requests through wire. A
	// client that is an [io.Closer] is closed after use.
	Connect func(wire *Wire) (reconcile.Target, error)
	// Snapshot returns the configuration, one entry per object. The same
	// configuration must give the same snapshot on any device from Start, so leave
	// out times and assigned ids; a duplicate must show.
	Snapshot func() map[string]string

	// Writes counts the attempts to change the configuration so far. Without it,
	// a write is noticed only if it changes the snapshot.
	Writes func() int
	// Shuffle makes later replies list things in an order drawn from seed.
	Shuffle func(seed uint64)
	// Settle plays the time between a broken run and its rerun: it may finish
	// pending work and end the logins that were left open.
	Settle func()
	// Foreign makes objects by hand before a scenario starts. These, and whatever
	// else the first snapshot holds, must never change.
	Foreign func() error
	// Tamper is called for each object that a run has made. It may set by hand a
	// field that the kind does not model, and return text that the snapshot holds
	// for as long as that field survives. It returns "" to leave the object alone.
	Tamper func(id reconcile.ID) (trace string, err error)
	// Close stops the device.
	Close func()
}

// Scenario is a sequence of runs on one device. The checker ends it with a
// destroy by each owner, with [reconcile.Downtime] and [reconcile.DataLoss].
type Scenario struct {
	Name  string
	Steps []Step
	// Leaves holds prefixes of the snapshot keys that rightly outlive the destroy,
	// such as those of adopted objects, or that the steps rightly change although
	// they were there from the start. Anything else that remains is an orphan.
	Leaves []string
}

// Step is one run, which must succeed.
type Step struct {
	Desired []reconcile.Object
	// Owner is "contract" if empty. Partial, Allow, ResetUnlisted and Clock are the
	// [reconcile.Reconciler]'s.
	Owner         string
	Partial       bool
	Allow         reconcile.Permission
	ResetUnlisted bool
	Clock         reconcile.Clock
	// TransferTo makes the step a transfer of all that the owner has, with no Desired.
	TransferTo string
	// Replaces lists exactly the objects that the run should replace.
	Replaces []reconcile.ID
	// Before prepares the run through a client of its own, free of faults. With
	// [reconcile.NewCollection] it can cause drift, or make an object to adopt.
	Before func(context.Context, reconcile.Target) error
}

// TestTarget plays every scenario and returns what is wrong as joined [Violation]
// errors, or nil.
func TestTarget(ctx context.Context, contract Contract) error {
	if err := contract.validate(); err != nil {
		return fmt.Errorf("reconciletest: %w", err)
	}
	if os.Getenv("TRUEUP_EVERY_REQUEST") == "1" {
		contract.Faults = EveryRequest
	}
	errs := []error{contract.checkKinds()}
	for _, scenario := range contract.Scenarios {
		errs = append(errs, newScenarioRun(contract, scenario).check(ctx))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for _, reversal := range contract.Reversals {
		errs = append(errs, contract.checkReversal(ctx, reversal))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return errors.Join(errs...)
}

func (c Contract) validate() error {
	if c.Start == nil || len(c.Scenarios)+len(c.Reversals) == 0 {
		return errors.New("the contract needs Start and a scenario")
	}
	for _, scenario := range c.Scenarios {
		if scenario.Name == "" || len(scenario.Steps) == 0 {
			return fmt.Errorf("scenario %q needs a name and a step", scenario.Name)
		}
	}
	return nil
}
