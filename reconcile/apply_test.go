package reconcile_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

var standInName = regexp.MustCompile(`trueup-[0-9a-f]{16}`)

// failing fails every call that starts with prefix.
func failing(prefix string, err error) func(string, func() error) error {
	return func(call string, carryOut func() error) error {
		if strings.HasPrefix(call, prefix) {
			return err
		}
		return carryOut()
	}
}

// after runs then once a call that starts with prefix has been carried out.
func after(prefix string, then func()) func(string, func() error) error {
	return func(call string, carryOut func() error) error {
		err := carryOut()
		if strings.HasPrefix(call, prefix) {
			then()
		}
		return err
	}
}

func poolOf(hosts ...string) pool {
	p := pool{Name: "shop"}
	for _, name := range hosts {
		p.Members = append(p.Members, member{Host: name})
	}
	return p
}

func TestFailureStopsOnlyWhatDependsOnIt(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web1"}, poolOf("web1"))
	result, err := d.as("blue", 0).Sync(t.Context(), objects{host{Name: "web2", Zone: "bad"}, poolOf("web2"), machine{Name: "m"}})
	require.ErrorIs(t, err, errRefused)
	assert.Equal(t, `failed: create host web2: refused
not started: delete host web1
not started: update pool shop
Applied: 1 done, 1 failed, 2 not started.
`, result.String())
	assert.Equal(t, []string{"create host web2", "create machine m"}, d.writes())
}

func TestRefusedReplacementIsPutBack(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web", Zone: "x", Comment: "by hand"}, pool{Name: "shop", Members: []member{{Host: "web", Weight: 7}}})
	before := d.snapshot()
	result, err := d.as("blue", anything).Sync(t.Context(), objects{host{Name: "web", Zone: "bad"}, poolOf("web")})
	require.ErrorIs(t, err, errRefused)
	assert.Equal(t, before, d.snapshot())
	assert.Equal(t, `failed: replace host web: create host web: refused; the old object was put back
failed: update pool shop: it was detached, and is attached again as before
Applied: 0 done, 2 failed, 0 not started.
`, result.String())

	_, err = d.as("blue", anything).Sync(t.Context(), objects{host{Name: "web", Zone: "bad", Password: "hunter2!"}, poolOf("web")})
	assert.ErrorContains(t, err, "not all of it could be read")
	assert.ErrorContains(t, err, "left detached from host web")
}

func TestReattachedMemberKeepsItsSettings(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web", Zone: "x"}, host{Name: "api"}, pool{Name: "shop", Members: []member{{"api", 2}, {"web", 7}}})
	d.given(t, "blue", host{Name: "web", Zone: "y"}, host{Name: "api"}, poolOf("api", "web"))
	assert.Equal(t, []member{{"api", 2}, {"web", 7}}, d.records[id("pool", "shop")].object.(pool).Members)
}

func TestNothingIsTakenDownIfItsReturnCannotWork(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web", Zone: "x"}, poolOf("web"))
	_, err := d.as("blue", anything).Sync(t.Context(), objects{host{Name: "web", Zone: "y"}, host{Name: "new", Zone: "bad"}, poolOf("web", "new")})
	require.ErrorIs(t, err, errRefused)
	assert.Equal(t, []string{"create host new"}, d.writes())
}

func TestLeftoverStandInWithOtherContentIsNotServed(t *testing.T) {
	d, f := newDevice(), front{Name: "f", Certs: []string{"c"}}
	d.given(t, "blue", cert{Name: "c", Content: "old"}, f)
	d.intercept = failing("update front", errRefused)
	_, err := d.as("blue", 0).Sync(t.Context(), objects{cert{Name: "c", Content: "wrong"}, f})
	require.ErrorIs(t, err, errRefused)

	d.intercept = after("update front", func() {
		served := d.records[id("front", "f")].object.(front).Certs[0]
		assert.Equal(t, "right", d.records[id("cert", served)].object.(cert).Content)
	})
	r := d.as("blue", 0)
	r.Partial = true
	_, err = r.Sync(t.Context(), objects{cert{Name: "c", Content: "right"}, f})
	require.NoError(t, err)
	assert.Len(t, d.records, 2)
}

