package bigiptest

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Namespaces. Most hold one kind, and are its URL.
const (
	partitions         = "auth/partition"
	folders            = "sys/folder"
	routeDomains       = "net/route-domain"
	vlans              = "net/vlan"
	deviceGroups       = "cm/device-group"
	certificates       = "sys/file/ssl-cert"
	keys               = "sys/file/ssl-key"
	nodes              = "ltm/node"
	monitors           = "ltm/monitor"
	pools              = "ltm/pool"
	members            = "ltm/pool/members"
	virtuals           = "ltm/virtual"
	virtualAddresses   = "ltm/virtual-address"
	matchingCriteria   = "ltm/traffic-matching-criteria"
	snatPools          = "ltm/snatpool"
	snatTranslations   = "ltm/snat-translation"
	rules              = "ltm/rule"
	policies           = "ltm/policy"
	dataGroups         = "ltm/data-group/internal"
	externalDataGroups = "ltm/data-group/external"
	profiles           = "ltm/profile"
	persistence        = "ltm/persistence"
)

// kind describes one collection. Devices share it, so it never changes once it is complete.
type kind struct {
	url, label string
	fields     fields
	prepare    steps                        // completes a new version before it is stored
	then       func(*edit) error            // runs once it is stored
	check      func(*device, *object) error // judges the end state of a write
	show       func(view, *object, props)   // adjusts a reply

	// The rest is filled in by complete.
	space    string // where its names are unique
	module   string
	root     string // the built-in parent, if the kind inherits
	builtIn  []string
	defaults props
	required []string
	shown    []string // the fields that read back otherwise than they are stored
}

type steps []func(*edit) error

var (
	kindsBeforeSustain = sync.OnceValue(func() []*kind { return buildKinds(false) })
	kindsWithSustain   = sync.OnceValue(func() []*kind { return buildKinds(true) })
)

func allKinds(b Behavior) []*kind {
	if b.SustainChunking {
		return kindsWithSustain()
	}
	return kindsBeforeSustain()
}

// buildKinds joins the kinds that have rules of their own with the table.
func buildKinds(sustainChunking bool) []*kind {
	byURL := map[string]*kind{}
	for _, k := range slices.Concat(systemKinds(), networkKinds(), poolKinds(), virtualKinds(), profileKinds(sustainChunking), gtmKinds()) {
		byURL[k.url] = k
	}
	for url := range table() {
		byURL[url] = cmp.Or(byURL[url], &kind{url: url})
	}
	var kinds []*kind
	for _, url := range slices.Sorted(maps.Keys(byURL)) {
		byURL[url].complete(cmp.Or(table()[url], &described{}))
		kinds = append(kinds, byURL[url])
	}
	return kinds
}

var routingProfile = regexp.MustCompile(`^ltm/message-routing/.*/(router|session|protocol)$`)

// spaceOf gives the namespace of a collection.
func spaceOf(url string) string {
	if family := path.Dir(url); slices.Contains([]string{monitors, profiles, persistence, gtmMonitors}, family) {
		return family
	}
	if routingProfile.MatchString(url) {
		return profiles
	}
	if url == externalDataGroups {
		return dataGroups
	}
	return url
}

func (k *kind) complete(d *described) {
	k.space, k.module, k.builtIn = spaceOf(k.url), d.module, d.builtIn
	k.label = cmp.Or(k.label, map[string]string{monitors: "monitor", persistence: "Persistence Profile"}[k.space], strings.ReplaceAll(k.url[4:], "/", " "))
	// Metadata that a kind lacks is ignored, so a mark put there is lost.
	standard := fields{"description": text(""), "metadata": readOnly(nil), "appService": text("")}
	if strings.HasPrefix(k.url, "gtm/") {
		k.module = "gtm"
	}
	if strings.HasPrefix(k.url, "sys/file/") {
		standard, k.prepare = standard.with(fileFields()), append(k.prepare, importFile)
	}
	k.fields = standard.with(d.fields).with(k.fields)
	if k.space != k.url && len(k.builtIn) > 0 {
		k.inherit()
	}
	k.defaults = props{}
	for _, name := range slices.Sorted(maps.Keys(k.fields)) {
		f := k.fields[name]
		if f.initial != nil {
			k.defaults[name] = f.initial
		}
		if f.required {
			k.required = append(k.required, name)
		}
		if f.show != nil || f.refersTo != "" || f.entries != nil {
			k.shown = append(k.shown, name)
		}
	}
}

