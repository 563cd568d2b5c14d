package reconcile_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

const anything = reconcile.Downtime | reconcile.DataLoss

// given applies desired for owner and forgets the writes.
func (d *device) given(t *testing.T, owner string, desired ...reconcile.Object) {
	t.Helper()
	_, err := d.as(owner, anything).Sync(t.Context(), desired)
	require.NoError(t, err)
	d.writes()
}

func mustPlan(t *testing.T, r reconcile.Reconciler, desired ...reconcile.Object) *reconcile.Plan {
	t.Helper()
	plan, err := r.Plan(t.Context(), desired)
	require.NoError(t, err)
	return plan
}

func texts[T interface{ String() string }](items []T) (all []string) {
	for _, item := range items {
		all = append(all, item.String())
	}
	return all
}

func TestPlans(t *testing.T) {
	web, moved, anchor := host{Name: "web", Address: "a", Zone: "x"}, host{Name: "web", Address: "b", Zone: "x"}, machine{Name: "m"}
	rezoned, shop := host{Name: "web", Address: "a", Zone: "y"}, pool{Name: "shop", Members: []member{{Host: "web"}}}
	tls := objects{cert{Name: "c", Content: "old"}, front{Name: "f", Certs: []string{"c"}}}
	for name, c := range map[string]struct {
		byHand, blue, green objects // on the device beforehand
		desired             objects // by blue
		allow               reconcile.Permission
		partial, reattach   bool
		writes              []string
		blockers, notes     []string
	}{
		"an unowned match is adopted": {
			byHand: objects{web}, desired: objects{web}, writes: []string{"update host web mark"}},
		"an unowned difference blocks": {
			byHand: objects{web}, desired: objects{moved}, blockers: []string{"host web: it differs, and has no owner (allow take-over)"}},
		"take-over changes and marks in one write": {
			byHand: objects{web}, desired: objects{moved}, allow: reconcile.TakeOver, writes: []string{"update host web change:address mark"}},
		"take-over does not empty a list unasked": {
			byHand: objects{web, shop}, desired: objects{pool{Name: "shop"}}, allow: reconcile.TakeOver,
			blockers: []string{"pool shop: changing members interrupts service (allow downtime)"}},
		"another's match is joined": {
			green: objects{web}, desired: objects{web}, writes: []string{"update host web mark"}},
		"another's difference blocks, even under take-over": {
			green: objects{web}, desired: objects{moved}, allow: reconcile.TakeOver,
			blockers: []string{"host web: it differs, and belongs to green (allow change-shared)"}},
		"a shared object can be updated": {
			green: objects{web}, blue: objects{web}, desired: objects{reconcile.Allow(moved, reconcile.ChangeShared)},
			writes: []string{"update host web change:address"}},
		"a shared object is never replaced": {
			green: objects{web}, blue: objects{web}, desired: objects{rezoned}, allow: anything | reconcile.ChangeShared | reconcile.TakeOver,
			blockers: []string{"host web: it needs replacing (forced by zone), but it is shared with green"}},
		"a shared object is released": {
			green: objects{web}, blue: objects{anchor, web}, desired: objects{anchor}, writes: []string{"update host web mark"}},
		"an adopted object is released": {
			byHand: objects{web}, blue: objects{anchor, web}, desired: objects{anchor}, writes: []string{"update host web mark"}},
		"a retained object is not replaced": {
			blue: objects{reconcile.Retain(web)}, desired: objects{rezoned}, allow: anything,
			blockers: []string{"host web: it needs replacing (forced by zone), but it was adopted or retained (allow take-over)"}},
		"what a foreign object uses is kept": {
			blue: objects{anchor, web, shop}, green: objects{pool{Name: "theirs", Backup: "shop"}}, desired: objects{anchor},
			notes: []string{"host web: kept: no longer listed, but used by pool shop", "pool shop: kept: no longer listed, but used by pool theirs"}},
		"absent of something in use blocks": {
			blue: objects{web, shop}, desired: objects{reconcile.Absent(host{Name: "web"})}, partial: true,
			blockers: []string{"host web: cannot be absent: it is used by pool shop"}},
		"dropped waits while in use": {
			blue: objects{web, shop}, desired: objects{reconcile.Dropped(web)}, partial: true,
			notes: []string{"host web: kept: no longer listed, but used by pool shop"}},
		"an unlisted referrer blocks a replace": {
			blue: objects{web, shop}, desired: objects{rezoned}, partial: true, allow: anything,
			blockers: []string{"host web: it cannot be replaced while used by pool shop, which is not listed, so an interrupted run could not reattach it"}},
		"unless it may be reattached": {
			blue: objects{web, shop}, desired: objects{rezoned}, partial: true, reattach: true, allow: anything,
			writes: []string{"update pool shop remove:members[web]", "delete host web", "create host web", "update pool shop add:members[web]"}},
		"a dropped holder of an address is detached": {
			blue: objects{web, shop}, desired: objects{reconcile.Dropped(web), host{Name: "www", Address: "a"}}, partial: true, reattach: true, allow: anything,
			writes: []string{"update pool shop remove:members[web]", "delete host web", "create host www"}},
		"absent leaves an unowned object": {
			byHand: objects{web}, desired: objects{reconcile.Absent(web)}, partial: true, notes: []string{"host web: left alone: it has no owner"}},
		"a partial run prunes nothing": {
			blue: objects{anchor, web}, desired: objects{anchor}, partial: true},
		"a built-in object is never written": {
			byHand: objects{host{Name: "builtin"}}, desired: objects{host{Name: "builtin", Comment: "x"}}, allow: reconcile.TakeOver,
			blockers: []string{"host builtin: it differs, and is built in"}},
		"a mark that cannot change is not forced": {
			byHand: tls[:1], desired: tls[:1], notes: []string{"cert c: used as it is: its mark cannot be changed"}},
		"a retain that cannot be recorded blocks": {
			blue: tls[:1], desired: objects{reconcile.Retain(tls[0])}, blockers: []string{"cert c: Retain cannot be recorded: its mark cannot be changed"}},
		"the ledger is written before the create and after the delete": {
			blue: objects{check{Name: "old", Type: "tcp"}}, desired: objects{check{Name: "new", Type: "tcp"}},
			writes: []string{"ledger +trueup:1:check:new:blue", "create check new", "delete check old", "ledger -trueup:1:check:old:blue"}},
		"additions come before removals": {
			blue: objects{web, shop}, desired: objects{host{Name: "web2"}, pool{Name: "shop", Members: []member{{Host: "web2"}}}},
			writes: []string{"create host web2", "update pool shop add:members[web2] remove:members[web]", "delete host web"}},
		"a replace needs permission": {
			blue: objects{web}, desired: objects{rezoned}, blockers: []string{"host web: replacing it interrupts service (allow downtime)"}},
		"an object in use is detached and reattached": {
			blue: objects{web, shop}, desired: objects{reconcile.Allow(rezoned, reconcile.Downtime), shop},
			writes: []string{"update pool shop remove:members[web]", "delete host web", "create host web", "update pool shop add:members[web]"}},
		"an immutable referrer is replaced too": {
			blue:    append(objects{pool{Name: "p", Protocol: "tcp"}, front{Name: "f", Pool: "p", Certs: []string{"c"}}}, tls[0]),
			desired: append(objects{pool{Name: "p", Protocol: "udp"}, front{Name: "f", Pool: "p", Certs: []string{"c"}}}, tls[0]), allow: reconcile.Downtime,
			writes: []string{"delete front f", "delete pool p", "create pool p", "create front f"}},
		"a foreign referrer blocks a replace": {
			blue: objects{web}, green: objects{shop}, desired: objects{rezoned}, allow: anything,
			blockers: []string{"host web: it cannot be replaced while used by pool shop, which belongs to green"}},
		"an ignored reference blocks a replace": {
			blue: objects{web, shop}, desired: objects{rezoned, reconcile.Ignore(shop, "members")}, allow: anything,
			blockers: []string{"pool shop: its reference to host web is ignored or not declared, so an interrupted run could not restore it"}},
		"an ignored field blocks a replace": {
			blue: objects{web}, desired: objects{reconcile.Ignore(rezoned, "comment")}, allow: anything,
			blockers: []string{"host web: it needs replacing (forced by zone), but that would lose the ignored comment"}},
		"a stand-in needs no permission": {
			blue: tls, desired: objects{cert{Name: "c", Content: "new"}, tls[1]},
			writes: []string{"create cert STANDIN", "update front f add:certs remove:certs", "delete cert c", "create cert c", "update front f add:certs remove:certs", "delete cert STANDIN"}},
		"a new name on the same address is a replace": {
			blue: objects{web, shop}, desired: objects{host{Name: "www", Address: "a"}, pool{Name: "shop", Members: []member{{Host: "www"}}}}, allow: reconcile.Downtime,
			writes: []string{"update pool shop remove:members[web]", "delete host web", "create host www", "update pool shop add:members[www]"}},
		"the holder of an address moves first": {
			blue: objects{web}, desired: objects{moved, host{Name: "api", Address: "a"}}, writes: []string{"update host web change:address", "create host api"}},
		"a foreign holder blocks": {
			byHand: objects{web}, desired: objects{host{Name: "www", Address: "a"}}, blockers: []string{"host www: address a is held by host web, which stays"}},
		"a partial replace looks for the holder first": {
			byHand: objects{host{Name: "other", Address: "b"}}, blue: objects{web}, desired: objects{host{Name: "web", Address: "b", Zone: "y"}}, partial: true, allow: anything,
			blockers: []string{"host web: address b is held by host other, which stays"}},
		"a swap of addresses is a cycle": {
			blue: objects{web, host{Name: "api", Address: "b"}}, desired: objects{moved, host{Name: "api", Address: "a"}},
			blockers: []string{"host api: host api, host web wait for each other; make the change in two runs"}},
		"shrinking loses data": {
			blue: objects{disk{Name: "d", Size: 2}}, desired: objects{disk{Name: "d", Size: 1}},
			blockers: []string{"disk d: changing size loses data or an address (allow data-loss)"}},
		"an impossible change has no permission": {
			blue: objects{disk{Name: "d", Size: 2}}, desired: objects{disk{Name: "d", Size: 2000}}, allow: anything,
			blockers: []string{"disk d: changing size in this way is impossible"}},
		"an input to creation is not looked up again": {
			blue: objects{disk{Name: "d", Image: "debian"}}, desired: objects{disk{Name: "d", Image: "withdrawn"}}},
		"several matches by name block": {
			byHand: objects{disk{Name: "d"}, disk{Name: "d"}}, desired: objects{disk{Name: "d"}},
			blockers: []string{"disk d: several objects match: disk uuid-1, disk uuid-2; give the id of the one that is meant"}},
		"an id picks among them": {
			byHand: objects{disk{Name: "d"}, disk{Name: "d"}}, desired: objects{disk{Name: "d", UUID: "uuid-2"}}, writes: []string{"update disk d mark"}},
		"a key of the caller's adopts by name": {
			byHand: objects{disk{Name: "d"}}, desired: objects{disk{Key: "k", Name: "d"}}, writes: []string{"update disk k mark"}},
		"a write-only field is sent only when asked": {
			blue: objects{web}, desired: objects{reconcile.Resend(host{Name: "web", Password: "hunter2!"}, "password")}, writes: []string{"update host web change:password"}},
		"a merged map touches only its own keys": {
			blue: objects{machine{Name: "m", Labels: map[string]bool{"a": true, "b": true}}}, desired: objects{machine{Name: "m", Labels: map[string]bool{"b": false, "c": true}}},
			writes: []string{"update machine m remove:labels[b] add:labels[c]"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDevice()
			d.put(c.byHand...)
			// Whoever makes what the other refers to goes first.
			if c.green != nil {
				if _, err := d.as("green", 0).Sync(t.Context(), c.green); err != nil {
					d.given(t, "blue", c.blue...)
					d.given(t, "green", c.green...)
				}
			}
			if c.blue != nil {
				d.given(t, "blue", c.blue...)
			}
			d.writes()
			r := d.as("blue", c.allow)
			r.Partial, r.Reattach = c.partial, c.reattach

			result, err := r.Sync(t.Context(), c.desired)
			require.NotNil(t, result.Plan(), err)
			assert.Equal(t, c.blockers, texts(result.Plan().Blockers()))
			assert.Equal(t, c.notes, texts(result.Plan().Notes()))
			writes := d.writes()
			for i := range writes {
				writes[i] = standInName.ReplaceAllString(writes[i], "STANDIN")
			}
			assert.Equal(t, c.writes, writes)
			if c.blockers != nil {
				require.ErrorIs(t, err, reconcile.ErrBlocked)
			} else {
				require.NoError(t, err)
			}
		})
	}
}

