package netscalertest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const standInComment = "stand-in: the saved configuration names it and does not add it"

// standIns gives the least that makes an object, for the kinds that a virtual server
// cannot do without. Other policies have none, since a binding does not tell their kind.
var standIns = map[string]record{
	"server": {"domain": "stand-in.invalid"}, "servicegroup": {"servicetype": "HTTP"}, "lbvserver": {"servicetype": "HTTP"},
	"lbmonitor": {"type": "PING"}, "sslcertkey": {"cert": "stand-in.crt", "key": "stand-in.key"},
	"nstcpprofile": {}, "nshttpprofile": {}, "netprofile": {}, "sslprofile": {}, "sslcipher": {}, "policypatset": {}, "policystringmap": {},
	"cspolicy": {"rule": "false"}, "responderaction": {"type": "noop"}, "rewriteaction": {"type": "noop", "target": "HTTP.REQ.URL"},
	"auditmessageaction":    {"loglevel": "INFORMATIONAL", "stringbuilderexpr": `"stand-in"`},
	"authenticationvserver": {"servicetype": "SSL"}, "gslbvserver": {"servicetype": "HTTP"},
}

// find gives the object of one of these kinds that has a name, and first runs the
// line that adds it if that comes later.
func (s step) find(name string, kinds ...string) *object {
	existing := func() *object {
		for _, kind := range kinds {
			if o := s.c.named(kind, name); o != nil && o.kind.name == kind {
				return o
			}
		}
		return nil
	}
	if o := existing(); o != nil {
		return o
	}
	for _, line := range s.loader.adds[savedName{s.partition, strings.ToLower(name)}] {
		if slices.Contains(kinds, line.resource) && existing() == nil {
			s.loader.run(line)
		}
	}
	return existing()
}

// provide sees to it that the objects which a request names exist.
func (s step) provide(k *kind, given record) error {
	var missing []*field
	for _, name := range slices.Sorted(maps.Keys(given)) {
		f := k.fields[name]
		if f == nil || f.ref == nil || given[name] == "" {
			continue
		}
		if _, literal := choose(f.ref.literals, given[name]); literal || s.find(given[name], f.ref.kinds...) != nil {
			continue
		}
		switch kind := f.ref.kinds[0]; {
		case standIns[kind] != nil && name != k.key[0]:
			missing = append(missing, f)
		case !f.ref.loose && name == k.key[0]:
			return fmt.Errorf("no %s of that name was added", strings.Join(f.ref.kinds, " or "))
		case !f.ref.loose:
			return fmt.Errorf("the %s that it names was not added", kind)
		}
	}
	for _, f := range missing {
		s.standIn(f.ref.kinds[0], given[f.name], s.suiting(k, given))
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if f := k.fields[name]; f != nil && f.wire == asExpression {
			s.provideSets(given[name])
		}
	}
	return nil
}

// suiting gives the values with which a stand-in suits the object that names it.
func (s step) suiting(k *kind, given record) record {
	values := record{"servicetype": given["servicetype"]}
	if ref := k.fields[k.key[0]].ref; ref != nil {
		if parent := s.find(given[k.key[0]], ref.kinds...); parent != nil {
			values["servicetype"] = parent.get("servicetype")
		}
	}
	if k.name == "sslservice" || k.name == "sslservicegroup" || k.name == "lbmonitor" {
		values["sslprofiletype"] = "BackEnd"
	}
	return values
}

func (s step) provideSets(expression string) {
	for _, match := range lookups.FindAllStringSubmatch(expression, -1) {
		kinds := []string{"policypatset", "policydataset"}
		if match[1] != "" {
			kinds = []string{"policystringmap"}
		}
		if s.find(match[2], kinds...) == nil {
			s.standIn(kinds[0], match[2], nil)
		}
	}
}

// standIn adds an object in place of one that the files lack. If that is refused,
// so is the line that needs it, which is reported.
func (s step) standIn(kind, name string, suiting record) {
	k, given := s.c.kinds[kind], maps.Clone(standIns[kind])
	for field, value := range suiting {
		if f := k.fields[field]; f != nil {
			value, _ = choose(f.choices, value)
			given[field] = cmp.Or(value, given[field])
		}
	}
	if given[k.key[0]] = name; k.fields["comment"] != nil {
		given["comment"] = standInComment
	}
	e := s.c.attempt(k, func() *envelope {
		if kind == "sslcertkey" {
			return s.c.addUnreadCertificate(given)
		}
		return s.c.apply(k, opAdd, given)
	})
	if e == nil {
		s.note("%s %s was not added, so a stand-in takes its place", kind, name)
	}
}

// addUnreadCertificate stores a certkey without looking for its files.
func (c *call) addUnreadCertificate(given record) *envelope {
	o := c.newObject(c.kinds["sslcertkey"])
	if e := cmp.Or(checkName(given["certkey"]), c.assign(o, given)); e != nil {
		return e
	}
	return c.commit(nil, o)
}
