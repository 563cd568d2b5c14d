package netscalertest

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// refine adds the rules that the reference gives only in prose, or not at all.
func refine(kinds map[string]*kind) {
	for _, name := range []string{"policypatset", "policydataset", "policyexpression"} {
		kinds[name].space, kinds[name].remove, kinds[name].check = "policystringmap", removeUnlessMentioned, checkMapName
	}
	for _, name := range []string{"policypatset_pattern_binding", "policydataset_value_binding"} {
		kinds[name].check, kinds[name].claims = numberPattern, func(o *object) []claim {
			return []claim{{key: claimKey("index", o.refs["name"].tag(), o.get("index")), clash: exists}}
		}
	}
	kinds["rewriteaction"].check, kinds["rewriteaction"].specific = checkRewrite, noAction
	kinds["rewriteaction"].prepare = refuseActionsNamed("NOREWRITE", "RESET", "DROP")
	kinds["rewritepolicy"].fields["undefaction"].choices = []string{"NOREWRITE", "RESET", "DROP"}
	for _, name := range []string{"authenticationvserver", "vpnvserver", "crvserver"} {
		k := kinds[name]
		k.claims, k.fields["ipv46"].fallback, k.fields["port"].low, k.fields["port"].fallback = listenerClaims, noAddress, 0, "0"
		k.fields["td"] = new(domainID())
		k.show = func(_ *call, o *object, r row) { delete(r, "state"); r["curstate"] = health(o) }
	}
	for _, name := range []string{"authenticationldapaction", "authenticationradiusaction"} {
		kinds[name].check = checkDirectoryServer
	}
	refineGSLB(kinds)
	refineDNS(kinds)
	refineActions(kinds)
	for _, name := range []string{"ntpserver", "nskeymanagerproxy", "nslicenseproxyserver", "nslicenseserver", "dnsnameserver"} {
		kinds[name].prepare = addressOrName(kinds[name])
	}
	for name, fields := range (record{"csvserver": "domainname ttl backupip cookiedomain cookietimeout sitedomainttl", "sslprofile": "ciphername cipherpriority", "sslcipher": "ciphername cipherpriority ciphgrpalias"}) {
		for field := range strings.FieldsSeq(fields) {
			kinds[name].fields[field].argument = true
		}
	}
	kinds["hanode"].fields["id"].low = 0
	kinds["hanode"].show = showNode
	kinds["nsconfig"].show = func(c *call, _ *object, r row) { r["configchanged"] = c.unsaved }
	kinds["nsconfig"].fields["ipaddress"].fallback, kinds["nsconfig"].fields["netmask"].fallback = managementAddress, "255.255.255.0"
	for _, name := range []string{"lbmonitor_service_binding", "lbmonitor_servicegroup_binding"} {
		kinds[name] = define(kind{name: name, key: keyed("monitorname"), madeByPut: true, serve: bindFromMonitor},
			text("servicename servicegroupname weight dup_weight state dup_state").only(opAdd|opRemove))
	}
}

// bindFromMonitor serves the older way to bind a monitor, which Terraform's provider still takes.
func bindFromMonitor(c *call, op operation, given record) *envelope {
	binding := record{"monitor_name": given["monitorname"], "weight": cmp.Or(given["weight"], given["dup_weight"]), "monstate": cmp.Or(given["state"], given["dup_state"])}
	if group := given["servicegroupname"]; group != "" {
		binding["servicegroupname"] = group
		return c.apply(c.kinds[groupMonitorKind], op, binding)
	}
	binding["name"] = given["servicename"]
	return c.apply(c.kinds[serviceMonitorKind], op, binding)
}

// numberPattern gives a pattern without an index the next one.
func numberPattern(_ *call, ch change) *envelope {
	if ch.next.get("index") == "" {
		last := 0
		for other := range ch.next.refs["name"].users[use{ch.next.kind.name, "name"}] {
			last = max(last, other.number("index"))
		}
		ch.next.values["index"] = strconv.Itoa(last + 1)
	}
	return nil
}

func checkRewrite(_ *call, ch change) *envelope {
	o, kind := ch.next, ch.next.get("type")
	writes := strings.HasPrefix(kind, "insert") || strings.HasPrefix(kind, "replace") && !strings.HasSuffix(kind, "_res")
	switch searches := strings.HasSuffix(kind, "_all") && !strings.HasPrefix(kind, "clientless"); {
	case writes && o.get("stringbuilderexpr") == "":
		return missingArgument.with("stringBuilderExpr")
	case searches && o.get("search") == "":
		return missingArgument.with("search")
	case !strings.HasSuffix(kind, "_all") && o.get("search")+o.get("refinesearch") != "":
		return prerequisite.with("search", "type")
	}
	return nil
}

// checkDirectoryServer keeps one of the two ways to name a server: the one just sent.
func checkDirectoryServer(_ *call, ch change) *envelope {
	switch address, name := ch.given["serverip"] != "", ch.given["servername"] != ""; {
	case address && name:
		return exclusive.with("serverName", "serverIP")
	case address:
		delete(ch.next.values, "servername")
	case name:
		delete(ch.next.values, "serverip")
	}
	return nil
}

