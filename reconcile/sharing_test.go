package reconcile_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

func contribution(entries ...binding) (all objects) {
	for _, entry := range entries {
		all = append(all, node{Name: entry.Node})
	}
	return append(all, reconcile.Contribute(farm{Name: "web", Backends: entries}))
}

func destroy(t *testing.T, r reconcile.Reconciler) *reconcile.Plan {
	t.Helper()
	p, err := r.PlanDestroy(t.Context())
	require.NoError(t, err)
	_, err = r.Apply(t.Context(), p)
	require.NoError(t, err, "%v", p)
	return p
}

func TestAContributionToAHandMadeFarm(t *testing.T) {
	b := newBalancer()
	b.byHand(t, node{Name: "static"}, farm{Name: "web", Comment: "by hand", Backends: []binding{{Node: "static", Weight: 9}}})
	before, r := b.snapshot(), b.strict("guest")

	converge(t, r, contribution(binding{Node: "g"}, binding{Node: "h"})...)
	assert.Equal(t, []string{"g", "h", "static"}, b.members())
	assert.Contains(t, b.ledger, reconcile.Mark("trueup:1:entry.farm.backends:web%09g:guest"))
	exported, err := r.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{"farm"}, Minimal: true})
	require.NoError(t, err)
	assert.Equal(t, contribution(binding{Node: "g"}, binding{Node: "h"})[2:], exported)

	converge(t, r, node{Name: "unrelated"})
	destroy(t, r)
	assert.Equal(t, before, b.snapshot())
}

func TestTheOwnerLeavesContributionsAlone(t *testing.T) {
	b := newBalancer()
	owner, guest := b.strict("shop"), b.strict("guest")
	f, nodes := web("a")
	converge(t, owner, append(nodes, f)...)
	converge(t, guest, contribution(binding{Node: "g", Weight: 4})...)
	assert.Equal(t, "[farm web: contributed, and left alone: backends[g] by guest]", fmt.Sprint(planOf(t, owner, append(nodes, f)...).Notes()))

	assert.Contains(t, planOf(t, owner, reconcile.RenamedFrom(farm{Name: "www"}, "web")).String(),
		`! farm www: it cannot be renamed from "web", which is used by the contribution of guest`)

	owner.Allow, f.Protocol = reconcile.Downtime, "tcp"
	converge(t, owner, append(nodes, f)...)
	assert.True(t, planOf(t, guest, contribution(binding{Node: "g", Weight: 4})...).Empty(), "a replace puts them back")
	assert.Contains(t, destroy(t, owner).String(), "farm web: kept: no longer listed, but used by the contribution of guest")

	guest.Allow = reconcile.Downtime
	destroy(t, guest)
	destroy(t, owner)
	assert.Empty(t, b.snapshot())
}

func TestTheLastOwnerOutRemovesAnEntry(t *testing.T) {
	b := newBalancer()
	b.byHand(t, node{Name: "g"})
	converge(t, b.as("shop"), farm{Name: "web"})
	entry := contribution(binding{Node: "g"})[1]
	converge(t, b.as("one"), entry)
	assert.Equal(t, "Plan: 1 to adopt.", converge(t, b.as("two"), entry).Plan().Summary())
	converge(t, b.as("shop"), farm{Name: "web", Backends: []binding{{Node: "g"}}})

	for _, owner := range []string{"one", "two"} {
		assert.Equal(t, "Plan: 1 to release.", destroy(t, b.as(owner)).Summary())
		assert.Equal(t, []string{"g"}, b.members())
	}
	converge(t, b.as("shop"), farm{Name: "web"})
	assert.Empty(t, b.members())
	assert.Empty(t, b.ledger)
}

