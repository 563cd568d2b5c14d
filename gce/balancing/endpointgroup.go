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
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

func endpointGroupKind() gce.Kind {
	k := NetworkEndpointGroup{}.kind()
	k.Object = resource.Rules[NetworkEndpointGroup]{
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
		Update:  updateEndpoints,
		Serving: NetworkEndpointGroup.serving,
		Stats:   endpointStats,
		Members: "networkEndpoints",
	}.Object()
	return k
}

func canonicalEndpointGroup(g NetworkEndpointGroup) NetworkEndpointGroup {
	for i, e := range g.NetworkEndpoints {
		e.Port = cmp.Or(e.Port, codec.ValueOf(g.DefaultPort))
		g.NetworkEndpoints[i] = canonicalEndpoint(e)
	}
	return g
}

func canonicalEndpoint(e NetworkEndpoint) NetworkEndpoint {
	e.IPv6Address, e.Fqdn = vendorkit.CanonicalAddress(e.IPv6Address), strings.ToLower(e.Fqdn)
	return e
}

// hasEndpoints is false for a group that stands for one service.
func (g NetworkEndpointGroup) hasEndpoints() bool {
	return g.NetworkEndpointType != "SERVERLESS" && g.NetworkEndpointType != "PRIVATE_SERVICE_CONNECT"
}

func validateEndpointGroup(g NetworkEndpointGroup) error {
	var f resource.Faults
	f.When(g.Zone == "" && g.NetworkEndpointType == "", "networkEndpointType", "is required, but for a zonal group")
	f.When(len(g.NetworkEndpoints) > 0 && !g.hasEndpoints(), "networkEndpoints", "a group of the type %s has none", g.NetworkEndpointType)
	for _, e := range g.NetworkEndpoints {
		f.When(e.Instance == "" && e.IPAddress == "" && e.IPv6Address == "" && e.Fqdn == "", "networkEndpoints", "an endpoint needs an instance, an IP or an fqdn")
		for _, text := range []string{e.IPAddress, e.IPv6Address} {
			_, err := netip.ParseAddr(text)
			f.When(text != "" && err != nil, "networkEndpoints", "%q is not an IP", text)
		}
		scope := api.LinkOf(string(e.Instance)).Scope
		f.When(g.Zone != "" && scope != "" && scope != resource.LinkTo(g).Scope, "networkEndpoints.instance", "%q must be in the group's zone", e.Instance)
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

type listedEndpoint struct {
	NetworkEndpoint NetworkEndpoint
	Healths         []resource.Check
}

// listEndpoints takes SHOW or SKIP for their health, which only a zonal group has.
func listEndpoints(ctx context.Context, reader resource.Reader, g NetworkEndpointGroup, health string) (all []listedEndpoint, err error) {
	if !g.hasEndpoints() {
		return nil, nil
	}
	request := rest.Request{Method: http.MethodPost, Path: resource.LinkTo(g).Path() + "/listNetworkEndpoints", Safety: rest.ReadOnly}
	if g.Zone != "" {
		request.Body = api.Doc{"healthStatus": health}
	}
	err = api.EachPage(ctx, reader.Client, request, url.Values{}, func(items []listedEndpoint) error { all = append(all, items...); return nil })
	return all, err
}

func readEndpoints(ctx context.Context, s *resource.Fetched, g *NetworkEndpointGroup) error {
	items, err := listEndpoints(ctx, s.Reader, *g, "SKIP")
	for _, item := range items {
		g.NetworkEndpoints = append(g.NetworkEndpoints, item.NetworkEndpoint)
	}
	if api.IsNotFound(err) && s.Listing {
		return nil // it has gone since
	}
	return err
}

func (g NetworkEndpointGroup) serving() reconcile.Serving {
	s := reconcile.Serving{Endpoint: !g.hasEndpoints()}
	for _, e := range g.NetworkEndpoints {
		s.Backends = append(s.Backends, reconcile.Backend{Member: reconcile.EntryKey(e), ID: reconcile.ID{Key: string(e.Instance)}})
	}
	return s
}

func endpointStats(ctx context.Context, reader resource.Reader, g NetworkEndpointGroup) (all []reconcile.Stats, err error) {
	if g.Zone == "" {
		return nil, nil
	}
	items, err := listEndpoints(ctx, reader, g, "SHOW")
	var checks []resource.Check
	for _, item := range items {
		checks = append(checks, item.Healths...)
	}
	if len(checks) == 0 {
		return nil, err
	}
	for _, item := range items {
		e := item.NetworkEndpoint
		if e.Instance != "" { // it is listed by its name alone
			e.Instance = gce.RefTo(gce.Instance{Name: api.LastSegment(string(e.Instance)), Zone: g.Zone})
		}
		all = append(all, resource.Verdict(reconcile.EntryKey(canonicalEndpoint(e)), item.Healths))
		if e.Instance != "" { // a rollout knows a new one by what was declared, which may lack the IP
			all = append(all, resource.Verdict(reconcile.EntryKey(NetworkEndpoint{Instance: e.Instance, Port: e.Port}), item.Healths))
		}
	}
	return append(all, resource.Overall(checks)), err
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
	s := vendorkit.Steps{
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
