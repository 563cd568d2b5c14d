package gce

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (r ForwardingRule) ObjectID() reconcile.ID { return forwardingRules.ID(r.Region, r.Name) }

func forwardingRuleKind() resource.Kind {
	return resource.Kind{
		Object: ForwardingRule{}, Collection: forwardingRules, MarkIn: resource.InBoth,
		Rules: resource.Rules[ForwardingRule]{
			Canonical: func(r ForwardingRule) ForwardingRule {
				r.PortRange = portRanges.Canonical(r.PortRange)
				vendorkit.RespellAll(r.Ports, portRanges.Canonical)
				vendorkit.RespellAll(r.SourceIPRanges, vendorkit.CanonicalCIDR)
				return r
			},
			Validate: validateForwardingRule,
			Prepare:  prepareForwardingRule,
			Align: func(actual, desired ForwardingRule) ForwardingRule {
				desired.IPAddress = alignIP(desired.IPAddress, actual.IPAddress, actual.IP)
				return desired
			},
			Effect:     forwardingRuleEffect,
			UniqueKeys: listeners,
			Serving:    ForwardingRule.serving,
			DeleteRisk: func(r ForwardingRule) reconcile.Permission {
				if r.IPAddress == "" {
					return reconcile.DataLoss
				}
				return 0
			},
			Review:  checkIPClaims,
			Fill:    fillForwardingRule,
			Inspect: inspectForwardingRule,
			Insert: func(ctx context.Context, c *resource.Change, r ForwardingRule, body doc) error {
				if r.IPAddress != "" || r.IPVersion == IPv4 {
					delete(body, "ipVersion") // implied, and refused beside an address
				}
				if r.Target.isEndpoint() {
					api.OrDefault(body, "loadBalancingScheme", "")
				}
				api.OrDefault(body, "loadBalancingScheme", SchemeExternal)
				return c.Create(ctx, body)
			},
		}.Erase(),
	}
}

// isEndpoint tells the targets of Private Service Connect, which take no scheme.
func (r Ref) isEndpoint() bool {
	return r == "all-apis" || r == "vpc-sc" || r.link().Collection == "serviceAttachments"
}

func fillForwardingRule(_ *resource.Fetched, r *ForwardingRule) {
	r.IP = canonicalIP(string(r.IPAddress))
	r.IPVersion, r.NetworkTier = cmp.Or(r.IPVersion, versionOf(r.IP)), cmp.Or(r.NetworkTier, TierPremium)
	hasPorts := r.IPProtocol == IPProtocolTCP || r.IPProtocol == IPProtocolUDP
	if hasPorts && r.Target.link().Collection == targetPools.Name && len(r.Ports) == 0 && !codec.ValueOf(r.AllPorts) {
		r.PortRange = cmp.Or(r.PortRange, "1-65535")
	}
}

// inspectForwardingRule names the address that holds the rule's IP. An ephemeral
// IP is kept only if it is internal, since no other can be asked for again.
func inspectForwardingRule(ctx context.Context, s *resource.Fetched, r *ForwardingRule) (err error) {
	if r.IPAddress, err = (addressReader{s.Reader}).reservation(ctx, s.Link, r.Subnetwork, string(r.IPAddress)); r.IPAddress == "" && r.isInternal() {
		r.IPAddress = Ref(r.IP)
	}
	return err
}

func (r ForwardingRule) isInternal() bool {
	return strings.HasPrefix(string(r.LoadBalancingScheme), "INTERNAL")
}

func prepareForwardingRule(ctx context.Context, reader resource.Reader, r ForwardingRule) (_ ForwardingRule, err error) {
	if !r.isInternal() || r.Subnetwork != "" { // several networks can have the same internal IP
		r.IPAddress, err = addressReader{reader}.named(ctx, resource.LinkTo(r), r.Subnetwork, r.IPAddress)
	}
	return r, err
}

func validateForwardingRule(r ForwardingRule) error {
	var f resource.Faults
	f.When(resource.Count(r.Target != "", r.BackendService != "") != 1, "target", "a rule needs either a target or a backendService")
	f.When(r.BackendService != "" && r.Region == "", "backendService", "is for a regional rule; a global one needs a target")
	f.When(resource.Count(r.PortRange != "", len(r.Ports) > 0, codec.ValueOf(r.AllPorts)) > 1, "ports", "portRange, ports and allPorts exclude each other")
	f.When(len(r.Ports) > 5, "ports", "at most 5 are allowed")
	f.When(r.Region == "" && r.NetworkTier == TierStandard, "networkTier", "a global rule is always PREMIUM")
	f.When(r.Region == "" && codec.ValueOf(r.AllowGlobalAccess), "allowGlobalAccess", "is for a regional rule")
	if r.PortRange != "" {
		checkPorts(&f, "portRange", r.PortRange)
	}
	checkPorts(&f, "ports", r.Ports...)
	checkRanges(&f, "sourceIpRanges", r.SourceIPRanges)
	return f.Err()
}

func forwardingRuleEffect(c reconcile.FieldChange[ForwardingRule]) reconcile.Effect {
	switch c.Difference.Field {
	case "target":
		if c.Old.Target.isEndpoint() || c.Old.Target.link().Collection != c.New.Target.link().Collection {
			return resource.ReplaceBecause("a target gives way only to another of its type")
		}
	case "allowGlobalAccess":
		if c.Old.LoadBalancingScheme == SchemeInternalManaged {
			return resource.ReplaceBecause("it is fixed for the scheme INTERNAL_MANAGED")
		}
	case "loadBalancingScheme":
		return schemeEffect(c.Old.Region, c.Old.MigrationState, c.Old.LoadBalancingScheme, c.New.LoadBalancingScheme)
	}
	return reconcile.Effect{}
}

func (r ForwardingRule) serving() reconcile.Serving {
	s := resource.SendsTo(r.Target, r.BackendService)
	s.Address = cmp.Or(string(r.IPAddress), "an ephemeral IP") + " port " + strings.Join(slices.Sorted(slices.Values(r.use().ports)), ", ")
	if collection := r.Target.link().Collection; collection == targetHTTPSProxies.Name || collection == "targetSslProxies" {
		s.TLS = resource.IDs(r.Target)
	}
	return s
}

// listeners names the ports that r takes on a reserved address.
func listeners(r ForwardingRule) (keys []string) {
	if r.IPAddress.link().Name == "" {
		return nil
	}
	use := r.use()
	for _, port := range use.ports {
		keys = append(keys, fmt.Sprintf("%s port %s of %s", use.protocol, port, r.IPAddress))
	}
	return keys
}
