package reconcile

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// standing is whose an object is, from one owner's point of view.
type standing int

const (
	unowned standing = iota
	oursAlone
	shared
	theirs
	// illegible objects have a mark that is garbled, or copied from another key.
	illegible
	// untouchable objects are never written, whatever is allowed.
	untouchable
)

func (h *held) standing(owner string) standing {
	switch {
	case h.seen.BuiltIn, h.seen.OutOfScope, h.legibility == fromLaterRelease, h.kind.create == nil, len(h.otherKey.without(owner).owners) > 0:
		return untouchable
	case h.legibility == garbled:
		return illegible
	case h.legibility == blank:
		return unowned
	case !slices.Contains(h.claim.owners, owner):
		return theirs
	case len(h.claim.owners) > 1:
		return shared
	}
	return oursAlone
}

// foreignness says why an object is not ours alone, and what allows changing it.
func (h *held) foreignness(owner string) (why string, lift Permission) {
	others := strings.Join(h.claim.without(owner).owners, ", ")
	switch s := h.standing(owner); {
	case s == oursAlone, h.kind.marks == MarkNowhere && s != untouchable:
		return "", 0
	case s == unowned:
		return "has no owner", TakeOver
	case s == illegible:
		return "has a mark that is damaged or copied from another object", TakeOver
	case s == shared:
		return "is shared with " + others, ChangeShared
	case s == theirs:
		return "belongs to " + others, ChangeShared
	case h.seen.BuiltIn:
		return "is built in", 0
	case len(h.otherKey.without(owner).owners) > 0:
		return fmt.Sprintf("belongs to %s under the key %q", strings.Join(h.otherKey.without(owner).owners, ", "), h.otherKey.id.Key), 0
	case h.legibility == fromLaterRelease:
		return "has a mark from a later release of trueup", 0
	}
	return "is outside the client's scope", 0
}

// mayChange reports whether e's settings may be written; if not, why.
func (p *planner) mayChange(e *entry) (ok bool, why string, lift Permission) {
	why, lift = e.have.foreignness(p.settings.Owner)
	return why == "" || lift != 0 && e.allow.Has(lift), why, lift
}

// decide chooses the action for an object that should exist.
func (p *planner) decide(e *entry) {
	switch rivals := p.rivals[e.id]; {
	case e.want.faulty:
		e.blocked = true
	case rivals != nil:
		p.refuse(e, 0, "several objects match: %s; give the id of the one that is meant", listOf(rivals))
	case e.have == nil && e.kind.assignedID(e.want.object) != "":
		p.faults.add(e.shown, Invalid(e.kind.idField.Path, "no object has the id %q", e.kind.assignedID(e.want.object)))
	case e.have == nil:
		e.action = Create
		p.planCreation(e)
		e.differences = e.kind.contents(reflect.ValueOf(e.goal))
	default:
		p.decideExisting(e)
	}
}

func (p *planner) planCreation(e *entry) {
	goal, err := p.prepare(e.want)
	if err != nil && !isInputFault(err) {
		p.readErr = err
	}
	p.faults.add(e.shown, err)
	p.setGoal(e, goal)
	if e.mark = ""; e.kind.marks != MarkNowhere {
		e.mark = claim{id: e.shown, keep: e.want.retain}.with(p.settings.Owner).mark()
	}
}

func (p *planner) decideExisting(e *entry) {
	e.differences = e.want.differences(e.have.object)
	if len(e.differences) == 0 {
		if e.kind.marks != MarkNowhere {
			p.planMark(e)
		}
		p.followRenamedTargets(e)
		return
	}
	effect := e.differences.effect()
	switch ok, why, lift := p.mayChange(e); {
	case !ok && !effect.Replace, !ok && lift != ChangeShared:
		p.refuse(e, lift, "it differs, and %s", why)
	case effect.Impossible:
		p.refuse(e, 0, "changing %s in this way is impossible", e.differences.fields(func(effect Effect) bool { return effect.Impossible }))
	case effect.Replace:
		p.replace(e, "forced by "+e.differences.fields(func(effect Effect) bool { return effect.Replace }))
		return
	default:
		e.action, e.risk = Update, effect.Risk
		if e.kind.marks != MarkNowhere {
			p.planMark(e)
		}
	}
	p.setGoal(e, e.want.goal(e.have.object))
	if p.takingOver(e) {
		p.guardContents(e)
	}
}

func (p *planner) takingOver(e *entry) bool {
	_, lift := e.have.foreignness(p.settings.Owner)
	return lift == TakeOver && !e.blocked
}

