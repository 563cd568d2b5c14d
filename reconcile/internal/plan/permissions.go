package plan

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// checkPermissions blocks the risks that nobody has allowed.
func (d *draft) checkPermissions() {
	deletes, removals := 0, 0
	for _, e := range d.all {
		if e.action == "" || e.partOf != nil {
			continue
		}
		if e.action == Delete && !e.leftover {
			deletes++
		}
		for _, difference := range e.differences {
			removals += difference.Removals()
		}
		d.reportOutages(e)
		for _, risk := range []permit.Set{permit.Downtime, permit.DataLoss} {
			if e.risk.Has(risk) && !e.allow.Has(risk) {
				d.block(e.id, risk, "%s", e.explain(risk, d.GuardOutages))
			}
		}
	}
	if limit := d.MaxDeletes; limit != nil && deletes > *limit {
		d.block(ident.ID{}, 0, "the plan deletes %d objects, and at most %d are allowed", deletes, *limit)
	}
	if limit := d.MaxRemovals; limit != nil && removals > *limit {
		d.block(ident.ID{}, 0, "the plan removes %d list entries, and at most %d are allowed", removals, *limit)
	}
}

// reportOutages makes them a risk where the run guards against them, and else a warning.
func (d *draft) reportOutages(e *decision) {
	if len(e.outages) == 0 {
		return
	}
	if d.GuardOutages {
		if e.risk |= permit.Downtime; e.allowsOutage && len(e.outages) == 1 {
			e.allow |= permit.Downtime
		}
	}
	if !d.GuardOutages || e.allow.Has(permit.Downtime) {
		d.warnings = append(d.warnings, Note{e.id, e.outageText()})
	}
}

func (e *decision) outageText() string { return "an outage: " + strings.Join(e.outages, "; ") }

func (e *decision) explain(risk permit.Set, guarded bool) string {
	if guarded && risk == permit.Downtime && len(e.outages) > 0 {
		return e.outageText()
	}
	consequence := map[permit.Set]string{permit.Downtime: "interrupts service", permit.DataLoss: "loses data or an address"}[risk]
	if fields := e.differences.Names(func(effect schema.Effect) bool { return effect.Risk.Has(risk) }); fields != "" && e.action != Replace {
		return fmt.Sprintf("changing %s %s", fields, consequence)
	}
	return cmp.Or(map[Action]string{Replace: "replacing it", Delete: "deleting it"}[e.action], "detaching it") + " " + consequence
}

// mayChange reports whether e's settings may be written; if not, why.
func (d *draft) mayChange(e *decision) (ok bool, why string, lift permit.Set) {
	why, lift = e.have.WhyNotOurs(d.Owner)
	// A contribution answers for its entries, not for the object; but no mark makes room in another tool's.
	if managed := e.have.Found.ManagedBy != "" && e.have.Status == mark.Blank; lift != 0 && (e.want.AnyOwner || e.want.Contributes && !managed) {
		return true, why, lift
	}
	return why == "" || lift != 0 && e.allow.Has(lift), why, lift
}

// guardContents keeps a forgotten list from stripping an object that is taken over.
func (d *draft) guardContents(e *decision) {
	if _, lift := e.have.WhyNotOurs(d.Owner); lift != permit.TakeOver || e.blocked || e.want.Contributes || e.want.AnyOwner {
		return
	}
	for i, difference := range e.differences {
		if difference.Empties {
			e.risk |= permit.Downtime
			e.differences[i].Effect.Risk |= permit.Downtime
			e.differences[i].Effect.Reason = "empties what the object had before it was ours"
		}
	}
}
