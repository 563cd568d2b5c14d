package netscaler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// A stand-in is a copy of a policy that serves while the original is unbound,
// on an appliance that will not move a bound policy. There is at most one for
// each list. It is no object to the engine: one that an interrupted run left
// shows as an element of the list, which the next plan removes.
const standInPrefix = "trueup_standin_"

func isStandIn(name string) bool { return strings.HasPrefix(name, standInPrefix) }

func policySpec[P reconcile.Object](r *resource[P]) reconcile.KindSpec[P] {
	r.hidden = isStandIn
	spec := r.spec()
	spec.UniqueKeys = func(p P) []string { return []string{sharedName("policy", p.ObjectID().Key)} }
	return spec
}

// policyList is a list of bindings E to policies P, each at a priority.
type policyList[P reconcile.Object, T, E any] struct {
	*binding[T, E]
	policies *resource[P]
}

func newPolicyList[P reconcile.Object, T, E any](b *binding[T, E]) part[T] {
	l := policyList[P, T, E]{b, newResource[P](b.nitro)}
	return part[T]{read: l.read, write: l.write, validate: l.validate, beforeDelete: l.dropStandIn}
}

func (l policyList[P, T, E]) standInName(parent string) string {
	return standInPrefix + digest(l.resource() + "/" + strings.ToLower(parent))[:16]
}

func (l policyList[P, T, E]) placements(elements []E) []placement {
	all := make([]placement, len(elements))
	for i, element := range elements {
		fields := l.codec.creation(element)
		priority, _ := fields["priority"].(int)
		all[i] = placement{fields.text("policyname"), slot{cmp.Or(BindPoint(fields.text("bindpoint")), BindRequest), priority}, fields}
	}
	return all
}

func (l policyList[P, T, E]) read(ctx context.Context, at look, name string, object *T) error {
	err := l.binding.read(ctx, at, name, object)
	if list := *l.of(object); err != nil || len(list) == 0 || l.standInAmong(name, list) != nil {
		return err
	}
	unbound, err := at.object(ctx, l.child, l.policies.key, l.standInName(name))
	if unbound == nil {
		return err
	}
	element, err := l.codec.decode(row{"policyname": l.standInName(name)})
	*l.of(object) = append(*l.of(object), element)
	return err
}

func (l policyList[P, T, E]) standInAmong(parent string, elements []E) *placement {
	name := l.standInName(parent)
	for _, p := range l.placements(elements) {
		if p.policy == name {
			return &p
		}
	}
	return nil
}

func (l policyList[P, T, E]) validate(object *T) error {
	f := faults{l.binding.validate(object)}
	holders, bound := map[slot]string{}, map[string]bool{}
	for _, p := range l.placements(*l.of(object)) {
		f.when(holders[p.slot] != "" && p.priority != 0, l.field+".priority", "%d is given to both %q and %q", p.priority, holders[p.slot], p.policy)
		f.when(bound[p.id()], l.field, "%q is bound twice", p.policy)
		holders[p.slot], bound[p.id()] = p.policy, true
	}
	return errors.Join(f...)
}

func (l policyList[P, T, E]) write(s *script, name string, current, desired *T) {
	changes := l.changes(current, desired)
	if len(changes.Added)+len(changes.Changed)+len(changes.Removed) == 0 {
		return
	}
	standsIn := func(p placement) bool { return p.policy == l.standInName(name) }
	for _, pair := range changes.Changed {
		changes.Added = append(changes.Added, pair.New)
	}
	goals := slices.DeleteFunc(l.placements(changes.Added), standsIn)
	staying := map[string]bool{}
	for _, p := range l.placements(*l.of(desired)) {
		staying[p.id()] = !standsIn(p)
	}
	bound := l.placements(*l.of(current))
	leaving := slices.DeleteFunc(slices.Clone(bound), func(p placement) bool { return staying[p.id()] })
	moves := reorder(bound, goals, leaving, standsIn)

	// Binds at the start and unbinds at the end depend on no other move.
	for ; len(moves) > 0 && moves[0].from == nil; moves = moves[1:] {
		s.call(stageBind, l.subjectOf(moves[0]), l.bindAt(name, *moves[0].to))
	}
	last := len(moves)
	for last > 0 && moves[last-1].to == nil && !standsIn(*moves[last-1].from) {
		last--
	}
	for _, m := range moves[last:] {
		s.call(stageUnbind, l.subjectOf(m), l.unbindFrom(name, *m.from))
	}
	s.procedure(stageExchange, "", func(ctx context.Context) error {
		for _, m := range moves[:last] {
			if err := l.carryOut(ctx, name, m); err != nil {
				return fmt.Errorf("%s: %w", l.subjectOf(m), err)
			}
		}
		return nil
	})
}

func (l policyList[P, T, E]) subjectOf(m move) string {
	return l.field + "[" + cmp.Or(m.to, m.from).policy + "]"
}

func (l policyList[P, T, E]) bindAt(parent string, p placement) call {
	return bind(l.resource(), p.settings.with(row{l.key: parent, "policyname": p.policy, "priority": p.priority}))
}

func (l policyList[P, T, E]) unbindFrom(parent string, p placement) call {
	args := row{"policyname": p.policy}
	if p.point != BindRequest {
		args["bindpoint"] = string(p.point)
	}
	return discard(l.resource(), parent, args)
}

func (l policyList[P, T, E]) carryOut(ctx context.Context, parent string, m move) error {
	switch {
	case m.from == nil:
		return l.send(ctx, l.bindAt(parent, *m.to))
	case m.to == nil && isStandIn(m.from.policy):
		return l.removeStandIn(ctx, parent, *m.from)
	case m.to == nil:
		return l.send(ctx, l.unbindFrom(parent, *m.from))
	}
	switch err := l.send(ctx, l.bindAt(parent, *m.to)); refusalCode(err) {
	case codeExists:
		return l.moveBehindStandIn(ctx, parent, m)
	case codeRebindUnbound:
		return errors.Join(err, l.send(ctx, l.bindAt(parent, *m.from)))
	default:
		return err
	}
}

func (l policyList[P, T, E]) moveBehindStandIn(ctx context.Context, parent string, m move) error {
	raw, err := l.getOne(ctx, l.child, m.from.policy)
	if err != nil {
		return err
	}
	original, err := l.policies.decode(raw)
	if err != nil {
		return err
	}
	standIn := placement{l.standInName(parent), m.spare, m.from.settings}
	body := l.policies.creation(original).with(row{l.policies.key: standIn.policy})
	delete(body, commentField)
	if err := l.send(ctx, add(l.child, body)); err != nil {
		return err
	}
	if err := l.sendPatiently(ctx, l.bindAt(parent, standIn)); err != nil {
		return err
	}
	if err := l.exchange(ctx, l.unbindFrom(parent, *m.from), l.bindAt(parent, *m.to), l.bindAt(parent, *m.from)); err != nil {
		return err // the stand-in stays, since it may be all that is in force
	}
	return l.removeStandIn(ctx, parent, standIn)
}

func (l policyList[P, T, E]) removeStandIn(ctx context.Context, parent string, p placement) error {
	deletion := discard(l.child, p.policy, nil)
	if p.priority == 0 {
		return l.send(ctx, deletion)
	}
	return l.send(ctx, l.unbindFrom(parent, p), deletion)
}

// dropStandIn removes a leftover before its virtual server, the only way to it, goes.
func (l policyList[P, T, E]) dropStandIn(ctx context.Context, parent string, object *T) error {
	if p := l.standInAmong(parent, *l.of(object)); p != nil {
		return l.removeStandIn(ctx, parent, *p)
	}
	return nil
}
