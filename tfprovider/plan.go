package tfprovider

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// planning is one call of ModifyPlan.
//
// Terraform plans each change again just before it applies it, and fails if a known value
// has moved. So values follow from the configuration, the state and the record alone. The
// engine, which reads the device, decides only on blockers, a replace, and whether
// there is anything to do.
type planning struct {
	*objectResource
	diagnostics *diag.Diagnostics
	record      record
	// config has no write-only values. planned starts as a copy of it.
	config, state, planned map[string]tftypes.Value
	want, prior            declaration
	// complete is true if the provider and all of the configuration are known.
	complete bool
	replace  path.Paths
}

func (r *objectResource) ModifyPlan(ctx context.Context, request resource.ModifyPlanRequest, response *resource.ModifyPlanResponse) {
	config := withoutWriteOnly.object(r.attributes(), request.Config.Raw, reflect.Value{})
	p := &planning{
		objectResource: r, diagnostics: &response.Diagnostics, config: parts(config), state: parts(request.State.Raw), planned: parts(config),
		complete: r.device != nil && request.Config.Raw.IsFullyKnown(),
	}
	var errs [3]error
	p.record, errs[0] = r.loadRecord(ctx, request.Private)
	p.want, errs[1] = r.declaration(request.Config.Raw)
	p.prior, errs[2] = r.declaration(request.State.Raw)
	if report(p.diagnostics, errors.Join(errs[:]...)) {
		return
	}
	if !request.State.Raw.IsNull() { // a failed apply leaves its plan's record in the state
		p.record.Ending, p.record.Replacing, p.record.Config = dropNow, false, nil
	}
	var err error
	switch {
	case config.IsNull():
		err = p.planEnding(ctx, dropNow)
	case request.State.Raw.IsNull():
		err = p.planCreate(ctx)
	default:
		if err = p.planUpdate(ctx, request.State.Raw); err == nil && p.complete {
			stored, storeErr := tfprotov6.NewDynamicValue(config.Type(), config)
			p.record.Config, err = stored.MsgPack, storeErr
		}
	}
	if report(p.diagnostics, err) || report(p.diagnostics, p.record.store(ctx, response.Private)) || config.IsNull() {
		return
	}
	response.Plan.Raw, response.RequiresReplace = tftypes.NewValue(config.Type(), p.planned), p.replace
}

// planOwner also registers the declaration, which fails if another resource contradicts it.
func (p *planning) planOwner() error {
	p.planned[ownerAttribute] = unknown(tftypes.String)
	if p.contributes && p.config[contributorAttribute].IsNull() {
		switch kept := p.state[contributorAttribute]; {
		case isGiven(kept):
			p.planned[contributorAttribute] = kept
		case p.complete:
			p.planned[contributorAttribute] = textValue(p.contributorOf(p.want.object))
		default:
			p.planned[contributorAttribute] = unknown(tftypes.String)
		}
	}
	if p.device == nil || p.contributes && !p.planned[contributorAttribute].IsKnown() {
		return nil
	}
	owner := p.ownerFor(p.planned)
	if p.planned[ownerAttribute] = textValue(owner); p.complete {
		return p.device.declare(p.want.wrapped(), owner)
	}
	if p.keyIsKnown() {
		p.device.declareKey(p.want.object, owner)
	}
	return nil
}

// planCreate is also the second half of planning a replace, with the record of the first.
func (p *planning) planCreate(ctx context.Context) error {
	for _, a := range p.attributes() {
		p.planned[a.name] = withUnknowns.attribute(a, p.config[a.name], reflect.Value{})
	}
	p.planned[idAttribute] = unknown(tftypes.String)
	if err := p.planOwner(); err != nil || !p.asksEngine() {
		return err
	}
	v, err := p.review(ctx, p.want, p.ownerFor(p.planned), p.record.Replacing)
	if err == nil && !p.record.Replacing && !p.contributes && v.action != reconcile.Create && v.known && p.kind.Marks() != reconcile.MarkNowhere {
		p.diagnostics.AddWarning("The object exists", fmt.Sprintf("%s is on the device already, and is not made again.\n\n%s", p.id(), v.text))
	}
	return err
}

