package gce

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (s Subnetwork) ObjectID() reconcile.ID { return subnetworks.ID(s.Region, s.Name) }

func subnetworkKind() resource.Kind {
	return resource.Kind{
		Object: Subnetwork{}, Collection: subnetworks, MarkIn: resource.InFixedDescription,
		Rules: resource.Rules[Subnetwork]{
			Canonical: func(s Subnetwork) Subnetwork {
				if s.EnableFlowLogs != nil {
					s.LogConfig = cmp.Or(s.LogConfig, &FlowLogConfig{})
					s.LogConfig.Enable, s.EnableFlowLogs = cmp.Or(s.LogConfig.Enable, s.EnableFlowLogs), nil
				}
				return s
			},
			Validate: validateSubnetwork,
			Effect:   subnetworkEffect,
			UniqueKeys: func(s Subnetwork) []string {
				if s.Network == "" || s.IPCIDRRange == "" {
					return nil
				}
				return []string{fmt.Sprintf("range %s of %s", s.IPCIDRRange, s.Network)}
			},
			Inspect: inspectSubnetwork,
			Update:  updateSubnetwork,
		}.Erase(),
	}
}

// inspectSubnetwork recognises what an auto mode network has made. Such a
// subnetwork must not hold off the network's delete.
func inspectSubnetwork(ctx context.Context, s *resource.Fetched, subnetwork *Subnetwork) error {
	network := subnetwork.Network.link()
	if s.Mark != "" || network.Name != subnetwork.Name {
		return nil
	}
	automatic, err := isAutoMode(ctx, s.Reader, network)
	if s.BuiltIn = automatic; automatic {
		subnetwork.Network = ""
	}
	return err
}

func isAutoMode(ctx context.Context, reader resource.Reader, network api.Link) (bool, error) {
	isAuto := func(reply doc) bool { return reply["name"] == network.Name && reply["autoCreateSubnetworks"] == true }
	if reader.Listing {
		all, err := reader.ListOnce(ctx, networks.Name)
		return slices.ContainsFunc(all, isAuto), err
	}
	reply, err := reader.Get(ctx, network)
	return isAuto(reply), err
}

func validateSubnetwork(s Subnetwork) error {
	var f resource.Faults
	checkRange := func(field, text string) {
		prefix, err := netip.ParsePrefix(text)
		f.When(text != "" && (err != nil || prefix != prefix.Masked()), field, "%q is not a range such as 10.0.0.0/24", text)
	}
	f.When(s.IPCIDRRange == "" && s.StackType != StackIPv6Only, "ipCidrRange", "is required")
	checkRange("ipCidrRange", s.IPCIDRRange)
	for _, secondary := range s.SecondaryIPRanges {
		f.CheckNames("secondaryIpRanges.rangeName", secondary.RangeName)
		checkRange("secondaryIpRanges.ipCidrRange", secondary.IPCIDRRange)
	}
	return f.Err()
}

func subnetworkEffect(c reconcile.FieldChange[Subnetwork]) reconcile.Effect {
	switch c.Difference.Field {
	case "ipCidrRange":
		from, _ := netip.ParsePrefix(c.Old.IPCIDRRange)
		to, _ := netip.ParsePrefix(c.New.IPCIDRRange)
		if to.Bits() > from.Bits() || !to.Overlaps(from) {
			return resource.ReplaceBecause("a range can only grow in place")
		}
	case "purpose":
		if c.Old.Purpose != PurposePeerMigration || c.New.Purpose != PurposePrivate {
			return resource.ReplaceBecause("only PEER_MIGRATION can become PRIVATE in place")
		}
	case "ipv6AccessType":
		if c.Old.IPv6AccessType != "" {
			return resource.ReplaceBecause("it can be set only once")
		}
	case "secondaryIpRanges.ipCidrRange":
		return resource.DowntimeBecause("the range is removed and added again")
	}
	return reconcile.Effect{}
}

func updateSubnetwork(ctx context.Context, c *resource.Change, current, desired Subnetwork) error {
	const ranges = "secondaryIpRanges"
	edits := c.Edits()
	// One patch cannot both remove and add a range, and a new one may overlap an old.
	secondary := reconcile.DiffList(current.SecondaryIPRanges, desired.SecondaryIPRanges)
	removes, adds := len(secondary.Removed)+len(secondary.Changed) > 0, len(secondary.Added)+len(secondary.Changed) > 0
	kept := []doc{}
	for _, old := range codec.ObjectsAt(c.Reply, ranges) {
		if slices.ContainsFunc(desired.SecondaryIPRanges, func(r SecondaryRange) bool {
			return old["rangeName"] == r.RangeName && old["ipCidrRange"] == r.IPCIDRRange
		}) {
			kept = append(kept, old)
		}
	}
	if !adds {
		delete(edits, ranges)
	}
	// Going dual-stack needs both of these at once.
	stack := api.Pick(edits, "stackType", "ipv6AccessType")
	delete(edits, "stackType")
	delete(edits, "ipv6AccessType")

	var s vendorkit.Steps
	s.AddIf(removes, func() error { return c.Patch(ctx, doc{ranges: kept}) })
	s.Add(func() error { return c.PatchSingly(ctx, edits) })
	s.Add(func() error { return c.Patch(ctx, stack) })
	return c.Around(ctx, s.Run)
}
