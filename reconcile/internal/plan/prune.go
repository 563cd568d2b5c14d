package plan

import (
	"slices"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// prune deletes or releases what is ours and no longer wanted.
func (d *draft) prune() {
	leftovers := d.standInIDs()
	for _, o := range d.objects {
		e := d.decisions[o.Folded]
		if e == nil && o.Ownership(d.Owner).Ours() && (!d.Partial || leftovers[o.Folded]) {
			e = d.add(o.ID, o.Kind)
		}
		if e == nil || e.desired() || e.blocked && e.want != nil && e.want.Undoes != nil {
			continue
		}
		if d.retire(e); leftovers[o.Folded] && e.action == Delete {
			e.leftover, e.reason = true, "a stand-in left by an interrupted run"
		} else if e.want != nil && e.want.Superseded && e.action == Delete {
			e.leftover, e.reason = true, "it has a successor"
		}
	}
	d.spareWhatIsUsed()
	d.reportDuplicates()
	d.tidyLedger()
	d.tidyClaims()
	d.noteRenamesByHand()
}

func (d *draft) retire(e *decision) {
	ownership, forced := e.have.Ownership(d.Owner), e.mustGo() && e.allow.Has(permit.TakeOver)
	why, lift := e.have.WhyNotOurs(d.Owner)
	switch {
	case e.want != nil && e.want.Faulty:
	case ownership == mark.OursAlone && (!e.have.Record.Keep || forced), forced && lift == permit.TakeOver:
		e.action, e.risk = Delete, e.kind.DeleteRisk(e.have.Value)
	case !ownership.Ours():
		d.note(e.id, "left alone: it %s", why)
	case e.kind.Marks == kind.MarkAtCreate:
		d.note(e.id, "kept: it is retained, and its mark cannot be changed")
	default:
		e.action, e.mark, e.reason = Release, e.have.Record.Without(d.Owner).Mark(), "it "+why
		if ownership == mark.OursAlone {
			e.reason = "it was adopted or retained"
		}
	}
}

// sparing finds the deletes to call off.
type sparing struct {
	decisions map[ident.ID]*decision
	spared    []*decision
	users     map[*decision][]string
}

func (s *sparing) doomed(id ident.ID) bool {
	return s.decisions[id] != nil && s.decisions[id].action == Delete
}

func (s *sparing) spare(id ident.ID, users ...string) {
	if !s.doomed(id) {
		return
	}
	e := s.decisions[id]
	if _, known := s.users[e]; !known {
		s.spared = append(s.spared, e)
	}
	s.users[e] = append(s.users[e], users...)
}

func (s *sparing) spareFor(user ident.ID, targets []ident.ID) {
	for _, id := range targets {
		if s.doomed(id) {
			s.spare(id, user.String())
		}
	}
}

// spareWhatIsUsed calls off the delete of anything that a survivor uses, directly
// or not, or that an object which cannot be read might.
func (d *draft) spareWhatIsUsed() {
	s := sparing{decisions: d.decisions, users: map[*decision][]string{}}
	for _, e := range d.all {
		if e.action != Delete {
			s.spareFor(e.id, e.refs)
			s.spareFor(e.id, e.dependsOn)
			continue
		}
		for _, o := range d.snapshot.Referrers(e.folded) {
			if referrer := d.decisions[o.Folded]; referrer == nil || referrer.blocked {
				s.spare(e.folded, o.String())
			}
		}
		if contributors := d.contributorsOf(e.have); len(contributors) > 0 {
			s.spare(e.folded, contributors...)
		}
		if len(e.have.Found.UsedBy) > 0 || d.unseenUsers(e.kind) != "" {
			s.spare(e.folded, lists.Map(e.have.Found.UsedBy, printable.Text)...)
		}
	}
	for i := 0; i < len(s.spared); i++ {
		s.spareFor(s.spared[i].id, s.spared[i].refs)
		s.spareFor(s.spared[i].id, s.spared[i].dependsOn)
	}
	for _, e := range s.spared {
		why := "used by " + lists.Abridge(slices.Compact(slices.Sorted(slices.Values(s.users[e]))), ", ")
		if len(s.users[e]) == 0 {
			why = "possibly used by a kind that cannot be read: " + d.unseenUsers(e.kind)
		}
		if e.action, e.risk, e.spared = "", 0, true; e.mustGo() {
			d.block(e.id, 0, "cannot be absent: it is %s", why)
		} else {
			d.note(e.id, "kept: no longer listed, but %s", why)
		}
	}
}

// reportDuplicates blocks where several objects carry one of our keys, since there
// is no telling which is the copy.
func (d *draft) reportDuplicates() {
	for _, id := range d.snapshot.DuplicateKeys() {
		duplicates, e := d.snapshot.Duplicates(id), d.decisions[id]
		record, _ := duplicates[0].Mark.Parse()
		if e != nil && !e.desired() || e == nil && !d.Partial && record.Has(d.Owner) {
			d.block(id, 0, "several objects have this key: %s; remove the copies or their marks", lists.Text(duplicates))
		}
	}
}

// tidyLedger drops our name from entries whose object is gone.
func (d *draft) tidyLedger() {
	entries := d.snapshot.Entries()
	for _, id := range ident.Sorted(entries) {
		if d.snapshot.Has(id) || !d.snapshot.Covers(id) {
			continue
		}
		record, _ := mark.Join(entries[id]).Parse()
		e := d.decisions[id]
		if !record.Has(d.Owner) || e == nil && d.Partial || e != nil && e.desired() {
			continue
		}
		if e == nil {
			e = d.add(record.ID, d.device.Kind(id.Kind))
		}
		e.action, e.mark, e.reason = Release, record.Without(d.Owner).Mark(), "the ledger has an entry for it, but it does not exist"
	}
}
