package plan

import (
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
)

// defaulting tells each desired object which of its left-out fields are reset, and to what.
type defaulting struct {
	Input
	Options
	done map[ident.ID]*desired.Object
	// visiting holds the parents, yet to be made, whose own parents are being looked up.
	visiting map[ident.ID]bool
	// unread are the parents that have to be read first.
	unread []ident.ID
}

func withDefaults(in Input, options Options) (wanted *desired.Set, unread []ident.ID) {
	d := defaulting{Input: in, Options: options, done: map[ident.ID]*desired.Object{}, visiting: map[ident.ID]bool{}}
	var changed []*desired.Object
	for _, o := range in.Desired.All {
		if next := d.resolve(o); next != o {
			changed = append(changed, next)
		}
	}
	return in.Desired.With(in.Snapshot.Device, changed), d.unread
}

func (d *defaulting) resolve(o *desired.Object) *desired.Object {
	// Nobody owns a device-wide setting, so what one caller leaves out may be another's.
	all := d.ResetUnlisted && o.Kind.Marks != kind.MarkNowhere && !o.Implied
	if !o.Present() || o.Faulty || !all && !o.Resetting.Any() {
		return o
	}
	if known := d.done[o.Folded]; known != nil {
		return known
	}
	next := o.With(o.Value)
	next.Resetting.All = next.Resetting.All || all
	d.done[o.Folded] = next // before its parent, in case that leads back here
	if have := d.Snapshot.Get(o.Folded); have != nil && (o.Kind.ParentField != nil || o.Kind.Defaults != nil) && !o.Contributes && o.Undoes == nil {
		goal := next.Goal(have.Value) // the parent may itself be reset
		next.Resetting.Parent = o.Kind.Inherited(goal, d.parentOf(o.Kind, goal))
	}
	return next
}

// parentOf gives the object's parent as the run will leave it, or nil.
func (d *defaulting) parentOf(k *kind.Kind, object any) any {
	id, ok := k.ParentOf(object)
	if !ok {
		return nil
	}
	folded := d.Snapshot.Device.Fold(id)
	have, want := d.Snapshot.Get(folded), d.Desired.Get(folded)
	switch {
	case have != nil && want.Present():
		return d.resolve(want).Goal(have.Value)
	case have != nil:
		return have.Value
	case want.Present() && !d.visiting[folded]:
		d.visiting[folded] = true
		defer delete(d.visiting, folded)
		if inherited := k.Inherited(want.Value, d.parentOf(k, want.Value)); inherited != nil {
			return k.Schema.Merge(inherited, want.Value, nil)
		}
		return want.Value
	case !d.Snapshot.Covers(folded) && d.Snapshot.Unreadable(k) == nil:
		d.unread = append(d.unread, id)
	}
	return nil
}
