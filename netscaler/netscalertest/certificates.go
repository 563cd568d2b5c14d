package netscalertest

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	certBindingKind = "sslvserver_sslcertkey_binding"
	sslParentField  = "vservername"
	linkField       = "linkcertkeyname"
)

func certificateKinds() []*kind {
	const load = opAdd | opRenew
	certificate := reference{kinds: []string{"sslcertkey"}, blocks: certificateUsed}
	return []*kind{
		define(kind{
			name: "sslcertkey", key: keyed("certkey"), ops: editable | opRenew | opLink | opUnlink, feature: "SSL", absent: noCertificate,
			check: checkCertKey, remove: removeCertKey, show: showCertKey,
			claims: func(o *object) []claim {
				if o.certificate == nil {
					return nil
				}
				return []claim{{key: claimKey("certificate", digest(o.certificate.Raw)), clash: exists, label: "certkeyName Contents"}}
			},
			junk: row{"priority": "0", "data": "0", "ocspresponsestatus": "NONE", "feature": "SYSTEM", "certificatesource": "LOCAL", "status": "Valid"},
		},
			text("cert").only(load).required(), text("key fipskey").only(load), text("hsmkey").fixed(), enum("inform", "DER PEM PFX").or("PEM").only(load),
			text("passplain").steers(load), boolean("password").steers(load), yesNo("bundle").steers(opAdd), boolean("nodomaincheck").steers(opRenew),
			toggle("expirymonitor").or(enabled), quoted("notificationperiod", 10, 100).or("30"),
			enum("deletecertkeyfilesonremoval", "NO ALWAYS IF_EXPIRED").or("NO").only(opAdd|editable|opRemove), boolean("deletefromdevice").steers(opRemove),
			pointer(linkField, certificate).only(opLink).neededBy(opLink),
		),
		bind(kind{
			name: certBindingKind, key: keyed(sslParentField, "certkeyname", "ca", "snicert"), feature: "SSL", absent: certNotBound,
			check: checkCertBinding, junk: row{"stateflag": "2", "cleartextport": 0},
			show: func(c *call, o *object, r row) {
				if c.behavior.EchoOCSPCheck && o.get("snicert") == "true" {
					r["ocspcheck"] = "Optional"
				}
			},
		}, "lbvserver csvserver",
			child("certkeyname", certificate), boolean("ca snicert skipcaname").or("false"), enum("ocspcheck crlcheck", "Mandatory Optional")),
	}
}

func terminatesTLS(vserver *object) bool {
	kind := vserver.get("servicetype")
	return kind != "SSL_BRIDGE" && (strings.Contains(kind, "SSL") || strings.Contains(kind, "TLS") || kind == "HTTP_QUIC" || kind == "DOT")
}

func isPlain(binding *object) bool {
	return binding.get("ca") != "true" && binding.get("snicert") != "true"
}

func checkCertBinding(c *call, ch change) *envelope {
	o := ch.next
	switch ca, certKey := o.get("ca") == "true", o.refs["certkeyname"]; {
	case ca && o.get("snicert") == "true":
		return exclusive.with("CA", "SNICert")
	case !ca && o.get("ocspcheck")+o.get("crlcheck") != "":
		return prerequisite.with("ocspCheck", "CA")
	case o.get("ocspcheck") != "" && o.get("crlcheck") != "":
		return exclusive.with("crlCheck", "ocspCheck")
	case !ca && certKey.get("key")+certKey.get("fipskey")+certKey.get("hsmkey") == "":
		return wrongCertificate.with()
	case !isPlain(o):
		return nil
	}
	for _, earlier := range o.refs[o.kind.key[0]].usedBy(o.kind.name, o.kind.key[0]) {
		if !isPlain(earlier) {
			continue
		}
		if c.behavior.RefuseSecondCertificate {
			return exists.with()
		}
		c.effects = append(c.effects, func() {
			c.cascade(earlier)
			c.warning = certReplaced.with()
		})
	}
	return nil
}

