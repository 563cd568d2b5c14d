package gridscale

import (
	"net/netip"

	"github.com/trueup/trueup/internal/vendorkit"
)

func respellOptional(text *string, respell func(string) string) {
	if text != nil {
		*text = respell(*text)
	}
}

func checkAddress(found *vendorkit.Faults, field, text string) {
	_, err := netip.ParseAddr(text)
	found.When(text != "" && err != nil, field, "%q is not an IP address", text)
}

func checkCIDRs(found *vendorkit.Faults, field string, texts ...string) {
	for _, text := range texts {
		_, err := netip.ParsePrefix(text)
		found.When(err != nil, field, "%q is not a network such as 192.0.2.0/24", text)
	}
}
