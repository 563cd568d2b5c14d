package plan

import (
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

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
	// had holds the members from before, and backends the objects behind them.
	had      map[string]bool
	backends map[string][]ident.ID
}

func newRoller(d *draft, e *decision, x exchange) *roller {
	r := &roller{draft: d, exchange: x, e: e, policy: e.want.Rollout, had: map[string]bool{}, backends: d.backendsOf(e.kind, e.have.Value)}
	for _, entry := range e.kind.Members.Entries(e.have.Value) {
		r.had[entry.Key] = true
	}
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
	had := lists.Filter(members, func(member string) bool { return r.had[member] })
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
	for _, member := range had {
		for _, id := range r.backends[member] {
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
