package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lease"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// Target is a device to reconcile. Each vendor's Client is one.
type Target interface {
	// Driver returns the same value every time, since it holds the lock that
	// keeps runs from overlapping.
	Driver() *Driver
}

// DriverSpec is what a vendor supplies for a device. Only Name and Kinds are
// required.
type DriverSpec struct {
	// Name is the vendor's, as in manifests.
	Name string
	// Kinds are best listed with those that are referred to first: plans keep
	// this order where references leave a choice.
	Kinds []Kind
	// Ledger is required if any kind has [MarkInLedger].
	Ledger *Ledger
	// Leases is required for [Reconciler.Lease].
	Leases *Leases
	// Identify tells which device this is.
	Identify func(context.Context) (Device, error)

	// Writers bounds the writes in flight, and Readers the reads. The defaults
	// are 1 and 4.
	Writers, Readers int
	// RetryDelay is the first pause before the engine looks again at something
	// that it has just written. It doubles five times. The default is 250 ms.
	RetryDelay time.Duration
	// FoldKeys makes keys match in any letter case. Tag references fold as well.
	FoldKeys bool

	// External reports whether a reference that matches no object points outside
	// the kinds' view, such as to another project, and so is no fault.
	External func(Reference) bool
	// Review adds notes and blockers to a plan. It only reads. A blocker is dropped
	// if it names a permission that has been given.
	Review func(context.Context, ReviewRequest) (Review, error)
	// BeforeWrites may refuse an apply that has work to do, as with [ErrStandby].
	BeforeWrites func(context.Context) error
	// CleanUp removes what interrupted runs have left, such as uploads. It follows
	// BeforeWrites once the run has the lease, if it takes one.
	CleanUp func(context.Context) error
	// AfterApply ends every apply that was not refused, even an empty, failed or
	// cancelled one: it is the place to save. Its context outlasts the run's.
	AfterApply func(context.Context, AfterApplyRequest) error
	// AfterApplyTimeout is how long AfterApply may go on once the run is
	// cancelled. The default is 30 s.
	AfterApplyTimeout time.Duration
	// AfterWrites comes last in an apply and in a [Collection]'s write. It reports
	// what went wrong beside writes that succeeded, such as on a peer.
	AfterWrites func(context.Context) error
	// Warnings is called after an apply that has written, for [Result.Warnings].
	Warnings func(context.Context) []string
}

// Ledger stores the marks of kinds that have no room for one, as a set. A mark
// names its object. The engine makes one call at a time.
type Ledger struct {
	// Read returns all marks; none if the ledger does not exist yet.
	Read func(context.Context, ListRequest) ([]Mark, error)
	// Write adds first and then removes. It creates the ledger if need be, and
	// should remove it with its last mark.
	Write func(context.Context, LedgerRequest) error
	// RemoveEmpty is for a ledger that is made in one call and filled in another. If
	// it is set, Read returns an empty list that is not nil for a ledger that a killed
	// run has left empty, and a full apply then calls it.
	RemoveEmpty func(context.Context) error
	// AfterLists has Read called once the reading's other requests have ended, so that
	// it can use their replies.
	AfterLists bool
}

// LedgerRequest asks for a change to the ledger.
type LedgerRequest struct {
	Add, Remove []Mark
	// Current is what the ledger holds now.
	Current []Mark
}

// ReviewRequest is a finished plan, for the vendor to comment on.
type ReviewRequest struct {
	// Desired holds the objects that should exist, bare and in canonical form. It
	// leaves out contributions and edits.
	Desired []Object
	Changes []Change
	Reading *Reading
}

// Review is what a vendor adds to a plan.
type Review struct {
	Notes    []Note
	Blockers []Blocker
}

// AfterApplyRequest says how an apply went.
type AfterApplyRequest struct {
	// Wrote is true if any write was tried, in this apply or in an earlier one
	// whose AfterApply failed.
	Wrote bool
	// Failed is true if this apply has left a change unfinished.
	Failed bool

	// leases is nil unless the run heeds the lease.
	leases *Driver
}

// Alone reports whether no other run holds the lease, which this one has given up by
// now. What looks left over may be such a run's work, so ask before removing it. For a
// run without [Reconciler.Lease] it is true, and makes no request.
func (r AfterApplyRequest) Alone(ctx context.Context) (bool, error) {
	if r.leases == nil || r.leases.spec.Leases == nil {
		return true, nil
	}
	store, err := r.leases.leaseStore()
	if err != nil {
		return false, err
	}
	return lease.Free(ctx, store)
}

// Driver is a device as the engine sees it. It is itself a [Target].
type Driver struct {
	spec     DriverSpec
	device   *kind.Device
	err      error
	turn     *semaphore.Weighted
	identity atomic.Pointer[Device]
	// unsaved is set from a write until AfterApply succeeds. The turn guards it.
	unsaved bool
}

