package gce

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (f Firewall) ObjectID() reconcile.ID { return firewalls.ID("", f.Name) }

func firewallKind() resource.Kind {
	return resource.Kind{
		Object: Firewall{}, Collection: firewalls, Collective: true,
		Rules: resource.Rules[Firewall]{
			Canonical: canonicalFirewall,
			Validate:  validateFirewall,
			Effect:    firewallEffect,
			Fill:      func(s *resource.Fetched, f *Firewall) { s.BuiltIn = s.Mark == "" && isDefaultFirewall(*f) },
			Update: func(ctx context.Context, c *resource.Change, _, desired Firewall) error {
				if logs := desired.LogConfig; logs != nil && !codec.ValueOf(logs.Enable) {
					logs.Metadata = "" // it is refused while logging is off
				}
				return c.Apply(ctx, c.Edits())
			},
		}.Erase(),
	}
}

func firewallEffect(c reconcile.FieldChange[Firewall]) reconcile.Effect {
	isSource := strings.HasPrefix(c.Difference.Field, "source")
	switch {
	case !isSource && (len(c.Old.Denied) > 0) != (len(c.New.Denied) > 0):
		return resource.ReplaceBecause("a rule cannot switch between allowing and denying")
	case isSource && c.New.Direction != Egress && len(c.New.SourceRanges)+len(c.New.SourceTags)+len(c.New.SourceServiceAccounts) == 0:
		// The declaration has a source, but in a field that is ignored.
		return reconcile.Effect{Impossible: true, Reason: "Google opens a rule with no source to the world"}
	}
	return reconcile.Effect{}
}

// isDefaultFirewall tells the four rules that a project starts with.
func isDefaultFirewall(f Firewall) bool {
	purpose, ok := strings.CutPrefix(f.Name, "default-allow-")
	return ok && slices.Contains([]string{"icmp", "internal", "rdp", "ssh"}, purpose) &&
		f.Network.link().Name == defaultNetwork && codec.ValueOf(f.Priority) == 65534
}

func canonicalFirewall(f Firewall) Firewall {
	f.Direction = cmp.Or(f.Direction, Ingress)
	f.Allowed, f.Denied = canonicalTraffic(f.Allowed), canonicalTraffic(f.Denied)
	if f.Direction == Egress && len(f.DestinationRanges) == 0 {
		f.DestinationRanges = []string{"0.0.0.0/0"}
	}
	vendorkit.RespellAll(f.SourceRanges, vendorkit.CanonicalCIDR)
	vendorkit.RespellAll(f.DestinationRanges, vendorkit.CanonicalCIDR)
	return f
}

// protocolNames gives the one spelling of the protocols that have several.
var protocolNames = map[string]string{
	"1": "icmp", "4": "ipip", "6": "tcp", "17": "udp", "50": "esp", "51": "ah", "132": "sctp",
	"icmpv6": "58", "ipv6-icmp": "58", // Google knows it only by its number
}

func canonicalTraffic(entries []Traffic) (merged []Traffic) {
	for _, entry := range entries {
		entry.IPProtocol = strings.ToLower(entry.IPProtocol)
		if name, ok := protocolNames[entry.IPProtocol]; ok {
			entry.IPProtocol = name
		}
		vendorkit.RespellAll(entry.Ports, portRanges.Canonical)
		switch i := slices.IndexFunc(merged, func(t Traffic) bool { return t.IPProtocol == entry.IPProtocol }); {
		case i < 0:
			merged = append(merged, entry)
		case len(merged[i].Ports) == 0, len(entry.Ports) == 0:
			merged[i].Ports = nil
		default:
			merged[i].Ports = append(merged[i].Ports, entry.Ports...)
		}
	}
	return merged
}

func validateFirewall(fw Firewall) error {
	var f resource.Faults
	f.When(resource.Count(len(fw.Allowed) > 0, len(fw.Denied) > 0) != 1, "allowed", "a rule needs either allowed or denied")
	named := len(fw.SourceTags)+len(fw.SourceServiceAccounts) > 0
	if fw.Direction == Egress {
		f.When(named, "sourceTags", "an egress rule cannot have source tags or service accounts")
	} else {
		f.When(!named && len(fw.SourceRanges) == 0, "sourceRanges",
			"an ingress rule needs a source, or Google opens it to the world; if that is meant, give 0.0.0.0/0")
	}
	f.When(len(fw.SourceTags)+len(fw.TargetTags) > 0 && len(fw.SourceServiceAccounts)+len(fw.TargetServiceAccounts) > 0,
		"targetServiceAccounts", "tags and service accounts exclude each other")
	logs := codec.ValueOf(fw.LogConfig)
	f.When(logs.Metadata != "" && !codec.ValueOf(logs.Enable), "logConfig.metadata", "needs logConfig.enable")
	f.CheckNames("sourceTags", fw.SourceTags...)
	f.CheckNames("targetTags", fw.TargetTags...)
	checkRanges(&f, "sourceRanges", fw.SourceRanges)
	checkRanges(&f, "destinationRanges", fw.DestinationRanges)
	checkTraffic(&f, "allowed", fw.Allowed)
	checkTraffic(&f, "denied", fw.Denied)
	return f.Err()
}

func checkTraffic(f *resource.Faults, field string, entries []Traffic) {
	for _, entry := range entries {
		hasPorts := slices.Contains([]string{"tcp", "udp", "sctp"}, entry.IPProtocol)
		_, err := strconv.ParseUint(entry.IPProtocol, 10, 8)
		f.When(err != nil && !hasPorts && !slices.Contains([]string{"", "icmp", "esp", "ah", "ipip", "all"}, entry.IPProtocol),
			field+".IPProtocol", "%q is not a protocol's name or number", entry.IPProtocol)
		f.When(!hasPorts && len(entry.Ports) > 0, field+".ports", "only tcp, udp and sctp have ports")
		checkPorts(f, field+".ports", entry.Ports...)
	}
}

func checkRanges(f *resource.Faults, field string, ranges []string) {
	for _, text := range ranges {
		_, err := vendorkit.ParseCIDR(text)
		f.When(err != nil, field, "%q is not an IP or a CIDR range", text)
	}
}

const portRanges = vendorkit.Ports("-")

func portsOverlap(a, b string) bool {
	aLow, aHigh, _ := portRanges.Bounds(a)
	bLow, bHigh, _ := portRanges.Bounds(b)
	return aLow <= bHigh && bLow <= aHigh
}

func checkPorts(f *resource.Faults, field string, ports ...string) {
	for _, text := range ports {
		_, _, ok := portRanges.Bounds(text)
		f.When(!ok, field, "%q is not a port or a range such as 8000-8080", text)
	}
}
