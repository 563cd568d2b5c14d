package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// replace plans to delete e and create it from the declaration alone.
func (d *draft) replace(e *decision, reason string) {
	why, lift := e.have.WhyNotOurs(d.Owner)
	refuse := func(lift permit.Set, obstacle string) {
		d.refuse(e, lift, "it needs replacing (%s), but %s", reason, obstacle)
	}
	switch {
	case e.kind.Marks == kind.MarkNowhere:
		refuse(0, "this kind is never deleted")
	case e.want.Contributes:
		refuse(0, "a contribution never replaces it")
	case e.want.AnyOwner:
		refuse(0, "an edit only changes it in place")
	case why != "" && lift != permit.TakeOver:
		refuse(0, "it "+why)
	case e.want.Implied:
		refuse(0, "it is not listed")
	case e.want.Retain:
		refuse(0, "it is retained")
	case len(e.want.Ignore) > 0:
		refuse(0, "that would lose the ignored "+strings.Join(slices.Sorted(maps.Keys(e.want.Ignore)), ", "))
	case len(e.have.Found.UsedBy) > 0:
		refuse(0, "it is used by "+printable.Text(lists.Abridge(slices.Sorted(slices.Values(e.have.Found.UsedBy)), ", ")))
	case d.unseenUsers(e.kind) != "":
		refuse(0, "it is possibly used by a kind that cannot be read: "+d.unseenUsers(e.kind))
	case why != "" && !e.allow.Has(permit.TakeOver):
		refuse(permit.TakeOver, "it "+why)
	case e.have.Record.Keep && !e.allow.Has(permit.TakeOver):
		refuse(permit.TakeOver, "it was adopted or retained")
	default:
		e.action, e.reason, e.detaches = Replace, reason, nil
		e.risk = permit.Downtime | e.differences.Effect().Risk&permit.DataLoss | e.kind.DeleteRisk(e.have.Value)
		d.planCreation(e)
	}
}

// forcedReplace is why a referrer is replaced, and what it may do on that account.
type forcedReplace struct {
	reason string
	allow  permit.Set
}

// replaceWithTargets replaces a referrer that cannot let go. Built from the
// declaration alone, it drops what its left-out fields held. If that was keeping
// an object or a unique key, the next draft has to know of the replace at once.
func (d *draft) replaceWithTargets(e *decision, reason string) {
	refs, keys := e.refs, e.kind.UniqueKeys(e.goal)
	d.replace(e, reason)
	if _, known := d.fixes.replaceFirst[e.folded]; known || !e.removes() {
		return
	}
	freed := func(id ident.ID) bool { return d.decisions[id] != nil && d.decisions[id].spared && !e.refs.Has(id) }
	if slices.ContainsFunc(refs, freed) || !slices.Equal(keys, e.kind.UniqueKeys(e.goal)) {
		d.fixes.replaceFirst[e.folded], d.outdated = forcedReplace{reason, e.allow}, true
	}
}

func (d *draft) replaceIfForced(e *decision) {
	if forced, ok := d.fixes.replaceFirst[e.folded]; ok && !e.removes() && !e.blocked {
		e.allow |= forced.allow
		d.replace(e, forced.reason)
	}
}

// clearTheWay deals with what refers to the objects that are removed: each
// referrer is pointed at a stand-in, or detached, or else replaced in its turn.
func (d *draft) clearTheWay() {
	leaving := lists.Filter(d.all, (*decision).removes)
	for len(leaving) > 0 {
		var affected []*decision
		seen := map[*decision]bool{}
		for _, target := range leaving {
			for _, referrer := range d.clearReferrersOf(target) {
				if !seen[referrer] {
					seen[referrer], affected = true, append(affected, referrer)
				}
			}
		}
		leaving = lists.Filter(affected, d.detach)
	}
}

// clearReferrersOf returns the referrers that have to let go of target early.
func (d *draft) clearReferrersOf(target *decision) (referrers []*decision) {
	for _, o := range d.snapshot.Referrers(target.folded) {
		e := d.decisions[o.Folded]
		switch {
		case e != nil && (e.removes() || e.blocked), e == nil && d.imply(o, nil):
		case e == nil || !e.desired():
			why, _ := o.WhyNotOurs(d.Owner)
			d.block(target.change().id, 0, "it cannot be replaced while used by %s, which %s", o, cmp.Or(why, "is not listed, so an interrupted run could not reattach it"))
		case !e.refs.Has(target.folded) && len(e.differences) > 0 && !d.fixes.detachEarly[link{e.folded, target.folded}]:
			// Its own update lets go in time.
		default:
			if ok, why, lift := d.mayChange(e); ok {
				referrers = append(referrers, e)
			} else {
				d.block(target.change().id, lift, "it cannot be replaced while used by %s, which %s", o, why)
			}
		}
	}
	d.offerStandIn(target, referrers)
	for _, e := range referrers {
		if e.detaches == nil {
			e.detaches = map[ident.ID]*decision{}
		}
		if e.detaches[target.folded] = target.standIn; target.standIn == nil {
			e.allow |= target.change().allow & permit.Downtime
		}
	}
	return referrers
}