// asksEngine is false once the apply has begun: the run that follows checks the same.
func (p *planning) asksEngine() bool { return p.complete && !p.device.isApplying() }

func (p *planning) id() reconcile.ID { return reconcile.Identify(p.target(), p.want.object) }

func (p *planning) planUpdate(ctx context.Context, state tftypes.Value) error {
	if err := p.planOwner(); err != nil {
		return err
	}
	if p.record.actual == nil {
		p.record.actual = p.prior.object
	}
	update := p.want
	removed := p.completeUpdate(&update, p.prior, p.record)
	if p.record.Imported || !p.complete {
		removed.stuck = nil
	}
	c, err := p.compare(update, removed)
	if err != nil {
		return err
	}
	p.planAttributes(c)
	if p.rekeyed() && !p.contributes { // a contribution moves, so that its entries are never missing
		p.replaceBecauseOf(p.attributes().identifying())
		return p.planEnding(ctx, dropAtCreate)
	}
	for _, field := range removed.stuck {
		p.diagnostics.AddWarning("A removed setting stays as it is", fmt.Sprintf("%s: the default of %s is not known. To change it, give the value.", p.id(), field))
	}

	replaces := len(c.forcing) > 0 && (p.device == nil || !p.device.isApplying())
	if p.asksEngine() && !p.plansNothing() {
		owner := p.ownerFor(p.planned)
		if former := p.formerOwner(state, p.record, owner); former != "" {
			if err := p.reviewTransfer(ctx, former, owner); err != nil {
				return err
			}
			owner = former
		}
		v, err := p.review(ctx, update, owner, false)
		if err != nil {
			return err
		}
		if v.known {
			replaces = v.action == reconcile.Replace
		}
		if v.known && !v.work && len(removed.stuck) == 0 && !p.rekeyed() {
			return p.keepStateIfOnlyRespelled(ctx)
		}
		if v.work && c.unseen && len(c.changed) == 0 {
			p.diagnostics.AddWarning("A change that no attribute shows", v.text)
		}
	}
	if replaces && !p.kind.HasSuccessors() && !p.contributes {
		p.replaceBecauseOf(c.forcing)
		p.record.Ending = handOn
	}
	return nil
}

// comparison is what a configuration changes, as far as that takes no look at the device.
type comparison struct {
	// changed attributes differ in more than spelling. forcing ones take a replace, or may.
	changed, forcing attributes
	// unseen is true if there may be work that no attribute shows.
	unseen bool
}

func (p *planning) compare(update declaration, removed removals) (c comparison, err error) {
	differences, err := p.differences(update)
	if err != nil {
		return c, err
	}
	inherits := p.kind.Parent() != "" || p.kind.ComputesDefaults()
	var edited attributes
	derived, derivedForces := false, false
	for _, a := range p.attributes() {
		own, value := a.differences(differences), p.config[a.name]
		switch {
		case a.isReadOnly():
		case !value.IsFullyKnown():
			if c.changed = append(c.changed, a); mayReplace(a, value) || value.IsKnown() && a.Type.Kind() != reflect.Slice && forcesReplace(own) {
				c.forcing = append(c.forcing, a)
			}
		case sameValue(a, a.of(reflect.ValueOf(p.prior.object)), a.of(reflect.ValueOf(p.want.object))):
			derived, derivedForces = derived || len(own) > 0, derivedForces || forcesReplace(own)
		case len(own) > 0, slices.ContainsFunc(removed.stuck, a.covers), inherits && slices.ContainsFunc(removed.reset, a.covers):
			if c.changed = append(c.changed, a); forcesReplace(own) {
				c.forcing = append(c.forcing, a)
			}
		case slices.ContainsFunc(update.lifecycle.Resend, a.covers):
			c.changed = append(c.changed, a)
		default:
			edited = append(edited, a)
		}
	}
	// A kind can work a field out from an input, as a fingerprint from a certificate.
	if derived && p.complete {
		edited = slices.DeleteFunc(edited, func(a *attribute) bool { return !a.holds((*attribute).isInput) })
		if c.changed = append(c.changed, edited...); derivedForces {
			c.forcing = append(c.forcing, edited...)
		}
	}
	hasSecrets := p.attributes().hold((*attribute).isWriteOnly)
	c.unseen = p.record.Unsettled || hasSecrets && (derived || !p.complete)
	return c, nil
}