// guardContents keeps a forgotten list from stripping an object that is taken over.
func (p *planner) guardContents(e *entry) {
	for i, d := range e.differences {
		if d.empties {
			e.risk |= Downtime
			e.differences[i].Effect.Risk |= Downtime
			e.differences[i].Effect.Reason = "empties what the object had before it was ours"
		}
	}
}

// followRenamedTargets covers a reference whose text stays while the object it
// means gives way to a declared one of another kind.
func (p *planner) followRenamedTargets(e *entry) {
	if slices.ContainsFunc(e.refs, func(id ID) bool { return !p.declared(id) }) {
		p.setGoal(e, e.goal)
	}
}

// planMark works out the mark of a listed object that stays.
func (p *planner) planMark(e *entry) {
	owner, takeOver := p.settings.Owner, e.allow.Has(TakeOver)
	wanted, adopting := e.have.claim, true
	why, _ := e.have.foreignness(owner)
	switch e.have.standing(owner) {
	case untouchable:
		p.useAsItIs(e, "it "+why)
		return
	case illegible:
		if !takeOver {
			p.useAsItIs(e, "it "+why)
			return
		}
		wanted = claim{id: e.shown}.with(owner)
	case unowned:
		wanted = claim{id: e.shown, keep: !takeOver}.with(owner)
	case theirs:
		wanted, adopting = wanted.with(owner), e.action == ""
	case oursAlone:
		wanted.keep, adopting = wanted.keep && !takeOver, false
	case shared:
		adopting = false
	}
	wanted.keep = wanted.keep || e.want.retain

	switch {
	case wanted.keep == e.have.claim.keep && slices.Equal(wanted.owners, e.have.claim.owners) && len(p.entries[e.id]) < 2 && !e.have.rekeyed():
	case e.kind.marks == MarkAtCreate:
		p.useAsItIs(e, "its mark cannot be changed")
	case adopting:
		e.action, e.mark, e.reason = Adopt, wanted.mark(), "it "+why
		if wanted.keep {
			e.reason += "; it will be kept when no longer listed"
		}
	default:
		e.action, e.mark = Update, wanted.mark()
		switch {
		case wanted.keep && !e.have.claim.keep:
			e.reason = "it will be kept when no longer listed"
		case !wanted.keep && e.have.claim.keep:
			e.reason = "it will be deleted when no longer listed"
		case e.have.rekeyed():
			e.reason = fmt.Sprintf("its key was %q", e.have.otherKey.id.Key)
		case len(e.differences) == 0:
			e.reason = "the ledger has more than one entry for it"
		}
	}
}

func (p *planner) useAsItIs(e *entry, why string) {
	if e.want.retain && !e.have.claim.keep && !e.have.seen.BuiltIn {
		p.block(e, 0, "Retain cannot be recorded: %s", why)
	} else {
		p.note(e, "used as it is: %s", why)
	}
}

func (p *planner) declared(id ID) bool {
	want := p.wishes.byID[id]
	return want != nil && !want.absent
}

// setGoal records what e becomes, and checks the references that are new in it.
func (p *planner) setGoal(e *entry, goal Object) {
	var before map[[2]string]bool
	if e.have != nil && !e.creates() {
		before = map[[2]string]bool{}
		e.kind.eachReference(reflect.ValueOf(e.have.object), false, func(f *field, text reflect.Value) {
			before[[2]string{f.Path, text.String()}] = true
		})
	}
	e.goal = goal
	e.refs = p.references(e.kind, goal, e.creates(), func(f *field, key string) []ID {
		targets := p.candidates(f, key, p.declared)
		if len(targets) == 0 {
			targets = p.existing(f, key)
		}
		if len(targets) == 0 && !before[[2]string{f.Path, key}] {
			p.reportMissing(e, f, key)
		}
		return targets
	})
	if e.have != nil && !e.creates() {
		e.refs = append(e.refs, mapSlice(e.have.seen.Uses, p.byKey)...)
	}
	e.refs = distinct(e.id, e.refs)
}

func (p *planner) reportMissing(e *entry, f *field, key string) {
	if f.Dangling || p.spec.External != nil && p.spec.External(Reference{slices.Clone(f.References), key}) {
		return
	}
	for _, name := range f.References {
		id := ID{name, key}
		if rivals := p.rivals[p.fold(id)]; rivals != nil {
			p.faults.add(e.shown, Invalid(f.Path, "%q matches several objects: %s; refer to one by its id", key, listOf(rivals)))
			return
		}
		if !p.covers(p.byName[name], p.fold(id)) {
			p.needs.objects = append(p.needs.objects, id)
		}
	}
	p.faults.add(e.shown, Invalid(f.Path, "refers to %s %q, which is neither listed nor on the device", strings.Join(f.References, " or "), key))
}
