package gridscale

import (
	"context"
	"slices"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Firewall is a template of rules that server interfaces can share. Changing it
// affects them all.
type Firewall struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	Rules Rules `json:"rules,omitzero" wire:"send"`

	// Private is false for gridscale's own templates, which are never written.
	Private     bool   `json:"private,omitempty" trueup:"readonly"`
	Description string `json:"description,omitempty" trueup:"readonly"`
	Info
}

// ObjectID gives the kind "firewall" and the key.
func (f Firewall) ObjectID() reconcile.ID { return objectID(kindFirewall, f.Key, f.Name) }

// Rules filter an interface. With no rules nothing is filtered; with any, inbound
// packets that match none are dropped, DHCP and replies included. Nothing is
// added to what you list.
type Rules struct {
	_     [0]func()
	V4In  []Rule `json:"rules-v4-in,omitempty" wire:"send"`
	V4Out []Rule `json:"rules-v4-out,omitempty" wire:"send"`
	V6In  []Rule `json:"rules-v6-in,omitempty" wire:"send"`
	V6Out []Rule `json:"rules-v6-out,omitempty" wire:"send"`
}

// Rule accepts or drops the packets that match it. An empty port or CIDR matches
// any.
type Rule struct {
	_ [0]func()
	// Order, and not the place in the list, ranks the rule: the lowest match wins.
	Order    int        `json:"order,omitempty" trueup:"always" wire:"send"`
	Action   RuleAction `json:"action,omitempty" trueup:"required"`
	Protocol Protocol   `json:"protocol,omitempty" trueup:"required"`
	// SrcPort is a port or a range, as in "22" or "67:68".
	SrcPort string `json:"src_port,omitempty" trueup:"always"`
	// DstPort is a port or a range, as in "22" or "67:68".
	DstPort string `json:"dst_port,omitempty" trueup:"always"`
	SrcCIDR string `json:"src_cidr,omitempty" trueup:"always"`
	DstCIDR string `json:"dst_cidr,omitempty" trueup:"always"`
	Comment string `json:"comment,omitempty" trueup:"always"`
}

// RuleAction is what a [Rule] does with a packet.
type RuleAction string

// The actions.
const (
	Accept RuleAction = "accept"
	Drop   RuleAction = "drop"
)

// Values lists the actions.
func (RuleAction) Values() []string { return []string{"accept", "drop"} }

// Protocol is what a [Rule] matches.
type Protocol string

// The protocols.
const (
	TCP Protocol = "tcp"
	UDP Protocol = "udp"
)

// Values lists the protocols.
func (Protocol) Values() []string { return []string{"tcp", "udp"} }

func (c *cloud) firewallKind() reconcile.Kind {
	spec := resource.Resource[Firewall]{
		Client: c.Client,
		Check:  func(f Firewall, found *vendorkit.Faults) { f.Rules.check("rules", found) },
		Finish: func(_ context.Context, from api.Source, found *reconcile.Found[Firewall]) error {
			found.BuiltIn = from.Object["private"] == false
			return nil
		},
	}.Spec()
	spec.Canonical = func(f Firewall) Firewall {
		f.Rules.respell()
		return f
	}
	return reconcile.NewKind(spec)
}

type ruleList struct {
	name  string
	rules []Rule
}

func (r Rules) lists() []ruleList {
	return []ruleList{{"rules-v4-in", r.V4In}, {"rules-v4-out", r.V4Out}, {"rules-v6-in", r.V6In}, {"rules-v6-out", r.V6Out}}
}

// respell makes the rules canonical in place.
func (r Rules) respell() {
	for _, list := range r.lists() {
		for i := range list.rules {
			rule := &list.rules[i]
			rule.SrcCIDR, rule.DstCIDR = vendorkit.CanonicalCIDR(rule.SrcCIDR), vendorkit.CanonicalCIDR(rule.DstCIDR)
			rule.SrcPort, rule.DstPort = portRanges.Canonical(rule.SrcPort), portRanges.Canonical(rule.DstPort)
		}
	}
}

const portRanges = vendorkit.Ports(":")

func (r Rules) check(field string, found *vendorkit.Faults) {
	for _, list := range r.lists() {
		path, unranked := field+"."+list.name, 0
		for i, rule := range list.rules {
			if rule.Order == 0 {
				unranked++
			}
			found.When(rule.Order != 0 && slices.ContainsFunc(list.rules[:i], rule.tiesWith), path+".order",
				"is %d both in a rule that accepts and in one that drops; the place in the list does not rank them", rule.Order)
			found.When(rule.Order < 0, path+".order", "is negative")
			checkRuleEnd(path+".src", rule.SrcPort, rule.SrcCIDR, found)
			checkRuleEnd(path+".dst", rule.DstPort, rule.DstCIDR, found)
		}
		found.When(unranked > 1, path+".order", "is 0 in %d rules; the place in the list does not rank them", unranked)
	}
}

func (r Rule) tiesWith(other Rule) bool {
	return r.Order == other.Order && r.Protocol == other.Protocol && r.Action != other.Action
}

func checkRuleEnd(end, ports, cidr string, found *vendorkit.Faults) {
	_, _, valid := portRanges.Bounds(ports)
	found.When(ports != "" && !valid, end+"_port", `%q is not a port or a range such as "67:68"`, ports)
	if cidr != "" {
		checkCIDRs(found, end+"_cidr", cidr)
	}
}
