package plan

import (
	"cmp"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// finish turns an ordered draft into a plan, which keeps nothing of it.
func (d *draft) finish() *Plan {
	d.checkPermissions()
	d.noteWhatWasNotRead()
	p := &Plan{Owner: d.Owner, Snapshot: d.snapshot, Desired: d.desired, Notes: d.notes, Warnings: d.warnings, Blockers: d.blockers, Kinds: d.kinds}
	for _, e := range d.all {
		if e.spared {
			p.Kept = append(p.Kept, e.id)
		}
	}
	slices.SortFunc(p.Kept, d.device.Compare)

	changes := lists.Filter(d.all, func(e *decision) bool { return e.action != "" && e.partOf == nil })
	slices.SortFunc(changes, func(a, b *decision) int { return d.device.Compare(a.folded, b.folded) })
	p.Changes = lists.Map(changes, (*decision).asChange)

	f := finisher{ordering: &d.ordering, changes: map[*decision]int{}, objects: map[*decision]*Object{}, batches: map[batch]int{}, indexes: make([]int, len(d.steps))}
	for i, e := range changes {
		f.changes[e] = i
	}
	for i, s := range d.sorted {
		f.indexes[s.node] = i
	}
	p.Steps = lists.Map(d.sorted, f.step)
	return p
}

func (e *decision) asChange() Change {
	c := Change{
		Action: e.action, ID: e.id, Differences: e.differences, Reason: e.reason, Risk: e.risk,
		OldCertificates: e.oldCertificates, NewCertificates: e.newCertificates, Stages: e.rollout.describe(),
	}
	if e.action == Update && e.interim == nil && e.rollout == nil {
		c.Action = cmp.Or(e.shown, Update)
	}
	if e.renames != nil {
		name := schema.Line{Name: "name", Path: "name", Edit: schema.Changed, Old: e.renames.ID.Key, New: e.id.Key}
		c.Differences = append(schema.Differences{{Line: name}}, c.Differences...)
	}
	if e.action == Replace {
		old := e.predecessor()
		if c.Replaces = old.id; old.kind == e.kind {
			c.Resets = e.kind.Schema.Lost(old.have.Value, e.want.Value)
		}
	}
	return c
}

// finisher numbers what a draft points to.
type finisher struct {
	*ordering
	changes map[*decision]int
	objects map[*decision]*Object
	batches map[batch]int
	// indexes gives each node's place in the plan.
	indexes []int
}

type batch struct {
	kind                       *kind.Kind
	creates, deletes, disables bool
}

func (f finisher) index(s *step) int { return f.indexes[s.node] }

func (f finisher) step(s *step) Step {
	e := s.of
	finished := Step{Action: s.action, Object: f.object(e), Batch: f.batch(s), Last: s.prunesCollective()}
	finished.Object.Steps = append(finished.Object.Steps, f.index(s))
	if before := f.before(s); len(before) > 0 {
		finished.After = slices.Compact(slices.Sorted(slices.Values(lists.Map(before, f.index))))
	}
	if s.stage != nil {
		return f.stage(s.stage, finished)
	}
	if s == e.write && e.rollout != nil {
		finished.Stage = e.rollout.join
	}
	switch {
	case s == e.rename:
	case s == e.interim:
		finished.Goal, finished.Detaches = Detached, standInIDsOf(e.detaches)
	case e.interim != nil:
		finished.Goal = Reattached
	case len(e.differences) > 0:
		finished.Goal = Declared
	}
	if s.takesDown() {
		finished.Interruption = f.interruption(s)
	}
	if s.bringsBack() {
		for _, down := range []*step{e.interim, e.predecessor().removal} {
			if down != nil {
				finished.Resumes = append(finished.Resumes, f.index(down))
			}
		}
	}
	return finished
}

func (f finisher) stage(s *stage, finished Step) Step {
	finished.Stage = s.Stage
	if s.until != nil {
		finished.Interruption = &Interruption{Until: f.index(s.until.step), Restore: s == s.until.resumes[0]}
	}
	for _, down := range s.resumes {
		if down.Task == TakeOut {
			finished.Resumes = append(finished.Resumes, f.index(down.step))
		}
	}
	return finished
}

func (f finisher) object(e *decision) *Object {
	if known := f.objects[e]; known != nil {
		return known
	}
	o := &Object{
		Kind: e.kind, ID: e.id, Folded: e.folded, Change: f.changes[e.change()],
		Before: e.have, Desired: e.want, After: e.goal, Mark: e.mark, Needs: slices.Concat(e.refs, e.dependsOn), Removes: e.removes(),
		Claims: e.claims, Disclaims: e.disclaims, Backup: e.backup, DropsBackup: e.dropsBackup,
		Resets: e.differences.Resets(), Renames: e.renames, StandIn: e.isStandIn() || e.leftover && (e.want == nil || !e.want.Superseded),
	}
	for _, standIn := range e.detaches {
		if standIn != nil {
			o.Needs = append(o.Needs, standIn.folded)
		}
	}
	if e.action == Delete || e.isStandIn() {
		o.End = Gone
	} else if e.action == Release {
		o.End = Released
	}
	f.objects[e] = o
	return o
}

func (f finisher) batch(s *step) int {
	k, creates := s.of.kind, s.action == Create
	// A replace's delete waits for no other, as that would lengthen its interruption.
	deletes := s.action == Delete && k.DeletesMany && !s.takesDown()
	if !deletes && (s != s.of.write || creates && !k.CreatesMany || !creates && !k.UpdatesMany) {
		return 0
	}
	key := batch{k, creates, deletes, s.disables}
	if f.batches[key] == 0 {
		f.batches[key] = len(f.batches) + 1
	}
	return f.batches[key]
}

func (f finisher) interruption(s *step) *Interruption {
	e := s.of
	return &Interruption{
		Until:   f.index(e.change().write),
		Restore: s.action != Repoint && e.change().standIn == nil,
		Lossy:   s.action == Delete && (e.kind.DeleteRisk(e.have.Value) != 0 || e.hadInputs()),
		Yields:  lists.Map(e.yields, func(y handover) Yield { return Yield{y.key, y.through, f.index(y.taker.write)} }),
	}
}

// hadInputs guesses whether e was made with values that cannot be read back. A
// successor of the same kind shows that; one of another kind shows nothing.
func (e *decision) hadInputs() bool {
	if successor := e.change(); successor.kind == e.kind {
		return e.kind.Schema.Gives(successor.goal, (*schema.Field).IsInput)
	}
	return slices.ContainsFunc(e.kind.Schema.All, (*schema.Field).IsInput)
}
