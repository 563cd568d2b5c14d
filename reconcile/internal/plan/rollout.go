package plan

import (
	"cmp"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/graph"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// A rollout keeps no state. New members join first, and nothing leaves until all that
// are listed are healthy, so a rerun that finds the new ones there waits for them too.

// rollout is a pool's update in several steps. The first is the decision's own write.
type rollout struct {
	join   *Stage
	stages []*stage
	// frees gives the stage after which the pool does without an object, and takes the
	// one that needs it again.
	frees, takes map[ident.ID]*stage
	// strays are removed only after straysDrained: see mayStillDrain.
	strays        []*decision
	straysDrained *stage
	// seamless is true if other members serve while any is out.
	seamless   bool
	coarseness coarseness
}

// stage is a Stage in a draft.
type stage struct {
	*Stage
	step *step
	// until is the stage that puts back the members which this one takes out of service.
	// It resumes those stages.
	until   *stage
	resumes []*stage
}

// coarseness is how far a rollout has had to give way to a cycle.
type coarseness int

const (
	inBatches coarseness = iota
	inOneBatch
	inOneStep
)

func (d *draft) planRollouts() {
	var pools []*decision
	for _, e := range d.all {
		if e.kind.Pool != nil && e.desired() && e.have != nil && !e.blocked && (e.action == Update || e.action == "" && e.want.Rollout != nil) {
			pools = append(pools, e)
			d.planRollout(e)
		}
	}
	for _, e := range pools {
		if e.rollout != nil && e.rollout.seamless {
			d.waiveDowntime(e)
		}
	}
}

func (d *draft) planRollout(e *decision) {
	policy := e.want.Rollout
	if policy == nil && len(e.detaches) < 2 && e.differences.Effect().Risk == 0 || e.kind.Members.Ordered {
		return
	}
	x := d.exchangeOf(e)
	if policy == nil {
		x.leaving = nil
	}
	mayChange, _, _ := d.mayChange(e)
	strays := d.mayStillDrain(e)
	switch {
	case !mayChange, policy == nil && (len(x.replaced) < 2 || d.moveElsewhere(x.replaced)), len(x.joining)+len(x.replaced)+len(x.leaving)+len(strays) == 0:
		return
	case d.fixes.coarseness[e.folded] >= inOneStep, policy == nil && d.fixes.coarseness[e.folded] > inBatches, !d.freesTargets(e, x):
		if policy != nil {
			d.block(e.id, 0, "its members cannot be rolled out, since new ones need what old ones hold; make the change in two runs, or without the rollout")
		}
		return
	}
	e.action, e.rollout = Update, &rollout{frees: map[ident.ID]*stage{}, takes: map[ident.ID]*stage{}, seamless: policy != nil, coarseness: d.fixes.coarseness[e.folded]}
	e.rollout.join = &Stage{Task: Join, Members: x.joining, Held: membersOf(slices.Concat(x.replaced, x.leaving))}
	for _, u := range x.replaced {
		if u.behind != nil {
			delete(e.detaches, u.behind.folded)
		}
	}
	if len(e.detaches) == 0 && len(x.replaced) > 0 {
		e.reason = "members that are replaced leave it in turn"
	}
	r := newRoller(d, e, x)
	if len(strays) > 0 {
		wait := r.add(Stage{Task: Linger, Members: lists.Map(strays, func(stray *decision) string { return stray.id.Key }), Limit: policy.Drain})
		e.rollout.strays, e.rollout.straysDrained = strays, wait
		e.reason = cmp.Or(e.reason, "an earlier run may just have removed members")
	}
	r.run()
}

// mayStillDrain is for a device that drains a member after its removal. If a run is cut
// then, nothing shows it: so any backend that goes, and that no pool has, may have been one.
func (d *draft) mayStillDrain(e *decision) []*decision {
	if e.want.Rollout == nil {
		return nil
	}
	kinds := map[string]bool{}
	for member, ids := range d.backendsOf(e.kind, e.goal) {
		for _, id := range ids {
			kinds[id.Kind] = kinds[id.Kind] || !e.kind.CanDrain(e.goal, member)
		}
	}
	return lists.Filter(d.all, func(other *decision) bool {
		return kinds[other.kind.Name] && other.action == Delete && other.partOf == nil && !slices.ContainsFunc(d.snapshot.Referrers(other.folded), func(o *actual.Object) bool { return o.Kind.Pool != nil })
	})
}

// moveElsewhere reports whether a backend comes back attached to other objects, such as
// another network. A device may then refuse to have old and new members side by side.
func (d *draft) moveElsewhere(units []unit) bool {
	return slices.ContainsFunc(units, func(u unit) bool {
		return u.behind != nil && !slices.Equal(u.behind.refs, d.snapshot.References(u.behind.have))
	})
}

// freesTargets reports whether the pool refers to what is replaced only through members.
func (d *draft) freesTargets(e *decision, x exchange) bool {
	out, replaced := map[string]bool{}, map[ident.ID]bool{}
	for _, u := range x.replaced {
		for _, member := range u.members {
			out[member] = true
		}
		if u.behind != nil && u.behind.action == Replace {
			replaced[u.behind.folded] = true
		}
	}
	without := e.kind.Members.WithEntries(e.have.Value, e.kind.Zero(), func(member string) bool { return out[member] })
	return d.countReferences(e.kind, without, func(id ident.ID) bool { return replaced[id] }) == 0
}

// waiveDowntime lifts it from a seamless rollout, and from the backends that nothing
// else uses. That includes one which a run has taken out, and was cut.
func (d *draft) waiveDowntime(e *decision) {
	for i, difference := range e.differences {
		if isAbout(difference, e.kind.Members, e.rollout.join.Held) {
			e.differences[i].Effect.Risk &^= permit.Downtime
		}
	}
	if len(e.detaches) == 0 && !e.differences.Effect().Risk.Has(permit.Downtime) {
		e.risk &^= permit.Downtime
	}
	for _, ids := range d.backendsOf(e.kind, e.goal) {
		for _, id := range ids {
			target := d.decisions[id]
			if target == nil || target.have == nil || target.action != Replace && !target.moves() {
				continue
			}
			if !slices.ContainsFunc(d.snapshot.Referrers(id), func(o *actual.Object) bool {
				user := d.decisions[o.Folded]
				return user == nil || user.rollout == nil || !user.rollout.seamless || user.rollout.frees[id] == nil
			}) {
				target.risk &^= permit.Downtime
			}
		}
	}
}

// addStages chains the stages behind the pool's own write.
func (d *draft) addStages(e *decision, add func(Action) *step) {
	previous := e.write
	for _, s := range e.rollout.stages {
		s.step = add(s.Task.action())
		s.step.stage = s
		d.link(previous, s.step, graph.Required)
		previous = s.step
	}
}

// linkRollout has each backend change while its members are out.
func (d *draft) linkRollout(e *decision) {
	if e.rollout == nil {
		return
	}
	for _, stray := range e.rollout.strays {
		d.link(e.rollout.straysDrained.step, stray.removal, graph.Required)
	}
	for _, id := range ident.Sorted(e.rollout.takes) {
		target := d.decisions[id]
		if out := e.rollout.frees[id]; out != nil {
			d.link(out.step, cmp.Or(target.interim, target.removal, target.write), graph.Required)
		}
		d.link(target.write, e.rollout.takes[id].step, graph.Required)
	}
}

func (r *rollout) describe() (stages []string) {
	if r == nil {
		return nil
	}
	stages = append(stages, r.join.String())
	for _, s := range r.stages {
		stages = append(stages, s.String())
	}
	return lists.Filter(stages, func(text string) bool { return text != "" })
}
