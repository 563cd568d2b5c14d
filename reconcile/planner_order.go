package reconcile

import (
	"cmp"
	"slices"
)

// step is one write on one object.
type step struct {
	action Action
	entry  *entry
	// index is the step's place in the plan.
	index         int
	before, after []edge
	// enables and disables are set if the step switches its object on or off.
	enables, disables bool
}

// edge says that from comes before to. A soft edge gives way to a cycle.
type edge struct {
	from, to *step
	soft     bool
}

func link(from, to *step, soft bool) {
	if from != nil && to != nil && from != to {
		e := edge{from, to, soft}
		from.after, to.before = append(from.after, e), append(to.before, e)
	}
}

// order makes the steps and sorts them. It returns false if it has learnt of a
// way around a cycle, which takes another draft.
func (p *planner) order() bool {
	p.behind = map[ID][]*step{}
	for _, e := range p.all {
		p.addSteps(e)
	}
	for _, e := range p.all {
		p.linkReferences(e)
		p.linkReferrers(e)
	}
	for _, e := range p.all {
		p.delayTakeDown(e)
	}
	for _, cycle := range cycles(p.steps) {
		dropSoftEdges(cycle)
	}
	learnt := false
	remaining := cycles(p.steps)
	for _, cycle := range remaining {
		learnt = p.learnFrom(cycle) || learnt
	}
	if learnt {
		return false
	}
	for _, cycle := range remaining {
		members := mapSlice(cycle, func(s *step) *entry { return s.entry })
		slices.SortFunc(members, func(a, b *entry) int { return p.compare(a.id, b.id) })
		members = slices.Compact(members)
		p.block(members[0].change(), 0, "%s wait for each other; make the change in two runs", listOf(members))
	}
	p.steps = sortSteps(p.steps, func(a, b *step) int {
		return cmp.Or(cmp.Compare(a.urgency(), b.urgency()), p.compareSteps(a, b))
	})
	return true
}

func (p *planner) addSteps(e *entry) {
	add := func(action Action) *step {
		p.steps = append(p.steps, &step{action: action, entry: e})
		return p.steps[len(p.steps)-1]
	}
	if e.action == "" {
		return
	}
	if len(e.clears) > 0 {
		e.interim = add(Repoint)
		for _, standIn := range e.clears {
			if standIn == nil {
				e.interim.action = Detach
			}
		}
	}
	if e.removes() || e.isStandIn() {
		e.removal = add(Delete)
	}
	if e.creates() {
		e.write = add(Create)
	} else if e.action != Delete {
		e.write = add(e.action)
	}
	if e.action == Update && e.interim == nil {
		was, is := e.kind.disabled(e.have.object), e.kind.disabled(e.goal)
		e.write.enables, e.write.disables = was && !is, is && !was
	}
	link(e.interim, cmp.Or(e.write, e.removal), false)
	if !e.isStandIn() {
		link(e.removal, e.write, false)
	}
}

func (e *entry) isStandIn() bool { return e.partOf != nil && e.partOf.standIn == e }

// linkReferences puts e's write after what it needs.
func (p *planner) linkReferences(e *entry) {
	if e.write == nil || e.action == Release {
		return
	}
	for _, id := range e.refs {
		switch target := p.planned[id]; {
		case target == nil, target.write == nil, target.action == Release:
			if e.creates() || !e.have.refersTo(id) {
				for _, write := range p.writesBehind(id) {
					link(write, e.write, true)
				}
			}
		case target.write.disables && e.action == Update && e.have.refersTo(id):
			link(e.write, target.write, true) // e may be bringing in what takes over
		default:
			link(target.write, e.write, !target.creates())
		}
	}
	for _, holder := range e.after {
		link(holder.freeing(e), e.write, false)
	}
	if standIn := e.standIn; standIn != nil {
		link(standIn.write, e.removal, false)
		link(e.write, standIn.removal, false)
	}
	for _, id := range sortedIDs(e.clears) {
		if standIn := e.clears[id]; standIn != nil {
			link(standIn.write, e.interim, false)
			link(e.write, standIn.removal, false)
		}
	}
}