// NewDriver does no I/O. A fault in spec or in a kind is reported by
// [Driver.Err] and by every use of the driver.
func NewDriver(spec DriverSpec) *Driver {
	spec.Kinds = slices.Clone(spec.Kinds)
	deviceSpec := kind.DeviceSpec{
		Name: spec.Name, Ledger: spec.Ledger.forStages(), FoldKeys: spec.FoldKeys,
		Writers: max(spec.Writers, 1), Readers: cmp.Or(max(spec.Readers, 0), 4), RetryDelay: cmp.Or(spec.RetryDelay, 250*time.Millisecond),
		NewReading: func() kind.Reading { return new(Reading) },
	}
	if spec.External != nil {
		deviceSpec.External = func(kinds []string, key string) bool { return spec.External(Reference{slices.Clone(kinds), key}) }
	}
	var faults fault.List
	for i, k := range spec.Kinds {
		if k.kind == nil {
			faults.Add(ident.ID{}, fault.Invalid("", "kind %d was not made by NewKind", i))
		} else {
			deviceSpec.Kinds = append(deviceSpec.Kinds, k.kind)
		}
	}
	device, more := kind.NewDevice(deviceSpec)
	return &Driver{spec: spec, device: device, err: publicError(append(faults, more...).Err()), turn: semaphore.NewWeighted(alone)}
}

func (l *Ledger) forStages() *kind.Ledger {
	if l == nil {
		return nil
	}
	public := func(marks []mark.Mark) []Mark {
		if len(marks) == 0 {
			return nil
		}
		return lists.Map(marks, func(m mark.Mark) Mark { return Mark(m) })
	}
	return &kind.Ledger{
		Read: func(ctx context.Context, reading kind.Reading) ([]mark.Mark, error) {
			marks, err := l.Read(ctx, ListRequest{reading.(*Reading), &partialRun{kind.Concerns(ctx)}})
			if err = kind.Heard(ctx, err); marks == nil {
				return nil, err
			}
			return lists.Map(marks, func(m Mark) mark.Mark { return mark.Mark(m) }), err
		},
		Write: func(ctx context.Context, add, remove, current []mark.Mark) error {
			return kind.Heard(ctx, l.Write(ctx, LedgerRequest{Add: public(add), Remove: public(remove), Current: public(current)}))
		},
		RemoveEmpty: l.RemoveEmpty, AfterLists: l.AfterLists,
	}
}

// Driver returns d.
func (d *Driver) Driver() *Driver { return d }

// Name is the vendor's name.
func (d *Driver) Name() string { return d.spec.Name }

// FoldsKeys reports whether keys match in any letter case.
func (d *Driver) FoldsKeys() bool { return d.spec.FoldKeys }

// Kinds lists the vendor's kinds.
func (d *Driver) Kinds() []Kind { return slices.Clone(d.spec.Kinds) }

// Err reports what is wrong with the driver's definition, if anything. It reads
// the tags of every kind but those from [NewDeferredKind].
func (d *Driver) Err() error {
	if d.err != nil || d.device == nil {
		return d.err
	}
	return publicError(d.device.Check().Err())
}

func driverOf(target Target) (*Driver, error) {
	if v := reflect.ValueOf(target); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || target.Driver() == nil {
		return nil, Invalid("Target", "is required")
	}
	if target.Driver().turn == nil {
		return nil, Invalid("Target", "its driver was not made by NewDriver")
	}
	return target.Driver(), target.Driver().err
}

// The shares of a driver's turn: reads run beside each other, and writes alone.
const (
	beside = 1
	alone  = 1 << 30
)

// lock waits for the device's turn.
func (d *Driver) lock(ctx context.Context, share int64) (unlock func(), err error) {
	if err := d.turn.Acquire(ctx, share); err != nil {
		return nil, err
	}
	return func() { d.turn.Release(share) }, nil
}

func (d *Driver) beforeWrites(ctx context.Context) (err error) {
	defer panics.Catch(&err)
	if d.spec.BeforeWrites == nil {
		return nil
	}
	return kind.Heard(ctx, d.spec.BeforeWrites(ctx))
}

// beginWrites is the last thing before a run's first write.
func (d *Driver) beginWrites(ctx context.Context) (err error) {
	defer panics.Catch(&err)
	if err := d.beforeWrites(ctx); err != nil || d.spec.CleanUp == nil {
		return err
	}
	return kind.Heard(ctx, d.spec.CleanUp(ctx))
}

func (d *Driver) afterWrites(ctx context.Context) (err error) {
	defer panics.Catch(&err)
	if d.spec.AfterWrites == nil {
		return nil
	}
	return d.spec.AfterWrites(ctx)
}

// save calls AfterApply, which gets a while longer if ctx ends.
func (d *Driver) save(ctx context.Context, request AfterApplyRequest) (err error) {
	defer panics.Catch(&err)
	if d.unsaved = d.unsaved || request.Wrote; d.spec.AfterApply == nil {
		return nil
	}
	grace := cmp.Or(d.spec.AfterApplyTimeout, 30*time.Second)
	saving, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	go func() {
		select {
		case <-ctx.Done():
		case <-saving.Done():
		}
		select {
		case <-time.After(grace):
			cancel(fmt.Errorf("no answer within %s of the run's end", grace))
		case <-saving.Done():
		}
	}()
	request.Wrote = d.unsaved
	err = d.spec.AfterApply(saving, request)
	d.unsaved = d.unsaved && err != nil
	if err != nil && saving.Err() != nil {
		return fmt.Errorf("the changes may not be saved: %w: %w", context.Cause(saving), err)
	}
	return err
}
