package netscalertest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/netscalertest/internal/nscli"
)

// addPositions gives the fields that "add" takes without an option, after the first
// key field. A kind that is not here takes its other key fields, or a policy's rule and action.
var addPositions = record{
	"server": "ipaddress", "service": "servername servicetype port", "servicegroup": "servicetype", "lbmonitor": "type",
	"lbvserver": listenerPositions, "csvserver": listenerPositions, "crvserver": listenerPositions,
	"authenticationvserver": listenerPositions, "vpnvserver": listenerPositions,
	"gslbvserver": "servicetype", "gslbsite": "sitetype siteipaddress", "gslbservice": "servername servicetype port", "gslbservicegroup": "servicetype",
	"rewriteaction": "type target stringbuilderexpr", "responderaction": "type target",
	"rewritepolicylabel": "transform", "cspolicylabel": "cspolicylabeltype", "dnspolicylabel": "transform",
	"appfwpolicylabel": "policylabeltype", "transformpolicylabel": "policylabeltype", "transformaction": "profilename priority",
	"policyexpression": "value", "policydataset": "type", "nsxmlnamespace": "Namespace", "cmpaction": "cmptype",
	"cacheselector": "rule", "streamselector": "rule", "nslimitselector": "rule", "streamidentifier": "selectorname",
	"auditsyslogaction": "serverip", "auditnslogaction": "serverip", "auditmessageaction": "loglevel stringbuilderexpr",
	"dnscnamerec": "canonicalname", "dnssrvrec": "target", "dnsaction": "actiontype", "dnskey": "publickey privatekey",
	"nsip": "netmask", "route": "netmask gateway", "route6": "gateway", "lbroute": "netmask gatewayname", "lbroute6": "gatewayname",
	"nsacl": "aclaction", "nsacl6": "acl6action", "nssimpleacl": "aclaction", "nssimpleacl6": "aclaction", "nspbr": "action", "nspbr6": "action",
	"inat": "publicip privateip", "rnat": "network netmask", "iptunnel": "remote remotesubnetmask local", "ip6tunnel": "remote local",
	"nat64": "acl6name", "forwardingsession": "network netmask", "location": "ipto preferredlocation",
	"hanode": "ipaddress", "clusternode": "ipaddress", "systemuser": "password", "systemcmdpolicy": "action cmdspec",
	"snmpcommunity": "permissions", "snmptrap": "trapdestination", "snmpmanager": "", "dnsnameserver": "", "ntpserver": "",
	"sslcertkey": "passplain", "sslcrl": "crlpath", "appfwfieldtype": "regex priority", "aaapreauthenticationaction": "preauthenticationaction",
	"vpnurl": "linkname actualurl", "vpntrafficaction": "qual", "vpnintranetapplication": "protocol destip",
	"vpnnexthopserver": "nexthopip nexthopport", "lbwlm": "ipaddress port",
}

const listenerPositions = "servicetype ipv46 port"

// changePositions is the same for the other verbs, and includes the key.
var changePositions = record{
	"lbmonitor": "monitorname type", "systemuser": "username password", "nshostname": "hostname", "hanode": "id",
	"route": "network netmask gateway", "snmptrap": "trapclass trapdestination", "aaauser": "username password",
}

func positionsOf(k *kind, op operation) []string {
	first := slices.DeleteFunc([]string{k.key[0]}, func(name string) bool { return name == noKey })
	rest, listed := addPositions[k.name]
	switch {
	case op == opRename:
		return append(first, "newname")
	case op == opLink:
		return append(first, linkField)
	case op == opEnable || op == opDisable:
		if k.name == "servicegroup" {
			return append(first, "servername", "port")
		}
		return append(first, "delay")
	case op != opAdd && changePositions[k.name] != "":
		return strings.Fields(changePositions[k.name])
	case op == opAdd && listed:
		return append(first, strings.Fields(rest)...)
	case op == opAdd && k.isPolicy():
		return append(first, slices.DeleteFunc(strings.Fields("rule action reqaction profilename actionname undefaction"), func(name string) bool { return k.fields[name] == nil })...)
	}
	return slices.DeleteFunc(slices.Clone(k.key), func(name string) bool { return name == noKey })
}

// bindPositions gives the fields that "bind" takes without an option, after the parent's name.
var bindPositions = record{
	"lbvserver": "servicename", "csvserver": "lbvserver", "servicegroup": "servername port", "gslbservicegroup": "servername port",
	"lbmonitor": "servicename", "lbgroup": "vservername", "lbmetrictable": "metric Snmpoid",
	"policypatset": "String", "policydataset": "value", "policystringmap": "key value",
	"sslcipher": "ciphername", "sslcacertgroup": "certkeyname", "ipset": "ipaddress", "channel": "ifnum", "rnat": "natip",
	"systemuser": "policyname priority",
}

