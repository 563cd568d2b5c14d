package resource

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// pinAddresses edits the addresses of the object v for its partition's default route domain.
func (r *Resource) pinAddresses(v reflect.Value, pin func(address.Address, int) address.Address, defaultDomain func() (int, error)) (err error) {
	r.eachText(v, "address", func(_ *codec.Field, text reflect.Value) {
		var domain int
		domain, err = defaultDomain()
		text.SetString(address.Respell(text.String(), func(a address.Address) address.Address { return pin(a, domain) }))
	})
	return err
}

// DefaultDomain is a partition's default route domain, or 0 if there is no such partition.
func DefaultDomain(ctx context.Context, from api.Reader, partition string) (int, error) {
	domains, err := reconcile.Once(from.Reading, "default route domains", func() (map[string]int, error) {
		items, err := from.List(ctx, Partitions, "")
		domains := map[string]int{}
		for _, raw := range items {
			domain, fault := strconv.Atoi(cmp.Or(codec.TextAt(raw, "defaultRouteDomain"), "0"))
			domains[raw.Text("name")], err = domain, errors.Join(err, fault)
		}
		return domains, err
	})
	return domains[partition], err
}

const (
	plannedDomainKey  = "planned route domain of "
	plannedAddressKey = "planned address of "
)

// PlanDomain notes a declared default route domain. Partitions are resolved first,
// so it is the one that addresses get.
func PlanDomain(reading *reconcile.Reading, partition string, domain int) {
	_, _ = reconcile.Once(reading, plannedDomainKey+partition, func() (int, error) { return domain, nil })
}

// PlannedDomain is a partition's default route domain as the run will leave it.
func PlannedDomain(ctx context.Context, from api.Reader, partition string) (int, error) {
	return reconcile.Once(from.Reading, plannedDomainKey+partition, func() (int, error) { return DefaultDomain(ctx, from, partition) })
}

func planVirtualAddress(from api.Reader, key, text string) {
	_, _ = reconcile.Once(from.Reading, plannedAddressKey+key, func() (string, error) { return text, nil })
}

// PlannedAddress is the address of a virtual address as the run will leave it, or "".
func PlannedAddress(ctx context.Context, from api.Reader, key string) (string, error) {
	return reconcile.Once(from.Reading, plannedAddressKey+key, func() (string, error) {
		raw, err := from.LookUp(ctx, VirtualAddresses, key, "")
		return raw.Text("address"), err
	})
}

var domainSuffix = regexp.MustCompile(`%(\d+)`)

// domainsOf gives the ids of the route domains that object needs, other than 0.
func (r *Resource) domainsOf(object Object) (ids []string) {
	if !r.words["address"] && !r.words["domain"] {
		return nil
	}
	r.fields.Walk(reflect.ValueOf(object), func(f *codec.Field, value reflect.Value) {
		if !f.Has("address") && !f.Has("domain") {
			return
		}
		if value.CanInt() {
			ids = append(ids, strconv.FormatInt(value.Int(), 10))
		} else if match := domainSuffix.FindStringSubmatch(value.String()); match != nil {
			ids = append(ids, match[1])
		}
	})
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool { return id == "0" })
}

func isFloating(self api.Props) bool { return self.Text("floating") == "enabled" }

// selfIPsReaching gives the self IPs that a gateway or a floating self IP cannot do without.
func (r *Resource) selfIPsReaching(ctx context.Context, from api.Reader, v reflect.Value, raw api.Props) (ids []reconcile.ID, err error) {
	if r.Collection == selfIPs && !isFloating(raw) {
		return nil, nil
	}
	r.eachText(v, "gateway", func(_ *codec.Field, text reflect.Value) {
		host, _, _ := strings.Cut(text.String(), "/")
		gateway, _ := address.Parse(host)
		var selves []api.Props
		selves, err = from.List(ctx, selfIPs, "")
		for _, self := range selves {
			if network, _ := address.ParseNetwork(self.Text("address")); network.Contains(gateway) && !isFloating(self) {
				ids = append(ids, reconcile.ID{Kind: "self", Key: self.FullPath()})
			}
		}
	})
	return ids, err
}
