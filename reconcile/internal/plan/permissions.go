package plan

import (
	"cmp"
	"fmt"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// checkPermissions blocks the risks that nobody has allowed.
func (d *draft) checkPermissions() {
	deletes := 0
	for _, e := range d.all {
		if e.action == "" || e.partOf != nil {
			continue
		}
		if e.action == Delete && !e.leftover {
			deletes++
		}
		for _, risk := range []permit.Set{permit.Downtime, permit.DataLoss} {
			if e.risk.Has(risk) && !e.allow.Has(risk) {
				d.block(e.id, risk, "%s", e.explain(risk))
			}
		}
	}
	if limit := d.MaxDeletes; limit != nil && deletes > *limit {
		d.block(ident.ID{}, 0, "the plan deletes %d objects, and at most %d are allowed", deletes, *limit)
	}
}

func (e *decision) explain(risk permit.Set) string {
	consequence := map[permit.Set]string{permit.Downtime: "interrupts service", permit.DataLoss: "loses data or an address"}[risk]
	if fields := e.differences.Names(func(effect schema.Effect) bool { return effect.Risk.Has(risk) }); fields != "" && e.action != Replace {
		return fmt.Sprintf("changing %s %s", fields, consequence)
	}
	return cmp.Or(map[Action]string{Replace: "replacing it", Delete: "deleting it"}[e.action], "detaching it") + " " + consequence
}

// mayChange reports whether e's settings may be written; if not, why.
func (d *draft) mayChange(e *decision) (ok bool, why string, lift permit.Set) {
	why, lift = e.have.WhyNotOurs(d.Owner)
	return why == "" || lift != 0 && e.allow.Has(lift), why, lift
}

// guardContents keeps a forgotten list from stripping an object that is taken over.
func (d *draft) guardContents(e *decision) {
	if _, lift := e.have.WhyNotOurs(d.Owner); lift != permit.TakeOver || e.blocked {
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
