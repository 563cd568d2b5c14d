package main

import (
	"reflect"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
)

// fill sets every settable field, so that one of a type that the provider cannot
// carry fails here as soon as a kind gains it.
func fill(v reflect.Value, fields []reconcile.Field) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		if len(fields) > 0 { // a pointer to zero is a value, and must not become null
			fill(v.Elem(), fields)
		}
	case reflect.Struct:
		for _, f := range settable(fields) {
			fill(v.FieldByName(f.GoName), f.Fields)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), fields)
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		entry := reflect.New(v.Type().Elem()).Elem()
		v.SetMapIndex(reflect.ValueOf("removed"), entry)
		fill(entry, nil)
		v.SetMapIndex(reflect.ValueOf("key"), entry)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("text")
	default:
		v.SetInt(int64(1500 * time.Millisecond))
	}
}

func roundTrip[T any](t *testing.T) {
	fields, err := reconcile.Fields[T]()
	require.NoError(t, err)
	s := schema.Schema{Attributes: attributes(fields, true)}
	require.Empty(t, s.ValidateImplementation(t.Context()))
	require.NotContains(t, s.Attributes, ownerAttribute)

	var want, got T
	fill(reflect.ValueOf(&want).Elem(), fields)
	value := encode(reflect.ValueOf(want), fields, s.Type().TerraformType(t.Context()))
	require.NoError(t, decode(value, fields, reflect.ValueOf(&got).Elem()))
	assert.Equal(t, want, got)
}

func TestEveryFieldSurvivesTheState(t *testing.T) {
	t.Run("node", roundTrip[bigip.Node])
	t.Run("pool", roundTrip[bigip.Pool])
	t.Run("server", roundTrip[netscaler.Server])
	t.Run("servicegroup", roundTrip[netscaler.ServiceGroup])
}
