package vendorkit

import (
	"net/netip"
	"strconv"
	"strings"
)

// CanonicalAddress leaves what is not an IP address as it is.
func CanonicalAddress(text string) string {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.String()
	}
	return text
}

// ParseCIDR takes a bare address for a network of one.
func ParseCIDR(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil && address.Zone() == "" {
		return address.Prefix(address.BitLen())
	}
	return netip.ParsePrefix(text)
}

// CanonicalCIDR leaves what [ParseCIDR] refuses as it is.
func CanonicalCIDR(text string) string {
	if prefix, err := ParseCIDR(text); err == nil {
		return prefix.String()
	}
	return text
}

// RespellAll respells texts in place.
func RespellAll(texts []string, respell func(string) string) {
	for i, text := range texts {
		texts[i] = respell(text)
	}
}

// Ports is how a vendor spells a range of ports: the sign between its ends.
type Ports string

// Bounds reads a port or a range.
func (sign Ports) Bounds(text string) (low, high uint64, ok bool) {
	first, last, isRange := strings.Cut(text, string(sign))
	if !isRange {
		last = first
	}
	low, lowErr := strconv.ParseUint(first, 10, 16)
	high, highErr := strconv.ParseUint(last, 10, 16)
	return low, high, lowErr == nil && highErr == nil && low <= high
}

// Canonical gives the shortest spelling, and leaves what is no port or range as it is.
func (sign Ports) Canonical(text string) string {
	switch low, high, ok := sign.Bounds(text); {
	case !ok:
		return text
	case low == high:
		return strconv.FormatUint(low, 10)
	default:
		return strconv.FormatUint(low, 10) + string(sign) + strconv.FormatUint(high, 10)
	}
}
