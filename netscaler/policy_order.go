package netscaler

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// slot is a place that holds one policy on a virtual server.
type slot struct {
	point    BindPoint
	priority int
}

// placement is a policy binding.
type placement struct {
	policy string
	slot
	// settings are the fields of its bind call, but for the priority.
	settings row
}

func (p placement) id() string { return strings.ToLower(p.policy) }

// move is one step of a reordering. It binds if from is nil, and unbinds if to is.
type move struct {
	from, to *placement
	// spare is a free slot near from, for a stand-in.
	spare slot
}

// reordering works out moves that never aim at a taken slot, and never unbind a
// policy that is to stay. Any prefix of them is a fit start for another reordering.
type reordering struct {
	bound map[string]placement
	taken map[slot]bool
	// pending holds the goals that are not reached yet.
	pending map[slot]placement
	goals   []placement
	moves   []move
}

// reorder returns the moves that bind goals as given and unbind leaving. An
// urgent one among those leaves before any bound policy moves.
func reorder(current, goals, leaving []placement, urgent func(placement) bool) []move {
	r := &reordering{bound: map[string]placement{}, taken: map[slot]bool{}, pending: map[slot]placement{}}
	for _, p := range current {
		r.bound[p.id()], r.taken[p.slot] = p, true
	}
	r.goals = slices.SortedFunc(slices.Values(goals), func(a, b placement) int {
		return cmp.Or(cmp.Compare(a.point, b.point), cmp.Compare(a.priority, b.priority))
	})
	for _, goal := range goals {
		r.pending[goal.slot] = goal
	}
	r.each(func(goal placement) {
		if !r.isBound(goal) && !r.taken[goal.slot] {
			r.place(goal, goal.slot)
		}
	})
	if i := slices.IndexFunc(leaving, urgent); i >= 0 {
		r.unbind(leaving[i : i+1])
		leaving = slices.Concat(leaving[:i], leaving[i+1:])
	}
	r.each(r.advance)
	r.unbind(leaving)
	r.each(r.advance)
	// What is left waits in a ring, or for the slot that it holds itself.
	r.each(func(goal placement) {
		vacated := r.bound[goal.id()].slot
		r.place(goal, r.freeNear(goal.slot))
		r.fill(vacated)
	})
	return r.moves
}

func (r *reordering) each(visit func(goal placement)) {
	for _, goal := range r.goals {
		if _, ok := r.pending[goal.slot]; ok {
			visit(goal)
		}
	}
}

func (r *reordering) isBound(p placement) bool {
	_, ok := r.bound[p.id()]
	return ok
}

func (r *reordering) advance(goal placement) { r.fill(goal.slot) }

// fill moves the policy that waits for a free slot, then the one that waits for
// the slot that this frees, and so on.
func (r *reordering) fill(free slot) {
	for goal, ok := r.pending[free]; ok && !r.taken[free]; goal, ok = r.pending[free] {
		free = r.bound[goal.id()].slot
		r.place(goal, goal.slot)
	}
}

// unbind first binds whatever is not yet in force, beside its slot if need be.
func (r *reordering) unbind(leaving []placement) {
	r.each(func(goal placement) {
		if !r.isBound(goal) {
			r.place(goal, r.freeNear(goal.slot))
		}
	})
	for _, p := range leaving {
		r.moves = append(r.moves, move{from: &p})
		delete(r.taken, p.slot)
	}
}

func (r *reordering) place(goal placement, at slot) {
	if at == goal.slot {
		delete(r.pending, at)
	}
	goal.slot, r.taken[at] = at, true
	m := move{to: &goal}
	if from, ok := r.bound[goal.id()]; ok {
		m.from, m.spare = &from, r.freeNear(from.slot)
		delete(r.taken, from.slot)
	}
	r.bound[goal.id()], r.moves = goal, append(r.moves, m)
}

// freeNear finds the closest slot that is neither taken nor waited for.
func (r *reordering) freeNear(s slot) slot {
	for distance := 1; ; distance++ {
		for _, priority := range []int{s.priority + distance, s.priority - distance} {
			near := slot{s.point, priority}
			if _, awaited := r.pending[near]; priority >= 1 && priority <= math.MaxInt32 && !awaited && !r.taken[near] {
				return near
			}
		}
	}
}
