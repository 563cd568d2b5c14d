package tfprovider

import (
	"context"
	"errors"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// verdict is what the engine would do for one resource.
type verdict struct {
	// known is false if that depends on objects which do not exist yet.
	known bool
	// work is true if it would write anything for the object, and action is what it does to it.
	work   bool
	action reconcile.Action
	text   string
}

// review plans the object together with those that it needs and this apply will write. Its
// blockers are the error. Terraform shows a replace, so one that it plans may interrupt.
func (p *planning) review(ctx context.Context, d declaration, owner string, replacing bool) (v verdict, err error) {
	planner := p.device.reconciler
	planner.Owner = owner
	needed := p.device.pendingFor(d.object)
	objects := append(slices.Clone(needed), d.wrapped())
	p.device.expect(d.wrapped())

	plan, err := planner.Plan(ctx, objects)
	if err == nil && p.state == nil && !p.contributes && actionOn(plan, p.id()) != reconcile.Create && p.device.isDestroyed(ctx, d.object) {
		planner.Owner = p.device.ownerOfDestroyed() // the create takes it back
		plan, err = planner.Plan(ctx, objects)
	}
	if errors.Is(err, reconcile.ErrInvalid) {
		return v, p.judgeFaults(err)
	}
	if err != nil {
		return v, err
	}

	isNeeded := func(id reconcile.ID) bool {
		return slices.ContainsFunc(needed, func(o reconcile.Object) bool { return reconcile.Identify(p.target(), o) == id })
	}
	v = verdict{known: true, action: actionOn(plan, p.id()), text: plan.String()}
	v.work = slices.ContainsFunc(plan.Changes(), func(c reconcile.Change) bool { return !isNeeded(c.ID) })
	if p.kind.HasSuccessors() && v.work && v.action == "" {
		v.action = plan.Changes()[0].Action
	}
	replacing = replacing || p.state != nil && v.action == reconcile.Replace

	var blockers []reconcile.Blocker
	for _, b := range plan.Blockers() {
		switch own := b.ID == p.id() || b.ID == (reconcile.ID{}) || p.kind.HasSuccessors(); {
		case isNeeded(b.ID), replacing && b.Permission == reconcile.Downtime:
		case p.contributes && b.Permission == 0 && p.device.isPending(d.object):
			v.known = false // the object that it goes into is yet to be written
		case !own && b.Permission == 0 && replacing:
			p.diagnostics.AddWarning("Another object is in the way", b.String()+"\n\nThe apply stops before it writes this resource, unless it also replaces or destroys that one.")
		default:
			blockers = append(blockers, b)
		}
	}
	for _, note := range plan.Warnings() {
		if !isNeeded(note.ID) {
			p.diagnostics.AddWarning("The change causes an outage", note.String())
		}
	}
	return v, blocked(blockers...)
}

// judgeFaults lets a missing reference pass with a warning: what it names may come from a
// resource that is planned later, or by another provider.
func (p *planning) judgeFaults(err error) error {
	faults := inputErrors(err)
	for _, fault := range faults {
		isReference := p.attributes().hold(func(a *attribute) bool { return a.Path == fault.Field && len(a.References) > 0 })
		if (fault.ID == p.id() || fault.ID == reconcile.ID{}) && !isReference {
			return err
		}
	}
	if !slices.ContainsFunc(p.attributes().references(p.want.object), p.device.isUnfinished) {
		p.diagnostics.AddWarning("A reference leads nowhere yet", err.Error()+"\n\nThe apply fails unless it exists by then.")
	}
	return nil
}

func (p *planning) reviewTransfer(ctx context.Context, from, to string) error {
	planner := p.device.reconciler
	planner.Owner = from
	plan, err := planner.PlanTransfer(ctx, to, reconcile.Identify(p.target(), p.record.actual))
	if err != nil || p.contributes {
		return err
	}
	return blocked(plan.Blockers()...)
}
