package reconcile_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestOldObjectKeepsWhatItUsesUntilItsSuccessorExists(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web"}, pool{Name: "shop", Protocol: "tcp", Members: []member{{Host: "web"}}})
	before := d.snapshot()
	_, err := d.as("blue", anything).Sync(t.Context(), objects{pool{Name: "shop", Protocol: "bad"}})
	require.ErrorContains(t, err, "the old object was put back")
	assert.Equal(t, before, d.snapshot())
}

func TestNoLinkOfAChainIsTakenDownIfItsFootCannotReturn(t *testing.T) {
	d := newDevice()
	stack := func(protocol string, members ...member) objects {
		return objects{pool{Name: "p", Protocol: protocol, Members: members}, cert{Name: "c"}, front{Name: "f", Pool: "p", Certs: []string{"c"}}, machine{Name: "m", Front: "f"}}
	}
	d.given(t, "blue", stack("tcp")...)
	_, err := d.as("blue", anything).Sync(t.Context(), append(stack("udp", member{Host: "new"}), host{Name: "new", Zone: "bad"}))
	require.ErrorIs(t, err, errRefused)
	assert.Equal(t, []string{"create host new"}, d.writes())
}

func TestObjectThatLostItsMarkDuringTheRunIsNotDeletedByID(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", disk{Key: "k", Name: "data"})
	at := id("disk", "uuid-1")
	d.intercept = after("create host", func() { d.records[at] = record{d.records[at].object, ""} })
	_, err := d.as("blue", anything).Sync(t.Context(), objects{host{Name: "web"}})
	require.ErrorIs(t, err, reconcile.ErrStale)
	assert.Contains(t, d.records, at)
}

func TestAnIDThatIsGoneNeverMeansANamesake(t *testing.T) {
	d := newDevice()
	d.put(disk{Name: "d"}, disk{Name: "d"})
	r := d.as("blue", anything|reconcile.TakeOver)
	r.Partial = true
	for range 2 {
		_, err := r.Sync(t.Context(), objects{reconcile.Absent(disk{Name: "d", UUID: "uuid-1"})})
		require.NoError(t, err)
		require.Contains(t, d.records, id("disk", "uuid-2"))
	}
	_, err := r.Plan(t.Context(), objects{disk{Name: "d", UUID: "uuid-1", Type: "ssd"}})
	assert.ErrorContains(t, err, `no object has the id "uuid-1"`)
}

func TestAnIDDoesNotEvictAnotherOwner(t *testing.T) {
	d := newDevice()
	d.given(t, "green", disk{Key: "theirs", Name: "data"})
	r, pinned := d.as("blue", anything|reconcile.TakeOver), disk{Key: "mine", Name: "data", UUID: "uuid-1"}
	for _, object := range (objects{pinned, reconcile.Absent(pinned)}) {
		_, err := r.Sync(t.Context(), objects{object, host{Name: "builtin"}})
		require.NoError(t, err)
		require.EqualValues(t, "trueup:1:disk:theirs:green", d.records[id("disk", "uuid-1")].mark)
	}
	pinned.Type = "ssd"
	assert.Equal(t, []string{`disk mine: it differs, and belongs to green under the key "theirs"`}, texts(mustPlan(t, r, pinned).Blockers()))

	// Anyone may take over a copy.
	d.records[id("disk", "copy")] = record{disk{UUID: "copy", Name: "data"}, "trueup:1:disk:theirs:green"}
	assert.Equal(t, "Plan: 1 to adopt.", mustPlan(t, r, disk{Key: "mine", Name: "data", UUID: "copy"}).Summary())
}

func TestReattachingNeedsItsOwnPermission(t *testing.T) {
	d := newDevice()
	stack := func(protocol string) objects {
		return objects{pool{Name: protocol}, cert{Name: "c"}, front{Name: "wipes", Pool: protocol, Certs: []string{"c"}}, machine{Name: "m", Front: "wipes"}}
	}
	d.given(t, "blue", stack("tcp")...)
	assert.Equal(t, []string{"machine m: detaching it loses data or an address (allow data-loss)"},
		texts(mustPlan(t, d.as("blue", reconcile.Downtime), stack("udp")...).Blockers()))
}

