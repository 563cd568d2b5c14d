package bigiptest

import (
	"path"
	"slices"
	"strconv"
)

// Namespaces. Most hold one kind, and are its URL.
const (
	partitions       = "auth/partition"
	folders          = "sys/folder"
	routeDomains     = "net/route-domain"
	vlans            = "net/vlan"
	deviceGroups     = "cm/device-group"
	certificates     = "sys/file/ssl-cert"
	keys             = "sys/file/ssl-key"
	nodes            = "ltm/node"
	monitors         = "ltm/monitor"
	pools            = "ltm/pool"
	members          = "ltm/pool/members"
	virtuals         = "ltm/virtual"
	virtualAddresses = "ltm/virtual-address"
	matchingCriteria = "ltm/traffic-matching-criteria"
	snatPools        = "ltm/snatpool"
	snatTranslations = "ltm/snat-translation"
	rules            = "ltm/rule"
	policies         = "ltm/policy"
	dataGroups       = "ltm/data-group/internal"
	profiles         = "ltm/profile"
	persistence      = "ltm/persistence"
)

// kind describes one collection.
type kind struct {
	url, label string
	space      string // where its names are unique; the URL unless set
	root       string // the built-in parent, if the kind inherits
	fields     fields
	prepare    steps                        // completes a new version before it is stored
	then       func(*edit) error            // runs once it is stored
	check      func(*device, *object) error // judges the end state of a write
	show       func(view, *object, props)   // adjusts a reply
}

type steps []func(*edit) error

func allKinds(b Behavior) []*kind {
	kinds := slices.Concat(systemKinds(), poolKinds(), virtualKinds(), monitorKinds(), profileKinds(b), persistenceKinds())
	for _, k := range kinds {
		if k.url != rules && k.url != certificates && k.url != keys {
			k.fields = fields{"description": text("")}.with(k.fields)
		}
		if k.root != "" {
			k.space = path.Dir(k.url)
			parent := kept(reference(k.space))
			parent.fixed = k.space == monitors
			k.fields["defaultsFrom"], k.fields["appService"] = parent, readOnly("")
			k.prepare = append(steps{inherit(k.root)}, k.prepare...)
		}
		if !slices.Contains([]string{nodes, pools, members, virtuals, virtualAddresses, rules}, k.url) {
			k.fields["metadata"] = readOnly(nil) // ignored, so a mark put there is lost
		}
	}
	return kinds
}

func systemKinds() []*kind {
	file := fields{"sourcePath": kept(text(""))}
	for _, name := range []string{
		"checksum", "size", "revision", "keyType", "createTime", "lastUpdateTime", "subject", "issuer",
		"expirationDate", "isBundle", "fingerprint", "keySize", "securityType",
	} {
		file[name] = readOnly(nil)
	}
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
		{
			url: routeDomains, label: "route domain", fields: fields{"id": fixed(between(0, 0, 65534))}, check: checkUniqueAddress,
			prepare: steps{func(e *edit) error {
				if n, ok := toInt(path.Base(e.next.path)); ok && !e.next.props.has("id") {
					e.next.props["id"] = n
				}
				e.next.claim = "id " + strconv.FormatInt(get[int64](e.next.props, "id"), 10)
				return nil
			}},
		},
		{url: vlans, label: "VLAN", fields: fields{"tag": between(4094, 1, 4094)}},
		{url: deviceGroups, label: "device group", fields: fields{"autoSync": off(), "type": oneOf("sync-failover", "sync-only")}},
		{
			url: certificates, label: "Certificate File", prepare: steps{importFile}, check: checkUsers,
			fields: file.with(fields{"issuerCert": reference(certificates), "certValidationOptions": words()}),
		},
		{url: keys, label: "Certificate Key File", fields: file.with(fields{"passphrase": secret()}), prepare: steps{importFile}, check: checkUsers},
	}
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
		{url: matchingCriteria, label: "traffic matching criteria"},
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
		{url: policies, label: "policy", fields: fields{"strategy": text("/Common/first-match")}},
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

