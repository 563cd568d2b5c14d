package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// exchange is how a pool's members change.
type exchange struct {
	joining []string
	// replaced members go and come back, and leaving ones just go.
	replaced, leaving []unit
}

// unit holds members that go together, since one object is behind them all.
type unit struct {
	members []string
	behind  *decision
}

func membersOf(units []unit) (members []string) {
	for _, u := range units {
		members = append(members, u.members...)
	}
	return members
}

// backendsOf gives the objects that each member of the pool can stand for.
func (d *draft) backendsOf(k *kind.Kind, pools ...any) map[string][]ident.ID {
	behind := map[string][]ident.ID{}
	for _, pool := range pools {
		for _, b := range k.Serving(pool).Backends {
			if b.Member != "" && b.ID != (ident.ID{}) {
				behind[b.Member] = append(behind[b.Member], d.snapshot.Fold(d.device.Target(b.ID.Kind, b.ID.Key)))
			}
		}
	}
	return behind
}

// exchangeOf sorts the members by what happens to them.
func (d *draft) exchangeOf(e *decision) (x exchange) {
	f := e.kind.Members
	had, wanted := f.Entries(e.have.Value), f.Entries(e.goal)
	backends := d.backendsOf(e.kind, e.have.Value, e.goal)
	interrupted := func(member string) *decision {
		for _, id := range backends[member] {
			if target := d.decisions[id]; target != nil && e.interruptedBy(target) {
				return target
			}
		}
		return nil
	}
	byTarget := map[*decision][]string{}
	for i, staying := range f.Counterparts(had, wanted) {
		switch member, target := had[i].Key, interrupted(had[i].Key); {
		case target != nil && e.refs.Has(target.folded):
			byTarget[target] = append(byTarget[target], member)
		case staying == nil:
			x.leaving = append(x.leaving, unit{members: []string{member}})
		case f.Rebinds(had[i], *staying):
			x.replaced = append(x.replaced, unit{members: []string{member}})
		}
	}
	for i, earlier := range f.Counterparts(wanted, had) {
		switch member, target := wanted[i].Key, interrupted(wanted[i].Key); {
		case earlier != nil:
		case byTarget[target] != nil:
			byTarget[target] = append(byTarget[target], member)
		default:
			x.joining = append(x.joining, member)
		}
	}
	// Pools that share backends take them in one order, or each would wait for the other.
	for _, target := range slices.SortedFunc(maps.Keys(byTarget), func(a, b *decision) int { return d.device.Compare(a.folded, b.folded) }) {
		x.replaced = append(x.replaced, unit{byTarget[target], target})
	}
	return x
}

// interruptedBy reports whether the pool e has to do without target for a while: that is
// replaced or, under a policy, moves to another address.
func (e *decision) interruptedBy(target *decision) bool {
	if standIn, detached := e.detaches[target.folded]; detached {
		return standIn == nil && target.action == Replace
	}
	return e.want.Rollout != nil && target.moves()
}

func (e *decision) moves() bool {
	return e.action == Update && !slices.Equal(e.kind.UniqueKeys(e.have.Value), e.kind.UniqueKeys(e.goal))
}

// enabledMembers are those that take traffic, or would if they were healthy.
func enabledMembers(v *view, e *decision) map[string]bool {
	enabled := map[string]bool{}
	for _, b := range v.backends(v.serving(e.folded)) {
		enabled[b.Member] = b.Member != "" && v.takesTraffic(b)
	}
	maps.DeleteFunc(enabled, func(_ string, is bool) bool { return !is })
	return enabled
}

// disabledFirst has a rerun finish the batch that was begun.
func disabledFirst(units []unit, enabled map[string]bool) []unit {
	rank := func(u unit) int {
		return len(lists.Filter(u.members, func(member string) bool { return enabled[member] }))
	}
	return slices.SortedStableFunc(slices.Values(units), func(a, b unit) int { return cmp.Compare(rank(a), rank(b)) })
}

// isAbout reports whether a difference is in one of the members.
func isAbout(difference schema.Difference, f *schema.Field, members []string) bool {
	return schema.Paths(lists.Map(members, func(member string) string { return f.Name + "[" + member + "]" })).Cover(difference.Path)
}
