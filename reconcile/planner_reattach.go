package reconcile

import "slices"

// imply asks for another draft in which h counts as listed, as it was read but
// for its references to without. It reports whether the settings allow that.
func (p *planner) imply(h *held, without map[ID]*entry) bool {
	if !p.settings.Reattach || h.standing(p.settings.Owner) != oursAlone {
		return false
	}
	object := h.object
	if earlier := p.wishes.byID[h.id]; earlier != nil {
		object = earlier.object
	}
	cleared, stands := p.clear(h.kind, object, without)
	if !stands || without != nil && len(h.kind.changes(object, cleared)) == 0 {
		return false
	}
	p.implied = append(p.implied, &wish{id: h.id, shown: h.shown, kind: h.kind, object: cleared, retain: h.claim.keep, implied: true})
	return true
}

// implyDetached frees a dropped object, whose unique key is wanted, of the
// unlisted referrers that keep it.
func (p *planner) implyDetached(holder *entry) {
	if holder == nil || !holder.spared {
		return
	}
	for _, h := range p.referrers[holder.id] {
		if e := p.planned[h.id]; e == nil || e.want != nil && e.want.implied {
			p.imply(h, map[ID]*entry{holder.id: nil})
		}
	}
}

func (w *wishes) imply(d *Driver, implied []*wish) {
	for _, want := range implied {
		if earlier := w.byID[want.id]; earlier != nil {
			earlier.object = want.object
		} else {
			w.byID[want.id], w.all = want, append(w.all, want)
		}
	}
	slices.SortFunc(w.all, func(a, b *wish) int { return d.compare(a.id, b.id) })
}