func (k *kind) inherit() {
	parent := kept(reference(k.space))
	k.root, k.prepare = "/Common/"+k.builtIn[0], append(steps{inherit("/Common/" + k.builtIn[0])}, k.prepare...)
	if parent.fixed = path.Base(k.space) == "monitor"; parent.fixed {
		k.prepare = append(k.prepare, prepareMonitor)
	}
	k.fields["defaultsFrom"] = parent
}

func fileFields() fields {
	file := fields{"sourcePath": kept(text(""))}
	for _, name := range []string{
		"description", "checksum", "size", "revision", "keyType", "createTime", "lastUpdateTime", "subject", "subjectAlternativeName", "issuer",
		"expirationDate", "isBundle", "fingerprint", "keySize", "securityType",
	} {
		file[name] = readOnly(nil)
	}
	return file
}

func systemKinds() []*kind {
	return []*kind{
		{
			url: partitions, label: "partition", fields: fields{"defaultRouteDomain": number(0)},
			prepare: steps{func(e *edit) error {
				if path.Base(e.next.path) != e.next.path {
					return invalidValue("name", e.next.path)
				}
				return e.referToDomain(get[int64](e.next.props, "defaultRouteDomain"))
			}},
			then: func(e *edit) error { return e.ensure(folders, "/"+e.next.path, props{}) },
		},
		{
			url: folders, label: "folder",
			fields: fields{"deviceGroup": text(none), "hidden": oneOf("false", "true"), "noRefCheck": oneOf("false", "true"), "trafficGroup": text("/Common/traffic-group-1")},
			then: func(e *edit) error {
				if path.Dir(e.next.path) != "/" || e.next.path == "/" {
					return nil
				}
				return e.ensure(partitions, e.next.path[1:], props{})
			},
		},
		{url: deviceGroups, label: "device group", fields: fields{"autoSync": off(), "type": oneOf("sync-failover", "sync-only"), "devices": entryList(fields{}, "", true)}},
		{url: certificates, label: "Certificate File", check: checkUsers, fields: fields{"issuerCert": reference(certificates), "certValidationOptions": words()}},
		{url: keys, label: "Certificate Key File", fields: fields{"passphrase": secret()}, check: checkUsers},
	}
}

func networkKinds() []*kind {
	return []*kind{
		{
			url: routeDomains, label: "route domain", fields: fields{"id": fixed(between(0, 0, 65534))}, check: checkUniqueAddress,
			prepare: steps{referToVLANs, func(e *edit) error {
				if n, ok := toInt(path.Base(e.next.path)); ok && !e.next.props.has("id") {
					e.next.props["id"] = n
				}
				e.next.claim = "id " + strconv.FormatInt(get[int64](e.next.props, "id"), 10)
				return nil
			}},
		},
		{url: vlans, label: "VLAN", fields: fields{"tag": kept(between(4094, 1, 4094))}, prepare: steps{prepareVLAN}, check: checkUniqueAddress},
		{url: selfIPs, label: "self IP", prepare: steps{prepareSelfIP}, check: checkUniqueAddress, show: showSelfIP},
		{url: routes, label: "route", prepare: steps{prepareRoute}, check: checkUniqueAddress},
	}
}

func gtmKinds() []*kind {
	kinds := []*kind{
		{url: gtmServers, prepare: steps{prepareServer}, check: checkUsers},
		{url: gtmPools + "/a", check: checkPoolMembers},
		{url: gtmPools + "/aaaa", check: checkPoolMembers},
		{url: gtmRules, fields: fields{"description": readOnly(nil)}},
	}
	for url := range table() {
		if path.Dir(url) == wideIPs {
			kinds = append(kinds, &kind{url: url, prepare: steps{prepareWideIP}})
		}
	}
	return kinds
}