// followers gives the fields for the words that follow an option's own value.
var followers = record{
	"cip": "cipheader", "insertvserveripport": "vipheader", "invoke": "labeltype labelname", "password": "passplain",
	"deviation": "units1", "downtime": "units2", "interval": "units3", "resptimeout": "units4",
	"ipaddress": "netmask", "intranetip": "netmask", "intranetip6": "numaddr", "newservicerequest": "newservicerequestunit",
	"policyname": "priority", "viewname": "viewip", "natrule": "netmask rewriteip", "routemonitor": "netmask",
	"sqlinjection": "formactionurl_sql", "crosssitescripting": "formactionurl_xss", "cmdinjection": "formactionurl_cmd", "csrftag": "csrfformactionurl",
	"fieldconsistency": "formactionurl_ffc", "fieldformat": "formactionurl_ff fieldtype", "safeobject": "as_expression maxmatchlength",
	"creditcardnumber": "creditcardnumberurl",
}

// optionFields gives the fields that an option may be, where NITRO has another name for it.
var optionFields = record{
	"monitorname": "monitor_name monitor_name_svc", "policy": "policyname", "policyname": "policy", "type": "bindpoint",
	"labelname": "invoke_labelname", "certkeyname": "sslicacertkey", "cookiedomain": "cookie_domain", "lbvserver": "targetlbvserver",
	"ipaddress": "ipv46", "cipheraliasname": "ciphername", "view": "viewname", "redirecturl": "redirurl", "timeout": "time",
}

// unkeptOptions say how a line was saved, or describe hardware. They are no configuration.
var unkeptOptions = strings.Fields("devno encrypted encryptmethod kek suffix hashmethod passcrypt intftype ifnum mac gslb kernelstate")

// oldResources gives NITRO's names for those that commands have, or once had.
var oldResources = record{"policypatclass": "policypatset", "vserver": "lbvserver", "node": "hanode"}

// identify takes the resource from the front of a line's words.
func (l *loader) identify(line *savedLine) {
	if line.subject = line.Verb; len(line.Words) == 0 {
		return
	}
	resource, length := l.resourceOf(line.Words)
	if resource == "" {
		// Only words of the language are repeated.
		for _, word := range line.Words[:min(2, len(line.Words))] {
			if word = strings.ToLower(word); !l.isKeyword(word) {
				break
			}
			line.subject += " " + word
		}
		return
	}
	line.resource, line.Words, line.subject = resource, line.Words[length:], line.Verb+" "+resource
	k := l.kinds[resource]
	if k != nil && !k.existsOnce() && resource != "snmpcommunity" && len(line.Words) > 0 && checkName(line.Words[0]) == nil {
		line.subject += " " + line.Words[0]
	}
}

func (l *loader) isKeyword(word string) bool {
	return slices.Contains(strings.Fields("mode filter pq sc dos wi acls pbrs"), word) || len(word) > 1 &&
		slices.ContainsFunc(l.resources, func(name string) bool { return strings.HasPrefix(name, word) || strings.HasSuffix(name, word) })
}

// resourceOf finds the resource that the first one or two words name. The group
// (the "lb" of "lb monitor") may be left out, and the last word abbreviated.
func (l *loader) resourceOf(words []string) (resource string, length int) {
	known := func(name string) bool { _, found := slices.BinarySearch(l.resources, name); return found }
	one, two := strings.ToLower(words[0]), strings.ToLower(strings.Join(words[:min(2, len(words))], ""))
	switch {
	case len(words) > 1 && known(two) && (!known(one) || two == "rnatglobal"):
		return two, 2
	case known(one):
		return one, 1
	case oldResources[one] != "":
		return oldResources[one], 1
	case oldResources[two] != "":
		return oldResources[two], 2
	case two == "nsacls" || two == "nsacls6" || two == "nspbrs":
		return two, min(2, len(words))
	}
	if resource = nscli.Complete(two, l.resources); len(words) > 1 && resource != "" {
		return resource, 2
	}
	for _, group := range []string{"lb", "ns", "policy", "ssl"} {
		if resource = nscli.Complete(group+one, l.resources); resource != "" && (resource == group+one || !l.isKeyword(one)) {
			return resource, 1
		}
	}
	return nscli.Complete(one, l.resources), 1
}

var internalService = regexp.MustCompile(`^ns(https|httpd|rpcs|krpcs|rnatsip|rpc)-`)

func (s step) namesInternalService() bool {
	return (s.resource == "service" || s.resource == "sslservice") && s.Verb != "add" && len(s.Words) > 0 &&
		internalService.MatchString(s.Words[0]) && s.find(s.Words[0], "service") == nil
}
