package tfprovider

import (
	"context"
	"math/rand/v2"
	"net/netip"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// oddity has the types and names that a user's own kind can have, and no vendor's has.
type oddity struct {
	Name    string       `json:"name" trueup:"key"`
	Count   uint8        `json:"count,omitempty" description:"How many."`
	FooBar  float32      `json:"fooBar,omitempty"`
	FooBar2 uint64       `json:"foo-bar,omitempty"`
	Data    []byte       `json:"2data,omitempty"`
	Address netip.Addr   `json:"address,omitzero"`
	Grid    [][]int      `json:"grid,omitempty"`
	Parts   []oddityPart `json:"parts,omitempty"`
}

type oddityPart struct {
	Size  *float64 `json:"size,omitempty"`
	Token string   `json:"token,omitempty" trueup:"writeonly,secret"`
}

func (o oddity) ObjectID() reconcile.ID { return reconcile.ID{Kind: "oddKind", Key: o.Name} }

type loop struct {
	Name string `json:"name" trueup:"key"`
	Next *loop  `json:"next,omitempty"`
}

func (l loop) ObjectID() reconcile.ID { return reconcile.ID{Kind: "loop", Key: l.Name} }

func vendorOf(schema *reconcile.Driver) Vendor {
	return NewVendor(schema, func(struct{}) (reconcile.Target, error) { return schema, nil })
}

func ownVendor[T reconcile.Object]() Vendor {
	return vendorOf(reconcile.NewDriver(reconcile.DriverSpec{Name: "own", Kinds: []reconcile.Kind{reconcile.NewKind(reconcile.KindSpec[T]{
		List:   func(context.Context, reconcile.ListRequest) ([]reconcile.Found[T], error) { return nil, nil },
		Create: func(context.Context, reconcile.CreateRequest[T]) error { return nil },
		Update: func(context.Context, reconcile.UpdateRequest[T]) error { return nil },
		Delete: func(context.Context, reconcile.DeleteRequest[T]) error { return nil },
	})}}))
}

func everyVendor() []Vendor {
	vendors := []Vendor{ownVendor[oddity]()}
	for _, v := range all.Vendors() {
		vendors = append(vendors, vendorOf(v.Schema()))
	}
	return vendors
}

func schemasOf(t *testing.T, vendors ...Vendor) *tfprotov6.GetProviderSchemaResponse {
	server := providerserver.NewProtocol6(New("example.com/trueup/trueup", vendors...))()
	response, err := server.GetProviderSchema(t.Context(), new(tfprotov6.GetProviderSchemaRequest))
	require.NoError(t, err)
	return response
}

func TestEveryKindHasAValidSchema(t *testing.T) {
	vendors, kinds := everyVendor(), 0
	schemas := schemasOf(t, vendors...)
	require.Empty(t, schemas.Diagnostics)
	for _, v := range vendors {
		for _, k := range v.schema.Kinds() {
			name := "trueup_" + v.name() + "_" + snakeCase(k.Name())
			kinds++
			assert.Contains(t, schemas.DataSourceSchemas, name)
			assert.Equal(t, !k.ReadOnly(), schemas.ResourceSchemas[name] != nil, name)
		}
	}
	assert.Len(t, schemas.DataSourceSchemas, kinds)
	t.Log(len(schemas.ResourceSchemas), "resources and", kinds, "data sources")

	attribute := func(resource, name string) tfprotov6.SchemaAttribute {
		all := schemas.ResourceSchemas["trueup_"+resource].Block.Attributes
		i := slices.IndexFunc(all, func(a *tfprotov6.SchemaAttribute) bool { return a.Name == name })
		require.GreaterOrEqual(t, i, 0, "%s has no %s", resource, name)
		return *all[i]
	}
	assert.True(t, attribute("bigip_node", "name").Required)
	assert.True(t, attribute("netscaler_servicegroup", "servicetype").Required)
	assert.True(t, attribute("bigip_monitor", "password").WriteOnly)
	assert.True(t, attribute("gce_instance", "metadata").Sensitive)
	assert.False(t, attribute("bigip_node", "health").Optional)
	assert.Contains(t, attribute("bigip_pool", "load_balancing_mode").Description, "Default: round-robin.")
	assert.Contains(t, attribute("own_odd_kind", "odd_kind_count").Description, "How many.")
	assert.Equal(t, tftypes.Number, attribute("own_odd_kind", "foo_bar_2").Type)
}

func TestFaultyVendorsAreReported(t *testing.T) {
	nested := NewVendor(everyVendor()[0].schema, func(struct{ Inner struct{ Name string } }) (reconcile.Target, error) { return nil, nil })
	for want, vendors := range map[string][]Vendor{
		"contains itself":              {ownVendor[loop]()},
		"not made by NewVendor":        {{}},
		"as is another vendor":         {ownVendor[oddity](), ownVendor[oddity]()},
		"a setting cannot be a struct": {nested},
	} {
		diagnostics := schemasOf(t, vendors...).Diagnostics
		require.NotEmpty(t, diagnostics, want)
		assert.Contains(t, diagnostics[0].Detail, want)
	}
}

// fill gives random values to some of what can be set.
func fill(r *rand.Rand, a *attribute, v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		if v.Set(reflect.New(v.Type().Elem())); r.IntN(4) > 0 { // a pointer to zero is a value, and must not become null
			fill(r, a, v.Elem())
		}
		return
	}
	switch fieldform.Of(v.Type()) {
	case fieldform.Block:
		for _, child := range a.children {
			if !child.isReadOnly() && r.IntN(4) > 0 {
				fill(r, child, child.of(v))
			}
		}
	case fieldform.List, fieldform.Bytes:
		length := r.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), length, length))
		for i := range length {
			fill(r, a, v.Index(i))
		}
	case fieldform.Map:
		v.Set(reflect.MakeMap(v.Type()))
		entry := reflect.New(v.Type().Elem()).Elem()
		v.SetMapIndex(reflect.ValueOf("removed").Convert(v.Type().Key()), entry)
		fill(r, a, entry)
		v.SetMapIndex(reflect.ValueOf("a key").Convert(v.Type().Key()), entry)
	case fieldform.Bool:
		v.SetBool(true)
	case fieldform.Number:
		v.SetFloat([]float64{0.1, 3, r.Float64()}[r.IntN(3)])
	case fieldform.Marshaled:
		v.Set(reflect.ValueOf(map[string]any{"Time": time.Unix(r.Int64N(1<<32), 0).UTC(), "Addr": netip.IPv6Loopback()}[v.Type().Name()]))
	case fieldform.Integer, fieldform.Duration:
		if v.CanUint() {
			v.SetUint(r.Uint64())
		} else {
			v.SetInt(int64(r.Uint64()) >> r.IntN(64))
		}
	default:
		v.SetString([]string{"text", "${not a template}", "zwölf\n\"x\""}[r.IntN(3)])
	}
}