func TestStalePlanWritesNothing(t *testing.T) {
	for want, meddle := range map[string]func(*device){
		"host new has appeared":         func(d *device) { d.put(host{Name: "new"}) },
		"host web is gone":              func(d *device) { delete(d.records, id("host", "web")) },
		"host web has changed":          func(d *device) { d.put(host{Name: "web", Comment: "theirs"}) },
		"host old is used by pool shop": func(d *device) { d.put(poolOf("old")) },
		"host old has another mark now": func(d *device) { d.records[id("host", "old")] = record{host{Name: "old"}, ""} },
		"":                              func(d *device) { d.put(host{Name: "web", Address: "unmanaged"}, host{Name: "unrelated"}) },
	} {
		d := newDevice()
		d.given(t, "blue", host{Name: "web"}, host{Name: "old"})
		r := d.as("blue", 0)
		plan := mustPlan(t, r, host{Name: "web", Comment: "ours"}, host{Name: "new"})
		meddle(d)
		result, err := r.Apply(t.Context(), plan)
		if want == "" {
			require.NoError(t, err)
			assert.Equal(t, "unmanaged", d.records[id("host", "web")].object.(host).Address)
			continue
		}
		require.ErrorIs(t, err, reconcile.ErrStale)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, d.writes())
		assert.Len(t, result.NotStarted(), 3)
	}
}

func TestReferrersAreCheckedAgainBeforeADelete(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "old"})
	d.intercept = after("create host new", func() { d.put(poolOf("old")) })
	_, err := d.as("blue", 0).Sync(t.Context(), objects{host{Name: "new"}})
	require.ErrorIs(t, err, reconcile.ErrStale)
	assert.Equal(t, []string{"create host new"}, d.writes())
}

func TestRetries(t *testing.T) {
	desired := objects{host{Name: "web"}, poolOf("web"), disk{Name: "d"}}
	for name, c := range map[string]struct {
		call     string
		err      error
		happened bool
		tries    int
	}{
		"a lost reply is looked up":        {"create disk", reconcile.ErrOutcomeUnknown, true, 1},
		"a lost request is repeated":       {"create disk", reconcile.ErrOutcomeUnknown, false, 2},
		"a lagging reference is retried":   {"update pool", reconcile.ErrNotFound, false, 2},
		"a harmless conflict is merged":    {"update pool", reconcile.ErrStale, false, 2},
		"a finished update is not resent":  {"update pool", reconcile.ErrOutcomeUnknown, true, 1},
		"a finished delete is not resent":  {"delete host", reconcile.ErrOutcomeUnknown, true, 1},
		"a delete that finds nothing ends": {"delete host", reconcile.ErrNotFound, true, 1},
	} {
		t.Run(name, func(t *testing.T) {
			d, tries := newDevice(), 0
			d.given(t, "blue", poolOf(), host{Name: "old"})
			d.intercept = func(call string, carryOut func() error) error {
				if !strings.HasPrefix(call, c.call) {
					return carryOut()
				}
				if tries++; tries > 1 {
					return carryOut()
				}
				if c.happened {
					require.NoError(t, carryOut())
				}
				return c.err
			}
			d.given(t, "blue", desired...)
			assert.Equal(t, c.tries, tries)
			assert.Len(t, d.records, 3)
		})
	}
}

func TestLedgerDoesNotClaimWhatSomeoneElseCreatedFirst(t *testing.T) {
	d := newDevice()
	d.intercept = after("ledger +", func() { d.put(check{Name: "k", Type: "tcp"}) })
	_, err := d.as("blue", 0).Sync(t.Context(), objects{check{Name: "k", Type: "tcp"}})
	require.ErrorIs(t, err, reconcile.ErrExists)
	assert.Empty(t, d.ledger)
}

func TestDroppedValueIsReported(t *testing.T) {
	d := newDevice()
	d.intercept = after("create host", func() { d.put(host{Name: "web"}) })
	result, err := d.as("blue", 0).Sync(t.Context(), objects{host{Name: "web", Comment: "kept?"}})
	require.ErrorIs(t, err, reconcile.ErrNotConverged)
	assert.EqualError(t, result.Failed()[0].Err, "did not converge: + comment: kept?")
}