func TestSecretsThatWereOnlyReadAreRedacted(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", machine{Name: "m", Token: "hunter2!"})
	echo := fmt.Errorf("%w: hunter2!", errRefused)
	d.intercept = failing("update", echo)
	spec := d.spec()
	spec.AfterWrites = func(context.Context) error { return echo }
	_, err := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue"}.Sync(t.Context(), objects{machine{Name: "m", Labels: map[string]bool{"a": true}}})
	require.ErrorIs(t, err, errRefused)
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestZeroValuesNeitherPanicNorHang(t *testing.T) {
	for _, plan := range []*reconcile.Plan{{}, new(reconcile.Result).Plan()} {
		assert.NotPanics(t, func() {
			assert.True(t, plan.Empty())
			assert.Equal(t, "No changes.\n", plan.String())
			assert.Empty(t, len(plan.Changes())+len(plan.Steps())+len(plan.Kept())+len(plan.Notes())+len(plan.Blockers()))
			_, err := json.Marshal(plan)
			assert.NoError(t, err)
		})
	}
	assert.NotPanics(t, func() {
		var k reconcile.Kind
		assert.Equal(t, []any{"", nil, 0, reconcile.MarkOnObject, true}, []any{k.Name(), k.Type(), len(k.Fields()), k.Marks(), k.ReadOnly()})
		assert.Equal(t, "name: invalid", (&reconcile.InputError{Field: "name"}).Error())
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	_, err := reconcile.Reconciler{Target: &reconcile.Driver{}, Owner: "blue"}.PlanDestroy(ctx)
	assert.ErrorContains(t, err, "not made by NewDriver")
}

func TestTagOnAnEmbeddedStructIsNotSilentlyDropped(t *testing.T) {
	type Login struct{ Password string }
	type account struct {
		Login `trueup:"secret"`
	}
	_, err := reconcile.Fields[account]()
	assert.ErrorContains(t, err, "tag its fields")
}

func TestReferenceInAFieldThatIsNotModelledBlocksAReplace(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", host{Name: "web", Zone: "x"}, check{Name: "k", Type: "tcp"})
	checks := specOf[check](d)
	list := checks.List
	checks.Marks, checks.MayUse, checks.Get = reconcile.MarkInLedger, []string{"host"}, nil
	checks.List = func(ctx context.Context, r reconcile.ListRequest) ([]reconcile.Found[check], error) {
		all, err := list(ctx, r)
		all[0].Uses = []reconcile.ID{id("host", "web")}
		return all, err
	}
	spec := d.spec()
	spec.Kinds[1] = reconcile.NewKind(checks)
	r := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue", Allow: anything}
	assert.Equal(t, []string{"check k: it refers to host web in a field that cannot be declared, so the reference could not be restored"},
		texts(mustPlan(t, r, host{Name: "web", Zone: "y"}, check{Name: "k", Type: "tcp"}).Blockers()))
}

func TestNothingIsTakenDownForAReplaceThatCanNoLongerHappen(t *testing.T) {
	for _, writers := range []int{1, 4} {
		d := newDevice()
		a, b := pool{Name: "a", Members: []member{{Host: "web"}}}, pool{Name: "b", Members: []member{{Host: "web"}}}
		d.given(t, "blue", host{Name: "web", Zone: "x"}, a, b)
		a.Members = append(a.Members, member{Host: "new"})
		spec := d.spec()
		spec.Writers = writers
		r := reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "blue", Allow: anything}
		result, err := r.Sync(t.Context(), objects{host{Name: "web", Zone: "y"}, host{Name: "new", Zone: "bad"}, a, b})
		require.ErrorIs(t, err, errRefused)
		assert.Equal(t, []string{"create host new"}, d.writes())
		assert.Len(t, result.NotStarted(), 3)
	}
}

func TestStandInPassesNoPermissionToItsReferrers(t *testing.T) {
	d := newDevice()
	rest := objects{cert{Name: "other"}, front{Name: "stops", Certs: []string{"other"}}}
	d.given(t, "blue", append(rest, cert{Name: "c", Content: "old"}, machine{Name: "m", Cert: "c"})...)
	plan := mustPlan(t, d.as("blue", 0), append(rest, reconcile.Allow(cert{Name: "c", Content: "new"}, reconcile.Downtime), machine{Name: "m", Cert: "c", Front: "stops"})...)
	assert.Equal(t, []string{"machine m: changing front interrupts service (allow downtime)"}, texts(plan.Blockers()))
}

func TestErrorsFoundInsideARedactedOneAreRedactedToo(t *testing.T) {
	d, desired := newDevice(), objects{host{Name: "web", Password: "hunter2!"}, check{Name: "k", Type: "tcp"}}
	d.intercept = failing("create host", &reconcile.DeviceError{Code: "7", Message: "bad password hunter2!", Err: errRefused})
	_, err := d.as("blue", 0).Sync(t.Context(), desired)
	refusal, ok := errors.AsType[*reconcile.DeviceError](err)
	require.True(t, ok)
	assert.Equal(t, &reconcile.DeviceError{Code: "7", Message: "bad password (secret)", Err: errRefused}, refusal)

	hosts, spec := specOf[host](d), d.spec()
	hosts.Validate = func(h host) error { return reconcile.Invalid("password", "%s is weak", h.Password) }
	spec.Kinds[0] = reconcile.NewKind(hosts)
	err = reconcile.Validate(reconcile.NewDriver(spec), desired)
	fault, ok := errors.AsType[*reconcile.InputError](err)
	require.True(t, ok)
	assert.EqualError(t, fault, "host web: password: (secret) is weak")
}

func TestOwnerGivesItsObjectAnotherKeyByID(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", disk{Name: "data"})
	r := d.as("blue", 0)
	_, err := r.Sync(t.Context(), objects{disk{Key: "old", Name: "data", UUID: "uuid-1"}, disk{Name: "data"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"update disk old mark", "create disk data"}, d.writes(), "two objects never carry one key")
	assert.EqualValues(t, "trueup:1:disk:old:blue", d.records[id("disk", "uuid-1")].mark)
	assert.True(t, mustPlan(t, r, disk{Key: "old", Name: "data"}, disk{Name: "data"}).Empty())
}
