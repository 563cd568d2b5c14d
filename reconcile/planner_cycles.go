package reconcile

import (
	"maps"
	"slices"
)

// lessons are what drafts with a cycle teach the next draft.
type lessons struct {
	// letGoEarly holds pairs of a referrer and the object it must detach from first.
	letGoEarly map[[2]ID]bool
	// yieldEarly holds the objects that give up unique keys in a step of their own.
	yieldEarly map[ID]bool
	noStandIn  map[ID]bool
	// replaceFirst holds referrers that go with what they refer to, and thereby give up
	// something that the pruning or the unique keys depend on.
	replaceFirst map[ID]forcedReplace
}

func newLessons() lessons {
	return lessons{map[[2]ID]bool{}, map[ID]bool{}, map[ID]bool{}, map[ID]forcedReplace{}}
}

// learnFrom looks for a way out of a cycle, the mildest first: to do without a
// stand-in, or to let go of something in a step of its own.
func (p *planner) learnFrom(cycle []*step) bool {
	slices.SortStableFunc(cycle, func(a, b *step) int { return p.compare(a.entry.id, b.entry.id) })
	for _, s := range cycle {
		if e := s.entry; e.isStandIn() && !p.noStandIn[e.partOf.id] {
			p.noStandIn[e.partOf.id] = true
			return true
		}
	}
	inside := setOf(cycle)
	return p.learnToDetach(cycle, inside) || p.learnToYield(cycle, inside) || p.learnToUntie(cycle, inside)
}

// learnToDetach frees the deletes that wait for an update.
func (p *planner) learnToDetach(cycle []*step, inside map[*step]bool) (learnt bool) {
	for _, s := range cycle {
		for _, way := range s.before {
			referrer := way.from.entry
			pair := [2]ID{referrer.id, s.entry.id}
			if s.action == Delete && inside[way.from] && way.from == referrer.write && !referrer.creates() && !p.letGoEarly[pair] {
				p.letGoEarly[pair], learnt = true, true
			}
		}
	}
	return learnt
}

// learnToYield picks one of several objects that trade unique keys to go first.
func (p *planner) learnToYield(cycle []*step, inside map[*step]bool) bool {
	for _, s := range cycle {
		if e := s.entry; s == e.write && !p.yieldEarly[e.id] {
			if _, freed := p.yieldable(e); slices.ContainsFunc(freed, func(h handover) bool { return inside[h.taker.write] }) {
				p.yieldEarly[e.id] = true
				return true
			}
		}
	}
	return false
}

// learnToUntie picks one of several deleted objects that refer to each other, to
// drop its reference first.
func (p *planner) learnToUntie(cycle []*step, inside map[*step]bool) bool {
	for _, s := range cycle {
		e := s.entry
		if s != e.removal || e.action != Delete || e.partOf != nil {
			continue
		}
		for _, way := range s.after {
			target := way.to.entry.id
			if pair := [2]ID{e.id, target}; inside[way.to] && way.to.action == Delete && !p.letGoEarly[pair] {
				if _, _, ok := p.tryClearing(e, e.clearsWith(target)); ok {
					p.letGoEarly[pair] = true
					return true
				}
			}
		}
	}
	return false
}

// applyLessons plans the detaches that learnToYield and learnToUntie asked for.
func (p *planner) applyLessons() {
	if len(p.yieldEarly)+len(p.letGoEarly) == 0 {
		return
	}
	for _, e := range p.all {
		if e.action == Delete && e.partOf == nil {
			p.untie(e)
		} else if p.yieldEarly[e.id] {
			p.yield(e)
		}
	}
}

func (p *planner) untie(e *entry) {
	for _, target := range e.refs {
		if !p.letGoEarly[[2]ID{e.id, target}] {
			continue
		}
		if _, effect, ok := p.tryClearing(e, e.clearsWith(target)); ok {
			e.clears, e.risk = e.clearsWith(target), e.risk|effect.Risk&DataLoss
		}
	}
}

func (p *planner) yield(e *entry) {
	if clears, freed := p.yieldable(e); len(freed) > 0 {
		e.clears, e.yields, e.risk = clears, freed, e.risk|Downtime
		p.letGo(e)
	}
}

// yieldable gives the unique keys that an updated object can hand over by dropping
// references which it loses anyway, and all that it then lets go of.
func (p *planner) yieldable(e *entry) (clears map[ID]*entry, freed []handover) {
	if e.action != Update || len(e.handovers) == 0 {
		return nil, nil
	}
	clears = e.clearsWith()
	for _, target := range e.have.refs {
		if _, stays := slices.BinarySearchFunc(e.refs, target, compareIDs); stays {
			continue
		}
		trial := maps.Clone(clears)
		trial[target] = clears[target]
		interim, _, ok := p.tryClearing(e, trial)
		if !ok {
			continue
		}
		kept := e.kind.uniqueKeys(interim)
		for _, h := range e.handovers {
			if !slices.Contains(kept, h.key) && !slices.ContainsFunc(freed, func(f handover) bool { return f.key == h.key }) {
				h.through = target
				clears, freed = trial, append(freed, h)
			}
		}
	}
	return clears, freed
}

// clearsWith returns a copy of e.clears that also lets go of targets.
func (e *entry) clearsWith(targets ...ID) map[ID]*entry {
	clears := map[ID]*entry{}
	for _, id := range targets {
		clears[id] = nil
	}
	maps.Copy(clears, e.clears)
	return clears
}