func TestMarksOfOthersMakeAnObjectForeign(t *testing.T) {
	for mark, takeOverWorks := range map[reconcile.Mark]bool{
		"trueup:1:host:other:blue": true, "trueup:1:pool:web:blue": true, "trueup:1:host": true, "trueup:2:host:web:blue": false,
	} {
		d := newDevice()
		d.records[id("host", "web")] = record{host{Name: "web"}, mark}
		d.given(t, "blue", machine{Name: "m"})
		assert.Equal(t, mark, d.records[id("host", "web")].mark, "neither pruned nor released")

		_, err := d.as("blue", reconcile.TakeOver).Sync(t.Context(), objects{host{Name: "web", Comment: "x"}})
		assert.Equal(t, takeOverWorks, err == nil, mark)
	}
}

func TestRenamedObjectIsRenamedBack(t *testing.T) {
	d := newDevice()
	desired := objects{disk{Name: "data"}, machine{Name: "m", Disks: []string{"data"}}}
	d.given(t, "blue", desired...)
	d.put(disk{UUID: "uuid-1", Name: "scratch"}, disk{Name: "data"})

	result, err := d.as("blue", 0).Sync(t.Context(), desired)
	require.NoError(t, err)
	assert.Equal(t, []string{"update disk data change:name"}, d.writes())
	observed, ok := reconcile.Observed[disk](result, desired[0])
	require.True(t, ok)
	assert.Equal(t, "uuid-1", observed.UUID)
}

