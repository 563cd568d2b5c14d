package plan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

const standInPrefix = "trueup-"

// standIns returns value under each name that want's stand-in can have. There are
// two, so that a leftover with outdated content need not be served again.
func standIns(want *desired.Object, owner string, value any) []any {
	if want.Kind.StandIn == nil || want.Faulty || want.Contributes || want.AnyOwner {
		return nil
	}
	return lists.Map([]int{0, 1}, func(slot int) any {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%d", owner, want.Folded.Kind, want.Folded.Key, slot))
		return want.Kind.StandIn(value, fmt.Sprintf("%s%x", standInPrefix, sum[:8]))
	})
}

// standInIDs holds the stand-ins that listed objects can have left behind.
func (d *draft) standInIDs() map[ident.ID]bool {
	ids := map[ident.ID]bool{}
	if !slices.ContainsFunc(d.objects, func(o *actual.Object) bool { return o.Kind.StandIn != nil && d.desired.Get(o.Folded) == nil }) {
		return ids
	}
	for _, want := range d.desired.All {
		for _, value := range standIns(want, d.Owner, want.Value) {
			ids[d.device.Fold(want.Kind.IDOf(value))] = true
		}
	}
	return ids
}

// offerStandIn spares a replaced object its downtime, if its kind opts in and
// every referrer can be repointed without any.
func (d *draft) offerStandIn(e *decision, referrers []*decision) {
	if e.action != Replace || e.kind.StandIn == nil || e.risk.Has(permit.DataLoss) {
		return
	}
	if len(referrers) == 0 {
		e.risk &^= permit.Downtime
		return
	}
	standIn := d.chooseStandIn(e)
	if standIn == nil || d.fixes.noStandIn[e.folded] {
		return
	}
	for _, referrer := range referrers {
		if _, effect, ok := d.tryDetaching(referrer, map[ident.ID]*decision{e.folded: standIn}); !ok || effect.Risk != 0 {
			return
		}
	}
	if standIn.have == nil {
		d.decisions[standIn.folded], d.all = standIn, append(d.all, standIn)
	}
	e.standIn, standIn.partOf = standIn, e
	e.risk &^= permit.Downtime
	e.reason += "; " + standIn.String() + " stands in meanwhile"
}

// chooseStandIn prefers a leftover with the right content, then a free name, then
// any leftover.
func (d *draft) chooseStandIn(e *decision) *decision {
	var fresh, outdated *decision
	for _, value := range standIns(e.want, d.Owner, e.goal) {
		id := e.kind.IDOf(value)
		want := &desired.Object{ID: id, Folded: d.device.Fold(id), Kind: e.kind, Value: value}
		switch leftover := d.decisions[want.Folded]; {
		case leftover == nil && !d.snapshot.Has(want.Folded):
			ours := mark.Record{ID: id, Owners: []string{d.Owner}}.Mark()
			fresh = cmp.Or(fresh, &decision{id: id, folded: want.Folded, kind: e.kind, want: want, action: Create, goal: value, refs: e.refs, mark: ours})
		case leftover == nil || leftover.action != Delete:
		case len(want.Drift(leftover.have.Value)) == 0:
			return leftover
		default:
			outdated = leftover
		}
	}
	return cmp.Or(fresh, outdated)
}