// differences are those that show against both the device's copy and the state. The first
// alone would count others' entries and assigned ids, and the second the device's defaults.
func (p *planning) differences(update declaration) ([]reconcile.Difference, error) {
	update.lifecycle.Resend = nil
	update.object = p.attributes().withKeysOf(update.object, p.record.actual)
	prior := p.prior
	prior.object = p.attributes().withKeysOf(prior.object, p.record.actual)
	fromState, err := reconcile.Compare(p.target(), prior.object, update.wrapped())
	if err != nil {
		return nil, err
	}
	if p.contributes { // what it no longer lists shows only the other way round
		withdrawn, err := reconcile.Compare(p.target(), update.object, prior.wrapped())
		return append(fromState, withdrawn...), err
	}
	fromDevice, err := reconcile.Compare(p.target(), p.record.actual, update.wrapped())
	return slices.DeleteFunc(fromDevice, func(d reconcile.Difference) bool {
		top, _, _ := strings.Cut(d.Field, ".")
		return !d.Reset && !slices.ContainsFunc(fromState, func(other reconcile.Difference) bool {
			return other.Field == top || strings.HasPrefix(other.Field, top+".")
		})
	}), err
}

// mayReplace reports whether an unknown part of value could turn out to force a replace.
// Terraform does not let an update become one during the apply.
func mayReplace(a *attribute, value tftypes.Value) bool {
	if value.IsFullyKnown() || a.isInput() {
		return false
	}
	if a.Class == reconcile.Immutable && (len(a.children) == 0 || !value.IsKnown() || a.Type.Kind() == reflect.Slice) {
		return true
	}
	if _, isBlock := value.Type().(tftypes.Object); !isBlock {
		return a.Class == reconcile.Immutable
	}
	return slices.ContainsFunc(a.children, func(child *attribute) bool {
		if !value.IsKnown() {
			return mayReplace(child, unknown(value.Type().(tftypes.Object).AttributeTypes[child.name]))
		}
		return mayReplace(child, parts(value)[child.name])
	})
}

// planAttributes keeps the state's value wherever the configuration means the same.
func (p *planning) planAttributes(c comparison) {
	rekeyed := p.rekeyed()
	for _, a := range p.attributes() {
		config, state := p.config[a.name], p.state[a.name]
		changed := slices.Contains(c.changed, a) || rekeyed && slices.Contains(p.attributes().identifying(), a)
		switch {
		case a.isReadOnly() && !a.Assigned && (len(c.changed) > 0 || c.unseen):
			p.planned[a.name] = unknown(state.Type())
		case a.isAssigned() && config.IsNull() && rekeyed:
			p.planned[a.name] = unknown(state.Type())
		case a.isReadOnly(), a.isAssigned() && config.IsNull():
			p.planned[a.name] = state
		case changed, !canKeepState(a, config, state):
			p.planned[a.name] = withUnknowns.attribute(a, config, reflect.Value{})
		default:
			p.planned[a.name] = state
		}
	}
	if p.planned[idAttribute] = p.state[idAttribute]; rekeyed || p.kind.HasSuccessors() && (len(c.changed) > 0 || c.unseen) {
		p.planned[idAttribute] = unknown(tftypes.String)
	}
	if c.unseen {
		p.planned[ownerAttribute] = unknown(tftypes.String) // something has to differ for Terraform to apply
	}
}

