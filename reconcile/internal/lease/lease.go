// Package lease keeps runs from different machines apart, with records on the device
// itself.
//
// Few of these APIs have a conditional write, so none is used. A runner adds a record
// of its own and then lists them all. Of two who do so at once, at least one sees the
// other's and withdraws. Records run out by the device's clock; a holder stops by its
// own, a little sooner.
package lease

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	random "math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Store is a vendor's place for records. List also gives the device's time.
type Store struct {
	List        func(context.Context) ([]Record, time.Time, error)
	Add, Remove func(context.Context, Record) error
}

// Options are a reconcile.Lease, with its defaults filled in.
type Options struct {
	Holder         string
	Duration, Wait time.Duration
	// Now and Sleep pass the time of a wait.
	Now   func() time.Time
	Sleep func(context.Context, time.Duration) error
	// Waiting hears who is waited for.
	Waiting func(Holder)
}

// Lease is one that is held.
type Lease struct {
	Options
	store Store
	// run starts the IDs of our records, and added counts them.
	run   string
	added int
	// own are those of our records that may be on the device, the latest last.
	own []Record
	// deviceTime is what the device's clock said at readAt.
	deviceTime, readAt time.Time

	cancel  context.CancelCauseFunc
	expiry  *time.Timer
	renewed chan struct{}
}

// Take waits for the lease. The context that it returns ends with ErrLeaseLost as its
// cause if the lease does.
func Take(ctx context.Context, store Store, options Options) (*Lease, context.Context, error) {
	l := &Lease{Options: options, store: store, run: strings.ToLower(rand.Text()[:10])}
	until, err := l.await(ctx)
	if err != nil {
		return nil, nil, errors.Join(err, l.withdraw(ctx, len(l.own)))
	}
	held, cancel := context.WithCancelCause(ctx)
	l.cancel, l.renewed = cancel, make(chan struct{})
	l.expiry = time.AfterFunc(time.Until(until), func() { cancel(fmt.Errorf("%w: it could not be renewed in time", fault.ErrLeaseLost)) })
	go l.keep(held)
	return l, held, nil
}

func (l *Lease) await(ctx context.Context) (until time.Time, err error) {
	const mostTies, poll, shortestPause = 8, 500 * time.Millisecond, 20 * time.Millisecond
	deadline := l.Now().Add(l.Wait)
	for ties := 0; ; {
		other, err := l.findOther(ctx)
		if err != nil {
			return until, err
		}
		pause := min(poll, deadline.Sub(l.Now()))
		switch {
		case other == nil:
			if until, other, err = l.try(ctx); err != nil || other == nil {
				return until, err
			}
			if err := l.withdraw(ctx, len(l.own)); err != nil {
				return until, err
			}
			if ties++; ties > mostTies && pause <= 0 {
				return until, l.locked(*other)
			}
			pause = random.N(shortestPause << min(ties, mostTies))
		case pause <= 0:
			return until, l.locked(*other)
		default:
			l.Waiting(*other)
		}
		if err := l.Sleep(ctx, pause); err != nil {
			return until, err
		}
	}
}

func (l *Lease) locked(by Holder) error {
	if by.Expires.IsZero() {
		return fmt.Errorf("%w by %s, whose record this release cannot read", fault.ErrLocked, by.Name)
	}
	return fmt.Errorf("%w by %s; if that run has died, its lease ends in %s", fault.ErrLocked, by.Name, by.Expires.Sub(l.deviceTime).Round(time.Second))
}

func (l *Lease) list(ctx context.Context) ([]Record, error) {
	records, now, err := l.store.List(ctx)
	if err == nil && now.IsZero() {
		err = errors.New("the device does not tell its time")
	}
	if err != nil {
		return nil, fmt.Errorf("reading the lease: %w", err)
	}
	l.deviceTime, l.readAt = now, time.Now()
	return records, nil
}

func (l *Lease) isOurs(r Record) bool { return strings.HasPrefix(r.ID, l.run) }

