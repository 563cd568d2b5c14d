package reconciletest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// scenarioRun is a scenario being checked.
type scenarioRun struct {
	Contract
	Scenario
	runs    []*run
	secrets *secretWatch
}

// run is a step or a closing destroy, with what its undisturbed play showed.
type run struct {
	Step
	number  int
	destroy bool

	end           snapshot
	applyRequests int
}

func newScenarioRun(contract Contract, scenario Scenario) *scenarioRun {
	s := &scenarioRun{Contract: contract, Scenario: scenario, secrets: new(secretWatch)}
	var owners []string
	for _, step := range scenario.Steps {
		step.Owner = cmp.Or(step.Owner, "contract")
		for _, owner := range []string{step.Owner, step.TransferTo} {
			if owner != "" && !slices.Contains(owners, owner) {
				owners = append(owners, owner)
			}
		}
		s.runs = append(s.runs, &run{Step: step, number: len(s.runs) + 1})
	}
	// A later owner may use what an earlier one made, so it leaves first.
	for _, owner := range slices.Backward(owners) {
		step := Step{Owner: owner, Allow: reconcile.Downtime | reconcile.DataLoss}
		s.runs = append(s.runs, &run{Step: step, number: len(s.runs) + 1, destroy: true})
	}
	for _, secret := range contract.Secrets {
		s.secrets.add("a listed secret", secret)
	}
	return s
}

// check plays the scenario once for each concern. The first play is what the
// others are held against.
func (s *scenarioRun) check(ctx context.Context) error {
	if err := s.playPlain(ctx); err != nil {
		return err
	}
	return errors.Join(s.playShuffled(ctx), s.playTampered(ctx), s.playFaults(ctx))
}

func (s *scenarioRun) leaves(key string) bool {
	return slices.ContainsFunc(s.Leaves, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// stage is one device on which a scenarioRun is played.
type stage struct {
	Device
	*scenarioRun
	transport *http.Transport
	first     snapshot
	// logs turns the clients' wire logs on.
	logs bool
	// fault is the one that struck during the current run.
	fault string
}

func (s *scenarioRun) open() (*stage, error) {
	device, err := s.Start()
	if err != nil {
		return nil, fmt.Errorf("starting the device: %w", err)
	}
	st := &stage{Device: device, scenarioRun: s, transport: new(http.Transport)}
	if device.Connect == nil || device.Snapshot == nil {
		err = errors.New("the device needs Connect and Snapshot")
	} else if device.Foreign != nil {
		err = device.Foreign()
	}
	if err != nil {
		st.close()
		return nil, fmt.Errorf("preparing the device: %w", err)
	}
	st.first = device.Snapshot()
	return st, nil
}

func (st *stage) close() {
	st.transport.CloseIdleConnections()
	if st.Close != nil {
		st.Close()
	}
}

func (st *stage) settle() {
	if st.Settle != nil {
		st.Settle()
	}
}

func (st *stage) snapshot() snapshot { return st.Snapshot() }

// play calls each for the runs in turn on a new device, until one fails.
func (s *scenarioRun) play(ctx context.Context, runs []*run, each func(*stage, *run) error) error {
	st, err := s.open()
	if err != nil {
		return &Violation{Scenario: s.Name, Err: err}
	}
	defer st.close()
	for _, r := range runs {
		st.fault = ""
		err := st.prepare(ctx, r)
		if err == nil {
			err = each(st, r)
		}
		// A leak comes first, since the other message might repeat it.
		if err = cmp.Or(s.secrets.leak(), err); err != nil {
			violation, ok := errors.AsType[*Violation](err)
			if !ok {
				violation = &Violation{Err: err}
			}
			violation.Scenario, violation.Step, violation.Fault = s.Name, r.number, st.fault
			return violation
		}
	}
	return nil
}

func (st *stage) prepare(ctx context.Context, r *run) error {
	if r.Before == nil {
		return nil
	}
	return st.with(func(c *client) error { return r.Before(ctx, c.target) })
}

// client is one process's connection. All that it is shown is searched for secrets.
type client struct {
	target  reconcile.Target
	wire    *Wire
	secrets *secretWatch
}

// with calls use with a new client, and then closes that.
func (st *stage) with(use func(*client) error) error {
	wire := &Wire{base: st.transport, writesOnly: st.Faults == EveryWrite, logger: slog.New(slog.DiscardHandler)}
	if st.logs {
		wire.logger = slog.New(slog.NewTextHandler(st.secrets, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	target, err := st.Connect(wire)
	if err != nil {
		return fmt.Errorf("connecting: %w", err)
	}
	if closer, ok := target.(io.Closer); ok {
		defer closer.Close()
	}
	return use(&client{target, wire, st.secrets})
}

func (c *client) reconciler(r *run) reconcile.Reconciler {
	return reconcile.Reconciler{
		Target: c.target, Owner: r.Owner, Partial: r.Partial, Allow: r.Allow, ResetUnlisted: r.ResetUnlisted, Clock: r.Clock,
		Progress: func(event reconcile.Event) { c.secrets.searchError(event.Err) },
	}
}

func (c *client) plan(ctx context.Context, r *run) (plan *reconcile.Plan, err error) {
	switch {
	case r.destroy:
		plan, err = c.reconciler(r).PlanDestroy(ctx)
	case r.TransferTo != "":
		plan, err = c.reconciler(r).PlanTransfer(ctx, r.TransferTo)
	default:
		plan, err = c.reconciler(r).Plan(ctx, r.Desired)
	}
	if c.secrets.searchError(err); err != nil {
		return nil, fmt.Errorf("planning: %w", err)
	}
	c.secrets.searchReport("a plan", plan)
	return plan, nil
}

func (c *client) apply(ctx context.Context, r *run, plan *reconcile.Plan) (*reconcile.Result, error) {
	result, err := c.reconciler(r).Apply(ctx, plan)
	c.secrets.searchReport("a result", result)
	if c.secrets.searchError(err); err != nil {
		return result, fmt.Errorf("applying: %w\nthe plan was:\n%s", err, plan)
	}
	return result, nil
}

func (c *client) sync(ctx context.Context, r *run) (*reconcile.Plan, error) {
	plan, err := c.plan(ctx, r)
	if err == nil {
		_, err = c.apply(ctx, r, plan)
	}
	return plan, err
}

// expectSettled fails unless r has nothing left to do. A resend never runs out,
// so it is left out.
func (c *client) expectSettled(ctx context.Context, r *run, promise Promise) (*reconcile.Plan, error) {
	plan, err := c.plan(ctx, r.withoutResends())
	if err != nil {
		return nil, broken(promise, "after a successful apply: %w", err)
	}
	if !plan.Empty() {
		return nil, broken(promise, "after a successful apply, the plan of %s is not empty:\n%s", r.Owner, plan)
	}
	return plan, nil
}
