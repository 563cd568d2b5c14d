package graph

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func graphOf(nodes int, edges ...Edge) *Graph {
	g := new(Graph)
	for range nodes {
		g.Add()
	}
	for _, e := range edges {
		g.Link(e.From, e.To, e.Strength)
	}
	return g
}

func TestTheWeakestEdgeOfACycleGivesWay(t *testing.T) {
	g := graphOf(3, Edge{2, 1, Safer}, Edge{1, 0, Required}, Edge{0, 2, Preferred})
	assert.Empty(t, g.BreakCycles())
	assert.Equal(t, []int{2, 1, 0}, g.Sort(cmp.Compare))
}

func TestARequiredCycleRemains(t *testing.T) {
	g := graphOf(4, Edge{0, 1, Required}, Edge{1, 0, Required}, Edge{1, 2, Safer})
	assert.Equal(t, [][]int{{0, 1}}, g.BreakCycles())
	assert.Equal(t, []int{3}, g.Sort(cmp.Compare), "what is in or behind it is left out")
}
