package projecttest

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/bigip"
	allbigip "github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/gce"
	allgce "github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gridscale"
	allgridscale "github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
)

// A struct that callers can compare with == could never gain a list.
func TestOurKindsCanGrow(t *testing.T) {
	var check func(name string, of reflect.Type, fields []reconcile.Field)
	check = func(name string, of reflect.Type, fields []reconcile.Field) {
		for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
			of = of.Elem()
		}
		assert.False(t, len(fields) > 0 && of.Comparable(), "%s: give %s a first field _ [0]func()", name, of)
		for _, f := range fields {
			check(name+"."+f.Name, f.Type, f.Fields)
		}
	}
	for _, driver := range []*reconcile.Driver{
		netscaler.Schema(), bigip.SchemaWith(allbigip.Kinds()...), gce.SchemaWith(allgce.Kinds()...), gridscale.SchemaWith(allgridscale.Kinds()...),
	} {
		for _, kind := range driver.Kinds() {
			check(kind.Name(), kind.Type(), kind.Fields())
		}
	}
}
