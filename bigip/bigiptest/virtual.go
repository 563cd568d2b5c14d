package bigiptest

import (
	"cmp"
	"net/netip"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	fastL4Profiles    = "ltm/profile/fastl4"
	fastHTTPProfiles  = "ltm/profile/fasthttp"
	http2Profiles     = "ltm/profile/http2"
	httpProfiles      = "ltm/profile/http"
	tcpProfiles       = "ltm/profile/tcp"
	udpProfiles       = "ltm/profile/udp"
	clientSSLProfiles = "ltm/profile/client-ssl"
	serverSSLProfiles = "ltm/profile/server-ssl"
	cookiePersistence = "ltm/persistence/cookie"
	bothSides         = "all"
	noDestination     = ":0"
)

func (d *device) kindAt(space, fullPath string) string {
	if o := d.objects[id{space, fullPath}]; o != nil {
		return o.kind.url
	}
	return ""
}

func ipProtocol() field {
	return field{initial: "any", parse: func(e *edit, raw any) (any, error) {
		if n, ok := toInt(raw); ok && n < 256 {
			return cmp.Or(map[int64]string{0: "any", 1: "icmp", 6: "tcp", 17: "udp", 47: "gre", 132: "sctp"}[n], strconv.FormatInt(n, 10)), nil
		}
		return oneOf("any", "icmp", "tcp", "udp", "gre", "sctp").parse(e, raw)
	}}
}

func serviceNames() map[string]string {
	return map[string]string{"ftp": "21", "ssh": "22", "smtp": "25", "domain": "53", "http": "80", "https": "443"}
}

func prepareVirtual(e *edit) error {
	p := e.next.props
	// From TMOS 14, a virtual cannot be sent back as it was read. The message is not
	// recorded; this is a property that such a reply gained then.
	if e.old != nil && e.body.has("creationTime") {
		return invalidValue("creationTime", e.body["creationTime"])
	}
	if e.old == nil {
		p["vsIndex"], p["creationTime"] = e.generation, e.timestamp()
	}
	p["lastModifiedTime"] = e.timestamp()
	if e.text("sourceAddressTranslation.type") == "snat" && e.text("sourceAddressTranslation.pool") == "" {
		return misconfigured("Virtual Server %s needs a SNAT pool for source address translation of type snat", e.next.path)
	}
	return nil
}

// placeVirtual respells the destination, mask and source, and makes the virtual address.
func placeVirtual(e *edit) error {
	p, written := e.next.props, cmp.Or(e.text("destination"), "any:0")
	if criteria := e.text("trafficMatchingCriteria"); criteria != "" {
		p["destination"], p["mask"], p["source"] = noDestination, cmp.Or(e.text("mask"), "255.255.255.255"), "0.0.0.0/0"
		e.next.claim = virtuals + " " + criteria
		return nil
	}
	host, port, ok := splitPort(path.Base(written))
	if e.Behavior.ServiceNames {
		port = cmp.Or(serviceNames()[port], port)
	}
	if !ok || !validPort(port) {
		return invalidValue("destination", written)
	}
	name := strings.TrimSuffix(written, path.Base(written)) + host
	key := id{virtualAddresses, e.qualify(virtualAddresses, name)}
	a, isIP := e.address(host)
	switch o := e.objects[key]; {
	case o != nil && (!isIP || name[0] == '/'):
		a, _ = parseAddress(o.props.text("address"), 0)
	case isIP:
		key.path = e.addressObject(virtualAddresses, name, a)
	default:
		return e.dangling(e.next, key)
	}
	host = path.Base(key.path)
	if port == "0" && a.ip.Is6() {
		port = "any"
	}
	p["destination"] = key.path + portSeparator(host) + port
	e.refer(virtualAddresses, key.path)
	if err := cmp.Or(e.placeMask(a), e.placeSource(a)); err != nil {
		return err
	}
	e.next.claim = strings.Join([]string{virtuals, a.String(), e.text("mask"), port, e.text("source"), e.text("ipProtocol")}, " ")
	return e.ensure(virtualAddresses, key.path, props{"address": a.exact(), "mask": p["mask"]})
}

