package plan

import (
	"slices"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// HasWork reports whether an apply would write anything.
func (p *Plan) HasWork() bool { return len(p.Steps)+len(p.Kinds.Add)+len(p.Kinds.Remove) > 0 }

func (p *Plan) changesByID() map[ident.ID]Change {
	changes := make(map[ident.ID]Change, len(p.Changes))
	for _, c := range p.Changes {
		changes[c.ID] = c
	}
	return changes
}

// Unlike lists the changes that only one of the plans has.
func (p *Plan) Unlike(other *Plan) []Change {
	missing := func(from, in *Plan) []Change {
		changes := in.changesByID()
		return lists.Filter(from.Changes, func(c Change) bool {
			same := changes[c.ID]
			return same.Action != c.Action || same.Risk != c.Risk || !same.Differences.Equal(c.Differences)
		})
	}
	return slices.Concat(missing(other, p), missing(p, other))
}

// Exceeded lists the changes of rest that cannot be what is left of p.
func (p *Plan) Exceeded(rest *Plan) []Change {
	written, removed := map[ident.ID]bool{}, map[ident.ID]bool{}
	for _, s := range p.Steps {
		written[s.Object.Folded] = true
		removed[s.Object.Folded] = removed[s.Object.Folded] || s.Action == Delete
	}
	var beyond []Change
	for _, s := range rest.Steps {
		if o := s.Object; !o.StandIn && (!written[o.Folded] || s.Action == Delete && !removed[o.Folded]) {
			beyond = append(beyond, rest.Changes[o.Change])
		}
	}
	return beyond
}
