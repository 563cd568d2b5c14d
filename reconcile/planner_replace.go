package reconcile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// replace plans to delete e and create it from the declaration alone.
func (p *planner) replace(e *entry, reason string) {
	why, lift := e.have.foreignness(p.settings.Owner)
	refuse := func(lift Permission, obstacle string) {
		p.refuse(e, lift, "it needs replacing (%s), but %s", reason, obstacle)
	}
	switch {
	case e.kind.marks == MarkNowhere:
		refuse(0, "this kind is never deleted")
	case why != "" && lift != TakeOver:
		refuse(0, "it "+why)
	case e.want.implied:
		refuse(0, "it is not listed")
	case e.want.retain:
		refuse(0, "it is retained")
	case len(e.want.ignore) > 0:
		refuse(0, "that would lose the ignored "+strings.Join(slices.Sorted(maps.Keys(e.want.ignore)), ", "))
	case len(e.have.seen.UsedBy) > 0:
		refuse(0, "it is used by "+printable.Text(abridge(slices.Sorted(slices.Values(e.have.seen.UsedBy)), ", ")))
	case why != "" && !e.allow.Has(TakeOver):
		refuse(TakeOver, "it "+why)
	case e.have.claim.keep && !e.allow.Has(TakeOver):
		refuse(TakeOver, "it was adopted or retained")
	default:
		e.action, e.reason, e.clears = Replace, reason, nil
		e.risk = Downtime | e.differences.effect().Risk&DataLoss | e.kind.deleteRisk(e.have.object)
		p.planCreation(e)
	}
}

// clearTheWay deals with what refers to the objects that are removed: each
// referrer is pointed at a stand-in, or detached, or else replaced in its turn.
func (p *planner) clearTheWay() {
	leaving := slices.DeleteFunc(slices.Clone(p.all), func(e *entry) bool { return !e.removes() })
	for len(leaving) > 0 {
		var affected []*entry
		seen := map[*entry]bool{}
		for _, target := range leaving {
			for _, referrer := range p.clearReferrersOf(target) {
				if !seen[referrer] {
					seen[referrer], affected = true, append(affected, referrer)
				}
			}
		}
		leaving = slices.DeleteFunc(affected, func(referrer *entry) bool { return !p.letGo(referrer) })
	}
}

// clearReferrersOf returns the referrers that have to let go of target early.
func (p *planner) clearReferrersOf(target *entry) (referrers []*entry) {
	for _, h := range p.referrers[target.id] {
		e := p.planned[h.id]
		if e != nil && (e.removes() || e.blocked) {
			continue
		}
		if e == nil || !e.desired() {
			if e == nil && p.imply(h, nil) {
				continue
			}
			if why, _ := h.foreignness(p.settings.Owner); why != "" {
				p.block(target.change(), 0, "it cannot be replaced while used by %s, which %s", h, why)
			} else {
				p.block(target.change(), 0, "it cannot be replaced while used by %s, which is not listed, so an interrupted run could not reattach it", h)
			}
			continue
		}
		_, stays := slices.BinarySearchFunc(e.refs, target.id, compareIDs)
		if !stays && len(e.differences) > 0 && !p.letGoEarly[[2]ID{e.id, target.id}] {
			continue // its own update lets go in time
		}
		if ok, why, lift := p.mayChange(e); !ok {
			p.block(target.change(), lift, "it cannot be replaced while used by %s, which %s", h, why)
			continue
		}
		referrers = append(referrers, e)
	}
	p.offerStandIn(target, referrers)
	for _, e := range referrers {
		if e.clears == nil {
			e.clears = map[ID]*entry{}
		}
		e.clears[target.id] = target.standIn
		if target.standIn == nil {
			e.allow |= target.change().allow & Downtime
		}
	}
	return referrers
}

