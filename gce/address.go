package gce

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (a Address) ObjectID() reconcile.ID { return addresses.ID(a.Region, a.Name) }

func addressKind() resource.Kind {
	return resource.Kind{
		Object: Address{}, Collection: addresses, MarkIn: resource.InBoth, Shared: true,
		Rules: resource.Rules[Address]{
			Canonical:  func(a Address) Address { a.Address = canonicalIP(a.Address); return a },
			Validate:   validateAddress,
			DeleteRisk: vendorkit.LosesData[Address],
			UniqueKeys: addressKeys,
			Referrers:  addressReferrers,
			Fill: func(s *resource.Fetched, a *Address) {
				a.IPVersion = cmp.Or(a.IPVersion, versionOf(a.Address))
				_, s.UsedBy = s.SortUsers(api.Elements[string](s.Reply["users"]))
			},
			Insert: func(ctx context.Context, c *resource.Change, a Address, body doc) error {
				if a.Address != "" || a.IPVersion == IPv4 {
					delete(body, "ipVersion") // implied, and not taken in every scope
				}
				return c.Create(ctx, body)
			},
		}.Erase(),
	}
}

func validateAddress(a Address) error {
	var f resource.Faults
	_, err := netip.ParseAddr(a.Address)
	f.When(a.Address != "" && err != nil, "address", "%q is not an IP", a.Address)
	f.When(a.NetworkTier == TierStandard && (a.Region == "" || a.AddressType == AddressInternal), "networkTier", "global and internal addresses are always PREMIUM")
	return f.Err()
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

func addressReferrers(ctx context.Context, reader resource.Reader, address api.Link) ([]reconcile.ID, error) {
	reply, err := reader.Get(ctx, address)
	users, _ := reader.SortUsers(api.Elements[string](reply["users"]))
	return users, err
}

// canonicalIP also drops the length that follows a regional IPv6 address.
func canonicalIP(text string) string {
	return vendorkit.CanonicalAddress(strings.TrimSuffix(text, "/96"))
}

func versionOf(ip string) IPVersion {
	if strings.Contains(ip, ":") {
		return IPv6
	}
	return IPv4
}

// addressReader can tell which address holds an IP.
type addressReader struct{ resource.Reader }

// reservation returns the address that holds an IP of the object at user, or "".
// Google answers with the IP wherever it was given an address, and would let an
// address that is in use be deleted.
func (reader addressReader) reservation(ctx context.Context, user api.Link, subnetwork Ref, ip string) (Ref, error) {
	if ip == "" {
		return "", nil
	}
	candidates, err := reader.addressesOn(ctx, user.Region(), ip)
	for _, reply := range candidates {
		address := Ref(addresses.ID(codec.TextAt(reply, "region"), codec.TextAt(reply, "name")).Key)
		within := Ref(codec.TextAt(reply, "subnetwork"))
		if address.link().Scope == user.Region() && (within == "" || subnetwork == "" || within.link() == subnetwork.link()) {
			return address, nil
		}
	}
	return "", err
}

// named gives the address that holds a literal IP, so that a new object is ordered
// against the address and its other users. Anything else it gives back.
func (reader addressReader) named(ctx context.Context, user api.Link, subnetwork, ip Ref) (Ref, error) {
	if ip.link().Name != "" {
		return ip, nil
	}
	address, err := reader.reservation(ctx, user, subnetwork, string(ip))
	return cmp.Or(address, ip), err
}

func (reader addressReader) addressesOn(ctx context.Context, scope, ip string) (found []doc, err error) {
	if !reader.Listing {
		query := url.Values{"filter": {fmt.Sprintf("address = %q", strings.TrimSuffix(ip, "/96"))}}
		err = reader.List(ctx, scope, addresses.Name, query, func(items []doc) error { found = append(found, items...); return nil })
		return found, err
	}
	byIP, err := reconcile.Once(reader.Reading, "addresses by IP", func() (map[string][]doc, error) {
		all, err := reader.ListOnce(ctx, addresses.Name)
		byIP := make(map[string][]doc, len(all))
		for _, reply := range all {
			ip := canonicalIP(codec.TextAt(reply, "address"))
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
func putIP(ctx context.Context, a *api.Client, d doc, key string) error {
	address, ok := api.ParseLink(codec.TextAt(d, key))
	if !ok {
		return nil
	}
	if address.Project != a.Project() {
		return reconcile.Invalid(key, "an address of another project must be given by its IP")
	}
	reply, err := a.Get(ctx, address)
	d[key] = reply["address"]
	return err
}
