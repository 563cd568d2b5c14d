package bigiptest

import (
	"net/netip"
	"path"
	"strconv"
	"strings"
)

const (
	anyIPv4 = "any"
	anyIPv6 = "any6"
)

// address is an IP address in a route domain.
type address struct {
	ip     netip.Addr
	domain int64
}

func parseAddress(text string, defaultDomain int64) (address, bool) {
	host, suffix, hasSuffix := strings.Cut(text, "%")
	switch host {
	case anyIPv4:
		host = "0.0.0.0"
	case anyIPv6:
		host = "::"
	}
	ip, err := netip.ParseAddr(host)
	if !hasSuffix {
		return address{ip, defaultDomain}, err == nil
	}
	domain, ok := toInt(suffix)
	return address{ip, domain}, err == nil && ok
}

func (a address) suffix() string {
	if a.domain == 0 {
		return ""
	}
	return "%" + strconv.FormatInt(a.domain, 10)
}

func (a address) literal() string { return a.ip.String() + a.suffix() }

func (a address) String() string {
	switch a.ip {
	case netip.IPv4Unspecified():
		return anyIPv4 + a.suffix()
	case netip.IPv6Unspecified():
		return anyIPv6 + a.suffix()
	}
	return a.literal()
}

// exact spells the route domain even when it is 0.
func (a address) exact() string {
	if a.domain == 0 {
		return a.String() + "%0"
	}
	return a.String()
}

func portSeparator(host string) string {
	if a, ok := parseAddress(host, 0); ok && a.ip.Is6() {
		return "."
	}
	return ":"
}

// splitPort splits host:port, or host.port when the host is an IPv6 literal.
func splitPort(text string) (host, port string, ok bool) {
	at := strings.LastIndexAny(text, ":.")
	if at < 1 {
		return "", "", false
	}
	host, port = text[:at], text[at+1:]
	if port == anyIPv4 || port == "*" {
		port = "0"
	}
	return host, port, portSeparator(host) == text[at:at+1]
}

func validPort(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil
}

func (d *device) defaultDomain(partition string) int64 {
	if o := d.objects[id{partitions, partition}]; o != nil {
		return get[int64](o.props, "defaultRouteDomain")
	}
	return 0
}

// address reads text in the default route domain of the object's partition.
func (e *edit) address(text string) (address, bool) {
	return parseAddress(text, e.defaultDomain(partitionOf(e.next.path)))
}

func (e *edit) referToDomain(domain int64) error {
	name := strconv.FormatInt(domain, 10)
	o := e.holder("id " + name)
	if o == nil {
		return refuse("01070712", "Caught configuration exception (0), route domain %s does not exist.", name)
	}
	if domain != 0 && e.next.kind.space != partitions {
		e.refer(routeDomains, o.path)
	}
	return nil
}

func ipAddress() field {
	f := fixed(respelled("", func(e *edit, text string) (string, error) {
		a, ok := e.address(text)
		if !ok {
			return "", errInvalid
		}
		if text == anyIPv6 {
			return text, nil
		}
		return a.String(), nil
	}))
	f.show = func(v view, _ *object, value any) any {
		text, _ := value.(string)
		return v.relative(text)
	}
	return f
}

// relative writes an address as a list filtered by partition does: the
// partition's default route domain goes without saying.
func (v view) relative(text string) string {
	domain := v.defaultDomain(v.partition)
	a, ok := parseAddress(text, 0)
	host, _, _ := strings.Cut(text, "%")
	switch {
	case domain == 0, !ok, text == anyIPv6:
	case a.domain == domain:
		return host
	case a.domain == 0:
		return host + "%0"
	}
	return text
}

// claimAddress makes the address, which defaults to the name, a second unique key.
func claimAddress(e *edit) error {
	if e.text("address") == "" {
		if err := e.setField("address", nameFields(e.next.path)["name"]); err != nil {
			return err
		}
	}
	a, _ := parseAddress(e.text("address"), 0)
	e.next.claim = e.next.kind.space + " " + a.String()
	return e.referToDomain(a.domain)
}

// addressObject gives the path of the object that holds a, or the one that the
// device would make for it, given how it was written.
func (e *edit) addressObject(space, written string, a address) string {
	if o := e.holder(space + " " + a.String()); o != nil && mayRefer(e.next.path, o.path) {
		return o.path
	}
	folder, name := "/"+partitionOf(e.next.path), a.String()
	if strings.HasPrefix(written, "/") {
		folder = path.Dir(written)
	}
	if strings.HasSuffix(written, "%0") {
		name = a.exact()
	}
	return folder + "/" + name
}
