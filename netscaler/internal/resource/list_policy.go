package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// A stand-in is a copy of a policy that serves while the original is unbound,
// on an appliance that will not move a bound policy. There is at most one for
// each list. It is no object to the engine: one that an interrupted run left
// shows as an element of the list, which the next plan removes.
const standInPrefix = "trueup_standin_"

func isStandIn(name string) bool { return strings.HasPrefix(name, standInPrefix) }

// request is the bind point of a binding that names none.
const request = "REQUEST"

// policyList is a list of bindings to policies, each at a priority.
type policyList struct{ *list }

// policyKey is the field of a binding that names the policy.
func (l policyList) policyKey() string { return l.fields[0].Wire }

func (l policyList) standInName(parent string) string {
	return standInPrefix + Digest(l.resource() + "/" + strings.ToLower(parent))[:16]
}

// IsNoPolicy reports whether a binding of that name only invokes a label.
func IsNoPolicy(name string) bool {
	name = strings.ToUpper(name)
	return name == "NOPOLICY" || strings.HasPrefix(name, "NOPOLICY-")
}

func (l policyList) selectors(settings api.Row) api.Row {
	selectors := api.Row{}
	for _, f := range l.fields {
		if value, given := settings[f.Wire]; given && (f.Has("selects") || f.Class == reconcile.Key && value == true) {
			selectors[f.Wire] = value
		}
	}
	return selectors
}

// hasPlaces reports whether each policy has a priority of its own. Classic policies need not.
func (l policyList) hasPlaces(object reflect.Value) bool {
	if priority := codec.Fields(l.fields).Named("priority"); priority != nil && priority.Required && priority.Low > 0 {
		return true
	}
	taken := map[slot]bool{}
	for _, p := range l.placements(l.elements(object)) {
		if !isStandIn(p.policy) && (p.priority == 0 || taken[p.slot]) {
			return false
		}
		taken[p.slot] = true
	}
	return true
}

func (l policyList) placements(elements []reflect.Value) []placement {
	all := make([]placement, len(elements))
	for i, element := range elements {
		row := l.fields.creation(element)
		priority, _ := row["priority"].(int64)
		policy := row.Text(l.policyKey())
		// The settings that an unbind repeats tell one bind point from another.
		point := l.selectors(row)
		maps.DeleteFunc(point, func(_ string, value any) bool { return value == request })
		id := strings.ToLower(policy) + " " + point.Args()
		if IsNoPolicy(policy) {
			id += fmt.Sprint(" ", priority) // a parent can have many
		}
		all[i] = placement{id, policy, slot{cmp.Or(row.Text("bindpoint"), request) + point.Args(), int(priority)}, row}
	}
	return all
}

func (l policyList) read(ctx context.Context, r Reader, name string, object reflect.Value) error {
	err := l.list.read(ctx, r, name, object)
	policies := l.resourceOf(l.child)
	if err != nil || policies == nil || l.field.Of(object).Len() == 0 || l.standInOf(name, object) != nil {
		return err
	}
	var unbound api.Row
	if r.pattern == "" {
		unbound, err = r.Object(ctx, l.child, policies.key, l.standInName(name))
	} else { // one that the filter misses only stays a while longer
		r.pattern = "^" + standInPrefix
		unbound, err = r.filtered(ctx, l.child, policies.key, l.standInName(name))
	}
	if unbound == nil {
		return err
	}
	return l.add(object, api.Row{l.policyKey(): l.standInName(name)})
}

func (l policyList) standInOf(parent string, object reflect.Value) *placement {
	for _, p := range l.placements(l.elements(object)) {
		if isStandIn(p.policy) && p.policy == l.standInName(parent) {
			return &p
		}
	}
	return nil
}

func (l policyList) validate(object reflect.Value, f *Faults) {
	if l.list.validate(object, f); !l.hasPlaces(object) {
		return
	}
	holders, bound := map[slot]string{}, map[string]bool{}
	for _, p := range l.placements(l.elements(object)) {
		f.When(holders[p.slot] != "" && p.priority != 0, l.field.Path+".priority", "%d is given to both %q and %q", p.priority, holders[p.slot], p.policy)
		f.When(bound[p.id], l.field.Path, "%q is bound twice", p.policy)
		holders[p.slot], bound[p.id] = p.policy, true
	}
}

