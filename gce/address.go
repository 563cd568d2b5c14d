package gce

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// Address is a reserved IP. Deleting or replacing it gives the IP up.
type Address struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Region      string `json:"region,omitempty" trueup:"key" gce:"output"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	// Address is the IP. Giving an ephemeral one that is in use makes it static.
	Address      string         `json:"address,omitempty" trueup:"immutable,assigned"`
	AddressType  AddressType    `json:"addressType,omitempty" trueup:"immutable"`
	NetworkTier  NetworkTier    `json:"networkTier,omitempty" trueup:"immutable"`
	IPVersion    IPVersion      `json:"ipVersion,omitempty" trueup:"immutable"`
	Purpose      AddressPurpose `json:"purpose,omitempty" trueup:"immutable"`
	Subnetwork   Ref            `json:"subnetwork,omitempty" trueup:"immutable,ref=subnetwork" gce:"local"`
	Network      Ref            `json:"network,omitempty" trueup:"immutable,ref=network"`
	PrefixLength int            `json:"prefixLength,omitempty" trueup:"immutable" gce:"within=1:128"`
	// Labels manages only the keys that it names. A nil value removes its key.
	Labels map[string]*string `json:"labels,omitempty" trueup:"merged" gce:"setter"`

	// Status is RESERVING, RESERVED or IN_USE.
	Status string `json:"status,omitempty" trueup:"readonly"`
	Users  []Ref  `json:"users,omitempty" trueup:"readonly" gce:"to=forwardingRules|instances"`
}

// ObjectID implements [reconcile.Object].
func (a Address) ObjectID() reconcile.ID { return addresses.id(a.Region, a.Name) }

func addressKind(a *api) reconcile.Kind {
	return resource[Address]{
		collection: addresses,
		markIn:     inBoth,
		fill: func(a *Address) {
			a.AddressType, a.NetworkTier = cmp.Or(a.AddressType, AddressExternal), cmp.Or(a.NetworkTier, TierPremium)
			a.IPVersion = cmp.Or(a.IPVersion, versionOf(a.Address))
		},
		inspect: func(_ context.Context, s sighting[Address]) error {
			_, s.UsedBy = s.sortUsers(elements[string](s.reply["users"]))
			return nil
		},
		insert: func(ctx context.Context, h *handle, address Address, body doc) error {
			if address.Address != "" || address.IPVersion == IPv4 {
				delete(body, "ipVersion") // implied, and not taken in every scope
			}
			return h.insertAndLabel(ctx, body)
		},
		update: func(ctx context.Context, c *change[Address]) error { return c.setLabels(ctx) },
		KindSpec: reconcile.KindSpec[Address]{
			Canonical:  func(a Address) Address { a.Address = canonicalIP(a.Address); return a },
			Validate:   validateAddress,
			DeleteRisk: func(Address) reconcile.Permission { return reconcile.DataLoss },
			UniqueKeys: addressKeys,
			Referrers:  a.addressReferrers,
		},
	}.kind(a)
}

func validateAddress(a Address) error {
	var f faults
	_, err := netip.ParseAddr(a.Address)
	f.addIf(a.Address != "" && err != nil, "address", "%q is not an IP", a.Address)
	f.addIf(a.NetworkTier == TierStandard && (a.Region == "" || a.AddressType == AddressInternal), "networkTier", "global and internal addresses are always PREMIUM")
	f.checkLabels(a.Labels)
	return f.err()
}

func addressKeys(a Address) []string {
	switch within := cmp.Or(a.Subnetwork, a.Network); {
	case a.Address == "":
		return nil
	case within != "":
		return []string{fmt.Sprintf("address %s in %s", a.Address, within)}
	}
	return []string{"address " + a.Address}
}

func (a *api) addressReferrers(ctx context.Context, request reconcile.GetRequest[Address]) ([]reconcile.ID, error) {
	reply, err := a.get(ctx, Ref(request.Key).link())
	users, _ := a.sortUsers(elements[string](reply["users"]))
	return users, err
}

// sortUsers parts the links of an object's users into those that a kind of this
// package lists, and the rest.
func (a *api) sortUsers(links []string) (modelled []reconcile.ID, others []string) {
	for _, text := range links {
		if l, ok := parseLink(text); ok {
			text = string(l.ref(a.project))
		}
		if id, ok := identify(text); ok {
			modelled = append(modelled, id)
		} else {
			others = append(others, text)
		}
	}
	return modelled, others
}

// canonicalIP also drops the length that follows a regional IPv6 address.
func canonicalIP(text string) string {
	if ip, err := netip.ParseAddr(strings.TrimSuffix(text, "/96")); err == nil {
		return ip.String()
	}
	return text
}

func versionOf(ip string) IPVersion {
	if strings.Contains(ip, ":") {
		return IPv6
	}
	return IPv4
}

// reservation returns the address that holds an IP of the object at user, or "".
// Google answers with the IP wherever it was given an address, and would let an
// address that is in use be deleted.
func (l look) reservation(ctx context.Context, user link, subnetwork Ref, ip string) (Ref, error) {
	if ip == "" {
		return "", nil
	}
	candidates, err := l.addressesOn(ctx, user.region(), ip)
	for _, reply := range candidates {
		address := Ref(addresses.id(textAt(reply, "region"), textAt(reply, "name")).Key)
		within := Ref(textAt(reply, "subnetwork"))
		if address.link().scope == user.region() && (within == "" || subnetwork == "" || within.link() == subnetwork.link()) {
			return address, nil
		}
	}
	return "", err
}

// named gives the address that holds a literal IP, so that a new object is ordered
// against the address and its other users. Anything else it gives back.
func (l look) named(ctx context.Context, user link, subnetwork, ip Ref) (Ref, error) {
	if ip.link().name != "" {
		return ip, nil
	}
	address, err := l.reservation(ctx, user, subnetwork, string(ip))
	return cmp.Or(address, ip), err
}

func (l look) addressesOn(ctx context.Context, scope, ip string) (found []doc, err error) {
	if !l.listing {
		query := url.Values{"filter": {fmt.Sprintf("address = %q", strings.TrimSuffix(ip, "/96"))}}
		err = l.listScope(ctx, scope, addresses.name, query, func(items []doc) error { found = append(found, items...); return nil })
		return found, err
	}
	byIP, err := reconcile.Once(l.reading, "addresses by IP", func() (map[string][]doc, error) {
		all, err := l.listOnce(ctx, l.reading, addresses)
		byIP := make(map[string][]doc, len(all))
		for _, reply := range all {
			ip := canonicalIP(textAt(reply, "address"))
			byIP[ip] = append(byIP[ip], reply)
		}
		return byIP, err
	})
	return byIP[canonicalIP(ip)], err
}

// alignIP respells a desired literal as the actual object does, if that has the IP.
func alignIP(desired, actual Ref, actualIP string) Ref {
	if desired != "" && string(desired) == actualIP {
		return actual
	}
	return desired
}

// putIP replaces a reference to an address in d with its IP, for fields that take
// nothing else.
func (a *api) putIP(ctx context.Context, d doc, key string) error {
	address, ok := parseLink(textAt(d, key))
	if !ok {
		return nil
	}
	if address.project != a.project {
		return reconcile.Invalid(key, "an address of another project must be given by its IP")
	}
	reply, err := a.get(ctx, address)
	d[key] = reply["address"]
	return err
}
