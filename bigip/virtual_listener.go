package bigip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// destination parses the destination. The address is not valid if the host is the
// name of a virtual address.
func (v Virtual) destination() (at endpoint, a address, ok bool) {
	at, ok = parseEndpoint(v.Destination)
	if parsed, isAddress := parseAddress(baseName(at.host)); isAddress {
		a = parsed
	}
	return at, a, ok
}

func (v *Virtual) setAddress(a address) {
	at, _ := parseEndpoint(v.Destination)
	v.Destination = endpoint{a.String(), at.port}.String()
}

// canonicalListener leaves out what goes without saying: the folder of an address,
// and the route domain of the source, which is always the destination's.
func (v Virtual) canonicalListener() Virtual {
	if v.Destination == "" && valueOr(v.TrafficMatchingCriteria) != "" {
		v.Destination = noDestination
	}
	v = v.withoutPrefixLength()
	at, a, ok := v.destination()
	if ok && a.ip.IsValid() {
		v.setAddress(a)
	} else if ok {
		v.Destination = endpoint{qualify(at.host, folderOf(v.ObjectID().Key)), at.port}.String()
	}
	v.Mask = netmask(v.Mask, a.ip)
	if source, ok := parseNetwork(v.Source); ok {
		source.pinned = source.pinned && (!a.pinned || source.domain != a.domain)
		v.Source = source.String()
	}
	return v
}

// noDestination is what the device shows for a virtual with traffic-matching criteria.
const noDestination = ":0"

var networkDestination = regexp.MustCompile(`^(?:.*/)?\[?([^/\[\]]+)\]?/(\d{1,3})\]?[:.]([\w*]+)$`)

// withoutPrefixLength moves the length in a destination such as 10.0.0.0/8:80 to the
// mask. What is no network, or disagrees with the mask, is left for validation.
func (v Virtual) withoutPrefixLength() Virtual {
	match := networkDestination.FindStringSubmatch(v.Destination)
	if match == nil {
		return v
	}
	a, _ := parseAddress(match[1])
	n, isNetwork := parseNetwork(match[1] + "/" + match[2])
	port, isPort := parsePort(match[3])
	if mask := netmask(match[2], a.ip); isNetwork && isPort && n.ip == a.ip && (v.Mask == "" || netmask(v.Mask, a.ip) == mask) {
		v.Destination, v.Mask = endpoint{a.String(), port}.String(), mask
	}
	return v
}

func (v Virtual) validateListener() error {
	errs := []error{checkMask(v.Mask)}
	at, a, ok := v.destination()
	switch {
	case v.Destination == "", v.Destination == noDestination && valueOr(v.TrafficMatchingCriteria) != "":
	case !a.ip.IsValid() && looksNumeric.MatchString(baseName(at.host)) && networkDestination.MatchString(v.Destination):
		errs = append(errs, reconcile.Invalid("destination", "%q is not a network that agrees with the mask, and a port, such as 10.0.0.0/8:80", v.Destination))
	case !ok, !a.ip.IsValid() && looksNumeric.MatchString(baseName(at.host)):
		errs = append(errs, reconcile.Invalid("destination", "%q is not an address and a port, such as 192.0.2.1:80 or [2001:db8::1]:80", v.Destination))
	case !a.ip.IsValid():
		errs = append(errs, checkReference("destination", v.ObjectID().Key, at.host))
	}
	if mask, ok := parseAddress(v.Mask); ok && a.ip.IsValid() && mask.ip.Is6() != a.ip.Is6() {
		errs = append(errs, reconcile.Invalid("mask", "is not of the destination's address family"))
	}
	if source, ok := parseNetwork(v.Source); v.Source != "" && (!ok || a.ip.IsValid() && source.ip.Is6() != a.ip.Is6()) {
		errs = append(errs, reconcile.Invalid("source", "%q is not a network of the destination's address family", v.Source))
	}
	return errors.Join(errs...)
}

var looksNumeric = regexp.MustCompile(`^[\d.%]*$|:`)

func checkMask(mask string) error {
	if a, ok := parseAddress(mask); mask != "" && (!ok || a.pinned) {
		return reconcile.Invalid("mask", "%q is not a netmask, such as 255.255.255.0 or 24", mask)
	}
	return nil
}

func (v *Virtual) readListener(ctx context.Context, from reader, raw props) error {
	if source, ok := parseNetwork(raw.text("source")); ok {
		source.pinned = false
		v.Source = source.String()
	}
	at, a, ok := v.destination()
	if !ok {
		return nil // it may be an address list or a port name that we do not know
	}
	domain, err := from.defaultDomain(ctx, v.Partition)
	if err == nil && !a.ip.IsValid() {
		a, err = from.namedAddress(ctx, at.host)
	}
	if a.ip.IsValid() {
		v.setAddress(a.asRead(domain))
	}
	return err
}