// letGo plans e's interim update. If there can be none, it replaces e and
// returns true.
func (p *planner) letGo(e *entry) (replaced bool) {
	if e.removes() || e.blocked {
		return false
	}
	targets := mapSlice(sortedIDs(e.clears), func(id ID) *held { return p.objects[id] })
	for _, id := range e.have.seen.Uses {
		if _, cleared := e.clears[p.byKey(id)]; cleared {
			p.refuse(e, 0, "it refers to %s in a field that cannot be declared, so the reference could not be restored", p.objects[p.byKey(id)])
			return false
		}
	}
	interim, effect, ok := p.tryClearing(e, e.clears)
	if !ok {
		p.replaceWithTargets(e, "it cannot let go of "+listOf(targets))
		return e.removes()
	}
	stays := func(id ID) bool { _, cleared := e.clears[id]; return cleared }
	if p.countReferences(e, e.want.goal(interim), stays) < p.countReferences(e, e.goal, stays) {
		p.refuse(e, 0, "its reference to %s is ignored or not declared, so an interrupted run could not restore it", listOf(targets))
		return false
	}
	if e.action == "" {
		e.action = Update
	}
	e.risk |= effect.Risk
	var detached, repointed []*held
	for _, target := range targets {
		if e.clears[target.id] != nil {
			repointed = append(repointed, target)
			continue
		}
		detached = append(detached, target)
		if planned := p.planned[target.id]; planned != nil && planned.change().action == Replace {
			e.risk |= Downtime
		}
	}
	var reasons []string
	if len(detached) > 0 {
		reasons = append(reasons, "first detached from "+listOf(detached))
	}
	if len(repointed) > 0 {
		reasons = append(reasons, fmt.Sprintf("uses a stand-in while %s is replaced", listOf(repointed)))
	}
	e.reason = strings.Join(reasons, "; ")
	return false
}

// forcedReplace is why a referrer is replaced, and what it may do on that account.
type forcedReplace struct {
	reason string
	allow  Permission
}

// replaceWithTargets replaces a referrer that cannot let go. Built from the
// declaration alone, it drops what its left-out fields held. If that was keeping
// an object or a unique key, the draft must start again, knowing of the replace.
func (p *planner) replaceWithTargets(e *entry, reason string) {
	refs, keys := e.refs, e.kind.uniqueKeys(e.goal)
	p.replace(e, reason)
	if _, known := p.replaceFirst[e.id]; known || !e.removes() {
		return
	}
	freed := func(id ID) bool { return p.planned[id] != nil && p.planned[id].spared && !slices.Contains(e.refs, id) }
	if slices.ContainsFunc(refs, freed) || !slices.Equal(keys, e.kind.uniqueKeys(e.goal)) {
		p.replaceFirst[e.id], p.outdated = forcedReplace{reason, e.allow}, true
	}
}

func (p *planner) replaceAsLearnt(e *entry) {
	if forced, ok := p.replaceFirst[e.id]; ok && e.have != nil && !e.removes() && !e.blocked {
		e.allow |= forced.allow
		p.replace(e, forced.reason)
	}
}

// tryClearing reports whether an update in place can make e let go of clears.
func (p *planner) tryClearing(e *entry, clears map[ID]*entry) (interim Object, effect Effect, ok bool) {
	k, current := e.kind, e.have.object
	interim, ok = p.clear(k, current, clears)
	hidden := slices.Concat(k.uses(interim), e.have.seen.Uses)
	if !ok || slices.ContainsFunc(hidden, func(id ID) bool { _, cleared := clears[p.byKey(id)]; return cleared }) {
		return nil, Effect{}, false
	}
	if k.validate(interim) != nil && k.validate(current) == nil {
		return nil, Effect{}, false
	}
	there, back := k.changes(current, interim), k.changes(interim, e.goal)
	// The way back includes e's own changes, whose risks are already counted.
	effect = there.effect()
	effect.Risk |= back.effect().Risk &^ e.differences.effect().Risk
	return interim, effect, there.inPlace() && back.inPlace()
}

// clear returns object with its references to clears dropped or pointed at their
// stand-ins, and whether it can exist so.
func (d *Driver) clear(k *kind, object Object, clears map[ID]*entry) (cleared Object, stands bool) {
	lookUp := func(f *field, key string) (standIn *entry, listed bool) {
		for _, name := range f.References {
			if standIn, listed = clears[d.fold(ID{name, key})]; listed {
				break
			}
		}
		return standIn, listed
	}
	cleared = k.rewriteReferences(object, func(f *field, key string) string {
		if standIn, _ := lookUp(f, key); standIn != nil {
			return standIn.shown.Key
		}
		return key
	})
	return edited(cleared, func(v reflect.Value) {
		stands = dropReferences(k.fields, v, func(f *field, key string) bool { _, listed := lookUp(f, key); return listed })
	}), stands
}

func (p *planner) countReferences(e *entry, object Object, count func(ID) bool) (n int) {
	e.kind.eachReference(reflect.ValueOf(object), false, func(f *field, text reflect.Value) {
		n += len(p.candidates(f, text.String(), count))
	})
	return n
}