// writesBehind lists the nearest writes that an unchanged object leads to. A
// device may check a new reference against the whole chain behind it, as Google
// checks a rule's scheme against the services behind its proxy and map.
func (p *planner) writesBehind(id ID) []*step {
	if writes, known := p.behind[id]; known {
		return writes
	}
	var writes []*step
	chain, seen := []ID{id}, map[ID]bool{id: true}
	for i := 0; i < len(chain); i++ {
		e, h := p.planned[chain[i]], p.objects[chain[i]]
		switch {
		case e != nil && e.write != nil && e.action != Release:
			if !e.write.disables { // those come last, whatever uses them
				writes = append(writes, e.write)
			}
		case h != nil:
			for _, next := range h.refs {
				if !seen[next] {
					chain, seen[next] = append(chain, next), true
				}
			}
		}
	}
	p.behind[id] = writes
	return writes
}

// linkReferrers puts e's delete or release after its referrers have let go.
func (p *planner) linkReferrers(e *entry) {
	last, soft := e.removal, false
	if e.action == Release {
		last, soft = e.write, true
	}
	for _, h := range p.referrers[e.id] {
		referrer := p.planned[h.id]
		if last == nil || referrer == nil || referrer.action == Release {
			continue
		}
		if _, early := referrer.clears[e.id]; early {
			link(referrer.interim, last, soft)
		} else if _, stays := slices.BinarySearchFunc(referrer.refs, e.id, compareIDs); referrer.removal != nil || !stays {
			link(cmp.Or(referrer.removal, referrer.write), last, soft)
		}
		// Until its successor exists, a replaced referrer may have to be put back.
		if successor := referrer.change(); successor.action == Replace && !last.takesDown() {
			link(successor.write, last, true)
		}
	}
}

// delayTakeDown keeps e in service until all that its return needs is ready, so
// that a failure there interrupts nothing.
func (p *planner) delayTakeDown(e *entry) {
	down := cmp.Or(e.interim, e.predecessor().removal)
	if down == nil || e.write == nil || e.isStandIn() {
		return
	}
	needs := slices.Clone(e.write.before)
	for _, y := range e.yields {
		needs = append(needs, y.taker.write.before...)
	}
	needs = slices.DeleteFunc(needs, func(need edge) bool { return need.from.takesDown() || need.from.bringsBack() })
	if len(needs) == 0 {
		return
	}
	// The referrers go down before e does, and theirs before them.
	chain, seen := []*step{down}, map[*step]bool{down: true}
	for i := 0; i < len(chain); i++ {
		for _, way := range chain[i].before {
			if way.from.takesDown() && !seen[way.from] {
				chain, seen[way.from] = append(chain, way.from), true
			}
		}
	}
	for _, need := range needs {
		for _, s := range chain {
			link(need.from, s, true)
		}
	}
}

// takesDown reports whether the step interrupts something that comes back.
func (s *step) takesDown() bool {
	e := s.entry
	return s == e.interim && e.action != Delete || s == e.removal && e.change().action == Replace && !e.isStandIn()
}

// bringsBack reports whether the step ends such an interruption.
func (s *step) bringsBack() bool {
	return s == s.entry.write && (s.entry.interim != nil || s.entry.action == Replace)
}

func (s *step) prunesCollective() bool {
	return s.action == Delete && s.entry.kind.collective && s.entry.change().action == Delete
}

// urgency orders steps that are ready together: interruptions are kept short,
// and additions come before removals.
func (s *step) urgency() int {
	switch {
	case s.bringsBack():
		return 0
	case s.takesDown() && s.action == Delete:
		return 2
	case s.takesDown():
		return 3
	case s.disables:
		return 4
	case s.prunesCollective():
		return 6
	case s.action == Delete, s.action == Release, s.entry.action == Delete:
		return 5
	}
	return 1
}

func (p *planner) compareSteps(a, b *step) int {
	order := p.compare(a.entry.id, b.entry.id)
	if a.entry.kind != b.entry.kind && (a.action == Delete || a.action == Release || a.entry.action == Delete) {
		return -order
	}
	return order
}
