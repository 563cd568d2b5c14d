package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lease"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// Leases is where a device keeps the records of those who want to write to it. Each
// runner adds a record of its own and then lists them, so a record must never be
// written together with another's, and a List after an Add must show it. Records
// must do nothing to traffic, and stay out of the kinds' lists.
type Leases struct {
	List func(context.Context) (LeaseList, error)
	Add  func(context.Context, LeaseRecord) error
	// Remove may return [ErrNotFound].
	Remove func(context.Context, LeaseRecord) error
}

// LeaseRecord is text that the engine writes and reads, and a vendor stores.
type LeaseRecord struct {
	// ID is 16 characters from a-z and 0-9.
	ID string
	// Text is at most 200 characters from A-Z, a-z, 0-9 and @._:/-.
	Text string
}

// LeaseList is all of a device's lease records.
type LeaseList struct {
	Records []LeaseRecord
	// Now is the time by the device's clock, as in a reply's Date header.
	Now time.Time
}

// Lease asks for the device's lease during an apply that has something to write. It
// keeps apart the runs that ask for it, on whatever machine. It cannot stop anyone
// else, nor a request that is already on its way.
type Lease struct {
	// Holder names this run to those who wait. The default is the host and process.
	Holder string
	// Duration is how long the lease outlives a holder that dies. A live one renews it
	// four times as often. The default is 30 s.
	Duration time.Duration
	// Wait is how long to wait for another holder before failing with [ErrLocked].
	Wait time.Duration
}

// Holder is a run that has the lease.
type Holder struct {
	Name string `json:"name"`
	// Expires is by the device's clock. It is zero if the record cannot be read.
	Expires time.Time `json:"expires,omitzero"`
}

// Unlock breaks target's lease, and returns who had it. A holder that is still alive
// stops when it next tries to renew.
func Unlock(ctx context.Context, target Target) ([]Holder, error) {
	d, err := driverOf(target)
	if err != nil {
		return nil, err
	}
	store, err := d.leaseStore()
	if err == nil {
		err = d.beforeWrites(ctx)
	}
	if err != nil {
		return nil, err
	}
	broken, err := lease.Break(ctx, store)
	return lists.Map(broken, func(h lease.Holder) Holder { return Holder{h.Name, h.Expires} }), err
}

// HasLeases reports whether the vendor has a place for a [Lease].
func (d *Driver) HasLeases() bool { return d.spec.Leases != nil }

func (d *Driver) leaseStore() (lease.Store, error) {
	leases := d.spec.Leases
	if leases == nil {
		return lease.Store{}, Invalid("Lease", "%s has no place for a lease", d.spec.Name)
	}
	return lease.Store{
		List: func(ctx context.Context) (_ []lease.Record, _ time.Time, err error) {
			defer panics.Catch(&err)
			all, err := leases.List(ctx)
			return lists.Map(all.Records, func(r LeaseRecord) lease.Record { return lease.Record(r) }), all.Now, kind.Heard(ctx, err)
		},
		Add: func(ctx context.Context, r lease.Record) (err error) {
			defer panics.Catch(&err)
			return kind.Heard(ctx, leases.Add(ctx, LeaseRecord(r)))
		},
		Remove: func(ctx context.Context, r lease.Record) (err error) {
			defer panics.Catch(&err)
			return kind.Heard(ctx, leases.Remove(ctx, LeaseRecord(r)))
		},
	}, nil
}

// takeLease returns a context that ends if the lease does.
func (r Reconciler) takeLease(ctx context.Context, d *Driver, events *progress) (*lease.Lease, context.Context, error) {
	const usualDuration = 30 * time.Second
	store, err := d.leaseStore()
	if err != nil {
		return nil, nil, err
	}
	host, _ := os.Hostname() // the process alone is still a name
	events.phase(Locking, "")
	return lease.Take(ctx, store, lease.Options{
		Holder: cmp.Or(r.Lease.Holder, fmt.Sprintf("%s:%d", host, os.Getpid())), Duration: cmp.Or(r.Lease.Duration, usualDuration), Wait: r.Lease.Wait,
		Now: r.clock().Now, Sleep: r.clock().Sleep,
		Waiting: func(h lease.Holder) { events.phase(Locking, "the lease, which "+h.Name+" holds") },
	})
}
