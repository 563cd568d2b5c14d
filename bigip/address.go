package bigip

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// address is an IP address with an optional route domain, as in 192.0.2.1%2.
//
// The device reads a bare address as lying in the partition's default route
// domain, but writes one bare only if it lies in domain 0. Both sides are
// therefore pinned where the default is not 0; after that, bare means 0.
type address struct {
	ip     netip.Addr
	domain int
	pinned bool
}

func parseAddress(text string) (a address, ok bool) {
	host, suffix, pinned := strings.Cut(text, "%")
	switch host {
	case "any":
		host = "0.0.0.0"
	case "any6":
		host = "::"
	}
	ip, err := netip.ParseAddr(host)
	if err != nil || !pinned {
		return address{ip: ip}, err == nil
	}
	domain, err := strconv.ParseUint(suffix, 10, 16)
	return address{ip, int(domain), true}, err == nil
}

func (a address) suffix() string {
	if !a.pinned {
		return ""
	}
	return "%" + strconv.Itoa(a.domain)
}

func (a address) String() string {
	switch a.ip {
	case netip.IPv4Unspecified():
		return "any" + a.suffix()
	case netip.IPv6Unspecified():
		return "any6" + a.suffix()
	}
	return a.ip.String() + a.suffix()
}

// unique is the same for all spellings of one address.
func (a address) unique() address {
	a.pinned = a.domain != 0
	return a
}

// asDeclared pins an address that the caller gave.
func (a address) asDeclared(defaultDomain int) address {
	if !a.pinned && defaultDomain != 0 {
		a.domain, a.pinned = defaultDomain, true
	}
	return a
}

// asRead pins an address that the device gave.
func (a address) asRead(defaultDomain int) address {
	a.pinned = a.domain != 0 || defaultDomain != 0
	return a
}

// respell edits text if it is an address, and otherwise leaves it for validation.
func respell(text string, edit func(address) address) string {
	if a, ok := parseAddress(text); ok {
		return edit(a).String()
	}
	return text
}

func canonicalAddress(text string) string { return respell(text, func(a address) address { return a }) }

func uniqueAddress(text string) string { return respell(text, address.unique) }

// endpoint is a host and a port. The host is an address, a name or "*".
type endpoint struct {
	host string
	port int
}

// parseEndpoint reads host:port, the device's 2001:db8::1.80, and [2001:db8::1]:80.
func parseEndpoint(text string) (e endpoint, ok bool) {
	at := strings.LastIndexAny(text, ":.")
	if at < 1 {
		return e, false
	}
	e.host = text[:at]
	if e.port, ok = parsePort(text[at+1:]); !ok {
		return e, false
	}
	if inner, bracketed := strings.CutPrefix(e.host, "["); bracketed {
		e.host, ok = strings.CutSuffix(inner, "]")
		return e, ok && text[at] == ':' && e.separator() == "."
	}
	return e, e.separator() == text[at:at+1]
}

// parsePort also takes the service names that tmsh prints for common ports.
func parsePort(text string) (port int, ok bool) {
	if number, err := strconv.ParseUint(text, 10, 16); err == nil {
		return int(number), true
	}
	port, ok = map[string]int{
		"any": 0, "*": 0, "ftp": 21, "ssh": 22, "telnet": 23, "smtp": 25, "domain": 53, "http": 80, "pop3": 110, "ntp": 123,
		"imap": 143, "snmp": 161, "ldap": 389, "https": 443, "ldaps": 636, "imaps": 993, "pop3s": 995, "mysql": 3306,
	}[text]
	return port, ok
}

func (e endpoint) separator() string {
	if a, ok := parseAddress(baseName(e.host)); ok && a.ip.Is6() {
		return "."
	}
	return ":"
}

func (e endpoint) String() string { return e.host + e.separator() + strconv.Itoa(e.port) }

// network is an address with a prefix length, as in 10.0.0.0%2/8.
type network struct {
	address
	bits int
}

// parseNetwork takes a bare address for a network of one.
func parseNetwork(text string) (n network, ok bool) {
	host, bits, hasBits := strings.Cut(text, "/")
	if n.address, ok = parseAddress(host); !ok {
		return n, false
	}
	if !hasBits {
		bits = strconv.Itoa(n.ip.BitLen())
	}
	prefix, err := netip.ParsePrefix(n.ip.String() + "/" + bits)
	n.ip, n.bits = prefix.Masked().Addr(), prefix.Bits()
	return n, err == nil
}

func (n network) String() string { return n.ip.String() + n.suffix() + "/" + strconv.Itoa(n.bits) }

// netmask respells a prefix length, as in 24 or /24, and leaves other text to
// [canonicalAddress]. The family is that of a, or else the smallest that fits.
func netmask(text string, a netip.Addr) string {
	length, err := strconv.ParseUint(strings.TrimPrefix(text, "/"), 10, 8)
	bits := 32
	if a.Is6() || !a.IsValid() && length > 32 {
		bits = 128
	}
	if mask, ok := netip.AddrFromSlice(net.CIDRMask(int(length), bits)); ok && err == nil {
		return address{ip: mask}.String()
	}
	return canonicalAddress(text)
}
