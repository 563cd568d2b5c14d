package bigip

import (
	"context"
	"maps"
	"slices"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
)

const kindVirtualAddress = "virtual-address"

// addressPathOf gives the virtual address that a virtual listens on.
func addressPathOf(virtual api.Props) string {
	at, _ := address.ParseEndpoint(virtual.Text("destination"))
	return at.Host
}

// ownSettings names what a virtual address has that the device would not give a new one.
func ownSettings(raw api.Props) (names []string) {
	defaults := map[string]string{"routeAdvertisement": "disabled", "spanning": "disabled", "serverScope": "any", "enabled": "yes", "connectionLimit": "0"}
	if a, _ := address.Parse(raw.Text("address")); !a.IP.IsUnspecified() && raw.Text("mask") == a.DefaultMask() {
		defaults["arp"], defaults["icmpEcho"] = "enabled", "enabled" // a network's may differ
	}
	if raw.Text("inheritedTrafficGroup") != "true" {
		defaults["trafficGroup"] = "/Common/traffic-group-1"
	}
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		if value, present := codec.Text(raw[name]); present && value != defaults[name] {
			names = append(names, name)
		}
	}
	if _, automatic := address.Parse(raw.Text("name")); raw != nil && !automatic {
		names = append(names, "name")
	}
	return append(names, raw.Having("description", "metadata")...)
}

// isDisposable reports whether a virtual address is as the device made it.
func isDisposable(ctx context.Context, s *resource.Store, key string) (bool, error) {
	if key == "" || !s.InScope(api.PartitionOf(key)) {
		return false, nil
	}
	raw, err := s.Reader(nil).LookUp(ctx, resource.VirtualAddresses, key, "")
	return raw.Text("autoDelete") == "true" && len(ownSettings(raw)) == 0, err
}
