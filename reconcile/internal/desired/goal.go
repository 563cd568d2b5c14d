package desired

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// EntryID is one entry of a shared list or map.
type EntryID struct {
	Field, Key string
}

// Goal is actual as an update would leave it.
func (o *Object) Goal(actual any) any {
	goal, _ := o.goal(actual, o.aligned(actual))
	return goal
}

// Drift is where actual is not as desired.
func (o *Object) Drift(actual any) schema.Differences {
	k, aligned := o.Kind, o.aligned(actual)
	plain := !o.Resetting.Any() && len(o.Entries) == 0 && !o.Contributes
	if plain && k.Schema.Satisfies(reflect.ValueOf(actual), reflect.ValueOf(aligned), o.unmanaged()) {
		return nil
	}
	goal, resets := o.goal(actual, aligned)
	drift := k.Changes(actual, goal)
	drift.MarkResets(resets)
	return drift
}

func (o *Object) aligned(actual any) any {
	switch {
	case o.Kind.Align == nil:
		return o.Value
	case o.Contributes: // a kind's functions expect a whole object
		whole := actual
		for _, f := range o.Kind.Shared {
			whole = f.WithEntries(whole, o.Value, func(string) bool { return true })
		}
		return o.Kind.Align(actual, whole)
	}
	return o.Kind.Align(actual, o.Value)
}

func (o *Object) goal(actual, aligned any) (goal any, resets schema.Paths) {
	goal = o.Kind.Schema.Merge(actual, aligned, o.unmanaged())
	if o.Resetting.Any() {
		goal, resets = o.reset(actual, goal)
	}
	for _, selector := range o.ignoredEntries {
		goal = selector.Keep(goal, actual)
	}
	return o.withOthersEntries(goal, actual, aligned), resets
}

// reset leaves alone the fields whose default would take a replace or lose data.
func (o *Object) reset(actual, merged any) (goal any, resets schema.Paths) {
	k, skip := o.Kind, schema.FieldSet{}
	maps.Copy(skip, o.unmanaged())
	for {
		if goal, resets = k.Schema.Reset(merged, o.Value, o.Resetting, skip); len(resets) == 0 || o.Resetting.Clear {
			return goal, resets
		}
		again := false
		for _, d := range k.Changes(actual, goal) {
			if harmful := d.Effect.Replace || d.Effect.Impossible || d.Effect.Risk.Has(permit.DataLoss); harmful && resets.Cover(d.Path) {
				for f := d.Field; f != nil && resets.Cover(pathOf(f, d)); f = f.Parent {
					again, skip[f.Path] = again || !skip[f.Path], true
				}
			}
		}
		if !again {
			return goal, resets
		}
	}
}

// pathOf is where the field f, which is d's or above it, lies in the object.
func pathOf(f *schema.Field, d schema.Difference) string {
	if f == d.Field {
		return d.Path
	}
	return f.Path
}

// WithOthersEntries returns goal with the entries of actual that the run leaves to
// their owners, and without those that it withdraws.
func (o *Object) WithOthersEntries(goal, actual any) any {
	return o.withOthersEntries(goal, actual, o.aligned(actual))
}

// Listed gives the declared entries of the field, as actual would spell them.
func (o *Object) Listed(f *schema.Field, actual any) []schema.Entry {
	return f.Entries(o.aligned(actual))
}

func (o *Object) withOthersEntries(goal, actual, aligned any) any {
	if len(o.Entries) == 0 && !o.Contributes {
		return goal
	}
	for _, f := range o.Kind.Shared {
		listed := map[string]bool{}
		have := f.Entries(actual)
		for i, declared := range f.Counterparts(have, f.Entries(aligned)) {
			listed[have[i].Key] = declared != nil
		}
		stays := func(key string) bool {
			isListed, exists := listed[key]
			verdict, known := o.Entries[EntryID{f.Name, key}]
			return exists && !isListed && (verdict || !known && o.Contributes)
		}
		goal = f.WithEntries(goal, actual, stays)
		goal = f.WithEntries(goal, o.Kind.Zero(), func(key string) bool {
			verdict, known := o.Entries[EntryID{f.Name, key}]
			return known && !verdict && !listed[key]
		})
		if len(o.Lost) > 0 {
			goal = f.WithEntries(goal, o.Backup, func(key string) bool {
				_, exists := listed[key]
				return o.Lost[EntryID{f.Name, key}] && !exists
			})
		}
	}
	return goal
}

// Differences is the drift and what is to be resent.
func (o *Object) Differences(actual any) schema.Differences {
	return append(o.Drift(actual), o.Resent()...)
}

// Resent has a difference for each write-only field that is to be sent again.
func (o *Object) Resent() (resent schema.Differences) {
	for _, f := range o.Resend {
		line := schema.Line{Name: f.Path, Path: f.Path, Edit: schema.Changed, Old: "(not readable)", New: "(sent again)"}
		resent = append(resent, schema.Difference{Field: f, Line: line})
	}
	slices.SortFunc(resent, func(a, b schema.Difference) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(resent, func(a, b schema.Difference) bool { return a.Field == b.Field })
}

// Unbound lists the entries that are declared under Ignore and that actual lacks.
func (o *Object) Unbound(actual any) (entries []string) {
	if len(o.Ignore) == 0 {
		return nil
	}
	goal := o.Goal(actual)
	for _, f := range o.Kind.Schema.Fields {
		if !f.HasNamedEntries() || !f.Compared() || f.Merged || f.Secret {
			continue
		}
		declared := f.Entries(o.aligned(actual))
		for i, bound := range f.Counterparts(declared, f.Entries(goal)) {
			if bound == nil {
				entries = append(entries, f.Describe(declared[i]))
			}
		}
	}
	return entries
}
