package plan

import (
	"cmp"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/graph"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// step is a Step in a draft.
type step struct {
	action Action
	of     *decision
	node   int
	// stage is set for the steps of a rollout after its first.
	stage *stage
	// enables and disables are set if the step switches its object on or off.
	enables, disables bool
}

// ordering is a draft's steps, and the edges between them.
type ordering struct {
	// steps are by node, and sorted has them in order.
	steps, sorted []*step
	graph         graph.Graph
	// behind remembers the answers of writesBehind.
	behind map[ident.ID][]*step
}

func (o *ordering) link(from, to *step, strength graph.Strength) {
	if from != nil && to != nil {
		o.graph.Link(from.node, to.node, strength)
	}
}

func (o *ordering) before(s *step) []*step {
	return lists.Map(o.graph.Before(s.node), func(e graph.Edge) *step { return o.steps[e.From] })
}

func (o *ordering) after(s *step) []*step {
	return lists.Map(o.graph.After(s.node), func(e graph.Edge) *step { return o.steps[e.To] })
}

func (o *ordering) stepsAt(nodes []int) []*step {
	return lists.Map(nodes, func(node int) *step { return o.steps[node] })
}

// order makes the steps and sorts them. It returns false if it has found a way
// around a cycle, which takes another draft.
func (d *draft) order() bool {
	for _, e := range d.all {
		d.addSteps(e)
	}
	d.addEdges()
	cycles, fixed := lists.Map(d.graph.BreakCycles(), d.stepsAt), false
	for _, cycle := range cycles {
		fixed = d.fixCycle(cycle) || fixed
	}
	if fixed {
		return false
	}
	for _, cycle := range cycles {
		members := lists.Map(cycle, func(s *step) *decision { return s.of })
		slices.SortFunc(members, func(a, b *decision) int { return d.device.Compare(a.folded, b.folded) })
		members = slices.Compact(members)
		d.block(members[0].change().id, 0, "%s wait for each other; make the change in two runs", lists.Text(members))
	}
	d.sorted = d.stepsAt(d.graph.Sort(func(a, b int) int { return d.compareSteps(d.steps[a], d.steps[b]) }))
	return true
}

func (d *draft) addSteps(e *decision) {
	add := func(action Action) *step {
		d.steps = append(d.steps, &step{action: action, of: e, node: d.graph.Add()})
		return d.steps[len(d.steps)-1]
	}
	if e.action == "" {
		return
	}
	if e.renames != nil {
		e.rename = add(Rename)
	}
	if len(e.detaches) > 0 {
		e.interim = add(Repoint)
		for _, standIn := range e.detaches {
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
		was, is := e.kind.Disabled(e.have.Value), e.kind.Disabled(e.goal)
		e.write.enables, e.write.disables = was && !is, is && !was
	}
	if e.rollout != nil {
		d.addStages(e, add)
	}
	d.link(e.interim, cmp.Or(e.write, e.removal), graph.Required)
	if !e.isStandIn() {
		d.link(e.removal, e.write, graph.Required)
	}
}

// takesDown reports whether the step interrupts something that comes back.
func (s *step) takesDown() bool {
	e := s.of
	return s.stage != nil && s.stage.until != nil || s == e.interim && e.action != Delete || s == e.removal && e.change().action == Replace && !e.isStandIn()
}

// bringsBack reports whether the step ends such an interruption.
func (s *step) bringsBack() bool {
	return s.stage != nil && s.stage.resumes != nil || s == s.of.write && (s.of.interim != nil || s.of.action == Replace)
}

func (s *step) prunes() bool {
	return s.action == Delete || s.action == Release || s.of.action == Delete
}

func (s *step) prunesCollective() bool {
	return s.action == Delete && s.of.kind.Collective && s.of.change().action == Delete
}

// urgency orders steps that are ready together: interruptions are kept short,
// and additions come before removals.
func (s *step) urgency() int {
	switch {
	case s.bringsBack(), s.action == Rename:
		return 0
	case s.takesDown() && s.action == Delete:
		return 2
	case s.takesDown():
		return 3
	case s.disables:
		return 4
	case s.prunesCollective():
		return 6
	case s.prunes():
		return 5
	}
	return 1
}

func (d *draft) compareSteps(a, b *step) int {
	if order := cmp.Compare(a.urgency(), b.urgency()); order != 0 {
		return order
	}
	order := d.device.Compare(a.of.folded, b.of.folded)
	if a.of.kind != b.of.kind && a.prunes() {
		return -order
	}
	return order
}