func monitorKinds() []*kind {
	icmp := fields{
		"destination": monitorDestination(), "interval": between(5, 1, 86400), "timeout": number(16), "upInterval": number(0), "timeUntilUp": number(0),
		"manualResume": off(), "transparent": off(), "adaptive": off(), "adaptiveDivergenceType": oneOf("relative", "absolute"),
		"adaptiveDivergenceValue": number(25), "adaptiveLimit": number(200), "adaptiveSamplingTimespan": number(300),
	}
	tcp := icmp.with(fields{"send": monitorText(""), "recv": monitorText(""), "recvDisable": monitorText(""), "reverse": off(), "ipDscp": between(0, 0, 63)})
	http := tcp.with(fields{"send": monitorText(`GET /\r\n`), "username": text(""), "password": secret()})
	https := http.with(fields{"sslProfile": reference(profiles), "cert": reference(certificates), "key": reference(keys), "cipherlist": text(""), "compatibility": text("")})
	monitor := func(name, root string, f fields) *kind {
		return &kind{url: monitors + "/" + name, label: "monitor", root: "/Common/" + root, fields: f, prepare: steps{prepareMonitor}}
	}
	return []*kind{
		monitor("gateway-icmp", "gateway_icmp", icmp), monitor("icmp", "icmp", icmp), monitor("tcp-half-open", "tcp_half_open", icmp),
		monitor("tcp", "tcp", tcp), monitor("udp", "udp", tcp), monitor("http", "http", http), monitor("https", "https", https),
	}
}

