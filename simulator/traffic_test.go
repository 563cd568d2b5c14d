package simulator_test

import (
	"context"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/simulator"
)

var (
	noon = time.Date(2030, 5, 1, 12, 0, 0, 0, time.UTC)
	w1   = simulator.Member{Name: "w1", Address: "10.0.0.1", Port: 80}
	w2   = simulator.Member{Name: "w2", Address: "10.0.0.2", Port: 80}
)

// balancer is a device with one pool, which changes by a request.
type balancer struct {
	*simulator.Server
	clock *simulator.Clock
	t     *testing.T

	mu       sync.Mutex
	pool     simulator.Pool
	readings int
}

func newBalancer(t *testing.T, unhealthy []string, members ...simulator.Member) *balancer {
	t.Helper()
	b := &balancer{t: t, clock: simulator.NewClock(noon), pool: simulator.Pool{Name: "web", Members: members}}
	pools := func() []simulator.Pool {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.readings++
		return []simulator.Pool{b.pool}
	}
	var err error
	b.Server, err = simulator.Start(simulator.Device{Handler: http.NotFoundHandler(), Pools: pools}, simulator.Options{Clock: b.clock, Unhealthy: unhealthy})
	require.NoError(t, err)
	t.Cleanup(b.Close)
	return b
}

func (b *balancer) set(members ...simulator.Member) http.Header {
	b.mu.Lock()
	b.pool.Members = members
	b.mu.Unlock()
	request, err := http.NewRequestWithContext(b.t.Context(), http.MethodPut, b.URL, http.NoBody)
	require.NoError(b.t, err)
	reply, err := http.DefaultClient.Do(request)
	require.NoError(b.t, err)
	require.NoError(b.t, reply.Body.Close())
	return reply.Header
}

func in(state simulator.MemberState, grace time.Duration, m simulator.Member) simulator.Member {
	m.State, m.Grace = state, grace
	return m
}

func TestRepliesAreDatedByTheClock(t *testing.T) {
	b := newBalancer(t, nil)
	require.NoError(t, b.clock.Sleep(t.Context(), time.Hour))
	assert.Equal(t, "Wed, 01 May 2030 13:00:00 GMT", b.set().Get("Date"))
	assert.Zero(t, b.readings, "pools are not read until a test asks for traffic")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, b.clock.Sleep(ended, time.Hour), context.Canceled)
	assert.Equal(t, noon.Add(time.Hour), b.Now())
}

func TestWhatDropsConnections(t *testing.T) {
	for name, test := range map[string]struct {
		members []simulator.Member
		linger  time.Duration
		dropped int
	}{
		"removed":            {dropped: 15},
		"removed, lingering": {linger: 10 * time.Second, dropped: 10},
		"lingering enough":   {linger: 30 * time.Second},
		"off":                {members: []simulator.Member{in(simulator.Off, 0, w1)}, dropped: 15},
		"draining":           {members: []simulator.Member{in(simulator.Draining, 0, w1)}},
		"draining in haste":  {members: []simulator.Member{in(simulator.Draining, 20*time.Second, w1)}, dropped: 5},
		"moved":              {members: []simulator.Member{{Name: "w1", Address: "10.0.0.9", Port: 80}}, dropped: 15},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBalancer(t, nil, w1, w2)
			b.pool.Linger = test.linger
			b.Traffic.Start(simulator.Load{})
			assert.Equal(t, 15, b.Traffic.Status("web", w1).Connections)

			b.set(append(test.members, w2)...)
			b.clock.Advance(1000 * time.Hour)
			counts := b.Traffic.Counts()
			assert.Equal(t, test.dropped, counts.Dropped)
			assert.Equal(t, 3_600_000, counts.Accepted)
			assert.Zero(t, b.Traffic.Status("web", w1).Connections)
		})
	}
}

func TestAMemberThatIsStillStartingServesNobody(t *testing.T) {
	b := newBalancer(t, nil, w1)
	b.Traffic.DelayHealth(time.Hour)
	b.Traffic.DelayHealth(10*time.Second, "10.0.0.2:80")
	b.Traffic.Start(simulator.Load{})

	b.set(w2)
	assert.Equal(t, simulator.Starting, b.Traffic.Status("web", w2).Health)
	b.clock.Advance(15 * time.Second)
	assert.Equal(t, simulator.MemberStatus{Connections: 6}, b.Traffic.Status("web", w2))
	assert.Equal(t, simulator.Counts{Accepted: 6, Refused: 9, Dropped: 30, Outages: 1}, b.Traffic.Counts("web"))
	assert.Zero(t, b.Traffic.Counts("other"))
}

func TestAnOutageOfNoLengthCounts(t *testing.T) {
	b := newBalancer(t, nil)
	b.Traffic.Start(simulator.Load{})
	b.clock.Advance(time.Minute)
	b.set(w1, w2)
	assert.Equal(t, simulator.Counts{FewestHealthy: 2}, b.Traffic.Counts(), "a pool that never served has no outage")
	b.set()
	b.set(w1)
	assert.Equal(t, simulator.Counts{Outages: 1}, b.Traffic.Counts())
}

func TestHealthIsSetByAddress(t *testing.T) {
	b := newBalancer(t, []string{"10.0.0.1"}, w1, w2)
	assert.Equal(t, simulator.Unhealthy, b.Traffic.Status("web", w1).Health)
	b.Traffic.Start(simulator.Load{})
	assert.Equal(t, 30, b.Traffic.Status("web", w2).Connections)

	b.Traffic.SetHealthy("10.0.0.1")
	b.Traffic.SetUnhealthy("w2", "connection refused")
	b.clock.Advance(time.Minute)
	assert.Equal(t, simulator.MemberStatus{Health: simulator.Unhealthy, Reason: "connection refused"}, b.Traffic.Status("web", w2))
	assert.Equal(t, simulator.Counts{Accepted: 60, FewestHealthy: 1}, b.Traffic.Counts())
}
