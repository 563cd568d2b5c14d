package plan

import (
	"cmp"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/graph"
)

// delayInterruptions keeps things in service until all that their return needs is
// ready, so that a failure there interrupts nothing.
func (d *draft) delayInterruptions() {
	needs := map[*decision][]*step{}
	for _, e := range d.all {
		if down := cmp.Or(e.interim, e.predecessor().removal); down != nil && e.write != nil && !e.isStandIn() {
			needs[e] = d.needsOf(e)
			d.delay(down, needs[e])
		}
	}
	// What goes down together comes back together, so one's need is everyone's.
	for _, group := range d.interruptionGroups() {
		var shared []*step
		seen := map[*step]bool{}
		for _, s := range group {
			for _, need := range needs[s.of] {
				if !seen[need] {
					shared, seen[need] = append(shared, need), true
				}
			}
		}
		for _, s := range group {
			if len(shared) > 0 && s.takesDown() && !slices.ContainsFunc(d.before(s), (*step).takesDown) {
				for _, need := range shared {
					d.link(need, s, graph.Preferred)
				}
			}
		}
	}
}

func (s *step) partOfInterruption() bool { return s.takesDown() || s.bringsBack() }

// needsOf lists the steps, outside any interruption, that e's return waits for.
func (d *draft) needsOf(e *decision) []*step {
	needs := d.before(e.write)
	for _, y := range e.yields {
		needs = append(needs, d.before(y.taker.write)...)
	}
	return slices.DeleteFunc(needs, (*step).partOfInterruption)
}

// delay puts needs before down, and before the referrers that go down ahead of it.
func (d *draft) delay(down *step, needs []*step) {
	if len(needs) == 0 {
		return
	}
	chain, seen := []*step{down}, map[*step]bool{down: true}
	for i := 0; i < len(chain); i++ {
		for _, earlier := range d.before(chain[i]) {
			if earlier.takesDown() && !seen[earlier] {
				chain, seen[earlier] = append(chain, earlier), true
			}
		}
	}
	for _, need := range needs {
		for _, s := range chain {
			d.link(need, s, graph.Safer)
		}
	}
}

// interruptionGroups parts the steps that take down and bring back into those
// that edges tie together.
func (d *draft) interruptionGroups() (groups [][]*step) {
	seen := map[*step]bool{}
	for _, first := range d.steps {
		if seen[first] || !first.partOfInterruption() {
			continue
		}
		group := []*step{first}
		seen[first] = true
		for i := 0; i < len(group); i++ {
			for _, next := range append(d.before(group[i]), d.after(group[i])...) {
				if !seen[next] && next.partOfInterruption() {
					group, seen[next] = append(group, next), true
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}
