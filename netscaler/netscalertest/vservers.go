package netscalertest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const (
	vserverSpace       = "vserver"
	serviceBindingKind = "lbvserver_service_binding"
	groupBindingKind   = "lbvserver_servicegroup_binding"

	lbMethods = "ROUNDROBIN LEASTCONNECTION LEASTRESPONSETIME URLHASH DOMAINHASH DESTINATIONIPHASH SOURCEIPHASH SRCIPDESTIPHASH LEASTBANDWIDTH LEASTPACKETS TOKEN SRCIPSRCPORTHASH LRTM CALLIDHASH CUSTOMLOAD LEASTREQUEST AUDITLOGHASH STATICPROXIMITY USER_TOKEN"
	csTypes   = "HTTP SSL TCP FTP RTSP SSL_TCP UDP DNS SIP_UDP SIP_TCP SIP_SSL ANY RADIUS RDP MYSQL MSSQL DIAMETER SSL_DIAMETER DNS_TCP ORACLE SMPP PROXY MONGO MONGO_TLS MQTT MQTT_TLS HTTP_QUIC"
)

// vserverFields are those that both kinds of vserver have.
func vserverFields(own ...field) []field {
	return slices.Concat([]field{
		stateField(), domainID(), address("ipv46").or(noAddress).noUnset(), port("port").or("0").fixed(), quoted("range", 1, 254).or("1").fixed(),
		number("timeout", 0, 1440).or("2"), number("backuppersistencetimeout", 2, 1440).or("2"), quoted("clttimeout", 0, 31536000),
		enum("persistencebackup", "SOURCEIP NONE").or("NONE"), address("persistmask").or("255.255.255.255"), quoted("v6persistmasklen", 1, 128).or("128"),
		pointer("backupvserver", reference{kinds: []string{"lbvserver", "csvserver"}, missing: noBackup, mayBlock: inUse, clears: true}),
		toggle("downstateflush appflowlog").or(enabled), toggle("disableprimaryondown sopersistence redirectportrewrite push").or(disabled),
		onOff("authentication authn401 rtspnat l2conn").or("OFF"), yesNo("cacheable pushmulticlients").or("NO"),
		enum("icmpvsrresponse rhistate", "PASSIVE ACTIVE").or("PASSIVE"), port("redirectfromport probeport tcpprobeport"),
		text("insertvserveripport").or("OFF"), text("ippattern").or(noAddress), text("ipmask").or("*"), text("pushlabel").or("none"),
		text("listenpolicy somethod").or("NONE"), quoted("sopersistencetimeout", 2, 1440).or("2"),
		text(`comment cookiename httpsredirecturl tcpprofilename httpprofilename netprofile apiprofile authenticationhost authnprofile authnvsname
			dbprofilename dnsoverhttps dnsprofilename ipset listenpriority mssqlserverversion mysqlcharacterset mysqlprotocolversion
			mysqlservercapabilities mysqlserverversion oracleserverversion probeprotocol probesuccessresponsecode pushvserver quicprofilename
			sobackupaction sothreshold vipheader`),
	}, own)
}

