package estate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Runner works on several devices side by side, with one login to each. On one
// device the stacks take turns in the order given, so a later one can use what an
// earlier one makes. A failure leaves all other results whole. The zero value is ready.
//
// Its functions are called from several goroutines, but one call at a time.
type Runner struct {
	// Parallel is how many devices are worked on at once. The default is [DefaultParallel].
	Parallel int
	// StopOnError starts nothing more after a failure or a blocked plan.
	StopOnError bool
	// Stop, once closed, starts nothing more and ends applies as [reconcile.Reconciler.Stop] does.
	Stop <-chan struct{}
	// LockTimeout is how long an apply waits for a device's file lock, and for its lease.
	LockTimeout time.Duration

	// Connection may change how a device is reached.
	Connection func(*Device, *Connection)
	// Reconciler may add permissions, limits and the like to what a manifest asks for.
	Reconciler func(Deployment, *reconcile.Reconciler)
	// Review sees each plan that is about to be applied, and refuses it with an
	// error. The device is locked meanwhile, so it should not wait for a person.
	Review func(Deployment, *reconcile.Plan) error
	// Progress hears the events of each plan and apply.
	Progress func(Deployment, reconcile.Event)
	// Finished hears of each outcome as soon as it is known.
	Finished func(Outcome)
}

// DefaultParallel is the default of [Runner.Parallel].
const DefaultParallel = 8

// MostPlans bounds how often a deployment is planned, if other runs keep getting ahead of it.
const MostPlans = 3

var errNoLock = errors.New("cannot lock the device")

// Plan plans each deployment against its device as that is now. It takes no lock
// and writes nothing. The outcomes are in the order of deployments.
func (r Runner) Plan(ctx context.Context, deployments []Deployment) []Outcome {
	return r.start().deploy(ctx, deployments, false)
}

// Apply plans and applies each deployment in its turn, under its device's lock from
// package devicelock. The outcomes are in the order of deployments.
func (r Runner) Apply(ctx context.Context, deployments []Deployment) []Outcome {
	return r.start().deploy(ctx, deployments, true)
}

func (r *run) deploy(ctx context.Context, deployments []Deployment, write bool) []Outcome {
	outcomes := make([]Outcome, len(deployments))
	var devices []*Device
	outcomesOn := map[*Device][]*Outcome{}
	for i, deployment := range deployments {
		if outcomesOn[deployment.Device] == nil {
			devices = append(devices, deployment.Device)
		}
		outcomes[i].Deployment = deployment
		outcomesOn[deployment.Device] = append(outcomesOn[deployment.Device], &outcomes[i])
	}
	r.eachDevice(ctx, devices, func(device *Device, client Client, err error) {
		if err == nil && write {
			var unlock func()
			if unlock, err = r.lock(ctx, client); err == nil {
				defer unlock()
			}
		}
		for _, outcome := range outcomesOn[device] {
			if outcome.Err = cmp.Or(err, r.halted(ctx)); outcome.Err == nil {
				r.deployOne(ctx, client, outcome, write)
			}
			if !errors.Is(outcome.Err, ErrNotStarted) && (err != nil || concernsDevice(outcome)) {
				err = fmt.Errorf("%w, since %s failed", ErrNotStarted, outcome.Deployment)
			}
			if r.note(outcome.Err); r.Finished != nil {
				r.inTurn(func() { r.Finished(*outcome) })
			}
		}
	})
	return outcomes
}

// concernsDevice reports whether the device's other stacks would only fail the same way.
func concernsDevice(o *Outcome) bool {
	unreachable := errors.Is(o.Err, transport.ErrTemporary) || errors.Is(o.Err, reconcile.ErrStandby) ||
		errors.Is(o.Err, reconcile.ErrUnauthorized) && !errors.Is(o.Err, reconcile.ErrForbidden)
	return o.Plan == nil && unreachable || errors.Is(o.Err, reconcile.ErrLocked)
}

func (r *run) deployOne(ctx context.Context, client Client, o *Outcome, write bool) {
	reconciler := r.reconcilerFor(o.Deployment, client)
	for range MostPlans {
		o.Result = nil
		if o.Plan, o.Err = reconciler.Plan(ctx, o.Manifest.Objects); o.Err != nil {
			o.Err = o.Manifest.Locate(o.Err)
			return
		}
		if len(o.Plan.Blockers()) > 0 {
			o.Err = reconcile.ErrBlocked
		} else if write && r.Review != nil {
			r.inTurn(func() { o.Err = r.Review(o.Deployment, o.Plan) })
		}
		if o.Err != nil || !write {
			return
		}
		if o.Result, o.Err = reconciler.Apply(ctx, o.Plan); !Overtaken(o.Result, o.Err) {
			return
		}
	}
}

// Overtaken reports whether an apply began nothing because the device had changed
// since the plan. A run that nobody watches can then simply plan again.
func Overtaken(result *reconcile.Result, err error) bool {
	return errors.Is(err, reconcile.ErrStale) && len(result.Done())+len(result.Failed()) == 0
}

func (r *run) reconcilerFor(deployment Deployment, client Client) reconcile.Reconciler {
	reconciler := deployment.Manifest.Reconciler(client)
	reconciler.Stop, reconciler.NameDevice = r.Stop, true
	if reconciler.Lease != nil {
		reconciler.Lease.Wait = r.LockTimeout
	}
	if r.Progress != nil {
		reconciler.Progress = func(event reconcile.Event) { r.inTurn(func() { r.Progress(deployment, event) }) }
	}
	if r.Reconciler != nil {
		r.inTurn(func() { r.Reconciler(deployment, &reconciler) })
	}
	return reconciler
}

// lock lets two entries for one address, as for two partitions, take turns.
func (r *run) lock(ctx context.Context, client Client) (unlock func(), err error) {
	entry, _ := r.addresses.LoadOrStore(client.Driver().Name()+" "+client.Address(), new(sync.Mutex))
	ours := entry.(*sync.Mutex)
	ours.Lock()
	waiting, cancel := context.WithTimeout(ctx, r.LockTimeout)
	defer cancel()
	release, err := devicelock.Acquire(waiting, client, devicelock.Options{Purpose: "an apply of an estate"})
	if err != nil {
		ours.Unlock()
		return nil, fmt.Errorf("%w: %w", errNoLock, err)
	}
	return func() { release(); ours.Unlock() }, nil
}
