package network

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

func vlanRules(k bigip.Kind) bigip.Kind {
	k.UniqueKeys = resource.Ask(func(v VLAN) []string {
		if v.Tag == nil {
			return nil
		}
		return []string{"VLAN tag " + strconv.Itoa(*v.Tag)}
	})
	return k
}

func routeDomainRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(d RouteDomain) RouteDomain {
		if id, err := strconv.Atoi(d.Name); err == nil && d.ID == 0 {
			d.ID = id
		}
		return d
	})
	k.Validate = resource.Ask(func(d RouteDomain) error {
		if d.ID == 0 && d.Name != "0" {
			return reconcile.Invalid("id", "is required, unless the name is a number")
		}
		return nil
	})
	k.Aliases = resource.Ask(func(d RouteDomain) []string { return []string{strconv.Itoa(d.ID)} })
	k.UniqueKeys = resource.Ask(func(d RouteDomain) []string { return []string{"route domain " + strconv.Itoa(d.ID)} })
	return k
}

func selfIPRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(s SelfIP) SelfIP {
		s.AllowService = slices.DeleteFunc(s.AllowService, func(service string) bool { return service == api.None })
		return s
	})
	k.Validate = resource.Ask(func(s SelfIP) error {
		switch {
		case s.Address != "" && !strings.Contains(s.Address, "/"):
			return reconcile.Invalid("address", "needs the length of its network, as in 192.0.2.1/24")
		case len(s.AllowService) > 1 && slices.Contains(s.AllowService, "all"):
			return reconcile.Invalid("allowService", "cannot hold more than all")
		}
		return nil
	})
	k.UniqueKeys = resource.Ask(func(s SelfIP) []string {
		host, _, _ := strings.Cut(s.Address, "/")
		return []string{"self IP " + address.Unique(host)}
	})
	return k
}

func routeRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(r Route) Route {
		if network, ok := address.ParseNetwork(r.Network); ok {
			r.Network = network.String()
		}
		return r
	})
	k.Validate = resource.Ask(func(r Route) error {
		ways := []bool{r.Gateway != "", r.Pool != "", r.Interface != "", codec.ValueOf(r.Blackhole)}
		if len(slices.DeleteFunc(ways, func(given bool) bool { return !given })) != 1 {
			return reconcile.Invalid("", "needs exactly one of gw, pool, interface and blackhole")
		}
		return nil
	})
	k.UniqueKeys = resource.Ask(func(r Route) []string { return []string{"the route to " + address.Unique(r.Network)} })
	return k
}
