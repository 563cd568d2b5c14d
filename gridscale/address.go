package gridscale

import (
	"net/netip"

	"github.com/trueup/trueup/gridscale/internal/resource"
)

// canonicalAddress leaves what is not an address as it is.
func canonicalAddress(text string) string {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.String()
	}
	return text
}

// canonicalCIDR takes a bare address for a network of one, and leaves what is
// neither as it is.
func canonicalCIDR(text string) string {
	if address, err := netip.ParseAddr(text); err == nil && address.Zone() == "" {
		return netip.PrefixFrom(address, address.BitLen()).String()
	}
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return prefix.String()
	}
	return text
}

func respellAll(texts []string, respell func(string) string) {
	for i, text := range texts {
		texts[i] = respell(text)
	}
}

func respellOptional(text *string, respell func(string) string) {
	if text != nil {
		*text = respell(*text)
	}
}

func checkAddress(found *resource.Faults, field, text string) {
	_, err := netip.ParseAddr(text)
	found.When(text != "" && err != nil, field, "%q is not an IP address", text)
}

func checkCIDRs(found *resource.Faults, field string, texts ...string) {
	for _, text := range texts {
		_, err := netip.ParsePrefix(text)
		found.When(err != nil, field, "%q is not a network such as 192.0.2.0/24", text)
	}
}
