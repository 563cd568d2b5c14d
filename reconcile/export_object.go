package reconcile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// declarationFor is the object as owner would list it.
func (o ExportOptions) declarationFor(snapshot *actual.Snapshot, object *actual.Object, owner string) Object {
	value := snapshot.WithoutContributions(object, owner)
	contributes := !object.Ownership(owner).Ours() && len(snapshot.LiveClaims(object).Of(owner)) > 0
	if contributes {
		value = object.Contribution(func(f *schema.Field, key string) bool {
			return len(snapshot.ClaimsOn(object.Folded, f, key).Of(owner)) > 0
		})
	} else if unmodelled := object.Found.Unmodelled; len(unmodelled) > 0 && o.Unexpressed != nil {
		o.Unexpressed(Note{ID(object.ID), "has no field for " + strings.Join(slices.Compact(slices.Sorted(slices.Values(unmodelled))), ", ")})
	}
	inherited := inheritedBy(snapshot, object)
	if inherited != nil && !contributes {
		value = object.Kind.Schema.WithOverrides(value, inherited)
	}
	if o.Minimal {
		value = withoutDefaults(object.Kind, value, inherited)
	}
	if contributes {
		return Contribute(withoutHidden(object, value))
	}
	return withoutHidden(object, value)
}

func inheritedBy(snapshot *actual.Snapshot, o *actual.Object) any {
	var parent any
	if id, ok := o.Kind.ParentOf(o.Value); ok && snapshot.Has(snapshot.Fold(id)) {
		parent = snapshot.Get(snapshot.Fold(id)).Value
	}
	return o.Kind.Inherited(o.Value, parent)
}

func withoutDefaults(k *kind.Kind, value, inherited any) any {
	minimal := k.Schema.WithoutDefaults(value, inherited)
	if canonical, _ := k.Canonical(minimal); k.Validate(canonical) != nil && k.Validate(value) == nil {
		return value // the kind wants a default spelled out
	}
	return minimal
}

// withoutHidden leaves out what a caller cannot or should not list.
func withoutHidden(o *actual.Object, value any) Object {
	var hidden []string
	object := schema.Edited(value, func(v reflect.Value) {
		schema.Walk(o.Kind.Schema.Fields, v, func(f *schema.Field, value reflect.Value) bool {
			// An id is needed only where the name does not tell the object from others.
			omit := f.Class == schema.ReadOnly || f.Secret || f.IsInput() || f.IsID && value.String() != o.ID.Key
			if omit && f.Compared() && !schema.IsEmpty(value) && (f.Contents || f.Always) && !slices.Contains(hidden, f.Path) {
				hidden = append(hidden, f.Path)
			}
			if omit {
				value.SetZero()
			}
			return !omit
		})
	}).(Object)
	if len(hidden) > 0 {
		return Ignore(object, hidden...)
	}
	return object
}
