package netscaler_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

var rolling = reconcile.RolloutPolicy{Batch: 2, MinUp: 8, WaitHealthy: 2 * time.Minute, Drain: 5 * time.Minute}

// fleet is a group of ten servers in one network, with a policy or without.
func fleet(network int, policy *reconcile.RolloutPolicy) (desired objects) {
	var names []string
	for i := range 10 {
		names = append(names, fmt.Sprintf("w%d-%d", network, i))
		desired = append(desired, server(names[i], fmt.Sprintf("10.0.%d.%d", network, i+1)))
	}
	if policy == nil {
		return append(desired, group("g", names...))
	}
	return append(desired, reconcile.Rollout(group("g", names...), *policy))
}

// busyLab has objects under load, whose new members take a while to come up.
func busyLab(t *testing.T, onRequest func(simulator.Request), desired objects) *lab {
	t.Helper()
	clock := simulator.NewClock(time.Now())
	l := newLab(t, netscalertest.Options{Options: simulator.Options{Clock: clock, OnRequest: onRequest}})
	l.Clock = clock
	l.sync(desired...)
	l.sim.Traffic.Start(simulator.Load{})
	l.sim.Traffic.DelayHealth(10 * time.Second)
	return l
}

func TestARolloutDropsNoConnectionWhereverItIsCut(t *testing.T) {
	for at, reached := 1, true; reached; at += stride(43) {
		t.Run(fmt.Sprint("at ", at), func(t *testing.T) {
			ctx, cut := context.WithCancel(t.Context())
			defer cut()
			var left atomic.Int64
			l := busyLab(t, func(simulator.Request) {
				if left.Add(-1) == 0 {
					cut()
				}
			}, fleet(1, nil))
			left.Store(int64(at))
			_, err := l.Sync(ctx, fleet(2, &rolling))
			if reached = left.Swap(-1) <= 0; !reached {
				require.NoError(t, err)
			}
			l.sync(fleet(2, &rolling)...)

			counts := l.sim.Traffic.Counts("g")
			assert.Zero(t, counts.Dropped+counts.Refused+counts.Outages, "%+v", counts)
			assert.GreaterOrEqual(t, counts.FewestHealthy, rolling.MinUp)
			assert.Len(t, l.sim.Snapshot(), 21)
		})
	}
}

func TestTheSameChangeWithoutAPolicyDropsConnections(t *testing.T) {
	l := busyLab(t, nil, fleet(1, nil))
	l.sync(fleet(2, nil)...)
	assert.Positive(t, l.sim.Traffic.Counts("g").Dropped)
}

func TestAMemberThatNeverComesUpStopsTheRollout(t *testing.T) {
	l := busyLab(t, nil, fleet(1, nil))
	for i := range 10 {
		l.sim.Traffic.SetUnhealthy(fmt.Sprint("10.0.2.", i+1), "Failure - HTTP response code 503 received")
	}
	err := l.fail(fleet(2, &rolling)...)
	require.ErrorIs(t, err, reconcile.ErrUnhealthy)
	require.ErrorContains(t, err, "tcp-default: Failure - HTTP response code 503 received")
	counts := l.sim.Traffic.Counts("g")
	assert.Equal(t, 10, counts.FewestHealthy)
	assert.Zero(t, counts.Dropped)
}

func TestAMemberIsDrainedAndEnabledByHand(t *testing.T) {
	l := busyLab(t, nil, fleet(1, nil))
	id := group("g").ObjectID()
	l.sim.ClearRequests()
	require.NoError(t, l.Drain(t.Context(), id, "w1-0:80", 5*time.Minute))
	assert.Equal(t, []string{"POST servicegroup?action=disable {graceful:YES,port:80,servername:w1-0,servicegroupname:g}"}, l.writes())
	assert.Zero(t, l.sim.Traffic.Status("g", simulator.Member{Name: "w1-0", Address: "10.0.1.1", Port: 80}).Connections)
	require.NoError(t, l.Enable(t.Context(), id, "w1-0:80", time.Minute))
	assert.Empty(t, l.plan(fleet(1, nil)...).Changes())
	assert.Zero(t, l.sim.Traffic.Counts("g").Dropped)
}

func TestStatusGivesHealthReasonsAndConnections(t *testing.T) {
	front := with(balancer("v", "g"), func(v *netscaler.LBVServer) { v.Services = []netscaler.ServiceBinding{{Name: "s"}} })
	l := busyLab(t, nil, objects{server("w1", "192.0.2.1"), server("w2", "192.0.2.2"), service("s", "w2", "ping"), group("g", "w1", "w2"), front})
	l.sim.Traffic.SetUnhealthy("192.0.2.2", "Failure - no route")
	l.sim.ClearRequests()
	all, err := l.Status(t.Context(), reconcile.StatusOptions{})
	require.NoError(t, err)
	assert.Empty(t, l.sim.Writes())
	seen := map[string]string{}
	note := func(name string, c reconcile.Condition) {
		if c.Connections != nil {
			seen[name] = fmt.Sprintf("%s %d %s", c.Health, *c.Connections, c.Reason)
		}
	}
	for _, status := range all {
		note(status.Key, status.Condition)
		for _, member := range status.Members {
			note(status.Key+"/"+member.Member, member.Condition)
		}
	}
	assert.Equal(t, map[string]string{
		"g": "up 30 ", "g/w1:80": "up 15 ", "g/w2:80": "down 15 tcp-default: Failure - no route",
		"s": "down 30 ping: Failure - no route", "v": "up 60 ", "v/s": "down 30 ping: Failure - no route",
	}, seen)
}

func TestServersTakeNewAddressesUnderARollout(t *testing.T) {
	l := busyLab(t, nil, fleet(1, nil))
	moved := fleet(1, &rolling)
	for i := range 10 {
		moved[i] = server(moved[i].ObjectID().Key, fmt.Sprint("10.0.2.", i+1))
	}
	l.sync(moved...)
	counts := l.sim.Traffic.Counts("g")
	assert.Zero(t, counts.Dropped)
	assert.GreaterOrEqual(t, counts.FewestHealthy, rolling.MinUp)
}

func TestAVirtualServersNewServiceIsUpBeforeTheOldLeaves(t *testing.T) {
	site := func(name, address string) objects {
		front := with(balancer("v"), func(v *netscaler.LBVServer) { v.Services = []netscaler.ServiceBinding{{Name: name}} })
		return objects{server(name, address), service(name, name), reconcile.Rollout(front, reconcile.RolloutPolicy{WaitHealthy: time.Minute})}
	}
	l := busyLab(t, nil, site("old", "192.0.2.1"))
	l.sync(site("new", "192.0.2.2")...)
	assert.Zero(t, l.sim.Traffic.Counts("v").Outages)
}
