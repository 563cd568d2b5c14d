package plan

import (
	"cmp"

	"github.com/trueup/trueup/reconcile/internal/graph"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// addEdges states every order that an apply has to keep.
func (d *draft) addEdges() {
	d.behind = map[ident.ID][]*step{}
	for _, e := range d.all {
		d.linkReferences(e)
		d.linkStandIns(e)
		d.linkReferrers(e)
		d.linkDependsOn(e)
		d.linkControllers(e)
		d.linkRename(e)
		d.linkRollout(e)
	}
	d.delayInterruptions()
	d.linkSwitches()
	d.linkCollectives()
}

func (d *draft) writeOf(id ident.ID) *step {
	if e := d.decisions[id]; e != nil && e.action != Release {
		return e.write
	}
	return nil
}

// linkReferences puts e's write after what it needs.
func (d *draft) linkReferences(e *decision) {
	if e.write == nil || e.action == Release {
		return
	}
	var had ident.Set
	if !e.creates() {
		had = d.snapshot.References(e.have)
	}
	for _, id := range e.refs {
		switch write := d.writeOf(id); {
		case write == nil && had.Has(id), e.rollout != nil && e.rollout.takes[id] != nil:
		case write == nil:
			for _, write := range d.writesBehind(id) {
				d.link(write, e.write, graph.Safer)
			}
		case write.disables && e.action == Update && had.Has(id):
			d.link(e.write, write, graph.Safer) // e may be bringing in what takes over
		case write.of.creates():
			d.link(write, e.write, graph.Required)
		default:
			d.link(write, e.write, graph.Safer)
		}
	}
	for _, holder := range e.holders {
		d.link(holder.freeing(e), e.write, graph.Required)
	}
}

// writesBehind lists the nearest writes that an unchanged object leads to. A
// device may check a new reference against the whole chain behind it, as Google
// checks a rule's scheme against the services behind its proxy and map.
func (d *draft) writesBehind(id ident.ID) []*step {
	if writes, known := d.behind[id]; known {
		return writes
	}
	var writes []*step
	chain, seen := []ident.ID{id}, map[ident.ID]bool{id: true}
	for i := 0; i < len(chain); i++ {
		if write := d.writeOf(chain[i]); write != nil {
			if !write.disables { // those come last, whatever uses them
				writes = append(writes, write)
			}
		} else if o := d.snapshot.Get(chain[i]); o != nil {
			for _, next := range d.snapshot.References(o) {
				if !seen[next] {
					chain, seen[next] = append(chain, next), true
				}
			}
		}
	}
	d.behind[id] = writes
	return writes
}

// linkStandIns has a stand-in exist for as long as e is away, or refers to it.
func (d *draft) linkStandIns(e *decision) {
	if e.write == nil {
		return
	}
	if standIn := e.standIn; standIn != nil {
		d.link(standIn.write, e.removal, graph.Required)
		d.link(e.write, standIn.removal, graph.Required)
	}
	for _, id := range ident.Sorted(e.detaches) {
		if standIn := e.detaches[id]; standIn != nil {
			d.link(standIn.write, e.interim, graph.Required)
			d.link(e.write, standIn.removal, graph.Required)
		}
	}
}

// linkReferrers puts e's delete or release after its referrers have let go.
func (d *draft) linkReferrers(e *decision) {
	last, strength := e.removal, graph.Required
	if e.action == Release {
		last, strength = e.write, graph.Safer
	}
	if last == nil {
		return
	}
	for _, o := range d.snapshot.Referrers(e.folded) {
		referrer := d.decisions[o.Folded]
		if referrer == nil || referrer.action == Release {
			continue
		}
		if _, early := referrer.detaches[e.folded]; early {
			d.link(referrer.interim, last, strength)
		} else if referrer.rollout != nil && referrer.rollout.frees[e.folded] != nil {
			d.link(referrer.rollout.frees[e.folded].step, last, strength)
		} else if referrer.removal != nil || !referrer.refs.Has(e.folded) {
			d.link(cmp.Or(referrer.removal, referrer.write), last, strength)
		}
		// Until its successor exists, a replaced referrer may have to be put back.
		if successor := referrer.change(); successor.action == Replace && !last.takesDown() {
			d.link(successor.write, last, graph.Safer)
		}
	}
}

// linkDependsOn keeps the order that the caller has stated, and its reverse for deletes.
func (d *draft) linkDependsOn(e *decision) {
	for _, id := range e.dependsOn {
		if e.desired() {
			d.link(d.writeOf(id), e.write, graph.Required)
		}
		if target := d.decisions[id]; target != nil {
			d.link(e.removal, target.removal, graph.Required)
		}
	}
}

// linkSwitches takes nothing out of service until all that goes into it has.
func (d *draft) linkSwitches() {
	enables := lists.Filter(d.steps, func(s *step) bool { return s.enables })
	for _, s := range d.steps {
		if s.disables {
			for _, enable := range enables {
				d.link(enable, s, graph.Preferred)
			}
		}
	}
}

// linkCollectives prunes no rule until those that may cover for it are in place.
func (d *draft) linkCollectives() {
	writes := lists.Filter(d.steps, func(s *step) bool { return s.of.kind.Collective && (s.action == Create || s.action == Update) })
	for _, prune := range lists.Filter(d.steps, (*step).prunesCollective) {
		for _, write := range writes {
			if write.of.kind == prune.of.kind {
				d.link(write, prune, graph.Preferred)
			}
		}
	}
}
