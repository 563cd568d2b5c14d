package hardware

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/trueup/trueup/reconcile"
)

func leaseProbes(string) []probe {
	return []probe{
		{assumption: "a second client finds the lease taken, and gets it once it is free", try: leaseKeepsOut},
		{assumption: "the Date of replies is the device's clock", try: dateIsTheClock},
	}
}

// whileLeased calls during when it has the lease, and has written nothing else.
func (s *sandbox) whileLeased(ctx context.Context, during func() error) error {
	r, outcome := s.reconciler(0), errors.New("the apply had nothing to write")
	once := sync.OnceFunc(func() { outcome = during() })
	r.Lease, r.Progress = new(reconcile.Lease), func(reconcile.Event) { once() }
	if err := s.sync(ctx, r, objects{s.sample(s.prefix+"a", "first")}); err != nil {
		return err
	}
	return outcome
}

func leaseKeepsOut(ctx context.Context, s *sandbox) error {
	other, err := s.connect(s.configure)
	if err != nil {
		return err
	}
	defer other.Close()
	second := reconcile.Reconciler{Target: other, Owner: s.owner, Partial: true, Lease: new(reconcile.Lease)}
	desired := objects{s.sample(s.prefix+"b", "second")}
	// Planned ahead, so that its look at the lease comes as soon as it can.
	plan, err := second.Plan(ctx, desired)
	if err != nil {
		return err
	}
	err = s.whileLeased(ctx, func() error {
		switch err := s.apply(ctx, second, plan); {
		case err == nil:
			return errors.New("both clients had the lease")
		case !errors.Is(err, reconcile.ErrLocked):
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.sync(ctx, second, desired)
}

// dates keeps how far each reply's Date is ahead of this machine's clock.
type dates struct {
	http.RoundTripper
	mu      sync.Mutex
	offsets []time.Duration
	missing int
}

func (d *dates) RoundTrip(request *http.Request) (*http.Response, error) {
	reply, err := d.RoundTripper.RoundTrip(request)
	if err != nil || request.Method != http.MethodGet {
		return reply, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if date, err := http.ParseTime(reply.Header.Get("Date")); err == nil {
		d.offsets = append(d.offsets, time.Until(date))
	} else {
		d.missing++
	}
	return reply, nil
}

func dateIsTheClock(ctx context.Context, s *sandbox) error {
	// A lease lasts 30 seconds, and its holder stops 8 seconds early.
	const tolerance = 8 * time.Second
	d, watched := new(dates), *s
	var err error
	watched.client, err = s.connectWrapped(func(next http.RoundTripper) http.RoundTripper { d.RoundTripper = next; return d }, nil)
	if err != nil {
		return err
	}
	defer watched.client.Close()
	began := time.Now()
	stamp, clockErr := s.clock(ctx, &watched)

	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.missing > 0:
		return fmt.Errorf("%d replies had no Date", d.missing)
	case clockErr != nil:
		return clockErr
	}
	least, most := slices.Min(d.offsets), slices.Max(d.offsets)
	if most-least > tolerance {
		return fmt.Errorf("the Date of replies strays by %s", (most - least).Round(time.Second))
	}
	if stamp.Before(began.Add(least-tolerance)) || stamp.After(time.Now().Add(most+tolerance)) {
		return fmt.Errorf("the Date of replies is %s from the device's clock", began.Add(least).Sub(stamp).Abs().Round(time.Second))
	}
	return nil
}
