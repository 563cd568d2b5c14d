package main

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

type trueupProvider struct{ devices devices }

// devices are filed by vendor.
type devices map[string]*device

type providerConfig struct {
	Owner     string      `tfsdk:"owner"`
	Allow     []string    `tfsdk:"allow"`
	BIGIP     *connection `tfsdk:"bigip"`
	NetScaler *connection `tfsdk:"netscaler"`
}

type connection struct {
	URL            types.String `tfsdk:"url"`
	Username       types.String `tfsdk:"username"`
	Password       types.String `tfsdk:"password"`
	CACertificates types.String `tfsdk:"ca_certificates"`
}

// override lays what the configuration gives over what the environment gave.
func (c *connection) override(url, username, password *string, options *transport.Options) {
	if c == nil {
		return
	}
	*url = cmp.Or(c.URL.ValueString(), *url)
	*username = cmp.Or(c.Username.ValueString(), *username)
	*password = cmp.Or(c.Password.ValueString(), *password)
	if pem := c.CACertificates.ValueString(); pem != "" {
		options.CAFile, options.CACertificates = "", pem
	}
}

func (*trueupProvider) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName = "trueup"
}

func (*trueupProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		resourceFor[bigip.Node](bigip.Schema()),
		resourceFor[bigip.Pool](bigip.Schema()),
		resourceFor[netscaler.Server](netscaler.Schema()),
		resourceFor[netscaler.ServiceGroup](netscaler.Schema()),
	}
}

func (*trueupProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (*trueupProvider) Schema(_ context.Context, _ provider.SchemaRequest, response *provider.SchemaResponse) {
	connection := schema.SingleNestedAttribute{
		Optional:    true,
		Description: "Overrides the vendor's environment variables.",
		Attributes: map[string]schema.Attribute{
			"url":             schema.StringAttribute{Optional: true},
			"username":        schema.StringAttribute{Optional: true},
			"password":        schema.StringAttribute{Optional: true, Sensitive: true},
			"ca_certificates": schema.StringAttribute{Optional: true, Description: "PEM, trusted in place of the system's roots."},
		},
	}
	response.Schema.Attributes = map[string]schema.Attribute{
		"owner":     schema.StringAttribute{Required: true, Description: "Names this configuration in the marks on the device."},
		"allow":     schema.ListAttribute{Optional: true, ElementType: types.StringType, Description: "Permissions, such as take-over."},
		"bigip":     connection,
		"netscaler": connection,
	}
}

func (p *trueupProvider) Configure(ctx context.Context, request provider.ConfigureRequest, response *provider.ConfigureResponse) {
	if !request.Config.Raw.IsFullyKnown() {
		return // Terraform configures the provider again before it applies
	}
	var config providerConfig
	if response.Diagnostics.Append(request.Config.Get(ctx, &config)...); response.Diagnostics.HasError() {
		return
	}
	var allow reconcile.Permission
	if err := allow.UnmarshalText([]byte(strings.Join(config.Allow, ","))); err != nil {
		response.Diagnostics.AddAttributeError(path.Root("allow"), "Unknown permission", err.Error())
		return
	}

	f5, adc := bigip.ConfigFromEnv(), netscaler.ConfigFromEnv()
	config.BIGIP.override(&f5.URL, &f5.Username, &f5.Password, &f5.Transport)
	config.NetScaler.override(&adc.URL, &adc.Username, &adc.Password, &adc.Transport)
	open := func(c client, err error) *device { return newDevice(c, err, config.Owner, allow) }
	p.devices = devices{"bigip": open(bigip.NewClient(f5)), "netscaler": open(netscaler.NewClient(adc))}
	response.ResourceData = p.devices
}

// close logs out, since an appliance allows only so many logins.
func (p *trueupProvider) close() error {
	var errs []error
	for _, d := range p.devices {
		if d.unusable == nil {
			errs = append(errs, d.client.Close())
		}
	}
	return errors.Join(errs...)
}
