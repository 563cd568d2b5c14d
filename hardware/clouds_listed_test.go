package hardware

import (
	"context"
	"net/http"
	"time"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/restclient"
)

func gceSample(name, text string) reconcile.Object {
	return gce.HealthCheck{Name: name, Type: "TCP", TCP: &gce.TCPProbe{Port: 80}, Description: &text}
}

func gceClock(ctx context.Context, s *sandbox) (time.Time, error) {
	if err := s.converge(ctx, objects{gceSample(s.prefix+"a", "")}); err != nil {
		return time.Time{}, err
	}
	var reply struct{ CreationTimestamp time.Time }
	err := s.client.Do(ctx, http.MethodGet, "global/healthChecks/"+s.prefix+"a?fields=creationTimestamp", nil, &reply)
	return reply.CreationTimestamp, err
}

func gceTraffic(string) []probe {
	return []probe{drainProbe(), {assumption: "getHealth gives a backend's health", try: func(ctx context.Context, s *sandbox) error {
		_, member, err := s.onlyMember(ctx)
		if err != nil {
			return err
		}
		return hasHealth(member.Condition)
	}}}
}

func gceDefaults(prefix string) []probe {
	name := prefix + "a"
	return []probe{atDefaults("health checks, a backend service and a target pool start at their defaults",
		gceSample(name, ""), gce.HTTPHealthCheck{Name: name}, gce.TargetPool{Name: name, Region: region},
		gce.BackendService{Name: name, Protocol: "HTTP", HealthChecks: []gce.Ref{gce.Ref(name)}})}
}

func gceFilters(prefix string) []probe {
	given := objects{gceSample(prefix+"a", ""), gceSample(prefix+"b", "two\nlines")}
	list := func(filter string) string { return "global/healthChecks?filter=" + restclient.Escape(filter) }
	return []probe{
		filters("a pattern on descriptions finds an owner's marks", given, list(`description eq "(?s).*[:+]`+ownerOf(prefix)+`[]+:].*"`), "items", 2),
		filters("a pattern on names takes alternatives", given, list(`name eq "`+prefix+`a|`+prefix+`c"`), "items", 1),
	}
}

func gridscaleSample(name, text string) reconcile.Object {
	return gridscale.Firewall{Name: name, Rules: gridscale.Rules{V4In: []gridscale.Rule{{Action: "accept", Protocol: "tcp", DstPort: "443", Comment: text}}}}
}

func gridscaleClock(ctx context.Context, s *sandbox) (time.Time, error) {
	if err := s.converge(ctx, objects{gridscaleSample(s.prefix+"a", "")}); err != nil {
		return time.Time{}, err
	}
	firewall, err := reconcile.NewCollection[gridscale.Firewall](s.client).Get(ctx, gridscale.Firewall{Name: s.prefix + "a"})
	if err != nil {
		return time.Time{}, err
	}
	var reply struct {
		Firewall struct {
			CreateTime time.Time `json:"create_time"`
		}
	}
	err = s.client.Do(ctx, http.MethodGet, "/objects/firewalls/"+firewall.UUID, nil, &reply)
	return reply.Firewall.CreateTime, err
}

// gridscale has no statistics of members.
func gridscaleTraffic(string) []probe { return []probe{drainProbe()} }

func gridscaleDefaults(prefix string) []probe {
	name := prefix + "a"
	return []probe{atDefaults("a network, a storage and a server start at their defaults",
		gridscale.Network{Name: name}, gridscale.Storage{Name: name, Capacity: 1}, gridscale.Server{Name: name, Cores: 1, Memory: 1})}
}