func TestEveryKindsValuesMakeTheRoundTrip(t *testing.T) {
	rounds := 3
	if os.Getenv("TRUEUP_LONG") == "1" {
		rounds = 30
	}
	r := rand.New(rand.NewPCG(22, 1))
	for _, v := range everyVendor() {
		for _, k := range v.schema.Kinds() {
			kind := newResourceType(k.Name(), v, k, false)
			var described resource.SchemaResponse
			kind.Schema(t.Context(), resource.SchemaRequest{}, &described)
			stateType, as := described.Schema.Type().TerraformType(t.Context()), kind.attributes()
			for range rounds {
				want := reflect.New(k.Type()).Elem()
				fill(r, &attribute{children: as}, want)
				wire, err := tfprotov6.NewDynamicValue(stateType, tftypes.NewValue(stateType, as.encode(want, stateType)))
				require.NoError(t, err, k.Name())
				state, err := wire.Unmarshal(stateType)
				require.NoError(t, err, k.Name())
				got, err := decodeObject(k, as, state)
				require.NoError(t, err, k.Name())
				require.Equal(t, want.Interface(), got)

				public, err := decodeObject(k, as, withoutWriteOnly.object(as, state, reflect.Value{}))
				require.NoError(t, err, k.Name())
				require.Empty(t, as.givenPaths(public, (*attribute).isWriteOnly), k.Name())
				require.Empty(t, as.givenPaths(kind.storable(got, got), (*attribute).isWriteOnly), k.Name())
			}
		}
	}
}

func TestNamesAreInSnakeCase(t *testing.T) {
	for name, want := range map[string]string{
		"loadBalancingMode": "load_balancing_mode", "IPProtocol": "ip_protocol", "IPv4Range": "ipv4_range", "gatewayIPv4": "gateway_ipv4",
		"networkIP": "network_ip", "http2HealthCheck": "http2_health_check", "rules-v4-in": "rules_v4_in", "2data": "_2data",
	} {
		assert.Equal(t, want, snakeCase(name))
	}
}
