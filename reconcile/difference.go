package reconcile

import (
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Edit is what happens to one field or element.
type Edit string

// The edits.
const (
	Added   Edit = "add"
	Changed Edit = "change"
	Removed Edit = "remove"
)

// Difference is one field, list element or map entry that is not as desired.
type Difference struct {
	// Field is the dotted name, as in "members.weight". Path adds which element
	// it is, as in "members[web1:80].weight".
	Field, Path string
	Edit        Edit
	// Old and New are text for people; a secret is "(secret)".
	Old, New string
	Effect   Effect
	// Reset is true if the field is not declared, and goes back to its default. Where
	// that is zero or none, an update has to clear the field.
	Reset bool `json:",omitempty"`
	// OldValue and NewValue are the field, element or entry itself. They are set only
	// under [DiffOptions.Values] or [Reconciler.Values], as they can keep a Difference
	// from being compared with ==. Either is nil where there is none or it is secret,
	// and secrets within one are zero.
	OldValue, NewValue any `json:",omitempty"`
}

// String gives one line, with long values shortened.
func (d Difference) String() string { return d.line().String() }

func (d Difference) line() schema.Line {
	return schema.Line{Name: d.Field, Path: d.Path, Edit: schema.Edit(d.Edit), Old: d.Old, New: d.New, Effect: d.Effect.forStages(), Reset: d.Reset}
}

func publicDifference(d schema.Difference) Difference {
	effect := Effect{Replace: d.Effect.Replace, Impossible: d.Effect.Impossible, Risk: Permission(d.Effect.Risk), Reason: d.Effect.Reason}
	return Difference{Field: d.Name, Path: d.Path, Edit: Edit(d.Edit), Old: d.Old, New: d.New, Effect: effect, Reset: d.Reset}
}

func publicDifferences(all schema.Differences, values bool) []Difference {
	if len(all) == 0 {
		return nil
	}
	return lists.Map(all, func(d schema.Difference) Difference {
		public := publicDifference(d)
		if values {
			public.OldValue, public.NewValue = d.Values()
		}
		return public
	})
}

// Effect is what it takes to make a difference good. The zero value is a change
// in place that interrupts nothing.
type Effect struct {
	// Replace means that the object must be deleted and created again.
	Replace bool
	// Impossible means that the change must not be tried by any route.
	Impossible bool
	// Risk holds [Downtime], [DataLoss] or both, if the change causes them.
	Risk Permission
	// Reason says why, in a few words.
	Reason string
}

func (e Effect) forStages() schema.Effect {
	return schema.Effect{Replace: e.Replace, Impossible: e.Impossible, Risk: permit.Set(e.Risk), Reason: e.Reason}
}

// Pair is two versions of one thing.
type Pair[T any] struct {
	Old, New T
}

// FieldChange is the question put to an Effect function: what does this
// difference, in a conditional field, take?
type FieldChange[T any] struct {
	// Old is the whole object as it is, and New as an update would leave it.
	Old, New   T
	Difference Difference
}
