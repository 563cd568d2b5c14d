package plan

import (
	"slices"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// FormerKeys gives the objects that the plan renames, by their new folded IDs.
func (p *Plan) FormerKeys() map[ident.ID]ident.ID {
	former := map[ident.ID]ident.ID{}
	for _, s := range p.Steps {
		if o := s.Object; o.Renames != nil {
			former[o.Folded] = o.Renames.ID
		} else if o.Before != nil && o.Before.Rekeyed() && o.Kind.IDField != nil {
			former[o.Folded] = o.Before.FormerKey.ID
		}
	}
	return former
}

// OwnPartBefore is what the owner would have to list, for o to be as it was.
func (p *Plan) OwnPartBefore(o *Object) any {
	return p.ownPart(o, o.Before.Value, func(f *schema.Field, key string) bool {
		changed := func(d schema.Difference) bool {
			return d.Edit == schema.Changed && schema.Paths{f.Name + "[" + key + "]"}.Cover(d.Path)
		}
		return len(p.Snapshot.ClaimsOn(o.Folded, f, key).Of(p.Owner)) > 0 || slices.ContainsFunc(p.Changes[o.Change].Differences, changed)
	})
}

// OwnPartAfter is OwnPartBefore for o as the plan leaves it.
func (p *Plan) OwnPartAfter(o *Object, after any) any {
	listed := map[*schema.Field]map[string]bool{}
	return p.ownPart(o, after, func(f *schema.Field, key string) bool {
		if listed[f] == nil {
			listed[f] = map[string]bool{}
			for _, entry := range o.Desired.Listed(f, after) {
				listed[f][f.FoldKey(entry.Key)] = true
			}
		}
		return listed[f][f.FoldKey(key)]
	})
}

func (p *Plan) ownPart(o *Object, value any, contributed func(f *schema.Field, key string) bool) any {
	object := &actual.Object{Folded: o.Folded, Kind: o.Kind, Value: value}
	switch {
	case o.Desired != nil && o.Desired.AnyOwner:
		return value
	case o.Desired != nil && o.Desired.Contributes:
		return object.Contribution(contributed)
	}
	return p.Snapshot.WithoutContributions(object, p.Owner)
}
