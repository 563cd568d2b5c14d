package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// setGoal records what e becomes, and checks the references that are new in it.
func (d *draft) setGoal(e *decision, goal any) {
	type reference struct {
		field *schema.Field
		key   string
	}
	before := map[reference]bool{}
	uses := e.kind.Uses(goal)
	if e.have != nil && !e.creates() {
		e.kind.Schema.EachReference(e.have.Value, false, func(f *schema.Field, key string) { before[reference{f, key}] = true })
		uses = slices.Concat(uses, e.have.Found.Uses)
	}
	refs := lists.Map(uses, d.foldUse)
	e.kind.Schema.EachReference(goal, e.creates(), func(f *schema.Field, key string) {
		targets := d.device.Candidates(f, key, d.desired.Has)
		if len(targets) == 0 {
			targets = d.device.Candidates(f, key, d.snapshot.Has)
		}
		if len(targets) == 0 && !before[reference{f, key}] && !d.device.IsExternal(f, key) {
			d.reportMissing(e, f.Path, f.References, key)
		}
		refs = append(refs, targets...)
	})
	e.goal, e.refs = goal, ident.SetOf(refs, e.folded)
}

// foldUse gives the object that a use means. An alias means a desired object first.
func (d *draft) foldUse(id ident.ID) ident.ID {
	if d.aliases == nil {
		d.aliases = map[ident.ID]ident.ID{}
		for _, o := range d.desired.All {
			if o.Present() && o.Kind.Aliases != nil {
				for _, alias := range o.Kind.Aliases(o.Value) {
					d.aliases[ident.ID{Kind: o.Kind.Name, Key: alias}] = o.Folded
				}
			}
		}
	}
	if folded, ok := d.aliases[id]; ok {
		return folded
	}
	return d.snapshot.FoldUse(id)
}

// followRenamedTargets covers a reference whose text stays while the object it
// means gives way to a declared one of another kind.
func (d *draft) followRenamedTargets(e *decision) {
	if slices.ContainsFunc(e.refs, func(id ident.ID) bool { return !d.desired.Has(id) }) {
		d.setGoal(e, e.goal)
	}
}

// reportMissing is a fault only once all that the key could mean has been read.
func (d *draft) reportMissing(e *decision, field string, kinds []string, key string) {
	for _, name := range kinds {
		id := d.device.Target(name, key)
		if duplicates := d.snapshot.Duplicates(d.device.Fold(id)); duplicates != nil {
			d.faults.Add(e.id, fault.Invalid(field, "%q matches several objects: %s; refer to one by its id", key, lists.Text(duplicates)))
			return
		}
		switch err := d.snapshot.Unreadable(d.device.Kind(name)); {
		case errors.Is(err, fault.ErrForbidden):
			d.unreadable = fmt.Errorf("%s refers to %q: %w", e, key, err)
		case err == nil && !d.snapshot.Covers(d.device.Fold(id)):
			d.needs.Read.Objects = append(d.needs.Read.Objects, id)
		}
	}
	d.faults.Add(e.id, fault.Invalid(field, "refers to %s %q, which is neither listed nor on the device", lists.Abridge(kinds, " or "), key))
}

// resolveDependsOn finds the objects that the caller has put before e. For one
// that is absent they need not exist any more.
func (d *draft) resolveDependsOn(e *decision) {
	if e.want.Faulty {
		return
	}
	exists := func(id ident.ID) bool { return d.desired.Has(id) || d.snapshot.Has(id) }
	for _, id := range e.want.After {
		if !exists(d.snapshot.Fold(id)) {
			id = d.device.Kind(id.Kind).CanonicalID(id.Key)
		}
		if exists(d.snapshot.Fold(id)) {
			e.dependsOn = append(e.dependsOn, d.snapshot.Fold(id))
		} else if e.desired() {
			d.reportMissing(e, "after", []string{id.Kind}, id.Key)
		}
	}
}
