package bigiptest

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

const (
	selfIPs = "net/self"
	routes  = "net/route"
)

// parseNetwork reads an address with a length, as in 192.0.2.1%2/24, or a default route.
func parseNetwork(text string, defaultDomain int64) (a address, prefix netip.Prefix, ok bool) {
	text = strings.NewReplacer("default-inet6", "::", inherited, "0.0.0.0").Replace(text)
	host, bits, hasBits := strings.Cut(text, "/")
	if a, ok = parseAddress(host, defaultDomain); !hasBits && a.ip.IsUnspecified() {
		bits = "0"
	} else if !hasBits {
		bits = strconv.Itoa(a.ip.BitLen())
	}
	prefix, err := netip.ParsePrefix(a.ip.String() + "/" + bits)
	return a, prefix, ok && err == nil
}

func networkAddress() field {
	return respelled("", func(e *edit, text string) (string, error) {
		a, prefix, ok := parseNetwork(text, e.defaultDomain(partitionOf(e.next.path)))
		switch {
		case !ok:
			return "", errInvalid
		case prefix.Bits() == 0 && a.ip.Is6():
			return "default-inet6" + a.suffix(), nil
		case prefix.Bits() == 0:
			return inherited + a.suffix(), nil
		}
		return a.literal() + "/" + strconv.Itoa(prefix.Bits()), nil
	})
}

// allowedServices is a list, or the word "all".
func allowedServices() field {
	f := words()
	f.show, f.parse = nil, func(e *edit, raw any) (any, error) {
		switch raw {
		case "all":
			return raw, nil
		case inherited:
			raw = []any{raw}
		}
		return words().parse(e, raw)
	}
	return f
}

// prepareVLAN gives a VLAN without a tag the highest that is free.
func prepareVLAN(e *edit) error {
	p := e.next.props
	for tag := int64(4094); !p.has("tag"); tag-- {
		if e.holder("tag "+strconv.FormatInt(tag, 10)) == nil {
			p["tag"] = tag
		}
	}
	e.next.claim = "tag " + strconv.FormatInt(get[int64](p, "tag"), 10)
	return nil
}

func prepareSelfIP(e *edit) error {
	a, _, _ := parseNetwork(e.text("address"), 0)
	e.next.claim = selfIPs + " " + a.String()
	return e.referToDomain(a.domain)
}

func showSelfIP(_ view, _ *object, reply props) {
	if reply["floating"] = enabled; strings.HasSuffix(reply.text("trafficGroup"), "local-only") {
		reply["floating"] = disabled
	}
}

// prepareRoute keeps the one way out that was last given. A gateway must be on a
// self IP's network, unless the route comes by hand, as from a saved file.
func prepareRoute(e *edit) error {
	ways := []string{"gw", "pool", "tmInterface", "blackhole"}
	given := slices.DeleteFunc(slices.Clone(ways), func(name string) bool { return unset(e.next.props[name]) || !e.body.has(name) })
	if len(given) > 1 || len(given) == 0 && e.old == nil {
		return misconfigured("route %s needs exactly one of gw, pool, interface and blackhole", e.next.path)
	}
	for _, name := range ways {
		if len(given) == 1 && name != given[0] {
			delete(e.next.props, name)
		}
	}
	a, _, _ := parseNetwork(e.text("network"), 0)
	e.next.claim = "network " + e.text("network")
	if gateway, ok := parseAddress(e.text("gw"), 0); ok && !e.byHand {
		self := e.selfIPReaching(gateway)
		if self == nil {
			return refuse("01070330", "Static route gateway %s is not directly connected via an interface.", gateway)
		}
		e.refer(selfIPs, self.path)
	}
	return e.referToDomain(a.domain)
}

func (d *device) selfIPReaching(gateway address) *object {
	for _, self := range d.sorted(d.collections[id{selfIPs, ""}]) {
		if a, prefix, _ := parseNetwork(self.props.text("address"), 0); a.domain == gateway.domain && prefix.Contains(gateway.ip) {
			return self
		}
	}
	return nil
}

// referToVLANs leaves tunnels alone, which the simulator does not have.
func referToVLANs(e *edit) error {
	var paths []string
	for _, name := range get[[]string](e.next.props, "vlans") {
		path := e.qualify(vlans, name)
		if paths = append(paths, path); e.objects[id{vlans, path}] != nil {
			e.refer(vlans, path)
		}
	}
	e.next.props["vlans"] = paths
	return nil
}
