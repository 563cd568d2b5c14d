package tfprovider_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/tfprovider"
)

// driver makes Terraform's calls itself, in this process, which costs a small part of what
// a command of OpenTofu does. Configurations are JSON.
type driver struct {
	t        *testing.T
	provider *tfprovider.Provider
	server   tfprotov6.ProviderServer
	schemas  *tfprotov6.GetProviderSchemaResponse
	settings string
	// messages are the diagnostics since the last restart.
	messages string
}

// instance is a resource in the state.
type instance struct {
	typeName string
	state    *tfprotov6.DynamicValue
	private  []byte
}

func newDriver(t *testing.T, v tfprovider.Vendor, settings string) *driver {
	d := &driver{t: t, provider: tfprovider.New(source, v), settings: settings}
	d.server = providerserver.NewProtocol6(d.provider)()
	var err error
	d.schemas, err = d.server.GetProviderSchema(t.Context(), new(tfprotov6.GetProviderSchemaRequest))
	d.must(d.schemas.Diagnostics, err)
	t.Cleanup(func() { require.NoError(t, d.provider.Close()) })
	d.restart()
	return d
}

// ok notes the diagnostics, and reports whether none is an error.
func (d *driver) ok(diagnostics []*tfprotov6.Diagnostic, err error) bool {
	d.t.Helper()
	require.NoError(d.t, err)
	passed := true
	for _, diagnostic := range diagnostics {
		d.messages += diagnostic.Summary + ": " + diagnostic.Detail + "\n"
		passed = passed && diagnostic.Severity != tfprotov6.DiagnosticSeverityError
	}
	return passed
}

func (d *driver) must(diagnostics []*tfprotov6.Diagnostic, err error) {
	d.t.Helper()
	passed := d.ok(diagnostics, err)
	require.True(d.t, passed, d.messages)
}

// restart ends a plan or an apply, and begins the next.
func (d *driver) restart() {
	d.t.Helper()
	d.messages = ""
	response, err := d.server.ConfigureProvider(d.t.Context(), &tfprotov6.ConfigureProviderRequest{Config: &tfprotov6.DynamicValue{JSON: []byte(d.settings)}})
	d.must(response.Diagnostics, err)
}

func (d *driver) value(i *instance, value *tfprotov6.DynamicValue) tftypes.Value {
	decoded, err := value.Unmarshal(d.schemas.ResourceSchemas[i.typeName].ValueType())
	require.NoError(d.t, err)
	return decoded
}

// attribute shows a top-level attribute of the state.
func (d *driver) attribute(i *instance, name string) string {
	var all map[string]tftypes.Value
	require.NoError(d.t, d.value(i, i.state).As(&all))
	return all[name].String()
}

func jsonValue(text string) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{JSON: []byte(text)}
}

func newInstance(typeName string) *instance {
	return &instance{typeName: "trueup_" + typeName, state: jsonValue("null")}
}

func (d *driver) refresh(i *instance) {
	d.t.Helper()
	if !d.value(i, i.state).IsNull() {
		response, err := d.server.ReadResource(d.t.Context(), &tfprotov6.ReadResourceRequest{TypeName: i.typeName, CurrentState: i.state, Private: i.private})
		d.must(response.Diagnostics, err)
		i.state, i.private = response.NewState, response.Private
	}
}

func (d *driver) importAs(typeName, key string) *instance {
	d.t.Helper()
	i := newInstance(typeName)
	response, err := d.server.ImportResourceState(d.t.Context(), &tfprotov6.ImportResourceStateRequest{TypeName: i.typeName, ID: key})
	d.must(response.Diagnostics, err)
	i.state, i.private = response.ImportedResources[0].State, response.ImportedResources[0].Private
	return i
}

// planOnly gives the plan and its action, which is "refused" if it fails.
func (d *driver) planOnly(i *instance, config string) (*tfprotov6.PlanResourceChangeResponse, string) {
	d.t.Helper()
	plan, err := d.server.PlanResourceChange(d.t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: i.typeName, Config: jsonValue(config), ProposedNewState: jsonValue(config), PriorState: i.state, PriorPrivate: i.private,
	})
	switch {
	case !d.ok(plan.Diagnostics, err):
		return plan, "refused"
	case config == "null":
		return plan, "delete"
	case d.value(i, i.state).IsNull():
		return plan, "create"
	case len(plan.RequiresReplace) > 0:
		return plan, "replace"
	case d.value(i, plan.PlannedState).Equal(d.value(i, i.state)):
		return plan, "none"
	}
	return plan, "update"
}

// plan refreshes the resource, and says what its configuration takes.
func (d *driver) plan(i *instance, config string) string {
	d.t.Helper()
	d.restart()
	d.refresh(i)
	_, action := d.planOnly(i, config)
	return action
}

// carryOut reports whether the change went through.
func (d *driver) carryOut(i *instance, config string, plan *tfprotov6.PlanResourceChangeResponse) bool {
	d.t.Helper()
	response, err := d.server.ApplyResourceChange(d.t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: i.typeName, Config: jsonValue(config), PlannedState: plan.PlannedState, PriorState: i.state, PlannedPrivate: plan.PlannedPrivate,
	})
	passed := d.ok(response.Diagnostics, err)
	if passed {
		i.state, i.private = response.NewState, response.Private
	}
	return passed
}

// apply creates, updates or, for the configuration null, deletes. The next plan must be empty.
func (d *driver) apply(i *instance, config string) (action string) {
	d.t.Helper()
	d.restart()
	d.refresh(i)
	plan, action := d.planOnly(i, config)
	require.NotContains(d.t, []string{"refused", "replace", "none"}, action, d.messages)
	messages := d.messages
	d.restart()
	passed := d.carryOut(i, config, plan)
	require.True(d.t, passed, d.messages)
	messages += d.messages
	if d.restart(); config != "null" {
		require.Equal(d.t, "none", d.plan(i, config), d.messages)
	}
	d.messages = messages
	return action
}

func (d *driver) create(typeName, config string) *instance {
	d.t.Helper()
	i := newInstance(typeName)
	d.apply(i, config)
	return i
}

// stored is all that the state would hold of the resource.
func (d *driver) stored(i *instance) string {
	var private map[string][]byte
	require.NoError(d.t, json.Unmarshal(i.private, &private))
	return fmt.Sprintf("%s %s", d.value(i, i.state), private)
}

// applianceSettings are the provider's, with more before them.
func applianceSettings(vendor, url, username, password string, more ...string) string {
	return fmt.Sprintf(`{%s "owner": "shop", %q: {"url": %q, "username": %q, "password": %q}}`, strings.Join(append(more, ""), ","), vendor, url, username, password)
}
