package simulator

import (
	"cmp"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Pool is anything that spreads connections over members, as [Device.Pools]
// reports it.
type Pool struct {
	// Name tells it from the device's other pools.
	Name    string
	Members []Member
	// Linger is how long the connections of a removed member may go on.
	Linger time.Duration
}

// Member is one backend of a [Pool]. With another name, address or port it is
// another member.
type Member struct {
	Name, Address string
	Port          int
	State         MemberState
	// Grace is how long a draining member's connections may go on; 0 is for ever.
	Grace time.Duration
}

// MemberState is what the configuration lets a member do.
type MemberState int

// The states of a member.
const (
	// Enabled takes new connections while it is healthy.
	Enabled MemberState = iota
	// Draining takes none, and keeps those that it has.
	Draining
	// Off takes none, and drops those that it has.
	Off
)

// Health is what a monitor would find.
type Health int

// The results of a health check.
const (
	Healthy Health = iota
	// Starting is a new member before its delay is over. See [Traffic.DelayHealth].
	Starting
	Unhealthy
)

// MemberStatus is for a simulator's statistics.
type MemberStatus struct {
	Health Health
	// Reason says why it is unhealthy, if the test gave a reason.
	Reason      string
	Connections int
}

// Load is the traffic that each pool gets.
type Load struct {
	// Every is the time between two new connections: a second by default.
	Every time.Duration
	// Lasts is the life of a connection: 30 seconds by default.
	Lasts time.Duration
}

// Counts is what clients have seen since [Traffic.Start]. A pool counts from the
// first moment at which it serves; one that is deleted has no members.
type Counts struct {
	// Accepted and Refused are the connections that found a member, and found none.
	Accepted, Refused int
	// Dropped are the connections that a change of configuration cut short.
	Dropped int
	// Outages are the moments, however short, at which a pool lost its last
	// healthy, enabled member.
	Outages int
	// FewestHealthy is the least number of healthy, enabled members that a pool had.
	FewestHealthy int
}

// Traffic is the health and the connections of a simulator's backends. Nothing
// runs in the background: it catches up with the clock when it is asked. It is
// safe for concurrent use.
//
// An address is a member's name, its IP address, or either with ":PORT".
type Traffic struct {
	now       func() time.Time
	readPools func() []Pool
	// reading keeps an older reading of the pools from overtaking a newer one.
	reading sync.Mutex

	mu sync.Mutex
	// pools is nil until a test needs them followed, which costs a reading per request.
	pools     map[string]*poolState
	load      *Load
	unhealthy map[string]string
	delays    map[string]time.Duration
}

func newTraffic(now func() time.Time, readPools func() []Pool, unhealthy []string) *Traffic {
	if readPools == nil {
		readPools = func() []Pool { return nil }
	}
	t := &Traffic{now: now, readPools: readPools, unhealthy: map[string]string{}, delays: map[string]time.Duration{}}
	for _, address := range unhealthy {
		t.unhealthy[address] = ""
	}
	return t
}

// Start puts every pool under load and sets the counts to zero. Pools that serve
// already have the connections that they would have had all along.
func (t *Traffic) Start(load Load) {
	load.Every = cmp.Or(max(load.Every, 0), time.Second)
	load.Lasts = cmp.Or(max(load.Lasts, 0), 30*time.Second)
	t.follow()
	t.change(func(now time.Time) {
		t.load = &load
		for _, p := range t.pools {
			p.start(now, load)
		}
	})
}

// SetUnhealthy makes the members at an address fail their health checks, those
// that join later too. They get no new connections.
func (t *Traffic) SetUnhealthy(address, reason string) {
	t.change(func(time.Time) { t.unhealthy[address] = reason })
}

// SetHealthy undoes [Traffic.SetUnhealthy] of the same address.
func (t *Traffic) SetHealthy(address string) {
	t.change(func(time.Time) { delete(t.unhealthy, address) })
}

// DelayHealth makes members that join a pool from now on take that long to become
// healthy: those at the addresses, or all others when none is given.
func (t *Traffic) DelayHealth(delay time.Duration, addresses ...string) {
	if len(addresses) == 0 {
		addresses = []string{anyAddress}
	}
	t.follow()
	t.change(func(time.Time) {
		for _, address := range addresses {
			t.delays[address] = delay
		}
	})
}

// Disconnect drops the connections of the members at an address, even of those that
// have been removed and linger. A handler calls it when a machine goes.
func (t *Traffic) Disconnect(address string) {
	at := map[string]bool{address: true}
	t.change(func(now time.Time) {
		for _, p := range t.pools {
			for _, m := range slices.Concat(p.members, p.removed) {
				if _, found := byAddress(at, m.Member); found {
					p.drop(m)
				}
			}
		}
	})
}

// Counts adds up the named pools, or all when none is named.
func (t *Traffic) Counts(pools ...string) Counts {
	t.Refresh()
	var total Counts
	t.change(func(time.Time) {
		var fewest []int
		for name, p := range t.pools {
			if !p.hasServed || len(pools) > 0 && !slices.Contains(pools, name) {
				continue
			}
			total.Accepted += p.counts.Accepted
			total.Refused += p.counts.Refused
			total.Dropped += p.counts.Dropped
			total.Outages += p.counts.Outages
			fewest = append(fewest, p.counts.FewestHealthy)
		}
		if len(fewest) > 0 {
			total.FewestHealthy = slices.Min(fewest)
		}
	})
	return total
}

// Status is for handlers, which may hold their own lock: it gives the health and
// the open connections of a member, whatever its state.
func (t *Traffic) Status(pool string, member Member) MemberStatus {
	t.mu.Lock()
	defer t.mu.Unlock()
	var status MemberStatus
	if p := t.pools[pool]; p != nil {
		now := t.now()
		p.advance(now, t.load)
		status = p.status(member, now)
	}
	if reason, failing := byAddress(t.unhealthy, member); failing {
		status.Health, status.Reason = Unhealthy, reason
	}
	return status
}

// Refresh reads [Device.Pools] again. The server does so after each request; a
// simulator calls it, without its lock, after a change that came another way.
func (t *Traffic) Refresh() {
	if !t.following() {
		return
	}
	t.reading.Lock()
	defer t.reading.Unlock()
	pools := t.readPools()
	t.change(func(now time.Time) {
		present := map[string]bool{}
		for _, pool := range pools {
			present[pool.Name] = true
			if t.pools[pool.Name] == nil {
				t.pools[pool.Name] = &poolState{nextArrival: now}
			}
			t.pools[pool.Name].configure(pool, now, t.delayOf)
		}
		for name, p := range t.pools {
			if !present[name] {
				p.configure(Pool{}, now, t.delayOf)
			}
		}
	})
}

func (t *Traffic) following() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.pools != nil
}

func (t *Traffic) follow() {
	t.mu.Lock()
	if t.pools == nil {
		t.pools = map[string]*poolState{}
	}
	t.mu.Unlock()
	t.Refresh()
}

// change lets the time up to now pass under the old conditions, and then edits them.
func (t *Traffic) change(edit func(now time.Time)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := t.now()
	for _, p := range t.pools {
		p.advance(now, t.load)
	}
	edit(now)
	for _, p := range t.pools {
		for _, m := range p.members {
			_, m.failing = byAddress(t.unhealthy, m.Member)
		}
		p.count(now)
	}
}

const anyAddress = "*"

func (t *Traffic) delayOf(m Member) time.Duration {
	if delay, found := byAddress(t.delays, m); found {
		return delay
	}
	return t.delays[anyAddress]
}

func byAddress[V any](values map[string]V, m Member) (value V, found bool) {
	port := strconv.Itoa(m.Port)
	for _, address := range []string{net.JoinHostPort(m.Name, port), net.JoinHostPort(m.Address, port), m.Name, m.Address} {
		if value, found = values[address]; found && address != "" {
			return value, true
		}
	}
	return value, false
}
