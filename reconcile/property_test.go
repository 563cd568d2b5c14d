package reconcile_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trueup/trueup/reconcile"
)

// TestMain seeds the property tests. -rapid.seed and -rapid.checks override it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "150")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// drawStack draws objects that refer only to each other. Few names and values
// make clashes, between runs and between owners, common.
func drawStack(t *rapid.T) objects {
	some := func(label string, names ...string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !rapid.Bool().Draw(t, label+" "+name) })
	}
	one := func(label string, values ...string) string { return rapid.SampledFrom(values).Draw(t, label) }
	stack := objects{machine{Name: one("anchor", "m0", "m1")}}

	hosts, addresses := some("host", "h0", "h1", "h2"), rapid.Permutation([]string{"a", "b", "c", "d"}).Draw(t, "addresses")
	for i, name := range hosts {
		stack = append(stack, host{Name: name, Address: addresses[i], Zone: one("zone", "", "x", "y"), Password: "hunter2!"})
	}
	checks, certs, disks := some("check", "k0", "k1"), some("cert", "c0", "c1"), some("disk", "d0", "d1")
	for _, name := range checks {
		stack = append(stack, check{Name: name, Type: one("type", "tcp", "http")})
	}
	for _, name := range certs {
		stack = append(stack, cert{Name: name, Content: one("content", "old", "new", "newer")})
	}
	for _, name := range disks {
		stack = append(stack, disk{Name: name, Size: rapid.IntRange(1, 2).Draw(t, "size"), Type: one("type", "hdd", "ssd")})
	}
	pools := []string{""}
	for _, name := range rapid.Permutation(some("pool", "p0", "p1", "p2")).Draw(t, "pools") {
		p := pool{Name: name, Protocol: one("protocol", "tcp", "udp"), Check: one("check", append(checks, "")...), Backup: one("backup", pools...)}
		for _, h := range some("member", hosts...) {
			p.Members = append(p.Members, member{Host: h, Weight: rapid.IntRange(1, 2).Draw(t, "weight")})
		}
		stack, pools = append(stack, p), append(pools, name)
	}
	for _, name := range some("front", "f0", "f1") {
		if used := some("uses", certs...); len(used) > 0 && len(pools) > 1 {
			stack = append(stack, front{Name: name, Pool: one("pool", pools[1:]...), Certs: used})
		}
	}
	attached := map[string][]string{}
	for _, name := range disks {
		to := one("attached to", "", "m2", "m3")
		attached[to] = append(attached[to], name)
	}
	return append(stack, machine{Name: "m2", Disks: attached["m2"]}, machine{Name: "m3", Disks: attached["m3"]})
}

func planJSON(t require.TestingT, plan *reconcile.Plan) string {
	text, err := json.Marshal(plan)
	require.NoError(t, err)
	return string(text)
}

// foreign is the part of the device that carries no mark of owner, marks aside.
func foreign(d *device, owner string) map[reconcile.ID]reconcile.Object {
	theirs := map[reconcile.ID]reconcile.Object{}
	for at, r := range d.records {
		mark := r.mark
		for _, entry := range d.ledger {
			if strings.Contains(string(entry), ":"+at.Kind+":"+at.Key+":") {
				mark = entry
			}
		}
		if !strings.HasSuffix(string(mark), ":"+owner) {
			theirs[at] = r.object
		}
	}
	return theirs
}

func TestPromisesHoldForRandomHistories(t *testing.T) {
	var applied, blocked int
	rapid.Check(t, func(t *rapid.T) {
		d := newDevice()
		for range rapid.IntRange(2, 5).Draw(t, "runs") {
			if rapid.IntRange(0, 5).Draw(t, "hand edit") == 5 {
				_ = d.store(pool{Name: "handmade", Members: []member{{Host: "h0"}}}, "")
				_ = d.store(host{Name: "h2", Address: "e"}, d.records[id("host", "h2")].mark)
			}
			owner := rapid.SampledFrom([]string{"blue", "blue", "blue", "green"}).Draw(t, "owner")
			if checkRun(t, d, owner, drawStack(t)) {
				applied++
			} else {
				blocked++
			}
		}
		for _, owner := range []string{"blue", "green", "blue"} {
			r := d.as(owner, reconcile.DataLoss)
			plan, err := r.PlanDestroy(context.Background())
			require.NoError(t, err)
			_, err = r.Apply(context.Background(), plan)
			require.NoError(t, err, plan)
		}
	})
	require.Greater(t, applied, blocked, "most drawn runs should get as far as writing")
}

// checkRun reports whether the plan was free of blockers.
func checkRun(t *rapid.T, d *device, owner string, desired objects) bool {
	ctx := context.Background()
	partial, writers := rapid.IntRange(0, 4).Draw(t, "partial") == 4, rapid.SampledFrom([]int{1, 1, 4}).Draw(t, "writers")
	connect := func(d *device) reconcile.Reconciler {
		spec := d.spec()
		spec.Writers = writers
		return reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: owner, Partial: partial, Allow: reconcile.Downtime | reconcile.DataLoss}
	}
	d.calls = nil
	r, before, theirs := connect(d), d.copy(), foreign(d, owner)
	plan, err := r.Plan(ctx, desired)
	require.NoError(t, err)
	require.Empty(t, d.writes(), "planning writes nothing")
	require.NotContains(t, plan.String()+planJSON(t, plan), "hunter2")

	shuffled, err := r.Plan(ctx, rapid.Permutation(desired).Draw(t, "order"))
	require.NoError(t, err)
	require.Equal(t, planJSON(t, plan), planJSON(t, shuffled))

	d.calls = nil
	_, err = r.Apply(ctx, plan)
	if len(plan.Blockers()) > 0 {
		require.ErrorIs(t, err, reconcile.ErrBlocked)
		require.Empty(t, d.writes())
		return false
	}
	if partial && errors.Is(err, reconcile.ErrExists) { // an unlisted host has the address
		return false
	}
	calls := len(d.calls)
	require.NoError(t, err, "%s%q", plan, d.writes())
	for at, object := range theirs {
		require.Equal(t, object, d.records[at].object, "foreign %s changed\n%s", at, plan)
	}
	again, err := r.Plan(ctx, desired)
	require.NoError(t, err)
	require.True(t, again.Empty(), "%s\nthen\n%s", plan, again)

	for range min(calls, 4) {
		at, fault := rapid.IntRange(1, calls).Draw(t, "call"), rapid.SampledFrom([]string{"cut before", "cut after", "lost reply"}).Draw(t, "fault")
		replica := before.copy()
		r := connect(replica)
		plan, err := r.Plan(ctx, desired)
		require.NoError(t, err)
		replica.intercept = interrupt(at, fault)
		_, _ = r.Apply(ctx, plan)
		replica.intercept = nil
		first := replica.writes()
		result, err := connect(replica).Sync(ctx, desired)
		story := fmt.Sprintf("%s%s %d, after %q\n%s", plan, fault, at, first, result.Plan())
		require.NoError(t, err, story)
		require.Equal(t, d.snapshot(), replica.snapshot(), story)
	}
	return true
}

func interrupt(at int, fault string) func(string, func() error) error {
	var count atomic.Int32
	return func(call string, carryOut func() error) error {
		switch n := int(count.Add(1)); {
		case n < at, n > at && fault == "lost reply":
			return carryOut()
		case n == at && fault != "cut before":
			_ = carryOut()
		}
		if isRead(call) {
			return errors.New("no reply")
		}
		return reconcile.ErrOutcomeUnknown
	}
}