func (l policyList) write(b *api.Batch, name string, current, desired reflect.Value) {
	changes := l.changes(current, desired)
	if !l.hasPlaces(current) || !l.hasPlaces(desired) {
		changes.Rebound, changes.Changed = append(changes.Rebound, changes.Changed...), nil
		l.schedule(b, name, changes)
		return
	}
	for _, pair := range slices.Concat(changes.Changed, changes.Rebound) {
		changes.Added = append(changes.Added, pair.New)
	}
	if len(changes.Added)+len(changes.Removed) == 0 {
		return
	}
	standsIn := func(p placement) bool { return p.policy == l.standInName(name) }
	goals := slices.DeleteFunc(l.placements(changes.Added), standsIn)
	staying := map[string]bool{}
	for _, p := range l.placements(l.elements(desired)) {
		staying[p.id] = !standsIn(p)
	}
	bound := l.placements(l.elements(current))
	leaving := slices.DeleteFunc(slices.Clone(bound), func(p placement) bool { return staying[p.id] })
	moves := reorder(bound, goals, leaving, standsIn)

	// Binds at the start and unbinds at the end depend on no other move.
	for ; len(moves) > 0 && moves[0].from == nil; moves = moves[1:] {
		b.Call(api.StageBind, l.subjectOf(moves[0]), l.bindAt(name, *moves[0].to))
	}
	last := len(moves)
	for last > 0 && moves[last-1].to == nil && !standsIn(*moves[last-1].from) {
		last--
	}
	for _, m := range moves[last:] {
		b.Call(api.StageUnbind, l.subjectOf(m), l.unbindFrom(name, *m.from))
	}
	b.Procedure(api.StageExchange, "", func(ctx context.Context) error {
		for _, m := range moves[:last] {
			if err := l.carryOut(ctx, name, m); err != nil {
				return fmt.Errorf("%s: %w", l.subjectOf(m), err)
			}
		}
		return nil
	})
}

func (l policyList) subjectOf(m move) string {
	return l.field.Path + "[" + cmp.Or(m.to, m.from).policy + "]"
}

func (l policyList) bindAt(parent string, p placement) api.Call {
	return api.Bind(l.resource(), p.settings.With(api.Row{l.key: parent, l.policyKey(): p.policy, "priority": p.priority}))
}

func (l policyList) unbindFrom(parent string, p placement) api.Call {
	args := l.selectors(p.settings).With(api.Row{l.policyKey(): p.policy})
	if point := p.settings.Text("bindpoint"); point != "" && point != request {
		args["bindpoint"] = point
	}
	if IsNoPolicy(p.policy) {
		args["priority"] = p.priority
	}
	return api.Discard(l.resource(), parent, args)
}

func (l policyList) carryOut(ctx context.Context, parent string, m move) error {
	switch {
	case m.from == nil:
		return l.API.Send(ctx, l.bindAt(parent, *m.to))
	case m.to == nil && isStandIn(m.from.policy):
		return l.removeStandIn(ctx, parent, *m.from)
	case m.to == nil:
		return l.API.Send(ctx, l.unbindFrom(parent, *m.from))
	}
	if IsNoPolicy(m.from.policy) && m.from.slot == m.to.slot {
		return l.API.Exchange(ctx, l.unbindFrom(parent, *m.from), l.bindAt(parent, *m.to), l.bindAt(parent, *m.from))
	} else if IsNoPolicy(m.from.policy) { // binding it again makes a second
		return l.API.Send(ctx, l.bindAt(parent, *m.to), l.unbindFrom(parent, *m.from))
	}
	switch err := l.API.Send(ctx, l.bindAt(parent, *m.to)); api.RefusalCode(err) {
	case api.CodeExists:
		return l.moveBehindStandIn(ctx, parent, m)
	case api.CodeRebindUnbound:
		return errors.Join(err, l.API.Send(ctx, l.bindAt(parent, *m.from)))
	default:
		return err
	}
}

func (l policyList) moveBehindStandIn(ctx context.Context, parent string, m move) error {
	policies := l.resourceOf(l.child)
	if policies == nil {
		return fmt.Errorf("the appliance will not move a bound policy, and a stand-in takes the kind %s in Config.Kinds", l.child)
	}
	original, err := l.Get(ctx, reconcile.ID{Kind: l.child, Key: m.from.policy})
	if err != nil {
		return err
	}
	standIn := placement{policy: l.standInName(parent), slot: m.spare, settings: m.from.settings}
	body := policies.fields.creation(reflect.ValueOf(original)).With(api.Row{policies.key: standIn.policy})
	delete(body, commentField)
	if err := l.API.Send(ctx, api.Add(l.child, body)); err != nil {
		return err
	}
	if err := l.API.SendPatiently(ctx, l.bindAt(parent, standIn)); err != nil {
		return err
	}
	if err := l.API.Exchange(ctx, l.unbindFrom(parent, *m.from), l.bindAt(parent, *m.to), l.bindAt(parent, *m.from)); err != nil {
		return err // the stand-in stays, since it may be all that is in force
	}
	return l.removeStandIn(ctx, parent, standIn)
}

func (l policyList) removeStandIn(ctx context.Context, parent string, p placement) error {
	deletion := api.Discard(l.child, p.policy, nil)
	if p.priority == 0 {
		return l.API.Send(ctx, deletion)
	}
	return l.API.Send(ctx, l.unbindFrom(parent, p), deletion)
}

// dropStandIn removes a leftover before its virtual server, the only way to it, goes.
func (l policyList) dropStandIn(ctx context.Context, parent string, object reflect.Value) error {
	if p := l.standInOf(parent, object); p != nil {
		return l.removeStandIn(ctx, parent, *p)
	}
	return nil
}
