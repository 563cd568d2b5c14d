package bigiptest

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

const certKeyChain = "certKeyChain"

// inherit gives an object its parent, which is root unless it names another.
func inherit(root string) func(*edit) error {
	return func(e *edit) error {
		o := e.next
		if o.path == root || o.builtIn && !e.old.props.has("defaultsFrom") {
			delete(o.props, "defaultsFrom") // it has no parent, and cannot be given one
			return nil
		}
		name := cmp.Or(o.props.text("defaultsFrom"), root)
		o.props["defaultsFrom"] = name
		parent := e.parent(o)
		if parent == nil || parent.kind != o.kind {
			return e.dangling(o, id{o.kind.space, name})
		}
		for ; parent != nil; parent = e.parent(parent) {
			if parent.path == o.path || parent.props.text("defaultsFrom") == o.path {
				return misconfigured("%s %s cannot inherit from itself", o.kind.label, o.path)
			}
		}
		return nil
	}
}

func headerInsert() field {
	f := text("")
	f.show = func(v view, _ *object, value any) any {
		if text, _ := value.(string); v.Behavior.AddBackslashes {
			return addBackslashes(text)
		}
		return value
	}
	return f
}

func checkHTTPProfile(d *device, o *object) error {
	if d.value(o, "proxyType") == "explicit" && unset(d.value(o, "explicitProxy.dnsResolver")) {
		return misconfigured("the explicit proxy profile %s needs a DNS resolver", o.path)
	}
	return nil
}

var cookieExpiration = regexp.MustCompile(`^\d+(:\d+){0,3}$`)

func expiration() field {
	return respelled("0", func(_ *edit, text string) (string, error) {
		if !cookieExpiration.MatchString(text) {
			return "", errInvalid
		}
		units := strings.Split(text, ":")
		for i, unit := range units {
			units[i] = cmp.Or(strings.TrimLeft(unit, "0"), "0")
		}
		for len(units) > 1 && units[0] == "0" {
			units = units[1:]
		}
		return strings.Join(units, ":"), nil
	})
}

// sslOptions is written as an array, and reads back as "{ a b }".
func sslOptions() field {
	f := words()
	f.initial = []string{"dont-insert-empty-fragments", "no-tlsv1.3"}
	f.parse = func(e *edit, raw any) (any, error) {
		if text, ok := raw.(string); ok {
			var list []any
			for word := range strings.FieldsSeq(strings.Trim(text, "{} ")) {
				list = append(list, word)
			}
			raw = list
		}
		return words().parse(e, raw)
	}
	return f
}

func keyChains() field {
	f := keyed("cert-key-chain", func(e *edit, entry props) (props, error) {
		parsed := props{"name": entry["name"], "usage": cmp.Or(entry.text("usage"), "SERVER")}
		for name, f := range (fields{"cert": reference(certificates), "key": reference(keys), "chain": reference(certificates), "passphrase": secret()}) {
			parsed[name], _ = f.parse(e, entry.text(name)) // any string parses
		}
		if unset(parsed["cert"]) || unset(parsed["key"]) {
			return nil, misconfigured("Client SSL profile (%s): a cert-key-chain needs both a certificate and a key", e.next.path)
		}
		return withoutUnset(parsed), nil
	})
	f.initial = []props{{"name": "default", "usage": "SERVER", "cert": "/Common/default.crt", "key": "/Common/default.key"}}
	return f
}

// prepareClientSSL folds cert, key and chain into certKeyChain, which they mirror.
func prepareClientSSL(e *edit) error {
	o := e.next
	older := props{}
	for _, name := range []string{"cert", "key", "chain", "passphrase"} {
		if e.body.has(name) {
			older[name] = e.body[name]
		}
		delete(o.props, name)
	}
	if len(older) > 0 && e.body.has(certKeyChain) {
		return refuse("01b4002a", "Client SSL profile (%s):cert-key-chain and profile cert/key/chain/passphrase options cannot be specified together.", o.path)
	}
	if len(older) > 0 {
		current, _ := e.value(o, certKeyChain).([]props)
		entry := maps.Clone(current[0])
		maps.Copy(entry, older)
		entry["name"] = strings.TrimSuffix(path.Base(entry.text("cert")), ".crt")
		if err := e.setField(certKeyChain, []any{map[string]any(entry)}); err != nil {
			return err
		}
	} else if e.body.text("inheritCertkeychain") == "true" && !e.body.has(certKeyChain) {
		delete(o.props, certKeyChain)
	}
	delete(o.props, "inheritCertkeychain")
	if unset(e.value(o, certKeyChain)) {
		return misconfigured("Client SSL profile (%s) must have at least one set of certificate and key", o.path)
	}
	for _, entry := range get[[]props](o.props, certKeyChain) {
		e.refer(certificates, entry.text("cert"), entry.text("chain"))
		e.refer(keys, entry.text("key"))
	}
	return nil
}

func checkCiphers(e *edit) error {
	if e.text("ciphers") != "" && e.text("cipherGroup") != "" {
		return misconfigured("SSL profile (%s) cannot have both ciphers and a cipher group", e.next.path)
	}
	return nil
}

func checkServerSSL(d *device, o *object) error {
	cert, _ := d.value(o, "cert").(string)
	key, _ := d.value(o, "key").(string)
	if cert+key != "" && (cert == "" || key == "" || !paired(d.objects[id{certificates, cert}], d.objects[id{keys, key}])) {
		return refuse("01070317", "profile %s's key and certificate do not match", o.path)
	}
	return nil
}

func checkClientSSL(d *device, o *object) error {
	for _, entry := range get[[]props](o.props, certKeyChain) {
		if !paired(d.objects[id{certificates, entry.text("cert")}], d.objects[id{keys, entry.text("key")}]) {
			return refuse("01070317", "profile %s's key and certificate do not match", o.path)
		}
	}
	return checkUsers(d, o)
}

func showClientSSL(v view, o *object, reply props) {
	chains := slices.Clone(get[[]props](reply, certKeyChain))
	for i, stored := range chains {
		entry := maps.Clone(stored)
		entry["chain"], entry["appService"] = cmp.Or(entry.text("chain"), none), none
		entry["certReference"], entry["keyReference"] = v.links(certificates, entry["cert"]), v.links(keys, entry["key"])
		chains[i] = entry
	}
	for _, name := range []string{"cert", "certReference", "key", "keyReference", "chain"} {
		reply[name] = chains[0][name]
	}
	reply[certKeyChain] = shuffled[props](v, o, chains)
	reply["inheritCertkeychain"] = encode(v.parent(o) != nil && !o.props.has(certKeyChain))
	showOptions(v, o, reply)
}

func showOptions(v view, _ *object, reply props) {
	if options := get[[]string](reply, "tmOptions"); !v.Behavior.OptionsAsArray {
		reply["tmOptions"] = ""
		if len(options) > 0 {
			reply["tmOptions"] = "{ " + strings.Join(options, " ") + " }"
		}
	}
}
