package plan

import (
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// link is a referrer, and what it refers to.
type link struct{ from, to ident.ID }

// cycleFixes is what earlier drafts have found that the next must do differently.
type cycleFixes struct {
	// detachEarly holds the references that are dropped in a step of their own.
	detachEarly map[link]bool
	// yieldEarly holds the objects that give up unique keys in a step of their own.
	yieldEarly map[ident.ID]bool
	noStandIn  map[ident.ID]bool
	coarseness map[ident.ID]coarseness
	// replaceFirst holds referrers that go with what they refer to, and thereby give up
	// something that the pruning or the unique keys depend on.
	replaceFirst map[ident.ID]forcedReplace
}

func newCycleFixes() cycleFixes {
	return cycleFixes{map[link]bool{}, map[ident.ID]bool{}, map[ident.ID]bool{}, map[ident.ID]coarseness{}, map[ident.ID]forcedReplace{}}
}

// fixCycle looks for a way out of a cycle, the mildest first: to do without a
// stand-in or batches, or to let go of something in a step of its own.
func (d *draft) fixCycle(cycle []*step) bool {
	slices.SortStableFunc(cycle, func(a, b *step) int { return d.device.Compare(a.of.folded, b.of.folded) })
	inside := map[*step]bool{}
	for _, s := range cycle {
		if e := s.of; e.isStandIn() && !d.fixes.noStandIn[e.partOf.folded] {
			d.fixes.noStandIn[e.partOf.folded] = true
			return true
		}
		if s.stage != nil {
			d.fixes.coarseness[s.of.folded] = s.of.rollout.coarseness + 1
			return true
		}
		inside[s] = true
	}
	return d.fixByDetaching(cycle, inside) || d.fixByYielding(cycle, inside) || d.fixByUntying(cycle, inside)
}

// fixByDetaching frees the deletes that wait for an update.
func (d *draft) fixByDetaching(cycle []*step, inside map[*step]bool) (fixed bool) {
	for _, s := range cycle {
		for _, earlier := range d.before(s) {
			referrer := earlier.of
			reference := link{referrer.folded, s.of.folded}
			if s.action == Delete && inside[earlier] && earlier == referrer.write && !referrer.creates() && !d.fixes.detachEarly[reference] {
				d.fixes.detachEarly[reference], fixed = true, true
			}
		}
	}
	return fixed
}

// fixByYielding picks one of several objects that trade unique keys to go first.
func (d *draft) fixByYielding(cycle []*step, inside map[*step]bool) bool {
	for _, s := range cycle {
		if e := s.of; s == e.write && !d.fixes.yieldEarly[e.folded] {
			if _, freed := d.yieldable(e); slices.ContainsFunc(freed, func(h handover) bool { return inside[h.taker.write] }) {
				d.fixes.yieldEarly[e.folded] = true
				return true
			}
		}
	}
	return false
}

// fixByUntying picks one of several deleted objects that refer to each other, to
// drop its reference first.
func (d *draft) fixByUntying(cycle []*step, inside map[*step]bool) bool {
	for _, s := range cycle {
		e := s.of
		if s != e.removal || e.action != Delete || e.partOf != nil {
			continue
		}
		for _, later := range d.after(s) {
			target := later.of.folded
			if reference := (link{e.folded, target}); inside[later] && later.action == Delete && !d.fixes.detachEarly[reference] {
				if _, _, ok := d.tryDetaching(e, e.detachesWith(target)); ok {
					d.fixes.detachEarly[reference] = true
					return true
				}
			}
		}
	}
	return false
}

// applyFixes plans the detaches that fixByYielding and fixByUntying asked for.
func (d *draft) applyFixes() {
	if len(d.fixes.yieldEarly)+len(d.fixes.detachEarly) == 0 {
		return
	}
	for _, e := range d.all {
		if e.action == Delete && e.partOf == nil {
			d.untie(e)
		} else if d.fixes.yieldEarly[e.folded] {
			d.yield(e)
		}
	}
}

func (d *draft) untie(e *decision) {
	for _, target := range e.refs {
		if !d.fixes.detachEarly[link{e.folded, target}] {
			continue
		}
		if _, effect, ok := d.tryDetaching(e, e.detachesWith(target)); ok {
			e.detaches, e.risk = e.detachesWith(target), e.risk|effect.Risk&permit.DataLoss
		}
	}
}

func (d *draft) yield(e *decision) {
	if detaches, freed := d.yieldable(e); len(freed) > 0 {
		e.detaches, e.yields, e.risk = detaches, freed, e.risk|permit.Downtime
		d.detach(e)
	}
}

// yieldable gives the unique keys that an updated object can hand over by dropping
// references which it loses anyway, and all that it then lets go of.
func (d *draft) yieldable(e *decision) (detaches map[ident.ID]*decision, freed []handover) {
	if e.action != Update || len(e.handovers) == 0 {
		return nil, nil
	}
	detaches = e.detachesWith()
	for _, target := range d.snapshot.References(e.have) {
		if e.refs.Has(target) {
			continue
		}
		trial := maps.Clone(detaches)
		trial[target] = detaches[target]
		interim, _, ok := d.tryDetaching(e, trial)
		if !ok {
			continue
		}
		kept := e.kind.UniqueKeys(interim)
		for _, h := range e.handovers {
			if !slices.Contains(kept, h.key) && !slices.ContainsFunc(freed, func(f handover) bool { return f.key == h.key }) {
				h.through = target
				detaches, freed = trial, append(freed, h)
			}
		}
	}
	return detaches, freed
}
