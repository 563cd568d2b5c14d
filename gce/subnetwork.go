package gce

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// Subnetwork is a range of a network's addresses in one region.
type Subnetwork struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Region      string `json:"region,omitempty" trueup:"key,required" gce:"output"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	// Network reads as empty on a subnetwork that an auto mode network has made,
	// which comes and goes with the network of its name.
	Network Ref `json:"network,omitempty" trueup:"immutable,required,ref=network"`
	// IPCIDRRange can grow in place. Any other change replaces the subnetwork.
	IPCIDRRange           string           `json:"ipCidrRange,omitempty" trueup:"conditional" gce:"setter"`
	PrivateIPGoogleAccess *bool            `json:"privateIpGoogleAccess,omitempty" gce:"setter"`
	SecondaryIPRanges     []SecondaryRange `json:"secondaryIpRanges,omitempty"`
	LogConfig             *FlowLogConfig   `json:"logConfig,omitempty"`
	// Purpose changes in place only from PEER_MIGRATION to PRIVATE.
	Purpose                 SubnetworkPurpose `json:"purpose,omitempty" trueup:"conditional"`
	Role                    SubnetworkRole    `json:"role,omitempty"`
	StackType               StackType         `json:"stackType,omitempty"`
	PrivateIPv6GoogleAccess IPv6GoogleAccess  `json:"privateIpv6GoogleAccess,omitempty"`
	// IPv6AccessType can be set once.
	IPv6AccessType AddressType `json:"ipv6AccessType,omitempty" trueup:"conditional"`

	GatewayAddress string `json:"gatewayAddress,omitempty" trueup:"readonly"`
	State          string `json:"state,omitempty" trueup:"readonly"`
}

// SecondaryRange is a further range of a subnetwork, for alias IPs.
type SecondaryRange struct {
	_           [0]func()
	RangeName   string `json:"rangeName,omitempty" trueup:"key,required"`
	IPCIDRRange string `json:"ipCidrRange,omitempty" trueup:"conditional,required"`
}

// FlowLogConfig sets up VPC flow logs.
type FlowLogConfig struct {
	_                   [0]func()
	Enable              *bool               `json:"enable,omitempty"`
	AggregationInterval AggregationInterval `json:"aggregationInterval,omitempty"`
	FlowSampling        *float64            `json:"flowSampling,omitempty" gce:"within=0:1"`
	Metadata            LogMetadata         `json:"metadata,omitempty"`
}

// ObjectID implements [reconcile.Object].
func (s Subnetwork) ObjectID() reconcile.ID { return subnetworks.id(s.Region, s.Name) }

func subnetworkKind(a *api) reconcile.Kind {
	return resource[Subnetwork]{
		collection: subnetworks,
		markIn:     inFixedDescription,
		fill: func(s *Subnetwork) {
			s.Purpose, s.StackType = cmp.Or(s.Purpose, PurposePrivate), cmp.Or(s.StackType, StackIPv4Only)
		},
		inspect: inspectSubnetwork,
		update:  updateSubnetwork,
		KindSpec: reconcile.KindSpec[Subnetwork]{
			Validate: validateSubnetwork,
			Effect:   subnetworkEffect,
			UniqueKeys: func(s Subnetwork) []string {
				if s.Network == "" || s.IPCIDRRange == "" {
					return nil
				}
				return []string{fmt.Sprintf("range %s of %s", s.IPCIDRRange, s.Network)}
			},
		},
	}.kind(a)
}

// inspectSubnetwork recognises what an auto mode network has made. Such a
// subnetwork must not hold off the network's delete.
func inspectSubnetwork(ctx context.Context, s sighting[Subnetwork]) error {
	network := s.Object.Network.link()
	if s.Mark != "" || network.name != s.Object.Name {
		return nil
	}
	automatic, err := s.isAutoMode(ctx, network)
	if s.BuiltIn = automatic; automatic {
		s.Object.Network = ""
	}
	return err
}

func (l look) isAutoMode(ctx context.Context, network link) (bool, error) {
	isAuto := func(reply doc) bool { return reply["name"] == network.name && reply["autoCreateSubnetworks"] == true }
	if l.listing {
		all, err := l.listOnce(ctx, l.reading, networks)
		return slices.ContainsFunc(all, isAuto), err
	}
	reply, err := l.get(ctx, network)
	return isAuto(reply), err
}

func validateSubnetwork(s Subnetwork) error {
	var f faults
	checkRange := func(field, text string) {
		prefix, err := netip.ParsePrefix(text)
		f.addIf(text != "" && (err != nil || prefix != prefix.Masked()), field, "%q is not a range such as 10.0.0.0/24", text)
	}
	f.addIf(s.IPCIDRRange == "" && s.StackType != StackIPv6Only, "ipCidrRange", "is required")
	checkRange("ipCidrRange", s.IPCIDRRange)
	for _, secondary := range s.SecondaryIPRanges {
		f.checkNames("secondaryIpRanges.rangeName", secondary.RangeName)
		checkRange("secondaryIpRanges.ipCidrRange", secondary.IPCIDRRange)
	}
	return f.err()
}

func subnetworkEffect(c reconcile.FieldChange[Subnetwork]) reconcile.Effect {
	switch c.Difference.Field {
	case "ipCidrRange":
		from, _ := netip.ParsePrefix(c.Old.IPCIDRRange)
		to, _ := netip.ParsePrefix(c.New.IPCIDRRange)
		if to.Bits() > from.Bits() || !to.Overlaps(from) {
			return replaceBecause("a range can only grow in place")
		}
	case "purpose":
		if c.Old.Purpose != PurposePeerMigration || c.New.Purpose != PurposePrivate {
			return replaceBecause("only PEER_MIGRATION can become PRIVATE in place")
		}
	case "ipv6AccessType":
		if c.Old.IPv6AccessType != "" {
			return replaceBecause("it can be set only once")
		}
	case "secondaryIpRanges.ipCidrRange":
		return downtimeBecause("the range is removed and added again")
	}
	return reconcile.Effect{}
}

func updateSubnetwork(ctx context.Context, c *change[Subnetwork]) error {
	const ranges = "secondaryIpRanges"
	edits := c.edits()
	// One patch cannot both remove and add a range, and a new one may overlap an old.
	secondary := reconcile.DiffList(c.Current.SecondaryIPRanges, c.Desired.SecondaryIPRanges)
	removes, adds := len(secondary.Removed)+len(secondary.Changed) > 0, len(secondary.Added)+len(secondary.Changed) > 0
	kept := []doc{}
	for _, old := range docsAt(c.reply, ranges) {
		if slices.ContainsFunc(c.Desired.SecondaryIPRanges, func(r SecondaryRange) bool {
			return old["rangeName"] == r.RangeName && old["ipCidrRange"] == r.IPCIDRRange
		}) {
			kept = append(kept, old)
		}
	}
	if !adds {
		delete(edits, ranges)
	}
	// Going dual-stack needs both of these at once.
	stack := pick(edits, "stackType", "ipv6AccessType")
	delete(edits, "stackType")
	delete(edits, "ipv6AccessType")

	var s steps
	s.addIf(removes, func() error { return c.patch(ctx, doc{ranges: kept}) })
	s.addIf(true, func() error { return c.patchSingly(ctx, edits) })
	s.addIf(true, func() error { return c.patch(ctx, stack) })
	s.addIf(c.Changed("ipCidrRange"), c.set(ctx, "expandIpCidrRange", "ipCidrRange"))
	s.addIf(c.Changed("privateIpGoogleAccess"), c.set(ctx, "setPrivateIpGoogleAccess", "privateIpGoogleAccess"))
	return s.run()
}
