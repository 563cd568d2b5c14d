package reconcile

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// standIns returns object under each name that its stand-in can have. There are
// two, so that a leftover with outdated content need not be served again.
func (w *wish) standIns(owner string, object Object) []Object {
	if w.kind.standIn == nil || w.faulty {
		return nil
	}
	return mapSlice([]int{0, 1}, func(slot int) Object {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%d", owner, w.id.Kind, w.id.Key, slot))
		return w.kind.standIn(object, fmt.Sprintf("trueup-%x", sum[:8]))
	})
}

// standInIDs holds the stand-ins that listed objects can have left behind.
func (p *planner) standInIDs() map[ID]bool {
	ids := map[ID]bool{}
	if !slices.ContainsFunc(p.sorted, func(h *held) bool { return h.kind.standIn != nil && p.wishes.byID[h.id] == nil }) {
		return ids
	}
	for _, want := range p.wishes.all {
		for _, object := range want.standIns(p.settings.Owner, want.object) {
			ids[p.fold(object.ObjectID())] = true
		}
	}
	return ids
}

// offerStandIn spares a replaced object its downtime, if its kind opts in and
// every referrer can be repointed without any.
func (p *planner) offerStandIn(e *entry, referrers []*entry) {
	if e.action != Replace || e.kind.standIn == nil || e.risk.Has(DataLoss) {
		return
	}
	if len(referrers) == 0 {
		e.risk &^= Downtime
		return
	}
	standIn := p.chooseStandIn(e)
	if standIn == nil || p.noStandIn[e.id] {
		return
	}
	for _, referrer := range referrers {
		if _, effect, ok := p.tryClearing(referrer, map[ID]*entry{e.id: standIn}); !ok || effect.Risk != 0 {
			return
		}
	}
	if standIn.have == nil {
		p.planned[standIn.id], p.all = standIn, append(p.all, standIn)
	}
	e.standIn, standIn.partOf = standIn, e
	e.risk &^= Downtime
	e.reason += "; " + standIn.String() + " stands in meanwhile"
}

// chooseStandIn prefers a leftover with the right content, then a free name, then
// any leftover.
func (p *planner) chooseStandIn(e *entry) *entry {
	var fresh, outdated *entry
	for _, object := range e.want.standIns(p.settings.Owner, e.goal) {
		shown := object.ObjectID()
		want := &wish{id: p.fold(shown), shown: shown, kind: e.kind, object: object}
		leftover := p.planned[want.id]
		switch {
		case leftover == nil && p.objects[want.id] == nil:
			if fresh == nil {
				mark := claim{id: shown}.with(p.settings.Owner).mark()
				fresh = &entry{id: want.id, shown: shown, kind: e.kind, want: want, action: Create, goal: object, refs: e.refs, mark: mark}
			}
		case leftover == nil || leftover.action != Delete:
		case len(want.drift(leftover.have.object)) == 0:
			return leftover
		default:
			outdated = leftover
		}
	}
	if fresh != nil {
		return fresh
	}
	return outdated
}