func TestContributionsThatAreRefused(t *testing.T) {
	b := newBalancer()
	b.byHand(t, node{Name: "a"}, node{Name: "g"}, node{Name: "h"})
	converge(t, b.as("shop"), farm{Name: "web", Backends: []binding{{Node: "a", Priority: 1}}})
	converge(t, b.as("one"), contribution(binding{Node: "g", Priority: 2})[1])
	for want, entry := range map[string]binding{
		"backends[h] cannot have priority 1: it is held by backends[a], which belongs to shop": {Node: "h", Priority: 1},
		"backends[h] cannot have priority 2: it is held by backends[g], which belongs to one":  {Node: "h", Priority: 2},
		"backends[g] differs, and belongs to one (allow change-shared)":                        {Node: "g", Weight: 3},
		"backends[a] differs, and belongs to shop (allow change-shared)":                       {Node: "a", Weight: 3},
	} {
		assert.Equal(t, "[farm web: "+want+"]", fmt.Sprint(planOf(t, b.as("two"), contribution(entry)[1]).Blockers()))
	}
	assert.Contains(t, planOf(t, b.as("two"), reconcile.Contribute(farm{Name: "none", Backends: []binding{{Node: "a"}}})).String(), "a contribution never creates it")
	target := b.as("two").Target
	assert.ErrorContains(t, reconcile.Validate(target, objects{reconcile.Contribute(farm{Name: "web", Comment: "x"})}), "comment: a contribution can list only entries of backends")
	assert.ErrorContains(t, reconcile.Validate(target, objects{reconcile.Contribute(site{Name: "shop"})}), "has no list that takes contributions")
}

func TestAPlanIsStaleOnceAnotherHasJoinedItsEntry(t *testing.T) {
	b := newBalancer()
	b.byHand(t, node{Name: "g"}, farm{Name: "web"})
	one := b.as("one")
	converge(t, one, contribution(binding{Node: "g"})[1])
	leaving, err := one.PlanDestroy(t.Context())
	require.NoError(t, err)
	converge(t, b.as("two"), contribution(binding{Node: "g"})[1])
	_, err = one.Apply(t.Context(), leaving)
	require.ErrorIs(t, err, reconcile.ErrStale)
	assert.Equal(t, []string{"g"}, b.members())
}

func TestSharingRenamingAndTransferKeepThePromises(t *testing.T) {
	f, nodes := web("a")
	renamed := objects{
		reconcile.RenamedFrom(node{Name: "z"}, "a"), reconcile.RenamedFrom(farm{Name: "www", Backends: []binding{{Node: "z"}}}, "web"), site{Name: "shop", Farm: "www"},
	}
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{Start: startBalancer, Scenarios: []reconciletest.Scenario{
		{Name: "contributions", Steps: []reconciletest.Step{
			{Desired: append(nodes, f)},
			{Owner: "one", Desired: contribution(binding{Node: "g"}, binding{Node: "h"})},
			{Owner: "one", Desired: contribution(binding{Node: "h", Weight: 2}, binding{Node: "i"})},
			{Owner: "one", TransferTo: "two"},
		}},
		{Name: "rename and transfer", Steps: []reconciletest.Step{
			{Desired: append(nodes, f, site{Name: "shop", Farm: "web"})}, {Desired: renamed}, {TransferTo: "heir"}, {Owner: "heir", Desired: renamed},
		}},
	}}))
}

func TestRename(t *testing.T) {
	b := newBalancer()
	r := b.strict("shop")
	converge(t, r, newShop().list()...)
	b.calls = nil
	s := newShop()
	s.farm.Name, s.site.Farm = "www", "www"
	renamed := objects{s.a, s.b, reconcile.RenamedFrom(s.farm, "web"), s.key, s.site}
	assert.Equal(t, "~ update farm www\n    # renamed in place\n    ~ name: web -> www\n\nPlan: 1 to update.\n", converge(t, r, renamed...).Plan().String())
	assert.Equal(t, []string{"rename farm web", "update farm www"}, b.writes())

	require.NoError(t, b.rename(s.farm, "oops"))
	assert.Contains(t, planOf(t, r, s.a).String(), `farm oops: it has the mark of "www", so it may have been renamed by hand; to claim it, list it with renamedFrom: www`)
	s.farm.Name, s.site.Farm = "oops", "oops"
	assert.Equal(t, "Plan: 1 to update.", converge(t, r, s.a, s.b, reconcile.RenamedFrom(s.farm, "www"), s.key, s.site).Plan().Summary())

	r.Partial, s.site.Name = true, "store"
	assert.Equal(t, "Plan: 1 to create, 1 to delete.", converge(t, r, reconcile.RenamedFrom(s.site, "shop")).Plan().Summary(), "a site cannot be renamed")
}

