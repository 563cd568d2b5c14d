// Package authentication has the NetScaler kinds for authentication virtual servers, policies and actions.
// Give [Kinds] to netscaler.Config.
package authentication

import (
	"net"
	"strconv"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		switch kind.Object.(type) {
		case VServer:
			kinds[i].Validate, kinds[i].UniqueKeys = resource.Checking(checkVServer), resource.On(vserverKeys)
		case LDAPAction:
			kinds[i].Validate = resource.Checking(func(a LDAPAction, f *resource.Faults) { checkServer(a.ServerIP, a.ServerName, f) })
		case RADIUSAction:
			kinds[i].Validate = resource.Checking(func(a RADIUSAction, f *resource.Faults) { checkServer(a.ServerIP, a.ServerName, f) })
		}
	}
	return kinds
}

func checkServer(address, name string, f *resource.Faults) {
	f.When(address != "" && name != "", "serverip", "cannot be given with servername")
}

func (v VServer) addressable() bool { return v.IPv46 != "" && v.IPv46 != netscaler.NoAddress }

func checkVServer(v VServer, f *resource.Faults) {
	f.When(v.addressable() && codec.ValueOf(v.Port) == 0, "port", "is required beside an address")
	f.When(!v.addressable() && codec.ValueOf(v.Port) != 0, "ipv46", "is required beside a port")
}

func vserverKeys(v VServer) []string {
	keys := []string{resource.SharedName("virtual server", v.Name)}
	if v.addressable() {
		keys = append(keys, resource.InDomain("address "+net.JoinHostPort(v.IPv46, strconv.Itoa(codec.ValueOf(v.Port))), codec.ValueOf(v.TD)))
	}
	return keys
}
