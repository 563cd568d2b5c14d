package netscalertest

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	serviceMonitorKind = "service_lbmonitor_binding"
	groupMonitorKind   = "servicegroup_lbmonitor_binding"

	monitorTypes = "PING TCP HTTP TCP-ECV HTTP-ECV UDP-ECV DNS FTP LDNS-PING LDNS-TCP LDNS-DNS RADIUS USER HTTP-INLINE SIP-UDP SIP-TCP LOAD FTP-EXTENDED SMTP SNMP NNTP MYSQL MYSQL-ECV MSSQL-ECV ORACLE-ECV LDAP POP3 CITRIX-XML-SERVICE CITRIX-WEB-INTERFACE DNS-TCP RTSP ARP CITRIX-AG CITRIX-AAC-LOGINPAGE CITRIX-AAC-LAS CITRIX-XD-DDC ND6 CITRIX-WI-EXTENDED DIAMETER RADIUS_ACCOUNTING STOREFRONT APPC SMPP CITRIX-XNC-ECV CITRIX-XDM CITRIX-STA-SERVICE CITRIX-STA-SERVICE-NHOP MQTT HTTP2"
)

var (
	// unitFields names the field that holds each duration's unit.
	unitFields = record{"deviation": "units1", "downtime": "units2", "interval": "units3", "resptimeout": "units4"}
	units      = map[string]time.Duration{"MSEC": time.Millisecond, "SEC": time.Second, "MIN": time.Minute}
	// typeFields names the only monitor types that take a field.
	typeFields = record{
		"httprequest": "HTTP HTTP-INLINE HTTP2",
		"respcode":    "HTTP HTTP-INLINE HTTP2 RADIUS RADIUS_ACCOUNTING SIP-UDP SIP-TCP RTSP DIAMETER",
		"send":        "TCP-ECV HTTP-ECV UDP-ECV HTTP2 CITRIX-XNC-ECV",
		"recv":        "TCP-ECV HTTP-ECV UDP-ECV HTTP2 CITRIX-XNC-ECV",
	}
)

func monitorKinds() []*kind {
	binding := func(name, parent, key string, show func(*call, *object, row), own ...field) *kind {
		return bind(kind{
			name: name, key: keyed(key, "monitor_name"), absent: monitorNotBound, duplicate: monitorBound,
			prepare: refuseDefaultMonitor, check: checkMonitorBinding, show: show,
		}, parent, append(own,
			child("monitor_name", reference{kinds: []string{"lbmonitor"}, blocks: monitorUsed}),
			quoted("weight", 1, 100).or("1"), toggle("monstate").or(enabled), boolean("passive").or("false"),
		)...)
	}
	return []*kind{
		define(kind{
			name: "lbmonitor", key: keyed("monitorname"), ops: editable | switchable, specific: noMonitor, protected: monitorBuiltIn,
			defaults: monitorDefaults, check: checkMonitor, remove: removeMonitor, part: namedMonitorBinding, show: showMonitor,
			junk: row{"dup_state": disabled, "dynamicinterval": 0, "dynamicresponsetimeout": 0, "multimetrictable": []string{"local"}, "ca": false},
		},
			enum("type", monitorTypes).only(opAdd|editable|opRemove).neededBy(opAdd|editable|opRemove),
			number("interval", 1, 20940).or("5"), number("resptimeout", 1, 20939).or("2"), number("downtime", 1, 20939).or("30"),
			quoted("deviation", 0, 20939).or("0"), enum("units1 units2 units3 units4", "SEC MSEC MIN").or("SEC").noUnset(),
			number("retries", 1, 127).or("3"), number("successretries", 1, 32).or("1"), number("failureretries alertretries", 0, 32).or("0"),
			typed("respcode", asList).only(opAdd|editable|opRemove), address("destip"), port("destport dispatcherport").or("0"),
			yesNo("secure reverse transparent iptunnel tos validatecred storefrontacctservice storefrontcheckbackendservices grpchealthcheck").or("NO"),
			toggle("state").or(enabled), toggle("lrtm storedb").or(disabled), enum("action", "NONE LOG DOWN").or("DOWN"),
			address("radnasip radframedip dispatcherip").or(noAddress),
			counter("resptimeoutthresh radaccounttype maxforwards vendorid firmwarerevision trofscode").or("0"),
			text("sipmethod").or("OPTIONS"), text("snmpversion").or("V1"), text("inbandsecurityid").or("NO_INBAND_SECURITY"),
			text("password secondarypassword radkey secureargs").hidden(),
			typed("acctapplicationid authapplicationid grpcstatuscode ipaddress supportedvendorids vendorspecificacctapplicationids vendorspecificauthapplicationids", asList),
			text(`httprequest send recv customheaders Snmpoid application attribute basedn binddn database domain evalrule filename filter
				group grpcservicename hostipaddress hostname kcdaccount lasversion logonpointname metrictable mqttclientidentifier mqttversion
				mssqlprotocolversion netprofile oraclesid originhost originrealm productname query querytype radaccountsession radapn radmsisdn
				radnasid rtsprequest scriptargs scriptname sipreguri sipuri sitepath snmpcommunity snmpthreshold sqlquery sslprofile storename
				tosid trofsstring username vendorspecificvendorid`),
			text("servicename servicegroupname").steers(switchable), text("metric metricthreshold metricweight").steers(opSet),
		),
		binding(serviceMonitorKind, "service", "name", func(c *call, o *object, r row) {
			c.probed(o.refs["name"], r)
			r["dup_state"], r["dup_weight"] = r["monstate"], r["weight"]
		}),
		binding(groupMonitorKind, "servicegroup", "servicegroupname", func(_ *call, _ *object, r row) { r["monweight"] = r["weight"] },
			port("port"), toggle("state"), text("customserverid dbsttl hashid nameserver order serverid")),
	}
}