func TestRenamingWhereTheKeyIsInTheMarkKeepsTheObject(t *testing.T) {
	d := newDevice()
	converge(t, d.as("shop", 0), disk{Name: "old"}, machine{Name: "vm", Disks: []string{"old"}})
	d.calls = nil
	converge(t, d.as("shop", 0), reconcile.RenamedFrom(disk{Name: "new"}, "old"), machine{Name: "vm", Disks: []string{"new"}})
	assert.Equal(t, []string{"update disk new change:name mark"}, d.writes())
}

func TestTransferMovesOnlyWhatIsNamed(t *testing.T) {
	b := newBalancer()
	r := b.as("shop")
	converge(t, r, newShop().list()...)
	b.byHand(t, site{Name: "stray"})
	p, err := r.PlanTransfer(t.Context(), "heir", id("site", "stray"))
	require.NoError(t, err)
	assert.Equal(t, "[site stray: it cannot be transferred: it has no owner]", fmt.Sprint(p.Blockers()))

	b.calls = nil
	p, err = r.PlanTransfer(t.Context(), "heir", id("site", "shop"))
	require.NoError(t, err)
	_, err = r.Apply(t.Context(), p)
	require.NoError(t, err)
	assert.Equal(t, []string{"update site shop"}, b.writes())
	assert.True(t, planOf(t, b.as("heir"), newShop().site).Empty())
}

func TestModifySendsOnlyWhatChanged(t *testing.T) {
	b := newBalancer()
	f, nodes := web("a", "b")
	f.Timeout = time.Second
	converge(t, b.as("shop"), append(nodes, f)...)
	b.calls = nil
	farms := reconcile.NewCollection[farm](b.as("").Target)

	got, err := farms.Modify(t.Context(), "web", func(f *farm) error { f.Backends[1].Weight, f.Timeout = 5, 0; return nil })
	require.NoError(t, err)
	assert.Equal(t, farm{Name: "web", Protocol: "http", Timeout: 6 * time.Minute, Backends: []binding{{"a", 1, 0, "on"}, {"b", 5, 0, "on"}}}, got)
	assert.Equal(t, []string{"update farm web change:timeout change:backends[b].weight"}, b.writes())
	assert.Equal(t, reconcile.Mark("trueup:1:farm:web:shop"), b.records[id("farm", "web")].mark)

	_, err = farms.Modify(t.Context(), "web", func(f *farm) error { f.Comment = "lost"; return errRefused })
	assert.ErrorIs(t, err, errRefused)
	_, err = farms.Modify(t.Context(), "web", func(f *farm) error { f.Protocol = "tcp"; return nil })
	assert.ErrorContains(t, err, "cannot change in place")
	_, err = farms.Modify(t.Context(), "web", func(f *farm) error { f.Name = "www"; return nil })
	assert.ErrorContains(t, err, "cannot change the key")
	_, err = farms.Modify(t.Context(), "none", func(*farm) error { return nil })
	assert.ErrorIs(t, err, reconcile.ErrNotFound)
	assert.Empty(t, b.writes())
}

func TestAnEditNamesThoseWhoMayChangeItBack(t *testing.T) {
	const (
		ofShop  = "farm web: it belongs to shop, whose next run may change it back"
		ofGuest = "farm web: backends[g] belongs to guest, whose next run may change it back"
	)
	b := newBalancer()
	web, nodes := web("a")
	converge(t, b.as("shop"), append(nodes, web)...)
	converge(t, b.as("guest"), contribution(binding{Node: "g"})...)

	for name, c := range map[string]struct {
		edit  func(*farm)
		notes []string
	}{
		"nothing":               {func(*farm) {}, nil},
		"a setting":             {func(f *farm) { f.Timeout = time.Second }, []string{ofShop}},
		"the owner's entry":     {func(f *farm) { f.Backends[0].Weight = 5 }, []string{ofShop}},
		"a contributed entry":   {func(f *farm) { f.Backends[1].Weight = 5 }, []string{ofGuest}},
		"its removal":           {func(f *farm) { f.Backends = f.Backends[:1] }, []string{ofGuest}},
		"that and another edit": {func(f *farm) { f.Backends[1].Weight, f.Timeout = 5, time.Second }, []string{ofGuest, ofShop}},
	} {
		p, err := b.as("").PlanModify(t.Context(), id("farm", "web"), func(object reconcile.Object) (reconcile.Object, error) {
			f := object.(farm)
			c.edit(&f)
			return f, nil
		})
		require.NoError(t, err, name)
		assert.Equal(t, fmt.Sprint(c.notes), fmt.Sprint(p.Notes()), name)
	}
}

