package simulator

import (
	"slices"
	"time"
)

// poolState is one pool's part of [Traffic].
type poolState struct {
	members []*memberState
	// removed still have connections.
	removed     []*memberState
	nextArrival time.Time
	// turn counts arrivals, for round robin.
	turn int

	counts             Counts
	hasServed, serving bool
}

type memberState struct {
	Member
	healthyAt time.Time
	failing   bool
	// cutAt is when its connections are dropped; zero is never.
	cutAt time.Time
	// ends holds the end of each open connection.
	ends []time.Time
}

type memberKey struct {
	name, address string
	port          int
}

func (m Member) key() memberKey { return memberKey{m.Name, m.Address, m.Port} }

func (p *poolState) start(now time.Time, load Load) {
	p.removed = nil
	for _, m := range p.members {
		m.ends = nil
	}
	p.nextArrival = now.Add(-load.Lasts)
	p.arrive(now, p.takers(now), load)
	p.counts, p.hasServed, p.serving = Counts{}, false, false
}

// configure takes over what the device now says of the pool.
func (p *poolState) configure(pool Pool, now time.Time, delayOf func(Member) time.Duration) {
	old := make(map[memberKey]*memberState, len(p.members))
	for _, m := range p.members {
		old[m.key()] = m
	}
	p.members = make([]*memberState, len(pool.Members))
	for i, member := range pool.Members {
		m := old[member.key()]
		delete(old, member.key())
		if m == nil {
			m = &memberState{healthyAt: now.Add(delayOf(member))}
		}
		m.configure(member, now)
		p.members[i] = m
	}
	for _, m := range old {
		m.cutBy(now.Add(pool.Linger))
		p.removed = append(p.removed, m)
	}
	p.closeConnections(now)
}

func (m *memberState) configure(member Member, now time.Time) {
	m.Member = member
	switch {
	case member.State == Enabled:
		m.cutAt = time.Time{}
	case member.State == Off:
		m.cutBy(now)
	case member.Grace > 0:
		m.cutBy(now.Add(member.Grace))
	}
}

func (m *memberState) cutBy(deadline time.Time) {
	if m.cutAt.IsZero() || deadline.Before(m.cutAt) {
		m.cutAt = deadline
	}
}

// advance lets time pass. Meanwhile the configuration stands still, so members
// can only become healthy.
func (p *poolState) advance(now time.Time, load *Load) {
	for load != nil && !p.nextArrival.After(now) {
		until := now
		for _, m := range p.members {
			if m.healthyAt.After(p.nextArrival) && !m.healthyAt.After(until) {
				until = m.healthyAt.Add(-time.Nanosecond)
			}
		}
		p.count(p.nextArrival)
		p.arrive(until, p.takers(p.nextArrival), *load)
	}
	p.count(now)
	p.closeConnections(now)
}

// arrive deals out the connections that come up to and at until.
func (p *poolState) arrive(until time.Time, takers []*memberState, load Load) {
	arrivals := int(until.Sub(p.nextArrival)/load.Every) + 1
	switch {
	case len(takers) > 0:
		p.counts.Accepted += arrivals
		// Earlier ones have ended by then, so a long wait costs no more than a short one.
		for i := max(0, arrivals-int(load.Lasts/load.Every)-1); i < arrivals; i++ {
			m := takers[(p.turn+i)%len(takers)]
			m.ends = append(m.ends, p.nextArrival.Add(time.Duration(i)*load.Every+load.Lasts))
		}
	case p.hasServed:
		p.counts.Refused += arrivals
	}
	p.turn += arrivals
	p.nextArrival = p.nextArrival.Add(time.Duration(arrivals) * load.Every)
}

func (p *poolState) closeConnections(now time.Time) {
	for _, m := range slices.Concat(p.members, p.removed) {
		if !m.cutAt.IsZero() && !m.cutAt.After(now) {
			m.endConnections(m.cutAt)
			p.drop(m)
		}
		m.endConnections(now)
	}
	p.removed = slices.DeleteFunc(p.removed, func(m *memberState) bool { return len(m.ends) == 0 })
}

func (p *poolState) drop(m *memberState) {
	p.counts.Dropped += len(m.ends)
	m.ends = nil
}

func (m *memberState) endConnections(now time.Time) {
	m.ends = slices.DeleteFunc(m.ends, func(end time.Time) bool { return !end.After(now) })
}

// takers are the members that take new connections at a time.
func (p *poolState) takers(at time.Time) []*memberState {
	return slices.DeleteFunc(slices.Clone(p.members), func(m *memberState) bool {
		return m.State != Enabled || m.failing || m.healthyAt.After(at)
	})
}

func (p *poolState) count(at time.Time) {
	healthy := len(p.takers(at))
	if !p.hasServed || healthy < p.counts.FewestHealthy {
		p.counts.FewestHealthy = healthy
	}
	if p.serving && healthy == 0 {
		p.counts.Outages++
	}
	p.serving = healthy > 0
	p.hasServed = p.hasServed || p.serving
}

func (p *poolState) status(member Member, now time.Time) MemberStatus {
	var status MemberStatus
	for _, m := range slices.Concat(p.members, p.removed) {
		if m.key() != member.key() {
			continue
		}
		status.Connections += len(m.ends)
		if m.healthyAt.After(now) {
			status.Health = Starting
		}
	}
	return status
}