func monitorDefaults(o *object) {
	switch o.get("type") {
	case "HTTP":
		o.values.fill(record{"httprequest": "HEAD /", "respcode": "200"})
	case "HTTP-ECV":
		o.values.fill(record{"send": "GET /"})
	case "SIP-UDP", "SIP-TCP":
		o.values.fill(record{"maxforwards": "1"})
	case "RADIUS_ACCOUNTING":
		o.values.fill(record{"radaccounttype": "1"})
	case "STOREFRONT":
		o.values.fill(record{"storefrontacctservice": "YES"})
	}
}

func isDefaultMonitor(o *object) bool {
	return o != nil && o.builtin && strings.HasSuffix(o.name(), "-default")
}

func duration(o *object, field string) time.Duration {
	return time.Duration(o.number(field)) * units[o.get(unitFields[field])]
}

func checkMonitor(c *call, ch change) *envelope {
	o := ch.next
	switch {
	case isDefaultMonitor(ch.old):
		return defaultMonitor.with()
	case ch.old != nil && ch.old.get("type") != o.get("type"):
		return wrongMonitorType.with()
	}
	for _, field := range []string{"httprequest", "respcode", "send", "recv"} {
		if ch.given[field] != "" && !slices.Contains(strings.Fields(typeFields[field]), o.get("type")) {
			return prerequisite.with(field, "type")
		}
	}
	for field, unit := range unitFields {
		if value, sent := ch.given[field]; sent && value == "" {
			delete(o.values, unit)
		}
		switch d := duration(o, field); {
		case d == 0, o.get(unit) == "MSEC" && !c.behavior.FoldMilliseconds:
		case d%time.Minute == 0:
			o.values[field], o.values[unit] = strconv.Itoa(int(d/time.Minute)), "MIN"
		case d%time.Second == 0:
			o.values[field], o.values[unit] = strconv.Itoa(int(d/time.Second)), "SEC"
		}
	}
	switch {
	case duration(o, "interval") <= duration(o, "resptimeout"):
		return intervalTooShort.with()
	case o.number("failureretries") >= o.number("retries"):
		return tooManyFailures.with()
	case ch.given["respcode"] == "":
		return nil
	}
	codes, e := expandCodes(o.get("respcode"))
	if e == nil && c.behavior.MergeResponseCodes {
		o.values["respcode"] = joinCodes(codes)
	}
	return e
}

