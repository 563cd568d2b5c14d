package bigip

import (
	"context"
	"maps"
	"slices"
)

const virtualAddresses = "ltm/virtual-address"

// addressPathOf gives the virtual address that a virtual listens on.
func addressPathOf(virtual props) string {
	at, _ := parseEndpoint(virtual.text("destination"))
	return at.host
}

// namedAddress gives the address of a virtual address, or none if it is missing.
func (r reader) namedAddress(ctx context.Context, key string) (address, error) {
	raw, err := r.lookUp(ctx, virtualAddresses, key, "")
	a, _ := parseAddress(raw.text("address"))
	return a, err
}

// ownSettings names what a virtual address has that the device would not give a new one.
func ownSettings(raw props) (names []string) {
	defaults := map[string]string{"routeAdvertisement": "disabled", "spanning": "disabled", "serverScope": "any", "enabled": "yes", "connectionLimit": "0"}
	if a, _ := parseAddress(raw.text("address")); !a.ip.IsUnspecified() && raw.text("mask") == defaultMask(a) {
		defaults["arp"], defaults["icmpEcho"] = "enabled", "enabled" // a network's may differ
	}
	if raw.text("inheritedTrafficGroup") != "true" {
		defaults["trafficGroup"] = "/Common/traffic-group-1"
	}
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		if value, present := scalarText(raw[name]); present && value != defaults[name] {
			names = append(names, name)
		}
	}
	if _, automatic := parseAddress(raw.text("name")); raw != nil && !automatic {
		names = append(names, "name")
	}
	return append(names, raw.having("description", "metadata")...)
}

// isDisposable reports whether a virtual address is as the device made it.
func (d *device) isDisposable(ctx context.Context, key string) (bool, error) {
	if key == "" || !d.inScope(partitionOf(key)) {
		return false, nil
	}
	raw, err := d.reader(nil).lookUp(ctx, virtualAddresses, key, "")
	return raw.text("autoDelete") == "true" && len(ownSettings(raw)) == 0, err
}
