package netscalertest

import (
	"cmp"
	"maps"
	"slices"
)

const (
	memberKind = "servicegroup_servicegroupmember_binding"

	enabled      = "ENABLED"
	disabled     = "DISABLED"
	up           = "UP"
	outOfService = "OUT OF SERVICE"
	noAddress    = "0.0.0.0"

	commonTypes  = "HTTP FTP TCP UDP SSL SSL_BRIDGE SSL_TCP DTLS NNTP DNS DHCPRA ANY SIP_UDP SIP_TCP SIP_SSL DNS_TCP RTSP MYSQL MSSQL ORACLE MONGO MONGO_TLS RADIUS RDP DIAMETER SSL_DIAMETER TFTP SMPP PPTP SYSLOGTCP SYSLOGUDP FIX SSL_FIX USER_TCP USER_SSL_TCP QUIC IPFIX LOGSTREAM MQTT MQTT_TLS QUIC_BRIDGE HTTP_QUIC"
	serviceTypes = commonTypes + " RPCSVR ADNS SNMP ADNS_TCP RADIUSListener GRE LOGSTREAM_SSL DOT ADNS_DOT"
)

func stateField() field { return toggle("state").or(enabled).fixed() }
func domainID() field   { return quoted("td", 0, 4094).or("0").fixed() }

func drainFields() []field {
	return []field{stateField(), domainID(), text("comment"), counter("delay").steers(opDisable), yesNo("graceful").steers(opDisable)}
}

// serviceFields are those that a service and a group share.
func serviceFields(own ...field) []field {
	return slices.Concat(drainFields(), []field{
		enum("servicetype", serviceTypes).fixed().required(),
		enum("cachetype", "TRANSPARENT REVERSE FORWARD").or("SERVER").fixed(),
		counter("maxclient maxbandwidth").or("0"), quoted("maxreq monthreshold", 0, 65535).or("0"),
		number("clttimeout svrtimeout", 0, 31536000),
		toggle("cip").or(disabled), toggle("downstateflush appflowlog").or(enabled),
		yesNo("usip cka tcpb cmp cacheable pathmonitor pathmonitorindv").or("NO"), yesNo("useproxyport healthmonitor").or("YES"),
		onOff("rtspsessionidremap").or("OFF"), enum("monconnectionclose", "RESET FIN"),
		text("cipheader tcpprofilename httpprofilename netprofile quicprofilename"),
		text("monitor_name_svc").selectsIn(editable),
	}, own)
}

func memberSettings() []field {
	return []field{
		quoted("weight", 1, 100).or("1"), text("customserverid").or("None"), counter("hashid serverid").or("0"),
		quoted("order", 1, 8192), address("nameserver").or(noAddress), number("dbsttl", 0, 1<<32-1).or("0"),
	}
}

