package main

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// attributeName turns loadBalancingMode into load_balancing_mode.
func attributeName(f reconcile.Field) string {
	return strings.ToLower(wordStart.ReplaceAllString(f.Name, "${1}_${2}"))
}

// settable leaves out what only the device sets, such as health.
func settable(fields []reconcile.Field) []reconcile.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f reconcile.Field) bool { return f.Class == reconcile.ReadOnly })
}

// attributes derives a schema from a kind's fields. Those at the top are also
// computed, so that a plan can keep an imported value that the configuration omits.
func attributes(fields []reconcile.Field, top bool) map[string]schema.Attribute {
	all := map[string]schema.Attribute{}
	for _, f := range settable(fields) {
		all[attributeName(f)] = attribute(f, top)
	}
	return all
}

// attribute makes every list a Terraform list: Compare knows which are sets.
func attribute(f reconcile.Field, computed bool) schema.Attribute {
	switch t := pointee(f.Type); {
	case t.Kind() == reflect.Struct:
		return schema.SingleNestedAttribute{Optional: true, Computed: computed, Sensitive: f.Secret, Attributes: attributes(f.Fields, false)}
	case len(f.Fields) > 0:
		element := schema.NestedAttributeObject{Attributes: attributes(f.Fields, false)}
		return schema.ListNestedAttribute{Optional: true, Computed: computed, Sensitive: f.Secret, NestedObject: element}
	case t.Kind() == reflect.Slice:
		return schema.ListAttribute{Optional: true, Computed: computed, Sensitive: f.Secret, ElementType: scalarType(t.Elem())}
	case t.Kind() == reflect.Map:
		return schema.MapAttribute{Optional: true, Computed: computed, Sensitive: f.Secret, ElementType: scalarType(t.Elem())}
	case scalarType(t) == types.BoolType:
		return schema.BoolAttribute{Optional: true, Computed: computed, Sensitive: f.Secret}
	case scalarType(t) == types.Int64Type:
		return schema.Int64Attribute{Optional: true, Computed: computed, Sensitive: f.Secret}
	}
	return schema.StringAttribute{Optional: true, Computed: computed, Sensitive: f.Secret}
}

func scalarType(t reflect.Type) attr.Type {
	switch t = pointee(t); {
	case t.Kind() == reflect.Bool:
		return types.BoolType
	case t.Kind() == reflect.String, t == reflect.TypeFor[time.Duration]():
		return types.StringType
	}
	return types.Int64Type
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// mayReplace reports whether an unknown part of value could turn out to force a
// replace. Terraform does not let an update become one during the apply.
func mayReplace(f reconcile.Field, value tftypes.Value) bool {
	if value.IsFullyKnown() || f.Type.Kind() == reflect.Slice && f.Class == reconcile.Mutable {
		return false
	}
	return slices.Contains([]reconcile.Class{reconcile.Key, reconcile.Immutable, reconcile.Conditional}, f.Class) ||
		slices.ContainsFunc(settable(f.Fields), func(child reconcile.Field) bool {
			if value.IsKnown() {
				return mayReplace(child, parts(value)[attributeName(child)])
			}
			return mayReplace(child, value)
		})
}