func TestLedgerEntryWithoutObjectIsDropped(t *testing.T) {
	d := newDevice()
	d.ledger = []reconcile.Mark{"trueup:1:check:gone:blue", "trueup:1:check:theirs:green"}
	d.given(t, "blue", machine{Name: "m"})
	assert.Equal(t, []reconcile.Mark{"trueup:1:check:theirs:green"}, d.ledger)
}

func TestMaxDeletes(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "a"}, host{Name: "b"})
	r := d.as("blue", 0)
	for limit, blockers := range map[int][]string{1: {"the plan deletes 2 objects, and at most 1 are allowed"}, 2: nil} {
		r.MaxDeletes = &limit
		plan, err := r.PlanDestroy(t.Context())
		require.NoError(t, err)
		assert.Equal(t, blockers, texts(plan.Blockers()))
	}
}

func TestPartialRunReadsOnlyWhatItNeeds(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "a"}, host{Name: "b"}, pool{Name: "p"})
	r := d.as("blue", 0)
	r.Partial = true
	mustPlan(t, r, pool{Name: "p", Members: []member{{Host: "a"}}})
	assert.Equal(t, []string{"get pool p", "get host a"}, d.calls)
}

type stranger struct{}

func (stranger) ObjectID() reconcile.ID { return id("stranger", "x") }

