package gcetest

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"regexp"
)

func httpProxies() *kind {
	return &kind{
		levels:      "global regions",
		fixed:       "proxyBind",
		frozen:      func(c *call, _ doc) string { return when(!c.behavior.LoosePatch, "description") },
		fingerprint: requiredFingerprint,
		references:  []reference{{path: "urlMap", to: "urlMaps", local: true}},
		prepare:     prepareProxy,
		methods:     map[string]method{"patch": patch().onlyGlobal(), "setUrlMap": setter("urlMap", "urlMap").withoutScope()},
	}
}

func prepareProxy(c *call, body doc) {
	c.require(body, "urlMap")
	c.between(body, "httpKeepAliveTimeoutSec", 5, 1200)
}

var certificateManager = regexp.MustCompile(`^(https:)?//certificatemanager\.googleapis\.com/`)

func httpsProxies() *kind {
	return &kind{
		levels: "global regions",
		fixed:  "proxyBind",
		frozen: func(c *call, _ doc) string {
			return when(!c.behavior.LoosePatch, "description tlsEarlyData ") + when(c.target.scope != global, "httpKeepAliveTimeoutSec")
		},
		fingerprint: requiredFingerprint,
		references: []reference{
			{path: "urlMap", to: "urlMaps", local: true},
			{path: "sslCertificates", to: "sslCertificates", local: true, opaque: certificateManager},
			{path: "sslPolicy", to: "sslPolicies", local: true},
		},
		prepare: func(c *call, body doc) {
			prepareProxy(c, body)
			if c.target.scope == global {
				fill(body, doc{"quicOverride": "NONE", "tlsEarlyData": "DISABLED"})
			}
			if !has(body, "certificateMap") {
				delete(body, "certificateMap")
			}
			c.oneOf(body, "quicOverride", "NONE ENABLE DISABLE")
			c.check(count(body, "sslCertificates", "certificateMap", "serverTlsPolicy") > 0, "sslCertificates", "", "At least 1 SSL certificate must be specified.")
			certificates, limit := texts(body, "sslCertificates"), 15
			if len(certificates) > 0 && certificateManager.MatchString(certificates[0]) {
				limit = 100
			}
			c.check(len(certificates) <= limit, "sslCertificates", "", fmt.Sprintf("At most %d SSL certificates may be specified.", limit))
		},
		methods: map[string]method{
			"patch":     patch(),
			"setUrlMap": setter("urlMap", "urlMap").withoutScope(),
			"setSslCertificates": edit(func(c *call, next doc) {
				c.check(has(c.input, "sslCertificates"), "sslCertificates", "", "At least 1 SSL certificate must be specified.")
				next["sslCertificates"] = c.input["sslCertificates"]
			}).withoutScope(),
			"setQuicOverride":   setter("quicOverride", "quicOverride").onlyGlobal(),
			"setSslPolicy":      setter("sslPolicy", "sslPolicy").onlyGlobal(),
			"setCertificateMap": setter("certificateMap", "certificateMap").onlyGlobal(),
		},
	}
}

func certificates() *kind {
	return &kind{
		levels:   "global regions",
		output:   "expireTime subjectAlternativeNames",
		defaults: doc{"type": "SELF_MANAGED"},
		prepare:  prepareCertificate,
	}
}

func prepareCertificate(c *call, body doc) {
	c.oneOf(body, "type", "SELF_MANAGED MANAGED")
	if body["type"] == "MANAGED" {
		c.check(c.target.scope == global, "type", "MANAGED", "A managed certificate must be global.")
		c.check(count(body, "certificate", "privateKey", "selfManaged") == 0, "type", "MANAGED", "A managed certificate takes no certificate or key.")
		managed, statuses := ensure(body, "managed"), doc{}
		c.require(managed, "domains")
		for _, domain := range texts(managed, "domains") {
			statuses[domain] = "PROVISIONING"
		}
		managed["status"], managed["domainStatus"] = "PROVISIONING", statuses
		return
	}
	fill(body, child(body, "selfManaged"))
	if !c.require(body, "certificate") || !c.require(body, "privateKey") {
		return
	}
	pair, err := tls.X509KeyPair([]byte(text(body, "certificate")), []byte(text(body, "privateKey")))
	if err != nil {
		c.fail(badRequest("sslCertificateCouldNotParseCert", "The SSL certificate or its key could not be parsed, or they do not match."))
		return
	}
	c.check(len(pair.Certificate) <= 5, "certificate", "", "The chain must have at most 5 certificates.")
	if c.behavior.Respell {
		var chain []byte
		for _, der := range pair.Certificate {
			chain = append(chain, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})...)
		}
		body["certificate"] = string(chain[:len(chain)-1])
	}
	delete(body, "privateKey")
	body["selfManaged"] = doc{"certificate": body["certificate"]}
	if pair.Leaf != nil {
		body["expireTime"], body["subjectAlternativeNames"] = timestamp(pair.Leaf.NotAfter.In(c.now().Location())), toList(pair.Leaf.DNSNames)
	}
}