func TestSecretEchoedByTheDeviceIsRedacted(t *testing.T) {
	d := newDevice()
	d.intercept = failing("create", fmt.Errorf("%w: bad password hunter2!", errRefused))
	r := d.as("blue", 0)
	r.Progress = func(e reconcile.Event) { assert.NotContains(t, fmt.Sprint(e.Err), "hunter2") }
	_, err := r.Sync(t.Context(), objects{host{Name: "web", Password: "hunter2!"}})
	require.ErrorIs(t, err, errRefused)
	assert.EqualError(t, err, "create host web: refused: bad password (secret)")
}

func TestStopFinishesTheInterruptionAndNothingElse(t *testing.T) {
	d, stop := newDevice(), make(chan struct{})
	d.given(t, "blue", host{Name: "web", Zone: "x"}, poolOf("web"), host{Name: "old"})
	d.intercept = after("delete host web", func() { close(stop) })
	r := d.as("blue", anything)
	r.Stop = stop
	result, err := r.Sync(t.Context(), objects{host{Name: "web", Zone: "y"}, poolOf("web")})
	require.ErrorIs(t, err, reconcile.ErrStopped)
	assert.Equal(t, []string{"replace host web", "update pool shop"}, texts(result.Done()))
	assert.Contains(t, d.records, id("host", "old"))
}

func TestCancelledApplyStillSaves(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	d := newDevice()
	d.intercept = after("create host a", cancel)
	spec, saved := d.spec(), false
	spec.AfterApply = func(ctx context.Context, r reconcile.AfterApplyRequest) error {
		saved = r.Wrote
		return ctx.Err()
	}
	result, err := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}.Sync(ctx, objects{host{Name: "a"}, host{Name: "b"}})
	require.ErrorIs(t, err, context.Canceled)
	assert.True(t, saved)
	assert.Equal(t, []string{"create host b"}, texts(result.NotStarted()))
}

func TestStandbyIsRefused(t *testing.T) {
	d := newDevice()
	spec := d.spec()
	spec.BeforeWrites = func(context.Context) error { return reconcile.ErrStandby }
	_, err := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}.Sync(t.Context(), objects{host{Name: "a"}})
	require.ErrorIs(t, err, reconcile.ErrStandby)
	assert.Empty(t, d.writes())
}

func manyHosts(n int) (hosts objects) {
	for i := range n {
		hosts = append(hosts, host{Name: fmt.Sprint("h", i), Address: fmt.Sprint("a", i)})
	}
	return hosts
}

func TestWritesRunSideBySideUpToTheBound(t *testing.T) {
	const bound = 3
	d := newDevice()
	var inFlight, most atomic.Int32
	full := make(chan struct{})
	release := sync.OnceFunc(func() { close(full) })
	d.intercept = func(call string, carryOut func() error) error {
		if isRead(call) {
			return carryOut()
		}
		defer inFlight.Add(-1)
		if n := inFlight.Add(1); n >= bound {
			most.Store(max(most.Load(), n))
			release()
		}
		<-full
		return carryOut()
	}
	spec := d.spec()
	spec.Writers = bound
	_, err := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}.Sync(t.Context(), manyHosts(20))
	require.NoError(t, err)
	assert.EqualValues(t, bound, most.Load())
}

func TestBulkCallGivesEachObjectItsOwnOutcome(t *testing.T) {
	d := newDevice()
	hosts, batches := specOf[host](d), 0
	hosts.CreateMany = func(ctx context.Context, requests []reconcile.CreateRequest[host]) (errs []error) {
		batches++
		for _, r := range requests {
			errs = append(errs, hosts.Create(ctx, r))
		}
		return errs
	}
	driver := reconcile.NewDriver(reconcile.DriverSpec{Name: "bulk", Kinds: []reconcile.Kind{reconcile.NewKind(hosts)}})
	result, err := reconcile.Reconciler{Target: driver, Owner: "blue"}.Sync(t.Context(), append(manyHosts(9), host{Name: "odd", Zone: "bad"}))
	assert.EqualError(t, err, "create host odd: refused")
	assert.Equal(t, 1, batches)
	assert.Len(t, result.Done(), 9)
}

