package reconcile

import (
	"container/heap"
	"slices"
)

func setOf(steps []*step) map[*step]bool {
	set := make(map[*step]bool, len(steps))
	for _, s := range steps {
		set[s] = true
	}
	return set
}

// cycles returns the groups of steps that wait for each other, by Tarjan's method.
func cycles(steps []*step) (groups [][]*step) {
	for i, s := range steps {
		s.index = i
	}
	reached, low, done := make([]int, len(steps)), make([]int, len(steps)), make([]bool, len(steps))
	var stack []*step
	count := 0
	var visit func(*step)
	visit = func(s *step) {
		count++
		reached[s.index], low[s.index] = count, count
		depth := len(stack)
		stack = append(stack, s)
		for _, e := range s.after {
			if reached[e.to.index] == 0 {
				visit(e.to)
			}
			if !done[e.to.index] {
				low[s.index] = min(low[s.index], low[e.to.index])
			}
		}
		if low[s.index] < reached[s.index] {
			return
		}
		for _, member := range stack[depth:] {
			done[member.index] = true
		}
		if len(stack) > depth+1 {
			groups = append(groups, slices.Clone(stack[depth:]))
		}
		stack = stack[:depth]
	}
	for _, s := range steps {
		if reached[s.index] == 0 {
			visit(s)
		}
	}
	return groups
}

func dropSoftEdges(cycle []*step) {
	inside := setOf(cycle)
	drop := func(e edge) bool { return e.soft && inside[e.from] && inside[e.to] }
	for _, s := range cycle {
		s.before, s.after = slices.DeleteFunc(s.before, drop), slices.DeleteFunc(s.after, drop)
	}
}

// sortSteps numbers steps so that each follows those it waits for, and by
// compare otherwise. Steps in or behind a cycle are left out.
func sortSteps(steps []*step, compare func(a, b *step) int) []*step {
	f := newFrontier(steps, compare)
	for _, s := range steps {
		if len(s.before) == 0 {
			f.add(s)
		}
	}
	sorted := make([]*step, 0, len(steps))
	for f.Len() > 0 {
		s := f.take()
		sorted = append(sorted, s)
		f.release(s, f.add)
	}
	for i, s := range sorted {
		s.index = i
	}
	return sorted
}

// frontier is a heap of the steps that are free to start.
type frontier struct {
	ready   []*step
	compare func(a, b *step) int
	// waiting counts, by index, the steps that each still waits for.
	waiting []int
}

func newFrontier(steps []*step, compare func(a, b *step) int) *frontier {
	return &frontier{compare: compare, waiting: mapSlice(steps, func(s *step) int { return len(s.before) })}
}

func (f *frontier) add(s *step) { heap.Push(f, s) }
func (f *frontier) take() *step { return heap.Pop(f).(*step) }

// takeAll removes the ready steps that pick accepts, in order.
func (f *frontier) takeAll(pick func(*step) bool) []*step {
	taken := slices.DeleteFunc(slices.Clone(f.ready), func(s *step) bool { return !pick(s) })
	f.ready = slices.DeleteFunc(f.ready, pick)
	heap.Init(f)
	slices.SortFunc(taken, f.compare)
	return taken
}

// release calls free for each step that was waiting only for done.
func (f *frontier) release(done *step, free func(*step)) {
	for _, e := range done.after {
		if f.waiting[e.to.index]--; f.waiting[e.to.index] == 0 {
			free(e.to)
		}
	}
}

func (f *frontier) Len() int           { return len(f.ready) }
func (f *frontier) Less(i, j int) bool { return f.compare(f.ready[i], f.ready[j]) < 0 }
func (f *frontier) Swap(i, j int)      { f.ready[i], f.ready[j] = f.ready[j], f.ready[i] }
func (f *frontier) Push(s any)         { f.ready = append(f.ready, s.(*step)) }

func (f *frontier) Pop() any {
	last := f.ready[len(f.ready)-1]
	f.ready = f.ready[:len(f.ready)-1]
	return last
}
