package reconcile

import (
	"context"
	"reflect"
	"slices"
)

type subkindsKey struct{}

// DeclaredSubkinds is for the List and Get of a kind that has [KindSpec.Subkind]. In
// a plan or an apply it gives those of the run's declared objects, and is never nil.
// Elsewhere, as in an export, it gives nil, and all subkinds are wanted.
func DeclaredSubkinds(ctx context.Context, kind string) []string {
	declared, inRun := ctx.Value(subkindsKey{}).(map[string][]string)
	if !inRun {
		return nil
	}
	return append([]string{}, declared[kind]...)
}

// subkindsOf gives the subkinds of objects, by kind.
func (d *Driver) subkindsOf(objects []Object) map[string][]string {
	declared := map[string][]string{}
	for _, object := range objects {
		value := declarationOf(object).Value
		if k := d.device.KindOf(reflect.TypeOf(value)); k != nil && k.Subkind != nil && !slices.Contains(declared[k.Name], k.Subkind(value)) {
			declared[k.Name] = append(declared[k.Name], k.Subkind(value))
		}
	}
	return declared
}

func withSubkinds(ctx context.Context, declared map[string][]string) context.Context {
	return context.WithValue(ctx, subkindsKey{}, declared)
}
