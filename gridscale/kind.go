package gridscale

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Kind describes a collection of the API for [Config.Kinds]. Only Object is
// required. The collection must take labels, which hold the mark.
//
// Object is the zero value of a struct. Its ObjectID gives as the kind the key
// under which a reply holds one object; a list holds them under that key plus "s".
// Fields have the API's names as their JSON names, and "trueup" tags as package
// reconcile describes. Like [SSHKey], it has the string fields "key" and
// "object_uuid", and may have "name" and "labels". A "wire" tag is "-" for a field
// that does not travel, or else a comma-separated list of these:
//
//	name=x     the API calls it x, not by its JSON name
//	read=a.b   it is read from b within a
//	output     it is read but never sent
//	unit=1m    a duration counts in this unit
//	range=1-9  the numbers it takes
//	default=x  what it is when a reply leaves it out
//	send       it is sent even when empty
//	null       it is null when sent empty
//
// A kind named "template" or "isoimage" takes the place of the read-only one.
type Kind struct {
	_ [0]func()

	Object reconcile.Object
	// Path is the collection's. The default is "/objects/", the kind and "s".
	Path string
	// Parent, in place of Path, is the JSON name of the field that refers to the
	// object under whose path the collection lies. A list asks each such object.
	Parent string

	// Canonical, Validate, UniqueKeys and Effect are as in [reconcile.KindSpec].
	Canonical  func(reconcile.Object) reconcile.Object
	Validate   func(reconcile.Object) error
	UniqueKeys func(reconcile.Object) []string
	Effect     func(reconcile.FieldChange[reconcile.Object]) reconcile.Effect
	// BuiltIn picks gridscale's own objects, which are never written.
	BuiltIn func(reconcile.Object) bool
	// DeleteRisk is the permission that deleting or replacing an object needs.
	DeleteRisk reconcile.Permission
	// ExportOnRequest keeps the kind out of an export that does not name it.
	ExportOnRequest bool
	// Checked says in a sentence how the description was checked.
	Checked string
}

func (k Kind) prototype() reconcile.Object {
	if custom, ok := k.Object.(resource.Custom); ok {
		return custom.Object
	}
	return k.Object
}

// secretKeys checks the kinds, and lists the keys under which secrets travel.
func secretKeys(kinds []Kind) ([]string, error) {
	keys := []string{"console_token", "user_data"}
	for i, k := range kinds {
		if err := resource.CheckStruct(k.prototype(), k.Parent); err != nil {
			return nil, fmt.Errorf("kind %d of Config.Kinds: %w", i+1, err)
		}
		fields, _ := resource.FieldsOf(k.prototype())
		custom, _ := k.Object.(resource.Custom)
		keys = append(append(keys, resource.SecretKeys(fields)...), custom.SecretKeys...)
	}
	return keys, nil
}

func (k Kind) spec(client api.Client) reconcile.KindSpec[reconcile.Object] {
	if custom, ok := k.Object.(resource.Custom); ok {
		return custom.Spec(client)
	}
	spec := resource.Resource[reconcile.Object]{
		Client: client, Prototype: reflect.Zero(reflect.TypeOf(k.Object)).Interface().(reconcile.Object), Collection: k.Path, Parent: k.Parent,
		Finish: func(_ context.Context, _ api.Source, found *reconcile.Found[reconcile.Object]) error {
			found.BuiltIn = k.BuiltIn != nil && k.BuiltIn(found.Object)
			return nil
		},
		Check: func(object reconcile.Object, found *vendorkit.Faults) {
			if k.Validate != nil {
				*found = append(*found, k.Validate(object))
			}
		},
	}.Spec()
	spec.Canonical, spec.UniqueKeys, spec.Effect = k.Canonical, k.UniqueKeys, k.Effect
	spec.DeleteRisk = func(reconcile.Object) reconcile.Permission { return k.DeleteRisk }
	return spec
}

// add makes the engine's kind. One that cannot be read fails only a run that needs it.
func (c *cloud) add(k Kind) reconcile.Kind {
	if err := resource.CheckStruct(k.prototype(), k.Parent); err != nil {
		return reconcile.NewKindFor(k.prototype(), resource.Broken(err))
	}
	spec := k.spec(c.Client)
	spec.OnDemand, spec.ExportOnRequest, spec.Checked = true, k.ExportOnRequest, cmp.Or(k.Checked, "Described by the program that added it.")
	c.added[k.Object.ObjectID().Kind] = spec
	return reconcile.NewKindFor(k.prototype(), spec)
}

// sees reports whether the engine learns of the objects of an added kind.
func (c *cloud) sees(ctx context.Context, reading *reconcile.Reading, kind string) bool {
	spec, added := c.added[kind]
	if !added {
		return false
	}
	_, err := reconcile.Once(reading, "sees "+kind, func() ([]reconcile.Found[reconcile.Object], error) {
		return spec.List(ctx, reconcile.ListRequest{Reading: reading})
	})
	return err == nil
}