// expandCodes lists, in order, every code of a list of codes and ranges.
func expandCodes(list string) (codes []int, e *envelope) {
	if strings.Count(list, listSeparator) >= 16 {
		return nil, tooManyCodes.with()
	}
	for entry := range strings.FieldsSeq(strings.ReplaceAll(list, listSeparator, " ")) {
		first, last, isRange := strings.Cut(entry, "-")
		if !isRange {
			last = first
		}
		low, lowErr := strconv.Atoi(first)
		high, highErr := strconv.Atoi(last)
		if lowErr != nil || highErr != nil || low > high || high > 9999 {
			return nil, badValue.with(entry)
		}
		for n := low; n <= high; n++ {
			codes = append(codes, n)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes), nil
}

func joinCodes(codes []int) string {
	var entries []string
	for i := 0; i < len(codes); i++ {
		entry, start := strconv.Itoa(codes[i]), i
		for i+1 < len(codes) && codes[i+1] == codes[i]+1 {
			i++
		}
		if i > start {
			entry += "-" + strconv.Itoa(codes[i])
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, listSeparator)
}

// removeMonitor deletes a monitor, or only the response codes that are named.
func removeMonitor(c *call, o *object, given record) *envelope {
	if given["type"] != o.get("type") {
		return wrongMonitorType.with()
	}
	if given["respcode"] == "" {
		return c.destroy(o)
	}
	unwanted, e := expandCodes(given["respcode"])
	if e == nil {
		codes, _ := expandCodes(o.get("respcode")) // checked when stored
		o.values["respcode"] = joinCodes(slices.DeleteFunc(codes, func(n int) bool { return slices.Contains(unwanted, n) }))
	}
	return e
}

func showMonitor(_ *call, o *object, r row) {
	delete(r, "lrtm")
	r["lrtmconf"], r["lrtmconfstr"] = 0, disabled
	if o.get("lrtm") == enabled {
		r["lrtmconf"], r["lrtmconfstr"] = 1, enabled
	}
	if o.get("type") != "HTTP-INLINE" {
		r["action"] = "Not applicable"
	}
	if o.get("type") == "HTTP" {
		r["rtsprequest"], r["mqttversion"], r["hostipaddress"] = r["httprequest"], "72", ""
	}
}

func namedMonitorBinding(c *call, monitor *object, given record) (*object, *envelope) {
	switch {
	case isDefaultMonitor(monitor):
		return nil, defaultMonitor.with()
	case given["servicename"] != "":
		return c.bindingOf(serviceMonitorKind, given["servicename"], monitor.name())
	case given["servicegroupname"] != "":
		return c.bindingOf(groupMonitorKind, given["servicegroupname"], monitor.name())
	}
	return nil, nil
}

func refuseDefaultMonitor(c *call, op operation, given record) *envelope {
	switch {
	case !isDefaultMonitor(c.named("lbmonitor", given["monitor_name"])):
		return nil
	case op == opAdd:
		return bindDefault.with()
	}
	return unbindDefault.with()
}

func checkMonitorBinding(_ *call, ch change) *envelope {
	if ch.next.get("passive") == "true" && ch.next.refs["monitor_name"].get("type") != "LOAD" {
		return passiveNeedsLoad.with()
	}
	return nil
}

func defaultMonitorOf(o *object) string {
	if slices.Contains(strings.Fields("UDP DNS ANY RADIUS SIP_UDP DTLS TFTP SYSLOGUDP SNMP DHCPRA"), o.get("servicetype")) {
		return "ping-default"
	}
	return "tcp-default"
}

func defaultMonitorRow(service *object) row {
	return row{
		"name": service.name(), "monitor_name": defaultMonitorOf(service), "monstate": enabled,
		"weight": "1", "dup_weight": "1", "dup_state": enabled, "passive": false,
	}
}
