package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const rootPackage = "bigip"

// area is one table, and one package.
type area struct {
	name  string
	types []*declaration
}

// declaration is a kind, a struct, an enumeration or a group of fields.
type declaration struct {
	sort, name, doc string
	// words follow the name: a kind's name, collection and options, or the values of an enumeration.
	words  []string
	fields []field
}

type field struct {
	name, goName, wire, doc string
	sort, argument          string
	tags                    []string
	// types are those of a monitor that have the field.
	types []string
	// defaults are the cases of its default tag.
	defaults []string
}

func (a *area) find(name string) *declaration {
	if i := slices.IndexFunc(a.types, func(d *declaration) bool { return d.name == name }); i >= 0 {
		return a.types[i]
	}
	return nil
}

func (d *declaration) option(name string) (value string, given bool) {
	for _, word := range d.words {
		if key, value, _ := strings.Cut(word, "="); key == name {
			return value, true
		}
	}
	return "", false
}

func parse(name, text string) (*area, error) {
	a := &area{name: name}
	for number, line := range strings.Split(text, "\n") {
		code, doc, _ := strings.Cut(line, " // ")
		words := wordSyntax.FindAllString(code, -1)
		var err error
		switch {
		case len(words) == 0, line[0] == '#':
		case len(words) < 2, line[0] == '\t' && a.types == nil:
			err = fmt.Errorf("%q is incomplete", line)
		case line[0] == '\t':
			err = a.addLine(a.types[len(a.types)-1], words, doc)
		default:
			a.types = append(a.types, &declaration{sort: words[0], name: words[1], words: words[2:], doc: doc})
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number+1, err)
		}
	}
	return a, nil
}

var (
	wordSyntax = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|\S)+`)
	typeSyntax = regexp.MustCompile(`^(\w+)(?:\((.+?)\))?((?:,[^,]+)*)$`)
	nameSyntax = regexp.MustCompile(`^(\w+)(?:=(\w+))?(?::(\w+))?$`)
)

func (a *area) addLine(d *declaration, words []string, doc string) error {
	switch words[0] {
	case "and":
		d.words = append(d.words, words[1:]...)
		return nil
	case "use":
		group := a.find(words[1])
		if group == nil {
			return fmt.Errorf("no group is named %s", words[1])
		}
		d.fields = append(d.fields, group.fields...)
		return nil
	case "default":
		return d.addDefaults(words[1:])
	case "for":
		return d.restrict(strings.Split(words[1], ","), words[2:])
	}
	shape := typeSyntax.FindStringSubmatch(words[0])
	if shape == nil || fieldTypes[shape[1]].goType == "" {
		return fmt.Errorf("%q is not a type", words[0])
	}
	for _, word := range words[1:] {
		name := nameSyntax.FindStringSubmatch(word)
		if name == nil {
			return fmt.Errorf("%q is not a field", word)
		}
		d.fields = append(d.fields, field{
			name: name[1], goName: cmp.Or(name[2], goName(name[1])), wire: name[3], doc: doc,
			sort: shape[1], argument: shape[2], tags: strings.Split(shape[3], ",")[1:],
		})
	}
	return nil
}

func (d *declaration) field(name string) (*field, error) {
	if i := slices.IndexFunc(d.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &d.fields[i], nil
	}
	return nil, fmt.Errorf("%s has no field %s", d.name, name)
}

func (d *declaration) restrict(types, names []string) error {
	for _, name := range names {
		f, err := d.field(name)
		if err != nil {
			return err
		}
		f.types = slices.Concat(f.types, types)
	}
	return nil
}

var (
	namePart    = regexp.MustCompile(`[A-Z]+[a-z\d]*|[a-z\d]+`)
	initialisms = strings.Fields(`aaaa alg alpn api arp asm avp avr ca cpu crl csv df dhcp dns dscp dsack ecn ftp ftps gtm gtp html http https
		icmp id ike imap ip isp json l2 l3 l7dos lb ldap ltm mac md5 mptcp mqtt mss mssql mtu nas nat nntp npn ocsp pem pva qos rfc rpc rto rtp
		rtcp rtt sasp sctp sip smb smtp snat sni snmp soap ssl tcp tdr tls tos ttl udp uie uri url vlan wap wmi xml`)
)

func goName(name string) string {
	var spelled strings.Builder
	for _, part := range namePart.FindAllString(name, -1) {
		if slices.Contains(initialisms, strings.ToLower(part)) {
			part = strings.ToUpper(part)
		}
		spelled.WriteString(strings.ToUpper(part[:1]) + part[1:])
	}
	return spelled.String()
}