func vserverKinds() []*kind {
	vserver := func(name, feature string, junk row, own ...field) *kind {
		return define(kind{
			name: name, key: keyed("name"), space: vserverSpace, ops: editable | switchable | opRename, feature: feature, junk: junk,
			defaults: vserverDefaults, check: checkVServer, claims: listenerClaims, show: showVServer,
		}, vserverFields(own...)...)
	}
	backend := func(name, field, target string, show func(*call, *object, row), own ...field) *kind {
		return bind(kind{
			name: name, key: keyed("name", field), feature: "LB", absent: serviceNotBound, junk: row{"stateflag": "536936464"},
			prepare: nameBackend, sibling: backendBindingKind, check: checkBackend, show: show,
		}, "lbvserver", append(own,
			child(field, reference{kinds: []string{target}, mayBlock: serviceBound}), quoted("order", 1, 8192),
		)...)
	}
	return []*kind{
		vserver("lbvserver", "LB", row{"cachetype": "SERVER", "type": "ADDRESS", "ipmapping": noAddress, "priority": "0", "hits": "0", "isgslb": false, "invoke": false, "status": 1},
			enum("servicetype", commonTypes+" PUSH SSL_PUSH PROXY DOT").fixed().required(),
			enum("persistencetype", "SOURCEIP COOKIEINSERT SSLSESSION RULE URLPASSIVE CUSTOMSERVERID DESTIP SRCIPDESTIP CALLID RTSPSID DIAMETER FIXSESSION USERSESSION NONE").or("NONE"),
			enum("lbmethod", lbMethods).or("LEASTCONNECTION"),
			enum("backuplbmethod", "ROUNDROBIN LEASTCONNECTION LEASTRESPONSETIME SOURCEIPHASH LEASTBANDWIDTH LEASTPACKETS CUSTOMLOAD").or("ROUNDROBIN"),
			toggle("sessionless macmoderetainvlan dns64 processlocal").or(disabled), text("connfailover").or(disabled), yesNo("bypassaaaa").or("NO"),
			enum("m", "IP MAC IPTUNNEL TOS").or("IP"), enum("skippersistency", "Bypass ReLb None").or("None"), text("newservicerequestunit").or("PER_SECOND"),
			counter("healththreshold dataoffset datalength minautoscalemembers maxautoscalemembers").or("0"), typed("persistavpno", asList),
			text(`redirurl adfsproxyprofile dbslb hashlength lbprofilename netmask newservicerequest newservicerequestincrementinterval orderthreshold
				quicbridgeprofilename recursionavailable resrule retainconnectionsoncluster rule toggleorder tosid trofspersistence v6netmasklen`),
			text("servicename").selectsIn(editable), quoted("weight", 1, 100).steers(editable), quoted("order", 1, 8192).steers(editable),
		),
		vserver("csvserver", "CS", row{"cachetype": "SERVER", "type": "CONTENT", "status": 1},
			enum("servicetype", csTypes).fixed().required(), enum("targettype", "GSLB").fixed(),
			enum("persistencetype", "SOURCEIP COOKIEINSERT SSLSESSION NONE").or("NONE"),
			onOff("casesensitive").or("ON"), enum("stateupdate", "ENABLED DISABLED UPDATEONBACKENDUPDATE").or(disabled),
			enum("precedence", "RULE URL").or("RULE"), text("redirecturl dnsrecordtype dtls persistenceid"),
		),
		backend(serviceBindingKind, "servicename", "service", showServiceBinding, quoted("weight", 1, 100).or("1"), text("servicegroupname").steers(opAdd)),
		backend(groupBindingKind, "servicegroupname", "servicegroup", func(_ *call, _ *object, r row) { r["servicename"] = r["servicegroupname"] },
			text("servicename weight").steers(opAdd)),
	}
}

func vserverDefaults(o *object) {
	client, _ := idleTimeouts(o)
	o.values.fill(record{"clttimeout": client})
	hideDefaultProfile(o)
}

func checkVServer(c *call, ch change) *envelope {
	o, given := ch.next, ch.given
	addressed, persistence := o.get("ipv46") != noAddress, o.get("persistencetype")
	if ch.old == nil && o.kind.name == "lbvserver" && (persistence == "NONE" || c.behavior.DropTimeoutOnCreate) {
		delete(o.values, "timeout")
	}
	switch {
	case ch.old == nil && given["ipv46"] != "" && given["port"] == "":
		return missingArgument.with("port")
	case ch.old != nil && given["ipv46"] != "" && o.number("range") > 1:
		return notPermitted.with()
	case addressed != (o.number("port") != 0) && o.get("ippattern") == noAddress:
		return invalidValue.with("port")
	case o.number("timeout") < 2 && persistence != "COOKIEINSERT" && persistence != "NONE":
		return badTimeout.with()
	}
	for backup := o.refs["backupvserver"]; backup != nil; backup = backup.refs["backupvserver"] {
		if backup.id == o.id {
			return backupLoop.with()
		}
	}
	settings := given.pick("weight", "order")
	if len(settings) == 0 {
		return nil
	}
	if given["servicename"] == "" {
		return prerequisite.with("weight", "serviceName")
	}
	binding, e := c.bindingOf(serviceBindingKind, o.name(), given["servicename"])
	if e == nil {
		c.later(binding, settings)
	}
	return e
}

