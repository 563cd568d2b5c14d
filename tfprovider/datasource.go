package tfprovider

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// dataSource reads one object by its key, whoever owns it.
type dataSource struct {
	name   string
	vendor Vendor
	kind   reconcile.Kind
	device *device
}

var _ datasource.DataSourceWithConfigure = new(dataSource)

// attributes are keys where they identify the object, and otherwise read-only.
func (s *dataSource) attributes() attributes {
	all := kindAttributes(s.kind)
	identifying := all.identifying()
	all = readable(all)
	for _, a := range identifying {
		a.Class = reconcile.Key
	}
	return all
}

func readable(as attributes) attributes {
	as = slices.DeleteFunc(as, (*attribute).isInput)
	for _, a := range as {
		a.Class, a.children = reconcile.ReadOnly, readable(a.children)
	}
	return as
}

func (s *dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = s.name
}

func (s *dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	all := s.attributes()
	if err := checkKind(s.kind, all); err != nil {
		response.Diagnostics.AddError("The provider is faulty", err.Error())
		return
	}
	response.Schema.Description = sentences(s.vendor.describe(s.kind.Name(), ""), "Reads one "+s.kind.Name()+", whoever owns it")
	response.Schema.Attributes = map[string]schema.Attribute{
		idAttribute:     schema.StringAttribute{Computed: true, Description: "The object's key on the device."},
		ownersAttribute: schema.ListAttribute{Computed: true, ElementType: types.StringType, Description: "The owners that the device records."},
	}
	for _, a := range all {
		response.Schema.Attributes[a.name] = dataSourceAttribute(a, sentences(a.description(), s.vendor.describe(s.kind.Name(), a.Path)))
	}
}

func (s *dataSource) Configure(_ context.Context, request datasource.ConfigureRequest, response *datasource.ConfigureResponse) {
	if all, configured := request.ProviderData.(devices); configured {
		s.device = all[s.vendor.name()]
		report(&response.Diagnostics, s.device.open())
	}
}

func (s *dataSource) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	if s.device == nil {
		report(&response.Diagnostics, errNotConfigured)
		return
	}
	all, config := s.attributes(), request.Config.Raw
	object, err := decodeObject(s.kind, all, config)
	if report(&response.Diagnostics, err) {
		return
	}
	seen, err := s.device.reads.read(ctx, s.kind, object)
	if report(&response.Diagnostics, err) {
		return
	}
	state := all.encode(reflect.ValueOf(seen.Object), config.Type())
	for name, given := range parts(config) {
		if !given.IsNull() {
			state[name] = given
		}
	}
	owners := make([]tftypes.Value, len(seen.Owners))
	for i, owner := range seen.Owners {
		owners[i] = textValue(owner)
	}
	state[ownersAttribute] = tftypes.NewValue(state[ownersAttribute].Type(), owners)
	state[idAttribute] = textValue(reconcile.Identify(s.device.client, seen.Object).Key)
	response.State.Raw = tftypes.NewValue(config.Type(), state)
}
