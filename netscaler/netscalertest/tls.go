package netscalertest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Ciphers and curves are bindings on the wire. They are kept as lists in their
// parent, since their order counts and a new parent has some already.
const (
	cipherList = "ciphers"
	curveList  = "ecccurves"
	// emptyList is a list from which the defaults were unbound.
	emptyList = "-"

	cipherAliases = "DEFAULT DEFAULT_BACKEND ALL HIGH MEDIUM LOW SECURE FIPS AES AES-GCM SHA2 RSA kRSA ECDHE ECDSA EDH CHACHA20 TLSv1.3 SSLv3 3DES RC4"
)

var (
	defaultCurves = []string{"P_256", "P_384", "P_224", "P_521"}
	// tlsParents names the kinds whose SSL settings each resource holds.
	tlsParents = map[string][]string{
		"sslvserver": {"lbvserver", "csvserver", "authenticationvserver", "vpnvserver", "crvserver"},
		"sslservice": {"service", "gslbservice"}, "sslservicegroup": {"servicegroup", "gslbservicegroup"},
	}
)

func addTLS(kinds map[string]*kind) {
	for name, parents := range tlsParents {
		settings := kinds[name]
		key := settings.key[0]
		requireTLS := func(c *call, _ operation, given record) *envelope {
			_, e := c.tlsSettings(name, given[key])
			return e
		}
		for other, k := range kinds {
			if other == name || strings.HasPrefix(other, name+"_") {
				k.fields[key].ref, k.bindsTo, k.prepare, k.feature = &reference{kinds: parents}, name, requireTLS, "SSL"
			}
		}
		settings.key, settings.binding, settings.check = keyed(key, noKey), true, checkTLSSettings
		certificates := kinds[name+"_sslcertkey_binding"]
		certificates.check, certificates.absent, certificates.fields["certkeyname"].ref.blocks = checkCertBinding, certNotBound, certificateUsed
		usual := "DEFAULT_BACKEND"
		if name == "sslvserver" {
			usual = "DEFAULT"
		}
		addLists(kinds, name, usual, defaultCurves)
	}
	addLists(kinds, "sslprofile", "DEFAULT", defaultCurves)
	addLists(kinds, "sslcipher", emptyList, nil)
	kinds["sslprofile"].defaults = func(o *object) {
		if o.get("sslprofiletype") == "BackEnd" {
			o.values.fill(record{cipherList: "DEFAULT_BACKEND"})
		}
	}
	kinds["sslprofile"].check = checkClientCertificate
	kinds["sslcipher"].remove, kinds["sslcipher"].anyName = removeCipherGroup, false
	kinds["sslcipher"].show = func(_ *call, o *object, r row) {
		if r["description"] = "User Defined Cipher Group"; o.builtin {
			r["description"] = "Predefined Cipher Alias"
		}
	}
}

// addLists has a kind's cipher and curve bindings edit its lists.
func addLists(kinds map[string]*kind, parent, ciphers string, curves []string) {
	kinds[parent].fields[cipherList] = &field{name: cipherList, wire: asList, fallback: ciphers, internal: true}
	if curves != nil {
		kinds[parent].fields[curveList] = &field{name: curveList, wire: asList, fallback: strings.Join(curves, listSeparator), internal: true}
	}
	for child, l := range map[string]namedList{
		"sslcipher":      {cipherList, "ciphername", "cipheraliasname"},
		"sslciphersuite": {cipherList, "ciphername", "ciphername"},
		"ecccurve":       {curveList, "ecccurvename", "ecccurvename"},
	} {
		if k := kinds[parent+"_"+child+"_binding"]; k != nil {
			k.fields[l.sentAs].ref, k.fields[l.sentAs].needed = nil, opAdd|opRemove
			k.serve = func(c *call, op operation, given record) *envelope { return l.edit(c, k, op, given) }
			k.rows = func(c *call, parent *object) []row { return l.rows(c.listHolder(k, parent), k.key[0], parent.name()) }
		}
	}
}

// namedList is a list in a parent, and what requests and replies call an entry.
type namedList struct{ field, sentAs, returnedAs string }

func (l namedList) of(o *object) []string {
	if o.get(l.field) == emptyList {
		return nil
	}
	return strings.Split(o.get(l.field), listSeparator)
}

func (c *call) listHolder(k *kind, parent *object) *object {
	if tlsParents[k.bindsTo] == nil {
		return parent
	}
	settings, _ := c.tlsSettings(k.bindsTo, parent.name()) // the parent was found as one that ends TLS
	return settings
}

