package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/graph"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// controllerKinds lists the kinds that may control a field in which a desired object differs.
func controllerKinds(in Input) []*kind.Kind {
	return lists.Filter(in.Snapshot.Device.Kinds, func(k *kind.Kind) bool {
		return k.IsController() && slices.ContainsFunc(in.Desired.All, func(o *desired.Object) bool {
			if !o.Present() || !slices.Contains(in.Snapshot.Device.Kind(k.Name).Targets, o.Kind.Name) {
				return false
			}
			have := in.Snapshot.Get(o.Folded)
			return have != nil && len(o.Drift(have.Value)) > 0
		})
	})
}

// withControls leaves to each controller that the run leaves in place its fields of
// the desired objects.
func withControls(in Input, options Options) *desired.Set {
	device, controlled := in.Snapshot.Device, map[ident.ID]*desired.Object{}
	take := func(k *kind.Kind, controller any) {
		for _, c := range k.Controls(controller) {
			if id := device.Fold(c.ID); in.Desired.Has(id) {
				controlled[id] = cmp.Or(controlled[id], in.Desired.Get(id)).Without(c.Field)
			}
		}
	}
	for _, o := range in.Desired.All {
		if o.Kind.Controls != nil && o.Present() && !o.Faulty {
			take(o.Kind, o.Value)
		}
	}
	for _, k := range lists.Filter(device.Kinds, (*kind.Kind).IsController) {
		for _, o := range in.Snapshot.OfKind(k) {
			want := in.Desired.Get(o.Folded)
			goes := (want != nil || !options.Partial) && o.Ownership(options.Owner) == mark.OursAlone && !o.Record.Keep
			if !want.Present() && !goes {
				take(k, o.Value)
			}
		}
	}
	return in.Desired.With(device, slices.Collect(maps.Values(controlled)))
}

// linkControllers has a field change only once its controller has let go of it.
func (d *draft) linkControllers(e *decision) {
	if e.kind.Controls == nil || e.have == nil {
		return
	}
	for _, c := range e.kind.Controls(e.have.Value) {
		target := d.decisions[d.device.Fold(c.ID)]
		if target != nil && target.action == Update && slices.ContainsFunc(target.differences, func(diff schema.Difference) bool { return diff.Name == c.Field }) {
			d.link(cmp.Or(e.removal, e.write), target.write, graph.Required)
		}
	}
}