// canKeepState holds Terraform's rule on when a plan may have the state's value.
func canKeepState(a *attribute, config, state tftypes.Value) bool {
	if config.IsNull() {
		return a.canKeep()
	}
	return !state.IsNull()
}

func (p *planning) plansNothing() bool {
	for name, value := range p.planned {
		if !value.Equal(p.state[name]) {
			return false
		}
	}
	return true
}

// keepStateIfOnlyRespelled is for spellings that only the engine knows to be the same, such
// as an id and a name. It does nothing if the object has changed since the refresh, as then
// this may be the second plan of an update.
func (p *planning) keepStateIfOnlyRespelled(ctx context.Context) error {
	for _, a := range p.attributes() {
		if !a.isReadOnly() && !canKeepState(a, p.config[a.name], p.state[a.name]) && !p.config[a.name].Equal(p.state[a.name]) {
			return nil
		}
	}
	if !p.config[optionsAttribute].Equal(p.state[optionsAttribute]) || textOf(p.state[ownerAttribute]) != p.ownerFor(p.planned) {
		return nil
	}
	seen, err := p.device.reconciler.Read(ctx, p.record.actual)
	if err == nil && p.unchanged(p.record.actual, seen.Object, p.prior) {
		p.planned = p.state
	}
	return err
}

func (p *planning) keyIsKnown() bool {
	keyGiven := false
	for _, a := range p.attributes().identifying() {
		keyGiven = keyGiven || a.isKey() && !a.ID && isGiven(p.config[a.name])
	}
	return !slices.ContainsFunc(p.attributes().identifying(), func(a *attribute) bool {
		return !p.config[a.name].IsKnown() && (a.isKey() || !keyGiven)
	})
}

// rekeyed reports whether the configuration names another object than the state, or may.
func (p *planning) rekeyed() bool {
	return !p.keyIsKnown() || !p.sameObject(p.want.object, p.identity(p.prior, p.record))
}

// replaceBecauseOf asks for a replace. Terraform heeds only attributes that change, so the
// id stands in if none of these does.
func (p *planning) replaceBecauseOf(causes attributes) {
	for _, a := range causes {
		if !p.planned[a.name].Equal(p.state[a.name]) {
			p.replace.Append(path.Root(a.name))
		}
	}
	if p.planned[idAttribute] = unknown(tftypes.String); len(p.replace) == 0 {
		p.replace.Append(path.Root(idAttribute))
	}
	p.record.Replacing = true
}

// planEnding is for the object of the state, where no resource may be going to have it.
func (p *planning) planEnding(ctx context.Context, otherwise ending) error {
	if p.record.Ending = otherwise; p.device == nil || p.device.isApplying() {
		return nil
	}
	owner := p.device.reconciler.Owner
	if p.contributes {
		owner = textOf(p.state[ownerAttribute])
	}
	object := p.identity(p.prior, p.record)
	if p.device.awaitDeclaration(ctx, object, owner) {
		p.record.Ending = handOn
		return nil
	}
	deletes := !p.contributes && !p.record.Keep && len(p.record.Owners) == 1 && p.record.Owners[0] == textOf(p.state[ownerAttribute])
	if !deletes || p.record.actual == nil {
		return nil
	}
	if missing := p.kind.DeleteRisk(p.record.actual) &^ (p.device.reconciler.Allow | p.prior.lifecycle.Allow); missing != 0 {
		blocker := reconcile.Blocker{ID: reconcile.Identify(p.target(), object), Reason: "deleting it loses data or an address", Permission: missing}
		return fmt.Errorf("%w\n(on the resource, it counts once it has been applied)", blocked(blocker))
	}
	return nil
}
