package netscalertest

import (
	"slices"
	"strings"
)

const (
	// noKey is the key of a resource that exists once, and fills out one that is too short.
	noKey             = ""
	managementAddress = "192.0.2.2"
)

func (k *kind) existsOnce() bool { return k.key[0] == noKey }

// settingNames lists the objects that an appliance has of a kind that cannot be added to.
func settingNames(k *kind) []string {
	switch k.name {
	case "interface":
		return []string{"0/1", "1/1", "1/2", "LO/1"}
	case "snmpalarm":
		return k.fields["trapname"].choices
	case "nsrpcnode":
		return []string{managementAddress}
	case "nd6ravariables":
		return []string{"1"}
	case "appfwlearningsettings":
		return []string{"APPFW_BLOCK"}
	}
	if k.existsOnce() {
		return []string{""}
	}
	return []string{"0"} // the default traffic domain
}

// furnish makes the objects of a kind that cannot be added to, on first use. An
// administrator's request also makes the one that it names, as a saved configuration
// may come from other hardware.
func (c *call) furnish(k *kind, named string) {
	if !k.settings || k.binding {
		return
	}
	names := settingNames(k)
	if c.admin && named != "" && !k.existsOnce() {
		names = append(slices.Clone(names), named)
	}
	for _, name := range names {
		if c.claims[c.nameKey(k, name)] == nil {
			o := c.newObject(k)
			o.values[k.key[0]] = name
			c.commit(nil, o)
		}
	}
}

// isUntouched reports whether o is a settings object that has all its defaults.
func (o *object) isUntouched() bool {
	if !o.kind.settings {
		return false
	}
	for name, f := range o.kind.fields {
		if value := o.get(name); value != "" && value != f.fallback && !slices.Contains(o.kind.key, name) {
			return false
		}
	}
	return true
}

// installDefaults stores the objects that a new partition has besides its monitors.
func (c *call) installDefaults() {
	for kind, names := range (record{
		"nstcpprofile": `nstcp_default_profile nstcp_default_tcp_lfp nstcp_default_tcp_lnp nstcp_default_tcp_lan nstcp_default_tcp_lfp_thin_stream
			nstcp_default_tcp_lnp_thin_stream nstcp_default_tcp_lan_thin_stream nstcp_default_tcp_interactive_stream nstcp_internal_apps
			nstcp_default_XA_XD_profile nstcp_default_Mobile_profile nsulfd_default_profile`,
		"nshttpprofile": "nshttp_default_profile nshttp_default_strict_validation nshttp_default_internal_apps nshttp_default_http_quic_profile",
		"sslprofile":    "ns_default_ssl_profile_frontend ns_default_ssl_profile_secure_frontend",
		"sslcipher":     cipherAliases,
		"policypatset": `ctx_file_extensions ns_vpn_client_useragents ns_aaa_activesync_useragents ns_cvpn_default_inet_domains
			ns_aaa_relaystate_param_whitelist ns_videoopt_quic_abr_sni_whitelist ns_videoopt_quic_abr_sni_blacklist`,
		"appfwprofile":      "APPFW_BYPASS APPFW_RESET APPFW_DROP APPFW_BLOCK",
		"vpnportaltheme":    "Default Greenbubble X1 RfWebUI",
		"cachecontentgroup": "NSFEO",
		"dnsprofile":        "default-dns-profile",
		"systemcmdpolicy":   "operator read-only network superuser sysadmin",
	}) {
		for name := range strings.FieldsSeq(names) {
			c.install(kind, record{c.kinds[kind].key[0]: name})
		}
	}
	for name := range strings.FieldsSeq("ns_adv_nocmp_xml_ie ns_adv_nocmp_mozilla_47 ns_adv_cmp_mscss ns_adv_cmp_msapp ns_adv_cmp_content_type") {
		c.install("cmppolicy", record{"name": name, "rule": "true", "resaction": "COMPRESS"})
	}
	// Every gateway has these bound.
	for name := range strings.FieldsSeq("_cacheTCVPNStaticObjects _cacheOCVPNStaticObjects _cacheVPNStaticObjects _cacheWFStaticObjects _mayNoCacheReq _noCacheRest") {
		c.install("cachepolicy", record{"policyname": name, "rule": "true", "action": "NOCACHE"})
	}
	c.install("sslprofile", record{"name": "ns_default_ssl_profile_backend", "sslprofiletype": "BackEnd", cipherList: "DEFAULT_BACKEND"})
	c.install("hanode", record{"id": "0", "ipaddress": managementAddress})
	if c.name == defaultPartition {
		c.install("nsip", record{"ipaddress": managementAddress, "netmask": "255.255.255.0", "type": "NSIP", "mgmtaccess": enabled})
		c.install("systemuser", record{"username": c.options.Username})
		c.install("vlan", record{"id": "1"})
	}
}

// unmarked are the kinds whose built-in objects look like any other in a reply.
var unmarked = strings.Fields("lbmonitor sslcertkey systemfile nspartition sslcipher hanode nsip systemuser vlan")

func showNode(c *call, o *object, r row) {
	r["state"], r["hastatus"] = "Secondary", up
	if (o.name() == "0") != c.standby {
		r["state"] = "Primary"
	}
}

// peerRows adds the other node of a pair, or stands for the primary of a secondary that was given no peer.
func (c *call) peerRows(rows []row) []row {
	if c.peer != nil && len(rows) == 1 {
		other := row{"id": "1", "ipaddress": c.peer.address, "state": "Secondary", "hastatus": up, "hasync": enabled, "haprop": enabled}
		if rows[0]["ipaddress"] = c.address; c.standby {
			other["state"] = "Primary"
		}
		return append(rows, other)
	}
	if c.standby && len(rows) == 1 && rows[0]["id"] == "0" {
		return append(rows, row{"id": "1", "ipaddress": "192.0.2.3", "state": "Primary", "hastatus": up, "hasync": enabled, "haprop": enabled})
	}
	return rows
}