func TestAnEntryUnderAnIgnoredFieldGetsANote(t *testing.T) {
	b := newBalancer()
	f, nodes := web("a", "b")
	converge(t, b.as("shop"), append(nodes, farm{Name: "web", Backends: f.Backends[:1]})...)
	for _, path := range []string{"backends", "backends[b]"} {
		p := planOf(t, b.as("shop"), append(nodes, reconcile.Ignore(f, path))...)
		assert.True(t, p.Empty())
		assert.Equal(t, "[farm web: listed under an ignored field, and so not added: backends[b]]", fmt.Sprint(p.Notes()))
	}
}

// crowd is enough entries for a backup in several pieces.
func crowd() (entries []binding) {
	for i := range 12 {
		entries = append(entries, binding{Node: fmt.Sprint("guest-", i), Weight: i + 2})
	}
	return entries
}

func TestAReplaceThatIsCutLosesNoContribution(t *testing.T) {
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start: startBalancer, Faults: reconciletest.EveryWrite,
		Scenarios: []reconciletest.Scenario{{Name: "the parent is replaced", Steps: []reconciletest.Step{
			{Desired: objects{farm{Name: "web"}}},
			{Owner: "guest", Desired: contribution(crowd()...)},
			{Desired: objects{farm{Name: "web", Protocol: "tcp"}}, Allow: reconcile.Downtime, Replaces: []reconcile.ID{id("farm", "web")}},
		}}},
	}))
}

// cutBeforeCreate leaves the farm deleted, as by a run that was killed in its replace.
func cutBeforeCreate(t *testing.T, b *balancer, owner reconcile.Reconciler) {
	t.Helper()
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	owner.Progress = func(e reconcile.Event) {
		if e.Ended && e.Step.Action == reconcile.Delete {
			kill()
		}
	}
	_, err := owner.Sync(ctx, objects{farm{Name: "web", Protocol: "tcp"}})
	require.ErrorIs(t, err, context.Canceled)
	require.NotContains(t, b.records, id("farm", "web"))
}

func TestWhatHappensBetweenACutReplaceAndItsRerunCounts(t *testing.T) {
	start := func(t *testing.T) (b *balancer, owner reconcile.Reconciler) {
		b = newBalancer()
		owner = b.as("shop")
		owner.Allow = reconcile.Downtime
		converge(t, owner, farm{Name: "web"})
		converge(t, b.as("one"), contribution(binding{Node: "g", Weight: 4})...)
		converge(t, b.as("two"), contribution(binding{Node: "h", Weight: 5})...)
		cutBeforeCreate(t, b, owner)
		return b, owner
	}
	t.Run("a contributor leaves", func(t *testing.T) {
		b, owner := start(t)
		destroy(t, b.as("one"))
		converge(t, owner, farm{Name: "web", Protocol: "tcp"})
		assert.Equal(t, []string{"h"}, b.members())
		assert.True(t, planOf(t, b.as("two"), contribution(binding{Node: "h", Weight: 5})...).Empty())
		assert.NotContains(t, fmt.Sprint(b.ledger), "backup")
	})
	t.Run("what an entry uses is deleted by hand", func(t *testing.T) {
		b, owner := start(t)
		delete(b.records, id("node", "g"))
		converge(t, owner, farm{Name: "web", Protocol: "tcp"})
		assert.Equal(t, []string{"h"}, b.members())
	})
	t.Run("everybody leaves", func(t *testing.T) {
		b, owner := start(t)
		for _, r := range []reconcile.Reconciler{owner, b.as("one"), b.as("two")} {
			destroy(t, r)
		}
		assert.Empty(t, b.snapshot())
	})
}

func TestAReplaceIsStaleOnceAContributedEntryHasChanged(t *testing.T) {
	b := newBalancer()
	owner := b.as("shop")
	owner.Allow = reconcile.Downtime
	converge(t, owner, farm{Name: "web"})
	converge(t, b.as("guest"), contribution(binding{Node: "g", Weight: 4})...)
	p := planOf(t, owner, farm{Name: "web", Protocol: "tcp"})
	converge(t, b.as("guest"), contribution(binding{Node: "g", Weight: 5})...)
	_, err := owner.Apply(t.Context(), p)
	assert.ErrorIs(t, err, reconcile.ErrStale)
}
