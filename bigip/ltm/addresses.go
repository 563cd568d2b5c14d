package ltm

import (
	"slices"
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

func virtualAddressRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(v VirtualAddress) VirtualAddress {
		v.Address = orName(v.Address, v.Name)
		a, _ := address.Parse(v.Address)
		v.Mask = address.Netmask(v.Mask, a.IP)
		return v
	})
	k.Validate = resource.Ask(func(v VirtualAddress) error { return requireAddress(v.Address) })
	k.Aliases = resource.Ask(func(v VirtualAddress) []string { return []string{address.Unique(v.Address)} })
	k.UniqueKeys = resource.Ask(func(v VirtualAddress) []string { return []string{"virtual address " + address.Unique(v.Address)} })
	k.Implied = resource.Ask(VirtualAddress.isPlain)
	k.Serving = resource.Ask(func(v VirtualAddress) reconcile.Serving {
		return reconcile.Serving{Address: address.Unique(v.Address), Endpoint: true}
	})
	return k
}

// isPlain reports whether v is as the device makes it for a virtual.
func (v VirtualAddress) isPlain() bool {
	a, namedAfterAddress := address.Parse(v.Name)
	isHost := !a.IP.IsUnspecified() && v.Mask == a.DefaultMask()
	answers := codec.ValueOf(v.ARP) && v.ICMPEcho == AvailabilityEnabled
	return namedAfterAddress && (answers || !isHost) && codec.ValueOf(v.AutoDelete) && codec.ValueOf(v.Enabled) &&
		v.RouteAdvertisement == AvailabilityDisabled && codec.ValueOf(v.ServerScope) == "any" && !codec.ValueOf(v.Spanning) &&
		codec.ValueOf(v.ConnectionLimit) == 0 && v.Description == nil && len(v.Metadata) == 0 && isDefaultGroup(v.TrafficGroup, v.InheritedTrafficGroup)
}

func translationRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(t SNATTranslation) SNATTranslation {
		t.Address = orName(t.Address, t.Name)
		return t
	})
	k.Validate = resource.Ask(func(t SNATTranslation) error { return requireAddress(t.Address) })
	k.Aliases = resource.Ask(func(t SNATTranslation) []string { return []string{address.Unique(t.Address)} })
	k.UniqueKeys = resource.Ask(func(t SNATTranslation) []string { return []string{"translation " + address.Unique(t.Address)} })
	k.Implied = resource.Ask(SNATTranslation.isPlain)
	return k
}

// isPlain reports whether t is as the device makes it for a SNAT pool.
func (t SNATTranslation) isPlain() bool {
	_, namedAfterAddress := address.Parse(t.Name)
	timesOut := slices.ContainsFunc([]*time.Duration{t.IPIdleTimeout, t.TCPIdleTimeout, t.UDPIdleTimeout}, func(timeout *time.Duration) bool {
		return timeout != nil && *timeout != bigip.Indefinite
	})
	return namedAfterAddress && !timesOut && codec.ValueOf(t.ARP) && codec.ValueOf(t.Enabled) && codec.ValueOf(t.ConnectionLimit) == 0 &&
		t.Description == nil && isDefaultGroup(t.TrafficGroup, t.InheritedTrafficGroup)
}

func isDefaultGroup(group *string, inherited bool) bool {
	return inherited || codec.ValueOf(group) == "/Common/traffic-group-1"
}

func orName(given, name string) string {
	if a, isAddress := address.Parse(name); isAddress && given == "" {
		return a.String()
	}
	return given
}

func requireAddress(text string) error {
	if _, ok := address.Parse(text); !ok {
		return reconcile.Invalid("address", "must be an IP address without a length, unless the name is one")
	}
	return nil
}
