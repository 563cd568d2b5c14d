package reconcile

import (
	"slices"

	"github.com/trueup/trueup/internal/printable"
)

const leftoverReason = "a stand-in left by an interrupted run"

// prune deletes or releases what is ours and no longer wanted.
func (p *planner) prune() {
	leftovers := p.standInIDs()
	for _, h := range p.sorted {
		e, standing := p.planned[h.id], h.standing(p.settings.Owner)
		if e == nil && (standing == oursAlone || standing == shared) && (!p.settings.Partial || leftovers[h.id]) {
			e = p.add(h.shown, h.kind)
		}
		if e != nil && !e.desired() {
			p.retire(e, standing)
			if leftovers[h.id] && e.action == Delete {
				e.reason = leftoverReason
			}
		}
	}
	p.spareWhatIsUsed()
	p.reportRivals()
	p.tidyLedger()
}

func (p *planner) retire(e *entry, standing standing) {
	owner := p.settings.Owner
	forced := e.mustGo() && e.allow.Has(TakeOver)
	why, lift := e.have.foreignness(owner)
	switch {
	case e.want != nil && e.want.faulty:
	case standing == oursAlone && (!e.have.claim.keep || forced), forced && lift == TakeOver:
		e.action, e.risk = Delete, e.kind.deleteRisk(e.have.object)
	case standing != oursAlone && standing != shared:
		p.note(e, "left alone: it %s", why)
	case e.kind.marks == MarkAtCreate:
		p.note(e, "kept: it is retained, and its mark cannot be changed")
	default:
		e.action, e.mark, e.reason = Release, e.have.claim.without(owner).mark(), "it "+why
		if standing == oursAlone {
			e.reason = "it was adopted or retained"
		}
	}
}

// spareWhatIsUsed calls off the delete of anything that a survivor uses, directly
// or not.
func (p *planner) spareWhatIsUsed() {
	doomed := func(id ID) bool { return p.planned[id] != nil && p.planned[id].action == Delete }
	users := map[ID][]string{}
	var spared []*entry
	spare := func(id ID, user string) {
		if doomed(id) {
			if users[id] = append(users[id], user); len(users[id]) == 1 {
				spared = append(spared, p.planned[id])
			}
		}
	}
	uses := func(user ID, refs []ID) {
		for _, id := range refs {
			if doomed(id) {
				spare(id, user.String())
			}
		}
	}
	for _, h := range p.sorted {
		if e := p.planned[h.id]; e == nil || e.blocked {
			uses(h.shown, h.refs)
		}
		for _, user := range h.seen.UsedBy {
			spare(h.id, printable.Text(user))
		}
	}
	for _, e := range p.all {
		if e.action != Delete {
			uses(e.shown, e.refs)
		}
	}
	for i := 0; i < len(spared); i++ {
		uses(spared[i].shown, spared[i].refs)
	}
	for _, e := range spared {
		slices.Sort(users[e.id])
		by := abridge(slices.Compact(users[e.id]), ", ")
		if e.action, e.risk, e.spared = "", 0, true; e.mustGo() {
			p.block(e, 0, "cannot be absent: it is used by %s", by)
		} else {
			p.note(e, "kept: no longer listed, but used by %s", by)
		}
	}
}

// reportRivals blocks where several objects carry one of our keys, since there
// is no telling which is the copy.
func (p *planner) reportRivals() {
	for _, id := range sortedIDs(p.rivals) {
		c, _ := p.rivals[id][0].mark.parse()
		e := p.planned[id]
		if e != nil && !e.desired() || e == nil && !p.settings.Partial && slices.Contains(c.owners, p.settings.Owner) {
			p.block(&entry{shown: id}, 0, "several objects have this key: %s; remove the copies or their marks", listOf(p.rivals[id]))
		}
	}
}

// tidyLedger drops our name from entries whose object is gone.
func (p *planner) tidyLedger() {
	for _, id := range sortedIDs(p.entries) {
		c, _ := joinMarks(p.entries[id]).parse()
		e := p.planned[id]
		if p.objects[id] != nil || !slices.Contains(c.owners, p.settings.Owner) || e == nil && p.settings.Partial || e != nil && e.desired() {
			continue
		}
		if e == nil {
			e = p.add(c.id, p.byName[id.Kind])
		}
		e.action, e.mark, e.reason = Release, c.without(p.settings.Owner).mark(), "the ledger has an entry for it, but it does not exist"
	}
}
