package bigip

import (
	"regexp"
	"strings"
)

// namespace is a set of names that a reference can mean. Several collections may
// share one: a reference to a profile does not say of which type it is.
type namespace string

const (
	monitorNames     namespace = "monitor"
	profileNames     namespace = "profile"
	persistenceNames namespace = "persistence"
	ruleNames        namespace = "rule"
	dataGroupNames   namespace = "data-group"
	fileNames        namespace = "file"
	cipherGroupNames namespace = "cipher-group"
	vlanNames        namespace = "vlan"
	policyNames      namespace = "policy"
	folderNames      namespace = "folder"
)

// No reply flags an object as built in, so they are known by name.
var (
	builtInMonitor = anyOf(`none http http_head_f5 http2 http2_head_f5 https https_443 https_head_f5 gateway_icmp icmp
		inband real_server snmp_dca tcp tcp_echo tcp_half_open udp`)
	builtInProfile = anyOf(`http http-explicit http-transparent http2 httprouter httpcompression wan-optimized-compression
		webacceleration optimized-caching optimized-acceleration websocket fasthttp oneconnect stream ftp dns sctp ipother
		fastL4 full-acceleration apm-forwarding-fastL4 udp udp_gtm_dns udp_decrement_ttl udp_preserve_ttl
		tcp tcp-legacy tcp-(lan|wan|mobile)-optimized mptcp-mobile-optimized f5-tcp-(lan|wan|mobile|progressive)
		(wam|wom)-tcp-(lan|wan)-optimized apm-forwarding-(client|server)-tcp splitsession-default-tcp
		(client|server)ssl(-secure|-insecure-compatible)? clientssl-quic
		(crypto-server|crypto-client|splitsession|wom|apm|pcoip)-default-(client|server)ssl`)
	builtInPersistence = anyOf(`cookie source_addr dest_addr hash host msrdp sip_info ssl universal`)
	builtInDataGroup   = anyOf(`aol images private_net sys_APM_MS_Office_OFBA_DG`)
	builtInFile        = anyOf(`default\.(crt|key) (f5-)?ca-bundle\.crt f5-irule\.crt f5_api_com\.(crt|key)`)
	builtInCipherGroup = anyOf(`f5-(default|secure|aes|ecc|hw_keys|quic)`)
)

func anyOf(patterns string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(strings.Fields(patterns), "|") + `)$`)
}

// builtIn reports whether a full path names an object that comes with the device.
func (n namespace) builtIn(key string) bool {
	name, inCommon := strings.CutPrefix(key, commonFolder+"/")
	if !inCommon {
		return false
	}
	switch n {
	case monitorNames:
		return builtInMonitor.MatchString(name)
	case profileNames:
		return builtInProfile.MatchString(name)
	case persistenceNames:
		return builtInPersistence.MatchString(name)
	case dataGroupNames:
		return builtInDataGroup.MatchString(name)
	case fileNames:
		return builtInFile.MatchString(name)
	case cipherGroupNames:
		return builtInCipherGroup.MatchString(name)
	case ruleNames:
		return strings.HasPrefix(name, "_sys_")
	case folderNames:
		return name == "Drafts"
	}
	return false
}

// qualify gives the full path that name means to an object in folder. It does
// not look at the device, so a reference keeps its meaning as objects come and go.
func (n namespace) qualify(name, folder string) string {
	if inCommon := qualify(name, commonFolder); n == vlanNames || n.builtIn(inCommon) {
		return inCommon
	}
	return qualify(name, folder)
}
