package reconcile

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"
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
	// Review adds notes and blockers to a plan. It only reads.
	Review func(context.Context, ReviewRequest) (Review, error)
	// BeforeWrites may refuse an apply that has work to do, as with [ErrStandby].
	BeforeWrites func(context.Context) error
	// AfterApply ends every apply that was not refused, even an empty, failed or
	// cancelled one: it is the place to save. Its context outlasts the run's.
	AfterApply func(context.Context, AfterApplyRequest) error
	// AfterApplyTimeout is how long AfterApply may go on once the run is
	// cancelled. The default is 30 s.
	AfterApplyTimeout time.Duration
	// AfterWrites comes last in an apply and in a [Collection]'s write. It reports
	// what went wrong beside writes that succeeded, such as on a peer.
	AfterWrites func(context.Context) error
}

// Ledger stores the marks of kinds that have no room for one, as a set. A mark
// names its object. The engine makes one call at a time.
type Ledger struct {
	// Read returns all marks; none if the ledger does not exist yet.
	Read func(context.Context, ListRequest) ([]Mark, error)
	// Write adds first and then removes. It creates the ledger if need be, and
	// should remove it with its last mark.
	Write func(context.Context, LedgerRequest) error
}

// LedgerRequest asks for a change to the ledger.
type LedgerRequest struct {
	Add, Remove []Mark
	// Current is what the ledger holds now.
	Current []Mark
}

// ReviewRequest is a finished plan, for the vendor to comment on.
type ReviewRequest struct {
	// Desired holds the objects that should exist, bare and in canonical form.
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
}

// Driver is a device as the engine sees it. It is itself a [Target].
type Driver struct {
	spec   DriverSpec
	kinds  []*kind
	byName map[string]*kind
	byType map[reflect.Type]*kind
	rank   map[*kind]int
	err    error
	turn   chan struct{}
	// unsaved is set from a write until AfterApply succeeds. The turn guards it.
	unsaved bool
}

// NewDriver does no I/O. A fault in spec or in a kind is reported by
// [Driver.Err] and by every use of the driver.
func NewDriver(spec DriverSpec) *Driver {
	spec.Kinds = slices.Clone(spec.Kinds)
	spec.Writers, spec.Readers = max(spec.Writers, 1), cmp.Or(max(spec.Readers, 0), 4)
	spec.RetryDelay = cmp.Or(spec.RetryDelay, 250*time.Millisecond)
	d := &Driver{spec: spec, byName: map[string]*kind{}, byType: map[reflect.Type]*kind{}, rank: map[*kind]int{}, turn: make(chan struct{}, 1)}

	var found faults
	for i, public := range spec.Kinds {
		k := public.kind
		if k == nil {
			found.add(ID{}, Invalid("", "kind %d was not made by NewKind", i))
			continue
		}
		found.add(ID{Kind: k.name}, k.err)
		if d.byName[k.name] != nil {
			found.add(ID{Kind: k.name}, errors.New("two kinds have this name"))
		}
		if k.marks == MarkInLedger && spec.Ledger == nil {
			found.add(ID{Kind: k.name}, errors.New("the kind needs a ledger, and the driver has none"))
		}
		d.kinds, d.byName[k.name], d.byType[k.goType], d.rank[k] = append(d.kinds, k), k, k, i
	}
	for _, k := range d.kinds {
		for _, name := range k.mayUse {
			if d.byName[name] == nil && !k.open {
				found.add(ID{Kind: k.name}, Invalid("", "refers to the unknown kind %q", name))
			}
		}
	}
	d.err = found.err()
	return d
}

// Driver returns d.
func (d *Driver) Driver() *Driver { return d }

// Name is the vendor's name.
func (d *Driver) Name() string { return d.spec.Name }

// Kinds lists the vendor's kinds.
func (d *Driver) Kinds() []Kind { return slices.Clone(d.spec.Kinds) }

// Err reports what is wrong with the driver's definition, if anything.
func (d *Driver) Err() error { return d.err }

func driverOf(target Target) (*Driver, error) {
	if v := reflect.ValueOf(target); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || target.Driver() == nil {
		return nil, Invalid("Target", "is required")
	}
	if target.Driver().turn == nil {
		return nil, Invalid("Target", "its driver was not made by NewDriver")
	}
	return target.Driver(), target.Driver().err
}

// fold gives the form of id under which the engine files an object.
func (d *Driver) fold(id ID) ID {
	if d.spec.FoldKeys {
		id.Key = strings.ToLower(id.Key)
	}
	return id
}

// compare orders IDs as plans show them.
func (d *Driver) compare(a, b ID) int {
	if a.Kind == b.Kind {
		return strings.Compare(a.Key, b.Key)
	}
	return cmp.Compare(d.rank[d.byName[a.Kind]], d.rank[d.byName[b.Kind]])
}

// lock waits for the device's turn.
func (d *Driver) lock(ctx context.Context) (unlock func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case d.turn <- struct{}{}:
		return func() { <-d.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// retries bounds how often the engine looks again.
const retries = 6

func (d *Driver) pause(ctx context.Context, attempt int) error {
	return d.pauseSince(ctx, time.Now(), attempt)
}

// pauseSince lets the objects of a failed bulk call share their pauses.
func (d *Driver) pauseSince(ctx context.Context, failure time.Time, attempt int) error {
	select {
	case <-time.After(d.spec.RetryDelay<<attempt - time.Since(failure)):
		return ctx.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (d *Driver) beforeWrites(ctx context.Context) error {
	if d.spec.BeforeWrites == nil {
		return nil
	}
	return d.spec.BeforeWrites(ctx)
}

func (d *Driver) afterWrites(ctx context.Context) error {
	if d.spec.AfterWrites == nil {
		return nil
	}
	return d.spec.AfterWrites(ctx)
}
