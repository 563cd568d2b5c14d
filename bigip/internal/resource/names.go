package resource

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/bigip/internal/api"
)

// Collections that more than one kind has to do with.
const (
	Partitions       = "auth/partition"
	Folders          = "sys/folder"
	DataGroups       = "ltm/data-group/internal"
	VirtualAddresses = "ltm/virtual-address"
	routeDomains     = "net/route-domain"
	selfIPs          = "net/self"
	vlans            = "net/vlan"
)

// namespace is a set of names that a reference can mean. Several kinds may share
// one: a reference to a profile does not say of which type it is. Any other
// namespace has the name of its one kind.
type namespace string

const (
	monitorNames     namespace = "monitor"
	profileNames     namespace = "profile"
	persistenceNames namespace = "persistence"
	dataGroupNames   namespace = "data-group"
	keyFileNames     namespace = "key-file"
	folderNames      namespace = "folder"
)

// routingProfiles hold profiles too, though the device does not list them among its types.
var routingProfiles = strings.Fields(`
	ltm/message-routing/diameter/profile/router ltm/message-routing/diameter/profile/session
	ltm/message-routing/generic/router ltm/message-routing/generic/protocol
	ltm/message-routing/mqtt/profile/router ltm/message-routing/mqtt/profile/session
	ltm/message-routing/sip/profile/router ltm/message-routing/sip/profile/session`)

func namespaceOf(kind, collection string) namespace {
	if slices.Contains(routingProfiles, collection) {
		return profileNames
	}
	if family, isLTM := strings.CutPrefix(path.Dir(collection), "ltm/"); isLTM {
		if names := namespace(family); slices.Contains([]namespace{monitorNames, profileNames, persistenceNames, dataGroupNames}, names) {
			return names
		}
	}
	return namespace(kind)
}

// wellKnown are the built-in objects that a bare name means in any folder. No reply
// flags an object as built in, so they are known by name.
var wellKnown = map[namespace]func() *regexp.Regexp{
	monitorNames: anyOf(`none http http_head_f5 http2 http2_head_f5 https https_443 https_head_f5 gateway_icmp icmp
		inband real_server snmp_dca tcp tcp_echo tcp_half_open udp`),
	profileNames: anyOf(`http http-explicit http-transparent http2 httprouter httpcompression wan-optimized-compression
		webacceleration optimized-caching optimized-acceleration websocket fasthttp oneconnect stream ftp dns sctp ipother
		fastL4 full-acceleration apm-forwarding-fastL4 udp udp_gtm_dns udp_decrement_ttl udp_preserve_ttl
		tcp tcp-legacy tcp-(lan|wan|mobile)-optimized mptcp-mobile-optimized f5-tcp-(lan|wan|mobile|progressive)
		(wam|wom)-tcp-(lan|wan)-optimized apm-forwarding-(client|server)-tcp splitsession-default-tcp
		(client|server)ssl(-secure|-insecure-compatible)? clientssl-quic
		(crypto-server|crypto-client|splitsession|wom|apm|pcoip)-default-(client|server)ssl`),
	persistenceNames:  anyOf(`cookie source_addr dest_addr hash host msrdp sip_info ssl universal`),
	dataGroupNames:    anyOf(`aol images private_net sys_APM_MS_Office_OFBA_DG`),
	folderNames:       anyOf(draftsFolder),
	keyFileNames:      anyOf(`default\.key f5_api_com\.key`),
	"certificate":     anyOf(`default\.(crt|key) (f5-)?ca-bundle\.crt f5-irule\.crt f5_api_com\.(crt|key)`),
	"cipher-group":    anyOf(`f5-(default|secure|aes|ecc|hw_keys|quic)`),
	"policy-strategy": anyOf(`(first|best|all)-match`),
	"rule":            anyOf(`_sys_.*`),
}

func anyOf(patterns string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + strings.Join(strings.Fields(patterns), "|") + `)$`)
	})
}

func (n namespace) isWellKnown(key string) bool {
	name, inCommon := strings.CutPrefix(key, api.CommonFolder+"/")
	return inCommon && wellKnown[n] != nil && wellKnown[n]().MatchString(name)
}

// isBuiltIn reports whether a full path names an object that comes with the device.
func (s *Store) isBuiltIn(n namespace, key string) bool {
	return s.builtIn[reference{names: n, key: key}] || n.isWellKnown(key)
}

// qualify gives the full path that name means to an object in folder. It does not
// look at the device, so a reference keeps its meaning as objects come and go. The
// meaning of a released kind's references does not depend on the other kinds either.
func (r *Resource) qualify(n namespace, name, folder string) string {
	inCommon := api.Qualify(name, api.CommonFolder)
	if n == "vlan" || n == "route-domain" || n == "traffic-group" || n.isWellKnown(inCommon) || r.OnDemand && r.store.isBuiltIn(n, inCommon) {
		return inCommon
	}
	return api.Qualify(name, folder)
}

// KeyFileOf gives the key file that a certificate owns.
func KeyFileOf(cert string) string {
	if stem, ok := strings.CutSuffix(cert, ".crt"); ok {
		return stem + ".key"
	}
	return cert
}

// CertFileOf undoes KeyFileOf.
func CertFileOf(key string) string {
	if stem, ok := strings.CutSuffix(key, ".key"); ok {
		return stem + ".crt"
	}
	return key
}
