package reconcile_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/reconcile"
)

// narrowed lists farms through filter, and deletes nodes in bulk.
func (b *balancer) narrowed(filter func(reconcile.Mark) bool) reconcile.Reconciler {
	spec, farms, nodes := b.spec(), b.farmSpec(), balancerSpec[node](b)
	farms.ListOwned = func(context.Context, reconcile.ListOwnedRequest) (owned []reconcile.Found[farm], err error) {
		err = b.call("list own farms", func() error {
			for _, r := range b.records {
				if f, ok := r.object.(farm); ok && filter(r.mark) {
					owned = append(owned, reconcile.Found[farm]{Object: f, Mark: r.mark})
				}
			}
			return nil
		})
		return owned, err
	}
	nodes.Marks = reconcile.MarkInLedger
	nodes.DeleteMany = func(_ context.Context, requests []reconcile.DeleteRequest[node]) []error {
		err := b.call(fmt.Sprintf("delete %d nodes", len(requests)), func() error {
			for _, r := range requests {
				delete(b.records, r.Current.ObjectID())
			}
			return nil
		})
		return slices.Repeat([]error{err}, len(requests))
	}
	spec.Kinds[0], spec.Kinds[1] = reconcile.NewKind(nodes), reconcile.NewKind(farms)
	return reconcile.Reconciler{Target: reconcile.NewDriver(spec), Owner: "shop"}
}

func byOwner(m reconcile.Mark) bool { return strings.HasSuffix(string(m), ":shop") }

func TestAnEmptyPlanReadsOnlyTheOwnersObjects(t *testing.T) {
	b := newBalancer()
	converge(t, b.narrowed(byOwner), farm{Name: "web"})
	b.calls = nil
	assert.True(t, planOf(t, b.narrowed(byOwner), farm{Name: "web"}).Empty())
	assert.ElementsMatch(t, []string{"list node", "list own farms", "list keypair", "list site", "list ledger"}, b.calls)
}

func TestAFaultyFilterCausesNoWrongCreateOrDelete(t *testing.T) {
	for name, filter := range map[string]func(reconcile.Mark) bool{
		"right": byOwner, "ignored": func(reconcile.Mark) bool { return true }, "wrong": func(reconcile.Mark) bool { return false },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBalancer()
			converge(t, b.as("shop"), node{Name: "a"}, farm{Name: "web"})
			b.byHand(t, farm{Name: "theirs", Backends: []binding{{Node: "a"}}}, farm{Name: "stray"})
			p := planOf(t, b.narrowed(filter), farm{Name: "web"}, farm{Name: "stray"})
			assert.Equal(t, "[adopt farm stray]", fmt.Sprint(p.Changes()))
			assert.Equal(t, []reconcile.ID{id("node", "a")}, p.Kept())
		})
	}
}

func TestDeletesShareACall(t *testing.T) {
	b := newBalancer()
	f, nodes := web("a", "b", "c")
	converge(t, b.narrowed(byOwner), append(nodes, f)...)
	b.calls = nil
	destroy(t, b.narrowed(byOwner))
	assert.Equal(t, []string{"delete farm web", "delete 3 nodes"}, b.writes()[:2])
}
