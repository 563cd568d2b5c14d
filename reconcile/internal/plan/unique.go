package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// handover is a unique key on its way to another object.
type handover struct {
	key   string
	taker *decision
	// through is the reference by which the key was held, if it is yielded early.
	through ident.ID
}

// freeUniqueKeys makes whoever holds a unique key give it up before another
// object takes it.
func (d *draft) freeUniqueKeys() {
	takers, replaces := map[string]*decision{}, false
	for _, e := range d.all {
		if !e.desired() || e.action == "" {
			continue
		}
		var own []string
		if e.have != nil {
			own = e.kind.UniqueKeys(e.have.Value)
		}
		for _, key := range e.kind.UniqueKeys(e.goal) {
			if other := takers[key]; other != nil && other != e {
				d.clash(e, key, other)
			} else if !slices.Contains(own, key) {
				takers[key], replaces = e, replaces || e.action == Replace
			}
		}
	}
	if len(takers) == 0 {
		return
	}
	// With a replace, the device's refusal would come only after the delete.
	holders := lists.Filter(d.device.Kinds, func(k *kind.Kind) bool {
		return (replaces || d.snapshot.Narrowed(k)) && d.device.Kind(k.Name).HasUniqueKeys
	})
	d.needs.Read.Kinds = append(d.needs.Read.Kinds, d.snapshot.Unlisted(holders)...)
	for _, o := range d.objects {
		for _, key := range o.Kind.UniqueKeys(o.Value) {
			if taker := takers[key]; taker != nil && taker.folded != o.Folded {
				d.handOver(key, o, taker)
			}
		}
	}
}

func (d *draft) clash(e *decision, key string, other *decision) {
	d.faults.Add(e.id, fmt.Errorf("%s is also wanted by %s", key, other))
}

func (d *draft) handOver(key string, o *actual.Object, taker *decision) {
	switch holder := d.decisions[o.Folded]; {
	case holder != nil && holder.desired() && !holder.blocked && slices.Contains(holder.kind.UniqueKeys(holder.goal), key):
		d.clash(taker, key, holder)
	case holder == nil || holder.action == "" || holder.action == Release:
		d.implyDetached(holder)
		d.block(taker.id, 0, "%s is held by %s, which stays", printable.Text(key), o)
	default:
		taker.holders = append(taker.holders, holder)
		holder.handovers = append(holder.handovers, handover{key: key, taker: taker})
		if holder.action == Delete && holder.partOf == nil && taker.action == Create {
			taker.succeed(holder, key)
		}
	}
}

// succeed joins e's create and holder's delete into one replace: what key stands
// for is gone for a moment, and comes back under a new name or kind.
func (e *decision) succeed(holder *decision, key string) {
	holder.partOf, e.action, e.risk = e, Replace, permit.Downtime|holder.risk
	if e.kind == holder.kind {
		e.differences = e.want.Drift(holder.have.Value)
	}
	e.differences = append(desired.Renaming(holder.have.ID, e.id), e.differences...)
	e.reason = fmt.Sprintf("forced by %s: %s holds %s", e.differences[0].Name, holder.have, printable.Text(key))
}

// awaitFormerKeys keeps a key from being used anew until the object that had it
// is marked with its new one.
func (d *draft) awaitFormerKeys() {
	for _, e := range d.all {
		if e.have == nil || !e.have.Rekeyed() {
			continue
		}
		if heir := d.decisions[d.device.Fold(e.have.FormerKey.ID)]; heir != nil && heir.creates() {
			heir.holders = append(heir.holders, e)
		}
	}
}

// freeing is the step after which e holds no unique key that taker needs.
func (e *decision) freeing(taker *decision) *step {
	late := func(h handover) bool {
		return h.taker == taker && !slices.ContainsFunc(e.yields, func(y handover) bool { return y.key == h.key })
	}
	if len(e.yields) > 0 && !slices.ContainsFunc(e.handovers, late) {
		return e.interim
	}
	return cmp.Or(e.removal, e.write)
}

// predecessor is the object that a replace removes.
func (e *decision) predecessor() *decision {
	for _, holder := range e.holders {
		if holder.partOf == e {
			return holder
		}
	}
	return e
}
