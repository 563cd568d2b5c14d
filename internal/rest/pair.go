package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// pair leads requests to the active one of several units. Each unit is a client with
// its own connections and login, and the vendor holds the first.
type pair struct {
	units    []*Client
	isActive func(context.Context) (bool, error)

	searching *semaphore.Weighted
	active    atomic.Pointer[Client] // nil until one is found
	// held is set from a failover until Resume.
	held atomic.Bool
}

type unitKey struct{}

// pin leads the requests that are made with ctx to unit.
func pin(ctx context.Context, unit *Client) context.Context {
	return context.WithValue(ctx, unitKey{}, unit)
}

func newPair(config Config) (*Client, error) {
	if config.Active == nil {
		return nil, invalid("URLs: this vendor cannot tell which unit is active")
	}
	p := &pair{isActive: config.Active, searching: semaphore.NewWeighted(1)}
	for _, config.URL = range slices.Concat([]string{config.URL}, config.Peers) {
		unit, err := newUnit(config)
		if err != nil {
			return nil, err
		}
		unit.pair, p.units = p, append(p.units, unit)
	}
	return p.units[0], nil
}

// unit is the client of the unit that requests go to.
func (c *Client) unit() *Client {
	if c.pair == nil {
		return c
	}
	return cmp.Or(c.pair.active.Load(), c)
}

// Host is the host and port that requests go to.
func (c *Client) Host() string { return c.unit().base.Host }

// IsPair reports whether the client has several addresses.
func (c *Client) IsPair() bool { return c.pair != nil }

// Confirm asks whether the unit in use is still the active one, for a vendor that is
// about to trust what it reads there. With one address it does nothing.
func (c *Client) Confirm(ctx context.Context) error {
	if c.pair == nil {
		return nil
	}
	unit := c.pair.active.Load()
	if unit == nil {
		return c.pair.findFirst(ctx)
	}
	return c.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		err = c.pair.confirm(ctx, unit)
		return mayPass(err), err
	})
}

// Resume lets writes through again after a failover. A vendor calls it where a run
// begins to write, from what it has read on the new unit.
func (c *Client) Resume() {
	if c.pair != nil {
		c.pair.held.Store(false)
	}
}

func (p *pair) do(ctx context.Context, call *call) (*Reply, error) {
	if unit, _ := ctx.Value(unitKey{}).(*Client); unit != nil && unit.pair == p {
		call.pinned = true
		return unit.do(ctx, call)
	}
	if err := p.findFirst(ctx); err != nil {
		return nil, err
	}
	return p.active.Load().do(ctx, call)
}

// attemptIfActive keeps a write from a standby, and a read from waiting for a unit that has failed.
func (c *Client) attemptIfActive(ctx context.Context, call *call, attempt int) result {
	writes := call.Safety != ReadOnly
	if c.pair == nil || call.pinned || !writes && attempt == 1 {
		return c.attempt(ctx, call)
	}
	err := c.pair.confirm(ctx, c)
	if err == nil && writes && !call.Independent && c.pair.held.Load() {
		err = c.pair.failover()
	}
	if err == nil {
		return c.attempt(ctx, call)
	}
	unsent := c.unsent(call, err)
	if mayPass(err) {
		unsent.Outcome = Busy
	}
	return unsent
}

// mayPass is true while no unit is active, as in the middle of a failover.
func mayPass(err error) bool {
	return errors.Is(err, reconcile.ErrStandby) || errors.Is(err, transport.ErrTemporary)
}

func (p *pair) failover() error {
	return fmt.Errorf("%w: %s has taken over", reconcile.ErrFailover, p.active.Load().base.Host)
}

// ask gives nil if unit is active.
func (p *pair) ask(ctx context.Context, unit *Client) error {
	active, err := p.isActive(pin(ctx, unit))
	if err == nil && !active {
		err = reconcile.ErrStandby
	}
	if err != nil {
		return fmt.Errorf("%s: %w", unit.base.Host, withoutNotFound(err))
	}
	return nil
}

func (p *pair) findFirst(ctx context.Context) error {
	if p.active.Load() != nil {
		return nil
	}
	left := fewAttempts // addresses that have never answered may be typos
	return p.units[0].Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		err, left = p.turnFrom(ctx, nil, nil), left-1
		return mayPass(err) && left > 0, err
	})
}

// confirm gives nil if unit is still active.
func (p *pair) confirm(ctx context.Context, unit *Client) error {
	if p.active.Load() != unit {
		return p.failover()
	}
	cause := p.ask(ctx, unit)
	if !mayPass(cause) {
		return cause
	}
	if err := p.turnFrom(ctx, unit, cause); err != nil {
		return err
	}
	return p.failover()
}

// turnFrom makes another unit than old the active one, unless some request already has.
// It goes in the user's order, so that all clients agree where two units are active.
func (p *pair) turnFrom(ctx context.Context, old *Client, cause error) error {
	if err := p.searching.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.searching.Release(1)
	if p.active.Load() != old {
		return nil
	}
	errs := []error{cause}
	for _, unit := range p.units {
		if unit == old {
			continue
		}
		if err := p.ask(ctx, unit); err != nil {
			errs = append(errs, err)
			continue
		}
		p.held.Store(old != nil)
		p.active.Store(unit)
		if logger := unit.options.Logger; logger != nil && old != nil {
			logger.WarnContext(ctx, "failover", "from", old.base.Host, "to", unit.base.Host)
		}
		return nil
	}
	return fmt.Errorf("no unit is active: %w", errors.Join(errs...))
}

// close reports only on the active unit: the others may well be down.
func (p *pair) close() (err error) {
	for _, unit := range p.units {
		if failure := unit.close(); unit == p.active.Load() {
			err = failure
		}
	}
	return err
}
