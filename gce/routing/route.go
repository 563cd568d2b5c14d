package routing

import (
	"net/netip"
	"strings"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/vendorkit"
)

func routeKind() gce.Kind {
	k := Route{}.kind()
	k.Collective = true
	k.Object = resource.Rules[Route]{
		Canonical: func(r Route) Route {
			if prefix, err := netip.ParsePrefix(r.DestRange); err == nil {
				r.DestRange = prefix.String()
			}
			r.NextHopIP = vendorkit.CanonicalAddress(r.NextHopIP)
			return r
		},
		Validate: validateRoute,
		// Google's own routes come and go with their network, and must not hold off its delete.
		Fill: func(s *resource.Fetched, r *Route) {
			if s.BuiltIn = s.Mark == "" && (r.nextHops() == 0 || strings.HasPrefix(r.Name, "default-route-")); s.BuiltIn {
				r.Network = ""
			}
		},
	}.Object()
	return k
}

// nextHops counts those of the sorts that a user can give.
func (r Route) nextHops() int {
	return resource.Count(r.NextHopGateway != "", r.NextHopILB != "", r.NextHopInstance != "", r.NextHopIP != "", r.NextHopVPNTunnel != "")
}

func validateRoute(r Route) error {
	var f resource.Faults
	_, err := netip.ParsePrefix(r.DestRange)
	f.When(r.DestRange != "" && err != nil, "destRange", "%q is not a range such as 10.0.0.0/24", r.DestRange)
	_, err = netip.ParseAddr(r.NextHopIP)
	f.When(r.NextHopIP != "" && err != nil, "nextHopIp", "%q is not an IP", r.NextHopIP)
	f.When(r.nextHops() != 1, "nextHopGateway", "a route needs exactly one next hop")
	f.CheckNames("tags", r.Tags...)
	return f.Err()
}
