package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// decide chooses the action for a listed object. Pruning deals with absent ones.
func (d *draft) decide(e *decision) {
	d.resolveDependsOn(e)
	switch duplicates := d.snapshot.Duplicates(e.folded); {
	case d.snapshot.Unreadable(e.kind) != nil:
		d.refuse(e, 0, "the device cannot have it: %v", d.snapshot.Unreadable(e.kind))
	case d.blockIfMovedOn(e), e.want.Absent:
	case e.want.Faulty:
		e.blocked = true
	case duplicates != nil:
		d.refuse(e, 0, "several objects match: %s; give the id of the one that is meant", lists.Text(duplicates))
	case e.have == nil && e.want.Contributes:
		d.decideMissingParent(e)
	case e.have == nil && e.kind.AssignedID(e.want.Value) != "":
		d.faults.Add(e.id, fault.Invalid(e.kind.IDField.Path, "no object has the id %q", e.kind.AssignedID(e.want.Value)))
	case e.have == nil:
		e.action, e.reason = Create, e.want.Reason
		d.planCreation(e)
		e.differences = e.kind.Schema.Contents(e.goal)
		d.planEntries(e)
	default:
		d.decideExisting(e)
		d.replaceIfForced(e)
		d.planEntries(e)
		if unbound := e.want.Unbound(e.have.Value); len(unbound) > 0 {
			d.note(e.id, "listed under an ignored field, and so not added: %s", lists.Abridge(unbound, ", "))
		}
	}
	if namesakes := d.snapshot.Namesakes(e.folded); namesakes != nil && e.have != nil {
		d.note(e.id, "picked by its id; %s is marked with the same key, and is left alone: remove it or its mark", lists.Text(namesakes))
	}
}

func (d *draft) planCreation(e *decision) {
	prepared, known := d.prepared[e.folded]
	if !known {
		if prepared.Value, prepared.Err = e.want.Creation(); prepared.Err == nil && e.kind.Prepare != nil {
			d.needs.Prepare = append(d.needs.Prepare, e.want)
		}
	}
	d.faults.Add(e.id, prepared.Err)
	if len(e.want.Entries) > 0 && prepared.Value != nil {
		prepared.Value = e.want.WithOthersEntries(prepared.Value, e.current())
	}
	d.setGoal(e, prepared.Value)
	if e.mark = ""; e.kind.Marks != kind.MarkNowhere {
		e.mark = mark.Record{ID: e.id, Owners: []string{d.Owner}, Keep: e.want.Retain}.Mark()
	}
	if e.want.Remark != nil && e.mark != "" {
		made, _ := e.mark.Parse()
		e.mark = cmp.Or(e.want.Remark(made).Mark(), e.mark)
	}
}

func (d *draft) decideExisting(e *decision) {
	e.differences = e.want.Differences(e.have.Value)
	if len(e.differences) == 0 {
		d.planMark(e)
		d.followRenamedTargets(e)
		return
	}
	effect := e.differences.Effect()
	switch ok, why, lift := d.mayChange(e); {
	case !ok && !effect.Replace, !ok && lift != permit.ChangeShared:
		d.refuse(e, lift, "it differs, and %s", why)
	case effect.Impossible:
		d.refuse(e, 0, "changing %s in this way is impossible", e.differences.Names(func(effect schema.Effect) bool { return effect.Impossible }))
	case effect.Replace:
		d.replace(e, "forced by "+e.differences.Names(func(effect schema.Effect) bool { return effect.Replace }))
		return
	default:
		e.action, e.risk = Update, effect.Risk
		d.planMark(e)
	}
	d.setGoal(e, e.want.Goal(e.have.Value))
	d.guardContents(e)
}

// planMark works out the mark of a listed object that stays.
func (d *draft) planMark(e *decision) {
	if e.kind.Marks == kind.MarkNowhere || e.want.Contributes || e.want.AnyOwner {
		return
	}
	if e.want.Remark != nil {
		d.planMarkAsRecorded(e)
		return
	}
	had, takeOver := e.have.Record, e.allow.Has(permit.TakeOver)
	wanted, adopting := had, true
	why, _ := e.have.WhyNotOurs(d.Owner)
	switch ownership := e.have.Ownership(d.Owner); {
	case ownership == mark.Untouchable, ownership == mark.Unclear && !takeOver:
		d.useAsItIs(e, "it "+why)
		return
	case ownership == mark.Unclear, ownership == mark.Unowned:
		wanted = mark.Record{ID: e.id, Owners: []string{d.Owner}, Keep: !takeOver}
	case ownership == mark.Theirs:
		wanted, adopting = wanted.With(d.Owner), e.action == ""
	case ownership == mark.OursAlone:
		wanted.Keep, adopting = wanted.Keep && !takeOver, false
	default:
		adopting = false
	}
	wanted.Keep = wanted.Keep || e.want.Retain

	switch {
	case wanted.Keep == had.Keep && slices.Equal(wanted.Owners, had.Owners) && !e.have.MarkRepeated && !e.have.Rekeyed():
	case e.kind.Marks == kind.MarkAtCreate:
		d.useAsItIs(e, "its mark cannot be changed")
	case adopting:
		e.action, e.mark, e.reason = Adopt, wanted.Mark(), "it "+why
		if wanted.Keep {
			e.reason += "; it will be kept when no longer listed"
		}
	default:
		e.action, e.mark, e.reason = Update, wanted.Mark(), e.whyMarkChanges(wanted)
	}
}

func (e *decision) whyMarkChanges(wanted mark.Record) string {
	switch {
	case wanted.Keep && !e.have.Record.Keep:
		return "it will be kept when no longer listed"
	case !wanted.Keep && e.have.Record.Keep:
		return "it will be deleted when no longer listed"
	case e.have.Rekeyed():
		return fmt.Sprintf("its key was %q", e.have.FormerKey.ID.Key)
	case len(e.differences) == 0:
		return "the ledger has more than one entry for it"
	}
	return ""
}

func (d *draft) useAsItIs(e *decision, why string) {
	if e.want.Retain && !e.have.Record.Keep && !e.have.Found.BuiltIn {
		d.block(e.id, 0, "Retain cannot be recorded: %s", why)
	} else {
		d.note(e.id, "used as it is: %s", why)
	}
}
