package gridscale

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// PublicNetwork is the key of the project's public network, whatever its name.
// A server needs it as well as an [IP] to reach the internet.
const PublicNetwork = "public_net"

// Network is a private network. A server's fixed DHCP address is declared on the
// server, in [ServerNetwork].
type Network struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// L2Security stops MAC address spoofing.
	L2Security *bool `json:"l2security,omitempty" default:"false"`
	DHCPActive *bool `json:"dhcp_active,omitempty" default:"false"`
	// DHCPRange is a CIDR. gridscale picks one if need be, and it cannot be removed.
	DHCPRange string `json:"dhcp_range,omitempty"`
	// DHCPGateway is an address; "" returns it to the first of the range.
	DHCPGateway *string `json:"dhcp_gateway,omitempty" wire:"null" default:"? if dhcp_gateway_is_first=true; "`
	// DHCPDNS is an address; "" returns it to the first of the range.
	DHCPDNS *string `json:"dhcp_dns,omitempty" wire:"null" default:"? if dhcp_dns_is_first=true; "`
	// DHCPReservedSubnet lists CIDRs from which nothing is leased.
	DHCPReservedSubnet []string `json:"dhcp_reserved_subnet,omitempty" wire:"null"`

	PublicNet   bool   `json:"public_net,omitempty" trueup:"readonly"`
	NetworkType string `json:"network_type,omitempty" trueup:"readonly"`
	DeleteBlock bool   `json:"delete_block,omitempty" trueup:"readonly"`
	// DHCPGatewayIsFirst is true if the gateway is reported as the first address of
	// the range, which may stand for none, and so is not reset.
	DHCPGatewayIsFirst bool `json:"dhcp_gateway_is_first,omitempty" trueup:"readonly" wire:"-"`
	// DHCPDNSIsFirst is the same for the DNS server.
	DHCPDNSIsFirst bool `json:"dhcp_dns_is_first,omitempty" trueup:"readonly" wire:"-"`
	// PinnedServers are the fixed DHCP addresses.
	PinnedServers []Lease `json:"pinned_servers,omitempty" trueup:"readonly"`
	// AutoAssignedServers are the DHCP addresses that gridscale chose.
	AutoAssignedServers []Lease `json:"auto_assigned_servers,omitempty" trueup:"readonly"`
	Info
	Site
}

// Lease is a server's DHCP address.
type Lease struct {
	_          [0]func()
	ServerUUID string `json:"server_uuid,omitempty"`
	IP         string `json:"ip,omitempty"`
}

// ObjectID gives the kind "network" and the key.
func (n Network) ObjectID() reconcile.ID { return objectID(kindNetwork, n.Key, n.Name) }

func (c *cloud) networkKind() reconcile.Kind {
	spec := resource.Resource[Network]{Client: c.Client, Finish: c.finishNetwork, Check: checkNetwork}.Spec()
	spec.Canonical, spec.Align = canonicalNetwork, alignNetwork
	return reconcile.NewKind(spec)
}

func (c *cloud) finishNetwork(ctx context.Context, from api.Source, found *reconcile.Found[Network]) error {
	if n := &found.Object; n.DHCPRange != "" {
		n.DHCPGatewayIsFirst, n.DHCPDNSIsFirst = codec.ValueOf(n.DHCPGateway) == n.firstAddress(), codec.ValueOf(n.DHCPDNS) == n.firstAddress()
	}
	if found.Object.PublicNet {
		found.Object.Key, found.BuiltIn = PublicNetwork, true
	}
	for _, kind := range []string{kindService, "paas_security_zone"} {
		for _, user := range codec.ObjectsAt(from.Object, "relations."+kind+"s") {
			if c.sees(ctx, from.Reading, kind) {
				break
			}
			found.UsedBy = append(found.UsedBy, fmt.Sprintf("%s %q", kind, cmp.Or(codec.TextAt(user, "object_name"), api.UUID(user))))
		}
	}
	return nil
}

func canonicalNetwork(n Network) Network {
	respellOptional(n.DHCPGateway, vendorkit.CanonicalAddress)
	respellOptional(n.DHCPDNS, vendorkit.CanonicalAddress)
	vendorkit.RespellAll(n.DHCPReservedSubnet, vendorkit.CanonicalCIDR)
	return n
}

// alignNetwork takes an unset gateway or DNS server for the first address of the
// range, since the API may report either.
func alignNetwork(pair reconcile.Pair[Network]) Network {
	actual, desired := pair.Old, pair.New
	first := actual.firstAddress()
	if first == "" || cmp.Or(desired.DHCPRange, actual.DHCPRange) != actual.DHCPRange {
		return desired
	}
	align := func(have, want *string) {
		if want != nil && cmp.Or(*want, first) == cmp.Or(codec.ValueOf(have), first) {
			*want = codec.ValueOf(have)
		}
	}
	align(actual.DHCPGateway, desired.DHCPGateway)
	align(actual.DHCPDNS, desired.DHCPDNS)
	return desired
}

func (n Network) firstAddress() string {
	within, err := netip.ParsePrefix(n.DHCPRange)
	if err != nil {
		return ""
	}
	return within.Masked().Addr().Next().String()
}

func checkNetwork(n Network, found *vendorkit.Faults) {
	found.When(n.ObjectID().Key == PublicNetwork, "name", "%q stands for the public network, which needs no declaring", PublicNetwork)
	if n.DHCPRange != "" {
		checkCIDRs(found, "dhcp_range", n.DHCPRange)
	}
	checkAddress(found, "dhcp_gateway", codec.ValueOf(n.DHCPGateway))
	checkAddress(found, "dhcp_dns", codec.ValueOf(n.DHCPDNS))
	checkCIDRs(found, "dhcp_reserved_subnet", n.DHCPReservedSubnet...)
}
