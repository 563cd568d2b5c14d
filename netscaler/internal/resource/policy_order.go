package resource

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/trueup/trueup/netscaler/internal/api"
)

// slot is a place that holds one policy on a virtual server.
type slot struct {
	point    string
	priority int
}

// placement is a policy binding.
type placement struct {
	// id tells it from the list's other bindings.
	id, policy string
	slot
	// settings are the fields of its bind call, but for the priority.
	settings api.Row
}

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
	// busy holds the priorities that are taken or pending, by bind point.
	busy  map[string]*prioritySet
	goals []placement
	moves []move
}

// reorder returns the moves that bind goals as given and unbind leaving. An
// urgent one among those leaves before any bound policy moves.
func reorder(current, goals, leaving []placement, urgent func(placement) bool) []move {
	r := &reordering{bound: map[string]placement{}, taken: map[slot]bool{}, pending: map[slot]placement{}, busy: map[string]*prioritySet{}}
	for _, p := range slices.Concat(current, goals) {
		if r.busy[p.point] == nil {
			r.busy[p.point] = new(prioritySet)
		}
		r.busy[p.point].add(p.priority)
	}
	for _, p := range current {
		r.bound[p.id], r.taken[p.slot] = p, true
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
		vacated := r.bound[goal.id].slot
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
	_, ok := r.bound[p.id]
	return ok
}

func (r *reordering) advance(goal placement) { r.fill(goal.slot) }

// fill moves the policy that waits for a free slot, then the one that waits for
// the slot that this frees, and so on.
func (r *reordering) fill(free slot) {
	for goal, ok := r.pending[free]; ok && !r.taken[free]; goal, ok = r.pending[free] {
		free = r.bound[goal.id].slot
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
		r.vacate(p.slot)
	}
}

func (r *reordering) place(goal placement, at slot) {
	if at == goal.slot {
		delete(r.pending, at)
	}
	goal.slot, r.taken[at] = at, true
	r.busy[at.point].add(at.priority)
	m := move{to: &goal}
	if from, ok := r.bound[goal.id]; ok {
		m.from, m.spare = &from, r.freeNear(from.slot)
		r.vacate(from.slot)
	}
	r.bound[goal.id], r.moves = goal, append(r.moves, m)
}

func (r *reordering) vacate(s slot) {
	delete(r.taken, s)
	if _, awaited := r.pending[s]; !awaited {
		r.busy[s.point].remove(s.priority)
	}
}

// freeNear finds the closest slot that is neither taken nor waited for. s is one of those.
func (r *reordering) freeNear(s slot) slot {
	first, last := r.busy[s.point].runAround(s.priority)
	if last == math.MaxInt32 || first > 1 && s.priority-first < last-s.priority {
		return slot{s.point, first - 1}
	}
	return slot{s.point, last + 1}
}

// prioritySet is sorted.
type prioritySet []int

func (s *prioritySet) add(priority int) {
	if at, found := slices.BinarySearch(*s, priority); !found {
		*s = slices.Insert(*s, at, priority)
	}
}

func (s *prioritySet) remove(priority int) {
	if at, found := slices.BinarySearch(*s, priority); found {
		*s = slices.Delete(*s, at, at+1)
	}
}

// runAround gives the ends of the consecutive priorities that include a member.
// Along such a run, a priority less its index stays the same.
func (s *prioritySet) runAround(member int) (first, last int) {
	all := *s
	at, _ := slices.BinarySearch(all, member)
	start := sort.Search(len(all), func(i int) bool { return all[i]-i >= member-at })
	end := sort.Search(len(all), func(i int) bool { return all[i]-i > member-at })
	return all[start], all[end-1]
}