// addressOrName serves a kind whose first key is an address and whose second a name.
// The path of a delete holds whichever it has.
func addressOrName(k *kind) func(*call, operation, record) *envelope {
	return func(_ *call, _ operation, given record) *envelope {
		if _, err := netip.ParseAddr(given[k.key[0]]); err != nil && given[k.key[0]] != "" {
			given[k.key[1]] = given[k.key[0]]
			delete(given, k.key[0])
		}
		switch address, name := given[k.key[0]] != "", given[k.key[1]] != ""; {
		case address && name:
			return exclusive.with(k.key[0], k.key[1])
		case !address && !name:
			return tooFewArguments.with()
		}
		return nil
	}
}

func refineGSLB(kinds map[string]*kind) {
	const member = "gslbservicegroup_gslbservicegroupmember_binding"
	site, service, vserver := kinds["gslbsite"], kinds["gslbservice"], kinds["gslbvserver"]
	site.claims = func(o *object) []claim {
		return []claim{{key: claimKey("site", addressKey(o.get("siteipaddress"))), clash: exists}}
	}
	site.defaults = func(o *object) { o.values.fill(record{"publicip": o.get("siteipaddress"), "sitetype": "REMOTE"}) }

	service.prepare, kinds[member].prepare = serverByAddress, serverByAddress
	service.fields["ip"].argument, kinds[member].fields["ip"].argument = true, true
	service.check = func(_ *call, ch change) *envelope {
		if o := ch.next; o.get("cnameentry") == "" && (o.get("servername") == "" || o.get("servicetype") == "" || o.get("port") == "") {
			return tooFewArguments.with()
		}
		return nil
	}
	service.claims = func(o *object) []claim {
		if o.refs["servername"] == nil {
			return nil
		}
		return []claim{{key: claimKey("gslb endpoint", o.refs["servername"].tag(), o.get("port"), o.get("servicetype")), clash: sameService}}
	}
	service.show = func(_ *call, o *object, r row) {
		if o.refs["servername"] != nil {
			r["ipaddress"], r["publicip"], r["publicport"] = addressOf(o), cmp.Or(o.get("publicip"), addressOf(o)), cmp.Or(o.number("publicport"), o.number("port"))
		}
	}
	kinds[member].show = func(_ *call, o *object, r row) { r["ip"] = addressOf(o) }
	for _, name := range []string{"gslbservice_lbmonitor_binding", "gslbservicegroup_lbmonitor_binding"} {
		kinds[name].fields["monitor_name"].ref.blocks, kinds[name].duplicate = monitorUsed, monitorBound
	}

	const services, domains = "gslbvserver_gslbservice_binding", "gslbvserver_domain_binding"
	kinds[services].fields["weight"].fallback, kinds[domains].fields["ttl"].fallback = "1", "5"
	kinds[services].check = func(_ *call, ch change) *envelope {
		// Saved configurations have SSL services on HTTP virtual servers.
		if kind := protocol(ch.next.refs["servicename"]); kind != "" && kind != protocol(ch.next.refs["name"]) {
			return wrongServiceType.with()
		}
		return nil
	}
	kinds[domains].claims = func(o *object) []claim {
		return []claim{{key: claimKey("domain", strings.ToLower(o.get("domainname")), o.refs["name"].get("dnsrecordtype")), clash: exists}}
	}
	tuned(vserver, services, "servicename", "weight", "order")
	tuned(vserver, domains, "domainname", "ttl", "backupip", "cookie_domain", "cookietimeout", "sitedomainttl")
}

// tuned lets an update of k, which names a binding by selector, change its fields.
func tuned(k *kind, binding, selector string, fields ...string) {
	for _, name := range append(fields, selector) {
		k.fields[name].argument = true
	}
	k.fields[selector].selector, k.fields[selector].ops = true, editable
	earlier := k.check
	k.check = func(c *call, ch change) *envelope {
		if ch.given[selector] != "" {
			o, e := c.bindingOf(binding, ch.next.name(), ch.given[selector])
			if e != nil {
				return e
			}
			c.later(o, ch.given.pick(fields...))
		}
		if earlier == nil {
			return nil
		}
		return earlier(c, ch)
	}
}

func refineDNS(kinds map[string]*kind) {
	for name, k := range kinds {
		if !strings.HasPrefix(name, "dns") || !strings.HasSuffix(name, "rec") {
			continue
		}
		k.anyName, k.check = true, checkRecord
		k.prepare = func(_ *call, _ operation, given record) *envelope {
			if owner := given[k.key[0]]; len(owner) > 1 {
				given[k.key[0]] = strings.ToLower(strings.TrimSuffix(owner, "."))
			}
			return nil
		}
		if id := k.fields["recordid"]; id != nil {
			id.argument, id.high = true, 1<<31
			k.show = func(_ *call, o *object, r row) { r["recordid"] = o.tag() }
		}
	}
}

// checkRecord keeps address families apart, and an alias from sharing its name with an address.
func checkRecord(c *call, ch change) *envelope {
	o := ch.next
	if address, err := netip.ParseAddr(o.get("ipaddress") + o.get("ipv6address")); err == nil && address.Is4() != (o.kind.name == "dnsaddrec") {
		return badAddress.with(address.String())
	}
	rivals := map[string][]string{"dnscnamerec": {"dnsaddrec", "dnsaaaarec"}, "dnsaddrec": {"dnscnamerec"}, "dnsaaaarec": {"dnscnamerec"}}
	for _, kind := range rivals[o.kind.name] {
		if slices.ContainsFunc(c.objects[kind].sorted(), func(other *object) bool { return other.name() == o.name() }) {
			return exists.with()
		}
	}
	return nil
}