func listenerClaims(o *object) []claim {
	if o.get("ipv46") == noAddress {
		return nil
	}
	// A port is there once for UDP and once for TCP (error 2750), and listen policies of
	// different priorities divide it further (error 1353).
	transport, listens := "TCP", ""
	if slices.Contains(udpTypes, o.get("servicetype")) {
		transport = "UDP"
	}
	if policy := o.get("listenpolicy"); policy != "" && !strings.EqualFold(policy, "NONE") {
		listens = cmp.Or(o.get("listenpriority"), "101")
	}
	return []claim{{key: claimKey("listener", addressKey(o.get("ipv46")), o.get("port"), o.get("td"), transport, listens), clash: exists}}
}

var udpTypes = strings.Fields("UDP DNS DTLS RADIUS SIP_UDP TFTP SYSLOGUDP DHCPRA IPFIX QUIC QUIC_BRIDGE HTTP_QUIC")

func showVServer(c *call, o *object, r row) {
	delete(r, "state")
	state := health(o)
	if o.kind.name == "lbvserver" {
		backends := o.uses(serviceBindingKind, "name") + o.uses(groupBindingKind, "name")
		if state == up && (backends == 0 || c.allDown(backendsOf(o))) {
			state = "DOWN"
		}
		r["effectivestate"], r["totalservices"] = state, strconv.Itoa(backends)
	}
	r["curstate"] = state
	if o.get("lbmethod") == "ROUNDROBIN" {
		delete(r, "backuplbmethod")
	}
	if o.get("persistencetype") == "NONE" {
		delete(r, "backuppersistencetimeout")
	}
	for _, binding := range o.usedBy(defaultTargetKind, "name") {
		r["lbvserver"] = binding.get("lbvserver")
	}
}

// nameBackend lets either endpoint bind either kind, as the one command behind both does.
func nameBackend(c *call, _ operation, given record) *envelope {
	if given["servicename"] != "" && given["servicegroupname"] != "" {
		return exclusive.with("serviceGroupName", "serviceName")
	}
	if o := c.named("service", given["servicename"]); o != nil && o.kind.name == "servicegroup" {
		given["servicegroupname"] = o.name()
		delete(given, "servicename")
	}
	if given["servicegroupname"] != "" && given["weight"] != "" {
		return prerequisite.with("weight", "serviceName")
	}
	return nil
}

func backendBindingKind(_ *call, given record) string {
	if given["servicegroupname"] != "" {
		return groupBindingKind
	}
	return serviceBindingKind
}

// protocol is what a service type carries, with or without TLS.
func protocol(o *object) string {
	switch kind := o.get("servicetype"); kind {
	case "SSL", "HTTP_QUIC", "PUSH", "SSL_PUSH", "PROXY":
		return "HTTP"
	case "DTLS":
		return "UDP"
	case "SIP_SSL":
		return "SIP_TCP"
	default:
		return strings.TrimSuffix(strings.TrimPrefix(kind, "SSL_"), "_TLS")
	}
}

func checkBackend(_ *call, ch change) *envelope {
	if protocol(ch.next.refs["name"]) != protocol(ch.next.refs[ch.next.kind.key[1]]) {
		return wrongServiceType.with()
	}
	return nil
}

func showServiceBinding(_ *call, o *object, r row) {
	service := o.refs["servicename"]
	r["ipv46"], r["port"], r["servicetype"] = addressOf(service), service.number("port"), service.get("servicetype")
	r["curstate"], r["orderstr"] = health(service, service.refs["servername"]), cmp.Or(o.get("order"), "Default")
}
