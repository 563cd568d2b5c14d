package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// entry is the planner's work on one object.
type entry struct {
	id, shown ID
	kind      *kind
	// want is nil if the object is not listed, and have if it does not exist.
	want *wish
	have *held

	action      Action
	differences differences
	reason      string
	risk, allow Permission
	// mark is what the object should carry afterwards.
	mark Mark
	// goal is the object afterwards, and refs what it then depends on.
	goal Object
	refs []ID
	// blocked entries stay as they are.
	blocked bool
	// spared entries would be deleted, but are in use.
	spared bool

	// clears holds the objects that this one must let go of before they can be
	// deleted or handed over, each with the stand-in to point at meanwhile, or nil.
	clears  map[ID]*entry
	standIn *entry
	// partOf is the change that this entry's steps serve, where it has none of
	// its own: it is a stand-in, or the former name of a replaced object.
	partOf *entry
	// after holds the objects that must give up a unique key first.
	after []*entry
	// handovers are the unique keys that others take from this object, and yields
	// those of them that its interim step gives up.
	handovers, yields []handover

	interim, removal, write *step
}

func (e *entry) desired() bool { return e.want != nil && !e.want.absent }

func (e *entry) mustGo() bool { return e.want != nil && e.want.insists }

// creates and removes are both true of a replace under the same key.
func (e *entry) creates() bool { return e.action == Create || e.action == Replace }
func (e *entry) removes() bool { return e.action == Delete || e.action == Replace && e.have != nil }

func (e *entry) change() *entry {
	if e.partOf != nil {
		return e.partOf
	}
	return e
}

// planner makes one draft of a plan. It does no I/O but through prepare.
type planner struct {
	*state
	lessons
	settings Reconciler
	wishes   *wishes
	prepare  func(*wish) (Object, error)

	planned  map[ID]*entry
	all      []*entry
	steps    []*step
	notes    []Note
	blockers []Blocker
	// behind remembers the answers of writesBehind.
	behind map[ID][]*step
	// outdated is set if the draft has decided something on a goal that it later changed.
	outdated bool

	faults  faults
	readErr error
	// needs is what a partial run has yet to read.
	needs query
	// implied are unlisted objects that the next draft should take as listed.
	implied []*wish
}

func newPlanner(r Reconciler, device *state, w *wishes, l lessons) *planner {
	size := max(len(w.all), len(device.sorted))
	return &planner{state: device, lessons: l, settings: r, wishes: w, planned: make(map[ID]*entry, size), needs: query{known: device.known}}
}

func (p *planner) draft() {
	for _, want := range p.wishes.all {
		want.object = p.withKeys(want.kind, want.object, p.keys)
	}
	for _, want := range p.wishes.all {
		e := p.add(want.shown, want.kind)
		e.want, e.allow = want, e.allow|want.allow
		if !want.absent {
			p.decide(e)
			p.replaceAsLearnt(e)
		}
	}
	p.prune()
	p.freeUniqueKeys()
	p.awaitFormerKeys()
	p.clearTheWay()
	if p.outdated {
		next := newPlanner(p.settings, p.state, p.wishes, p.lessons)
		next.prepare = p.prepare
		*p = *next
		p.draft()
		return
	}
	p.applyLessons()
	for _, e := range p.all {
		if e.removes() && p.settings.Partial && !p.traced[e.id] {
			p.needs.referrersOf = append(p.needs.referrersOf, e.have.shown)
		}
	}
}

func (p *planner) add(shown ID, k *kind) *entry {
	id := p.fold(shown)
	e := &entry{id: id, shown: shown, kind: k, have: p.objects[id], allow: p.settings.Allow}
	if e.have != nil {
		e.goal, e.refs, e.mark = e.have.object, e.have.refs, e.have.mark
	}
	p.planned[id], p.all = e, append(p.all, e)
	return e
}

func (p *planner) note(e *entry, format string, args ...any) {
	p.notes = append(p.notes, Note{ID: e.shown, Text: fmt.Sprintf(format, args...)})
}

// block records that e cannot go ahead, unless lift, if not zero, is granted.
func (p *planner) block(e *entry, lift Permission, format string, args ...any) *Blocker {
	p.blockers = append(p.blockers, Blocker{ID: e.shown, Reason: fmt.Sprintf(format, args...), Permission: lift})
	return &p.blockers[len(p.blockers)-1]
}

// refuse blocks e and leaves it as it is, showing how it differs.
func (p *planner) refuse(e *entry, lift Permission, format string, args ...any) {
	p.block(e, lift, format, args...).Differences = e.differences.export()
	e.action, e.blocked = "", true
}

// checkPermissions blocks the risks that nobody has allowed.
func (p *planner) checkPermissions() {
	deletes := 0
	for _, e := range p.all {
		if e.action == "" || e.partOf != nil {
			continue
		}
		if e.action == Delete && e.reason != leftoverReason {
			deletes++
		}
		for _, risk := range []Permission{Downtime, DataLoss} {
			if e.risk.Has(risk) && !e.allow.Has(risk) {
				p.block(e, risk, "%s", e.explain(risk))
			}
		}
	}
	if limit := p.settings.MaxDeletes; limit != nil && deletes > *limit {
		p.blockers = append(p.blockers, Blocker{Reason: fmt.Sprintf("the plan deletes %d objects, and at most %d are allowed", deletes, *limit)})
	}
}

func (e *entry) explain(risk Permission) string {
	consequence := map[Permission]string{Downtime: "interrupts service", DataLoss: "loses data or an address"}[risk]
	if fields := e.differences.fields(func(effect Effect) bool { return effect.Risk.Has(risk) }); fields != "" && e.action != Replace {
		return fmt.Sprintf("changing %s %s", fields, consequence)
	}
	return cmp.Or(map[Action]string{Replace: "replacing it", Delete: "deleting it"}[e.action], "detaching it") + " " + consequence
}

// finish turns an ordered draft into a plan.
func (p *planner) finish(ctx context.Context, reading *Reading) (*Plan, error) {
	p.checkPermissions()
	plan := &Plan{driver: p.Driver, owner: p.settings.Owner, device: p.state, wishes: p.wishes, planned: p.planned, steps: p.steps}
	for _, e := range p.all {
		if e.action != "" && e.partOf == nil {
			plan.changes = append(plan.changes, e)
		}
		if e.spared {
			plan.kept = append(plan.kept, e.shown)
		}
	}
	slices.SortFunc(plan.changes, func(a, b *entry) int { return p.compare(a.id, b.id) })
	slices.SortFunc(plan.kept, p.compare)
	if p.spec.Review != nil {
		review, err := p.spec.Review(ctx, ReviewRequest{Desired: p.wishes.present(), Changes: plan.Changes(), Reading: reading})
		if err != nil {
			return nil, fmt.Errorf("reading the device: %w", err)
		}
		p.notes, p.blockers = append(p.notes, review.Notes...), append(p.blockers, review.Blockers...)
	}
	plan.notes, plan.blockers = p.notes, p.blockers
	slices.SortStableFunc(plan.notes, func(a, b Note) int { return p.compare(a.ID, b.ID) })
	slices.SortStableFunc(plan.blockers, func(a, b Blocker) int { return p.compare(a.ID, b.ID) })
	return plan, nil
}

// abridge joins items, and counts those past the first few.
func abridge(items []string, separator string) string {
	const shown = 8
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], separator), len(items)-shown)
}

func (h *held) String() string  { return h.shown.String() }
func (e *entry) String() string { return e.shown.String() }

func listOf[T fmt.Stringer](items []T) string { return abridge(mapSlice(items, T.String), ", ") }
