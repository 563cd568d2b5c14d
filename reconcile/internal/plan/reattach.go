package plan

import (
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// imply asks for o to count as listed, as it was read but for its references to
// without. It reports whether the options allow that.
func (d *draft) imply(o *actual.Object, without kind.Detaches) bool {
	if !d.Reattach || o.Ownership(d.Owner) != mark.OursAlone {
		return false
	}
	value := o.Value
	if earlier := d.desired.Get(o.Folded); earlier != nil {
		value = earlier.Value
	}
	detached, stands := d.device.Detach(o.Kind, value, without)
	if !stands || without != nil && len(o.Kind.Changes(value, detached)) == 0 {
		return false
	}
	implied := &desired.Object{ID: o.ID, Folded: o.Folded, Kind: o.Kind, Value: detached, Retain: o.Record.Keep, Implied: true}
	d.needs.Imply = append(d.needs.Imply, implied)
	return true
}

// implyDetached frees a dropped object, whose unique key is wanted, of the
// unlisted referrers that keep it.
func (d *draft) implyDetached(holder *decision) {
	if holder == nil || !holder.spared {
		return
	}
	for _, o := range d.snapshot.Referrers(holder.folded) {
		if e := d.decisions[o.Folded]; e == nil || e.want != nil && e.want.Implied {
			d.imply(o, kind.Detaches{holder.folded: {}})
		}
	}
}