func TestAllBadInputIsReportedAtOnce(t *testing.T) {
	d := newDevice()
	_, err := d.as("blue", 0).Sync(t.Context(), objects{
		nil, (*host)(nil), stranger{}, host{}, host{Name: "a/b"}, check{Name: "k"},
		host{Name: "twice", Comment: "one"}, host{Name: "twice", Comment: "two"},
		host{Name: "secret", Password: "hunter2!"}, host{Name: "secret", Password: "hunter3!"},
		host{Name: "same"}, &host{Name: "same"},
		host{Name: "x", Address: "a"}, host{Name: "y", Address: "a"},
		pool{Name: "p", Members: []member{{Host: "nowhere"}, {Host: "a/b"}}},
		pool{Name: "q", Members: []member{{Host: "x", Weight: 1}, {Host: "x", Weight: 2}}},
		reconcile.Ignore(machine{Name: "m"}, "Labels"), reconcile.Resend(cert{Name: "c"}, "content"),
		disk{Name: "d", Image: "withdrawn"},
	})
	require.ErrorIs(t, err, reconcile.ErrInvalid)
	assert.Equal(t, `object 0: is nil
object 1: is nil
object 2: reconcile_test.stranger is not a kind of memory
cert c: content: only a write-only field can be resent, and this one is immutable
check k: type: is required
disk d: image: no such image
host: name: is required
host a/b: name: holds a slash
host secret: password: declared twice, differently
host twice: declared twice, differently: ~ comment: one -> two
host y: address a is also wanted by host x
machine m: Labels: no such field; did you mean "labels"?
pool p: members.host: refers to host "nowhere", which is neither listed nor on the device
pool q: members: two different elements have one key: {host: x, weight: 1} and {host: x, weight: 2}`, err.Error())
	assert.Empty(t, d.writes())
}

