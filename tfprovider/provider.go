package tfprovider

import (
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/trueup/trueup/reconcile"
)

// Provider is a [provider.Provider] of terraform-plugin-framework.
type Provider struct {
	source  string
	vendors []Vendor
	err     error

	mu      sync.Mutex
	devices devices
}

// devices are filed by the vendor's attribute.
type devices map[string]*device

// New returns the provider that configurations know by source, such as
// "example.com/acme/router". The last part of that starts the names of its resources.
// A fault in a vendor is reported when Terraform asks for the schema.
func New(source string, vendors ...Vendor) *Provider {
	p := &Provider{source: source}
	taken := settingAttributes().names()
	for _, v := range vendors {
		switch {
		case v.err != nil:
			p.err = errors.Join(p.err, v.err)
		case v.schema == nil:
			p.err = errors.Join(p.err, errors.New("a vendor was not made by NewVendor"))
		case slices.Contains(taken, v.name()):
			p.err = errors.Join(p.err, fmt.Errorf("a vendor is called %s, as is another vendor or a setting", v.name()))
		default:
			p.vendors, taken = append(p.vendors, v), append(taken, v.name())
		}
	}
	return p
}

// settings are those of the provider that belong to no vendor.
type settings struct {
	Owner        string   `json:"owner" trueup:"required" description:"Names this configuration in the marks on the device. Changing it moves the objects to the new owner."`
	Allow        []string `json:"allow" description:"Permissions for every resource: downtime, data-loss, take-over, change-shared."`
	GuardOutages bool     `json:"guardOutages" trueup:"always" description:"Makes an outage need the permission downtime. Otherwise it is a warning."`
	Lease        bool     `json:"lease" trueup:"always" description:"Takes the lease on the device for writes, which keeps other machines off it."`
	Save         saving   `json:"save" description:"When an appliance is saved: after each burst of writes (burst, the default), before a resource is reported done (each), or never."`
}

func settingAttributes() attributes { return attributesOf[settings]() }

func permissionOf(names []string) (allow reconcile.Permission, err error) {
	if err = allow.UnmarshalText([]byte(strings.Join(names, ","))); err != nil {
		return 0, reconcile.Invalid("allow", "%w", err)
	}
	return allow, nil
}

// Metadata implements [provider.Provider].
func (p *Provider) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName = path.Base(p.source)
}

// Schema implements [provider.Provider].
func (p *Provider) Schema(_ context.Context, _ provider.SchemaRequest, response *provider.SchemaResponse) {
	if p.err != nil {
		response.Diagnostics.AddError("The provider is faulty", p.err.Error())
	}
	response.Schema.Attributes = providerSchema(settingAttributes())
	for _, v := range p.vendors {
		response.Schema.Attributes[v.name()] = schema.SingleNestedAttribute{
			Optional: true, Description: "Says how to reach " + v.schema.Name() + ".", Attributes: providerSchema(v.settings),
		}
	}
}

// Configure implements [provider.Provider]. It does not connect.
func (p *Provider) Configure(_ context.Context, request provider.ConfigureRequest, response *provider.ConfigureResponse) {
	config := request.Config.Raw
	if report(&response.Diagnostics, p.Close()) || !config.IsFullyKnown() {
		return // Terraform configures the provider again before it applies
	}
	var s settings
	err := settingAttributes().decode(config, reflect.ValueOf(&s).Elem())
	allow, allowErr := permissionOf(s.Allow)
	if report(&response.Diagnostics, errors.Join(err, allowErr, reconcile.ValidateOwner(s.Owner), s.Save.check())) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.devices = devices{}
	for _, v := range p.vendors {
		p.devices[v.name()] = newDevice(s, allow, func() (reconcile.Target, error) { return v.connect(parts(config)[v.name()]) })
	}
	response.ResourceData, response.DataSourceData = p.devices, p.devices
}

// typeName is such as trueup_bigip_pool, or router_backend where the provider has its
// vendor's name.
func (p *Provider) typeName(v Vendor, k reconcile.Kind) string {
	words := slices.Compact([]string{path.Base(p.source), v.name()})
	return strings.Join(append(words, snakeCase(k.Name())), "_")
}

// Resources implements [provider.Provider].
func (p *Provider) Resources(context.Context) (all []func() resource.Resource) {
	add := func(t *resourceType) {
		all = append(all, func() resource.Resource { return &objectResource{resourceType: t} })
	}
	for _, v := range p.vendors {
		for _, k := range v.schema.Kinds() {
			if k.ReadOnly() {
				continue
			}
			add(newResourceType(p.typeName(v, k), v, k, false))
			if hasSharedList(k) {
				add(newResourceType(p.typeName(v, k)+"_contribution", v, k, true))
			}
		}
	}
	return all
}

// DataSources implements [provider.Provider].
func (p *Provider) DataSources(context.Context) (all []func() datasource.DataSource) {
	for _, v := range p.vendors {
		for _, k := range v.schema.Kinds() {
			all = append(all, func() datasource.DataSource { return &dataSource{name: p.typeName(v, k), vendor: v, kind: k} })
		}
	}
	return all
}

// Close deals with destroyed objects that are still in use, saves, and logs out.
// [Provider.Serve] calls it; a program that serves the provider in another way must.
func (p *Provider) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var errs []error
	for _, d := range p.devices {
		errs = append(errs, d.close())
	}
	p.devices = nil
	return errors.Join(errs...)
}