func checkCertKey(c *call, ch change) *envelope {
	o := ch.next
	switch ch.op {
	case opAdd, opRenew:
		return c.loadCertKey(ch)
	case opLink:
		if ch.old.refs[linkField] != nil {
			return exists.with()
		}
		for issuer := o.refs[linkField]; issuer != nil; issuer = issuer.refs[linkField] {
			if issuer.id == o.id {
				return cannotLink.with()
			}
		}
		if !issuedBy(o, o.refs[linkField]) {
			return wrongIssuer.with()
		}
	case opUnlink:
		if o.refs[linkField] == nil {
			return notLinked.with()
		}
		delete(o.refs, linkField)
	default:
		if ch.given["notificationperiod"] != "" && ch.given["expirymonitor"] == "" {
			return prerequisite.with("notificationPeriod", "expiryMonitor")
		}
	}
	return nil
}

// isUnread reports whether o came from a saved configuration, which has no files.
func (o *object) isUnread() bool { return o.certificate == nil && !o.builtin }

func issuedBy(o, issuer *object) bool {
	if o.isUnread() || issuer.isUnread() {
		return true
	}
	return o.certificate != nil && issuer.certificate != nil && bytes.Equal(o.certificate.RawIssuer, issuer.certificate.RawSubject) &&
		// CheckSignatureFrom refuses SHA-1, which the appliance takes.
		issuer.certificate.CheckSignature(o.certificate.SignatureAlgorithm, o.certificate.RawTBSCertificate, o.certificate.Signature) == nil
}

// sslFile finds a file by the name that a certkey has for it.
func (c *call) sslFile(name string) *object {
	if !path.IsAbs(name) {
		name = path.Join(c.sslDirectory(), name)
	}
	if c.name != defaultPartition && !strings.HasPrefix(path.Clean(name), c.sslDirectory()+"/") {
		return nil
	}
	return c.claims[claimKey(fileKind, path.Dir(name), path.Base(name))]
}

// blocks reads the blocks of one type from the file that a certkey's field names.
func (c *call) blocks(o *object, field, blockType string) (blocks []*pem.Block, e *envelope) {
	file := c.sslFile(o.get(field))
	if file == nil {
		return nil, noInputFile.with(o.get(field))
	}
	content := fileContent(file)
	if o.get("inform") == "DER" {
		return []*pem.Block{{Type: blockType, Bytes: content}}, nil
	}
	for block, rest := pem.Decode(content); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, blockType) {
			blocks = append(blocks, block)
		}
	}
	return blocks, nil
}

func (c *call) loadCertKey(ch change) *envelope {
	o := ch.next
	blocks, e := c.blocks(o, "cert", "CERTIFICATE")
	if e != nil {
		return e
	}
	var chain []*x509.Certificate
	for _, block := range blocks {
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return badCertificate.with()
		}
		chain = append(chain, certificate)
	}
	if chain == nil {
		return badCertificate.with()
	}
	o.certificate = chain[0]
	if o.get("key") != "" {
		if e := c.checkKey(o, blocks[0], ch.given["passplain"]); e != nil {
			return e
		}
	}
	if ch.given["bundle"] == "YES" {
		c.effects = append(c.effects, func() { c.addIssuers(o, chain[1:]) })
	}
	if ch.old == nil {
		return nil
	}
	if ch.given["nodomaincheck"] != "true" && ch.old.certificate != nil && ch.old.certificate.Subject.CommonName != o.certificate.Subject.CommonName {
		return domainMismatch.with()
	}
	c.effects = append(c.effects, func() {
		for _, linked := range append(ch.old.usedBy("sslcertkey", linkField), ch.old) {
			if issuer := linked.refs[linkField]; issuer != nil && !issuedBy(linked, issuer) {
				linked.unlink(linkField)
				c.warning = linksBroken.with()
			}
		}
	})
	return nil
}

