// Package dns has the NetScaler kinds for DNS records, zones and policies.
// Give [Kinds] to netscaler.Config.
package dns

import (
	"strings"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		switch kind.Object.(type) {
		case AddRec, AAAARec, CNAMERec:
			kinds[i].Validate = resource.Checking(checkRecord)
		}
	}
	return kinds
}

func checkRecord(object reconcile.Object, f *resource.Faults) {
	switch r := object.(type) {
	case AddRec:
		f.When(strings.Contains(r.IPAddress, ":"), "ipaddress", "%s is not IPv4; use a dnsaaaarec", r.IPAddress)
	case AAAARec:
		f.When(r.IPv6Address != "" && !strings.Contains(r.IPv6Address, ":"), "ipv6address", "%s is not IPv6; use a dnsaddrec", r.IPv6Address)
	case CNAMERec:
		f.When(r.CanonicalName == r.ObjectID().Key, "canonicalname", "cannot be the alias itself")
	}
}