func defaultMask(a address) string {
	switch {
	case a.ip.IsUnspecified():
		return address{ip: a.ip}.String()
	case a.ip.Is6():
		return "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"
	}
	return "255.255.255.255"
}

func (e *edit) placeMask(a address) error {
	mask, ok := parseAddress(e.text("mask"), 0)
	switch {
	case ok && mask.ip.Is6() == a.ip.Is6():
		e.next.props["mask"] = mask.String()
	case e.body.text("mask") != "":
		return invalidValue("mask", e.body["mask"])
	default:
		e.next.props["mask"] = defaultMask(a)
	}
	return nil
}

func (e *edit) placeSource(a address) error {
	host, bits, _ := strings.Cut(e.text("source"), "/")
	source, ok := e.address(host)
	if !e.body.has("source") {
		source, ok = parseAddress(host, 0)
	}
	_, err := netip.ParsePrefix(source.ip.String() + "/" + bits)
	switch {
	case ok && err == nil && source.domain == a.domain && source.ip.Is6() == a.ip.Is6():
	case e.body.text("source") != "" || ok && !source.ip.IsUnspecified():
		return misconfigured("Virtual Server %s: the source must be a network in the address family and route domain of the destination", e.next.path)
	case a.ip.Is6():
		source, bits = address{netip.IPv6Unspecified(), a.domain}, "0"
	default:
		source, bits = address{netip.IPv4Unspecified(), a.domain}, "0"
	}
	e.next.props["source"] = source.literal() + "/" + bits
	return nil
}

func prepareVirtualAddress(e *edit) error {
	if a, _ := parseAddress(e.text("address"), 0); e.text("mask") == "" {
		e.next.props["mask"] = defaultMask(a)
	}
	return nil
}

// checkVirtualAddress blames clashing virtuals before the address that they share.
func checkVirtualAddress(d *device, o *object) error {
	return cmp.Or(checkUsers(d, o), checkUniqueAddress(d, o))
}

// implyProfiles adds the transport profile that a virtual was not given.
func implyProfiles(e *edit) error {
	list := slices.Clone(get[[]attachment](e.next.props, "profiles"))
	if slices.ContainsFunc(list, func(a attachment) bool {
		return slices.Contains([]string{tcpProfiles, udpProfiles, fastL4Profiles, fastHTTPProfiles, profiles + "/sctp", profiles + "/ipother"}, e.kindAt(profiles, a.Path))
	}) {
		return nil
	}
	implied := "/Common/tcp"
	if len(list) == 0 {
		implied = "/Common/fastL4"
	} else if e.text("ipProtocol") == "udp" {
		implied = "/Common/udp"
	}
	e.next.props["profiles"] = sortedAttachments(append(list, attachment{Path: implied, Context: bothSides}))
	return nil
}

// implyProtocol lets a new virtual that names no protocol take that of its profiles.
func implyProtocol(e *edit) error {
	for _, a := range get[[]attachment](e.next.props, "profiles") {
		if k := e.kindAt(profiles, a.Path); e.old == nil && !e.body.has("ipProtocol") && (k == tcpProfiles || k == udpProfiles) {
			e.next.props["ipProtocol"] = path.Base(k)
		}
	}
	return nil
}

