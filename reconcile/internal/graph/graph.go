// Package graph orders numbered nodes by the edges between them.
package graph

import "slices"

// Strength says how readily an edge gives way to a cycle.
type Strength int

// The strengths, from the one that gives way first.
const (
	// Preferred is an order between things that do not refer to each other.
	Preferred Strength = iota
	// Safer is an order that limits the harm of a failure.
	Safer
	// Required is an order that the device insists on.
	Required
)

// Edge says that From comes before To.
type Edge struct {
	From, To int
	Strength Strength
}

// Graph has the nodes from 0 up to its length.
type Graph struct {
	before, after [][]Edge
}

// Add makes a node.
func (g *Graph) Add() int {
	g.before, g.after = append(g.before, nil), append(g.after, nil)
	return len(g.before) - 1
}

// Link puts from before to.
func (g *Graph) Link(from, to int, strength Strength) {
	if from != to {
		e := Edge{from, to, strength}
		g.after[from], g.before[to] = append(g.after[from], e), append(g.before[to], e)
	}
}

// Before lists the edges into node.
func (g *Graph) Before(node int) []Edge { return g.before[node] }

// After lists the edges out of node.
func (g *Graph) After(node int) []Edge { return g.after[node] }

// BreakCycles drops the edges inside cycles that may give way, the weakest first,
// and returns the cycles that remain.
func (g *Graph) BreakCycles() [][]int {
	cycles := g.cycles()
	for strength := Preferred; strength < Required && len(cycles) > 0; strength++ {
		for _, cycle := range cycles {
			g.dropInside(cycle, strength)
		}
		cycles = g.cycles()
	}
	return cycles
}

func (g *Graph) dropInside(cycle []int, strength Strength) {
	inside := make(map[int]bool, len(cycle))
	for _, node := range cycle {
		inside[node] = true
	}
	drop := func(e Edge) bool { return e.Strength == strength && inside[e.From] && inside[e.To] }
	for _, node := range cycle {
		g.before[node], g.after[node] = slices.DeleteFunc(g.before[node], drop), slices.DeleteFunc(g.after[node], drop)
	}
}

// cycles returns the groups of nodes that wait for each other, by Tarjan's method.
func (g *Graph) cycles() (groups [][]int) {
	size := len(g.after)
	reached, low, done := make([]int, size), make([]int, size), make([]bool, size)
	var stack []int
	count := 0
	var visit func(int)
	visit = func(node int) {
		count++
		reached[node], low[node] = count, count
		depth := len(stack)
		stack = append(stack, node)
		for _, e := range g.after[node] {
			if reached[e.To] == 0 {
				visit(e.To)
			}
			if !done[e.To] {
				low[node] = min(low[node], low[e.To])
			}
		}
		if low[node] < reached[node] {
			return
		}
		for _, member := range stack[depth:] {
			done[member] = true
		}
		if len(stack) > depth+1 {
			groups = append(groups, slices.Clone(stack[depth:]))
		}
		stack = stack[:depth]
	}
	for node := range size {
		if reached[node] == 0 {
			visit(node)
		}
	}
	return groups
}

// Sort lists the nodes so that each follows those that it waits for, and by
// compare otherwise. Nodes in or behind a cycle are left out.
func (g *Graph) Sort(compare func(a, b int) int) []int {
	ready, waiting := NewQueue(compare), make([]int, len(g.before))
	for node, edges := range g.before {
		if waiting[node] = len(edges); len(edges) == 0 {
			ready.Add(node)
		}
	}
	sorted := make([]int, 0, len(waiting))
	for ready.Len() > 0 {
		node := ready.Take()
		sorted = append(sorted, node)
		for _, e := range g.after[node] {
			if waiting[e.To]--; waiting[e.To] == 0 {
				ready.Add(e.To)
			}
		}
	}
	return sorted
}