// findOther gives another runner whose record holds, or else removes those that have
// run out. That also stops a holder whose clock has stood still.
func (l *Lease) findOther(ctx context.Context) (*Holder, error) {
	records, err := l.list(ctx)
	if other := l.otherAmong(records); err != nil || other != nil {
		return other, err
	}
	for _, r := range slices.DeleteFunc(records, l.isOurs) {
		if err := remove(ctx, l.store, r); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (l *Lease) otherAmong(records []Record) *Holder {
	for _, r := range records {
		if holder := r.Holder(); !l.isOurs(r) && holder.holdsAt(l.deviceTime) {
			return &holder
		}
	}
	return nil
}

// try gives the time until which the lease is ours, or else who else wants it.
func (l *Lease) try(ctx context.Context) (until time.Time, other *Holder, err error) {
	until, records, err := l.add(ctx)
	return until, l.otherAmong(records), err
}

// add writes a new record, and lists them all to see that it is there.
func (l *Lease) add(ctx context.Context) (until time.Time, records []Record, err error) {
	const tries = 4
	for range tries {
		// The device's time comes in whole seconds. The last fifth is for writes in flight.
		now := time.Now()
		until = now.Add(l.Duration * 4 / 5)
		holder := Holder{l.Holder, l.deviceTime.Add(now.Sub(l.readAt) + l.Duration + 2*time.Second), l.Duration}
		l.added++
		record := Record{fmt.Sprintf("%s%06d", l.run, l.added%1e6), holder.text()}
		l.own = append(l.own, record)
		if err = l.store.Add(ctx, record); err != nil && !errors.Is(err, fault.ErrOutcomeUnknown) && !errors.Is(err, fault.ErrExists) && !errors.Is(err, fault.ErrNotFound) {
			break
		}
		var listErr error
		if records, listErr = l.list(ctx); listErr != nil {
			return until, nil, listErr
		}
		if slices.ContainsFunc(records, func(r Record) bool { return r.ID == record.ID }) {
			return until, records, nil
		}
	}
	if err == nil {
		err = errors.New("the device does not show it")
	}
	return until, nil, fmt.Errorf("writing the lease: %w", err)
}

// keep renews the lease until ctx ends. A renewal that fails is tried again, for as
// long as the lease lasts.
func (l *Lease) keep(ctx context.Context) {
	defer close(l.renewed)
	ticker := time.NewTicker(l.Duration / 4)
	defer ticker.Stop()
	for current := l.own[len(l.own)-1]; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		until, records, err := l.add(ctx)
		switch {
		case errors.Is(err, fault.ErrFailover):
			l.cancel(err)
		case err != nil:
		case !slices.ContainsFunc(records, func(r Record) bool { return r.ID == current.ID }):
			l.cancel(fmt.Errorf("%w: someone has broken it", fault.ErrLeaseLost))
		case l.expiry.Stop():
			l.expiry.Reset(time.Until(until))
			current = l.own[len(l.own)-1]
			_ = l.withdraw(ctx, len(l.own)-1) // Release tries again
		}
	}
}

// withdraw removes the first n of our records, even once ctx has ended.
func (l *Lease) withdraw(ctx context.Context, n int) error {
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	for ; n > 0; n-- {
		if err := remove(ctx, l.store, l.own[0]); err != nil {
			return err
		}
		l.own = l.own[1:]
	}
	return nil
}

// Release gives the lease up. If that fails, it runs out by itself.
func (l *Lease) Release(ctx context.Context) error {
	l.cancel(nil)
	<-l.renewed
	l.expiry.Stop()
	return l.withdraw(ctx, len(l.own))
}

func remove(ctx context.Context, store Store, r Record) (err error) {
	const tries = 4
	for range tries {
		if err = store.Remove(ctx, r); err == nil || errors.Is(err, fault.ErrNotFound) {
			return nil
		}
		if !errors.Is(err, fault.ErrOutcomeUnknown) && !errors.Is(err, fault.ErrFailover) {
			break
		}
	}
	return fmt.Errorf("removing the lease: %w", err)
}

// Break removes every record, and returns the holders of those that had not run out.
func Break(ctx context.Context, store Store) (holders []Holder, err error) {
	records, now, err := store.List(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the lease: %w", err)
	}
	for _, r := range records {
		if err := remove(ctx, store, r); err != nil {
			return holders, err
		}
		holder := r.Holder()
		if holder.holdsAt(now) && !slices.ContainsFunc(holders, func(h Holder) bool { return h.Name == holder.Name }) {
			holders = append(holders, holder)
		}
	}
	return holders, nil
}

// Free reports whether no record holds.
func Free(ctx context.Context, store Store) (bool, error) {
	records, now, err := store.List(ctx)
	if err != nil {
		return false, fmt.Errorf("reading the lease: %w", err)
	}
	return !slices.ContainsFunc(records, func(r Record) bool { return r.Holder().holdsAt(now) }), nil
}
