package plan

import (
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// blockIfMovedOn refuses to undo an object that is neither as the recorded run found
// it nor as it left it. Any mix of the two can be left by a run that was cut.
func (d *draft) blockIfMovedOn(e *decision) (blocked bool) {
	undoes := e.want.Undoes
	if undoes == nil {
		return false
	}
	if e.have == nil {
		if blocked = e.desired() && !undoes.Interrupts; blocked {
			d.refuse(e, 0, "the device has moved on since the record: it is gone")
		}
		return blocked
	}
	var moved schema.Differences
	for i, side := range e.want.Sides() {
		drift := lists.Filter(side.Drift(e.have.Value), func(diff schema.Difference) bool {
			return !undoes.Interrupts || !isHalfway(diff) && !switchesOn(e, side.Value, diff.Field)
		})
		if i > 0 {
			paths := schema.Paths(lists.Map(moved, func(diff schema.Difference) string { return diff.Path }))
			drift = lists.Filter(drift, func(diff schema.Difference) bool {
				return paths.Cover(diff.Path) || slices.ContainsFunc(paths, schema.Paths{diff.Path}.Cover)
			})
		}
		moved = drift
	}
	if len(moved) > 0 {
		e.differences = moved
		d.refuse(e, 0, "the device has moved on since the record: %s changed again", moved.Names(func(schema.Effect) bool { return true }))
	}
	return len(moved) > 0
}

// switchesOn reports whether the field alone keeps e switched off, as it is left when a
// run that stops it for a change is cut.
func switchesOn(e *decision, recorded any, f *schema.Field) bool {
	if f.Parent != nil || !e.kind.Disabled(e.have.Value) {
		return false
	}
	return !e.kind.Disabled(schema.Edited(e.have.Value, func(v reflect.Value) { f.Of(v).Set(f.Of(reflect.ValueOf(recorded))) }))
}

// isHalfway reports whether what the device has can be the work of a create, a detach
// or a delete that was cut: it is nothing, a default, or a stand-in.
func isHalfway(drift schema.Difference) bool {
	return drift.FromBare() || strings.Contains(drift.Old, standInPrefix)
}

// planMarkAsRecorded gives an object back to those who had it.
func (d *draft) planMarkAsRecorded(e *decision) {
	had := e.have.Record
	had.ID = e.id
	wanted := e.want.Remark(had)
	ownership := e.have.Ownership(d.Owner)
	if wanted.Mark() == had.Mark() && !e.have.Rekeyed() || e.kind.Marks == kind.MarkAtCreate || ownership == mark.Untouchable || ownership == mark.Unclear {
		return
	}
	switch {
	case e.action != "":
	case had.Has(d.Owner) && !wanted.Has(d.Owner):
		e.shown = Release
	case wanted.Has(d.Owner) && !had.Has(d.Owner):
		e.shown = Adopt
	}
	e.action, e.mark, e.reason = Update, wanted.Mark(), "its mark goes back to what it was"
}