func TestCollection(t *testing.T) {
	ctx, d := t.Context(), newDevice()
	d.given(t, "blue", host{Name: "web", Zone: "x"})
	target := d.as("blue", 0).Target
	hosts, disks, machines := reconcile.NewCollection[host](target), reconcile.NewCollection[disk](target), reconcile.NewCollection[machine](target)

	updated, err := hosts.Update(ctx, host{Name: "web", Comment: "new"})
	require.NoError(t, err)
	assert.Equal(t, host{Name: "web", Zone: "x", Comment: "new", Health: "up"}, updated)
	assert.EqualValues(t, "trueup:1:host:web:blue", d.records[id("host", "web")].mark)
	_, err = hosts.Update(ctx, host{Name: "web", Zone: "y"})
	assert.EqualError(t, err, "host web: zone: cannot change in place")
	_, err = hosts.Create(ctx, host{Name: "web"})
	assert.ErrorIs(t, err, reconcile.ErrExists)
	_, err = hosts.Get(ctx, host{Name: "nowhere"})
	assert.ErrorIs(t, err, reconcile.ErrNotFound)

	first, err := disks.Create(ctx, disk{Name: "d"})
	require.NoError(t, err)
	_, err = machines.Create(ctx, machine{Name: "m", Disks: []string{"d"}})
	require.NoError(t, err)
	second, err := disks.Create(ctx, disk{Name: "d"})
	require.NoError(t, err)
	assert.ErrorContains(t, disks.Delete(ctx, disk{Name: "d"}), "several objects match")
	assert.ErrorIs(t, disks.Delete(ctx, disk{UUID: first.UUID}), reconcile.ErrInUse)
	require.NoError(t, disks.Delete(ctx, disk{UUID: second.UUID}))
	left, err := disks.List(ctx)
	require.NoError(t, err)
	assert.Equal(t, []disk{first}, left)

	_, err = reconcile.NewCollection[stranger](target).List(ctx)
	assert.True(t, errors.Is(err, reconcile.ErrInvalid))
}

func TestExportPlansAsAdoptions(t *testing.T) {
	d := newDevice()
	d.put(host{Name: "builtin"}, host{Name: "web", Address: "a"}, poolOf("web"), disk{Name: "d"}, disk{Name: "d"}, disk{Name: "e"}, machine{Name: "m", Disks: []string{"uuid-2", "uuid-3"}})
	d.given(t, "green", host{Name: "theirs"})
	r := d.as("blue", 0)
	exported, err := r.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Equal(t, host{Name: "web", Address: "a"}, exported[0])

	result, err := r.Sync(t.Context(), exported)
	require.NoError(t, err)
	assert.Equal(t, "Plan: 6 to adopt.", result.Plan().Summary())
	assert.True(t, mustPlan(t, r, exported...).Empty())

	some, err := r.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{"host"}, Name: "w*"})
	require.NoError(t, err)
	assert.Equal(t, exported[:1], some)
	_, err = r.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{"hots"}})
	assert.ErrorContains(t, err, `no kind "hots"`)
}

func TestFailedSaveIsMadeUpForByAnEmptyRerun(t *testing.T) {
	spec := newDevice().spec()
	var wrote []bool
	spec.AfterApply = func(_ context.Context, r reconcile.AfterApplyRequest) error {
		if wrote = append(wrote, r.Wrote); len(wrote) == 1 {
			return errRefused
		}
		return nil
	}
	r := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}
	for range 3 {
		_, _ = r.Sync(t.Context(), objects{host{Name: "a"}})
	}
	assert.Equal(t, []bool{true, true, false}, wrote)
}

func TestBlockedErrorShowsTheDifference(t *testing.T) {
	d := newDevice()
	d.given(t, "green", host{Name: "web", Address: "a"})
	_, err := d.as("blue", 0).Sync(t.Context(), objects{host{Name: "web", Address: "b"}})
	assert.EqualError(t, err, "plan is blocked:\n  host web: it differs, and belongs to green (allow change-shared)\n    ~ address: a -> b")
}