func checkVirtual(d *device, o *object) error {
	for _, other := range d.rivals(o) {
		if shareVLAN(o.props, other.props) {
			return refuse("01070333", "Virtual Server %s illegally shares destination address, source address, service port, ip-protocol, and vlan with Virtual Server %s.", o.path, other.path)
		}
	}
	byKind := map[string][]attachment{}
	for _, a := range get[[]attachment](o.props, "profiles") {
		k := d.kindAt(profiles, a.Path)
		for _, other := range byKind[k] {
			if k != clientSSLProfiles && k != serverSSLProfiles && (a.Context == other.Context || a.Context == bothSides || other.Context == bothSides) {
				return refuse("01070097", "Virtual server %s lists duplicate profiles.", o.path)
			}
		}
		byKind[k] = append(byKind[k], a)
	}
	has := func(k string) bool { return len(byKind[k]) > 0 }
	protocol := d.value(o, "ipProtocol")
	if has(tcpProfiles) && protocol != "tcp" || has(udpProfiles) && protocol != "udp" ||
		has(fastL4Profiles) && (has(tcpProfiles) || has(udpProfiles) || has(clientSSLProfiles)) || has(udpProfiles) && has(httpProfiles) {
		return refuse("01070095", "Virtual server %s lists incompatible profiles.", o.path)
	}
	sniDefaults := slices.DeleteFunc(slices.Clone(byKind[clientSSLProfiles]), func(a attachment) bool {
		return d.value(d.objects[id{profiles, a.Path}], "sniDefault") != "true"
	})
	if len(sniDefaults) > 1 {
		return refuse("01071809", "Virtual Server %s has more than one clientssl/serverssl profile that is default for SNI.", o.path)
	}
	hasHTTP := has(httpProfiles) || has(fastHTTPProfiles)
	if err := cmp.Or(d.checkHTTP2(o, byKind), d.checkPolicies(o, hasHTTP)); err != nil || hasHTTP {
		return err
	}
	return d.checkWithoutHTTP(o)
}

func (d *device) checkHTTP2(o *object, byKind map[string][]attachment) error {
	for _, http2 := range byKind[http2Profiles] {
		if len(byKind[httpProfiles]) == 0 {
			return misconfigured("In Virtual Server (%s) an http2 profile needs an http profile", o.path)
		}
		for _, tls := range byKind[clientSSLProfiles] {
			if d.value(d.objects[id{profiles, http2.Path}], "enforceTlsRequirements") == enabled && d.value(d.objects[id{profiles, tls.Path}], "renegotiation") == enabled {
				return misconfigured("In Virtual Server (%s) an http2 profile with enforce-tls-requirements enabled is incompatible with client-ssl profile %s, which has renegotiation enabled", o.path, tls.Path)
			}
		}
	}
	return nil
}

func (d *device) checkWithoutHTTP(o *object) error {
	for _, ref := range o.refs {
		switch d.kindAt(ref.space, ref.path) {
		case cookiePersistence:
			return refuse("01070309", "Cookie persistence requires an HTTP or FastHTTP profile to be associated with the virtual server (%s).", o.path)
		case rules:
			if event := httpEvent.FindStringSubmatch(ruleCode(d.objects[ref])); event != nil {
				return refuse("01071912", "%s event in rule (%s) requires an associated HTTP or FASTHTTP profile on the virtual-server (%s).", event[1], ref.path, o.path)
			}
		}
	}
	return nil
}

func shareVLAN(a, b props) bool {
	if !get[bool](a, "vlansEnabled") {
		a, b = b, a
	}
	return !get[bool](a, "vlansEnabled") || slices.ContainsFunc(get[[]string](a, "vlans"), func(vlan string) bool {
		return slices.Contains(get[[]string](b, "vlans"), vlan) == get[bool](b, "vlansEnabled")
	})
}

func showVirtual(v view, o *object, reply props) {
	for _, name := range []string{"profiles", "policies"} {
		delete(reply, name)
		reply[name+"Reference"] = v.subcollection(objectURL(virtuals, o.path)+"/"+name, func() []props { return v.attached(o, name) })
	}
	var persist []props
	for _, a := range get[[]attachment](o.props, "persist") {
		entry := nameFields(a.Path)
		delete(entry, "fullPath")
		entry["tmDefault"], entry["nameReference"] = a.Default, v.links(persistence, a.Path)
		persist = append(persist, entry)
	}
	reply["persist"], reply["persistReference"] = persist, nil

	folder, base := path.Split(reply.text("destination"))
	at := strings.LastIndexAny(base, ":.")
	port := base[at+1:]
	for service, number := range serviceNames() {
		if v.Behavior.ServiceNames && port == number {
			port = service
		}
	}
	reply["destination"] = folder + v.relative(base[:at]) + base[at:at+1] + port
	source, bits, _ := strings.Cut(reply.text("source"), "/")
	reply["source"] = v.relative(source) + "/" + bits
}
