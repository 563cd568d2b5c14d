package balancing

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

func endpointGroupKind() gce.Kind {
	k := NetworkEndpointGroup{}.kind()
	k.Rules = resource.Rules[NetworkEndpointGroup]{
		Canonical: canonicalEndpointGroup,
		Validate:  validateEndpointGroup,
		Align:     alignEndpoints,
		Inspect:   readEndpoints,
		Insert: func(ctx context.Context, c *resource.Change, g NetworkEndpointGroup, body api.Doc) error {
			delete(body, "networkEndpoints")
			if err := c.Create(ctx, body); err != nil {
				return err
			}
			return callForEndpoints(ctx, c, "attachNetworkEndpoints", g.NetworkEndpoints)
		},
		Update: updateEndpoints,
	}.Erase()
	return k
}

func canonicalEndpointGroup(g NetworkEndpointGroup) NetworkEndpointGroup {
	for i := range g.NetworkEndpoints {
		e := &g.NetworkEndpoints[i]
		e.Port, e.Fqdn = cmp.Or(e.Port, codec.ValueOf(g.DefaultPort)), strings.ToLower(e.Fqdn)
		if ip, err := netip.ParseAddr(e.IPv6Address); err == nil {
			e.IPv6Address = ip.String()
		}
	}
	return g
}

// hasEndpoints is false for a group that stands for one service.
func (g NetworkEndpointGroup) hasEndpoints() bool {
	return g.NetworkEndpointType != "SERVERLESS" && g.NetworkEndpointType != "PRIVATE_SERVICE_CONNECT"
}

func validateEndpointGroup(g NetworkEndpointGroup) error {
	var f resource.Faults
	f.AddIf(g.Zone == "" && g.NetworkEndpointType == "", "networkEndpointType", "is required, but for a zonal group")
	f.AddIf(len(g.NetworkEndpoints) > 0 && !g.hasEndpoints(), "networkEndpoints", "a group of the type %s has none", g.NetworkEndpointType)
	for _, e := range g.NetworkEndpoints {
		f.AddIf(e.Instance == "" && e.IPAddress == "" && e.IPv6Address == "" && e.Fqdn == "", "networkEndpoints", "an endpoint needs an instance, an IP or an fqdn")
		for _, text := range []string{e.IPAddress, e.IPv6Address} {
			_, err := netip.ParseAddr(text)
			f.AddIf(text != "" && err != nil, "networkEndpoints", "%q is not an IP", text)
		}
		scope := api.LinkOf(string(e.Instance)).Scope
		f.AddIf(g.Zone != "" && scope != "" && scope != resource.LinkTo(g).Scope, "networkEndpoints.instance", "%q must be in the group's zone", e.Instance)
	}
	return f.Err()
}

// alignEndpoints gives an endpoint what Google has filled in: its port, and its VM's IP.
func alignEndpoints(actual, desired NetworkEndpointGroup) NetworkEndpointGroup {
	type place struct {
		vm   gce.Ref
		port int
	}
	named, onVM := map[string]bool{}, map[place]NetworkEndpoint{}
	for i := range desired.NetworkEndpoints {
		e := &desired.NetworkEndpoints[i]
		e.Port = cmp.Or(e.Port, codec.ValueOf(actual.DefaultPort))
		named[fmt.Sprint(e.IPAddress, " ", e.Port)] = true
	}
	for _, e := range actual.NetworkEndpoints {
		if e.Instance != "" && !named[fmt.Sprint(e.IPAddress, " ", e.Port)] {
			onVM[place{e.Instance, e.Port}] = e
		}
	}
	for i, e := range desired.NetworkEndpoints {
		if had := onVM[place{e.Instance, e.Port}]; e.IPAddress == "" && e.IPv6Address == "" {
			desired.NetworkEndpoints[i].IPAddress, desired.NetworkEndpoints[i].IPv6Address = had.IPAddress, had.IPv6Address
		}
	}
	return desired
}

func readEndpoints(ctx context.Context, s *resource.Sighting, g *NetworkEndpointGroup) error {
	if !g.hasEndpoints() {
		return nil
	}
	request := rest.Request{Method: http.MethodPost, Path: s.Link.Path() + "/listNetworkEndpoints", Safety: rest.ReadOnly}
	if g.Zone != "" { // only that one takes a body
		request.Body = api.Doc{"healthStatus": "SKIP"}
	}
	err := api.EachPage(ctx, s.Client, request, url.Values{}, func(items []struct{ NetworkEndpoint NetworkEndpoint }) error {
		for _, item := range items {
			g.NetworkEndpoints = append(g.NetworkEndpoints, item.NetworkEndpoint)
		}
		return nil
	})
	if api.IsNotFound(err) && s.Listing {
		return nil // it has gone since
	}
	return err
}

func updateEndpoints(ctx context.Context, c *resource.Change, current, desired NetworkEndpointGroup) error {
	changes := reconcile.DiffList(current.NetworkEndpoints, desired.NetworkEndpoints)
	declared, _ := c.Declared.(NetworkEndpointGroup)
	given := map[string]bool{}
	for _, e := range declared.NetworkEndpoints {
		given[e.IPAddress], given[e.IPv6Address] = true, true
	}
	taken := map[string]bool{}
	for i, e := range changes.Added {
		if e.Instance != "" && declared.Name != "" && !given[cmp.Or(e.IPAddress, e.IPv6Address)] { // the VM may have been replaced, and have another
			changes.Added[i].IPAddress, changes.Added[i].IPv6Address = "", ""
		}
		taken[fmt.Sprint(e.IPAddress, " ", e.Port)] = e.IPAddress != ""
	}
	// An IP and port that pass to another VM must leave the first.
	var early, late []NetworkEndpoint
	for _, e := range changes.Removed {
		if taken[fmt.Sprint(e.IPAddress, " ", e.Port)] {
			early = append(early, e)
		} else {
			late = append(late, e)
		}
	}
	s := api.Steps{
		func() error { return callForEndpoints(ctx, c, "detachNetworkEndpoints", early) },
		func() error { return callForEndpoints(ctx, c, "attachNetworkEndpoints", changes.Added) },
		func() error { return callForEndpoints(ctx, c, "detachNetworkEndpoints", late) },
	}
	return s.Run()
}

// maxEndpointsPerCall is the most that Google's own controllers send.
const maxEndpointsPerCall = 500

func callForEndpoints(ctx context.Context, c *resource.Change, method string, endpoints []NetworkEndpoint) error {
	for batch := range slices.Chunk(slices.Clone(endpoints), maxEndpointsPerCall) {
		for i, e := range batch {
			if strings.HasPrefix(c.Link.Scope, "zones/") {
				batch[i].Instance = gce.Ref(api.LastSegment(string(e.Instance)))
			} else {
				batch[i].Instance = gce.Ref(api.URL(string(e.Instance), c.Project()))
			}
		}
		if err := c.Call(ctx, method, api.Doc{"networkEndpoints": batch}); err != nil {
			return err
		}
	}
	return nil
}
