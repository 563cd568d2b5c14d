package netscalertest

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/netscaler/netscalertest/internal/nscli"
)

// bind runs a bind or an unbind. One command stands for all the kinds of binding
// that a parent has, and its arguments say which is meant.
func (s step) bind(op operation) error {
	candidates := s.loader.bindings[s.resource]
	if len(candidates) == 0 {
		return errNotSimulated
	}
	var positions []string
	var parent *object
	words := s.Words
	if parentKind := s.c.kinds[s.resource]; parentKind != nil {
		if len(words) == 0 {
			return refusal(tooFewArguments.with())
		}
		kinds := []string{s.resource}
		if tlsParents[s.resource] != nil {
			kinds = tlsParents[s.resource]
		}
		s.c.furnish(parentKind, words[0])
		if s.resource == "lbgroup" && s.find(words[0], kinds...) == nil {
			s.c.apply(parentKind, opAdd, record{"name": words[0]}) // as in completeChange
		}
		if parent = s.find(words[0], kinds...); parent == nil {
			return errors.New("what it binds to was not added")
		}
		positions, words = parentKind.key[:1:1], words[1:]
	}
	rest := strings.Fields(cmp.Or(bindPositions[s.resource], "policyname priority gotopriorityexpression"))
	k, err := s.bindingKind(candidates, rest, words)
	if err != nil {
		return err
	}
	given, err := s.arguments(k, op, s.Words, append(positions, rest...))
	if err != nil {
		return err
	}
	if k.rows != nil {
		return s.editList(k, op, parent, given)
	}
	if op == opAdd {
		k = s.completeBinding(k, parent, given)
	}
	return s.apply(k, op, given)
}

// boundField is the field that names what a binding binds.
func boundField(k *kind) string {
	switch {
	case k.name == "lbmonitor_service_binding":
		return "servicename"
	case k.name == "lbmonitor_servicegroup_binding":
		return "servicegroupname"
	case len(k.key) > 1 && !strings.Contains(k.name, "global_"):
		return k.key[1]
	}
	return k.key[0]
}

// bindingKind picks the kind of binding from what the line binds.
func (s step) bindingKind(candidates []*kind, positions, words []string) (*kind, error) {
	var matches []*kind
	var bound string
	for _, k := range candidates {
		name := s.boundName(k, positions, words)
		if name == "" {
			continue
		}
		_, child, _ := strings.Cut(strings.TrimSuffix(k.name, "_binding"), "_")
		if s.c.kinds[child] != nil && s.find(name, child) != nil {
			return k, nil
		}
		matches, bound = append(matches, k), name
	}
	if len(matches) == 0 {
		return nil, errors.New("it binds nothing that the simulator knows")
	}
	// Nothing has that name, so only its form can tell.
	hint := "_interface_"
	switch family, invokes := strings.CutPrefix(strings.ToUpper(bound), "NOPOLICY"); {
	case invokes:
		hint = "_" + strings.Replace(strings.ToLower(strings.TrimPrefix(family, "-")), "compression", "cmp", 1) + "policy_"
		if family == "" {
			hint = "_cspolicy_"
		}
	case s.resource == "csvserver" && s.hasOption("policyname") && s.hasOption("targetlbvserver"):
		hint = "_cspolicy_" // no other takes a target
	case matches[0].policyField != "":
		return nil, errors.New("no policy of that name was added that can be bound here")
	case strings.Contains(bound, ":"):
		hint = "6_"
	case isAddress(bound):
		hint = "_nsip_"
	}
	return matches[max(0, slices.IndexFunc(matches, func(k *kind) bool { return strings.Contains(k.name, hint) }))], nil
}

// boundName gives what the line would bind if it were a binding of kind k, or "".
func (s step) boundName(k *kind, positions, words []string) string {
	wanted := k.fields[boundField(k)]
	for _, option := range s.Options {
		// -intranetIP is no abbreviation of -intranetIP6.
		isOther := k.field(option.Name) == nil && strings.EqualFold(option.Name+"6", wanted.name)
		if len(option.Values) > 0 && !isOther && optionField(k, option.Name) == wanted && (k.name != defaultTargetKind || !s.hasOption("policyname")) {
			return option.Values[0]
		}
	}
	// A service and a group are bound by the same word.
	first := optionField(k, positions[0])
	if len(words) > 0 && first != nil && (first == wanted || first.name == "servicename" && wanted.name == "servicegroupname") && (k.policyField != "" || !s.hasOption("policyname")) {
		return words[0]
	}
	return ""
}

func (s step) hasOption(name string) bool {
	return slices.ContainsFunc(s.Options, func(o nscli.Option) bool { return nscli.Complete(o.Name, []string{name}) != "" })
}

// completeBinding makes a request of a line that says more or less than NITRO takes.
func (s step) completeBinding(k *kind, parent *object, given record) *kind {
	if name := given["servicename"]; name != "" && (s.resource == "lbvserver" || s.resource == "lbmonitor") && s.find(name, "service") == nil {
		// If nothing has the name, an empty group stands in, as it needs no address.
		given["servicegroupname"] = name
		delete(given, "servicename")
		k = s.c.kinds[s.resource+"_servicegroup_binding"]
	}
	if k.name == groupMonitorKind && given["state"] != "" {
		given["monstate"] = given["state"]
	}
	if k.name == csBindingKind && given["priority"] == "" {
		last := 0
		for _, other := range parent.usedBy(k.name, "name") {
			last = max(last, other.number("priority"))
		}
		given["priority"] = strconv.Itoa(last + 10)
		s.note("current releases need a priority, so it has %s", given["priority"])
	}
	return k
}

// savedList is the ciphers or the curves of one object.
type savedList struct {
	holder *object
	field  string
}

// editList binds or unbinds a cipher or curve. A saved configuration lists all that
// are bound, so the first one takes the place of the defaults.
func (s step) editList(k *kind, op operation, parent *object, given record) error {
	if tlsParents[k.bindsTo] != nil && !terminatesTLS(parent) {
		return refusal(notSSL.with())
	}
	list := savedList{s.c.listHolder(k, parent), curveList}
	if cipher := given["ciphername"]; cipher != "" {
		if list.field = cipherList; op == opAdd && s.find(cipher, "sslcipher") == nil && !s.c.knowsCipher(cipher) {
			s.standIn("sslcipher", cipher, nil)
		}
	}
	before := list.holder.get(list.field)
	if op == opAdd && !s.loader.relisted[list] {
		list.holder.values[list.field] = emptyList
	}
	switch e := s.c.attempt(k, func() *envelope { return s.c.apply(k, op, given) }); {
	case e == nil:
		s.loader.relisted[list] = true
	case op == opAdd || e.Code != notBound.number: // a default may have made way already
		list.holder.values[list.field] = before
		return refusal(e)
	}
	return nil
}