func poolKinds() []*kind {
	server := fields{
		"address": ipAddress(), hostName: fixed(text("")), autopopulate: fixed(off()), "ephemeral": readOnly("false"),
		"monitor": monitorRule(inherited), "connectionLimit": number(0), "ratio": between(1, 1, 65535), "dynamicRatio": number(1),
		"rateLimit": numberOr(disabled, disabled), "logging": off(), "metadata": metadata(),
		"session": oneOf("user-enabled", "user-disabled"), "state": oneOf("user-up", "user-down"),
	}
	modes := []string{"round-robin", "fastest-node", "fastest-app-response", "least-sessions", "ratio-session"}
	for _, mode := range []string{"ratio", "observed", "predictive", "dynamic-ratio", "least-connections", "ratio-least-connections", "weighted-least-connections"} {
		modes = append(modes, mode+"-member", mode+"-node")
	}
	passThrough := numberOr("pass-through", "pass-through", "mimic")
	return []*kind{
		{
			url: nodes, label: "Node", prepare: steps{prepareNode, referToMonitors}, check: checkUniqueAddress, show: showHealth,
			fields: server.with(fields{
				"fqdn.addressFamily": fixed(oneOf("ipv4", "ipv6", "all")), "fqdn.interval": numberOr("3600", "ttl"), "fqdn.downInterval": number(5),
			}),
		},
		{
			url: members, label: "Pool Member", prepare: steps{prepareMember, referToMonitors}, show: showHealth,
			fields: server.with(fields{"priorityGroup": between(0, 0, 65535), "inheritProfile": on()}),
		},
		{
			url: pools, label: "Pool", prepare: steps{referToMonitors}, then: replaceMembers, show: showPool,
			fields: fields{
				"loadBalancingMode": oneOf(modes...), "monitor": monitorRule(""), "allowNat": oneOf("yes", "no"), "allowSnat": oneOf("yes", "no"),
				"minActiveMembers": between(0, 0, 65535), "reselectTries": between(0, 0, 65535), "slowRampTime": number(10),
				"serviceDownAction": oneOf(none, "reset", "drop", "reselect"), "minUpMembers": number(0),
				"minUpMembersAction": oneOf("failover", "reboot", "restart-all"), "minUpMembersChecking": off(),
				"queueOnConnectionLimit": off(), "queueDepthLimit": number(0), "queueTimeLimit": number(0), "ignorePersistedWeight": off(),
				"ipTosToClient": passThrough, "ipTosToServer": passThrough, "linkQosToClient": passThrough, "linkQosToServer": passThrough,
				"metadata": metadata(), "members": readOnly(nil), // replaceMembers writes them
			},
		},
	}
}

