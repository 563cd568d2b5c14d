package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/graph"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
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
	case !mayChange, policy == nil && len(x.replaced) < 2, len(x.joining)+len(x.replaced)+len(x.leaving)+len(strays) == 0:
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

// freesTargets reports whether the pool refers to what is replaced only through members.
func (d *draft) freesTargets(e *decision, x exchange) bool {
	out := membersOf(x.replaced)
	without := e.kind.Members.WithEntries(e.have.Value, e.kind.Zero(), func(member string) bool { return slices.Contains(out, member) })
	return d.countReferences(e.kind, without, func(id ident.ID) bool {
		return slices.ContainsFunc(x.replaced, func(u unit) bool { return u.behind != nil && u.behind.folded == id && u.behind.action == Replace })
	}) == 0
}

// roller lays out the stages of one pool.
type roller struct {
	*draft
	exchange
	e      *decision
	policy *desired.Rollout
	// serving are the members that take traffic by now, and finally those that do at the end.
	serving, finally map[string]bool
	// ready are the listed members that are as they will stay.
	ready []string
}

func newRoller(d *draft, e *decision, x exchange) *roller {
	r := &roller{draft: d, exchange: x, e: e, policy: e.want.Rollout}
	if r.policy == nil {
		return r
	}
	// A member that an earlier run has drained comes back as it is declared.
	if drain := e.kind.Pool.Drain; drain != nil && len(x.replaced) > 0 {
		enabled := e.have.Value
		for _, member := range membersOf(x.replaced) {
			enabled = drain(enabled, member, false)
		}
		e.goal = e.want.Goal(enabled)
	}
	before := enabledMembers(d.view(false), e)
	r.finally, r.serving = enabledMembers(d.view(true), e), map[string]bool{}
	for _, member := range e.rollout.join.Held {
		r.serving[member] = before[member]
	}
	f := e.kind.Members
	listed := present(f.Counterparts(e.want.Listed(f, e.have.Value), f.Entries(e.goal)))
	for member := range r.finally {
		if _, held := r.serving[member]; !held {
			r.serving[member] = true
		}
	}
	for _, entry := range listed {
		if r.finally[entry.Key] && !slices.Contains(e.rollout.join.Held, entry.Key) {
			r.ready = append(r.ready, entry.Key)
		}
	}
	r.leaving = disabledFirst(r.leaving, before)
	return r
}

func (r *roller) run() {
	size := 1
	if r.policy != nil {
		size = r.policy.Batch
		r.noteWhatIsNotTold()
	}
	together := size
	if r.e.rollout.coarseness == inOneBatch {
		together = max(len(r.replaced), 1)
	}
	for batch := range slices.Chunk(r.replaced, together) {
		r.replace(batch)
	}
	for batch := range slices.Chunk(r.leaving, size) {
		r.takeOut(batch, Remove)
	}
	if r.policy != nil && len(r.leaving) == 0 {
		r.awaitHealth(0)
	}
}

func (r *roller) noteWhatIsNotTold() {
	if !r.e.kind.Pool.Health {
		r.note(r.e.id, "the device does not tell its members' health, so the rollout cannot wait for it")
	}
	if !r.e.kind.Pool.Connections && len(r.replaced)+len(r.leaving) > 0 {
		r.note(r.e.id, "the device does not count its members' connections, so each batch waits the whole %s", r.policy.Drain)
	}
}

func (r *roller) add(s Stage) *stage {
	added := &stage{Stage: &s}
	r.e.rollout.stages = append(r.e.rollout.stages, added)
	return added
}

func (r *roller) counted() []string {
	return lists.Filter(slices.Sorted(maps.Keys(r.serving)), func(member string) bool { return r.serving[member] })
}

func (r *roller) awaitHealth(minUp int) {
	if r.e.kind.Pool.Health && len(r.ready)+minUp > 0 {
		r.add(Stage{Task: AwaitHealth, Members: slices.Clone(r.ready), Counted: r.counted(), MinUp: minUp, Limit: r.policy.WaitHealthy})
	}
}

// takeOut ends with the members out of the pool, and returns the stages that write.
func (r *roller) takeOut(batch []unit, task Task) (writes []*stage) {
	members := membersOf(batch)
	had := lists.Filter(members, r.e.hasMember)
	drains := r.policy != nil && !slices.ContainsFunc(had, func(member string) bool { return !r.e.kind.CanDrain(r.e.have.Value, member) })
	if r.policy != nil {
		r.makeRoom(members)
	}
	if drains {
		wait := map[bool]Task{true: AwaitIdle, false: Linger}[r.e.kind.Pool.Connections]
		writes = append(writes, r.add(Stage{Task: Disable, Members: had}))
		r.add(Stage{Task: wait, Members: had, Limit: r.policy.Drain})
	}
	last := r.add(Stage{Task: task, Members: had})
	writes = append(writes, last)
	if r.policy != nil && !drains { // the device drains what it has removed
		last = r.add(Stage{Task: Linger, Members: had, Limit: r.policy.Drain})
	}
	backends := r.backendsOf(r.e.kind, r.e.have.Value)
	for _, member := range had {
		for _, id := range backends[member] {
			if task == Remove && !r.e.refs.Has(id) || slices.ContainsFunc(batch, func(u unit) bool { return u.behind != nil && u.behind.folded == id }) {
				r.e.rollout.frees[id] = last
			}
		}
	}
	return writes
}

// makeRoom waits until the pool can do without the members.
func (r *roller) makeRoom(members []string) {
	for _, member := range members {
		delete(r.serving, member)
	}
	left := len(r.counted())
	r.e.rollout.seamless = r.e.rollout.seamless && left > 0
	if left < r.policy.MinUp && !slices.ContainsFunc(r.blockers, func(b Blocker) bool { return b.ID == r.e.id }) {
		r.block(r.e.id, 0, "without %s it has %d enabled members, and minUp is %d", lists.Abridge(members, ", "), left, r.policy.MinUp)
	}
	r.awaitHealth(r.policy.MinUp)
}

func (e *decision) hasMember(member string) bool {
	return slices.ContainsFunc(e.kind.Members.Entries(e.have.Value), func(entry schema.Entry) bool { return entry.Key == member })
}

func (r *roller) replace(batch []unit) {
	downs := r.takeOut(batch, TakeOut)
	back := r.add(Stage{Task: PutBack, Members: membersOf(batch)})
	back.resumes = downs
	for _, down := range downs {
		down.until = back
	}
	for _, u := range batch {
		if u.behind != nil {
			r.e.rollout.takes[u.behind.folded] = back
		}
		for _, member := range lists.Filter(u.members, func(member string) bool { return r.finally[member] }) {
			r.serving[member], r.ready = true, append(r.ready, member)
		}
	}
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
