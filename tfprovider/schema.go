package tfprovider

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/trueup/trueup/internal/fieldform"
)

// typeOf gives Terraform's type for t, which is the attribute's own or that of its elements.
// Every list is a list to Terraform: the engine knows which are sets.
func (a *attribute) typeOf(t reflect.Type) attr.Type {
	switch t = fieldform.Bare(t); fieldform.Of(t) {
	case fieldform.Bool:
		return types.BoolType
	case fieldform.Integer, fieldform.Number:
		return types.NumberType
	case fieldform.List:
		return types.ListType{ElemType: a.typeOf(t.Elem())}
	case fieldform.Map:
		return types.MapType{ElemType: a.typeOf(t.Elem())}
	case fieldform.Block:
		object := types.ObjectType{AttrTypes: map[string]attr.Type{}}
		for _, child := range a.children {
			object.AttrTypes[child.name] = child.typeOf(child.Type)
		}
		return object
	}
	return types.StringType
}

func resourceSchema(as attributes, describe func(*attribute) string) map[string]schema.Attribute {
	all := make(map[string]schema.Attribute, len(as))
	for _, a := range as {
		all[a.name] = resourceAttribute(a, describe)
	}
	return all
}

func resourceAttribute(a *attribute, describe func(*attribute) string) schema.Attribute {
	// An input is needed only to create, so an imported object can do without.
	required := a.Required && !a.isInput() && !a.isReadOnly()
	optional := !required && !a.isReadOnly()
	computed := a.isReadOnly() || optional && a.canKeep()
	text := describe(a)

	switch fieldform.Of(a.Type) {
	case fieldform.List:
		if len(a.children) > 0 {
			element := schema.NestedAttributeObject{Attributes: resourceSchema(a.children, describe)}
			return schema.ListNestedAttribute{NestedObject: element, Required: required, Optional: optional, Computed: computed, Sensitive: a.Secret, WriteOnly: a.writeOnly, Description: text}
		}
		return schema.ListAttribute{ElementType: a.typeOf(a.Type.Elem()), Required: required, Optional: optional, Computed: computed, Sensitive: a.Secret, WriteOnly: a.writeOnly, Description: text}
	case fieldform.Map:
		return schema.MapAttribute{ElementType: a.typeOf(a.Type.Elem()), Required: required, Optional: optional, Computed: computed, Sensitive: a.Secret, WriteOnly: a.writeOnly, Description: text}
	case fieldform.Block:
		children := resourceSchema(a.children, describe)
		return schema.SingleNestedAttribute{Attributes: children, Required: required, Optional: optional, Computed: computed, Sensitive: a.Secret, WriteOnly: a.writeOnly, Description: text}
	case fieldform.Bool:
		return schema.BoolAttribute{Required: required, Optional: optional, Computed: computed, Sensitive: a.Secret, WriteOnly: a.writeOnly, Description: text}
	case fieldform.Integer, fieldform.Number:
		return schema.NumberAttribute{Required: required, Optional: optional, Computed: computed, Sensitive: a.Secret, WriteOnly: a.writeOnly, Description: text}
	}
	return schema.StringAttribute{Required: required, Optional: optional, Computed: computed, Sensitive: a.Secret, WriteOnly: a.writeOnly, Description: text}
}

// dataSourceAttribute gives blocks as plain objects, which keeps the provider's schema small.
func dataSourceAttribute(a *attribute, text string) datasourceschema.Attribute {
	optional, sensitive := a.isKey(), a.holds((*attribute).isSecret)
	switch t := a.typeOf(a.Type).(type) {
	case types.ListType:
		return datasourceschema.ListAttribute{ElementType: t.ElemType, Optional: optional, Computed: true, Sensitive: sensitive, Description: text}
	case types.MapType:
		return datasourceschema.MapAttribute{ElementType: t.ElemType, Optional: optional, Computed: true, Sensitive: sensitive, Description: text}
	case types.ObjectType:
		return datasourceschema.ObjectAttribute{AttributeTypes: t.AttrTypes, Optional: optional, Computed: true, Sensitive: sensitive, Description: text}
	}
	switch fieldform.Of(a.Type) {
	case fieldform.Bool:
		return datasourceschema.BoolAttribute{Optional: optional, Computed: true, Sensitive: sensitive, Description: text}
	case fieldform.Integer, fieldform.Number:
		return datasourceschema.NumberAttribute{Optional: optional, Computed: true, Sensitive: sensitive, Description: text}
	}
	return datasourceschema.StringAttribute{Optional: optional, Computed: true, Sensitive: sensitive, Description: text}
}

func providerSchema(as attributes) map[string]providerschema.Attribute {
	all := map[string]providerschema.Attribute{}
	for _, a := range as {
		all[a.name] = providerAttribute(a)
	}
	return all
}

func providerAttribute(a *attribute) providerschema.Attribute {
	text := a.description()
	switch t := a.typeOf(a.Type).(type) {
	case types.ListType:
		return providerschema.ListAttribute{ElementType: t.ElemType, Required: a.Required, Optional: !a.Required, Sensitive: a.Secret, Description: text}
	case types.MapType:
		return providerschema.MapAttribute{ElementType: t.ElemType, Required: a.Required, Optional: !a.Required, Sensitive: a.Secret, Description: text}
	}
	switch fieldform.Of(a.Type) {
	case fieldform.Bool:
		return providerschema.BoolAttribute{Required: a.Required, Optional: !a.Required, Sensitive: a.Secret, Description: text}
	case fieldform.Integer, fieldform.Number:
		return providerschema.NumberAttribute{Required: a.Required, Optional: !a.Required, Sensitive: a.Secret, Description: text}
	}
	return providerschema.StringAttribute{Required: a.Required, Optional: !a.Required, Sensitive: a.Secret, Description: text}
}