func (c *call) checkKey(o *object, certificate *pem.Block, passphrase string) *envelope {
	keys, e := c.blocks(o, "key", "PRIVATE KEY")
	if e != nil {
		return e
	}
	if keys == nil {
		return badKey.with()
	}
	key := keys[0]
	switch {
	case key.Type == "ENCRYPTED PRIVATE KEY" && passphrase == "":
		return badKey.with()
	case key.Type == "ENCRYPTED PRIVATE KEY":
		return nil // the standard library cannot open it, so it is taken on trust
	case key.Headers["DEK-Info"] != "":
		plain, err := x509.DecryptPEMBlock(key, []byte(passphrase)) //nolint:staticcheck // the appliance reads this old format
		if err != nil {
			return badKey.with()
		}
		key = &pem.Block{Type: key.Type, Bytes: plain}
	}
	if _, err := tls.X509KeyPair(pem.EncodeToMemory(certificate), pem.EncodeToMemory(key)); err != nil {
		return keyMismatch.with()
	}
	return nil
}

// addIssuers links o to the rest of its bundle, making a certkey of each
// certificate that has none.
func (c *call) addIssuers(o *object, issuers []*x509.Certificate) {
	for i, last := 0, o; i < len(issuers) && last.refs[linkField] == nil; i++ {
		issuer := c.claims[claimKey("certificate", digest(issuers[i].Raw))]
		if issuer == nil {
			issuer = c.newObject(o.kind)
			issuer.values, issuer.certificate = record{"certkey": fmt.Sprintf("%s_ic%d", o.name(), i+1), "cert": o.get("cert")}, issuers[i]
			if c.commit(nil, issuer) != nil {
				return
			}
		}
		if issuer == last || !issuedBy(last, issuer) {
			return
		}
		last.refs[linkField] = issuer
		c.index(last)
		last = issuer
	}
}

func removeCertKey(c *call, o *object, given record) *envelope {
	if e := c.destroy(o); e != nil {
		return e
	}
	policy := cmp.Or(given["deletecertkeyfilesonremoval"], o.get("deletecertkeyfilesonremoval"))
	if given["deletefromdevice"] == "true" || policy == "ALWAYS" || policy == "IF_EXPIRED" && !o.isUnread() && c.now.After(o.certificate.NotAfter) {
		for _, field := range []string{"cert", "key"} {
			if file := c.sslFile(o.get(field)); file != nil {
				c.cascade(file)
			}
		}
	}
	return nil
}

// distinguishedName spells a name as the appliance does: outermost part first, after a space.
func distinguishedName(name fmt.Stringer) string {
	parts := strings.Split(strings.ReplaceAll(name.String(), `\,`, "\x00"), ",")
	slices.Reverse(parts)
	return " " + strings.ReplaceAll(strings.Join(parts, ","), "\x00", ",")
}

func showCertKey(c *call, o *object, r row) {
	const dateLayout = "Jan _2 15:04:05 2006 GMT"
	certificate := o.certificate
	if certificate == nil {
		return
	}
	r["serial"], r["version"] = fmt.Sprintf("%X", certificate.SerialNumber.Bytes()), certificate.Version
	r["issuer"], r["subject"] = distinguishedName(certificate.Issuer), distinguishedName(certificate.Subject)
	r["servername"], r["servicename"] = r["issuer"], r["issuer"]
	r["clientcertnotbefore"], r["clientcertnotafter"] = certificate.NotBefore.Format(dateLayout), certificate.NotAfter.Format(dateLayout)
	r["daystoexpiration"] = max(0, int(certificate.NotAfter.Sub(c.now).Hours()/24))
	// How the appliance computes this is not published, so no client can predict it.
	r["certkeydigest"] = digest(slices.Concat([]byte("certkey"), certificate.Raw))
	if c.now.After(certificate.NotAfter) {
		r["status"] = "Expired"
	}
	switch {
	case o.get("key") != "" || !certificate.IsCA:
		r["certificatetype"] = []string{"CLNT_CERT", "SRVR_CERT"}
	case bytes.Equal(certificate.RawIssuer, certificate.RawSubject):
		r["certificatetype"] = []string{"ROOT_CERT"}
	default:
		r["certificatetype"] = []string{"INTM_CERT"}
	}
	if len(certificate.DNSNames) > 0 {
		r["sandns"] = strings.Join(certificate.DNSNames, ",")
	}
	if len(certificate.IPAddresses) > 0 {
		r["sanipadd"] = strings.ReplaceAll(strings.Trim(fmt.Sprint(certificate.IPAddresses), "[]"), " ", ",")
	}
}