func (l namedList) rows(holder *object, key, parent string) (rows []row) {
	for i, name := range l.of(holder) {
		r := row{key: parent, l.returnedAs: name}
		if l.field == cipherList && tlsParents[holder.kind.name] == nil {
			r["cipherpriority"] = strconv.Itoa(i + 1)
		}
		rows = append(rows, r)
	}
	return rows
}

func (l namedList) edit(c *call, k *kind, op operation, given record) *envelope {
	parent, e := c.parentOf(c.views[k.name], given[k.key[0]])
	if e != nil {
		return e
	}
	holder, named := c.listHolder(k, parent), []string{given[l.sentAs]}
	list := l.of(holder)
	if l.field == curveList && named[0] == "ALL" {
		named = defaultCurves
	}
	isNamed := func(name string) bool { _, ok := choose(named, name); return ok }
	switch bound := slices.ContainsFunc(list, isNamed); {
	case holder.builtin && holder.kind.name == "sslcipher":
		return notPermitted.with()
	case op == opRemove && !bound:
		return notBound.with()
	case op == opRemove:
		list = slices.DeleteFunc(list, isNamed)
	case bound:
		return exists.with()
	case l.field == cipherList && !c.knowsCipher(named[0]):
		return noResource.with("cipherName", named[0])
	default:
		place, _ := strconv.Atoi(given["cipherpriority"]) // 0 when absent
		list = slices.Insert(list, min(cmp.Or(place, len(list)+1)-1, len(list)), named...)
	}
	if l.field == curveList { // the reference gives curves no priority
		slices.SortStableFunc(list, func(a, b string) int { return slices.Index(defaultCurves, a) - slices.Index(defaultCurves, b) })
	}
	holder.values[l.field] = cmp.Or(strings.Join(list, listSeparator), emptyList)
	return nil
}

// knowsCipher takes a group, or any name that starts as those of single ciphers do.
func (c *call) knowsCipher(name string) bool {
	protocol, _, _ := strings.Cut(strings.ToUpper(name), "-")
	return c.named("sslcipher", name) != nil || slices.Contains([]string{"SSL2", "SSL3", "TLS1", "TLS1.2", "TLS1.3"}, protocol) && protocol != strings.ToUpper(name)
}

func removeCipherGroup(c *call, group *object, given record) *envelope {
	if given["ciphername"] != "" {
		return c.apply(c.kinds["sslcipher_sslciphersuite_binding"], opRemove, given)
	}
	for _, kind := range []string{"sslvserver", "sslservice", "sslservicegroup", "sslprofile"} {
		for user := range c.objects[kind] {
			if _, used := choose(strings.Split(user.get(cipherList), listSeparator), group.name()); used {
				return inUse.with()
			}
		}
	}
	return c.destroy(group)
}

// tlsParent finds a virtual server, service or group that ends TLS.
func (c *call) tlsParent(resource, name string) (*object, *envelope) {
	parent, e := c.resolve(&reference{kinds: tlsParents[resource]}, name)
	switch {
	case e != nil && resource == "sslvserver":
		return nil, noVServer.with(name)
	case e == nil && !terminatesTLS(parent):
		return nil, notSSL.with(name)
	}
	return parent, e
}

// tlsSettings finds a parent's SSL settings, which it has from its first use on.
func (c *call) tlsSettings(resource, name string) (*object, *envelope) {
	parent, e := c.tlsParent(resource, name)
	if e != nil {
		return nil, e
	}
	k := c.kinds[resource]
	if known := parent.usedBy(resource, k.key[0]); len(known) > 0 {
		return known[0], nil
	}
	o := c.newObject(k)
	o.refs[k.key[0]] = parent
	return o, c.commit(nil, o)
}

func checkTLSSettings(c *call, ch change) *envelope {
	// A service with a clear text port is transparent: it faces clients, as a virtual server does.
	frontEnd := ch.next.kind.name == "sslvserver" || ch.next.refs[ch.next.kind.key[0]].number("cleartextport") != 0
	if profile := ch.next.refs["sslprofile"]; profile != nil && (profile.get("sslprofiletype") == "BackEnd") == frontEnd {
		return invalidValue.with("sslProfile")
	}
	return checkClientCertificate(c, ch)
}

func checkClientCertificate(_ *call, ch change) *envelope {
	switch o := ch.next; {
	case ch.given["clientcert"] != "" && ch.given["clientauth"] == "":
		return prerequisite.with("clientCert", "clientAuth")
	case o.get("dh") == enabled && o.get("dhfile") == "":
		return prerequisite.with("dh", "dhFile")
	}
	return nil
}
