// Package address reads and writes addresses, endpoints and networks as a BIG-IP spells them.
package address

import (
	"net"
	"net/netip"
	"path"
	"strconv"
	"strings"
)

// Address is an IP address with an optional route domain, as in 192.0.2.1%2.
//
// The device reads a bare address as lying in the partition's default route
// domain, but writes one bare only if it lies in domain 0. Both sides are
// therefore pinned where the default is not 0; after that, bare means 0.
type Address struct {
	IP     netip.Addr
	Domain int
	Pinned bool
}

// Parse also takes the words any and any6.
func Parse(text string) (a Address, ok bool) {
	host, suffix, pinned := strings.Cut(text, "%")
	switch host {
	case "any":
		host = "0.0.0.0"
	case "any6":
		host = "::"
	}
	ip, err := netip.ParseAddr(host)
	if err != nil || !pinned {
		return Address{IP: ip}, err == nil
	}
	domain, err := strconv.ParseUint(suffix, 10, 16)
	return Address{ip, int(domain), true}, err == nil
}

func (a Address) suffix() string {
	if !a.Pinned {
		return ""
	}
	return "%" + strconv.Itoa(a.Domain)
}

func (a Address) String() string {
	switch a.IP {
	case netip.IPv4Unspecified():
		return "any" + a.suffix()
	case netip.IPv6Unspecified():
		return "any6" + a.suffix()
	}
	return a.IP.String() + a.suffix()
}

// Unique is the same for all spellings of one address.
func (a Address) Unique() Address {
	a.Pinned = a.Domain != 0
	return a
}

// AsDeclared pins an address that the caller gave.
func (a Address) AsDeclared(defaultDomain int) Address {
	if !a.Pinned && defaultDomain != 0 {
		a.Domain, a.Pinned = defaultDomain, true
	}
	return a
}

// AsRead pins an address that the device gave.
func (a Address) AsRead(defaultDomain int) Address {
	a.Pinned = a.Domain != 0 || defaultDomain != 0
	return a
}

// Respell edits text if it is an address, with or without a prefix length, and
// otherwise leaves it for validation. A default route is the network of length 0.
func Respell(text string, edit func(Address) Address) string {
	host, length, hasLength := strings.Cut(text, "/")
	if name, _, _ := strings.Cut(host, "%"); name == "default" || name == "default-inet6" {
		host, length, hasLength = strings.NewReplacer("default-inet6", "any6", "default", "any").Replace(host), "0", true
	}
	a, ok := Parse(host)
	if !ok {
		return text
	}
	if a = edit(a); hasLength {
		return a.IP.String() + a.suffix() + "/" + length
	}
	return a.String()
}

// Canonical gives an address its one spelling, and keeps any %0.
func Canonical(text string) string { return Respell(text, func(a Address) Address { return a }) }

// Unique is the same for all spellings of one address.
func Unique(text string) string { return Respell(text, Address.Unique) }

// Endpoint is a host and a port. The host is an address, a name or "*".
type Endpoint struct {
	Host string
	Port int
}

// ParseEndpoint reads host:port, the device's 2001:db8::1.80, and [2001:db8::1]:80.
func ParseEndpoint(text string) (e Endpoint, ok bool) {
	at := strings.LastIndexAny(text, ":.")
	if at < 1 {
		return e, false
	}
	e.Host = text[:at]
	if e.Port, ok = ParsePort(text[at+1:]); !ok {
		return e, false
	}
	if inner, bracketed := strings.CutPrefix(e.Host, "["); bracketed {
		e.Host, ok = strings.CutSuffix(inner, "]")
		return e, ok && text[at] == ':' && e.Separator() == "."
	}
	return e, e.Separator() == text[at:at+1]
}

// ParsePort also takes the service names that tmsh prints for common ports.
func ParsePort(text string) (port int, ok bool) {
	if number, err := strconv.ParseUint(text, 10, 16); err == nil {
		return int(number), true
	}
	port, ok = map[string]int{
		"any": 0, "*": 0, "ftp": 21, "ssh": 22, "telnet": 23, "smtp": 25, "domain": 53, "http": 80, "pop3": 110, "ntp": 123,
		"imap": 143, "snmp": 161, "ldap": 389, "https": 443, "ldaps": 636, "imaps": 993, "pop3s": 995, "mysql": 3306,
	}[text]
	return port, ok
}

// Separator is what stands before the port.
func (e Endpoint) Separator() string {
	if a, ok := Parse(path.Base(e.Host)); ok && a.IP.Is6() {
		return "."
	}
	return ":"
}

func (e Endpoint) String() string { return e.Host + e.Separator() + strconv.Itoa(e.Port) }

// Network is an address with a prefix length, as in 10.0.0.0%2/8.
type Network struct {
	Address
	Bits int
}

// ParseNetwork takes a bare address for a network of one.
func ParseNetwork(text string) (n Network, ok bool) {
	host, bits, hasBits := strings.Cut(text, "/")
	if n.Address, ok = Parse(host); !ok {
		return n, false
	}
	if !hasBits {
		bits = strconv.Itoa(n.IP.BitLen())
	}
	prefix, err := netip.ParsePrefix(n.IP.String() + "/" + bits)
	n.IP, n.Bits = prefix.Masked().Addr(), prefix.Bits()
	return n, err == nil
}

func (n Network) String() string { return n.IP.String() + n.suffix() + "/" + strconv.Itoa(n.Bits) }

// Netmask respells a prefix length, as in 24 or /24, and leaves other text to
// [Canonical]. The family is that of a, or else the smallest that fits.
func Netmask(text string, a netip.Addr) string {
	length, err := strconv.ParseUint(strings.TrimPrefix(text, "/"), 10, 8)
	bits := 32
	if a.Is6() || !a.IsValid() && length > 32 {
		bits = 128
	}
	if mask, ok := netip.AddrFromSlice(net.CIDRMask(int(length), bits)); ok && err == nil {
		return Address{IP: mask}.String()
	}
	return Canonical(text)
}

// Contains reports whether a lies in the network.
func (n Network) Contains(a Address) bool {
	return n.Domain == a.Domain && netip.PrefixFrom(n.IP, n.Bits).Contains(a.IP)
}

// DefaultMask is the mask that a new virtual address gets.
func (a Address) DefaultMask() string {
	if a.IP.IsUnspecified() {
		return Address{IP: a.IP}.String()
	}
	return Netmask(strconv.Itoa(a.IP.BitLen()), a.IP)
}