func profileKinds(b Behavior) []*kind {
	request, response := "preserve", "selective"
	if b.SustainChunking {
		request, response = "sustain", "sustain"
	}
	no := oneOf("false", "true")
	return []*kind{
		{url: httpProfiles, label: "HTTP Profile", root: "/Common/http", check: checkHTTPProfile, fields: fields{
			"insertXforwardedFor": off(), "acceptXff": off(), "oneconnectTransformations": on(), "redirectRewrite": oneOf(none, "all", "matching", "nodes"),
			"serverAgentName": text("BigIP"), "headerInsert": headerInsert(), "headerErase": text(""), "fallbackHost": text(""), "basicAuthRealm": text(""),
			"fallbackStatusCodes": words(), "encryptCookies": words(), "xffAlternativeNames": words(), "encryptCookieSecret": secret(),
			"proxyType": oneOf("reverse", "explicit", "transparent"), "explicitProxy.dnsResolver": text(""),
			"requestChunking": oneOf(request, "preserve", "selective", "rechunk"), "responseChunking": oneOf(response, "preserve", "selective", "rechunk", "unchunk"),
			"hsts.mode": off(), "hsts.maximumAge": number(16070400), "hsts.includeSubdomains": on(), "hsts.preload": off(),
			"enforcement.maxHeaderCount": number(64), "enforcement.maxHeaderSize": number(32768), "enforcement.maxRequests": number(0),
			"enforcement.unknownMethod": oneOf("allow", "reject", "pass-through"), "enforcement.pipeline": oneOf("allow", "reject", "pass-through"),
			"lwsWidth": number(80), "responseHeadersPermitted": words(), "viaHostName": text(""),
			"viaRequest": oneOf("preserve", "append", "remove"), "viaResponse": oneOf("preserve", "append", "remove"),
		}},
		{url: tcpProfiles, label: "TCP Profile", root: "/Common/tcp", fields: fields{
			"idleTimeout": number(300), "keepAliveInterval": number(1800), "closeWaitTimeout": number(5), "finWaitTimeout": number(5),
			"finWait_2Timeout": number(300), "timeWaitTimeout": numberOr("2000", "indefinite", "immediate"), "zeroWindowTimeout": number(20000),
			"nagle": oneOf(disabled, enabled, "auto"), "delayedAcks": on(), "fastOpen": on(), "deferredAccept": off(), "verifiedAccept": off(),
			"congestionControl": oneOf("high-speed", "bbr", "cdg", "chd", "cubic", "illinois", "new-reno", none, "reno", "scalable", "vegas", "westwood", "woodside"),
			"initCwnd":          between(10, 0, 64), "initRwnd": between(10, 0, 64), "proxyBufferHigh": number(65535), "proxyBufferLow": number(32768),
			"sendBufferSize": number(131072), "receiveWindowSize": number(65535),
			"abc": on(), "ackOnPush": on(), "ecn": on(), "maxRetrans": number(8), "maxSegmentSize": number(1460), "mptcp": oneOf(disabled, enabled, "passthrough"),
			"resetOnTimeout": on(), "selectiveAcks": on(), "slowStart": on(), "synMaxRetrans": number(3), "timestamps": on(),
		}},
		{url: clientSSLProfiles, label: "ClientSSL Profile", root: "/Common/clientssl", prepare: steps{prepareClientSSL}, check: checkClientSSL, show: showClientSSL, fields: fields{
			certKeyChain: keyChains(), "ciphers": text("DEFAULT"), "cipherGroup": text(""), "tmOptions": sslOptions(),
			"serverName": text(""), "sniDefault": no, "sniRequire": no, "peerCertMode": oneOf("ignore", "require", "request", "auto"),
			"caFile": reference(certificates), "clientCertCa": reference(certificates), "renegotiation": on(),
			"secureRenegotiation": oneOf("require", "request", "require-strict"), "allowNonSsl": off(), "cacheSize": number(262144), "cacheTimeout": between(3600, 0, 86400),
			"alertTimeout": numberOr("indefinite", "indefinite"), "authenticate": oneOf("once", "always"), "authenticateDepth": number(9),
			"handshakeTimeout": numberOr("10", "indefinite"), "sessionTicket": off(), "strictResume": off(), "uncleanShutdown": on(),
		}},
		{url: serverSSLProfiles, label: "ServerSSL Profile", root: "/Common/serverssl", fields: fields{"ciphers": text("DEFAULT"), "serverName": text(""), "sniDefault": no}},
		{url: fastL4Profiles, label: "FastL4 Profile", root: "/Common/fastL4", fields: fields{"idleTimeout": numberOr("300", "indefinite", "immediate")}},
		{url: udpProfiles, label: "UDP Profile", root: "/Common/udp", fields: fields{"idleTimeout": numberOr("60", "indefinite", "immediate")}},
		{url: "ltm/profile/one-connect", label: "OneConnect Profile", root: "/Common/oneconnect", fields: fields{"maxSize": number(10000)}},
		{url: "ltm/profile/http-compression", label: "HTTP Compression Profile", root: "/Common/httpcompression", fields: fields{"gzipLevel": between(1, 1, 9)}},
	}
}

func persistenceKinds() []*kind {
	const label = "Persistence Profile"
	shared := fields{
		"timeout": numberOr("180", "indefinite"), "matchAcrossPools": off(), "matchAcrossServices": off(), "matchAcrossVirtuals": off(),
		"mirror": off(), "overrideConnectionLimit": off(),
	}
	return []*kind{
		{url: cookiePersistence, label: label, root: "/Common/cookie", fields: shared.with(fields{
			"method": oneOf("insert", "hash", "passive", "rewrite"), "cookieName": text(""), "expiration": expiration(), "httponly": on(), "secure": on(),
			"alwaysSend": off(), "cookieEncryption": oneOf(disabled, "preferred", "required"), "cookieEncryptionPassphrase": secret(),
			"encryptCookiePoolname": off(), "hashLength": number(0), "hashOffset": number(0),
		})},
		{url: "ltm/persistence/source-addr", label: label, root: "/Common/source_addr", fields: shared.with(fields{
			"mask": text(""), "hashAlgorithm": oneOf(inherited, "carp"), "mapProxies": on(), "mapProxyAddress": text(""), "mapProxyClass": text(""),
		})},
		{url: "ltm/persistence/dest-addr", label: label, root: "/Common/dest_addr", fields: shared},
		{url: "ltm/persistence/ssl", label: label, root: "/Common/ssl", fields: shared},
	}
}