func virtualKinds() []*kind {
	forwarding, trafficGroup := fixed(flag(false)), text("/Common/traffic-group-1")
	return []*kind{
		{
			url: virtuals, label: "Virtual Server", prepare: steps{prepareVirtual, implyProfiles, implyProtocol, placeVirtual}, check: checkVirtual, show: showVirtual,
			fields: fields{
				"destination": kept(text("")), "mask": text(""), "source": text(""), "ipProtocol": kept(ipProtocol()), "pool": reference(pools),
				"profiles": kept(attachments(profiles)), "policies": kept(attachments(policies)), "persist": attachments(persistence),
				"trafficMatchingCriteria": reference(matchingCriteria), "fallbackPersistence": reference(persistence), "rules": listOf(true, reference(rules)),
				"sourceAddressTranslation.type": oneOf(none, "automap", "snat"), "sourceAddressTranslation.pool": reference(snatPools),
				enabled: flag(true), disabled: flag(false), "vlansEnabled": flag(false), "vlansDisabled": flag(true), "vlans": listOf(false, reference(vlans)),
				"translateAddress": on(), "translatePort": on(), "connectionLimit": number(0), "rateLimit": numberOr(disabled, disabled),
				"sourcePort": oneOf("preserve", "preserve-strict", "change"), "autoLasthop": oneOf(inherited, enabled, disabled), "mirror": off(),
				"ipForward": forwarding, "l2Forward": forwarding, "stateless": forwarding, "reject": forwarding, "dhcpRelay": forwarding, "internal": forwarding,
				"addressStatus": oneOf("yes", "no"), "cmpEnabled": oneOf("yes", "no"), "gtmScore": number(0), "mobileAppTunnel": off(), "nat64": off(),
				"rateLimitDstMask": number(0), "rateLimitSrcMask": number(0), "rateLimitMode": text("object"),
				"serviceDownImmediateAction": oneOf(none, "reset", "drop"), "metadata": metadata(),
				"synCookieStatus": readOnly("not-activated"), "vsIndex": readOnly(nil), "creationTime": readOnly(nil), "lastModifiedTime": readOnly(nil),
			},
		},
		{
			url: virtualAddresses, label: "Virtual Address", prepare: steps{claimAddress, prepareVirtualAddress}, check: checkVirtualAddress,
			fields: fields{
				"address": ipAddress(), "mask": fixed(text("")), "arp": on(), "icmpEcho": oneOf(enabled, disabled, "selective", "always", "any", "all"),
				"routeAdvertisement": oneOf(disabled, enabled, "selective", "always", "any", "all"), "autoDelete": oneOf("true", "false"),
				enabled: oneOf("yes", "no"), "trafficGroup": trafficGroup, "connectionLimit": number(0), "floating": readOnly(enabled),
				"serverScope": oneOf("any", "all", none), "spanning": off(), "unit": readOnly(1), "metadata": metadata(),
			},
		},
		{url: snatPools, label: "SNAT Pool", fields: fields{"members": snatMembers()}, prepare: steps{addTranslations}},
		{
			url: snatTranslations, label: "SNAT Translation", prepare: steps{claimAddress}, check: checkUniqueAddress,
			fields: fields{"address": ipAddress(), "arp": on(), "connectionLimit": number(0), enabled: flag(true), "trafficGroup": trafficGroup},
		},
		{
			url: rules, label: "iRule", prepare: steps{compileRule}, check: checkUsers,
			fields: fields{"apiAnonymous": text(""), "ignoreVerification": oneOf("false", "true"), "metadata": metadata(), "description": readOnly(nil), "apiRawValues": readOnly(nil)},
			show: func(_ view, _ *object, reply props) {
				if reply["ignoreVerification"] != "true" {
					delete(reply, "ignoreVerification")
				}
			},
		},
		{url: policies, label: "policy", prepare: steps{preparePolicy}, check: checkUsers, show: showPolicy},
		{
			url: dataGroups, label: "value list", fields: fields{"type": fixed(oneOf("", "string", "ip", "integer")), "records": records()}, show: showRecords,
			prepare: steps{func(e *edit) error {
				if e.text("type") == "" {
					return malformed(`"type" is required`)
				}
				return nil
			}},
		},
	}
}

// profileKinds holds what the table cannot say.
func profileKinds(sustainChunking bool) []*kind {
	request, response := "preserve", "selective"
	if sustainChunking {
		request, response = "sustain", "sustain"
	}
	return []*kind{
		{url: httpProfiles, label: "HTTP Profile", check: checkHTTPProfile, fields: fields{
			"headerInsert": headerInsert(), "encryptCookieSecret": secret(),
			"requestChunking": oneOf(request, "preserve", "selective", "rechunk"), "responseChunking": oneOf(response, "preserve", "selective", "rechunk", "unchunk"),
		}},
		{url: tcpProfiles, label: "TCP Profile", fields: fields{
			"congestionControl": oneOf("high-speed", "bbr", "cdg", "chd", "cubic", "illinois", "new-reno", none, "reno", "scalable", "vegas", "westwood", "woodside"),
			"initCwnd":          between(10, 0, 64), "initRwnd": between(10, 0, 64),
		}},
		{
			url: clientSSLProfiles, label: "ClientSSL Profile", prepare: steps{prepareClientSSL, checkCiphers}, check: checkClientSSL, show: showClientSSL,
			fields: fields{certKeyChain: keyChains(), "tmOptions": sslOptions(), "cacheTimeout": between(3600, 0, 86400)},
		},
		{url: serverSSLProfiles, label: "ServerSSL Profile", prepare: steps{checkCiphers}, check: checkServerSSL, show: showOptions, fields: fields{"tmOptions": sslOptions()}},
		{url: http2Profiles, check: checkUsers},
		{url: fastL4Profiles, label: "FastL4 Profile"},
		{url: udpProfiles, label: "UDP Profile"},
		{url: cookiePersistence, fields: fields{"expiration": expiration(), "cookieEncryptionPassphrase": secret()}},
	}
}
