package bigip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// destination parses the destination. The address is not valid if the host is the
// name of a virtual address.
func (v Virtual) destination() (at address.Endpoint, a address.Address, ok bool) {
	at, ok = address.ParseEndpoint(v.Destination)
	if parsed, isAddress := address.Parse(api.BaseName(at.Host)); isAddress {
		a = parsed
	}
	return at, a, ok
}

func (v *Virtual) setAddress(a address.Address) {
	at, _ := address.ParseEndpoint(v.Destination)
	v.Destination = address.Endpoint{Host: a.String(), Port: at.Port}.String()
}

// canonicalListener leaves out what goes without saying: the folder of an address,
// and the route domain of the source, which is always the destination's.
func (v Virtual) canonicalListener() Virtual {
	if v.Destination == "" && codec.ValueOf(v.TrafficMatchingCriteria) != "" {
		v.Destination = noDestination
	}
	v = v.withoutPrefixLength()
	at, a, ok := v.destination()
	if ok && a.IP.IsValid() {
		v.setAddress(a)
	} else if ok {
		v.Destination = address.Endpoint{Host: api.Qualify(at.Host, api.FolderOf(v.ObjectID().Key)), Port: at.Port}.String()
	}
	v.Mask = address.Netmask(v.Mask, a.IP)
	if source, ok := address.ParseNetwork(v.Source); ok {
		source.Pinned = source.Pinned && (!a.Pinned || source.Domain != a.Domain)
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
	a, _ := address.Parse(match[1])
	n, isNetwork := address.ParseNetwork(match[1] + "/" + match[2])
	port, isPort := address.ParsePort(match[3])
	if mask := address.Netmask(match[2], a.IP); isNetwork && isPort && n.IP == a.IP && (v.Mask == "" || address.Netmask(v.Mask, a.IP) == mask) {
		v.Destination, v.Mask = address.Endpoint{Host: a.String(), Port: port}.String(), mask
	}
	return v
}

func (v Virtual) validateListener() error {
	errs := []error{checkMask(v.Mask)}
	at, a, ok := v.destination()
	switch {
	case v.Destination == "", v.Destination == noDestination && codec.ValueOf(v.TrafficMatchingCriteria) != "":
	case !a.IP.IsValid() && looksNumeric.MatchString(api.BaseName(at.Host)) && networkDestination.MatchString(v.Destination):
		errs = append(errs, reconcile.Invalid("destination", "%q is not a network that agrees with the mask, and a port, such as 10.0.0.0/8:80", v.Destination))
	case !ok, !a.IP.IsValid() && looksNumeric.MatchString(api.BaseName(at.Host)):
		errs = append(errs, reconcile.Invalid("destination", "%q is not an address and a port, such as 192.0.2.1:80 or [2001:db8::1]:80", v.Destination))
	case !a.IP.IsValid():
		errs = append(errs, api.CheckReference("destination", v.ObjectID().Key, at.Host))
	}
	if mask, ok := address.Parse(v.Mask); ok && a.IP.IsValid() && mask.IP.Is6() != a.IP.Is6() {
		errs = append(errs, reconcile.Invalid("mask", "is not of the destination's address family"))
	}
	if source, ok := address.ParseNetwork(v.Source); v.Source != "" && (!ok || a.IP.IsValid() && source.IP.Is6() != a.IP.Is6()) {
		errs = append(errs, reconcile.Invalid("source", "%q is not a network of the destination's address family", v.Source))
	}
	return errors.Join(errs...)
}

var looksNumeric = regexp.MustCompile(`^[\d.%]*$|:`)

func checkMask(mask string) error {
	if a, ok := address.Parse(mask); mask != "" && (!ok || a.Pinned) {
		return reconcile.Invalid("mask", "%q is not a netmask, such as 255.255.255.0 or 24", mask)
	}
	return nil
}

func (v *Virtual) readListener(ctx context.Context, from api.Reader, raw api.Props) error {
	if source, ok := address.ParseNetwork(raw.Text("source")); ok {
		source.Pinned = false
		v.Source = source.String()
	}
	at, a, ok := v.destination()
	if !ok {
		return nil // it may be an address list or a port name that we do not know
	}
	domain, err := resource.DefaultDomain(ctx, from, v.Partition)
	if err == nil && !a.IP.IsValid() {
		var named api.Props
		named, err = from.LookUp(ctx, resource.VirtualAddresses, at.Host, "")
		a, _ = address.Parse(named.Text("address"))
	}
	if a.IP.IsValid() {
		v.setAddress(a.AsRead(domain))
	}
	return err
}

func (v Virtual) resolveListener(ctx context.Context, from api.Reader) (Virtual, error) {
	at, a, ok := v.destination()
	domain, err := resource.PlannedDomain(ctx, from, v.Partition)
	if err != nil || !ok {
		return v, err
	}
	if a.IP.IsValid() {
		a = a.AsDeclared(domain)
	} else {
		named, err := resource.PlannedAddress(ctx, from, at.Host)
		if a, ok = address.Parse(named); !ok {
			return v, cmp.Or(err, reconcile.Invalid("destination", "%q is neither an IP address nor a virtual address on the device or in the list", at.Host))
		}
		a = a.AsRead(domain)
	}
	v.setAddress(a)
	if source, ok := address.ParseNetwork(v.Source); ok && source.Pinned {
		if source.Domain != a.Domain {
			return v, reconcile.Invalid("source", "is not in the destination's route domain")
		}
		source.Pinned = false
		v.Source = source.String()
	}
	return v, nil
}

func (v Virtual) alignListener(actual Virtual) Virtual {
	at, a, ok := v.destination()
	if now, has, _ := actual.destination(); ok && a.IP.IsValid() && a.Unique() == has.Unique() && at.Port == now.Port {
		v.Destination = actual.Destination
	}
	return v
}

// putSource writes the source in the destination's route domain.
func (v Virtual) putSource(ctx context.Context, from api.Reader, body api.Props) error {
	_, a, _ := v.destination()
	source, _ := address.ParseNetwork(v.Source)
	source.Domain = a.Domain
	domain, err := resource.DefaultDomain(ctx, from, v.Partition)
	source.Address = source.AsRead(domain)
	body["source"] = source.String()
	return err
}

// defaultSource is what a new virtual at a gets.
func defaultSource(a address.Address) string {
	if a.IP.Is6() {
		return "::/0"
	}
	return "0.0.0.0/0"
}

// listener describes the traffic that v takes, on whichever VLANs.
func (v Virtual) listener() string {
	at, a, _ := v.destination()
	if !a.IP.IsValid() || codec.ValueOf(v.Internal) {
		return ""
	}
	protocol := cmp.Or(v.IPProtocol, ProtocolAny)
	if v.IPProtocol == "" && len(v.Profiles) > 0 {
		protocol = ProtocolTCP
	}
	key := fmt.Sprintf("listener %s (%s)", address.Endpoint{Host: a.Unique().String(), Port: at.Port}, protocol)
	if v.Mask != "" && v.Mask != a.DefaultMask() {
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
	if !codec.ValueOf(v.VLANsEnabled) {
		return []string{key}
	}
	keys := make([]string, len(v.VLANs))
	for i, vlan := range v.VLANs {
		keys[i] = key + " on " + vlan
	}
	return keys
}

func (v Virtual) sharesVLAN(other Virtual) bool {
	if !codec.ValueOf(v.VLANsEnabled) {
		v, other = other, v
	}
	return !codec.ValueOf(v.VLANsEnabled) || slices.ContainsFunc(v.VLANs, func(vlan string) bool {
		return slices.Contains(other.VLANs, vlan) == codec.ValueOf(other.VLANsEnabled)
	})
}

// moveVirtual changes the destination. The device would keep the old address's
// mask, source and virtual address.
func moveVirtual(ctx context.Context, s *resource.Store, r *resource.Resource, request resource.UpdateRequest) error {
	request, err := r.Refresh(ctx, request)
	if err != nil {
		return err
	}
	body, err := r.Changes(ctx, request)
	if err != nil {
		return err
	}
	v := request.Desired.(Virtual)
	declared, _ := request.Declared.(Virtual)
	write := api.Patch(virtuals, v.ObjectID().Key, body)
	_, from, _ := request.Current.(Virtual).destination()
	_, to, _ := v.destination()
	if from.Unique() == to.Unique() {
		return s.Do(ctx, write)
	}
	if declared.Mask == "" && v.Mask == from.DefaultMask() && v.Mask != to.DefaultMask() {
		body["mask"] = to.DefaultMask()
	}
	if from.Domain != to.Domain || from.IP.Is6() != to.IP.Is6() {
		if v.Source == "" || v.Source == defaultSource(from) {
			v.Source = defaultSource(to)
		}
		if err := v.putSource(ctx, s.Reader(nil), body); err != nil {
			return err
		}
	}
	native, _ := request.Native.(api.Props)
	old := addressPathOf(native)
	disposable, err := isDisposable(ctx, s, old)
	if err != nil {
		return err
	}
	if disposable {
		// Together, so that an interruption cannot leave the address behind.
		if err := s.Together(ctx, write, api.Remove(resource.VirtualAddresses, old)); !errors.Is(err, reconcile.ErrInUse) {
			return err
		}
	}
	return s.Do(ctx, write)
}