func TestBadSettings(t *testing.T) {
	good := newDevice().as("blue", 0)
	for want, plan := range map[string]func(context.Context) (*reconcile.Plan, error){
		"Target: is required":   reconcile.Reconciler{Owner: "blue"}.PlanDestroy,
		`Owner: "Blue" must be`: reconcile.Reconciler{Target: good.Target, Owner: "Blue"}.PlanDestroy,
		"cannot destroy":        reconcile.Reconciler{Target: good.Target, Owner: "blue", Partial: true}.PlanDestroy,
		"no object is desired":  func(ctx context.Context) (*reconcile.Plan, error) { return good.Plan(ctx, nil) },
		"plan a destroy": func(ctx context.Context) (*reconcile.Plan, error) {
			return good.Plan(ctx, objects{reconcile.Absent(host{Name: "a"})})
		},
	} {
		_, err := plan(t.Context())
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
	_, err := newDevice().as("blue", 0).Apply(t.Context(), mustPlan(t, good, host{Name: "a"}))
	assert.ErrorContains(t, err, "not made for this target")
}

func TestFailedReadIsNeverAnEmptyDevice(t *testing.T) {
	d, broken := newDevice(), errors.New("cut off")
	d.intercept = failing("list pool", broken)
	_, err := d.as("blue", 0).Plan(t.Context(), objects{host{Name: "a"}})
	assert.ErrorIs(t, err, broken)
}

func TestKeptAndRead(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web"})
	d.put(poolOf("web"))
	r := d.as("blue", 0)
	plan, err := r.PlanDestroy(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []reconcile.ID{id("host", "web")}, plan.Kept())

	seen, err := r.Read(t.Context(), host{Name: "web"})
	require.NoError(t, err)
	assert.Equal(t, reconcile.Observation{Object: host{Name: "web", Health: "up"}, Owners: []string{"blue"}}, seen)
}

func TestANewObjectWaitsForWritesBehindAnUnchangedOne(t *testing.T) {
	d := newDevice()
	tls, outer, middle := cert{Name: "c"}, pool{Name: "a", Backup: "b"}, pool{Name: "b", Backup: "z"}
	d.given(t, "blue", tls, outer, middle, pool{Name: "z"})
	plan := mustPlan(t, d.as("blue", 0), tls, outer, middle, pool{Name: "z", Script: "new"}, front{Name: "f", Pool: "a", Certs: []string{"c"}})
	steps := plan.Steps()
	require.Len(t, steps, 2)
	assert.Equal(t, id("front", "f"), steps[1].ID)
	assert.Len(t, steps[1].After, 1)
}

// pinned is fixed to a pool, and may be to a check, which it keeps if that is left out.
type pinned struct {
	Name  string `json:"name" trueup:"key"`
	Pool  string `json:"pool,omitempty" trueup:"immutable,ref=pool"`
	Check string `json:"check,omitempty" trueup:"immutable,ref=check"`
}

func (o pinned) ObjectID() reconcile.ID { return id("pinned", o.Name) }

func TestAReferrerThatIsReplacedTooKeepsNothingThatItLeftOut(t *testing.T) {
	d := newDevice()
	spec := d.spec()
	spec.Kinds = append(spec.Kinds, reconcile.NewKind(specOf[pinned](d)))
	r := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}
	_, err := r.Sync(t.Context(), objects{check{Name: "old", Type: "tcp"}, pool{Name: "p", Protocol: "tcp"}, pinned{Name: "x", Pool: "p", Check: "old"}})
	require.NoError(t, err)

	desired := objects{reconcile.Allow(pool{Name: "p", Protocol: "udp"}, reconcile.Downtime), pinned{Name: "x", Pool: "p"}}
	result, err := r.Sync(t.Context(), desired)
	require.NoError(t, err)
	assert.Empty(t, result.Plan().Kept())
	assert.True(t, mustPlan(t, r, desired...).Empty())
}
