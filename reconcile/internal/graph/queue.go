package graph

import "container/heap"

// Queue hands out nodes, the least first.
type Queue struct {
	nodes nodeHeap
}

// NewQueue makes an empty queue.
func NewQueue(compare func(a, b int) int) *Queue { return &Queue{nodeHeap{compare: compare}} }

// Len counts the nodes.
func (q *Queue) Len() int { return len(q.nodes.all) }

// Add puts node in.
func (q *Queue) Add(node int) { heap.Push(&q.nodes, node) }

// First returns the least node.
func (q *Queue) First() int { return q.nodes.all[0] }

// Take removes the least node.
func (q *Queue) Take() int { return heap.Pop(&q.nodes).(int) }

type nodeHeap struct {
	all     []int
	compare func(a, b int) int
}

func (h *nodeHeap) Len() int           { return len(h.all) }
func (h *nodeHeap) Less(i, j int) bool { return h.compare(h.all[i], h.all[j]) < 0 }
func (h *nodeHeap) Swap(i, j int)      { h.all[i], h.all[j] = h.all[j], h.all[i] }
func (h *nodeHeap) Push(node any)      { h.all = append(h.all, node.(int)) }

func (h *nodeHeap) Pop() any {
	last := h.all[len(h.all)-1]
	h.all = h.all[:len(h.all)-1]
	return last
}
