package vendorkit

import (
	"path"
	"reflect"
	"strings"
)

var module = path.Dir(path.Dir(reflect.TypeFor[Faults]().PkgPath()))

// InArea reports whether t is a struct of one of the vendor's areas, such as netscaler/gslb.
// The vendor's tests have checked its tags, so a client need not until it uses them.
func InArea(vendor string, t reflect.Type) bool {
	return t != nil && t.Kind() == reflect.Struct && path.Dir(t.PkgPath()) == module+"/"+vendor && !strings.HasSuffix(t.PkgPath(), "_test")
}