func backendKinds() []*kind {
	const ops = editable | switchable | opRename
	groupFields := serviceFields(
		onOff("sp").or("OFF"), port("memberport").or("0").fixed(), yesNo("bootstrap").fixed(), text("topicname").fixed(),
		enum("autoscale", "DISABLED DNS POLICY CLOUD API").or(disabled).noUnset(),
		yesNo("autodisablegraceful autodelayedtrofs"), counter("autodisabledelay"),
		text("servername").selectsIn(editable|switchable), port("port").selectsIn(editable|switchable), quoted("dup_weight", 1, 100).steers(editable),
	)
	for _, f := range memberSettings() {
		groupFields = append(groupFields, f.or("").steers(editable))
	}
	return []*kind{
		define(kind{
			name: "server", key: keyed("name"), ops: ops, specific: noServer, check: checkServer, claims: serverClaims,
			junk: row{"svctype": "HTTP", "port": 0, "svrstate": "Unknown", "dup_port": 0, "dup_svctype": "HTTP", "sp": "OFF", "usip": "NO"},
		}, append(drainFields(),
			address("ipaddress").noUnset(), text("domain").fixed(), yesNo("ipv6address").or("NO").fixed(),
			enum("querytype", "A AAAA SRV").or("A").fixed(), number("domainresolveretry", 5, 20939).noUnset(),
			address("translationip translationmask").or(noAddress).noUnset(), boolean("domainresolvenow").steers(opSet),
		)...),
		define(kind{
			name: "service", key: keyed("name"), ops: ops, feature: "LB", absent: noService,
			prepare: serverByAddress, sibling: switchedService, defaults: serviceDefaults, check: checkService, show: showService,
			claims: func(o *object) []claim {
				return []claim{{key: claimKey("endpoint", o.refs["servername"].tag(), o.get("port"), o.get("servicetype")), clash: sameService}}
			},
			junk: row{"dup_state": enabled, "dup_weight": "0", "gslb": "NONE", "publicip": noAddress, "delay": 0, "graceful": "NO", "monstate": enabled, "passive": false, "numofconnections": 0},
		}, serviceFields(
			pointer("servername", reference{kinds: []string{"server"}, mayBlock: inUse}).fixed().required(),
			address("ip").steers(opAdd), address("ipaddress").steers(opSet), port("port").fixed().required(), port("cleartextport").fixed(),
			onOff("sp").or("ON"), yesNo("accessdown").or("NO"), toggle("processlocal").or(disabled), text("customserverid").or("None"),
			counter("hashid serverid"), text("contentinspectionprofilename dnsprofilename"), quoted("weight", 1, 100).steers(editable),
		)...),
		define(kind{
			name: "servicegroup", key: keyed("servicegroupname"), space: "service", ops: ops, feature: "LB", specific: noGroup,
			defaults: serviceDefaults, check: checkGroup, part: namedMember, show: showGroup,
			junk: row{"port": 0, "weight": "0", "hashid": "0", "customserverid": "None", "ip": noAddress, "delay": 0, "graceful": "NO", "numofconnections": 0},
		}, groupFields...),
		bind(kind{
			name: memberKind, key: keyed("servicegroupname", "servername", "port"), feature: "LB", prepare: serverByAddress, show: showMember,
			junk: row{"graceful": "NO", "delay": 0, "delay1": 0, "trofsdelay": "0"},
		}, "servicegroup", append(memberSettings(),
			child("servername", to("server")), address("ip").steers(opAdd), port("port").neededBy(opAdd|opRemove), stateField(),
		)...),
	}
}

// switchedService lets the actions of a service reach a GSLB service, which has none of its own.
func switchedService(c *call, given record) string {
	action := c.query.Get("action")
	if o := c.named("gslbservice", given["name"]); o != nil && c.named("service", o.name()) == nil && (action == "enable" || action == "disable") {
		given["servicename"] = o.name()
		return o.kind.name
	}
	return ""
}

func checkServer(_ *call, ch change) *envelope {
	domain := ch.next.get("domain") != ""
	switch hasAddress := ch.next.get("ipaddress") != ""; {
	case domain && hasAddress && ch.old != nil:
		return addressOnDomain.with()
	case domain && hasAddress:
		return exclusive.with("IPAddress", "domain")
	case !domain && !hasAddress:
		return missingArgument.with("IPAddress")
	case !domain && ch.given["domainresolveretry"] != "":
		return domainOnly.with()
	case domain:
		ch.next.values.fill(record{"domainresolveretry": "5"})
	}
	return nil
}

func serverAddressKey(address, domainID string) string {
	return claimKey("address", addressKey(address), cmp.Or(domainID, "0"))
}

func serverClaims(o *object) []claim {
	if o.get("ipaddress") == "" {
		return nil
	}
	return []claim{{key: serverAddressKey(o.get("ipaddress"), o.get("td")), clash: addressTaken}}
}

// serverAt finds the server that has an address, or creates one named after it.
func (c *call) serverAt(address, domainID string) (*object, *envelope) {
	if server := c.claims[serverAddressKey(address, domainID)]; server != nil {
		return server, nil
	}
	server, e := c.add(c.kinds["server"], record{"name": address, "ipaddress": address, "td": domainID})
	if e == nil {
		server.hiddenFor = 0
	}
	return server, e
}

// serverByAddress turns the ip of a service or member into a servername.
func serverByAddress(c *call, op operation, given record) *envelope {
	ip, domainID := given["ip"], given["td"]
	if ip == "" {
		return nil
	}
	if given["servername"] != "" {
		return exclusive.with("serverName", "IP")
	}
	if group := c.named("servicegroup", given["servicegroupname"]); group != nil {
		domainID = group.get("td")
	}
	if op == opRemove && c.claims[serverAddressKey(ip, domainID)] == nil {
		return noResource.with("IP", ip)
	}
	server, e := c.serverAt(ip, domainID)
	if e == nil {
		given["servername"] = server.name()
	}
	return e
}

