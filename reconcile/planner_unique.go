package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trueup/trueup/internal/printable"
)

// handover is a unique key on its way to another object.
type handover struct {
	key   string
	taker *entry
	// through is the reference by which the key was held, if it is yielded early.
	through ID
}

// freeUniqueKeys makes whoever holds a unique key give it up before another
// object takes it.
func (p *planner) freeUniqueKeys() {
	takers := map[string]*entry{}
	for _, e := range p.all {
		if !e.desired() || e.action == "" {
			continue
		}
		var own []string
		if e.have != nil {
			own = e.kind.uniqueKeys(e.have.object)
		}
		for _, key := range e.kind.uniqueKeys(e.goal) {
			if other := takers[key]; other != nil && other != e {
				p.clash(e, key, other)
			} else if !slices.Contains(own, key) {
				takers[key] = e
				p.needHolders(e)
			}
		}
	}
	if len(takers) == 0 {
		return
	}
	for _, h := range p.sorted {
		for _, key := range h.kind.uniqueKeys(h.object) {
			if taker := takers[key]; taker != nil && taker.id != h.id {
				p.handOver(key, h, taker)
			}
		}
	}
}

// needHolders makes a partial run read every unique key before a replace, where
// the device's refusal would come only after the delete.
func (p *planner) needHolders(taker *entry) {
	for _, k := range p.kinds {
		if taker.action == Replace && k.hasUniqueKeys && !p.listed[k] {
			p.needs.wholeKinds = append(p.needs.wholeKinds, k)
		}
	}
}

func (p *planner) clash(e *entry, key string, other *entry) {
	p.faults.add(e.shown, fmt.Errorf("%s is also wanted by %s", key, other))
}

func (p *planner) handOver(key string, h *held, taker *entry) {
	switch holder := p.planned[h.id]; {
	case holder != nil && holder.desired() && !holder.blocked && slices.Contains(holder.kind.uniqueKeys(holder.goal), key):
		p.clash(taker, key, holder)
	case holder == nil || holder.action == "" || holder.action == Release:
		p.implyDetached(holder)
		p.block(taker, 0, "%s is held by %s, which stays", printable.Text(key), h)
	default:
		taker.after = append(taker.after, holder)
		holder.handovers = append(holder.handovers, handover{key: key, taker: taker})
		if holder.action == Delete && holder.partOf == nil && taker.action == Create {
			taker.succeed(holder, key)
		}
	}
}

// succeed joins e's create and holder's delete into one replace: what key stands
// for is gone for a moment, and comes back under a new name or kind.
func (e *entry) succeed(holder *entry, key string) {
	holder.partOf, e.action, e.risk = e, Replace, Downtime|holder.risk
	if e.kind == holder.kind {
		e.differences = e.want.drift(holder.have.object)
	}
	e.differences = append(renaming(holder.have.shown, e.shown), e.differences...)
	e.reason = fmt.Sprintf("forced by %s: %s holds %s", e.differences[0].Field, holder.have, printable.Text(key))
}

// awaitFormerKeys keeps a key from being used anew until the object that had it
// is marked with its new one.
func (p *planner) awaitFormerKeys() {
	for _, e := range p.all {
		if e.have == nil || !e.have.rekeyed() {
			continue
		}
		if heir := p.planned[p.fold(e.have.otherKey.id)]; heir != nil && heir.creates() {
			heir.after = append(heir.after, e)
		}
	}
}

// freeing is the step after which e holds no unique key that taker needs.
func (e *entry) freeing(taker *entry) *step {
	late := func(h handover) bool {
		return h.taker == taker && !slices.ContainsFunc(e.yields, func(y handover) bool { return y.key == h.key })
	}
	if len(e.yields) > 0 && !slices.ContainsFunc(e.handovers, late) {
		return e.interim
	}
	return cmp.Or(e.removal, e.write)
}

// predecessor is the object that a replace removes.
func (e *entry) predecessor() *entry {
	for _, holder := range e.after {
		if holder.partOf == e {
			return holder
		}
	}
	return e
}
