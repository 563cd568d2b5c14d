package balancing

import (
	"cmp"
	"context"
	"maps"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// defaultPriority is that of the rule which every policy has.
const defaultPriority = math.MaxInt32

func securityPolicyKind() gce.Kind {
	k := withStandIn(SecurityPolicy{}.kind())
	k.Object = resource.Rules[SecurityPolicy]{
		Canonical: canonicalSecurityPolicy,
		Validate:  validateSecurityPolicy,
		Align: func(actual, desired SecurityPolicy) SecurityPolicy {
			if at := slices.IndexFunc(actual.Rules, SecurityPolicyRule.isDefault); at >= 0 && !slices.ContainsFunc(desired.Rules, SecurityPolicyRule.isDefault) {
				desired.Rules = append(desired.Rules, actual.Rules[at])
			}
			return desired
		},
		Insert: func(ctx context.Context, c *resource.Change, p SecurityPolicy, body api.Doc) error {
			// Google adds the default rule only to a policy that has no other.
			if len(p.Rules) > 0 && !slices.ContainsFunc(p.Rules, SecurityPolicyRule.isDefault) {
				p.Rules = append(slices.Clip(p.Rules), SecurityPolicyRule{Priority: defaultPriority, Action: "allow", Description: "default rule"})
				body["rules"] = c.Encode(canonicalSecurityPolicy(p))["rules"]
			}
			return c.Create(ctx, body)
		},
		Update: updateSecurityPolicy,
	}.Object()
	return k
}

func (r SecurityPolicyRule) isDefault() bool { return r.Priority == defaultPriority }

func canonicalSecurityPolicy(p SecurityPolicy) SecurityPolicy {
	for i := range p.Rules {
		r := &p.Rules[i]
		if r.isDefault() && r.Match == nil && r.NetworkMatch == nil && p.Type != "CLOUD_ARMOR_NETWORK" {
			r.Match = &SecurityPolicyRuleMatcher{Config: &SecurityPolicyRuleMatcherConfig{SrcIPRanges: []string{"*"}}}
		}
		if r.Match != nil && r.Match.Config != nil {
			r.Match.VersionedExpr = cmp.Or(r.Match.VersionedExpr, "SRC_IPS_V1")
		}
	}
	return p
}

func validateSecurityPolicy(p SecurityPolicy) error {
	var f resource.Faults
	for _, r := range p.Rules {
		match := codec.ValueOf(r.Match)
		f.When(r.Priority > defaultPriority, "rules.priority", "%d is above that of the default rule, %d", r.Priority, defaultPriority)
		f.When(!r.isDefault() && resource.Count(match.Config != nil, match.Expr != nil, r.NetworkMatch != nil) != 1,
			"rules.match", "rule %d needs exactly one of match.config, match.expr and networkMatch", r.Priority)
		f.When(len(codec.ValueOf(match.Config).SrcIPRanges) > 10, "rules.match.config.srcIpRanges", "rule %d has more than 10", r.Priority)
	}
	return f.Err()
}

// updateSecurityPolicy names what changes in a mask, without which nothing is cleared.
func updateSecurityPolicy(ctx context.Context, c *resource.Change, current, desired SecurityPolicy) error {
	edits, wanted := c.Edits(), c.Wanted()
	mask := strings.Join(slices.Sorted(maps.Keys(edits)), ",")
	for name := range edits {
		if codec.ObjectAt(wanted, name) != nil {
			edits[name] = c.Whole(name)
		}
	}
	s := vendorkit.Steps{func() error { return c.PatchWith(ctx, url.Values{"updateMask": {mask}}, edits) }}

	encode := func(r SecurityPolicyRule) api.Doc {
		return codec.ObjectsAt(c.Encode(SecurityPolicy{Rules: []SecurityPolicyRule{r}}), "rules")[0]
	}
	at := func(r SecurityPolicyRule) url.Values { return url.Values{"priority": {strconv.Itoa(r.Priority)}} }
	rules := reconcile.DiffList(current.Rules, desired.Rules)
	for _, r := range rules.Added {
		s.Add(func() error { return c.Call(ctx, "addRule", encode(r)) })
	}
	for _, r := range rules.Changed {
		query := at(r.New)
		query.Set("updateMask", strings.Join(differingKeys(encode(r.Old), encode(r.New)), ","))
		s.Add(func() error { return c.CallWith(ctx, "patchRule", query, encode(r.New)) })
	}
	for _, r := range rules.Removed {
		s.Add(func() error { return c.CallWith(ctx, "removeRule", at(r), nil) })
	}
	return c.Around(ctx, s.Run)
}

func differingKeys(before, after api.Doc) []string {
	both := maps.Clone(before)
	maps.Copy(both, after)
	maps.DeleteFunc(both, func(key string, _ any) bool { return reflect.DeepEqual(before[key], after[key]) })
	return slices.Sorted(maps.Keys(both))
}