// idleTimeouts gives the default clttimeout and svrtimeout of a service type.
func idleTimeouts(o *object) (client, server string) {
	switch o.get("servicetype") {
	case "HTTP", "SSL", "SSL_BRIDGE":
		return "180", "360"
	case "UDP", "DNS", "ANY", "RADIUS", "SIP_UDP":
		return "120", "120"
	}
	return "9000", "9000"
}

// hideDefaultProfile forgets the default TCP profile, which is accepted but not echoed.
func hideDefaultProfile(o *object) {
	if o.get("tcpprofilename") == "nstcp_default_profile" {
		delete(o.values, "tcpprofilename")
		delete(o.refs, "tcpprofilename")
	}
}

func serviceDefaults(o *object) {
	client, server := idleTimeouts(o)
	o.values.fill(record{"clttimeout": client, "svrtimeout": server})
	if hasWord("UDP DNS ANY", o.get("servicetype")) { // as saved configurations have it
		o.values.fill(record{"useproxyport": "NO"})
	}
	hideDefaultProfile(o)
}

func checkClientHeader(ch change) *envelope {
	if ch.given["cipheader"] != "" && ch.given["cip"] == "" {
		return prerequisite.with("cipHeader", "cip")
	}
	return nil
}

// weighMonitor serves a parent's update that sets the weight of a monitor binding.
func (c *call) weighMonitor(ch change, kind, field string) *envelope {
	weight, sent := ch.given[field]
	if !sent {
		return nil
	}
	if ch.given["monitor_name_svc"] == "" {
		return prerequisite.with("weight", "monitorName")
	}
	binding, e := c.bindingOf(kind, ch.next.name(), ch.given["monitor_name_svc"])
	if e == nil {
		c.later(binding, record{"weight": weight})
	}
	return e
}

func checkService(c *call, ch change) *envelope {
	if e := cmp.Or(checkClientHeader(ch), c.weighMonitor(ch, serviceMonitorKind, "weight")); e != nil {
		return e
	}
	address := ch.given["ipaddress"]
	if address == "" {
		return nil
	}
	if !c.behavior.AddressMovesService {
		return c.update(ch.next.refs["servername"], opSet, record{"ipaddress": address})
	}
	server, e := c.serverAt(address, ch.next.get("td"))
	ch.next.refs["servername"] = server
	return e
}

func checkGroup(c *call, ch change) *envelope {
	if e := cmp.Or(checkClientHeader(ch), c.weighMonitor(ch, groupMonitorKind, "dup_weight")); e != nil {
		return e
	}
	settings := ch.given.pick("weight", "customserverid", "hashid", "serverid", "order", "nameserver", "dbsttl")
	member, e := namedMember(c, ch.next, ch.given)
	switch {
	case member != nil:
		c.later(member, settings)
	case e == nil && len(settings) > 0:
		return prerequisite.with(slices.Min(slices.Collect(maps.Keys(settings))), "serverName")
	}
	return e
}

func namedMember(c *call, group *object, given record) (*object, *envelope) {
	switch server, port := given["servername"], given["port"]; {
	case server == "" && port == "":
		return nil, nil
	case server == "" || port == "":
		return nil, prerequisite.with("serverName", "port")
	default:
		return c.bindingOf(memberKind, group.name(), server, port)
	}
}

func addressOf(o *object) string { return cmp.Or(o.refs["servername"].get("ipaddress"), noAddress) }

// health is the state of something that is up unless one of these is disabled.
func health(objects ...*object) string {
	if slices.ContainsFunc(objects, func(o *object) bool { return o.get("state") == disabled }) {
		return outOfService
	}
	return up
}

func showService(c *call, o *object, r row) {
	delete(r, "state")
	r["svrstate"] = c.backendState(o)
	r["ipaddress"], r["serviceipstr"] = addressOf(o), addressOf(o)
	r["policyname"], r["publicport"] = r["servername"], r["port"]
}

func showGroup(c *call, o *object, r row) { r["servicegroupeffectivestate"] = c.groupState(o) }

func showMember(c *call, o *object, r row) {
	r["ip"], r["orderstr"] = addressOf(o), cmp.Or(o.get("order"), "Default")
	r["svrstate"] = c.backendState(o)
}
