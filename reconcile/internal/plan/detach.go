package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// detach plans e's interim update. If there can be none, it replaces e and
// returns true.
func (d *draft) detach(e *decision) (replaced bool) {
	if e.removes() || e.blocked {
		return false
	}
	targets := lists.Map(ident.Sorted(e.detaches), d.snapshot.Get)
	isTarget := func(id ident.ID) bool { _, ok := e.detaches[id]; return ok }
	for _, id := range lists.Map(e.have.Found.Uses, d.snapshot.FoldUse) {
		if isTarget(id) {
			d.refuse(e, 0, "it refers to %s in a field that cannot be declared, so the reference could not be restored", d.snapshot.Get(id))
			return false
		}
	}
	interim, effect, ok := d.tryDetaching(e, e.detaches)
	if !ok {
		d.replaceWithTargets(e, "it cannot let go of "+lists.Text(targets))
		return e.removes()
	}
	if d.countReferences(e.kind, e.want.Goal(interim), isTarget) < d.countReferences(e.kind, e.goal, isTarget) {
		d.refuse(e, 0, "its reference to %s is ignored or not declared, so an interrupted run could not restore it", lists.Text(targets))
		return false
	}
	e.action, e.risk = cmp.Or(e.action, Update), e.risk|effect.Risk
	var detached, repointed []*actual.Object
	for _, target := range targets {
		if e.detaches[target.Folded] != nil {
			repointed = append(repointed, target)
			continue
		}
		detached = append(detached, target)
		if other := d.decisions[target.Folded]; other != nil && other.change().action == Replace {
			e.risk |= permit.Downtime
		}
	}
	var reasons []string
	if len(detached) > 0 {
		reasons = append(reasons, "first detached from "+lists.Text(detached))
	}
	if len(repointed) > 0 {
		reasons = append(reasons, fmt.Sprintf("uses a stand-in while %s is replaced", lists.Text(repointed)))
	}
	e.reason = strings.Join(reasons, "; ")
	return false
}

// tryDetaching reports whether an update in place can make e let go of detaches.
func (d *draft) tryDetaching(e *decision, detaches map[ident.ID]*decision) (interim any, effect schema.Effect, ok bool) {
	k, current := e.kind, e.have.Value
	interim, ok = d.device.Detach(k, current, standInIDsOf(detaches))
	isTarget := func(id ident.ID) bool { _, ok := detaches[d.foldUse(id)]; return ok }
	if !ok || slices.ContainsFunc(slices.Concat(k.Uses(interim), e.have.Found.Uses), isTarget) {
		return nil, schema.Effect{}, false
	}
	if k.Validate(interim) != nil && k.Validate(current) == nil {
		return nil, schema.Effect{}, false
	}
	there, back := k.Changes(current, interim), k.Changes(interim, e.goal)
	// The way back includes e's own changes, whose risks are already counted.
	effect = there.Effect()
	effect.Risk |= back.Effect().Risk &^ e.differences.Effect().Risk
	return interim, effect, there.InPlace() && back.InPlace()
}

func standInIDsOf(detaches map[ident.ID]*decision) kind.Detaches {
	ids := make(kind.Detaches, len(detaches))
	for target, standIn := range detaches {
		if ids[target] = (ident.ID{}); standIn != nil {
			ids[target] = standIn.id
		}
	}
	return ids
}

// detachesWith returns a copy of e.detaches that also lets go of targets.
func (e *decision) detachesWith(targets ...ident.ID) map[ident.ID]*decision {
	detaches := map[ident.ID]*decision{}
	for _, id := range targets {
		detaches[id] = nil
	}
	maps.Copy(detaches, e.detaches)
	return detaches
}

func (d *draft) countReferences(k *kind.Kind, value any, counts func(ident.ID) bool) (n int) {
	k.Schema.EachReference(value, false, func(f *schema.Field, key string) { n += len(d.device.Candidates(f, key, counts)) })
	return n
}
