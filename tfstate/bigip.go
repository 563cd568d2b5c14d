package tfstate

import (
	"cmp"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// bigIP goes by full paths. Most resources have one as their id, and the rest have a
// name there and the partition beside it.
type bigIP struct {
	byKey
	kinds kinds
}

func newBIGIP(_ reconcile.Target, k kinds) mapper { return bigIP{kinds: k} }

var bigIPKinds = map[string]string{
	"net_route": "route", "net_selfip": "self", "net_vlan": "vlan", "sys_ifile": "file-ifile", "ssl_certificate": "certificate",

	"ltm_node": "node", "ltm_pool": "pool", "ltm_monitor": "monitor", "ltm_irule": "rule", "ltm_policy": "policy", "ltm_ifile": "ifile",
	"ltm_virtual_server": "virtual", "ltm_virtual_address": "virtual-address", "ltm_snat": "snat", "ltm_snatpool": "snatpool",
	"ltm_datagroup": "data-group", "ltm_cipher_rule": "cipher-rule", "ltm_cipher_group": "cipher-group",

	"ltm_profile_client_ssl": "profile-client-ssl", "ltm_profile_server_ssl": "profile-server-ssl",
	"ltm_profile_fasthttp": "profile-fasthttp", "ltm_profile_fastl4": "profile-fastl4", "ltm_profile_ftp": "profile-ftp",
	"ltm_profile_http": "profile-http", "ltm_profile_http2": "profile-http2", "ltm_profile_httpcompress": "profile-http-compression",
	"ltm_profile_oneconnect": "profile-one-connect", "ltm_profile_rewrite": "profile-rewrite", "ltm_profile_tcp": "profile-tcp",
	"ltm_profile_web_acceleration": "profile-web-acceleration", "ltm_request_log_profile": "profile-request-log",

	"ltm_persistence_profile_cookie": "persistence-cookie", "ltm_persistence_profile_dstaddr": "persistence-dest-addr",
	"ltm_persistence_profile_srcaddr": "persistence-source-addr", "ltm_persistence_profile_ssl": "persistence-ssl",

	"gtm_datacenter": "gtm-datacenter", "gtm_server": "gtm-server", "gtm_monitor_bigip": "gtm-monitor", "gtm_monitor_http": "gtm-monitor",
	"gtm_monitor_https": "gtm-monitor", "gtm_monitor_postgresql": "gtm-monitor", "gtm_monitor_tcp": "gtm-monitor",
}

func (b bigIP) meaningOf(resourceType string, values attributes) (meaning, error) {
	path := func(attributes ...string) string {
		name := values.text(attributes...)
		if name == "" || strings.HasPrefix(name, "/") {
			return name
		}
		return "/" + strings.Trim(cmp.Or(values.text("partition"), "Common"), "/") + "/" + name
	}
	own := path("id", "name")
	switch resourceType {
	case "partition":
		return object("partition", strings.Trim(values.text("id", "name"), "/")), nil
	case "gtm_pool", "gtm_wideip": // the id has the type before the path, or after it
		return object(strings.ReplaceAll(resourceType, "_", "-")+"-"+strings.ToLower(values.text("type")), path("name")), nil
	case "ssl_key_cert":
		return object("certificate", path("cert_name")), nil
	case "ssl_key":
		stem := strings.TrimSuffix(own, ".key")
		return partOf("certificate", own, stem+".crt", stem), nil
	case "ltm_pool_attachment":
		return partOf("pool", path("pool")), nil
	case "ltm_profile_rewrite_uri_rules":
		if _, ok := b.kinds.field("profile-rewrite", "uriRules"); ok {
			return partOf("profile-rewrite", path("profile_name")), nil
		}
	case "ltm_datagroup":
		if values.text("internal") == "false" {
			return meaning{objects: []reconcile.ID{{Kind: "file-data-group", Key: own}, {Kind: "data-group-external", Key: own}}}, nil
		}
	}
	return object(bigIPKinds[resourceType], own), nil
}