func (d *device) resolveListener(ctx context.Context, request reconcile.ResolveRequest[Virtual]) (Virtual, error) {
	v, from := request.Object, d.reader(request.Reading)
	at, a, ok := v.destination()
	domain, err := from.plannedDomain(ctx, v.Partition)
	if err != nil || !ok {
		return v, err
	}
	if a.ip.IsValid() {
		a = a.asDeclared(domain)
	} else if a, err = from.namedAddress(ctx, at.host); err != nil {
		return v, err
	} else if a = a.asRead(domain); !a.ip.IsValid() {
		return v, reconcile.Invalid("destination", "%q is neither an IP address nor a virtual address on the device", at.host)
	}
	v.setAddress(a)
	if source, ok := parseNetwork(v.Source); ok && source.pinned {
		if source.domain != a.domain {
			return v, reconcile.Invalid("source", "is not in the destination's route domain")
		}
		source.pinned = false
		v.Source = source.String()
	}
	return v, nil
}

func (v Virtual) alignListener(actual Virtual) Virtual {
	at, a, ok := v.destination()
	if now, has, _ := actual.destination(); ok && a.ip.IsValid() && a.unique() == has.unique() && at.port == now.port {
		v.Destination = actual.Destination
	}
	return v
}

// putSource writes the source in the destination's route domain.
func (d *device) putSource(ctx context.Context, v Virtual, body props) error {
	_, a, _ := v.destination()
	source, _ := parseNetwork(v.Source)
	source.domain = a.domain
	domain, err := d.reader(nil).defaultDomain(ctx, v.Partition)
	source.address = source.asRead(domain)
	body["source"] = source.String()
	return err
}

// defaultMask and defaultSource are what a new virtual at a gets.
func defaultMask(a address) string {
	switch {
	case a.ip.IsUnspecified():
		return address{ip: a.ip}.String()
	case a.ip.Is6():
		return "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"
	}
	return "255.255.255.255"
}

func defaultSource(a address) string {
	if a.ip.Is6() {
		return "::/0"
	}
	return "0.0.0.0/0"
}

// listener describes the traffic that v takes, on whichever VLANs.
func (v Virtual) listener() string {
	at, a, _ := v.destination()
	if !a.ip.IsValid() || valueOr(v.Internal) {
		return ""
	}
	protocol := cmp.Or(v.IPProtocol, ProtocolAny)
	if v.IPProtocol == "" && len(v.Profiles) > 0 {
		protocol = ProtocolTCP
	}
	key := fmt.Sprintf("listener %s (%s)", endpoint{a.unique().String(), at.port}, protocol)
	if v.Mask != "" && v.Mask != defaultMask(a) {
		key += " with mask " + v.Mask
	}
	if v.Source != "" && v.Source != defaultSource(a) {
		key += " for " + v.Source
	}
	return key
}

// listeners gives what no other virtual can share. VLAN sets that merely overlap
// clash too, which equal keys cannot express: see [Virtual.sharesVLAN].
func (v Virtual) listeners() []string {
	key := v.listener()
	if key == "" {
		return nil
	}
	if !valueOr(v.VLANsEnabled) {
		return []string{key}
	}
	keys := make([]string, len(v.VLANs))
	for i, vlan := range v.VLANs {
		keys[i] = key + " on " + vlan
	}
	return keys
}

func (v Virtual) sharesVLAN(other Virtual) bool {
	if !valueOr(v.VLANsEnabled) {
		v, other = other, v
	}
	return !valueOr(v.VLANsEnabled) || slices.ContainsFunc(v.VLANs, func(vlan string) bool {
		return slices.Contains(other.VLANs, vlan) == valueOr(other.VLANsEnabled)
	})
}

// moveVirtual changes the destination. The device would keep the old address's
// mask, source and virtual address.
func moveVirtual(ctx context.Context, r *resource[Virtual], request reconcile.UpdateRequest[Virtual]) error {
	body, err := r.changes(ctx, request)
	if err != nil {
		return err
	}
	v := request.Desired
	write := patch(virtuals, v.ObjectID().Key, body)
	_, from, _ := request.Current.destination()
	_, to, _ := v.destination()
	if from.unique() == to.unique() {
		return r.do(ctx, write)
	}
	if request.Declared.Mask == "" && v.Mask == defaultMask(from) && v.Mask != defaultMask(to) {
		body["mask"] = defaultMask(to)
	}
	if from.domain != to.domain || from.ip.Is6() != to.ip.Is6() {
		if v.Source == "" || v.Source == defaultSource(from) {
			v.Source = defaultSource(to)
		}
		if err := r.putSource(ctx, v, body); err != nil {
			return err
		}
	}
	native, _ := request.Native.(props)
	old := addressPathOf(native)
	disposable, err := r.isDisposable(ctx, old)
	if err != nil {
		return err
	}
	if disposable {
		// Together, so that an interruption cannot leave the address behind.
		if err := r.together(ctx, write, remove(virtualAddresses, old)); !errors.Is(err, reconcile.ErrInUse) {
			return err
		}
	}
	return r.do(ctx, write)
}
