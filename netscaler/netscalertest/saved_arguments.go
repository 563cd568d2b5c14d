package netscalertest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/netscalertest/internal/nscli"
)

// arguments turns a line's words and options into a request. An option that the
// simulator lacks, or whose value it refuses, is left out with a note, as files come
// from other releases.
func (s step) arguments(k *kind, op operation, words, positions []string) (record, error) {
	given, words := record{}, slices.Clone(words)
	for i, option := range s.Options {
		f := optionField(k, option.Name)
		switch {
		case f == nil && slices.Contains(unkeptOptions, strings.ToLower(option.Name)), f == nil && s.translateClassic(k, option, given):
		case f == nil:
			s.note("left out %s, which the simulator does not have", s.describeOption(k, i))
		case op == opUnset && len(option.Values) == 0:
			given[f.name] = ""
		default:
			rest, err := readOption(k, f, option.Values, given)
			if err != nil {
				return nil, err
			}
			words = append(words, rest...)
		}
	}
	if err := readPositions(k, words, positions, given); err != nil {
		return nil, err
	}
	s.placeValues(k, op, given)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		f := k.fields[name]
		if given[name] == "" {
			continue
		}
		value, e := f.respell(cmp.Or(nscli.Complete(given[name], f.choices), given[name]), s.c.behavior)
		switch {
		case e == nil:
			given[name] = value
		case f.needed&op != 0 || f.wire == asExpression || slices.Contains(k.key, name) || slices.Contains(positions, name):
			return nil, fmt.Errorf("%s: %w", name, refusal(e))
		default:
			delete(given, name)
			s.note("left out -%s: %v", name, refusal(e))
		}
	}
	return given, nil
}

// optionField finds the field that an option is, in full or abbreviated.
func optionField(k *kind, option string) *field {
	option = strings.ToLower(option)
	for _, name := range append([]string{option}, strings.Fields(optionFields[option])...) {
		if f := k.field(name); f != nil && !f.internal {
			return f
		}
	}
	if slices.Contains(unkeptOptions, option) {
		return nil
	}
	if f := k.fields[nscli.Complete(option, slices.Collect(maps.Keys(k.fields)))]; f != nil && !f.internal {
		return f
	}
	return nil
}

// describeOption names an option, unless it could be a secret that starts with a hyphen.
func (s step) describeOption(k *kind, i int) string {
	name := s.Options[i].Name
	for _, f := range k.fields {
		if f.secret && len(s.Options[i].Values) == 0 || !validMapName.MatchString(name) {
			return fmt.Sprintf("option %d", i+1)
		}
	}
	return "-" + name
}

// readOption stores the values that an option takes, and returns the rest.
func readOption(k *kind, f *field, values []string, given record) (rest []string, err error) {
	following := strings.Fields(followers[f.name])
	switch {
	case f.wire == asBool && k.fields[f.name+"val"] != nil: // -srcIP = 192.0.2.1
		if given[f.name], following = "true", []string{f.name + "val"}; len(values) > 1 {
			following = []string{f.name + "op", f.name + "val"}
		}
	case f.wire == asBool:
		given[f.name] = "true"
	case len(values) == 0:
		return nil, fmt.Errorf("-%s has no value", f.name)
	case f.wire == asList:
		given[f.name], values = strings.Join(values, listSeparator), nil
	default:
		given[f.name], values = values[0], values[1:]
	}
	for _, name := range following {
		if name == "labelname" && k.fields["invoke_labelname"] != nil {
			name = "invoke_labelname"
		}
		if k.fields[name] != nil && len(values) > 0 {
			given[name], values = values[0], values[1:]
		}
	}
	return values, nil
}

// readPositions gives each word to the next field that no option has set.
func readPositions(k *kind, words, positions []string, given record) error {
	for _, name := range positions {
		f := optionField(k, name)
		if f == nil || len(words) == 0 || given[f.name] != "" || f.name == "ipv46" && given["ippattern"] != "" {
			continue
		}
		if _, isType := choose(f.choices, words[0]); f.name == "sitetype" && !isType {
			continue // it is optional, though it comes first
		}
		if f.wire == asList {
			given[f.name], words = strings.Join(words, listSeparator), nil
		} else {
			given[f.name], words = words[0], words[1:]
		}
	}
	if len(words) > 0 {
		return errors.New("it has more words than the command takes")
	}
	return nil
}

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// placeValues settles the fields that depend on what a word holds.
func (s step) placeValues(k *kind, op operation, given record) {
	move := func(from, to string) {
		if given[from] != "" && k.fields[to] != nil {
			given[to] = given[from]
			delete(given, from)
		}
	}
	switch server := given["servername"]; {
	case k.name == "server" && !isAddress(given["ipaddress"]):
		move("ipaddress", "domain")
	case k.name == "responderaction" && strings.EqualFold(given["type"], "respondwithhtmlpage"):
		move("target", "htmlpage")
	case k.name == "gslbsite" && op == opAdd && given["sitetype"] == "":
		// The type is not saved: a site is local if the appliance has its address.
		if _, e := s.c.locate(s.c.kinds["nsip"], record{"ipaddress": given["siteipaddress"]}); e == nil {
			given["sitetype"] = "LOCAL"
		}
	case k.name == "auditsyslogaction" || k.name == "auditnslogaction":
		if !isAddress(given["serverip"]) {
			move("serverip", "serverdomainname")
		}
	case op&(opAdd|opRemove) != 0 && isAddress(server) && s.find(server, "server") == nil:
		move("servername", "ip")
	}
}

// translateClassic turns an option that current releases have dropped into the
// expression that took its place, and reports whether it was one.
func (s step) translateClassic(k *kind, option nscli.Option, given record) bool {
	if len(option.Values) != 1 {
		return false
	}
	call := func(method, text string) string {
		return method + `("` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `")`
	}
	name, value, field := strings.ToLower(option.Name), option.Values[0], "rule"
	var terms []string
	switch prefix, suffix, wild := strings.Cut(value, "*"); {
	case k.name == "rewriteaction" && name == "pattern" && strings.HasPrefix(value, "re") && len(value) > 3 && value[2] == value[len(value)-1]:
		field, terms = "search", []string{"regex(" + value + ")"}
	case k.name == "rewriteaction" && name == "pattern":
		field, terms = "search", []string{call("text", value)}
	case k.name != "cspolicy":
		return false
	case name == "domain":
		terms = []string{call("HTTP.REQ.HOSTNAME.EQ", value)}
	case name != "url":
		return false
	case !wild:
		terms = []string{call("HTTP.REQ.URL.PATH.EQ", value)}
	case suffix == "":
		terms = []string{call("HTTP.REQ.URL.PATH.STARTSWITH", prefix)}
	default:
		terms = []string{call("HTTP.REQ.URL.PATH.STARTSWITH", prefix), call("HTTP.REQ.URL.PATH.ENDSWITH", suffix)}
	}
	if given[field] != "" {
		terms = append(terms, "("+given[field]+")")
	}
	given[field] = strings.Join(terms, " && ")
	s.note("current releases have no -%s, so it became part of -%s", name, field)
	return true
}
