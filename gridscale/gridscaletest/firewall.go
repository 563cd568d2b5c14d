package gridscaletest

import (
	"maps"
	"strconv"
)

var ruleLists = [...]string{"rules-v4-in", "rules-v4-out", "rules-v6-in", "rules-v6-out"}

// firewallRules validates the rules of a firewall template or an interface.
func firewallRules() validator {
	rule := objectOf(
		field{name: "order", valid: atLeast(0), required: true},
		field{name: "action", valid: oneOf("accept", "drop"), required: true},
		field{name: "protocol", valid: oneOf("tcp", "udp"), required: true, nullable: true},
		field{name: "src_port", valid: portRange, clearable: true},
		field{name: "dst_port", valid: portRange, clearable: true},
		field{name: "src_cidr", valid: network, clearable: true},
		field{name: "dst_cidr", valid: network, clearable: true},
		field{name: "comment", valid: anyText},
	)
	var lists []field
	for _, name := range ruleLists {
		lists = append(lists, field{name: name, valid: listOf(rule)})
	}
	return objectOf(lists...)
}

func deriveFirewall(c *call, o *object, view doc) {
	view["rules"] = c.rulesView(view["rules"])
	view["relations"] = doc{"networks": c.embed(o.users(kindNetworkRelation), func(nic *object) doc {
		return doc{
			"object_uuid": nic.parent.id, "object_name": nic.parent.name(),
			"network_uuid": nic.target().id, "network_name": nic.target().name(),
		}
	})}
}

// rulesView spells stored rules, which may be null, for a reply.
func (c *call) rulesView(stored any) any {
	if stored == nil {
		return nil
	}
	view := maps.Clone(as[doc](stored))
	for _, name := range ruleLists {
		if view[name] == nil && !c.behavior.Respell {
			continue
		}
		rules := c.unordered(as[[]any](view[name]))
		if c.behavior.Respell {
			for i, rule := range rules {
				rules[i] = normalRule(as[doc](rule))
			}
		}
		view[name] = rules
	}
	return view
}

func normalRule(rule doc) doc {
	normal := doc{"src_port": nil, "dst_port": nil, "src_cidr": nil, "dst_cidr": nil, "comment": nil}
	maps.Copy(normal, rule)
	for _, end := range []string{"src", "dst"} {
		if number, err := strconv.Atoi(as[string](rule[end+"_port"])); err == nil {
			normal[end+"_port"] = number
		}
		if prefix, err := parseNetwork(as[string](rule[end+"_cidr"])); err == nil {
			normal[end+"_cidr"] = prefix.String()
		}
	}
	return normal
}
