// Package ssl has the NetScaler kinds for SSL profiles, cipher groups and policies.
// Give [Kinds] to netscaler.Config.
package ssl

import (
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		if _, ok := kind.Object.(Profile); ok {
			kinds[i].Validate = resource.Checking(checkProfile)
		}
	}
	return kinds
}

func checkProfile(p Profile, f *resource.Faults) {
	f.When(codec.ValueOf(p.DH) && codec.ValueOf(p.DHFile) == "", "dhfile", "is required beside dh")
	f.When(p.ClientCert != "" && p.ClientAuth == nil, "clientauth", "is required beside clientcert")
	f.When(p.Ciphers != nil && len(p.Ciphers) == 0, "ciphers", "is empty, so no client could connect")
}
